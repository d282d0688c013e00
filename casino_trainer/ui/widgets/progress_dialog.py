"""Reading and changing the log off the window's thread, with its progress on show."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from casino_trainer.core.errors import TrainerError
from casino_trainer.core.progress import Progress
from casino_trainer.log.store import Log
from casino_trainer.ui.widgets.basics import button, column, label, row, tell
from casino_trainer.ui.widgets.jobs import Job


def on_log[T](path: Path, work: Callable[[Log, Progress], T]) -> Callable[[Progress], T]:
    """Work for a Job, which reads by itself and writes through the window's connection."""
    return partial(_opened, path, work)


def _opened[T](path: Path, work: Callable[[Log, Progress], T], progress: Progress) -> T:
    with Log.borrow(path) as log:
        return work(log, progress)


class ProgressDialog[T](QDialog):
    """A long job's progress. `done` is called once the job is over and this has closed."""

    def __init__(
        self,
        parent: QWidget,
        heading: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        *,
        failed: Callable[[TrainerError], object] | None = None,
        stoppable: bool = True,
        in_process: bool = False,
    ) -> None:
        super().__init__(parent)
        self._stoppable = stoppable
        self.bar = meter(heading)
        self._share, stop = label("Working…", "muted"), button("Stop", self.reject)
        stop.setEnabled(stoppable)
        self.setLayout(
            column(label(heading, "heading"), self.bar, row(self._share, None, stop), spacing=14, margin=22)
        )
        self.setWindowTitle(heading)
        self.setMinimumWidth(400)
        self.setProperty("working", True)
        failed = failed or (lambda error: tell(parent, "That did not work", str(error)))
        self._job = Job(
            self,
            work,
            partial(self._over, done),
            failed=partial(self._over, failed),
            progress=self._progress,
            in_process=in_process,
        )
        self._job.destroyed.connect(self.deleteLater)  # however it ends, an unexpected error included
        self.setModal(True)
        self.show()

    def reject(self) -> None:
        if self._stoppable:
            self._job.cancel()
            super().reject()

    def _progress(self, share: float) -> None:
        self.bar.setMaximum(1000)
        self.bar.setValue(round(share * 1000))
        self._share.setText(f"{share:.0%}")

    def _over(self, then: Callable[[Any], object], outcome: object) -> None:
        self.accept()
        then(outcome)


def meter(name: str, most: int = 0) -> QProgressBar:
    """With no `most`, it only shows that something is going on."""
    bar = QProgressBar()
    bar.setMaximum(most)
    bar.setTextVisible(False)
    bar.setAccessibleName(name)
    return bar
