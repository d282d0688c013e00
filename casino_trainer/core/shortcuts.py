"""How a dealer works out a payout in the head, for any odds."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from casino_trainer.core.money import EVEN, Cents, Odds, dollars, spell_odds

_HALF, _TENTH = Fraction(1, 2), Fraction(1, 10)
_USUAL_COMMISSION = Fraction(1, 20)


class _Method(NamedTuple):
    """Each step is a multiple of the bet. They follow one from another, or else are `added` up."""

    words: str
    steps: Sequence[Fraction | int]
    added: bool = False


_KNOWN: dict[Fraction | int, _Method] = {
    _HALF: _Method("halve it", (_HALF,)),
    1: _Method("match the bet", ()),
    Fraction(6, 5): _Method("the bet, plus twice a tenth", (1, 2 * _TENTH), added=True),
    Fraction(3, 2): _Method("the bet, plus half", (1, _HALF), added=True),
    2: _Method("double it", (2,)),
    Fraction(5, 2): _Method("double it, plus half", (2, _HALF), added=True),
    3: _Method("triple it", (3,)),
    4: _Method("double it twice", (2, 4)),
    5: _Method("add a zero and halve it", (10, 5)),
    6: _Method("triple it, then double it", (3, 6)),
    7: _Method("half of ten times, plus double", (5, 2), added=True),
    8: _Method("double it three times", (2, 4, 8)),
    9: _Method("add a zero, less the bet", (10, -1), added=True),
    11: _Method("add a zero, plus the bet", (10, 1), added=True),
    15: _Method("add half, then add a zero", (3 * _HALF, 15)),
    17: _Method("twenty times, less three times", (20, -3), added=True),
    25: _Method("add two zeros and halve it twice", (100, 50, 25)),
    35: _Method("halve it, times seven, and add a zero", (_HALF, 7 * _HALF, 35)),
    50: _Method("add two zeros and halve it", (100, 50)),
    250: _Method("add three zeros and halve it twice", (1000, 500, 250)),
    500: _Method("add three zeros and halve it", (1000, 500)),
}
_ZEROS = {1: "a zero", 2: "two zeros", 3: "three zeros", 4: "four zeros"}


def shortcut(odds: Odds, stake: Cents = 0, commission: Fraction | int = 0) -> str:
    """`20 to 1: double it and add a zero`, and given a stake, `($15 → $30 → $300)`. Empty unless the bet wins.

    The odds are those on the placard, before any commission.
    """
    if odds <= 0:
        return ""
    if odds == 1 - _USUAL_COMMISSION and not commission:
        odds, commission = EVEN, _USUAL_COMMISSION
    method, name = _method(odds), spell_odds(odds)
    if commission:
        share = f"{float(commission * 100):g}%"
        how = "a tenth, halved" if commission == _USUAL_COMMISSION else share
        name = f"{name} less {share}"
        method = _Method(f"{method.words}, then take off {how}", (odds, -odds * commission), added=True)
    return f"{name}: {method.words}{_worked(method, stake)}"


def _method(odds: Fraction) -> _Method:
    if odds in _KNOWN:
        return _KNOWN[odds]
    if odds.denominator > 1:
        return _in_units(odds)
    whole = odds.numerator
    digits = str(whole).rstrip("0")
    if zeros := len(str(whole)) - len(digits):
        add = f"add {_ZEROS.get(zeros, f'{zeros} zeros')}"
        if digits == "1":
            return _Method(add, (whole,))
        first = _method(Fraction(digits))
        if first.added:
            return _Method(f"times {digits}, then {add}", (int(digits), whole))
        return _Method(f"{first.words}{', then' if len(first.steps) > 1 else ' and'} {add}", (*first.steps, whole))
    tens, rest = whole // 10 * 10, whole % 10
    if rest > 7:
        tens, rest = tens + 10, rest - 10
    return _Method(f"{_times(tens)}, {'plus' if rest > 0 else 'less'} {_times(abs(rest))}", (tens, rest), True)


def _in_units(odds: Fraction) -> _Method:
    """The nearest whole multiple, put right by so much for each unit of the bet: craps is paid like this."""
    whole = int(odds) + (odds % 1 > _HALF)
    rest = odds - whole
    each = f"{dollars(abs(rest.numerator) * 100)} for every {dollars(rest.denominator * 100)}"
    if not whole:
        return _Method(each, (odds,))
    return _Method(f"{_times(whole)}, {'plus' if rest > 0 else 'less'} {each}", (whole, rest), added=True)


def _times(multiple: int) -> str:
    return {1: "the bet", 2: "double"}.get(multiple, f"{multiple:,} times")


def _worked(method: _Method, stake: Cents) -> str:
    exact = [Fraction(stake * step) for step in method.steps]
    if not stake or not exact or any(amount.denominator > 1 for amount in exact):
        return ""
    first, *others = amounts = [int(amount) for amount in exact]
    if not method.added:
        return f" ({' → '.join(map(dollars, (stake, *amounts)))})"
    terms = "".join(f" {'+' if amount > 0 else '-'} {dollars(abs(amount))}" for amount in others)
    return f" ({dollars(first)}{terms} = {dollars(sum(amounts))})"
