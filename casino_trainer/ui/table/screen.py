"""The dealer's table: round after round of the chosen game, to settle or to deal whole."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from casino_trainer.training.course import Course, adaptive_course, fair_course, rare_course, warm_players
from casino_trainer.training.dealing.deal_round import DealRound
from casino_trainer.training.drills.settle_seat import SettleSeat
from casino_trainer.training.flow.question_flow import QuestionFlow
from casino_trainer.training.question import Request
from casino_trainer.training.sitting import Sitting
from casino_trainer.training.skills import table_skill
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.shell.preferences import FULL
from casino_trainer.ui.sitting.host import SittingHost
from casino_trainer.ui.widgets.basics import combo, row
from casino_trainer.ui.widgets.jobs import Job
from casino_trainer.ui.widgets.pickers import GamePicker

_MIXES = (("Fair deal", "fair"), ("Rare hands", "rare"), ("Weak spots", "weak"))
_JOBS = (("Settle", False), ("Deal", True))
_WARM_AFTER_MS = 400  # once the first hand has landed


class Controls(QWidget):
    """What is dealt. Every choice is remembered."""

    changed = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, liked = state, state.preferences
        self.picker = GamePicker(state)
        self.job = combo("Your job: settle finished hands, or deal the whole round", _JOBS, liked.whole_rounds)
        self.mix = combo("What to deal: fairly, rare hands and traps, or what you get wrong", _MIXES, liked.mix)
        self.seats = combo("Players at the table", ())
        self.guided, self.watch = QCheckBox("Guided"), QCheckBox("Watch")
        self.guided.setToolTip("Say what comes next. Unguided, that is for you to know, and the order counts.")
        self.watch.setToolTip("Watch the players act before you settle. Any key skips.")
        self.guided.setChecked(liked.guided)
        self.watch.setChecked(liked.watch)
        self.setLayout(row(self.picker, self.job, self.mix, self.seats, 2, self.guided, self.watch, spacing=6))
        self._list_seats()
        self.picker.changed.connect(self._list_seats)
        state.house_changed.connect(self.changed)
        self._amounts_shown = liked.show_amounts
        state.preferences_changed.connect(self._follow_amounts)
        for signal in (self.picker.changed, self.job.activated, self.mix.activated, self.seats.activated):
            signal.connect(self._remember)
        for box in (self.guided, self.watch):
            box.clicked.connect(self._remember)

    def course(self) -> Course:
        state, game, rules = self._state, self.picker.game, self.picker.rules
        seats = self.seats.currentData()
        request = Request(game, rules, state.chance, state.players, seats=seats, guided=self.guided.isChecked())
        request = request._replace(amounts_hidden=not state.preferences.show_amounts)
        skill = DealRound if self._deals else table_skill(game)
        QTimer.singleShot(_WARM_AFTER_MS, self, partial(self._warm, request))
        match self.mix.currentData():
            case "rare":
                course = rare_course(skill, request)
            case "weak":
                course = adaptive_course(skill, request)
            case _:
                course = fair_course(skill, request)
        return lambda history: SettleSeat.in_sweeps(course(history))

    @property
    def _deals(self) -> bool:
        return bool(self.job.currentData()) and DealRound.suits(self.picker.game)

    def _follow_amounts(self) -> None:
        """A question is marked knowing whether its bets had to be read from their chips."""
        if self._amounts_shown != self._state.preferences.show_amounts:
            self._amounts_shown = not self._amounts_shown
            self.changed.emit()

    def _warm(self, request: Request) -> None:
        Job(self, lambda _: warm_players(request))

    def _list_seats(self) -> None:
        sizes, liked = self.picker.game.seats, self._state.preferences.seats
        self.guided.setVisible(self.picker.game.pay_form is not None)  # only bets have an order to choose
        self.job.setVisible(DealRound.suits(self.picker.game))
        self.watch.setVisible(not self._deals)
        self.seats.clear()
        for size in sizes:
            self.seats.addItem(f"{size} players" if size > 1 else "1 player", size)
        self.seats.addItem("Varying", 0)
        self.seats.setCurrentIndex(self.seats.findData(liked and min(max(liked, sizes[0]), sizes[-1])))

    def _remember(self) -> None:
        self.picker.remember()
        self._state.prefer(
            whole_rounds=self.job.currentData(),
            mix=self.mix.currentData(),
            seats=FULL if self.seats.currentData() == self.picker.game.seats[-1] else self.seats.currentData(),
            guided=self.guided.isChecked(),
            watch=self.watch.isChecked(),
        )
        self.watch.setVisible(not self._deals)
        self.changed.emit()


class Screen(SittingHost):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._gently = state.goal.door == "new"
        self.begin()

    def begin(self) -> None:
        if self._gently:
            from casino_trainer.ui.drills.beginners_table import run_beginners_table  # it loads the ladder

            if run_beginners_table(self, self._deal_in_full):
                return
        self.controls = controls = Controls(self.state)
        controls.changed.connect(self._redeal)
        sitting = Sitting(self.state.log, self.state.who.id, "table", controls.course(), deals_ahead=True)
        self._dealing = QuestionFlow(sitting, controls.picker.game)
        self.run(self._dealing, f"Deal again as {self.state.who.name}", controls)

    def _deal_in_full(self) -> None:
        self._gently = False
        self.begin()

    def _redeal(self) -> None:
        if self.runner:
            self._dealing.change_course(
                self.controls.course(), self.controls.picker.game, paused=not self.isVisible()
            )
            if self.runner and self.isVisible():
                self.runner.setFocus()
