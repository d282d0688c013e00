"""What can go wrong with a log, and SQLite's errors in plain words."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from casino_trainer.core.errors import TrainerError

DAMAGED = "is damaged. Salvage it or restore a backup, in the window or with `log salvage` or `log restore`"
_LOCKED = "is locked by another program. Try again when that has finished"
_FULL = "cannot grow because the disk is full. Free some space and try again"
FOREIGN = "is not a Casino Trainer log, or is damaged. It has been left as it is"
READ_ONLY = "is read-only, or its folder is, so nothing can be saved. Make it writable, or choose another log"
_CAUSES = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk is full, failing or unplugged",
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that you may read and write the file and its folder",
    sqlite3.SQLITE_PROTOCOL: _LOCKED,
    sqlite3.SQLITE_PERM: READ_ONLY,
}
_DAMAGE = {sqlite3.SQLITE_CORRUPT: DAMAGED, sqlite3.SQLITE_NOTADB: FOREIGN}


class LogError(TrainerError):
    """The log cannot do what was asked, and holds what it held before."""


class DamagedLogError(LogError):
    """The file's pages cannot all be read. See repair.py."""


def locked(path: Path) -> LogError:
    return LogError(f"The log {path} {_LOCKED}.")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _CAUSES:
            raise LogError(f"The log {path} {_CAUSES[code]}.") from error
        raise DamagedLogError(f"The log {path} {_DAMAGE.get(code, f'{DAMAGED} ({error})')}.") from error
    except OSError as error:
        cause = _FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else f"cannot be used: {error.strerror}"
        raise LogError(f"The log {path} {cause}.") from error
