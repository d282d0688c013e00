import json
from collections import Counter
from fractions import Fraction

import pytest

from casino_trainer import batch
from casino_trainer.analyzer.cache import analyze
from casino_trainer.analyzer.simulation import simulate
from casino_trainer.core.cards import DECK, spell
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.engine.acts import Burn
from casino_trainer.engine.game import replay
from casino_trainer.engine.series import Series
from casino_trainer.engine.table_rules import House
from casino_trainer.games import find_house_game, rules_for
from casino_trainer.games.baccarat.solver import count_coups

GAME = find_house_game("baccarat")
ORDERS = 4_998_398_275_503_360


def settled(shoe, table="standard", **bets):
    return batch.settle({"game": "baccarat", "paytable": table, "shoe": shoe, "bets": bets})["bets"]


def naive(shoe, bets, ez):
    """The rules as a dealer's card prints them, sharing no code with the game."""
    value = [{"A": 1, "T": 0, "J": 0, "Q": 0, "K": 0}.get(c[0]) if c[0] in "ATJQK" else int(c[0]) for c in shoe]
    p, b, rest = [value[0], value[2]], [value[1], value[3]], value[4:]
    natural = sum(p) % 10 > 7 or sum(b) % 10 > 7
    if not natural:
        if sum(p) % 10 < 6:
            p.append(rest.pop(0))
            chart = ["DDDDDDDDDD"] * 3 + ["DDDDDDDDSD", "SSDDDDDDSS", "SSSSDDDDSS", "SSSSSSDDSS", "SSSSSSSSSS"]
            if chart[sum(b) % 10][p[2]] == "D":
                b.append(rest.pop(0))
        elif sum(b) % 10 < 6:
            b.append(rest.pop(0))
    lead = sum(p) % 10 - sum(b) % 10
    seven = lead < 0 and len(b) == 3 and sum(b) % 10 == 7

    def dragon(margin):
        if natural:
            return (margin > 0) - (margin < 0)
        return {9: 30, 8: 10, 7: 6, 6: 4, 5: 2, 4: 1}.get(margin, -1)

    odds = {
        "player": (lead > 0) - (lead < 0),
        "banker": -(lead > 0) if lead >= 0 else int(not seven) if ez else Fraction(95, 100),
        "tie": -1 if lead else 8,
        "player_pair": 11 if shoe[0][0] == shoe[2][0] else -1,
        "banker_pair": 11 if shoe[1][0] == shoe[3][0] else -1,
        "player_dragon": dragon(lead),
        "banker_dragon": dragon(-lead),
        "dragon_7": 40 if seven else -1,
        "panda_8": 25 if lead > 0 and len(p) == 3 and sum(p) % 10 == 8 else -1,
    }
    return {bet: stake * odds[bet] // 1 for bet, stake in bets.items()}


@pytest.mark.parametrize("table", ["standard", "ez"])
def test_a_naive_settlement_agrees_on_random_coups(table):
    chance = Chance(table)
    for _ in range(1500):
        shoe = spell(chance.choice(DECK) for _ in range(6))
        bets = {wager.name: 1 + chance.below(20_000) for wager in GAME.wagers_at(rules_for(GAME, table).pays)}
        assert settled(shoe, table, **bets) == naive(shoe.split(), bets, table == "ez"), shoe


def test_the_published_counts_come_out():
    winners = Counter()
    for totals, orders in count_coups(8).items():
        winners[totals.winner] += orders
    assert winners == {
        "banker_wins": 2_292_252_566_437_888,
        "player_wins": 2_230_518_282_592_256,
        "tie": 475_627_426_473_216,
    }
    dragon = analyze(GAME, rules_for(GAME).pays)["player_dragon"]
    assert {outcome.name: outcome.probability * ORDERS for outcome in dragon.outcomes}[
        "win_by_9"
    ] == 18_409_431_764_992


@pytest.mark.parametrize(
    ("table", "edges"),
    [
        ("standard", {"banker": 1.057906, "player": 1.235081, "tie": 14.359629, "banker_pair": 10.361446}),
        ("standard", {"player_dragon": 2.651675, "banker_dragon": 9.373074}),
        ("ez", {"banker": 1.018301, "dragon_7": 7.611334, "panda_8": 10.187632}),
    ],
)
def test_the_published_edges_come_out(cli, table, edges):
    bets = json.loads(cli("analyze", "baccarat", "--paytable", table, "--json").stdout)["bets"]
    assert {bet: round(100 * bets[bet]["house_edge"], 6) for bet in edges} == edges
    assert all(sum(Fraction(each["probability"]) for each in bet["outcomes"]) == 1 for bet in bets.values())
    assert ("dragon_7" in bets) == (table == "ez")


@pytest.mark.parametrize(
    ("bet", "exact", "paid"), [(5_00, 4_75, 4_75), (17_00, 16_15, 16_00), (35_00, 33_25, 33_25)]
)
def test_commission_is_exact_in_a_batch_and_rounds_up_to_a_quarter_at_the_table(bet, exact, paid):
    shoe, rules = "2c 9d 3c Kd", rules_for(GAME, house=House())
    assert settled(shoe, banker=bet) == {"banker": exact}
    cards = [next(card for card in DECK if str(card) == name) for name in shoe.split()]
    round_ = GAME.start({"bets": [{"banker": bet}]}, GAME.shuffler(rules, Chance(1), stacked=cards), rules)
    assert round_.as_paid(0).net == paid


@pytest.mark.parametrize(
    ("shoe", "bets", "cause"),
    [
        ("2c 2d 3c Kd", {"banker": 500}, "takes more than the 4 cards"),
        ("2c 2d 3c", {"banker": 500}, "six cards, not 3"),
        ("2c 9d 3c Jo 4c 4d", {"banker": 500}, "no joker"),
        ("2c 9d 3c Kd", {"player_pair": 500}, "Only the Dragon Bonus"),
        ("2c 9d 3c Kd", {"banker": 500, "dragon_7": 500}, "does not offer"),
    ],
)
def test_an_impossible_coup_is_refused(shoe, bets, cause):
    with pytest.raises(InputError, match=cause):
        settled(shoe, **bets)


def test_a_shoe_lasts_until_one_coup_after_the_cut_card_and_each_coup_replays_alone():
    rules, chance = rules_for(GAME), Chance("shoe")
    series, rounds = Series(GAME, rules, chance), []
    while sum(any(isinstance(act, Burn) for act in round_.acts) for round_ in rounds) < 2:
        rounds.append(series.start(GAME.stakes(2, rules, chance)))
        series.finish(rounds[-1])
    shoe = rounds[:-1]
    assert max(Counter(card for round_ in shoe for card in round_.transcript().cards).values()) == 8
    assert [round_.view().stub < 14 for round_ in shoe[-3:]] == [False, True, True]
    assert all(replay(GAME, round_.transcript(), rules).view() == round_.view() for round_ in rounds)


def test_simulation_agrees_with_the_analysis():
    table = rules_for(GAME).pays
    result = simulate(GAME, table, 6000, 1, 20_00, Chance(3))
    assert abs(result.mean - analyze(GAME, table)["banker"].expected) < 3 * result.standard_error
