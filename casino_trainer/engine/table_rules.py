"""The rules in force at a table: its pay table and the house's settings."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any

from casino_trainer.core.chips import FULL_RACK, Rack
from casino_trainer.core.errors import InputError, unknown
from casino_trainer.core.money import Cents, check_cents
from casino_trainer.engine.paytable import PayTable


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
        if any(type(on) is not bool for on in (self.settle_from_right, self.bonuses_first, self.collect_at_fold)):
            raise InputError("The house's order of settling must be given as true or false.")

    def to_data(self) -> dict[str, Any]:
        return {**asdict(self), "rack": list(self.rack)}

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
