from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from casino_trainer.log.finished_lessons import finished_lessons
from casino_trainer.training.flow.question_flow import Stage
from casino_trainer.ui.help import printing
from casino_trainer.ui.help.help_dialog import HelpDialog
from casino_trainer.ui.shell.app_state import LessonWanted
from tests.lesson_kit import play_through
from tests.ui_kit import click, type_keys, wait_for_question


def help_in(window):
    QTest.keyClick(window.focusWidget() or window, Qt.Key.Key_F1)
    return window.findChild(HelpDialog)


def pages(dialog):
    return [dialog.tabs.tabText(place) for place in range(dialog.tabs.count())]


def test_a_beginner_goes_through_the_first_lesson_by_keys_alone(seated, state):
    seated.open("lessons")
    type_keys(seated, "\n")
    screen = seated.current
    assert screen.runner.caption.headline.text == "Welcome to the table."
    while screen.runner:
        flow = screen.runner.flow
        asked = flow.stage is Stage.ANSWERING and not flow.sheet.answer
        type_keys(seated, {"left": "1", "right": "2"}[flow.question.key()["higher"]] if asked else "\n")
    assert list(finished_lessons(state.log, state.who.id)) == ["foundations/cards"]
    assert state.log.history(state.who.id) == []
    assert "✓ Finished" in screen.menu.tiles[0].accessibleDescription()
    type_keys(seated, "\n")
    assert screen.runner.flow.lesson.id == "foundations/hands"


def test_a_lesson_that_another_screen_asked_for_goes_back_there(seated, state):
    seated.open("progress")
    asking = seated.current
    state.learn.emit(LessonWanted("baccarat", "baccarat/play"))
    play_through(seated.current.runner.flow)
    assert seated.current is asking
    assert list(finished_lessons(state.log, state.who.id)) == ["baccarat/play"]


def test_a_mistake_at_the_table_leads_to_its_step_and_back_to_the_same_hand(seated, state):
    seated.open("table")
    table = seated.current
    question = wait_for_question(seated, table.runner)
    table.runner.flow.sheet.answer.update(
        {prompt.name: 7_00 for prompt in table.runner.flow.sheet.bets}, hand="flush"
    )
    type_keys(seated, "\n?")
    flow = seated.current.runner.flow
    kind = state.log.attempt(table.runner.sitting.tally.slips[0].answer_id).verdict.mistakes[0].kind
    assert kind in flow.lesson.steps[flow.place].mistakes
    type_keys(seated, "\x1b")
    assert seated.current is table
    assert (table.runner.flow.question, table.runner.flow.stage) == (question, Stage.EXPLAINING)


def test_f1_stops_the_clock_and_the_answer_in_hand_counts_as_hinted(seated):
    seated.open("table")
    runner = seated.current.runner
    question = wait_for_question(seated, runner)
    dialog = help_in(seated)
    assert pages(dialog) == ["Rules", "Hands", "Keys", "Glossary"]
    assert runner.flow.paused
    assert runner.sitting.hinted == {question}
    dialog.glossary.search.setText("PAT")
    assert [term.word for term in dialog.glossary.found] == ["stand pat"]
    QTest.keyClick(dialog, Qt.Key.Key_F1)
    assert not dialog.isVisible()


def test_f1_in_a_test_shows_only_the_keys(seated):
    seated.open("table")
    runner = seated.current.runner
    runner.flow.corrects = False
    dialog = help_in(seated)
    assert pages(dialog) == ["Keys"]
    assert not runner.sitting.hinted
    dialog.accept()


def test_f1_works_before_anyone_has_signed_in(window):
    dialog = help_in(window)
    assert "Rules" in pages(dialog)
    dialog.accept()


def test_the_button_writes_a_handout(seated, qtbot, monkeypatch, tmp_path):
    told = []
    monkeypatch.setattr(printing, "file_to_save", lambda *_: tmp_path / "out.pdf")
    monkeypatch.setattr(printing, "tell", lambda *words: told.append(words))
    seated.open("lessons")
    click(seated.current.menu.handout)
    qtbot.waitUntil(lambda: bool(told), timeout=60_000)
    assert (tmp_path / "out.pdf").read_bytes().startswith(b"%PDF")
