"""The house's ways with the commission: its rounding, and taking it at once or marking it."""

import pytest

from casino_trainer.analyzer.players import Players
from casino_trainer.core.cards import parse_cards
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.engine.house.commission import Commission
from casino_trainer.engine.house.procedure import procedure
from casino_trainer.engine.series import Series
from casino_trainer.engine.table_rules import House
from casino_trainer.games import find_house_game, rules_for
from casino_trainer.training.dealing.deal_round import DealRound
from casino_trainer.training.question import Deal, Request
from casino_trainer.training.skills import SKILLS

GAME = find_house_game("baccarat")
MARKED = House(marks_commission=True)


def banker_wins(house, *bets, table="standard", **stakes):
    rules = rules_for(GAME, table, house)
    shuffler = GAME.shuffler(rules, Chance(1), stacked=parse_cards("2c 9d 3c Kd"))
    return GAME.start({"bets": [{"banker": bet} for bet in bets], **stakes}, shuffler, rules)


def commission_acts(round_):
    made = (step.act for step in procedure(round_))
    return [(act.name, act.seat, act.amount) for act in made if isinstance(act, Commission)]


@pytest.mark.parametrize(
    ("way", "owed"),
    [
        ("up_to_25", [75, 1_00, 1_75, 2_00]),
        ("up_to_50", [1_00, 1_00, 2_00, 2_00]),
        ("up_to_100", [1_00, 1_00, 2_00, 2_00]),
        ("down_to_25", [75, 75, 1_75, 2_00]),
        ("down_to_100", [0, 0, 1_00, 2_00]),
    ],
)
@pytest.mark.parametrize("marked", [False, True])
def test_the_house_rounds_it_and_the_player_ends_up_with_the_same_either_way(way, owed, marked):
    bets = (15_00, 17_00, 35_00, 40_00)
    round_ = banker_wins(House(commission_rounding=way, marks_commission=marked), *bets)
    paid = [round_.as_paid(seat) for seat in round_.seats]
    assert [bet - each.net for bet, each in zip(bets, paid, strict=True)] == owed
    assert [each.marked for each in paid] == (owed if marked else [0] * 4)
    assert (tuple(each.winnings for each in paid) == bets) == marked
    assert round_.net() == (14_25, 16_15, 33_25, 38_00)


def test_what_is_marked_can_be_collected_in_the_racks_chips():
    assert banker_wins(House(marks_commission=True, rack=(1_00, 5_00)), 25_00).as_paid(0).marked == 2_00


def test_a_table_with_no_commission_has_no_boxes():
    round_ = banker_wins(MARKED, 25_00, table="ez")
    assert (round_.view().commission_boxes, commission_acts(round_), round_.side_tasks()) == ((), [], [])


def test_a_player_who_leaves_pays_the_box_with_this_coups_commission_in_it():
    round_ = banker_wins(MARKED, 20_00, 35_00, owed=[3_00, 50], leaving=[0])
    assert commission_acts(round_) == [("mark", 1, 1_75), ("mark", 0, 1_00), ("collect", 0, 4_00)]
    assert round_.sequel() == {"owed": [0, 2_25]}


def test_all_that_is_marked_in_a_shoe_is_collected_by_its_end():
    rules, chance = rules_for(GAME, house=MARKED), Chance("boxes")
    series, totals, ended = Series(GAME, rules, chance), {"mark": 0, "collect": 0}, False
    while not ended:
        round_ = series.start(GAME.stakes(3, rules, chance))
        series.finish(round_)
        before = round_.before_the_deal().view()
        assert sum(before.commission_boxes) == totals["mark"] - totals["collect"]
        for name, _, amount in commission_acts(round_):
            totals[name] += amount
        ended = before.cut_card
    assert totals["mark"] == totals["collect"] > 0
    assert series.start(GAME.stakes(3, rules, chance)).table.stakes["used"] == 0


@pytest.mark.parametrize(
    ("house", "right", "made", "kinds"),
    [
        (MARKED, 17_00, 16_00, ["commission_taken_at_once"]),
        (MARKED, 1_00, 85, ["commission_mismarked"]),
        (MARKED, 4_00, 3_00, ["commission_miscollected"]),
        (House(), 16_00, 17_00, ["commission_missed"]),
        (House(), 16_00, 16_25, ["rounding"]),
        (House(commission_rounding="down_to_25"), 16_25, 16_00, ["rounding"]),
    ],
)
def test_a_wrong_amount_in_a_dealt_round_is_named(house, right, made, kinds):
    round_ = banker_wins(house, 17_00, owed=[3_00], leaving=[0])
    question = DealRound(Deal(GAME, round_.rules, round_.transcript()), {"guided": False})
    moves = [[*move[:-1], made] if move[-1] == right else move for move in question.key()["moves"]]
    assert [mistake.kind for mistake in question.grade({"moves": moves}).mistakes] == kinds


def test_the_dealer_has_to_think_of_collecting():
    round_ = banker_wins(MARKED, 17_00, leaving=[0])
    question = DealRound(Deal(GAME, round_.rules, round_.transcript()), {"guided": False})
    moves = [*question.key()["moves"][:-2], ["close"]]
    assert question.grade({"moves": moves}).mistakes[0].kind == "commission_not_collected"


@pytest.mark.parametrize("table", ["standard", "ez"])
def test_every_drill_works_where_it_is_marked(table):
    rules = rules_for(GAME, table, House(marks_commission=True, commission_rounding="down_to_100"))
    request = Request(GAME, rules, Chance(2), Players())
    for skill in (skill for skill in SKILLS.values() if skill.suits(GAME) and (skill.blurb or skill.whole_round)):
        for topic in (None, *skill.topics(GAME)[-3:]):
            for question in skill.pose(request._replace(topic=topic)):
                assert question.view().title and question.grade(question.key()).right


@pytest.mark.parametrize("setting", [{"commission_rounding": "nearest"}, {"marks_commission": "yes"}])
def test_an_unknown_setting_is_refused(setting):
    with pytest.raises(InputError, match="commission"):
        House.from_data(setting)
