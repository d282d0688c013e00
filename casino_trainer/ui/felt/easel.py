"""What every part of the felt is drawn with."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from casino_trainer.core.chips import Rack
from casino_trainer.core.money import Cents
from casino_trainer.engine.views import TablePart
from casino_trainer.ui.shell.preferences import Preferences

PRINT = "#f0dc9e"  # the ink on the felt
SHADE, DARK = QColor(0, 0, 0, 150), QColor(8, 14, 13, 225)

# Given a card and its resting place: where it is now, or None if it is yet to leave the shuffler.
type Flight = Callable[[TablePart, QRectF], QRectF | None]


class Easel(NamedTuple):
    painter: QPainter
    preferences: Preferences
    rack: Rack
    colours: Mapping[Cents, str]
    flight: Flight
