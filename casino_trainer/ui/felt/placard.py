"""The placard: its sections shared between two boards, and over pages if there are too many."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from casino_trainer.engine.views import Panel, TablePart
from casino_trainer.ui.felt.brush import LEFT, RIGHT, box, paragraph, text, width_of
from casino_trainer.ui.felt.easel import PRINT
from casino_trainer.ui.felt.scene import Room
from casino_trainer.ui.widgets import theme

PLACARD_WIDTH, PLACARD_MARGIN = 218, 30
_HEADING, _LEAST_STEP, _STEP = 1.25, 12.4, 19  # a heading's height in rows; a row's height


class PlacardArea(NamedTuple):
    rect: QRectF
    panels: Sequence[Panel]
    step: float
    footer: str

    def lines(self) -> list[tuple[TablePart, QRectF, str]]:
        """Each heading and row, with its place and its value."""
        found, top = [], self.rect.top() + 5
        for panel in self.panels:
            for name, value in (("", ""), *panel.rows):
                height = self.step * (_lines(name, value) if name else _HEADING)
                rect = QRectF(self.rect.left() + 6, top, PLACARD_WIDTH - 12, height)
                found.append((TablePart("placard", name=panel.heading, row=name), rect, value))
                top += height
        return found


@lru_cache(maxsize=8)
def pages(room: Room, panels: tuple[Panel, ...]) -> list[list[PlacardArea]]:
    """The boards of each page. There is always one page."""
    if room.shared:
        return _beside_the_layout(room, panels)
    height = room.height - 16 - room.below_seats
    most = height / _LEAST_STEP
    ways = ((panels[:cut], panels[cut:]) for cut in range(len(panels), -1, -1))
    sides: Sequence[Sequence[Panel]] = min(ways, key=lambda way: max(map(_rows, way)))
    if max(map(_rows, sides)) > most:
        sides = _flow(panels, most)
    if len(sides) > 2:
        sides = _flow(panels, most - 1)
    count = (len(sides) + 1) // 2
    found: list[list[PlacardArea]] = [[] for _ in range(count)]
    for number, side in enumerate(sides):
        if side:
            footer = f"Page {number // 2 + 1} of {count} · click to turn" if count > 1 else ""
            rows = _rows(side) + bool(footer)
            step = min(_STEP, height / rows)
            left = room.width - PLACARD_MARGIN - PLACARD_WIDTH if number % 2 else PLACARD_MARGIN
            rect = QRectF(left, room.height - 16 - step * rows, PLACARD_WIDTH, step * rows + 10)
            found[number // 2].append(PlacardArea(rect, side, step, footer))
    return found


def _beside_the_layout(room: Room, panels: tuple[Panel, ...]) -> list[list[PlacardArea]]:
    """One board to a page, at the top right."""
    height = room.sheet.height() * 0.78 + 14
    whole = _rows(panels) <= height / _LEAST_STEP
    sides = [panels] if whole else _flow(panels, height / _LEAST_STEP - 1)
    found = []
    for number, side in enumerate(sides):
        footer = "" if whole else f"Page {number + 1} of {len(sides)} · click to turn"
        rows = _rows(side) + bool(footer)
        step = min(_STEP, height / max(rows, 1))
        rect = QRectF(room.width - 27 - PLACARD_WIDTH, 27, PLACARD_WIDTH, step * rows + 10)
        found.append([PlacardArea(rect, side, step, footer)] if side else [])
    return found


def draw_board(painter: QPainter, board: PlacardArea) -> None:
    size, step = min(12, round(board.step * 0.8)), board.step
    box(painter, board.rect.translated(2, 3), 8, QColor(0, 0, 0, 80))
    box(painter, board.rect, 8, "#111a19", "#b8954a", 1.4)
    striped = False
    for part, rect, value in board.lines():
        line = QRectF(rect.left() + 4, rect.top(), rect.width() - 8, step)
        striped = bool(part.row) and not striped
        if striped:
            box(painter, rect, 3, theme.tint("#ffffff", 13))
        if not part.row:
            text(painter, line.translated(0, step * 0.1), part.name.upper(), size, theme.GOLD, bold=True)
        elif _lines(part.row, value) > 1:
            text(painter, line, part.row, size, theme.TEXT, align=LEFT)
            paragraph(painter, rect.adjusted(4, step, -4, 0), value, size, PRINT)
        else:
            taken = width_of(value, size, True)
            text(painter, line.adjusted(0, 0, -taken - 4, 0), part.row, size, theme.TEXT, align=LEFT)
            text(painter, line, value, size, PRINT, bold=True, align=RIGHT)
    foot = QRectF(board.rect.left(), board.rect.bottom() - step - 3, PLACARD_WIDTH, step)
    text(painter, foot, board.footer, size, theme.MUTED)


def _flow(panels: Sequence[Panel], most: float) -> list[list[Panel]]:
    """Boards of at most so many rows. A section is split only if it is too long for a board of its own."""
    sides: list[list[Panel]] = [[]]
    for panel in panels:
        pieces = [Panel(panel.heading, ())]
        for row in panel.rows:
            if _rows(pieces[-1:]) + _lines(*row) > most:
                pieces.append(Panel(panel.heading, ()))
            pieces[-1] = Panel(panel.heading, (*pieces[-1].rows, row))
        for piece in pieces:
            if _rows([*sides[-1], piece]) > most:
                sides.append([])
            sides[-1].append(piece)
    return sides


def _rows(panels: Sequence[Panel]) -> float:
    return sum(_HEADING + sum(_lines(*row) for row in panel.rows) for panel in panels)


def _lines(name: str, value: str) -> int:
    """A row too long for one line has its value wrapped beneath its name."""
    needed = width_of(name, 11) + width_of(value, 11, True) + 8
    return 1 if needed <= PLACARD_WIDTH - 20 else 2 + (width_of(value, 11) > PLACARD_WIDTH - 20)
