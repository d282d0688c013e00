import json
from fractions import Fraction

import pytest

from casino_trainer.analyzer.combinations import TIES_NOTE, combinations
from casino_trainer.analyzer.solver import BetAnalysis, Outcome
from casino_trainer.games import find_house_game, rules_for

PUBLISHED_TOTALS = {
    "double-draw": 444_426_655_119_632_640,
    "three-card-poker": 407_170_400,
    "let-it-ride": 51_979_200,
    "mississippi-stud": 155_937_600,
    "caribbean-stud": 19_933_230_517_200,
    "ultimate-texas-holdem": 27_813_810_024_000,
}


def counted(game_id, chance, **more):
    game = find_house_game(game_id)
    bet = BetAnalysis((Outcome("win", Fraction(1), chance), Outcome("lose", Fraction(-1), 1 - chance)), **more)
    return combinations(game, rules_for(game).pays, "main", bet)


@pytest.mark.parametrize(("game_id", "total"), PUBLISHED_TOTALS.items())
def test_the_total_is_the_published_one(game_id, total):
    assert counted(game_id, Fraction(1, 2)) == [total // 2] * 2


def test_nothing_is_counted_for_an_estimate_or_a_chance_that_no_deal_gives():
    assert counted("three-card-poker", Fraction(1, 2), standard_error=0.1) is None
    assert counted("three-card-poker", Fraction(1, 101)) is None


def test_analyze_gives_them(cli):
    bets = json.loads(cli("analyze", "three-card-poker", "--json").stdout)["bets"]
    assert sum(int(outcome["combinations"]) for outcome in bets["main"]["outcomes"]) == 407_170_400
    assert {each["outcome"]: each["combinations"] for each in bets["pair_plus"]["outcomes"]}["straight"] == "720"
    text = cli("analyze", "three-card-poker").stdout
    assert "407,170,400" in text and text.count(TIES_NOTE) == 1
