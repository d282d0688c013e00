"""Every second-draw position that follows a first draw of a given size, solved at once.

A position is a hand and the dead cards. `Sweep.decide` makes its play. `values` then sums the plays back to each
first hold, and `tally` carries the chosen holds forward to the endings. Draws are counted in order, so a hold has
49 x 48 x ... of them. The floats here hold only whole numbers and halves below 2**53, so every sum is exact.
"""

from functools import cache
from itertools import combinations
from math import factorial

import numpy as np

from casino_trainer.analyzer.draws.decks import DRAWN, JOKER_TYPE, PLAIN_TYPES, SUITED_COPIES, Deck, decks
from casino_trainer.analyzer.draws.multisets import Array, Multisets
from casino_trainer.analyzer.draws.pays import FOLD_SECOND
from casino_trainer.analyzer.draws.standings import Standings

_OUTSIDE = len(SUITED_COPIES) - PLAIN_TYPES
_BATCH = 16  # sets of dead ranks at a time: the arrays stay within a core's cache


@cache
def suited_discards() -> Multisets:
    return Multisets(SUITED_COPIES, DRAWN[-1])


class Sweep:
    """Its tables are [plain hold, plain discards] and [suited discards, suited hold]. Batches never overlap."""

    def __init__(self, drawn: int, standings: Standings) -> None:
        self.drawn, self.held, self.standings = drawn, 5 - drawn, standings
        self._decks = both = decks()
        plain, suited = both.plain.sets, both.suited.sets
        self.plain_shape = (plain.size(self.held), plain.size(drawn))
        self.suited_shape = (suited_discards().size(drawn), suited.size(self.held) + 1)
        self.batches = [slice(first, first + _BATCH) for first in range(0, plain.size(drawn), _BATCH)]
        self._ranks_of = plain.find(suited_discards().cards[drawn] % PLAIN_TYPES)
        self._flush_draws, self._flushes = both.inside[4:]
        # A hand of four to a flush is its outside card thrown from the plain hand, which holds it in this place.
        hands = both.plain_hand[self._flushes :]
        outside = suited.cards[5][self._flushes :, 4:] % PLAIN_TYPES
        self._outside_throw = (plain.cards[5][hands] == outside).argmax(1) * plain.size(5) + hands
        self._plays: dict[int, tuple[Array, Array, Array]] = {}
        if drawn:
            self._from_flush = self._subsets(5, self.held)
            self._from_four = self._subsets(4, self.held)
            self._beside_outside = self._subsets(4, self.held - 1)

    def decide(self, batch: slice) -> None:
        """Find the standing of the play made in each position."""
        both, of = self._decks, self.standings.of
        dead = both.plain.sets.cards[self.drawn][batch]
        throws = self._throws(both.plain, _blocked(both.plain.blocked, dead), slice(None))
        # The best play other than each throw: a four to a flush replaces one throw and leaves the rest.
        others = np.empty_like(throws)
        plain = self._pat(both.plain, slice(None))
        for place in range(5):
            others[place] = plain
            plain = np.maximum(plain, throws[place])
        later = throws[4]
        for place in reversed(range(4)):
            np.maximum(others[place], later, out=others[place])
            later = np.maximum(later, throws[place])
        others = others.reshape(-1, len(dead)).take(self._outside_throw, 0).T.reshape(len(dead), _OUTSIDE, -1)

        rows, groups = self._suited_rows(batch)
        blocked = _blocked(both.suited.blocked[: self._flush_draws], suited_discards().cards[self.drawn][rows])
        made = slice(self._flushes)
        flushes = np.maximum(self._throws(both.suited, blocked, made).max(0), self._pat(both.suited, made))
        prospects = both.suited.prospects[4, self._flushes :].reshape(_OUTSIDE, -1).astype(np.intp)
        blocked = blocked.T.astype(np.intp, order="C")
        fours = np.empty((len(rows), *prospects.shape), np.int16)
        for ranks, group in enumerate(groups):
            of.take(prospects + blocked[group, None], out=fours[group], mode="clip")
            np.maximum(fours[group], others[ranks], out=fours[group])
        self._plays[batch.start] = plain, np.ascontiguousarray(flushes.T), fours

    def values(self, batch: slice, worth: Array, plain_values: Array, corrections: Array) -> None:
        """Fill in each hold's total `worth[standing]` over its draws, and what each suit's flushes add to that."""
        both = self._decks
        plain, flushes, fours = self._plays[batch.start]
        totals = worth.take(plain)
        as_plain = np.ascontiguousarray(totals.T).take(both.plain_hand, 1)
        sets = both.plain.sets
        dead = sets.counts[self.drawn][batch].T.astype(float)
        for size in reversed(range(self.held, 5)):
            left = (sets.copies - sets.counts[size]).astype(float)
            smaller = np.zeros((len(left), dead.shape[1]))
            for kind in range(PLAIN_TYPES):
                smaller += totals.take(sets.grown[size][:-1, kind], 0, mode="clip") * (
                    left[:, kind, None] - dead[kind]
                )
            totals = smaller
        plain_values[:, batch] = totals

        rows, groups = self._suited_rows(batch)
        gains = worth.take(flushes) - as_plain[self._ranks_of[rows] - batch.start, : self._flushes]
        as_plain = as_plain[:, self._flushes :].reshape(len(groups), _OUTSIDE, -1)
        if not self.drawn:
            corrections[0, :-1] = np.append(gains, worth.take(fours) - as_plain)
            return
        outside_left, free = self._left(rows)
        drawing_outside = np.empty((len(rows), 1, self._flush_draws))
        holding_outside = np.empty((len(rows), _OUTSIDE, self._beside_outside.shape[1]))
        for ranks, group in enumerate(groups):
            gain = worth.take(fours[group], mode="clip")
            gain -= as_plain[ranks]
            gain *= free[4][group, None]
            np.matmul(outside_left[group, None], gain, out=drawing_outside[group])
            np.matmul(gain, self._beside_outside, out=holding_outside[group])
        inside = (gains * free[5]) @ self._from_flush + drawing_outside[:, 0] @ self._from_four
        inside /= np.maximum(free[self.held], 1)
        holding_outside /= np.maximum(free[self.held - 1], 1)[:, None]
        corrections[rows, :-1] = np.hstack([inside, holding_outside.reshape(len(rows), -1)])

    def tally(self, batch: slice, plain_chosen: Array, suited_chosen: Array) -> Array:
        """The ways to each ending, given how many deals make each hold."""
        both, size = self._decks, len(self.standings.ways)
        plain, flushes, fours = self._plays[batch.start]
        sets = both.plain.sets
        dead = sets.counts[self.drawn][batch].T.astype(float)
        weights = plain_chosen[:, batch]
        for cards in range(self.held + 1, 6):
            larger = np.zeros((sets.size(cards), dead.shape[1]))
            left = sets.copies - sets.counts[cards - 1]
            for kind in range(PLAIN_TYPES):
                some = np.flatnonzero(left[:, kind])
                larger[sets.grown[cards - 1][some, kind]] += weights[some] * (left[some, kind, None] - dead[kind])
            weights = larger
        reached = np.bincount(plain.ravel(), weights.ravel(), size)

        rows, groups = self._suited_rows(batch)
        chosen = suited_chosen[rows, :-1]
        as_plain = np.zeros((len(groups), len(both.plain_hand)))
        if self.drawn:
            outside_left, free = self._left(rows)
            inside = chosen[:, : both.inside[self.held]] / np.maximum(free[self.held], 1)
            outside = chosen[:, both.inside[self.held] :].reshape(len(rows), _OUTSIDE, -1)
            outside = outside / np.maximum(free[self.held - 1], 1)[:, None]
            made = inside @ self._from_flush.T * free[5]
            drawing_outside = inside @ self._from_four.T
        else:
            made = chosen[:, : self._flushes]
        reached += np.bincount(flushes.ravel(), made.ravel(), size)
        for ranks, group in enumerate(groups):
            if not chosen[group].any():
                continue
            if self.drawn:
                weights = outside[group] @ self._beside_outside.T
                weights += outside_left[group, :, None] * drawing_outside[group, None]
                weights *= free[4][group, None]
            else:
                weights = chosen[:, self._flushes :]
            reached += np.bincount(fours[group].ravel(), weights.ravel(), size)
            as_plain[ranks] = np.append(made[group].sum(0), weights.sum(0))
        reached -= np.bincount(
            np.ascontiguousarray(plain.T).take(both.plain_hand, 1).ravel(), as_plain.ravel(), size
        )
        ways: Array = reached.astype(np.int64) @ self.standings.ways
        return ways

    def _throws(self, deck: Deck, blocked: Array, hands: slice) -> Array:
        """[place, hand, discards] -> standing."""
        prospects = blocked.take(deck.fours[:, hands], 0)
        prospects += deck.prospects[:, hands, None]
        return self.standings.of.take(prospects, mode="clip")

    def _pat(self, deck: Deck, hands: slice) -> Array:
        of = self.standings.of
        pat: Array = np.maximum(of.take(deck.endings[hands]), of[FOLD_SECOND])[:, None]
        return pat

    def _suited_rows(self, batch: slice) -> tuple[Array, list[slice]]:
        """The suited discards with the batch's ranks, and the stretch of them that each set of ranks has."""
        rows = np.flatnonzero((self._ranks_of >= batch.start) & (self._ranks_of < batch.stop))
        rows = rows[np.argsort(self._ranks_of[rows], kind="stable")]
        ends = np.cumsum(np.bincount(self._ranks_of[rows] - batch.start)).tolist()
        return rows, list(map(slice, [0, *ends], ends))

    def _left(self, rows: Array) -> tuple[Array, dict[int, Array]]:
        """Beside these discards: the copies of each outside rank, and by size the ways to hold each inside set."""
        dead = suited_discards().counts[self.drawn][rows]
        sets, bits = self._decks.suited.sets, (1 << np.arange(JOKER_TYPE)).astype(np.int16)
        jokers = np.array([[1, 2, 1], [1, 1, 0], [1, 0, 0]], np.int8)[dead[:, JOKER_TYPE]]
        free = {}
        for size in {4, 5, self.held, self.held - 1}:
            counts = sets.counts[size][: self._decks.inside[size]]
            apart = (dead[:, :JOKER_TYPE] @ bits)[:, None] & (counts[:, :JOKER_TYPE] @ bits) == 0
            free[size] = (jokers.take(counts[:, JOKER_TYPE], 1) * apart).astype(float)
        return (sets.copies - dead)[:, PLAIN_TYPES:].astype(float), free

    def _subsets(self, size: int, smaller: int) -> Array:
        """[inside set, smaller inside set] -> the ways to choose the one from the other, times a draw's orders."""
        sets, inside = self._decks.suited.sets, self._decks.inside
        subsets = np.zeros((inside[size], inside[smaller]))
        cards = sets.cards[size][: inside[size]]
        for places in combinations(range(size), smaller):
            subsets[np.arange(len(cards)), sets.find(cards[:, places])] += factorial(self.drawn)
        return subsets


def _blocked(steps: Array, dead: Array) -> Array:
    """[four, discards] -> what they add to its prospect."""
    blocked = np.zeros((len(steps), len(dead)), np.uint16)
    for cards in dead.T:
        blocked += steps.take(cards, 1)
    return blocked
