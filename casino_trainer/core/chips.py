"""Chips, and how an amount is cut from a rack."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from casino_trainer.core.money import Cents, dollars

Rack = tuple[Cents, ...]  # the denominations on hand, lowest first
Stack = tuple[Cents, ...]  # chips, highest first, which is from the bottom up

COLOURS = {
    25: "yellow",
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
_MOST_SIZED_IN = 4  # stacks; longer odds are worked out

STANDARD_COLOURS = "standard"
# The colours that houses differ over.
COLOUR_SETS = {
    STANDARD_COLOURS: COLOURS,
    "blue_ones": COLOURS | {1_00: "blue"},
    "grey_five_thousands": COLOURS | {5_000_00: "grey"},
    "blue_ones_and_grey_five_thousands": COLOURS | {1_00: "blue", 5_000_00: "grey"},
}


def proof_size(chip: Cents) -> int:
    """How many chips make one of the piles in which a stack is proved."""
    return 4 if chip in (25_00, 500_00) else 5


def piles(chips: Iterable[Cents]) -> list[Stack]:
    """Chips cut down as a dealer proves them: by colour, highest first, in piles of five or four.

    Of a colour with more than twenty, the full stacks stand beside the piles.
    """
    found: list[Stack] = []
    for chip, count in sorted(Counter(chips).items(), reverse=True):
        stacks, size = (count - 1) // STACK_HEIGHT, proof_size(chip)
        whole, odd = divmod(count - stacks * STACK_HEIGHT, size)
        found += [(chip,) * height for height in [STACK_HEIGHT] * stacks + [size] * whole + [odd] if height]
    return found


class StackError(NamedTuple):
    kind: str  # as a mistake's
    text: str
    amount: Cents  # what the stack was taken for


def misreading(
    chips: Stack,
    given: Cents,
    rack: Rack = FULL_RACK,
    pays: Callable[[Cents], Cents] = lambda amount: amount,
    colours: Mapping[Cents, str] = COLOURS,
) -> StackError | None:
    """The one slip in reading a stack that leads to a wrong amount, if there is one.

    `pays` gives the right payout on a stake. Without it, `given` is what the stack was said to be worth.
    """
    if given == pays(sum(chips)):
        return None
    slips = misreadings(chips, rack, colours)
    return next((slip for slip in slips if slip.amount > 0 and pays(slip.amount) == given), None)


def misreadings(chips: Stack, rack: Rack, colours: Mapping[Cents, str]) -> Iterator[StackError]:
    """Each single slip that could be made in reading these chips, the likeliest first."""
    total, counts = sum(chips), Counter(chips)
    for chip in counts:
        yield StackError("chip_miscounted", f"That is one {colours[chip]} too many.", total + chip)
        yield StackError("chip_miscounted", f"That is one {colours[chip]} too few.", total - chip)
    for chip, count in counts.items():
        yield StackError("colour_missed", f"You left out the {colours[chip]} chips.", total - count * chip)
        for other in rack:
            text = f"{colours[chip].capitalize()} is {dollars(chip)}, not {dollars(other)}."
            yield StackError("colour_misread", text, total + count * (other - chip))
    for chip, count in counts.items():
        if count > (size := proof_size(chip)):
            text = f"That is a pile of {size} {colours[chip]} chips too"
            yield StackError("pile_miscounted", f"{text} many.", total + size * chip)
            yield StackError("pile_miscounted", f"{text} few.", total - size * chip)


def neater(chips: Sequence[Cents], fewest: Stack, colours: Mapping[Cents, str], bet: Stack = ()) -> str:
    """Advice on a right amount in too many chips, or nothing. Paying a bet colour for colour is never clumsy."""
    times = sum(chips) // sum(bet) if bet else 0
    sized_in = 0 < times <= _MOST_SIZED_IN and not Counter(bet * times) - Counter(chips)
    rest = sum(chips) - times * sum(bet)
    if len(chips) <= len(fewest) or (sized_in and len(chips) <= times * len(bet) + len(stack_of(rest))):
        return ""
    counts = " + ".join(f"{count} {colours[chip]}" for chip, count in Counter(fewest).items())
    return f"Neater: {counts}, not {len(chips)} chips"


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
