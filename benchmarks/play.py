"""The Play screen in a real window: the first hand, the longest freeze, key to verdict, and draw advice.

python benchmarks/play.py [--hands 30]     (with no display, under xvfb-run)

It starts with an empty cache, so each pay table is prepared as on a first-ever run.
"""

import argparse
import os
import sqlite3  # noqa: F401 - before Qt, as the product loads it
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from casino_trainer.core.chance import Chance
from casino_trainer.games import all_games
from casino_trainer.log.store import Log
from casino_trainer.training.drills.decision import coach_for
from casino_trainer.training.play.player_money import Bankroll
from casino_trainer.training.play.seating import Player, seating_for
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.shell.window import Window
from casino_trainer.ui.widgets.theme import apply_theme


def timed(act: Callable[[], object]) -> float:
    """Milliseconds until the result is painted."""
    start = time.perf_counter()
    act()
    QApplication.processEvents()
    return (time.perf_counter() - start) * 1000


def wait(done: Callable[[], object]) -> tuple[float, float]:
    """The milliseconds waited, and the longest for which the window could not have answered a key."""
    gaps = [0.0]
    while not done():
        gaps.append(timed(partial(time.sleep, 0.001)))
    return sum(gaps), max(gaps)


def press(window: Window, key: str | Qt.Key) -> float:
    return timed(partial(QTest.keyClick, window.current.runner, key))


def choices(game):
    return seating_for(game).choices(Player("", Bankroll(), lambda _: iter(()), Chance(1)))


def house_game(window: Window, game, hands: int) -> str:
    screen = window.current
    first = timed(partial(screen.picker.select, game)) + press(window, Qt.Key.Key_Return)
    seat = screen.runner.flow
    ready, freeze = wait(lambda: coach_for(seat.practice.rules.pays).solver)
    verdicts = []
    for _ in range(hands):
        while decision := seat.practice.decision:
            move = decision.prompt.turn.moves[0]
            verdicts += [press(window, key) for key in (*"12"[: move.cards[0]], move.key)]
            if seat.explained:
                press(window, Qt.Key.Key_Return)
        screen.player.bankroll.refill(seat.practice.rules.house)
        seat.refresh()
        press(window, Qt.Key.Key_Return)
    return f"{game.name:26}{first:12.0f}{ready:10.0f}{freeze:8.0f}{median(verdicts):9.0f}{max(verdicts):7.0f}"


def pot_game(window: Window, game) -> tuple[float, float, float]:
    """The slowest key of a deal; the wait for advice on its last draw, and the longest freeze in any advice."""
    window.current.picker.select(game)
    seat, keys, waits = window.current.runner.flow, [0.0], [(0.0, 0.0)]
    while seat.home.round.turn:
        if not (turn := seat.home.turn):
            keys.append(press(window, Qt.Key.Key_Return))
            continue
        move = next(move for move in turn.moves if move.kind != "fold")
        if move.kind == "draw":
            press(window, "A")
            waits.append(wait(QApplication.activeModalWidget))
            QApplication.activeModalWidget().reject()
        keys += [press(window, key) for key in (*"12"[: move.cards[0]], move.key)]
    return max(keys), waits[-1][0], max(freeze for _, freeze in waits)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=30)
    hands = parser.parse_args().hands
    with tempfile.TemporaryDirectory() as home:
        os.environ["CASINO_TRAINER_HOME"] = home
        app = QApplication([])
        apply_theme(app)
        sys.setswitchinterval(0.001)  # as the product does
        with Log.open(Path(home) / "log.db") as log:
            state = AppState(log, Chance(1))
            window = Window(state)
            window.show()
            state.seat(log.add_trainee("Benchmark"))
            QTest.qWait(100)
            print(f"Opening the screen: {timed(partial(window.open, 'play')):.0f} ms\n")
            print(f"{'Milliseconds':26}{'First hand':>12}{'Prepared':>10}{'Freeze':>8}{'Verdict':>9}{'worst':>7}")
            for game in (game for game in all_games() if choices(game).coached):
                print(house_game(window, game, hands))
            figures = {game.name: pot_game(window, game) for game in all_games() if choices(game).line_ups}
            print()
            for place, what in enumerate(("Slowest key of a deal", "Advice on the last draw", "Freeze in advice")):
                times = {name: row[place] for name, row in figures.items() if row[place]}
                worst = max(times, key=times.get)
                print(f"{what}: median {median(times.values()):.0f} ms, worst {times[worst]:.0f} ms ({worst})")
            window.close()


if __name__ == "__main__":
    main()
