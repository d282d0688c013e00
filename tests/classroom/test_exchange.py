import json
import shutil
from dataclasses import replace

import pytest

from casino_trainer.classroom import class_setup
from casino_trainer.classroom.board import class_board
from casino_trainer.classroom.class_folder import ClassFolder, FolderAwayError
from casino_trainer.classroom.class_keys import key_file
from casino_trainer.classroom.exchange import Exchange
from casino_trainer.classroom.member_side import Presence, ShutOutError
from casino_trainer.classroom.profile import HouseProfile, house_profile, set_house_profile
from casino_trainer.core.errors import InputError
from casino_trainer.engine.table_rules import House
from casino_trainer.games import rules_for
from casino_trainer.log import pins, standings
from casino_trainer.log.audit_trail import events
from casino_trainer.log.backup import backup
from casino_trainer.log.class_role import class_role
from casino_trainer.log.exam_openings import open_exam
from casino_trainer.log.finished_lessons import finish_lesson, finished_lessons
from casino_trainer.log.guests import add_guest, approve_guest, waiting_guests
from casino_trainer.log.log_errors import LogError
from casino_trainer.log.merge import merge
from casino_trainer.log.one_time_codes import issue_slips, redeem_slip
from casino_trainer.log.queries import Figures
from casino_trainer.log.repair import GivenPins, restore
from casino_trainer.log.rows import SELECT_ANSWERS, AnswerRow
from casino_trainer.log.verify import verify
from tests.class_kit import GAME, practise, short_exam, sit
from tests.classroom_kit import PIN, School, count, records


def answers_by_name(log):
    return {person.name: totals.answers for person, totals in Figures(log).by_trainee().items() if totals.answers}


def test_the_roster_profile_and_exams_go_out_and_results_come_back(school):
    table = replace(rules_for(GAME, "uk").paytable, name="Our pit")
    profile = HouseProfile("Lakeside", (GAME.id,), {GAME.id: table}, House(table_minimum=10_00))
    set_house_profile(school.boss, profile)
    open_exam(school.boss, short_exam())
    school.sync(school.boss)
    one, two = school.join("one"), school.join("two")
    assert one.trainees() == school.boss.trainees() and [exam.name for exam in one.exams()] == ["Sign-off"]
    assert house_profile(one) == profile and house_profile(one).rules(GAME).pays.name == "Our pit"
    practise(one, school.people[0], [0, 500, 0])
    assert (school.sync(one).sent, school.sync(one).sent) == (3, 0)
    assert (school.sync(school.boss).received, school.sync(school.boss).received) == (3, 0)
    school.settle(one, two)
    assert (count(school.boss), count(two)) == (3, 0) and verify(school.boss) == (3, [])
    assert not school.files("results*")


def test_a_pc_brings_its_history_matched_by_employee_id(school):
    old = school.open("old")
    ann, stranger, other = (old.add_trainee(*each) for each in (("ann lee", "0412"), ("Di", "9"), ("Zed", "0413")))
    practise(old, ann, [0, 0])
    practise(old, stranger, [0])
    practise(old, other, [0] * 4)
    sit(old, ann, short_exam(), 3)
    school.settle(school.join("old", old))
    assert answers_by_name(school.boss) == {"Ann Lee": 5, "Di": 1, "Zed": 4} and count(old) == 10
    assert [(guest.trainee.name, guest.employee_id) for guest in waiting_guests(school.boss)] == [("Zed", "0413")]
    assert [person.name for person in old.trainees()] == ["Ann Lee", "Bo Diaz", "Cy Okafor", "Di"]
    (attempt,) = Figures(school.boss).exam_attempts()
    assert (attempt.status, attempt.passed, attempt.oversight.pc) == ("unsupervised", False, "old")


def test_a_long_history_goes_in_parcels_and_is_regraded_in_other_processes(school, monkeypatch):
    monkeypatch.setattr("casino_trainer.classroom.collector.BACKLOG_BYTES", 0)
    monkeypatch.setattr("casino_trainer.log.parcels.PARCEL_ANSWERS", 4)
    pc = school.join("pc")
    for size in (4, 9, 1):
        practise(pc, school.people[0], [0] * size)
    assert school.sync(pc).sent == school.sync(school.boss).received == 14
    assert verify(school.boss) == (14, []) and records(school.boss) == records(pc)


def test_nothing_in_the_folder_can_be_read_without_a_key(school):
    pc = school.join("desk-seven")
    practise(pc, school.people[0], [0])
    school.sync(pc)
    school.sync(school.boss)
    everything = b"".join(path.name.encode() + path.read_bytes() for path in school.files())
    for secret in ("Ann Lee", "Spring intake", "desk-seven", "build_payout", school.people[0].id):
        assert secret.encode() not in everything
    (parcel,) = (
        file
        for file in ClassFolder(school.folder, class_setup.keys_of(school.boss).id).look("pc-")
        if file.name == "results-000002"
    )
    with pytest.raises(Exception, match="decrypt"):
        class_setup.keys_of(school.join("other")).unseal(parcel.body())


@pytest.mark.parametrize("place", [0, 12, 25, 38])
def test_a_mistyped_code_joins_nothing(school, place):
    code, log = school.codes.join_code, school.open("pc")
    with pytest.raises(InputError, match="code"):
        class_setup.join_class(log, school.folder, f"{code[:place]}{'XY'[code[place] == 'X']}{code[place + 1 :]}")
    assert class_role(log) is None
    assert class_setup.join_class(log, school.folder, code.lower().replace("-", " ").replace("0", "o"))


def test_edited_cut_and_foreign_files_are_refused_by_name(school, tmp_path):
    pc = school.join("pc")
    school.settle(pc)
    practise(pc, school.people[0], [0, 0])
    school.sync(pc)
    (parcel,) = school.files("results*")
    whole = parcel.read_bytes()
    parcel.write_bytes(whole[:-1] + bytes([whole[-1] ^ 1]))
    parcel.with_name("half.ctc").write_bytes(whole[:-40])
    parcel.with_name("notes.txt").write_text("hello")
    parcel.with_name("desktop.ini").write_text("[Shell]")
    other = School(tmp_path / "other")
    shutil.copy(other.files("roster.ctc")[0], parcel.with_name("theirs.ctc"))
    other.close()
    result = school.sync(school.boss)
    assert result.received == 0
    assert {each.file.split("/")[1]: each.reason.split(".")[0] for each in result.refused} == {
        parcel.name: "was changed after it was signed",
        "half.ctc": "is cut short",
        "notes.txt": "is not a file of Casino Trainer's",
        "theirs.ctc": "belongs to another class",
    }
    school.settle(pc)
    assert count(school.boss) == 2 and parcel.with_name("notes.txt").exists()


def test_a_pc_cannot_pass_for_the_supervisor(school):
    cheat, pc = school.join("cheat"), school.join("pc")
    keys, settings = class_setup.keys_of(cheat), class_setup.class_settings(cheat)
    folder = ClassFolder(school.folder, settings["class"])
    folder.write(keys, "house", {"serial": 9e9, "key": ""}, b"anything")
    folder.place(keys.id, "house").replace(folder.place(settings["class"], "house"))
    (refusal,) = school.sync(pc).refused
    assert refusal.file.endswith("house.ctc") and refusal.reason == "is not signed by the supervisor"


def test_marks_are_worked_out_again_on_arrival(school):
    pc = school.join("pc")
    practise(pc, school.people[0], [500])
    row = AnswerRow.read(pc.rows(SELECT_ANSWERS)[0])
    forged = row._replace(marks=row.marks._replace(correct=1, overpaid=0, mistakes="")).sealed()
    pc.db.execute("UPDATE answers SET correct = 1, overpaid = 0, mistakes = '', seal = ?", (forged[-1],))
    school.settle(pc)
    totals = Figures(school.boss).totals()
    assert (totals.right, totals.overpaid) == (0, 500)
    assert [event.trainee_id for event in events(school.boss) if event.subject == "Regrade"] == [
        school.people[0].id
    ]


def test_practice_goes_on_while_the_folder_is_away(school):
    pc = school.join("pc")
    school.folder.rename(school.root / "elsewhere")
    practise(pc, school.people[0], [0, 0])
    for log in (pc, school.boss):
        with pytest.raises(FolderAwayError, match="share"):
            school.sync(log)
    assert not school.folder.exists()
    for log in (pc, school.boss):
        class_setup.move_folder(log, school.root / "elsewhere")
    school.settle(pc)
    assert count(school.boss) == 2


def test_a_pin_a_level_and_lessons_follow_a_trainee_but_no_answer_does(school):
    ann = school.people[0]
    (slip,) = issue_slips(school.boss, [ann])
    school.sync(school.boss)
    one, two = school.join("one"), school.join("two")
    with pytest.raises(pins.PinError, match="code is wrong"):
        redeem_slip(one, ann.id, "AAAA-AAAA", "1357")
    redeem_slip(one, ann.id, slip.code.lower(), "1357")
    practise(one, ann, [0] * 14 + [500])
    finish_lesson(one, ann.id, "double-draw/basics")
    school.settle(one, two)
    pins.check_trainee_pin(two, ann.id, "1357")
    with pytest.raises(pins.PinError, match="no unused slip"):
        redeem_slip(two, ann.id, slip.code, "9999")
    ticks = standings.by_game(school.boss, ann.id)[GAME.id].ticks
    assert ticks and standings.by_game(two, ann.id)[GAME.id].ticks == ticks and count(two) == 0
    assert list(finished_lessons(two, ann.id)) == ["double-draw/basics"]
    practise(one, ann, [0])
    assert [[past.right for past in log.history(ann.id)][13:] for log in (one, two)] == [[1, 0, 1], [1, 0]]


def test_a_slip_sets_one_pin_only(school):
    ann = school.people[0]
    (slip,) = issue_slips(school.boss, [ann])
    school.sync(school.boss)
    one, two = school.join("one"), school.join("two")
    redeem_slip(one, ann.id, slip.code, "1111")
    school.settle(one)
    redeem_slip(two, ann.id, slip.code, "2222")
    school.settle(one, two)
    for log in (school.boss, one, two):
        pins.check_trainee_pin(log, ann.id, "1111")


def test_a_guests_work_waits_for_the_supervisor(school):
    pc = school.join("pc")
    practise(pc, add_guest(pc, "Bo Diaz"), [0, 0])
    school.settle(pc)
    (guest,) = waiting_guests(school.boss)
    assert (guest.pc, guest.answers, len(school.boss.trainees())) == ("pc", 2, 3)
    assert not school.boss.history(school.people[1].id)
    approve_guest(school.boss, guest.trainee.id, school.people[1].id)
    school.settle(pc)
    for log in (school.boss, pc):
        assert len(log.history(school.people[1].id)) == 2 and not waiting_guests(log)
        assert [person.employee_id for person in log.trainees(archived=True)] == ["0412", "0413", "0414"]


def test_only_the_supervisor_erases_and_that_reaches_every_pc_and_the_folder(school):
    ann, bo, _ = school.people
    one, asleep = school.join("one"), school.join("asleep")
    for log in (one, asleep):
        practise(log, ann, [0, 0])
        practise(log, bo, [0])
        school.sync(log)
    school.sync(school.boss)
    practise(asleep, ann, [0])
    with pytest.raises(LogError, match="supervisor's PC"):
        one.erase(ann.id)
    with pytest.raises(LogError, match="supervisor's PC"):
        merge(one, asleep.path)
    school.boss.erase(ann.id)
    school.sync(school.boss)
    assert not school.files("results*") and len(school.files("progress*")) == 1
    school.settle(one, asleep)
    assert (count(school.boss), count(one), count(asleep)) == (2, 1, 1)
    for log in (school.boss, one, asleep):
        assert all(b"Ann Lee" not in path.read_bytes() for path in log.path.parent.rglob("*.db*") if path.is_file())
    assert "Erasure" in [event.subject for event in events(school.boss)]


def test_a_removed_pc_reads_and_sends_nothing_more(school):
    stays, goes = school.join("stays"), school.join("goes")
    school.settle(stays, goes)
    old_key = class_setup.class_settings(goes)["key"]
    practise(goes, school.people[0], [0])
    school.sync(goes)
    code = class_setup.remove_pc(school.boss, class_setup.class_settings(goes)["pc"])
    school.boss.add_trainee("Newcomer")
    assert "removed" in str(school.sync(school.boss).refused[0]) and count(school.boss) == 0
    school.sync(stays)
    assert len(stays.trainees()) == 4 and class_setup.class_settings(stays)["key"] != old_key
    with pytest.raises(ShutOutError):
        school.sync(goes)
    assert class_role(goes) is None and count(goes) == 1
    with pytest.raises(InputError, match="has been changed"):
        school.join("goes", goes)
    class_setup.join_class(goes, school.folder, code)
    school.settle(goes)
    assert count(school.boss) == 1


def test_a_pc_cannot_take_its_answers_to_another_class(school, tmp_path):
    pc, other = school.join("pc"), School(tmp_path / "other")
    with pytest.raises(InputError, match="remove this PC first"):
        other.join("pc", pc)
    other.close()


def test_the_board_says_who_is_where(school):
    pc = school.join("Desk 1")
    Exchange().run(pc, Presence(school.people[0].id, "Drills"))
    school.settle(school.join("Desk 1", school.open("twin")))
    assert sorted((desk.who, desk.doing, desk.live) for desk in class_board(school.boss))[1] == (
        "Ann Lee",
        "Drills",
        True,
    )
    assert [desk.name for desk in class_board(school.boss)] == ["Desk 1", "Desk 1 (2)"]


@pytest.mark.parametrize("side", ["boss", "pc"])
def test_a_restore_on_either_side_loses_no_result(school, side):
    pc = school.join("pc")
    practise(pc, school.people[0], [0])
    school.settle(pc)
    log = school.boss if side == "boss" else pc
    backup(log, school.root / "backup.db")
    practise(pc, school.people[0], [0, 0])
    school.settle(pc)
    restore(log.path, school.root / "backup.db", given=GivenPins(PIN))
    practise(pc, school.people[1], [0] * 4)
    school.settle(pc)
    assert verify(school.boss) == (7, [])


def test_a_backup_and_the_code_rebuild_a_lost_supervisors_pc(school):
    backup(school.boss, school.root / "backup.db")
    assert (
        key_file(school.boss, class_setup.keys_of(school.boss).id).read_bytes()
        not in (school.root / "backup.db").read_bytes()
    )
    pc, later = school.join("pc"), school.boss.add_trainee("Later", "77")
    school.settle(pc)
    code = class_setup.change_join_code(school.boss)
    practise(pc, later, [0, 0])
    school.settle(pc)
    restore(
        school.root / "new" / "log.db",
        school.root / "backup.db",
        given=GivenPins(backup=school.codes.recovery_code),
    )
    school.boss = school.open("new")
    with pytest.raises(class_setup.KeyMissingError, match="recovery code"):
        school.sync(school.boss)
    with pytest.raises(pins.PinError):
        class_setup.take_over(school.boss, "A" * 20)
    class_setup.take_over(school.boss, school.codes.recovery_code)
    school.settle(pc)
    assert answers_by_name(school.boss) == {"Later": 2} and not waiting_guests(school.boss)
    assert class_setup.current_join_code(school.boss) == code


def test_the_commands(cli, tmp_path, monkeypatch):
    boss, pc, folder = (tmp_path / name for name in ("boss.db", "pc.db", "share"))
    cli("--log", boss, "log", "sample", "--trainees", 2, "--answers", 0)
    assert "PIN" in cli("--log", boss, "class", "create", "Spring", "--folder", folder).stderr
    monkeypatch.setenv("CASINO_TRAINER_NEW_PIN", PIN)
    monkeypatch.setenv("CASINO_TRAINER_PIN", PIN)
    cli("--log", boss, "pin", "set")
    codes = json.loads(cli("--log", boss, "class", "create", "Spring", "--folder", folder, "--json").stdout)
    cli("--log", pc, "log", "sample", "--trainees", 2, "--answers", 40)
    assert cli("--log", pc, "class", "join", folder, "--code", codes["join_code"], "--name", "Desk").exit_code == 0
    synced = [json.loads(cli("--log", log, "class", "sync", "--json").stdout) for log in (pc, boss)]
    assert synced == [{"sent": 40, "received": 0, "refused": []}, {"sent": 0, "received": 40, "refused": []}]
    assert "supervisor's PC" in cli("--log", pc, "roster", "add", "Invented").stderr
    cli("--log", boss, "exam", "create", "Final", "--length", 2, "--same-deals")
    for log in (boss, pc):
        cli("--log", log, "class", "sync")
    assert "Final" in cli("--log", pc, "exam", "list").stdout
    assert "supervisor's PC" in cli("--log", pc, "exam", "export", "Final", copy := tmp_path / "final.exam").stderr
    assert not copy.exists()
    assert [desk["name"] for desk in json.loads(cli("--log", boss, "class", "board", "--json").stdout)] == ["Desk"]
    assert "Removed" in cli("--log", boss, "class", "remove", "desk").stdout
    assert cli("--log", boss, "pin", "reset", "--yes").exit_code == 1
    monkeypatch.setenv("CASINO_TRAINER_RECOVERY_CODE", codes["recovery_code"])
    assert cli("--log", boss, "pin", "reset", "--yes").exit_code == 0
