"""Unexpected errors, and background work that fails or is left behind."""

import os
import stat
import sys
import threading
import time

from PySide6.QtWidgets import QLabel, QWidget

from casino_trainer.core.errors import InputError
from casino_trainer.ui.shell.app import ErrorReporter
from casino_trainer.ui.widgets.jobs import Job
from tests.ui_dialogs import answering
from tests.ui_kit import answer_rightly


def reported(window, error):
    said = []

    def read(dialog):
        said.extend(label.text() for label in dialog.findChildren(QLabel))
        dialog.accept()

    with answering(window, read):
        ErrorReporter()(type(error), error, None)
    return " ".join(said)


def test_an_unexpected_error_is_shown_and_filed_and_the_sitting_goes_on(seated, state, home):
    runner = seated.current.runner
    answer_rightly(seated, runner)
    message = reported(seated, ZeroDivisionError("<b>odd</b>"))
    (file,) = (home / "errors").iterdir()
    assert "<b>odd</b>" in message and str(file) in message and "ZeroDivisionError" in file.read_text()
    assert os.name != "posix" or stat.S_IMODE(file.stat().st_mode) == 0o600
    runner.flow.pause(False)
    answer_rightly(seated, runner)
    assert len(state.log.history(state.who.id)) == 2


def test_an_expected_error_is_only_shown(seated, home):
    assert "Not a card." in reported(seated, InputError("Not a card."))
    assert not (home / "errors").exists()


def test_a_worker_that_dies_is_reported(qtbot, window):
    failures = []
    Job(window, sys.exit, failed=failures.append, in_process=True)
    qtbot.waitUntil(lambda: bool(failures), timeout=20_000)
    assert "stopped before it had finished" in str(failures[0])


def test_work_stops_when_its_screen_is_closed(qtbot, themed):
    screen, results, stopped = QWidget(), [], threading.Event()

    def endless(progress):
        try:
            while True:
                progress(0.5)
                time.sleep(0.001)
        finally:
            stopped.set()

    Job(screen, endless, results.append, failed=results.append)
    screen.deleteLater()
    qtbot.waitUntil(stopped.is_set, timeout=20_000)
    assert results == []


def test_a_flood_of_progress_is_shown_once(qtbot, window):
    shares, results, reported = [], [], threading.Event()

    def chatty(progress):
        for step in range(1, 1001):
            progress(step / 1000)
        reported.set()
        return "done"

    Job(window, chatty, results.append, progress=shares.append)
    assert reported.wait(20)
    qtbot.waitUntil(lambda: bool(results))
    assert (shares, results) == ([1], ["done"])
