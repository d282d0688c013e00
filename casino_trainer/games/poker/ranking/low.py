"""Low hands, ace-to-five and deuce-to-seven. As with every ranking, the greater value is the better hand."""

from functools import cache
from typing import NamedTuple

from casino_trainer.core.cards import ACE, RANK_LETTERS, rank_name
from casino_trainer.games.poker.ranking.high import Category, HighHand, by_sets, rank_ranks

_CATEGORIES = tuple(Category)


class LowHand(NamedTuple):
    order: tuple[int, ...]  # the category and ranks of the hand read for high, negated

    @classmethod
    def reversing(cls, high: HighHand) -> LowHand:
        return cls((-high.category, *[-rank for rank in high.ranks]))

    @property
    def category(self) -> Category:
        return _CATEGORIES[-self.order[0]]

    @property
    def ranks(self) -> tuple[int, ...]:
        """What breaks ties, the most telling first. An ace that plays low is 1."""
        return tuple([-rank for rank in self.order[1:]])

    @property
    def line(self) -> str:
        """The kind of hand: `seven_low`, `pair`."""
        if self.category:
            return self.category.name.lower()
        return "ace_high" if self.ranks[0] == ACE else f"{rank_name(self.ranks[0])}_low"

    def __str__(self) -> str:
        return _called(self)


@cache
def _called(hand: LowHand) -> str:
    if hand.category:
        return str(HighHand(hand.category, hand.ranks))
    return f"{hand.line.replace('_', ' ')} ({'-'.join(RANK_LETTERS[rank - 2] for rank in hand.ranks)})"


@cache
def ace_to_five(ranks: tuple[int, ...], suited: bool = False) -> LowHand:
    """The ace is low, straights and flushes are ignored, and a joker (0) is the lowest rank that is missing."""
    low = [1 if rank == ACE else rank for rank in ranks if rank]
    while len(low) < len(ranks):
        low.append(next(rank for rank in range(1, ACE) if rank not in low))
    return LowHand.reversing(by_sets(low))


@cache
def deuce_to_seven(ranks: tuple[int, ...], suited: bool) -> LowHand:
    """High poker upside down, except that the ace is only ever high: A-5-4-3-2 is no straight."""
    if ranks == (2, 3, 4, 5, ACE):
        return LowHand.reversing(HighHand(Category.FLUSH if suited else Category.HIGH_CARD, ranks[::-1]))
    return LowHand.reversing(rank_ranks(ranks, suited))
