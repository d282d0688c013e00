"""The second-draw positions that follow a first draw of a given size, solved in batches.

A position is a hand and the dead cards. A `Batch` makes the play in each of its positions. `values` then sums the
plays back to each first hold, and `tally` carries the chosen holds forward to the endings. Draws are counted in
order, so a hold has 49 x 48 x ... of them.

Floats are used for their speed, and are exact here: they hold only whole numbers and halves, values stay below
2**52, and the ways to reach one suited position stay below 2**21, which single precision holds. At an ordinary
table it holds the sums of what flushes add, too: see `precision_for`.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import factorial
from typing import Any

import numpy as np

from casino_trainer.games.double_draw.draws.deck_views import (
    DRAWN,
    JOKER_TYPE,
    PLAIN_TYPES,
    SUITED_COPIES,
    DeckView,
    deck_views,
    matches,
)
from casino_trainer.games.double_draw.draws.multisets import Array, Multisets
from casino_trainer.games.double_draw.draws.pays import UNSEEN
from casino_trainer.games.double_draw.draws.second_draw_order import SecondDrawOrder

_OUTSIDE = len(SUITED_COPIES) - PLAIN_TYPES
_BATCH = 16  # sets of dead ranks at a time, so that the arrays stay near a core's cache
_RANK_BITS = (1 << np.arange(JOKER_TYPE)).astype(np.int16)
_JOKER_WAYS = np.array([[1, 2, 1], [1, 1, 0], [1, 0, 0]], np.int8)  # [dead, held]


def precision_for(nets: Sequence[int]) -> type[np.floating[Any]]:
    """The quickest floats in which best play's worths, and the sums of what a suit adds to them, are exact.

    A suit changes the endings of at most 49 last cards of a flush, or 11 of a four to a flush, and never five aces.
    A hold draws at most 286 of the one and 3,042 of the other, and a joker in it counts each twice.
    """
    _, *below_five_aces = nets
    most_added = 2 * (286 * UNSEEN + 3042 * 11) * (max(below_five_aces) - min(below_five_aces))
    return np.float32 if max(most_added, UNSEEN * (max(nets) - min(nets))) < 1 << 24 else np.float64


@cache
def suited_discards() -> Multisets:
    return Multisets(SUITED_COPIES, DRAWN[-1])


class SweepTables:
    """What the batches share. Tables are [plain hold, plain discards] and [suited discards, suited hold]."""

    def __init__(self, drawn: int, order: SecondDrawOrder) -> None:
        self.drawn, self.held, self.order = drawn, 5 - drawn, order
        decks = deck_views()
        plain, suited = decks.plain.sets, decks.suited.sets
        self.plain_shape = (plain.size(self.held), plain.size(drawn))
        self.suited_shape = (suited_discards().size(drawn), suited.size(self.held) + 1)
        # [suited discards] -> the plain discards with the same ranks
        self.ranks_of = plain.find(suited_discards().cards[drawn] % PLAIN_TYPES)
        # Pairs and jokers are seldom thrown. With those discards kept together, whole batches need no `tally`.
        dead = plain.cards[drawn]
        by_rarity = np.argsort(matches(dead) + (dead == JOKER_TYPE).any(1), kind="stable")
        self.batches = np.array_split(by_rarity, -(-len(by_rarity) // _BATCH))
        # Few flushes are ever worth breaking. By place: those in which that throw can beat standing pat.
        flushes = slice(decks.inside[5])
        self.pat_flushes = decks.suited.pat(flushes, order.priority)
        can_win = decks.at_best(decks.suited.throw_codes[:, flushes], order.priority) > self.pat_flushes
        self.breakable = [np.flatnonzero(in_place) for in_place in can_win]
        if drawn:
            # [inside set, smaller inside set] -> the ways to choose the one from the other
            self.from_four, self.beside_last = _subsets(4, self.held), _subsets(4, self.held - 1)
            # A flush is an inside four and a top card. The flushes, and the holds, that have one top card are
            # numbered in a row, in the order of their other cards: so the fours' tables serve for flushes too.
            holds = _by_top_card(self.held)
            self.tops = [(rows, holds[top]) for top, rows in _by_top_card(5).items()]


class Batch:
    """The priority of the play made in each position whose dead cards have one of these sets of ranks.

    Suited hands are the flushes, and the fours to a flush, which form a grid: [outside rank, inside four]. A batch
    keeps three arrays of priorities:

        _plain      [plain hand, dead ranks]
        _flushes    [suited discards, flush]
        _fours      [suited discards, outside rank, inside four]

    Both axes of dead cards count within the batch. `_ranks` and `_discards` give their numbers in the whole sweep,
    `_ranks_of` leads from suited discards to dead ranks, and `_groups` back again.
    """

    def __init__(self, sweep: SweepTables, ranks: Array) -> None:
        self.sweep, self._ranks = sweep, ranks
        decks = deck_views()
        self._ranks_of, self._discards = np.nonzero(ranks[:, None] == sweep.ranks_of)
        ends = np.cumsum(np.bincount(self._ranks_of)).tolist()
        self._groups = list(map(slice, [0, *ends[:-1]], ends, strict=True))
        flush_draws, flushes = decks.inside[4:]

        offsets = _dead_offsets(decks.plain.dead_steps, decks.plain.sets.cards[sweep.drawn][ranks])
        throws = [self._throw(decks.plain, place, slice(None), offsets) for place in range(5)]
        # [place, plain hand, dead ranks] -> the best play other than that throw. A four to a flush changes
        # one throw and leaves the rest.
        others = np.empty((5, *throws[0].shape), np.int16)
        self._plain, later = decks.plain.pat(slice(None), sweep.order.priority)[:, None], throws[4]
        for place in range(5):
            others[place] = self._plain
            self._plain = np.maximum(self._plain, throws[place])
        for place in reversed(range(4)):
            np.maximum(others[place], later, out=others[place])
            later = np.maximum(later, throws[place])
        others = others.reshape(-1, len(ranks)).take(decks.outside_throw, 0).T.copy()

        offsets = _dead_offsets(
            decks.suited.dead_steps[:flush_draws], suited_discards().cards[sweep.drawn][self._discards]
        )
        self._flushes = np.tile(sweep.pat_flushes, (len(self._discards), 1))
        for place, hands in enumerate(sweep.breakable):
            thrown = self._throw(decks.suited, place, hands, offsets).T
            self._flushes[:, hands] = np.maximum(self._flushes[:, hands], thrown)
        codes = decks.suited.throw_codes[4, flushes:].reshape(_OUTSIDE, -1).astype(np.intp)
        offsets = offsets.T.astype(np.intp, order="C")
        self._fours = np.empty((len(self._discards), *codes.shape), np.int16)
        for group, other in zip(self._groups, others, strict=True):
            fours = sweep.order.priority.take(codes + offsets[group, None], out=self._fours[group], mode="clip")
            np.maximum(fours, other.reshape(codes.shape), out=fours)

    def values(self, worth: Array, plain_values: Array, corrections: Array) -> None:
        """Fill in each hold's total `worth[priority]` over its draws, and what one suit's flushes add to that.

        They are [plain hold, plain discards] and [suited discards, suited hold]. The second table is summed in
        the precision of `worth`.
        """
        sweep, decks = self.sweep, deck_views()
        sets, left = decks.plain.sets, self._plain_left()
        # [set, dead ranks], summed over one more card at each step
        totals = worth.astype(float).take(self._plain, mode="clip")
        for size in reversed(range(sweep.held, 5)):
            larger, totals = totals, np.zeros((sets.size(size), len(self._ranks)))
            for kind in range(PLAIN_TYPES):
                part = larger.take(sets.grown[size][:-1, kind], 0, mode="clip")
                part *= left[kind].take(sets.counts[size][:, kind], 0)
                totals += part
        plain_values[:, self._ranks] = totals

        flushes, as_plain = decks.inside[5], worth.take(self._as_plain(), mode="clip")
        # What seeing the suit adds: `gains` is shaped like `_flushes`, and each `gain` like a part of `_fours`.
        gains = worth.take(self._flushes, mode="clip")
        gains -= as_plain[self._ranks_of, :flushes]
        if not sweep.drawn:
            corrections[0, :-1] = np.append(gains, worth.take(self._fours).ravel() - as_plain[0, flushes:])
            return
        outside_left, free = self._suited_left()
        beside_last = sweep.beside_last.astype(worth.dtype, copy=False)
        # [suited discards, 1, inside four] -> the gain summed over the card that joins the four
        drawing_last = np.empty((len(self._discards), 1, decks.inside[4]), worth.dtype)
        smaller = decks.inside[sweep.held - 1]
        # [suited discards, outside rank, the inside part of a hold] -> the gain of a hold with an outside card
        holding_outside = np.empty((len(self._discards), _OUTSIDE, smaller), worth.dtype)
        for group, plain in zip(self._groups, as_plain, strict=True):
            gain = worth.take(self._fours[group], mode="clip")
            gain -= plain[flushes:].reshape(_OUTSIDE, -1)
            gain *= free[4][group, None]
            np.matmul(outside_left[group, None], gain, out=drawing_last[group])
            np.matmul(gain.reshape(-1, gain.shape[2]), beside_last, out=holding_outside[group].reshape(-1, smaller))
        gains *= free[5]
        # [suited discards, inside hold] -> the gain of a hold that is all in the suit
        inside = np.zeros((len(self._discards), decks.inside[sweep.held]), worth.dtype)
        for flushes_with_top, holds in sweep.tops:
            gain = gains[:, flushes_with_top]
            drawing_last[:, 0, : gain.shape[1]] += gain
            inside[:, holds] = gain @ beside_last[: gain.shape[1], : holds.stop - holds.start]
        inside += drawing_last[:, 0] @ sweep.from_four
        inside /= np.maximum(free[sweep.held], 1)
        holding_outside /= np.maximum(free[sweep.held - 1], 1)[:, None]
        by_hold = np.hstack([inside, holding_outside.reshape(len(self._discards), -1)], dtype=float)
        corrections[self._discards, :-1] = by_hold * factorial(sweep.drawn)

    def tally(self, plain_chosen: Array, suited_chosen: Array) -> Array:
        """The ways to each ending, given how many deals make each hold."""
        order = self.sweep.order
        weights = self._plain_weights(plain_chosen[:, self._ranks].astype(float))
        reached = _by_priority(self._plain, weights, len(order.ways))
        reached += self._suited_tally(suited_chosen[self._discards, :-1])
        ways: Array = reached.astype(np.int64) @ order.ways
        return ways

    def _plain_weights(self, weights: Array) -> Array:
        """From [plain hold, dead ranks] -> deals, to [plain hand, dead ranks] -> ways to reach it."""
        sets, left = deck_views().plain.sets, self._plain_left()
        for size in range(self.sweep.held + 1, 6):
            smaller, weights = weights, np.zeros((sets.size(size), len(self._ranks)))
            for before, row in zip(sets.shrunk[size], _rows_of_left(size), strict=True):
                part = smaller.take(before, 0)
                part *= left.reshape(-1, left.shape[2]).take(row, 0)
                weights += part
        return weights

    def _suited_tally(self, chosen: Array) -> Array:
        """By priority: the suited positions reached, less the plain positions that they were counted as.

        `chosen` is [suited discards, suited hold] -> deals. This is `values` run backwards, with the same axes.
        """
        sweep, decks, size = self.sweep, deck_views(), len(self.sweep.order.ways)
        flushes, plain = decks.inside[5], self._as_plain()
        if not sweep.drawn:
            suited = np.bincount(np.append(self._flushes, self._fours), chosen[0], size)
            return suited - np.bincount(plain[0], chosen[0], size)
        outside_left, free = self._suited_left()
        inside, outside = np.hsplit(chosen * factorial(sweep.drawn), [decks.inside[sweep.held]])
        inside = inside / np.maximum(free[sweep.held], 1)
        outside = outside.reshape(len(chosen), _OUTSIDE, -1) / np.maximum(free[sweep.held - 1], 1)[:, None]
        drawing_last = inside @ sweep.from_four.T
        made = np.empty(self._flushes.shape, np.float32)
        for flushes_with_top, holds in sweep.tops:
            fours = flushes_with_top.stop - flushes_with_top.start
            holding_top = inside[:, holds] @ sweep.beside_last[:fours, : holds.stop - holds.start].T
            made[:, flushes_with_top] = drawing_last[:, :fours] + holding_top
        made *= free[5]
        reached = _by_priority(self._flushes, made, size)
        weights_as_plain = np.empty(plain.shape, np.float32)
        for group, as_plain in zip(self._groups, weights_as_plain, strict=True):
            weights = outside[group].reshape(-1, outside.shape[2]) @ sweep.beside_last.T
            weights = weights.reshape(self._fours[group].shape)
            weights += outside_left[group, :, None] * drawing_last[group, None]
            weights *= free[4][group, None]
            reached += _by_priority(self._fours[group], weights, size)
            as_plain[:flushes], as_plain[flushes:] = made[group].sum(0), weights.sum(0).ravel()
        return reached - _by_priority(plain, weights_as_plain, size)

    def _throw(self, deck: DeckView, place: int, hands: Array | slice, offsets: Array) -> Array:
        """[hand, discards] -> the priority of throwing the card in this place."""
        codes = offsets.take(deck.fours[place, hands], 0)
        codes += deck.throw_codes[place, hands, None]
        return self.sweep.order.priority.take(codes, mode="clip")

    def _as_plain(self) -> Array:
        """[dead ranks, suited hand] -> the priority of its play if suits are ignored."""
        plays: Array = self._plain.take(deck_views().plain_hand, 0).T.copy()
        return plays

    def _plain_left(self) -> Array:
        """[type, copies held, dead ranks] -> the copies left to draw."""
        sets = deck_views().plain.sets
        live = (sets.copies - sets.counts[self.sweep.drawn][self._ranks]).T
        left: Array = np.maximum(live[:, None] - np.arange(5)[:, None], 0).astype(float, order="C")
        return left

    def _suited_left(self) -> tuple[Array, dict[int, Array]]:
        """[suited discards, outside rank] -> copies left; and by size, [suited discards, inside set] -> ways."""
        sweep, decks = self.sweep, deck_views()
        dead = suited_discards().counts[sweep.drawn][self._discards]
        dead_ranks, dead_jokers = dead[:, :JOKER_TYPE] @ _RANK_BITS, dead[:, JOKER_TYPE]
        free = {}
        for size in {4, 5, sweep.held, sweep.held - 1}:
            ranks, joker_ways = _inside_sets(size)
            free[size] = (joker_ways.take(dead_jokers, 0) * (dead_ranks[:, None] & ranks == 0)).astype(np.float32)
        return (decks.suited.sets.copies - dead)[:, PLAIN_TYPES:].astype(np.float32), free


@cache
def _rows_of_left(size: int) -> Array:
    """[place, plain set] -> its row of `_plain_left`, by type and copies held, when that card is drawn last."""
    sets = deck_views().plain.sets
    kinds = sets.cards[size].T
    held = sets.counts[size - 1][sets.shrunk[size], kinds]
    # A type that is held twice was drawn last in one way only. With four held, none is left.
    held[1:][kinds[1:] == kinds[:-1]] = 4
    rows: Array = kinds * 5 + held
    return rows


@cache
def _inside_sets(size: int) -> tuple[Array, Array]:
    """[inside set] -> its ranks as bits; and [dead jokers, inside set] -> the ways to choose its jokers."""
    counts = deck_views().suited.sets.counts[size][: deck_views().inside[size]]
    return counts[:, :JOKER_TYPE] @ _RANK_BITS, _JOKER_WAYS.take(counts[:, JOKER_TYPE], 1)


def _by_priority(priorities: Array, weights: Array, size: int) -> Array:
    reached = np.flatnonzero(weights != 0)  # most positions never are, and this is quicker than adding zeros
    return np.bincount(priorities.take(reached), weights.take(reached), size).astype(float, copy=False)


def _subsets(size: int, smaller: int) -> Array:
    """[inside set, smaller inside set] -> the ways to choose the one from the other."""
    sets, inside = deck_views().suited.sets, deck_views().inside
    subsets = np.zeros((inside[size], inside[smaller]), np.float32)
    cards = sets.cards[size][: inside[size]]
    for places in combinations(range(size), smaller):
        subsets[np.arange(len(cards)), sets.find(cards[:, places])] += 1
    return subsets


def _by_top_card(size: int) -> dict[int, slice]:
    tops = deck_views().suited.sets.cards[size][: deck_views().inside[size], -1]
    return {top: slice(*np.searchsorted(tops, [top, top + 1]).tolist()) for top in range(tops[0], PLAIN_TYPES)}


def _dead_offsets(steps: Array, dead: Array) -> Array:
    """[four, discards] -> what they add to its outs code."""
    offsets = np.zeros((len(steps), len(dead)), np.uint16)
    for cards in dead.T:
        offsets += steps.take(cards, 1)
    return offsets
