"""The records' screens and exports on a simulated class: python benchmarks/supervisor.py [--folder DIR]

A view is timed from the click until it is painted. Its stall is the longest that the window's thread went without
answering. Each export runs in a process of its own, so that its peak memory is its own.
"""

import argparse
import os
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

from log import apart, bulk, sample_in


def views(path, whose):
    """Each visit has a new process, in which nothing is loaded yet."""
    from PySide6.QtCore import QEventLoop, QTimer
    from PySide6.QtWidgets import QApplication

    from casino_trainer.log.store import Log
    from casino_trainer.ui.shell.app_state import AppState
    from casino_trainer.ui.shell.window import Window
    from casino_trainer.ui.widgets.jobs import Job
    from casino_trainer.ui.widgets.theme import apply_theme

    app = QApplication(["benchmark", "-platform", "offscreen"])
    apply_theme(app)
    sys.setswitchinterval(0.001)  # as the product does
    state = AppState(Log.open(path))
    window = Window(state)
    window.show()
    app.processEvents()

    def timed(name, act):
        loop, timer, beats, busy = QEventLoop(), QTimer(), [time.perf_counter()], [True]
        cpu = time.process_time()

        def beat():
            beats.append(time.perf_counter())
            busy.append(any(job.running for job in window.findChildren(Job)))
            if not any(busy[-3:]):
                loop.quit()

        timer.timeout.connect(beat)
        timer.start(5)
        act()
        loop.exec()
        timer.stop()
        stall = max(after - before for before, after in pairwise(beats))
        wall, cpu = beats[-1] - beats[0], time.process_time() - cpu
        print(f"{name:<36}{wall * 1000:6.0f} ms, {cpu * 1000:5.0f} of CPU, stall {stall * 1000:4.0f}", flush=True)

    whose(window, timed)


def each_tab(timed, screen, pages):
    for place in range(1, pages.tabs.count()):
        timed(f"{screen}: {pages.tabs.tabText(place)}", lambda at=place: pages.tabs.setCurrentIndex(at))


def supervisor_with_pin(window, timed):
    """A stand-in for the PIN's dialog waits as a typist would, so that the kept log needs no PIN."""
    from casino_trainer.ui.supervisor.screen import Screen

    with patch.object(Screen, "needs_pin", return_value=True), patch.object(Screen, "allowed") as allowed:
        allowed.return_value = False
        timed("Supervisor, while the PIN is typed", lambda: window.open("supervisor"))
        allowed.return_value = True
        timed("Supervisor, first opening after it", window.current.unlock_button.click)


def supervisor_views(window, timed):
    from PySide6.QtWidgets import QApplication

    timed("Supervisor, first opening, no PIN", lambda: window.open("supervisor"))
    window.open("settings")
    timed("Supervisor, opened again", lambda: window.open("supervisor"))
    console = window.current.content.own
    each_tab(timed, "Supervisor", console.pages)
    console.pages.open("Class")
    for place, name in ((1, "mistakes"), (2, "slowest"), (4, "overpaid")):
        timed(f"The class's {name}", lambda at=place: console.pages.page.tiles.opened.emit(at))
        dialog = QApplication.activeModalWidget()
        if place == 4:
            timed("One hand on the table", lambda grid=dialog.grid: grid.opened.emit(grid.key, 0))
            QApplication.activeModalWidget().reject()
        dialog.reject()
    console.filters.game.setCurrentIndex(1)
    timed("Class, filtered by game", lambda: console.filters.game.activated.emit(1))


def trainee_views(window, timed):
    state = window.state
    timed("Sign-in", lambda: (state.seat(None), window.open("today")))
    timed("Today", lambda: state.seat(state.log.trainees()[0]))
    timed("Drills", lambda: window.open("drills"))
    timed("Progress, first opening", lambda: window.open("progress"))
    each_tab(timed, "Progress", window.current.content.pages)


def export(path, out, answers):
    from casino_trainer.log.dealer_figures import Scope
    from casino_trainer.log.store import Log
    from casino_trainer.reports import exports

    write = exports.export_answers if answers else exports.export
    with Log.open(path) as log:
        bulk(f"{'every answer' if answers else 'report'}, {out.suffix}", lambda: write(log, Scope(), out))
    out.unlink()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=1_000_000)
    parser.add_argument("--trainees", type=int, default=200)
    parser.add_argument("--folder", type=Path, help="Keep the sample here, and use it again.")
    parser.add_argument("--quick", action="store_true", help="Leave out the exports of every answer.")
    parser.add_argument("--views", action="store_true", help="Leave out every export.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        os.environ["CASINO_TRAINER_HOME"] = name
        path = sample_in(options.folder or Path(name), options.trainees, options.answers)
        for whose in (supervisor_with_pin, supervisor_views, trainee_views):
            apart(views, path, whose)
        for suffix in () if options.views else ("pdf", "xlsx", "csv"):
            apart(export, path, Path(name, f"report.{suffix}"), False)
        for suffix in () if options.quick or options.views else ("csv", "xlsx"):
            apart(export, path, Path(name, f"answers.{suffix}"), True)


if __name__ == "__main__":
    main()
