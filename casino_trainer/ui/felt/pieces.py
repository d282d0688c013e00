"""The parts of the table that move: seats, cards and bets."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPixmap

from casino_trainer.core.chips import FULL_RACK, STACK_HEIGHT
from casino_trainer.core.money import dollars
from casino_trainer.engine.views import TAKEN
from casino_trainer.ui.felt import brush
from casino_trainer.ui.felt.brush import box, keycap, pill, text
from casino_trainer.ui.felt.card_art import draw_card
from casino_trainer.ui.felt.chip_art import chips_for, draw_stack
from casino_trainer.ui.felt.furniture import PRINT
from casino_trainer.ui.felt.scene import CHIP_KEYS, Circle, Place, Room, Row, Scene
from casino_trainer.ui.shell.preferences import Preferences
from casino_trainer.ui.widgets import theme

RAISE = 16  # how far a chosen card stands out of the hand
_RING_MARGIN = 2
_SHADE, _DARK = QColor(0, 0, 0, 150), QColor(8, 14, 13, 225)

# Given a row's name, a card's place in it and its resting place: where it is now, or None if it is yet to leave.
Flight = Callable[[int | str, int, QRectF], QRectF | None]


@dataclass(frozen=True)
class Pieces:
    painter: QPainter
    scene: Scene
    preferences: Preferences
    flight: Flight

    def seat(self, number: int, place: Place) -> None:
        painter, seat, rect = self.painter, place.seat, place.rect
        marked = number == self.scene.seat or number in self.scene.chosen_seats
        mark = theme.GOLD if number == self.scene.seat else theme.TEXT
        if marked:
            box(painter, rect, 12, theme.tint("#ffffff", 24), mark, 2)
        words = [seat.name, *([dollars(seat.stack)] if seat.stack is not None else [])]
        plate = QPointF(rect.center().x(), rect.top() + 12)
        colour, fill = (theme.INK, QColor(mark)) if marked else (theme.MUTED if seat.out else theme.TEXT, _SHADE)
        key = self.scene.seat_keys.get(number)
        name = pill(
            painter, plate, " · ".join(words), 11, colour, fill, rect.width() - 44 * bool(key or seat.button)
        )
        if key:
            keycap(painter, QRectF(name.left() - 21, rect.top() + 3, 18, 18), key)
        if seat.button:
            pill(painter, QPointF(name.right() + 12, plate.y()), "D", 11, theme.INK, "#ffffff")
        self.cards(number, place.hand)
        if seat.out and place.hand.rects:
            box(painter, place.hand.rects[0].united(place.hand.rects[-1]), 4, theme.tint("#0b4a31", 165))
        painter.setOpacity(0.4 if seat.out else 1)
        if place.aside:
            self.cards(f"aside {number}", place.aside)
            self._caption(place.aside, 9, place.aside.rects[0].bottom() + 9)
        for circle in place.circles:
            self.bet(circle, number == self.scene.seat)
        painter.setOpacity(1)
        if seat.status:
            pill(painter, QPointF(plate.x(), place.status_level), seat.status, 11, theme.TEXT, _DARK, rect.width())

    def row(self, row: Row) -> None:
        """A row of the working area, with its caption or its cards' notes."""
        self.cards("close" if row.close_up else row.label, row)
        if not row.rects:
            return
        below = row.rects[0].bottom() + 13
        notes = self.scene.card_notes if row.close_up else ()
        for rect, note in zip(row.rects, notes, strict=False):
            if note:
                pill(self.painter, QPointF(rect.center().x(), below), note, 12, theme.GOLD, _SHADE, rect.width())
        if not notes:
            self._caption(row, 12, below)

    def cards(self, name: int | str, row: Row) -> None:
        for number, (card, resting) in enumerate(zip(row.cards, row.rects, strict=True)):
            if rect := self.flight(name, number, resting):
                if row.close_up and number in self.scene.raised:
                    rect = rect.translated(0, -RAISE)
                    box(self.painter, rect.adjusted(-3, -3, 3, 3), 9, theme.GOLD)
                fanned = number + 1 < len(row.rects) and row.rects[number + 1].left() < resting.right() - 4
                draw_card(self.painter, rect, card, self.preferences.four_colour, fanned)

    def bet(self, circle: Circle, active: bool) -> None:
        painter, (spot, centre, width) = self.painter, circle
        close = width > 56
        marked = active and spot.name == self.scene.bet
        ring = QRectF(centre.x() - width * 0.46, centre.y() - width * 0.33, width * 0.92, width * 0.7)
        printed = _ring(ring.width(), ring.height(), spot.bonus, marked, brush.device_scale(painter))
        brush.place(painter, ring.topLeft() - QPointF(_RING_MARGIN, _RING_MARGIN), printed)
        size = 12 if close else 10
        label = QRectF(centre.x() - width * 0.49, ring.bottom() + 2, width * 0.98, size * 1.3)
        text(painter, label, spot.label, size, theme.GOLD if marked else theme.tint(PRINT, 225), bold=marked)
        chips, paid = spot.chips or chips_for(spot.amount, self.scene.rack), chips_for(spot.paid, self.scene.rack)
        chips = chips if close else chips[:STACK_HEIGHT]
        tallest = width * (1.15 if close else 0.46)
        # A payout stands beside its bet, never on it, so that the two can be compared.
        chip_width, aside = (width * 0.43, width * 0.215) if chips and paid else (width * 0.7, 0)
        opacity = painter.opacity()
        painter.setOpacity(opacity * (0.25 if spot.note == TAKEN else 1))
        base = width * (-0.12 if spot.paid and not close else 0.04)
        draw_stack(painter, centre + QPointF(-aside, base), chips, chip_width, tallest)
        painter.setOpacity(opacity)
        draw_stack(painter, centre + QPointF(aside, base), paid, chip_width, tallest)
        if spot.amount and not spot.chips and (self.preferences.show_amounts or sum(chips) != spot.amount):
            figure = label.translated(0, size * 1.25)
            text(painter, figure, dollars(spot.amount), size + close, theme.TEXT, bold=True)
        if note := f"+{dollars(spot.paid)}" if spot.paid else spot.note:
            colour = theme.RIGHT if spot.paid else theme.WRONG if note == TAKEN else theme.TEXT
            # Close up there is room over the chips, so that none is hidden.
            height = min(tallest, max(len(chips), len(paid)) * chip_width / 8) + chip_width * 0.28 + size
            level = centre.y() - height if close else ring.bottom() - size * 0.5
            pill(painter, QPointF(centre.x(), level), note, size, colour, _DARK, width)

    def notice(self, rect: QRectF) -> None:
        text(self.painter, rect, self.scene.view.notice, 54, theme.TEXT, bold=True)

    def rack_keys(self, room: Room) -> None:
        for chip in self.scene.rack:
            slot = room.chip(FULL_RACK.index(chip))
            key = QRectF(slot.center().x() - 9, slot.bottom() - 17, 18, 18)
            box(self.painter, key, 4, theme.INK)
            keycap(self.painter, key, CHIP_KEYS[chip])

    def card_count(self, rect: QRectF, name: str, count: int) -> None:
        """The edges of the cards in the shuffler or the tray, and how many there are."""
        for level in range((count + 5) // 6):
            edge = QRectF(rect.left() + 15, rect.top() + 32 - level * 2.7, rect.width() - 30, 1.8)
            self.painter.fillRect(edge, QColor("#e9e4d6" if level % 3 < 2 else "#b8505b"))
        caption = QRectF(rect.left() + 3, rect.bottom() - 22, rect.width() - 6, 18)
        text(self.painter, caption, f"{name} {count}" if count else name, 11, "#cfd6d4")

    def _caption(self, row: Row, size: int, level: float) -> None:
        span = row.rects[0].united(row.rects[-1])
        rect = QRectF(span.left() - 12, level - size, span.width() + 24, size * 2)
        text(self.painter, rect, row.label, size, theme.GOLD if row.close_up else PRINT, bold=True)


@lru_cache(maxsize=16)
def _ring(width: float, height: float, bonus: bool, marked: bool, scale: float) -> QPixmap:
    edge, line = (QColor(theme.GOLD), 3.0) if marked else (theme.tint(PRINT, 170), 1.2)
    with brush.canvas(width + 2 * _RING_MARGIN, height + 2 * _RING_MARGIN, scale) as (pixmap, painter):
        rect, fill = QRectF(_RING_MARGIN, _RING_MARGIN, width, height), theme.tint(theme.GOLD, 110 * marked)
        box(painter, rect, height * (0.25 if bonus else 0.5), fill, edge, line)
    return pixmap


class Part(NamedTuple):
    """Something on the felt, which need be painted again only when its area or its looks change."""

    area: QRectF
    looks: object
    draw: Callable[..., None]  # a method of Pieces
    of: tuple[object, ...]  # its arguments


def parts(room: Room, scene: Scene) -> list[Part]:
    view = scene.view
    found = [
        Part(rect, count, Pieces.card_count, (rect, name, count))
        for rect, name, count in ((room.shuffler, "Shuffler", view.stub), (room.tray, "Discards", view.tray))
    ]
    for number, place in enumerate(room.places(view.seats)):
        marks = (number == scene.seat and [scene.bet], number in scene.chosen_seats, scene.seat_keys.get(number))
        found.append(Part(place.rect.adjusted(-2, -2, 2, 2), (place.seat, marks), Pieces.seat, (number, place)))
    if view.notice:
        rect = QRectF(120, 80, room.width - 240, 100)
        found.append(Part(rect, view.notice, Pieces.notice, (rect,)))
    rows, circles = room.middle(scene)
    for row in rows:
        if row.rects:
            area = row.rects[0].united(row.rects[-1]).adjusted(-12, -RAISE - 5, 12, 26)
            found.append(Part(area, (row, row.close_up and (scene.raised, scene.card_notes)), Pieces.row, (row,)))
    for circle in circles:
        beside = circle.width * 0.4 * (len(circle.spot.chips) // STACK_HEIGHT) + 1
        area = circle.rect.adjusted(-beside, -circle.width - 16, beside, 32)
        found.append(Part(area, (circle.spot, circle.spot.name == scene.bet), Pieces.bet, (circle, True)))
    keys = QRectF(room.rack.left(), room.rack.bottom() - 19, room.rack.width(), 23)
    return found + [Part(keys, scene.rack, Pieces.rack_keys, (room,))] * scene.rack_keys
