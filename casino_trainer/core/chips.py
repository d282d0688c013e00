"""Chips, and how an amount is cut from a rack."""

from functools import lru_cache

from casino_trainer.core.money import Cents

Rack = tuple[Cents, ...]  # the denominations on hand, lowest first
Stack = tuple[Cents, ...]  # chips, highest first, which is from the bottom up

COLOURS = {
    50: "silver",
    1_00: "white",
    2_50: "pink",
    5_00: "red",
    25_00: "green",
    100_00: "black",
    500_00: "purple",
    1_000_00: "orange",
    5_000_00: "brown",
}
FULL_RACK: Rack = tuple(COLOURS)
STACK_HEIGHT = 20


def proof_size(chip: Cents) -> int:
    """How many chips make one of the piles in which a stack is proved."""
    return 4 if chip in (25_00, 500_00) else 5


def payable(amount: Cents, rack: Rack) -> Cents:
    """The most that the rack can make without going over `amount`."""
    return amount - _fewest(amount, rack)[0]


def cut(amount: Cents, rack: Rack = FULL_RACK) -> list[tuple[Cents, int]]:
    """`payable(amount)` in the fewest chips, as (chip, count), highest first.

    Whole dollars are paid in whole-dollar chips where the rack can: no dealer pays $3 with a pink and a half.
    """
    whole = tuple(chip for chip in rack if chip % 100 == 0)
    if _fewest(amount, whole)[0] == 0:
        rack = whole
    counts = _fewest(amount, rack)[2]
    return [(chip, count) for chip, count in zip(reversed(rack), counts, strict=True) if count]


def stack_of(amount: Cents, rack: Rack = FULL_RACK) -> Stack:
    return tuple(chip for chip, count in cut(amount, rack) for _ in range(count))


@lru_cache(maxsize=4096)
def _fewest(amount: Cents, rack: Rack) -> tuple[Cents, int, tuple[int, ...]]:
    """The shortfall, the number of chips, and the count of each from the highest down."""
    if not rack:
        return amount, 0, ()
    most = amount // rack[-1]
    ways = []
    # Every chip divides the larger ones but $1 and $2.50, so one fewer than the most is all there is to try.
    for count in range(max(most - 1, 0), most + 1):
        short, size, counts = _fewest(amount - count * rack[-1], rack[:-1])
        ways.append((short, size + count, (count, *counts)))
    return min(ways)
