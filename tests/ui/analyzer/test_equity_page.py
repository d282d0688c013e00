import pytest

from casino_trainer.core.cards import parse_cards
from casino_trainer.games import find_game
from casino_trainer.games.pot.catalogue import POT_GAMES
from casino_trainer.ui.analyzer import editor_page
from tests.ui_kit import click


@pytest.fixture
def screen(window):
    window.open("analyzer")
    return window.current


@pytest.fixture
def worked_out(qtbot, screen):
    def worked_out(game=None, **typed):
        if game:
            screen.picker.select(find_game(game))
        page = screen.page
        for zone, text in typed.items():
            field = page.fields[zone.replace("_", " ")]
            field.setText(text)
            field.textEdited.emit(text)
        qtbot.waitUntil(lambda: not page.task.running, timeout=60_000)
        return page

    return worked_out


def offered(screen):
    return [screen.tabs.tabText(tab) for tab in range(screen.tabs.count()) if screen.tabs.isTabVisible(tab)]


def test_a_pot_game_has_only_its_own_page_and_a_house_game_gets_its_pages_back(screen, worked_out):
    house_pages = offered(screen)
    worked_out("badugi")
    assert offered(screen) == ["Equity"] and "Equity" not in house_pages
    screen.picker.select(find_game("double-draw"))
    assert offered(screen) == house_pages and screen.page.isVisible()


def test_a_jack_low_against_a_one_card_draw(worked_out):
    page = worked_out("deuce-to-seven-triple-draw", Seat_1="Js 7d 4c 3s 2d", Seat_2="8h 5d 3h 2s ?")
    assert [row[2] for row in page.shares.texts()] == ["58.1%", "41.9%"]
    assert [row[1:] for row in page.chances.texts()[:2]] == [["Stand pat", "58.1%"], ["J♠", "53.9%"]]


def test_cards_are_laid_by_mouse(worked_out):
    page = worked_out("texas-holdem")
    click(page.clear)
    for card in parse_cards("As Ad Kh Kc"):
        click(page.deck, next(rect for each, _, rect in page.deck.places() if each == card).center())
    assert worked_out().headline.text() == "Seat 1 wins 81.3%"


@pytest.mark.parametrize(("text", "cause"), [("As As", "twice"), ("Zz", "not a card"), ("2c 3c 4c", "only 2")])
def test_bad_cards_are_named_and_leave_no_stale_figures(worked_out, text, cause):
    page = worked_out("texas-holdem", Seat_2="", Seat_1=text)
    assert (cause in page.detail.text(), page.shares.texts()) == (True, [])


def test_every_pot_game_opens_with_shares_for_a_dealt_hand(screen, worked_out):
    for game in POT_GAMES:
        page = worked_out(game.id)
        assert (len(page.shares.texts()), page.table_heading.text().endswith("last draw")) == (
            2,
            bool(game.draws),
        ), game.id
    assert screen.minimumSizeHint().width() <= 940 - 80


def test_an_unsaved_pay_table_is_still_asked_about_from_a_pot_game(screen, worked_out, monkeypatch):
    editor = screen.open("editor")
    editor.name.setText("Ours")
    editor.name.textEdited.emit("Ours")
    worked_out("omaha")
    for agreed in (False, True):
        monkeypatch.setattr(editor_page, "confirm", lambda *_, agreed=agreed: agreed)
        assert screen.may_close() == agreed
