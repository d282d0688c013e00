"""Money as whole cents, and odds as exact fractions."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Protocol

from casino_trainer.core.errors import InputError, quoted

Cents = int
Odds = Fraction  # the net won for each unit staked

LOSE, PUSH, EVEN = Fraction(-1), Fraction(0), Fraction(1)
MAX_BET: Cents = 10_000_000_00
MAX_ODDS = 1_000_000_000
MAX_ODDS_DENOMINATOR = 1000
CURRENCIES = ("$", "£", "€", "¥", "₱", "R")

_NUMBER = r"(?:[1-9]\d{0,2}(?:,\d{3}){1,5}|\d{1,18})"
_WITH_POINT = re.compile(rf"(?=\.?\d)({_NUMBER})?(?:\.(\d{{0,2}}))?")
# A comma that marks thousands has three digits after it, so one with fewer can only be a decimal comma.
_WITH_COMMA = re.compile(r"([1-9]\d{0,2}(?:\.\d{3}){1,5}|\d{1,18}),(\d{1,2})")
_DECIMAL = rf"{_NUMBER}(?:\.\d{{1,9}})?"
_ODDS = re.compile(rf"({_DECIMAL})(?:\s*(-?to-?|-?for-?|:|/|-)\s*({_DECIMAL}))?")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))  # noqa: RUF001
_SPACED_THOUSANDS = re.compile(r"(?<=\d)[ \xa0\u202f\u2009'’](?=\d{3}(?!\d))")
# 1.000 is a thousand in much of Europe. No such pay ends in another digit, and no decimal needs that last zero.
_DOTTED_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})*\.\d\d0(?![\d.])")


class _Cache(Protocol):
    def cache_clear(self) -> None: ...


_currency = CURRENCIES[0]
_on_new_currency: list[Callable[[], None]] = []


def currency() -> str:
    return _currency


def use_currency(sign: str) -> None:
    """Write every amount with the house's sign from now on. Only the sign changes: amounts stay whole cents."""
    global _currency
    if sign != _currency:
        _currency = sign
        for forget in _on_new_currency:
            forget()


def shows_currency[Cached: _Cache](cached: Cached) -> Cached:
    """Marks a cache whose text or pictures hold the sign, so that it is emptied when the sign changes."""
    _on_new_currency.append(cached.cache_clear)
    return cached


def parse_dollars(text: str) -> Cents:
    """Read `15`, `$1,250`, `7.50` or `7,50`, with the house's sign before or after it."""
    figure = text.strip().removeprefix("$").removeprefix(_currency).removesuffix(_currency).strip()
    match = _WITH_POINT.fullmatch(figure) or _WITH_COMMA.fullmatch(figure)
    if not match:
        raise InputError(f"{quoted(text)} is not an amount. Write it like 15, {dollars(1250_00)} or 7.50.")
    whole, cents = match.groups("0")
    return int(whole.replace(",", "").replace(".", "")) * 100 + int(cents.ljust(2, "0"))


def dollars(amount: Cents) -> str:
    """An amount for people, with the house's sign."""
    whole, cents = divmod(abs(amount), 100)
    return f"{'-' if amount < 0 else ''}{_currency}{whole:,}{f'.{cents:02}' if cents else ''}"


def signed_dollars(amount: Cents) -> str:
    return ("+" if amount > 0 else "") + dollars(amount)


def check_cents(what: str, amount: object, least: Cents = 1) -> Cents:
    """A bet read from JSON, where it must be whole cents within the limit."""
    if type(amount) is not int:
        raise InputError(f"{what} must be a whole number of cents, not {quoted(amount)}.")
    if not least <= amount <= MAX_BET:
        raise InputError(f"{what} must be from {dollars(least)} to {dollars(MAX_BET)}.")
    return amount


def parse_odds(text: str) -> Odds:
    """Read `500`, `500 to 1`, `3:2`, `6 for 1`, `even` or `push`."""
    words = _SPACED_THOUSANDS.sub(",", text.lower().translate(_DASHES)).strip().removeprefix("pays ")
    if dotted := _DOTTED_THOUSANDS.search(words):
        whole = int(dotted[0].replace(".", "")[:30])
        decimal = (
            f", or {dotted[0].rstrip('0').rstrip('.')} if it is a decimal" if dotted[0].count(".") == 1 else ""
        )
        raise InputError(f"{quoted(text)} is ambiguous. Write {whole} if the dot marks thousands{decimal}.")
    if words in ("push", "pushes"):
        return PUSH
    if words in ("even", "evens", "even money"):
        return EVEN
    match = _ODDS.fullmatch(words)
    stake = Fraction((match[3] or "1").replace(",", "")) if match else 0
    if not match or not stake:
        raise InputError(f'{quoted(text)} is not odds. Write 500, "500 to 1", "3:2", "6 for 1" or "push".')
    odds = Fraction(match[1].replace(",", "")) / stake - ("for" in words)
    if odds < 0:
        raise InputError(f"{quoted(text)} returns less than the stake.")
    if odds > MAX_ODDS or odds.denominator > MAX_ODDS_DENOMINATOR:
        raise InputError(
            f"{quoted(text)} is past the limit: at most {MAX_ODDS:,} to 1, "
            f"in fractions no finer than 1/{MAX_ODDS_DENOMINATOR}."
        )
    return odds


def spell_odds(odds: Odds) -> str:
    if odds <= 0:
        return "push" if odds == PUSH else "lose"
    return f"{odds.numerator:,} to {odds.denominator:,}"


def payout(stake: Cents, odds: Odds) -> Cents:
    """The net on a stake, rounded down to the cent."""
    return stake * odds.numerator // odds.denominator
