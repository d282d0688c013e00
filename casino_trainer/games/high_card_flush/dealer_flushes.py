"""How many of the dealer's 45,379,620 hands fall below a flush, given the player's cards.

A suit is a set of ranks, as bits. Among sets of one size, the larger number is the higher flush. The dealer is
below a flush when each of the four suits is, so the count is a sum of products with one factor for each suit.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement, groupby
from math import comb, factorial, prod
from typing import Any, NamedTuple

import numpy as np

from casino_trainer.analyzer.arrays import Ints
from casino_trainer.core.cards import DECK, RANKS, Card, Cards
from casino_trainer.games.high_card_flush.flushes import HAND_SIZE, Flush
from casino_trainer.games.poker.solving.showdowns import by_result

DEALER_HANDS = comb(len(DECK) - HAND_SIZE, HAND_SIZE)  # no count exceeds it, so 32 bits are enough
_CHUNK = 1 << 16  # hands; this many keeps the arrays in the processor's cache

type Shape = tuple[int, ...]  # how many cards each suit has, the most first
SHAPES: Sequence[Shape] = [
    shape for shape in combinations_with_replacement(range(HAND_SIZE, -1, -1), 4) if sum(shape) == HAND_SIZE
]


class Hands(NamedTuple):
    """Hands of one shape, alike but for the names of their suits. The first suit is the flush."""

    shape: Shape
    suits: Sequence[Ints]  # for each suit, each hand's place in `suit_sets` of that size
    ways: Ints

    def cards(self, row: int) -> Cards:
        held = (suit_sets(size)[places[row]] for size, places in zip(self.shape, self.suits, strict=True))
        return tuple(Card(rank, 3 - suit) for suit, bits in enumerate(held) for rank in ranks_in(bits))


@cache
def suit_sets(size: int) -> Ints:
    """Every set of this many ranks, from the lowest flush up."""
    every = np.arange(1 << len(RANKS))
    return every[np.bitwise_count(every) == size]


def ranks_in(bits: int) -> list[int]:
    return [rank for rank in reversed(RANKS) if bits >> rank - 2 & 1]


def place_of(ranks: Sequence[int]) -> int:
    """Where these ranks are in `suit_sets`."""
    return sum([comb(rank - 2, count) for count, rank in enumerate(sorted(ranks), start=1)])


def every_hand(shape: Shape) -> Iterator[Hands]:
    """Each of the player's hands with this shape, a chunk at a time."""
    groups = [_alike(size, len(list(suits))) for size, suits in groupby(shape)]
    counts = [len(orders) for _, orders in groups]
    namings = factorial(4) // prod(factorial(len(places)) for places, _ in groups)
    for start in range(0, prod(counts), _CHUNK):
        picks = np.unravel_index(np.arange(start, min(start + _CHUNK, prod(counts))), counts)
        suits = [suit[pick] for (places, _), pick in zip(groups, picks, strict=True) for suit in places]
        orders = (orders[pick] for (_, orders), pick in zip(groups, picks, strict=True))
        yield Hands(shape, suits, np.asarray(namings * prod(orders)))


def results(shape: Shape, suits: Sequence[Any], qualifier: Flush) -> Ints:
    """The dealer's hands by `showdowns.RESULTS`. `suits` is as in `Hands`, or has plain numbers for one hand."""
    lower, at_most = (_below(shape, suits, shape[0], suits[0] + step) for step in (0, 1))
    short = _below(shape, suits, qualifier.category, place_of(qualifier.ranks))
    return by_result(lower, at_most, short, DEALER_HANDS)


def _below(shape: Shape, suits: Sequence[Any], length: int, place: Any) -> Any:
    """The dealer's hands that are lower than the flush at this place among those of its length."""
    lower = [_lower_sets(size, length)[held, place] for size, held in zip(shape, suits, strict=True)]
    total = 0
    for full, ways in _terms(shape, length):
        for suit in full:
            ways = ways * lower[suit]
        total = total + ways
    return total


@cache
def _lower_sets(size: int, length: int) -> Ints:
    """[the player's set in a suit, place] -> the sets of `length` before that place that share no card with it."""
    free = suit_sets(size)[:, None].astype(np.int16) & suit_sets(length).astype(np.int16) == 0
    return np.cumulative_sum(free, axis=1, dtype=np.int32, include_initial=True)


@cache
def _terms(shape: Shape, length: int) -> list[tuple[tuple[int, ...], int]]:
    """Each choice of suits in which the dealer has `length` cards, with the ways to have fewer in all the rest."""
    terms = []
    for full in (full for count in range(HAND_SIZE // length + 1) for full in combinations(range(4), count)):
        ways = np.ones(1, np.int64)  # by the number of cards
        for size in (size for suit, size in enumerate(shape) if suit not in full):
            ways = np.convolve(ways, [comb(len(RANKS) - size, count) for count in range(length)])
        if (left := HAND_SIZE - length * len(full)) < len(ways):
            terms.append((full, int(ways[left])))
    return terms


@cache
def _alike(size: int, count: int) -> tuple[Ints, Ints]:
    """For `count` suits of one size: [suit, choice] -> its set, the highest first; and each choice's orders."""
    places = np.indices([len(suit_sets(size))] * count).reshape(count, -1)
    places = places[:, (places[:-1] >= places[1:]).all(axis=0)]
    repeats = (places[: suit + 1] == places[suit] for suit in range(count))
    return places, factorial(count) // np.prod([same.sum(axis=0) for same in repeats], axis=0)
