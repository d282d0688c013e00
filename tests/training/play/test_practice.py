from dataclasses import replace
from fractions import Fraction

import pytest

from casino_trainer.analyzer.solver import prepared
from casino_trainer.core.cards import parse_cards
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import IllegalActionError
from casino_trainer.core.progress import unwatched
from casino_trainer.engine.game import Action, Transcript
from casino_trainer.engine.table_rules import House
from casino_trainer.games import find_game, rules_for
from casino_trainer.log.player_mistakes import past_mistakes
from casino_trainer.log.queries import Figures
from casino_trainer.log.store import Log
from casino_trainer.log.verify import verify
from casino_trainer.training.drills.decision import PLAY
from casino_trainer.training.play.mistake_schedule import schedule
from casino_trainer.training.play.player_money import Bankroll, Bets
from casino_trainer.training.play.practice import Practice
from casino_trainer.training.play.practice_hands import CLOSE, close_decision
from casino_trainer.training.sitting import Sitting

QUICK = ("double-draw", "three-card-poker", "let-it-ride", "mississippi-stud")


@pytest.fixture
def log(tmp_path):
    with Log.open(tmp_path / "log.db") as log:
        log.add_trainee("Ana")
        yield log


def sit(log, game_id, house=None, **modes):
    game, bankroll = find_game(game_id), Bankroll(1_000_00)
    rules = rules_for(game, house=house)
    return Practice(Sitting(log, log.trainees()[0].id, "play"), game, rules, Chance(game_id), bankroll, **modes)


def make(practice, action):
    attempt = practice.sitting.submit(practice.decision, {PLAY: action.to_data()}, "typed")
    practice.play(action)
    return attempt


def stacked(practice, cards):
    practice.deal(Transcript(practice.game.id, practice.stakes, parse_cards(cards), ()))


@pytest.mark.parametrize("game_id", QUICK)
def test_the_score_the_log_and_the_bankroll_agree(log, game_id):
    practice, chance, costs, net = sit(log, game_id), Chance(2), [], 0
    for _ in range(12):
        practice.deal()
        while decision := practice.decision:
            assert decision.deal.transcript == practice.round.transcript()
            costs.append(make(practice, chance.choice(decision.plays[:2]).action).verdict.cost)
        net += practice.round.net()[0]
    totals, score = Figures(log).totals(), practice.sitting.tally
    assert (totals.hands, totals.decisions, totals.decisions_right) == (12, len(costs), costs.count(0))
    assert (score.hands, score.right, score.cost_a_hand) == (12, costs.count(0), sum(costs) / 12)
    assert abs(score.cost_a_hand - totals.cost_a_hand) < Fraction(1, 100) < score.cost_a_hand
    assert practice.bankroll.cash - 1_000_00 == practice.net == net
    assert verify(log) == (len(costs), [])


def test_hinted_hands_do_not_lower_the_cost_a_hand_in_the_log(log):
    practice = sit(log, "let-it-ride")
    for slips, hints in ((True, False), (False, True), (False, True), (True, True), (False, False)):
        practice.deal()
        make(practice, practice.decision.plays[slips].action)
        make(practice, (practice.hint() if hints else practice.decision).plays[0].action)
    totals, tally = Figures(log).totals(), practice.sitting.tally
    assert (totals.hands, totals.hinted_hands, tally.cost_a_hand) == (5, 2, tally.cost / 3)
    assert abs(totals.cost_a_hand - tally.cost_a_hand) < Fraction(1, 100) < tally.cost
    assert [day.cost_a_hand for day in Figures(log).by_day().values()] == [totals.cost_a_hand]


def test_a_test_has_no_hints(log):
    practice = sit(log, "three-card-poker", help_="test")
    practice.deal()
    with pytest.raises(IllegalActionError):
        practice.hint()


def test_the_houses_maximum_payout_holds(log):
    practice = sit(log, "double-draw", House(maximum_payout=100_00))
    stacked(practice, "As Ks Qs Js Ts")
    make(practice, Action("draw"))
    make(practice, Action("draw"))
    assert practice.net == 100_00


@pytest.mark.parametrize(
    ("game_id", "antes"),
    [("double-draw", 4), ("let-it-ride", 3), ("mississippi-stud", 10), ("ultimate-texas-holdem", 6)],
)
def test_a_hand_is_dealt_only_if_it_can_be_played_out(log, game_id, antes):
    practice = sit(log, game_id)
    practice.bankroll.cash = antes * 5_00 - 1
    assert practice.broke
    with pytest.raises(IllegalActionError):
        practice.deal()
    practice.bankroll.cash += 1
    practice.deal()
    assert practice.decision and not practice.broke


def test_bets_stay_within_the_limits_and_the_rack():
    game, house = find_game("three-card-poker"), House(rack=(5_00, 25_00), table_minimum=7_00, table_maximum=58_00)
    bets = Bets(game, rules_for(game, house=house))
    bets.step(-1)
    assert bets.placed == {"ante": 10_00}
    bets.add(100_00)
    bets.choose_next(1)
    bets.step(1)
    assert bets.placed == {"ante": 55_00, "pair_plus": 10_00}
    bets.step(-1)
    assert bets.placed == {"ante": 55_00}


@pytest.mark.parametrize("game_id", QUICK)
def test_close_decisions_are_close(log, game_id):
    practice = sit(log, game_id, dealt="close_decision")
    solver, chance = prepared(practice.game, practice.rules.pays), Chance(4)
    for _ in range(6):
        practice.deal(close_decision(practice.game, practice.rules, practice.stakes, solver, chance, unwatched))
        best, *others = (play.value for play in practice.decision.plays)
        assert 0 < next(best - value for value in others if value < best) <= CLOSE[1] * 5_00


def test_mistakes_come_back_costliest_first_once_each_and_for_no_money(log):
    practice = sit(log, "three-card-poker")
    for cards in ("As Kh 2d", "As Ah Ad", "9s 9h 2d", "As Ah Ad", "5s 3h 2d"):
        stacked(practice, f"{cards} Kc 8d 4h")
        make(practice, Action("fold"))
    who, table = log.trainees()[0].id, practice.rules.pays
    found = [each.mistake.decision.deal.played for each in schedule(past_mistakes(log, who, table.digest))]
    assert [played.cards[:3] for played in found] == [*map(parse_cards, ("As Ah Ad", "9s 9h 2d", "As Kh 2d"))]
    assert not past_mistakes(log, log.add_trainee("Ben").id, table.digest)
    assert not past_mistakes(log, who, replace(table, sections={"ante_bonus": {}}).digest)
    again = sit(log, "three-card-poker", dealt="replayed_mistake")
    again.deal(found[0])
    assert make(again, Action("play")).verdict.right
    assert again.settlement.net > 0 == again.net == again.bankroll.cash - 1_000_00
