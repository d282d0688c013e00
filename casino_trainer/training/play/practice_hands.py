"""Hands worth a player's time: close decisions, and a hand taken up where it stopped."""

from fractions import Fraction

from casino_trainer.analyzer.solver import Solver
from casino_trainer.core.chance import Chance
from casino_trainer.core.progress import Progress
from casino_trainer.engine.game import Json, Transcript
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.table_rules import Rules

# In base bets, between the best play and the next. Less than this is not worth learning; more is not close.
CLOSE = (Fraction(1, 200), Fraction(1, 10))
_TRIES = 400


def close_decision(
    game: HouseGame, rules: Rules, stakes: Json, solver: Solver, chance: Chance, progress: Progress
) -> Transcript:
    """A fair deal, played perfectly as far as a close decision; failing that, as far as the closest found."""
    street, found = chance.below(len(game.streets)), []
    for tried in range(_TRIES):
        progress(tried / _TRIES)
        round_ = game.start(stakes, game.shuffler(rules, chance), rules)
        while round_.turn and (position := round_.position(0)).street <= street:
            best, *others = solver.advise(position)
            if gap := next((best.value - other.value for other in others if other.value < best.value), None):
                if position.street == street and CLOSE[0] <= gap <= CLOSE[1]:
                    return round_.transcript()
                found.append((gap, round_.transcript()))
            round_.apply(best.action)
    return min(found, key=lambda each: each[0])[1] if found else round_.transcript().up_to(0)


def resumed(game: HouseGame, rules: Rules, played: Transcript, chance: Chance) -> HouseRound:
    """The round where a transcript stops. The cards still to be drawn are shuffled afresh."""
    round_ = game.start(played.stakes, game.shuffler(rules, chance, stacked=played.cards), rules)
    for action in played.actions:
        round_.apply(action)
    return round_
