"""What people say and signal: a player at a seat, and the floor person."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from casino_trainer.engine.views import Gesture, SeatView
from casino_trainer.ui.felt.brush import box, paragraph, text, width_of
from casino_trainer.ui.felt.easel import Easel
from casino_trainer.ui.widgets import theme

FLOOR_HEIGHT = 84
# A signal is described, not interpreted: what it means is the dealer's to know.
GESTURES: dict[Gesture, str] = {
    "tap": "Taps the felt",
    "wave": "Waves a hand",
    "one_finger": "One finger",
    "two_fingers": "Two fingers",
    "draw_line": "Draws a line",
}
_RAISED_FINGERS = {"tap": 1, "wave": 4, "one_finger": 1, "two_fingers": 2, "draw_line": 1}
_PAPER, _SKIN, _SIZE, _ICON = "#fffaf0", "#e9b98f", 12, 28


def spoken(seat: SeatView) -> str:
    return seat.says or (GESTURES[seat.gesture] if seat.gesture else "")


def bubble_rect(seat: SeatView, place: QRectF, widest: float, room: float) -> QRectF:
    """On the rail behind the seat, and within the table's width."""
    wanted = width_of(spoken(seat), _SIZE) + 20 + (_ICON if seat.gesture else 0)
    width, height = min(wanted, widest), 32 if wanted > widest else 27 if seat.gesture else 22
    left = max(2, min(place.center().x() - width / 2, room - width - 2))
    return QRectF(left, max(1, place.top() - height - 4), width, height)


def draw_bubble(easel: Easel, rect: QRectF, towards: float, words: str, gesture: Gesture | None) -> None:
    painter = easel.painter
    box(painter, rect, 9, _PAPER, "#3a2c20")
    _fill(
        painter,
        _PAPER,
        (towards - 6, rect.bottom() - 1),
        (towards + 6, rect.bottom() - 1),
        (towards, rect.bottom() + 6),
    )
    if gesture:
        _draw_hand(painter, QPointF(rect.left() + 19, rect.center().y()), gesture)
    paragraph(painter, rect.adjusted(9 + (_ICON if gesture else 0), 0, -7, 0), words, _SIZE, theme.INK)


def draw_floor(easel: Easel, rect: QRectF, words: str) -> None:
    """The floor person stands at the right of `rect`, and speaks into it."""
    painter = easel.painter
    bubble = rect.adjusted(0, 0, -62, 0)
    box(painter, bubble.translated(2, 3), 10, QColor(0, 0, 0, 80))
    box(painter, bubble, 10, _PAPER, "#3a2c20")
    level, edge = rect.center().y() - 5, bubble.right() - 1
    _fill(painter, _PAPER, (edge, level - 7), (edge, level + 7), (edge + 9, level))
    paragraph(painter, bubble.adjusted(10, 3, -8, -3), words, 14, theme.INK)
    painter.save()
    painter.translate(rect.right() - 27, level)
    _draw_suit(painter)
    painter.restore()
    name = QRectF(rect.right() - 51, level + 17, 48, 14)
    box(painter, name, 4, theme.GOLD)
    text(painter, name, "FLOOR", 10, theme.INK, bold=True)


def _draw_suit(painter: QPainter) -> None:
    frame = QPainterPath()
    frame.addEllipse(QPointF(), 25, 25)
    painter.fillPath(frame, QColor("#56707c"))
    painter.save()
    painter.setClipPath(frame, Qt.ClipOperation.IntersectClip)
    painter.setBrush(QColor("#1b2130"))
    painter.drawRoundedRect(QRectF(-20, 5, 40, 34), 11, 11)
    _fill(painter, "#ffffff", (-7, 5), (7, 5), (0, 21))
    _fill(painter, "#b3202c", (-2, 7), (2, 7), (2.5, 16), (0, 21), (-2.5, 16))
    painter.setBrush(QColor("#3b2a20"))
    painter.drawEllipse(QPointF(0, -9), 10, 10)
    painter.setBrush(QColor(_SKIN))
    painter.drawEllipse(QPointF(0, -4.5), 8.5, 10)
    painter.restore()
    painter.strokePath(frame, QPen(QColor(theme.GOLD), 2))


def _draw_hand(painter: QPainter, centre: QPointF, gesture: Gesture) -> None:
    painter.save()
    painter.translate(centre)
    line = QPen(QColor(theme.INK), 1.1, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)
    painter.setPen(line)
    if gesture == "tap":
        painter.drawLines(
            [
                QPointF(*point)
                for point in ((-2, 9), (-6, 7), (-2, 11), (-7, 11), (9, 9), (13, 7), (9, 11), (14, 11))
            ]
        )
    elif gesture == "wave":
        for left, start in ((-14, 130), (2, -50)):
            painter.drawArc(QRectF(left, -9, 12, 16), start * 16, 100 * 16)
    elif gesture == "draw_line":
        painter.drawLine(QPointF(-13, 11.5), QPointF(13, 11.5))
    if gesture in ("tap", "draw_line"):
        painter.rotate(180)
    hand = QPainterPath()
    hand.addRoundedRect(QRectF(-6, -1, 13, 12), 4, 4)
    painter.setPen(QPen(QColor("#6b4526"), 0.8))
    painter.setBrush(QColor(_SKIN))
    for finger in range(4):
        top = -11 + abs(finger - 1) if finger < _RAISED_FINGERS[gesture] else -3
        painter.drawRoundedRect(QRectF(-6 + finger * 3.25, top, 3.25, 5 - top), 1.6, 1.6)
    painter.drawRoundedRect(QRectF(-9, 1, 5, 7), 2.2, 2.2)
    painter.drawPath(hand)
    painter.restore()


def _fill(painter: QPainter, colour: str, *corners: tuple[float, float]) -> None:
    painter.setBrush(QColor(colour))
    painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
