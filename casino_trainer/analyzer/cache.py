"""Analyses, strategy cards and solvers' tables, kept in the user's cache folder by the pay table's contents.

The cache only saves time. A file that is missing, damaged or from another version is worked out again.
"""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Any

from casino_trainer.analyzer.side_returns import side_analyses
from casino_trainer.analyzer.solver import (
    Analysis,
    BetAnalysis,
    CardException,
    HasBeginnerCard,
    Outcome,
    Rule,
    StrategyCard,
    solver_for,
)
from casino_trainer.core.errors import TrainerError
from casino_trainer.core.files import cache_folder, read_bytes, replacing
from casino_trainer.core.progress import Progress, unwatched
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.paytable import PayTable

VERSION = 6  # raise it whenever a solver's results or a card's wording change
_MAX_FILE_BYTES = 16 << 20


def analyze(
    game: HouseGame, table: PayTable, *, use_cache: bool = True, progress: Progress = unwatched
) -> Analysis:
    """The main game is kept apart from its side bets, so that a table which changes only those is quick."""

    def kept(kind: str, key: PayTable, work: Callable[[], Analysis]) -> dict[str, BetAnalysis]:
        if not use_cache:
            return dict(work())
        return {name: _bet_from(bet) for name, bet in _as_json(kind, key, lambda: _as_data(work())).items()}

    main = game.without_side_bets(table)
    analysis = kept("analysis", main, lambda: solver_for(game, main).analyze(progress))
    return analysis if main is table else analysis | kept("side-bets", table, lambda: side_analyses(game, table))


def _as_data(analysis: Analysis) -> dict[str, Any]:
    return {
        name: {
            "outcomes": [[outcome, str(net), str(chance)] for outcome, net, chance in bet.outcomes],
            "average_wager": str(bet.average_wager),
            "standard_error": bet.standard_error,
        }
        for name, bet in analysis.items()
    }


def _bet_from(data: dict[str, Any]) -> BetAnalysis:
    outcomes = (Outcome(outcome, Fraction(net), Fraction(chance)) for outcome, net, chance in data["outcomes"])
    return BetAnalysis(tuple(outcomes), Fraction(data["average_wager"]), data["standard_error"])


def strategy_card(
    game: HouseGame, table: PayTable, progress: Progress = unwatched, *, beginner: bool = False
) -> StrategyCard | None:
    """None where one page cannot hold the game's strategy. A game with one card gives it to a beginner too."""

    def work() -> StrategyCard | None:
        solver = solver_for(game, table)
        if not beginner:
            return solver.strategy_card(progress)
        if isinstance(solver, HasBeginnerCard):
            return solver.beginner_card(progress)
        return strategy_card(game, table, progress)

    if (data := _as_json("beginner-card" if beginner else "card", table, work)) is None:
        return None
    sections, cost, notes, exceptions, edition, columns, error = data
    return StrategyCard(
        {
            title: tuple(Rule._make([*words, tuple(cells)]) for *words, cells in rules)
            for title, rules in sections.items()
        },
        Fraction(cost),
        tuple(notes),
        tuple(CardException._make([*words, Fraction(lost)]) for *words, lost in exceptions),
        edition,
        tuple(columns),
        error,
    )


def remembered(kind: str, table: PayTable, work: Callable[[], bytes]) -> bytes:
    """A file is a checksum, which also covers the file's name, and then what `work` gave."""
    path = cache_folder() / f"{table.game}-{table.digest}-{VERSION}.{kind}"

    def sealed(content: bytes) -> bytes:
        return hashlib.sha256(path.name.encode() + content).hexdigest().encode() + b" " + content

    with suppress(TrainerError):
        stored = read_bytes(path, _MAX_FILE_BYTES)
        if sealed(content := stored.partition(b" ")[2]) == stored:
            return content
    content = work()
    with suppress(TrainerError), replacing(path) as scratch:
        scratch.write_bytes(sealed(content))
    return content


def _as_json(kind: str, table: PayTable, work: Callable[[], Any]) -> Any:
    return json.loads(remembered(kind, table, lambda: json.dumps(work(), default=str).encode()))
