import errno
import json
import shutil
import sqlite3
import threading
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from casino_trainer.core.errors import TrainerError
from casino_trainer.log import connections, pins
from casino_trainer.log.backup import back_up_daily, backup, keep_backup
from casino_trainer.log.backup_folder import BEFORE_MERGE, kept_copies
from casino_trainer.log.connections import sqlite_uri
from casino_trainer.log.merge import merge
from casino_trainer.log.store import Log, LogError
from casino_trainer.log.verify import verify


@contextmanager
def disk_full_at(size):
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_one_backup_a_day_thins_out_to_weeks_and_months(new_log):
    now = [datetime(2027, 1, 1, 9)]
    log = new_log("log", clock=lambda: now[0].timestamp())
    assert back_up_daily(log) is None
    log.add_trainee("Ann")
    for day in [*range(0, 200, 10), *range(200, 210)]:
        now[0] = datetime(2027, 1, 1, 9) + timedelta(day)
        assert back_up_daily(log) and not back_up_daily(log)
    assert [f"{copy.made:%m-%d}" for copy in kept_copies(log.path)] == [
        *(f"07-{day}" for day in range(29, 22, -1)),
        *("07-20", "07-10", "06-30", "06-10", "05-01", "04-01", "03-02", "02-10"),
    ]


def test_the_log_before_a_classroom_was_collected_outlasts_its_merges(log):
    made = [keep_backup(log, BEFORE_MERGE) for _ in range(6)]
    assert [copy.path for copy in kept_copies(log.path)] == [made[5], made[4], made[3], made[0]]
    merge(log, made[3])
    assert made[3].exists()


def test_a_command_that_changes_the_log_makes_the_days_backup(cli, tmp_path):
    cli("--log", tmp_path / "log.db", "roster", "add", "Ann")
    (daily,) = json.loads(cli("--log", tmp_path / "log.db", "log", "backups", "--json").stdout)
    assert "Ann" in cli("--log", daily["path"], "roster", "list").stdout


@pytest.mark.parametrize("old", [False, True])
def test_a_read_only_backup_is_verified_and_reported_on_untouched(log, sit, cli, tmp_path, monkeypatch, old):
    sit(log, log.add_trainee("Ann"), 29)
    pins.set_supervisor_pin(log, "2468")
    backup(log, dest := tmp_path / "stick" / "copy.db")
    if old:
        shutil.copy(Path(__file__).with_name("format-1.db"), dest)
    before = dest.read_bytes()
    dest.chmod(0o400)
    dest.parent.chmod(0o500)
    assert old or cli("--log", dest, "log", "verify", input="1111\n").exit_code == 1
    monkeypatch.setenv("CASINO_TRAINER_PIN", "2468")
    assert "29 answers: no mismatches" in cli("--log", dest, "log", "verify").stdout
    assert (
        sum(row["answers"] for row in json.loads(cli("--log", dest, "report", "--json").stdout)["trainees"]) == 29
    )
    assert "read-only" in cli("--log", dest, "roster", "add", "Bo").stderr
    assert (list(dest.parent.iterdir()), dest.read_bytes()) == ([dest], before)
    dest.parent.chmod(0o700)


def test_a_failed_rename_leaves_nothing_in_the_way_of_a_retry(log, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EIO, "Input/output error")

    dest = tmp_path / "safe" / "copy.db"
    with monkeypatch.context() as patched, pytest.raises(TrainerError):
        patched.setattr("os.replace", refuse)
        backup(log, dest)
    assert list(dest.parent.iterdir()) == []
    backup(log, dest)


def test_a_full_disk_is_named_and_loses_nothing(log, attempts, tmp_path):
    sitting, (attempt,) = log.start_sitting(log.add_trainee("Ann").id, "table", 1), attempts(1)
    with disk_full_at(40_000):
        with pytest.raises(LogError, match=r"log\.db .*disk is full"):
            log.record(sitting, attempt)
        with pytest.raises(LogError, match=r"backup .*copy\.db .*disk is full"):
            backup(log, tmp_path / "safe" / "copy.db")
    log.record(sitting, attempt)
    assert (verify(log), list((tmp_path / "safe").iterdir())) == ((1, []), [])


def test_commits_reach_the_disk_on_macos(log):
    assert (log.value("PRAGMA fullfsync"), log.value("PRAGMA checkpoint_fullfsync")) == (1, 1)


def test_a_windows_share_is_no_host(log):
    assert sqlite_uri(PureWindowsPath(r"\\pit\class #1\log.db")) == "file:////pit/class%20%231/log.db"
    assert sqlite_uri(PureWindowsPath(r"C:\Logs\log.db")) == "file:///C:/Logs/log.db"
    with closing(sqlite3.connect(sqlite_uri(PurePosixPath(f"/{log.path.as_posix()}")), uri=True)) as db:
        assert db.execute("SELECT count(*) FROM trainees").fetchone() == (0,)


def test_a_job_writes_through_the_windows_connection_while_the_window_reads_on(log, monkeypatch):
    monkeypatch.setattr(connections, "LOCK_WAIT", 0.02)
    writing, may_finish, used = threading.Event(), threading.Event(), []

    def job():
        with Log.borrow(log.path) as borrowed, borrowed.writing() as db:
            used.append(db)
            borrowed.add_trainee("Ann")
            writing.set()
            may_finish.wait(30)

    (thread := threading.Thread(target=job)).start()
    assert writing.wait(30) and log.trainees() == []
    with pytest.raises(LogError, match="locked"):
        log.add_trainee("Bo")
    may_finish.set()
    thread.join()
    assert (used, len(log.trainees())) == ([log.db], 1)
    with Log.borrow(log.path) as borrowed, pytest.raises(sqlite3.OperationalError, match="readonly"):
        borrowed.db.execute("DELETE FROM trainees")
