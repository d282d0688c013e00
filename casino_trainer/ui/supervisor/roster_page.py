"""The roster: adding, importing, renaming, archiving and erasing people."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from casino_trainer.classroom.class_list import open_class_lists
from casino_trainer.core.errors import TrainerError
from casino_trainer.log import pins
from casino_trainer.log.dealer_figures import Scope
from casino_trainer.log.guests import is_guest
from casino_trainer.log.one_time_codes import slip_of
from casino_trainer.log.person_details import PersonDetails, details_of, person_details, set_details
from casino_trainer.log.queries import Figures
from casino_trainer.log.roster import Imported, clean_employee_id, person_key
from casino_trainer.log.store import Log, Trainee
from casino_trainer.reports.cells import NOTHING, Cell, counted, moment
from casino_trainer.reports.namesakes import called
from casino_trainer.reports.summaries import FigureTable
from casino_trainer.ui.records.records_page import Page, show_table
from casino_trainer.ui.shell.access import choose_trainee_pin
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.supervisor.import_preview import ImportPreview
from casino_trainer.ui.supervisor.roster_dialogs import ask_intake, intake_box, print_slips
from casino_trainer.ui.widgets.basics import button, column, confirm, label, row, tell
from casino_trainer.ui.widgets.file_dialogs import file_to_open
from casino_trainer.ui.widgets.forms import entry
from casino_trainer.ui.widgets.grid import Grid
from casino_trainer.ui.widgets.progress_dialog import ProgressDialog, on_log


class PersonDialog(QDialog):
    """Stays open until `keep` takes the name and employee ID without an error. It saves the other details."""

    def __init__(
        self, parent: QWidget, log: Log, trainee: Trainee | None, keep: Callable[[str, str], Trainee]
    ) -> None:
        super().__init__(parent)
        self._log, self._keep = log, keep
        details = details_of(log, trainee.id) if trainee else PersonDetails()
        self.licence, self.intake = entry("Licence number", details.licence), intake_box(log, details.intake)
        self.licence.setPlaceholderText("Optional. It is printed on a sign-off.")
        self.name, self.employee_id = QLineEdit((trainee and trainee.name) or ""), QLineEdit()
        self.employee_id.setText(trainee.employee_id if trainee else "")
        self.name.setAccessibleName("Name")
        self.employee_id.setAccessibleName("Employee ID")
        self.problem = label("", "wrong", wrap=True)
        heading, go = "Edit a trainee" if trainee else "Add a trainee", button("Save", self._save, "primary")
        go.setDefault(True)
        note = label("Optional. It is how one person's records from several PCs are matched.", "muted", wrap=True)
        fields = (label("Name"), self.name, 4, label("Employee ID"), self.employee_id, note)
        more = (4, label("Licence number"), self.licence, 4, label("Intake"), self.intake, self.problem)
        buttons = row(None, button("Cancel", self.reject), go)
        self.setLayout(column(label(heading, "title"), 4, *fields, *more, buttons, spacing=6, margin=22))
        self.setWindowTitle(heading)
        self.setFixedWidth(460)
        self.name.selectAll()
        self.finished.connect(self.deleteLater)

    def _save(self) -> None:
        try:
            with self._log.writing():
                trainee = self._keep(self.name.text(), self.employee_id.text())
                set_details(self._log, trainee.id, intake=self.intake.currentText(), licence=self.licence.text())
        except TrainerError as error:
            self.problem.setText(f"✗ {error}")
            self.adjustSize()
        else:
            self.accept()


class RosterPage(Page):
    filtered = False
    live = True

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._newcomers: list[Trainee] = []  # of the latest import, who are likely to be an intake
        empty = "Nobody is on the roster yet. Import a class list, or add people one by one."
        self.grid = Grid("Roster", left=6, empty=empty)
        self.import_button = button("Import a class list…", self.import_class, "primary")
        self.add_button = button("Add…", self._add)
        self.edit_button = button("Edit…", self._edit)
        self.archive_button = button("Archive", self._archive)
        self.pin_button = button(
            "New PIN…", lambda: self._after(choose_trainee_pin(self, state.log, self.grid.key))
        )
        self.forget_button = button("Remove PIN", self._remove_pin)
        self.slips_button = button("PIN slips…", self._print_slips)
        self.intake_button = button("Intake…", self._set_intake)
        self.erase_button = button("Erase…", self._erase, "danger")
        self.forget_button.setToolTip("Take their PIN away")
        self._for_one = (
            self.edit_button,
            self.archive_button,
            self.pin_button,
            self.forget_button,
            self.erase_button,
        )
        self.message = label("Choose a trainee to edit, archive or erase them, or to reset their PIN.", "muted")
        self.message.setWordWrap(True)
        buttons = row(self.import_button, self.add_button, self.slips_button, self.intake_button, None)
        self.setLayout(column(buttons, (self.grid, 1), row((self.message, 1), *self._for_one), spacing=10))
        self.grid.selected.connect(self._offer)
        self.grid.opened.connect(lambda *_: self._edit())

    @staticmethod
    def read(log: Log, scope: Scope) -> FigureTable:
        people = {each: totals for each, totals in Figures(log).by_trainee().items() if not is_guest(log, each.id)}
        details = person_details(log)
        slips = {each for each in people if slip_of(log, each.id)}
        rows = [
            [
                Cell(trainee.name),
                Cell(trainee.employee_id),
                *map(Cell, details.get(trainee.id, PersonDetails())[::-1]),
                Cell("Archived", tone="muted") if trainee.archived else Cell("Training"),
                Cell("Set")
                if trainee.has_pin
                else Cell("Slip printed" if trainee in slips else "None", tone="muted"),
                Cell(f"{totals.answers:,}", totals.answers),
                Cell(moment(totals.last_at) if totals.last_at else NOTHING, totals.last_at),
            ]
            for trainee, totals in people.items()
        ]
        return FigureTable(
            ("Name", "Employee ID", "Licence", "Intake", "Status", "PIN", "Answers", "Last answer"),
            rows,
            list(people),
        )

    def fill(self, found: FigureTable) -> None:
        before = self.grid.key
        show_table(self.grid, found)
        self.grid.select(next((each for each in found.keys if before and each.id == before.id), None))

    def import_class(self) -> None:
        if path := file_to_open(self, "Import a class list", "Class lists (*.csv *.xlsx *.tsv *.txt)"):
            ProgressDialog(
                self,
                "Reading the class list",
                lambda _: open_class_lists(path),
                lambda lists: self._preview(ImportPreview(self, lists)),
                failed=lambda error: tell(self, "Nobody was imported", str(error)),
            )

    def _preview(self, preview: ImportPreview) -> None:
        def done(result: Imported) -> None:
            preview.deleteLater()
            self._imported(result)

        def refused(error: TrainerError) -> None:
            preview.refused(error)
            self._preview(preview)

        if preview.exec():
            people = preview.people
            work = on_log(self.state.log.path, lambda log, _: log.import_class(people))
            ProgressDialog(self, "Importing", work, done, failed=refused, stoppable=False)
        else:
            preview.deleteLater()

    def _imported(self, result: Imported) -> None:
        self._newcomers = result.added
        known = f" {len(result.known):,} on the roster already." if result.known else ""
        self._say(f"Added {counted(len(result.added), 'trainee')}.{known}")

    def _offer(self) -> None:
        trainee: Trainee | None = self.grid.key
        for each in self._for_one:
            each.setEnabled(trainee is not None)
        self.forget_button.setEnabled(bool(trainee and trainee.has_pin))
        self.archive_button.setText("Restore" if trainee and trainee.archived else "Archive")

    def _add(self) -> None:
        self._after(PersonDialog(self, self.state.log, None, self.state.log.add_trainee).exec())

    def _edit(self) -> None:
        trainee, log = self.grid.key, self.state.log

        def keep(name: str, employee_id: str) -> Trainee:
            key = person_key(employee_id := clean_employee_id(employee_id))
            others = (each for each in log.trainees(archived=True) if each.id != trainee.id and each.employee_id)
            holder = next((each for each in others if person_key(each.employee_id) == key), None)
            join = holder is not None and confirm(
                dialog,
                "Are these two the same person?",
                f"That ID is {holder.name}'s. If so, both records become one, for good.",
                "Join the records",
            )
            with log.writing():
                if employee_id != trainee.employee_id:
                    log.set_employee_id(trainee.id, employee_id, join=join)
                if name != trainee.name:
                    log.rename(trainee.id, name)
            return log.trainee(trainee.id)

        dialog = PersonDialog(self, log, trainee, keep)
        self._after(dialog.exec())

    def _archive(self) -> None:
        trainee, log = self.grid.key, self.state.log
        (log.restore if trainee.archived else log.archive)(trainee.id)
        self._say(
            f"Restored {trainee.name}." if trainee.archived else f"Archived {trainee.name}. Their record is kept."
        )

    def _remove_pin(self) -> None:
        pins.set_trainee_pin(self.state.log, (trainee := self.grid.key).id, None)
        self._say(f"{trainee.name} has no PIN now. Print a slip for them, or let them choose one here.")

    def _print_slips(self) -> None:
        print_slips(self, self.state, self.grid.key, self._say)

    def _set_intake(self) -> None:
        self._after(ask_intake(self, self.state.log, self._newcomers or ([self.grid.key] if self.grid.key else [])))

    def _erase(self) -> None:
        trainee = self.grid.key
        text = (
            "All their answers and exams go for good, from the automatic backups and a class's PCs"
            " too, and no merge brings them"
            " back. Backups and exports that you made yourself are not touched. To keep the record, archive them."
        )

        def failed(error: TrainerError) -> None:
            tell(self, "The erasure did not finish", str(error))
            self.changed.emit()

        if confirm(self, f"Erase {called(trainee)}?", text, "Erase for good"):
            work = on_log(self.state.log.path, lambda log, _: log.erase(trainee.id))
            ProgressDialog(self, "Erasing", work, lambda _: self._say("Erased."), failed=failed, stoppable=False)

    def _after(self, done: object) -> None:
        if done:
            self._say("Saved.")

    def _say(self, text: str) -> None:
        self.message.setText(f"✓ {text}")
        self.changed.emit()
