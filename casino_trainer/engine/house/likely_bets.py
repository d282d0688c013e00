"""The bets that simulated players put down."""

from collections.abc import Sequence
from functools import cache

from casino_trainer.core.chance import Chance
from casino_trainer.core.chips import payable
from casino_trainer.core.money import Cents
from casino_trainer.engine.table_rules import House
from casino_trainer.engine.wagers import Placed, Wager


def opening_bets(wagers: Sequence[Wager], base: Cents) -> dict[str, Cents]:
    """The bets without which a seat is not dealt in."""
    return {wager.name: base for wager in wagers if wager.placed is Placed.OPENING}


def likely_bets(wagers: Sequence[Wager], house: House, chance: Chance) -> dict[str, Cents]:
    bets = opening_bets(wagers, likely_amount(house, chance))
    for wager in wagers:
        if wager.placed is Placed.SIDE and not chance.one_in(4):
            bets[wager.name] = wager.price or likely_side_bet(house, chance)
    return bets


def likely_side_bet(house: House, chance: Chance) -> Cents:
    return min(likely_amount(house, chance), likely_amount(house, chance))


def likely_amount(house: House, chance: Chance) -> Cents:
    """Mostly round and near the minimum, as at a real table; now and then a $37 or a $185."""
    round_amounts, awkward_amounts = _amounts(house)
    amounts = awkward_amounts if chance.one_in(3) else round_amounts
    return amounts[int(len(amounts) * chance.fraction() ** 2)]


@cache
def _amounts(house: House) -> tuple[list[Cents], list[Cents]]:
    low, high = house.table_minimum, house.table_maximum

    def in_steps(step: Cents) -> list[Cents]:
        step *= max(1, (high - low) // step // 400)
        amounts = {payable(amount, house.rack) for amount in range(-(-low // step) * step, high + 1, step)}
        return sorted(amount for amount in amounts if amount >= low)

    any_amount = in_steps(1_00) or [max(payable(high, house.rack), house.rack[0])]
    return in_steps(5_00) or any_amount, any_amount
