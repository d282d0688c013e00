import pytest

from casino_trainer.analyzer.players import Players
from casino_trainer.core.cards import parse_cards
from casino_trainer.core.chance import Chance
from casino_trainer.engine.game import Action, Transcript
from casino_trainer.engine.table_rules import House
from casino_trainer.games import find_game, rules_for
from casino_trainer.training.drills.settle_seat import CollectFold, SettleSeat
from casino_trainer.training.question import Deal, Request

GAME = find_game("double-draw")
WINS = {"draw2": 1500, "draw1": 1500, "ante": 1500}


def seat(*hands, house=None, table=None, **detail):
    stakes = {"bets": [{"ante": 1500, "bonus": 1500}] * len(hands)}
    transcript = Transcript(GAME.id, stakes, parse_cards(" ".join(hands)), (Action("draw"),) * 2 * len(hands))
    return SettleSeat(Deal(GAME, rules_for(GAME, table, house), transcript), {"seat": 0, "settled": [], **detail})


def kinds(verdict):
    return [mistake.kind for mistake in verdict.mistakes]


def test_one_misreading_is_one_mistake_however_many_bets_it_touches():
    verdict = seat("Ks Kd Jo 7c 3h").grade({"hand": "three_of_a_kind", **WINS, "bonus": 1500})
    assert kinds(verdict) == ["joker_fully_wild"]
    assert "The joker is an ace here, so this is a pair of kings, not three kings." in verdict.mistakes[0].text
    assert verdict.money == "You overpaid $120."


@pytest.mark.parametrize(
    ("hand", "answer", "kind"),
    [
        ("Ks Kd 7c 7h 2s", {"hand": "two_pair", "bonus": 1500}, "push_paid"),
        ("Ks Kd 7c 7h 2s", {"hand": "two_pair", "bonus": "take"}, "push_taken"),
        ("Ks Kd Kc 7h 2s", {"hand": "three_of_a_kind", "bonus": "push"}, "other_table"),
        ("Ks Kd Kc 7h 7s", {"hand": "full_house", "bonus": 4500}, "wrong_line"),
        ("Ks Kd Kc 7h 7s", {"hand": "full_house", "bonus": 6000}, "for_instead_of_to"),
        ("Ks Kd Kc 7h 7s", {"hand": "full_house", "bonus": 7000}, "arithmetic"),
        ("Ks Kd Kc 7h 7s", {"hand": "full_house"}, "bet_missed"),
        ("Ks Kd Kc 7h 7s", {"hand": "three_of_a_kind", "bonus": 1500}, "hand_misread"),
        ("Ah 3d 5c Jo Jo", {"hand": "three_of_a_kind", "bonus": 1500}, "joker_missed"),
        ("Qd Kc Ah 2s 3s", {"hand": "straight", "bonus": 3000}, "straight_wrapped"),
        ("Ah Kh Qh Jh Th", {"hand": "natural_royal_flush", "bonus": 150000}, "floor_not_called"),
        ("Ks Kd 7c 7h 2s", {"hand": "two_pair", "bonus": "push", "floor": True}, "floor_not_needed"),
        ("Ks Kd Kc Kh Jo", {"hand": "five_aces", "bonus": 750000, "floor": True}, "joker_fully_wild"),
    ],
)
def test_diagnosis(hand, answer, kind):
    assert kinds(seat(hand).grade({**WINS, **answer})) == [kind]


def test_over_and_underpayments_are_not_netted():
    verdict = seat("Ks Kd 7c 7h 2s").grade({"hand": "two_pair", **WINS, "ante": "push", "bonus": 1500})
    assert (verdict.overpaid, verdict.underpaid, verdict.wrong) == (1500, 1500, {"ante", "bonus"})


def test_the_maximum_payout():
    question = seat("As Ad Ac Jo Jo", house=House(maximum_payout=5_000_00))
    assert question.key()["bonus"] == 4_955_00
    verdict = question.grade({**question.key(), "bonus": 7_500_00})
    assert kinds(verdict) == ["maximum_missed"]
    assert verdict.working[-1] == "Bonus: $15 at 500 to 1 = $7,500, cut to $4,955"


def test_unguided_the_order_of_seats_and_of_bets_counts():
    hands = ("Ks Kd 7c 7h 2s", "Qs 9d 6c 4h 2d")
    in_turn = seat(*hands, guided=False, settled=[1])
    assert [prompt.name for prompt in in_turn.prompts][2:] == ["ante", "bonus", "draw1", "draw2"]
    assert in_turn.grade(in_turn.key()).right
    assert kinds(in_turn.grade(dict(reversed(in_turn.key().items())))) == ["out_of_order"]
    early = seat(*hands, guided=False)
    assert early.grade(early.key()).mistakes[0].text == "Settle from your right: seat 2 was next."


@pytest.mark.parametrize(
    "house", [House(), House(collect_at_fold=False, settle_from_right=False, bonuses_first=True)]
)
@pytest.mark.parametrize("game", ["double-draw", "three-card-poker", "ultimate-texas-holdem"])
def test_a_round_settles_every_bet_once_and_in_house_order(game, house):
    request = Request(find_game(game), rules_for(find_game(game), house=house), Chance(5), Players(), seats=6)
    folds = 0
    for _ in range(25):
        questions = SettleSeat.pose(request)
        round_, nets = questions[0].deal.round, [0] * 6
        for question in questions:
            assert question.grade(question.key()).right
            rulings = [prompt for prompt in question.prompts if hasattr(prompt, "stake")]
            nets[question.seat] += sum(prompt.net(question.key()[prompt.name]) for prompt in rulings)
        assert tuple(nets) == round_.net()
        seats = [question.seat for question in questions if not isinstance(question, CollectFold)]
        assert seats == sorted(seats, reverse=house.settle_from_right)
        folds += len(questions) - len(seats)
    assert bool(folds) == house.collect_at_fold
