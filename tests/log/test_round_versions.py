import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from casino_trainer.log.merge import merge
from casino_trainer.log.store import Log, LogError
from casino_trainer.log.verify import verify
from casino_trainer.training.drills.settle_seat import SettleSeat
from casino_trainer.training.question import Mistake
from casino_trainer.training.versions import FIRST_VERSION, VERSION

FORMAT_1 = Path(__file__).with_name("format-1.db")


@pytest.fixture
def record(log, attempts):
    """Store one wrong answer as a given version would have, and give its ID."""

    def record(version, **verdict):
        (attempt,) = attempts(1, wrong={0})
        question = replace(attempt.question, deal=replace(attempt.question.deal, version=version))
        sitting = log.start_sitting(log.add_trainee("Ann").id, "table", 1)
        return log.record(sitting, attempt._replace(question=question, verdict=attempt.verdict._replace(**verdict)))

    return record


def test_rounds_of_format_1_are_the_first_version_and_read_as_before(tmp_path):
    path = shutil.copy(FORMAT_1, tmp_path / "old.db")
    with closing(sqlite3.connect(path)) as db:
        before = db.execute("SELECT * FROM answer_log ORDER BY id").fetchall()
    with Log.open(path) as log:
        assert log.rows("SELECT * FROM answer_log ORDER BY id") == before
        assert {log.attempt(row[0]).question.deal.version for row in before} == {FIRST_VERSION}


def test_a_merge_carries_each_rounds_version(log, new_log, record, tmp_path):
    record(VERSION)
    merged = new_log("merged")
    for other in (log.path, Path(shutil.copy(FORMAT_1, tmp_path / "old.db"))):
        merge(merged, other)
    counts = "SELECT version, count(*) FROM answers JOIN rounds ON digest = round GROUP BY 1"
    assert (merged.rows(counts), verify(merged)) == ([(FIRST_VERSION, 29), (VERSION, 1)], (30, []))


def test_an_old_answer_verifies_though_its_detail_mistakes_and_key_are_written_anew(log, record, monkeypatch):
    answer_id = record(FIRST_VERSION, mistakes=(Mistake("since_renamed", "Old words."),))
    migrate, key = SettleSeat.migrate, SettleSeat.key
    monkeypatch.setattr(SettleSeat, "migrate", lambda detail, version: {**migrate(detail, version), "was": version})
    assert log.attempt(answer_id).question.detail["was"] == FIRST_VERSION
    monkeypatch.setattr(SettleSeat, "key", lambda question: {**key(question), "new_prompt": 0})
    assert verify(log) == (1, [])


def test_an_old_answer_must_keep_its_money(log, record):
    record(FIRST_VERSION, overpaid=77)
    assert "$0.77 overpaid" in verify(log).mismatches[0].problem


def test_todays_answer_must_have_todays_mistakes(log, record):
    record(VERSION, mistakes=(Mistake("made_up", ""),))
    assert "not made_up" in verify(log).mismatches[0].problem


def test_a_round_cannot_be_passed_off_as_older(log, record, tamper):
    record(VERSION)
    tamper(log.path, f"UPDATE rounds SET version = {FIRST_VERSION}")
    assert "edited" in verify(log).mismatches[0].problem


def test_a_round_from_a_newer_version_is_refused(log, new_log, record):
    answer_id = record(VERSION + 1)
    assert "newer version" in verify(log).mismatches[0].problem
    with pytest.raises(LogError, match="newer version"):
        log.attempt(answer_id)
    with pytest.raises(LogError, match="newer version"):
        merge(new_log("other"), log.path)
