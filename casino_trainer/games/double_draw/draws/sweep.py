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

from casino_trainer.games.double_draw.draws.decks import (
    DRAWN,
    JOKER_TYPE,
    PLAIN_TYPES,
    SUITED_COPIES,
    Deck,
    decks,
    matches,
)
from casino_trainer.games.double_draw.draws.multisets import Array, Multisets
from casino_trainer.games.double_draw.draws.pays import FOLD_SECOND
from casino_trainer.games.double_draw.draws.standings import Standings

_OUTSIDE = len(SUITED_COPIES) - PLAIN_TYPES
_BATCH = 16  # sets of dead ranks at a time, so that the arrays stay near a core's cache
_JOKER_WAYS = np.array([[1, 2, 1], [1, 1, 0], [1, 0, 0]], np.int8)  # [dead, held]


@cache
def suited_discards() -> Multisets:
    return Multisets(SUITED_COPIES, DRAWN[-1])


class Sweep:
    """What the batches share. Tables are [plain hold, plain discards] and [suited discards, suited hold]."""

    def __init__(self, drawn: int, standings: Standings) -> None:
        self.drawn, self.held, self.standings = drawn, 5 - drawn, standings
        both = decks()
        plain, suited = both.plain.sets, both.suited.sets
        self.plain_shape = (plain.size(self.held), plain.size(drawn))
        self.suited_shape = (suited_discards().size(drawn), suited.size(self.held) + 1)
        self.ranks_of = plain.find(suited_discards().cards[drawn] % PLAIN_TYPES)
        # Pairs and jokers are seldom thrown. With those discards kept together, `tally` can skip whole batches.
        dead = plain.cards[drawn]
        order = np.argsort(matches(dead) + (dead == JOKER_TYPE).any(1), kind="stable")
        self.batches = np.array_split(order, -(-len(order) // _BATCH))
        if drawn:
            # [inside set, smaller inside set] -> the ways to choose the one from the other, times a draw's orders
            self.from_four = _subsets(4, self.held) * np.float32(factorial(drawn))
            self.beside_last = _subsets(4, self.held - 1) * np.float32(factorial(drawn))
            # A flush is an inside four and a top card. The flushes, and the holds, that have one top card are
            # numbered in a row, in the order of their other cards: so the fours' tables serve for flushes too.
            flushes, holds = (_by_top_card(size) for size in (5, self.held))
            self.tops = [(rows, holds[top]) for top, rows in flushes.items()]


class Batch:
    """The standing of the play made in each position whose dead cards have one of these sets of ranks.

    Suited hands are the flushes, and the fours to a flush, which form a grid: [outside rank, inside four].
    """

    def __init__(self, sweep: Sweep, ranks: Array) -> None:
        self.sweep, self._ranks = sweep, ranks
        both = decks()
        self._owner, self._rows = np.nonzero(ranks[:, None] == sweep.ranks_of)  # the suited discards
        ends = np.cumsum(np.bincount(self._owner)).tolist()
        self._groups = list(map(slice, [0, *ends[:-1]], ends, strict=True))
        flush_draws, flushes = both.inside[4:]

        blocked = _blocked(both.plain.blocked, both.plain.sets.cards[sweep.drawn][ranks])
        throws = [self._throw(both.plain, place, slice(None), blocked) for place in range(5)]
        # The best play other than each throw: a four to a flush replaces one throw and leaves the rest.
        others = np.empty((5, *throws[0].shape), np.int16)
        self._plain, later = self._pat(both.plain, slice(None)), throws[4]
        for place in range(5):
            others[place] = self._plain
            self._plain = np.maximum(self._plain, throws[place])
        for place in reversed(range(4)):
            np.maximum(others[place], later, out=others[place])
            later = np.maximum(later, throws[place])
        others = others.reshape(-1, len(ranks)).take(both.outside_throw, 0).T.copy()

        blocked = _blocked(both.suited.blocked[:flush_draws], suited_discards().cards[sweep.drawn][self._rows])
        made = self._pat(both.suited, slice(flushes))
        for place in range(5):
            made = np.maximum(made, self._throw(both.suited, place, slice(flushes), blocked))
        self._flushes = made.T.copy()
        prospects = both.suited.prospects[4, flushes:].reshape(_OUTSIDE, -1).astype(np.intp)
        blocked = blocked.T.astype(np.intp, order="C")
        self._fours = np.empty((len(self._rows), *prospects.shape), np.int16)
        for group, other in zip(self._groups, others, strict=True):
            fours = sweep.standings.of.take(prospects + blocked[group, None], out=self._fours[group], mode="clip")
            np.maximum(fours, other.reshape(prospects.shape), out=fours)

    def values(self, worth: Array, plain_values: Array, corrections: Array) -> None:
        """Fill in each hold's total `worth[standing]` over its draws, and what one suit's flushes add to that."""
        sweep, both = self.sweep, decks()
        sets, left = both.plain.sets, self._plain_left()
        totals = worth.take(self._plain, mode="clip")
        for size in reversed(range(sweep.held, 5)):
            larger, totals = totals, np.zeros((sets.size(size), len(self._ranks)))
            for kind in range(PLAIN_TYPES):
                part = larger.take(sets.grown[size][:-1, kind], 0, mode="clip")
                part *= left[kind].take(sets.counts[size][:, kind], 0)
                totals += part
        plain_values[:, self._ranks] = totals

        flushes, as_plain = both.inside[5], worth.take(self._as_plain(), mode="clip")
        gains = worth.take(self._flushes, mode="clip")
        gains -= as_plain[self._owner, :flushes]
        if not sweep.drawn:
            corrections[0, :-1] = np.append(gains, worth.take(self._fours).ravel() - as_plain[0, flushes:])
            return
        outside_left, free = self._suited_left()
        beside_last = sweep.beside_last.astype(float)
        drawing_last = np.empty((len(self._rows), 1, both.inside[4]))
        smaller = both.inside[sweep.held - 1]
        holding_outside = np.empty((len(self._rows), _OUTSIDE, smaller))
        for group, plain in zip(self._groups, as_plain, strict=True):
            gain = worth.take(self._fours[group], mode="clip")
            gain -= plain[flushes:].reshape(_OUTSIDE, -1)
            gain *= free[4][group, None].astype(float)
            np.matmul(outside_left[group, None], gain, out=drawing_last[group])
            np.matmul(gain.reshape(-1, gain.shape[2]), beside_last, out=holding_outside[group].reshape(-1, smaller))
        gains *= free[5]
        inside = np.zeros((len(self._rows), both.inside[sweep.held]))
        for flushes_with_top, holds in sweep.tops:
            gain = gains[:, flushes_with_top]
            drawing_last[:, 0, : gain.shape[1]] += gain
            inside[:, holds] = gain @ beside_last[: gain.shape[1], : holds.stop - holds.start]
        inside += drawing_last[:, 0] @ sweep.from_four.astype(float)
        inside /= np.maximum(free[sweep.held], 1)
        holding_outside /= np.maximum(free[sweep.held - 1], 1)[:, None]
        corrections[self._rows, :-1] = np.hstack([inside, holding_outside.reshape(len(self._rows), -1)])

    def tally(self, plain_chosen: Array, suited_chosen: Array) -> Array:
        """The ways to each ending, given how many deals make each hold."""
        standings = self.sweep.standings
        reached = np.zeros(len(standings.ways))
        if (chosen := plain_chosen[:, self._ranks]).any():
            reached += _by_standing(self._plain, self._plain_weights(chosen.astype(float)), len(reached))
            reached += self._suited_tally(suited_chosen[self._rows, :-1])
        ways: Array = reached.astype(np.int64) @ standings.ways
        return ways

    def _plain_weights(self, weights: Array) -> Array:
        sets, left = decks().plain.sets, self._plain_left()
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
        """By standing: the suited positions reached, less the plain positions that they were counted as."""
        sweep, both, size = self.sweep, decks(), len(self.sweep.standings.ways)
        flushes, plain = both.inside[5], self._as_plain()
        if not sweep.drawn:
            suited = np.bincount(np.append(self._flushes, self._fours), chosen[0], size)
            return suited - np.bincount(plain[0], chosen[0], size)
        outside_left, free = self._suited_left()
        inside, outside = np.hsplit(chosen, [both.inside[sweep.held]])
        inside = inside / np.maximum(free[sweep.held], 1)
        outside = outside.reshape(len(chosen), _OUTSIDE, -1) / np.maximum(free[sweep.held - 1], 1)[:, None]
        drawing_last = inside @ sweep.from_four.T
        made = np.empty(self._flushes.shape, np.float32)
        for flushes_with_top, holds in sweep.tops:
            fours = flushes_with_top.stop - flushes_with_top.start
            holding_top = inside[:, holds] @ sweep.beside_last[:fours, : holds.stop - holds.start].T
            made[:, flushes_with_top] = drawing_last[:, :fours] + holding_top
        made *= free[5]
        reached = _by_standing(self._flushes, made, size)
        weights_as_plain = np.empty(plain.shape, np.float32)
        for group, as_plain in zip(self._groups, weights_as_plain, strict=True):
            weights = outside[group].reshape(-1, outside.shape[2]) @ sweep.beside_last.T
            weights = weights.reshape(self._fours[group].shape)
            weights += outside_left[group, :, None] * drawing_last[group, None]
            weights *= free[4][group, None]
            reached += _by_standing(self._fours[group], weights, size)
            as_plain[:flushes], as_plain[flushes:] = made[group].sum(0), weights.sum(0).ravel()
        return reached - _by_standing(plain, weights_as_plain, size)

    def _throw(self, deck: Deck, place: int, hands: slice, blocked: Array) -> Array:
        """[hand, discards] -> the standing of throwing the card in this place."""
        prospects = blocked.take(deck.fours[place, hands], 0)
        prospects += deck.prospects[place, hands, None]
        return self.sweep.standings.of.take(prospects, mode="clip")

    def _pat(self, deck: Deck, hands: slice) -> Array:
        of = self.sweep.standings.of
        pat: Array = np.maximum(of.take(deck.endings[hands]), of[FOLD_SECOND])[:, None]
        return pat

    def _as_plain(self) -> Array:
        """[dead ranks, suited hand] -> the standing of its play if suits are ignored."""
        plays: Array = self._plain.take(decks().plain_hand, 0).T.copy()
        return plays

    def _plain_left(self) -> Array:
        """[type, copies held, dead ranks] -> the copies left to draw."""
        sets = decks().plain.sets
        live = (sets.copies - sets.counts[self.sweep.drawn][self._ranks]).T
        left: Array = np.maximum(live[:, None] - np.arange(5)[:, None], 0).astype(float, order="C")
        return left

    def _suited_left(self) -> tuple[Array, dict[int, Array]]:
        """By discards: the copies left of each outside rank, and by size, the ways to hold each inside set."""
        both, dead = decks(), suited_discards().counts[self.sweep.drawn][self._rows]
        bits = (1 << np.arange(JOKER_TYPE)).astype(np.int16)
        free = {}
        for size in {4, 5, self.sweep.held, self.sweep.held - 1}:
            counts = both.suited.sets.counts[size][: both.inside[size]]
            apart = (dead[:, :JOKER_TYPE] @ bits)[:, None] & (counts[:, :JOKER_TYPE] @ bits) == 0
            free[size] = (_JOKER_WAYS[:, counts[:, JOKER_TYPE]][dead[:, JOKER_TYPE]] * apart).astype(np.float32)
        return (both.suited.sets.copies - dead)[:, PLAIN_TYPES:].astype(np.float32), free


def _by_standing(standings: Array, weights: Array, size: int) -> Array:
    reached = np.flatnonzero(weights != 0)  # most positions never are, and this is quicker than adding zeros
    return np.bincount(standings.take(reached), weights.take(reached), size).astype(float, copy=False)


def _subsets(size: int, smaller: int) -> Array:
    sets, inside = decks().suited.sets, decks().inside
    subsets = np.zeros((inside[size], inside[smaller]), np.int8)
    cards = sets.cards[size][: inside[size]]
    for places in combinations(range(size), smaller):
        subsets[np.arange(len(cards)), sets.find(cards[:, places])] += 1
    return subsets


def _by_top_card(size: int) -> dict[int, slice]:
    tops = decks().suited.sets.cards[size][: decks().inside[size], -1]
    return {top: slice(*np.searchsorted(tops, [top, top + 1]).tolist()) for top in range(tops[0], PLAIN_TYPES)}


def _blocked(steps: Array, dead: Array) -> Array:
    """[four, discards] -> what they add to its prospect."""
    blocked = np.zeros((len(steps), len(dead)), np.uint16)
    for cards in dead.T:
        blocked += steps.take(cards, 1)
    return blocked
