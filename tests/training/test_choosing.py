from collections import Counter
from itertools import pairwise

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.engine.table_rules import House
from casino_trainer.games import find_game, house_games, rules_for
from casino_trainer.training.course import adaptive_course, mixed_pit_course
from casino_trainer.training.drills.one_seat import NameHand
from casino_trainer.training.drills.procedure import ProcedureCall
from casino_trainer.training.question import Past, Request
from casino_trainer.training.weak_spots import is_due, needs

GAME = find_game("double-draw")
TOPICS = NameHand.topics(GAME)
DAY = 86_400


def past(topic="flush", right=True, ms=2000, at=0.0, skill="name_hand", method="typed", guided=True, game=GAME.id):
    return Past(game, skill, topic, "drill", right, ms, method, at, guided)


def request(game=GAME):
    return Request(game, rules_for(game), Chance(3), Players())


def known(**how):
    return [past(topic, **how) for _ in range(8) for topic in TOPICS]


def weights(history, now=0.0):
    return needs(history, GAME.id, "name_hand", TOPICS, now)


def test_what_is_wrong_is_dealt_most_and_the_rest_still_comes():
    history = [*known(), *[past("two_pair_with_joker", right=False)] * 3, past("flush")]
    course = adaptive_course(NameHand, request(), lambda: 0.0)
    dealt = Counter(course(history)[0].topic for _ in range(200))
    assert 80 < dealt["two_pair_with_joker"] < 160
    assert len(dealt) > 10


def test_a_slow_topic_is_favoured_but_chips_are_timed_against_chips():
    usual = weights(known())["flush"]
    assert weights(known() + [past(ms=5000)] * 4)["flush"] > 5 * usual
    by_chips = [past(topic, ms=5000, method="chips") for topic in ("flush", "straight") for _ in range(4)]
    assert weights(known() + by_chips)["flush"] < 1.1 * usual


def test_a_mistake_at_the_table_counts_in_the_drills_but_not_in_another_game():
    usual = weights(known())["flush"]
    assert weights([*known(), past(right=False, skill="settle_seat")])["flush"] > 2 * usual
    assert weights([*known(), past(right=False, game="let-it-ride")])["flush"] == usual


def test_an_old_mistake_comes_back_tomorrow_then_less_and_less_often():
    answers = [past(right=False), *[past(at=60)] * 20]
    assert not is_due(answers, 3600)
    assert weights(known() + answers, DAY)["flush"] > 10 * weights(known() + answers, 3600)["flush"]
    reviews = []
    for day in range(1, 100):
        if is_due(answers, day * DAY):
            reviews.append(day)
            answers.append(past(at=day * DAY))
    assert reviews == [1, 4, 11, 32]


def test_a_topic_that_the_house_cannot_give_does_not_crowd_out_a_weak_one():
    topics = [topic for topic in ProcedureCall.topics(GAME) if topic != "floor_call"]
    history = [
        past(topic, topic != "short_bet" or n < 5, skill="procedure_call") for n in range(8) for topic in topics
    ]
    no_floor = request()._replace(rules=rules_for(GAME, house=House(floor_call=None)))
    course = adaptive_course(ProcedureCall, no_floor, lambda: 0.0)
    assert sum(course(history)[0].topic == "short_bet" for _ in range(200)) > 100


def test_the_mixed_pit_changes_game_every_round_and_table_every_visit():
    course = mixed_pit_course(None, request())
    deals = [course([])[0].deal for _ in range(60)]
    assert all(one.game is not other.game for one, other in pairwise(deals))
    assert {deal.game for deal in deals} == set(house_games())
    assert all(deal.rules.pays.game == deal.game.id for deal in deals)
    assert all(one != other for one, other in pairwise(deal.rules.pays for deal in deals if deal.game is GAME))
