"""A simulation's quick way to a decision gives the play that the solver advises."""

import pytest

from casino_trainer.analyzer.solver import solver_for
from casino_trainer.core.chance import Chance
from casino_trainer.core.progress import unwatched
from casino_trainer.engine.house.rigging import deal
from casino_trainer.games import find_house_game, rules_for


@pytest.mark.parametrize(
    "game_id", ["three-card-poker", "mississippi-stud", "caribbean-stud", "ultimate-texas-holdem"]
)
def test_the_quick_play_is_the_advised_play(game_id):
    game = find_house_game(game_id)
    rules, chance, made = rules_for(game), Chance(5), set()
    solver = solver_for(game, rules.pays)
    quick = solver.best_play(30_000, unwatched)

    def play(position):
        made.add((action := quick(position)).kind)
        assert action == solver.advise(position)[0].action, position
        return action

    for _ in range(60):
        deal(game, {"bets": [game.usual_bets(10_00)] * 6}, rules, chance, play)
    assert "fold" in made
    assert len(made) > 1
