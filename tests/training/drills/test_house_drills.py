import pytest

from casino_trainer.analyzer.players import Players
from casino_trainer.core.cards import parse_cards
from casino_trainer.core.chance import Chance
from casino_trainer.engine import paytable
from casino_trainer.engine.game import Action, Transcript
from casino_trainer.engine.table_rules import House, Rules
from casino_trainer.games import find_game, house_games, rules_for
from casino_trainer.training.drills.check_table import WITH_ERROR, WITHOUT_ERROR, CheckTable, count_catches
from casino_trainer.training.drills.chip_work import BuildPayout, ReadStack
from casino_trainer.training.drills.one_seat import BonusAmount, NameHand, TakePushPay
from casino_trainer.training.drills.procedure import ProcedureCall
from casino_trainer.training.drills.recall_pays import RecallPays
from casino_trainer.training.question import Deal, Past, Request
from casino_trainer.training.skills import SKILLS

GAME = find_game("double-draw")
SEAT = {"seat": 0}


def dealt(cards, game="double-draw", bets=None, moves=("draw", "draw"), table=None):
    game = find_game(game)
    stakes = {"bets": [bets or {"ante": 1500, "bonus": 1500}]}
    return Deal(
        game, rules_for(game, table), Transcript(game.id, stakes, parse_cards(cards), tuple(map(Action, moves)))
    )


def marked(question, **changes):
    verdict = question.grade({**question.key(), **changes})
    return [mistake.kind for mistake in verdict.mistakes], verdict.overpaid, verdict.underpaid


def test_a_joker_called_fully_wild_is_named_with_what_it_would_cost():
    question = NameHand(dealt("Ks Kd 7c Ah Jo"), SEAT)
    assert question.key() == {"hand": "two_pair"}
    assert marked(question, hand="three_of_a_kind") == (["joker_fully_wild"], 0, 0)
    assert "would overpay $15" in question.grade({"hand": "three_of_a_kind"}).mistakes[0].text


def test_naming_a_hand_includes_the_dealer_where_there_is_one():
    question = NameHand(dealt("Ks 7d 2c Js 9h 4d", "three-card-poker", {"ante": 1000}, ["play"]), SEAT)
    assert question.key() == {"hand": "high_card", "dealer": "dealer_does_not_qualify"}
    assert marked(question, dealer="dealer_qualifies", showdown="player_is_higher")[0] == ["qualifier_missed"]
    assert question.grade({"hand": "high_card"}).wrong == {"dealer"}
    first = NameHand(question.deal, NameHand.migrate(SEAT, 1))
    assert first.key()["showdown"] == "player_is_higher"


def test_take_push_or_pay_finds_one_misreading_behind_several_bets():
    question = TakePushPay(dealt("Ks Kd 7c 2h Jo"), SEAT)
    assert set(question.key().values()) == {"take"}
    assert marked(question, **dict.fromkeys(question.key(), "pay")) == (["joker_fully_wild"], 120_00, 0)
    assert marked(TakePushPay(dealt("Ks Kd 7c 7h 2d"), SEAT), bonus="pay") == (["push_paid"], 15_00, 0)


@pytest.mark.parametrize(
    ("cards", "table", "given", "result"),
    [
        ("2s 9s Js 4s Ks", None, 45_00, ([], 0, 0)),
        ("2s 9s Js 4s Ks", None, 75_00, (["wrong_line"], 30_00, 0)),
        ("9s 9d 9c 9h 2s", None, 285_00, (["for_instead_of_to"], 0, 15_00)),
        ("9s 9d 9c 9h 2s", None, 310_00, (["arithmetic"], 10_00, 0)),
        ("9s 9d 9c 4h 2s", "atlantic-city", 15_00, (["other_table"], 15_00, 0)),
    ],
)
def test_the_bonus_amount_is_diagnosed(cards, table, given, result):
    assert marked(BonusAmount(dealt(cards, table=table), {**SEAT, "bet": "bonus"}), bonus=given) == result


def test_a_swap_of_two_bets_odds_is_one_mistake():
    deal = dealt("Ts Td 9c 9h 2s 8s 8d 3c 4h 6s", "caribbean-stud", {"ante": 1000}, ["raise"])
    verdict = CheckTable(deal, {"work": [{"ante": 2000, "raise": 2000}]}).grade({"wrong_seat": "none"})
    assert "for the Raise alone" in verdict.mistakes[0].text
    assert "line" not in verdict.mistakes[0].text
    assert (verdict.overpaid, verdict.underpaid) == (10_00, 20_00)


@pytest.mark.parametrize(
    ("chips", "result"),
    [
        ([500, 100, 100, 100], ([], 0, 0)),
        ([500, 250, 50], ([], 0, 0)),
        ([100] * 8, ([], 0, 0)),
        ([500, 100, 100], (["chip_miscounted"], 0, 100)),
        ([2500, 100, 100, 100], (["colour_misread"], 2000, 0)),
        ([800], (["chip_not_in_rack"], 0, 0)),
    ],
)
def test_any_right_total_is_a_right_payout(chips, result):
    assert marked(BuildPayout(Deal(GAME, rules_for(GAME)), {"amount": 800}), chips=chips) == result


@pytest.mark.parametrize(
    ("said", "kind"), [(95_00, "chip_miscounted"), (75_00, "colour_missed"), (93_00, "arithmetic")]
)
def test_a_misread_stack_is_diagnosed(said, kind):
    question = ReadStack(Deal(GAME, rules_for(GAME)), {**SEAT, "chips": [2500] * 3 + [500] * 3})
    assert question.key() == {"total": 90_00}
    assert marked(question, total=said)[0] == [kind]


@pytest.mark.parametrize(
    ("line", "said", "kind"),
    [("five_aces", 200_00, "other_table"), ("flush", 5_00, "wrong_line"), ("two_pair", 1_00, "push_paid")],
)
def test_recalling_the_table_hides_the_placard_and_names_the_slip(line, said, kind):
    question = RecallPays(Deal(GAME, rules_for(GAME)), {"section": "bonus", "line": line})
    assert not question.view().placard
    assert marked(question, pays=said)[0] == [kind]


@pytest.mark.parametrize("game", house_games(), ids=lambda game: game.id)
def test_catches_and_false_alarms_can_be_counted(game):
    request, history, kinds = Request(game, rules_for(game), Chance(4), Players()), [], []
    for topic, trusting, times in (
        (WITH_ERROR, False, 4),
        (WITH_ERROR, True, 3),
        (WITHOUT_ERROR, False, 2),
        (WITHOUT_ERROR, True, 1),
    ):
        for _ in range(times):
            (question,) = CheckTable.pose(request._replace(topic=topic))
            seat = question.key()["wrong_seat"] if topic == WITH_ERROR else question.prompts[0].options[0].value
            verdict = question.grade({"wrong_seat": "none" if trusting else seat})
            assert bool(verdict.overpaid or verdict.underpaid) == (topic == WITH_ERROR and trusting)
            kinds += [mistake.kind for mistake in verdict.mistakes]
            history.append(Past(game.id, question.skill, question.topic, "drill", verdict.right, 1, "typed", 0))
    assert count_catches(history) == (4, 3, 2, 1)
    assert kinds == ["error_missed"] * 3 + ["false_alarm"] * 2


@pytest.mark.parametrize(
    ("played", "seen", "call"),
    [
        (0, {"scene": "move", "bets": {"draw1": 1500}, "cards": 3}, "nothing_wrong"),
        (0, {"scene": "move", "bets": {"draw1": 1500}, "cards": 4}, "too_many_cards"),
        (1, {"scene": "move", "bets": {"draw2": 1500}, "cards": 1}, "nothing_wrong"),
        (1, {"scene": "move", "bets": {"draw2": 1500}, "cards": 2}, "too_many_cards"),
        (1, {"scene": "move", "bets": {"draw2": 1000}, "cards": 0}, "short_bet"),
        (0, {"scene": "bets", "bets": {"ante": 1500, "bonus": 1000}, "cards": 0}, "unequal_bets"),
        (0, {"scene": "bets", "bets": {"ante": 1500, "bonus": 1500}, "cards": 0}, "nothing_wrong"),
        (0, {"scene": "cards", "bets": {}, "cards": 6}, "wrong_card_count"),
        (0, {"scene": "cards", "bets": {}, "cards": 5}, "nothing_wrong"),
        (2, {"scene": "payout"}, "floor_call"),
    ],
)
def test_procedure_calls(played, seen, call):
    deal = dealt("As Ks Qs Js Ts", moves=["draw"] * played)
    question = ProcedureCall(deal, {**SEAT, **seen})
    assert question.topic.startswith(call)
    assert question.key()["step"] == ("carry_on" if call == "nothing_wrong" else "call_the_floor")
    assert (question.seat is None) == (seen["scene"] != "payout")
    assert ProcedureCall(deal, ProcedureCall.migrate({**SEAT, **seen}, 1)).key() == {"call": call}


def test_at_a_misdeal_the_floor_comes_first_and_the_ruling_second():
    question = ProcedureCall(dealt("As Ks Qs Js Ts", moves=[]), {**SEAT, "scene": "cards", "cards": 4})
    assert question.key() == {"step": "call_the_floor", "ruling": "void_round"}
    assert marked(question, ruling="deal_on")[0] == ["wrong_call"]
    assert [mistake.kind for mistake in question.grade({"step": "carry_on"}).mistakes] == [
        "wrong_card_count_missed"
    ]


def test_each_game_has_only_the_faults_that_its_rules_allow():
    common = {"wrong_card_count", "exposed_card", "floor_call", "nothing_wrong"}
    common |= {"bet_outside_the_limits", "late_bet", "capped_bet", "disputed_payout"}
    assert set(ProcedureCall.topics(find_game("let-it-ride"))) == {"unequal_bets", *common}
    assert set(ProcedureCall.topics(find_game("caribbean-stud"))) == {"short_bet", *common}


ODD_HOUSES = (
    House(rack=(25_00,), table_minimum=25_00, table_maximum=25_00, floor_call=None),
    House(rack=(50,), table_minimum=1_00, table_maximum=1_00, maximum_payout=1_00, collect_at_fold=False),
    House(rack=(5_000_00,), table_minimum=1_00, table_maximum=1_000_000_00, maximum_payout=50_00, floor_call=1_00),
)


@pytest.mark.parametrize("house", ODD_HOUSES)
@pytest.mark.parametrize("game", house_games(), ids=lambda game: game.id)
def test_every_drill_works_in_an_odd_house_with_a_one_line_table(game, house):
    sections = {
        bet: dict.fromkeys(
            lines
            if bet in game.pay_form.unranked
            else [line for line in lines if line not in paytable.OPTIONAL_LINES][:1],
            "$7" if game.pay_form.style(bet) is paytable.PayStyle.SUM else "7:3",
        )
        for bet, lines in game.pay_form.sections.items()
    }
    table = paytable.from_data({"game": game.id, "name": "Mean", **sections}, game.pay_form)
    request = Request(game, Rules(table, house), Chance(5), Players())
    for skill in (skill for skill in SKILLS.values() if skill.blurb and skill.suits(game)):
        for topic in (None, *request.chance.shuffled(skill.topics(game))[:3]):
            (question,) = skill.pose(request._replace(topic=topic))
            assert question.heading
            assert bool(question.view().seats) != bool(question.view().notice)
            assert question.grade(question.key()).right
