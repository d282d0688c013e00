"""The roster: adding, importing, renaming, archiving and erasing people."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from casino_trainer.classroom.class_list import open_class_lists
from casino_trainer.core.errors import TrainerError
from casino_trainer.log import pins
from casino_trainer.log.dealer_figures import Scope
from casino_trainer.log.queries import Figures
from casino_trainer.log.roster import Imported, clean_employee_id, person_key
from casino_trainer.log.store import Log, Trainee
from casino_trainer.reports.cells import NOTHING, Cell, counted, moment
from casino_trainer.reports.namesakes import called
from casino_trainer.reports.summaries import Table
from casino_trainer.ui.records.records_page import Page, show_table
from casino_trainer.ui.shell.access import choose_trainee_pin
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.supervisor.import_preview import ImportPreview
from casino_trainer.ui.widgets.basics import button, column, confirm, label, row, tell
from casino_trainer.ui.widgets.file_dialogs import file_to_open
from casino_trainer.ui.widgets.grid import Grid
from casino_trainer.ui.widgets.progress_dialog import ProgressDialog, on_log


class PersonDialog(QDialog):
    """Stays open until `keep` takes the name and employee ID without an error."""

    def __init__(self, parent: QWidget, trainee: Trainee | None, keep: Callable[[str, str], object]) -> None:
        super().__init__(parent)
        self._keep = keep
        self.name, self.employee_id = QLineEdit((trainee and trainee.name) or ""), QLineEdit()
        self.employee_id.setText(trainee.employee_id if trainee else "")
        self.name.setAccessibleName("Name")
        self.employee_id.setAccessibleName("Employee ID")
        self.problem = label("", "wrong", wrap=True)
        heading, go = "Edit a trainee" if trainee else "Add a trainee", button("Save", self._save, "primary")
        go.setDefault(True)
        note = label("Optional. It is how one person's records from several PCs are matched.", "muted", wrap=True)
        fields = (label("Name"), self.name, 4, label("Employee ID"), self.employee_id, note, self.problem)
        buttons = row(None, button("Cancel", self.reject), go)
        self.setLayout(column(label(heading, "title"), 4, *fields, buttons, spacing=6, margin=22))
        self.setWindowTitle(heading)
        self.setFixedWidth(460)
        self.name.selectAll()
        self.finished.connect(self.deleteLater)

    def _save(self) -> None:
        try:
            self._keep(self.name.text(), self.employee_id.text())
        except TrainerError as error:
            self.problem.setText(f"✗ {error}")
            self.adjustSize()
        else:
            self.accept()


class RosterPage(Page):
    filtered = False

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        empty = "Nobody is on the roster yet. Import a class list, or add people one by one."
        self.grid = Grid("Roster", left=4, empty=empty)
        self.import_button = button("Import a class list…", self.import_class, "primary")
        self.add_button = button("Add…", self._add)
        self.edit_button = button("Rename…", self._edit)
        self.archive_button = button("Archive", self._archive)
        self.pin_button = button(
            "New PIN…", lambda: self._after(choose_trainee_pin(self, state.log, self.grid.key))
        )
        self.forget_button = button("Remove PIN", self._remove_pin)
        self.erase_button = button("Erase…", self._erase, "danger")
        self._for_one = (
            self.edit_button,
            self.archive_button,
            self.pin_button,
            self.forget_button,
            self.erase_button,
        )
        self.message = label("Choose a trainee to rename, archive or erase them, or to reset their PIN.", "muted")
        self.message.setWordWrap(True)
        buttons = row(self.import_button, self.add_button, None, *self._for_one)
        self.setLayout(column(buttons, (self.grid, 1), self.message, spacing=10))
        self.grid.selected.connect(self._offer)
        self.grid.opened.connect(lambda *_: self._edit())

    @staticmethod
    def read(log: Log, scope: Scope) -> Table:
        people = Figures(log).by_trainee()
        rows = [
            [
                Cell(trainee.name),
                Cell(trainee.employee_id),
                Cell("Archived", tone="muted") if trainee.archived else Cell("Training"),
                Cell("Set") if trainee.has_pin else Cell("None", tone="muted"),
                Cell(f"{totals.answers:,}", totals.answers),
                Cell(moment(totals.last_at) if totals.last_at else NOTHING, totals.last_at),
            ]
            for trainee, totals in people.items()
        ]
        return Table(("Name", "Employee ID", "Status", "PIN", "Answers", "Last answer"), rows, list(people))

    def fill(self, found: Table) -> None:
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
        self._say(f"Added {counted(len(result.added), 'trainee')}. {len(result.known):,} on the roster already.")

    def _offer(self) -> None:
        trainee: Trainee | None = self.grid.key
        for each in self._for_one:
            each.setEnabled(trainee is not None)
        self.forget_button.setEnabled(bool(trainee and trainee.has_pin))
        self.archive_button.setText("Restore" if trainee and trainee.archived else "Archive")

    def _add(self) -> None:
        self._after(PersonDialog(self, None, self.state.log.add_trainee).exec())

    def _edit(self) -> None:
        trainee, log = self.grid.key, self.state.log

        def keep(name: str, employee_id: str) -> None:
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

        dialog = PersonDialog(self, trainee, keep)
        self._after(dialog.exec())

    def _archive(self) -> None:
        trainee, log = self.grid.key, self.state.log
        (log.restore if trainee.archived else log.archive)(trainee.id)
        self._say(
            f"Restored {trainee.name}." if trainee.archived else f"Archived {trainee.name}. Their record is kept."
        )

    def _remove_pin(self) -> None:
        pins.set_trainee_pin(self.state.log, (trainee := self.grid.key).id, None)
        self._say(f"{trainee.name} chooses a new PIN, with you there, when they next open Progress.")

    def _erase(self) -> None:
        trainee = self.grid.key
        text = (
            "All their answers and exams go for good, from the automatic backups too, and no merge brings them"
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
