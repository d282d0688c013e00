import pytest

from casino_trainer.core.chance import Chance
from casino_trainer.engine.views import TablePart
from casino_trainer.games import find_game, rules_for
from casino_trainer.log.store import Log
from casino_trainer.training.play.player_money import Bankroll
from casino_trainer.training.play.seating import Player, seating_for
from casino_trainer.training.sitting import Sitting
from tests.flow_kit import Onlooker


@pytest.fixture
def sit(home):
    with Log.open(home / "log.db") as log:
        trainee = log.add_trainee("Ana")

        def sit(game_id, cash=1_000_00):
            game, player = find_game(game_id), Player("Ana", Bankroll(cash), list, Chance(3))
            return Onlooker(seating_for(game).sit(player, Sitting(log, trainee.id, "play"), rules_for(game)))

        yield sit


def bet_on(seen, *places):
    for place in places:
        seen.flow.clicked(TablePart("place", name=place))


def roll_to_a_point(seen):
    while not (seen.flow.round and seen.flow.round.sequel()["point"]):
        seen.press("\n" if seen.flow.bets or seen.flow.round else "B\n")


def test_the_bankroll_follows_each_spin_and_enter_repeats_the_bets(sit):
    seen = sit("roulette")
    bet_on(seen, "17-20", "17-20", "red")
    assert (seen.flow.bets, seen.flow.in_hand) == ({"17-20": 10_00, "red": 5_00}, 985_00)
    net = 0
    for _ in range(20):
        seen.press("\n")
        assert seen.flow.round.position(0).bets == {"17-20": 10_00, "red": 5_00}
        net += seen.flow.round.net()[0]
    assert seen.flow.bankroll.cash == 1_000_00 + net


def test_a_bet_over_the_maximum_or_the_bankroll_is_refused(sit):
    seen = sit("roulette")
    seen.press("B" * 41)
    assert (seen.flow.bets, seen.flow.trouble) == ({"red": 200_00}, "The most on one bet is $200.")
    seen = sit("roulette", 7_00)
    seen.press("BB")
    assert (seen.flow.bets, seen.flow.trouble) == ({"red": 5_00}, "That takes $5, and you have $2.")


@pytest.mark.parametrize("game_id", ["roulette", "craps"])
def test_the_keys_reach_every_place(sit, game_id):
    flow = sit(game_id).flow
    reached, waiting = set(), [flow.chosen]
    while waiting:
        if (place := waiting.pop()) not in reached:
            reached.add(place)
            for key in "←→↑↓N":
                flow.chosen = place
                flow.pressed(key)
                waiting.append(flow.chosen)
    assert reached == {place.name for place in flow.game.printing(flow.rules.pays).places}


def test_a_line_bet_with_a_point_stays_takes_limited_odds_and_is_played_out_on_leaving(sit):
    seen = sit("craps")
    bet_on(seen, "come")
    assert seen.flow.trouble == "There is no Come bet until a point is on."
    bet_on(seen, "pass")
    roll_to_a_point(seen)
    bet_on(seen, *["pass_odds"] * 6)
    assert seen.flow.trouble.startswith("The most odds")
    seen.press("X")
    assert (seen.flow.bets, seen.flow.trouble) == (
        {"pass": 5_00},
        "The Pass line has its point, and cannot come down.",
    )
    cash = seen.flow.bankroll.cash
    seen.flow.wind_up()
    assert (seen.flow.bets, abs(seen.flow.bankroll.cash - cash)) == ({}, 5_00)


def test_a_commission_is_held_while_its_bet_is_up_and_comes_back_with_it(sit):
    seen = sit("craps")
    bet_on(seen, *["buy_6"] * 4)
    assert seen.flow.in_hand == 979_00
    seen.press("X")
    assert seen.flow.in_hand == 1_000_00
