"""Time each house game: whole `analyze` and `simulate` processes, preparing, advice and dealing traps.

python benchmarks/house_games.py [GAME ...]
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from statistics import median
from time import perf_counter

from casino_trainer.analyzer.solver import prepared, solver_for
from casino_trainer.core.chance import Chance
from casino_trainer.core.progress import unwatched
from casino_trainer.engine.game import Action, Feature
from casino_trainer.engine.house import rigging
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.wagers import Position
from casino_trainer.games import find_house_game, house_games, rules_for

ROUNDS = 30_000


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = perf_counter()
    work(*arguments)
    return perf_counter() - start


def process(*arguments: str) -> None:
    subprocess.run([sys.executable, "-m", "casino_trainer", *arguments, "--json"], check=True, capture_output=True)


def row(game: HouseGame) -> str:
    rules, chance = rules_for(game), Chance(1)
    solver = solver_for(game, rules.pays)
    analyzing = seconds(process, "analyze", game.id, "--no-cache")
    preparing, advice = 0.0, []
    if Feature.DECISIONS in game.offers:
        preparing = seconds(solver.prepare, unwatched)
        # As in the window, where another process has done the preparing.
        solver = prepared(game, rules.pays)

    def timed(position: Position) -> Action:
        advice.append(seconds(lambda: solver.advise(position, outcomes=True)))
        return solver.advise(position)[0].action

    for _ in range(100):
        rigging.deal(game, game.stakes(1, rules, chance), rules, chance, timed)
    traps = [
        seconds(
            rigging.deal_topic, game, game.stakes(6, rules, chance), rules, chance, game.rule_of_thumb, 0, topic
        )
        for topic in [*game.traps] * 10
    ]
    # The first run fills the cache, but for what `prepare` has put there.
    simulating = [seconds(process, "simulate", game.id, "--rounds", str(ROUNDS)) for _ in range(2)]
    milliseconds = (1000 * figure(times or [0]) for times in (advice, traps) for figure in (median, max))
    return "".join(
        [f"{game.id:22}", *(f"{cell:12.2f}" for cell in (analyzing, preparing, *simulating, *milliseconds))]
    )


if __name__ == "__main__":
    simulating = f"{ROUNDS // 1000}k sim s", "again"
    headings = ("analyze s", "prepare s", *simulating, "advice ms", "worst", "trap ms", "worst")
    print(" " * 22 + "".join(f"{heading:>12}" for heading in headings))
    with tempfile.TemporaryDirectory() as os.environ["CASINO_TRAINER_HOME"]:
        for chosen in map(find_house_game, sys.argv[1:]) if sys.argv[1:] else house_games():
            print(row(chosen), flush=True)
