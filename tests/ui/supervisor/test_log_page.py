import pytest
from PySide6.QtWidgets import QPushButton

from casino_trainer.log import pins
from casino_trainer.log.backup import back_up_daily
from casino_trainer.log.backup_folder import kept_copies
from casino_trainer.log.store import Log
from casino_trainer.log.verify import verify
from casino_trainer.ui.shell.log_care import DailyBackup, open_or_repair
from tests.class_kit import practise
from tests.log.test_repair import page_of, zero_page
from tests.ui_dialogs import answering, choose_file, press, settle


@pytest.fixture
def page(window, state):
    practise(state.log, state.log.add_trainee("Ann Lee", "007"), [0, 0, 0])
    state.log.add_trainee("<b>Ann</b>")
    state.log.add_trainee("ann")
    pins.set_supervisor_pin(state.log, "1234")
    with answering(window, "1234\n"):
        window.open("supervisor")
    page = window.current.content.own.pages.open("Log")
    settle(window)
    return page


def saying(text):
    def step(box):
        assert text in box.text()
        box.accept()

    return step


def test_a_merge_previews_an_erasure_and_a_clash_and_applies_only_what_is_chosen(
    window, state, page, tmp_path, monkeypatch
):
    state.log.add_trainee("Bo Chan", "1")
    with Log.open(tmp_path / "pc.db") as pc:
        pc.erase(pc.add_trainee("Ann Lee", "007").id)
        practise(pc, pc.add_trainee("Cy Diaz", "1"), [0, 0])
    choose_file(monkeypatch, tmp_path / "pc.db")

    def keep_apart(dialog):
        erasure, clash = dialog.boxes.values()
        assert "Ann Lee (007) was erased" in erasure.accessibleName()
        clash.setCurrentIndex(clash.findData("apart"))
        dialog.go.click()

    with answering(window, press("Cancel")):
        page.merging.button.click()
    assert verify(state.log).answers == 3
    with answering(window, keep_apart):
        page.merging.button.click()
    assert (verify(state.log), "Skipped erasure: Ann Lee" in page.merging.result.text()) == ((5, []), True)


def test_the_log_tab_offers_to_join_twins(window, state, page):
    (join,) = (each for each in page.twins.findChildren(QPushButton) if each.text() == "Join them…")
    with answering(window, press("Join the records")):
        join.click()
    assert ("ann" in [each.name for each in state.log.trainees()], page.twins.isVisible()) == (False, False)


def test_the_window_backs_up_daily_and_its_button_restores(window, state, page):
    DailyBackup(window, state).look()
    settle(window)
    assert [copy.reason for copy in kept_copies(state.log.path)] == ["daily"]
    practise(state.log, late := state.log.add_trainee("Late"), [0])
    state.trainee = late

    def choose(dialog):
        dialog.grid.selectRow(0)
        dialog.go.click()

    with answering(window, choose, saying("3 answers")):
        page.restoring.button.click()
    assert (verify(state.log), state.trainee) == ((3, []), None)


def test_damage_found_by_the_daily_backup_is_salvaged_with_the_pin(window, state, page):
    state.log.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    zero_page(state.log.path, page_of(state.log.path, "words"))
    with answering(window, press("Salvage"), "1234\n", saying("salvaged: 3.")):
        DailyBackup(window, state).look()
    assert verify(state.log) == (3, [])


def test_a_log_that_will_not_open_is_repaired_before_the_window_opens(window, tmp_path):
    with Log.open(tmp_path / "bad.db") as log:
        practise(log, log.add_trainee("Ann"), [0, 0])
        back_up_daily(log)
    zero_page(log.path, 1)
    with answering(window, press("Cancel")):
        assert open_or_repair(log.path) is None
    with answering(window, press("Salvage"), saying("salvaged: 2.")), open_or_repair(log.path) as opened:
        assert verify(opened) == (2, [])
