import pytest

from casino_trainer.core.chance import Chance
from casino_trainer.core.money import use_currency
from casino_trainer.engine.house import rigging
from casino_trainer.engine.house.bet_paths import paths
from casino_trainer.games import house_games, rules_for


@pytest.mark.parametrize("game", [game for game in house_games() if game.streets], ids=lambda game: game.id)
def test_no_move_keeps_the_old_sign_once_the_house_has_changed_it(game):
    def labels():
        rules, chance, offered = rules_for(game), Chance(1), []

        def decide(position):
            offered.extend(game.moves(position))
            return game.rule_of_thumb(position)

        rigging.deal(game, game.stakes(3, rules, chance), rules, chance, decide)
        offered += [move for street in paths(game, 10_00).streets for _, moves in street for move in moves]
        return [move.label for move in offered]

    before = labels()
    use_currency("£")
    assert before and labels() == [label.replace("$", "£") for label in before]
