"""Where the user's files live, and how they are read and written."""

import ntpath
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import platformdirs

from casino_trainer.core.errors import InputError, TrainerError

_APP = "casino-trainer"
_SCANNER_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)  # seconds


def data_folder() -> Path:
    home = os.environ.get("CASINO_TRAINER_HOME")
    return Path(home) if home else platformdirs.user_data_path(_APP, appauthor=False)


def cache_folder() -> Path:
    home = os.environ.get("CASINO_TRAINER_HOME")
    return Path(home, "cache") if home else platformdirs.user_cache_path(_APP, appauthor=False)


def read_bytes(path: Path, limit: int) -> bytes:
    """A user's file, refused without being read whole if it is over `limit` bytes."""
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from error
    if len(content) > limit:
        raise InputError(f"{path}: larger than the limit of {limit // 1024:,} KB for this kind of file.")
    return content


def make_folder(folder: Path) -> None:
    """Private to its owner, except on Windows, where that mode would lock out the PC's other accounts."""
    folder.mkdir(mode=0o777 if sys.platform == "win32" else 0o700, parents=True, exist_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file, private as `make_folder` is, that becomes `path` once it is whole and on the disk."""
    if sys.platform == "win32" and ntpath.isreserved(path.name):
        raise TrainerError(f"{path}: cannot be written: Windows does not allow that name. Choose another.")
    try:
        make_folder(path.parent)
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
        os.close(handle)
        scratch = Path(name)
        try:
            yield scratch
            move(scratch, path)
        finally:
            with suppress(OSError):  # a leftover must not hide why the write failed
                scratch.unlink()
    except OSError as error:
        raise TrainerError(f"{path}: cannot be written: {error.strerror or error}.") from error


def move(source: Path, target: Path) -> None:
    """Rename a closed file over `target`, so that a power cut leaves one or the other whole. Raises OSError."""
    _patiently(partial(_sync, source, os.O_RDWR))
    _sync_folder(source.parent)
    _patiently(partial(source.replace, target))
    _sync_folder(target.parent)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def _patiently(step: Callable[[], object]) -> None:
    """On Windows, a virus scanner or the indexer holds a new file for a moment."""
    for pause in _SCANNER_PAUSES if sys.platform == "win32" else ():
        with suppress(PermissionError):
            step()
            return
        time.sleep(pause)
    step()


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows, and some shares, cannot sync a folder
        _sync(folder, os.O_RDONLY)


def _sync(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
        if sys.platform == "darwin":  # there, fsync stops at the drive's own cache
            import fcntl

            with suppress(OSError):  # a share may not offer it
                fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
    finally:
        os.close(handle)
