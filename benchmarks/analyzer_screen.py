"""The Analyzer screen in a real window: how long each thing takes, and the longest that the window is held up.

python benchmarks/analyzer_screen.py [--size 1920x1080] [GAME ...]     (with no display, under xvfb-run)

It starts with an empty cache and with NumPy not yet imported. "Held" is the longest turn of the event loop.
"""

import argparse
import os
import sqlite3  # noqa: F401 - before Qt, as the product loads it
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

DEALS = 20


def measure(home: Path, game_ids: list[str], size: str) -> None:
    # Imported here, since every worker process imports this file.
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from casino_trainer.core.chance import Chance
    from casino_trainer.games import find_house_game, house_games
    from casino_trainer.log.store import Log
    from casino_trainer.ui.shell.app_state import AppState
    from casino_trainer.ui.shell.window import Window
    from casino_trainer.ui.widgets.theme import apply_theme

    app = QApplication([])
    apply_theme(app)
    sys.setswitchinterval(0.001)  # as the product does
    window = Window(AppState(Log.open(home / "log.db"), Chance("benchmark")))
    window.resize(*map(int, size.split("x")))
    window.show()
    QTest.qWaitForWindowExposed(window)

    def timed(act: Callable[[], object]) -> tuple[float, float]:
        """Seconds until the page has its answer painted, and the longest hold-up among them."""
        started = turn = time.perf_counter()
        act()
        held, busy = 0.0, True
        while busy:
            busy = window.current.page.task.running
            app.processEvents()
            held = max(held, time.perf_counter() - turn)
            time.sleep(0.002 * busy)
            turn = time.perf_counter()
        return turn - started, held

    def report(what: str, act: Callable[[], object], times: int = 1) -> None:
        took, held = map(max, zip(*(timed(act) for _ in range(times)), strict=True))
        print(f"  {what:<34}{took * 1000:>8,.0f} ms, held {held * 1000:>4.0f} ms")

    def edit(odds: str) -> None:
        field = next(field for field in screen.page.lines.fields.values() if field.text())
        field.selectAll()
        QTest.keyClicks(field, odds)

    report("Open the screen, ready to rank", lambda: window.open("analyzer"))
    screen = window.current
    for game in map(find_house_game, game_ids) if game_ids else house_games():
        print(game.name)
        hand = screen.open("hand")
        report("Choose the game, ready to rank", lambda game=game: screen.picker.select(game))
        for street in range(hand.street.count()):
            hand.street.setCurrentIndex(street)
            hand.street.activated.emit(street)
            report(f"{hand.decision.title}, worst of {DEALS} deals", hand.deal.click, DEALS)
        for page in ("returns", "strategy", "bankroll", "editor"):
            report(page.capitalize(), lambda page=page: screen.open(page))
        report("The edge, after an edit", lambda: edit("777"))
        report("The edge, after another", lambda: edit("778"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    parser.add_argument("--size", default="1280x720")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CASINO_TRAINER_HOME"] = folder
        measure(Path(folder), given.games, given.size)
