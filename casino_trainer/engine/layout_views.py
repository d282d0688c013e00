"""A layout that all the players share, described as data: what is printed, and where each bet's chips go.

It is seen from the dealer's side, on a sheet of LAYOUT_WIDTH by LAYOUT_HEIGHT. The players stand along the top.
"""

from typing import Literal, NamedTuple

from casino_trainer.core.money import Cents

LAYOUT_WIDTH, LAYOUT_HEIGHT = 930, 370

type Ink = Literal["", "red", "black", "green"]


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2


class PrintedArea(NamedTuple):
    rect: Rect
    label: str = ""
    size: int = 14  # of the label
    ink: Ink = ""  # of the patch behind the label; with no patch, of the label
    shape: Literal["box", "oval", "diamond", "words"] = "box"  # a patch lies in a box, and words have none
    note: str = ""  # small print, under the label
    dice: tuple[int, ...] = ()  # pictured in place of a label
    corner: float = 0  # the radius at the top right, where a line turns the end of the table
    faint: bool = False  # a reminder, which chips may cover


class ChipPlace(NamedTuple):
    """Where a bet lies. With `columns`, each seat has its own slot in the rectangle; without, all share it."""

    name: str
    rect: Rect
    columns: int = 0
    button: str = ""  # the word on a button that tells it from another bet in the same place: "Buy"
    heeled: bool = False  # odds, set askew on their flat bet
    group: str = ""  # the spot under which a seat's bets of this kind are paid as one


class Wheel(NamedTuple):
    rect: Rect
    pockets: tuple[tuple[str, Ink], ...]  # clockwise


class Printing(NamedTuple):
    areas: tuple[PrintedArea, ...]
    places: tuple[ChipPlace, ...]
    slots: int = 6  # in a place that has one for each seat
    wheel: Wheel | None = None
    dice_at: Rect | None = None
    zoom: float = 1  # of the chips, where only a part of the layout is shown


class Marker(NamedTuple):
    """Roulette's marker, or the puck."""

    rect: Rect
    kind: Literal["dolly", "on", "off"]
    words: str  # for a screen reader


class PlayerColour(NamedTuple):
    """Chips that are good at this table only. Each carries its colour's initial."""

    name: str
    value: Cents  # of one chip


class SharedLayout(NamedTuple):
    """The chips on it are the seats' spots, each at the place of the same name."""

    printing: Printing
    marker: Marker | None = None
    ball: str = ""  # the pocket that it lies in
    dice: tuple[int, ...] = ()
    colours: tuple[PlayerColour, ...] = ()  # by seat; without them, everyone bets the rack's chips
