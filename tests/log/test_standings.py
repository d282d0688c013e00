import pytest

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.games import find_game, rules_for
from casino_trainer.log import standings
from casino_trainer.log.merge import merge
from casino_trainer.log.queries import Figures
from casino_trainer.log.store import Log
from casino_trainer.training.drills.settle_seat import SettleSeat
from casino_trainer.training.question import Attempt, Request


@pytest.fixture
def worked_out(monkeypatch):
    """The IDs of those whose standings have been worked out from their answers."""
    asked, work = [], standings._worked_out
    monkeypatch.setattr(standings, "_worked_out", lambda log, who, old: asked.append(who) or work(log, who, old))
    monkeypatch.setattr(standings, "_unkept", {})
    return asked


def answers_in_runs(log, trainee):
    return sum(run.answers for run in log.standing(trainee.id).runs)


def test_a_view_of_the_class_keeps_what_it_had_to_work_out(log, sit, worked_out):
    sit(log, ann := log.add_trainee("Ann"), 9)
    before = Figures(log).at_a_glance()
    log.rows("DELETE FROM standings")
    worked_out.clear()
    with Log.read(log.path) as read_only:
        assert Figures(read_only).at_a_glance() == before
    assert not log.rows("SELECT * FROM standings")
    with Log.borrow(log.path) as job:
        assert Figures(job).at_a_glance() == before
    standings._unkept.clear()  # as at the next launch
    assert (Figures(log).at_a_glance(), worked_out) == (before, [ann.id])


def test_a_sitting_works_out_its_own_game_alone(log, sit, monkeypatch):
    ann, other = log.add_trainee("Ann"), find_game("three-card-poker")
    sit(log, ann, 6)
    question, *_ = SettleSeat.pose(Request(other, rules_for(other), Chance(1), Players()))
    games, work = [], standings.standing
    monkeypatch.setattr(standings, "standing", lambda history, game: games.append(game) or work(history, game))
    sitting = log.start_sitting(ann.id, "table", 1)
    log.record(sitting, Attempt(question, question.key(), question.grade(question.key()), 900, "typed", 2))
    log.end_sitting(sitting, 3)
    assert games == [other.id]
    kept = standings.by_game(log, ann.id)
    log.rows("DELETE FROM standings")
    assert list(standings.by_game(log, ann.id).items()) == list(kept.items())
    assert len(games) == 3


def test_a_merge_takes_a_standing_over_only_if_it_rests_on_the_same_answers(log, new_log, sit, worked_out):
    other = new_log("other")
    sit(other, ann := other.add_trainee("Ann", "E1"), 6)
    sit(other, bob := other.add_trainee("Bob", "E2"), 6)
    sit(log, log.add_trainee("Bob", "E2"), 6)
    worked_out.clear()
    merge(log, other.path)
    assert log.standing(ann.id) == other.standing(ann.id)
    assert answers_in_runs(log, bob) > answers_in_runs(other, bob)
    assert worked_out == [bob.id]


def test_a_standing_follows_the_lost_answers_that_a_merge_brings_back(log, new_log, sit):
    whole = new_log("whole")
    sitting = sit(whole, ann := whole.add_trainee("Ann"), 12)
    merge(log, whole.path)
    log.rows("INSERT INTO lost SELECT id, 'answer' FROM answers WHERE sitting_id = ?", sitting)
    log.rows("DELETE FROM answers")
    log.keep_standing(ann.id)
    assert answers_in_runs(log, ann) == 0
    merge(log, whole.path)
    assert log.standing(ann.id) == whole.standing(ann.id)
