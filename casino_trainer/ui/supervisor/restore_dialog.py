"""Choosing a backup to restore, or salvaging a damaged log, and seeing that through."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QDialog, QWidget

from casino_trainer.classroom.class_setup import needs_taking_over
from casino_trainer.core.errors import TrainerError
from casino_trainer.core.progress import Progress
from casino_trainer.log import pins
from casino_trainer.log.backup_folder import BEFORE_MERGE, BEFORE_RESTORE, DAILY, DAMAGED, kept_copies
from casino_trainer.log.repair import GivenPins, restore, salvage
from casino_trainer.reports.cells import counted, moment
from casino_trainer.ui.shell.access import PinDialog
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.shell.preferences import Preferences
from casino_trainer.ui.widgets.basics import button, column, label, row, tell
from casino_trainer.ui.widgets.file_dialogs import file_to_open
from casino_trainer.ui.widgets.grid import Grid
from casino_trainer.ui.widgets.progress_dialog import ProgressDialog

type RepairWork = Callable[[Progress, GivenPins], str]  # gives what to tell the person

_REASONS = {DAILY: "Daily", BEFORE_MERGE: "Before a merge", BEFORE_RESTORE: "Before a restore"}
_RESTORE = (
    "A restore replaces the log, and puts back the backup's pay tables and settings. What it replaces is kept."
)
_SALVAGE = (
    "Salvage keeps every answer that can be read, and fills gaps from the latest automatic backup. Or go back to a"
    " backup. Either way the damaged file is kept."
)


class RestoreDialog(QDialog):
    """Once it is accepted, `work` is what was chosen."""

    def __init__(self, parent: QWidget | None, path: Path, *, damaged: bool = False) -> None:
        super().__init__(parent)
        self._path = path
        self.work: RepairWork = partial(_salvage, path)
        copies = [copy for copy in kept_copies(path) if copy.reason != DAMAGED]
        self.grid = Grid("Automatic backups", ("Made", "Why"), left=2)
        self.grid.show_rows(
            [(moment(copy.made.timestamp()), _REASONS.get(copy.reason, "Before an update")) for copy in copies],
            [copy.path for copy in copies],
        )
        self.go = button("Restore this backup", lambda: self._restore(self.grid.key), "" if damaged else "primary")
        self.go.setEnabled(False)
        self.grid.selected.connect(lambda: self.go.setEnabled(self.grid.key is not None))
        buttons = row(button("Restore from a file…", self._choose), None, button("Cancel", self.reject), self.go)
        heading = "The log is damaged" if damaged else "Restore a backup"
        layout = column(label(heading, "title"), spacing=12, margin=20)
        layout.addWidget(label(f"{path}\n\n{_SALVAGE}" if damaged else _RESTORE, "muted", wrap=True))
        layout.addWidget(self.grid if copies else label("There are no automatic backups yet."), 1)
        layout.addLayout(buttons)
        self.setLayout(layout)
        self.go.setVisible(bool(copies))
        if damaged:
            buttons.addWidget(salvaging := button("Salvage", self.accept, "primary"))
            salvaging.setDefault(True)
            salvaging.setFocus()
        self.setWindowTitle(heading)
        self.resize(660, 420 if copies else 270)
        self.finished.connect(self.deleteLater)

    def _choose(self) -> None:
        if backup := file_to_open(self, "Restore a backup", "Logs (*.db)"):
            self._restore(backup)

    def _restore(self, backup: Path) -> None:
        self.work = partial(_restore, self._path, backup)
        self.accept()


class LogRepair(QObject):
    """Runs a restore or a salvage, asking for each PIN that it turns out to need."""

    ended = Signal(bool)  # whether the log was replaced

    def __init__(self, window: QWidget, work: RepairWork, given: GivenPins) -> None:
        super().__init__(window)
        self._window, self._work = window, work
        self.ended.connect(self.deleteLater)
        self._run(given)

    def _run(self, given: GivenPins) -> None:
        work, failed = partial(_with, self._work, given), partial(self._failed, given)
        ProgressDialog(self._window, "Replacing the log", work, self._done, failed=failed, stoppable=False)

    def _done(self, text: str) -> None:
        tell(self._window, "The log is ready", text)
        self.ended.emit(True)

    def _failed(self, given: GivenPins, error: TrainerError) -> None:
        typed: list[str] = []
        if not isinstance(error, pins.PinNeededError):
            tell(self._window, "That did not work", str(error))
        elif PinDialog(self._window, "Supervisor's PIN", str(error), typed.append).exec():
            is_backups = isinstance(error, pins.OtherPinNeededError)
            self._run(given._replace(backup=typed[0]) if is_backups else given._replace(log=typed[0]))
            return
        self.ended.emit(False)


def offer_repair(parent: QWidget, state: AppState, *, damaged: bool, unlocked: bool) -> LogRepair | None:
    """For the log that the window has open. `unlocked` says that the supervisor's PIN has been given."""

    def reload() -> None:
        state.preferences = Preferences.load()
        for signal in (state.preferences_changed, state.paytables_changed, state.house_changed):
            signal.emit()
        state.seat(None)
        state.class_news.emit()

    window, dialog = parent.window(), RestoreDialog(parent, state.log.path, damaged=damaged)
    if not dialog.exec():
        return None
    work = dialog.work
    state.seat(None)  # this ends any sitting, which the restored log may not have; it may also close `parent`
    repair = LogRepair(window, work, GivenPins(unlocked=unlocked))
    repair.ended.connect(reload)
    return repair


def _with(work: RepairWork, given: GivenPins, progress: Progress) -> str:
    return work(progress, given)


def _restore(path: Path, backup: Path, progress: Progress, given: GivenPins) -> str:
    restored = restore(path, backup, progress, given)
    text = f"Restored {counted(restored.trainees, 'trainee')} and {counted(restored.answers, 'answer')}."
    if restored.files:
        text += f" Put back {', '.join(restored.files)}."
    if restored.left_out:
        text += f" Left out, as erased since: {', '.join(restored.left_out)}."
    if needs_taking_over(path):
        text += "\n\nTo run its class from this PC, take that over with the recovery code, under Supervisor, PCs."
    return f"{text}\n\nTo undo this, restore the newest backup marked “{_REASONS[BEFORE_RESTORE]}”."


def _salvage(path: Path, progress: Progress, given: GivenPins) -> str:
    return str(salvage(path, progress, given))
