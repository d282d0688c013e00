"""The second-draw positions that follow a first draw of a given size, solved in batches.

A position is a hand and the dead cards. A `Batch` makes the play in each of its positions. `values` then sums the
plays back to each first hold, and `tally` carries the chosen holds forward to the endings. Draws are counted in
order, so a hold has 49 x 48 x ... of them.

Floats are used for their speed, and are exact here: they hold only whole numbers and halves, values stay below
2**52, and the ways to reach one suited position stay below 2**21, which single precision holds.
"""

from functools import cache
from itertools import combinations
from math import factorial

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
from casino_trainer.games.double_draw.draws.pays import FOLD_SECOND
from casino_trainer.games.double_draw.draws.second_draw_order import SecondDrawOrder

_OUTSIDE = len(SUITED_COPIES) - PLAIN_TYPES
_BATCH = 16  # sets of dead ranks at a time, so that the arrays stay near a core's cache
_JOKER_WAYS = np.array([[1, 2, 1], [1, 1, 0], [1, 0, 0]], np.int8)  # [dead, held]


@cache
def suited_discards() -> Multisets:
    return Multisets(SUITED_COPIES, DRAWN[-1])


class Sweep:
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
        if drawn:
            # [inside set, smaller inside set] -> the ways to choose the one from the other, times a draw's orders
            self.from_four = _subsets(4, self.held) * np.float32(factorial(drawn))
            self.beside_last = _subsets(4, self.held - 1) * np.float32(factorial(drawn))
            # A flush is an inside four and a top card. The flushes, and the holds, that have one top card are
            # numbered in a row, in the order of their other cards: so the fours' tables serve for flushes too.
            flushes, holds = (_by_top_card(size) for size in (5, self.held))
            self.tops = [(rows, holds[top]) for top, rows in flushes.items()]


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

    def __init__(self, sweep: Sweep, ranks: Array) -> None:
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
        self._plain, later = self._pat(decks.plain, slice(None)), throws[4]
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
        made = self._pat(decks.suited, slice(flushes))
        for place in range(5):
            made = np.maximum(made, self._throw(decks.suited, place, slice(flushes), offsets))
        self._flushes = made.T.copy()
        codes = decks.suited.throw_codes[4, flushes:].reshape(_OUTSIDE, -1).astype(np.intp)
        offsets = offsets.T.astype(np.intp, order="C")
        self._fours = np.empty((len(self._discards), *codes.shape), np.int16)
        for group, other in zip(self._groups, others, strict=True):
            fours = sweep.order.priority.take(codes + offsets[group, None], out=self._fours[group], mode="clip")
            np.maximum(fours, other.reshape(codes.shape), out=fours)

    def values(self, worth: Array, plain_values: Array, corrections: Array) -> None:
        """Fill in each hold's total `worth[priority]` over its draws, and what one suit's flushes add to that.

        They are [plain hold, plain discards] and [suited discards, suited hold].
        """
        sweep, decks = self.sweep, deck_views()
        sets, left = decks.plain.sets, self._plain_left()
        totals = worth.take(self._plain, mode="clip")  # [set, dead ranks], summed over one more card at each step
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
        beside_last = sweep.beside_last.astype(float)
        # [suited discards, 1, inside four] -> the gain summed over the card that joins the four
        drawing_last = np.empty((len(self._discards), 1, decks.inside[4]))
        smaller = decks.inside[sweep.held - 1]
        # [suited discards, outside rank, the inside part of a hold] -> the gain of a hold with an outside card
        holding_outside = np.empty((len(self._discards), _OUTSIDE, smaller))
        for group, plain in zip(self._groups, as_plain, strict=True):
            gain = worth.take(self._fours[group], mode="clip")
            gain -= plain[flushes:].reshape(_OUTSIDE, -1)
            gain *= free[4][group, None].astype(float)
            np.matmul(outside_left[group, None], gain, out=drawing_last[group])
            np.matmul(gain.reshape(-1, gain.shape[2]), beside_last, out=holding_outside[group].reshape(-1, smaller))
        gains *= free[5]
        # [suited discards, inside hold] -> the gain of a hold that is all in the suit
        inside = np.zeros((len(self._discards), decks.inside[sweep.held]))
        for flushes_with_top, holds in sweep.tops:
            gain = gains[:, flushes_with_top]
            drawing_last[:, 0, : gain.shape[1]] += gain
            inside[:, holds] = gain @ beside_last[: gain.shape[1], : holds.stop - holds.start]
        inside += drawing_last[:, 0] @ sweep.from_four.astype(float)
        inside /= np.maximum(free[sweep.held], 1)
        holding_outside /= np.maximum(free[sweep.held - 1], 1)[:, None]
        corrections[self._discards, :-1] = np.hstack([inside, holding_outside.reshape(len(self._discards), -1)])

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
            cards = sets.cards[size].T
            for place, kinds in enumerate(cards):
                before = sets.shrunk[size][place]
                # A type that is held twice was drawn last in one way only. The last row of `left` is all zero.
                repeated = (cards[place - 1] == kinds) & (place > 0)
                held = np.where(repeated, left.shape[1] - 1, sets.counts[size - 1][before, kinds])
                part = smaller.take(before, 0)
                part *= left.reshape(-1, left.shape[2]).take(kinds * left.shape[1] + held, 0)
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
        inside, outside = np.hsplit(chosen, [decks.inside[sweep.held]])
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

    def _throw(self, deck: DeckView, place: int, hands: slice, offsets: Array) -> Array:
        """[hand, discards] -> the priority of throwing the card in this place."""
        codes = offsets.take(deck.fours[place, hands], 0)
        codes += deck.throw_codes[place, hands, None]
        return self.sweep.order.priority.take(codes, mode="clip")

    def _pat(self, deck: DeckView, hands: slice) -> Array:
        priority = self.sweep.order.priority
        pat: Array = np.maximum(priority.take(deck.endings[hands]), priority[FOLD_SECOND])[:, None]
        return pat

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
        decks, dead = deck_views(), suited_discards().counts[self.sweep.drawn][self._discards]
        bits = (1 << np.arange(JOKER_TYPE)).astype(np.int16)
        free = {}
        for size in {4, 5, self.sweep.held, self.sweep.held - 1}:
            counts = decks.suited.sets.counts[size][: decks.inside[size]]
            apart = (dead[:, :JOKER_TYPE] @ bits)[:, None] & (counts[:, :JOKER_TYPE] @ bits) == 0
            free[size] = (_JOKER_WAYS[:, counts[:, JOKER_TYPE]][dead[:, JOKER_TYPE]] * apart).astype(np.float32)
        return (decks.suited.sets.copies - dead)[:, PLAIN_TYPES:].astype(np.float32), free


def _by_priority(priorities: Array, weights: Array, size: int) -> Array:
    reached = np.flatnonzero(weights != 0)  # most positions never are, and this is quicker than adding zeros
    return np.bincount(priorities.take(reached), weights.take(reached), size).astype(float, copy=False)


def _subsets(size: int, smaller: int) -> Array:
    """[inside set, smaller inside set] -> the ways to choose the one from the other."""
    sets, inside = deck_views().suited.sets, deck_views().inside
    subsets = np.zeros((inside[size], inside[smaller]), np.int8)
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
