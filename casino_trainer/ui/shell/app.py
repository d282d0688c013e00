"""Start the window, and catch what goes wrong in it."""

import gc
import sys
import traceback
from contextlib import suppress
from datetime import datetime
from functools import partial
from importlib import import_module
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from casino_trainer.core.errors import TrainerError
from casino_trainer.core.files import data_folder, write_text
from casino_trainer.log.store import Log
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.shell.class_link import ClassLink
from casino_trainer.ui.shell.log_care import DailyBackup, open_or_repair
from casino_trainer.ui.shell.window import Window
from casino_trainer.ui.widgets.basics import tell
from casino_trainer.ui.widgets.jobs import Job
from casino_trainer.ui.widgets.theme import apply_theme

_IDLE_MS = 500
_YOUNG_GARBAGE_MS, _ALL_GARBAGE_MS = 500, 600_000


def run(log_path: Path) -> int:
    app = QApplication(["casino-trainer"])
    app.setDesktopFileName("casino-trainer")
    apply_theme(app)
    sys.excepthook = ErrorReporter()
    sys.setswitchinterval(0.001)  # a background thread then costs a keystroke 1 ms, not 5
    try:
        log = open_or_repair(log_path) if app.platformName() != "offscreen" else Log.open(log_path)
    except TrainerError as error:
        print(error, file=sys.stderr)
        if app.platformName() != "offscreen":
            tell(None, "The log cannot be opened", str(error))
        return 1
    if log is None:
        return 1
    window = Window(AppState(log))
    window.resize(window.size().boundedTo(window.screen().availableSize()))
    window.show()
    collect_garbage_here(window)
    # What the first commit would otherwise import is fetched while the trainee reads the first hand.
    QTimer.singleShot(_IDLE_MS, lambda: Job(window, lambda _: import_module("casino_trainer.log.schema")))
    DailyBackup(window, window.state)
    link = ClassLink(window)
    status = app.exec()
    gc.enable()
    link.finish()
    log.close()
    return status


def collect_garbage_here(window: Window) -> None:
    """Python would collect on any thread, and doing so in the background while Qt paints can crash."""
    gc.disable()
    for ms, generation in ((_YOUNG_GARBAGE_MS, 1), (_ALL_GARBAGE_MS, 2)):
        timer = QTimer(window)
        timer.timeout.connect(partial(gc.collect, generation))
        timer.start(ms)


class ErrorReporter:
    """Shows an error that nothing caught. Answers are committed one by one, so none is lost by it."""

    def __init__(self) -> None:
        self._showing = False

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            QApplication.exit(130)
            return
        if self._showing:  # an error in painting would come again with every message about it
            return
        heading, text = "That did not work", str(error)
        if not isinstance(error, TrainerError):
            heading, text = "Something went wrong", f"{kind.__name__}: {error}\n\nEvery answer so far is saved."
            report = "".join(traceback.format_exception(error))
            print(report, file=sys.stderr)
            path = data_folder() / "errors" / f"{datetime.now():%Y-%m-%d-%H%M%S}.txt"
            with suppress(TrainerError):
                write_text(path, report)
                text += f" The details are in {path}."
        self._showing = True
        try:
            tell(QApplication.activeWindow(), heading, text)
        finally:
            self._showing = False
