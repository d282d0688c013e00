"""The end of a sitting: how it went, and each mistake to reopen."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QWidget

from casino_trainer.core.money import dollars
from casino_trainer.games import AnyGame
from casino_trainer.training.ladder import standing
from casino_trainer.training.sitting import Sitting, Slip
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.sitting.review import reopen
from casino_trainer.ui.sitting.verdict import seconds
from casino_trainer.ui.widgets.basics import Figure, Item, button, column, empty_state, label, row


class SlipList(QListWidget):
    """Mistakes, each of which reopens on the table."""

    def __init__(self, state: AppState, slips: Sequence[Slip], counted_as: str) -> None:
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
    def __init__(
        self, state: AppState, sitting: Sitting, game: AnyGame, onward: str, go: Callable[[], object]
    ) -> None:
        super().__init__()
        self._state, tally = state, sitting.tally
        noun = "Seats wholly right" if sitting.mode == "table" else "Wholly right"
        figures = [Figure(caption) for caption in (noun, "Median time", "Best streak", "Overpaid", "Underpaid")]
        if tally.answers:
            figures[0].show_value(f"{tally.accuracy:.0%}", f"{tally.right} of {tally.answers}")
        paces = tally.pace
        if paces:
            ways = " / ".join("typed" if method == "typed" else "in chips" for method in paces)
            figures[1].show_value(" / ".join(map(seconds, paces.values())), ways)
        figures[2].show_value(str(tally.best_streak), "in a row")
        figures[3].show_value(dollars(tally.overpaid), "the house's loss")
        figures[4].show_value(dollars(tally.underpaid), "the players' loss")
        self.mistakes = SlipList(state, tally.slips, "No.")
        body: list[Item] = [label("Mistakes: click one, or Tab and Enter, to see it on the table", "heading")]
        body.append((self.mistakes, 1))
        if not tally.slips:
            note = "Every answer was right." if tally.answers else "Nothing was answered, so nothing was marked."
            body = [(empty_state("No mistakes", note), 1)]
        self.onward = button(f"{onward}  (Enter)", go, "primary")
        others = (
            button("See my progress", lambda: state.go_to.emit("progress")),
            button("Someone else", self._leave),
        )
        heading, detail = _outcome(sitting)
        self.heading = label(f"{state.who.name}: {heading}", "title", wrap=True)
        top = (
            self.heading,
            label(detail or standing(sitting.history, game).advice, "muted", wrap=True),
            row(*((each, 1) for each in figures)),
        )
        self.setLayout(column(*top, *body, row(*others, None, self.onward), spacing=12, margin=22))
        self.setFocusProxy(self.onward)

    def _leave(self) -> None:
        self._state.seat(None)


def _outcome(sitting: Sitting) -> tuple[str, str]:
    exam, result = sitting.exam, sitting.exam_result
    if not exam or not result:
        return "this sitting", ""
    if not result.complete:
        return (
            f"{exam.name} abandoned",
            f"{sitting.tally.answers} of {exam.length} were answered. It is on the record.",
        )
    return (
        f"{exam.name} {'passed' if result.passed else 'not passed'}",
        f"It asks for {exam.pass_mark}% right, in a median of {seconds(exam.pace_ms)} or less. "
        f"You had {result.accuracy:.1%}, in {seconds(result.median_ms)}.",
    )
