import json
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from casino_trainer.analyzer.cache import analyze
from casino_trainer.analyzer.simulation import simulate
from casino_trainer.analyzer.solver import solver_for
from casino_trainer.core.cards import parse_cards
from casino_trainer.core.chance import Chance
from casino_trainer.core.progress import unwatched
from casino_trainer.engine.house import rigging
from casino_trainer.games import find_house_game, rules_for
from casino_trainer.games.blackjack.odds import whole_shoe
from casino_trainer.games.blackjack.odds.whole_shoe import WholeShoe
from casino_trainer.games.blackjack.posted_rules import posted

GAME = find_house_game("blackjack")
TABLE = rules_for(GAME).pays
SOLVER = solver_for(GAME, TABLE)


def edge(**rules):
    return -100 * float(WholeShoe(posted(TABLE)._replace(**rules)).analysis().expected)


def position(hand, up, situation="play", others=()):
    return GAME.position_in(situation, parse_cards(hand), parse_cards(up), [*map(parse_cards, others)], TABLE, 1000)


@pytest.mark.parametrize(
    ("rules", "published"),
    [
        ({}, 0.330512),
        ({"surrender": False}, 0.4031),
        ({"resplit_aces": True}, 0.2620),
        ({"hit_soft_17": True}, 0.5274),
        ({"decks": 8}, 0.3551),
    ],
)
def test_the_edges_that_wizard_of_odds_publishes_come_out(rules, published):
    assert edge(**rules) == pytest.approx(published, abs=0.005)


@pytest.mark.parametrize(
    ("rules", "theirs"),
    [
        ({"decks": 1, "hit_soft_17": True, "double_after_split": False, "surrender": False}, 0.152139146),
        ({"decks": 1, "double_on": "10-11", "resplit_aces": True, "blackjack": Fraction(6, 5)}, 1.452286585),
        ({"decks": 2, "hit_soft_17": True, "double_on": "9-11", "hands": 2, "surrender": False}, 0.545522202),
    ],
)
def test_eric_farmers_analyzer_gives_the_same_edges(rules, theirs):
    assert edge(**rules) == pytest.approx(theirs, abs=1e-8)


@pytest.mark.parametrize("rules", [{"decks": 1, "hit_soft_17": True}, {"decks": 8, "double_after_split": False}])
def test_no_split_that_is_left_uncounted_is_the_best_play(rules, monkeypatch):
    quick = WholeShoe(posted(TABLE)._replace(**rules)).best.splits
    monkeypatch.setattr(whole_shoe, "_ROUGH_ERROR", 9)
    assert np.array_equal(quick, WholeShoe(posted(TABLE)._replace(**rules)).best.splits)


def test_analyze_gives_the_side_bets_exactly_and_what_six_to_five_costs(cli):
    six_to_five = json.loads(cli("analyze", "blackjack", "--paytable", "six-to-five", "--json").stdout)["bets"]
    assert Fraction(six_to_five["perfect_pairs"]["return"]) == Fraction(-19, 311)
    assert round(100 * six_to_five["twenty_one_plus_three"]["house_edge"], 4) == 4.6210
    cost = 100 * six_to_five["main"]["house_edge"] - edge(hit_soft_17=True, surrender=False)
    assert cost == pytest.approx(1.35969, abs=1e-5)


def naive_values(hand, up):
    """Standing, hitting and doubling in six decks, card by card, given that the dealer has no blackjack."""

    def best(cards):
        return sum(cards) + 10 * (1 in cards and sum(cards) < 12)

    def draws(gone):
        left = [(96 if value == 10 else 24) - gone.count(value) for value in range(1, 11)]
        return [(value, number / sum(left)) for value, number in enumerate(left, 1)]

    @cache
    def against(cards, dealer):
        if best(dealer) > 16:
            return 1 if best(dealer) > 21 else (best(cards) > best(dealer)) - (best(cards) < best(dealer))
        return sum(p * against(cards, tuple(sorted((*dealer, card)))) for card, p in draws(cards + dealer))

    def holes(cards):
        return [(hole, p) for hole, p in draws((*cards, up)) if best((up, hole)) != 21]

    def stand(cards):
        return sum(p * (-1 if best(cards) > 21 else against(cards, (up, hole))) for hole, p in holes(cards))

    @cache
    def played(cards):
        return stand(cards) if best(cards) >= 21 else max(stand(cards), after(cards, played))

    def after(cards, value):
        return sum(p * value(tuple(sorted((*cards, card)))) for card, p in draws((*cards, up)))

    live = sum(p for _, p in holes(hand))
    return {"stand": stand(hand) / live, "hit": after(hand, played) / live, "double": 2 * after(hand, stand) / live}


@pytest.mark.parametrize(
    ("hand", "up", "values"),
    [("Ts 6d", "Th", (10, 6, 10)), ("9s 4d", "Ah", (9, 4, 1)), ("Ts 2d", "6h", (10, 2, 6))],
)
def test_advice_agrees_with_a_naive_count(hand, up, values):
    advised = {option.action.kind: float(option.value) for option in SOLVER.advise(position(hand, up))}
    assert advised == pytest.approx(naive_values(values[:2], values[2]) | {"surrender": -0.5}, abs=1e-10)


def test_advice_goes_by_the_cards_held_and_the_chart_by_the_total():
    card = SOLVER.strategy_card(unwatched)
    for hand, best in (("Ts 4d 2c", "stand"), ("6s 6d 4c", "hit")):
        assert SOLVER.advise(position(hand, "Th"))[0].action.kind == best
    assert SOLVER.card_play(card, position("Ts 4d 2c", "Th")).rule.condition == "Hard 16"
    assert 0 < card.cost < 0.0001
    rows = {line.condition: " ".join(line.cells) for lines in card.sections.values() for line in lines}
    assert rows["Hard 12"] == "H H S S S H H H H H"
    assert rows["Hard 16"] == "S S S S S H H Rh Rh Rh"
    assert rows["Soft 18"] == "S Ds Ds Ds Ds S S H H H"
    assert rows["9-9"] == "P P P P P S P P S S"


@pytest.mark.parametrize(
    "asked", [("8s 8d", "Ah"), ("8s 8d", "6h", "split", ["8c Td", "8h"]), ("9s 9d", "Ah", "insurance")]
)
def test_each_plays_outcomes_add_up_to_its_worth(asked):
    for option in SOLVER.advise(position(*asked), outcomes=True):
        assert sum(outcome.probability for outcome in option.outcomes) == 1
        assert sum(outcome.net * outcome.probability for outcome in option.outcomes) == pytest.approx(option.value)


def test_the_simulator_plays_every_unsplit_hand_as_advice_would():
    rules, chance, play, asked = rules_for(GAME), Chance(1), SOLVER.best_play(0, unwatched), []

    def policy(position):
        if not position.other_hands:
            asked.append((play(position), SOLVER.advise(position)[0].action))
        return play(position)

    for _ in range(50):
        rigging.deal(GAME, GAME.stakes(6, rules, chance), rules, chance, policy)
    assert [pair for pair in asked if pair[0] != pair[1]] == []
    assert {action.kind for action, _ in asked} == {"stand", "hit", "double", "split", "surrender", "decline"}


def test_simulation_agrees_with_the_analysis():
    result = simulate(GAME, TABLE, 6000, 4, 10_00, Chance(3))
    assert abs(result.mean - analyze(GAME, TABLE)["main"].expected) < 3 * result.standard_error
