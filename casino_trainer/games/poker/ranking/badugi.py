"""Badugi: the most cards of different ranks and suits, and then the lowest. The ace is low."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from casino_trainer.core.cards import ACE, RANK_LETTERS, Card, Cards, rank_name

SIZE = 4
_SHORT = {3: "three-card", 2: "two-card", 1: "one-card"}


class BadugiHand(NamedTuple):
    cards: int  # how many play
    order: tuple[int, ...]  # their ranks from the highest down, negated

    @classmethod
    def of(cls, ranks: Sequence[int], suited: bool = False) -> BadugiHand:
        """From the ranks of the cards that play."""
        return cls(len(ranks), tuple(sorted([-1 if rank == ACE else -rank for rank in ranks])))

    @property
    def category(self) -> int:
        """How many cards short of a badugi."""
        return SIZE - self.cards

    @property
    def ranks(self) -> tuple[int, ...]:
        return tuple(-rank for rank in self.order)

    @property
    def line(self) -> str:
        if self.category:
            return f"{_SHORT[self.cards].replace('-', '_')}_hand"
        return f"{rank_name(self.ranks[0])}_badugi"

    def __str__(self) -> str:
        kind = f"{_SHORT[self.cards]} {rank_name(self.ranks[0])}" if self.category else self.line.replace("_", " ")
        return f"{kind} ({'-'.join(RANK_LETTERS[rank - 2] for rank in self.ranks)})"


def badugi_cards(cards: Sequence[Card]) -> Cards:
    """The cards that play."""
    for size in range(len(cards), 1, -1):
        clean = [
            some
            for some in combinations(cards, size)
            if len({card[1] for card in some}) == size == len({card[0] for card in some})
        ]
        if clean:
            return max(clean, key=_value) if len(clean) > 1 else clean[0]
    return max(combinations(cards, 1), key=_value, default=())


def rank_badugi(cards: Sequence[Card]) -> BadugiHand:
    return _value(badugi_cards(cards))


def _value(cards: Cards) -> BadugiHand:
    return BadugiHand.of([card[0] for card in cards])
