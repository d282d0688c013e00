"""Making backups, on request and automatically. Each is checked before it takes its name."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path

from casino_trainer.core.files import replacing
from casino_trainer.core.progress import Progress, stage, unwatched
from casino_trainer.log.backup_folder import DAILY, folder_lock, kept_copies, new_copy_path, prune
from casino_trainer.log.connections import wal_of
from casino_trainer.log.database_pages import check_whole, copy_into
from casino_trainer.log.file import LogFile
from casino_trainer.log.log_errors import LogError, explained
from casino_trainer.log.user_files import read_user_files

_DISK_FAULTS = {
    sqlite3.SQLITE_FULL: "its disk is full",
    sqlite3.SQLITE_IOERR: "its disk is full, failing or unplugged",
}


def backup(log: LogFile, dest: Path, progress: Progress = unwatched) -> None:
    """Copy the log as it is now, with the user's pay tables and preferences, to a new file for its owner alone.

    A damaged log raises DamagedLogError, and leaves no file.
    """
    _check_free(dest)
    files = read_user_files()
    with replacing(dest) as scratch, explained(log.path):
        with log.reading() as db, _blaming(dest):
            copy_into(db, scratch, stage(progress, 0, 0.5))
        with closing(sqlite3.connect(scratch, isolation_level=None)) as copy, _blaming(dest):
            check_whole(copy, log.path)
            copy.execute("PRAGMA journal_mode = OFF")
            copy.execute("PRAGMA synchronous = OFF")  # `replacing` syncs it once, at the end
            copy.executemany("REPLACE INTO user_files VALUES (?, ?)", files.items())
        progress(1.0)
        _check_free(dest)  # the name may have been taken meanwhile


def keep_backup(log: LogFile, reason: str, progress: Progress = unwatched, *needed: Path) -> Path:
    """Make an automatic backup. Once it is known to be good, older ones are thinned out, except the `needed`."""
    with folder_lock:
        dest = new_copy_path(log.path, reason, log.clock())
        backup(log, dest, progress)
        with suppress(OSError):  # one that is open elsewhere goes next time
            prune(log.path, {dest, *(path.resolve() for path in needed)})
    return dest


def back_up_daily(log: LogFile, progress: Progress = unwatched) -> Path | None:
    """Make today's backup, unless there is one, or the log is a sample or has nobody in it."""
    today = date.fromtimestamp(log.clock())
    with folder_lock:
        if any(copy.reason == DAILY and copy.made.date() == today for copy in kept_copies(log.path)):
            return None
        if log.is_sample or not log.value("SELECT 1 FROM trainees LIMIT 1"):
            return None
        return keep_backup(log, DAILY, progress)


@contextmanager
def _blaming(dest: Path) -> Iterator[None]:
    """A disk that fills is the backup's, and the message must not say that it is the log's."""
    try:
        yield
    except sqlite3.OperationalError as error:
        if cause := _DISK_FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise LogError(f"The backup {dest} cannot be written: {cause}. The log is unchanged.") from error
        raise


def _check_free(dest: Path) -> None:
    # A WAL left by another database of that name would be played into the copy.
    for taken in (dest, wal_of(dest)):
        if taken.exists() or taken.is_symlink():
            raise LogError(f"{taken} exists already, and a backup overwrites nothing. Choose another name.")
