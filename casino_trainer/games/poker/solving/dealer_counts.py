"""How a hand fares against every dealer's hand of the same size, when the two share no cards.

Suits matter only when the dealer has a flush. So the dealer's hands are counted by their ranks alone, and then the
flushes, which must be in the suit of any one dealer's card, are moved up to where they belong.
"""

from bisect import bisect_left
from math import comb
from typing import Any

import numpy as np

from casino_trainer.analyzer.arrays import Ints
from casino_trainer.analyzer.payouts import best_first
from casino_trainer.analyzer.solver import ValuedAction
from casino_trainer.core.cards import Cards
from casino_trainer.core.progress import Progress
from casino_trainer.games.poker.dealer_hand import ShowdownGame
from casino_trainer.games.poker.solving.rank_sets import (
    KEYS,
    MASKS,
    bits_in,
    choose,
    counts_in,
    line_numbers,
    rank_sets,
    strengths,
)
from casino_trainer.games.poker.solving.showdowns import RESULTS, Showdowns, by_result

_CHUNK = 256


class DealerCounts:
    def __init__(self, game: ShowdownGame[Any], progress: Progress) -> None:
        size = game.hand_size
        self.hands, plain, suited = strengths(size)
        self.line_of = line_numbers(size, game.lines)
        self.total = comb(51 - size, size - 1)  # of dealer's hands that hold one given card
        self._game = game
        self._strength = {hand: strength for strength, hand in enumerate(self.hands)}
        self._qualifier = bisect_left(self.hands, game.qualifier)

        # Sets of different ranks come in the same order with a flush as without.
        flushes = np.flatnonzero(suited)
        flushes = flushes[np.argsort(suited[flushes])]
        self.keys = np.zeros(len(self.hands), np.int64)  # each strength's ranks
        self.keys[plain], self.keys[suited[flushes]] = rank_sets(size), bits_in(flushes) @ KEYS
        self.is_flush = np.isin(np.arange(len(self.hands)), suited[flushes])
        steps = np.arange(len(self.hands) + 1)
        unsuited = plain[np.searchsorted(rank_sets(size), self.keys[suited[flushes]])]
        self._sets_below, self._flushes_below = (
            np.searchsorted(unsuited, steps),
            np.searchsorted(suited[flushes], steps),
        )

        small = np.bitwise_count(MASKS) <= size
        self._mask_row = np.cumsum(small) - 1
        self._in_suit = np.zeros((len(flushes) + 1, small.sum(), 13), np.int16)
        for count, (flush, bits) in enumerate(zip(flushes, bits_in(flushes), strict=True)):
            self._in_suit[count + 1] = self._in_suit[count] + (MASKS[small, None] & flush == 0) * bits
        self._by_rank = self._count_by_rank(np.sort(plain), progress)

    def strength(self, cards: Cards) -> int:
        return self._strength[self._game.rank(cards)]

    def results(self, strength: Ints | int, mask: Ints | int) -> Ints:
        """By result, hand and rank: the dealer's hands that hold the card of that rank in one suit.

        `mask` is the player's own cards in that suit. For those ranks the counts mean nothing.
        """
        row = self._mask_row[mask]
        lower, at_most, short = (
            by_rank[strength]
            + self._in_suit[self._flushes_below[limit], row]
            - self._in_suit[self._sets_below[limit], row]
            for by_rank, limit in zip(self._by_rank, (strength, strength + 1, self._qualifier), strict=True)
        )
        return by_result(lower, at_most, short, self.total)

    def _count_by_rank(self, plain: Ints, progress: Progress) -> Ints:
        """The same counts (lower, no higher, short) by strength and rank, as if there were no flushes."""
        counts = counts_in(self.keys)
        # The ways to deal one multiset beside another factor into low ranks and high ranks.
        halves = []
        for half in (self.keys % KEYS[7], self.keys // KEYS[7]):
            keys, index = np.unique(half, return_inverse=True)
            ranks = counts_in(keys)[:, :7]
            halves.append((choose(4 - ranks[:, None], ranks).astype(np.float32)[:, index[plain]], index))
        holds = counts[plain].astype(np.float32)  # exact, as no sum reaches 2**24
        short = np.searchsorted(plain, self._qualifier)
        by_rank = np.zeros((3, *counts.shape), np.int32)
        for start in range(0, len(counts), _CHUNK):
            progress(start / len(counts))
            own = np.arange(start, min(start + _CHUNK, len(counts)))
            sure, reach = np.searchsorted(plain, (own[0], own[-1] + 1))
            low, high = (ways[index[own], : max(reach, short)] for ways, index in halves)
            ways = low * high
            beaten = ways[:, :sure] @ holds[:sure]
            for kind, limit in enumerate((own, own + 1)):
                near = ways[:, sure:reach] * (plain[sure:reach] < limit[:, None])
                by_rank[kind, own] = beaten + near @ holds[sure:reach]
            by_rank[2, own] = ways[:, :short] @ holds[:short]
        return by_rank // np.maximum(4 - counts, 1)


def suit_masks(cards: Cards) -> list[int]:
    masks = [0] * 4
    for rank, suit in cards:
        masks[suit] |= 1 << rank - 2
    return masks


def stay_or_fold(showdowns: Showdowns, line: int, results: Ints, *, outcomes: bool) -> list[ValuedAction]:
    """The options of a game with one decision."""
    counts = np.zeros((len(showdowns.lines), len(RESULTS)), np.int64)
    counts[line] = results
    return best_first(
        showdowns.option(kind, {None if kind == "fold" else bets: counts}, outcomes=outcomes)
        for kind, bets in showdowns.moves(showdowns.opening, 0).items()
    )
