import shutil
import sqlite3
import stat
import threading
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from casino_trainer.log import connections, schema
from casino_trainer.log.backup import backup
from casino_trainer.log.queries import Figures
from casino_trainer.log.store import Log, LogError
from casino_trainer.log.verify import verify
from scripts.kill_test import kill_test, next_format

FORMAT_1 = Path(__file__).with_name("format-1.db")


def snapshot(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def refused(path, cause):
    before = snapshot(path.parent)
    with pytest.raises(LogError, match=cause) as raised:
        Log.open(path)
    assert str(path) in str(raised.value)
    assert snapshot(path.parent) == before


@pytest.fixture
def closed(log, sit):
    sit(log, log.add_trainee("Ann"), 20)
    log.close()
    return log.path


def test_only_the_owner_can_read_it(tmp_path):
    with Log.open(tmp_path / "new" / "log.db") as log:
        log.add_trainee("Ann")
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in log.path.parent.iterdir()}
        assert modes == {"log.db": 0o600, "log.db-wal": 0o600, "log.db-shm": 0o600}
        assert (log.value("PRAGMA journal_mode"), log.value("PRAGMA synchronous")) == ("wal", 2)


def test_an_odd_file_name_is_only_a_name(tmp_path):
    for expected in (1, 2):
        with Log.open(tmp_path / "a?mode=ro #1 %41 é.db") as log:
            log.add_trainee("Ann")
            assert len(log.trainees()) == expected


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from([b"", b"SQLite format 3\0"]), st.binary(min_size=1, max_size=2000))
def test_other_files_are_refused_untouched(tmp_path, start, rest):
    (tmp_path / "log.db").write_bytes(start + rest)
    refused(tmp_path / "log.db", "not a Casino Trainer log|damaged")


@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_another_programs_database_is_refused_untouched(tmp_path, tamper, journal):
    tamper(tmp_path / "log.db", f"PRAGMA journal_mode = {journal}; CREATE TABLE recipes (name)")
    refused(tmp_path / "log.db", "not a Casino Trainer log")


def test_a_newer_log_is_refused_untouched(closed):
    with next_format():
        Log.open(closed).close()
    refused(closed, "newer version")


@pytest.mark.parametrize(
    "damage", [lambda b: b[: len(b) // 2], lambda b: b[:20_000] + b"\xff" * 30_000 + b[50_000:]]
)
def test_a_damaged_log_is_refused_untouched(closed, damage):
    closed.write_bytes(damage(closed.read_bytes()))
    refused(closed, "damaged")


def test_a_read_only_log_or_folder_is_refused_untouched(closed):
    for path, mode in ((closed, 0o400), (closed.parent, 0o500)):
        path.chmod(mode)
        refused(closed, "read-only")
        path.chmod(0o700)


def test_a_path_that_cannot_be_a_file_is_refused(closed):
    with pytest.raises(LogError, match="not a file"):
        Log.open(closed.parent)
    with pytest.raises(LogError, match="cannot be used"):
        Log.open(closed / "log.db")


def test_a_locked_log_saves_nothing_until_it_is_free(new_log, attempts, monkeypatch):
    monkeypatch.setattr(connections, "LOCK_WAIT", 0.02)
    log, (attempt,) = new_log("log"), attempts(1)
    sitting = log.start_sitting(log.add_trainee("Ann").id, "table", 1)
    with closing(sqlite3.connect(log.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(LogError, match="locked"):
            log.record(sitting, attempt)
        assert len(new_log("log").trainees()) == 1
    log.record(sitting, attempt)
    assert verify(log) == (1, [])


def test_a_full_disk_loses_nothing_and_the_answer_can_be_saved_again(log, attempts):
    sitting, waiting, saved = log.start_sitting(log.add_trainee("Ann").id, "table", 1), attempts(60), 0
    log.rows(f"PRAGMA max_page_count = {log.value('PRAGMA page_count') + 3}")
    with pytest.raises(LogError, match="disk is full"):
        while True:
            log.record(sitting, waiting[saved])
            saved += 1
    assert verify(log) == (saved, [])
    log.rows("PRAGMA max_page_count = 100000")
    for attempt in waiting[saved:]:
        log.record(sitting, attempt)
    assert verify(log) == (60, [])


def test_two_windows_create_and_write_one_log_at_once(tmp_path, attempts):
    together, errors = threading.Barrier(2), []

    def window(name, given):
        try:
            together.wait()
            with Log.open(tmp_path / "log.db") as log:
                sitting = log.start_sitting(log.add_trainee(name).id, "table", 1)
                for attempt in given:
                    log.record(sitting, attempt)
        except LogError as error:
            errors.append(error)

    threads = [threading.Thread(target=window, args=(name, attempts(30))) for name in ("Ann", "Bob")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    with Log.open(tmp_path / "log.db") as log:
        assert (errors, verify(log)) == ([], (60, []))


def test_a_migration_is_backed_up_first(closed):
    with next_format(), Log.open(closed) as log:
        assert log.value("SELECT count(note) FROM answers") == 20
        (kept,) = log.backup_folder.iterdir()
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
    with Log.open(kept) as old:
        assert verify(old) == (20, [])


def test_a_failed_migration_changes_nothing(closed):
    with next_format():
        schema.migrations(name="broken")(lambda db: db.execute("DROP TABLE no_such_table"))
        with pytest.raises(LogError):
            Log.open(closed)
    with Log.open(closed) as log:
        assert verify(log) == (20, [])


def test_a_backup_is_whole_private_and_overwrites_nothing(log, sit, tmp_path):
    sit(log, log.add_trainee("Ann"), 5)
    dest = tmp_path / "safe" / "copy.db"
    backup(log, dest)
    assert (list(dest.parent.iterdir()), stat.S_IMODE(dest.stat().st_mode)) == ([dest], 0o600)
    before = dest.read_bytes()
    for taken in (dest, log.path):
        with pytest.raises(LogError, match="overwrites nothing"):
            backup(log, taken)
    assert dest.read_bytes() == before
    with Log.open(dest) as copy:
        assert verify(copy) == (5, [])


def test_a_cancelled_backup_leaves_no_file(log, tmp_path):
    def cancel(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        backup(log, tmp_path / "safe" / "copy.db", cancel)
    assert list((tmp_path / "safe").iterdir()) == []


def test_killed_processes_lose_nothing_that_was_acknowledged(tmp_path):
    jobs = ("answers", "merge", "migration", "backup", "restore", "collecting")
    assert kill_test(tmp_path, kills=6, seed=1, jobs=jobs).total() == 6


def test_a_log_of_format_1_opens_and_verifies(tmp_path):
    """Never make format-1.db again: it stands for the logs that people already have."""
    with Log.open(shutil.copy(FORMAT_1, tmp_path)) as log:
        assert verify(log) == (29, [])
        figures = Figures(log)
        assert [
            (t.name, t.employee_id, totals.answers, totals.right) for t, totals in figures.by_trainee().items()
        ] == [
            ("Ann Example", "007", 19, 16),
            ("Zoë Example", "", 10, 8),
        ]
        assert [attempt.status for attempt in figures.exam_attempts()] == ["abandoned", "passed"]
        assert [log.attempt(line.id).verdict.right for line in figures.page(wrong_only=True).lines] == [False] * 5
