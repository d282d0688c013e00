"""Best play over many rounds of a house game, through the real shuffler and settlement."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache, partial
from math import sqrt
from multiprocessing.pool import AsyncResult, Pool
from typing import NamedTuple, Protocol, runtime_checkable

from casino_trainer.analyzer.solver import Solver, solver_for
from casino_trainer.core.chance import Chance
from casino_trainer.core.money import Cents
from casino_trainer.core.progress import Progress, stage, unwatched
from casino_trainer.core.workers import worker_pool
from casino_trainer.engine.game import Feature
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.rigging import Policy, play_to_end
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.series import Series
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.wagers import Position

_BLOCK, _MOST_BLOCKS = 1000, 100_000  # hands that are dealt from one seed, by one process
_WORTH_SHARING = 15_000  # hands; each process has to prepare a solver of its own
_SENT_AHEAD = 3  # blocks for each worker, so that it never waits for this process to finish one

type _Block = tuple[int, int]  # its rounds and its seed
type _Totals = tuple[list[Cents], int]  # each seat's net, and the sum of the rounds' squared nets


@runtime_checkable
class Planner(Protocol):
    """A solver with a quicker way to its best play than ranking every option."""

    def best_play(self, hands: int, progress: Progress) -> Policy:
        """Always the first option of `advise`. `hands` says how much preparation will pay."""


class Simulation(NamedTuple):
    net: tuple[Cents, ...]  # by seat
    mean: float  # a hand, in base bets
    standard_error: float | None  # of that mean; one round gives none


class _Plan(NamedTuple):
    game: HouseGame
    table: PayTable
    seats: int
    base: Cents
    hands: int


def simulate(
    game: HouseGame,
    table: PayTable,
    rounds: int,
    seats: int,
    base: Cents,
    chance: Chance,
    progress: Progress = unwatched,
    processes: int = 1,
) -> Simulation:
    """Every seat makes the game's usual bets at `base`. The result does not depend on `processes`."""
    plan, size = _Plan(game, table, seats, base, rounds * seats), max(_BLOCK // seats, rounds // _MOST_BLOCKS)
    blocks = [(min(size, rounds - first), chance.below(1 << 32) << 32 | first) for first in range(0, rounds, size)]
    nets, squares = [0] * seats, 0
    results: Iterator[_Totals]
    preparing = stage(progress, 0, 0.1)
    with ExitStack() as stack:
        if processes > 1 and plan.hands >= _WORTH_SHARING:
            pool = stack.enter_context(worker_pool(processes - 1))
            # The workers load the solver while this process prepares it, and then find its plays in the cache.
            pool.map_async(_load_solver, [plan] * (processes - 1), 1)
            results = _share(plan, _best_play(plan, preparing), blocks, pool, processes - 1)
        else:
            results = map(partial(_play, plan, _best_play(plan, preparing)), blocks)
        for done, (won, squared) in enumerate(results, start=1):
            nets, squares = list(map(int.__add__, nets, won, strict=True)), squares + squared
            progress(0.1 + 0.9 * done / len(blocks))
    total, staked = sum(nets), plan.hands * base
    error = sqrt((rounds * squares - total**2) / (rounds - 1)) / staked if rounds > 1 else None
    return Simulation(tuple(nets), total / staked, error)


def _share(plan: _Plan, play: Policy, blocks: Sequence[_Block], pool: Pool, workers: int) -> Iterator[_Totals]:
    """Every block's totals, in any order. This process plays too, and between blocks it keeps the workers fed."""
    unsent, sent = list(blocks), deque[tuple[_Block, AsyncResult[_Totals]]]()

    def feed() -> None:
        while unsent and len(sent) < _SENT_AHEAD * workers:
            sent.append((block := unsent.pop(), pool.apply_async(_play_in_worker, (plan, block))))

    feed()
    while sent:
        if sent[0][1].ready() or len(sent) <= workers:
            yield sent.popleft()[1].get()
            feed()
        else:  # at the end, a block that is still queued is sooner played here than waited for
            yield _play(plan, play, unsent.pop() if unsent else sent.pop()[0])


def _play(plan: _Plan, play: Policy, block: _Block) -> _Totals:
    """Seats share a deck, so the round is the unit of the standard error."""
    game, (rounds, seed) = plan.game, block
    stakes = {"bets": [game.usual_bets(plan.base)] * plan.seats}
    series = Series(game, Rules(plan.table), Chance(seed))
    nets, squares, net_of = [0] * plan.seats, 0, _remembered_nets(game, plan.table)
    for _ in range(rounds):
        won = 0
        while True:  # a bet that stays up is followed until it is decided, as the analysis counts it
            round_ = play_to_end(series.start(stakes), play)
            series.finish(round_)
            for seat in round_.seats:
                net = net_of(round_.position(seat))
                nets[seat] += net
                won += net
            if not series.bets_stand:
                break
        squares += won * won
    return nets, squares


@cache
def _remembered_nets(game: HouseGame, table: PayTable) -> Callable[[Position], Cents]:
    """Seats with the same reading and bets are settled alike, so the game is asked once for each."""
    known: dict[object, Cents] = {}

    def net_of(position: Position) -> Cents:
        reading = game.read(position)
        key = (position.folded, *reading.values(), *position.bets.items())
        if (net := known.get(key)) is None:
            net = known[key] = game.settle(position, table, reading).net
        return net

    return net_of


def _load_solver(plan: _Plan) -> None:
    _solver(plan)


def _play_in_worker(plan: _Plan, block: _Block) -> _Totals:
    return _play(plan, _workers_best_play(plan), block)


@cache
def _workers_best_play(plan: _Plan) -> Policy:
    return _best_play(plan, unwatched)


def _solver(plan: _Plan) -> Solver | None:
    return solver_for(plan.game, plan.table) if {Feature.DECISIONS, Feature.ANALYSIS} <= plan.game.offers else None


def _best_play(plan: _Plan, progress: Progress) -> Policy:
    if (solver := _solver(plan)) is None:
        return plan.game.rule_of_thumb
    if isinstance(solver, Planner):
        return solver.best_play(plan.hands, progress)
    solver.prepare(progress)
    return lambda position: solver.advise(position)[0].action
