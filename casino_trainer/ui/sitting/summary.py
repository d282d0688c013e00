"""The end of a sitting: how it went, and each mistake to reopen."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QWidget

from casino_trainer.training.display import Recap, WrongAnswer
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.sitting.drawing import announce
from casino_trainer.ui.sitting.review import reopen
from casino_trainer.ui.widgets.basics import Figure, Item, button, column, empty_state, label, row


class SlipList(QListWidget):
    """Mistakes, each of which reopens on the table."""

    def __init__(self, state: AppState, slips: Sequence[WrongAnswer], counted_as: str) -> None:
        super().__init__()
        self._state, self._slips = state, slips
        self.setAccessibleName("Mistakes")
        self.setWordWrap(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.addItems([f"{counted_as} {slip.number}   {slip.text}" for slip in slips])
        self.setCurrentRow(0)
        self.itemClicked.connect(self._reopen)
        for key in ("Return", "Enter"):
            opener = QShortcut(QKeySequence(key), self)
            opener.setContext(Qt.ShortcutContext.WidgetShortcut)
            opener.activated.connect(self._reopen)

    def _reopen(self) -> None:
        reopen(self, self._state, self._slips[self.currentRow()].answer_id)


class Summary(QWidget):
    def __init__(self, state: AppState, recap: Recap, onward: str, go: Callable[[], object]) -> None:
        super().__init__()
        self.figures = [Figure(measure.caption) for measure in recap.measures]
        for figure, measure in zip(self.figures, recap.measures, strict=True):
            figure.show_value(measure.value, measure.note)
        self.mistakes = SlipList(state, recap.slips, recap.slips_counted_as)
        body: list[Item] = [(empty_state(recap.no_slips_heading, recap.without_slips), 1)]
        if recap.slips:
            advice = label("Mistakes: click one, or Tab and Enter, to see it on the table", "heading")
            body = [advice, (self.mistakes, 1)]
        self.onward = button(f"{onward}  (Enter)", go, "primary")
        others = (
            button("See my progress", lambda: state.go_to.emit("progress")),
            button("Someone else", lambda: state.seat(None)),
        )
        self.heading = label(f"{state.who.name}: {recap.title}", "title", wrap=True)
        self.detail = label(recap.detail, "muted", wrap=True)
        top = (self.heading, self.detail, row(*((figure, 1) for figure in self.figures)))
        self.setLayout(column(*top, *body, row(*others, None, self.onward), spacing=12, margin=22))
        self.setFocusProxy(self.onward)
        figures = (figure.accessibleName() for figure in self.figures)
        announce(self, ". ".join(filter(None, (self.heading.text(), recap.detail, *figures))))
