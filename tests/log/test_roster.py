import sqlite3
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from casino_trainer.core.errors import InputError
from casino_trainer.log import connections, pins
from casino_trainer.log.queries import Figures
from casino_trainer.log.roster import clean_name
from casino_trainer.log.store import Log, LogError
from casino_trainer.log.verify import verify
from scripts.kill_test import next_format


def listed(log):
    return [(trainee.name, trainee.employee_id) for trainee in log.trainees()]


def traces(folder):
    found = b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
    return [word for word in (b"Quillfeather", b"Xanthippe", b"EMP-90210", b"emp-90210") if word in found]


def test_names_stay_text_and_may_be_shared(log):
    for name in ("=1+1", "<b>", "'; DROP TABLE trainees; --", "  李  雷 ", "Ann", "Ann"):
        log.add_trainee(name)
    assert [name for name, _ in listed(log)] == ["'; DROP TABLE trainees; --", "<b>", "=1+1", "Ann", "Ann", "李 雷"]


@pytest.mark.parametrize("person", [(" ", ""), ("x" * 101, ""), ("Ann", "1" * 41), ("A\0nn", ""), ("\ud800", "")])
def test_bad_names_and_ids_are_refused(log, person):
    with pytest.raises(InputError):
        log.add_trainee(*person)
    assert listed(log) == []


@given(st.text(st.characters(), max_size=120))
def test_a_name_is_refused_or_comes_out_stable(text):
    try:
        name = clean_name(text)
    except InputError:
        return
    assert clean_name(name) == name != ""


def test_an_employee_id_belongs_to_one_person_unless_they_are_joined(log, sit):
    listed_ann, typed_ann = log.add_trainee("Ann Lee", "e7"), log.add_trainee("Ann Lee")
    log.add_trainee("Bob", "e007")
    with pytest.raises(InputError, match="belongs to Ann Lee"):
        log.add_trainee("Cy", "E7")
    with pytest.raises(InputError, match="belongs to Ann Lee"):
        log.set_employee_id(typed_ann.id, "E7")
    sit(log, listed_ann, 2)
    sit(log, typed_ann, 3)
    log.set_employee_id(typed_ann.id, "e7", join=True)
    assert listed(log) == [("Ann Lee", "e7"), ("Bob", "e007")]
    assert len(log.history(listed_ann.id)) == len(log.history(typed_ann.id)) == 5
    with pytest.raises(InputError, match="together"):
        log.set_employee_id(typed_ann.id, "")


def test_rename_archive_and_restore(log, sit):
    ann = log.add_trainee("Ann")
    sit(log, ann, 1)
    assert not log.is_shared
    log.rename(ann.id, "Anne")
    log.archive(ann.id)
    assert (listed(log), log.last_trainee()) == ([], None)
    assert log.trainees(archived=True) == [ann._replace(name="Anne", archived=True)]
    log.add_trainee("Bob")
    assert log.is_shared
    assert log.restore(ann.id) == log.last_trainee() == ann._replace(name="Anne")
    assert verify(log) == (1, [])


def test_an_import_matches_by_id_and_counts_namesakes(log):
    log.add_trainee("BOB", "02")
    people = [("Ann", "01"), ("Ann", ""), ("ann", ""), ("Bob", "02"), ("Bob", "2"), ("Ann", "01")]
    first = log.import_class(people)
    assert (len(first.added), [trainee.name for trainee in first.known]) == (4, ["BOB"])
    assert log.import_class(reversed(people)).added == []
    assert len(log.import_class([*people, ("ANN", "")]).added) == 1


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from([("Ann", ""), ("Ann", "1"), ("ANN", "2"), ("Bob", ""), ("Bob", "a"), ("Bob", "A")]))
)
def test_importing_twice_adds_nobody_twice(log, people):
    log.import_class(people)
    assert log.import_class(people).added == []


@pytest.mark.parametrize("fault", [("", "9"), ("Bob", "1")])
def test_a_list_with_a_fault_adds_nobody(log, fault):
    with pytest.raises(InputError):
        log.import_class([("Ann", "1"), fault])
    assert listed(log) == []


def test_erasing_leaves_no_trace_in_the_file_its_wal_or_its_backups(log, sit, tmp_path):
    gone, bob = log.add_trainee("Xanthippe", "EMP-90210"), log.add_trainee("Bob")
    log.import_class((f"Person {number}", str(number)) for number in range(300))
    log.rename(gone.id, "Quillfeather")
    pins.set_trainee_pin(log, gone.id, "1234")
    sit(log, gone, 6)
    sit(log, bob, 4)
    log.close()
    with next_format(), Log.open(log.path) as log, Log.open(log.path) as second_window:
        (kept,) = log.backup_folder.iterdir()
        (log.backup_folder / ".killed.part").write_bytes(kept.read_bytes())
        assert traces(log.backup_folder)
        log.erase(gone.id)
        with Log.open(kept) as backup:
            for each in (second_window, backup):
                assert (verify(each), Figures(each).totals().answers, len(each.trainees())) == ((4, []), 4, 301)
                assert each.value("SELECT count(*) FROM rounds") == each.value(
                    "SELECT count(DISTINCT round) FROM answers"
                )
        assert traces(tmp_path) == []
        assert gone.id.encode() not in log.path.read_bytes()


def test_an_erasure_that_a_reader_holds_up_is_finished_at_the_next_opening(new_log, monkeypatch, tmp_path):
    monkeypatch.setattr(connections, "LOCK_WAIT", 0.02)
    log = new_log("log")
    gone = log.add_trainee("Quillfeather")
    with closing(sqlite3.connect(log.path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM trainees").fetchall()
        with pytest.raises(LogError, match="traces of them may remain"):
            log.erase(gone.id)
    assert listed(new_log("log")) == []
    assert traces(tmp_path) == []


def test_a_window_whose_trainee_was_erased_is_told(log, attempts):
    ann = log.add_trainee("Ann")
    sitting = log.start_sitting(ann.id, "table", 1)
    log.erase(ann.id)
    with pytest.raises(LogError, match="erased"):
        log.record(sitting, attempts(1)[0])
