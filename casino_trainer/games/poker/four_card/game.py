"""What the two four-card games share: five cards to a player, of which four play, and a Play bet of up to 3×."""

from collections.abc import Iterator

from casino_trainer.core.cards import Cards
from casino_trainer.engine.game import Move
from casino_trainer.engine.house.moves import FOLD, times_ante
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Misreading, Placed, Position, Reading, Wager
from casino_trainer.games.poker.dealer_hand import HIGHER, LOWER, ShowdownGame
from casino_trainer.games.poker.four_card.hands import FOUR_CARD_LINES, best_spare, mistaken_fours
from casino_trainer.games.poker.ranking.four_card import FourCardHand, best_four

ANTE = Wager("ante", "Ante", Placed.OPENING)
PLAY = Wager("play", "Play", Placed.LATER, long_label="Play bet", ranged=True)
MOST_ANTES = 3
RANKING = (
    "Only the best four cards play. Hands rank four of a kind, straight flush, three of a kind, flush, straight, "
    "two pair, pair, high card. A-2-3-4 is the lowest straight, and a fifth card breaks no tie."
)
REVERSED = "three_of_a_kind_against_a_flush_or_straight"
REVERSED_TRAPS = ("x? x? x? || ?s ?s ?s ?s", "?s ?s ?s ?s || x? x? x?", "m? n? o? p? || x? x? x?")
# Hands that five-card poker ranks the other way round.
_OUTRANKS = {
    frozenset({"three_of_a_kind", "flush"}): "three of a kind beats a flush",
    frozenset({"three_of_a_kind", "straight"}): "three of a kind beats a straight",
    frozenset({"four_of_a_kind", "straight_flush"}): "four of a kind beats a straight flush",
}


def reversed_order(player: FourCardHand, dealer: FourCardHand) -> str:
    """The rule in words, if five-card habits would give this showdown to the other hand."""
    return _OUTRANKS.get(frozenset({player.called, dealer.called}), "")


class FourCardGame(ShowdownGame[FourCardHand]):
    lines = FOUR_CARD_LINES
    cards_that_play = 4

    def most_antes(self, hand: FourCardHand) -> int:
        """The largest Play bet that this hand may make."""
        return MOST_ANTES

    def moves(self, position: Position) -> tuple[Move, ...]:
        """With no cards, every move that some hand may make."""
        most = self.most_antes(best_four(position.hand)) if position.hand else MOST_ANTES
        return (*times_ante("play", position.bets["ante"], *range(1, most + 1)), FOLD)

    def rank(self, cards: Cards) -> FourCardHand:
        return best_four(cards)

    def compare(self, player: FourCardHand, dealer: FourCardHand) -> Reading:
        return {**super().compare(player, dealer), "hand": player.called, "line": player.line}

    def bonus_line(self, bet: str, reading: Reading, table: PayTable) -> str:
        """Four aces are called as four of a kind, and paid as that unless the section lists them."""
        aces = reading["hand"] == "four_of_a_kind" and reading.get("line") == "four_aces"
        return table.line_paid(bet, "four_aces" if aces else reading["hand"])

    def reading_slips(self, position: Position, reading: Reading) -> Iterator[Misreading]:
        """Of either hand, and of which is the higher."""
        player, dealer = self.hands(position)
        if rule := reversed_order(player, dealer):
            showdown = LOWER if player > dealer else HIGHER
            yield Misreading("five_card_order", f"With four cards, {rule}.", {**reading, "showdown": showdown})
        if player.line == "four_aces":
            text = "Four aces have a line of their own on this table."
            yield Misreading("four_aces_missed", text, {**reading, "line": "four_of_a_kind"})
        for kind, text, hand in mistaken_fours(position.hand):
            yield Misreading(kind, text, {**reading, **self.compare(hand, dealer)})
        for kind, text, hand in mistaken_fours(position.dealer):
            yield Misreading(kind, f"Read your own hand again. {text}", {**reading, **self.compare(player, hand)})

    def _kickers(self, position: Position, reading: Reading) -> Iterator[Misreading]:
        player, dealer = self.hands(position)
        if player == dealer and (gap := best_spare(position.hand) - best_spare(position.dealer)):
            text = f"Only four cards play, so a fifth never breaks a tie. Here {self.on_a_tie.words}."
            yield Misreading("fifth_card_counted", text, {**reading, "showdown": HIGHER if gap > 0 else LOWER})
        yield from super()._kickers(position, reading)
