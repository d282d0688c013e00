"""Cards to look at and to click: the felt with a decision laid out, the deck, and a small row."""

from collections import Counter
from collections.abc import Iterator, Mapping

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QRadialGradient
from PySide6.QtWidgets import QSizePolicy, QWidget

from casino_trainer.core.cards import JOKER, RANKS, Card, Cards, show
from casino_trainer.ui.analyzer.decisions import HAND, Laid
from casino_trainer.ui.felt import brush
from casino_trainer.ui.felt.card_art import ASPECT, draw_card
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets import theme

_PITCH, _ZONE_GAP = 1.1, 0.5  # in card widths
_LABEL, _MARGIN, _WIDEST = 22, 10, 190


class _CardView(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state

    def _draw(self, painter: QPainter, rect: QRectF, card: Card, opacity: float = 1) -> None:
        painter.setOpacity(opacity)
        draw_card(painter, rect, card, self._state.preferences.four_colour)
        painter.setOpacity(1)


class HandStrip(_CardView):
    """Each zone's places, with the cards that the chosen play throws marked."""

    clicked = Signal(str, int)  # a zone, and a place in it

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._room: Mapping[str, int] = {}
        self._laid: Laid = {}
        self._next = ""
        self._thrown: Cards = ()
        self._word = ""
        self.setMinimumHeight(96)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip("Click a card to put it back, or an empty place to fill it next")

    def lay(self, room: Mapping[str, int], laid: Laid, next_zone: str) -> None:
        self._room, self._laid, self._next = room, laid, next_zone
        self.setAccessibleName("; ".join(f"{zone}: {show(cards) or 'none'}" for zone, cards in laid.items()))
        self.mark_thrown(())

    def mark_thrown(self, cards: Cards, word: str = "") -> None:
        self._thrown, self._word = cards, word
        self.update()

    def places(self) -> Iterator[tuple[str, int, QRectF]]:
        across = sum(self._room.values()) * _PITCH + (len(self._room) - 1) * _ZONE_GAP - (_PITCH - 1)
        tallest = self.height() - _LABEL - 2 * _MARGIN
        width = min((self.width() - 4 * _MARGIN) / max(across, 1), tallest / ASPECT, _WIDEST)
        left, top = (self.width() - across * width) / 2, (self.height() + _LABEL - 4 - width * ASPECT) / 2
        for zone, room in self._room.items():
            for place in range(room):
                yield zone, place, QRectF(left + place * _PITCH * width, top, width, width * ASPECT)
            left += (room * _PITCH + _ZONE_GAP) * width

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for zone, place, rect in list(self.places()):
            if rect.contains(event.position()):
                self.clicked.emit(zone, place)

    def paintEvent(self, event: QPaintEvent) -> None:
        cloth = QRadialGradient(QRectF(self.rect()).center(), self.width() * 0.65)
        cloth.setColorAt(0, QColor("#1b7350"))
        cloth.setColorAt(1, QColor("#0d412e"))
        thrown = Counter(self._thrown)
        with QPainter(self) as painter:
            painter.setRenderHints(brush.SMOOTH)
            painter.setBrush(cloth)
            painter.setPen(QPen(theme.tint(theme.GOLD, 90), 1))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 12, 12)
            for zone, place, rect in self.places():
                cards, span = self._laid[zone], (self._room[zone] - 1) * _PITCH * rect.width()
                if not place:
                    heading = QRectF(rect.left() - 30, rect.top() - _LABEL, span + rect.width() + 60, _LABEL - 4)
                    brush.text(painter, heading, zone.upper(), 11 + (rect.width() > 90) * 3, theme.GOLD, bold=True)
                if place >= len(cards):
                    self._empty(painter, rect, (zone, place) == (self._next, len(cards)))
                elif zone == HAND and thrown[cards[place]]:
                    thrown[cards[place]] -= 1
                    self._draw(painter, rect, cards[place], 0.5)
                    centre, size = QPointF(rect.center().x(), rect.bottom() - 12), 10 + int(rect.width() / 30)
                    brush.pill(painter, centre, self._word, size, theme.TEXT, theme.INK, rect.width() + 2)
                else:
                    self._draw(painter, rect, cards[place])

    def _empty(self, painter: QPainter, rect: QRectF, is_next: bool) -> None:
        edge = theme.tint(theme.GOLD, 255 if is_next else 80)
        brush.box(painter, rect, rect.width() / 11, theme.tint("#000000", 45), edge, 2 if is_next else 1)
        if is_next:
            brush.text(painter, rect, "+", round(rect.width() / 2.5), theme.GOLD)


class Deck(_CardView):
    """Every card of a game's deck, a suit to a row. Those on the felt leave a gap."""

    clicked = Signal(object, bool)  # a card, and whether it is on the felt

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._jokers = 0
        self._laid: Laid = {}
        self.setAccessibleName("The deck. Click a card, or type it in the field above")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumSize(380, 150)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def lay(self, jokers: int, laid: Laid) -> None:
        self._jokers, self._laid = jokers, laid
        self.update()

    def places(self) -> Iterator[tuple[Card, bool, QRectF]]:
        rows = [[Card(rank, suit) for rank in reversed(RANKS)] for suit in (3, 2, 0, 1)]
        for cards in rows[: self._jokers]:
            cards.append(JOKER)
        pitch = self.width() / len(rows[0])
        width = min(pitch / _PITCH, self.height() / len(rows) / (ASPECT + _PITCH - 1))
        drop = min(self.height() / len(rows), width * (ASPECT + 0.25))
        left, top = (pitch - width) / 2, (self.height() - drop * (len(rows) - 1) - width * ASPECT) / 2
        taken = Counter(card for cards in self._laid.values() for card in cards)
        for line, cards in enumerate(rows):
            for place, card in enumerate(cards):
                yield card, taken[card] > 0, QRectF(left + place * pitch, top + line * drop, width, width * ASPECT)
                taken[card] -= 1

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for card, taken, rect in list(self.places()):
            if rect.contains(event.position()):
                self.clicked.emit(card, taken)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for card, taken, rect in self.places():
                self._draw(painter, rect, card, 0.14 if taken else 1)


class CardRow(_CardView):
    """A few small cards, such as a rule's example."""

    def __init__(self, state: AppState, cards: Cards, width: int) -> None:
        super().__init__(state)
        self._cards, self._size = cards, width
        self.setAccessibleName(f"Example: {', '.join(card.name for card in cards) or 'none'}")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    @property
    def _width(self) -> int:
        return theme.px(self._size)

    def sizeHint(self) -> QSize:
        return QSize(len(self._cards) * (self._width + 2), round(self._width * ASPECT) + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for place, card in enumerate(self._cards):
                self._draw(painter, QRectF(place * (self._width + 2), 0, self._width, self._width * ASPECT), card)
