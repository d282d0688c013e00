"""A table's cell, and how figures are spelt in one. Screens and documents share them."""

import math
from datetime import datetime
from typing import Literal, NamedTuple

Tone = Literal["", "good", "fair", "bad", "muted"]
NOTHING = "–"


class Cell(NamedTuple):
    text: str
    value: float | None = None  # to sort by, in place of the text
    tone: Tone = ""  # the text must carry the meaning too
    filled: bool = False  # whether the tone colours the whole cell, as in a map
    tip: str = ""


def as_cell(value: Cell | str) -> Cell:
    return value if isinstance(value, Cell) else Cell(value)


def percent(share: float | None, places: int = 1) -> str:
    """Rounded down, so that a near miss never reads as the pass mark or as 100%."""
    if share is None:
        return NOTHING
    return f"{math.floor(round(share * 10 ** (places + 2), 6)) / 10**places:.{places}f}%"


def seconds(ms: float | None) -> str:
    return NOTHING if ms is None else f"{ms / 1000:.1f} s"


def moment(at: float) -> str:
    return f"{datetime.fromtimestamp(at):%d %b %Y, %H:%M}"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"
