"""The exams that are set, and everyone's attempts."""

from casino_trainer.log.dealer_figures import DealingFigures, Scope
from casino_trainer.log.store import Log
from casino_trainer.reports import summaries
from casino_trainer.reports.cells import Cell, seconds
from casino_trainer.reports.summaries import Table
from casino_trainer.training.exams import Exam
from casino_trainer.ui.records.exam_files import export_exam, import_exam
from casino_trainer.ui.records.figure_pages import open_attempt
from casino_trainer.ui.records.records_page import Page, show_table, titled
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.supervisor.exam_form import ExamForm
from casino_trainer.ui.widgets.basics import button, column, label
from casino_trainer.ui.widgets.grid import Grid


class ExamsPage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._exams: dict[str, tuple[Exam, bool]] = {}  # by digest, with whether each is on offer
        self.exams = Grid("Exams", left=4, empty="No exam is set. Set one, or import one from another PC.")
        none = "No attempts here yet. Trainees sit exams from the Drills screen."
        self.set_button = button("Set an exam…", self._set, "primary")
        self.import_button = button("Import…", lambda: import_exam(self, state, self.changed.emit))
        self.export_button = button(
            "Save for other PCs…", lambda: export_exam(self, self._exams[self.exams.key][0])
        )
        self.retire_button = button("Retire", self._retire)
        self.attempts = Grid("Exam attempts", left=4, empty=none, click_opens=True)
        self.attempts.opened.connect(lambda attempt, _: open_attempt(self, state, attempt))
        self.exams.selected.connect(self._offer)
        buttons = (self.export_button, self.retire_button, 12, self.import_button, self.set_button)
        hint = label("An exam that was quit, or is still being sat, shows as abandoned", "muted")
        results = titled("Results", self.attempts, hint)
        self.setLayout(column((titled("Exams", self.exams, *buttons), 2), (results, 3), spacing=10))

    @staticmethod
    def read(log: Log, scope: Scope) -> tuple[dict[str, tuple[Exam, bool]], Table, Table]:
        attempts = DealingFigures(log, scope).exam_attempts()
        listed = {exam.digest for exam in log.exams()}
        known = {exam.digest: (exam, exam.digest in listed) for exam in log.exams(retired=True)}
        known = dict(sorted(known.items(), key=lambda each: not each[1][1]))
        passes = {(each.exam.digest, each.trainee.id) for each in attempts if each.result.passed}
        rows = [
            [
                Cell(exam.name),
                Cell(", ".join(table.label for table in exam.tables)),
                Cell("Same" if exam.same_deals else "Fresh"),
                Cell("On offer") if offered else Cell("Retired", tone="muted"),
                Cell(str(exam.length), exam.length),
                Cell(f"{exam.pass_mark}%, {seconds(exam.pace_ms)}", exam.pass_mark),
                Cell(str(passed := sum(key == digest for digest, _ in passes)), passed),
            ]
            for key, (exam, offered) in known.items()
        ]
        headings = ("Exam", "Games", "Deals", "Status", "Answers", "To pass", "People passed")
        return known, Table(headings, rows, list(known)), summaries.exam_table(attempts)

    def fill(self, found: tuple[dict[str, tuple[Exam, bool]], Table, Table]) -> None:
        self._exams, table, attempts = found
        show_table(self.exams, table)
        show_table(self.attempts, attempts)
        if self.exams.key is None and table.keys:
            self.exams.select(table.keys[0])

    def _offer(self) -> None:
        chosen = self._exams.get(self.exams.key)
        self.export_button.setEnabled(bool(chosen))
        self.retire_button.setEnabled(bool(chosen))
        self.retire_button.setText("Offer again" if chosen and not chosen[1] else "Retire")

    def _set(self) -> None:
        if ExamForm(self, self.state).exec():
            self.changed.emit()

    def _retire(self) -> None:
        exam, offered = self._exams[self.exams.key]
        (self.state.log.retire_exam if offered else self.state.log.add_exam)(exam)
        self.changed.emit()
