"""A way of playing the second draw, as an order over all outs codes.

Comparing places in that order, not values, keeps the arrays small and the choice exact whatever the pays.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from casino_trainer.games.double_draw.draws.deck_views import DRAWN, deck_views
from casino_trainer.games.double_draw.draws.multisets import Array
from casino_trainer.games.double_draw.draws.pays import LOSS, STAND_BONUS, Pays


class SecondDrawOrder(NamedTuple):
    priority: Array  # [outs code] -> its priority; of the plays open to a hand, the highest is made
    ways: Array  # [priority, ending] -> how many of the unseen cards give it


def order_from(codes: Array, ways: Array, order: Sequence[int] | Array) -> SecondDrawOrder:
    """`order` lists places in `codes`, the worst first."""
    # The sweep looks up impossible deals too, and gives them no weight. The slack is for those.
    priority = np.zeros(len(deck_views().outs) * 2, np.int16)
    priority[codes[order]] = np.arange(len(codes))
    return SecondDrawOrder(priority, ways[order])


def best_orders(pays: Pays) -> list[SecondDrawOrder]:
    """By the number of cards that were drawn first."""
    orders = []
    for drawn in DRAWN:
        codes, ways = deck_views().ways(drawn)
        sort_keys = exact_sums(ways, pays.sort_keys)
        sort_keys[: LOSS + 1] += STAND_BONUS
        orders.append(order_from(codes, ways, np.argsort(sort_keys)))
    return orders


def exact_sums(ways: Array, weights: Sequence[int]) -> Array:
    """`ways @ weights` in Python's unbounded integers."""
    sums: Array = ways.astype(object) @ np.array(weights, object)
    return sums
