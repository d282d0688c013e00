"""The placard: a table's pays and the house's limits, as they are posted."""

from collections.abc import Sequence
from functools import lru_cache

from casino_trainer.core.money import dollars, shows_currency
from casino_trainer.engine.paytable import spell_pay, title
from casino_trainer.engine.table_rules import COMMISSION_ROUNDINGS, Rules
from casino_trainer.engine.views import Panel
from casino_trainer.engine.wagers import Wager


@shows_currency
@lru_cache(maxsize=64)
def placard(wagers: Sequence[Wager], rules: Rules, table_name: str) -> tuple[Panel, ...]:
    """The name is given apart, because tables with the same pays are equal whatever they are called."""
    labels = {wager.name: wager.called for wager in wagers}
    pays = rules.pays.pays
    panels = [
        Panel(labels.get(bet, title(bet)), tuple((title(line), spell_pay(pay)) for line, pay in pays(bet).items()))
        for bet in rules.pays.sections
    ]
    house = rules.house
    limits = (
        *((f"{wager.called} bet", wager.price) for wager in wagers),
        ("Minimum bet", house.table_minimum),
        ("Maximum bet", house.table_maximum),
        ("Maximum payout", house.maximum_payout),
        ("Call the floor at", house.floor_call),
    )
    rows = tuple((limit, dollars(amount)) for limit, amount in limits if amount)
    if rules.pays.rules.get("commission"):
        rows += (("Commission rounds", COMMISSION_ROUNDINGS[house.commission_rounding][0]),)
        if any(wager.markable for wager in wagers):
            rows += (("Taken", "Marked" if house.marks_commission else "At once"),)
    return (*panels, Panel("House", (("Pay table", table_name), *rows)))
