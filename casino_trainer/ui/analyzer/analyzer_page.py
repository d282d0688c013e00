"""What every page shares: the chosen game and table, and background work that can be watched and stopped."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QProgressBar, QWidget

from casino_trainer.analyzer.figures import decimal
from casino_trainer.analyzer.solver import Analysis
from casino_trainer.core.errors import TrainerError
from casino_trainer.core.progress import Progress
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Placed
from casino_trainer.games import find_house_game
from casino_trainer.ui.analyzer import work
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets.basics import button, column, label, row, set_role
from casino_trainer.ui.widgets.grid import Cell
from casino_trainer.ui.widgets.jobs import Job
from casino_trainer.ui.widgets.pickers import GamePicker

MAIN = "main"
WORKING = "Working through every hand…"
PAUSE_MS = 200  # of no typing, before work starts
_STEPS = 1000


class WorkBar(QWidget):
    """One piece of background work at a time, with its progress and a button to stop or restart it."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.running = False
        self._job: Job[Any] | None = None
        self._again: Callable[[], None] = self.clear
        self.text, self.bar = label(wrap=True), QProgressBar()
        self.bar.setRange(0, _STEPS)
        self.bar.setAccessibleName("Progress")
        self.button = button("", lambda: self._stopped("Stopped.", "muted") if self.running else self._again())
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(lambda: self._begin())
        self._begin: Callable[[], None] = self.clear
        self.setLayout(row((column(None, self.text, self.bar, None, spacing=3), 1), self.button, spacing=12))
        self.hide()

    def run[T](
        self,
        doing: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        *,
        in_process: bool = False,
        pause: int = 0,
    ) -> None:
        """Whatever was running is dropped, so its result can never be shown as this one's."""

        def finished(result: T) -> None:
            self.running = False
            done(result)
            self.setVisible(self.running)

        def begin() -> None:
            self._job = Job(
                self, work, finished, failed=self._failed, progress=self._progress, in_process=in_process
            )

        self._drop()
        self.running, self._begin = True, begin
        self._again = partial(self.run, doing, work, done, in_process=in_process)
        self._show(doing, "muted", "Cancel")
        self._pause.start(pause)

    def clear(self) -> None:
        self._drop()
        self.hide()

    def _drop(self) -> None:
        self.running = False
        self._pause.stop()
        if self._job:
            self._job.cancel()
            self._job = None

    def _progress(self, share: float) -> None:
        self.bar.setValue(round(share * _STEPS))

    def _failed(self, error: TrainerError) -> None:
        self._stopped(f"✗ {error}", "wrong")

    def _stopped(self, why: str, role: str) -> None:
        self._drop()
        self._show(why, role, "Work it out")

    def _show(self, text: str, role: str, action: str) -> None:
        self.text.setText(text)
        set_role(self.text, role)
        self.button.setText(action)
        self.bar.setValue(0)
        self.bar.setVisible(self.running)
        self.show()


class AnalyzerPage(QWidget):
    """A tab. It follows the picker, and works, only while it is on show."""

    wanted = Signal()  # it has something to ask
    unsaved_changed = Signal(bool)

    def __init__(self, state: AppState, picker: GamePicker, analyses: dict[PayTable, Analysis]) -> None:
        super().__init__()
        self.state, self.picker, self.analyses = state, picker, analyses
        self.task = WorkBar(self)
        self._stale = True
        self.build()
        picker.changed.connect(self.outdate)
        state.paytables_changed.connect(self.outdate)

    @property
    def game(self) -> HouseGame:
        return find_house_game(self.picker.game.id)

    @property
    def table(self) -> PayTable:
        assert self.picker.table
        return self.picker.table

    def build(self) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        """Show the picker's game and table."""
        raise NotImplementedError

    def outdate(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.task.clear()
            self.refresh()

    def analyze(self, tables: Sequence[PayTable], then: Callable[[], None], pause: int = 0) -> bool:
        """Whether these tables' analyses are at hand. If not, they are worked out, and `then` is called."""

        def done(found: dict[PayTable, Analysis]) -> None:
            self.analyses.update(found)
            then()

        self.task.clear()
        if wanted := [table for table in dict.fromkeys(tables) if table not in self.analyses]:
            job = partial(work.analyses, wanted)
            self.task.run(WORKING, job, done, in_process=True, pause=pause)
        return not wanted

    def may_close(self) -> bool:
        return True

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self.outdate()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.task.running and not event.spontaneous():  # a minimized window works on
            self.task.clear()
            self._stale = True


def unit_of(game: HouseGame, bet: str = MAIN) -> str:
    return game.wager(game.base if bet == MAIN else bet).called


def advantage(game: HouseGame, analysis: Analysis, table: str = "") -> str:
    """The warning that is due if any bet that a player can choose to make favours them."""
    bets = [title for title, name in bet_choices(game) if name in analysis and analysis[name].expected > 0]
    return f"⚠ The player has the advantage{table and f' under {table}'}: {', '.join(bets)}." if bets else ""


def change(before: Fraction, after: Fraction) -> str:
    return "▲" if after > before else "▼" * (after < before)


def headline(value: Fraction | float) -> str:
    """Four places, but fewer for a jackpot's figure, which would not fit its tile."""
    exactly = Fraction(value)
    for size, suffix in ((10**12, "T"), (10**9, "B"), (10**6, "M")):
        if abs(exactly) >= size:
            return decimal(exactly / size, 1) + suffix
    return decimal(exactly, 4) if abs(exactly) < 100 else decimal(exactly, 1)


def headline_percent(share: Fraction) -> str:
    return headline(share * 100) + "%"


def exact(value: Fraction, places: int = 6, *, signed: bool = True) -> Cell:
    return Cell(decimal(value, places, signed=signed), float(value), tip=f"Exactly {value}")


def refill(box: QComboBox, choices: Sequence[tuple[str, object]]) -> None:
    """New choices, keeping the current one if it is among them."""
    current = box.currentData()
    box.clear()
    for text, value in choices:
        box.addItem(text, value)
    box.setCurrentIndex(max(0, box.findData(current)))


def bet_choices(game: HouseGame, table: PayTable | None = None) -> list[tuple[str, str]]:
    """The bets that an analysis has, for a drop-down. With no table, all that any table may offer."""
    sides = (
        wager.name for wager in (game.wagers_at(table) if table else game.wagers) if wager.placed is Placed.SIDE
    )
    return [(game.section_title(bet), bet) for bet in dict.fromkeys((game.main_bet, *sides))]
