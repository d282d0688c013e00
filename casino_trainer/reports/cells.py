"""A table's cell, and how figures are spelt in one. Screens and documents share them."""

from datetime import datetime
from typing import Literal, NamedTuple

from casino_trainer.core.wording import share_right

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
    return NOTHING if share is None else share_right(share, places)


def seconds(ms: float | None) -> str:
    return NOTHING if ms is None else f"{ms / 1000:.1f} s"


def moment(at: float) -> str:
    return f"{datetime.fromtimestamp(at):%d %b %Y, %H:%M}"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"
