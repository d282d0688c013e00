from datetime import date, datetime, timedelta

import pytest

from casino_trainer.training.ladder import levels, standing
from casino_trainer.training.question import Past
from casino_trainer.training.today.forecast import forecast, minutes_left, time_in_lessons
from casino_trainer.training.today.plan import LessonLeft, Studies, assigned_drill, plan
from tests.practice_kit import GAME

TODAY, DAY = date(2026, 3, 10), 86_400
NOW = datetime(2026, 3, 10, 12).timestamp()
LESSONS = [LessonLeft(name, name, "") for name in "abc"]


def answers(count=1, days_ago=0, right=True, ms=58_000, game=GAME.id, skill="name_hand", topic="flush"):
    return [Past(game, skill, topic, "drill", right, ms, "typed", NOW - days_ago * DAY)] * count


def planned(history=(), **given):
    return [(task.kind, task.minutes) for task in plan(standing(history, GAME), history, NOW, **given)]


def test_a_level_waits_for_the_lesson_that_teaches_it():
    assert planned(studies=Studies(LESSONS)) == [("Lesson", 4), ("Lesson", 4)]
    assert planned(studies=Studies(LESSONS, frozenset({"name_hand"}))) == [("Level", 6), ("Lesson", 4)]
    assert planned() == [("Level", 10)]


def test_homework_comes_first_then_what_is_due_and_all_fits_ten_minutes():
    homework = assigned_drill(GAME, "read_stack", None, 30, "Read a stack", "")
    assert planned(answers(days_ago=1, right=False), assigned=[homework]) == [
        ("Assigned", 4),
        ("Review", 1),
        ("Level", 5),
    ]
    assert planned(assigned=[homework._replace(minutes=40)]) == [("Assigned", 10)]


def test_a_mistake_is_reviewed_the_next_day_in_its_own_drill_until_it_is_put_right():
    missed = answers(days_ago=1, right=False, skill="bonus_amount")
    review = plan(standing(missed, GAME), missed, NOW)[0]
    assert (review.level.skill.skill, review.stint.topics) == ("bonus_amount", ["flush"])
    assert planned(answers(right=False)) == planned(missed + answers()) == [("Level", 10)]


def test_a_mock_audition_follows_the_last_level_but_not_every_day():
    history = [
        Past(GAME.id, level.skill.skill, "pair", level.mode, True, 900, "typed", NOW, False)
        for level in levels(GAME)
        for _ in range(20)
    ]
    assert planned(history) == [("Mock audition", 15)]
    assert planned(history, last_mock=NOW - DAY) == [("Level", 10)]


@pytest.mark.parametrize(
    ("history", "days", "outlook"),
    [
        ([], 21, "too early to say"),
        (answers(40), 21, "on course"),
        (answers(40, 2) + answers(40, 1), 21, "on course"),
        (answers(40, 2) + answers(40, 1), 3, "behind"),
        (answers(5, 2) + answers(5, 1), 21, "behind"),
        (answers(40, 9), 21, "behind"),
        (answers(1, 1) + answers(90, 1, game="let-it-ride"), 21, "behind"),
        ([], 0, "behind"),
        ([], -1, "date passed"),
    ],
)
def test_being_on_course_depends_on_the_days_left_and_on_practice_in_that_game(history, days, outlook):
    assert forecast(standing([], GAME), 0, history, TODAY + timedelta(days), TODAY).outlook == outlook


def test_the_work_left_shrinks_with_each_lesson_and_level():
    fresh, passed = standing([], GAME), standing(answers(12, ms=900), GAME)
    assert minutes_left(fresh, 3) - minutes_left(fresh, 0) == pytest.approx(12)
    assert minutes_left(passed, 0) < minutes_left(fresh, 0)


def test_a_lesson_is_credited_with_no_more_time_than_can_have_gone_by():
    studied = time_in_lessons([NOW - DAY, NOW + 50, NOW + 80], answers(), GAME.id)
    assert [past.ms // 1000 for past in studied] == [240, 50, 30]
