"""Chooses and orders a strategy card's lines, from hundreds, so that playing the first that fits gives up little.

Floats only choose the lines. A game then works out the card's cost exactly, from the plays that they give.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from casino_trainer.analyzer.arrays import Flags, Floats, Ints
from casino_trainer.core.progress import Progress, unwatched

NO_FIT = -1
_SPARE_LINES = 8
_FORCED_LINES = 4
_POSITIONS_AT_ONCE, _TURNED_AT_ONCE = 1024, 64  # so that the arrays stay in a core's cache


class Effort(NamedTuple):
    most_lines: int  # besides the last, which always fits
    worth_a_line: float  # the least that a line must save, in base bets a round
    cautions: Sequence[float]  # a card is drafted for each: how many times over its lines' mistakes count
    passes: int  # further tries at improving the best card so far


class _Handover(NamedTuple):
    """How things stood before some positions changed owners."""

    positions: Ints
    owners: Ints
    savings: dict[int, Floats]


class LineSearch:
    """`plays` is [position, line] -> the play that the line makes there, or NO_FIT. Put the simplest lines first.

    `costs` is [position, play] -> what it gives up, times the position's chance. The last play is made where no
    line fits: that is one more line, `_last`. The line that decides a position is its owner.
    """

    def __init__(self, plays: Ints, costs: Floats, chances: Floats, effort: Effort) -> None:
        self._effort, self._chances = effort, chances
        size, self._last = plays.shape
        # In whole units every sum is exact, so that of two lines that do equally well the simpler is taken.
        unit = max(1e-13, float(costs.max(1).sum()) / 2**48)
        self._costs, self._worth = np.rint(costs / unit, order="C"), effort.worth_a_line / unit
        self._plays = np.full((self._last + 1, size), costs.shape[1] - 1, np.int8)  # [line, position]
        for first in range(0, size, _TURNED_AT_ONCE):
            self._plays[:-1, first : first + _TURNED_AT_ONCE] = plays[first : first + _TURNED_AT_ONCE].T
        # Few lines fit any one position. Each that does is an entry, and a position's entries are in a row.
        fits = plays != NO_FIT
        self._entries = np.count_nonzero(fits, axis=1)
        self._entry_line = np.broadcast_to(np.arange(self._last, dtype=np.int16), fits.shape)[fits]
        cells = np.repeat(np.arange(size, dtype=np.int32) * costs.shape[1], self._entries) + plays[fits]
        self._entry_cost = self._costs.ravel()[cells]
        self._first_entry = np.cumsum(self._entries) - self._entries

        self._positions = np.arange(size)
        self._order: list[int] = []
        self._owners = np.full(size, self._last)
        # By owner: [line] -> what it would save on the owner's positions, if it came first.
        self._savings = {self._last: self._by_line(self._positions, self._costs[:, -1])}
        self._undo = _Handover(self._positions[:0], self._owners[:0], self._savings)

    def best_order(self, progress: Progress = unwatched, draft: Sequence[int] = ()) -> list[int]:
        """The card's lines. A `draft` is tried before those that the search makes for itself."""
        effort = self._effort
        drafts = [*([list(draft)] if draft else []), *map(self._draft, effort.cautions)]
        best: tuple[float, list[int]] = (np.inf, [])
        for done in range(len(drafts) + effort.passes):
            self._reorder(drafts[done] if done < len(drafts) else best[1])
            if done >= len(drafts):
                self._force(done)
            self._improve()
            cost = self._cost(self._positions, self._owners).sum() + self._worth * len(self._order)
            if cost < best[0]:
                best = cost, self._order
            progress((done + 1) / (len(drafts) + effort.passes))
        self._reorder(best[1])
        self._tidy()
        while self._drop(self._worth):
            pass
        return self._order

    def _draft(self, caution: float) -> list[int]:
        """From the top down, each line settles as much as it can of what is left."""
        order: list[int] = []
        at_stake, left = self._costs.mean(1), self._positions
        merits = self._by_line(left, at_stake, caution)
        while len(order) < self._effort.most_lines and merits.max() > 0:
            order.append(int(merits.argmax()))
            fits = self._plays[order[-1], left] != NO_FIT
            merits -= self._by_line(left[fits], at_stake[left[fits]], caution)
            merits[order] = 0
            left = left[~fits]
        return order

    def _improve(self) -> None:
        """Overfill the card, and then drop the least useful lines."""
        most = self._effort.most_lines
        while len(self._order) < most + _SPARE_LINES and self._add(self._worth / 10):
            pass
        self._swap_each()
        while self._drop(self._worth if len(self._order) <= most else np.inf):
            pass
        self._swap_each()

    def _add(self, least: float) -> bool:
        """Put in the line that saves the most, as low as it can go."""
        nothing = np.zeros(self._last)
        by_place = np.cumsum([self._savings.get(owner, nothing) for owner in (self._last, *self._order[::-1])], 0)
        by_place[:, self._order] = 0
        line, from_end = divmod(int(by_place.T.argmax()), len(by_place))
        if by_place[from_end, line] <= least:
            return False
        place = len(self._order) - from_end
        below = np.ones(self._last + 1, np.bool_)
        below[self._order[:place]] = False
        fitting = np.flatnonzero(self._plays[line] != NO_FIT)
        taken = fitting[below[self._owners[fitting]]]
        self._order = [*self._order[:place], line, *self._order[place:]]
        self._hand_over(taken, np.full(len(taken), line))
        return True

    def _force(self, seed: int) -> None:
        """Put in the lines that would best mend the worst mistakes, whatever else they spoil.

        A line that is wrong for some hands pays only once others are above it, so `_add` would never take it.
        """
        lost = self._cost(self._positions, self._owners)
        if not lost.sum():
            return
        for position in np.random.RandomState(seed).choice(len(lost), _FORCED_LINES, p=lost / lost.sum()):
            owner, plays = int(self._owners[position]), self._plays[:, position]
            mends = (plays != NO_FIT) & (self._costs[position, plays] < self._costs[position, plays[owner]])
            mends[[*self._order, self._last]] = False
            if len(lines := np.flatnonzero(mends)):
                wrong = np.flatnonzero(lost)
                plays = self._plays[np.ix_(lines, wrong)]
                helped = np.maximum(lost[wrong] - self._costs[wrong, plays], 0) * (plays != NO_FIT)
                place = [*self._order, self._last].index(owner)
                self._reorder([*self._order[:place], int(lines[helped.sum(1).argmax()]), *self._order[place:]])

    def _drop(self, worth: float) -> bool:
        """Take out the least useful line, if it saves less than `worth`."""
        if not self._order:
            return False
        lines = np.array([*self._order, self._last])
        plays = self._plays[lines]
        plays[:-1][lines[:-1, None] == self._owners] = NO_FIT
        heirs = lines[first_fitting(plays != NO_FIT)]
        dearer = self._cost(self._positions, heirs) - self._cost(self._positions, self._owners)
        savings = np.bincount(self._owners, dearer, self._last + 1)
        line = min(self._order, key=lambda line: (savings[line], -line))
        if savings[line] >= worth:
            return False
        self._remove(line)
        return True

    def _swap_each(self) -> None:
        """Swap each line in turn for the best one to have, which is often itself."""
        for line in self._order:
            self._remove(line)
            self._add(0)

    def _tidy(self) -> None:
        """Where two lines never compete, put the one for better hands first, as a reader expects."""
        totals, weights = (
            np.bincount(self._owners, each, self._last + 1) for each in (self._costs[:, -1], self._chances)
        )
        order = list(self._order)
        for _ in self._order:
            for place in range(len(order) - 1):
                upper, lower = order[place : place + 2]
                better = totals[lower] * weights[upper] > totals[upper] * weights[lower]
                if better and (self._plays[lower, self._owners == upper] == NO_FIT).all():
                    order[place : place + 2] = lower, upper
        self._order = order

    def _reorder(self, order: list[int]) -> None:
        self._order, lines = order, np.array([*order, self._last])
        owners = lines[first_fitting(self._plays[lines] != NO_FIT)]
        moved = np.flatnonzero(owners != self._owners)
        self._hand_over(moved, owners[moved])

    def _remove(self, line: int) -> None:
        owned = np.flatnonzero(self._owners == line)
        later = np.array([*self._order[self._order.index(line) + 1 :], self._last])
        self._order = [other for other in self._order if other != line]
        self._hand_over(owned, later[first_fitting(self._plays[later].take(owned, 1) != NO_FIT)])

    def _cost(self, positions: Ints, lines: Ints) -> Floats:
        costs: Floats = self._costs[positions, self._plays[lines, positions]]
        return costs

    def _hand_over(self, positions: Ints, owners: Ints) -> None:
        """Give these positions new owners, which are in the order already."""
        before = _Handover(positions, self._owners[positions], self._savings)
        self._owners[positions] = owners
        # Most lines that are taken out go straight back, which needs no new sums.
        if (
            len(positions)
            and np.array_equal(positions, self._undo.positions)
            and np.array_equal(owners, self._undo.owners)
        ):
            savings = self._undo.savings
        else:
            savings = {**before.savings}
            for some, counts, lines, costs in self._entries_of(positions):
                for sign, each in ((-1, before.owners[some]), (1, owners[some])):
                    concerned = np.flatnonzero(np.bincount(each))
                    cells = np.repeat(np.searchsorted(concerned, each) * self._last, counts) + lines
                    saved = np.repeat(self._cost(positions[some], each), counts) - costs
                    rows = np.bincount(cells, saved, len(concerned) * self._last).reshape(-1, self._last)
                    for owner, row in zip(concerned.tolist(), rows, strict=True):
                        savings[owner] = savings.get(owner, 0) + sign * row
        self._undo, self._savings = before, savings

    def _by_line(self, positions: Ints, amounts: Floats, caution: float = 1) -> Floats:
        """[line] -> the total of `amounts`, less its own cost `caution` times, over the positions that it fits."""
        totals = np.zeros(self._last)
        for some, counts, lines, costs in self._entries_of(positions):
            totals += np.bincount(lines, np.repeat(np.rint(amounts[some]), counts) - caution * costs, self._last)
        return totals

    def _entries_of(self, positions: Ints) -> Iterator[tuple[slice, Ints, Ints, Floats]]:
        """A slice of the positions at a time: how many entries each has, and the entries' lines and costs."""
        for first in range(0, len(positions), _POSITIONS_AT_ONCE):
            some = slice(first, first + _POSITIONS_AT_ONCE)
            counts = self._entries[positions[some]]
            skipped = self._first_entry[positions[some]] - (np.cumsum(counts) - counts)
            entries = np.repeat(skipped, counts) + np.arange(counts.sum())
            yield some, counts, self._entry_line.take(entries), self._entry_cost.take(entries)


def first_fitting(fits: Flags) -> Ints:
    """From [line, position] to [position] -> the first line that fits. It is `argmax`, but far quicker."""
    from_end = np.arange(len(fits), 0, -1, dtype=np.uint8)[:, None]
    first: Ints = len(fits) - (fits * from_end).max(0).astype(np.intp)
    return first
