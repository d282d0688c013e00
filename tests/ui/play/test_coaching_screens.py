import pytest
from PySide6.QtWidgets import QPushButton

from casino_trainer.analyzer import cache
from casino_trainer.analyzer.bankroll import bankroll_for
from casino_trainer.core.cards import parse_cards
from casino_trainer.core.money import dollars
from casino_trainer.engine.game import Action, Transcript
from casino_trainer.games import find_game
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.shell.player_place import PlayerPlace
from casino_trainer.ui.shell.preferences import preference_store
from casino_trainer.ui.shell.window import Window
from tests.ui_kit import type_keys


@pytest.fixture
def misplay(qtbot, seated):
    def misplay(game_id, cards, key, *actions):
        seated.open("play")
        screen = seated.current
        screen.picker.select(find_game(game_id))
        flow = screen.runner.flow
        flow._start_hand(Transcript(game_id, flow.practice.stakes, parse_cards(cards), actions))
        type_keys(seated, key)
        qtbot.waitUntil(lambda: bool(flow.explained and flow.coach.ready), timeout=60_000)
        return screen

    return misplay


@pytest.mark.parametrize(
    ("game_id", "cards", "key", "actions"),
    [
        ("mississippi-stud", "As Ad 4c 9h Kd", "f", [Action("bet_3x")]),
        ("blackjack", "8s 6d 8c 9h Td 3c 3d", "s", [Action("split"), Action("stand")]),
        ("blackjack", "8s Ad 9c 9h", "i", []),
    ],
)
def test_a_mistake_opens_in_the_analyzer_and_play_waits(qtbot, seated, misplay, game_id, cards, key, actions):
    screen = misplay(game_id, cards, key, *actions)
    decision = screen.runner.flow.practice.decision
    type_keys(seated, "a")
    page = seated.screens["analyzer"].page
    qtbot.waitUntil(lambda: bool(page.options.texts()), timeout=60_000)
    assert [(option.action, option.value * 5_00) for option in page._options] == decision.plays
    stated = page.decision.position(page._laid, page.decision.bets[page.bets.currentIndex()], page.table)
    assert [move.kind for move in page.game.moves(stated)] == [move.kind for move in decision.prompt.turn.moves]
    type_keys(seated, "\x1b")
    assert seated.current is screen and screen.runner.note.isVisible()


def test_from_a_mistake_to_its_leak_its_drill_and_its_cost_an_hour(qtbot, seated, misplay):
    screen = misplay("three-card-poker", "As Kh 2d Kc 8d 4h", "kf")
    card, cost = screen.runner.card, screen.runner.sitting.tally.cost
    marked = [line.text() for line in card.lines.values() if line.property("role") == "marked"]
    assert card.isVisible() and marked == ["Q-6-4 or better: play."] == [screen.runner.note.remarks[1].text]
    type_keys(seated, "\n\x1b")
    qtbot.waitUntil(lambda: screen.replay_button.text() == "Replay 1 mistake")

    seated.open("analyzer")
    page = seated.current.open("bankroll")
    qtbot.waitUntil(lambda: not page.task.running and page.errors.value() > 0, timeout=60_000)
    bet = cache.analyze(page.game, page.table)["main"]
    assert page.errors.value() == pytest.approx(cost / 5, abs=0.005)
    hourly = (float(bet.house_edge) + page.errors.value() / 100) * 10_00 * 40
    assert page.figures["Loss an hour"].value.text() == dollars(round(hourly))
    assert page.figures["Bring for this trip"].value.text() == dollars(bankroll_for(bet, 200, 0.05) * 10_00)

    seated.open("play")
    next(each for each in screen.findChildren(QPushButton) if each.text() == "See my progress").click()
    qtbot.waitUntil(lambda: bool(seated.current.content and seated.current.content.pages.page.leak), timeout=60_000)
    leaks = seated.current.content.pages.page
    assert leaks.grid.texts()[0][1:] == ["Q-6-4 or better: play.", "1 of 1", dollars(round(cost * 100))]
    pages = seated.current.content.pages
    sittings = pages.open("Sittings").grid
    qtbot.waitUntil(lambda: bool(sittings.texts()))
    assert sittings.texts()[0][1:] == ["Three Card Poker", "Fair deal", "1", "1", "0%", dollars(round(cost))]
    pages.open("Leaks").drill_button.click()
    assert seated.current is screen and screen.runner.flow.practice.dealt == "leak_drill"
    screen.picker.select(find_game("let-it-ride"))
    assert (screen.runner.flow.practice.dealt, screen.dealt.count()) == ("fair_deal", 3)


def test_the_app_reopens_where_each_player_left_it(qtbot, seated, state):
    seated.open("play")
    seated.current.picker.select(find_game("mississippi-stud"))
    seated.current.runner.flow.press("↑")
    type_keys(seated, "k\n")
    seated.close()
    state.prefer(game="double-draw")
    again = Window(AppState(state.log))
    qtbot.addWidget(again)
    again.state.seat(state.who)
    screen = again.screens["play"]
    assert (
        again.current is screen and screen.picker.game.id == "mississippi-stud" and screen.card_button.isChecked()
    )
    assert (screen.player.bankroll.cash, screen.runner.flow.practice.bets.placed) == (990_00, {"ante": 10_00})
    again.state.seat(state.log.add_trainee("Ben"))
    again.open("play")
    assert again.current.player.bankroll.cash == 1_000_00


@pytest.mark.parametrize("stored", ["", "[1]", "7", '{"bankroll": "lots", "playing": 3}'])
def test_a_damaged_place_is_a_fresh_one(state, stored):
    preference_store().setValue("players/ana", stored)
    assert PlayerPlace.load("ana") == PlayerPlace()
