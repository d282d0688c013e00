"""The offer to join people who may be in the log twice."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from casino_trainer.log.store import Log
from casino_trainer.log.twins import Twins, keep_apart
from casino_trainer.reports.namesakes import called
from casino_trainer.ui.widgets.basics import button, column, confirm, label, panel, row

_MOST_SHOWN = 5  # the rest come up as these are settled


class TwinsPanel(QWidget):
    changed = Signal()

    def __init__(self, log: Log) -> None:
        super().__init__()
        self._log = log
        self._layout = column()
        self._shown: QWidget | None = None
        self.setLayout(self._layout)
        self.hide()

    def offer(self, found: Sequence[Twins]) -> None:
        if self._shown:
            self._shown.hide()
            self._shown.deleteLater()
        lines = (
            row(
                (label(f"Is {twins.typed.name}, who has no ID, {called(twins.listed)}?", wrap=True), 1),
                button("Two people", partial(self._keep_apart, twins)),
                button("Join them…", partial(self._join, twins), "primary"),
            )
            for twins in found[:_MOST_SHOWN]
        )
        heading = label(f"In the log twice? ({len(found):,})", "heading")
        self._shown = panel(column(heading, *lines, spacing=6, margin=12))
        self._layout.addWidget(self._shown)
        self.setVisible(bool(found))

    def _join(self, twins: Twins) -> None:
        text = f"The answers of {twins.typed.name} become those of {called(twins.listed)}, for good."
        if confirm(self, "Are these two the same person?", text, "Join the records"):
            self._log.join(twins.typed.id, twins.listed.id)
            self.changed.emit()

    def _keep_apart(self, twins: Twins) -> None:
        keep_apart(self._log, twins)
        self.changed.emit()
