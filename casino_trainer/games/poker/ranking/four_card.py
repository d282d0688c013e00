"""Four-card high hands: the best four of any cards. Trips beat a flush, and four of a kind beats everything."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from itertools import combinations
from typing import NamedTuple

from casino_trainer.core.cards import ACE, Card
from casino_trainer.games.poker.ranking.high import by_sets, describe


class FourCardCategory(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    STRAIGHT = 3
    FLUSH = 4
    THREE_OF_A_KIND = 5
    STRAIGHT_FLUSH = 6
    FOUR_OF_A_KIND = 7


_CALLED = [category.name.lower() for category in FourCardCategory]


class FourCardHand(NamedTuple):
    category: FourCardCategory
    ranks: tuple[int, ...]  # what breaks ties, the most telling first; a straight has only its top card

    @property
    def called(self) -> str:
        """The kind of hand, as the dealer calls it."""
        return _CALLED[self.category]

    @property
    def line(self) -> str:
        """The hand's name in a pay table."""
        return "four_aces" if self == (FourCardCategory.FOUR_OF_A_KIND, (ACE,)) else self.called

    def __str__(self) -> str:
        return describe(self.called, self.ranks)


def best_four(cards: Sequence[Card]) -> FourCardHand:
    """Of four to seven cards. Those left over never break a tie."""
    hand, suits = _best(tuple(sorted([card[0] for card in cards])), False), [card[1] for card in cards]
    if suits.count(longest := max(suits, key=suits.count)) < 4:
        return hand
    return max(hand, _best(tuple(sorted([rank for rank, suit in cards if suit == longest])), True))


def by_four_sets(ranks: Sequence[int]) -> FourCardHand:
    """The best four by pairs and sets alone, with straights and flushes ignored."""
    sets = map(by_sets, combinations(ranks, 4))
    return max(FourCardHand(FourCardCategory[category.name], order) for category, order in sets)


@cache
def _best(held: tuple[int, ...], suited: bool) -> FourCardHand:
    if len(held) > 4:
        return max([_best(four, suited) for four in combinations(held, 4)])
    hand = by_four_sets(held)
    if len(ranks := hand.ranks) < 4:
        return hand
    if top := 4 if ranks == (ACE, 4, 3, 2) else ranks[0] if ranks[0] - ranks[3] == 3 else 0:
        return FourCardHand(FourCardCategory.STRAIGHT_FLUSH if suited else FourCardCategory.STRAIGHT, (top,))
    return FourCardHand(FourCardCategory.FLUSH, ranks) if suited else hand
