"""A shared layout as parts to paint and places to click: the players, their chips, and the bet in hand."""

import re
from collections import defaultdict
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QPointF, QRectF

from casino_trainer.core.chips import COLOUR_SETS
from casino_trainer.core.money import dollars
from casino_trainer.engine.layout_views import LAYOUT_HEIGHT, LAYOUT_WIDTH, ChipPlace, Printing, Rect, SharedLayout
from casino_trainer.engine.views import TAKEN, SeatView, Spot, TablePart
from casino_trainer.training.display import MarkedTable
from casino_trainer.ui.felt import bet_art, brush, printing_art
from casino_trainer.ui.felt.brush import box, keycap, text
from casino_trainer.ui.felt.chip_art import chips_for
from casino_trainer.ui.felt.easel import DARK, PRINT, SHADE, Easel
from casino_trainer.ui.felt.laid_out import LaidBet, PaintedPart, Target
from casino_trainer.ui.felt.layout_chip_art import CHIP_HEIGHT, NARROW, WIDE, Token, draw_token, reach
from casino_trainer.ui.felt.printing_art import on_felt, squared
from casino_trainer.ui.felt.scene import Room
from casino_trainer.ui.widgets import theme

_IN_HAND = 290  # the level on the layout from which the bet in hand is shown beside it
_MOST_COUNTED = 99
_LEDGER_ROW = 15
_LONGEST_LABEL = 12  # letters, under a bet that is shown close up

type Holding = tuple[int, Spot, ChipPlace]


class LayoutParts:
    """`parts` and `targets` are both listed from the bottom up."""

    def __init__(self, room: Room, scene: MarkedTable, layout: SharedLayout) -> None:
        self._room, self._scene, self._layout = room, scene, layout
        self._places, empty = _laid_places(room, layout.printing)
        fit = min(room.sheet.width() / LAYOUT_WIDTH, room.sheet.height() / LAYOUT_HEIGHT)
        self._zoom = layout.printing.zoom * max(fit, 1)
        self.parts: list[PaintedPart] = []
        self.targets: list[Target] = list(empty)
        self.plates = [self._add_plate(number, seat) for number, seat in enumerate(scene.view.seats)]
        self._add_result()
        self._add_chips()
        self._add_marker()
        self._add_corner()

    def _add_plate(self, number: int, seat: SeatView) -> QRectF:
        scene, sheet, colours = self._scene, self._room.sheet, self._layout.colours
        pitch = sheet.width() / max(len(scene.view.seats), 4)
        rect = QRectF(sheet.center().x() + (number - len(scene.view.seats) / 2) * pitch + 2, 27, pitch - 4, 24)
        mark = theme.GOLD if number == scene.seat else theme.TEXT if number in scene.chosen_seats else ""
        words, chip = seat.name if seat.stack is None else f"{seat.name} · {dollars(seat.stack)}", None
        if colours:
            colour, value = colours[number]
            words, chip = f"{words} · {dollars(value)}", Token(colour, colour[0].upper(), own_colour=True)
        if seat.status:
            words = f"{seat.name}: {seat.status.lower()}"
            if brush.width_of(words, 10, True) > rect.width() - (40 if chip else 12):
                words = seat.status
        of = (rect, words, chip, mark, scene.seat_keys.get(number), seat.out)
        self.parts.append(PaintedPart(rect.adjusted(-2, -8, 2, 8), _draw_plate, of))
        self.targets.append(Target(TablePart("seat", number), rect))
        return rect

    def _add_result(self) -> None:
        printing, layout = self._layout.printing, self._layout
        if printing.wheel:
            rect = squared(on_felt(self._room, printing.wheel.rect))
            self.targets.append(Target(TablePart("wheel"), rect))
            if layout.ball:
                self.parts.append(PaintedPart(rect, printing_art.draw_ball, (rect, printing.wheel, layout.ball)))
        if printing.dice_at and layout.dice:
            rect = on_felt(self._room, printing.dice_at)
            self.targets.append(Target(TablePart("dice"), rect))
            self.parts.append(PaintedPart(rect.adjusted(-3, -3, 3, 3), printing_art.draw_dice, (rect, layout.dice)))
        if layout.marker and layout.marker.kind == "dolly":
            rect = on_felt(self._room, layout.marker.rect)
            self.parts.append(PaintedPart(rect.adjusted(-2, -2, 2, 2), printing_art.draw_winning_box, (rect,)))
        if (chosen := self._places.get(self._scene.bet)) and len(self._scene.view.seats) == 1:
            rect = on_felt(self._room, chosen.rect)
            self.parts.append(PaintedPart(rect.adjusted(-3, -3, 3, 3), _draw_chosen, (rect,)))

    def _add_marker(self) -> None:
        if not (marker := self._layout.marker):
            return
        rect, zoom = on_felt(self._room, marker.rect), self._zoom
        if marker.kind == "dolly":
            # Beside the figure, where it hides no chip.
            left = min(rect.right() - 15 * zoom, rect.center().x() + 20 * zoom)
            top = rect.center().y() - 31 * zoom / self._layout.printing.zoom
            rect = QRectF(left, top, 12 * zoom, 20 * zoom)
            self.parts.append(PaintedPart(rect.adjusted(-2, -2, 2, 2), printing_art.draw_dolly, (rect,)))
        else:
            rect = squared(rect)
            self.parts.append(
                PaintedPart(rect.adjusted(-2, -2, 2, 5), printing_art.draw_puck, (rect, marker.kind == "on"))
            )
        self.targets.append(Target(TablePart("marker"), rect))

    def _add_chips(self) -> None:
        """Stacks that share a slot stand one behind another, so that each stays in full view."""
        slots: defaultdict[tuple[Rect, int], list[Holding]] = defaultdict(list)
        for number, seat in enumerate(self._scene.view.seats):
            for spot in seat.spots:
                if spot.amount and (place := self._places.get(spot.name)):
                    slots[place.rect, number if place.columns else 0].append((number, spot, place))
        pitch = (CHIP_HEIGHT - 0.5) * self._zoom
        for (_, slot), holdings in slots.items():
            middle = self._slot(holdings[0][2], slot)
            for depth, holding in enumerate(sorted(holdings, key=lambda holding: holding[2].heeled)):
                self._add_stack(holding, middle + QPointF(0, (depth - (len(holdings) - 1) / 2) * pitch))

    def _slot(self, place: ChipPlace, seat: int) -> QPointF:
        rect, slots = on_felt(self._room, place.rect), self._layout.printing.slots
        if not place.columns:
            return rect.center()
        row, column = divmod(seat % slots, place.columns)
        down = (row + 0.5) / ceil(slots / place.columns)
        return rect.topLeft() + QPointF(rect.width() * (column + 0.5) / place.columns, rect.height() * down)

    def _add_stack(self, holding: Holding, middle: QPointF) -> None:
        (number, spot, place), scene = holding, self._scene
        paid_as = next((each for each in scene.view.seats[number].spots if each.name == place.group), spot)
        own = number == scene.seat and len(scene.view.seats) > 1
        in_hand = number == scene.seat and paid_as.name == scene.bet
        token = self._token(number, spot, place)._replace(
            ring=theme.GOLD if in_hand else "#ffffff" if own else "",
            faded=paid_as.note == TAKEN,
            sign="×" if spot.note == TAKEN else "+" if spot.paid else "",
        )
        width, height = token.width * self._zoom, CHIP_HEIGHT * self._zoom
        rect = QRectF(middle.x() - width / 2, middle.y() - height / 2, width, height)
        self.parts.append(PaintedPart(reach(rect), draw_token, (rect, token)))
        if (alone := TablePart("spot", number, spot.name)) in scene.view.highlights and spot is not paid_as:
            self.targets.append(Target(alone, rect))  # to be ringed: a click finds the bet that it is paid as
        self.targets.append(Target(TablePart("spot", number, paid_as.name), rect))

    def _token(self, number: int, spot: Spot, place: ChipPlace) -> Token:
        view, colours = self._scene.view, self._layout.colours
        if colours:
            colour, value = colours[number]
            count, over = divmod(spot.amount, value)
            if not over and count <= _MOST_COUNTED:
                return Token(colour, f"{colour[0].upper()}{count}", own_colour=True)
        chips = chips_for(spot.amount, self._scene.rack) or self._scene.rack
        return Token(
            COLOUR_SETS[view.chip_colours][chips[0]],
            f"{spot.amount / 100:.2f}".removesuffix(".00"),
            seat=str(number + 1) if len(view.seats) > 1 else "",
            width=WIDE if place.rect.width / (place.columns or 1) >= WIDE else NARROW,
            button=place.button,
            heeled=place.heeled,
        )

    def _add_corner(self) -> None:
        """The bet in hand, close up with its payout; or else a list of what has been paid."""
        room, scene = self._room, self._scene
        beside = (area.rect for area in self._layout.printing.areas if area.rect.y + area.rect.height > _IN_HAND)
        corner = on_felt(
            room, Rect(max((rect.x + rect.width for rect in beside), default=0) + 8, _IN_HAND, 0, 0)
        ).topLeft()
        area = QRectF(
            QPointF(max(corner.x(), room.rack.right() + 8), corner.y()), QPointF(room.width - 28, room.height - 4)
        )
        spots = () if scene.seat is None else scene.view.seats[scene.seat].spots
        wanted = (spot for spot in spots if spot.due is not None or spot.name == scene.bet)
        if spot := next(iter(scene.view.pots), None) or next(wanted, None):
            self._add_in_hand(area, spot)
        elif rows := tuple(self._ledger()):
            self.parts.append(PaintedPart(area, _draw_ledger, (area, rows)))

    def _add_in_hand(self, area: QRectF, spot: Spot) -> None:
        scene, colours = self._scene, self._layout.colours
        colour = colours[scene.seat or 0] if colours and not spot.chips else None
        # A colour has no place in the rack, so one chip of it stands for the bet.
        shown = spot._replace(amount=0) if colour else spot
        if len(spot.label) > _LONGEST_LABEL:  # the bar names it in full
            shown = shown._replace(label=re.split(r" \d", spot.label)[0])
        wanted = bet_art.close_width(shown, scene.rack)
        scale = min(area.height() / bet_art.CLOSE_HEIGHT, (area.width() - 16) / wanted)
        height = bet_art.CLOSE_HEIGHT * scale
        rect = QRectF(area.center().x() - wanted * scale / 2, area.bottom() - height, wanted * scale, height)
        bet = LaidBet(TablePart("spot", scene.seat, spot.name), shown, rect, "circle", scale)
        chip = colour and Token(colour.name, colour.name[0].upper(), own_colour=True)
        worth = f"{dollars(colour.value)} each" if colour else ""
        self.parts.append(PaintedPart(area.adjusted(-6, -28, 6, 4), _draw_in_hand, (bet, chip, worth)))
        self.targets.append(Target(bet.part, bet_art.close_extent(bet, scene.rack).adjusted(-4, 0, 4, 0), True))

    def _ledger(self) -> list[tuple[str, str]]:
        seats = self._scene.view.seats
        return [
            (f"{number + 1} · {spot.label}" if len(seats) > 1 else spot.label, done)
            for number, seat in enumerate(seats)
            for spot in seat.spots
            if self._scene.seat in (None, number) and (done := f"+{dollars(spot.paid)}" if spot.paid else spot.note)
        ]


@lru_cache(maxsize=4)
def _laid_places(room: Room, printing: Printing) -> tuple[dict[str, ChipPlace], list[Target]]:
    """Of places that share a rectangle, a click finds the first; a small place lies over a large one."""
    by_size = sorted(printing.places, key=lambda place: place.rect.width * place.rect.height)[::-1]
    boxes = (
        Target(TablePart("place", name=area.label), on_felt(room, area.rect))
        for area in printing.areas
        if area.shape == "oval"
    )
    targets = (Target(TablePart("place", name=place.name), on_felt(room, place.rect)) for place in by_size)
    return {place.name: place for place in printing.places}, [*boxes, *targets]


def _draw_plate(
    easel: Easel, rect: QRectF, words: str, chip: Token | None, mark: str, key: str | None, out: bool
) -> None:
    box(easel.painter, rect, 12, mark or SHADE)
    line = rect.adjusted(34 if chip else 6, 0, -24 if key else -6, 0)
    text(easel.painter, line, words, 12, theme.INK if mark else theme.MUTED if out else theme.TEXT, bold=True)
    if chip:
        draw_token(easel, QRectF(rect.left() + 5, rect.top() + 3, NARROW, CHIP_HEIGHT), chip)
    if key:
        keycap(easel.painter, QRectF(rect.right() - 24, rect.top() + 3, 18, 18), key)


def _draw_chosen(easel: Easel, rect: QRectF) -> None:
    box(easel.painter, rect, 6, theme.tint(theme.GOLD, 70), theme.GOLD, 2.5)


def _draw_in_hand(easel: Easel, bet: LaidBet, chip: Token | None, worth: str) -> None:
    bet_art.draw_close_bet(easel, bet, True)
    if chip:
        scale, middle = bet.scale, bet_art.stake_middle(bet, easel.rack)
        size = QPointF(NARROW, CHIP_HEIGHT) * 0.8 * scale
        draw_token(easel, QRectF(middle - size, middle + size), chip)
        line = QRectF(middle.x() - 45 * scale, middle.y() + 38 * scale, 90 * scale, 16 * scale)
        text(easel.painter, line, worth, max(10, round(13 * scale)), theme.TEXT, bold=True)


def _draw_ledger(easel: Easel, area: QRectF, rows: tuple[tuple[str, str], ...]) -> None:
    """In two columns if need be. Of more than will fit, the last are kept."""
    most = int((area.height() - 12) // _LEDGER_ROW)
    columns, rows = 1 + (len(rows) > most), rows[-2 * most :]
    deep, width = ceil(len(rows) / columns), min(area.width() / columns, 218)
    rect = QRectF(area.right() - width * columns, area.top() + 2, width * columns, deep * _LEDGER_ROW + 8)
    box(easel.painter, rect, 8, DARK)
    for place, (bet, done) in enumerate(rows):
        column, row = divmod(place, deep)
        line = QRectF(rect.left() + column * width + 7, rect.top() + 4 + row * _LEDGER_ROW, width - 14, _LEDGER_ROW)
        taken = brush.width_of(done, 11, True) + 4
        text(easel.painter, line.adjusted(0, 0, -taken, 0), bet, 11, PRINT, align=brush.LEFT)
        ink = theme.RIGHT if done[0] == "+" else theme.WRONG if done == TAKEN else theme.TEXT
        text(easel.painter, line, done, 11, ink, bold=True, align=brush.RIGHT)
