"""One hand against the dealer: what each play is worth, and how a way of playing ends.

Values and chances are joint, as in `shoe_odds`. Divide by the chance of the up card with no blackjack.
"""

from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from casino_trainer.analyzer.arrays import Flags, Floats, Ints
from casino_trainer.games.blackjack.odds.hand_table import AFTER, COUNTS, NOWHERE, SIZE, TOTAL, drawn_out
from casino_trainer.games.blackjack.odds.shoe_odds import ENDINGS, ShoeOdds
from casino_trainer.games.blackjack.totals import BEST_TOTAL

LOSS, TIE, WIN = range(3)
# [the player's total less 16, or 0; the dealer's ending] -> the result, which is also what a bet of 1 returns.
RESULTS = np.hstack([np.sign(np.arange(6)[:, None] - np.arange(1, 6)) + 1, np.full((6, 1), WIN)])
STANDING = np.maximum(TOTAL - 16, 0)  # [row] -> its line of RESULTS
NETS = np.array([[-1, 0, 1], [-2, 0, 2]])  # [doubled, result]
_IS_RESULT = (RESULTS[..., None] == np.arange(3)).astype(float)


class Values(NamedTuple):
    """Each is [hand, up card], for the hands that were asked about."""

    stand: Floats
    hit: Floats
    double: Floats
    no_blackjack: Floats
    endings: Floats  # [hand, up card, ending]

    @classmethod
    def of(cls, odds: ShoeOdds, rows: Ints, others: Ints, ups: Ints) -> Self:
        """`rows` are in order, and hold all that they can draw to. `others` are the other cards that are out."""
        gone = COUNTS[rows] + others
        endings, chances = odds.endings(gone, ups), odds.next_card(gone)[:, None]
        place = np.full(NOWHERE + 1, len(rows))
        place[rows] = np.arange(len(rows))
        after, live = place[AFTER[rows]], endings.sum(-1)
        # What comes back, stake included, so that a bust is the last row and is worth nothing.
        stood = np.vstack([(endings @ RESULTS[STANDING[rows], :, None])[..., 0], np.zeros(len(ups))])
        best, hit, may_hit = stood.copy(), np.zeros_like(live), (TOTAL[rows] < BEST_TOTAL)[:, None]
        bounds = np.searchsorted(SIZE[rows], range(SIZE[rows[0]], SIZE[rows[-1]] + 2))
        for end, first in pairwise(bounds[::-1].tolist()):
            hit[first:end] = (chances[first:end] @ best[after[first:end]])[:, 0] * may_hit[first:end]
            best[first:end] = np.maximum(best[first:end], hit[first:end])
        return cls(stood[:-1] - live, hit - live, 2 * ((chances @ stood[after])[:, 0] - live), live, endings)


class CardOrders(NamedTuple):
    """The orders of cards by which a way of playing reaches hands. They are the same in any shoe."""

    rows: Ints
    weights: Floats  # [column, tally, hand]. Undoubled and then doubled: stood on each line of RESULTS, and begun

    @classmethod
    def of(cls, begun: Floats, hits: Flags, doubles: Flags) -> Self:
        """Each is [row, column]. Only a hand that is begun with may be doubled."""
        single, doubled, columns = begun * ~doubles, begun * doubles, np.ones(begun.shape[1])
        one_more, doubling = np.zeros((NOWHERE + 1, begun.shape[1])), np.flatnonzero(doubled @ columns)
        np.add.at(one_more, AFTER[doubling], doubled[doubling, None])
        stood = np.array([drawn_out(single, hits) * ~hits, one_more[:-1]])
        rows = np.flatnonzero((begun + stood[0] + stood[1]) @ columns)
        weights = np.zeros((begun.shape[1], 2, len(RESULTS) + 1, len(rows)))
        weights[:, :, STANDING[rows], np.arange(len(rows))] = stood[:, rows].transpose(2, 0, 1)
        weights[:, 0, -1], weights[:, 1, -1] = single[rows].T, doubled[rows].T
        return cls(rows, weights.reshape(len(weights), -1, len(rows)))

    def results(self, chances: Floats, endings: Floats) -> Floats:
        """[column, ending, doubled, result], from each hand's chance in one order, and [hand, column, ending]."""
        sums = self.weights @ (endings * chances[:, None, None]).transpose(1, 0, 2)
        sums = sums.reshape(len(sums), 2, -1, ENDINGS)
        found: Floats = np.einsum("cdte,ter->cedr", sums[:, :, :-1], _IS_RESULT)
        found[..., LOSS] += sums[:, :, -1].transpose(0, 2, 1) - found.sum(-1)  # what has not stood has bust
        return found
