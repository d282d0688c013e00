import subprocess
import sys
from dataclasses import replace

import pytest

from casino_trainer.engine import paytable
from casino_trainer.engine.table_rules import House
from casino_trainer.games import find_game, rules_for
from casino_trainer.log.store import LogError
from casino_trainer.log.verify import verify
from casino_trainer.training.ladder import standing

GAME = find_game("double-draw")


def test_an_answer_comes_back_as_it_was_given(log, new_log, attempts):
    sitting = log.start_sitting(log.add_trainee("Ann").id, "table", 1)
    for given in attempts(12, wrong=range(0, 12, 2)):
        given = given._replace(answer=dict(reversed(given.answer.items())), method="chips")
        back = new_log("log").attempt(log.record(sitting, given))
        assert back[2:] == given[2:]
        assert list(back.answer.items()) == list(given.answer.items())
        assert (back.question.deal.id, back.question.view()) == (given.question.deal.id, given.question.view())


def test_deals_and_rules_are_stored_once(log, attempts):
    sitting, given = log.start_sitting(log.add_trainee("Ann").id, "table", 1), attempts(20)
    for attempt in given:
        log.record(sitting, attempt)
    assert log.value("SELECT count(*) FROM rounds") == len({attempt.question.deal.id for attempt in given}) < 20
    assert log.value("SELECT count(*) FROM rules") == 1


def test_a_retry_stores_nothing_twice(log, attempts):
    ann = log.add_trainee("Ann")
    sitting, (first, second) = log.start_sitting(ann.id, "table", 1), attempts(2)
    assert log.record(sitting, first) == log.record(sitting, first) != log.record(sitting, second)
    assert len(log.history(ann.id)) == 2


def test_history_is_the_latest_in_the_order_given_though_the_clock_goes_back(log, attempts):
    ann, bob = log.add_trainee("Ann"), log.add_trainee("Bob")
    given = [attempt._replace(at=9000.0 - place) for place, attempt in enumerate(attempts(9, wrong={7}))]
    log.start_sitting(bob.id, "table", 99_000)
    for start in (0, 3, 6):
        sitting = log.start_sitting(ann.id, "drill", given[start].at)
        for attempt in given[start : start + 3]:
            log.record(sitting, attempt)
    history = log.history(ann.id, limit=5)
    assert [(past.ms, past.at, past.right) for past in history] == [
        (a.ms, a.at, a.verdict.right) for a in given[4:]
    ]
    assert (history[0].game, history[0].mode, history[0].guided) == ("double-draw", "drill", True)
    assert log.history(bob.id) == []
    assert log.last_trainee() == ann
    assert verify(log) == (9, [])


def test_a_pay_table_edited_or_deleted_after_use_changes_nothing(log, attempts):
    usual = rules_for(GAME).paytable
    own = replace(
        usual, name="Ours", sections={"bonus": {line: odds + 7 for line, odds in usual.sections["bonus"].items()}}
    )
    paytable.save(own, GAME.pay_form)
    sitting = log.start_sitting(log.add_trainee("Ann").id, "table", 1)
    ids = [log.record(sitting, attempt) for attempt in attempts(15, rules=rules_for(GAME, "ours"))]
    paytable.save(replace(usual, name="Ours"), GAME.pay_form, overwrite=True)
    assert verify(log) == (15, [])
    (paytable.user_folder(GAME.pay_form) / "ours.toml").unlink()
    assert verify(log) == (15, [])
    assert log.attempt(ids[0]).question.deal.rules.paytable == own


def test_an_absurd_amount_is_kept_as_typed(log, attempts):
    question = next(a.question for a in attempts(6) if a.question.skill == "settle_seat")
    answer = {**question.key(), "ante": 10**20}
    attempt = attempts(1)[0]._replace(question=question, answer=answer, verdict=question.grade(answer), ms=10**12)
    answer_id = log.record(log.start_sitting(log.add_trainee("Ann").id, "table", 1), attempt)
    assert log.attempt(answer_id).answer == answer
    assert verify(log) == (1, [])


def test_house_settings_last(log, new_log):
    assert log.house() == House()
    log.set_house(House(maximum_payout=5000_00, settle_from_right=False))
    assert new_log("log").house() == House(maximum_payout=5000_00, settle_from_right=False)


def test_exams_are_set_once_and_retired(log, exam):
    log.add_exam(exam)
    log.add_exam(exam)
    assert [kept.digest for kept in log.exams()] == [exam.digest]
    log.retire_exam(exam)
    assert (log.exams(), len(log.exams(retired=True))) == ([], 1)


def test_only_an_exam_sitting_has_an_exam(log, exam):
    ann = log.add_trainee("Ann")
    with pytest.raises(ValueError, match="exam"):
        log.start_sitting(ann.id, "table", 1, exam)
    with pytest.raises(ValueError, match="exam"):
        log.start_sitting(ann.id, "exam", 1)


def test_unknown_ids_are_named(log, attempts):
    with pytest.raises(LogError, match="trainee is not in the log"):
        log.start_sitting("nobody", "table", 1)
    with pytest.raises(LogError, match="sitting is not in the log"):
        log.record("none", attempts(1)[0])
    with pytest.raises(LogError, match="no answer"):
        log.attempt("none")


def test_a_kept_standing_is_never_out_of_date(log, sit, attempts, tamper):
    ann = log.add_trainee("Ann")
    sit(log, ann, 10)
    before = log.standing(ann.id)
    assert before == standing(log.history(ann.id))
    tamper(log.path, "UPDATE standings SET data = replace(data, 'progressing', 'ready')")
    assert log.standing(ann.id) == before
    log.keep_standing(ann.id)
    unfinished = log.start_sitting(ann.id, "table", 5)
    for attempt in attempts(60):
        log.record(unfinished, attempt)
    assert log.standing(ann.id) == standing(log.history(ann.id)) != before


def test_opening_a_log_loads_nothing_heavy(log):
    script = "import sys, casino_trainer.log.store as s; s.Log.open(sys.argv[1]).trainees(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script, log.path], capture_output=True, text=True, check=True)
    assert not {"numpy", "sqlite_utils", "PySide6"} & set(loaded.stdout.split())
