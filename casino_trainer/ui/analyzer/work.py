"""The pages' slow work. Nothing here touches Qt, and NumPy is loaded only once a function runs."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

from casino_trainer.analyzer import cache
from casino_trainer.analyzer.solver import Analysis, BetAnalysis, Solver, StrategyCard, prepared, quick_to_prepare
from casino_trainer.core.progress import Progress, stage
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.paytable import PayTable
from casino_trainer.games import find_house_game

if TYPE_CHECKING:
    from casino_trainer.analyzer.bankroll import Outlook


def analyses(tables: Sequence[PayTable], progress: Progress) -> dict[PayTable, Analysis]:
    """A table with no key is an edit in passing, which is not worth a file in the cache."""
    return {
        table: cache.analyze(
            find_house_game(table.game),
            table,
            use_cache=bool(table.key),
            progress=stage(progress, done / len(tables), (done + 1) / len(tables)),
        )
        for done, table in enumerate(tables)
    }


def prepared_if_quick(game: HouseGame, table: PayTable, progress: Progress) -> Solver | None:
    return prepared(game, table, progress) if quick_to_prepare(game) else None


def strategy_card(table: PayTable, beginner: bool, progress: Progress) -> StrategyCard | None:
    return cache.strategy_card(find_house_game(table.game), table, progress, beginner=beginner)


def write_card(path: Path, table: PayTable, card: StrategyCard, progress: Progress) -> None:
    from casino_trainer.reports.strategy_card_pdf import write_strategy_card

    write_strategy_card(path, find_house_game(table.game), table, card)


def bankroll_for(bet: BetAnalysis, hands: int, risk: float, progress: Progress) -> int:
    from casino_trainer.analyzer import bankroll as bankrolls

    return bankrolls.bankroll_for(bet, hands, risk, progress)


def outlook(bet: BetAnalysis, bankroll: Fraction, hands: int, progress: Progress) -> tuple[Outlook, int]:
    """The outlook, and the base bets needed to start a round."""
    from casino_trainer.analyzer import bankroll as bankrolls

    return bankrolls.outlook(bet, bankroll, hands), bankrolls.cover(bet)
