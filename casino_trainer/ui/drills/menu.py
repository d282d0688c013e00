"""The Drills screen's menu: the next level, every drill of the chosen game, and the exams that are set."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import median

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QProgressBar, QPushButton, QSizePolicy, QWidget

from casino_trainer.training.ladder import Standing, standing
from casino_trainer.training.question import Past, Question
from casino_trainer.training.skills import SKILLS
from casino_trainer.ui.felt import brush
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.sitting.verdict import seconds
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import button, column, label, panel, row, scrolled
from casino_trainer.ui.widgets.keys import key_name
from casino_trainer.ui.widgets.pickers import GamePicker

_COLUMNS, _RECENT = 3, 30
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
        self.setMinimumHeight(92)
        self.setMaximumHeight(140)
        self.clicked.connect(lambda: start())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        inside = QRectF(self.rect()).adjusted(13, 10, -12, -8)
        with QPainter(self) as painter:
            painter.setRenderHints(brush.SMOOTH)
            if self.key:
                brush.keycap(painter, QRectF(inside.left(), inside.top(), 20, 20), self.key)
            top = QRectF(inside.left() + 29 * bool(self.key), inside.top(), inside.width() - 29, 20)
            brush.text(painter, top, self.name, 15, theme.TEXT, bold=True, align=brush.LEFT)
            brush.paragraph(painter, inside.adjusted(0, 26, 0, -18), self._blurb, 13, theme.MUTED, align=_TOP)
            foot = inside.adjusted(0, inside.height() - 17, 0, 0)
            brush.text(painter, foot, self._note, 12, theme.GOLD, align=brush.LEFT)


class Rungs(QWidget):
    """The ladder's levels in a row, ticked as far as the trainee has come."""

    def __init__(self, place: Standing) -> None:
        super().__init__()
        self._place = place
        self.setFixedHeight(62)
        self.setAccessibleName(f"{place.passed} of {len(place.levels)} levels passed")

    def paintEvent(self, event: QPaintEvent) -> None:
        levels, pitch = self._place.levels, self.width() / len(self._place.levels)
        with QPainter(self) as painter:
            painter.setRenderHints(brush.SMOOTH)
            brush.box(painter, QRectF(pitch / 2, 12, self.width() - pitch, 2), 1, theme.LINE)
            for number, level in enumerate(levels):
                passed, current = number < self._place.passed, level is self._place.level
                colour = theme.RIGHT if passed else theme.GOLD if current else theme.MUTED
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

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = key_name(event)
        for tile in [tile for tile in self.tiles if name and tile.key == name]:
            tile.click()

    def _leave(self) -> None:
        self._state.seat(None)

    def _fill(self) -> None:
        game, history = self.picker.game, self._state.log.history(self._state.who.id)
        self.mixed.setVisible(game.kind == "house")
        self.mixed.setChecked(self.mixed.isChecked() and game.kind == "house")
        skills = [skill for skill in SKILLS.values() if skill.blurb and skill.suits(game)]
        drills: list[tuple[str, str, str, Callable[[], object]]] = [
            (skill.title, skill.blurb, _form(history, game.id, skill), partial(self.drill_chosen.emit, skill))
            for skill in skills
        ]
        if game.kind == "house":
            blurb = "Full tables, with the game and the pay table changing every round."
            drills.append(("Deal the whole pit", blurb, "All house games", partial(self.drill_chosen.emit, None)))
        else:
            blurb = "Open a 2-7 hand history in the PHH format, and push its pot."
            drills.append(("A real hand", blurb, "From a file", self.history_file_wanted.emit))
        keys = iter("1234567890")
        practice = [Tile(next(keys, ""), *drill) for drill in drills]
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
        ladder = self._ladder(standing(history, game))
        heading = row(label("Exams", "heading"), 6, label(note, "muted"), None, opener)
        page = column(
            ladder,
            label("Drills", "heading"),
            (_grid(practice), 3),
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
        name = label(f"Level {level.number} of {len(place.levels)}: {level.title}", "title")
        words = column(name, label(place.advice, wrap=True), spacing=3)
        return panel(column(row((words, 1), self.next_level), progress, Rungs(place), margin=14))


def _grid(tiles: Sequence[Tile]) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(8)
    for place, tile in enumerate(tiles):
        grid.addWidget(tile, place // _COLUMNS, place % _COLUMNS)
    for place in range(_COLUMNS):
        grid.setColumnStretch(place, 1)
    return grid


def _form(history: Sequence[Past], game: str, skill: type[Question]) -> str:
    """How the latest answers in a drill went."""
    recent = [past for past in history if past.skill == skill.skill and past.game == game][-_RECENT:]
    aim = f"aim at {seconds(skill.pace_ms)}"
    if not recent:
        return f"Not tried yet · {aim}"
    right, middle = sum(past.right for past in recent), median(past.ms for past in recent)
    return f"{right} of your last {len(recent)} right · {seconds(middle)}, {aim}"
