"""Answering the window's dialogs, and waiting for its background work."""

import time
from contextlib import contextmanager

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog

from casino_trainer.ui.widgets.jobs import Job
from casino_trainer.ui.widgets.progress_dialog import ProgressDialog
from tests.ui_kit import click, type_keys

PATIENCE = 60  # seconds


def pause(ms=5):
    loop = QEventLoop()
    QTimer.singleShot(ms, loop.quit)
    loop.exec()


def settle(window):
    """Wait until nothing is being read or written."""
    deadline, quiet = time.monotonic() + PATIENCE, 0
    while quiet < 2:
        assert time.monotonic() < deadline
        pause()
        quiet = 0 if any(job.running for job in window.findChildren(Job)) else quiet + 1


@contextmanager
def answering(window, *steps):
    """Each step gets the next dialog: keys to type, or a function of it. A dialog with no step fails the test."""
    waiting, faults, busy = list(steps), [], []

    def look():
        dialog = QApplication.activeModalWidget()
        if dialog is None or isinstance(dialog, ProgressDialog) or dialog in busy:
            return
        busy.append(dialog)
        QTimer.singleShot(0, lambda: answer(dialog))

    def answer(dialog):
        try:
            assert waiting, f"an unexpected dialog: {dialog.windowTitle()}"
            step = waiting.pop(0)
            type_keys(dialog, step) if isinstance(step, str) else step(dialog)
            assert not dialog.isVisible() or dialog.findChildren(ProgressDialog), (
                f"{dialog.windowTitle()} stayed open"
            )
        except Exception as error:
            faults.append(error)
            dialog.reject()

    timer = QTimer()
    timer.timeout.connect(look)
    timer.start(2)
    try:
        yield
        settle(window)
    finally:
        timer.stop()
    if faults:
        raise faults[0]
    assert not waiting, "a dialog never came"


def press(text):
    """A step that clicks the button with this text."""
    return lambda dialog: click(next(b for b in dialog.findChildren(QAbstractButton) if b.text() == text))


def choose_file(monkeypatch, path):
    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_, **__: (str(path), ""))


def click_cell(grid, row, column):
    click(grid.viewport(), grid.visualRect(grid.model().index(row, column)).center().toPointF())
