import subprocess
import sys

from casino_trainer.analyzer import players
from casino_trainer.analyzer.players import Players
from casino_trainer.analyzer.solver import solver_for
from casino_trainer.core.cards import deck, without
from casino_trainer.core.chance import Chance
from casino_trainer.engine import paytable
from casino_trainer.engine.wagers import Position
from casino_trainer.games import find_house_game

GAME = find_house_game("double-draw")
TABLE = paytable.find(GAME.pay_form)


def decisions(policy, hands):
    """Each position that the policy meets, with what its play gives up."""
    chance, solver = Chance("hands"), solver_for(GAME, TABLE)
    for _ in range(hands):
        cards = tuple(chance.sample(deck(2), 8))
        position = Position(cards[:5], {"ante": 1})
        for street in (1, 2):
            action, options = policy(position), solver.advise(position)
            (value,) = {
                o.value
                for o in options
                if (o.action.kind, sorted(o.action.cards)) == (action.kind, sorted(action.cards))
            }
            yield position, options[0].value - value
            if action.kind == "fold":
                break
            hand = without(position.hand, action.cards) + cards[5:][: len(action.cards)]
            position = position._replace(hand=hand, discards=action.cards, street=street)


def test_cold_players_load_no_numpy():
    script = (
        "import sys; from casino_trainer.analyzer.players import Players; Players(); print('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.strip() == "False"


def test_cold_players_follow_a_decent_rule_of_thumb():
    policy = Players().policy(GAME, TABLE, Chance(1))
    played = list(decisions(policy, 150))
    assert all(policy(position) == GAME.rule_of_thumb(position) for position, _ in played)
    assert sum(cost for _, cost in played) / 150 < 0.1


def test_warm_players_play_best_with_small_slips():
    seated = Players()
    policy = seated.policy(GAME, TABLE, Chance(1))
    seated.warm(GAME, TABLE)
    costs = [cost for _, cost in decisions(policy, 80)]
    assert 0 < sum(cost > 0 for cost in costs) < len(costs) / 8
    assert max(costs) <= 0.5


def test_a_heavy_solver_is_left_alone(monkeypatch):
    monkeypatch.delattr("casino_trainer.games.double_draw.solver.QUICK_TO_PREPARE")
    monkeypatch.delattr(players, "solver_for")
    seated = Players()
    seated.warm(GAME, TABLE)
    position = Position(deck()[:5], {"ante": 1})
    assert seated.policy(GAME, TABLE, Chance(1))(position) == GAME.rule_of_thumb(position)
