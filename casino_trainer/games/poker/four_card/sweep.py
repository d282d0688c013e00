"""`DealerHands.below` for every player's hand and shown card at once.

The dealer's hands are swept in order of strength, with a running count of those that hold each small set of cards.
Inclusion and exclusion over a player's five cards then leaves the hands that share none of them.

Seen from one suit there are 26 kinds of card: a rank in that suit, and then a rank outside it. A hand is a row of
counts by kind. To count by ranks alone, every card is taken to be outside.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import factorial
from typing import NamedTuple

import numpy as np

from casino_trainer.analyzer.arrays import Ints
from casino_trainer.core.progress import Progress, stage
from casino_trainer.games.poker.four_card.dealer_hands import PLAYING, dealer_hands, ranked_hands
from casino_trainer.games.poker.solving.rank_sets import (
    BITS,
    KEYS,
    MASKS,
    bits_in,
    choose,
    counts_in,
    rank_sets,
    strengths,
)

HELD = 5
_CHUNK = 128  # hands asked about at once, so that the work stays in the processor's cache


class PlayerHands(NamedTuple):
    """One of each set of hands that differ only in the names of their suits."""

    masks: Ints  # [hand, suit], the longest suit first, and then the highest
    ways: Ints
    ranks: Ints  # its place in `rank_sets`
    strength: Ints


@cache
def player_hands() -> PlayerHands:
    sizes, shapes = np.bitwise_count(MASKS), []
    for lengths in combinations_with_replacement(range(HELD, -1, -1), 4):
        if sum(lengths) == HELD:
            grid = np.meshgrid(*(MASKS[sizes == length] for length in lengths))
            every = np.stack(grid, axis=-1).reshape(-1, 4)
            shapes.append(every[((np.diff(every) <= 0) | (np.diff(lengths) < 0)).all(axis=1)])
    masks = np.concatenate(shapes)
    swaps = np.tril(masks[:, :, None] == masks[:, None]).sum(axis=2).prod(axis=1)
    ranks = np.searchsorted(rank_sets(HELD), (bits_in(MASKS) @ KEYS)[masks].sum(axis=1))
    _, plain, suited = strengths(HELD, PLAYING)
    unsuited: Ints = plain[ranks]
    in_suit: Ints = suited[masks[:, 0]]
    strength = np.maximum(unsuited, in_suit).astype(np.int64)
    return PlayerHands(masks, factorial(4) // swaps, ranks, strength)


def every_count_below(size: int, limits: Ints, *, shown: bool, progress: Progress) -> Ints:
    """[limit, hand] -> [limit, hand, shown card], the cards by suit and then rank. With none shown there is one.

    A count means nothing where the shown card is one of the player's own.
    """
    dealer, players, top = dealer_hands(size), player_hands(), len(ranked_hands())
    held = counts_in(rank_sets(HELD))

    asked, rank_rows = np.unique(limits * len(held) + players.ranks, return_inverse=True)
    limit, ranks = np.divmod(asked, len(held))
    sweep = _Sweep(4, size, range(13, 26) if shown else ())
    sweep.add(_by_kind(0, dealer.counts), dealer.by_ranks, np.full(len(dealer.counts), top))
    by_ranks = sweep.count(_by_kind(0, held[ranks]), limit, stage(progress, 0, 0.1))[rank_rows]

    asked, suit_rows = np.unique(rank_rows[..., None] * len(MASKS) + players.masks, return_inverse=True)
    row, masks = np.divmod(asked, len(MASKS))
    sweep = _Sweep(3, size - PLAYING, range(26) if shown else ())
    for each in dealer.flushes:
        mask, other = np.nonzero(each.strength > each.by_ranks)
        hands = _by_kind(bits_in(each.masks)[mask], each.others[other])
        sweep.add(hands, each.by_ranks[mask, other], each.strength[mask, other])
    in_suit = bits_in(MASKS)[masks]
    lifted = sweep.count(_by_kind(in_suit, held[ranks[row]] - in_suit), limit[row], stage(progress, 0.1, 1))
    if not shown:
        return by_ranks - lifted[suit_rows].sum(axis=2)
    inside, outside = lifted[:, :13][suit_rows], lifted[:, 13:][suit_rows]
    counts: Ints = outside - inside + (by_ranks - outside.sum(axis=2, dtype=np.int32))[:, :, None]
    return counts.reshape(*limits.shape, 52)


def _by_kind(inside: Ints | int, outside: Ints) -> Ints:
    return np.hstack([np.broadcast_to(inside, outside.shape).astype(np.int8), outside])


class _Sweep:
    """A set of cards is numbered by its mask in the suit, and then by its multiset of ranks outside it.

    There are `each` cards of a rank outside the suit, and no dealer's hand has more than `most` outside.
    """

    def __init__(self, each: int, most: int, shown: Sequence[int]) -> None:
        keys = np.sort(np.concatenate([rank_sets(size) for size in range(most + 1)]))
        counts = counts_in(keys)
        self._each, self._shown, self._width = each, list(shown), len(keys) + 1  # the last holds too many
        grown = np.full((self._width, 13), len(keys))
        room = (counts < each) & (counts.sum(axis=1) < most)[:, None]
        grown[:-1][room] = np.searchsorted(keys, keys[:, None] + KEYS)[room]
        # [multiset, kind] -> what one more card adds to a set's number
        self._steps = np.hstack(
            [np.tile(BITS * self._width, (self._width, 1)), grown - np.arange(self._width)[:, None]]
        )
        # A count is for one set of cards, not for all that look alike. It is scaled so as to stay whole.
        alike = choose(each, counts)
        self._scale = np.lcm.reduce(alike)
        self._shares = np.append(self._scale // alike, 0).astype(np.float64)
        self._added: list[tuple[Ints, Ints, Ints, Ints]] = []

    def add(self, hands: Ints, above: Ints, up_to: Ints) -> None:
        """Dealer's hands, each counted under the limits that are above one strength and up to another."""
        self._added.append((self._subsets(hands), choose(self._each, hands[:, 13:]), above, up_to))

    def count(self, hands: Ints, limits: Ints, progress: Progress) -> Ints:
        """[hand, shown kind], for players' hands in the order of their limits."""
        sets, ways, above, up_to = (np.concatenate(parts) for parts in zip(*self._added, strict=True))
        moments = np.concatenate([above, up_to])
        order = np.argsort(moments, kind="stable")
        rows, changes = order % len(sets), np.concatenate([ways, -ways])[order]
        holding = np.zeros(sets.max() + self._width + 1)  # every sum is below 2**53, so floats are exact
        subsets = self._subsets(hands)
        signs = (-1.0) ** np.bitwise_count(np.arange(subsets.shape[1]))
        with_shown = self._steps[:, self._shown] if self._shown else np.zeros((self._width, 1), np.int64)
        counts = np.zeros((len(hands), with_shown.shape[1]))
        steps, firsts = np.unique(limits, return_index=True)
        dues, done = np.searchsorted(moments[order], steps).tolist(), 0
        for first, last, due in zip(firsts.tolist(), [*firsts[1:].tolist(), len(hands)], dues, strict=True):
            progress(first / len(hands))
            changed = sets[rows[done:due]]
            np.add.at(
                holding, changed.ravel(), (changes[done:due, None] * self._shares[changed % self._width]).ravel()
            )
            done = due
            for start in range(first, last, _CHUNK):
                own = subsets[start : min(start + _CHUNK, last)]
                wanted = with_shown[own % self._width]
                wanted += own[..., None]
                counts[start : start + len(own)] = signs @ holding.take(wanted, mode="clip")
        return (counts / self._scale).astype(np.int32)

    def _subsets(self, hands: Ints) -> Ints:
        """[hand, subset] -> its number. A subset's place has a bit for each card that it holds."""
        kinds = np.nonzero(hands)[1].repeat(hands[hands > 0]).reshape(len(hands), -1)
        sets = np.zeros((len(hands), 1), np.int32)
        for kind in kinds.T:
            sets = np.hstack([sets, sets + self._steps[sets % self._width, kind[:, None]].astype(np.int32)])
        return sets
