"""One trainee's day in one game: what is assigned and what comes next, from the log."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from casino_trainer.classroom.homework import assignments_for
from casino_trainer.classroom.open_exams import OpenExam, opened_for
from casino_trainer.classroom.profile import house_profile
from casino_trainer.engine.lesson import Try
from casino_trainer.engine.table_rules import Rules
from casino_trainer.games import AnyGame, find_game
from casino_trainer.log import standings
from casino_trainer.log.auditions import AuditionSitting, auditions, auditions_elsewhere
from casino_trainer.log.finished_lessons import finished_lessons
from casino_trainer.log.store import Log
from casino_trainer.training.ladder import Standing
from casino_trainer.training.lessons.syllabus import lessons_for
from casino_trainer.training.today.forecast import Forecast, forecast, minutes_by_day, time_in_lessons
from casino_trainer.training.today.plan import LessonLeft, Studies, TodayItem, assigned_drill, plan


class Agenda(NamedTuple):
    today: date
    tasks: list[TodayItem]
    afterwards: list[str]  # the titles of the next few lessons or levels
    place: Standing
    lessons: tuple[int, int]  # finished, and in all
    assigned: int  # pieces of homework that are not finished, in the next ten minutes or beyond them
    week: dict[date, float]  # minutes of practice
    outlook: Forecast | None
    last_mock: AuditionSitting | None
    exams: list[OpenExam]


def agenda(
    log: Log, trainee_id: str, game: AnyGame, rules: Rules, *, new: bool | None, audition: date | None
) -> Agenda:
    """Someone who has not said whether they are `new` is given lessons until they have passed a level."""
    now, history = log.clock(), log.history(trainee_id)
    today, place = date.fromtimestamp(now), standings.in_game(standings.by_game(log, trainee_id), game.id)
    finished, lessons = finished_lessons(log, trainee_id), lessons_for(game, rules)
    done = [lesson for lesson in lessons if lesson.id in finished]
    studies = Studies()
    if new or (new is None and (done or not place.ticks)):
        tried = (step.skill for lesson in done for step in lesson.steps if isinstance(step, Try))
        left = [
            LessonLeft(lesson.id, lesson.title, lesson.blurb, lesson.minutes)
            for lesson in lessons
            if lesson not in done
        ]
        studies = Studies(left, frozenset(skill for skill in tried if isinstance(skill, str)))
    assigned = list(_assigned(log, trainee_id, today))
    mocks = (*auditions(log, trainee_id), *(each for each, _ in auditions_elsewhere(log, trainee_id)))
    last_mock = max((each for each in mocks if each.game == game.id), key=lambda each: each.at, default=None)
    tasks = plan(place, history, now, assigned, studies, last_mock.at if last_mock else None)
    studied = time_in_lessons(list(finished.values()), history, game.id)
    outlook = forecast(place, len(studies.left), [*history, *studied], audition, today) if audition else None
    week = minutes_by_day([*history, *studied], today)
    planned = {task.lesson for task in tasks}
    afterwards = [lesson.title for lesson in studies.left if lesson.id not in planned] or [
        level.title for level in place.levels[place.level.number :] if level.number not in place.ticks
    ]
    return Agenda(
        today,
        tasks,
        afterwards[:3],
        place,
        (len(done), len(lessons)),
        len(assigned),
        week,
        outlook,
        last_mock,
        opened_for(log, trainee_id),
    )


def _assigned(log: Log, trainee_id: str, today: date) -> Iterator[TodayItem]:
    house = house_profile(log)
    for each in assignments_for(log, trainee_id):
        if each.finished:
            continue
        game = find_game(each.game)
        due = (
            "Due today" if each.due == today else f"{'Was due' if each.due < today else 'Due'} {each.due:%a %d %b}"
        )
        if each.skill:
            note = f"{game.name}: {each.done} of {each.hands} done. {due}."
            yield assigned_drill(game, each.skill, each.topic, each.hands - each.done, each.title, note)
        elif lesson := next(
            (lesson for lesson in lessons_for(game, house.rules(game)) if lesson.id == each.lesson), None
        ):
            yield TodayItem(
                "Assigned", lesson.title, f"A lesson in {game.name}. {due}.", lesson.minutes, game, lesson=lesson.id
            )
