"""The chances in a shoe from which some cards are gone: of the next cards, and of each way the dealer ends.

A dealer's chance here is always joint: that the up card is this one, that there is no blackjack, and that the hand
ends so. Such a chance is the average of itself over the next card, whoever gets it, so a player's cards can be
counted as if they all came before the dealer's, and the peek needs no more than one division at the end.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from casino_trainer.analyzer.arrays import Floats, Ints
from casino_trainer.games.blackjack.odds.hand_table import (
    COUNTS,
    NOWHERE,
    PLACE_VALUES,
    SINGLE,
    SIZE,
    SOFT,
    TOTAL,
    TWO_CARD_21,
    drawn_out,
)
from casino_trainer.games.blackjack.totals import BEST_TOTAL, DEALER_STANDS_ON, Total, dealer_draws

ENDINGS = 6  # 17 to 21, then bust
EVERY_UP_CARD = np.arange(10)
_LOW, _HIGH = slice(0, 3), slice(3, 10)  # hands repeat their low cards or their high ones far more than both
_PRODUCTS_AT_ONCE = 100_000  # so that they stay in the processor's cache


class _DealersHands(NamedTuple):
    """Those on which the dealer stands, from some up cards, in order of their totals."""

    orders: Floats  # [hand, up card] -> the orders in which it can be drawn
    bounds: list[int]  # where each total begins
    low: Ints  # the counts of each kind of low part
    high: Ints
    sizes: Ints  # of the whole hand, by kind of low part
    low_of: Ints  # [hand] -> its kind
    high_of: Ints


class ShoeOdds:
    """`gone` is always [case, value - 1] -> the cards out of the shoe. `ups` are up cards, as value - 1."""

    def __init__(self, decks: int, hit_soft_17: bool) -> None:
        self.full = np.array([4 * decks] * 9 + [16 * decks])
        self._size = 52 * decks
        # [n, k] -> n (n - 1) ... to k factors: the orders in which k of n cards can come.
        factors = np.maximum(np.arange(self._size + 1.0)[:, None] - np.arange(BEST_TOTAL), 0)
        self._orders = np.hstack([np.ones((self._size + 1, 1)), factors.cumprod(1)])
        draws = [[dealer_draws(Total(best, soft), hit_soft_17) for soft in (False, True)] for best in range(22)]
        hits = np.array(draws)[TOTAL, SOFT.astype(int)]
        begun = np.zeros((NOWHERE, 10))
        begun[SINGLE, EVERY_UP_CARD] = 1
        stood = drawn_out(begun, hits[:, None]) * ~(hits | TWO_CARD_21)[:, None]
        rows = np.flatnonzero(stood.any(1))
        self._stood_rows = rows[np.argsort(TOTAL[rows], kind="stable")]
        self._stood = stood[self._stood_rows]
        self._hands_by_ups: dict[tuple[int, ...], _DealersHands] = {}

    def next_card(self, gone: Ints) -> Floats:
        """[case, value - 1]."""
        left = np.maximum(self.full - gone, 0)
        chances: Floats = left / left.sum(-1, keepdims=True)
        return chances

    def in_order(self, drawn: Ints, gone: Ints) -> Floats:
        """[case] -> the chance that these cards come next, in any one given order."""
        left = np.maximum(self.full - gone, 0)
        chances: Floats = self._orders[left, drawn].prod(-1) / self._orders[left.sum(-1), drawn.sum(-1)]
        return chances

    def no_blackjack(self, gone: Ints) -> Floats:
        """[case, up card]."""
        left = np.maximum(self.full - gone, 0)
        size = left.sum(-1, keepdims=True)
        chances: Floats = left / size
        chances[..., [0, 9]] -= left[..., :1] * left[..., 9:] / (size * (size - 1))
        return chances

    def endings(self, gone: Ints, ups: Ints) -> Floats:
        """[case, up card, ending]."""
        _, unlike, case_of = np.unique(gone @ PLACE_VALUES, return_index=True, return_inverse=True)
        gone, dealer = gone[unlike], self._dealers_hands(tuple(ups.tolist()))
        left = np.maximum(self.full - gone, 0)
        sizes = left.sum(1)
        low, low_cases, low_of = self._ways(left[:, _LOW], dealer.low, sizes)
        high, _, high_of = self._ways(left[:, _HIGH], dealer.high, 0)
        low /= self._orders[sizes[low_cases]][:, dealer.sizes]
        low, high = low.take(dealer.low_of, axis=1), high.take(dealer.high_of, axis=1)
        found = np.empty((len(gone), len(ups), ENDINGS))
        at_once = _PRODUCTS_AT_ONCE // len(dealer.orders)
        for first in range(0, len(gone), at_once):
            cases = slice(first, first + at_once)
            chances = low.take(low_of[cases], axis=0)
            chances *= high.take(high_of[cases], axis=0)
            for ending, (start, stop) in enumerate(pairwise(dealer.bounds)):
                found[cases, :, ending] = chances[:, start:stop] @ dealer.orders[start:stop]
        found[..., -1] = self.no_blackjack(gone)[:, ups] - found[..., :-1].sum(-1)
        return found.take(case_of, axis=0)

    def _dealers_hands(self, ups: tuple[int, ...]) -> _DealersHands:
        if ups not in self._hands_by_ups:
            wanted = self._stood[:, ups].any(1)
            rows, orders = self._stood_rows[wanted], self._stood[wanted][:, ups]
            bounds = np.searchsorted(TOTAL[rows], range(DEALER_STANDS_ON, BEST_TOTAL + 2)).tolist()
            low, low_of = _kinds(COUNTS[rows, _LOW], SIZE[rows])
            high, high_of = _kinds(COUNTS[rows, _HIGH], 0)
            counts = COUNTS[rows[low], _LOW], COUNTS[rows[high], _HIGH]
            self._hands_by_ups[ups] = _DealersHands(orders, bounds, *counts, SIZE[rows[low]], low_of, high_of)
        return self._hands_by_ups[ups]

    def _ways(self, left: Ints, hands: Ints, sizes: Ints | int) -> tuple[Floats, Ints, Ints]:
        """[kind of case, hand] -> the ways to pick the hand's cards of these values; and the kinds."""
        cases, case_of = _kinds(left.max(0) - left, sizes)
        ways = np.ones((len(cases), len(hands)))
        for have, need in zip(left[cases].T, hands.T, strict=True):
            least = have.min()
            ways *= self._orders[least : have.max() + 1].take(need, axis=1).take(have - least, axis=0)
        return ways, cases, case_of


def _kinds(counts: Ints, sizes: Ints | int) -> tuple[Ints, Ints]:
    """Rows that are alike in counts and size: one of each kind, and each row's kind."""
    keys = counts @ PLACE_VALUES[: counts.shape[1]] + sizes * PLACE_VALUES[counts.shape[1]]
    _, examples, kind_of = np.unique(keys, return_index=True, return_inverse=True)
    return examples, kind_of
