"""Numbered sets of cards, from a deck in which cards of one type are not told apart."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


class Multisets:
    """Every way to hold a given number of cards, with at most one card of a type from `one_from` up.

    They are numbered by their highest type, then their next highest, and so on.
    """

    def __init__(self, copies: Sequence[int], most: int, one_from: int | None = None) -> None:
        self.copies = np.array(copies)
        self._places = np.cumprod([1, *(self.copies[:-1] + 1)])
        types = np.arange(len(copies))
        scarce = types >= (one_from or len(copies))
        self._keys = [np.zeros(1, np.int64)]
        self.cards = [np.zeros((1, 0), np.intp)]  # by size: [set, place] -> type, ascending
        self.counts = [np.zeros((1, len(copies)), np.int8)]  # by size: [set, type] -> copies held
        # By size: [set, type] -> the set with that card added. One past the last set stands for "no such set".
        self.grown: list[Array] = []
        for _ in range(most):
            counts = self.counts[-1]
            barred = np.outer(counts[:, scarce].any(1), scarce)
            parents, added = np.nonzero((counts < self.copies) & ~barred)
            keys, children = np.unique(self._keys[-1][parents] + self._places[added], return_inverse=True)
            grown = np.full((len(counts) + 1, len(copies)), len(keys))
            grown[parents, added] = children
            one_way = np.empty(len(keys), np.intp)
            one_way[children] = np.arange(len(children))
            parents, added = parents[one_way], added[one_way]
            self.grown.append(grown)
            self._keys.append(keys)
            self.cards.append(np.sort(np.column_stack([self.cards[-1][parents], added])))
            self.counts.append(counts[parents] + np.eye(len(copies), dtype=np.int8)[added])

    def size(self, cards: int) -> int:
        return len(self._keys[cards])

    def find(self, cards: Array, start: Array | int = 0, held: int = 0) -> Array:
        """The numbers of the sets in the last axis of `cards`, each added to a set of `held` cards."""
        found = np.zeros(cards.shape[:-1], np.intp) + start
        for place in range(cards.shape[-1]):
            found = self.grown[held + place].take(found * len(self.copies) + cards[..., place])
        return found

    @cached_property
    def shrunk(self) -> list[Array]:
        """By size: [place, set] -> the set without the card in that place."""
        return [
            np.searchsorted(self._keys[size - 1], self._keys[size] - self._places[cards.T])
            for size, cards in enumerate(self.cards)
        ]

    def ways(self, size: int, left: Array) -> Array:
        """[..., set] -> how many real sets of cards it stands for, with `left[..., type]` copies to choose from."""
        cards = self.cards[size]
        ways = np.ones((*left.shape[:-1], len(cards)), np.int64)
        for place in range(size):
            before = (cards[:, :place] == cards[:, place, None]).sum(1)
            ways = ways * (left[..., cards[:, place]] - before) // (before + 1)
        return ways
