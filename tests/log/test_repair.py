import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from casino_trainer.engine.table_rules import House
from casino_trainer.log import pins
from casino_trainer.log.backup import back_up_daily, backup
from casino_trainer.log.backup_folder import kept_copies
from casino_trainer.log.log_errors import DamagedLogError
from casino_trainer.log.losses import repair_notes
from casino_trainer.log.merge import merge
from casino_trainer.log.queries import Figures
from casino_trainer.log.repair import GivenPins, is_damaged, restore, salvage
from casino_trainer.log.salvage import RECOGNISERS
from casino_trainer.log.store import Log, LogError
from casino_trainer.log.verify import verify

FORMAT_1 = Path(__file__).with_name("format-1.db")
PAGE = 4096


def zero_page(path, number):
    with path.open("r+b") as file:
        file.seek((number - 1) * PAGE)
        file.write(bytes(PAGE))


def page_of(path, table):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).fetchone()[0]


def page_with(path, text):
    return path.read_bytes().rindex(text) // PAGE + 1


def state(path):
    with Log.open(path) as log:
        answers, mismatches = verify(log)
        assert (mismatches, Figures(log).totals().answers) == ([], answers)
        return [trainee.name for trainee in log.trainees()], answers


@pytest.fixture
def saved(log, sit, tmp_path):
    """A backup with Ann's 3 answers. The log has since gained Bo's 2."""
    sit(log, log.add_trainee("Ann", "E1"), 3)
    backup(log, tmp_path / "saved.db")
    sit(log, log.add_trainee("Bo", "E2"), 2)
    return tmp_path / "saved.db"


@pytest.fixture
def full(log, sit, exam, tmp_path):
    """A closed log of 44 answers, with a copy beside it."""
    ann = log.add_trainee("Ann", "E1")
    log.set_house(House(floor_call=None))
    log.erase(log.add_trainee("Gone").id)
    sit(log, ann, 40, wrong={3})
    sit(log, ann, 4, exam=exam)
    backup(log, tmp_path / "copy.db")
    log.close()
    return log.path


def test_a_restore_keeps_what_it_replaces_is_recorded_and_can_be_undone(log, saved):
    restored = restore(log.path, saved)
    assert (verify(log), state(restored.replaced)) == ((3, []), (["Ann", "Bo"], 5))
    restore(log.path, restored.replaced)
    assert (verify(log), ["Restored from" in note for note in repair_notes(log)]) == ((5, []), [True, True])
    assert "saved.db" in repair_notes(log)[0]


def test_a_crashed_logs_wal_is_not_played_into_the_restored_one(log, saved, tmp_path, cli):
    crashed = tmp_path / "crashed" / "log.db"
    crashed.parent.mkdir()
    for ending in ("", "-wal"):
        shutil.copy(f"{log.path}{ending}", f"{crashed}{ending}")
    assert "Restored 1 trainee and 3 answers" in cli("--log", crashed, "log", "restore", saved).stdout
    assert (state(crashed), state(kept_copies(crashed)[0].path)) == ((["Ann"], 3), (["Ann", "Bo"], 5))


@pytest.mark.parametrize("ruin", [lambda b: bytes(len(b)), lambda b: b[: len(b) // 2], lambda b: b"x"])
def test_a_ruined_log_is_restored_and_kept(log, saved, ruin):
    log.close()
    log.path.write_bytes(ruined := ruin(log.path.read_bytes()))
    restore(log.path, saved)
    assert state(log.path) == (["Ann"], 3)
    assert [copy.path.read_bytes() for copy in kept_copies(log.path) if copy.reason == "damaged"] == [ruined]


def test_a_bad_backup_changes_nothing(log, saved, tmp_path, tamper):
    hostile = shutil.copy(saved, tmp_path / "hostile.db")
    tamper(hostile, "INSERT INTO user_files VALUES ('paytables/../../x.toml', 'x')")
    zero_page(saved, page_of(saved, "rounds"))
    causes = {saved: "damaged", hostile: "no pay table", tmp_path / "no.db": "no log", log.path: "itself"}
    for source, cause in causes.items():
        with pytest.raises(LogError, match=cause):
            restore(log.path, source)
    assert (verify(log), kept_copies(log.path)) == ((5, []), [])


def test_a_backup_carries_pay_tables_and_settings_to_a_new_pc(log, home, tmp_path, monkeypatch):
    files = {"paytables/double-draw/ours.toml": "name = 'Ours'", "preferences.ini": "[General]\nseats=3"}
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
    log.set_house(House(floor_call=None))
    backup(log, tmp_path / "saved.db")
    monkeypatch.setenv("CASINO_TRAINER_HOME", str(new := tmp_path / "new"))
    assert restore(new / "log.db", tmp_path / "saved.db").files == list(files)
    assert {name: (new / name).read_text() for name in files} == files
    (new / "preferences.ini").write_text("changed")
    restore(new / "log.db", restore(new / "log.db", tmp_path / "saved.db").replaced)
    assert (new / "preferences.ini").read_text() == "changed"
    with Log.open(new / "log.db") as restored:
        assert restored.house() == House(floor_call=None)


def test_a_restore_takes_todays_pin_and_keeps_it(log, tmp_path, cli):
    pins.set_supervisor_pin(log, "first")
    backup(log, tmp_path / "saved.db")
    pins.reset_supervisor_pin(log, "second")
    log.add_trainee("Ann")
    for typed, code, left in (("", 1, 1), ("first\n", 1, 1), ("second\n", 0, 0)):
        result = cli("--log", log.path, "log", "restore", tmp_path / "saved.db", input=typed)
        assert (result.exit_code, len(log.trainees())) == (code, left)
    pins.check_supervisor_pin(log, "second")
    assert len(pins.resets(log)) == 1
    with pytest.raises(pins.OtherPinNeededError):
        restore(tmp_path / "new.db", tmp_path / "saved.db")


def test_a_restore_brings_back_nobody_who_was_erased(log, saved):
    log.erase(log.trainees()[0].id)
    assert restore(log.path, saved).left_out == ["Ann"]
    assert (log.trainees(), b"Ann" in log.path.read_bytes()) == ([], False)


def test_restoring_the_wrong_log_by_mistake_erases_nobody(log, saved, new_log):
    wrong = new_log("wrong")
    wrong.erase(wrong.add_trainee("Ann", "E1").id)
    replaced = restore(log.path, wrong.path).replaced
    log.erase(log.add_trainee("Cy").id)
    restore(log.path, replaced)
    assert state(log.path) == (["Ann", "Bo"], 5)


def test_erasure_reaches_the_backups_of_a_backup(log):
    ann = log.add_trainee("Quillfeather")
    with Log.open(back_up_daily(log)) as opened:
        nested = back_up_daily(opened)
    log.erase(ann.id)
    assert b"Quillfeather" not in nested.read_bytes()


def test_erasure_reaches_every_kept_copy(log, saved, new_log):
    log.rename(log.trainees()[0].id, "Quillfeather")
    back_up_daily(log)
    merge(log, saved)
    log.close()
    zero_page(log.path, page_of(log.path, "words"))
    restore(log.path, kept_copies(log.path)[0].path)
    copies = kept_copies(log.path)
    assert {copy.reason for copy in copies} == {"daily", "before-merge", "before-restore", "damaged"}
    zero_page(copies[-1].path, page_of(copies[-1].path, "answers"))
    log = new_log("log")
    log.erase(log.trainees()[1].id)
    assert [path for path in log.backup_folder.iterdir() if b"Quillfeather" in path.read_bytes()] == []
    assert [state(copy.path) for copy in kept_copies(log.path)] == [(["Bo"], 2)] * 2


@pytest.mark.parametrize("table", ["sqlite_master", "answers", "tallies", "sqlite_autoindex_answers_1"])
def test_salvage_loses_nothing_to_a_page_that_holds_no_record(full, contents, table, tmp_path):
    zero_page(full, 1 if table == "sqlite_master" else page_of(full, table))
    assert salvage(full)[:2] == (44, 0)
    with Log.open(full) as log, Log.read(tmp_path / "copy.db") as before:
        assert (contents(log), log.house(), verify(log)) == (contents(before), before.house(), (44, []))


def test_salvage_knows_every_table_that_holds_something_of_its_own(log):
    derived = {"tallies", "words", "standings", "pin_tries", "lost", "user_files", "posted", "_sqlite_migrations"}
    assert {name for (name,) in log.rows("SELECT name FROM sqlite_master WHERE type = 'table'")} == {
        *RECOGNISERS,
        *derived,
    }


@pytest.mark.parametrize("held", ["answers", "rounds", "rules", "trainees", "sittings", "exams"])
def test_what_salvage_lost_is_counted_and_a_merge_brings_it_back(full, contents, held, tmp_path):
    one_row = {"answers": "SELECT seal FROM answers", "rounds": "SELECT id FROM rounds"}
    with Log.read(full) as log:
        text = log.value(one_row[held]).encode() if held in one_row else None
    number = page_with(full, text) if text else page_of(full, held)
    zero_page(full, number)
    answers, lost, _ = salvage(full)
    assert (answers + lost, lost > 0) == (44, held in ("answers", "sittings", "exams"))
    assert state(full)[1] == answers
    with Log.open(full) as log, Log.read(tmp_path / "copy.db") as before:
        assert (f"answers {lost}" in repair_notes(log)[-1]) == bool(lost)
        assert merge(log, before.path).answers == lost
        assert (contents(log), verify(log), len(repair_notes(log))) == (contents(before), (44, []), 1)


def test_salvage_fills_gaps_from_the_daily_backup_and_keeps_what_came_later(full, sit):
    with Log.open(full) as log:
        back_up_daily(log)
        sit(log, log.trainees()[0], 2)
    for table in ("trainees", "rules", "settings"):
        zero_page(full, page_of(full, table))
    assert (salvage(full)[:2], state(full)) == ((46, 0), (["Ann"], 46))


def test_salvage_reads_the_write_ahead_log_of_a_crash(log, saved, tmp_path):
    crashed = tmp_path / "crashed.db"
    shutil.copy(f"{log.path}-wal", f"{crashed}-wal")
    crashed.write_bytes(b"\xff" * PAGE * 2)
    with Path(f"{crashed}-wal").open("r+b") as wal:
        wal.write(b"\0")  # SQLite now passes over the whole file
    assert (salvage(crashed).answers, state(crashed)) == (5, (["Ann", "Bo"], 5))


def test_salvage_reads_format_1(tmp_path, cli):
    zero_page(path := Path(shutil.copy(FORMAT_1, tmp_path / "old.db")), 1)
    assert "salvaged: 29. Known to be lost: 0." in cli("--log", path, "log", "salvage").stdout
    assert "Salvaged" in json.loads(cli("--log", path, "log", "verify", "--json").stdout)["repairs"][0]
    assert state(path)[1] == 29


def test_salvage_takes_the_pin_and_leaves_a_whole_log_alone(full):
    with pytest.raises(LogError, match="not damaged"):
        salvage(full)
    with Log.open(full) as log:
        pins.set_supervisor_pin(log, "2468")
    zero_page(full, 1)
    for given in (GivenPins(), GivenPins("1111")):
        with pytest.raises(pins.PinError):
            salvage(full, given=given)
    assert (is_damaged(full), kept_copies(full)) == (True, [])
    assert salvage(full, given=GivenPins("2468")).answers == 44


def test_a_large_damaged_log_is_not_backed_up_as_good_and_is_salvaged_while_open(full, monkeypatch, tmp_path):
    monkeypatch.setattr("casino_trainer.log.file.CHECKED_ON_OPENING", 0)
    zero_page(full, page_of(full, "answers"))
    with Log.open(full) as log:
        with pytest.raises(DamagedLogError):
            backup(log, tmp_path / "out" / "bad.db")
        assert list((tmp_path / "out").iterdir()) == []
        salvage(full)
        assert verify(log) == (44, [])


def test_a_blank_end_of_a_long_row_is_damage(log, tmp_path):
    log.set_setting("long", "x" * 9000 + "the end")
    log.close()
    zero_page(log.path, page_with(log.path, b"the end"))
    assert is_damaged(log.path)
