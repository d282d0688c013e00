import json
import shutil
from pathlib import Path

import pytest

from casino_trainer.core.errors import InputError
from casino_trainer.log.merge import merge, preview_merge
from casino_trainer.log.merge_people import Choices
from casino_trainer.log.store import Log
from casino_trainer.log.trainee_row import TraineeRow
from casino_trainer.log.twins import keep_apart, possible_twins
from casino_trainer.log.verify import verify


def totals(log):
    assert verify(log).mismatches == []
    return sorted(log.rows("SELECT trainee, employee_id, answers FROM trainee_totals"))


@pytest.fixture
def pc(new_log):
    return new_log("pc")


def test_an_erasure_on_another_pc_is_named_and_skipped_until_it_is_applied(log, pc, sit, cli):
    sit(log, log.add_trainee("Ann Lee", "E1"), 3)
    pc.erase(pc.add_trainee("Ann Lee", "E1").id)
    command = ("--log", log.path, "log", "merge", pc.path)
    assert "Skipped erasure: Ann Lee (E1) was erased in the other log, and has 3 answers" in cli(*command).stdout
    log.erase(log.add_trainee("Someone Else").id)
    with Log.read(json.loads(cli(*command, "--json").stdout)["backup"]) as before:
        assert totals(log) == totals(before) == [("Ann Lee", "E1", 3)]
    assert "Applied erasure: Ann Lee" in cli(*command, "--apply", "erasures").stdout
    assert totals(log) == []
    assert not any(b"Ann Lee" in path.read_bytes() for path in log.backup_folder.iterdir())


def test_an_erasure_on_one_pc_does_not_shut_out_the_answers_of_the_next(log, pc, new_log, sit):
    pc.erase(pc.add_trainee("Ann", "E1").id)
    sit(next_pc := new_log("next"), next_pc.add_trainee("Ann", "E1"), 2)
    for other in (pc, next_pc):
        merge(log, other.path)
    assert totals(log) == [("Ann", "E1", 2)]


def test_a_rename_is_held_back_while_the_answers_come(log, pc, sit):
    ann = log.add_trainee("Ann", "E1")
    merge(pc, log.path)
    sit(pc, pc.set_employee_id(pc.rename(ann.id, "Zed").id, "E9"), 2)
    assert [each.text for each in merge(log, pc.path).skipped] == ["Ann (E1) is Zed (E9) in the other log."]
    assert totals(log) == [("Ann", "E1", 2)]
    merge(log, pc.path, choices=Choices(["rename"]))
    log.rename(ann.id, "Zed Lee")
    assert (merge(log, pc.path).skipped, totals(log)) == ([], [("Zed Lee", "E9", 2)])


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        (Choices(), [("Ann Lee", "1", 1), ("Bo", "2", 3)]),
        (Choices(apply=["clash"]), [("Bo", "2", 3), ("Cy Diaz", "1", 3)]),
        (Choices(apart=["clash"]), [("Ann Lee", "1", 1), ("Bo", "2", 3), ("Cy Diaz", "", 2)]),
    ],
)
def test_two_names_with_one_id_are_a_clash(log, pc, sit, choices, expected):
    sit(log, log.add_trainee("Ann Lee", "1"), 1)
    log.add_trainee("Bo", "2")
    sit(pc, pc.add_trainee("Cy Diaz", "1"), 2)
    sit(pc, pc.add_trainee("BO", "2"), 3)
    preview = preview_merge(log, pc.path)
    assert (preview[:3], len(totals(log))) == ((0, 1, 3), 2)
    assert "is Ann Lee here, but Cy Diaz in the other log, with 2 answers" in preview.skipped[0].text
    merge(log, pc.path, choices=choices)
    assert (merge(log, pc.path).answers, totals(log)) == (0, expected)


def test_people_who_were_fused_on_another_pc_are_a_clash_here(log, pc, new_log, sit):
    log.add_trainee("Ann Lee", "1")
    sit(pc, pc.add_trainee("Cy Diaz", "1"), 2)
    merge(pc, log.path, choices=Choices(["clash"]))
    assert [each.kind for each in merge(log, pc.path).skipped] == ["clash"]
    assert totals(log) == [("Ann Lee", "1", 0)]


@pytest.mark.parametrize("placeholder", ["N/A", "n.a.", "TBD", "-", "?", "#N/A", "pending", "None"])
def test_a_placeholder_is_no_id(log, pc, placeholder):
    log.import_class([("Bo Chan", placeholder), ("Di Fox", placeholder)])
    pc.import_class([("Cy Diaz", placeholder)])
    assert merge(log, pc.path).skipped == []
    assert totals(log) == [("Bo Chan", "", 0), ("Cy Diaz", "", 0), ("Di Fox", "", 0)]


def test_people_whom_format_1_fused_by_a_placeholder_are_parted(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("format-1.db"), tmp_path / "old.db"))
    with Log.edit_copy(path) as old:
        names = {"a": "Bo Chan", "b": "Cy Diaz", "c": "Bo Chan"}
        old.put_trainees(TraineeRow(key, name, 0.0, "N/A", "#n/a").sealed() for key, name in names.items())
    with Log.open(path) as log:
        assert [row[0] for row in totals(log) if row[1] == "N/A"] == ["Bo Chan", "Cy Diaz"]
        assert log.import_class([("Cy Diaz", "N/A")]).added == []


def test_an_import_names_both_people_who_share_an_id_and_changes_nothing(log):
    log.import_class([("Ann Lee", "1"), ("Bo Chan", "2")])
    with pytest.raises(InputError, match=r"(?s)Ann Lee.*Cy Diaz.*Bo Chan.*Dee Fox"):
        log.import_class([("Cy Diaz", "1"), ("Dee Fox", "2"), ("Eve Gray", "3")])
    assert len(log.trainees()) == 2


def test_someone_who_typed_their_name_first_is_offered_and_joined(log, sit, cli):
    sit(log, log.add_trainee("jose"), 2)
    log.add_trainee("Ann Lee")
    log.import_class([("José Núñez", "E1"), ("Ann Lee", "E2"), ("Bo Lee", "E3")])
    ann, jose = possible_twins(log)
    assert (ann.listed.employee_id, jose.listed.employee_id) == ("E2", "E1")
    keep_apart(log, ann)
    (offer,) = cli("--log", log.path, "log", "join").stdout.splitlines()
    assert "drop employee ID" in cli("--log", log.path, "log", "join", "E1", "jose").stderr
    assert cli("--log", log.path, *offer.split()[-4:]).stdout == "Joined as José Núñez (E1).\n"
    assert (possible_twins(log), totals(log)[-1]) == ([], ("José Núñez", "E1", 2))
