"""A mock audition's scorecard, with a way to work on each of its three worst faults."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from casino_trainer.training.audition.scorecard import AreaMark, Scorecard, ThingToWorkOn
from casino_trainer.training.display import WrongAnswer
from casino_trainer.training.ladder import level_for
from casino_trainer.training.skills import SKILLS
from casino_trainer.ui.shell.app_state import AppState, LessonWanted, PracticeWanted
from casino_trainer.ui.sitting.drawing import announce
from casino_trainer.ui.sitting.summary import SlipList
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import Figure, Item, button, column, label, panel, row, scrolled

_NOT_OFFICIAL = "The standards are this trainer's own: each casino judges its auditions in its own way."


class ScorecardPage(QWidget):
    def __init__(
        self,
        state: AppState,
        card: Scorecard,
        wrong: Sequence[WrongAnswer],
        onward: QWidget,
        news: str = "",
        *,
        own: bool = True,
    ) -> None:
        """Only on their `own` scorecard is a trainee offered practice."""
        super().__init__()
        self._state, self.card, self._own = state, card, own
        self.practise: list[QPushButton] = []
        self.learn: list[QPushButton] = []
        self.heading = label(f"Mock audition in {card.game.name}: {card.outcome}", "title", wrap=True)
        self.figures = [_figure(mark) for mark in card.marks]
        things = [self._thing(place, thing) for place, thing in enumerate(card.to_work_on)]
        body: list[Item] = [
            self.heading,
            label(f"{card.verdict} {news}".strip(), wrap=True),
            row(*((figure, 1) for figure in self.figures)),
        ]
        if things:
            body += [label("Work on these", "heading"), row(*((thing, 1) for thing in things))]
        if wrong:
            self.mistakes = SlipList(state, wrong, "Round")
            self.mistakes.setMinimumHeight(theme.px(80))
            body += [label("Each mistake: click one to see it on the table", "heading"), (self.mistakes, 1)]
        else:
            body += [label("You made no mistake.", "right"), None]
        foot = row((label(_NOT_OFFICIAL, "muted", wrap=True), 1), onward)
        self.setLayout(column((scrolled(column(*body, spacing=10)), 1), foot, spacing=10, margin=20))
        self.setFocusProxy(onward)
        announce(self, ". ".join((self.heading.text(), *(figure.accessibleName() for figure in self.figures))))

    def _thing(self, place: int, thing: ThingToWorkOn) -> QWidget:
        times = f", {thing.times} times" if thing.times > 1 else ""
        name = label(f"{place + 1}. {thing.title}{times}", "strong", wrap=True)
        buttons = row()
        if self._own:
            game = self.card.game.id
            practice = partial(
                self._leave_for, self._state.practise.emit, PracticeWanted(game, thing.skill, thing.topic)
            )
            self.practise.append(
                button(f"Practise: {level_for(self.card.game, SKILLS[thing.skill], None).title}", practice)
            )
            buttons.addWidget(self.practise[-1])
            if thing.mistake:
                lesson = LessonWanted(game, mistake=thing.mistake, topic=thing.topic or "")
                self.learn.append(button("Lesson", partial(self._leave_for, self._state.learn.emit, lesson)))
                buttons.addWidget(self.learn[-1])
            buttons.addStretch()
        return panel(column(name, label(thing.example, "muted", wrap=True), None, buttons, spacing=6, margin=12))

    def _leave_for(self, ask: Callable[[object], object], wanted: object) -> None:
        if isinstance(dialog := self.window(), QDialog):
            dialog.accept()
        ask(wanted)


def _figure(mark: AreaMark) -> Figure:
    figure = Figure(mark.area)
    figure.show_value(mark.value, mark.note)
    words = {True: "✓ Up to standard", False: f"✗ Needs {mark.standard}", None: "No mark"}[mark.met]
    layout = figure.layout()
    assert layout
    layout.addWidget(label(words, {True: "right", False: "wrong", None: "muted"}[mark.met]))
    figure.setAccessibleName(f"{figure.accessibleName()}. {words}")
    return figure
