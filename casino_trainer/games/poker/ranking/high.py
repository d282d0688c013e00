"""High poker hands. A joker is an ace, or completes a straight, a flush or a straight flush."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from itertools import combinations
from typing import NamedTuple

from casino_trainer.core.cards import ACE, RANKS, Card, rank_name, rank_plural


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    FIVE_ACES = 9


class HighHand(NamedTuple):
    category: Category
    ranks: tuple[int, ...]  # what breaks ties, the most telling first; a straight has only its top card

    @property
    def line(self) -> str:
        """The hand's name in a pay table."""
        if self.category is Category.STRAIGHT_FLUSH and self.ranks[0] == ACE:
            return "royal_flush"
        return _LINES[self.category]

    def __str__(self) -> str:
        return describe(self.line, self.ranks)


# Each straight's ranks by its top card, best first. Straights do not wrap, but the ace plays low under a five.
STRAIGHTS = {top: frozenset(rank if rank > 1 else ACE for rank in range(top - 4, top + 1)) for top in RANKS[:2:-1]}

_LINES = [category.name.lower() for category in Category]
_BY_SHAPE = {
    (1, 1): Category.HIGH_CARD,
    (2, 1): Category.PAIR,
    (2, 2): Category.TWO_PAIR,
    (3, 1): Category.THREE_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (4, 1): Category.FOUR_OF_A_KIND,
    (5, 1): Category.FIVE_ACES,
}
_WORDS = {
    "high_card": "{top} high",
    "pair": "a pair of {tops}",
    "two_pair": "two pair, {tops} and {seconds}",
    "three_of_a_kind": "three {tops}",
    "straight": "a straight, {top} high",
    "flush": "a flush, {top} high",
    "full_house": "{tops} full of {seconds}",
    "four_of_a_kind": "four {tops}",
    "straight_flush": "a straight flush, {top} high",
    "royal_flush": "a royal flush",
    "five_aces": "five {tops}",
}


def rank_high(cards: Sequence[Card]) -> HighHand:
    """Rank up to five cards. Fewer than five make no straight or flush."""
    suits = {suit for rank, suit in cards if rank}
    return rank_ranks(tuple(sorted([card[0] for card in cards])), len(suits) == 1)


def best_high(cards: Sequence[Card]) -> HighHand:
    """The best five of five or more cards."""
    ranks, suits = sorted([card[0] for card in cards]), [card[1] for card in cards]
    if ranks[0] and max(map(suits.count, suits)) < 5:  # with no joker and no flush, the ranks alone decide
        return _best_unsuited(tuple(ranks))
    return max(map(rank_high, combinations(cards, 5)))


@cache
def _best_unsuited(ranks: tuple[int, ...]) -> HighHand:
    if len(ranks) == 5:
        return rank_ranks(ranks, False)
    return max(map(_best_unsuited, combinations(ranks, len(ranks) - 1)))


@cache
def rank_ranks(ranks: tuple[int, ...], suited: bool) -> HighHand:
    """Rank a hand from its sorted ranks (0 for a joker) and whether its natural cards share a suit."""
    hands = [by_sets([rank or ACE for rank in ranks])]
    naturals = set(ranks) - {0}
    jokers = ranks.count(0)
    if len(naturals) + jokers == 5:
        if top := next((top for top, run in STRAIGHTS.items() if naturals <= run), 0):
            hands.append(HighHand(Category.STRAIGHT_FLUSH if suited else Category.STRAIGHT, (top,)))
        if suited:
            highest_missing = [rank for rank in reversed(RANKS) if rank not in naturals][:jokers]
            hands.append(HighHand(Category.FLUSH, tuple(sorted([*naturals, *highest_missing], reverse=True))))
    return max(hands)


def by_sets(ranks: Sequence[int]) -> HighHand:
    """Rank by pairs and sets alone, with straights and flushes ignored."""
    sets = sorted([(ranks.count(rank), rank) for rank in set(ranks)], reverse=True)
    shape = (sets[0][0], sets[1][0] if len(sets) > 1 else 1)
    return HighHand(_BY_SHAPE[shape], tuple([rank for _, rank in sets]))


def describe(line: str, ranks: Sequence[int]) -> str:
    """A hand as a dealer calls it: `kings full of aces`."""
    second = ranks[1] if len(ranks) > 1 else ranks[0]
    return _WORDS[line].format(top=rank_name(ranks[0]), tops=rank_plural(ranks[0]), seconds=rank_plural(second))
