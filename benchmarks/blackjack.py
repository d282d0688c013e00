"""Processor time for blackjack's solve alone, and for advice on common hands and on the slowest that is known.

python benchmarks/blackjack.py
"""

from statistics import median, quantiles
from time import process_time

from casino_trainer.analyzer.solver import solver_for
from casino_trainer.core.cards import parse_cards
from casino_trainer.core.chance import Chance
from casino_trainer.core.progress import unwatched
from casino_trainer.engine.game import Action
from casino_trainer.engine.house import rigging
from casino_trainer.engine.wagers import Position
from casino_trainer.games import find_house_game, rules_for
from casino_trainer.games.blackjack.odds.whole_shoe import WholeShoe
from casino_trainer.games.blackjack.posted_rules import posted


def main() -> None:
    game, chance, solves, advice = find_house_game("blackjack"), Chance(1), [], []
    rules = rules_for(game)
    for _ in range(7):
        started = process_time()
        WholeShoe(posted(rules.pays)).analysis()
        solves.append(process_time() - started)
    solver = solver_for(game, rules.pays)
    solver.prepare(unwatched)

    def timed(position: Position) -> Action:
        started = process_time()
        best = solver.advise(position, outcomes=True)[0]
        advice.append(1000 * (process_time() - started))
        return best.action

    for _ in range(200):
        rigging.deal(game, game.stakes(6, rules, chance), rules, chance, timed)
    print(f"Solve: {median(solves):.3f} s")
    print(f"Advice: median {median(advice):.1f} ms, 99th percentile {quantiles(advice, n=100)[98]:.1f} ms")
    timed(game.position_in("split", parse_cards("2s 2d"), parse_cards("Ah"), [parse_cards("2c")], rules.pays, 100))
    print(f"Resplitting twos against an ace: {advice[-1]:.1f} ms")


if __name__ == "__main__":
    main()
