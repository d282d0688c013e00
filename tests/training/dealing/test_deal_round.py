import pytest

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.engine import acts
from casino_trainer.engine.game import Feature
from casino_trainer.engine.house.irregularities import COUNT
from casino_trainer.engine.house.staging import irregularities_in
from casino_trainer.engine.table_rules import House
from casino_trainer.games import find_house_game, house_games, rules_for
from casino_trainer.training.dealing.deal_round import DealRound, marks
from casino_trainer.training.dealing.dealer_moves import DealerMove, instruction, move_for
from casino_trainer.training.question import Request
from tests.deal_kit import right_moves

DOUBLE_DRAW = find_house_game("double-draw")
HOUSES = (
    House(irregular_one_in=2),
    House(losers_first=True, floor_call=100_00, rulings="house", irregular_one_in=2),
    House(settle_from_right=False, bonuses_first=True, collect_at_fold=False, maximum_payout=300_00),
)
every_game = pytest.mark.parametrize("game", house_games(), ids=lambda game: game.id)


def posed(game, topic=None, house=None, seats=None, seed=0):

    request = Request(game, rules_for(game, house=house), Chance(f"{topic}{seed}"), Players(), topic, seats, False)
    return DealRound.pose(request)[0]


def rounds(game):
    chance = Chance(game.id)
    for seed in range(12):
        topic = chance.choice([None, *DealRound.topics(game)])
        yield posed(game, topic, HOUSES[seed % 3], chance.choice(game.seats), seed), chance


def graded(question, moves):
    return question.grade({"moves": [move.to_data() for move in moves]})


def lost_unsettled(referee):
    """At a shared layout: the chips that are swept, and the commission that was paid as a bet was made."""
    round_ = referee.round
    if Feature.SHARED_LAYOUT not in round_.game.offers:
        return 0
    swept = [place for step in referee.done if isinstance(step.act, acts.Sweep) for place in step.act.bets]
    decided = [result for seat in round_.seats for result in round_.as_paid(seat).results if result.net]
    fees = sum(round_.game.fee(result.wager.name, result.stake, round_.rules.pays) for result in decided)
    return fees + sum(round_.position(seat).bets[bet] for seat, bet in swept)


def kinds(verdict):
    return [mistake.kind for mistake in verdict.mistakes]


@every_game
def test_the_right_acts_pass_in_any_order_that_procedure_allows(game):
    for question, chance in rounds(game):
        referee, moves = question.referee(), []
        while not referee.finished:
            moves.append(move_for(chance.choice(referee.allowed()).act))
            assert referee.make(moves[-1]) is None
        assert graded(question, moves).right
        assert not any(seat.cards or seat.hands for seat in referee.view().seats)
        assert all(right == asked for right, asked in marks(referee).values())
        if "irregularity" not in question.detail:
            paid = sum(step.act.net for step in referee.done if isinstance(step.act, acts.SettleBet))
            due = sum(referee.round.as_paid(seat).net for seat in referee.round.seats)
            assert paid - lost_unsettled(referee) == due


@every_game
def test_an_act_left_out_or_out_of_turn_is_caught_and_named(game):
    for question, chance in rounds(game):
        moves = right_moves(question)
        for place in chance.sample(range(len(moves)), min(4, len(moves))):
            assert not graded(question, moves[:place] + moves[place + 1 :]).right
            referee = question.refereed({"moves": [move.to_data() for move in moves[:place]]})
            allowed, due = {move_for(step.act).aim for step in referee.allowed()}, referee.due
            early = [move for move in moves[place:] if move.aim not in allowed and move.verb != "floor"]
            if early:
                fault = referee.make(chance.choice(early))
                for_the_floor = isinstance(due.act, acts.CallFloor) or due.act.place == acts.FLOOR
                assert fault.area in (("floor",) if for_the_floor else ("order", "omissions"))
                assert ("call the floor" if for_the_floor else instruction(due.act, game)) in fault.text
                assert referee.due is due


@every_game
def test_each_irregularity_is_unannounced_and_needs_the_floor_before_its_ruling(game):
    for topic, kind in irregularities_in(game).items():
        question = posed(game, topic, House(floor_call=None))
        moves = right_moves(question)
        at = moves.index(DealerMove("floor"))
        assert (question.topic, moves[at + 1].name) == (topic, "ruling")
        referee = question.refereed({"moves": [move.to_data() for move in moves[:at]]})
        assert referee.view() != referee.top.view()
        assert not referee.view().highlights
        assert kinds(graded(question, [*moves[:at], DealerMove("clear"), *moves[at:]])) == [f"{kind}_missed"]


def test_a_misdeal_voids_the_round_or_the_hand_as_the_house_rules():
    for rulings, ruling, seats_opened in (("maryland", "void_round", False), ("house", "void_hand", True)):
        question = posed(DOUBLE_DRAW, "wrong_card_count", House(rulings=rulings))
        moves, voided = right_moves(question), question.detail["irregularity"]["seat"]
        assert [move.verb for move in moves[:3]] == ["close", "deal", "floor"]
        assert moves[3].value == ruling
        assert any(move.verb == "open" for move in moves) == seats_opened
        assert all(move.seat != voided for move in moves)
        assert not any(question.refereed(question.key()).top.bets[voided].values())


def test_approval_comes_before_the_payout():
    question = posed(DOUBLE_DRAW, "five_aces", seats=1)
    moves = right_moves(question)
    assert [move.verb for move in moves] == [
        *["close", "deal", "draw", "draw", "open", "call", "floor", "call"],
        *["settle"] * 4,
        "clear",
    ]
    before_the_call = [*moves[:5], moves[6], moves[5], *moves[7:]]
    assert graded(question, before_the_call).right
    assert kinds(graded(question, [*moves[:6], moves[8], *moves[6:]])) == ["floor_not_called"]
    assert moves[7].value == "tax_form"
    assert kinds(graded(question, [*moves[:7], moves[7]._replace(value="no_form"), *moves[8:]])) == [
        "tax_form_miscalled"
    ]


def test_order_omissions_money_and_false_alarms_are_marked_apart():
    question = posed(DOUBLE_DRAW, "flush", House(floor_call=None), seats=2, seed=1)
    moves = right_moves(question)
    opens = [move for move in moves if move.verb == "open"]
    bonus = next(move for move in moves if move.name == "bonus" and isinstance(move.value, int))
    done = [moves[1], DealerMove("floor")]
    for move in moves:
        done += (
            [opens[1], move]
            if move == opens[0]
            else [move._replace(value=move.value + 700) if move == bonus else move]
        )
    verdict = graded(question, done)
    assert kinds(verdict) == ["betting_not_closed", "false_alarm", "out_of_order", "arithmetic"]
    assert (verdict.wrong, verdict.overpaid) == ({"omissions", "floor", "order", "money"}, 700)


def test_the_dealers_hand_is_called_once_and_nobody_compares_with_one_that_does_not_qualify():
    question = posed(find_house_game("three-card-poker"), "dealer_does_not_qualify")
    calls = [move.name for move in right_moves(question) if move.verb == "call"]
    assert (calls[0], set(calls[1:])) == ("dealer", {"hand"})


def test_with_losers_first_nothing_is_paid_until_every_loser_is_taken():
    for game, house in (
        (DOUBLE_DRAW, House(losers_first=True, irregular_one_in=0)),
        (find_house_game("baccarat"), None),
    ):
        taken = [
            move.value == "take" for move in right_moves(posed(game, None, house, seed=4)) if move.verb == "settle"
        ]
        assert taken == sorted(taken, reverse=True)
        assert len(set(taken)) == 2


def test_cards_stay_face_down_until_opened():
    question = posed(DOUBLE_DRAW, None, House(irregular_one_in=0))
    referee, opened = question.referee(), set()
    for move in right_moves(question):
        referee.make(move)
        opened |= {move.seat} if move.verb == "open" else set()
        assert {number for number, seat in enumerate(referee.view().seats) if any(seat.cards)} <= opened
    assert referee.view().stub + referee.view().tray == 54


def test_a_misread_stack_is_diagnosed_as_one_only_when_amounts_are_hidden():
    question = posed(
        DOUBLE_DRAW, "flush", House(floor_call=None, table_minimum=15_00, table_maximum=15_00), seats=1
    )
    moves = [move._replace(value=30_00) if move.name == "bonus" else move for move in right_moves(question)]
    assert kinds(graded(question, moves)) == ["wrong_line"]
    hidden = DealRound(question.deal, {**question.detail, "amounts_hidden": True})
    assert kinds(graded(hidden, moves)) == ["chip_miscounted"]


def misdealt():
    question = posed(DOUBLE_DRAW, COUNT, seats=4)
    sheet = question.own_sheet()
    for verb in ("close", "deal"):
        sheet.make(DealerMove(verb))
    return question, sheet


def test_the_keys_do_not_give_a_misdeal_away():
    sheet = misdealt()[1]
    assert sheet.referee.finding.kind == COUNT
    assert sheet.display(print, True).heading.text == "See seat 1's bet, count the discards and replace them"


def test_a_void_round_leaves_no_bet_or_discard_on_the_table():
    question = misdealt()[0]
    seats = question.refereed(question.key()).view().seats
    assert {(seat.status, seat.discards, sum(spot.amount for spot in seat.spots)) for seat in seats} == {
        ("Void", 0, 0)
    }


@pytest.mark.parametrize(("game", "offered"), [("double-draw", False), ("caribbean-stud", True)])
def test_turning_up_is_offered_only_where_there_are_shared_cards(game, offered):
    keys = posed(find_house_game(game)).own_sheet().display(print, True).keys
    assert ("Turn up" in [key.text for key in keys]) == offered


def test_an_even_money_payout_does_not_tell_the_size_of_an_unlabelled_bet():
    request = Request(DOUBLE_DRAW, rules_for(DOUBLE_DRAW), Chance(1), Players(), "flush", 1, amounts_hidden=True)
    question = DealRound.pose(request)[0]
    sheet = question.own_sheet()
    for move in right_moves(question)[:-2]:
        sheet.make(move)
    paid = [spot for spot in sheet.display(print, False).tabletop.view.seats[0].spots if spot.paid]
    assert paid and not any(spot.show_paid for spot in paid)
