"""The chances in a shoe from which some cards are gone: of the next cards, and of each way the dealer ends.

A dealer's chance here is always joint: that the up card is this one, that there is no blackjack, and that the hand
ends so. Such a chance is the average of itself over the next card, whoever gets it, so a player's cards can be
counted as if they all came before the dealer's, and the peek needs no more than one division at the end.
"""

from itertools import pairwise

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
_ROWS_AT_ONCE = 64  # so that the products stay in the processor's cache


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
        wanted = self._stood[:, ups].any(1)
        rows, orders = self._stood_rows[wanted], self._stood[wanted][:, ups]
        bounds = np.searchsorted(TOTAL[rows], range(DEALER_STANDS_ON, BEST_TOTAL + 2)).tolist()
        left = np.maximum(self.full - gone, 0)
        (low, low_of), (high, high_of) = (self._ways(left[:, part], COUNTS[rows, part]) for part in (_LOW, _HIGH))
        sizes, size_of = np.unique(left.sum(1), return_inverse=True)
        shares = 1 / self._orders[sizes[:, None], SIZE[rows]]
        found = np.empty((len(gone), len(ups), ENDINGS))
        for first in range(0, len(gone), _ROWS_AT_ONCE):
            cases = slice(first, first + _ROWS_AT_ONCE)
            chances = low[low_of[cases]]
            chances *= high[high_of[cases]]
            chances *= shares[size_of[cases]]
            for ending, (start, stop) in enumerate(pairwise(bounds)):
                found[cases, :, ending] = chances[:, start:stop] @ orders[start:stop]
        found[..., -1] = self.no_blackjack(gone)[:, ups] - found[..., :-1].sum(-1)
        return found

    def _ways(self, left: Ints, hands: Ints) -> tuple[Floats, Ints]:
        """[kind of case, hand] -> the ways to pick the hand's cards of these values; and [case] -> its kind."""
        keys = (left.max(0) - left) @ PLACE_VALUES[: left.shape[1]]
        _, cases, case_of = np.unique(keys, return_index=True, return_inverse=True)
        _, unlike, hand_of = np.unique(
            hands @ PLACE_VALUES[: left.shape[1]], return_index=True, return_inverse=True
        )
        ways = np.ones((len(cases), len(unlike)))
        for have, need in zip(left[cases].T, hands[unlike].T, strict=True):
            ways *= self._orders[have][:, need]
        return ways.take(hand_of, axis=1), case_of
