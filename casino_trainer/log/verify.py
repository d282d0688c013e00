"""The audit: grade every stored answer afresh, and look for rows that were edited or removed."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from typing import NamedTuple

from casino_trainer.core.progress import Progress, stage, unwatched
from casino_trainer.log import tallies
from casino_trainer.log.database_pages import check_whole
from casino_trainer.log.entries import entries
from casino_trainer.log.erasure import all_rows
from casino_trainer.log.ledger import ledger_gaps
from casino_trainer.log.losses import lost_ids
from casino_trainer.log.regrading import WORTH_SHARING, Regrader, fault
from casino_trainer.log.rows import (
    SELECT_ANSWERS,
    SELECT_SITTINGS,
    AnswerRow,
    Marks,
    SittingRow,
    restore_deal,
)
from casino_trainer.log.seals import digest, seal
from casino_trainer.log.store import Log


class Mismatch(NamedTuple):
    kind: str  # answer, sitting, trainee, exam or log
    id: str
    trainee: str  # their name, if the row still leads to one
    problem: str


class Verified(NamedTuple):
    answers: int
    mismatches: list[Mismatch]


def verify(log: Log, progress: Progress = unwatched, processes: int = 1) -> Verified:
    """Changes nothing. A file whose pages are damaged raises LogError. `processes` alters only the speed."""
    with log.reading() as db:
        progress(0.0)
        check_whole(db, log.path)
        verified = _audited(log, log.value("SELECT count(*) FROM answers"), _Audit.mismatches, progress, processes)
    progress(1.0)
    return verified


def verify_trainee(log: Log, trainee_id: str, progress: Progress = unwatched) -> Verified:
    """The same for one person's sittings and answers."""
    with log.reading():
        rows, counted = log.rows_of(trainee_id), "SELECT total(answers) FROM sittings WHERE trainee_id = ?"
        answers = sum(int(log.value(counted, row.id)) for row in rows)
        return _audited(log, answers, lambda audit: (m for row in rows for m in audit.trainee(row.id)), progress, 1)


def _audited(
    log: Log, answers: int, walk: Callable[[_Audit], Iterator[Mismatch]], progress: Progress, processes: int
) -> Verified:
    """The walk does not wait for grades. If any turn out to differ, a second walk lists them in their places."""
    with Regrader(log, processes if answers >= WORTH_SHARING else 1) as regrader:
        mismatches = list(walk(_Audit(log, answers, regrader.add, progress)))
        faulty = regrader.faulty()
    if faulty:
        told = cache(partial(fault, lru_cache(64)(partial(restore_deal, log))))
        again = _Audit(log, answers, lambda marks: told(marks) if marks in faulty else None, stage(progress, 1, 1))
        mismatches = list(walk(again))
    return Verified(answers, mismatches)


class _Audit:
    def __init__(self, log: Log, answers: int, regrade: Callable[[Marks], str | None], progress: Progress) -> None:
        self._log, self.answers, self._regrade, self._progress = log, answers, regrade, progress
        self._seen = 0
        self._people, self._lost = log.people(), lost_ids(log)
        self._codes: dict[str, int] = dict(log.rows("SELECT word, code FROM words"))

    def mismatches(self) -> Iterator[Mismatch]:
        log = self._log
        for row in all_rows(log):
            if row != row.sealed():
                yield Mismatch("trainee", row.id, str(row.name), "This trainee's details were edited.")
        for key, name, data in log.db.execute("SELECT digest, name, data FROM exams"):
            if key != digest(name, data):
                yield Mismatch("exam", key, "", f"The exam {name} was edited.")
        for entry in entries(log):
            if entry != entry.sealed():
                name = self._people[entry.trainee_id].name if entry.trainee_id in self._people else ""
                yield Mismatch("log", str(entry.key), str(name), f"This {entry.kind} was edited.")
        found = False
        for (trainee_id,) in log.rows("SELECT trainee_id FROM sittings UNION SELECT trainee_id FROM tallies"):
            for mismatch in self.trainee(trainee_id):
                found |= mismatch.kind == "sitting"
                yield mismatch
        if self._seen != self.answers:
            for (answer_id,) in log.db.execute(
                "SELECT id FROM answers WHERE sitting_id NOT IN (SELECT id FROM sittings)"
            ):
                yield Mismatch("answer", answer_id, "", "Its sitting is missing.")
        if ledger_gaps(log) and not found:
            yield Mismatch("log", "", "", "A whole sitting was removed from this log, or from one merged into it.")

    def trainee(self, trainee_id: str) -> Iterator[Mismatch]:
        name = str(self._people[trainee_id].name) if trainee_id in self._people else ""
        clean, due = True, 0
        for number, *values in self._log.db.execute(f"{SELECT_SITTINGS} WHERE trainee_id = ?", (trainee_id,)):
            sitting, given = SittingRow._make(values), set()
            for stored in self._log.db.execute(f"{SELECT_ANSWERS} WHERE sitting_id = ?", (sitting.id,)):
                row = AnswerRow.read(stored)
                given.add(row.position)
                self._seen += 1
                if not self._seen % 100:
                    self._progress(self._seen / max(self.answers, self._seen))
                edited = "" if seal(*stored[:-1]) == stored[-1] else "It was edited after it was saved."
                misgraded = None if row.marks.round in self._lost else self._regrade(row.marks)
                if edited or misgraded:
                    clean = False
                    yield Mismatch("answer", row.id, name, f"{edited} {misgraded or ''}".strip())
                elif clean:
                    due += self._tally(row, number, sitting.mode)
            for kind, row_id, problem in self._sitting(sitting, given):
                clean = False
                yield Mismatch(kind, row_id, name, problem)
        if clean and due != self._tallied(trainee_id):
            yield Mismatch(
                "trainee", trainee_id, name, "The figures in reports do not match this trainee's answers."
            )

    def _sitting(self, sitting: SittingRow, given: set[int]) -> Iterator[tuple[str, str, str]]:
        problems, sealed = [], sitting.sealed()
        if sitting.seal != sealed.seal:
            problems.append("Its trainee, mode, exam or time was edited.")
        if sitting.end_seal != sealed.end_seal:
            problems.append("Its number of answers or its end was edited.")
        else:
            for position in sorted(set(range(1, sitting.answers + 1)) ^ given, key=str):
                problem = (
                    "It was added to its sitting." if position in given else "It was removed from its sitting."
                )
                if position in given or f"{sitting.id}-{position}" not in self._lost:
                    yield "answer", f"{sitting.id}-{position}", problem
        if sitting.trainee_id not in self._people:
            problems.append("Its trainee is missing.")
        if sitting.exam and not self._log.value("SELECT 1 FROM exams WHERE digest = ?", sitting.exam):
            problems.append("Its exam is missing.")
        if problems:
            yield "sitting", sitting.id, " ".join(problems)
        previous = None if sitting.previous in self._lost else sitting.previous
        if previous and not self._log.value("SELECT 1 FROM sittings WHERE id = ?", previous):
            yield "sitting", previous, "This sitting was removed."

    def _tally(self, row: AnswerRow, sitting: int, mode: str) -> int:
        """A sum of these does not depend on the order in which answers came into the log."""
        try:
            return hash(tallies.pack(row, sitting, mode, self._codes))
        except KeyError:
            return 1

    def _tallied(self, trainee_id: str) -> int:
        size = tallies.TALLY.size
        blocks = self._log.db.execute("SELECT packed FROM tallies WHERE trainee_id = ?", (trainee_id,))
        return sum(hash(block[start : start + size]) for (block,) in blocks for start in range(0, len(block), size))
