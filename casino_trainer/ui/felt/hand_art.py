"""Rows of cards, with their marks and captions."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPolygonF

from casino_trainer.core.cards import SUIT_SYMBOLS
from casino_trainer.engine.views import CardMark
from casino_trainer.ui.felt.brush import box, pill, text, width_of
from casino_trainer.ui.felt.card_art import draw_card
from casino_trainer.ui.felt.easel import DARK, PRINT, SHADE, Easel
from casino_trainer.ui.felt.laid_out import LaidCards, marks_of
from casino_trainer.ui.widgets import theme

RAISE = 16  # how far a chosen card stands out of the hand
_LABEL_SIZE = 12


def draw_row(easel: Easel, row: LaidCards, raised: frozenset[int], notes: Sequence[str], out: bool) -> None:
    painter, marks = easel.painter, marks_of(row.zone)
    if not marks:
        box(painter, row.rect, row.rect.width() / 10, theme.tint("#000000", 28), theme.tint(PRINT, 170), 1.3)
    if row.zone.active:
        box(painter, row.rect.adjusted(-3, -3, 4, 4), 6, theme.tint(theme.GOLD, 120), theme.GOLD, 1.5)
    for place, (card, mark) in enumerate(zip(row.zone.cards, marks, strict=True)):
        if not (rect := easel.flight(row.part._replace(card=place), lifted_rect(row, place, place in raised))):
            continue
        radius = min(rect.width(), rect.height()) / 10
        if place in raised or mark.label:
            box(painter, rect.adjusted(-3, -3, 3, 3), radius + 2, theme.GOLD)
        showing = _showing(row, place)
        draw_card(painter, rect, card, easel.preferences.four_colour, showing < rect.width() * 0.93)
        if out or mark.dimmed:
            box(painter, rect, radius, theme.tint("#0b4a31", 165 if out else 135))
        if mark.becomes:
            _draw_becomes(easel, QRectF(rect.left(), rect.top(), showing, rect.height()), mark)
    below = row.rect.bottom() + (13 if row.close_up else 9)
    for place, note in enumerate(notes[: len(marks)]):
        if note:
            width = _showing(row, place)
            pill(painter, QPointF(row.rects[place].left() + width / 2, below), note, 12, theme.GOLD, SHADE, width)
    if not notes:
        _draw_caption(easel, row, below)


def lifted_rect(row: LaidCards, place: int, raised: bool = False) -> QRectF:
    rect = row.rects[place]
    lift = min(rect.width() * 0.13, row.headroom) if marks_of(row.zone)[place].lifted else 0
    return rect.translated(0, -RAISE if raised else -lift)


def label_rect(row: LaidCards, place: int) -> QRectF:
    """The room for a card's label, over the part of the card that shows."""
    card = lifted_rect(row, place)
    width = width_of(marks_of(row.zone)[place].label, _LABEL_SIZE, True) + _LABEL_SIZE + 2
    return QRectF(card.left() + (_showing(row, place) - width) / 2, card.top() - 27, width, 26)


def draw_label(easel: Easel, rect: QRectF, words: str) -> None:
    middle = rect.center().x()
    pill(easel.painter, QPointF(middle, rect.top() + 10), words, _LABEL_SIZE, theme.INK, theme.GOLD)
    easel.painter.setBrush(QColor(theme.GOLD))
    corners = ((middle - 6, rect.top() + 18), (middle + 6, rect.top() + 18), (middle, rect.bottom()))
    easel.painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))


def _showing(row: LaidCards, place: int) -> float:
    """The width of a card that the next leaves uncovered."""
    rect, after = row.rects[place], row.rects[place + 1 : place + 2]
    return min([rect.width(), *(other.left() - rect.left() for other in after if other.left() > rect.left())])


def _draw_becomes(easel: Easel, showing: QRectF, mark: CardMark) -> None:
    size = max(10, round(showing.height() * 0.19))
    badge = QRectF(showing.left() + 2, showing.bottom() - size * 1.5 - 3, showing.width() - 4, size * 1.5)
    box(easel.painter, badge, size / 3, "#fffdf5", theme.GOLD, 1.5)
    words = f"= {mark.becomes}" if width_of(f"= {mark.becomes}", size, True) < badge.width() - 4 else mark.becomes
    words = words if width_of(words, 10, True) < badge.width() else words.rstrip(SUIT_SYMBOLS)
    colour = "#cc1f2d" if mark.becomes[-1] in "♥♦" else theme.INK
    text(easel.painter, badge.adjusted(1, 0, -1, 0), words, size, colour, bold=True)


def _draw_caption(easel: Easel, row: LaidCards, level: float) -> None:
    """The row's label, and beside it its total. Where both do not fit, a label close up goes over the cards."""
    label, caption = row.zone.label, row.zone.caption
    size, large = (12, 13) if row.close_up else (9, 10)
    ink = theme.GOLD if row.close_up and row.part.kind == "hand" else PRINT
    name = width_of(label, size, True) + 5 if label else 0
    total = width_of(caption, large, True) + large if caption else 0
    if caption and name + total > row.room:
        name = 0
        if row.close_up and not any(mark.label for mark in row.zone.marks):
            top = min([row.rect.top(), *(lifted_rect(row, place).top() for place in range(len(row.zone.cards)))])
            over = QRectF(row.rect.center().x() - row.room / 2, top - 18, row.room, 16)
            text(easel.painter, over, label, size, ink, bold=True)
    name, total = min(name, row.room), min(total, row.room)
    left = row.rect.center().x() - (name + total) / 2
    if name:
        text(easel.painter, QRectF(left, level - size, name, size * 2), label, size, ink, bold=True)
    if caption:
        colours = (theme.INK, QColor(theme.GOLD)) if row.zone.active else (theme.TEXT, DARK)
        pill(easel.painter, QPointF(left + name + total / 2, level), caption, large, *colours, row.room)
