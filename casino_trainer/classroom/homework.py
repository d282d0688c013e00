"""Homework: a lesson, or so many hands of a drill, by a date."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple
from uuid import uuid4

from casino_trainer.classroom.profile import house_profile
from casino_trainer.core.errors import InputError, unknown
from casino_trainer.games import find_game
from casino_trainer.log.class_role import refuse_on_member
from casino_trainer.log.entries import drop_entry, entries, put_entry
from casino_trainer.log.finished_lessons import finished_lessons
from casino_trainer.log.history import SHORT_ID
from casino_trainer.log.store import Log, Trainee

HOMEWORK = "homework"
MOST_HANDS = 1000
MOST_DAYS = 365  # until it is due: a due day is shown without its year


class Assignment(NamedTuple):
    id: str
    game: str
    lesson: str | None  # its ID; None for a drill
    skill: str | None  # None for a lesson
    topic: str | None
    hands: int  # answers to give; 1 for a lesson
    due: date
    set_at: float
    people: list[str] | None  # None is the whole class
    lesson_title: str = ""
    done: int = 0  # of `hands`, by the trainee whom it was read for

    @property
    def finished(self) -> bool:
        return self.done >= self.hands

    @property
    def title(self) -> str:
        from casino_trainer.engine.paytable import title
        from casino_trainer.training.skills import SKILLS

        if self.skill is None:
            return f"Lesson: {self.lesson_title}"
        return f"{SKILLS[self.skill].title}: {title(self.topic)}" if self.topic else SKILLS[self.skill].title


def assign(
    log: Log,
    game: str,
    due: date,
    people: Collection[str] | None = None,
    *,
    lesson: str | None = None,
    skill: str | None = None,
    topic: str | None = None,
    hands: int = 30,
) -> Assignment:
    """Only answers given from now on count towards a drill."""
    from casino_trainer.training.lessons.syllabus import find_lesson
    from casino_trainer.training.skills import SKILLS

    refuse_on_member(log, "Homework is set")
    found = find_game(game)
    if (lesson is None) == (skill is None):
        raise InputError("Homework is either a lesson or a drill.")
    lesson_title = "" if lesson is None else find_lesson(found, lesson, house_profile(log).rules(found)).title
    if skill is not None:
        if skill not in SKILLS or not SKILLS[skill].suits(found):
            raise unknown(
                f"{found.name} drill", skill, (name for name, each in SKILLS.items() if each.suits(found))
            )
        if topic is not None and topic not in SKILLS[skill].topics(found):
            raise unknown("topic", topic, SKILLS[skill].topics(found))
        if not 1 <= hands <= MOST_HANDS:
            raise InputError(f"Homework is 1 to {MOST_HANDS:,} hands.")
    if people is not None and not people:
        raise InputError("Choose at least one person to do the homework.")
    if (days := (due - date.fromtimestamp(log.clock())).days) < 0:
        raise InputError(f"{due:%d %b %Y} has passed. Choose a later date.")
    if days > MOST_DAYS:
        raise InputError(f"Homework is due within {MOST_DAYS} days. Check the year of {due:%d %b %Y}.")
    whom = None if people is None else sorted(people)
    made = Assignment(
        uuid4().hex, found.id, lesson, skill, topic, hands if skill else 1, due, log.clock(), whom, lesson_title
    )
    put_entry(log, HOMEWORK, made.id, made._asdict() | {"due": due.isoformat()})
    return made


def withdraw(log: Log, assignment: Assignment) -> None:
    refuse_on_member(log, "Homework is withdrawn")
    drop_entry(log, HOMEWORK, assignment.id)


def assignments(log: Log) -> list[Assignment]:
    """All that are set, the soonest due first."""
    stored = (each.data for each in entries(log, HOMEWORK))
    found = (Assignment(**data)._replace(due=date.fromisoformat(data["due"])) for data in stored)
    return sorted(found, key=lambda each: (each.due, each.set_at))


def assignments_for(log: Log, trainee_id: str) -> list[Assignment]:
    """One trainee's, the soonest due first, each with how much of it they have done on any PC."""
    with log.reading():
        theirs = (each for each in assignments(log) if _is_for(log, each, trainee_id))
        return [each._replace(done=_done(log, each, trainee_id)) for each in theirs]


def who_has_done(log: Log, assignment: Assignment) -> dict[Trainee, int]:
    """How much each of those whom it is set for has done."""
    with log.reading():
        people = (person for person in log.trainees() if _is_for(log, assignment, person.id))
        return {person: _done(log, assignment, person.id) for person in people}


def _is_for(log: Log, assignment: Assignment, trainee_id: str) -> bool:
    return assignment.people is None or any(row.id in assignment.people for row in log.rows_of(trainee_id))


def _done(log: Log, assignment: Assignment, trainee_id: str) -> int:
    if assignment.lesson:
        return int(assignment.lesson in finished_lessons(log, trainee_id))
    carried = log.carried_progress(trainee_id) or {}
    done = carried.get("homework", {}).get(assignment.id)
    covered = {} if done is None else carried["covers"]
    query = (
        "SELECT sittings.id, position FROM sittings JOIN answers ON sitting_id = sittings.id"
        " WHERE trainee_id = ?1 AND coalesce(ended_at, ?2) >= ?2 AND at >= ?2 AND mode != 'exam'"
        " AND game = ?3 AND skill = ?4 AND topic = coalesce(?5, topic) AND NOT instr(detail, '\"hinted\":true')"
    )
    terms = (assignment.set_at, assignment.game, assignment.skill, assignment.topic)
    answers = (answer for row in log.rows_of(trainee_id) for answer in log.rows(query, row.id, *terms))
    here = sum(position > covered.get(key[:SHORT_ID], 0) for key, position in answers)
    return int(min(assignment.hands, (done or 0) + here))
