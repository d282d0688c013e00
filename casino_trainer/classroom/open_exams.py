"""The exams that a trainee may sit, and starting or resuming one."""

from typing import TYPE_CHECKING, NamedTuple

from casino_trainer.log.class_role import class_role
from casino_trainer.log.entries import entries
from casino_trainer.log.exam_openings import ATTEMPT, VOID, Opening, openings
from casino_trainer.log.store import Log

if TYPE_CHECKING:
    from casino_trainer.training.exams import Exam


class OpenExam(NamedTuple):
    exam: Exam
    opening: Opening | None = None  # None for one that anyone may sit as often as they like
    attempts_left: int | None = None  # None is no limit
    resumes: str | None = None  # the sitting that was cut short on this PC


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
                used = [each.key for each in attempts if each.data["opening"] == opening.id]
                unfinished = "SELECT id FROM sittings WHERE id = ? AND ended_at IS NULL AND answers < ?"
                resumes = next(filter(None, (log.value(unfinished, each, exam.length) for each in used)), None)
                if resumes or len(used) < opening.attempts:
                    found.append(OpenExam(exam, opening, max(0, opening.attempts - len(used)), resumes))
            elif not its and not class_role(log):
                found.append(OpenExam(exam))
        return found
