"""All that a supervisor does with one log, and the sample class that can stand in for it."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from casino_trainer.classroom.homework import assign
from casino_trainer.core.progress import Progress
from casino_trainer.games import DEFAULT_GAME
from casino_trainer.log import pins
from casino_trainer.log.guests import is_guest
from casino_trainer.log.store import Log
from casino_trainer.ui.records.exporting import ExportButton
from casino_trainer.ui.records.figure_pages import Mastery, Mistakes, Trends
from casino_trainer.ui.records.filters import Filters
from casino_trainer.ui.records.records_page import Pages
from casino_trainer.ui.shell.access import is_guarded, supervisor_allowed
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.supervisor.audit_page import AuditPage
from casino_trainer.ui.supervisor.board_page import BoardPage
from casino_trainer.ui.supervisor.class_pages import ClassPage, SkillMap
from casino_trainer.ui.supervisor.exams_page import ExamsPage
from casino_trainer.ui.supervisor.homework_page import HomeworkPage
from casino_trainer.ui.supervisor.house_page import HousePage
from casino_trainer.ui.supervisor.log_page import UpkeepPage
from casino_trainer.ui.supervisor.roster_page import RosterPage
from casino_trainer.ui.supervisor.sign_off_page import SignOffPage
from casino_trainer.ui.widgets.basics import button, column, label, panel, row
from casino_trainer.ui.widgets.progress_dialog import ProgressDialog, on_log

SAMPLE_SIZE = 12, 24_000  # trainees and answers
SAMPLE_HOMEWORK = ("name_hand", 30, 7), ("settle_seat", 5, 7)  # a drill, days since it was set, and days given
CATCH_UP_MS = 1000
PAGES = {
    "Class": ClassPage,
    "Skill map": SkillMap,
    "Trends": Trends,
    "Mastery": Mastery,
    "Mistakes": Mistakes,
    "Homework": HomeworkPage,
    "Exams": ExamsPage,
    "Sign-off": SignOffPage,
    "Roster": RosterPage,
    "PCs": BoardPage,
    "House": HousePage,
    "Audit": AuditPage,
    "Log": UpkeepPage,
}


class Console(QWidget):
    sample_wanted = Signal()

    def __init__(self, state: AppState, lock: Callable[[], object], *buttons: QWidget) -> None:
        super().__init__()
        self.state, self._lock = state, lock
        self.filters = Filters(state, None)
        self.pages = Pages(state, PAGES, self.filters, self.filters.scope)
        self.export = ExportButton(state, self.filters)
        self.lock_button = button("Lock", lambda: self.may_leave() and lock())
        note = "Simulated. Changes are thrown away" if buttons else "Simulated people and answers"
        notice = panel(row(4, label("SAMPLE", "heading"), label(note), 4, margin=4), "notice")
        notice.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.trouble_button = button("△ Out of touch with the class", lambda: self.pages.open("PCs"), "danger")
        top = row(
            label("Supervisor", "title"),
            8,
            notice,
            self.trouble_button,
            None,
            *buttons,
            self.export,
            self.lock_button,
        )
        layout = column(top, (self.pages, 1), spacing=2)
        layout.setContentsMargins(16, 12, 16, 12)
        self.setLayout(layout)
        self.setFocusProxy(self.pages)
        notice.setVisible(state.log.is_sample)
        self.lock_button.setVisible(is_guarded(state.log))
        self.filters.changed.connect(self._refresh)
        self.pages.changed.connect(self._log_changed)
        self.pages.asked_for.connect(self._do)
        self.pages.tabs.setStyleSheet("QTabBar::tab { padding-left: 0.6em; padding-right: 0.6em; }")  # for so many
        self._catching_up = QTimer(self)
        self._catching_up.setSingleShot(True)
        self._catching_up.timeout.connect(self._catch_up)
        state.class_news.connect(self._news)
        state.exchanged.connect(self._show_trouble)
        self._show_trouble()

    def may_leave(self) -> bool:
        """The House tab keeps what is typed behind other tabs, but not once the screen locks."""
        if house := self.findChild(HousePage):
            if house.may_leave():
                return True
            self.pages.open("House")
        return not house

    def _show_trouble(self) -> None:
        """On every tab, or figures that have stopped coming would pass for the latest."""
        self.trouble_button.setToolTip(trouble := self.state.class_status.trouble)
        self.trouble_button.setVisible(bool(trouble))

    def _news(self) -> None:
        if not self._catching_up.isActive():
            self._catching_up.start(CATCH_UP_MS)

    def _catch_up(self) -> None:
        self.filters.reload()
        self.pages.catch_up()

    def _refresh(self) -> None:
        self.pages.refresh(self.filters.scope)

    def _do(self, task: str) -> None:
        if task == "sample":
            self.sample_wanted.emit()
        elif isinstance(page := self.pages.open("Roster"), RosterPage):
            page.import_class()

    def _log_changed(self) -> None:
        log, seated = self.state.log, self.state.trainee
        if log.is_shared and not pins.has_supervisor_pin(log) and not supervisor_allowed(self, self.state):
            self._lock()
            return
        people = log.people()
        self.lock_button.setVisible(is_guarded(log))
        if (chosen := self.filters.scope.where.trainee) and chosen not in people:
            self.filters.clear()
        self.filters.reload()
        self._refresh()
        if seated:
            now = people.get(seated.id)
            if not now or (now.archived and not is_guest(log, now.id)):
                self.state.seat(None)
            elif (now.name, now.employee_id) != (seated.name, seated.employee_id):
                self.state.seat(now)


class Consoles(QStackedWidget):
    """The console of the window's log, and over it that of a sample, which lasts until it is left."""

    def __init__(self, state: AppState, lock: Callable[[], object]) -> None:
        super().__init__()
        self._lock = lock
        self._folder: TemporaryDirectory[str] | None = None
        self.own = Console(state, lock)
        self.sample: Console | None = None
        self.own.sample_wanted.connect(self._simulate)
        self._show(self.own)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._leave_sample()

    def may_leave(self) -> bool:
        return self.own.may_leave()

    def _simulate(self) -> None:
        self._folder = TemporaryDirectory(prefix="casino-trainer-sample-", ignore_cleanup_errors=True)
        path = Path(self._folder.name, "sample.db")
        work = on_log(path, partial(_fill, *SAMPLE_SIZE))
        ProgressDialog(self, "Simulating a class", work, lambda _: self._show_sample(path), in_process=True)

    def _show_sample(self, path: Path) -> None:
        self.back_button = button("Back to my own log", self._leave_sample, "primary")
        self.sample = Console(AppState(Log.open(path)), self._lock, self.back_button)
        self._show(self.sample)

    def _leave_sample(self) -> None:
        if shown := self.sample:
            self.sample = None
            self._show(self.own)
            self.removeWidget(shown)
            shown.deleteLater()
            shown.state.log.close()
        if self._folder:
            self._folder.cleanup()

    def _show(self, console: Console) -> None:
        if self.indexOf(console) < 0:
            self.addWidget(console)
        self.setCurrentWidget(console)
        self.setFocusProxy(console)
        console.setFocus()


def _fill(trainees: int, answers: int, log: Log, progress: Progress) -> None:
    from casino_trainer.log.sample import sample

    sample(log, trainees, answers, progress)
    now = log.clock()
    for skill, days_ago, days_given in SAMPLE_HOMEWORK:
        with Log.open(log.path, partial(float, set_at := now - days_ago * 86_400)) as then:
            assign(then, DEFAULT_GAME, date.fromtimestamp(set_at) + timedelta(days_given), skill=skill)
