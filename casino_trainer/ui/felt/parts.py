"""A scene as parts to paint and places to click. A part is painted again only when it changes."""

from collections.abc import Callable, Collection
from functools import reduce

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from casino_trainer.core.money import dollars
from casino_trainer.engine.layout_views import SharedLayout
from casino_trainer.engine.views import SeatView, Spot, TablePart, TableView
from casino_trainer.training.display import MarkedTable
from casino_trainer.ui.felt import bet_art, furniture, hand_art, meter_art, paper_art, speech_art
from casino_trainer.ui.felt.brush import box, keycap, pill, text, width_of
from casino_trainer.ui.felt.close_up_layout import lay_close_up
from casino_trainer.ui.felt.easel import DARK, SHADE, Easel
from casino_trainer.ui.felt.laid_out import LaidBet, LaidCards, PaintedPart, Target, in_use, marks_of
from casino_trainer.ui.felt.placard import PLACARD_MARGIN, PLACARD_WIDTH, PlacardArea, pages
from casino_trainer.ui.felt.scene import Room
from casino_trainer.ui.felt.seat_layout import PLATE, Arc, LaidSeat, lay_arcs, lay_seats
from casino_trainer.ui.widgets import theme

_HIGHLIGHT = "#7fe3ff"  # unlike the gold of what is marked, and with a pointer too
_BOX_WIDTH, _BOX_HEIGHT = 81, 24  # of a commission box


class Arrangement:
    """`parts` and `targets` are both listed from the bottom up."""

    def __init__(
        self, room: Room, scene: MarkedTable, page: int = 0, broken_down: Collection[TablePart] = ()
    ) -> None:
        view = _with_broken_down(scene.view, broken_down) if broken_down else scene.view
        self._room, self._scene = room, scene._replace(view=view)
        self.parts: list[PaintedPart] = []
        self.targets: list[Target] = []
        self._overlays: list[PaintedPart] = []
        self.arcs: tuple[Arc, ...] = ()
        boards = pages(room, view.placard)[page]
        if view.shared_layout:
            self._add_shared_layout(view.shared_layout, boards)
            return
        seats = lay_seats(room, view)
        self.title_level, self.arcs = room.printing if seats else 66, lay_arcs(room, view, seats)
        self._add_fixtures(boards)
        rows, bets = lay_close_up(room, self._scene, self._add_paper(boards))
        for number, seat in enumerate(seats):
            self._add_seat(number, seat)
        for row in rows:
            self._add_row(row)
        for bet in bets:
            self._add_close_bet(bet)
        self.parts += self._overlays
        self._add_speech([seat.rect for seat in seats], boards)
        shown = {bet.part for bet in bets}
        for bet in (bet for seat in seats for bet in seat.bets):
            if bet.spot.broken_down and in_use(bet.spot) and bet.part not in shown:
                self._add_inset(bet)
        self._add_highlights()

    def at(self, point: QPointF) -> Target | None:
        return next((target for target in reversed(self.targets) if target.rect.contains(point)), None)

    def _add(self, area: QRectF, draw: Callable[..., None], *of: object) -> None:
        self.parts.append(PaintedPart(area, draw, of))

    def _add_shared_layout(self, layout: SharedLayout, boards: list[PlacardArea]) -> None:
        from casino_trainer.ui.felt.layout_parts import LayoutParts  # most sittings never need it

        self.title_level = 0
        self._add_fixtures(boards)
        laid = LayoutParts(self._room, self._scene, layout)
        self.parts += laid.parts
        self.targets += laid.targets
        self._add_speech([plate.translated(0, 30) for plate in laid.plates], boards)
        self._add_highlights()

    def _add_fixtures(self, boards: list[PlacardArea]) -> None:
        room, scene, view = self._room, self._scene, self._scene.view
        for board in boards:
            lines = board.lines()
            self.targets.append(Target(TablePart("placard"), board.rect))
            for panel in board.panels:
                section = reduce(QRectF.united, (rect for part, rect, _ in lines if part.name == panel.heading))
                self.targets.append(Target(TablePart("placard", name=panel.heading), section))
            self.targets += [Target(part, rect) for part, rect, _ in lines if part.row]
        self.targets += [
            Target(TablePart("rack"), room.rack),
            *(Target(TablePart("chip", chip=chip), room.chip(chip)) for chip in scene.rack),
        ]
        if not room.shared:
            source = "Shoe" if view.shoe else "Shuffler"
            self.targets += Target(TablePart("shuffler"), room.shuffler), Target(TablePart("tray"), room.tray)
            self._add(room.shuffler, furniture.draw_card_count, room.shuffler, source, view.stub, view.shoe)
            self._add(room.tray, furniture.draw_card_count, room.tray, "Discards", view.tray, False)
        if view.cut_card:
            self._add(room.shuffler, furniture.draw_cut_card, room.shuffler)
        for seat, owed in enumerate(view.commission_boxes):
            left = room.width / 2 + (seat - len(view.commission_boxes) / 2) * _BOX_WIDTH
            rect = QRectF(left + 1, room.rack.top() - _BOX_HEIGHT, _BOX_WIDTH - 2, _BOX_HEIGHT - 3)
            self._add(rect.adjusted(-1, -1, 1, 1), furniture.draw_commission_box, rect, seat, owed)
            self.targets.append(Target(TablePart("commission", seat), rect))
        if scene.rack_keys:
            self._add(room.rack.adjusted(0, 48, 0, 0), furniture.draw_rack_keys, room)
        for number, rect in enumerate(meter_art.meter_rects(room.width, view.meters)):
            self._add(rect.adjusted(-1, -1, 3, 4), meter_art.draw_meter, rect, number, view.meters[number])
            self.targets.append(Target(TablePart("meter"), rect))
        if view.notice:
            rect = QRectF(120, 84, room.width - 240, 76 + room.spare * 0.3)
            self._add(rect, _draw_notice, rect, view.notice)

    def _add_paper(self, boards: list[PlacardArea]) -> QRectF:
        """Cash or a slip lies on the dealer's left. Gives the working area that remains."""
        room, view = self._room, self._scene.view
        margin = PLACARD_MARGIN + PLACARD_WIDTH + 10 if boards else 70
        top = room.below_seats if view.seats else 160 + room.spare * 0.3
        area = QRectF(margin, top, room.width - 2 * margin, room.rack.top() - 3 - top)
        if view.commission_boxes:
            area.setBottom(area.bottom() - _BOX_HEIGHT + 4)
        for part, draw, paper in (
            (TablePart("cash"), paper_art.draw_cash, view.cash),
            (TablePart("slip"), paper_art.draw_slip, view.slip),
        ):
            if paper:
                rect = QRectF(area.left(), top, paper_art.PAPER_WIDTH, area.height())
                self._add(rect.adjusted(-1, -1, 3, 3), draw, rect, paper)
                self.targets.append(Target(part, rect))
                area.setLeft(rect.right())
        return area if view.seats else area.adjusted(0, 0, 0, -8 - room.spare * 0.3)

    def _add_seat(self, number: int, laid: LaidSeat) -> None:
        scene, seat, rect = self._scene, laid.seat, laid.rect
        mark = theme.GOLD if number == scene.seat else theme.TEXT if number in scene.chosen_seats else ""
        self.targets.append(Target(TablePart("seat", number), rect))
        if mark:
            self._add(rect.adjusted(-2, -2, 2, 2), _draw_frame, rect, mark)
        plate = QRectF(rect.left(), rect.top(), rect.width(), PLATE)
        named = SeatView(seat.name, out=seat.out, stack=seat.stack, button=seat.button)
        self._add(plate, _draw_plate, plate, named, mark, scene.seat_keys.get(number))
        for row in laid.rows:
            self._add_row(row, seat.out)
        for bet in laid.bets:
            marked = number == scene.seat and bet.spot.name == scene.bet
            self._add(bet.rect.adjusted(-4, -16, 4, 4), bet_art.draw_seat_bet, bet, marked, seat.out)
            self.targets.append(Target(bet.part, bet.rect))
        if seat.status:
            line = QRectF(rect.left(), laid.status_level - 10, rect.width(), 20)
            self._add(line, _draw_status, line, seat.status)

    def _add_row(self, row: LaidCards, out: bool = False) -> None:
        scene = self._scene
        own = row.close_up and (row.part.kind == "hand" or scene.seat is None)
        raised, notes = (scene.raised, scene.card_notes) if own else (frozenset[int](), ())
        beside = max(6, (row.room - row.rect.width()) / 2 + 1)
        area = row.rect.adjusted(-beside, -hand_art.RAISE - 14 if row.close_up else -14, beside, 25)
        self._add(area, hand_art.draw_row, row, raised, notes, out)
        marks = marks_of(row.zone)
        cards = [hand_art.lifted_rect(row, place, place in raised) for place in range(len(marks))]
        self.targets.append(Target(row.part, reduce(QRectF.united, cards, row.rect), row.close_up))
        for place, mark in enumerate(marks):
            rect = cards[place].united(row.rects[place])
            self.targets.append(Target(row.part._replace(card=place), rect, row.close_up))
            if mark.label and (row.close_up or row.part.seat != scene.seat):
                label = hand_art.label_rect(row, place)
                self._overlays.append(
                    PaintedPart(label.adjusted(-1, -1, 1, 1), hand_art.draw_label, (label, mark.label))
                )

    def _add_close_bet(self, bet: LaidBet) -> None:
        area = bet.rect.adjusted(-12 * bet.scale, -24 * bet.scale - 4, 12 * bet.scale, 10)
        self._add(area, bet_art.draw_close_bet, bet, bet.spot.name == self._scene.bet)
        self.targets.append(Target(bet.part, bet_art.close_extent(bet, self._scene.rack), True))

    def _add_inset(self, bet: LaidBet) -> None:
        wanted = bet_art.close_width(bet.spot, self._scene.rack)
        scale = min(1.1, (self._room.width - 80) / wanted)
        left = max(36, min(bet.rect.center().x() - wanted * scale / 2, self._room.width - 36 - wanted * scale))
        rect = QRectF(left, bet.rect.bottom() + 3, wanted * scale, bet_art.CLOSE_HEIGHT * scale)
        self._add(rect.adjusted(-14, -30, 14, 10), bet_art.draw_inset, bet._replace(rect=rect, scale=scale))
        self.targets.append(Target(bet.part, rect))

    def _add_speech(self, places: list[QRectF], boards: list[PlacardArea]) -> None:
        room, seats = self._room, self._scene.view.seats
        speaking = {number for number, seat in enumerate(seats) if speech_art.spoken(seat)}
        for number in sorted(speaking):
            seat, place = seats[number], places[number]
            widest = place.width() + 4 if speaking & {number - 1, number + 1} else 300
            rect = speech_art.bubble_rect(seat, place, widest, room.width)
            of = (rect, place.center().x(), speech_art.spoken(seat), seat.gesture)
            self._add(rect.adjusted(-1, -1, 1, 8), speech_art.draw_bubble, *of)
        if words := self._scene.view.floor_says:
            # At the table's right edge, unless the placard fills it: then over the printing.
            foot = min([room.height, *(b.rect.top() for b in boards if b.rect.left() > room.width / 2)]) - 10
            rect = QRectF(room.width - 250, foot - speech_art.FLOOR_HEIGHT, 248, speech_art.FLOOR_HEIGHT)
            if room.shared:
                rect = QRectF(26, room.rack.top() + 10, room.rack.left() - 36, 52)
            elif rect.top() < room.below_seats:
                width = min(width_of(words, 14) + 86, 460)
                rect = QRectF((room.width - width) / 2, room.printing - 16, width, 46)
            self._add(rect.adjusted(-2, -10, 2, 10), speech_art.draw_floor, rect, words)
            self.targets.append(Target(TablePart("floor"), rect))

    def _add_highlights(self) -> None:
        for wanted in self._scene.view.highlights:
            found = [target for target in self.targets if wanted.covers(target.part)]
            # A hand covers its cards and the placard its rows, but only the whole is ringed.
            broadest = min((_narrowness(target.part) for target in found), default=0)
            for target in found:
                if _narrowness(target.part) == broadest:
                    self._add(target.rect.adjusted(-16, -8, 8, 8), _draw_highlight, target.rect)


def _narrowness(part: TablePart) -> int:
    return (part.card is not None) + bool(part.row) + (part.kind == "placard" and bool(part.name))


def _with_broken_down(view: TableView, parts: Collection[TablePart]) -> TableView:
    def cut(spot: Spot, seat: int | None) -> Spot:
        return spot._replace(broken_down=True) if TablePart("spot", seat, spot.name) in parts else spot

    seats = tuple(
        seat._replace(spots=tuple(cut(spot, number) for spot in seat.spots))
        for number, seat in enumerate(view.seats)
    )
    return view._replace(seats=seats, pots=tuple(cut(pot, None) for pot in view.pots))


def _draw_frame(easel: Easel, rect: QRectF, colour: str) -> None:
    box(easel.painter, rect, 12, theme.tint("#ffffff", 24), colour, 2)


def _draw_plate(easel: Easel, rect: QRectF, seat: SeatView, mark: str, key: str | None) -> None:
    words = seat.name if seat.stack is None else f"{seat.name} · {dollars(seat.stack)}"
    colour, fill = (theme.INK, QColor(mark)) if mark else (theme.MUTED if seat.out else theme.TEXT, SHADE)
    widest = rect.width() - (44 if key or seat.button else 0)
    name = pill(easel.painter, rect.center(), words, 11, colour, fill, widest)
    if key:
        keycap(easel.painter, QRectF(name.left() - 21, rect.top() + 3, 18, 18), key)
    if seat.button:
        pill(easel.painter, QPointF(name.right() + 11, rect.center().y()), "D", 11, theme.INK, "#ffffff")


def _draw_status(easel: Easel, rect: QRectF, words: str) -> None:
    pill(easel.painter, rect.center(), words, 11, theme.TEXT, DARK, rect.width())


def _draw_notice(easel: Easel, rect: QRectF, words: str) -> None:
    text(easel.painter, rect, words, 48, theme.TEXT, bold=True)


def _draw_highlight(easel: Easel, rect: QRectF) -> None:
    ring = rect.adjusted(-2, -1, 2, 1)
    box(easel.painter, ring, 7, "transparent", theme.tint(_HIGHLIGHT, 70), 8)
    box(easel.painter, ring, 7, "transparent", _HIGHLIGHT, 2.2)
    tip = QPointF(ring.left() - 1, ring.center().y())
    easel.painter.setBrush(QColor(_HIGHLIGHT))
    easel.painter.drawPolygon([tip, tip + QPointF(-11, -7), tip + QPointF(-11, 7)])
