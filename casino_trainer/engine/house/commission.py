"""Commission as the house takes it: rounded its own way, and kept from the win or marked to be collected later."""

from dataclasses import dataclass

from casino_trainer.core.chips import payable
from casino_trainer.core.money import Cents, dollars, payout, spell_odds
from casino_trainer.engine.acts import Act, Task
from casino_trainer.engine.table_rules import COMMISSION_ROUNDINGS, House
from casino_trainer.engine.wagers import BetResult

COLLECT_COMMISSION = Task(
    "commission",
    "B",
    "Collect commission",
    "turn to the commission boxes",
    part="commission",
    why="What is marked is collected when the shoe ends, or before a player leaves.",
)


@dataclass(slots=True)
class Commission(Act):
    """The dealer adds this much to a seat's commission box, or collects all that is in it."""

    amount: Cents
    collects: bool
    why: str

    @property
    def name(self) -> str:
        return "collect" if self.collects else "mark"


def with_commission(result: BetResult, house: House) -> BetResult:
    """A win at the exact commission, as this house pays it."""
    if not result.commission or result.net <= 0:
        return result
    odds = result.odds / (1 - result.commission)
    won = payout(result.stake, odds)
    exact, (words, step) = won - result.net, COMMISSION_ROUNDINGS[house.commission_rounding]
    owed = min(exact + -exact % step, won)  # a step below zero rounds down
    reason = result.reason
    if owed != exact:
        reason += f" This house rounds the {dollars(exact)} {words.lower()}."
    if not (house.marks_commission and result.wager.markable):
        return result._replace(net=won - owed, reason=reason)
    owed = payable(won, house.rack) - payable(won - owed, house.rack)
    working = f"{dollars(result.stake)} at {spell_odds(odds)} = {dollars(won)}, and mark {dollars(owed)} commission"
    return result._replace(net=won, marked=owed, reason=f"{reason} Pay it in full, and mark it.", working=working)


def rounded_each_way(result: BetResult) -> set[Cents]:
    """What a win pays less its commission: exactly, and in every house."""
    exact = result._replace(net=payout(result.stake, result.odds))
    houses = (House(commission_rounding=way) for way in COMMISSION_ROUNDINGS)
    return {exact.net, *(with_commission(exact, house).net for house in houses)}
