"""High Card Flush: the longest flush in seven cards, against a dealer who needs three suited, nine high."""

from collections.abc import Mapping, Sequence

from casino_trainer.core.cards import TEN, Cards
from casino_trainer.engine.game import Action, Move
from casino_trainer.engine.house.moves import FOLD, bet_move
from casino_trainer.engine.house.phases import DealSeats, DealShared, Street
from casino_trainer.engine.paytable import PayForm, PayTable
from casino_trainer.engine.views import Panel, SpotPlace, TableView
from casino_trainer.engine.wagers import DEALER, Call, Due, Placed, Position, Reading, Wager
from casino_trainer.games.high_card_flush import mistakes
from casino_trainer.games.high_card_flush.bonuses import FLUSH_BONUS, STRAIGHT_FLUSH_BONUS
from casino_trainer.games.high_card_flush.flushes import (
    FLUSH_LINES,
    HAND_SIZE,
    NUMBERS,
    Flush,
    best_flush,
    suit_by_suit,
)
from casino_trainer.games.high_card_flush.marks import with_suits_shown
from casino_trainer.games.high_card_flush.raises import LIMITS, OVER_THE_LIMIT, most_antes
from casino_trainer.games.poker.dealer_hand import DEALER_CALLS, SHORT, ShowdownGame

_LEAST_PLAYED = Flush.of(TEN, 8, 6)
_LENGTHS = dict(zip(FLUSH_LINES, range(HAND_SIZE, 1, -1), strict=True))
HAND_CALL = Call(
    "hand",
    "Hand",
    FLUSH_LINES,
    labels={line: f"{NUMBERS[length].capitalize()} suited" for line, length in _LENGTHS.items()},
    keys={line: str(length) for line, length in _LENGTHS.items()},
)


class HighCardFlush(ShowdownGame[Flush]):
    id = "high-card-flush"
    name = "High Card Flush"
    legend = "Dealer plays with a three-card flush, nine high, or better"
    phases = (DealSeats(HAND_SIZE), DealShared(DEALER, HAND_SIZE), Street())
    qualifier, needs = Flush.of(9, 3, 2), "a nine-high flush of three cards"
    short_topics = (*ShowdownGame.short_topics, "big_hand_and_dealer_does_not_qualify")
    wagers = (Wager("ante", "Ante", Placed.OPENING), Wager("raise", "Raise", Placed.LATER, ranged=True))
    side_bets = (FLUSH_BONUS, STRAIGHT_FLUSH_BONUS)
    layout = (
        SpotPlace("raise", 0, 0, "box"),
        SpotPlace("ante", 1, 0),
        SpotPlace("flush_bonus", 0, 1, "diamond"),
        SpotPlace("straight_flush_bonus", 1, 1, "diamond"),
    )
    lines = FLUSH_LINES
    calls = (HAND_CALL, *DEALER_CALLS)
    pay_form = PayForm(id, "standard", {})
    mishaps = (OVER_THE_LIMIT,)
    traps, topic, slips = mistakes.TRAPS, mistakes.topic, mistakes.slips

    def rules_card(self) -> Sequence[str]:
        return (
            "Each player bets the Ante, and may add the Flush Bonus and the Straight Flush Bonus. The players and "
            "the dealer get seven cards each.",
            "A hand is its best cards of one suit. More cards win; between equal numbers, the ranks are compared "
            "from the top. Cards of other suits never count, and nor do pairs or straights.",
            "A player folds and loses the Ante, or makes a Raise equal to it. With five suited the Raise may be up "
            "to twice the Ante, and with six or seven up to three times.",
            "The dealer needs three suited, nine high, or better: any four suited will do. Without that the Ante "
            "wins even money and the Raise pushes. With it the higher hand wins both at even money, and a tie "
            "pushes them.",
            "The bonuses are paid on the player's own cards, even after a loss or a fold. A straight flush is "
            "three or more in a row in any one suit, with the ace high or low.",
        )

    def posted_rules(self, table: PayTable) -> tuple[Panel, ...]:
        return (LIMITS,)

    def traps_at(self, table: PayTable) -> Mapping[str, tuple[str, ...]]:
        absent = {topic for bet, own in mistakes.BONUS_TOPICS.items() if bet not in table.sections for topic in own}
        return {topic: trap for topic, trap in self.traps.items() if topic not in absent}

    def moves(self, position: Position) -> tuple[Move, ...]:
        ante, sizes = position.bets["ante"], range(1, most_antes(position.hand) + 1)
        return *(bet_move(f"raise_{n}x", f"Raise {n}×,", str(n), "raise", n * ante) for n in sizes), FOLD

    def rank(self, cards: Cards) -> Flush:
        return best_flush(cards)

    def due(self, bet: str, reading: Reading, table: PayTable) -> Due:
        if reading["dealer"] == SHORT:
            return self.when_short(bet, wins=bet == "ante")
        return self.by_showdown(bet, reading)

    def in_order(self, hand: Cards) -> Cards:
        return suit_by_suit(hand)

    def explain_cards(self, view: TableView, seat: int, position: Position, table: PayTable) -> TableView:
        return with_suits_shown(view, seat, position, compared=self.read(position)["dealer"] != SHORT)

    def rule_of_thumb(self, position: Position) -> Action:
        plays = best_flush(position.hand) >= _LEAST_PLAYED
        return Action(f"raise_{most_antes(position.hand)}x" if plays else "fold")


GAME = HighCardFlush()
