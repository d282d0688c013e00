"""Analyses and strategy cards, kept in the user's cache folder by the pay table's contents.

The cache only saves time. A file that is missing, damaged or from another version is worked out again.
"""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Any

from casino_trainer.analyzer.solver import Analysis, BetAnalysis, Outcome, Rule, StrategyCard, solver_for
from casino_trainer.errors import TrainerError
from casino_trainer.files import cache_folder, read_text, write_text
from casino_trainer.house.game import HouseGame
from casino_trainer.paytable import PayTable
from casino_trainer.progress import Progress, unwatched

VERSION = 1  # raise it whenever a solver's results or a card's wording change
_MAX_FILE_BYTES = 1024 * 1024


def analyze(
    game: HouseGame, table: PayTable, *, use_cache: bool = True, progress: Progress = unwatched
) -> Analysis:
    def work() -> dict[str, Any]:
        return {
            name: {
                "outcomes": [[outcome, str(net), str(chance)] for outcome, net, chance in bet.outcomes],
                "average_wager": str(bet.average_wager),
            }
            for name, bet in solver_for(game, table).analyze(progress).items()
        }

    return {
        name: BetAnalysis(
            tuple(Outcome(outcome, Fraction(net), Fraction(chance)) for outcome, net, chance in bet["outcomes"]),
            Fraction(bet["average_wager"]),
        )
        for name, bet in (_remembered("analysis", table, work) if use_cache else work()).items()
    }


def strategy_card(game: HouseGame, table: PayTable, progress: Progress = unwatched) -> StrategyCard | None:
    """None where one page cannot hold the game's strategy."""

    def work() -> dict[str, Any] | None:
        card = solver_for(game, table).strategy_card(progress)
        return card and {"sections": dict(card.sections), "cost": str(card.cost), "notes": card.notes}

    if (data := _remembered("card", table, work)) is None:
        return None
    sections = {title: tuple(Rule(*rule) for rule in rules) for title, rules in data["sections"].items()}
    return StrategyCard(sections, Fraction(data["cost"]), tuple(data["notes"]))


def _remembered(kind: str, table: PayTable, work: Callable[[], Any]) -> Any:
    """A file is a checksum, which also covers the file's name, and then JSON."""
    path = cache_folder() / f"{table.game}-{table.digest}-{kind}-{VERSION}.txt"

    def checksum(text: str) -> str:
        return hashlib.sha256((path.name + text).encode()).hexdigest()

    with suppress(TrainerError):
        stated, _, text = read_text(path, _MAX_FILE_BYTES).partition(" ")
        if stated == checksum(text):
            return json.loads(text)
    data = work()
    text = json.dumps(data)
    with suppress(TrainerError):
        write_text(path, f"{checksum(text)} {text}")
    return data
