"""Hands with their suits left out, and the strength of every hand as a small integer.

Ranks here run from 0 for a two to 12 for an ace. A set of ranks in one suit is a 13-bit mask. A multiset of ranks
is a number in base 5, so that adding a card is adding its key.
"""

from collections.abc import Sequence
from functools import cache
from math import comb
from typing import Any, NamedTuple

import numpy as np

from casino_trainer.analyzer.arrays import Ints
from casino_trainer.core.cards import DECK, Card, Cards
from casino_trainer.games.poker.ranking.four_card import FourCardHand, best_four
from casino_trainer.games.poker.ranking.high import HighHand, rank_high
from casino_trainer.games.poker.ranking.three_card import ThreeCardHand, rank_three

KEYS: Ints = 5 ** np.arange(13)
BITS: Ints = 1 << np.arange(13)
MASKS: Ints = np.arange(1 << 13)
_CHOOSE = np.array([[comb(n, k) for k in range(6)] for n in range(5)], np.int8)


class Strengths(NamedTuple):
    """The best hand in some number of cards, as its place among all hands from the lowest up."""

    hands: Sequence[HighHand] | Sequence[ThreeCardHand] | Sequence[FourCardHand]
    plain: Ints  # with no flush, for each of `rank_sets(size)`
    suited: Ints  # for each mask of cards in one suit; 0 where they are too few for a flush


@cache
def rank_sets(size: int) -> Ints:
    """The key of every multiset of this many ranks, in order."""
    if not size:
        return np.zeros(1, np.int64)
    fewer = rank_sets(size - 1)
    return np.unique((fewer[:, None] + KEYS)[counts_in(fewer) < 4])


def counts_in(keys: Ints) -> Ints:
    return (keys[..., None] // KEYS % 5).astype(np.int8)


def bits_in(masks: Ints) -> Ints:
    return (masks[..., None] & BITS > 0).astype(np.int8)


def choose(available: Ints | int, taken: Ints) -> Ints:
    """The number of ways to take so many of each kind of card, the kinds lying along the last axis."""
    ways: Ints = _CHOOSE[available, taken].prod(axis=-1, dtype=np.int64)
    return ways


def in_one_suit(keys: Ints, sizes: range) -> tuple[Ints, Ints]:
    """Each way in which one suit can hold a part of a multiset: the multiset's index, and the suit's mask."""
    masks = MASKS[np.isin(np.bitwise_count(MASKS), sizes)].astype(np.int16)
    counts = counts_in(keys)
    absent, all_four = (((counts == count) @ BITS).astype(np.int16)[:, None] for count in (0, 4))
    rows, columns = np.nonzero((masks & (absent | all_four)) == all_four)
    return rows, masks[columns].astype(np.int64)


def cards_of(ranks: Sequence[int], *, suited: bool) -> Cards:
    """A hand with these ranks, which are in order and as `Card` counts them."""
    return tuple(Card(rank, 3 if suited else 3 - place % 4) for place, rank in enumerate(ranks))


def strengths(size: int, playing: int = 5) -> Strengths:
    """For three cards by the three-card ranking, and for up to seven by the best four or five."""
    return _strengths(size, min(size, playing))


@cache
def _strengths(size: int, playing: int) -> Strengths:
    keys = rank_sets(size)
    counts = counts_in(keys)
    if size > playing:
        hands, fewer, suited = strengths(size - 1, playing)
        places = np.searchsorted(rank_sets(size - 1), keys[:, None] - KEYS)
        plain = np.where(counts > 0, fewer.take(places, mode="clip"), 0).max(axis=1)
        return Strengths(hands, plain, np.maximum(suited, suited[MASKS[:, None] & ~BITS].max(axis=1)))
    rank: Any = {3: rank_three, 4: best_four, 5: rank_high}[size]
    ranks = np.repeat(np.tile(np.arange(2, 15), len(keys)), counts.ravel()).reshape(-1, size)
    distinct = counts.max(axis=1) == 1
    unsuited = [rank(cards_of(row, suited=False)) for row in ranks.tolist()]
    flushes = [rank(cards_of(row, suited=True)) for row in ranks[distinct].tolist()]
    ordered = sorted(unsuited + flushes)
    place = {hand: number for number, hand in enumerate(ordered)}
    suited = np.zeros(len(MASKS), np.int16)
    suited[counts[distinct] @ BITS] = [place[hand] for hand in flushes]
    return Strengths(ordered, np.array([place[hand] for hand in unsuited], np.int16), suited)


def line_numbers(size: int, lines: Sequence[str]) -> Ints:
    """For each strength, its line's place among `lines`."""
    return np.array([lines.index(hand.line) for hand in strengths(size).hands], np.int16)


def hands_by_line(size: int, lines: Sequence[str]) -> dict[str, int]:
    """How many sets of this many cards have their best hand on each line."""
    totals = np.zeros(len(lines), np.int64)
    np.add.at(totals, line_numbers(size, lines), hands_by_strength(size))
    return dict(zip(lines, totals.tolist(), strict=True))


def hands_by_strength(size: int, playing: int = 5) -> Ints:
    hands, plain, suited = strengths(size, playing)
    keys, totals = rank_sets(size), np.zeros(len(hands), np.int64)
    np.add.at(totals, plain, choose(4, counts_in(keys)))
    for in_suit in range(min(size, playing), size + 1):
        masks, others = MASKS[np.bitwise_count(MASKS) == in_suit, None], rank_sets(size - in_suit)
        without_flush = plain[np.searchsorted(keys, bits_in(masks) @ KEYS + others)]
        ways = np.broadcast_to(4 * choose(3, counts_in(others)), without_flush.shape)
        np.add.at(totals, without_flush, -ways)
        np.add.at(totals, np.maximum(without_flush, suited[masks]), ways)
    assert totals.sum() == comb(len(DECK), size)
    return totals
