"""The dealer's table in a real window: launch to first hand, key to verdict, the next round, and memory.

python benchmarks/table.py [--size 1920x1080]     (with no display, under xvfb-run)

Each measurement is a fresh process that starts as `casino-trainer` does, with a log on the disk.
"""

import argparse
import json
import os
import resource
import sqlite3  # noqa: F401 - before Qt, as the product loads it
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

ROOT = Path(__file__).resolve().parent.parent


clock = time.thread_time if "--cpu" in sys.argv else time.perf_counter


def drive(started: float, seats: int, size: str) -> None:
    """In the measured process: start the product, and act as the trainee from within its event loop."""
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from casino_trainer.cli import main
    from casino_trainer.ui.shell.window import Window

    show = Window.show

    def show_and_play(window: Window) -> None:
        window.resize(*map(int, size.split("x")))
        show(window)
        QTimer.singleShot(0, lambda: (print(json.dumps(play(window, started, seats))), QApplication.exit()))

    Window.show = show_and_play
    main([])


def play(window, started: float, seats: int) -> dict:
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    sys.path.insert(0, str(ROOT))
    from casino_trainer.training.flow.question_flow import Stage
    from tests.ui_kit import keys_for, type_keys

    def timed(keys: str) -> float:
        """Until the window has been painted."""
        before = clock()
        type_keys(window, keys)
        QApplication.processEvents()
        return (clock() - before) * 1000

    QTest.qWaitForWindowExposed(window)
    window.open("table")  # past the two doors
    timed("Ana\n")
    runner = window.current.runner
    while runner.flow.stage is not Stage.ANSWERING:
        QTest.qWait(1)
    times = {"launch": time.time() - started, "verdict": [], "key": [], "round": [], "keys": []}
    QTest.qWait(1500 if seats else 0)
    for number in range(seats):
        while runner.flow.stage is not Stage.ANSWERING:
            new_round = runner.sitting.exercise_over
            times["round" if new_round else "key"].append(timed("\n"))
        question = runner.flow.sheet.question
        keys = keys_for(question, question.key() | ({} if number % 5 else {"ante": "push"}))
        times["key"] += map(timed, keys[:-1])
        times["verdict"].append(timed(keys[-1]))
        times["keys"].append(len(keys_for(question, question.key())))
    return {**times, "megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024}


def measure(home: str, seats: int, size: str) -> dict:
    command = [sys.executable, __file__, "--size", size, "--seats", str(seats), "--started", str(time.time())]
    command += ["--cpu"] if "--cpu" in sys.argv else []
    return json.loads(subprocess.check_output(command, env={**os.environ, "CASINO_TRAINER_HOME": home}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--seats", type=int, default=1200)
    parser.add_argument("--cpu", action="store_true", help="time keys by the processor, on a busy machine")
    parser.add_argument("--started", type=float, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.started:
        drive(given.started, given.seats, given.size)
    with tempfile.TemporaryDirectory(dir=Path.home()) as home:  # /tmp may be in memory, and flatter the commit
        first, *later = (measure(home, 0, given.size)["launch"] for _ in range(6))
        times = measure(home, given.seats, given.size)
    print(f"Launch to a first hand that can be answered: {first:.2f} s the first time, then {median(later):.2f} s")
    for kind, name in (
        ("verdict", "Key to verdict, with commit"),
        ("key", "Any other key"),
        ("round", "Next round"),
    ):
        slow = quantiles(times[kind], n=100)[98]
        print(f"{name}: median {median(times[kind]):.1f} ms, 99th percentile {slow:.1f} ms, of {len(times[kind])}")
    print(f"Keys for a six-seat round: {6 * sum(times['keys']) / len(times['keys']):.0f}")
    print(f"Peak memory: {times['megabytes']:.0f} MB")


if __name__ == "__main__":
    main()
