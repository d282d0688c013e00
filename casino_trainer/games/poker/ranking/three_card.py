"""Three-card high hands, where a straight beats a flush and A-2-3 is the lowest straight."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from casino_trainer.core.cards import ACE, Card
from casino_trainer.games.poker.ranking.high import by_sets, describe


class ThreeCardCategory(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    FLUSH = 2
    STRAIGHT = 3
    THREE_OF_A_KIND = 4
    STRAIGHT_FLUSH = 5


_LINES = [category.name.lower() for category in ThreeCardCategory]


class ThreeCardHand(NamedTuple):
    category: ThreeCardCategory
    ranks: tuple[int, ...]

    @property
    def line(self) -> str:
        """The hand's name in a pay table."""
        if self.category is ThreeCardCategory.STRAIGHT_FLUSH and self.ranks[0] == ACE:
            return "mini_royal"
        return _LINES[self.category]

    def __str__(self) -> str:
        return "a mini royal" if self.line == "mini_royal" else describe(self.line, self.ranks)


def rank_three(cards: Sequence[Card]) -> ThreeCardHand:
    first, second, third = sorted(cards)
    return _rank_three((first[0], second[0], third[0]), first[1] == second[1] == third[1])


@cache
def _rank_three(held: tuple[int, ...], suited: bool) -> ThreeCardHand:
    category, ranks = by_sets(held)
    if len(ranks) < 3:
        return ThreeCardHand(ThreeCardCategory[category.name], ranks)
    if top := 3 if ranks == (ACE, 3, 2) else ranks[0] if ranks[0] - ranks[2] == 2 else 0:
        return ThreeCardHand(ThreeCardCategory.STRAIGHT_FLUSH if suited else ThreeCardCategory.STRAIGHT, (top,))
    return ThreeCardHand(ThreeCardCategory.FLUSH if suited else ThreeCardCategory.HIGH_CARD, ranks)
