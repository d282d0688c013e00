"""A game's lessons in teaching order, with the next one at the head."""

from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QProgressBar, QWidget

from casino_trainer.log.finished_lessons import finished_lessons
from casino_trainer.training.lessons.syllabus import LessonPlan, lessons_for
from casino_trainer.ui.drills.tiles import Tile
from casino_trainer.ui.help.printing import print_handout
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import Item, button, column, label, panel, row, scrolled
from casino_trainer.ui.widgets.pickers import GamePicker

_COLUMNS = 4


class LessonMenu(QWidget):
    chosen = Signal(object)  # a LessonPlan

    def __init__(self, state: AppState, just_finished: str = "") -> None:
        super().__init__()
        self._state, self._just_finished = state, just_finished
        self.picker = GamePicker(state)
        self.tiles: list[Tile] = []
        self.handout = button("Print a handout", lambda: print_handout(self, self.picker.game, self.picker.rules))
        self._body = scrolled(column())
        top = row(self.picker, None, label("F1 is help, anywhere", "muted"), 6, self.handout, margin=6)
        self.setLayout(column(panel(top, "bar"), (self._body, 1), spacing=0))
        self.picker.changed.connect(self.picker.remember)
        self.picker.changed.connect(self._fill)

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def _fill(self) -> None:
        lessons = lessons_for(self.picker.game, self.picker.rules)
        finished = finished_lessons(self._state.log, self._state.who.id)
        left = [lesson for lesson in lessons if lesson.id not in finished]
        items: list[Item] = [self._head(lessons, left)]
        self.tiles = []
        for heading, group in groupby(lessons, key=lambda lesson: lesson.heading):
            grid, members = QGridLayout(), list(group)
            grid.setSpacing(theme.px(8))
            for place, lesson in enumerate(members):
                note = "✓ Finished" if lesson.id in finished else f"About {lesson.minutes} minutes"
                name = f"{len(self.tiles) + 1}. {lesson.title}"
                self.tiles.append(Tile("", name, lesson.blurb, note, partial(self.chosen.emit, lesson)))
                grid.addWidget(self.tiles[-1], *divmod(place, _COLUMNS))
            for each in range(_COLUMNS):
                grid.setColumnStretch(each, 1)
            items += [label(heading, "heading"), (grid, grid.rowCount())]
        self._body.setWidget(panel(column(*items, margin=14), ""))
        self.setFocusProxy(self.start)
        self.start.setFocus(Qt.FocusReason.OtherFocusReason)

    def _head(self, lessons: tuple[LessonPlan, ...], left: list[LessonPlan]) -> QWidget:
        done, bar = len(lessons) - len(left), QProgressBar()
        bar.setRange(0, len(lessons))
        bar.setValue(done)
        bar.setAccessibleName("Lessons finished")
        count = f"{done} of {len(lessons)} finished" if done else "Nothing here is timed or marked"
        above = (
            label(f"✓ You finished “{self._just_finished}”. {count}.", "right")
            if self._just_finished
            else label(count, "muted")
        )
        if left:
            heading, blurb = f"{'Next' if done else 'Start here'}: {left[0].title}", left[0].blurb
            self.start = button("Start the lesson  (Enter)", partial(self.chosen.emit, left[0]), "primary")
        else:
            heading, blurb = (
                "You have finished every lesson",
                "Practice makes it quick. Any lesson can be taken again.",
            )
            self.start = button("Go to the drills  (Enter)", partial(self._state.go_to.emit, "drills"), "primary")
        words = column(above, label(heading, "title"), label(blurb, "muted"), bar, spacing=4)
        return panel(row((words, 1), 24, self.start, margin=14))
