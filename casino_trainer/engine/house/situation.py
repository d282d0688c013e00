"""A decision that a person can ask about, in a game whose hands grow and whose choices turn on the cards."""

from typing import NamedTuple


class Situation(NamedTuple):
    """The player sees one card of the dealer's. The sizes are those that a screen makes room for."""

    name: str
    title: str
    hand: range
    other_hand: range = range(1)  # at the same seat
