"""Asking which file to open or save."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from casino_trainer.ui.widgets.basics import confirm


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
