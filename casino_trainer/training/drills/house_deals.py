"""Dealing a house round for a drill, and finding its typed parts again in a stored deal."""

from casino_trainer.engine.house import rigging
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.games import house_game
from casino_trainer.training.question import Deal, Request


def deal_house(request: Request, seats: int) -> tuple[Deal, int]:
    """A finished round, and the seat that holds the request's topic (any seat, if it has none)."""
    game, rules, chance = house_game(request.game), request.rules, request.chance
    stakes, seat = game.stakes(seats, rules, chance), chance.below(seats)
    policy = request.players.policy(game, rules.pays, chance)
    if request.topic:
        round_ = rigging.deal_topic(game, stakes, rules, chance, policy, seat, request.topic)
    elif request.series:
        round_ = rigging.play_to_end(request.series.start(stakes), policy)
        request.series.finish(round_)
    else:
        round_ = rigging.deal(game, stakes, rules, chance, policy)
    return Deal(game, rules, round_.transcript()), seat


def house_round(deal: Deal) -> HouseRound:
    assert isinstance(deal.round, HouseRound)
    return deal.round
