"""Seeded random keys and clicks through every screen, checking that nothing raises, leaks or goes missing.

python scripts/soak_test.py [--rounds 10000] [--visits 500] [--seed 1]
"""

import argparse
import os
import resource
import sqlite3  # noqa: F401 (before Qt, as in casino_trainer.ui)
import sys
import tempfile
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from PySide6.QtWidgets import QApplication

from casino_trainer.core.chance import Chance
from casino_trainer.log.store import Log
from casino_trainer.log.verify import verify
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.shell.window import Window
from casino_trainer.ui.widgets.theme import apply_theme
from tests.ui_kit import mash
from tests.ui_tour import tour


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10_000)
    parser.add_argument("--visits", type=int, default=500, help="to screens, with changes of trainee among them")
    parser.add_argument("--seed", default="1")
    given = parser.parse_args()
    errors: list[BaseException] = []
    sys.excepthook = lambda kind, error, trace: (errors.append(error), sys.__excepthook__(kind, error, trace))
    app = QApplication([])
    apply_theme(app)
    with tempfile.TemporaryDirectory() as home:
        os.environ["CASINO_TRAINER_HOME"] = home
        with Log.open(Path(home, "log.db")) as log:
            state = AppState(log, Chance(given.seed))
            window = Window(state)
            window.open("table")
            window.show()
            state.seat(log.add_trainee("Simulated trainee"))
            chance, shown = Chance(f"keys {given.seed}"), 0
            for tenth in range(1, 11):
                shown += mash(window, chance, given.rounds // 10)
                megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
                print(
                    f"{given.rounds * tenth // 10:>7,} rounds, {shown:>7,} verdicts, peak {megabytes:.0f} MB",
                    flush=True,
                )
            logged = verify(log).answers
            seen = tour(window, chance, given.visits)
            print(f"{len(seen.screens)} screens, {seen.trainees:,} sign-ins, {seen.dialogs:,} dialogs", flush=True)
            window.state.seat(None)
            audit = verify(log)
    print(f"{len(errors)} errors; {audit.answers:,} answers in the log, {len(audit.mismatches)} mismatches")
    return int(bool(errors or audit.mismatches or logged != shown))


if __name__ == "__main__":
    sys.exit(main())
