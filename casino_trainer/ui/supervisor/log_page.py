"""Looking after the log: verify, merge, back up, and the supervisor's PIN."""

import platform
from datetime import date
from pathlib import Path

from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from casino_trainer.core.errors import TrainerError
from casino_trainer.log import pins
from casino_trainer.log.backup import backup
from casino_trainer.log.dealer_figures import Scope
from casino_trainer.log.merge import Merged, merge
from casino_trainer.log.store import Log
from casino_trainer.log.verify import Verified, verify
from casino_trainer.reports.cells import counted, moment
from casino_trainer.ui.records.records_page import Page
from casino_trainer.ui.shell.access import PinDialog, change_supervisor_pin
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets.basics import button, column, label, panel, row, scrolled, set_role, tell
from casino_trainer.ui.widgets.file_dialogs import file_to_open, file_to_save
from casino_trainer.ui.widgets.grid import Grid
from casino_trainer.ui.widgets.progress_dialog import ProgressDialog, on_log

_MOST_LISTED = 2000


class _Task(QWidget):
    def __init__(self, heading: str, text: str, go: QPushButton) -> None:
        super().__init__()
        self.button, self.result = go, label(wrap=True)
        words = column(
            None, label(heading, "heading"), label(text, "muted", wrap=True), self.result, None, spacing=3
        )
        go.setMinimumWidth(200)
        self.setLayout(column(panel(row((words, 1), go, spacing=24, margin=12))))
        self.result.hide()

    def report(self, text: str, role: str = "right") -> None:
        self.result.setText({"right": "✓ ", "wrong": "✗ "}.get(role, "") + text)
        set_role(self.result, role)
        self.result.show()


class UpkeepPage(Page):
    filtered = False

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.merging = _Task(
            "Merge another PC's log",
            "Back it up on that PC, and choose the copy here. People are matched by employee ID, never by name."
            " Merging twice adds nothing twice, and the other file is left as it is.",
            button("Merge a log…", self._merge),
        )
        self.backing_up = _Task(
            "Back up",
            "Copy the whole log to a new file, to keep safe or to carry to another PC. Nothing is overwritten.",
            button("Back up…", self._back_up),
        )
        self.verifying = _Task(
            "Verify",
            "Work out every right answer afresh from its cards and pay table, grade it again, and look for rows"
            " that were edited or removed.",
            button("Verify the log", self._verify),
        )
        self.pin = _Task(
            "Supervisor's PIN",
            "It guards other people's records, the exams and the house settings. It does not encrypt the log.",
            button("", self._change_pin),
        )
        self.sampling = _Task(
            "A sample class",
            "Try these screens on simulated trainees. They never touch your log, and are thrown away after.",
            button("Show me a sample class", lambda: self.asked_for.emit("sample")),
        )
        self.sampling.button.setEnabled(not state.log.is_sample)
        self.place = label("", "muted", wrap=True)
        tasks = (self.merging, self.backing_up, self.verifying, self.pin, self.sampling)
        self.setLayout(column((scrolled(column(*((task, 1) for task in tasks), spacing=8)), 1), self.place))

    @staticmethod
    def read(log: Log, scope: Scope) -> tuple[bool, list[float], str]:
        # The zero-width spaces let a long path wrap.
        path = "".join(letter + "\u200b" * (letter in "/\\_-") for letter in str(log.path.resolve()))
        people = counted(len(log.trainees(archived=True)), "person", "people")
        # The file's own size leaves out what is still in the write-ahead log.
        size = f"{people}, {log.value('PRAGMA page_count') * log.value('PRAGMA page_size') / 1e6:,.1f} MB"
        return pins.has_supervisor_pin(log), pins.resets(log), f"This log: {path} ({size})"

    def fill(self, found: tuple[bool, list[float], str]) -> None:
        has_pin, resets, place = found
        self.place.setText(place)
        self.pin.button.setText("Change the PIN…" if has_pin else "Set a PIN…")
        if resets:
            self.pin.report(f"Reset without the old PIN: {'; '.join(map(moment, resets))}.", "strong")

    def _merge(self) -> None:
        if other := file_to_open(self, "Merge a log", "Logs (*.db)"):
            self._merge_with(other)

    def _merge_with(self, other: Path, pin: str | None = None) -> None:
        def refused(error: TrainerError) -> None:
            if isinstance(error, pins.PinNeededError):
                self._ask_other_pin(other)
            else:
                tell(self, "Nothing was merged", str(error))

        work = on_log(self.state.log.path, lambda log, progress: merge(log, other, progress, pin=pin))
        # A merge that is stopped at its very end may have gone through.
        ProgressDialog(self, "Merging", work, self._merged, failed=refused).rejected.connect(self.changed)

    def _ask_other_pin(self, other: Path) -> None:
        typed: list[str] = []
        text = f"{other.name} has a supervisor's PIN of its own. Give it to merge that log."
        if PinDialog(self, "The other log's PIN", text, typed.append).exec():
            self._merge_with(other, typed[0])

    def _merged(self, merged: Merged) -> None:
        text = f"Added {counted(merged.trainees, 'trainee')} and {counted(merged.answers, 'answer')}."
        if merged.left_out:
            text += f" Left out {counted(merged.left_out, 'erased person', 'erased people')}."
        if merged.erased:
            text += f" Erased {counted(merged.erased, 'person', 'people')}, as the other log had."
        self.merging.report(text)
        self.changed.emit()

    def _back_up(self) -> None:
        # Named for the PC, so that a classroom's copies can share one folder.
        name = f"{'SAMPLE ' * self.state.log.is_sample}Training log {date.today()} {platform.node()}.db"
        if dest := file_to_save(self, "Back up the log", name, replaces=False):
            work = on_log(self.state.log.path, lambda log, progress: backup(log, dest, progress))
            ProgressDialog(self, "Backing up", work, lambda _: self.backing_up.report(f"Backed up to {dest.name}."))

    def _verify(self) -> None:
        ProgressDialog(self, "Verifying", on_log(self.state.log.path, verify), self._verified, in_process=True)

    def _verified(self, verified: Verified) -> None:
        answers, found = verified
        text = f"Checked {counted(answers, 'answer')}: {counted(len(found), 'mismatch', 'mismatches')}."
        self.verifying.report(text, "wrong" if found else "right")
        if not found:
            return
        dialog, grid = QDialog(self), Grid("Mismatches", ("What", "Trainee", "Problem", "Row"), left=4)
        grid.show_rows(
            [(each.kind.capitalize(), each.trainee, each.problem, each.id) for each in found[:_MOST_LISTED]]
        )
        detail = label(f"The first {_MOST_LISTED:,} are listed." * (len(found) > _MOST_LISTED), wrap=True)
        grid.selected.connect(lambda: detail.setText(found[grid.key or 0].problem))
        bottom = row((detail, 1), button("Close", dialog.accept))
        dialog.setLayout(column(label(text, "heading"), (grid, 1), bottom, spacing=10, margin=16))
        dialog.setWindowTitle("The log does not verify")
        dialog.resize(self.window().size() * 0.9)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _change_pin(self) -> None:
        if change_supervisor_pin(self, self.state):
            self.pin.report("The new PIN is set.")
            self.changed.emit()
