"""House options, as data that a screen can offer."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from casino_trainer.core.errors import InputError, quoted, unknown
from casino_trainer.core.money import dollars

Setting = bool | int | str


class HouseOption(NamedTuple):
    name: str
    label: str
    default: Setting = False
    choices: tuple[tuple[Setting, str], ...] = ()  # each value with its label; none for on or off


def chosen(options: Sequence[HouseOption], given: object) -> dict[str, Any]:
    """Every option's value: the one given, checked, or else its default."""
    if not isinstance(given, Mapping):
        raise InputError("The house options must be given as names and values.")
    settings = {option.name: option.default for option in options}
    for name, value in given.items():
        option = next((option for option in options if option.name == name), None)
        if option is None:
            raise unknown("house option", name, settings)
        allowed = [choice for choice, _ in option.choices] or [False, True]
        if type(value) is not type(option.default) or value not in allowed:
            raise InputError(f"{name} cannot be {quoted(value)}. Choose from: {', '.join(map(str, allowed))}.")
        settings[name] = value
    return settings


def _amounts(*amounts: int) -> tuple[tuple[Setting, str], ...]:
    return tuple((amount, dollars(amount)) for amount in amounts)


STRUCTURES = {"fixed": "Fixed limit", "pot": "Pot limit", "no": "No limit"}

STRUCTURE = HouseOption("limit", "Betting structure", "fixed", tuple(STRUCTURES.items()))
ANTE = HouseOption("ante", "Ante", 1_00, _amounts(1_00, 2_00, 5_00, 10_00, 25_00))
BETS = HouseOption(
    "bet",
    "Limits",
    2_00,
    tuple((bet, f"{dollars(bet)} and {dollars(2 * bet)}") for bet in (2_00, 4_00, 10_00, 20_00, 50_00)),
)
RAISES = HouseOption("raises", "Raises a round at fixed limit", 4, ((3, "Three"), (4, "Four"), (0, "No cap")))
BLINDS = HouseOption("blinds", "Blinds in place of antes")
MOST_DRAWN = HouseOption("most_drawn", "Most cards drawn", 5, ((3, "Three"), (4, "Four"), (5, "Five")))
HIGH_LOW = HouseOption("high_low", "High-low split")
DECLARE = HouseOption("declare", "Declare high, low or both")
DOUBLING = HouseOption("doubling", "Limits double after each passed deal")
MORE_BLINDS = HouseOption("more_blinds", "Up to three voluntary blinds")
THIRD_ANTE = HouseOption("third_ante", "A third player antes")
DEALERS_CALL = HouseOption("dealers_call", "The dealer calls high or low each deal", True)
MYSTERY = HouseOption("mystery", "Mystery card")
MATCH_CAP = HouseOption(
    "cap", "Most that a loser matches", 0, ((0, "No cap"), *_amounts(10_00, 25_00, 50_00, 100_00))
)
HALF_RE_ANTE = HouseOption("half_re_ante", "Later antes are halved")
RE_ANTES = HouseOption("re_antes", "When later antes stop", 0, ((0, "Never"), (2, "After two"), (3, "After three")))
LOSERS_EXCUSED = HouseOption("losers_excused", "A loser who matches does not ante")
