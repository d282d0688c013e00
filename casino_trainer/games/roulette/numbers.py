"""The two wheels, and the numbers that each bet covers."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Literal

WHEELS = {  # clockwise, by how many zeros there are
    1: "0 32 15 19 4 21 2 25 17 34 6 27 13 36 11 30 8 23 10 5 24 16 33 1 20 14 31 9 22 18 29 7 28 12 35 3 26",
    2: "0 28 9 26 30 11 7 20 32 17 5 22 34 15 3 24 36 13 1 00 27 10 25 29 12 8 19 31 18 6 21 33 16 4 23 35 14 2",
}
ZEROS = ("0", "00")
RED = frozenset({1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36})
INSIDE = "inside"  # all of one player's inside chips, which are paid as one
STRAIGHT, SPLIT, STREET, CORNER, TOP_LINE, SIX_LINE = KINDS = (
    "straight",
    "split",
    "street",
    "corner",
    "top_line",
    "six_line",
)
# In the order of paying, which works in from the far end of the layout.
OUTSIDE = (
    *("column1", "column2", "column3", "high", "odd", "dozen3"),
    *("black", "red", "dozen2", "even", "low", "dozen1"),
)
# The outside bets that share the numbers between them.
RIVALS = {
    "colour": ("red", "black"),
    "parity": ("odd", "even"),
    "half": ("low", "high"),
    "dozen": ("dozen1", "dozen2", "dozen3"),
    "column": ("column1", "column2", "column3"),
}
_ORDINALS = ("1st", "2nd", "3rd")
OUTSIDE_LABELS = {
    **{bet: bet.capitalize() for bet in OUTSIDE},
    **{
        f"{kind}{n + 1}": f"{ordinal} {kind}" for kind in ("dozen", "column") for n, ordinal in enumerate(_ORDINALS)
    },
}
_AT_THE_ZEROS = {
    1: "0 0-1 0-2 0-3 0-1-2 0-2-3 0-1-2-3",
    2: "0 00 0-00 0-1 0-2 00-2 00-3 0-1-2 0-00-2 00-2-3 0-00-1-2-3",
}


def pockets(zeros: int) -> list[str]:
    return WHEELS[zeros].split()


def colour_of(number: str) -> Literal["red", "black", "green"]:
    return "green" if number in ZEROS else "red" if int(number) in RED else "black"


def outside_winners(number: str) -> dict[str, str]:
    """The winner among each set of rivals. A zero has none."""
    if number in ZEROS:
        return {}
    n = int(number)
    places = (n not in RED, n % 2 == 0, n > 18, (n - 1) // 12, (n - 1) % 3)
    return {name: bets[place] for (name, bets), place in zip(RIVALS.items(), places, strict=True)}


def covers(bet: str, number: str) -> bool:
    return bet in outside_winners(number).values() if bet in OUTSIDE else number in bet.split("-")


def kind_of(bet: str) -> str:
    """The line of the pay table that pays a bet."""
    if bet in OUTSIDE:
        return bet[:-1] if bet[-1].isdigit() else "even_money"
    return KINDS[bet.count("-")]


def inside_label(bet: str) -> str:
    kind, numbers = kind_of(bet), bet.split("-")
    shown = f"{numbers[0]} to {numbers[-1]}" if kind == SIX_LINE else "" if kind == TOP_LINE else bet
    return f"{kind.replace('_', ' ').capitalize()} {shown}".strip()


@cache
def inside_bets(zeros: int) -> tuple[str, ...]:
    """Every place for an inside chip, named by its numbers in order."""
    shapes = (
        ((0,), range(1, 37)),
        ((0, 1), (n for n in range(1, 37) if n % 3)),
        ((0, 3), range(1, 34)),
        ((0, 1, 2), range(1, 37, 3)),
        ((0, 1, 3, 4), (n for n in range(1, 33) if n % 3)),
        (range(6), range(1, 32, 3)),
    )
    named = ("-".join([str(first + step) for step in steps]) for steps, firsts in shapes for first in firsts)
    return (*_AT_THE_ZEROS[zeros].split(), *named)


def around(number: str, bets: Iterable[str]) -> list[str]:
    """Those of these inside bets that touch a number."""
    return [bet for bet in bets if number in bet.split("-")]


def is_near(bet: str, number: str) -> bool:
    """Whether a losing inside chip lies on a number that borders the winner."""
    if number in ZEROS:
        beside = {"1", "2", "3", *ZEROS}
    else:
        n = int(number)
        beside = {str(each) for each in (n - 3, n + 3, n + 1 if n % 3 else n, n - 1 if n % 3 != 1 else n)}
    return not covers(bet, number) and not beside.isdisjoint(bet.split("-"))


def inside_of[T](bets: Mapping[str, T]) -> dict[str, T]:
    return {bet: amount for bet, amount in bets.items() if bet[0].isdigit()}
