"""Quick settling in a house that takes every loser before it pays anyone."""

import pytest

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.engine.table_rules import House
from casino_trainer.games import find_house_game, house_games, rules_for
from casino_trainer.training.drills.settle_seat import SettleSeat
from casino_trainer.training.drills.showdown_order import PAYING, TAKING
from casino_trainer.training.prompts import PUSH, TAKE, Ruling
from casino_trainer.training.question import Request
from tests.training.drills.test_seat import kinds, seat

HOUSE = House(losers_first=True)
WINS, LOSES = "Ks Kd Kh 7c 3h", "2s 5d 9h Jc Qh"


def rulings(question):
    return [prompt for prompt in question.prompts if isinstance(prompt, Ruling)]


def whole():
    first = seat(WINS, LOSES, house=HOUSE)
    return [SettleSeat(first.deal, {**first.detail, "seat": number}) for number in (1, 0)]


@pytest.mark.parametrize("game", house_games(), ids=lambda game: game.id)
@pytest.mark.parametrize("house", [HOUSE, House(losers_first=True, collect_at_fold=False)], ids=["folds", "late"])
def test_the_two_sweeps_settle_what_whole_seats_do_and_pay_nothing_until_the_last_loser_is_taken(game, house):
    request = Request(game, rules_for(game, house=house), Chance(7), Players(), seats=4, guided=False)
    for _ in range(4):
        posed, answered, settled = SettleSeat.pose(request), [], []
        for question in SettleSeat.in_sweeps(posed):
            answered.append(question := question.after(answered))
            key = question.key()
            assert question.grade(key).right
            assert question.view() and question.prompts
            settled += [(question.seat, bet.name, bet.net(key[bet.name])) for bet in rulings(question)]
        expected = [(q.seat, bet.name, bet.net(q.key()[bet.name])) for q in posed for bet in rulings(q)]
        nets = [net for *_, net in settled if net]
        assert sorted(each for each in settled if each[2]) == sorted(each for each in expected if each[2])
        assert nets == sorted(nets, key=lambda net: net > 0)


def test_a_winner_is_asked_just_as_a_loser_is_and_paying_it_early_is_out_of_order():
    loser, winner, paid = SettleSeat.in_sweeps(whole())
    assert [(q.seat, q.sweep, q.eased) for q in (loser, winner, paid)] == [
        (1, TAKING, True),
        (0, TAKING, True),
        (0, PAYING, True),
    ]
    assert loser.prompts == winner.prompts
    assert {loser.key()["ante"], winner.key()["ante"]} == {TAKE, PUSH}
    early = winner.grade({**winner.key(), "ante": 1500})
    assert (kinds(early), early.money) == (["out_of_order"], "")
    assert winner.grade({**winner.key(), "ante": TAKE}).money == "You underpaid $15."
    assert loser.grade({**loser.key(), "ante": PUSH}).money == "You overpaid $15."
    assert paid.view().seats[1].status == "Settled"
    assert "hand" not in paid.key()


def test_the_guided_order_of_one_seat_does_not_show_which_bets_lose():
    game = find_house_game("three-card-poker")
    orders = []
    for house in (House(), HOUSE):
        request = Request(game, rules_for(game, house=house), Chance(3), Players(), seats=1)
        orders.append([[bet.name for bet in rulings(q)] for _ in range(20) for q in SettleSeat.pose(request)])
    assert orders[0] == orders[1]
