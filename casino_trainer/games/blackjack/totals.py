"""What cards count, hard and soft totals, and the dealer's rule for drawing."""

from functools import lru_cache
from typing import NamedTuple

from casino_trainer.core.cards import ACE, DECK, TEN, Card, Cards

DEALER_STANDS_ON, BEST_TOTAL = 17, 21


def points(card: Card) -> int:
    """An ace counts 1 here. `total_of` makes it 11 where that fits."""
    return 1 if card.rank == ACE else min(card.rank, TEN)


_POINTS = {card: points(card) for card in DECK}


class Total(NamedTuple):
    best: int
    soft: bool  # an ace is counted as 11

    @property
    def bust(self) -> bool:
        return self.best > BEST_TOTAL

    def __str__(self) -> str:
        """As the dealer calls it to a player who can still draw: a soft total both ways."""
        return f"{self.best - 10} or {self.best}" if self.soft and self.best < BEST_TOTAL else str(self.best)

    @property
    def named(self) -> str:
        return f"soft {self.best}" if self.soft and self.best < BEST_TOTAL else str(self.best)


def total_of(cards: Cards) -> Total:
    return _total(tuple(map(_POINTS.__getitem__, cards)))


@lru_cache(maxsize=1 << 14)
def _total(values: tuple[int, ...]) -> Total:
    hard = sum(values)
    return Total(hard + 10, True) if hard <= 11 and 1 in values else Total(hard, False)


def is_two_card_21(cards: Cards) -> bool:
    """A blackjack, unless it comes of a split."""
    return len(cards) == 2 and total_of(cards).best == BEST_TOTAL


def is_pair(cards: Cards) -> bool:
    """For splitting, where any two tens or faces are a pair."""
    return len(cards) == 2 and points(cards[0]) == points(cards[1])


def dealer_draws(total: Total, hit_soft_17: bool) -> bool:
    return total.best < DEALER_STANDS_ON or (hit_soft_17 and total == (DEALER_STANDS_ON, True))


def added_up(cards: Cards) -> str:
    """The sum with its working: `11 + 6 = 17`, with one ace as 11 where it fits."""
    return _added_up(tuple(map(_POINTS.__getitem__, cards)))


@lru_cache(maxsize=1 << 14)
def _added_up(values: tuple[int, ...]) -> str:
    shown, total = list(values), _total(values)
    if total.soft:
        shown[values.index(1)] = 11
    return f"{' + '.join(map(str, shown))} = {total.best}"
