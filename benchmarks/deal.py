"""Whole rounds in a real window: the acts and keys that a round takes, and how soon each key is painted.

python -m benchmarks.deal [--size 1920x1080] [--cpu] [GAME ...]     (with no display, under xvfb-run)

In each house game, a full table is dealt unguided: ten rounds by keys, and then one by mouse alone.
"""

import argparse
import os
import sqlite3  # noqa: F401 - before Qt, as the product loads it
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean, median, quantiles

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from casino_trainer.core.chance import Chance
from casino_trainer.games import find_house_game, house_games
from casino_trainer.log.store import Log
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.shell.window import Window
from casino_trainer.ui.widgets.theme import apply_theme
from tests.deal_kit import deal_by_mouse, keys_for_move, next_round
from tests.ui_kit import type_keys

ROUNDS = 10


def deal(window: Window, clock: Callable[[], float]) -> str:
    runner = window.current.runner
    acts, keys, times, commits, deals, starts = [], [], [], [], [], []

    def timed(key: str) -> float:
        """Until the window has been painted."""
        started = clock()
        type_keys(window, key)
        QApplication.processEvents()
        return (clock() - started) * 1000

    for _ in range(ROUNDS):
        moves, before = next_round(window, runner.flow), len(times)
        QApplication.processEvents()
        for move in moves:
            times += map(timed, keys_for_move(runner.flow.sheet, move))
        commits.append(timed("\n"))
        started = clock()
        runner.sitting.prepare()  # as in the pause between rounds, which the next key cuts short
        deals.append((clock() - started) * 1000)
        starts.append(timed("\n"))
        acts.append(len(moves))
        keys.append(len(times) - before + 1)
    deal_by_mouse(runner, next_round(window, runner.flow))
    tally = runner.sitting.tally
    painted = f"median {median(times):.1f} ms, 99th percentile {quantiles(times, n=100)[98]:.1f} ms"
    ends = f"commit {median(commits):.0f} ms, next round {median(starts):.0f} ms"
    ends += f", dealt beforehand in {median(deals):.0f} ms"
    counts = f"{fmean(acts):.0f} acts and {fmean(keys):.0f} keys a round"
    return f"{tally.right} of {tally.answers} right; {counts}; {painted}; {ends}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--cpu", action="store_true", help="time keys by the processor, on a busy machine")
    given = parser.parse_args()
    apply_theme(QApplication([]))
    for game in map(find_house_game, given.games) if given.games else house_games():
        with tempfile.TemporaryDirectory() as home, Log.open(Path(home, "log.db")) as log:
            os.environ["CASINO_TRAINER_HOME"] = home
            state = AppState(log, Chance(game.id))
            state.prefer(game=game.id, whole_rounds=True, guided=False, animations=False, seats=game.seats[-1])
            window = Window(state)
            window.resize(*map(int, given.size.split("x")))
            window.show()
            QTest.qWaitForWindowExposed(window)
            state.seat(log.add_trainee("Ana"))
            window.open("table")
            QTest.qWait(1500)
            print(f"{game.name}: {deal(window, time.thread_time if given.cpu else time.perf_counter)}", flush=True)
            window.close()


if __name__ == "__main__":
    main()
