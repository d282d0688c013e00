"""Putting words together for people."""

import math
import sys
from collections.abc import Iterable


def sentence(text: str) -> str:
    """Unlike `capitalize`, this leaves the capitals within alone."""
    return f"{text[0].upper()}{text[1:]}."


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """`a, b and c`."""
    *most, last = items
    return f"{', '.join(most)} {joiner} {last}" if most else last


def shortcut(key: str) -> str:
    """What Qt calls Ctrl is the Command key on a Mac."""
    return f"⌘{key}" if sys.platform == "darwin" else f"Ctrl+{key}"


def share_right(share: float, places: int = 0) -> str:
    """A percentage, rounded down so that a near miss never reads as the pass mark or as 100%."""
    return f"{math.floor(round(share * 10 ** (places + 2), 6)) / 10**places:.{places}f}%"
