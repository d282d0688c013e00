"""The exams that are set, who may sit each, and everyone's attempts."""

from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QWidget

from casino_trainer.log import exam_openings
from casino_trainer.log.class_role import class_role
from casino_trainer.log.dealer_figures import DealingFigures, Scope
from casino_trainer.log.exam_openings import Opening
from casino_trainer.log.queries import ExamAttempt
from casino_trainer.log.store import Log
from casino_trainer.reports import summaries
from casino_trainer.reports.cells import Cell, counted, moment
from casino_trainer.reports.summaries import FigureTable
from casino_trainer.training.exams import Exam
from casino_trainer.ui.records.exam_files import export_exam, import_exam
from casino_trainer.ui.records.figure_pages import open_attempt
from casino_trainer.ui.records.records_page import Page, show_table, titled
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.supervisor.exam_form import ExamForm
from casino_trainer.ui.supervisor.people_chooser import PeopleChooser
from casino_trainer.ui.widgets.basics import button, column, confirm, label, row
from casino_trainer.ui.widgets.forms import FormDialog, entry, form, number
from casino_trainer.ui.widgets.grid import Grid


class _Listed(NamedTuple):
    exam: Exam
    listed: bool  # if not, it is retired
    opening: Opening | None  # if it is open
    free: bool  # anyone may sit it as often as they like, as when one person trains alone


class OpeningForm(FormDialog):
    def __init__(self, parent: QWidget, log: Log, exam: Exam, opening: Opening | None) -> None:
        self._log, self._exam, now = log, exam, opening or Opening("", "", None)
        self.whom = PeopleChooser(log, now.people)
        self.attempts = number(1, exam_openings.MOST_ATTEMPTS, now.attempts, "")
        self.runs_on, self.holds = (
            QCheckBox("The clock does not stop"),
            QCheckBox("Hold corrections until I close it"),
        )
        self.runs_on.setChecked(not now.pausable)
        self.holds.setChecked(now.holds_corrections)
        cards = (
            "Everyone gets the same cards."
            if exam.same_deals
            else "Each person gets different cards, with the same traps."
        )
        text = f"{counted(exam.length, 'answer')}, about {counted(exam.minutes, 'minute')}. {cards}"
        terms = column(form({"Attempts each": self.attempts}), self.runs_on, self.holds, None, spacing=12)
        body = row((self.whom, 1), (terms, 1), spacing=18)
        super().__init__(
            parent, f"Open {exam.name}", text, "Save" if opening else "Open the exam", self._open, body, width=680
        )
        self.go.setFocus()

    def _open(self) -> None:
        exam_openings.open_exam(
            self._log,
            self._exam,
            self.whom.people,
            attempts=self.attempts.value(),
            pausable=not self.runs_on.isChecked(),
            holds_corrections=self.holds.isChecked(),
        )


class ExamsPage(Page):
    live = True

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._exams: dict[str, _Listed] = {}  # by digest
        self._newest: str | None = None  # just set, so that Close and Retire do not fall on an older one
        self.exams = Grid("Exams", left=4, empty="No exam is set. Set one, or import one from a file.")
        none = "No attempts here yet. Trainees sit an open exam from Today or Drills."
        self.set_button = button("Set an exam…", self._set, "primary")
        self.import_button = button("Import…", lambda: import_exam(self, state, self.changed.emit))
        self.export_button = button("Save to a file…", lambda: export_exam(self, self._exams[self.exams.key].exam))
        self.open_button, self.close_button = button("Open…", self._open), button("Close", self._close)
        self.retire_button = button("Retire", self._retire)
        self.attempts = Grid("Exam attempts", left=4, empty=none)
        self.answers_button = button("See the answers", lambda: open_attempt(self, state, self.attempts.key))
        self.void_button = button("Void…", self._void, "danger")
        self.why = label("", "muted", wrap=True)
        self.attempts.opened.connect(lambda attempt, _: open_attempt(self, state, attempt))
        self.exams.selected.connect(self._offer)
        self.attempts.selected.connect(self._offer)
        buttons = (
            self.open_button,
            self.close_button,
            self.retire_button,
            12,
            self.export_button,
            self.import_button,
        )
        results = titled("Attempts", self.attempts, self.answers_button, self.void_button)
        self.setLayout(
            column((titled("Exams", self.exams, *buttons, self.set_button), 2), (results, 3), self.why, spacing=8)
        )

    @staticmethod
    def read(log: Log, scope: Scope) -> tuple[dict[str, _Listed], FigureTable, FigureTable]:
        attempts, opened = DealingFigures(log, scope).exam_attempts(), exam_openings.openings(log)
        listed, known = {log.exam_key(exam) for exam in log.exams()}, dict[str, _Listed]()
        for exam in sorted(log.exams(retired=True), key=lambda exam: log.exam_key(exam) not in listed):
            key = log.exam_key(exam)
            free = key in listed and not class_role(log) and all(each.exam != key for each in opened)
            known.setdefault(exam.digest, _Listed(exam, key in listed, exam_openings.open_opening(log, key), free))
        passes = {(each.exam.digest, each.trainee.id) for each in attempts if each.passed}
        rows = [
            [
                Cell(each.exam.name),
                Cell(", ".join(table.label for table in each.exam.tables)),
                Cell("Same" if each.exam.same_deals else "Fresh"),
                _status(each),
                Cell(str(each.exam.length), each.exam.length),
                Cell(summaries.pass_terms(each.exam), each.exam.pass_mark),
                Cell(str(passed := sum(key == digest for digest, _ in passes)), passed),
            ]
            for key, each in known.items()
        ]
        headings = ("Exam", "Games", "Deals", "Status", "Answers", "To pass", "People passed")
        return known, FigureTable(headings, rows, list(known)), summaries.exam_table(attempts)

    def fill(self, found: tuple[dict[str, _Listed], FigureTable, FigureTable]) -> None:
        self._exams, table, attempts = found
        chosen = self.attempts.key and self.attempts.key.sitting_id
        show_table(self.exams, table)
        show_table(self.attempts, attempts)
        self.attempts.select(next((each for each in attempts.keys if each.sitting_id == chosen), None))
        if self._newest in self._exams:
            self.exams.select(self._newest)
        elif self.exams.key is None and table.keys:
            self.exams.select(table.keys[0])
        self._newest = None

    def _offer(self) -> None:
        chosen = self._exams.get(self.exams.key)
        for each in (self.export_button, self.retire_button, self.open_button):
            each.setEnabled(bool(chosen))
        self.close_button.setEnabled(bool(chosen and (chosen.opening or chosen.free)))
        self.open_button.setText("Who may sit…" if chosen and chosen.opening else "Open…")
        self.retire_button.setText("Offer again" if chosen and not chosen.listed else "Retire")
        attempt: ExamAttempt | None = self.attempts.key
        self.answers_button.setEnabled(bool(attempt))
        self.void_button.setEnabled(bool(attempt and attempt.status != "voided"))
        hint = "An attempt marked ⊘ does not count. An interruption is a crash, or a visit to another window."
        objection = attempt and attempt.oversight.objection
        self.why.setText(f"{objection.capitalize()}: {attempt.oversight.reason}" if attempt and objection else hint)

    def _set(self) -> None:
        log, dialog = self.state.log, ExamForm(self, self.state)
        if dialog.exec() and (exam := dialog.exam):
            if log.is_supervised:
                OpeningForm(self, log, exam, None).exec()
            self._newest = exam.digest
            self.changed.emit()

    def _open(self) -> None:
        chosen = self._exams[self.exams.key]
        if OpeningForm(self, self.state.log, chosen.exam, chosen.opening).exec():
            self.changed.emit()

    def _close(self) -> None:
        exam = self._exams[self.exams.key].exam
        text = "Nobody else can start it, and those who sat it can see their corrections."
        if confirm(self, f"Close {exam.name}?", text, "Close the exam"):
            exam_openings.close_exam(self.state.log, exam)
            self.changed.emit()

    def _retire(self) -> None:
        chosen = self._exams[self.exams.key]
        (exam_openings.withdraw_exam if chosen.listed else exam_openings.offer_exam)(self.state.log, chosen.exam)
        self.changed.emit()

    def _void(self) -> None:
        attempt, reason = self.attempts.key, entry("Reason", hint="Such as “Fire alarm during the exam”")
        reason.setMaxLength(exam_openings.MAX_REASON_LENGTH)
        text = (
            f"{attempt.trainee.name}, {attempt.exam.name}, {moment(attempt.started_at)}. It stays on"
            " the record with"
            " your reason, and no longer counts. While the exam is open, they may sit it again."
        )

        def void() -> None:
            exam_openings.void_attempt(self.state.log, attempt.sitting_id, reason.text())

        if FormDialog(self, "Void this attempt", text, "Void the attempt", void, reason).exec():
            self.changed.emit()


def _status(listed: _Listed) -> Cell:
    if not listed.listed:
        return Cell("Retired", tone="muted")
    if opening := listed.opening:
        whom = "everyone" if opening.people is None else counted(len(opening.people), "person", "people")
        return Cell(f"● Open to {whom}", tone="good")
    return Cell("On offer") if listed.free else Cell("○ Closed")
