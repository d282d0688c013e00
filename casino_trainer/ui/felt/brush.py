"""Drawing helpers for the felt, which is laid out in its own units and scaled to the window."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QPixmap

from casino_trainer.ui.widgets import theme

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_UNCLIPPED = Qt.TextFlag.TextDontClip.value
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing


@contextmanager
def canvas(
    width: float, height: float, scale: float, ground: str = "transparent"
) -> Iterator[tuple[QPixmap, QPainter]]:
    """A pixmap of `scale` pixels to the unit, and a painter on it. One with a `ground` is quicker to place."""
    pixmap = QPixmap(ceil(width * scale), ceil(height * scale))
    pixmap.fill(QColor(ground))
    with QPainter(pixmap) as painter:
        painter.setRenderHints(SMOOTH)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.scale(scale, scale)
        yield pixmap, painter


def device_scale(painter: QPainter) -> float:
    return painter.deviceTransform().m11()


def place(painter: QPainter, corner: QPointF, pixmap: QPixmap) -> None:
    """Draw a pixmap that was made at the painter's scale, pixel for pixel, so that it stays sharp."""
    scale = device_scale(painter)
    painter.save()
    painter.scale(1 / scale, 1 / scale)
    painter.drawPixmap((corner * scale).toPoint(), pixmap)
    painter.restore()


@lru_cache(maxsize=2048)
def width_of(words: str, size: int, bold: bool = False) -> float:
    return QFontMetricsF(theme.font(size, bold)).horizontalAdvance(words)


def text(
    painter: QPainter,
    rect: QRectF,
    words: str,
    size: int,
    colour: str | QColor,
    *,
    bold: bool = False,
    align: Qt.AlignmentFlag = CENTRE,
) -> None:
    """One line of text, made smaller and at last elided rather than clipped."""
    least = ceil(size * 0.7)
    while size > least and width_of(words, size, bold) > rect.width():
        size -= 1
    font = theme.font(size, bold)
    if width_of(words, size, bold) > rect.width():
        words = QFontMetricsF(font).elidedText(words, Qt.TextElideMode.ElideRight, rect.width())
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(rect, align.value | _UNCLIPPED, words)
    painter.setPen(Qt.PenStyle.NoPen)


def paragraph(
    painter: QPainter, rect: QRectF, words: str, size: int, colour: str, *, align: Qt.AlignmentFlag = LEFT
) -> None:
    """Wrapped text, at the largest size up to `size` at which it all fits."""
    flags = align | Qt.TextFlag.TextWordWrap
    while size > 8:
        needed = QFontMetricsF(theme.font(size)).boundingRect(rect, flags, words)
        if needed.height() <= rect.height() and needed.width() <= rect.width():
            break
        size -= 1
    painter.setFont(theme.font(size))
    painter.setPen(QColor(colour))
    painter.drawText(rect, flags, words)
    painter.setPen(Qt.PenStyle.NoPen)


def box(
    painter: QPainter, rect: QRectF, radius: float, fill: str | QColor, edge: str | QColor = "", line: float = 1
) -> None:
    painter.setBrush(QColor(fill))
    painter.setPen(QPen(QColor(edge), line) if edge else QPen(Qt.PenStyle.NoPen))
    painter.drawRoundedRect(rect, radius, radius)
    painter.setPen(Qt.PenStyle.NoPen)


def pill(
    painter: QPainter, centre: QPointF, words: str, size: int, colour: str, fill: str | QColor, widest: float = 400
) -> QRectF:
    width, height = min(width_of(words, size, True) + size, widest), size * 1.5
    rect = QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)
    pixmap = _pill(words, size, colour, QColor(fill).name(QColor.NameFormat.HexArgb), width, device_scale(painter))
    place(painter, rect.topLeft(), pixmap)
    return rect


@lru_cache(maxsize=200)
def _pill(words: str, size: int, colour: str, fill: str, width: float, scale: float) -> QPixmap:
    rect = QRectF(0, 0, max(width, 1), size * 1.5)
    with canvas(rect.width(), rect.height(), scale) as (pixmap, painter):
        box(painter, rect, rect.height() / 2, fill)
        text(painter, rect.adjusted(2, 0, -2, 0), words, size, colour, bold=True)
    return pixmap


def keycap(painter: QPainter, rect: QRectF, key: str, colour: str = theme.GOLD) -> None:
    pixmap = _keycap(key, colour, rect.width(), rect.height(), device_scale(painter))
    place(painter, rect.topLeft() - QPointF(1, 1), pixmap)


@lru_cache(maxsize=200)
def _keycap(key: str, colour: str, width: float, height: float, scale: float) -> QPixmap:
    with canvas(width + 2, height + 2, scale) as (pixmap, painter):
        rect = QRectF(1, 1, width, height)
        box(painter, rect, height / 5, theme.tint("#000000", 50), theme.tint(colour, 150))
        text(painter, rect, key, round(height * 0.62), colour, bold=True)
    return pixmap
