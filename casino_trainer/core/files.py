"""Where the user's files live, and how they are read and written."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from casino_trainer.core.errors import InputError, TrainerError

_APP = "casino-trainer"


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


def read_text(path: Path, limit: int) -> str:
    try:
        return read_bytes(path, limit).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: not UTF-8 text. Save the file as UTF-8.") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file, readable by its owner only, that becomes `path` once it is written whole."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
        os.close(handle)
        scratch = Path(name)
        try:
            yield scratch
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise TrainerError(f"{path}: cannot be written: {error.strerror}.") from error


def write_text(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")
