"""What the games against a dealer's hand share: qualifying, comparing, and getting either wrong."""

from abc import abstractmethod
from collections.abc import Iterator

from casino_trainer.core.cards import Cards
from casino_trainer.core.money import EVEN, LOSE, PUSH, Odds
from casino_trainer.core.wording import sentence
from casino_trainer.engine.house.contrast import Contrast, Contrasts
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.views import TableView
from casino_trainer.engine.wagers import DEALER, Call, Due, Misreading, Placed, Position, Reading
from casino_trainer.games.poker.card_marks import with_hands_marked
from casino_trainer.games.poker.hands import FIVE_CARD_LINES
from casino_trainer.games.poker.pit_rules import ANTE_WINS, ON_A_SHORT_DEALER, ON_A_TIE, TIE_PUSHES, PitRule
from casino_trainer.games.poker.ranking.ranked import Ranked

SHORT, QUALIFIES = "dealer_does_not_qualify", "dealer_qualifies"
HIGHER, TIE, LOWER = "player_is_higher", "tie", "dealer_is_higher"
DEALER_CALLS = (
    Call("dealer", "Dealer", (SHORT, QUALIFIES), DEALER),
    Call("showdown", "Showdown", (HIGHER, TIE, LOWER), instruction="say whose hand is higher"),
)


class ShowdownGame[Hand: Ranked](HouseGame):
    lines: tuple[str, ...] = FIVE_CARD_LINES  # every pay line that a hand can fall on, the best first
    qualifier: Hand  # every hand from this one up qualifies
    needs: str  # the qualifier in words
    cards_that_play = 5  # at most
    # These name another game's rule in a mistake. With their traps, they pair games in the mixed pit.
    on_a_tie: PitRule = TIE_PUSHES
    on_a_short_dealer: PitRule = ANTE_WINS
    tie_topics: tuple[str, ...] = ("tie",)
    short_topics: tuple[str, ...] = ("dealer_does_not_qualify", "lower_hand_wins_the_ante")

    @abstractmethod
    def rank(self, cards: Cards) -> Hand: ...

    @abstractmethod
    def slips(self, position: Position, reading: Reading, table: PayTable) -> Iterator[Misreading]:
        """The game's own misreadings. Those that would change nothing at this seat are dropped."""

    def hands(self, position: Position) -> tuple[Hand, Hand]:
        """The player's and the dealer's."""
        return self.rank(position.hand + position.board), self.rank(position.dealer + position.board)

    def compare(self, player: Hand, dealer: Hand) -> Reading:
        return {
            "hand": player.line,
            "dealer": QUALIFIES if dealer >= self.qualifier else SHORT,
            "showdown": HIGHER if player > dealer else LOWER if player < dealer else TIE,
        }

    def read(self, position: Position) -> Reading:
        return self.compare(*self.hands(position))

    def describe(self, position: Position) -> str:
        player, dealer = self.hands(position)
        short = ", which does not qualify" if dealer < self.qualifier else ""
        kicker = ""
        if player != dealer and str(player) == str(dealer) and not short:
            kicker = f", and the {'player' if player > dealer else 'dealer'} has the higher kicker"
        against = f"{player} against the dealer's {str(dealer).removeprefix('a ')}"
        return f"{against}{short}{kicker}{self.side_words(position)}"

    def explain_cards(self, view: TableView, seat: int, position: Position, table: PayTable) -> TableView:
        compared = any(call.name == "showdown" for call in self.calls_at(position, table))
        return with_hands_marked(view, seat, position, self.rank, compared=compared, playing=self.cards_that_play)

    def contrasts(self) -> Contrasts:
        return {
            "tie": Contrast(self.on_a_tie.words, self.tie_topics),
            "short_dealer": Contrast(self.on_a_short_dealer.words, self.short_topics),
        }

    def by_showdown(self, bet: str, reading: Reading) -> Due:
        """A bet that the higher hand wins at even money."""
        called = self.wager(bet).called
        if reading["showdown"] == HIGHER:
            return Due(EVEN, f"The player beats the dealer, so the {called} wins even money.")
        if reading["showdown"] == TIE:
            if self.on_a_tie.ante == EVEN:
                return Due(EVEN, f"The player wins a tie, so the {called} wins even money.")
            return Due(PUSH, f"A tie pushes the {called}.")
        return Due(LOSE, f"The dealer beats the player, so the {called} loses.")

    def when_short(self, bet: str, *, wins: bool) -> Due:
        """A bet that is settled without comparing hands, because the dealer does not qualify."""
        odds, result = (EVEN, "wins even money") if wins else (PUSH, "pushes")
        return Due(odds, f"The dealer does not have {self.needs}, so the {self.wager(bet).called} {result}.")

    def misreadings(self, position: Position, table: PayTable) -> Iterator[Misreading]:
        reading: Reading = self.read(position)
        slips: list[Misreading] = [*self._qualifying(position, reading), *self.slips(position, reading, table)]
        borrowed = () if position.folded else self.borrowed_rules(reading, short=reading["dealer"] == SHORT)
        return self.worth_naming(position, table, [*slips, *borrowed, *self._kickers(position, reading)])

    def borrowed_rules(self, reading: Reading, *, short: bool) -> Iterator[Misreading]:
        """The seat as another game settles a tie, or a dealer who is `short` of qualifying there."""
        if not short and reading["showdown"] != TIE:
            return
        play = next(wager for wager in self.wagers if wager.placed is Placed.LATER)
        own, rules = (self.on_a_short_dealer, ON_A_SHORT_DEALER) if short else (self.on_a_tie, ON_A_TIE)
        when = "when the dealer does not qualify, " if reading["dealer"] == SHORT else ""
        when = when or ("the dealer always plays, so " if short else "")
        here = f"In {self.name}, {when}{own.words.format(play=play.called)}."
        higher = self.by_showdown(self.base, reading).odds
        for rule in (rule for rule in rules if rule != own):
            odds = {self.base: rule.ante, play.name: rule.play}
            wrong = {bet: higher if each is None else each for bet, each in odds.items()}
            yield Misreading("other_games_rule", f"That is {rule.whose}. {here}", reading, wrong)

    def _qualifying(self, position: Position, reading: Reading) -> Iterator[Misreading]:
        has = f"The dealer needs {self.needs} and has {self.hands(position)[1]}"
        if reading["dealer"] == SHORT:
            text = f"{has}, so the dealer does not qualify."
            yield Misreading("qualifier_missed", text, {**reading, "dealer": QUALIFIES})
        else:
            yield Misreading("qualifier_too_high", f"{has}, so the dealer qualifies.", {**reading, "dealer": SHORT})

    def _kickers(self, position: Position, reading: Reading) -> Iterator[Misreading]:
        player, dealer = self.hands(position)
        if player == dealer:
            text = f"Both hands are {player}, rank for rank, and suits never count. {sentence(self.on_a_tie.words)}"
            for showdown in (LOWER, HIGHER):
                yield Misreading("tie_missed", text, {**reading, "showdown": showdown})
        elif close(player, dealer):
            text = f"The next card down breaks the tie: the {'player' if player > dealer else 'dealer'} is higher."
            for showdown in (TIE, LOWER if player > dealer else HIGHER):
                yield Misreading("kicker_missed", text, {**reading, "showdown": showdown})


def close[Hand: Ranked](player: Hand, dealer: Hand) -> bool:
    """Whether it takes a card below the most telling one to part two hands."""
    return player != dealer and player.category == dealer.category and player.ranks[0] == dealer.ranks[0]


def folded_ante_paid(reading: Reading, odds: Odds = EVEN) -> Misreading:
    text = "A fold loses the Ante, even if the dealer then does not qualify."
    return Misreading("folded_bet_paid", text, reading, {"ante": odds})
