"""The Fortune bet: the best line in a player's seven cards, however they are set, with Envy for the others."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from casino_trainer.core.cards import ACE, JOKER, KING, QUEEN, TEN, Cards
from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import ENVY, Placed, Wager
from casino_trainer.games.pai_gow_poker.hands import BACK_SIZE, HAND_SIZE, holds_a_straight
from casino_trainer.games.poker.hands import PATTERNS
from casino_trainer.games.side_bets.envy import Envy
from casino_trainer.games.side_bets.hand_bet import HandBet
from casino_trainer.games.side_bets.ladders import CardsUsed, PayLadder

NATURAL_SEVEN, ROYAL_MATCH, WILD_SEVEN = "natural_run_of_seven", "royal_match", "joker_run_of_seven"
THREE_PAIR, NOTHING = "three_pair", "two_pair_or_less"
ENVY_FROM: Cents = 5_00
# By line, from the best down. Three of a kind is rarer in seven cards than a straight, and outranks it here.
_WORDS = {
    NATURAL_SEVEN: "a seven-card straight flush with no joker",
    ROYAL_MATCH: "a royal flush and a suited king and queen",
    WILD_SEVEN: "a seven-card straight flush with the joker",
    "five_aces": "five aces",
    "royal_flush": "a royal flush",
    "straight_flush": "a straight flush",
    "four_of_a_kind": "four of a kind",
    "full_house": "a full house",
    "flush": "a flush",
    "three_of_a_kind": "three of a kind",
    "straight": "a straight",
    THREE_PAIR: "three pair",
    NOTHING: "two pair or less",
}
LINES = tuple(_WORDS)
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


class FortuneHand(NamedTuple):
    line: str

    def __str__(self) -> str:
        return _WORDS[self.line]


def line_by_ranks(ranks: tuple[int, ...]) -> str:
    """With suits left aside. The joker's rank is 0."""
    grouped = [rank or ACE for rank in ranks]
    most, second, third, *_ = (*sorted(map(grouped.count, set(grouped)), reverse=True), 0)
    if most > 2:
        made = "full_house" if second > 1 else "three_of_a_kind"
        return {5: "five_aces", 4: "four_of_a_kind"}.get(most, made)
    return "straight" if holds_a_straight(frozenset(ranks)) else THREE_PAIR if third == 2 else NOTHING


def line_by_suit(suited: frozenset[int], joker: bool, match: bool) -> str:
    """From the ranks held in one suit. `match` says that a king and queen of another suit are held too."""

    def run_of(length: int, low: int) -> bool:
        return sum((rank if rank > 1 else ACE) not in suited for rank in range(low, low + length)) <= joker

    if len(suited) + joker < BACK_SIZE:
        return NOTHING
    if any(run_of(HAND_SIZE, low) for low in range(1, ACE - HAND_SIZE + 2)):
        return WILD_SEVEN if joker else NATURAL_SEVEN
    if run_of(BACK_SIZE, TEN):
        return ROYAL_MATCH if match else "royal_flush"
    return "straight_flush" if any(run_of(BACK_SIZE, low) for low in range(1, TEN)) else "flush"


def fortune_hand(cards: Cards) -> FortuneHand:
    longest, *others = sorted(
        (frozenset(card.rank for card in cards if card.suit == suit) for suit in range(4)), key=len, reverse=True
    )
    by_suit = line_by_suit(longest, JOKER in cards, {KING, QUEEN} in others)
    return FortuneHand(min(by_suit, line_by_ranks(tuple(card.rank for card in cards)), key=LINES.index))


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
