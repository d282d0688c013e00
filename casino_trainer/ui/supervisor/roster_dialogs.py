"""Printing PIN slips, and putting people in an intake."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QComboBox, QWidget

from casino_trainer.core.errors import InputError
from casino_trainer.core.progress import Progress
from casino_trainer.log.one_time_codes import slip_of
from casino_trainer.log.person_details import intakes, set_details
from casino_trainer.log.store import Log, Trainee
from casino_trainer.reports.cells import counted
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.supervisor.people_chooser import PeopleChooser
from casino_trainer.ui.widgets.basics import combo
from casino_trainer.ui.widgets.file_dialogs import file_to_save
from casino_trainer.ui.widgets.forms import FormDialog, form
from casino_trainer.ui.widgets.progress_dialog import ProgressDialog, on_log


def intake_box(log: Log, current: str = "") -> QComboBox:
    box = combo("Intake", ((name, name) for name in intakes(log)))
    box.setEditable(True)
    box.setEditText(current)
    if field := box.lineEdit():
        field.setPlaceholderText("Optional, such as “January 2027”")
    return box


def ask_intake(parent: QWidget, log: Log, likely: Sequence[Trainee]) -> bool:
    intake, chooser = intake_box(log), PeopleChooser(log, [person.id for person in likely])

    def keep() -> None:
        set_details(log, *(person.id for person in _at_least_one(chooser)), intake=intake.currentText())

    text = (
        "Figures, exports, exams and homework can then be kept to that intake. A blank name takes people"
        " out of one."
    )
    fields = form({"Intake": intake, "People": chooser})
    return bool(FormDialog(parent, "Put people in an intake", text, "Save", keep, fields).exec())


def print_slips(parent: QWidget, state: AppState, selected: Trainee | None, done: Callable[[str], object]) -> None:
    """It starts with those who have neither a PIN nor a slip, or else with whoever is selected."""
    log = state.log
    waiting = [each.id for each in log.trainees() if not each.has_pin and not slip_of(log, each.id)]
    chooser, people = PeopleChooser(log, waiting or ([selected.id] if selected else [])), list[Trainee]()
    text = (
        "Each slip has a code that works once: with it, that person chooses their own PIN at any PC. A new slip"
        " takes the place of their PIN and of any slip before it."
    )
    dialog = FormDialog(
        parent, "PIN slips", text, "Save the slips…", lambda: people.extend(_at_least_one(chooser)), chooser
    )
    if not (dialog.exec() and (path := file_to_save(parent, "Save the slips", "PIN slips.pdf"))):
        return

    def write(log: Log, progress: Progress) -> None:
        from casino_trainer.reports.pin_slips import write_slips
        from casino_trainer.ui.widgets.pdf_text import shape  # it loads ReportLab

        write_slips(log, people, path, shape)

    said = f"{counted(len(people), 'slip')} saved in {path.name}. Print it, cut it up, and delete the file."
    ProgressDialog(parent, "Making the slips", on_log(log.path, write), lambda _: done(said), stoppable=False)


def _at_least_one(chooser: PeopleChooser) -> list[Trainee]:
    if not chooser.ticked:
        raise InputError("Tick at least one person.")
    return chooser.ticked
