"""Roulette, exactly: each bet is settled on every pocket of the wheel."""

from collections import Counter
from fractions import Fraction

from casino_trainer.analyzer.solver import Analysis, BetAnalysis, Outcome
from casino_trainer.core.progress import Progress
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Placed, Position
from casino_trainer.games.roulette.numbers import KINDS, ZEROS, covers, inside_bets, kind_of, pockets


class Solver:
    def __init__(self, game: HouseGame, table: PayTable) -> None:
        self._game, self._table, self._zeros = game, table, int(table.rules["zeros"])

    def analyze(self, progress: Progress) -> Analysis:
        # Every place of one kind covers as many numbers, so any of them stands for all.
        places = {kind_of(bet): bet for bet in inside_bets(self._zeros)}
        offered = [wager.name for wager in self._game.wagers_at(self._table) if wager.placed is Placed.SIDE]
        return {bet: self._bet(places.get(bet, bet)) for bet in sorted(offered, key=lambda bet: bet not in KINDS)}

    def _bet(self, bet: str) -> BetAnalysis:
        spins: Counter[tuple[str, Fraction]] = Counter()
        for number in pockets(self._zeros):
            net = self._game.settle(Position((), {bet: 1}), self._table, {"hand": number}).exact
            spins["wins" if covers(bet, number) else "zero" if number in ZEROS else "another_number", net] += 1
        outcomes = (Outcome(name, net, Fraction(count, spins.total())) for (name, net), count in spins.items())
        return BetAnalysis(tuple(sorted(outcomes, key=lambda outcome: (-outcome.net, outcome.name))))
