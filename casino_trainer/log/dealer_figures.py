"""A dealer's figures: a player's decisions are left out unless they are asked for, as the archived may be."""

from typing import Literal, NamedTuple

import numpy as np

from casino_trainer.log.queries import AnswerPage, Figures, Filter, _Lines
from casino_trainer.log.selection import Selection
from casino_trainer.log.store import Log

Listing = Literal["all", "wrong", "overpaid", "underpaid", "cost_millicents", "ms"]


class Scope(NamedTuple):
    where: Filter = Filter()
    archived: bool = True  # whether archived people count, when the filter names nobody

    def narrowed(self, **changes: object) -> Scope:
        return self._replace(where=self.where._replace(**changes))  # type: ignore[arg-type]


class DealingFigures(Figures):
    """With `decisions`, or a filter for the mode "play", a player's decisions count too."""

    def __init__(self, log: Log, scope: Scope, *, decisions: bool = False) -> None:
        self._log, self._where = log, scope.where
        self._answers = _Narrowed(log, scope, decisions or scope.where.mode == "play")

    def listed(self, listing: Listing, start: int, size: int) -> AnswerPage:
        """All answers or the wrong ones, the newest first; or those with the most of a figure."""
        if listing == "all" or listing == "wrong":
            return self.page(start, size, wrong_only=listing == "wrong")
        answers = self._answers
        places = np.flatnonzero(answers[listing])
        total, amounts = len(places), answers[listing][places].astype(np.int64)
        if start + size < total:  # only the largest need sorting
            large = amounts >= np.partition(amounts, -(start + size))[-(start + size)]
            places, amounts = places[large], amounts[large]
        places = places[np.argsort(-amounts, kind="stable")][start : start + size]
        keys = answers["sitting"][places].astype(np.int64) << 32 | answers["position"][places]
        return AnswerPage(list(_Lines(self._log).at(keys)), total)


class _Narrowed(Selection):
    def __init__(self, log: Log, scope: Scope, decisions: bool) -> None:
        super().__init__(log, scope.where)
        everyone = scope.archived or scope.where.trainee is not None
        counted = np.array([everyone or not person.archived for person in self.trainees], bool)
        kept = counted[self["trainee"]]
        if not decisions and self.code("play"):
            kept &= self["mode"] != self.code("play")
        if not (kept.all() and counted.all()):
            self.trainees = [person for person, counts in zip(self.trainees, counted, strict=True) if counts]
            self._chosen = np.arange(len(self.unfiltered))[self._chosen][kept]
            self._columns = {"trainee": (np.cumsum(counted) - 1)[self["trainee"][kept]]}
