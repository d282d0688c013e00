"""Grading stored answers afresh for the audit, on several cores if there are many."""

import json
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from casino_trainer.core.money import dollars
from casino_trainer.core.workers import worker_pool
from casino_trainer.log.file import LogFile
from casino_trainer.log.rows import (
    Marks,
    StoredRound,
    checked_deal,
    dump,
    mistake_kinds,
    regrade,
    scores,
    stored_rounds,
)
from casino_trainer.training.question import Deal
from casino_trainer.training.versions import VERSION

if TYPE_CHECKING:
    from multiprocessing.pool import AsyncResult, Pool

BATCH = 250
WORTH_SHARING = 3000  # answers, which repay starting another process
_REMEMBERED = 30_000
_QUEUED = 3  # batches for each other process, so that it never waits for this one


class Regrader(ExitStack):
    """Finds the answers whose marks are not those that their cards give.

    Only this process reads the log, so every answer is of one moment. The others are sent rows.
    """

    def __init__(self, log: LogFile, processes: int) -> None:
        super().__init__()
        self._log, self._helpers = log, processes - 1
        self._seen: set[Marks] = set()  # a class sitting one exam gives many answers alike
        self._batch: list[Marks] = []
        self._sent: deque[AsyncResult[list[Marks]]] = deque()
        self._faulty: set[Marks] = set()

    def add(self, marks: Marks) -> None:
        if marks not in self._seen:
            self._seen.add(marks)
            self._batch.append(marks)
            if len(self._batch) == BATCH:
                self._grade()

    def faulty(self) -> set[Marks]:
        """Of all that were added."""
        self._faulty.update(_faulty(*self._take_batch()))
        while self._sent:
            self._faulty.update(self._sent.popleft().get())
        return self._faulty

    def _grade(self) -> None:
        while self._sent and self._sent[0].ready():
            self._faulty.update(self._sent.popleft().get())
        if len(self._sent) < _QUEUED * self._helpers:
            self._sent.append(self._pool.apply_async(_faulty, self._take_batch()))
        else:
            self._faulty.update(_faulty(*self._take_batch()))
        if len(self._seen) >= _REMEMBERED:
            self._seen.clear()

    def _take_batch(self) -> tuple[list[Marks], dict[str, StoredRound]]:
        batch, self._batch = self._batch, []
        return batch, stored_rounds(self._log, {marks.round for marks in batch})

    @cached_property
    def _pool(self) -> Pool:
        return self.enter_context(worker_pool(self._helpers))


def fault(deal: Callable[[str], Deal], marks: Marks) -> str:
    """How the stored marks differ from fresh ones, if they do.

    An older version named mistakes and wrote right answers in its own way, so only its mark and money count.
    """
    try:
        question, _, verdict = regrade(deal(marks.round), marks)
        fresh = scores(verdict)
        stored = (marks.correct, marks.overpaid, marks.underpaid, marks.cost_millicents)
        problems = [] if fresh == stored else [f"It is stored as {_told(*stored)}, but is {_told(*fresh)}."]
        if question.deal.version == VERSION:
            if (key := dump(dict(question.key()))) != marks.right_answer:  # it may only be in another order
                fresh_key, stored_key = json.loads(key), json.loads(marks.right_answer)
                if fresh_key != stored_key:
                    problems.append(f"The right answer is {json.dumps(fresh_key)}, not {json.dumps(stored_key)}.")
            if fresh == stored and (kinds := mistake_kinds(verdict)) != marks.mistakes:
                problems.append(f"Its mistakes are {kinds or 'none'}, not {marks.mistakes or 'none'}.")
    except Exception as error:  # an edited row can break whatever reads it, in any way
        return f"It cannot be restored: {error}".rstrip(".") + "."
    return " ".join(problems)


def _faulty(batch: list[Marks], rounds: dict[str, StoredRound]) -> list[Marks]:
    deal = lru_cache(64)(lambda key: checked_deal(key, rounds.get(key)))  # the seats of a round share one replay
    return [marks for marks in batch if fault(deal, marks)]


def _told(correct: int, overpaid: int, underpaid: int, cost_millicents: int) -> str:
    sums = (("overpaid", overpaid), ("underpaid", underpaid), ("given up", round(cost_millicents / 1000)))
    return " with ".join(
        ["right" if correct else "wrong", *(f"{dollars(cents)} {way}" for way, cents in sums if cents)]
    )
