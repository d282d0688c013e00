"""A short list of plain rules that comes as near as it can to best play.

Floats only choose the rules. Their cost is then worked out exactly from the plays that they give.
"""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from casino_trainer.analyzer.arrays import Flags, Ints
from casino_trainer.analyzer.solver import Rule
from casino_trainer.core.cards import Cards, spell

Floats = NDArray[np.float64]
_Line = tuple[int, int]  # a condition and a play

FIRST_THAT_FITS = "Play the first line that fits."
_MOST_LINES = 11
_WORTH_A_LINE = 1e-5  # base bets a round
_CAUTIONS = (3, 30, 1000)


def rule_list(
    conditions: Mapping[str, Flags],
    plays: Sequence[str],
    regret: Floats,
    chances: Floats,
    example: Callable[[int], Cards],
) -> tuple[list[Rule], Ints]:
    """The rules, and the play that they give each position.

    `regret` is what each play costs a round at each position, and the first play is made where no rule fits.
    Among conditions that do equally well the earliest is used, so put the simplest first.
    """
    fits = np.array(list(conditions.values()))
    _, first, kind = np.unique(np.packbits(fits.T, axis=1), axis=0, return_index=True, return_inverse=True)
    merged = np.array([np.bincount(kind.ravel(), costs) for costs in regret.T], np.float64).T
    search = _Search(fits[:, first], merged)
    lines = min((search.improved(search.from_the_top(caution)) for caution in _CAUTIONS), key=search.cost)
    deciding, chosen = _apply(lines, fits)
    texts = [list(conditions)[condition] for condition, _ in lines] + ["Anything else" if lines else "Any hand"]
    rules = []
    for number, (text, (_, play)) in enumerate(zip(texts, [*lines, (0, 0)], strict=True)):
        if len(rows := np.flatnonzero((deciding == number) & (chances > 0))):
            # The closest call that the line gets right shows best where it ends.
            margins = np.sort(regret[rows])[:, 1] / chances[rows]
            closest = rows[np.lexsort((margins, regret[rows, play]))[0]]
            rules.append(Rule(f"{text}: {plays[play]}.", spell(example(int(closest)))))
    return rules, chosen


def _apply(lines: Sequence[_Line], fits: Flags) -> tuple[Ints, Ints]:
    """For each position, the line that decides it and the play."""
    deciding = np.full(fits.shape[1], len(lines))
    for number, (condition, _) in reversed(list(enumerate(lines))):
        deciding[fits[condition]] = number
    return deciding, np.array([*(play for _, play in lines), 0])[deciding]


class _Search:
    def __init__(self, fits: Flags, regret: Floats) -> None:
        self._fits, self._regret = fits, regret
        self._matrix = fits.astype(np.float64)

    def cost(self, lines: list[_Line]) -> float:
        return float(self._left_by(lines).sum()) + _WORTH_A_LINE * len(lines)

    def from_the_top(self, caution: float) -> list[_Line]:
        """Each line settles as much as it can of what is left, its mistakes counting `caution` times over."""
        merit = self._regret.mean(axis=1, keepdims=True) - caution * self._regret
        lines: list[_Line] = []
        while len(lines) < _MOST_LINES and (totals := (self._matrix @ merit).round(12)).max() > 0:
            condition, play = divmod(int(totals.argmax()), merit.shape[1])
            lines.append((condition, play))
            merit[self._fits[condition]] = 0
        return lines

    def improved(self, lines: list[_Line]) -> list[_Line]:
        """Add, drop or replace a line at a time, for as long as one change pays."""
        while True:
            shorter = [lines[:place] + lines[place + 1 :] for place in range(len(lines))]
            roomy = [*shorter, lines] if len(lines) < _MOST_LINES else shorter
            better = min([*shorter, *map(self._with_one_more, roomy)], key=self.cost)
            if self.cost(better) >= self.cost(lines) * (1 - 1e-9):
                return lines
            lines = better

    def _left_by(self, lines: list[_Line]) -> Floats:
        return np.take_along_axis(self._regret, _apply(lines, self._fits)[1][:, None], axis=1)

    def _with_one_more(self, lines: list[_Line]) -> list[_Line]:
        deciding, saved = _apply(lines, self._fits)[0], self._left_by(lines) - self._regret
        by_place = np.hstack([saved * (deciding >= place)[:, None] for place in range(len(lines), -1, -1)])
        condition, column = divmod(int((self._matrix @ by_place).round(12).argmax()), by_place.shape[1])
        from_end, play = divmod(column, saved.shape[1])
        place = len(lines) - from_end
        return [*lines[:place], (condition, play), *lines[place:]]
