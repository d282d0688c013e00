"""The tiles and the row of levels that Drills and Today are made of."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QWidget

from casino_trainer.training.ladder import Standing
from casino_trainer.ui.felt import brush
from casino_trainer.ui.widgets import theme

_TILE_HEIGHT, _RUNGS_HEIGHT = 98, 66
_ROOMY = 270, 118  # the size of a tile whose type is as written
_TOP = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop


class Tile(QPushButton):
    """A drill or an exam, with its key."""

    def __init__(
        self,
        key: str,
        name: str,
        blurb: str,
        note: str,
        start: Callable[[], object],
        *,
        next_up: bool = False,
        progress: float | None = None,
    ) -> None:
        super().__init__()
        self._next_up, self._progress = next_up, progress
        self.key, self.name, self._blurb, self._note = key, name, blurb, note
        self.setAutoDefault(True)
        self.setAccessibleName(name)
        self.setAccessibleDescription(f"{blurb} {note}")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(theme.px(_TILE_HEIGHT))
        self.setMaximumHeight(theme.px(170))
        self.clicked.connect(lambda: start())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        px = theme.px
        inside = QRectF(self.rect()).adjusted(px(13), px(10), -px(12), -px(8))
        with QPainter(self) as painter:
            painter.setRenderHints(brush.SMOOTH)
            if self._next_up:
                brush.box(
                    painter, QRectF(self.rect()).adjusted(1, 1, -1, -1), px(6), "transparent", theme.GOLD, 1.5
                )
            painter.translate(inside.topLeft())
            # A tile with room to spare has larger type, and not a larger gap.
            scale = max(px(100) / 100, min(self.width() / _ROOMY[0], self.height() / _ROOMY[1]))
            painter.scale(scale, scale)
            inside = QRectF(0, 0, inside.width() / scale, inside.height() / scale)
            if self.key:
                brush.keycap(painter, QRectF(0, 0, 20, 20), self.key)
            top = QRectF(29 if self.key else 0, 0, inside.width() - (29 if self.key else 0), 20)
            brush.text(painter, top, self.name, 15, theme.TEXT, bold=True, align=brush.LEFT)
            brush.paragraph(painter, inside.adjusted(0, 26, 0, -18), self._blurb, 13, theme.MUTED, align=_TOP)
            foot = inside.adjusted(0, inside.height() - 17, 0, 0)
            colour = theme.RIGHT if self._note.startswith("✓") else theme.GOLD
            if self._progress is not None and inside.height() > _TILE_HEIGHT:
                track = QRectF(0, foot.top() - 9, inside.width(), 4)
                brush.box(painter, track, 2, theme.PANEL)
                brush.box(painter, QRectF(0, track.top(), track.width() * self._progress, 4), 2, colour)
            brush.text(painter, foot, self._note, 12, colour, align=brush.LEFT)


class Rungs(QWidget):
    """The ladder's levels in a row, each ticked if it is passed. A click starts one."""

    chosen = Signal(object)

    def __init__(self, place: Standing) -> None:
        super().__init__()
        self._place = place
        self.setFixedHeight(theme.px(_RUNGS_HEIGHT))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(f"{place.passed} of {len(place.levels)} levels passed")

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            levels = self._place.levels
            self.chosen.emit(levels[event.position().toPoint().x() * len(levels) // self.width()])

    def paintEvent(self, event: QPaintEvent) -> None:
        scale, levels = self.height() / _RUNGS_HEIGHT, self._place.levels
        pitch = self.width() / scale / len(levels)
        with QPainter(self) as painter:
            painter.setRenderHints(brush.SMOOTH)
            painter.scale(scale, scale)
            brush.box(painter, QRectF(pitch / 2, 12, pitch * (len(levels) - 1), 2), 1, theme.LINE)
            for number, level in enumerate(levels):
                passed, current = level.number in self._place.ticks, level is self._place.level
                colour = theme.GOLD if current else theme.RIGHT if passed else theme.MUTED
                disc = QRectF((number + 0.5) * pitch - 12, 1, 24, 24)
                brush.box(painter, disc, 12, colour if passed or current else theme.RAISED)
                mark, ink = "✓" if passed else str(level.number), theme.INK if passed or current else colour
                brush.text(painter, disc, mark, 13, ink, bold=True)
                below = QRectF(number * pitch + 4, 29, pitch - 8, 36)
                align = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop
                brush.paragraph(painter, below, level.title, 12, colour, align=align)


def tile_grid(tiles: Sequence[Tile], columns: int) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(theme.px(8))
    for place, tile in enumerate(tiles):
        grid.addWidget(tile, place // columns, place % columns)
    for place in range(columns):
        grid.setColumnStretch(place, 1)
    return grid


def ladder_heading(place: Standing) -> str:
    if place.status == "ready":
        return f"✓ Ready in {place.game.name}"
    if place.passed == len(place.levels) and place.proved < place.topics:
        return f"Towards Ready: {place.proved} of {place.topics} lines, traps and calls proved"
    return f"Level {place.level.number} of {len(place.levels)}: {place.level.title}"
