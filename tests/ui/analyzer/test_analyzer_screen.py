import multiprocessing
from dataclasses import replace
from fractions import Fraction

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QLabel, QToolButton, QWidget

from casino_trainer.analyzer import cache
from casino_trainer.analyzer.bankroll import MAX_HANDS, outlook
from casino_trainer.analyzer.figures import percent
from casino_trainer.core.cards import JOKER, parse_cards
from casino_trainer.engine import paytable
from casino_trainer.games import find_game, find_house_game, house_games
from casino_trainer.ui.analyzer import editor_page as editor_module
from casino_trainer.ui.analyzer.card_pickers import CardRow
from casino_trainer.ui.analyzer.decisions import DISCARDS, HAND
from casino_trainer.ui.analyzer.draft import stepped
from casino_trainer.ui.analyzer.screen import PAGES
from casino_trainer.ui.widgets.pickers import GamePicker
from tests.ui_kit import click, type_keys

THREE_CARD = find_house_game("three-card-poker")
FORM = THREE_CARD.pay_form
FLUSH = ("pair_plus", "flush")


@pytest.fixture
def screen(window, state):
    """With nobody signed in."""
    state.prefer(game=THREE_CARD.id)
    window.open("analyzer")
    return window.current


@pytest.fixture
def ready(qtbot, screen):
    """Open a page, and wait for its work."""

    def ready(name, game=None):
        if game:
            screen.picker.select(find_game(game))
        page = screen.open(name)
        qtbot.waitUntil(lambda: not page.task.running, timeout=120_000)
        return page

    return ready


@pytest.fixture
def answers(monkeypatch):
    """The replies that the editor's questions will get. One that it does not ask for is left over."""
    replies = []
    monkeypatch.setattr(editor_module, "confirm", lambda *_: replies.pop(0))
    return replies


def retype(field, text):
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Backspace)
    QTest.keyClicks(field, text)


def choose(box, place):
    box.setCurrentIndex(place)
    box.activated.emit(place)


def click_card(page, card, taken=False):
    click(page.deck, next(rect for *found, rect in page.deck.places() if found == [card, taken]).center())


def own_tables():
    return [table for table in paytable.available(FORM)[0] if paytable.is_own(table, FORM)]


def edge(page, bet="pair_plus"):
    return page.edges[bet].value.text()


@pytest.mark.parametrize("game", [game for game in house_games() if game.streets], ids=lambda game: game.id)
def test_every_decision_of_every_game_is_dealt_and_ranked(ready, game):
    page = ready("hand", game.id)
    for street in range(len(game.streets)):
        choose(page.street, street)
        for bets in range(page.bets.count()):
            choose(page.bets, bets)
            page.deal.click()
            rows = page.options.texts()
            values = [Fraction(value.replace(",", "")) for _, value, _ in rows]
            assert len(rows) > 1
            assert values == sorted(values, reverse=True)
            assert (page.headline.text(), rows[0][2]) == (rows[0][0], "✓ Best")
            assert sum(float(row[2][:-1]) for row in page.outcomes.texts()) == pytest.approx(100, abs=0.01)


def test_a_game_with_no_decisions_shows_its_returns_and_a_bet_that_one_table_lacks(ready, window):
    ready("hand", "double-draw")
    page = ready("returns", "baccarat")
    assert page.bet.currentData() == "banker"
    assert "1.0579%" in page.figures["House edge"].value.text()
    assert [window.screens["analyzer"].tabs.isTabVisible(tab) for tab in range(5)] == [0, 1, 1, 0, 1]


def test_typed_cards_are_ranked_and_the_arrow_keys_choose_a_play(ready, window):
    page = ready("hand", "double-draw")
    page.fields[HAND].setFocus()
    type_keys(window, "as ks qs js 1")
    assert page.headline.text() == "Pick 1 card"
    type_keys(window, "0s\t")
    assert page.options.texts()[0] == ["Stand pat", "+103.000000", "✓ Best"]
    assert len(page.options.texts()) == 27
    QTest.keyClick(window.focusWidget(), Qt.Key.Key_End, Qt.KeyboardModifier.ControlModifier)
    assert page.chosen.text().startswith(page.options.texts()[-1][0])


def test_clicked_cards_fill_the_hand_then_the_discards_which_are_dead(ready):
    page = ready("hand", "double-draw")
    choose(page.street, 1)
    for card in parse_cards("9s 9d Jo Jo 4c"):
        click_card(page, card)
    before = page.options.texts()
    click_card(page, *parse_cards("9h"))
    assert (page.fields[HAND].text(), page.fields[DISCARDS].text()) == ("9s 9d Jo Jo 4c", "9h")
    assert page.options.texts()[0][1] < before[0][1]
    click_card(page, JOKER, taken=True)
    click(page.felt, next(page.felt.places())[2].center())
    assert (page.fields[HAND].text(), page.options.texts()) == ("9d Jo 4c", [])


def test_the_bets_so_far_change_what_a_fold_costs(ready):
    page = ready("hand", "mississippi-stud")
    choose(page.street, 2)
    page.deal.click()
    choose(page.bets, page.bets.findText("3rd St: 3×, 4th St: 2×"))
    assert next(value for play, value, _ in page.options.texts() if play == "Fold") == "-6.000000"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("As As 2d", "twice"),
        ("As Kd Jo", "no joker"),
        ("As Kd 2c 3c", "room for 3"),
        ("As Kd 2c <b>", "not a card"),
    ],
)
def test_impossible_cards_are_explained_and_not_ranked(ready, typed, cause):
    page = ready("hand")
    page.deal.click()
    retype(page.fields[HAND], typed)
    assert cause in page.detail.text()
    assert page.options.texts() == page.outcomes.texts() == []


def test_another_table_reranks_the_same_cards(ready, screen, state):
    usual = paytable.find(FORM)
    bonus = {**usual.sections["ante_bonus"], "straight": Fraction(3)}
    paytable.save(replace(usual, name="Rich", sections={**usual.sections, "ante_bonus": bonus}), FORM)
    page = ready("hand")
    retype(page.fields[HAND], "4s 5d 6c")
    before = Fraction(page.options.texts()[0][1])
    screen.picker.select(THREE_CARD, "rich")
    assert page.options.texts() == []
    assert Fraction(ready("hand").options.texts()[0][1]) == before + 2


def test_returns_for_each_bet_and_beside_another_table(ready):
    page = ready("returns")
    assert page.figures["House edge"].value.text() == "3.3730%"
    assert page.grid.texts()[-1][2] == "407,170,400" and "depend on how ties" in page.footnote.text()
    choose(page.bet, page.bet.findData("pair_plus"))
    assert not page.figures["Hands folded"].isVisible()
    assert page.grid.texts()[-1] == ["Total", "", "22,100", "1.00000000", "", "-0.072760"]
    choose(page.other, page.other.findText("Pair Plus 40-30-6-4-1"))
    assert page.grid.texts() == []
    rows = {row[0]: row for row in ready("returns").grid.texts()}
    assert (rows["Flush"][1], rows["Flush"][4], rows["Flush"][7]) == ("+3", "▲ +4", "+0.049593")
    assert rows["Pair"][7] == "="
    assert page.figures["House edge"].note.text() == "B: 2.3167% ▼"
    assert page.footnote.text().endswith("They differ on: Pair Plus.")


def test_the_edge_follows_an_edit_and_is_never_stale(ready):
    page = ready("editor")
    assert edge(page) == "7.2760%"
    retype(page.lines.fields[FLUSH], "9")
    assert edge(page) == "–"
    assert page.lines.notes[FLUSH].text() == "● Was 3 to 1"
    assert "advantage: Pair Plus" in ready("editor").warning.text()
    retype(page.lines.fields[FLUSH], "4")
    assert not page.warning.isVisible()
    page.task.button.click()
    assert (page.task.running, edge(page)) == (False, "–")
    page.task.button.click()
    assert edge(ready("editor")) == "2.3167%"


def test_faults_stand_beside_their_lines_and_block_saving(screen):
    page = screen.open("editor")
    retype(page.lines.fields[FLUSH], "")
    retype(page.lines.fields["six_card", "flush"], "3;2")
    assert "would lose while pair does not" in page.lines.faults[FLUSH].text()
    assert "is not odds" in page.lines.faults["six_card", "flush"].text()
    assert (page.save.isEnabled(), page.task.running, edge(page)) == (False, False, "–")
    retype(page.lines.fields["pair_plus", "pair"], "")
    retype(page.lines.fields["six_card", "flush"], "15")
    retype(page.name, "standard")
    assert ("built-in" in page.status.text(), page.save.isEnabled()) == (True, False)
    retype(page.name, "Short")
    QTest.keyClick(page.name, "s", Qt.KeyboardModifier.ControlModifier)
    assert list(own_tables()[0].sections["pair_plus"])[-1] == "straight"


def test_by_mouse_a_table_is_saved_listed_edited_copied_and_deleted(screen, state, answers):
    elsewhere, page = GamePicker(state), screen.open("editor")
    more = next(b for b in page.lines.fields[FLUSH].findChildren(QToolButton) if b.text() == "Pay more")
    click(more)
    click(page.save)
    assert elsewhere.tables.findText("Standard copy") > 0
    assert (screen.picker.table.name, screen.picker.table.odds(*FLUSH)) == ("Standard copy", 4)
    click(more)
    click(page.save)
    click(more)
    click(page.copy)
    click(page.save)
    assert {table.name: table.odds(*FLUSH) for table in own_tables()} == {
        "Standard copy": 5,
        "Standard copy copy": 6,
    }
    answers += [False, True]
    click(page.delete)
    assert len(own_tables()) == 2
    click(page.delete)
    assert [table.name for table in own_tables()] == ["Standard copy"]
    assert elsewhere.tables.findText("Standard copy copy") == -1


def test_without_the_supervisor_a_saved_table_stays_as_it_is(screen, answers, monkeypatch):
    monkeypatch.setattr(editor_module, "supervisor_allowed", lambda *_: False)
    page = screen.open("editor")
    page.save.click()
    retype(page.lines.fields[FLUSH], "4")
    page.save.click()
    answers.append(True)
    page.delete.click()
    assert [table.odds(*FLUSH) for table in own_tables()] == [3]


def test_unsaved_work_outlives_other_games_and_screens_and_closing_asks(screen, window, answers):
    page = screen.open("editor")
    retype(page.lines.fields[FLUSH], "4")
    screen.picker.select(find_house_game("let-it-ride"))
    screen.open("hand")
    window.open("settings")
    answers.append(False)
    assert not window.close()
    assert page.isVisible()
    assert (page.lines.fields[FLUSH].text(), screen.tabs.tabText(2)) == ("4", "Pay table ●")
    answers.append(True)
    assert window.close()
    assert answers == own_tables() == []


def test_importing_shows_a_fault_or_a_draft_to_save(screen, tmp_path, monkeypatch, answers):
    path, page = tmp_path / "theirs.toml", screen.open("editor")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    sections = "".join(f"[{bet}]\n{hands[0]} = 77\n" for bet, hands in list(FORM.sections.items())[:3])
    path.write_text(f'game = "{FORM.game}"\nname = "Theirs"\n{sections.replace("77", "lots")}')
    page.importer.click()
    assert "theirs.toml, line 4" in page.status.text()
    path.write_text(path.read_text().replace("lots", "77"))
    retype(page.lines.fields[FLUSH], "4")
    answers += [False, True]
    page.importer.click()
    assert page.lines.fields[FLUSH].text() == "4"
    page.importer.click()
    page.save.click()
    assert (own_tables(), screen.picker.table.name) == ([paytable.load(path, FORM)], "Theirs")


def test_a_saved_table_is_exported_for_other_pcs(screen, tmp_path, monkeypatch):
    path, page = tmp_path / "ours.toml", screen.open("editor")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(path), ""))
    retype(page.lines.fields[FLUSH], "4")
    assert not page.exporter.isVisible()
    page.save.click()
    page.exporter.click()
    carried = paytable.load(path, FORM)
    assert ([carried], carried.name) == (own_tables(), screen.picker.table.name)
    assert screen.minimumSizeHint().width() <= 940 - 80
    path = path / "beneath-a-file.toml"
    page.exporter.click()
    assert "cannot be written" in page.status.text()
    retype(page.lines.fields[FLUSH], "5")
    assert not page.exporter.isEnabled()


@pytest.mark.parametrize(
    ("text", "step", "after"),
    [
        ("3:2", 1, "2 to 1"),
        ("3:2", -1, "1 to 1"),
        ("1", -1, "push"),
        ("push", -1, ""),
        ("", 1, "push"),
        ("x", 1, "x"),
    ],
)
def test_the_arrows_step_through_whole_odds(text, step, after):
    assert stepped(text, step) == after


def test_the_strategy_card_is_shown_and_saved_as_one_page(ready, qtbot, tmp_path, monkeypatch):
    page = ready("strategy")
    assert "Q-6-4 or better: play." in [label.text() for label in page.findChildren(QLabel)]
    assert "queen of" in page.findChild(CardRow).accessibleName()
    assert "is best play" in page.cost.text()
    assert not page.edition.isVisibleTo(page)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(tmp_path / "card"), ""))
    page.save.click()
    qtbot.waitUntil(lambda: "Saved" in page.saved.text(), timeout=60_000)
    (sheet,) = PdfReader(tmp_path / "card.pdf").pages
    assert "Q-6-4" in sheet.extract_text()


def test_double_draw_offers_a_beginners_card(ready):
    page = ready("strategy", "double-draw")
    full = page.cost.text()
    assert page.edition.isVisibleTo(page)
    choose(page.edition, 1)
    ready("strategy")
    card = cache.strategy_card(page.game, page.table, beginner=True)
    assert page.heading.text() == "Double Draw Poker strategy for beginners"
    assert percent(card.cost, 3) in page.cost.text() != full
    assert any(card.exceptions[0].hand in label.text() for label in page.findChildren(QLabel))
    ready("strategy", "three-card-poker")
    assert (page.heading.text(), page.edition.isVisibleTo(page)) == ("Three Card Poker strategy", False)


def test_the_bankroll_follows_its_numbers(ready):
    page = ready("bankroll")
    page.bankroll.setValue(150)
    assert page.figures["Going broke"].value.text() == "–"
    ready("bankroll")
    expected = outlook(cache.analyze(THREE_CARD, paytable.find(FORM))["main"], 15, 200)
    assert page.figures["Going broke"].value.text() == percent(expected.risk_of_ruin, 1)
    assert page.spread.chart.series[0].values[0] == 150
    assert page.hands.maximum() == MAX_HANDS
    page.bankroll.setValue(1)
    assert ready("bankroll").figures["Going broke"].value.text() == "100.0%"


@pytest.mark.parametrize("closing", [False, True])
def test_leaving_in_mid_analysis_ends_the_worker(screen, window, qtbot, closing):
    page = screen.open("returns")
    screen.picker.select(find_house_game("ultimate-texas-holdem"))
    qtbot.waitUntil(lambda: bool(multiprocessing.active_children()))
    window.close() if closing else window.open("settings")
    assert not page.task.running
    qtbot.waitUntil(lambda: not multiprocessing.active_children())
    if not closing:
        window.open("analyzer")
        assert page.task.running


@pytest.mark.parametrize("name", PAGES)
def test_every_control_is_named_fits_a_small_window_and_is_reached_by_tab(ready, screen, window, qtbot, name):
    window.resize(960, 520)
    page = ready(name, "five-four-three" if name == "equity" else None)
    qtbot.wait(1)
    assert screen.minimumSizeHint().width() <= screen.width()
    assert screen.minimumSizeHint().height() <= screen.height()
    controls = {
        widget
        for widget in page.findChildren(QWidget)
        if widget.isVisible() and widget.isEnabled() and not widget.focusProxy()
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    }
    assert all(w.accessibleName() or (isinstance(w, QAbstractButton) and w.text()) for w in controls)
    reached = set()
    for _ in range(50):
        type_keys(window, "\t")
        reached.add(window.focusWidget())
    assert controls
    assert controls <= reached


@pytest.mark.parametrize("game_id", ["archie", "baccarat"])
def test_choosing_a_game_that_lacks_the_open_page_shows_no_other_on_the_way(window, game_id):
    window.open("analyzer")
    screen = window.current
    for name in ("returns", "editor", "strategy", "bankroll", "hand"):
        screen.open(name)
    screen.picker.select(find_game(game_id))
    assert type(screen.page).__name__ == {"archie": "EquityPage", "baccarat": "ReturnsPage"}[game_id]
