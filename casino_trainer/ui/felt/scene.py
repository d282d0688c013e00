"""Where the felt's fixtures lie, and the keys of its rack."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF

from casino_trainer.core.chips import FULL_RACK
from casino_trainer.core.money import Cents

WIDTH, HEIGHT = 1200, 500  # the least room, in the felt's own units
CHIP_KEYS = dict(zip(FULL_RACK, "QASDFGHJKL", strict=True))


@dataclass(frozen=True)
class Room:
    """The felt's size in its own units, and the places of its fixtures."""

    width: float
    height: float
    shared: bool = False  # one layout for everyone fills it: the table is squarer, and has no cards

    @property
    def sheet(self) -> QRectF:
        """Where a shared layout is printed."""
        return QRectF(29, 55, self.width - 280, self.height - 130)

    @property
    def rack(self) -> QRectF:
        return QRectF(self.width / 2 - 243, self.height - 72, 486, 72)

    @property
    def shuffler(self) -> QRectF:
        return QRectF(self.rack.right() + 14, self.height - 68, 88, 62)

    @property
    def tray(self) -> QRectF:
        return QRectF(self.rack.left() - 102, self.height - 68, 88, 62)

    @property
    def spare(self) -> float:
        """The height beyond the least."""
        return self.height - HEIGHT

    @property
    def printing(self) -> float:
        """The level of the game's name."""
        return 250 + self.spare * 0.55

    @property
    def below_seats(self) -> float:
        """The level that no seat reaches."""
        return 274 + self.spare * 0.7

    def chip(self, chip: Cents) -> QRectF:
        return QRectF(self.rack.left() + 8 + 47 * FULL_RACK.index(chip), self.rack.top(), 47, 72)
