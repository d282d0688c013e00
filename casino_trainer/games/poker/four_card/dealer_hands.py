"""The dealer's hands, and how many of them lie below a given strength when a player's cards are gone.

Suits matter only when the dealer holds four of one, and six cards can do that in one suit at most. So the hands are
counted by their ranks alone, and then those that a flush lifts past the strength are taken off, suit by suit.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from casino_trainer.analyzer.arrays import Ints
from casino_trainer.core.cards import Cards
from casino_trainer.games.poker.ranking.four_card import FourCardHand
from casino_trainer.games.poker.solving.dealer_counts import suit_masks
from casino_trainer.games.poker.solving.rank_sets import (
    KEYS,
    MASKS,
    bits_in,
    choose,
    counts_in,
    hands_by_strength,
    rank_sets,
    strengths,
)

PLAYING = 4


class Flushes(NamedTuple):
    """The hands with a given number of cards in one suit: each of `masks` with each of `others`."""

    masks: Ints
    others: Ints  # [multiset, rank] -> how many cards, in the other suits
    by_ranks: Ints  # [mask, multiset] -> the strength if suits are ignored
    strength: Ints


class DealerHands(NamedTuple):
    counts: Ints  # [multiset, rank]
    by_ranks: Ints
    flushes: Sequence[Flushes]

    def below(self, hand: Cards, shown: Cards, limits: Sequence[int]) -> Ints:
        """For each limit, the dealer's hands of a lower strength that hold the shown card, if there is one."""
        masks = np.array(suit_masks(hand))
        held = bits_in(masks)
        left = 4 - held.sum(axis=0)
        rank, suit = (shown[0].rank - 2, shown[0].suit) if shown else (None, None)
        ways = _ways(left, self.counts, rank)
        counts = np.array([ways @ (self.by_ranks < limit) for limit in limits])
        wanted = np.array(suit_masks(shown))[:, None]
        for each in self.flushes:
            in_suit = (each.masks & (masks[:, None] | wanted) == wanted).astype(np.float64)
            outside = [_ways(left - 1 + held[own], each.others, None if own == suit else rank) for own in range(4)]
            for place, limit in enumerate(limits):
                lifted = (each.by_ranks < limit) & (each.strength >= limit)
                counts[place] -= int((in_suit @ lifted * outside).sum())
        return counts


def _ways(left: Ints, counts: Ints, shown: int | None) -> Ints:
    """To deal each multiset from the cards left, so that it holds one given card of the `shown` rank."""
    if shown is None:
        return choose(left, counts)
    ways, rows = np.zeros(len(counts), np.int64), np.flatnonzero(counts[:, shown])
    ways[rows] = choose(left, counts[rows]) * counts[rows, shown] // left[shown]
    return ways


@cache
def dealer_hands(size: int) -> DealerHands:
    _, plain, suited = strengths(size, PLAYING)
    flushes = []
    for in_suit in range(PLAYING, size + 1):
        masks, others = MASKS[np.bitwise_count(MASKS) == in_suit], rank_sets(size - in_suit)
        by_ranks = plain[np.searchsorted(rank_sets(size), (bits_in(masks) @ KEYS)[:, None] + others)]
        flushes.append(Flushes(masks, counts_in(others), by_ranks, np.maximum(by_ranks, suited[masks, None])))
    return DealerHands(counts_in(rank_sets(size)), plain, flushes)


@cache
def ranked_hands() -> list[FourCardHand]:
    """By strength."""
    return [hand for hand in strengths(PLAYING, PLAYING).hands if isinstance(hand, FourCardHand)]


def how_many(size: int) -> dict[FourCardHand, int]:
    """The sets of this many cards that make each hand."""
    return dict(zip(ranked_hands(), hands_by_strength(size, PLAYING).tolist(), strict=True))
