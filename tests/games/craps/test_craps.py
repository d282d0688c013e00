import json
from dataclasses import replace
from fractions import Fraction as F
from itertools import pairwise, product

import pytest

from casino_trainer import batch
from casino_trainer.analyzer.cache import analyze
from casino_trainer.analyzer.simulation import simulate
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.engine import acts
from casino_trainer.engine.game import replay
from casino_trainer.engine.house.procedure import procedure
from casino_trainer.engine.series import STANDING, Series
from casino_trainer.games import find_house_game, rules_for
from casino_trainer.games.craps import players
from casino_trainer.games.craps.bets import flat_of, impossible, parts_of
from casino_trainer.games.craps.payouts import most_odds, proper_unit
from casino_trainer.training.drills.diagnosis import diagnose

GAME = find_house_game("craps")
RULES = rules_for(GAME)
NUMBERS = (4, 5, 6, 8, 9, 10)
TRUE = {4: F(2), 5: F(3, 2), 6: F(6, 5), 8: F(6, 5), 9: F(3, 2), 10: F(2)}
PLACE = {4: F(9, 5), 5: F(7, 5), 6: F(7, 6), 8: F(7, 6), 9: F(7, 5), 10: F(9, 5)}
ONE_ROLL = {  # what a unit of each nets, by the total
    "field": {2: 2, 3: 1, 4: 1, 9: 1, 10: 1, 11: 1, 12: 3},
    "any_seven": {7: 4},
    "any_craps": {2: 7, 3: 7, 12: 7},
    "two": {2: 30},
    "three": {3: 15},
    "eleven": {11: 15},
    "twelve": {12: 30},
    "horn": {2: F(27, 4), 12: F(27, 4), 3: 3, 11: 3},
    "horn_high_12": {12: F(57, 5), 2: F(26, 5), 3: F(11, 5), 11: F(11, 5)},
    "horn_high_3": {3: F(27, 5), 11: F(11, 5), 2: F(26, 5), 12: F(26, 5)},
    "world": {2: F(26, 5), 12: F(26, 5), 3: F(11, 5), 11: F(11, 5), 7: 0},
    "c_and_e": {2: 3, 3: 3, 12: 3, 11: 7},
    "hi_lo": {2: F(29, 2), 12: F(29, 2)},
    "three_way_craps": {2: F(28, 3), 12: F(28, 3), 3: F(13, 3)},
}


def naive(point, dice):
    """Every bet's net for each unit, as a dealer's card gives it. It shares no code with the game."""
    total = sum(dice)

    def race(number, on_it, on_seven):
        return on_it if total == number else on_seven if total == 7 else 0

    first_roll = {7: 1, 11: 1, 2: -1, 3: -1, 12: -1}.get(total, 0)
    against = 0 if total == 12 else -first_roll
    nets = {bet: pays.get(total, -1) for bet, pays in ONE_ROLL.items()}
    nets |= {"pass": first_roll, "dont_pass": against, "big_6": race(6, 1, -1), "big_8": race(8, 1, -1)}
    if point:
        nets |= {"come": first_roll, "dont_come": against, "pass": race(point, 1, -1)}
        nets |= {"dont_pass": race(point, -1, 1), "pass_odds": race(point, TRUE[point], -1)}
        nets["dont_pass_odds"] = race(point, -1, 1 / TRUE[point])
    for n in NUMBERS:
        vig, lays = F(1, 20), 1 / TRUE[n]
        sleeping = {
            f"come_odds_{n}": race(n, TRUE[n], -1),
            f"place_{n}": race(n, PLACE[n], -1),
            f"buy_{n}": race(n, TRUE[n] - vig, -1 if n in (4, 10) else -1 - vig),
        }
        if n % 2 == 0:
            sleeping[f"hard_{n}"] = race(n, (9 if n in (6, 8) else 7) if dice[0] == dice[1] else -1, -1)
        nets |= sleeping if point else dict.fromkeys(sleeping, 0)
        nets |= {f"come_{n}": race(n, 1, -1), f"dont_come_{n}": race(n, -1, 1)}
        nets[f"dont_come_odds_{n}"] = race(n, -1, lays)
        nets[f"lay_{n}"] = race(n, -1 - lays * vig, lays - lays * vig)
    return nets


def settled(point, dice, bets):
    return batch.settle({"game": "craps", "point": point, "dice": dice, "bets": bets})["bets"]


def rolled(point, dice, *bets, rules=RULES, **stakes):
    in_cents = [{bet: amount * 100 for bet, amount in own.items()} for own in bets]
    shuffler = GAME.shuffler(rules, Chance(0), numbers=dice)
    return GAME.start({"bets": in_cents, "point": point, **stakes}, shuffler, rules)


def with_rules(**rules):
    return replace(RULES.pays, rules={**RULES.pays.rules, **rules})


def duties(round_):
    names = {acts.SettleBet: lambda act: act.bet, acts.Announce: lambda act: act.value}
    done = (step.act for step in procedure(round_) if step.duty and not isinstance(step.act, acts.CloseBetting))
    return [act.task.name.upper() if isinstance(act, acts.Chore) else names[type(act)](act) for act in done]


@pytest.mark.parametrize("point", [None, *NUMBERS])
def test_a_naive_settlement_agrees_on_every_roll_with_random_bets(point):
    chance = Chance(str(point))
    for dice in product(range(1, 7), repeat=2):
        nets = naive(point, dice)
        bets = {bet: 1 + chance.below(20_000) for bet in nets}
        assert settled(point, list(dice), bets) == {bet: bets[bet] * nets[bet] // 1 for bet in bets}, dice


def test_the_published_edges_come_out(cli):
    edges = {"pass": F(7, 495), "come": F(7, 495), "dont_pass": F(3, 220), "dont_come": F(3, 220)}
    edges |= {"pass_odds": 0, "dont_pass_odds": 0, "come_odds_5": 0, "dont_come_odds_10": 0, "big_8": F(1, 11)}
    edges |= {"place_4": F(1, 15), "place_9": F(1, 25), "place_6": F(1, 66), "field": F(1, 36)}
    edges |= {"buy_4": F(1, 60), "buy_5": F(1, 21), "lay_10": F(1, 41), "lay_5": F(1, 31), "lay_8": F(1, 25)}
    edges |= {"hard_4": F(1, 9), "hard_6": F(1, 11), "any_seven": F(1, 6), "any_craps": F(1, 9)}
    edges |= {"two": F(5, 36), "eleven": F(1, 9), "horn": F(1, 8), "world": F(2, 15), "c_and_e": F(1, 9)}
    edges |= {"horn_high_2": F(23, 180), "horn_high_11": F(22, 180), "hi_lo": F(5, 36), "three_way_craps": F(7, 54)}
    bets = json.loads(cli("analyze", "craps", "--json").stdout)["bets"]
    assert {bet: -F(bets[bet]["return"]) for bet in edges} == edges
    assert all(sum(F(each["probability"]) for each in bet["outcomes"]) == 1 for bet in bets.values())


def test_analyze_gives_a_line_for_each_bet_and_the_outcomes_of_one_that_is_named(cli):
    assert ["place_6", "1.5152%", "-1/66"] in [
        line.split()[:3] for line in cli("analyze", "craps").stdout.splitlines()
    ]
    told = cli("analyze", "craps", "--bet", "place_6").stdout
    assert "6 before 7" in told
    assert told.count("House edge") == 1


def test_the_edges_follow_the_table():
    on_a_win = analyze(GAME, with_rules(commission_on_a_win="always"))
    edges = [on_a_win[bet].house_edge for bet in ("buy_5", "buy_6", "lay_4", "lay_5", "lay_6")]
    assert edges == [F(1, 50), F(1, 44), F(1, 60), F(1, 50), F(1, 44)]
    assert analyze(GAME, with_rules(commission_on_a_win="never"))["buy_4"].house_edge == F(1, 21)
    assert analyze(GAME, rules_for(GAME, "field-pays-double").pays)["field"].house_edge == F(1, 18)


def test_a_simulation_follows_each_line_bet_to_its_end_and_agrees_with_the_analysis():
    result = simulate(GAME, RULES.pays, 4000, 1, 10_00, Chance(1))
    assert abs(result.mean + 7 / 495) < 3 * result.standard_error
    assert result.standard_error == pytest.approx(4000**-0.5, rel=0.01)  # so every round won or lost


@pytest.mark.parametrize(
    ("point", "dice", "bet", "amount", "paid"),
    [
        (5, (2, 3), "pass_odds", 5, 7),
        (4, (2, 4), "place_6", 10, 11),
        (6, (1, 3), "buy_4", 25, 49),
        (6, (1, 3), "buy_4", 39, 77),
        (6, (1, 3), "buy_4", 10, 19),
        (4, (2, 4), "buy_6", 20, 24),
        (6, (3, 4), "lay_4", 40, 20),
        (6, (6, 6), "horn", 5, 33),
    ],
)
def test_the_dealer_pays_whole_dollars_less_only_a_commission_that_is_still_owed(point, dice, bet, amount, paid):
    results = rolled(point, dice, {"pass": 10, bet: amount}).as_paid(0).results
    assert next(result.net for result in results if result.wager.name == bet) == paid * 100


def test_the_published_units_and_odds_limits_come_out():
    units = {"pass_odds": [1, 2, 5], "dont_pass_odds": [2, 3, 6], "place_N": [5, 5, 6], "lay_N": [40, 30, 24]}
    for bet, due in units.items():
        assert [proper_unit(bet.replace("N", str(n)), n, RULES.pays) // 100 for n in (4, 5, 6)] == due
    assert GAME.crib(RULES.pays)[5:7] == [["Place", "9 to 5", "7 to 5", "7 to 6"], ["Its unit", "$5", "$5", "$6"]]
    assert [most_odds("pass_odds", 10, n, RULES.pays) for n in NUMBERS] == [30, 40, 50, 50, 40, 30]
    assert {most_odds("dont_pass_odds", 10, n, RULES.pays) for n in NUMBERS} == {60}


@pytest.mark.parametrize(
    ("point", "dice", "before", "after"),
    [
        (0, (2, 4), {"pass": 5, "place_6": 6, "field": 5}, {"pass": 5, "place_6": 6}),
        (0, (3, 4), {"come_5": 5, "come_odds_5": 10, "place_6": 6, "hard_8": 1}, {"place_6": 6, "hard_8": 1}),
        (4, (4, 5), {"come": 5, "dont_come": 10, "field": 5}, {"come_9": 5, "dont_come_9": 10, "field": 5}),
        (4, (4, 5), {"come": 5, "come_9": 5, "come_odds_9": 10}, {"come": 5, "come_9": 5, "come_odds_9": 10}),
        (4, (4, 5), {"come": 10, "come_9": 5, "come_odds_9": 10}, {"come_9": 10}),
        (4, (3, 4), {"pass": 5, "come": 5, "buy_10": 20, "hard_4": 1}, {}),
    ],
)
def test_bets_last_from_roll_to_roll(point, dice, before, after):
    assert rolled(point, dice, before).sequel()[STANDING] == [{bet: after[bet] * 100 for bet in after}]


def test_the_order_of_taking_and_paying():
    bets = {"place_4": 5, "hard_4": 1, "field": 5, "come": 5, "pass": 5, "pass_odds": 5, "any_craps": 1}
    assert duties(rolled(4, (2, 2), bets)) == [
        *("point_made", "TAKE", "any_craps", "LINE", "pass", "pass_odds", "FIELD", "field", "COME"),
        *("NUMBERS", "place_4", "CENTRE", "hard_4", "PUCK"),
    ]
    assert duties(rolled(4, (3, 4), {"pass": 5, "come": 5, "place_6": 6}, {"dont_pass": 5})) == [
        *("seven_out", "TAKE", "pass", "LINE", "dont_pass", "COME", "come", "SWEEP", "PUCK"),
    ]


@pytest.mark.parametrize(("habit", "call"), [(players.PLACES, "2400_200"), (players.CROSSES, "1800_800")])
def test_a_press_is_called_after_its_payout_and_stands_for_the_next_roll(habit, call):
    round_ = rolled(4, (2, 4), {"place_6": 12}, players=[[habit, 10_00]])
    assert duties(round_) == ["no_decision", "NUMBERS", "place_6", call]
    assert round_.sequel()[STANDING] == [{"place_6": int(call.split("_")[0])}]


def test_a_long_game_keeps_its_point_and_its_contract_bets_and_every_bet_is_allowed():
    chance, rounds = Chance(2), []
    series = Series(GAME, RULES, chance)
    for _ in range(200):
        rounds.append(series.start(GAME.stakes(6, RULES, chance)))
        series.finish(rounds[-1])
    for before, round_ in pairwise(rounds):
        stakes, left = round_.table.stakes, before.sequel()
        assert stakes["point"] == left["point"]
        for bets, standing in zip(stakes["bets"], left[STANDING], strict=True):
            assert all(bets[bet] == standing[bet] for bet in standing if parts_of(bet)[0] in ("pass", "come"))
            for bet, amount in bets.items():
                number, flat = parts_of(bet)[1] or stakes["point"], flat_of(bet)
                assert not impossible(bet, bets, stakes["point"])
                assert amount <= (
                    most_odds(bet, bets[flat], number, RULES.pays) if flat else RULES.house.table_maximum
                )
    assert replay(GAME, rounds[-1].transcript(), RULES).net() == rounds[-1].net()


@pytest.mark.parametrize(
    ("point", "dice", "bets", "paid", "kind"),
    [
        (4, (2, 4), {"place_6": 30}, 36, "true_odds_on_a_place_bet"),
        (4, (2, 4), {"place_6": 30}, 42, "wrong_numbers_odds"),
        (4, (2, 4), {"place_6": 10}, 12, "not_rounded_down"),
        (0, (2, 4), {"place_6": 30}, 35, "off_bet_worked"),
        (6, (1, 3), {"buy_4": 25}, 50, "commission_missed"),
        (4, (2, 4), {"buy_6": 20}, 23, "commission_taken_twice"),
        (4, (3, 4), {"dont_pass": 10, "dont_pass_odds": 30}, 60, "odds_upside_down"),
        (0, (6, 6), {"dont_pass": 10}, 10, "twelve_not_barred"),
        (4, (6, 6), {"horn": 4}, 30, "losing_parts_not_taken"),
        (4, (6, 6), {"field": 10}, 10, "field_bonus_missed"),
        (4, (2, 4), {"hard_6": 2}, 18, "easy_way_missed"),
    ],
)
def test_a_wrong_payout_is_named(point, dice, bets, paid, kind):
    position = rolled(point, dice, bets).position(0)
    assert diagnose(GAME, position, RULES, {}, {list(bets)[-1]: paid * 100}).mistakes[0].kind == kind


@pytest.mark.parametrize(
    ("point", "dice", "bets", "cause"),
    [
        (7, [1, 2], {"pass": 500}, "point must be"),
        (None, [0, 2], {"pass": 500}, "dice must be"),
        (None, [1, 2, 3], {"pass": 500}, "dice must be"),
        (None, [1, 2], {"come": 500}, "until a point is on"),
        (6, [1, 2], {"pass_odds": 500}, "need a Pass line bet"),
        (6, [1, 2], {"place_7": 500}, "Unknown"),
        (6, [1, 2], {}, "bet"),
    ],
)
def test_a_roll_that_could_not_happen_is_refused_with_its_cause(point, dice, bets, cause):
    with pytest.raises(InputError, match=cause):
        settled(point, dice, bets)


def test_settle_takes_a_roll_as_options_and_is_exact(cli):
    told = cli("settle", "craps", "--point", "5", "--dice", "3", "2", "--bet", "10", "--bet", "pass_odds=5").stdout
    assert told.startswith("5, point made. Net +$17.50.")
