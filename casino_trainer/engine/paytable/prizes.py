"""Pays that are not odds to one: so many "for 1", a flat sum, or a share of a progressive's meter."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from casino_trainer.core.errors import InputError, quoted
from casino_trainer.core.money import MAX_BET, Cents, Odds, dollars, parse_dollars, parse_odds, spell_odds

MOST_METERS = 3
_SHARE = re.compile(r"(\d{1,3}(?:\.\d{1,2})?) ?%(?:(?: of)?(?: the)? (?:meter|jackpot|progressive)(?: (\d))?)?")
_CURRENCY_SIGN = re.compile(r"[$£€¥₱r]")
_BARE_NUMBER = re.compile(r"[\d,. ]+")


class PayStyle(Enum):
    """What the lines of a section may be."""

    ODDS = auto()
    ODDS_OR_SUM = auto()  # flat prizes on the top lines; the stake is returned with them
    FOR_ONE = auto()  # the stake is collected before the deal, so a pay is all that the player gets
    METER = auto()  # the same, with shares of a meter
    SUM = auto()  # flat sums only, as for Envy


class Prize(NamedTuple):
    """What is handed to the player. Just one of `times`, `flat` and `share` is given."""

    times: Fraction = Fraction()  # so many for 1
    flat: Cents = 0
    share: Fraction = Fraction()
    meter: int = 0  # which one the share is of, where a table has several

    def amount(self, stake: Cents, meters: Sequence[Cents] = ()) -> Fraction:
        return self.times * stake + self.flat + (self.share * meters[self.meter] if self.share else 0)

    def __str__(self) -> str:
        if self.share:
            return f"{float(self.share * 100):g}% of meter" + (f" {self.meter + 1}" if self.meter else "")
        return dollars(self.flat) if self.flat else f"{self.times.numerator:,} for {self.times.denominator:,}"


type Pay = Odds | Prize


def spell_pay(pay: Pay) -> str:
    return str(pay) if isinstance(pay, Prize) else spell_odds(pay)


def stored_pay(pay: Pay) -> str:
    """As a file holds it, which is the same whatever currency sign the house shows."""
    if isinstance(pay, Prize) and pay.flat:
        return f"${pay.flat // 100:,}.{pay.flat % 100:02}".removesuffix(".00")
    return spell_pay(pay)


def parse_pay(text: str, style: PayStyle = PayStyle.ODDS) -> Pay:
    """Read `500 to 1`, `500 for 1`, `$1,000` or `10% of meter`, whichever the section allows."""
    words = " ".join(text.lower().split())
    if "%" in words:
        if style is not PayStyle.METER:
            raise InputError(f"{quoted(text)} is a share of a meter, which only a progressive can pay.")
        return _share(text, words)
    if style is PayStyle.SUM or (_CURRENCY_SIGN.match(words) and style is not PayStyle.ODDS):
        if not 0 < (amount := parse_dollars(text)) <= MAX_BET:
            raise InputError(f"{quoted(text)} must be from $0.01 to {dollars(MAX_BET)}.")
        return Prize(flat=amount)
    odds = parse_odds(text)
    if style not in (PayStyle.FOR_ONE, PayStyle.METER):
        return odds
    if _BARE_NUMBER.fullmatch(words):
        raise InputError(
            f'This bet is collected before the deal, so say which is meant: "{words} for 1", "{words} to 1" '
            f'or "${words}".'
        )
    return Prize(times=odds + 1)


def _share(text: str, words: str) -> Prize:
    match = _SHARE.fullmatch(words)
    if not match or not 0 < Fraction(match[1]) <= 100 or not 0 < int(match[2] or 1) <= MOST_METERS:
        raise InputError(
            f'{quoted(text)} is not a share. Write up to "100% of meter", or "100% of meter 2" where a table has '
            f"up to {MOST_METERS} meters."
        )
    return Prize(share=Fraction(match[1]) / 100, meter=int(match[2] or 1) - 1)
