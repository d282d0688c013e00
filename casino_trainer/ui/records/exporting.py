"""Exporting what the filters show."""

from datetime import date
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton

from casino_trainer.core.progress import Progress
from casino_trainer.log.store import Log
from casino_trainer.reports import exports
from casino_trainer.ui.records.filters import Filters
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets.basics import tell
from casino_trainer.ui.widgets.file_dialogs import file_to_save
from casino_trainer.ui.widgets.progress_dialog import ProgressDialog, on_log

# What the menu says, the file's name, and whether it has a row for each answer.
_KINDS = (
    ("Training record, to print and sign (PDF)", "Training record.pdf", False),
    ("Figures, skills and exams (XLSX)", "Training figures.xlsx", False),
    ("A row for each trainee (CSV)", "Training figures.csv", False),
    ("A row for each answer (XLSX)", "Answers.xlsx", True),
    ("A row for each answer (CSV)", "Answers.csv", True),
)


class ExportButton(QPushButton):
    def __init__(self, state: AppState, filters: Filters) -> None:
        super().__init__("Export  ▾")
        self._state, self._filters = state, filters
        self.setAccessibleName("Export")
        self.setToolTip("Export the people and answers that the filters show")
        self.setAutoDefault(True)
        menu = QMenu(self)
        for text, name, answers in _KINDS:
            menu.addAction(text, partial(self._export, name, answers))
        self.setMenu(menu)

    def _export(self, name: str, answers: bool) -> None:
        scope, (stem, suffix) = self._filters.scope, name.split(".")
        who = self._state.log.trainee(scope.where.trainee).name if scope.where.trainee else ""
        words = ("SAMPLE" if self._state.log.is_sample else "", stem, who, date.today().isoformat())
        if not (path := file_to_save(self, "Export", f"{' '.join(filter(None, words))}.{suffix}")):
            return

        def write(log: Log, progress: Progress) -> str:
            from casino_trainer.ui.widgets.pdf_text import shape  # it loads ReportLab

            if not answers:
                return exports.export(log, scope, path, progress, shape)
            exports.export_answers(log, scope, path, progress)
            return ""

        def done(warning: str) -> None:
            tell(self, "Exported", f"{path}\n\n{self._filters.description}\n\n{warning}".strip())

        ProgressDialog(self, "Exporting", on_log(self._state.log.path, write), done)
