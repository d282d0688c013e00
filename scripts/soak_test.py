"""Seeded random keys and clicks through every game and screen, checking that nothing raises, leaks or goes missing.

Each game is settled and then dealt whole. The screens are toured alone, and then as a class's supervisor, with its
exchanges running.

python scripts/soak_test.py [--rounds 10000] [--visits 200] [--seed 1]
"""

import argparse
import faulthandler
import os
import resource
import sqlite3  # noqa: F401 (before Qt, as in casino_trainer.ui)
import sys
import tempfile
from datetime import date, timedelta
from math import ceil
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from casino_trainer.classroom.class_setup import create_class, join_class
from casino_trainer.classroom.exchange import Exchange
from casino_trainer.classroom.homework import assign
from casino_trainer.core.chance import Chance
from casino_trainer.games import DEFAULT_GAME, all_games
from casino_trainer.log.store import Log
from casino_trainer.log.verify import verify
from casino_trainer.training.dealing.deal_round import DealRound
from casino_trainer.ui.shell.app import collect_garbage_here
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.shell.class_link import ClassLink
from casino_trainer.ui.shell.window import Window
from casino_trainer.ui.widgets.theme import apply_theme
from tests.ui_kit import mash
from tests.ui_tour import tour

SETTLED_TO_DEALT = 20  # random keys take far longer over a whole round


def report(text: str) -> None:
    print(f"{text}, peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB", flush=True)


def toured(window: Window, chance: Chance, visits: int) -> str:
    seen = tour(window, chance, visits, thorough=True)
    return f"{len(seen.screens)} screens, {len(seen.tabs)} tabs, {seen.trainees} sign-ins, {seen.dialogs} dialogs"


def supervise(window: Window, home: Path) -> ClassLink:
    """Make the window's log a supervisor's, with homework set and one PC joined."""
    log = window.state.log
    codes = create_class(log, "Simulated", home / "share")
    assign(log, DEFAULT_GAME, date.today() + timedelta(2), skill="name_hand")
    Exchange().run(log)
    with Log.open(home / "pc" / "log.db") as pc:
        join_class(pc, home / "share", codes.join_code, "Simulated desk")
        Exchange().run(pc)
    link = ClassLink(window)
    link.exchange()
    return link


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10_000, help="to settle, shared among the games")
    parser.add_argument("--visits", type=int, default=200, help="to screens, with changes of trainee among them")
    parser.add_argument("--seed", default="1")
    given = parser.parse_args()
    faulthandler.enable()
    errors: list[BaseException] = []
    sys.excepthook = lambda kind, error, trace: (errors.append(error), sys.__excepthook__(kind, error, trace))
    # With no screen, Qt says for every dialog that "This plugin does not support" something.
    qInstallMessageHandler(lambda _, __, text: text.startswith("This plugin") or print(text, file=sys.stderr))
    app = QApplication([])
    apply_theme(app)
    with tempfile.TemporaryDirectory() as home:
        os.environ["CASINO_TRAINER_HOME"] = home
        with Log.open(Path(home, "log.db")) as log:
            state = AppState(log, Chance(given.seed))
            window = Window(state)
            window.open("table")
            window.show()
            collect_garbage_here(window)
            state.seat(log.add_trainee("Simulated trainee"))
            chance, shown = Chance(f"keys {given.seed}"), 0
            games, done = list(all_games()), 0
            each = ceil(given.rounds / len(games))
            turns = [(game, False, each) for game in games]
            turns += [(game, True, ceil(each / SETTLED_TO_DEALT)) for game in games if DealRound.suits(game)]
            for turn, (game, whole, rounds) in enumerate(turns if each else (), 1):
                controls = window.current.controls
                controls.job.setCurrentIndex(controls.job.findData(whole))
                controls.picker.select(game)
                shown, done = shown + mash(window, chance, rounds), done + rounds
                if not turn % 10 or turn == len(turns):
                    report(f"{done:>7,} rounds, {shown:>7,} verdicts")
            logged = verify(log).answers
            report(f"{log.value('SELECT count(DISTINCT game) FROM answers')} games answered")
            report(f"Alone: {toured(window, chance, given.visits // 2)}")
            link = supervise(window, Path(home))
            report(f"In a class: {toured(window, chance, given.visits // 2)}")
            link.finish()
            window.state.seat(None)
            audit = verify(log)
    print(f"{len(errors)} errors; {audit.answers:,} answers in the log, {len(audit.mismatches)} mismatches")
    return int(bool(errors or audit.mismatches or logged != shown))


if __name__ == "__main__":
    sys.exit(main())
