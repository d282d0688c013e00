"""When a win needs the floor before it is paid, and when it needs a tax form."""

from collections.abc import Iterable

from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.table_rules import House
from casino_trainer.engine.wagers import BetResult, Call

TAXED_FROM_ODDS = 300
FORM, NO_FORM = "tax_form", "no_form"
TAX_CALL = Call(
    "tax_form",
    "Tax form",
    (FORM, NO_FORM),
    instruction="tell the floor whether this win needs a tax form",
    labels={FORM: "It needs a form", NO_FORM: "No form"},
    keys={FORM: "Y", NO_FORM: "N"},
)


def approval_reason(results: Iterable[BetResult], house: House) -> str:
    """Why the floor must approve one seat's wins. Empty if not, as always in a house that has no floor call."""
    won = [result for result in results if result.net > 0]
    total = sum(result.net for result in won)
    if house.floor_call is None:
        return ""
    if any(result.prize and result.prize.share for result in won):
        return "This seat wins from the meter, which the floor verifies with the cards left in place."
    if total >= house.floor_call:
        return f"This seat wins {dollars(total)}, and the floor is called at {dollars(house.floor_call)} or more."
    return next((why for needed, why in tax_tests(won, house) if needed), "")


def tax_tests(results: Iterable[BetResult], house: House) -> list[tuple[bool, str]]:
    """Each win that is large enough to raise the question: whether it needs a form, and why."""
    wins = ((each, each.net - each.stake if each.wager.includes_stake else each.net) for each in results)
    least = tax_threshold(house)
    return [tax_test(each.stake, won, house) for each, won in wins if least and won >= least]


def tax_test(stake: Cents, won: Cents, house: House) -> tuple[bool, str]:
    """Each bet is tested alone, on what it wins beyond its stake."""
    if not (least := tax_threshold(house)):
        return False, "This house files no tax forms at the table."
    win, rule = f"{dollars(won)} won on {dollars(stake)}", f"{dollars(least)}, the {house.tax_form_year} threshold"
    if won < least:
        return False, f"{win} is under {rule}, so it needs no tax form."
    if won < TAXED_FROM_ODDS * stake:
        return False, f"{win} is less than {TAXED_FROM_ODDS} times the bet, so it needs no tax form."
    return True, f"{win} is at least {TAXED_FROM_ODDS} times the bet and reaches {rule}, so it needs a tax form."


def tax_threshold(house: House) -> Cents | None:
    """The form is an American one, so a house that plays in another currency has none."""
    return house.tax_form_from if house.currency == "$" else None
