"""Carrying an exam between PCs."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from casino_trainer.core.progress import Progress
from casino_trainer.log.exam_openings import offer_exam
from casino_trainer.log.store import Log
from casino_trainer.training import exams
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets.basics import tell
from casino_trainer.ui.widgets.file_dialogs import file_to_open, file_to_save
from casino_trainer.ui.widgets.progress_dialog import ProgressDialog, on_log


def import_exam(parent: QWidget, state: AppState, done: Callable[[], object]) -> None:
    if path := file_to_open(parent, "Import an exam", f"Exams (*{exams.SUFFIX})"):

        def add(log: Log, progress: Progress) -> None:
            exam = exams.load(path)
            progress(1.0)  # the last moment to stop
            offer_exam(log, exam)

        ProgressDialog(parent, "Checking the exam", on_log(state.log.path, add), lambda _: done())


def export_exam(parent: QWidget, exam: exams.Exam) -> None:
    if path := file_to_save(parent, "Save the exam", exam.name + exams.SUFFIX):
        exams.save(exam, path)
        tell(parent, "Saved", f"The exam is in {path}. On each other PC, import it under Supervisor, Exams.")
