"""Five poker games against the house, each solved once for all the tests that need it."""

from functools import cache

import pytest

from casino_trainer.analyzer.solver import solver_for
from casino_trainer.core.chance import Chance
from casino_trainer.core.money import MAX_ODDS
from casino_trainer.engine import paytable
from casino_trainer.games import find_house_game, rules_for

GAMES = THREE, RIDE, MISSISSIPPI, CARIBBEAN, ULTIMATE = [
    find_house_game(name)
    for name in ("three-card-poker", "let-it-ride", "mississippi-stud", "caribbean-stud", "ultimate-texas-holdem")
]
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)


@cache
def solved(game, table=None):
    solver = solver_for(game, table or rules_for(game).pays)
    shares = []
    analysis = solver.analyze(shares.append)
    assert shares == sorted(shares)
    assert shares[-1] == 1
    return solver, analysis


def odd_table(game, seed):
    """Out of order, in awkward fractions, and with a jackpot at the top."""
    chance, data = Chance(seed), rules_for(game).pays.to_data()
    for bet in rules_for(game).pays.sections:
        lines = game.pay_form.sections[bet]
        kept = lines[: len(lines) - chance.below(2)]
        data[bet] = {line: f"{chance.below(6000)}:{chance.choice((997, 991, 983, 977, 971, 967))}" for line in kept}
        data[bet][lines[0]] = f"{MAX_ODDS * 953 - 1}:953"
    return paytable.from_data(data, game.pay_form)
