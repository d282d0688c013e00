"""A backup that a person asks for."""

from pathlib import Path

from casino_trainer.core.files import replacing
from casino_trainer.core.progress import Progress, unwatched
from casino_trainer.log.file import LogError, LogFile, copy_into, explained


def backup(log: LogFile, dest: Path, progress: Progress = unwatched) -> None:
    """Copy the log, as it is at this moment, to a new file that only its owner can read."""
    # A WAL left by another database of that name would be played into the copy.
    for taken in (dest, Path(f"{dest}-wal")):
        if taken.exists() or taken.is_symlink():
            raise LogError(f"{taken} exists already, and a backup overwrites nothing. Choose another name.")
    with replacing(dest) as scratch, log.reading(), explained(dest):
        copy_into(log.db, scratch, progress)
        dest.touch(0o600, exist_ok=False)  # fails if the name was taken meanwhile
