"""A way of playing the second draw, as an order over all prospects.

Comparing places in that order, not values, keeps the arrays small and the choice exact whatever the pays.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from casino_trainer.games.double_draw.draws.decks import DRAWN, decks
from casino_trainer.games.double_draw.draws.multisets import Array
from casino_trainer.games.double_draw.draws.pays import LOSS, STAND_BONUS, Pays


class Standings(NamedTuple):
    of: Array  # [prospect] -> its standing; of the plays open to a hand, the highest is made
    ways: Array  # [standing, ending]


def standings_by(prospects: Array, ways: Array, order: Sequence[int] | Array) -> Standings:
    """`order` lists places in `prospects`, the worst first."""
    # The sweep looks up impossible deals too, and gives them no weight. The slack is for those.
    of = np.zeros(len(decks().fresh) * 2, np.int16)
    of[prospects[order]] = np.arange(len(prospects))
    return Standings(of, ways[order])


def best_play(pays: Pays) -> list[Standings]:
    """By the number of cards that were drawn first."""
    standings = []
    for drawn in DRAWN:
        prospects, ways = decks().ways(drawn)
        merits = exact_sums(ways, pays.merits)
        merits[: LOSS + 1] += STAND_BONUS
        standings.append(standings_by(prospects, ways, np.argsort(merits)))
    return standings


def exact_sums(ways: Array, weights: Sequence[int]) -> Array:
    """`ways @ weights` in Python's unbounded integers."""
    sums: Array = ways.astype(object) @ np.array(weights, object)
    return sums
