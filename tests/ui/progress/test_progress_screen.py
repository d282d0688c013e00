import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from casino_trainer.core.money import dollars
from casino_trainer.ui.sitting.review import Review
from tests.class_kit import NOON, misplay, practise
from tests.ui_dialogs import click_cell, settle
from tests.ui_kit import answer_rightly, click, type_keys


def show(window, tab="Overview"):
    window.open("settings")
    window.open("progress")
    settle(window)
    page = window.current.content.pages.open(tab)
    settle(window)
    return page


def values(page):
    return [tile.value.text() for tile in page.tiles.tiles]


def test_with_no_answers_it_leads_to_the_table(seated):
    seated.open("progress")
    settle(seated)
    type_keys(seated, "\n")
    assert seated.current is seated.screens["table"]


def test_the_figures_are_fresh_each_time_it_is_shown(seated, state):
    practise(state.log, state.who, [0, 500, 0, -1000], ms=30_000)
    page = show(seated)
    assert values(page) == ["50.0%", "30.0 s", "2 min", "$5", "$10"]
    assert page.level.text().startswith("Level 1 of") and "Name the hand" in page.advice.text()
    practise(state.log, state.who, [0], at=NOON + 86_400)
    page = show(seated)
    assert values(page)[0] == "60.0%" and page.charts[0].chart.series[0].values == [50, 100]


def test_a_mistake_opens_on_the_table_by_keyboard(seated, state):
    practise(state.log, state.who, [500, 0, -1000])
    page = show(seated)
    for _ in range(30):
        if seated.focusWidget() is not page.recent:
            type_keys(seated, "\t")
    assert [row[-2:] for row in page.recent.texts()] == [["$0", "$10"], ["$5", "$0"]]
    QTest.keyClick(seated.focusWidget(), Qt.Key.Key_Down)
    type_keys(seated, "\n")
    settle(seated)
    review = QApplication.activeModalWidget()
    assert isinstance(review, Review) and "overpaid $5" in review.verdict.headline.accessibleName()
    review.reject()


def test_a_figure_and_a_day_open_their_answers_by_mouse(seated, state):
    practise(state.log, state.who, [500, 2500, -1000])
    practise(state.log, state.who, [100], at=NOON + 86_400)
    page = show(seated)
    click(page.tiles.tiles[3])
    settle(seated)
    answers = QApplication.activeModalWidget()
    assert [row[-2] for row in answers.grid.texts()] == ["$25", "$5", "$1"]
    answers.reject()
    chart = page.charts[0]
    click(chart, chart.area_of(chart.picture.spots[1]).center())
    settle(seated)
    assert [row[-2] for row in QApplication.activeModalWidget().grid.texts()] == ["$1"]


def test_mastery_needs_enough_answers(seated, state):
    practise(state.log, state.who, [0] * 8 + [500])
    assert show(seated, "Mastery").skills.texts()[0][:3] == ["Build a payout", "(88%)", "9"]
    practise(state.log, state.who, [0])
    assert show(seated, "Mastery").hands.texts()[0][:3] == ["Payout in hundreds", "△ 90%", "10"]


def test_decisions_are_apart_from_dealing(seated, state):
    practise(state.log, state.who, [0])
    cost = dollars(round(misplay(state.log, state.who)))
    assert values(show(seated))[0] == "100.0%"
    page = show(seated, "Strategy")
    assert values(page) == ["0.0%", cost, cost, cost]
    click_cell(page.recent, 0, 0)
    settle(seated)
    assert isinstance(QApplication.activeModalWidget(), Review)


@pytest.mark.parametrize(("tab", "grid"), [("Mastery", "skills"), ("Mastery", "hands"), ("Mistakes", "kinds")])
def test_a_weak_row_opens_its_own_game_and_topic(seated, state, tab, grid):
    practise(state.log, state.who, [500, 0, 500])
    state.prefer(game="let-it-ride")
    seated.open("drills")
    type_keys(seated, "1")  # another game's drill is under way
    grid = getattr(show(seated, tab), grid)
    assert grid.texts()[0][-1].startswith("Practise this")
    click_cell(grid, 0, 4)
    settle(seated)
    asked = [answer_rightly(seated, seated.screens["drills"].runner) for _ in range(9)]
    assert {(question.deal.game.id, question.skill) for question in asked} == {("double-draw", "build_payout")}
    assert sum(question.topic == "payout_in_hundreds" for question in asked) >= 5


def test_a_strong_row_has_nothing_to_practise(seated, state):
    practise(state.log, state.who, [0] * 10)
    assert show(seated, "Mastery").skills.texts() == [["Build a payout", "✓ 100%", "10", "2.0 s"]]
    assert show(seated, "Readiness").games.texts()[0][:3] == ["Double Draw Poker", "→ On the way", "1 of 11"]
