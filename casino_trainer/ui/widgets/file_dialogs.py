"""Asking which file to open or save."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from casino_trainer.ui.widgets.basics import confirm

_last_folder: list[Path] = []  # of this run, so that a backup is looked for where it was saved


def file_to_open(parent: QWidget, heading: str, kinds: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, heading, str(_start()), f"{kinds};;All files (*)")
    return _chosen(name)


def file_to_save(parent: QWidget, heading: str, offered: str, *, replaces: bool = True) -> Path | None:
    """`offered` is a name, whose ending the answer keeps."""
    start = _start() / "".join(" " if letter in '\\/:*?"<>|' else letter for letter in offered)
    options = QFileDialog.Option(0) if replaces else QFileDialog.Option.DontConfirmOverwrite
    kind = f"{start.suffix[1:].upper()} files (*{start.suffix})"
    name, _ = QFileDialog.getSaveFileName(parent, heading, str(start), kind, options=options)
    if not name or name.lower().endswith(start.suffix):
        return _chosen(name)
    path = Path(name + start.suffix)  # the dialog did not ask about this name
    if (
        replaces
        and path.exists()
        and not confirm(parent, "Replace the file?", f"{path} exists already.", "Replace")
    ):
        return None
    return _chosen(str(path))


def _chosen(name: str) -> Path | None:
    if not name:
        return None
    _last_folder[:] = [Path(name).parent]
    return Path(name)


def _start() -> Path:
    documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    return next((folder for folder in (*_last_folder, documents) if folder.is_dir()), Path.home())
