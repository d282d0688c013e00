"""How long a crowded roulette or craps layout takes to lay out and paint whole, in processor time.

python -m benchmarks.layouts [--size 1920x1080]     (with no display, under xvfb-run)
"""

import argparse
import os
import sqlite3  # noqa: F401 - before Qt, as the product loads it
import tempfile
import time
from pathlib import Path
from statistics import fmean, median, quantiles

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from casino_trainer.core.chance import Chance
from casino_trainer.engine import paytable
from casino_trainer.engine.game import Feature
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.table_rules import Rules
from casino_trainer.games import house_games
from casino_trainer.log.store import Log
from casino_trainer.training.display import MarkedTable
from casino_trainer.ui.felt.widget import Felt
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.shell.window import Window
from casino_trainer.ui.widgets.theme import apply_theme

ROUNDS = 200


def painted(felt: Felt, game: HouseGame, rules: Rules) -> str:
    chance, times, stacks = Chance(game.id), [], []
    for _ in range(ROUNDS + 1):
        view = game.start(game.stakes(game.seats[-1], rules, chance), game.shuffler(rules, chance), rules).view()
        started = time.process_time()
        felt.show_scene(MarkedTable(view, 0, rack=rules.house.rack))
        felt.repaint()
        times.append((time.process_time() - started) * 1000)
        stacks.append(sum(len(seat.spots) for seat in view.seats))
    first, *later = times
    figures = f"median {median(later):.1f} ms, 99th percentile {quantiles(later, n=100)[98]:.1f} ms"
    return f"{fmean(stacks):.0f} stacks, at most {max(stacks)}; {figures}; the first {first:.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="1280x720")
    size = map(int, parser.parse_args().size.split("x"))
    apply_theme(QApplication([]))
    with tempfile.TemporaryDirectory() as home, Log.open(Path(home, "log.db")) as log:
        os.environ["CASINO_TRAINER_HOME"] = home
        state = AppState(log, Chance(0))
        window = Window(state)
        window.resize(*size)
        window.show()
        QTest.qWaitForWindowExposed(window)
        state.seat(log.add_trainee("Ana"))
        window.open("table")
        QTest.qWait(1500)
        for game in (game for game in house_games() if Feature.SHARED_LAYOUT in game.offers):
            for table in paytable.built_in(game.pay_form):
                print(f"{game.name}, {table.name}: {painted(window.current.runner.felt, game, Rules(table))}")
        window.close()


if __name__ == "__main__":
    main()
