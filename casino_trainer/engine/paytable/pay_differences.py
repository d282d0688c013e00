"""What sets one pay table apart from another, in words."""

from collections.abc import Callable, Iterator

from casino_trainer.engine.paytable.pay_form import PayTable, RuleValue
from casino_trainer.engine.paytable.pay_names import title
from casino_trainer.engine.paytable.prizes import spell_pay


def differences(table: PayTable, usual: PayTable, called: Callable[[str], str] = title) -> list[str]:
    """A sentence for each bet or rule of `table` that is not as in `usual`. `called` names a section."""
    told = []
    for bet in dict.fromkeys((*table.sections, *usual.sections)):
        if bet not in table.sections:
            told.append(f"No {called(bet)}.")
        elif bet not in usual.sections:
            pays = (f"{title(line).lower()} {spell_pay(pay)}" for line, pay in table.pays(bet).items())
            told.append(f"Adds {called(bet)}: {', '.join(pays)}.")
        elif changes := list(_changed_lines(table, usual, bet)):
            told.append(f"{called(bet)}: {'; '.join(changes)}.")
    for name, value in table.rules.items():
        if usual.rules.get(name, value) != value:
            told.append(f"{title(name)}: {spell_rule(value).lower()}, not {spell_rule(usual.rules[name]).lower()}.")
    return told


def spell_rule(value: RuleValue) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return title(str(value))


def _changed_lines(table: PayTable, usual: PayTable, bet: str) -> Iterator[str]:
    for line in dict.fromkeys((*table.pays(bet), *usual.pays(bet))):
        now, before = (each.pays(bet).get(each.line_paid(bet, line)) for each in (table, usual))
        if now is None:
            yield f"{title(line).lower()} is left off"
        elif now != before:
            instead = "" if before is None else f", not {spell_pay(before)}"
            yield f"{title(line).lower()} {spell_pay(now)}{instead}"
