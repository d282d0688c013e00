"""What a table brings to a deal, read from plain JSON and checked."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from casino_trainer.core.errors import InputError, quoted, unknown
from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.views import seat_name
from casino_trainer.games.pot.options import HouseOption, chosen

MOST = 10**15  # of cents or points: past any table, and exact in JSON and SQLite
LONGEST_NAME = 40
_FIELDS = ("stacks", "button", "carry", "dealt_in", "redeals", "excused", "points", "names", "options")
_MOST_DOUBLINGS = 6
_LIST = (list, tuple)


class Limits(NamedTuple):
    ante: Cents
    small: Cents
    big: Cents
    structure: str = "fixed"  # a key of options.STRUCTURES
    raises: int = 4  # at fixed limit; 0 for no cap
    chip: Cents = 1_00
    # Hand histories allow more than a house does: a fold with no bet to face, a call of a short blind for just
    # that much, and a check-raise over a first bet that is a short all-in.
    recorded: bool = False


class Stakes(NamedTuple):
    stacks: Sequence[Cents]
    names: Sequence[str]
    button: int
    dealt_in: Sequence[int]
    limits: Limits
    options: Mapping[str, Any]
    carry: Cents = 0
    redeals: int = 0  # deals since the game last ended: this sets the openers and the later antes
    excused: Sequence[int] = ()  # from the ante
    points: Sequence[int] = ()


def limits_for(options: Mapping[str, Any], redeals: int = 0) -> Limits:
    ante, bet, chip = options.get("ante", 1_00), options.get("bet", 2_00), 1_00
    if options.get("doubling"):
        bet <<= min(redeals, _MOST_DOUBLINGS)
    if options.get("half_re_ante"):
        chip = 50 if ante % 2_00 else chip
        ante = ante // 2 if redeals else ante
    if 0 < options.get("re_antes", 0) < redeals:
        ante = 0
    return Limits(ante, bet, 2 * bet, options.get("limit", "fixed"), options.get("raises", 4), chip)


def read_stakes(data: object, seats: range, options: Sequence[HouseOption], *, for_points: bool) -> Stakes:
    """Only `stacks` must be given. The button is otherwise the last seat, and everyone is dealt in."""
    data = fields("The stakes", data, _FIELDS)
    stacks = data.get("stacks")
    if not isinstance(stacks, _LIST) or len(stacks) not in seats:
        raise InputError(f"This game seats {seats[0]} to {seats[-1]} players, each with a stack.")
    count = len(stacks)
    redeals = whole("redeals", data.get("redeals", 0))
    settings = chosen(options, data.get("options", {}))
    limits = limits_for(settings, redeals)
    for stack in stacks:
        in_chips("A stack", whole("A stack", stack), limits.chip)
    dealt_in = _seat_list("dealt_in", data["dealt_in"], count) if "dealt_in" in data else range(count)
    if len(dealt_in) < 2:
        raise InputError("At least two seats must be dealt in.")
    if not for_points and 0 in [stacks[seat] for seat in dealt_in]:
        raise InputError("A seat with no chips cannot be dealt in.")
    points = data.get("points", [0] * count)
    names = data["names"] if "names" in data else _usual_names(count)
    for what, values in (("points", points), ("names", names)):
        if not isinstance(values, _LIST) or len(values) != count:
            raise InputError(f"{what} must be a list with an entry for each seat.")
    if "names" in data and not all(isinstance(name, str) and 0 < len(name) <= LONGEST_NAME for name in names):
        raise InputError(f"Each name must be text of 1 to {LONGEST_NAME} characters.")
    return Stakes(
        stacks,
        names,
        whole("button", data.get("button", count - 1), count - 1),
        dealt_in,
        limits,
        settings,
        in_chips("carry", whole("carry", data.get("carry", 0)), limits.chip),
        redeals,
        _seat_list("excused", data["excused"], count) if "excused" in data else (),
        [whole("A score", score) for score in points] if for_points else (),
    )


@cache
def _usual_names(seats: int) -> tuple[str, ...]:
    return tuple(map(seat_name, range(seats)))


def fields(what: str, data: object, known: Sequence[str]) -> Mapping[str, Any]:
    """A JSON object with none but the known fields."""
    if not isinstance(data, Mapping):
        raise InputError(f"{what} must be a JSON object, not {quoted(data)}.")
    for name in data:
        if name not in known:
            raise unknown("field", name, known)
    return data


def whole(what: str, value: object, most: int = MOST) -> int:
    if type(value) is not int or not 0 <= value <= most:
        raise InputError(f"{what} must be a whole number from 0 to {most:,}, not {quoted(value)}.")
    return value


def in_chips(what: str, amount: Cents, chip: Cents) -> Cents:
    if amount % chip:
        raise InputError(
            f"{what} is {dollars(amount)}, which cannot be made when the smallest chip is {dollars(chip)}."
        )
    return amount


def _seat_list(what: str, value: object, count: int) -> list[int]:
    if not isinstance(value, _LIST):
        raise InputError(f"{what} must be a list of seats, not {quoted(value)}.")
    return sorted({whole(f"A seat in {what}", seat, count - 1) for seat in value})
