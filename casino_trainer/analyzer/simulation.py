"""Best play over many rounds of a house game, through the real shuffler and settlement."""

from collections import Counter
from math import sqrt
from typing import NamedTuple, Protocol, runtime_checkable

from casino_trainer.analyzer.solver import Progress, Solver, solver_for, stage, unwatched
from casino_trainer.cards import deck
from casino_trainer.chance import Chance
from casino_trainer.house.betting import opening_bets
from casino_trainer.house.game import HouseGame
from casino_trainer.house.rigging import Policy
from casino_trainer.house.terms import Position
from casino_trainer.money import Cents
from casino_trainer.paytable import PayTable
from casino_trainer.rounds import Action
from casino_trainer.rules import Rules
from casino_trainer.shuffler import Shuffler

_MOST_REMEMBERED = 500_000  # decisions


@runtime_checkable
class Planner(Protocol):
    """A solver with a quicker way to its best play than ranking every option."""

    def best_play(self, hands: int, progress: Progress) -> Policy:
        """Always the first option of `advise`. `hands` says how much preparation will pay."""


class Simulation(NamedTuple):
    net: tuple[Cents, ...]  # by seat
    mean: float  # a hand, in base bets
    standard_error: float | None  # of that mean; one round gives none


def simulate(
    game: HouseGame,
    table: PayTable,
    rounds: int,
    seats: int,
    base: Cents,
    chance: Chance,
    progress: Progress = unwatched,
) -> Simulation:
    """Every seat makes the opening bets at `base`, and no side bet."""
    solver, preparing = solver_for(game, table), stage(progress, 0, 0.1)
    if isinstance(solver, Planner):
        play = solver.best_play(rounds * seats, preparing)
    else:
        solver.prepare(preparing)
        play = _remembering(solver)
    stakes, rules, cards = {"bets": [opening_bets(game.wagers, base)] * seats}, Rules(table), deck(game.jokers)
    nets = [0] * seats
    totals: Counter[Cents] = Counter()  # seats share a deck, so the error is measured on whole rounds
    for number in range(rounds):
        round_ = game.start(stakes, Shuffler(cards, chance), rules)
        while turn := round_.turn:
            round_.apply(play(round_.position(turn.seat)))
        won = round_.net()
        nets = list(map(int.__add__, nets, won))
        totals[sum(won)] += 1
        if not number % 256:
            progress(0.1 + 0.9 * number / rounds)
    total, staked = sum(nets), rounds * seats * base
    spread = rounds * sum(net * net * count for net, count in totals.items()) - total**2
    return Simulation(tuple(nets), total / staked, sqrt(spread / (rounds - 1)) / staked if rounds > 1 else None)


def _remembering(solver: Solver) -> Policy:
    """Positions that differ only in the names of their suits share a decision, unless it names cards."""
    known: dict[object, Action] = {}

    def play(position: Position) -> Action:
        suits = [0] * 5
        for zone, cards in enumerate((position.hand, position.board, position.dealer, position.discards)):
            for rank, suit in cards:
                suits[suit] += 1 << 16 * zone + rank
        key = (position.street, *sorted(suits), *position.bets.items())
        if (action := known.get(key)) is None:
            action = solver.advise(position)[0].action
            if not action.cards and len(known) < _MOST_REMEMBERED:
                known[key] = action
        return action

    return play
