"""The felt as a widget: scaling, the slide of new cards, the cover, clicks and dragged chips."""

from dataclasses import replace

from PySide6.QtCore import QEasingCurve, QPointF, QRect, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from casino_trainer.core.chips import COLOUR_SETS, Stack
from casino_trainer.core.money import Cents
from casino_trainer.engine.views import Faces, TablePart, TableView
from casino_trainer.training.display import MarkedTable
from casino_trainer.ui.felt import brush, furniture, placard
from casino_trainer.ui.felt.chip_art import draw_chip
from casino_trainer.ui.felt.description import in_words
from casino_trainer.ui.felt.easel import Easel
from casino_trainer.ui.felt.laid_out import Target, hands_of, staked
from casino_trainer.ui.felt.parts import Arrangement
from casino_trainer.ui.felt.scene import HEIGHT, WIDTH, Room
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets import theme

SLIDE_MS = 220
_BET_PARTS = ("spot", "place")  # where a dragged chip may be dropped


class Felt(QWidget):
    """A click sends `part_clicked` if it hit anything, and then exactly one of the five signals that follow it."""

    part_clicked = Signal(object)  # the TablePart
    seat_clicked = Signal(int)
    spot_clicked = Signal(str)  # a spot of the marked seat, or a pot
    card_clicked = Signal(int)  # a close-up card, by its place in the hand
    chip_clicked = Signal(object)
    clicked = Signal()  # anywhere that is none of those
    chip_dropped = Signal(object, object)  # a chip dragged from the rack, and the TablePart of the spot
    came_to_rest = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.scene = MarkedTable(TableView(""))
        self._page = 0
        self._broken_down: dict[TablePart, Stack] = {}
        self._arrangement = Arrangement(Room(WIDTH, HEIGHT), self.scene)
        self._printed = self._fixtures
        self._cover: tuple[str, str] | None = None
        self._held: tuple[Cents, QPointF] | None = None  # a chip under the button, and where it was taken
        self._dragged_to: QPointF | None = None
        self._arriving: dict[TablePart, int] = {}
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

    @property
    def broken_down(self) -> frozenset[TablePart]:
        """The spots that a click or `break_down` has cut into piles."""
        return frozenset(self._broken_down)

    @property
    def has_stacks(self) -> bool:
        """Whether `break_down` has anything to cut."""
        return any(part.seat in (None, self.scene.seat) for part in self._stacks())

    @property
    def placard_pages(self) -> int:
        return len(placard.pages(self._room, self.scene.view.placard))

    def show_scene(self, scene: MarkedTable, *, slide: bool = False, fresh: bool = False) -> None:
        """With `slide`, the cards that are new come from the shuffler: all of them, if the deal is `fresh`."""
        before, self.scene = self.scene, scene
        was_moving = self.moving
        self._slide.stop()
        if slide and self._state.preferences.animations:
            arriving = _new_cards(TableView("") if fresh else before.view, scene.view)
            self._arriving = {card: order for order, card in enumerate(arriving)}
            if self._arriving:
                self._slide.start()
        if self._broken_down:
            stacks = {} if fresh else self._stacks()
            self._broken_down = {
                part: chips
                for part, chips in self._broken_down.items()
                if stacks.get(part) == chips and (before.seat == scene.seat or part.seat == scene.seat)
            }
        if scene.view.placard != before.view.placard:
            self._page = 0
        if scene.view.highlights != before.view.highlights:
            self._turn_to_highlight()
        self.setAccessibleDescription(in_words(scene))
        self._arrange()
        if was_moving or self.moving:
            self.update()

    def break_down(self, part: TablePart | None = None) -> None:
        """Cut a spot's stack into piles by colour, or stack it again if it is cut.

        With no `part`: the marked bet, or else all the marked seat's bets, or else the pots.
        """
        stacks, scene = self._stacks(), self.scene
        owners = (scene.seat, None)
        marked = [[TablePart("spot", owner, scene.bet)] for owner in owners]
        choices = [[part]] if part else marked + [[p for p in stacks if p.seat == owner] for owner in owners]
        chosen = next(({p: stacks[p] for p in some} for some in choices if some and stacks.keys() >= set(some)), {})
        self._broken_down = {} if chosen.keys() <= self._broken_down.keys() else chosen
        self._arrange()

    def turn_placard(self) -> None:
        """Show the next page of a placard that has too many sections for one."""
        self._page = (self._page + 1) % self.placard_pages
        self._arrange()

    def cover(self, heading: str = "", advice: str = "") -> None:
        """Hide the cards and bets behind a notice. With no heading, show them again."""
        self._cover = (heading, advice) if heading else None
        self._held = self._dragged_to = None
        self.update()

    def point_of(self, kind: str, value: object) -> QPointF:
        """Where to click for a "seat", "spot", "card" or "chip" signal with this value."""
        return self._point([t for t in self._arrangement.targets if self._meaning(t) == (kind, value)])

    def point_of_part(self, part: TablePart) -> QPointF:
        """Where to click a part of the table."""
        return self._point([target for target in self._arrangement.targets if part.covers(target.part)])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        stale, colours = event.region(), COLOUR_SETS[self.scene.view.chip_colours]
        fixtures = self._printed
        if self._cover:
            fixtures = fixtures._replace(placard=(), page=0, level=self._room.printing)
        with QPainter(self) as painter:
            painter.setRenderHints(brush.SMOOTH)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.scale(self._scale, self._scale)
            brush.place(painter, QPointF(), furniture.backdrop(self._room, brush.device_scale(painter), fixtures))
            if self._cover:
                self._paint_cover(painter, *self._cover)
                return
            liked = self._state.preferences
            liked = replace(liked, show_amounts=False) if self.scene.amounts_hidden else liked
            easel = Easel(painter, liked, self.scene.rack, colours, self._flight)
            for part in self._arrangement.parts:
                if stale.intersects(self._pixels(part.area)):
                    part.draw(easel, *part.of)
            if self._held and self._dragged_to is not None:
                if target := self._spot_at(self._dragged_to):
                    brush.box(painter, target.rect, 9, theme.tint("#ffffff", 40), theme.TEXT, 2)
                draw_chip(painter, _in_hand(self._dragged_to), self._held[0], colours[self._held[0]])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self._under(event)
        target = None if self._cover else self._arrangement.at(point)
        if target and target.part.chip:
            self._held = target.part.chip, point  # a click or a drag: the release will tell
        else:
            self._click(target)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._held:
            return
        point = self._under(event)
        far = (point - self._held[1]).manhattanLength() * self._scale >= QApplication.startDragDistance()
        if far or self._dragged_to is not None:
            self._drag_to(point)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._held:
            return
        chip, self._held = self._held[0], None
        self._drag_to(None)
        target = self._arrangement.at(self._under(event))
        if target and target.part.kind in _BET_PARTS:
            self.chip_dropped.emit(chip, target.part)
        elif target and target.part.chip == chip:
            self._click(target)

    @property
    def _scale(self) -> float:
        return min(self.width() / WIDTH, self.height() / HEIGHT)

    @property
    def _room(self) -> Room:
        return Room(self.width() / self._scale, self.height() / self._scale, bool(self.scene.view.shared_layout))

    @property
    def _fixtures(self) -> furniture.Fixtures:
        view, level = self.scene.view, self._arrangement.title_level
        printing = view.shared_layout.printing if view.shared_layout else None
        fixtures = furniture.Fixtures(
            view.title, view.legend, view.placard, self._page, self.scene.rack, view.chip_colours, view.shoe, level
        )
        return fixtures._replace(printing=printing, arcs=self._arrangement.arcs)

    def _arrange(self) -> None:
        """Most keys change one bet, and painting only that is what keeps them within a frame."""
        had = self._arrangement.parts
        self._page %= self.placard_pages
        self._arrangement = Arrangement(self._room, self.scene, self._page, self._broken_down)
        if self._printed != self._fixtures:
            self._printed = self._fixtures
            self.update()
            return
        for one, other in ((had, self._arrangement.parts), (self._arrangement.parts, had)):
            kept = {(part.area.getRect(), part.draw): part.of for part in other}
            for part in one:
                if kept.get((part.area.getRect(), part.draw)) != part.of:
                    self.update(self._pixels(part.area))

    def _under(self, event: QMouseEvent) -> QPointF:
        return event.position() * (1 / self._scale)

    def _pixels(self, area: QRectF) -> QRect:
        scale = self._scale
        return QRectF(area.topLeft() * scale, area.size() * scale).toAlignedRect()

    def _stacks(self) -> dict[TablePart, Stack]:
        view = self.scene.view
        spots = [(number, spot) for number, seat in enumerate(view.seats) for spot in seat.spots]
        return {
            TablePart("spot", seat, spot.name): chips
            for seat, spot in (*spots, *((None, pot) for pot in view.pots))
            if (chips := staked(spot, self.scene.rack))
        }

    def _turn_to_highlight(self) -> None:
        for number, boards in enumerate(placard.pages(self._room, self.scene.view.placard)):
            lines = [part for board in boards for part, _, _ in board.lines()]
            if any(wanted.covers(part) for wanted in self.scene.view.highlights for part in lines):
                self._page = number
                return

    def _meaning(self, target: Target | None) -> tuple[str, object]:
        """Which of the narrower signals a click here sends, and with what."""
        if target is None:
            return "", None
        part = target.part
        if part.kind == "chip":
            return "chip", part.chip
        if part.kind == "spot" and part.seat in (None, self.scene.seat):
            return "spot", part.name
        if part.kind == "hand" and target.close_up and part.card is not None:
            return "card", part.card
        return ("seat", part.seat) if part.seat is not None and not target.close_up else ("", None)

    def _click(self, target: Target | None) -> None:
        kind, value = self._meaning(target)
        if target and len(self._stacks().get(target.part, ())) > 1:
            self.break_down(target.part)
        elif target and target.part.kind == "placard":
            self.turn_placard()
        elif kind != "chip" and self._broken_down:
            self._broken_down = {}
            self._arrange()
        if target:
            self.part_clicked.emit(target.part)
        signals = {"seat": self.seat_clicked, "spot": self.spot_clicked, "card": self.card_clicked}
        if kind:
            signals.get(kind, self.chip_clicked).emit(value)
        else:
            self.clicked.emit()

    def _point(self, targets: list[Target]) -> QPointF:
        """A point of one of these that nothing else lies over, close up if there is one."""
        points = (
            (target, QPointF(rect.left() + rect.width() * across, rect.top() + rect.height() * down))
            for target in sorted(targets, key=lambda target: not target.close_up)
            for across, down in ((0.5, 0.5), (0.2, 0.5), (0.5, 0.04), (0.008, 0.5))
            for rect in [target.rect]
        )
        return next(point for target, point in points if self._arrangement.at(point) is target) * self._scale

    def _spot_at(self, point: QPointF) -> Target | None:
        target = self._arrangement.at(point)
        return target if target and target.part.kind in _BET_PARTS else None

    def _drag_to(self, point: QPointF | None) -> None:
        for place in (self._dragged_to, point):
            if place is not None:
                self.update(self._pixels(_in_hand(place).adjusted(-2, -2, 2, 2)))
                if target := self._spot_at(place):
                    self.update(self._pixels(target.rect.adjusted(-2, -2, 2, 2)))
        self._dragged_to = point

    def _flight(self, card: TablePart, resting: QRectF) -> QRectF | None:
        if not self.moving or card not in self._arriving:
            return resting
        leaves = 0.45 * self._arriving[card] / len(self._arriving)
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


def _in_hand(point: QPointF) -> QRectF:
    return QRectF(point.x() - 21, point.y() - 21, 42, 42)


def _new_cards(before: TableView, view: TableView) -> list[TablePart]:
    new: list[TablePart] = []
    drawn = before.stub - view.stub
    for number, seat in enumerate(view.seats):
        had = before.seats[number] if number < len(before.seats) else None
        held = {hand.label: hand.cards for hand in hands_of(had)} if had else {}
        for hand in hands_of(seat):
            places = _changed(held.get(hand.label, ()), hand.cards) if not held or drawn > 0 else []
            if had and not places and drawn > 0 and seat.status != had.status and None in hand.cards:
                places = list(range(len(hand.cards)))[-drawn:]  # face down, only the count shows what was drawn
            new += [TablePart("hand", number, hand.label, card=place) for place in places]
    zones = {zone.label: zone.cards for zone in before.zones}
    return new + [
        TablePart("zone", name=zone.label, card=place)
        for zone in view.zones
        for place in _changed(zones.get(zone.label, ()), zone.cards)
    ]


def _changed(had: Faces, has: Faces) -> list[int]:
    """The places of cards that came from the shuffler, as against those that were only turned over."""
    return [n for n, card in enumerate(has) if n >= len(had) or (had[n] and card and card not in had)]
