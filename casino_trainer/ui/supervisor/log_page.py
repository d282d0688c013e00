"""Looking after the log: merge, back up, restore, verify, and the supervisor's PIN."""

import platform
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from casino_trainer.core.errors import TrainerError
from casino_trainer.log import pins
from casino_trainer.log.backup import backup
from casino_trainer.log.backup_folder import DAILY, kept_copies
from casino_trainer.log.dealer_figures import Scope
from casino_trainer.log.log_errors import DamagedLogError
from casino_trainer.log.losses import repair_notes
from casino_trainer.log.merge import Merged, merge, preview_merge
from casino_trainer.log.merge_people import Choices
from casino_trainer.log.store import Log
from casino_trainer.log.twins import Twins, possible_twins
from casino_trainer.log.verify import Verified, verify
from casino_trainer.reports.cells import counted, moment
from casino_trainer.ui.records.records_page import Page
from casino_trainer.ui.shell.access import PinDialog, change_supervisor_pin, show_recovery_code, supervisor_allowed
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.supervisor.merge_dialog import MergeDialog
from casino_trainer.ui.supervisor.restore_dialog import offer_repair
from casino_trainer.ui.supervisor.twins_panel import TwinsPanel
from casino_trainer.ui.widgets.basics import button, column, label, panel, row, scrolled, set_role, tell
from casino_trainer.ui.widgets.file_dialogs import file_to_open, file_to_save
from casino_trainer.ui.widgets.grid import Grid
from casino_trainer.ui.widgets.progress_dialog import ProgressDialog, on_log

_MOST_LISTED = 2000


class _Found(NamedTuple):
    has_pin: bool
    resets: list[float]
    place: str
    twins: list[Twins]
    repairs: list[str]
    last_daily: float | None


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
            "For a PC that is in no class: back it up, and choose the copy here. People whose"
            " employee ID and name agree are joined,"
            " and you decide the rest. Merging twice adds nothing twice.",
            button("Merge a log…", self._merge),
        )
        self.backing_up = _Task(
            "Back up",
            "Copy the log, your pay tables and your settings to one new file, to keep or to carry to another PC.",
            button("Back up…", self._back_up),
        )
        self.restoring = _Task(
            "Restore",
            "Go back to an automatic backup, or to one of your own. What it replaces is kept, so it can be undone.",
            button("Restore…", self._repair),
        )
        self.twins = TwinsPanel(state.log)
        self.twins.changed.connect(self.changed)
        self.verifying = _Task(
            "Verify",
            "Work out every right answer afresh from its cards and pay table, grade it again, and look for rows"
            " that were edited or removed.",
            button("Verify the log", self._verify),
        )
        self.pin = _Task(
            "Supervisor's PIN",
            "It guards other people's records, the exams and the house settings.",
            button("", self._change_pin),
        )
        self.recovery = _Task(
            "Recovery code",
            "It resets a forgotten PIN. With a backup made after it was issued, it rebuilds a lost"
            " supervisor's PC.",
            button("Issue a new code…", self._new_code),
        )
        self.sampling = _Task(
            "A sample class",
            "Try these screens on simulated trainees. They never touch your log, and are thrown away after.",
            button("Show me a sample class", lambda: self.asked_for.emit("sample")),
        )
        self.sampling.button.setEnabled(not state.log.is_sample)
        self.restoring.button.setEnabled(not state.log.is_sample)  # it would replace the user's real pay tables
        self.place = label("", "muted", wrap=True)
        tasks = (
            self.merging,
            self.backing_up,
            self.restoring,
            self.verifying,
            self.pin,
            self.recovery,
            self.sampling,
        )
        self.setLayout(
            column((scrolled(column(self.twins, *((task, 1) for task in tasks), spacing=8)), 1), self.place)
        )

    @staticmethod
    def read(log: Log, scope: Scope) -> _Found:
        # The zero-width spaces let a long path wrap.
        path = "".join(f"{letter}\u200b" if letter in "/\\_-" else letter for letter in str(log.path.resolve()))
        people = counted(len(log.trainees(archived=True)), "person", "people")
        # The file's own size leaves out what is still in the write-ahead log.
        size = f"{people}, {log.value('PRAGMA page_count') * log.value('PRAGMA page_size') / 1e6:,.1f} MB"
        return _Found(
            pins.has_supervisor_pin(log),
            pins.resets(log),
            f"This log: {path} ({size})",
            possible_twins(log),
            repair_notes(log),
            next((copy.made.timestamp() for copy in kept_copies(log.path) if copy.reason == DAILY), None),
        )

    def fill(self, found: _Found) -> None:
        daily = moment(found.last_daily) if found.last_daily else "none yet"
        self.place.setText(f"{found.place}. Latest daily backup: {daily}.")
        self.twins.offer(found.twins)
        self.pin.button.setText("Change the PIN…" if found.has_pin else "Set a PIN…")
        self.recovery.setVisible(found.has_pin)
        if found.resets:
            self.pin.report(f"Reset without the old PIN: {'; '.join(map(moment, found.resets))}.", "strong")
        if found.repairs:
            self.restoring.report("\n".join(found.repairs), "strong")

    def _merge(self) -> None:
        if other := file_to_open(self, "Merge a log", "Logs (*.db)"):
            self._preview(other)

    def _preview(self, other: Path, pin: str | None = None) -> None:
        def decide(preview: Merged) -> None:
            if not (preview.skipped or preview.left_out):
                self._merge_with(other, pin, Choices())
            elif (dialog := MergeDialog(self, other, preview)).exec():
                self._merge_with(other, pin, dialog.choices)

        work = on_log(self.state.log.path, lambda log, _: preview_merge(log, other, pin))
        ProgressDialog(self, "Comparing the logs", work, decide, failed=partial(self._not_merged, other))

    def _merge_with(self, other: Path, pin: str | None, choices: Choices) -> None:
        work = on_log(self.state.log.path, lambda log, progress: merge(log, other, progress, pin, choices))
        merging = ProgressDialog(self, "Merging", work, self._merged, failed=partial(self._not_merged, other))
        merging.rejected.connect(self.changed)  # a merge that is stopped at its very end may have gone through

    def _not_merged(self, other: Path, error: TrainerError) -> None:
        if isinstance(error, pins.PinNeededError):
            self._ask_other_pin(other)
        else:
            tell(self, "The merge did not finish", str(error))
            self.changed.emit()

    def _ask_other_pin(self, other: Path) -> None:
        typed: list[str] = []
        text = f"{other.name} has a supervisor's PIN of its own. Give it to merge that log."
        if PinDialog(self, "The other log's PIN", text, typed.append).exec():
            self._preview(other, typed[0])

    def _merged(self, merged: Merged) -> None:
        text = f"Added {counted(merged.trainees, 'trainee')} and {counted(merged.answers, 'answer')}."
        for way, differences in (("Applied", merged.applied), ("Skipped", merged.skipped)):
            text += "".join(f"\n{way} {each.kind}: {each.text}" for each in differences)
        self.merging.report(text)
        self.changed.emit()

    def _back_up(self) -> None:
        # Named for the PC, so that a classroom's copies can share one folder.
        name = f"Training log {date.today()} {platform.node()}.db"
        if self.state.log.is_sample:
            name = f"SAMPLE {name}"
        if dest := file_to_save(self, "Back up the log", name, replaces=False):
            work = on_log(self.state.log.path, lambda log, progress: backup(log, dest, progress))
            done = f"Backed up to {dest.name}, and checked."
            ProgressDialog(self, "Backing up", work, lambda _: self.backing_up.report(done), failed=self._failed)

    def _verify(self) -> None:
        work = on_log(self.state.log.path, verify)
        ProgressDialog(self, "Verifying", work, self._verified, failed=self._failed, in_process=True)

    def _failed(self, error: TrainerError) -> None:
        if isinstance(error, DamagedLogError):
            self._repair(damaged=True)
        else:
            tell(self, "That did not work", str(error))

    def _repair(self, damaged: bool = False) -> None:
        if repair := offer_repair(self, self.state, damaged=damaged, unlocked=True):
            repair.ended.connect(self._repaired)

    def _repaired(self, replaced: bool) -> None:
        if replaced:
            self.changed.emit()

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
        detail = label(f"The first {_MOST_LISTED:,} are listed." if len(found) > _MOST_LISTED else "", wrap=True)
        grid.selected.connect(lambda: detail.setText(found[grid.key or 0].problem))
        bottom = row((detail, 1), button("Close", dialog.accept))
        dialog.setLayout(column(label(text, "heading"), (grid, 1), bottom, spacing=10, margin=16))
        dialog.setWindowTitle("The log does not verify")
        dialog.resize(self.window().size() * 0.9)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _new_code(self) -> None:
        from casino_trainer.classroom.class_setup import new_recovery_code

        if supervisor_allowed(self, self.state, "The code that you have now will stop working here."):
            show_recovery_code(self, new_recovery_code(self.state.log))
            self.recovery.report("A new code is issued. Make a new backup to go with it.")

    def _change_pin(self) -> None:
        if change_supervisor_pin(self, self.state):
            self.pin.report("The new PIN is set.")
            self.changed.emit()
