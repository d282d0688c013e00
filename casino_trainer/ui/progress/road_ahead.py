"""Progress before the first answer: the lessons that are done, and the levels that lie ahead."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from casino_trainer.log.finished_lessons import finished_lessons
from casino_trainer.training.ladder import standing
from casino_trainer.training.lessons.syllabus import lessons_for
from casino_trainer.ui.drills.tiles import Rungs
from casino_trainer.ui.shell.app_state import AppState, LessonWanted, PracticeWanted
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import button, column, label, panel, row, scrolled

_COLUMNS = 3


class RoadAhead(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        game = state.chosen_game
        lessons, finished = lessons_for(game, state.rules_for(game)), finished_lessons(state.log, state.who.id)
        grid, rows = QGridLayout(), -(-len(lessons) // _COLUMNS)
        for place, lesson in enumerate(lessons):
            done = lesson.id in finished
            wanted = LessonWanted(game.id, lesson.id)
            name = button(f"{'✓' if done else f'{place + 1}.'} {lesson.title}", partial(state.learn.emit, wanted))
            name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
            name.setStyleSheet(f"text-align: left; color: {theme.RIGHT if done else theme.TEXT}")
            grid.addWidget(name, place % rows, place // rows)
        self.count = label(
            f"Lessons: {len(finished.keys() & {each.id for each in lessons})} of {len(lessons)}", "heading"
        )
        rungs = Rungs(standing((), game))
        rungs.chosen.connect(lambda level: state.practise.emit(PracticeWanted(game.id, level=level.number)))
        advice = "No answers yet. After a few hands, your accuracy, your speed and each mistake will be here."
        deal = button("Go to the table", lambda: state.go_to.emit("table"), "primary")
        foot = row(
            (label(advice, "muted", wrap=True), 1), button("Go to Today", lambda: state.go_to.emit("today")), deal
        )
        body = column(
            label(f"{state.who.name}: the road to Ready in {game.name}", "title", wrap=True),
            (panel(column(self.count, (grid, 1), margin=16)), 1),
            panel(column(label("Levels", "heading"), rungs, margin=16)),
            foot,
            spacing=12,
            margin=18,
        )
        self.setLayout(column(scrolled(body)))
        self.setFocusProxy(deal)
