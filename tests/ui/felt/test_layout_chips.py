from itertools import combinations

import pytest

from casino_trainer.core.chance import Chance
from casino_trainer.engine.series import Series
from casino_trainer.games import find_house_game, rules_for
from casino_trainer.training.display import MarkedTable
from casino_trainer.ui.felt.layout_parts import LayoutParts
from casino_trainer.ui.felt.scene import HEIGHT, WIDTH, Room


@pytest.mark.parametrize(
    ("game_id", "table"), [("roulette", "double-zero"), ("roulette", "single-zero"), ("craps", "standard")]
)
def test_no_stack_hides_another_at_a_crowded_table(qapp, game_id, table):
    game, chance = find_house_game(game_id), Chance(table)
    rules = rules_for(game, table)
    series = Series(game, rules, chance)
    for _ in range(25):
        round_ = series.start(game.stakes(6, rules, chance))
        series.finish(round_)
        if chance.one_in(2):
            round_ = game.rigged(game.stakes(6, rules, chance), rules, chance, 2, chance.choice(list(game.traps)))
        view = round_.view()
        laid = LayoutParts(Room(WIDTH, HEIGHT, True), MarkedTable(view, rack=rules.house.rack), view.shared_layout)
        stacks = [target for target in laid.targets if target.part.kind == "spot"]
        assert len(stacks) == sum(len(round_.position(seat).bets) for seat in round_.seats)
        for one, other in combinations(stacks, 2):
            shared = one.rect & other.rect
            assert min(shared.width(), shared.height()) <= 4, (one, other)
