import subprocess
import sys
from fractions import Fraction

import pytest

from casino_trainer.analyzer.players import Players
from casino_trainer.core.cards import parse_cards
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import IllegalActionError
from casino_trainer.engine.game import Action, Transcript
from casino_trainer.games import find_game, rules_for
from casino_trainer.training.drills.decision import PLAY, Decision, coach_for, cost_in_words
from casino_trainer.training.question import Deal, Request


def decision(game_id, cards, bets, **detail):
    game = find_game(game_id)
    return Decision(
        Deal(game, rules_for(game), Transcript(game.id, {"bets": [bets]}, parse_cards(cards), ())), detail
    )


def play(kind, cards=""):
    return {PLAY: Action(kind, parse_cards(cards)).to_data()}


def test_folding_a_royal_costs_the_bets_and_all_that_they_would_have_won():
    question = decision("double-draw", "As Ks Qs Js Ts", {"ante": 10_00, "bonus": 10_00})
    verdict = question.grade(play("fold"))
    # Three even-money bets and 100 to 1, against losing two bets.
    assert (verdict.right, verdict.cost, verdict.wrong) == (False, (3 + 100 + 2) * 10_00, {PLAY})
    assert verdict.mistakes[0] == (
        "folded_too_soon",
        "The best play is to stand pat. To fold costs $1,050 on average.",
    )
    assert question.key() == play("draw")


def test_tied_plays_are_right_in_any_order_of_cards():
    question = decision("double-draw", "9s 9h 9d 9c 2s", {"ante": 5_00, "bonus": 5_00})
    assert question.grade(play("draw")).right
    assert question.grade(play("draw", "2s")).right
    pair = decision("double-draw", "As Ah 7d 4c Ts", {"ante": 5_00, "bonus": 5_00})
    assert pair.grade(play("draw", "7d 4c Ts")) == pair.grade(play("draw", "Ts 7d 4c"))


def test_a_fold_also_costs_the_side_bet_that_dies_with_it():
    cards = "7s 7h 2d Kc 9d 4h"
    plain = decision("three-card-poker", cards, {"ante": 10_00}).grade(play("fold")).cost
    sided = decision("three-card-poker", cards, {"ante": 10_00, "pair_plus": 5_00, "six_card": 5_00})
    assert sided.grade(play("fold")).cost == plain + 2 * 5_00


def test_the_grade_owes_nothing_to_the_dealers_cards():
    bets = {"ante": 10_00, "pair_plus": 5_00, "six_card": 5_00}
    lucky, unlucky = (
        decision("three-card-poker", f"Qs 6h 3d {dealer}", bets) for dealer in ("2c 4d 9h", "Qc Qd Qh")
    )
    assert lucky.grade(play("play")) == unlucky.grade(play("play"))
    assert lucky.grade(play("play")).mistakes[0].kind == "played_on"


def test_a_hinted_play_costs_nothing_and_is_not_right():
    question = decision("three-card-poker", "As Ah 2d Kc 9d 4h", {"ante": 10_00}, hinted=True)
    verdict = question.grade(question.key())
    assert (verdict.right, verdict.cost, verdict.mistakes[0].kind) == (False, 0, "needed_a_hint")


def test_a_play_that_the_hand_cannot_make_is_refused():
    with pytest.raises(IllegalActionError):
        decision("double-draw", "As Ks Qs Js Ts", {"ante": 5_00, "bonus": 5_00}).grade(play("draw", "2c"))


def test_posing_and_showing_prepare_no_solver():
    coach_for.cache_clear()
    game = find_game("ultimate-texas-holdem")
    (question,) = Decision.pose(Request(game, rules_for(game), Chance(1), Players()))
    assert question.heading.endswith("or check?")
    assert question.view().zones[0].cards == (None,) * 5
    assert not Decision.blurb
    assert coach_for(question.deal.rules.pays).solver is None


def test_importing_loads_no_numpy():
    code = "import sys, casino_trainer.training.play.seating; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_tiny_cost_is_never_shown_as_nothing():
    assert [cost_in_words(Fraction(cents, 10)) for cents in (0, 1, 1234)] == ["$0", "under 1¢", "$1.23"]
