"""The lines of the Fortune bet, and the best one that seven cards make."""

from typing import NamedTuple

from casino_trainer.core.cards import ACE, JOKER, KING, QUEEN, TEN, Cards
from casino_trainer.games.pai_gow_poker.hands import BACK_SIZE, HAND_SIZE, holds_a_straight

NATURAL_SEVEN, ROYAL_MATCH, WILD_SEVEN = "natural_run_of_seven", "royal_match", "joker_run_of_seven"
THREE_PAIR, NOTHING = "three_pair", "two_pair_or_less"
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
