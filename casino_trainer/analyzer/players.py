"""The simulated players at the dealer's table."""

from casino_trainer.analyzer.solver import Solver, quick_to_prepare, solver_for
from casino_trainer.core.chance import Chance
from casino_trainer.core.progress import unwatched
from casino_trainer.engine.game import Action
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.rigging import Policy
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Position

SLIP_ONE_IN = 12
# A slip is one of the next few plays, and gives up no more than this many base bets: nobody folds a full house.
_NEAR_MISSES, _WORST_SLIP = 3, 0.5


class Players:
    """They play by rule of thumb until `warm` has run for their game and table, and best play from then on."""

    def __init__(self) -> None:
        self._solvers: dict[PayTable, Solver] = {}

    def warm(self, game: HouseGame, table: PayTable) -> None:
        """For a background thread. It leaves alone a game that takes more than a moment to prepare."""
        if table not in self._solvers and quick_to_prepare(game):
            solver = solver_for(game, table)
            solver.prepare(unwatched)
            self._solvers[table] = solver

    def policy(self, game: HouseGame, table: PayTable, chance: Chance) -> Policy:
        def play(position: Position) -> Action:
            if habit := game.habit(position, chance):
                return habit
            if (solver := self._solvers.get(table)) is None:
                return game.rule_of_thumb(position)
            best, *others = solver.advise(position)
            slips = [option for option in others[:_NEAR_MISSES] if best.value - option.value <= _WORST_SLIP]
            return (chance.choice(slips) if slips and chance.one_in(SLIP_ONE_IN) else best).action

        return play
