"""Time the Double Draw analyzer, beside a direct enumeration. From the project's root:

python -m benchmarks.analyzer
"""

import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from casino_trainer.analyzer.bankroll import outlook
from casino_trainer.analyzer.cache import analyze
from casino_trainer.analyzer.players import Players
from casino_trainer.analyzer.solver import solver_for
from casino_trainer.core.cards import deck, without
from casino_trainer.core.chance import Chance
from casino_trainer.engine import paytable
from casino_trainer.engine.wagers import Position
from casino_trainer.games.double_draw.draws.starting_hands import starting_hands
from casino_trainer.games.double_draw.rules import WINNING_LINES
from tests.games.double_draw.direct_draws import BETS, GAME, hold_value

RUNS = 5
DIRECT_HANDS = 4
TABLE = paytable.find(GAME.pay_form)
JACKPOT = (10**9, 100, 50, 50, 20, '"11:2"', '"7:2"', '"5:2"', '"6:5"')
# The most that the solver can be asked to carry: ten prime denominators, and the largest jackpot.
HARDEST = [
    f'"{(10**9 >> 3 * n) * d - 1}:{d}"' for n, d in enumerate((997, 991, 983, 977, 971, 967, 953, 947, 941, 937))
]
# On Linux a child's peak memory starts from its parent's, so the command is run from a small process.
MEASURE = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, capture_output=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
megabytes = used.ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)
print(time.perf_counter() - started, used.ru_utime + used.ru_stime, megabytes)
"""


def process(label, *arguments, runs=RUNS):
    command = [sys.executable, "-c", MEASURE, sys.executable, "-m", "casino_trainer", *map(str, arguments)]
    found = [map(float, subprocess.check_output(command, text=True).split()) for _ in range(runs)]
    wall, cpu, memory = map(median, zip(*found, strict=True))
    print(f"{label:<52}{wall:8.2f} s {cpu:6.2f} s of CPU {memory:5.0f} MB")
    return wall


def each(label, work, items):
    times = [timed(work, item) for item in items]
    print(f"{label:<52}{median(times) * 1e3:8.2f} ms, at worst {max(times) * 1e3:.2f} ms")
    return median(times)


def timed(work, *arguments):
    started = perf_counter()
    work(*arguments)
    return perf_counter() - started


def processes(home):
    whole = ("analyze", GAME.id, "--no-cache", "--json")
    process("analyze, the first run in an empty home folder", "analyze", GAME.id, "--json", runs=1)
    process("analyze, from the cache", "analyze", GAME.id, "--json")
    seconds = process("analyze --no-cache", *whole)
    for label, odds in (("a 1,000,000,000 jackpot", JACKPOT), ("the hardest table", HARDEST)):
        lines = "\n".join(f"{line} = {pays}" for line, pays in zip(WINNING_LINES, odds, strict=False))
        (home / "mine.toml").write_text(f'game = "{GAME.id}"\n[bonus]\n{lines}\n')
        process(f"analyze --no-cache, {label}", *whole, "--paytable", home / "mine.toml", runs=3)
    process("advise", "advise", GAME.id, "--hand", "As Ks Jo 7d 7c")
    process("strategy-card, not cached", "strategy-card", GAME.id, "--out", home / "card.pdf", runs=1)
    process("strategy-card --beginner, not cached", "strategy-card", GAME.id, "--beginner", runs=1)
    process("simulate, 100,000 rounds", "simulate", GAME.id, "--rounds", 100_000, "--seed", 1, "--json", runs=1)
    return seconds


def warming(players):
    """Warm the players as the window does, and note the longest that the main thread is kept waiting."""
    thread, waits = threading.Thread(target=players.warm, args=(GAME, TABLE)), []
    started = perf_counter()
    thread.start()
    while thread.is_alive():
        waits.append(timed(sleep, 0.001))
    seconds = perf_counter() - started
    print(f"{'Warming the players':<52}{seconds * 1e3:8.2f} ms, longest stall {max(waits) * 1e3:.0f} ms")


def in_process(whole_seconds):
    chance, players, solver = Chance(1), Players(), solver_for(GAME, TABLE)
    deals = [tuple(chance.sample(deck(2), 8)) for _ in range(300)]
    first = [Position(cards[:5], BETS) for cards in deals]
    second = [Position(cards[:5], BETS, discards=cards[5:], street=1) for cards in deals]
    warming(players)
    solver.advise(first[0])
    quick = each("Advice, first draw", solver.advise, first)
    each("Advice, first draw, with outcomes", lambda position: solver.advise(position, outcomes=True), first)
    each("Advice, second draw", solver.advise, second)
    play = players.policy(GAME, TABLE, chance)
    each("Six seats, both draws", lambda n: [*map(play, first[n : n + 6] + second[n : n + 6])], range(0, 300, 6))
    each("Rule of thumb", GAME.rule_of_thumb, first + second)
    bet = analyze(GAME, TABLE)["main"]
    for hands in (100, 1000, 10_000):
        each(
            f"Bankroll outlook, {hands:,} hands",
            lambda antes, n=hands: outlook(bet, antes, n),
            (20, 100, 500, 5000),
        )

    def directly(position):
        for action, value, _ in solver.advise(position):
            if action.kind == "draw" and value != hold_value(
                TABLE, without(position.hand, action.cards), action.cards
            ):
                raise AssertionError(f"The solvers differ on {position.hand}")

    hold_value(TABLE, deals[0][:5], ())
    slow = each(f"Direct enumeration in NumPy, {DIRECT_HANDS} sampled hands", directly, first[:DIRECT_HANDS])
    scaled = slow * len(starting_hands().deals)
    print(f"One hand's advice is {slow / quick:,.0f} times as fast as that.")
    print(
        f"Scaled to every starting hand, not run, it would take {scaled / 3600:.0f} hours on one core: "
        f"{scaled / whole_seconds:,.0f} times the analyze process."
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CASINO_TRAINER_HOME"] = folder
        in_process(processes(Path(folder)))
