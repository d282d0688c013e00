"""The hand chart, drawn with the felt's own cards."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from casino_trainer.core.cards import parse_cards
from casino_trainer.ui.felt import brush
from casino_trainer.ui.felt.card_art import ASPECT, draw_card
from casino_trainer.ui.widgets import theme

_COLUMNS, _CARD, _GAP, _NAME = 3, 48, 4, 24


class HandChart(QWidget):
    """Read down each column, from the best hand."""

    def __init__(self, chart: Mapping[str, str], four_colour: bool) -> None:
        super().__init__()
        self._hands = [(name, parse_cards(cards)) for name, cards in chart.items()]
        self._four_colour = four_colour
        self.setAccessibleName("Hand chart")
        told = (f"{name}: {', '.join(card.name for card in cards)}." for name, cards in self._hands)
        self.setAccessibleDescription(" ".join(told))

    def paintEvent(self, event: QPaintEvent) -> None:
        rows = -(-len(self._hands) // _COLUMNS)
        width = max(5, *(len(cards) for _, cards in self._hands)) * (_CARD + _GAP) + 30
        height = _NAME + _CARD * ASPECT + 12
        scale = min(self.width() / (width * _COLUMNS), self.height() / (height * rows))
        with QPainter(self) as painter:
            painter.setRenderHints(brush.SMOOTH)
            painter.translate((self.width() - scale * (width * _COLUMNS - 30)) / 2, 0)
            painter.scale(scale, scale)
            for place, (name, cards) in enumerate(self._hands):
                left, top = place // rows * width, place % rows * height
                brush.text(
                    painter, QRectF(left, top, width - 10, _NAME), name, 14, theme.GOLD, bold=True, align=brush.LEFT
                )
                for number, card in enumerate(cards):
                    face = QRectF(left + number * (_CARD + _GAP), top + _NAME, _CARD, _CARD * ASPECT)
                    draw_card(painter, face, card, self._four_colour)
