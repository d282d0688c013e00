import json
from contextlib import closing
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget
from sqlite_utils import Database

from casino_trainer.core.chance import Chance
from casino_trainer.engine.table_rules import House
from casino_trainer.engine.views import TablePart
from casino_trainer.games import all_games, find_game
from casino_trainer.log.verify import verify
from casino_trainer.training.drills.settle_seat import SettleSeat
from casino_trainer.training.flow.question_flow import Stage
from casino_trainer.training.prompts import PUSH, TAKE
from casino_trainer.ui.shell.preferences import Preferences
from casino_trainer.ui.sitting import drawing
from casino_trainer.ui.sitting.review import Review
from casino_trainer.ui.sitting.summary import Summary
from casino_trainer.ui.widgets.pickers import GameDialog
from tests.flow_kit import disk_full
from tests.ui_kit import (
    answer_rightly,
    click,
    click_key,
    keys_for,
    mash,
    settle_by_mouse,
    type_keys,
    wait_for_question,
)


def rows(state):
    """Read through a second connection, which sees only what is committed."""
    with closing(Database(state.log.path)) as other:
        return list(other.query("SELECT * FROM answers ORDER BY position"))


def live_seat(window):
    runner = window.current.runner
    while type(wait_for_question(window, runner)) is not SettleSeat:
        answer_rightly(window, runner)
    return runner, runner.flow.sheet.question


def spoiled(question):
    return {**question.key(), "bonus": TAKE if question.key()["bonus"] == PUSH else PUSH}


def test_first_launch_asks_for_a_name_and_deals(window, state):
    type_keys(window, "<b>Ana & Co\n")
    assert [trainee.name for trainee in state.log.trainees()] == ["<b>Ana & Co"]
    assert len(window.current.runner.felt.scene.view.seats) == 6


def test_part_of_a_name_does_not_sign_in_somebody_else(seated, state):
    state.seat(None)
    type_keys(seated, "An\n")
    assert state.who.name == "An"
    state.seat(None)
    type_keys(seated, "ana\n")
    assert (state.who.name, len(state.log.trainees())) == ("Ana", 2)


@pytest.mark.parametrize("guided", [True, False])
def test_whole_rounds_by_keyboard_alone(window, state, guided):
    state.prefer(mix="rare", guided=guided)
    type_keys(window, "Ana\n")
    asked = [answer_rightly(window, window.current.runner) for _ in range(30)]
    left = rows(state)
    assert [json.loads(row["answer"]) for row in left] == [question.key() for question in asked]
    assert {(row["correct"], row["method"], row["overpaid"], row["underpaid"]) for row in left} == {
        (1, "typed", 0, 0)
    }
    assert len({row["round"] for row in left}) == 5
    assert "30 of 30 right" in window.current.runner.bar.score.text


def test_whole_rounds_by_mouse_alone(window, state):
    state.prefer(mix="rare")
    state.log.add_trainee("Ana")
    window.sign_in.hide()
    window.sign_in.show()
    click(window.sign_in.go)
    runner, asked = window.current.runner, []
    for _ in range(18):
        if runner.flow.stage is Stage.BETWEEN:
            click(runner.felt)
        asked.append(runner.flow.sheet.question.key())
        settle_by_mouse(runner, asked[-1])
    left = rows(state)
    assert [json.loads(row["answer"]) for row in left] == asked
    assert all(row["correct"] for row in left)
    paid = [any(type(value) is int for value in answer.values()) for answer in asked]
    assert [row["method"] == "chips" for row in left] == paid
    assert any(paid)


def test_unguided_by_mouse_the_seat_and_bet_are_clicked_on_the_felt(window, state):
    state.prefer(guided=False)
    type_keys(window, "Ana\n")
    runner = window.current.runner
    while runner.flow.stage is not Stage.CHOOSING:
        answer_rightly(window, runner)
    last = runner.flow.offered[-1]
    click(runner.felt, runner.felt.point_of("seat", last.seat))
    click_key(runner, "H")
    click(runner.felt, runner.felt.point_of("spot", "ante"))
    click_key(runner, "T")
    click_key(runner, "Enter")
    assert {"bet_missed", "out_of_order"} <= {
        m.kind for m in last.grade(json.loads(rows(state)[-1]["answer"])).mistakes
    }
    assert "was next" in runner.bar.verdict.explanation.text


def test_unguided_the_last_seat_is_chosen_too_so_its_number_never_calls_a_hand(window, state):
    state.prefer(guided=False)
    type_keys(window, "Ana\n")
    runner = window.current.runner
    while len(runner.flow.offered) > 1 or runner.flow.offered[0].guided:
        answer_rightly(window, runner)
        if runner.flow.stage is Stage.BETWEEN:
            type_keys(window, "\n")
    (last,) = runner.flow.offered
    type_keys(window, str(last.seat + 1))
    assert (runner.flow.sheet.question, runner.flow.sheet.answer) == (last, {})
    type_keys(window, "\b")
    assert runner.flow.stage is Stage.CHOOSING


def test_a_mistake_is_saved_explained_and_can_be_reopened(seated, state, qtbot):
    runner, question = live_seat(seated)
    type_keys(seated, keys_for(question, spoiled(question)))
    verdict = question.grade(spoiled(question))
    assert runner.flow.stage is Stage.EXPLAINING
    assert verdict.money in runner.bar.verdict.headline.text
    assert "Bonus" in runner.bar.verdict.working.text
    assert (rows(state)[-1]["correct"], rows(state)[-1]["overpaid"]) == (0, verdict.overpaid)
    type_keys(seated, "\x1b")
    summary = seated.findChild(Summary)
    summary.mistakes.itemClicked.emit(summary.mistakes.item(0))
    qtbot.waitUntil(lambda: summary.findChild(Review) is not None)
    review = summary.findChild(Review)
    assert review.felt.scene.view.seats[question.seat].cards == question.view().seats[question.seat].cards
    assert review.verdict.explanation.text == f"{verdict.mistakes[0].text}\n{verdict.tips[0]}"
    review.accept()


def test_undo_goes_back_a_digit_a_chip_or_a_bet(seated, state):
    runner, _ = live_seat(seated)
    saved = len(rows(state))
    type_keys(seated, "2T125\b\nGF\b")
    assert (runner.flow.sheet.answer, runner.flow.sheet.chips) == (
        {"hand": "two_pair", "draw2": TAKE, "draw1": 1200},
        [2500],
    )
    type_keys(seated, "\b\b\b\b")
    assert (runner.flow.sheet.answer, len(rows(state))) == ({}, saved)


def test_an_answer_that_cannot_be_saved_is_not_shown_as_saved(seated, state, monkeypatch):
    runner, question = live_seat(seated)
    saved = runner.sitting.tally.answers

    with monkeypatch.context() as patch:
        patch.setattr(state.log, "record", disk_full)
        type_keys(seated, keys_for(question, question.key()))
    assert runner.bar.heading.text.startswith("NOT SAVED. The disk is full.")
    assert (runner.sitting.tally.answers, runner.flow.sheet.question) == (saved, question)
    type_keys(seated, "\n")
    assert len(rows(state)) == runner.sitting.tally.answers == saved + 1


@pytest.mark.parametrize("how", ["space", "focus", "another screen"])
def test_a_pause_stops_the_clock_and_covers_the_cards(seated, state, qtbot, how):
    runner, _ = live_seat(seated)
    if how == "space":
        type_keys(seated, " ")
    elif how == "focus":
        other = QWidget()
        qtbot.addWidget(other)
        with qtbot.waitActive(other):
            other.show()
    else:
        state.go_to.emit("settings")
        state.go_to.emit("table")
    stopped = runner.sitting.stopwatch.ms
    qtbot.wait(30)
    type_keys(seated, "2T")
    assert (runner.flow.paused, runner.sitting.stopwatch.ms, runner.flow.sheet.answer) == (True, stopped, {})
    covered = runner.felt.grab().toImage()
    runner.felt.show_scene(runner.felt.scene._replace(view=runner.felt.scene.view._replace(seats=()), seat=None))
    assert runner.felt.grab().toImage() == covered
    click(runner.felt)
    qtbot.waitUntil(lambda: runner.sitting.stopwatch.ms > stopped)


def test_watching_is_not_timed_and_a_key_only_skips_it(window, state, qtbot):
    state.prefer(watch=True, animations=True)
    type_keys(window, "Ana\n")
    runner = window.current.runner
    qtbot.wait(50)
    assert (runner.flow.stage, runner.sitting.stopwatch.ms) == (Stage.WATCHING, 0)
    assert {card for seat in runner.felt.scene.view.seats for card in seat.cards} == {None}
    type_keys(window, "T")
    assert (runner.flow.stage, runner.flow.sheet.answer) == (Stage.ANSWERING, {})


def test_the_pay_table_is_on_the_placard_and_a_broken_one_stops_nothing(window, home):
    (home / "paytables/double-draw").mkdir(parents=True)
    (home / "paytables/double-draw/mine.toml").write_text("[bonus")
    type_keys(window, "Ana\n")
    picker = window.current.controls.picker
    assert picker.warning.isVisible()
    picker.select(picker.game, "atlantic-city")
    assert ("Three of a kind", "push") in window.current.runner.felt.scene.view.placard[0].rows
    assert Preferences.load().paytable == "atlantic-city"


def test_house_settings_reach_the_table(seated, state):
    state.go_to.emit("settings")
    settings = seated.current
    settings.amounts["maximum_payout"].setText("lots")
    click(settings.save)
    assert ("Maximum payout" in settings.message.text(), state.log.house()) == (True, House())
    settings.amounts["maximum_payout"].setText("$50,000")
    click(settings.save)
    assert ("Maximum payout", "$50,000") in seated.screens["table"].runner.felt.scene.view.placard[-1].rows


def test_the_game_picker_searches(seated):
    dialog = GameDialog(seated, seated.current.controls.picker.game, house_only=False)
    dialog.search.setText("ghost")
    assert (dialog.game.id, dialog.list.count()) == ("three-card-drop-ghost", 2)


def test_every_game_is_dealt_painted_and_settled(seated):
    runner = seated.current.runner
    for count, game in enumerate(all_games(), start=1):
        seated.current.controls.picker.select(game)
        runner.grab()
        assert answer_rightly(seated, runner).deal.game is game
        assert runner.sitting.tally.right == count


@pytest.mark.parametrize("game", ["double-draw", "three-card-poker", "archie"])
def test_painting_only_what_changed_leaves_nothing_stale(seated, qapp, game):
    def on_screen():
        qapp.processEvents()
        return seated.screen().grabWindow(seated.winId()).toImage()

    runner = seated.current.runner
    seated.current.controls.picker.select(find_game(game))
    for _ in range(7):
        question = wait_for_question(seated, runner)
        for key in keys_for(question, question.key())[:-1]:
            on_screen()
            type_keys(seated, key)
            painted = on_screen()
            seated.repaint()
            assert painted == on_screen()
        type_keys(seated, keys_for(question, question.key())[-1])


def test_mashed_keys_break_nothing_and_lose_nothing(seated, state):
    verdicts = mash(seated, Chance("mash"), rounds=40)
    audit = verify(state.log)
    assert (audit.answers, audit.mismatches) == (verdicts, [])


def test_changing_trainee_after_visiting_other_screens(seated, state):
    for screen in ("drills", "play", "table"):
        seated.open(screen)
    seated.trainee_button.click()
    assert (state.trainee, seated.current) == (None, seated.sign_in)


def test_finishing_on_a_full_disk_shows_the_summary_and_says_why(seated, state, monkeypatch):
    answer_rightly(seated, seated.current.runner)
    monkeypatch.setattr(state.log, "end_sitting", disk_full)
    type_keys(seated, "\x1b")
    assert "The disk is full." in seated.findChild(Summary).detail.text()


def test_sitting_down_flashes_no_other_window_that_would_pause_it(seated, qapp):
    qapp.processEvents()
    assert not seated.current.runner.flow.paused


def test_a_screen_reader_is_told_the_question_with_its_cards_and_the_verdict(seated, monkeypatch):
    said = []
    monkeypatch.setattr(
        drawing, "QAccessible", SimpleNamespace(updateAccessibility=lambda event: said.append(event.message()))
    )
    answer_rightly(seated, seated.current.runner)
    _, question = live_seat(seated)
    assert question.heading in said[-1] and question.view().seats[question.seat].cards[0].name in said[-1]
    type_keys(seated, keys_for(question, spoiled(question)))
    assert question.grade(spoiled(question)).mistakes[0].text in said[-1]


def test_any_part_of_the_table_reaches_the_sheet_and_chips_can_be_dragged_to_a_bet(seated, monkeypatch):
    runner, question = live_seat(seated)
    sheet, felt = runner.flow.sheet, runner.felt
    for chip in (25_00, 5_00):
        felt.chip_dropped.emit(chip, TablePart("spot", question.seat, "bonus"))
    felt.chip_dropped.emit(1_00, TablePart("spot", question.seat - 1, "bonus"))
    assert (sheet.current.name, sheet.chips) == ("bonus", [25_00, 5_00])
    heard = []
    monkeypatch.setattr(sheet, "click", heard.append)
    click(felt, felt.point_of_part(TablePart("tray")))
    assert heard == [TablePart("tray")]


def test_a_key_breaks_the_stack_down_and_answers_nothing(seated):
    runner, _ = live_seat(seated)
    assert runner.bar.felt_keys.text == "↓ Break down"
    QTest.keyClick(runner, Qt.Key.Key_Down)
    assert {part.seat for part in runner.felt.broken_down} == {runner.flow.question.seat}
    QTest.keyClick(runner, Qt.Key.Key_Down)
    assert (runner.felt.broken_down, runner.flow.sheet.answer) == (frozenset(), {})


def test_a_full_table_stays_full_in_every_game(seated):
    controls = seated.current.controls
    by_size = sorted(all_games(), key=lambda game: game.seats[-1])
    for game in (by_size[0], by_size[-1], find_game("double-draw")):
        controls.picker.select(game)
        assert controls.seats.currentData() == game.seats[-1]


def test_hiding_the_amounts_is_known_to_the_marking(seated, state):
    state.prefer(show_amounts=False)
    assert live_seat(seated)[1].amounts_hidden
