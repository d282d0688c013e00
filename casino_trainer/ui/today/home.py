"""Today's own page: the next ten minutes, the audition, the week and the ladder."""

from datetime import date, datetime, timedelta
from functools import partial

from PySide6.QtCore import QDate, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from casino_trainer.classroom.agenda import Agenda, agenda
from casino_trainer.training.audition import programme
from casino_trainer.training.today.plan import TodayItem
from casino_trainer.ui.drills.tiles import Rungs, ladder_heading
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.today.week_chart import WeekChart
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import Item, button, column, label, panel, row, scrolled, set_role
from casino_trainer.ui.widgets.forms import DayEdit
from casino_trainer.ui.widgets.keys import key_name
from casino_trainer.ui.widgets.pickers import GamePicker

_MOST_YEARS = 2  # until an audition
_USUAL_NOTICE = timedelta(weeks=3)
_OUTLOOKS = {
    "ready": ("✓ Ready", "right"),
    "on course": ("✓ On course", "right"),
    "behind": ("✗ Behind", "wrong"),
    "too early to say": ("Too early to say", "strong"),
    "date passed": ("", "strong"),
}


class Home(QWidget):
    tasks_chosen = Signal(object)  # a list, to be done in order
    level_chosen = Signal(object)
    audition_chosen = Signal()
    exam_chosen = Signal(object)  # an OpenExam

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, self._scale = state, 0
        self.picker = GamePicker(state, start_with=state.goal.game)
        name = self.fontMetrics().elidedText(state.who.name, Qt.TextElideMode.ElideRight, 150)
        top = panel(row(self.picker, None, button(f"Not {name}?", lambda: state.seat(None)), margin=6), "bar")
        self._body = scrolled(column())
        self.date = DayEdit("Date of your audition", date.fromtimestamp(state.log.clock()))
        self.date.setParent(self)  # it is shown before it is laid out
        self.date.setKeyboardTracking(False)
        self.date.setMaximumDate(self.date.date().addYears(_MOST_YEARS))
        self.date.dateChanged.connect(self._date_chosen)
        self._outlook, self._forecast = label("", "strong"), label("", wrap=True)
        self.setLayout(column(top, (self._body, 1), spacing=0))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.picker.changed.connect(self._game_chosen)
        state.class_news.connect(self._follow_class)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._scale not in (0, theme.px(100)):
            self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_name(event) == "M" and programme.has_audition(self.picker.game):
            self.audition_chosen.emit()
        elif key_name(event) == "E" and self.agenda.exams:
            self.exam_chosen.emit(self.agenda.exams[0])
        else:
            event.ignore()

    def refresh(self) -> None:
        self.agenda, self._scale = self._read(), theme.px(100)
        side = column(self._audition(), (self._week(), 1), spacing=12)
        page = column(
            *self._exams(),
            (row((self._next_minutes(), 3), (side, 2), spacing=12), 1),
            self._ladder(),
            spacing=12,
            margin=14,
        )
        self._body.setWidget(panel(page, ""))
        self.setFocusProxy(self.start)
        self.start.setFocus()

    def _read(self) -> Agenda:
        state, goal = self._state, self._state.goal
        new = goal.door == "new" if goal.door else None
        return agenda(state.log, state.who.id, self.picker.game, self.picker.rules, new=new, audition=goal.audition)

    def _follow_class(self) -> None:
        """Most news is of other people, and must not take the keyboard from this one."""
        if self.isVisible() and self._state.trainee and _set_work(self._read()) != _set_work(self.agenda):
            self.refresh()

    def _exams(self) -> list[QWidget]:
        notices, self.exam_buttons = list[QWidget](), []
        for offer in self.agenda.exams:
            words = ("Resume it" if offer.resumes else "Sit it") + ("" if notices else "  (E)")
            self.exam_buttons.append(button(words, partial(self.exam_chosen.emit, offer), "primary"))
            name = label(
                f"Exam {'cut short' if offer.resumes else 'open'}: {offer.exam.name}", "heading", wrap=True
            )
            terms = label(f"{offer.terms} · about {offer.exam.minutes} min")
            notices.append(panel(row(8, (name, 1), terms, 8, self.exam_buttons[-1], margin=6), "notice"))
        return notices

    def _next_minutes(self) -> QWidget:
        tasks = self.agenda.tasks
        minutes = sum(task.minutes for task in tasks)
        self.start = button(f"Start: {tasks[0].title}  (Enter)", partial(self.tasks_chosen.emit, tasks), "primary")
        self.start.setStyleSheet(f"font-size: {theme.px(17)}px; padding: {theme.px(14)}px;")
        body: list[Item] = [label(f"Your next {minutes} minutes", "title")]
        body += ((_task_row(place, task), 1) for place, task in enumerate(tasks, start=1))
        if later := self.agenda.assigned - sum(task.kind == "Assigned" for task in tasks):
            body.append(label(f"More homework comes after these: {later} to do.", "muted"))
        elif self.agenda.afterwards:
            body.append(label(f"After these: {' · '.join(self.agenda.afterwards)}", "muted", wrap=True))
        return panel(column(*body, self.start, spacing=10, margin=18))

    def _audition(self) -> QWidget:
        audition, last = self._state.goal.audition, self.agenda.last_mock
        body: list[Item] = []
        self.date.setVisible(bool(audition))
        if audition:
            self.date.blockSignals(True)
            self.date.setDate(QDate(audition.year, audition.month, audition.day))
            self.date.blockSignals(False)
            self.date_button = button("Clear", partial(self._set_date, None))
        else:
            self.date_button = button("Set its date", partial(self._set_date, self.agenda.today + _USUAL_NOTICE))
        body += [
            row(label("Your audition", "heading"), None, self.date, self.date_button),
            self._outlook,
            self._forecast,
        ]
        self._show_outlook()
        if programme.has_audition(self.picker.game):
            self.mock = button("Mock audition  (M)", self.audition_chosen.emit)
            note = (
                f"Last one: {datetime.fromtimestamp(last.at):%d %b}" if last else f"About {programme.MINUTES} min"
            )
            body.append(row(self.mock, label(note, "muted"), None))
        return panel(column(*body, margin=14))

    def _show_outlook(self) -> None:
        outlook = self.agenda.outlook
        words, role = _OUTLOOKS[outlook.outlook] if outlook else ("", "strong")
        if outlook and words:
            days = {0: "it is today", 1: "it is tomorrow"}.get(outlook.days_left, f"{outlook.days_left} days to go")
            self._outlook.setText(f"{words} · {days}")
        set_role(self._outlook, role)
        self._outlook.setVisible(bool(words))
        self._forecast.setText(outlook.words if outlook else "Give its date, and see whether you are on course.")

    def _week(self) -> QWidget:
        outlook = self.agenda.outlook
        chart = WeekChart(self.agenda.week, outlook.needed if outlook else 0)
        return panel(column(label("Minutes of practice", "heading"), (chart, 1), spacing=4, margin=14))

    def _ladder(self) -> QWidget:
        place, (finished, lessons) = self.agenda.place, self.agenda.lessons
        rungs = Rungs(place)
        rungs.chosen.connect(self.level_chosen)
        counts = label(f"{finished} of {lessons} lessons · {place.passed} of {len(place.levels)} levels", "muted")
        return panel(column(row(label(ladder_heading(place), "heading"), None, counts), rungs, margin=14))

    def _game_chosen(self) -> None:
        self.picker.remember()
        self._state.aim(game=self.picker.game.id)
        self.refresh()

    def _set_date(self, audition: date | None) -> None:
        self._state.aim(audition=audition)
        self.refresh()
        if audition:
            self.date.setFocus()

    def _date_chosen(self) -> None:
        """The page is not made afresh, which would take the keyboard from the field."""
        self._state.aim(audition=self.date.day)
        self.agenda = self._read()
        self._show_outlook()


def _set_work(day: Agenda) -> object:
    return [task[:3] for task in day.tasks], day.assigned, [offer[1:] for offer in day.exams]


def _task_row(place: int, task: TodayItem) -> QWidget:
    number = label(str(place), "figure")
    number.setFixedWidth(theme.px(30))
    kind = label(f"{task.kind} · {task.minutes} min", "changed")
    name = label(task.title, "strong", wrap=True)
    name.setStyleSheet(f"font-size: {theme.px(21)}px")
    note = label(task.note, "muted", wrap=True)
    note.setStyleSheet(f"font-size: {theme.px(15)}px")
    words = column(None, kind, name, note, None, spacing=3)
    made = panel(row(number, (words, 1), margin=10), "")
    made.setObjectName("task")
    made.setStyleSheet(f"#task {{ background: {theme.RAISED}; border-radius: {theme.px(8)}px; }}")
    return made
