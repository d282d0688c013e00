"""The lessons that each person has gone through to the end. They say nothing of skill, so no answer is kept."""

from collections.abc import Iterable
from typing import Any

from casino_trainer.log.roster import Roster
from casino_trainer.log.seals import seal

SELECT_LESSONS = "SELECT trainee_id, lesson, at, seal FROM finished_lessons"
_KEEP_THE_FIRST = (
    "INSERT INTO finished_lessons VALUES (?, ?, ?, ?)"
    " ON CONFLICT DO UPDATE SET at = excluded.at, seal = excluded.seal WHERE excluded.at < at"
)


def finish_lesson(log: Roster, trainee_id: str, lesson_id: str) -> None:
    """Going through a lesson again changes nothing."""
    with log.writing():
        log.rows_of(trainee_id)
        row = (trainee_id, lesson_id, float(log.clock()))
        put_lessons(log, [(*row, seal(*row))])


def finished_lessons(log: Roster, trainee_id: str) -> dict[str, float]:
    """When each was first finished, by the lesson's ID, on this PC or on any that has been merged."""
    with log.reading():
        query = f"{SELECT_LESSONS} WHERE trainee_id = ?"
        rows = [row for own in log.rows_of(trainee_id) for row in log.rows(query, own.id)]
    return {lesson: at for _, lesson, at, _ in sorted(rows, key=lambda row: row[2], reverse=True)}


def put_lessons(log: Roster, rows: Iterable[tuple[Any, ...]]) -> None:
    """Rows as `SELECT_LESSONS` gives them, within the caller's transaction."""
    log.db.executemany(_KEEP_THE_FIRST, rows)
