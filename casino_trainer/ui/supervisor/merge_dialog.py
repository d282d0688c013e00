"""The preview of a merge, in which a supervisor decides each erasure, rename and clash."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from casino_trainer.log.merge import Merged
from casino_trainer.log.merge_people import Choices
from casino_trainer.reports.cells import counted
from casino_trainer.ui.widgets.basics import button, column, combo, label, panel, row, scrolled

# The first of each leaves this log as it is.
_OPTIONS = {
    "erasure": (("Keep their record", ""), ("Erase them here too", "apply")),
    "rename": (("Keep as it is here", ""), ("Change it here too", "apply")),
    "clash": (
        ("Skip their answers", ""),
        ("One person: join them", "apply"),
        ("Two people: add with no ID", "apart"),
    ),
}


class MergeDialog(QDialog):
    def __init__(self, parent: QWidget, other: Path, preview: Merged) -> None:
        super().__init__(parent)
        self.boxes = {each.key: combo(each.text, _OPTIONS[each.kind]) for each in preview.skipped}
        lines = []
        for each in preview.skipped:
            self.boxes[each.key].setMinimumWidth(230)
            words = column(label(each.kind.capitalize(), "strong"), label(each.text, wrap=True), spacing=2)
            lines.append(panel(row((words, 1), self.boxes[each.key], spacing=16, margin=10)))
        for name in preview.left_out:
            lines.append(
                panel(row(label(f"{name} was erased from this log, and stays out.", wrap=True), margin=10))
            )
        self.go = button("Merge", self.accept, "primary")
        self.go.setDefault(True)
        adds = f"It adds {counted(preview.trainees, 'trainee')} and {counted(preview.answers, 'answer')}."
        note = "This log is backed up first. An erasure reaches the automatic backups too, and cannot be undone."
        self.setLayout(
            column(
                label(f"Merge {other.name}", "title", wrap=True),
                label(f"{adds} What it does about the people below is up to you.", wrap=True),
                (scrolled(column(*lines, None)), 1),
                row((label(note, "muted", wrap=True), 1), button("Cancel", self.reject), self.go),
                spacing=12,
                margin=20,
            )
        )
        self.setWindowTitle("Before merging")
        self.resize(820, min(170 + 68 * len(lines), parent.window().height() - 60))
        self.finished.connect(self.deleteLater)

    @property
    def choices(self) -> Choices:
        def chosen(way: str) -> list[str]:
            return [key for key, box in self.boxes.items() if box.currentData() == way]

        return Choices(chosen("apply"), chosen("apart"))
