"""Sit down as a player: a house game with every decision graded, or a pot game against the computer."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from casino_trainer.games.pot.options import Setting
from casino_trainer.log.player_mistakes import costliest_mistakes
from casino_trainer.training.play.player_money import Bankroll
from casino_trainer.training.play.seating import Choices, Player, seating_for
from casino_trainer.training.sitting import Sitting
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.sitting.dialogs import OptionsDialog, Reading
from casino_trainer.ui.sitting.host import SittingHost
from casino_trainer.ui.widgets.basics import button, column, combo, panel, row
from casino_trainer.ui.widgets.keys import key_name
from casino_trainer.ui.widgets.pickers import GamePicker

_HELP = (("Hints", "hint"), ("Warn me", "warn"), ("Test", "test"))
_DEALT = (("Fair deal", "fair_deal"), ("Close calls", "close_decision"), ("My mistakes", "replayed_mistake"))


class Screen(SittingHost):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        mistakes = partial(costliest_mistakes, state.log, state.who.id)
        self.player, self._choices = Player(state.who.name, Bankroll(), mistakes, state.chance), Choices()
        self.player.bankroll.refill(state.log.house())
        self.picker = GamePicker(state)
        self.help = combo("Help: hints when you ask, a warning before a mistake, or a test with neither", _HELP)
        self.dealt = combo("What to deal: fairly, close decisions, or your costliest mistakes", _DEALT)
        self.line_up = combo("Who plays", ())
        self.options_button = button("House options · O", self._ask_options)
        self.rules_button = button("Rules · ?", self._show_rules)
        buttons = (self.options_button, self.rules_button)
        self._controls = panel(row(self.picker, self.help, self.dealt, self.line_up, *buttons, spacing=6), "")
        for each in buttons:
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        QShortcut(QKeySequence("F1"), self).activated.connect(self._show_rules)
        for signal in (self.picker.changed, self.help.activated, self.dealt.activated):
            signal.connect(lambda *_: self.begin())
        self.line_up.textActivated.connect(self._line_up_chosen)
        self.picker.changed.connect(self.picker.remember)
        state.house_changed.connect(self._house_changed)
        self.begin()

    def begin(self) -> None:
        """Start afresh with what the controls show. The bankroll comes along, less a hand that is left."""
        self.leave_sitting()
        player, seating = self.player, seating_for(self.picker.game)
        player.help, player.dealt = self.help.currentData(), self.dealt.currentData()
        self._choices = choices = seating.choices(player)
        self.help.setVisible(choices.coached)
        self.dealt.setVisible(choices.coached)
        self.options_button.setVisible(bool(choices.options))
        self.line_up.setVisible(bool(choices.line_ups))
        self.line_up.clear()
        self.line_up.addItems(choices.line_ups)
        self.line_up.setCurrentText(choices.line_up)
        flow = seating.sit(player, Sitting(self.state.log, self.state.who.id, "play"), self.picker.rules)
        self.run(flow, "Play again", self._controls).screen_keys = ("?", "O") if choices.options else ("?",)

    def framed(self, summary: QWidget) -> QWidget:
        """Another game can be chosen straight from the results."""
        page = panel(column(panel(row(self._controls, None, margin=6), "bar"), (summary, 1), spacing=0), "")
        page.setFocusProxy(summary)
        return page

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pressed = {"?": self.rules_button, "O": self.options_button}.get(key_name(event))
        if pressed and pressed.isVisible() and not event.isAutoRepeat():
            pressed.click()
        else:
            event.ignore()

    def _line_up_chosen(self, text: str) -> None:
        self.player.line_up = text
        self.begin()

    def _house_changed(self) -> None:
        if self.runner and self._choices.banked:
            self.begin()

    def _show_rules(self) -> None:
        Reading(self, self.picker.game.name, self.picker.game.rules_card()).open()

    def _ask_options(self) -> None:
        def chosen(settings: dict[str, Setting]) -> None:
            if settings != self._choices.settings:
                self.player.settings[self.picker.game.id] = settings
                self.begin()

        OptionsDialog(self, self._choices.options, self._choices.settings, chosen).open()
