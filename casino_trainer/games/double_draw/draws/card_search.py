"""Choose and order the lines of a card, from hundreds, so that playing the first that fits gives up little."""

import numpy as np

from casino_trainer.core.progress import Progress
from casino_trainer.games.double_draw.draws.card_lines import CardLines
from casino_trainer.games.double_draw.draws.multisets import Array

_WORTH_A_LINE = 4e-5  # Antes a round
_SPARE_LINES = 8
_FORCED_LINES = 4


def choose_lines(
    lines: CardLines, plays: Array, regret: Array, chances: Array, most: int, passes: int, progress: Progress
) -> list[int]:
    """`plays[position, option]` are open, and give up `regret[position, option]`. The last regret is of folding."""
    search = _Search(lines, plays, regret * chances[:, None])
    best: tuple[float, list[int]] = (np.inf, [])
    for done in range(passes):
        # Overfill the card, then drop the least useful lines. A line that is wrong for some hands stays in only
        # once others have been put above it, so each pass after the first starts by forcing such lines in.
        if done:
            search.reorder(best[1])
            search.force(done)
        while len(search.order) < most + _SPARE_LINES and search.add(_WORTH_A_LINE / 10):
            pass
        search.shuffle()
        while search.drop(_WORTH_A_LINE if len(search.order) <= most else np.inf):
            pass
        search.shuffle()
        best = min(best, (search.cost + _WORTH_A_LINE * len(search.order), search.order))
        progress((done + 1) / passes)
    search.reorder(best[1])
    search.tidy(regret[:, -1], chances)
    while search.drop(_WORTH_A_LINE):
        pass
    return search.order


class _Search:
    """The line that decides a position is its owner. One more line, which always fits, stands for folding."""

    def __init__(self, lines: CardLines, plays: Array, regret: Array) -> None:
        self._fold = count = len(lines.texts)
        # With each position's options in order of precedence, a line's play is the first that it covers.
        by_precedence = np.argsort(-lines.precedence[plays], axis=1, kind="stable")
        plays, ranked = (np.take_along_axis(each, by_precedence, 1) for each in (plays, regret))
        covers = np.pad(lines.fits.T, ((0, 0), (0, 1)))
        self._fits = np.zeros((len(plays), count + 1), bool)
        self._regret = np.zeros(self._fits.shape, np.float32)
        for option in reversed(range(plays.shape[1])):
            covered = covers[plays[:, option]]
            np.copyto(self._regret, ranked[:, option, None], where=covered)
            self._fits |= covered
        self._fits[:, count], self._regret[:, count] = True, regret[:, -1]
        self._by_line = self._fits.T.copy()
        self._positions = np.arange(len(plays))
        self.order: list[int] = []
        self._owners = np.full(len(plays), count)
        # [owner, line] -> what the line would save on the owner's positions, if it came first
        self._savings = np.zeros((count + 1, count + 1))
        self._count(self._positions, 1)

    @property
    def cost(self) -> float:
        return self._cost(self._positions, self._owners)

    def add(self, least: float) -> bool:
        """Put in the line that saves the most, where it saves the most."""
        by_place = np.cumsum(self._savings[[self._fold, *self.order[::-1]], :-1], axis=0)
        by_place[:, self.order] = 0
        # Rounded, so that of two lines that do equally well the simpler is taken, in the lowest place.
        line, from_end = divmod(int(by_place.T.round(9).argmax()), len(by_place))
        if by_place[from_end, line] <= least:
            return False
        place = len(self.order) - from_end
        taken = np.flatnonzero(self._by_line[line] & np.isin(self._owners, [*self.order[place:], self._fold]))
        self.order = [*self.order[:place], line, *self.order[place:]]
        self._hand_over(taken, np.full(len(taken), line))
        return True

    def force(self, seed: int) -> None:
        """Put in the lines that would best mend the worst mistakes, whatever else they spoil."""
        regret = self._regret[self._positions, self._owners].astype(float)
        if not regret.sum():
            return
        for position in np.random.RandomState(seed).choice(len(regret), _FORCED_LINES, p=regret / regret.sum()):
            owner = int(self._owners[position])
            place = [*self.order, self._fold].index(owner)
            mends = self._fits[position] & (self._regret[position] < self._regret[position, owner])
            mends[[*self.order, self._fold]] = False
            if mends.any():
                mended = np.flatnonzero(mends)
                helped = np.maximum(regret[:, None] - self._regret[:, mended], 0) * self._fits[:, mended]
                self.reorder([*self.order[:place], int(mended[helped.sum(0).argmax()]), *self.order[place:]])

    def reorder(self, order: list[int]) -> None:
        self.order, every = order, np.array([*order, self._fold])
        owners = every[self._by_line[every].argmax(0)]
        moved = np.flatnonzero(owners != self._owners)
        self._hand_over(moved, owners[moved])

    def drop(self, worth: float) -> bool:
        """Take out the least useful line, if it saves less than `worth`."""
        savings = []
        for line in self.order:
            owned, heirs = self._heirs(line)
            savings.append((self._cost(owned, heirs) - self._cost(owned, self._owners[owned]), line))
        if not savings or min(savings)[0] >= worth:
            return False
        self._remove(min(savings)[1])
        return True

    def shuffle(self) -> None:
        """Swap each line in turn for the best one to have, which is often itself."""
        for line in self.order:
            self._remove(line)
            self.add(0)

    def tidy(self, worth: Array, chances: Array) -> None:
        """Where two lines never compete, put the one for better hands first, as a reader expects."""
        totals, weights = (np.bincount(self._owners, each, self._fold + 1) for each in (worth * chances, chances))
        order = list(self.order)
        for _ in self.order:
            for place in range(len(order) - 1):
                upper, lower = order[place : place + 2]
                better = totals[lower] * weights[upper] > totals[upper] * weights[lower]
                if better and not self._by_line[lower, self._owners == upper].any():
                    order[place : place + 2] = lower, upper
        self.order = order

    def _remove(self, line: int) -> None:
        self._hand_over(*self._heirs(line))
        self.order = [other for other in self.order if other != line]

    def _heirs(self, line: int) -> tuple[Array, Array]:
        owned = np.flatnonzero(self._owners == line)
        later = np.array([*self.order[self.order.index(line) + 1 :], self._fold])
        return owned, later[self._fits[np.ix_(owned, later)].argmax(1)]

    def _cost(self, positions: Array, owners: Array) -> float:
        return float(self._regret[positions, owners].sum(dtype=float))

    def _hand_over(self, positions: Array, owners: Array) -> None:
        self._count(positions, -1)
        self._owners[positions] = owners
        self._count(positions, 1)

    def _count(self, positions: Array, sign: int) -> None:
        owners = self._owners[positions]
        for owner in set(owners.tolist()):
            owned = positions[owners == owner]
            saved = self._regret[owned]
            np.subtract(saved[:, owner, None].copy(), saved, out=saved)
            saved *= self._fits[owned]
            self._savings[owner] += sign * saved.sum(0, dtype=float)
