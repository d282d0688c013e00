"""The felt as a widget: scaling, the slide of new cards, the cover, and clicks."""

from PySide6.QtCore import QEasingCurve, QPointF, QRect, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from casino_trainer.core.cards import Card
from casino_trainer.core.chips import FULL_RACK, Rack
from casino_trainer.core.money import dollars
from casino_trainer.engine.views import Faces, Panel, TableView
from casino_trainer.ui.felt import brush, furniture
from casino_trainer.ui.felt.pieces import RAISE, Part, Pieces, parts
from casino_trainer.ui.felt.scene import HEIGHT, WIDTH, Room, Scene
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets import theme

SLIDE_MS = 220


class Felt(QWidget):
    seat_clicked = Signal(int)
    spot_clicked = Signal(str)  # a spot of the marked seat, or a pot
    card_clicked = Signal(int)  # a close-up card, by its place in the hand
    chip_clicked = Signal(object)
    clicked = Signal()  # anywhere that is none of those
    came_to_rest = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.scene = Scene(TableView(""))
        self._parts: list[Part] = []
        self._cover: tuple[str, str] | None = None
        self._arriving: dict[tuple[int | str, int], int] = {}
        self._slide = QVariantAnimation(self)
        self._slide.setStartValue(0.0)
        self._slide.setEndValue(1.0)
        self._slide.setDuration(SLIDE_MS)
        self._slide.valueChanged.connect(lambda _: self.update())
        self._slide.finished.connect(self.update)
        self._slide.finished.connect(self.came_to_rest)
        self.setAccessibleName("The table")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(WIDTH * 6 // 10, HEIGHT * 6 // 10)
        state.preferences_changed.connect(self.update)

    @property
    def moving(self) -> bool:
        return self._slide.state() == QVariantAnimation.State.Running

    def show_scene(self, scene: Scene, *, slide: bool = False, fresh: bool = False) -> None:
        """With `slide`, the cards that are new come from the shuffler: all of them, if the deal is `fresh`."""
        before, self.scene = self.scene, scene
        was_moving, had = self.moving, self._parts
        self._parts = parts(self._room, scene)
        self._slide.stop()
        if slide and self._state.preferences.animations:
            self._arriving = {
                card: order
                for order, card in enumerate(_new_cards(TableView("") if fresh else before.view, scene, fresh))
            }
            if self._arriving:
                self._slide.start()
        self.setAccessibleDescription(_in_words(scene))
        if was_moving or self.moving or _printing(before) != _printing(scene):
            self.update()
            return
        # Most keys change one seat, and painting only that is what keeps them within a frame.
        for one, other in ((had, self._parts), (self._parts, had)):
            looks = {part.area.getRect(): part.looks for part in other}
            for part in one:
                if looks.get(part.area.getRect()) != part.looks:
                    self.update(self._pixels(part.area))

    def cover(self, heading: str = "", advice: str = "") -> None:
        """Hide the cards and bets behind a notice. With no heading, show them again."""
        self._cover = (heading, advice) if heading else None
        self.update()

    def point_of(self, kind: str, value: object) -> QPointF:
        """Where a "seat", "spot", "card" or "chip" lies in the widget."""
        return next(rect for *target, rect in self._targets() if target == [kind, value]).center() * self._scale

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._parts = parts(self._room, self.scene)

    def paintEvent(self, event: QPaintEvent) -> None:
        title, legend, placard, rack = _printing(self.scene)
        stale = event.region()
        with QPainter(self) as painter:
            painter.setRenderHints(brush.SMOOTH)
            painter.scale(self._scale, self._scale)
            scale, placard = brush.device_scale(painter), () if self._cover else placard
            brush.place(painter, QPointF(), furniture.backdrop(self._room, scale, title, legend, placard, rack))
            if self._cover:
                self._paint_cover(painter, *self._cover)
                return
            pieces = Pieces(painter, self.scene, self._state.preferences, self._flight)
            for part in self._parts:
                if stale.intersects(self._pixels(part.area)):
                    part.draw(pieces, *part.of)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position() * (1 / self._scale)
        signals = {"seat": self.seat_clicked, "spot": self.spot_clicked, "card": self.card_clicked}
        for kind, value, rect in () if self._cover else self._targets():
            if rect.contains(point):
                signals.get(kind, self.chip_clicked).emit(value)
                return
        self.clicked.emit()

    @property
    def _scale(self) -> float:
        return min(self.width() / WIDTH, self.height() / HEIGHT)

    @property
    def _room(self) -> Room:
        return Room(self.width() / self._scale, self.height() / self._scale)

    def _pixels(self, area: QRectF) -> QRect:
        return QRectF(area.topLeft() * self._scale, area.size() * self._scale).toAlignedRect()

    def _targets(self) -> list[tuple[str, object, QRectF]]:
        room, scene = self._room, self.scene
        rows, circles = room.middle(scene)
        places = room.places(scene.view.seats)
        circles += places[scene.seat].circles if scene.seat is not None else []
        hand = next((row.rects for row in rows if row.close_up), [])
        return [
            *(("chip", chip, room.chip(FULL_RACK.index(chip))) for chip in scene.rack),
            *(("card", number, rect.adjusted(0, -RAISE, 0, 0)) for number, rect in enumerate(hand)),
            *(("spot", circle.spot.name, circle.rect) for circle in circles),
            *(("seat", number, place.rect) for number, place in enumerate(places)),
        ]

    def _flight(self, row: int | str, number: int, resting: QRectF) -> QRectF | None:
        if not self.moving or (row, number) not in self._arriving:
            return resting
        leaves = 0.45 * self._arriving[row, number] / len(self._arriving)
        share = min(1, (self._slide.currentValue() - leaves) / 0.55)
        if share <= 0:
            return None
        left = 1 - QEasingCurve(QEasingCurve.Type.OutCubic).valueForProgress(share)
        return resting.translated((self._room.shuffler.center() - resting.center()) * left)

    def _paint_cover(self, painter: QPainter, heading: str, advice: str) -> None:
        room = self._room
        painter.fillRect(QRectF(0, 0, room.width, room.height), QColor(0, 0, 0, 110))
        notice = QRectF(room.width / 2 - 310, room.height / 2 - 90, 620, 160)
        brush.box(painter, notice, 14, theme.PANEL, theme.GOLD, 1.5)
        brush.text(painter, notice.adjusted(20, 18, -20, -100), heading, 24, theme.TEXT, bold=True)
        brush.paragraph(painter, notice.adjusted(24, 64, -24, -14), advice, 15, theme.MUTED, align=brush.CENTRE)


def _printing(scene: Scene) -> tuple[str, str, tuple[Panel, ...], Rack]:
    return scene.view.title, scene.view.legend, scene.view.placard, scene.rack


def _new_cards(before: TableView, scene: Scene, fresh: bool) -> list[tuple[int | str, int]]:
    view = scene.view
    new: list[tuple[int | str, int]] = []
    drawn = before.stub - view.stub
    for number, seat in enumerate(view.seats):
        had = before.seats[number] if number < len(before.seats) else None
        places = _changed(had.cards if had else (), seat.cards)
        if had and not places and drawn > 0 and seat.status != had.status and None in seat.cards:
            places = list(range(len(seat.cards)))[-drawn:]  # face down, only the count shows what was drawn
        new += [(number, place) for place in places]
        if number == scene.seat and (fresh or drawn > 0):
            new += [("close", place) for place in places]
    zones = {zone.label: zone.cards for zone in before.zones}
    return new + [
        (zone.label, place) for zone in view.zones for place in _changed(zones.get(zone.label, ()), zone.cards)
    ]


def _changed(had: Faces, has: Faces) -> list[int]:
    """The places of cards that came from the shuffler, as against those that were only turned over."""
    return [n for n, card in enumerate(has) if n >= len(had) or (had[n] and card and card not in had)]


def _in_words(scene: Scene) -> str:
    """The working area, for a screen reader."""

    def name(card: Card | None) -> str:
        return card.name if card else "face down"

    seats = scene.view.seats if scene.seat is None else [scene.view.seats[scene.seat]]
    rows = [(seat.name, seat.cards) for seat in seats] + [(zone.label, zone.cards) for zone in scene.view.zones]
    spots = [spot for seat in seats for spot in seat.spots if spot.amount] + list(scene.view.pots)
    return ". ".join(
        [f"{label}: {', '.join(map(name, cards))}" for label, cards in rows if cards]
        + [f"{spot.label}: {', '.join(map(dollars, spot.chips or [spot.amount]))}" for spot in spots]
    )
