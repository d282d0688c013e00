"""A point on which games differ, so that a dealer who rotates carries one game's habit to the next."""

from collections.abc import Mapping
from typing import NamedTuple


class Contrast(NamedTuple):
    """One game's side of a point. Two games with different rulings on it are each other's trap."""

    ruling: str
    topics: tuple[str, ...]  # those of the game's traps that turn on it


type Contrasts = Mapping[str, Contrast]  # by the point's name
