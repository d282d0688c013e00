"""A pay table's house edges in a few lines, for someone who is choosing a table."""

from casino_trainer.analyzer import cache
from casino_trainer.analyzer.figures import percent
from casino_trainer.analyzer.side_returns import Conditions, prize_returns
from casino_trainer.core.money import dollars
from casino_trainer.core.progress import Progress
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.paytable import PayTable

_MOST = 6


def edges_in_words(game: HouseGame, table: PayTable, progress: Progress) -> list[str]:
    analysis = cache.analyze(game, table, progress=progress)
    prizes = prize_returns(game, table, analysis, Conditions())
    lines = []
    for name, bet in analysis.items():
        line = f"{game.section_title(name)}: {'' if bet.exact else 'about '}{percent(bet.house_edge, 2)}"
        if prize := prizes.get(name):
            line += f" {prize.conditions_in_words}"
            if prize.break_even is not None:
                line += f", and none at {dollars(round(prize.break_even))}"
        lines.append(line)
    return lines if len(lines) <= _MOST else [*lines[: _MOST - 1], "The Analyzer has the other bets."]
