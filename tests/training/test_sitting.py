import pytest

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.games import find_game, rules_for
from casino_trainer.log.store import Log
from casino_trainer.training.course import fair_course
from casino_trainer.training.drills.settle_seat import SettleSeat
from casino_trainer.training.question import Request
from casino_trainer.training.sitting import Clock, Sitting


@pytest.fixture
def now():
    return {"monotonic": 0.0, "wall": 1_800_000_000.0}


@pytest.fixture
def sitting(home, now):
    log, game = Log.open(home / "log.db"), find_game("let-it-ride")
    course = fair_course(SettleSeat, Request(game, rules_for(game), Chance(1), Players()))
    clock = Clock(lambda: now["monotonic"], lambda: now["wall"])
    yield Sitting(log, log.add_trainee("Ana").id, "table", course, clock=clock)
    assert log.history(log.trainees()[0].id)
    log.close()


def test_only_the_time_that_the_question_is_on_show_counts(sitting, now):
    [question] = sitting.ask()
    for act, seconds in (
        (None, 5),
        (sitting.stopwatch.start, 2),
        (sitting.stopwatch.stop, 60),
        (sitting.stopwatch.start, 1.5),
    ):
        if act:
            act()
        now["monotonic"] += seconds
        now["wall"] -= 3600
    assert sitting.submit(question, question.key(), "typed").ms == 3500


def test_the_tally_counts_whole_seats_and_times_the_methods_apart(sitting, now):
    for right, method, seconds in ((True, "typed", 2), (True, "chips", 9), (False, "typed", 4), (True, "typed", 9)):
        [question] = sitting.ask()
        sitting.stopwatch.start()
        now["monotonic"] += seconds
        sitting.submit(question, question.key() | ({} if right else {"bet3": 1}), method)
    tally = sitting.tally
    assert (tally.accuracy, tally.streak, tally.best_streak) == (0.75, 1, 2)
    assert tally.pace == {"typed": 4000, "chips": 9000}
    assert [slip.number for slip in tally.slips] == [3]
