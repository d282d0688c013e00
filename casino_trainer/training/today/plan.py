"""The best next ten minutes: what is assigned, then what is due for review, then the next lesson or level."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil
from typing import Literal, NamedTuple

from casino_trainer.engine.paytable import title
from casino_trainer.games import AnyGame
from casino_trainer.training.audition import programme
from casino_trainer.training.ladder import Level, Standing, level_for
from casino_trainer.training.level_flow import Stint
from casino_trainer.training.question import Past
from casino_trainer.training.skills import SKILLS
from casino_trainer.training.today.forecast import LESSON_MINUTES
from casino_trainer.training.weak_spots import is_due

MINUTES = 10
_SHORTEST = 2  # minutes that are worth starting something for
_REVIEW_MINUTES, _REVIEWED = 3, 6  # for each drill that has any; topics
_MOCKS_APART = 2 * 86_400


class TodayItem(NamedTuple):
    kind: Literal["Assigned", "Review", "Lesson", "Level", "Mock audition"]
    title: str
    note: str
    minutes: int
    game: AnyGame
    level: Level | None = None
    stint: Stint = Stint()
    lesson: str | None = None  # its ID. With no level or lesson, the task is a mock audition


class LessonLeft(NamedTuple):
    id: str
    title: str
    blurb: str
    minutes: int = LESSON_MINUTES


class Studies(NamedTuple):
    """A trainee's lessons in one game. Someone who is not taking them has none left."""

    left: Sequence[LessonLeft] = ()
    taught: frozenset[str] = frozenset()  # the skills that finished lessons have had them try


def plan(
    place: Standing,
    history: Sequence[Past],
    now: float,
    assigned: Sequence[TodayItem] = (),
    studies: Studies | None = None,
    last_mock: float | None = None,
) -> list[TodayItem]:
    """Never empty. Practice is cut to the time that is left; a lesson or a mock audition is taken whole."""
    tasks: list[TodayItem] = []
    for task in (
        *assigned,
        *_reviews(place.game, history, now),
        *_onward(place, studies or Studies(), now, last_mock),
    ):
        room = MINUTES - sum(each.minutes for each in tasks)
        if task.lesson and any(task.lesson == each.lesson for each in tasks):
            continue
        if task.level and room >= _SHORTEST:
            minutes = min(task.minutes, room)
            tasks.append(task._replace(minutes=minutes, stint=task.stint._replace(minutes=minutes)))
        elif not task.level and (not tasks or task.minutes <= room):
            tasks.append(task)
    return tasks


def assigned_drill(game: AnyGame, skill: str, topic: str | None, answers: int, name: str, note: str) -> TodayItem:
    level = level_for(game, SKILLS.get(skill), topic)
    minutes = ceil(answers * 2 * level.skill.pace_ms / 60_000)
    return TodayItem("Assigned", name, note, minutes, game, level, Stint(answers=answers))


def _reviews(game: AnyGame, history: Sequence[Past], now: float) -> Iterator[TodayItem]:
    """Each topic that has rested long enough, in the drill in which it was last missed. The two largest lots."""
    answers: dict[str, list[Past]] = defaultdict(list)
    for past in history:
        if past.game == game.id and past.mode != "play" and not past.hinted:
            answers[past.topic].append(past)
    due: dict[Level, list[str]] = defaultdict(list)
    for topic, own in answers.items():
        if is_due(own, now):
            missed_in = SKILLS.get(next(past.skill for past in reversed(own) if not past.right))
            if (level := level_for(game, missed_in, topic)).topic and not level.skill.whole_round:
                due[level._replace(topic=None)].append(topic)
    for level, topics in sorted(due.items(), key=lambda lot: -len(lot[1]))[:2]:
        topics = topics[:_REVIEWED]
        note = f"Missed before: {', '.join(title(topic).lower() for topic in topics)}."
        minutes = min(_REVIEW_MINUTES, ceil(len(topics) * 4 * level.skill.pace_ms / 60_000))
        yield TodayItem("Review", level.title, note, minutes, game, level, Stint(topics=topics))


def _onward(place: Standing, studies: Studies, now: float, last_mock: float | None) -> Iterator[TodayItem]:
    """A level waits for the lesson that teaches it, and then comes before the lessons that are left."""
    game, level = place.game, place.level
    lessons = [
        TodayItem("Lesson", each.title, each.blurb, each.minutes, game, lesson=each.id) for each in studies.left
    ]
    if lessons and level.skill.skill not in studies.taught:
        yield from lessons[:2]
        return
    mock_is_due = last_mock is None or now - last_mock > _MOCKS_APART
    if place.passed == len(place.levels) and programme.has_audition(game) and mock_is_due:
        yield TodayItem("Mock audition", game.name, "Every level is passed. Show it.", programme.MINUTES, game)
    minutes = max(MINUTES - lessons[0].minutes, MINUTES // 2) if lessons else MINUTES
    yield TodayItem("Level", f"Level {level.number}: {level.title}", place.advice, minutes, game, level)
    yield from lessons[:1]
