"""Caribbean Stud: five cards against a dealer who shows one and needs ace-king."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from casino_trainer.core.cards import ACE, JACK, KING, QUEEN, Cards
from casino_trainer.core.money import EVEN, LOSE, PUSH
from casino_trainer.engine.game import Action, Move
from casino_trainer.engine.house.moves import FOLD, bet_move
from casino_trainer.engine.paytable import PayForm, PayTable, spoken
from casino_trainer.engine.wagers import Call, Due, Misreading, Placed, Position, Reading, Wager
from casino_trainer.games.poker.dealer_hand import DEALER_CALLS, HIGHER, QUALIFIES, SHORT, ShowdownGame, close
from casino_trainer.games.poker.hands import FIVE_CARD_LINES, PATTERNS, TWO_PAIR_OR_BETTER, mistaken_hands
from casino_trainer.games.poker.ranking.high import Category, HighHand, rank_high


class CaribbeanStud(ShowdownGame[HighHand]):
    id = "caribbean-stud"
    name = "Caribbean Stud"
    legend = "Dealer plays with ace-king or better"
    hand_size = dealer_size = 5
    streets = ((0, 1),)
    qualifier, needs = HighHand(Category.HIGH_CARD, (ACE, KING)), "ace-king"
    wagers = (Wager("ante", "Ante", Placed.OPENING), Wager("raise", "Raise", Placed.LATER))
    calls = (Call("hand", "Hand", FIVE_CARD_LINES), *DEALER_CALLS)
    pay_form = PayForm(id, "standard", {"raise": (*TWO_PAIR_OR_BETTER, "pair_or_less")})
    traps: ClassVar[Mapping[str, tuple[str, ...]]] = {
        **PATTERNS,
        "pair": ("x? x? || y? y?",),
        "high_card": ("A? K? Q? J? || x? x?", "A? K? Q? 2? 3? || 2? 2?"),
        "dealer_does_not_qualify": ("x? x? || A? Q? J?", "x? x? || K? Q?", "x? x? || A? y? z?"),
        "big_hand_and_dealer_does_not_qualify": tuple(f"{hands[0]} || A? Q?" for hands in PATTERNS.values()),
        "lower_hand_wins_the_ante": ("!K? 9? || A? Q?", "!J? 8? || K? Q?"),
        "dealer_only_just_qualifies": ("x? x? || A? K? 4? 3? 2?", "x? x? y? y? || A? K?", "A? K? Q? J? || A? K?"),
        "big_hand_loses": (
            "x? x? y? y? || z? z? z?",
            "x? x? x? || m? n? o? p? q?",
            "m? n? o? p? q? || ?s ?s ?s ?s ?s",
        ),
        "kicker_decides": ("x? x? A? || x? x? A?", "x? x? y? y? || x? x? y? y?", "x? x? || x? x?"),
        "tie": ("x? x? y? z? A? || x? x? y? z? A?", "m? n? o? p? q? || m? n? o? p? q?"),
        "folded_hand": ("A? Q? J?", "K? Q? || A? Q?"),
    }

    def rules_card(self) -> Sequence[str]:
        return (
            "Each player bets the Ante. The players and the dealer get five cards each, and one of the dealer's is "
            "face up. A player then folds and loses the Ante, or makes a Raise of twice the Ante.",
            "The dealer needs an ace and a king, or any pair or better. Without that the Ante wins even money and "
            "the Raise pushes, however good or bad the player's hand is.",
            "When the dealer qualifies, a higher hand wins even money on the Ante and the table's odds on the "
            "Raise. A lower hand loses both, and a tie pushes both.",
        )

    def moves(self, position: Position) -> tuple[Move, ...]:
        return bet_move("raise", "Raise", "R", "raise", 2 * position.bets["ante"]), FOLD

    def rank(self, cards: Cards) -> HighHand:
        return rank_high(cards)

    def due(self, bet: str, reading: Reading, table: PayTable) -> Due:
        if reading["dealer"] == SHORT:
            return self.when_short(bet, wins=bet == "ante")
        if bet == "ante" or reading["showdown"] != HIGHER:
            return self.by_showdown(bet, reading)
        line = reading["hand"] if reading["hand"] in TWO_PAIR_OR_BETTER else "pair_or_less"
        if table.odds(bet, line) == LOSE:
            return Due(EVEN, f"{spoken(line)} is below the table, so the winning Raise gets even money.")
        return self.by_table(bet, bet, line, table)

    def topic(self, position: Position) -> str:
        player, dealer = self.hands(position)
        big = player.category >= Category.TWO_PAIR
        topics = (
            (position.folded, "folded_hand"),
            (player < dealer < self.qualifier, "lower_hand_wins_the_ante"),
            (dealer < self.qualifier and big, "big_hand_and_dealer_does_not_qualify"),
            (dealer < self.qualifier, "dealer_does_not_qualify"),
            (player == dealer, "tie"),
            (
                dealer.category is Category.HIGH_CARD and player.category < Category.STRAIGHT,
                "dealer_only_just_qualifies",
            ),
            (close(player, dealer), "kicker_decides"),
            (big and player < dealer, "big_hand_loses"),
        )
        return next((topic for fits, topic in topics if fits), player.line)

    def slips(self, position: Position, reading: Reading, table: PayTable) -> Iterator[Misreading]:
        player, dealer = self.hands(position)
        short = reading["dealer"] == SHORT
        if position.folded:
            if short:
                text = "A fold loses the Ante, even if the dealer then does not qualify."
                yield Misreading("folded_bet_paid", text, reading, {"ante": EVEN})
            return
        by_table = self.due("raise", {**reading, "dealer": QUALIFIES, "showdown": HIGHER}, table).odds
        if short:
            text = "When the dealer does not qualify, the Ante wins and the Raise pushes, however good the hand."
            for odds in ({"raise": by_table}, {"raise": EVEN}, {"ante": PUSH}):
                yield Misreading("qualifier_on_wrong_bet", text, reading, odds)
            holdem = {"ante": PUSH, "raise": by_table if player > dealer else LOSE}
            yield Misreading("other_games_rule", f"{text} The Ante pushes only in Ultimate.", reading, holdem)
        elif player > dealer:
            text = "A win pays the Ante even money. The table's odds are for the Raise, and for the Raise alone."
            for odds in ({"ante": by_table}, {"raise": EVEN}, {"ante": by_table, "raise": EVEN}):
                yield Misreading("other_games_rule", text, reading, odds)
        elif player.category >= Category.TWO_PAIR:
            text = "The Raise is not a bonus: it is paid by the table only when the hand beats the dealer."
            yield Misreading("other_games_rule", text, reading, {"raise": by_table})
        for kind, text, hand in mistaken_hands(position.hand):
            yield Misreading(kind, text, self.compare(hand, dealer))

    def rule_of_thumb(self, position: Position) -> Action:
        hand, shown = rank_high(position.hand), position.dealer[0].rank
        if hand.category > Category.HIGH_CARD or hand < self.qualifier:
            return Action("raise" if hand > self.qualifier else "fold")
        _, _, third, fourth, _ = hand.ranks
        stays = third >= JACK if shown >= KING else shown in hand.ranks or (third == QUEEN and shown < fourth)
        return Action("raise" if stays else "fold")
