"""Dealing a house round for a drill, and finding its typed parts again in a stored deal."""

from collections.abc import Mapping
from dataclasses import replace

from casino_trainer.core.money import Cents
from casino_trainer.engine.game import Feature, Json
from casino_trainer.engine.house import rigging
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.games import house_game
from casino_trainer.training.question import Deal, Request

_ROUND = 5_00
_MINIMUMS = {"small": 2, "round": 5}  # the largest bet
_AWKWARD_TRIES = 5


def table_size(request: Request) -> int:
    """A table is full unless fewer players, or a varying number, are asked for."""
    sizes = request.game.seats
    return request.chance.choice(sizes) if request.seats == 0 else request.seats or sizes[-1]


def deal_house(request: Request, seats: int) -> tuple[Deal, int]:
    """A finished round, and the seat that holds the request's topic (any seat, if it has none)."""
    while True:
        round_, seat = _dealt(request, seats)
        # A roll of the dice may leave every bet alone, and the dealer nothing to do.
        if any(round_.as_paid(each).results for each in round_.seats):
            return Deal(request.game, request.rules, round_.transcript()), seat


def _dealt(request: Request, seats: int) -> tuple[HouseRound, int]:
    game, rules, chance = house_game(request.game), request.rules, request.chance
    stakes, seat = _stakes(request, seats), chance.below(seats)
    policy = request.players.policy(game, rules.pays, chance)
    if request.topic:
        round_ = rigging.deal_topic(game, stakes, rules, chance, policy, seat, request.topic)
    elif request.series:
        round_ = rigging.play_to_end(request.series.start(stakes), policy)
        request.series.finish(round_)
    else:
        round_ = rigging.deal(game, stakes, rules, chance, policy)
    return round_, seat


def house_round(deal: Deal) -> HouseRound:
    assert isinstance(deal.round, HouseRound)
    return deal.round


def _stakes(request: Request, seats: int) -> Json:
    """Easier bets are those of players who keep to a narrower range than the house's, and to larger chips."""
    game, rules, house = request.game, request.rules, request.rules.house
    if request.bet_sizes == "awkward":
        tables = [game.stakes(seats, rules, request.chance) for _ in range(_AWKWARD_TRIES)]
        if Feature.SHARED_LAYOUT in game.offers:  # its bets fit only their own table's point and chip values
            return max(tables, key=lambda table: sum(map(_odd_bets, table["bets"])))
        by_seat = zip(*(table["bets"] for table in tables), strict=True)
        return {**tables[0], "bets": [max(bets, key=_odd_bets) for bets in by_seat]}
    least = -(-house.table_minimum // _ROUND) * _ROUND
    if request.bet_sizes in _MINIMUMS and _ROUND in house.rack and least <= house.table_maximum:
        most = min(least * _MINIMUMS[request.bet_sizes], house.table_maximum)
        rack = tuple(chip for chip in house.rack if chip >= _ROUND)
        rules = replace(rules, house=replace(house, rack=rack, table_minimum=least, table_maximum=most))
    return game.stakes(seats, rules, request.chance)


def _odd_bets(bets: Mapping[str, Cents]) -> int:
    return sum(amount % _ROUND != 0 for amount in bets.values())
