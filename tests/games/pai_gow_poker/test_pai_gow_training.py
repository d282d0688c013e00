from casino_trainer.analyzer.players import Players
from casino_trainer.core.cards import parse_cards
from casino_trainer.core.chance import Chance
from casino_trainer.engine.game import Action, Transcript
from casino_trainer.engine.house.placard import placard
from casino_trainer.engine.table_rules import House
from casino_trainer.games import rules_for
from casino_trainer.games.pai_gow_poker.lessons import _rounding
from casino_trainer.games.pai_gow_poker.rules import GAME
from casino_trainer.training.dealing.deal_round import DealRound
from casino_trainer.training.drills.one_seat import NameHand
from casino_trainer.training.exams.setting import set_exam
from casino_trainer.training.flow.prompt_sheet import sheet_for
from casino_trainer.training.question import Deal, Request
from casino_trainer.training.skills import SKILLS
from tests.deal_kit import right_moves

RULES = rules_for(GAME)
TWO_TRIPS = "Js Jh Jd 8c 4s 4h 4d"


def dealt(back, front, dealer=TWO_TRIPS):
    """The dice make 7, so seat 1 is dealt first and the dealer next."""
    cards, set_ = parse_cards(f"{back} {front} {dealer}"), Action("set", parse_cards(front))
    return Deal(GAME, RULES, Transcript(GAME.id, {"bets": [{"main": 2000}]}, cards, (set_,), (1, 2, 4)))


def mistakes_in_a_round(deal, name, value):
    question = DealRound(deal, {"guided": False})
    moves = [move._replace(value=value) if move.name == name else move for move in right_moves(question)]
    return question.grade({"moves": [move.to_data() for move in moves]}).mistakes


def test_in_deal_any_like_front_is_right_and_a_wrong_one_names_the_rule():
    deal = dealt("As Ah Ad 9c 2s", "Ks Kh")
    assert not mistakes_in_a_round(deal, "house_way", "Jh Jd")
    ((kind, text),) = mistakes_in_a_round(deal, "house_way", "4s 4h")
    assert (kind, "Rule 4, three of a kind twice" in text) == ("house_way_miscalled", True)
    assert [each.kind for each in mistakes_in_a_round(deal, "main", 2000)] == ["commission_missed"]
    assert [each.kind for each in mistakes_in_a_round(deal, "first_hand", "5")] == ["first_hand_miscalled"]


def test_the_drill_takes_exactly_two_cards_and_names_a_foul():
    question = SKILLS["house_way"](Deal(GAME, RULES), {"cards": "Kd Js 9h 9c 7d 4s 4h"})
    assert question.key() == {"front": ["Kd", "Js"]}
    assert "Rule 7, two pair. Yours is a foul" in question.grade({"front": ["9h", "9c"]}).mistakes[0].text
    assert SKILLS["house_way"](question.deal, {"cards": TWO_TRIPS}).grade({"front": ["Js", "Jd"]}).right
    sheet = sheet_for(question)
    for card, answered in (("Kd", False), ("Js", True)):
        sheet.toggle(card)
        sheet.enter()
        assert bool(sheet.answer) == answered


def test_a_foul_is_not_given_away_by_the_boxes_and_needs_no_comparing():
    foul, fair = (NameHand(dealt("9s 9h Qd 6c 2s", front), {"seat": 0}) for front in ("Ks Kh", "3s 3h"))
    assert foul.prompts == fair.prompts
    assert foul.key() == {"hand": "foul"}
    assert foul.grade({**fair.key(), "front": "player_is_higher"}).mistakes[0].kind == "foul_missed"


def test_after_a_mistake_the_joker_is_named_and_each_hand_is_marked():
    question = NameHand(dealt("Jo Ah 9h 7h 2h", "Ks Qh", "Ad Qd 9d 7d 2d 5c 3s"), {"seat": 0})
    back, front = question.explained(question.view()).seats[0].hands
    assert [(mark.becomes, mark.label) for mark in back.marks if mark.becomes] == [("K♥", "K beats Q")]
    assert (back.caption, front.caption) == ("Wins", "Wins")


def test_a_misdeal_shows_in_a_hand_that_has_been_set():
    request = Request(GAME, RULES, Chance(1), Players(), "wrong_card_count")
    (question,) = DealRound.pose(request)
    moves = right_moves(question)
    view = question.refereed({"moves": [move.to_data() for move in moves[:3]]}).view()
    assert sorted(sum(len(hand.cards) for hand in seat.hands) != 7 for seat in view.seats) == [False] * 5 + [True]


def test_an_exam_holds_whole_rounds_and_the_games_own_drills():
    mix = {"deal_round": 1, "house_way": 1, "first_hand": 1, "pai_gow_commission": 1}
    exam = set_exam("Pai Gow", [(GAME, RULES.pays)], RULES.house, Chance(1), Players(), length=8, mix=mix)
    questions = [question for _, dealt in exam.dealt(Chance(2), Players()) for question in dealt]
    assert {question.skill for question in questions} == mix.keys()
    assert all(question.grade(question.key()).right for question in questions)


def test_the_placard_and_the_lesson_round_the_commission_as_the_house_does():
    rules = rules_for(GAME, house=House(commission_rounding="down_to_100"))
    posted = placard(GAME.wagers, rules, "Standard")[-1].rows
    assert ("Commission rounds", "Down to a dollar") in posted
    (step,) = _rounding(GAME, rules)
    assert "rounds the commission down to a dollar" in step.text
