import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from casino_trainer.core.cards import show
from casino_trainer.games import all_games, find_game
from casino_trainer.log.queries import Figures
from casino_trainer.log.verify import verify
from casino_trainer.training.display import ENTER, SPACE
from casino_trainer.training.drills.decision import coach_for
from casino_trainer.training.play.practice import TEST_HANDS
from casino_trainer.training.play.practice_hands import essence
from casino_trainer.ui.sitting.summary import Summary
from tests.flow_kit import disk_full
from tests.ui_kit import click, click_key, type_keys

GAMES = {kind: [game.id for game in all_games() if game.kind == kind] for kind in ("house", "pot")}


class Player:
    """Somebody at the Play screen, with only a keyboard or only a mouse."""

    def __init__(self, qtbot, window, mouse=False):
        self.qtbot, self.window, self.screen, self.mouse = qtbot, window, window.current, mouse

    @property
    def seat(self):
        return self.screen.runner

    @property
    def flow(self):
        return self.screen.runner.flow

    def sit(self, game_id, **combos):
        self.screen.picker.select(find_game(game_id))
        for name, text in combos.items():
            box = getattr(self.screen, name)
            box.setCurrentIndex(box.findText(text))
            box.activated.emit(box.currentIndex())
            box.textActivated.emit(text)

    def press(self, *names):
        named = {ENTER: Qt.Key.Key_Return, SPACE: Qt.Key.Key_Space, "↑": Qt.Key.Key_Up, "→": Qt.Key.Key_Right}
        for name in names:
            if self.mouse:
                click_key(self.seat, name)
            else:
                QTest.keyClick(self.window.focusWidget(), named.get(name, name.lower()))
            self.qtbot.waitUntil(lambda: not (self.seat and getattr(self.flow, "waiting", None)), timeout=120_000)

    def choose(self, places):
        for place in places:
            if self.mouse:
                QApplication.processEvents()
                click(self.seat.felt, self.seat.felt.point_of("card", place))
            else:
                self.press(str(place + 1))

    def decide(self, rank):
        """Make the play of this rank among all plays, the best first."""
        self.qtbot.waitUntil(lambda: bool(coach_for(self.flow.practice.rules.pays).solver), timeout=120_000)
        decision = self.flow.practice.decision
        action, hand = decision.plays[rank].action, list(decision.prompt.position.hand)
        self.choose(set(self.flow.picking.places))
        for card in action.cards:
            self.choose([hand.index(card)])
            hand[hand.index(card)] = None
        self.press(decision.prompt.turn.move(action.kind).key)
        return decision

    def stay_in(self):
        """One turn of a pot game, or get past the others' turns."""
        home = self.flow.home
        if not home.turn:
            self.press(SPACE if home.awaited else ENTER)
            return
        move = next(move for move in home.turn.moves if move.kind not in ("fold", "drop"))
        self.choose(range(max(move.cards[0], min(1, move.cards[-1]))))
        self.press(move.key)

    def stay_until(self, kind):
        while not (self.flow.home.turn and kind in [move.kind for move in self.flow.home.turn.moves]):
            self.stay_in()

    def dialog(self):
        self.qtbot.waitUntil(lambda: bool(QApplication.activeModalWidget()), timeout=20_000)
        return QApplication.activeModalWidget()

    def close_dialog(self):
        QTest.keyClick(self.dialog(), Qt.Key.Key_Return)
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)


@pytest.fixture
def player(qtbot, seated):
    seated.open("play")
    return Player(qtbot, seated)


@pytest.fixture(params=["keyboard", "mouse"])
def either(player, request):
    player.mouse = request.param == "mouse"
    return player


def rows(state):
    return state.log.rows("SELECT mode, skill, correct, mistakes, cost_millicents FROM answer_log ORDER BY id")


def test_whole_rounds_leave_a_row_for_each_decision(either, state):
    either.press("↑")
    practice, net, expected = either.flow.practice, 0, []
    for rank in (0, -1, 0):
        either.press(ENTER)
        assert practice.round.position(0).bets == {"ante": 10_00, "bonus": 10_00}
        while practice.decision:
            decision = either.decide(rank)
            cost = decision.plays[0].value - decision.plays[rank].value
            expected.append(("play", "decision", not cost, round(cost * 1000)))
            assert [row[:3] + row[4:] for row in rows(state)] == expected
            if cost:
                assert "✗ That costs" in either.seat.bar.heading.text
                assert either.seat.bar.boxes.keys[1].text == decision.prompt.words(decision.plays[0].action)
                either.press(ENTER)
        net += practice.round.net()[0]
    assert any(row[3] for row in expected)
    assert practice.bankroll.cash == 1_000_00 + net
    assert f"of {len(expected)} right" in either.seat.bar.score.text
    assert Figures(state.log).totals().hands == 3
    assert verify(state.log) == (len(expected), [])


@pytest.mark.parametrize("game_id", [game_id for game_id in GAMES["house"] if find_game(game_id).streets])
def test_a_hand_of_every_house_game(player, state, game_id):
    player.sit(game_id)
    player.press("→", "↑", ENTER)
    assert all(player.seat.felt.scene.view.seats[0].cards)
    while player.flow.practice.decision:
        player.decide(0)
    assert {row[2] for row in rows(state)} == {1}
    assert player.seat.bar.heading.text.startswith("You ")
    assert player.screen.minimumSizeHint().width() <= 940 - 80


def test_side_bets_are_built_from_the_rack(player):
    player.mouse = True
    player.sit("three-card-poker")
    player.press("→")
    felt = player.seat.felt
    click(felt, felt.point_of("chip", 25_00))
    click(felt, felt.point_of("spot", "ante"))
    click(felt, felt.point_of("chip", 1_00))
    player.press(ENTER)
    assert player.flow.practice.round.position(0).bets == {"ante": 6_00, "pair_plus": 25_00}


def test_a_play_made_before_the_solver_is_ready_waits_for_it(player, state):
    coach_for.cache_clear()
    player.sit("let-it-ride")
    type_keys(player.window, "\nl")
    assert player.flow.practice.decision and "Working out" in player.seat.bar.heading.text
    assert not rows(state)
    player.qtbot.waitUntil(lambda: len(rows(state)) == 1, timeout=20_000)


def test_a_hint_does_not_count_as_played_right(either, state):
    either.press(ENTER, "H")
    decision = either.flow.practice.decision
    best = decision.plays[0].action
    assert sorted(either.flow.picking.cards) == sorted(best.cards)
    either.press(decision.prompt.turn.move(best.kind).key)
    assert rows(state) == [("play", "decision", 0, "needed_a_hint", 0)]


def test_a_warning_allows_a_second_choice_and_grades_the_first(player, state):
    player.sit("three-card-poker", help="Warn me")
    player.press(ENTER)
    player.decide(1)
    assert "⚠" in player.seat.bar.heading.text and player.flow.practice.decision
    best = player.decide(0).plays[0].action
    assert player.flow.practice.round.actions == [best]
    player.press(ENTER)
    player.decide(1)
    worse = player.decide(1).plays[1].action
    player.press(ENTER)
    assert player.flow.practice.round.actions == [worse]
    assert [(row[2], row[4] > 0) for row in rows(state)] == [(0, True)] * 2


def test_a_test_tells_nothing_until_the_end_and_its_mistakes_reopen(player):
    player.sit("three-card-poker", help="Test")
    for hand in range(TEST_HANDS):
        player.press(ENTER, "H")
        player.decide(hand % 2)
        bar = player.seat.bar
        shown = " ".join(text.text for text in (bar.heading, bar.last, bar.score, bar.notes))
        assert not any(word in shown for word in ("✓", "✗", "ost", "right", "best"))
    player.press(ENTER)
    results = player.screen.findChild(Summary)
    assert (results.figures[0].value.text(), results.mistakes.count()) == ("50%", TEST_HANDS // 2)
    results.mistakes.itemClicked.emit(results.mistakes.item(0))
    assert "The best play is to" in player.dialog().verdict.explanation.text
    player.close_dialog()
    player.press(ENTER)
    assert player.seat.sitting.tally.hands == 0


def test_an_answer_that_is_not_saved_is_not_shown_as_graded(player, state, monkeypatch):
    player.press(ENTER)
    with monkeypatch.context() as broken:
        broken.setattr(state.log, "record", disk_full)
        decision = player.decide(0)
    assert player.seat.bar.heading.text.startswith("NOT SAVED. The disk is full.")
    assert (player.flow.practice.decision, player.seat.sitting.tally.answers) == (decision, 0)
    assert "✓" not in player.seat.bar.last.text
    player.decide(0)
    assert [row[2] for row in rows(state)] == [1]


def test_a_close_decision_missed_comes_back_as_a_mistake(player, state):
    player.sit("mississippi-stud", dealt="My mistakes")
    player.press(ENTER)
    assert "no mistakes" in player.seat.bar.words.text
    player.sit("mississippi-stud", dealt="Close calls")
    player.press(ENTER)
    missed = player.decide(-1)
    player.sit("mississippi-stud", dealt="My mistakes")
    player.press(ENTER)
    again = player.decide(0)
    assert essence(again) == essence(missed) and again.prompt.position != missed.prompt.position
    while player.flow.practice.decision:
        player.decide(0)
    player.press(ENTER)
    assert player.screen.findChild(Summary).isVisible()
    assert set(Figures(state.log).by("topic")) == {"close_decision", "replayed_mistake"}


def test_going_broke_offers_a_fresh_bankroll(either):
    either.screen.player.bankroll.cash = 15_00
    either.flow.refresh()
    assert "broke" in either.seat.bar.words.text
    either.press(ENTER, ENTER)
    assert either.flow.practice.decision
    assert (either.screen.player.bankroll.cash, either.flow.practice.net) == (1_000_00, 0)


@pytest.mark.parametrize("game_id", GAMES["pot"])
def test_a_hand_of_every_pot_game_by_keyboard_and_another_by_mouse(player, game_id):
    player.sit(game_id)
    home = player.flow.home
    for deals, player.mouse in ((1, False), (2, True)):
        while home.round.turn:
            player.stay_in()
        assert home.session.deals == deals
        assert home.outcome()[-1] in player.seat.bar.words.text
        assert sum(home.session.net) + home.session.carry == 0
        stack = home.session.stacks[home.viewer]
        player.press(ENTER)
        assert home.round.table.stakes.stacks[home.viewer] == stack or home.viewer in home.rebought
    assert player.screen.minimumSizeHint().width() <= 940 - 80


def test_computers_act_at_a_pace_and_the_key_that_skips_them_is_no_move(player):
    player.sit("five-card-draw")
    home = player.flow.home
    assert not home.round.table.actions
    player.qtbot.waitUntil(lambda: bool(home.round.table.actions))
    assert len(home.round.table.actions) == 1
    player.press("F")
    assert home.turn and len(home.round.table.actions) == home.viewer


def test_no_limit_is_a_house_option_and_bets_are_sized(either):
    either.sit("five-card-draw")
    click(either.screen.options_button) if either.mouse else either.press("O")
    either.dialog().fields["limit"].setCurrentText("No limit")
    either.close_dialog()
    either.stay_in()
    home = either.flow.home
    move, table = home.turn.moves[-1], home.round.table
    either.press("P")
    assert either.flow.amount == table.pot + 2 * table.level
    if either.mouse:
        either.press("N")
        click(either.seat.felt, either.seat.felt.point_of("chip", 25_00))
    else:
        either.press("1", move.key)
        assert home.turn and "between" in either.seat.bar.heading.text
        type_keys(either.window, f"\b{move.amounts[0] // 100 + 25}")
    either.press(move.key)
    assert table.actions[-1] == (move.kind, (), move.amounts[0] + 25_00)


@pytest.mark.parametrize(("game_id", "exact"), [("five-card-draw", True), ("deuce-to-seven-triple-draw", False)])
def test_advice_says_which_figures_are_exact_and_chooses_the_cards(player, game_id, exact):
    player.sit(game_id)
    player.stay_until("draw")
    player.press("A")
    dialog = player.dialog()
    assert dialog.accuracy.text().startswith("Estimated from" if exact else "Estimated by playing out")
    dialog.draws.setCurrentItem(dialog.draws.topLevelItem(dialog.draws.topLevelItemCount() - 1))
    assert ("±" not in dialog.finishes.topLevelItem(0).text(1)) == exact
    thrown = dialog.draws.currentItem().text(1)
    player.close_dialog()
    assert (show(player.flow.picking.cards) or "Stand pat") == thrown


def test_people_passing_the_computer_see_only_their_own_cards(either):
    either.sit("flips-low", line_up="3 people")
    seat, home = either.seat, either.flow.home
    while home.round.turn:
        assert not any(card for place in seat.felt.scene.view.seats for card in place.cards)
        assert not seat.bar.boxes.keys and home.awaited in seat.bar.heading.text
        type_keys(either.window, "\nd")
        either.press(SPACE)
        showing = [number for number, place in enumerate(seat.felt.scene.view.seats) if any(place.cards)]
        assert showing == [home.round.turn.seat]
        either.stay_in()
    assert len(home.round.table.actions) == 9 and sum(home.session.points) >= 1
    assert f"Player 3: {home.session.points[2]}" in seat.bar.score.text


def test_the_rules_are_one_key_away(player):
    player.sit("outhouse")
    player.press("?")
    assert player.dialog().text.text() == "\n\n".join(find_game("outhouse").rules_card())
    player.close_dialog()


def test_the_rules_include_a_side_bet_that_the_pay_table_adds(player):
    player.screen.picker.select(find_game("let-it-ride"), "progressive")
    player.press("?")
    assert "The Progressive is paid on the final hand" in player.dialog().text.text()
    player.close_dialog()
