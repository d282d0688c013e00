"""Sit down as a player: a house game with every decision graded, or a pot game against the computer."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.games.pot.options import Setting
from casino_trainer.games.pot.pot_game import PotGame
from casino_trainer.training.play.home_game import HomeGame, line_ups
from casino_trainer.training.play.player_money import Bankroll
from casino_trainer.training.play.practice import Practice
from casino_trainer.ui.play.dialogs import OptionsDialog, Reading
from casino_trainer.ui.play.house_seat import HouseSeat
from casino_trainer.ui.play.pot_seat import PotSeat
from casino_trainer.ui.play.results import Results
from casino_trainer.ui.play.seat import PlayerSeat
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets.basics import button, column, combo, panel, row
from casino_trainer.ui.widgets.keys import BACKSPACE, ESCAPE, key_name
from casino_trainer.ui.widgets.pickers import GamePicker

_HELP = (("Hints", "hint"), ("Warn me", "warn"), ("Test", "test"))
_DEALT = (("Fair deal", "fair_deal"), ("Close calls", "close_decision"), ("My mistakes", "replayed_mistake"))
_USUAL_SEATS = 5
_REPEATING = (BACKSPACE, "↑", "↓")


class Screen(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state, self.bankroll = state, Bankroll()
        self.bankroll.refill(state.log.house())
        self.page: QWidget | None = None  # a seat, or the results
        self._settings: dict[str, dict[str, Setting]] = {}  # the house options, by game
        self._liked_line_up = ""
        self.picker = GamePicker(state)
        self.help = combo("Help: hints when you ask, a warning before a mistake, or a test with neither", _HELP)
        self.dealt = combo("What to deal: fairly, close decisions, or your costliest mistakes", _DEALT)
        self.line_up = combo("Who plays", ())
        self.options_button = button("House options · O", self._ask_options)
        self.rules_button = button("Rules · ?", self._show_rules)
        self.finish_button = button("Finish · Esc", self._finish)
        buttons = (self.options_button, None, self.rules_button, self.finish_button)
        top = panel(row(self.picker, self.help, self.dealt, self.line_up, *buttons, spacing=6, margin=6), "bar")
        self._column = column(top, spacing=0)
        self.setLayout(self._column)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        for each in filter(None, buttons):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        QShortcut(QKeySequence("F1"), self).activated.connect(self._show_rules)
        for signal in (self.picker.changed, self.help.activated, self.dealt.activated):
            signal.connect(lambda *_: self.sit_down())
        self.line_up.textActivated.connect(self._line_up_chosen)
        self.picker.changed.connect(self.picker.remember)
        state.house_changed.connect(self._house_changed)
        self.sit_down()

    def sit_down(self) -> None:
        """Start afresh with what the controls show. The bankroll comes along, and a hand in play is void."""
        state, game = self.state, self.picker.game
        for control in (self.help, self.dealt, self.finish_button):
            control.setVisible(isinstance(game, HouseGame))
        self.line_up.setVisible(isinstance(game, PotGame))
        self.options_button.setVisible(isinstance(game, PotGame) and bool(game.options))
        if isinstance(game, HouseGame):
            self._show(self._house_seat(game))
            return
        assert isinstance(game, PotGame)
        people, seats = self._list_line_ups(game)
        names = [state.who.name, *(f"Player {number}" for number in range(2, people + 1))]
        self._show(PotSeat(state, HomeGame(game, names, seats, self._settings.get(game.id, {}), state.chance)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = key_name(event)
        shortcuts = {"?": self.rules_button, "O": self.options_button, ESCAPE: self.finish_button}
        if not name or (event.isAutoRepeat() and name not in _REPEATING):
            event.ignore()
        elif name in shortcuts and shortcuts[name].isVisible():
            shortcuts[name].click()
        elif isinstance(self.page, PlayerSeat):
            self.page.press(name)

    def closeEvent(self, event: QCloseEvent) -> None:
        if isinstance(self.page, PlayerSeat):
            self.page.leave()

    def _house_seat(self, game: HouseGame) -> HouseSeat:
        state, chosen = self.state, (self.help.currentData(), self.dealt.currentData())
        practice = Practice(state.log, state.who.id, game, self.picker.rules, state.chance, self.bankroll, *chosen)
        seat = HouseSeat(state, practice)
        seat.finished.connect(self._finish)
        return seat

    def _list_line_ups(self, game: PotGame) -> tuple[int, int]:
        """The choice stands from game to game where it can."""
        offered, before = line_ups(game), self._liked_line_up
        texts = [_line_up_in_words(*line_up) for line_up in offered]
        usual = offered.index((1, min(_USUAL_SEATS, game.seats[-1])))
        self.line_up.clear()
        self.line_up.addItems(texts)
        self.line_up.setCurrentIndex(texts.index(before) if before in texts else usual)
        return offered[self.line_up.currentIndex()]

    def _show(self, page: QWidget) -> None:
        before, self.page = self.page, page
        self._column.addWidget(page, 1)
        self.finish_button.setEnabled(isinstance(page, HouseSeat))
        self.setFocusProxy(page.focusProxy())
        if before:
            self._column.removeWidget(before)
            before.hide()
            before.deleteLater()
        page.show()
        if self.isVisible():
            self.setFocus()
        if isinstance(before, PlayerSeat):
            before.leave()

    def _finish(self) -> None:
        if isinstance(self.page, HouseSeat):
            self._show(Results(self.state, self.page.practice, self.sit_down))

    def _line_up_chosen(self, text: str) -> None:
        self._liked_line_up = text
        self.sit_down()

    def _house_changed(self) -> None:
        if isinstance(self.page, HouseSeat):
            self.sit_down()

    def _show_rules(self) -> None:
        Reading(self, self.picker.game.name, self.picker.game.rules_card()).open()

    def _ask_options(self) -> None:
        game = self.picker.game
        assert isinstance(game, PotGame)

        def chosen(settings: dict[str, Setting]) -> None:
            before = {option.name: option.default for option in game.options} | self._settings.get(game.id, {})
            if settings != before:
                self._settings[game.id] = settings
                self.sit_down()

        OptionsDialog(self, game.options, self._settings.get(game.id, {}), chosen).open()


def _line_up_in_words(people: int, seats: int) -> str:
    computers = f" and {seats - people} computer{'s' * (seats - people > 1)}" * (seats > people)
    return f"{people} people{computers}" if people > 1 else f"You{computers}"
