"""The Drills screen's menu: the next level, every drill of the chosen game, and the exams that are set."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, repeat

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QProgressBar, QPushButton, QSizePolicy, QWidget

from casino_trainer.games import find_game
from casino_trainer.log import standings
from casino_trainer.training.display import seconds
from casino_trainer.training.ladder import Level, Standing, level_for
from casino_trainer.training.skills import SKILLS
from casino_trainer.ui.felt import brush
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import button, column, label, panel, row, scrolled
from casino_trainer.ui.widgets.keys import key_name
from casino_trainer.ui.widgets.pickers import GamePicker

_COLUMNS, _TILE_HEIGHT, _RUNGS_HEIGHT = 3, 92, 62
_TOP = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop


class Tile(QPushButton):
    """A drill or an exam, with its key."""

    def __init__(self, key: str, name: str, blurb: str, note: str, start: Callable[[], object]) -> None:
        super().__init__()
        self.key, self.name, self._blurb, self._note = key, name, blurb, note
        self.setAutoDefault(True)
        self.setAccessibleName(name)
        self.setAccessibleDescription(f"{blurb} {note}")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(theme.px(_TILE_HEIGHT))
        self.setMaximumHeight(theme.px(140))
        self.clicked.connect(lambda: start())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        px = theme.px
        inside = QRectF(self.rect()).adjusted(px(13), px(10), -px(12), -px(8))
        with QPainter(self) as painter:
            painter.setRenderHints(brush.SMOOTH)
            painter.translate(inside.topLeft())
            painter.scale(scale := px(100) / 100, scale)
            inside = QRectF(0, 0, inside.width() / scale, inside.height() / scale)
            if self.key:
                brush.keycap(painter, QRectF(0, 0, 20, 20), self.key)
            top = QRectF(29 if self.key else 0, 0, inside.width() - 29, 20)
            brush.text(painter, top, self.name, 15, theme.TEXT, bold=True, align=brush.LEFT)
            brush.paragraph(painter, inside.adjusted(0, 26, 0, -18), self._blurb, 13, theme.MUTED, align=_TOP)
            foot = inside.adjusted(0, inside.height() - 17, 0, 0)
            colour = theme.RIGHT if self._note.startswith("✓") else theme.GOLD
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
                below = QRectF(number * pitch + 4, 29, pitch - 8, 32)
                align = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop
                brush.paragraph(painter, below, level.title, 12, colour, align=align)


class DrillMenu(QWidget):
    level_chosen = Signal(object)
    drill_chosen = Signal(object)  # a skill, or None for the mixed pit's full tables
    exam_chosen = Signal(object)
    exam_file_wanted = Signal()
    history_file_wanted = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.picker = GamePicker(state)
        self.mixed = QCheckBox("Mixed pit")
        self.mixed.setToolTip("Change the house game and the pay table from round to round")
        self.tiles: list[Tile] = []
        self._body = scrolled(column())
        who = button(
            f"Not {self.fontMetrics().elidedText(state.who.name, Qt.TextElideMode.ElideRight, 150)}?", self._leave
        )
        top = panel(row(self.picker, 6, self.mixed, None, who, margin=6), "bar")
        self.setLayout(column(top, (self._body, 1), spacing=0))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.picker.changed.connect(self.picker.remember)
        self.picker.changed.connect(self._fill)
        self.mixed.clicked.connect(self._fill)

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()
        if self._state.practice:
            QTimer.singleShot(0, self, self._practise)  # once the window has finished changing screens

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.tiles and self.tiles[0].minimumHeight() != theme.px(_TILE_HEIGHT):
            self._fill()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = key_name(event)
        if tile := next((tile for tile in self.tiles if name and tile.key == name), None):
            tile.click()
        else:
            event.ignore()

    def _leave(self) -> None:
        self._state.seat(None)

    def _practise(self) -> None:
        wanted, self._state.practice = self._state.practice, None
        if wanted:
            if (game := find_game(wanted.game)) is not self.picker.game:
                self.picker.select(game)
            asked = wanted.skill and level_for(game, SKILLS.get(wanted.skill), wanted.topic)
            self.level_chosen.emit(asked or self._standing().level)

    def _standing(self) -> Standing:
        return standings.in_game(standings.by_game(self._state.log, self._state.who.id), self.picker.game.id)

    def _start(self, level: Level) -> None:
        if self.mixed.isChecked():
            self.drill_chosen.emit(level.skill)
        else:
            self.level_chosen.emit(level)

    def _fill(self) -> None:
        game, place = self.picker.game, self._standing()
        in_the_pit = game.pay_form is not None
        self.mixed.setVisible(in_the_pit)
        self.mixed.setChecked(self.mixed.isChecked() and in_the_pit)
        # A drill's key is its level's number, and past the tenth a letter.
        practice = [
            Tile(key, level.title, level.skill.blurb, _form(place, level), partial(self._start, level))
            for key, level in zip(chain("1234567890ABCDEF", repeat("")), place.levels, strict=False)
            if level.mode == "drill"
        ]
        if in_the_pit:
            blurb = "Full tables, with the game and the pay table changing every round."
            start = partial(self.drill_chosen.emit, None)
            practice.append(Tile("P", "Deal the whole pit", blurb, "All house games", start))
        else:
            blurb = "Open a 2-7 hand history in the PHH format, and push its pot."
            practice.append(Tile("H", "A real hand", blurb, "From a file", self.history_file_wanted.emit))
        exams = [
            Tile(
                "",
                exam.name,
                ", ".join(dict.fromkeys(table.game.name for table in exam.tables)),
                f"{exam.length} answers · {exam.pass_mark}% to pass · {seconds(exam.pace_ms)} each",
                partial(self.exam_chosen.emit, exam),
            )
            for exam in self._state.log.exams()
        ]
        self.tiles = [*practice, *exams]
        note = (
            "No hints, and results only at the end."
            if exams
            else "None is set. A supervisor sets them on the Supervisor screen."
        )
        opener = button("Open an exam file…", self.exam_file_wanted.emit)
        ladder = self._ladder(place)
        heading = row(label("Exams", "heading"), 6, label(note, "muted"), None, opener)
        page = column(
            ladder,
            label("Drills", "heading"),
            (_grid(practice), 30),
            heading,
            _grid(exams),
            None,
            spacing=10,
            margin=16,
        )
        self._body.setWidget(panel(page, ""))
        self.setFocusProxy(self.next_level)
        self.next_level.setFocus()

    def _ladder(self, place: Standing) -> QWidget:
        level = place.level
        self.next_level = button("Practise this level  (Enter)", partial(self.level_chosen.emit, level), "primary")
        progress = QProgressBar()
        progress.setAccessibleName("Progress in this level")
        progress.setValue(round(100 * place.progress))
        heading = f"Level {level.number} of {len(place.levels)}: {level.title}"
        if place.status == "ready":
            heading = f"✓ Ready in {place.game.name}"
        elif place.passed == len(place.levels) and place.proved < place.topics:
            heading = f"Towards Ready: {place.proved} of {place.topics} lines, traps and calls proved"
        name, rungs = label(heading, "title"), Rungs(place)
        rungs.chosen.connect(self.level_chosen)
        words = column(name, label(place.advice, wrap=True), spacing=3)
        return panel(column(row((words, 1), self.next_level), progress, rungs, margin=14))


def _grid(tiles: Sequence[Tile]) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(theme.px(8))
    for place, tile in enumerate(tiles):
        grid.addWidget(tile, place // _COLUMNS, place % _COLUMNS)
    for place in range(_COLUMNS):
        grid.setColumnStretch(place, 1)
    return grid


def _form(place: Standing, level: Level) -> str:
    """How the latest answers in a drill went, against its level's goal."""
    right, answers, median_ms, _ = place.runs[level.number - 1]
    score = f"{right} of your last {answers} right, in {seconds(median_ms)}" if answers else "Not tried yet"
    if level.number in place.ticks:
        return f"✓ Passed · {score}"
    return f"{score} · aim: {level.needed} of {level.answers} in {seconds(level.skill.pace_ms)}"
