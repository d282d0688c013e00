"""Reading and changing the log off the window's thread, and the dialogs that go with it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QDialog, QFileDialog, QProgressBar, QWidget

from casino_trainer.errors import TrainerError
from casino_trainer.log.store import Log
from casino_trainer.progress import Progress
from casino_trainer.ui.jobs import Job
from casino_trainer.ui.widgets import button, column, confirm, label, row, tell

T = TypeVar("T")


def on_log(path: Path, work: Callable[[Log, Progress], T]) -> Callable[[Progress], T]:
    """Work for a Job, with a connection of its own."""
    return partial(_opened, path, work)


def _opened(path: Path, work: Callable[[Log, Progress], T], progress: Progress) -> T:
    with Log.open(path) as log:
        return work(log, progress)


class Working(QDialog, Generic[T]):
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


def file_to_open(parent: QWidget, heading: str, kinds: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, heading, str(_documents()), f"{kinds};;All files (*)")
    return Path(name) if name else None


def file_to_save(parent: QWidget, heading: str, offered: str, *, replaces: bool = True) -> Path | None:
    """`offered` is a name, whose ending the answer keeps."""
    start = _documents() / "".join(" " if letter in '\\/:*?"<>|' else letter for letter in offered)
    options = QFileDialog.Option(0) if replaces else QFileDialog.Option.DontConfirmOverwrite
    kind = f"{start.suffix[1:].upper()} files (*{start.suffix})"
    name, _ = QFileDialog.getSaveFileName(parent, heading, str(start), kind, options=options)
    if not name or name.lower().endswith(start.suffix):
        return Path(name) if name else None
    path = Path(name + start.suffix)  # the dialog did not ask about this name
    if (
        replaces
        and path.exists()
        and not confirm(parent, "Replace the file?", f"{path} exists already.", "Replace")
    ):
        return None
    return path


def _documents() -> Path:
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    return folder if folder.is_dir() else Path.home()
