"""Settling by keys and chips, with no window."""

from itertools import takewhile

import pytest

from casino_trainer.core.cards import parse_cards
from casino_trainer.core.money import use_currency
from casino_trainer.engine.game import Action, Transcript
from casino_trainer.engine.table_rules import House
from casino_trainer.engine.views import TablePart
from casino_trainer.games import find_game, rules_for
from casino_trainer.log.store import Log
from casino_trainer.training.dealing.deal_round import DealRound
from casino_trainer.training.drills.chip_work import BuildPayout
from casino_trainer.training.drills.settle_seat import SettleSeat
from casino_trainer.training.flow.like_question import like_question
from casino_trainer.training.flow.question_flow import QuestionFlow, Stage
from casino_trainer.training.prompts import Choice
from casino_trainer.training.question import Deal
from casino_trainer.training.sitting import Sitting
from casino_trainer.training.skills import SKILLS
from tests.deal_kit import keys_for_move, right_moves
from tests.flow_kit import Onlooker
from tests.training.drills.test_seat import GAME, WINS, kinds, seat
from tests.training.flow.test_question_flow import request_for, seats
from tests.ui_kit import keys_for

FULL_HOUSE, ROYAL = "Ks Kd Kc 7h 7s", "Ah Kh Qh Jh Th"
THREE_CARD = find_game("three-card-poker")


@pytest.fixture
def sit(home):
    with Log.open(home / "log.db") as log:
        log.add_trainee("Ana")

        def start(*questions, **likes):
            sitting = Sitting(log, log.trainees()[0].id, "table", lambda history: questions)
            return Onlooker(QuestionFlow(sitting, GAME), **likes)

        yield start


def take(seen, *chips):
    for chip in chips:
        seen.flow.click(TablePart("chip", chip=chip * 100))


def spot(seen, name):
    return next(spot for spot in seen.shown.tabletop.view.seats[0].spots if spot.name == name)


def on_the_bar(seen):
    return " ".join(f"{offer.caption} {offer.text}" for offer in seen.shown.offers)


def three_card(cards, bets, house=None):
    transcript = Transcript(THREE_CARD.id, {"bets": [bets]}, parse_cards(cards), (Action("play"),))
    return Deal(THREE_CARD, rules_for(THREE_CARD, None, house), transcript)


def test_the_chips_picked_stay_on_the_felt_and_are_not_added_up(sit):
    seen = sit(seat(FULL_HOUSE))
    seen.press("UEEE")
    take(seen, *[5] * 15)
    for _ in range(2):
        assert (spot(seen, "bonus").paid_chips, spot(seen, "bonus").show_paid) == ((5_00,) * 15, False)
        assert "$75" not in on_the_bar(seen)
        seen.press("\n")
    assert seen.flow.sitting.tally.right == 1
    assert seen.shown.last.text.endswith("Neater: 3 green, not 15 chips")


def test_a_built_payout_stays_until_it_is_committed(sit):
    seen = sit(BuildPayout(Deal(GAME, rules_for(GAME, None, House(chip_colours="blue_ones"))), {"amount": 27_00}))
    take(seen, 1, 25)
    seen.press("\n")
    view = seen.shown.tabletop.view
    assert (view.pots[0].chips, view.chip_colours, "$" in on_the_bar(seen)) == ((25_00, 1_00), "blue_ones", False)
    seen.press("\n")
    assert [pot.chips for pot in seen.shown.tabletop.view.pots] == [(25_00, 1_00), (25_00, 1_00, 1_00)]
    assert "one blue too few" in seen.shown.explanation.why


def test_sizing_in_matches_the_stack_and_gives_no_hidden_amount_away(sit):
    seen = sit(seat(FULL_HOUSE), show_amounts=False)
    seen.press("UEZZ\b")
    for bet in ("draw2", "draw1"):
        assert (spot(seen, bet).paid_chips, spot(seen, bet).show_paid) == ((5_00,) * 3, False)
    assert "15" not in on_the_bar(seen)
    seen.press("\nE75\n\n")
    assert (seen.flow.sitting.tally.right, "Neater" in seen.shown.last.text) == (1, False)


@pytest.mark.parametrize(
    ("typed", "cents"), [("7,50", 7_50), ("7.5", 7_50), ("1,250,000", 1_250_000_00), (",5", 50)]
)
def test_a_typed_comma_is_read_as_it_was_meant(sit, typed, cents):
    seen = sit(seat(FULL_HOUSE))
    seen.press(f"U{typed}\n")
    assert seen.flow.sheet.answer["draw2"] == cents


def test_approval_comes_before_the_payout(sit):
    question = seat(ROYAL)
    pay = f"EEE{question.key()['bonus'] // 100}\n"
    seen = sit(question)
    seen.press("RC")
    assert seen.shown.tabletop.view.floor_says == "I’m watching. Go ahead."
    seen.press(f"{pay}\n")
    assert seen.flow.sitting.tally.right == 1
    seen = sit(question)
    seen.press(f"R{pay}C\n")
    assert "Approval comes before the payout" in seen.shown.explanation.why
    late = seen.flow.sheet.answer
    assert SettleSeat(question.deal, SettleSeat.migrate(question.detail, 1)).grade(late).right


def test_a_mistake_is_shown_on_the_cards_and_chips_and_a_like_hand_cuts_in(sit):
    first, second = seats(guided=False)[:2]
    seen = sit(seat("7h Ks 7s Kd Kc"), first, second)
    seen.press("UEEE60\n\n")
    assert (spot(seen, "bonus").paid, spot(seen, "bonus").due) == (60_00, 75_00)
    assert seen.shown.tabletop.view.seats[0].cards == parse_cards("Ks Kd Kc 7h 7s")
    assert seen.shown.explanation.why.endswith("5 to 1: add a zero and halve it ($15 → $150 → $75)")
    missed = seen.flow.question
    seen.press("L")
    alike = seen.flow.question
    assert (alike.topic, alike.deal is missed.deal) == (missed.topic, False)
    seen.press(keys_for(alike, alike.key()))
    assert seen.flow.stage is Stage.CHOOSING
    assert [(each.seat, each.detail["settled"]) for each in seen.flow.offered] == [
        (first.seat, []),
        (second.seat, []),
    ]


def test_a_misread_stack_is_told_as_one():
    answer = {"hand": "full_house", **WINS, "bonus": 100_00}
    assert kinds(seat(FULL_HOUSE, amounts_hidden=True).grade(answer)) == ["chip_miscounted"]


def test_the_dealer_is_called_once_a_round_and_the_table_is_full():
    for seed in range(8):
        round_ = seats(THREE_CARD, seed)
        asked = [[prompt.name for prompt in each.prompts if isinstance(prompt, Choice)] for each in round_]
        assert sum("dealer" in names for names in asked) == 1
        assert len(round_[0].view().seats) == 6
    assert len({len(SettleSeat.pose(request_for(seed=seed, seats=0))[0].view().seats) for seed in range(12)}) > 2


def test_who_is_higher_is_skipped_by_the_trainees_own_call(sit):
    question = SettleSeat(three_card("Ks 7d 2c Js 9h 4d", {"ante": 10_00}), {"seat": 0, "settled": []})
    assert "showdown" not in question.key()
    seen = sit(question)
    assert "Showdown" in on_the_bar(seen)
    seen.press(keys_for(question, question.key()))
    assert seen.flow.sitting.tally.right == 1


def test_losers_are_taken_first_where_the_house_says_so():
    deal = three_card("Ks 7d 2c Qs 9h 4d", {"ante": 10_00, "pair_plus": 5_00}, House(losers_first=True))
    question = SettleSeat(deal, {"seat": 0, "settled": [], "guided": False})
    key = dict(question.key())
    assert [bet for bet in key if bet in ("ante", "pair_plus")] == ["pair_plus", "ante"]
    assert question.grade(key).right
    key["pair_plus"] = key.pop("pair_plus")
    assert kinds(question.grade(key)) == ["out_of_order"]


def test_the_bar_and_the_placard_take_the_currency_sign(sit):
    seat(FULL_HOUSE).view()
    use_currency("£")
    seen = sit(seat(FULL_HOUSE))
    seen.press("U1")
    told = f"{on_the_bar(seen)} {seen.shown.tabletop.view.placard}"
    assert ("£1▏" in told, "£200" in told, "$" in told) == (True, True, False)


@pytest.mark.parametrize("game_id", ["double-draw", "three-card-poker", "baccarat", "archie"])
def test_every_skill_has_a_like_question_that_can_be_answered(game_id):
    game = find_game(game_id)
    for skill in (skill for skill in SKILLS.values() if skill.suits(game) and (skill.blurb or skill is SettleSeat)):
        for missed in {each.skill: each for each in skill.pose(request_for(game))}.values():
            (alike,) = like_question(missed)
            assert (alike.skill, alike.grade(alike.key()).right) == (missed.skill, True)
            assert alike.explained(alike.view()).title == alike.view().title


def test_in_deal_a_wrong_payout_is_shown_on_the_cards_and_in_the_chips_that_were_picked(sit):
    question = DealRound(seat("7h Ks 7s Kd Kc").deal, {"guided": True})
    seen = sit(question)
    for move in takewhile(lambda move: move.name != "ante", right_moves(question)):
        seen.press(keys_for_move(seen.flow.sheet, move))
    take(seen, *[1] * 15)
    seen.press("\n")
    assert seen.shown.heading.text.endswith("Neater: 3 red, not 15 chips")
    assert spot(seen, "ante").paid_chips == (1_00,) * 15
    seen.press("ZZ\n")
    assert (spot(seen, "bonus").paid_chips, spot(seen, "bonus").due) == ((5_00,) * 6, 75_00)
    assert seen.shown.tabletop.view.seats[0].cards == parse_cards("Ks Kd Kc 7h 7s")
    assert "Shortcut for 5 to 1" in seen.shown.explanation.why
