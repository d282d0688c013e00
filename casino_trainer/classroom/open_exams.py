"""The exams that a trainee may sit, and starting or resuming one."""

import secrets
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.log.class_role import class_role
from casino_trainer.log.entries import entries, find_entry, put_entry
from casino_trainer.log.exam_openings import ATTEMPT, VOID, Opening, openings
from casino_trainer.log.log_errors import LogError
from casino_trainer.log.store import Log
from casino_trainer.training.display import seconds

if TYPE_CHECKING:
    from casino_trainer.training.exams import Exam
    from casino_trainer.training.flow.exam_flow import ExamFlow


class OpenExam(NamedTuple):
    exam: Exam
    opening: Opening | None = None  # None for one that anyone may sit as often as they like
    attempts_left: int | None = None  # None is no limit
    resumes: str | None = None  # the sitting that was cut short on this PC

    @property
    def terms(self) -> str:
        exam = self.exam
        return f"{exam.length} answers · {exam.pass_mark}% to pass · {seconds(exam.pace_ms)} each"


def opened_for(log: Log, trainee_id: str) -> list[OpenExam]:
    """Those that a supervisor has opened for them, and that they have yet to use up."""
    if not any(each.closed_at is None for each in openings(log)):
        return []
    return [each for each in open_exams_for(log, trainee_id) if each.opening]


def open_exams_for(log: Log, trainee_id: str) -> list[OpenExam]:
    """Those that they can start or resume now, by name. A guest has none."""
    with log.reading():
        if log.trainee(trainee_id).archived:
            return []
        rows, opened, found = {row.id for row in log.rows_of(trainee_id)}, openings(log), []
        void = {each.key for each in entries(log, VOID)}
        attempts = [each for each in entries(log, ATTEMPT) if each.trainee_id in rows and each.key not in void]
        for exam in log.exams():
            key = log.exam_key(exam)
            its = [each for each in opened if each.exam == key]
            opening = next((each for each in its if each.closed_at is None), None)
            if opening and opening.admits(rows):
                used = [each for each in attempts if each.data["opening"] == opening.id]
                here = [each.key for each in used if "seed" in each.data]
                unfinished = "SELECT id FROM sittings WHERE id = ? AND ended_at IS NULL AND answers < ?"
                resumes = next(filter(None, (log.value(unfinished, each, exam.length) for each in here)), None)
                if resumes or len(used) < opening.attempts:
                    found.append(OpenExam(exam, opening, max(0, opening.attempts - len(used)), resumes))
            elif not its and not class_role(log):
                found.append(OpenExam(exam))
        return found


def begin_exam(log: Log, trainee_id: str, exam: Exam, chance: Chance, players: Players) -> ExamFlow:
    """Start an attempt, or resume the one that was cut short. The caller has checked who is at the keyboard."""
    from casino_trainer.training.exams.exam_sitting import Begun, ExamSitting
    from casino_trainer.training.flow.exam_flow import ExamFlow, UnpausedExamFlow

    with log.writing():
        offered = (
            each for each in open_exams_for(log, trainee_id) if log.exam_key(each.exam) == log.exam_key(exam)
        )
        if (offer := next(offered, None)) is None:
            raise InputError(f"{exam.name} is not open to you now.")
        if (opening := offer.opening) is None:
            return ExamFlow(ExamSitting(log, trainee_id, exam, chance, players))
        if sitting_id := offer.resumes:
            _note_interruption(log, sitting_id)
        else:
            sitting_id = log.start_sitting(trainee_id, "exam", log.clock(), exam)
            attempt = {"opening": opening.id, "interruptions": 0, "seed": secrets.token_hex(16)}
            put_entry(log, ATTEMPT, sitting_id, attempt, trainee_id)
        seed = log.value("SELECT text ->> 'seed' FROM entries WHERE kind = ? AND key = ?", ATTEMPT, sitting_id)
    answers, started_at = log.rows("SELECT answers, started_at FROM sittings WHERE id = ?", sitting_id)[0]
    given = [(key, log.attempt(key)) for key in (f"{sitting_id}-{place + 1}" for place in range(answers))]
    away = log.clock() - (given[-1][1].at if given else started_at) if offer.resumes and not opening.pausable else 0
    begun, interrupted = (
        Begun(sitting_id, given, max(0, round(away * 1000))),
        partial(_note_interruption, log, sitting_id),
    )
    sitting = ExamSitting(log, trainee_id, exam, Chance(seed), players, begun, interrupted=interrupted)
    return (ExamFlow if opening.pausable else UnpausedExamFlow)(
        sitting, holds_corrections=opening.holds_corrections
    )


def _note_interruption(log: Log, sitting_id: str) -> None:
    with suppress(LogError), log.writing():  # a log that cannot be written says so at the next answer
        if attempt := find_entry(log, ATTEMPT, sitting_id):
            data = attempt.data | {"interruptions": attempt.data["interruptions"] + 1}
            put_entry(log, ATTEMPT, sitting_id, data, attempt.trainee_id)
