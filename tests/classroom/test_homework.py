from datetime import date, timedelta

import pytest

from casino_trainer.analyzer.players import Players
from casino_trainer.classroom import homework
from casino_trainer.classroom.agenda import agenda
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.games import rules_for
from casino_trainer.log.auditions import auditions, auditions_elsewhere, marked
from casino_trainer.log.trainee_goals import TraineeGoal, goal_of, set_goal
from casino_trainer.training.audition.programme import Programme
from casino_trainer.training.question import Request
from casino_trainer.training.sitting import Sitting
from tests.class_kit import GAME, practise
from tests.classroom_kit import count

SOON = date.today() + timedelta(2)


def today(log, trainee):
    return agenda(log, trainee.id, GAME, rules_for(GAME), new=False, audition=None)


def test_homework_is_in_today_and_counts_on_any_pc(school):
    (ann, bo, _), one, two = school.people, school.join("one"), school.join("two")
    practise(one, ann, [0] * 9)  # before it was set
    assignment = homework.assign(school.boss, GAME.id, SOON, [ann.id], skill="build_payout", hands=5)
    school.settle(one, two)
    assert today(one, bo).assigned == 0
    practise(one, ann, [0, 500], at=one.clock())
    school.settle(one, two)
    assert [today(pc, ann).tasks[0].stint.answers for pc in (one, two)] == [3, 3]
    practise(two, ann, [0] * 3, at=two.clock())
    assert today(two, ann).assigned == 0
    school.settle(one, two)
    assert homework.who_has_done(school.boss, assignment) == {ann: 5} and today(one, ann).assigned == 0


@pytest.mark.parametrize(
    ("terms", "problem"),
    [({"skill": "juggling"}, "juggling"), ({"skill": "name_hand", "hands": 1001}, "1,000"), ({}, "either")],
)
def test_homework_that_cannot_be_done_is_refused(school, terms, problem):
    with pytest.raises(InputError, match=problem):
        homework.assign(school.boss, GAME.id, SOON, **terms)


def test_a_goal_and_an_auditions_marks_follow_a_trainee(school):
    ann, one, two = school.people[0], school.join("one"), school.join("two")
    set_goal(one, ann.id, goal := TraineeGoal("new", GAME.id, SOON))
    sitting = Sitting(one, ann.id, "table", Programme(Request(GAME, rules_for(GAME), Chance(1), Players())))
    question = sitting.ask()[0]
    sitting.submit(question, question.key(), "typed")
    sitting.end()
    school.settle(one, two)
    (audition,), ((carried, card),) = auditions(one, ann.id), auditions_elsewhere(two, ann.id)
    assert card == marked(one, audition)[0] and today(two, ann).last_mock == carried == audition
    assert (goal_of(two, ann.id), count(two), auditions_elsewhere(one, ann.id)) == (goal, 0, [])
    set_goal(two, ann.id, goal._replace(audition=None))
    school.settle(one, two)
    assert goal_of(one, ann.id) == TraineeGoal("new", GAME.id)
