"""The Fortune bet: the best line in a player's seven cards, however they are set, with Envy for the others."""

from collections.abc import Iterator, Mapping
from functools import cache

from casino_trainer.core.cards import JOKER, Cards
from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import ENVY, Placed, Wager
from casino_trainer.games.pai_gow_poker.fortune_lines import (
    LINES,
    NATURAL_SEVEN,
    NOTHING,
    ROYAL_MATCH,
    THREE_PAIR,
    WILD_SEVEN,
    FortuneHand,
    fortune_hand,
    line_by_ranks,
)
from casino_trainer.games.pai_gow_poker.hands import HAND_SIZE, holds_a_straight
from casino_trainer.games.poker.hands import PATTERNS
from casino_trainer.games.side_bets.envy import Envy
from casino_trainer.games.side_bets.hand_bet import HandBet
from casino_trainer.games.side_bets.ladders import CardsUsed, PayLadder

ENVY_FROM: Cents = 5_00
_PATTERNS = {
    **{line: patterns for line, patterns in PATTERNS.items() if line in LINES},
    NATURAL_SEVEN: ("As 2s 3s 4s 5s 6s 7s", "4s 5s 6s 7s 8s 9s Ts", "7s 8s 9s Ts Js Qs Ks"),
    ROYAL_MATCH: ("As Ks Qs Js Ts Kh Qh", "As Ks Qs Jo Ts Kh Qh"),
    WILD_SEVEN: ("2s 3s 4s Jo 6s 7s 8s", "6s 7s 8s 9s Ts Js Jo"),
    "five_aces": ("A? A? A? A? Jo",),
    "four_of_a_kind": ("x? x? x? x?", "x? x? x? x? y? y?", "A? A? A? Jo"),
    "full_house": ("x? x? x? y? y?", "x? x? x? A? Jo", "x? x? x? y? y? y?"),
    "flush": ("?s ?s ?s ?s ?s", "?s ?s ?s ?s Jo", "xs ys zs vs ws x? y?"),
    "three_of_a_kind": ("x? x? x?", "A? A? Jo", "m? n? o? p? q? m? m?"),
    "straight": ("m? n? o? p? q?", "m? n? Jo p? q?", "m? n? o? p? q? m? q?", "A? 2? 3? 4? 5?"),
}


def _mistaken(cards: Cards) -> Iterator[tuple[str, str, FortuneHand]]:
    hand, ranks = fortune_hand(cards), tuple(card.rank for card in cards)
    if hand.line == "three_of_a_kind" and holds_a_straight(frozenset(ranks)):
        text = "Three of a kind outranks a straight on this bet, so a hand with both is paid for the three."
        yield "fortune_straight_paid", text, FortuneHand("straight")
    if hand.line in (NATURAL_SEVEN, WILD_SEVEN, ROYAL_MATCH):
        seen = FortuneHand("royal_flush" if hand.line == ROYAL_MATCH else "straight_flush")
        yield "fortune_line_missed", f"All seven cards count here, and they make {hand}.", seen
    if JOKER in cards:
        naturals = tuple(card for card in cards if card.rank)
        yield "joker_missed", f"With the joker, the seven cards make {hand}.", fortune_hand(naturals)
        wild = min((line_by_ranks(tuple(each or rank for each in ranks)) for rank in ranks), key=LINES.index)
        if LINES.index(wild) < LINES.index(hand.line) and wild != "five_aces":
            text = f"The joker is only an ace, or completes a straight or a flush. These cards make {hand}."
            yield "joker_fully_wild", text, FortuneHand(wild)


@cache
def _counted(size: int) -> Mapping[str, int]:
    from casino_trainer.games.pai_gow_poker.odds.fortune_counts import hands_by_line  # NumPy is slow to load

    return hands_by_line()


class Fortune(HandBet):
    def __init__(self) -> None:
        super().__init__(
            Wager("fortune", "Fortune", Placed.SIDE, bonus=True, long_label="Fortune bet"),
            PayLadder(LINES, fortune_hand, _counted, _PATTERNS, _mistaken),
            CardsUsed(HAND_SIZE, words="all seven cards"),
            taught=LINES[:-2],
            envy=Envy(ENVY_FROM),
        )

    def hands_by_line(self, table: PayTable) -> Mapping[str, int]:
        counts = dict(super().hands_by_line(table))
        if not any(THREE_PAIR in table.pays(section) for section in (self.name, ENVY)):
            counts["no_win"] = counts.pop(THREE_PAIR) + counts.pop(NOTHING)
        return counts

    def rules_card(self, table: PayTable) -> str:
        return (
            "The Fortune bet is paid on the best line in all seven cards, however they are set, and even after a "
            f"foul. A bet of {dollars(ENVY_FROM)} or more also earns any Envy for each other player's hand."
        )


FORTUNE = Fortune()
