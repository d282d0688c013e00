"""Every bet at craps: its name, what a roll does to it, and where it goes afterwards."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple, Self

from casino_trainer.core.money import Cents
from casino_trainer.engine.wagers import Reading

BOX_NUMBERS = (4, 5, 6, 8, 9, 10)
CRAPS, NATURALS, FIELD = (2, 3, 12), (7, 11), (2, 3, 4, 9, 10, 11, 12)
ONE_ROLL = {"any_seven": (7,), "any_craps": CRAPS, "two": (2,), "three": (3,), "eleven": (11,), "twelve": (12,)}
_HORN = ("two", "three", "eleven", "twelve")
# A combination is equal parts on these bets.
COMBINATIONS = {
    "horn": _HORN,
    **{f"horn_high_{ONE_ROLL[part][0]}": (*_HORN, part) for part in _HORN},
    "world": (*_HORN, "any_seven"),
    "c_and_e": ("any_craps", "eleven"),
    "hi_lo": ("two", "twelve"),
    "three_way_craps": ("two", "three", "twelve"),
}
_LABELS = {"pass": "Pass line", "c_and_e": "C & E", "hi_lo": "Hi-lo", "three_way_craps": "Three-way craps"}
FLAT_OF = {"pass_odds": "pass", "dont_pass_odds": "dont_pass", "come_odds": "come", "dont_come_odds": "dont_come"}


def _on_each(*families: str) -> tuple[str, ...]:
    return tuple(f"{family}_{number}" for number in BOX_NUMBERS for family in families)


# The parts of the layout, in the order in which they are paid.
LINE = ("pass", "pass_odds", "dont_pass", "dont_pass_odds")
FIELD_SIDE = ("field", "big_6", "big_8")
COME = ("dont_come", "come", *_on_each("dont_come", "dont_come_odds"), *_on_each("come", "come_odds"))
NUMBERS = _on_each("lay", "place", "buy")
CENTRE = ("hard_4", "hard_6", "hard_8", "hard_10", *ONE_ROLL, *COMBINATIONS)
BETS = (*LINE, *FIELD_SIDE, *COME, *NUMBERS, *CENTRE)

# A bet that is "off" would have been decided on any other roll. One that "waits" has just got its number.
type Fate = Literal["wins", "loses", "barred", "off", "waits", "stays"]


class DiceResult(NamedTuple):
    total: int
    hard: bool
    point: int  # as it stood before the roll; 0 on the come-out

    @classmethod
    def of(cls, reading: Reading) -> Self:
        return cls(int(reading["hand"]), reading["way"] == "hard", int(reading["point"]))

    @classmethod
    def with_dice(cls, first: int, second: int, point: int) -> Self:
        return cls(first + second, first == second, point)

    def facts(self) -> dict[str, str]:
        return {"hand": str(self.total), "way": "hard" if self.hard else "easy", "point": str(self.point)}

    @property
    def next_point(self) -> int:
        if self.point:
            return 0 if self.total in (7, self.point) else self.point
        return self.total if self.total in BOX_NUMBERS else 0


@cache
def parts_of(bet: str) -> tuple[str, int]:
    """A bet's family, and its number or 0: `place_6` is `("place", 6)`."""
    family, _, number = bet.rpartition("_")
    return (family, int(number)) if number.isdigit() and bet not in COMBINATIONS else (bet, 0)


def label_of(bet: str) -> str:
    words = bet.replace("dont", "don't").replace("_", " ").capitalize()
    return _LABELS.get(bet, words)


def box_of(bet: str) -> str:
    """Some combinations have no box of their own in the centre, and lie in another bet's."""
    return "horn" if bet.startswith(("horn", "hi_lo")) else "any_craps" if bet == "three_way_craps" else bet


def flat_of(bet: str) -> str:
    """The bet that these odds back. Empty for any other bet."""
    family, number = parts_of(bet)
    flat = FLAT_OF.get(family, "")
    return f"{flat}_{number}" if flat and number else flat


def number_of(bet: str, throw: DiceResult) -> int:
    return throw.point if bet in LINE else parts_of(bet)[1]


def is_against(bet: str) -> bool:
    """Whether it wants the 7 before its number."""
    return bet.startswith(("dont", "lay"))


def true_odds(number: int) -> Fraction:
    """The ways of rolling a 7, to those of rolling this number."""
    return Fraction(6, 6 - abs(7 - number))


def fate_of(bet: str, throw: DiceResult, hardways_always_work: bool = False) -> Fate:
    family, number, total = parts_of(bet)[0], number_of(bet, throw), throw.total
    if bet in ONE_ROLL or bet in COMBINATIONS:
        return "wins" if any(total in ONE_ROLL[part] for part in COMBINATIONS.get(bet, (bet,))) else "loses"
    if bet == "field":
        return "wins" if total in FIELD else "loses"
    if not number:  # a line or come bet on its own first roll
        if total in BOX_NUMBERS:
            return "waits"
        if is_against(bet) and total == 12:
            return "barred"
        return "wins" if (total in NATURALS) != is_against(bet) else "loses"
    if total not in (number, 7):
        return "stays"
    if not throw.point and (
        family in ("place", "buy", "come_odds") or (family == "hard" and not hardways_always_work)
    ):
        return "off"
    if family == "hard":
        return "wins" if throw.hard else "loses"
    return "wins" if (total == number) != is_against(bet) else "loses"


def is_off_and_on(bets: Mapping[str, Cents], throw: DiceResult) -> bool:
    """A Come bet wins while an equal one waits, and a new one could be made: neither need move."""
    return "come" in bets and bets.get(f"come_{throw.total}") == bets["come"] and bool(throw.next_point)


def left_up(bets: Mapping[str, Cents], throw: DiceResult, hardways_always_work: bool = False) -> dict[str, Cents]:
    """What lies on the layout after a roll. A line or come bet that wins is handed back with its odds."""
    left, moved = {}, {}
    for bet, amount in bets.items():
        fate, family = fate_of(bet, throw, hardways_always_work), parts_of(bet)[0]
        comes_down = family in (*FLAT_OF, *FLAT_OF.values()) and fate in ("wins", "off", "barred")
        if fate == "waits" and bet not in LINE:
            moved[f"{bet}_{throw.total}"] = amount
        elif fate != "loses" and not comes_down:
            left[bet] = amount
    if is_off_and_on(bets, throw):
        moved |= {bet: bets[bet] for bet in ("come", f"come_odds_{throw.total}") if bet in bets}
    return left | moved


def impossible(bet: str, bets: Mapping[str, Cents], point: int) -> str:
    """Why a bet cannot lie among these, if it cannot."""
    if not point and bet in ("come", "dont_come", "pass_odds", "dont_pass_odds"):
        return f"There is no {label_of(bet)} bet until a point is on."
    if (flat := flat_of(bet)) and flat not in bets:
        return f"{label_of(bet)} need a {label_of(flat)} bet to back."
    return ""
