"""The rules in force at a table: its pay table and the house's settings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from casino_trainer.core.chips import COLOUR_SETS, FULL_RACK, STANDARD_COLOURS, Rack
from casino_trainer.core.errors import InputError, unknown
from casino_trainer.core.money import Cents, check_cents
from casino_trainer.engine.paytable import PayTable

COVERED = {"all": "Every bet", "main": "The main bets", "bonus": "The bonuses and side bets"}
RULINGS = {"maryland": "Maryland's regulations", "house": "A common house rule"}
# What a bet that is no multiple of $5 gets at 6 to 5.
SIX_TO_FIVE = {
    "round_down": "Round down to 50¢",
    "even_money": "Odd dollars at even money",
    "three_to_two": "Odd dollars at 3 to 2",
}
# Each way of rounding a commission: its words, and its step, which is below zero where it rounds down.
COMMISSION_ROUNDINGS = {
    "up_to_25": ("Up to 25¢", 25),
    "up_to_50": ("Up to 50¢", 50),
    "up_to_100": ("Up to a dollar", 1_00),
    "down_to_25": ("Down to 25¢", -25),
    "down_to_100": ("Down to a dollar", -1_00),
}
CURRENCIES = ("$", "£", "€", "¥", "₱", "R")
_CHOICES: Mapping[str, Iterable[str]] = {
    "maximum_covers": COVERED,
    "rulings": RULINGS,
    "six_to_five": SIX_TO_FIVE,
    "commission_rounding": COMMISSION_ROUNDINGS,
    "chip_colours": COLOUR_SETS,
    "currency": CURRENCIES,
}
_LATER = frozenset(
    {"tax_form_from", "tax_form_year", "losers_first", "irregular_one_in", "marks_commission", *_CHOICES}
)


@dataclass(frozen=True)
class House:
    """Table procedure. Houses differ, so none of these defaults is official."""

    rack: Rack = FULL_RACK
    table_minimum: Cents = 5_00
    table_maximum: Cents = 200_00
    maximum_payout: Cents | None = None  # on one seat's winnings, stakes apart
    floor_call: Cents | None = 1_000_00  # call the floor before paying a seat this much
    settle_from_right: bool = True
    bonuses_first: bool = False
    collect_at_fold: bool = True
    losers_first: bool = False  # take every seat's losing bets before paying any
    maximum_covers: str = "all"  # one of COVERED
    rulings: str = "maryland"  # one of RULINGS
    irregular_one_in: int = 5  # dealt rounds; 0 for none
    chip_colours: str = STANDARD_COLOURS
    currency: str = "$"
    six_to_five: str = "round_down"  # one of SIX_TO_FIVE
    tax_form_from: Cents | None = 2_000_00  # the least win that can need one. It is indexed each year
    tax_form_year: int = 2026  # the year for which that figure was published
    commission_rounding: str = "up_to_25"  # one of COMMISSION_ROUNDINGS
    marks_commission: bool = False  # and collects it later, in a game that has boxes for it

    def __post_init__(self) -> None:
        if not self.rack or self.rack != tuple(chip for chip in FULL_RACK if chip in self.rack):
            raise InputError("The rack needs at least one standard chip, listed from the lowest up.")
        check_cents("The table minimum", self.table_minimum, least=1_00)
        check_cents("The table maximum", self.table_maximum, least=self.table_minimum)
        if self.table_maximum < self.rack[0]:
            raise InputError("The table maximum is below the smallest chip in the rack.")
        for what, limit in (("The maximum payout", self.maximum_payout), ("The floor call", self.floor_call)):
            if limit is not None:
                check_cents(what, limit, least=1_00)
        if self.tax_form_from is not None:
            check_cents("The tax form's threshold", self.tax_form_from, least=1_00)
        if type(self.tax_form_year) is not int or not 2000 <= self.tax_form_year <= 2100:
            raise InputError("The year of the tax form's threshold must be from 2000 to 2100.")
        order = (self.settle_from_right, self.bonuses_first, self.collect_at_fold, self.losers_first)
        if any(type(on) is not bool for on in order):
            raise InputError("The house's order of settling must be given as true or false.")
        if type(self.marks_commission) is not bool:
            raise InputError("Whether the house marks its commission must be given as true or false.")
        if type(self.irregular_one_in) is not int or not 0 <= self.irregular_one_in <= 100:
            raise InputError("Irregularities come in one round of 1 to 100, or 0 for none.")
        for name, known in _CHOICES.items():
            if getattr(self, name) not in tuple(known):
                raise unknown(name.replace("_", " "), getattr(self, name), known)

    def to_data(self) -> dict[str, Any]:
        """The later settings are left out at their defaults, because an exam is known by a hash of this."""
        given = {
            f.name: getattr(self, f.name)
            for f in fields(self)
            if f.name not in _LATER or getattr(self, f.name) != f.default
        }
        return {**given, "rack": list(self.rack)}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> House:
        names = [setting.name for setting in fields(cls)]
        for name in data.keys() - names:
            raise unknown("house setting", name, names)
        return cls(**{**data, "rack": tuple(data.get("rack", FULL_RACK))})


@dataclass(frozen=True)
class Rules:
    paytable: PayTable | None = None  # pot games have none
    house: House = field(default_factory=House)

    @property
    def pays(self) -> PayTable:
        """The pay table of a game that must have one."""
        if self.paytable is None:
            raise InputError("This game needs a pay table.")
        return self.paytable

    def to_data(self) -> dict[str, Any]:
        """A snapshot for the log and for exams; `games.restore_rules` reads it back."""
        return {"paytable": self.paytable and self.paytable.to_data(), "house": self.house.to_data()}
