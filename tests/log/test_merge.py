import shutil
from itertools import permutations

import pytest

from casino_trainer.engine.table_rules import House
from casino_trainer.log import pins
from casino_trainer.log.backup import backup
from casino_trainer.log.merge import merge
from casino_trainer.log.merge_people import Choices
from casino_trainer.log.queries import Figures
from casino_trainer.log.store import Log, LogError
from casino_trainer.log.verify import verify
from scripts.kill_test import next_format

EVERYTHING = Choices(["erasure", "rename", "clash"])


def tally(log):
    assert verify(log).mismatches == []
    return sorted((t.name, t.employee_id, totals.answers) for t, totals in Figures(log).by_trainee().items())


@pytest.fixture
def clone(new_log, tmp_path):
    def clone(log, name):
        backup(log, tmp_path / f"{name}.db")
        return new_log(name)

    return clone


def test_any_order_and_any_repeats_give_the_same_log(new_log, clone, sit, attempts, exam, contents):
    a, b = new_log("a"), new_log("b")
    ann, cy, di = a.add_trainee("Ann", "E1"), a.add_trainee("Cy"), a.add_trainee("Di", "E4")
    a.add_exam(exam)
    sit(a, ann, 3)
    sit(a, di, 2)
    halfway, given = a.start_sitting(cy.id, "table", 5), attempts(4)
    a.record(halfway, given[0])
    c = clone(a, "c")
    for attempt in given[1:]:
        a.record(halfway, attempt)
    a.end_sitting(halfway, 9)
    a.rename(cy.id, "Cyrus")
    a.erase(di.id)
    c.archive(cy.id)
    c.rename(ann.id, "Ann Lee")
    c.retire_exam(exam)
    sit(b, b.add_trainee("A. Lee", "e1"), 4, exam=exam)
    sit(b, b.add_trainee("Cyrus"), 1)
    sit(b, b.add_trainee("Diana", "E4"), 2)

    results = []
    for number, (first, *rest) in enumerate(permutations((a, b, c))):
        merged = clone(first, f"merged{number}")
        for other in rest:
            merge(merged, other.path, choices=EVERYTHING)
        results.append(contents(merged))
        for other in (first, *rest):
            assert merge(merged, other.path, choices=EVERYTHING)[:3] == (0, 0, 0)
        assert contents(merged) == results[-1] == results[0]
        assert tally(merged) == [("Ann Lee", "E1", 7), ("Cyrus", "", 1), ("Cyrus", "", 4)]
        assert (merged.trainee(cy.id).archived, merged.exams(), len(merged.history(ann.id))) == (True, [], 7)


def test_a_corrected_employee_id_gives_the_same_people_in_any_order(new_log, clone, sit):
    a, b = new_log("a"), new_log("b")
    sit(a, a.add_trainee("Ann", "1"), 1)
    sit(b, bob := b.add_trainee("Bob", "1"), 2)
    corrected = clone(b, "corrected")
    corrected.set_employee_id(bob.id, "2")
    for number, order in enumerate(permutations((a, b, corrected))):
        merged = new_log(f"merged{number}")
        for other in order:
            merge(merged, other.path, choices=EVERYTHING)
        assert tally(merged) == [("Ann", "1", 1), ("Bob", "2", 2)]


def test_a_rename_wins_though_the_clock_was_set_back(new_log):
    a, b = new_log("a", clock=lambda: 9000), new_log("b", clock=lambda: 5)
    ann = a.rename(a.add_trainee("Ann").id, "Zoe")
    merge(b, a.path)
    b.rename(ann.id, "Anne")
    merge(a, b.path, choices=EVERYTHING)
    assert a.trainee(ann.id).name == "Anne"


def test_an_erased_person_stays_out_but_may_be_enrolled_again(new_log, clone, sit):
    a, b = new_log("a"), new_log("b")
    ann = a.add_trainee("Ann")
    sit(a, ann, 2)
    before_her_id = clone(a, "old")
    a.set_employee_id(ann.id, "E1")
    sit(b, b.add_trainee("Ann", "e1"), 3)
    a.erase(ann.id)
    assert [merge(a, other.path).left_out for other in (b, before_her_id)] == [["Ann (e1)"], ["Ann"]]
    assert tally(a) == []
    sit(a, a.add_trainee("Ann Again", "E1"), 1)
    merge(a, b.path)
    assert [each.kind for each in merge(b, a.path, choices=EVERYTHING).applied] == ["erasure"]
    assert tally(a) == tally(b) == [("Ann Again", "E1", 1)]


def test_the_pin_and_house_settings_stay_this_logs_own(new_log):
    a, b, unguarded = new_log("a"), new_log("b"), new_log("c")
    pins.set_supervisor_pin(a, "mine")
    pins.set_supervisor_pin(b, "theirs")
    b.set_house(House(floor_call=None))
    merge(a, b.path, pin="theirs")
    merge(unguarded, b.path, pin="theirs")
    pins.check_supervisor_pin(a, "mine")
    assert (a.house(), pins.has_supervisor_pin(unguarded)) == (House(), False)


def test_a_merge_is_no_way_round_the_other_logs_pin(log, new_log, cli, monkeypatch):
    guarded = new_log("guarded")
    guarded.add_trainee("Ann")
    pins.set_supervisor_pin(guarded, "2468")
    command = ("--log", log.path, "log", "merge", guarded.path)
    for typed in ("", "1111\n"):
        assert (cli(*command, input=typed).exit_code, log.trainees()) == (1, [])
    monkeypatch.setenv("CASINO_TRAINER_PIN", "2468")
    assert "Added 1 trainee," in cli(*command).stdout


def test_the_other_file_is_untouched_whether_closed_crashed_or_older(log, sit, tmp_path):
    with Log.open(tmp_path / "closed" / "log.db") as other:
        sit(other, other.add_trainee("Ann"), 3)
        shutil.copytree(other.path.parent, tmp_path / "crashed")

    def files():
        return {p: p.read_bytes() for p in tmp_path.glob("c*/*") if not p.name.endswith("-shm")}

    other.path.chmod(0o400)
    before = files()
    assert merge(log, tmp_path / "crashed" / "log.db").answers == 3
    assert merge(log, other.path).answers == 0
    with next_format(), Log.open(tmp_path / "later.db") as later:
        assert merge(later, other.path).answers == 3
        assert [path.name[:12] for path in later.backup_folder.iterdir()] == ["before-merge"]
    assert files() == before
    assert list(other.path.parent.iterdir()) == [other.path]


def test_a_merge_that_is_cancelled_or_fills_the_disk_changes_nothing(log, new_log, sit, contents):
    other = new_log("other")
    for name in ("Ann", "Bob", "Cy"):
        sit(other, other.add_trainee(name), 15)
    sit(log, log.add_trainee("Di"), 2)
    before = contents(log)

    def cancel(share):
        if share > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        merge(log, other.path, cancel)
    log.rows(f"PRAGMA max_page_count = {log.value('PRAGMA page_count') + 2}")
    with pytest.raises(LogError, match="full"):
        merge(log, other.path)
    assert (contents(log), tally(log)) == (before, [("Di", "", 2)])


def test_two_copies_that_went_on_with_one_sitting_are_refused(log, clone, attempts):
    sitting, (one, other) = log.start_sitting(log.add_trainee("Ann").id, "table", 1), attempts(2)
    copy = clone(log, "copy")
    log.record(sitting, one)
    copy.record(sitting, other)
    with pytest.raises(LogError, match="disagree"):
        merge(log, copy.path)


def test_the_command_names_what_is_wrong_with_the_other_file(log, cli, tmp_path, tamper):
    (tmp_path / "notes.db").write_text("name,id\n" * 200)
    (tmp_path / "empty.db").touch()
    Log.open(tmp_path / "newer.db").close()
    tamper(tmp_path / "newer.db", "PRAGMA user_version = 999")
    causes = {
        "missing": "no log at",
        "notes": "not a Casino",
        "empty": "is empty",
        "newer": "newer",
        "log": "itself",
    }
    for name, cause in causes.items():
        result = cli("--log", log.path, "log", "merge", tmp_path / f"{name}.db")
        assert (result.exit_code, cause in result.stderr, f"{name}.db" in result.stderr) == (1, True, True)
    assert not (tmp_path / "missing.db").exists()
