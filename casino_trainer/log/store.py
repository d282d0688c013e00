"""The training log: sittings, answers, exams and the house's settings."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self
from uuid import uuid4

from casino_trainer.core.errors import TrainerError, quoted
from casino_trainer.core.money import use_currency
from casino_trainer.core.wording import listed
from casino_trainer.engine.table_rules import House
from casino_trainer.log import tallies
from casino_trainer.log.audit_trail import note_event
from casino_trainer.log.class_role import refuse_on_member
from casino_trainer.log.erasure import erase_rows, finish_erasing
from casino_trainer.log.file import Clock
from casino_trainer.log.history import History
from casino_trainer.log.ledger import enter_in_ledger
from casino_trainer.log.log_errors import LogError
from casino_trainer.log.roster import Trainee
from casino_trainer.log.rows import (
    ANSWER_COLUMNS,
    EXAM_COLUMNS,
    MAX_MS,
    SELECT_ANSWERS,
    SELECT_SITTINGS,
    AnswerRow,
    SittingRow,
    marks_of,
    regrade,
    restore_deal,
    store_deal,
)
from casino_trainer.log.seals import digest
from casino_trainer.training.question import Attempt, Mode

if TYPE_CHECKING:
    from casino_trainer.training.exams import Exam
    from casino_trainer.training.ladder import Standing

__all__ = ["Log", "LogError", "Trainee"]


class Log(History):
    @classmethod
    def open(cls, path: Path | str, clock: Clock = time.time) -> Self:
        log = super().open(path, clock)
        with suppress(LogError):  # if this cannot be done now, it stays due
            finish_erasing(log)
        return log

    def erase(self, trainee_id: str) -> None:
        """Remove a person and all their answers for good. On a large log this takes some seconds."""
        refuse_on_member(self, "People are erased")
        with self.writing():
            erase_rows(self, self.rows_of(trainee_id))
            note_event(self, "Erasure", "A trainee and all their answers were erased.")
        finish_erasing(self)

    def start_sitting(self, trainee_id: str, mode: Mode, at: float, exam: Exam | None = None) -> str:
        """An exam is on the record from this moment, whether or not it is finished."""
        if (mode == "exam") != (exam is not None):
            raise ValueError("a sitting has an exam if, and only if, its mode is 'exam'")
        with self.writing():
            self.rows_of(trainee_id)
            turn = max(float(at), (self.value("SELECT max(turn) FROM sittings") or 0) + 0.001)
            previous = "SELECT id FROM sittings WHERE trainee_id = ? ORDER BY turn DESC LIMIT 1"
            taken = self._keep_exam(exam) if exam else None
            sitting = SittingRow(
                uuid4().hex, trainee_id, mode, taken, float(at), turn, self.value(previous, trainee_id)
            )
            self.insert("sittings", SittingRow._fields, [sitting.sealed()])
            enter_in_ledger(self, [sitting.id])
        return sitting.id

    def record(self, sitting_id: str, attempt: Attempt) -> str:
        """Commit an answer and give its ID. The same attempt twice running is stored once, so a retry is safe."""
        with self.writing():
            _, sitting = self._sitting(sitting_id)
            marks = marks_of(attempt, store_deal(self, attempt.question.deal))
            ms = min(max(int(attempt.ms), 0), MAX_MS)
            row = AnswerRow(sitting_id, sitting.answers, float(attempt.at), ms, attempt.method, marks)
            if row != self._answer(sitting_id, sitting.answers):
                row = row._replace(position=sitting.answers + 1)
                self.append(sitting_id, [row])
        return row.id

    def append(self, sitting_id: str, rows: Sequence[AnswerRow], ended_at: float | None = None) -> None:
        """Add a sitting's next answers, whose rounds are stored already."""
        with self.writing():
            number, sitting = self._sitting(sitting_id)
            codes = tallies.Words(self)
            self.insert("answers", ANSWER_COLUMNS, [row.sealed() for row in rows])
            tallies.append(
                self, sitting.trainee_id, (tallies.pack(row, number, sitting.mode, codes) for row in rows)
            )
            self.update_sitting(sitting.reaching(sitting.answers + len(rows), ended_at or sitting.ended_at))

    def end_sitting(self, sitting_id: str, at: float) -> None:
        with self.writing():
            _, sitting = self._sitting(sitting_id)
            if sitting.ended_at is None:
                self.update_sitting(sitting.reaching(sitting.answers, float(at)))
                self.keep_standing(sitting.trainee_id)

    def update_sitting(self, sitting: SittingRow) -> None:
        self.db.execute(
            "UPDATE sittings SET answers = ?, ended_at = ?, end_seal = ? WHERE id = ?",
            (sitting.answers, sitting.ended_at, sitting.end_seal, sitting.id),
        )

    def standing(self, trainee_id: str) -> Standing:
        """Where a trainee is on the ladder of the game that they deal most."""
        from casino_trainer.log import standings  # it loads every drill

        return standings.kept(self, trainee_id)

    def keep_standing(self, trainee_id: str) -> None:
        """Work a standing out now, so that a view of the whole class need not."""
        from casino_trainer.log import standings

        with self.writing():
            standings.keep(self, trainee_id)

    def attempt(self, answer_id: str) -> Attempt:
        """An answer with its question, as it was asked and under the rules of that day."""
        sitting_id, _, position = answer_id.partition("-")
        row = self._answer(sitting_id, position)
        if row is None:
            raise LogError(f"The log has no answer {quoted(answer_id)}.")
        with self._restoring(f"Answer {answer_id}"):
            return Attempt(*regrade(restore_deal(self, row.marks.round), row.marks), row.ms, row.method, row.at)

    def house(self) -> House:
        with self._restoring("The house's settings"):
            return House.from_data(self.setting("house") or {})

    def use_house_currency(self) -> None:
        """Write amounts with this house's sign. Settings that cannot be read are reported where they are needed."""
        with suppress(TrainerError):
            use_currency(self.house().currency)

    def set_house(self, house: House) -> None:
        refuse_on_member(self, "The house's settings are changed")
        with self.writing():
            before, now = self.setting("house") or House().to_data(), house.to_data()
            self.set_setting("house", now)
            if changed := [name for name in {**before, **now} if before.get(name) != now.get(name)]:
                note_event(self, "Rules", f"Changed the house's {listed(changed).replace('_', ' ')}.")

    def exams(self, retired: bool = False) -> list[Exam]:
        """The exams that are set, by name; the retired too, if asked."""
        keys = self.rows("SELECT digest FROM exams WHERE listed OR ? ORDER BY name COLLATE NOCASE, digest", retired)
        return [self.exam(key) for (key,) in keys]

    def exam(self, key: str) -> Exam:
        """The exam that a sitting's row names."""
        from casino_trainer.training.exams import Exam

        with self._restoring("An exam"):
            return Exam.from_data(json.loads(self.value("SELECT data FROM exams WHERE digest = ?", key)))

    def exam_key(self, exam: Exam) -> str:
        """The name of an exam's row."""
        return digest(exam.name, json.dumps(exam.to_data()))

    def add_exam(self, exam: Exam) -> None:
        """Set an exam. Setting the same one again changes nothing, except to bring it back from retirement."""
        self._list_exam(exam, listed=True)

    def retire_exam(self, exam: Exam) -> None:
        """Stop offering an exam. Its attempts stay on the record."""
        self._list_exam(exam, listed=False)

    def _list_exam(self, exam: Exam, listed: bool) -> None:
        with self.writing() as db:
            key = self._keep_exam(exam)
            stamp = self.after(self.value("SELECT listed_at FROM exams WHERE digest = ?", key))
            db.execute("UPDATE exams SET listed = ?, listed_at = ? WHERE digest = ?", (listed, stamp, key))

    def _keep_exam(self, exam: Exam) -> str:
        key = self.exam_key(exam)
        self.insert("exams", EXAM_COLUMNS, [(key, exam.name, 0, 0, json.dumps(exam.to_data()))], ignore=True)
        return key

    def _sitting(self, sitting_id: str) -> tuple[int, SittingRow]:
        for number, *values in self.rows(f"{SELECT_SITTINGS} WHERE id = ?", sitting_id):
            return number, SittingRow._make(values)
        raise LogError("This sitting is not in the log. Its trainee may have been erased.")

    def _answer(self, sitting_id: str, position: int | str) -> AnswerRow | None:
        found = self.rows(f"{SELECT_ANSWERS} WHERE sitting_id = ? AND position = ?", sitting_id, position)
        return AnswerRow.read(found[0]) if found else None

    @contextmanager
    def _restoring(self, what: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # an edited row can break whatever reads it, in any way
            raise LogError(f"{what} in the log {self.path} cannot be restored: {error}") from error
