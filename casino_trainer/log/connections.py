"""Connections to a log's file: any number that read, and one in each process that writes.

SQLite before 3.51.3 can corrupt a file when two connections write and checkpoint it at once. So a background job
that has something to write borrows the window's connection.
"""

import os
import sqlite3
from pathlib import Path, PurePath
from threading import RLock
from urllib.parse import quote
from weakref import WeakSet

LOCK_WAIT = 1.0  # seconds


class Writer:
    """A connection that may write, and the lock that a thread holds while it uses that connection."""

    def __init__(self, db: sqlite3.Connection, path: Path | None = None) -> None:
        self.db, self.path, self.lock = db, path and path.resolve(), RLock()
        _writers.add(self)

    def close(self) -> None:
        with self.lock:
            _writers.discard(self)
            self.db.close()


_writers: WeakSet[Writer] = WeakSet()


def writer_of(path: Path) -> Writer | None:
    """The writer that this process has open on a file."""
    path = path.resolve()
    return next((writer for writer in _writers if writer.path == path), None)


def connect(path: Path | str) -> sqlite3.Connection:
    """A connection that writes. An empty name gives a database that has no name on disk, and ends with it."""
    return sqlite3.connect(path, timeout=LOCK_WAIT, isolation_level=None, check_same_thread=False)


def make_durable(db: sqlite3.Connection) -> None:
    """A commit reaches the disk itself (macOS needs `fullfsync` for that), and what is deleted is overwritten."""
    for pragma in ("synchronous = FULL", "fullfsync = ON", "checkpoint_fullfsync = ON", "secure_delete = ON"):
        db.execute(f"PRAGMA {pragma}")


def peek(path: Path) -> sqlite3.Connection:
    """A connection that cannot change the file, and leaves nothing new beside it."""
    path = path.resolve()
    way = "mode=ro" if wal_of(path).exists() else "mode=ro&immutable=1"
    return sqlite3.connect(f"{sqlite_uri(path)}?{way}", uri=True, timeout=LOCK_WAIT, isolation_level=None)


def sqlite_uri(path: PurePath) -> str:
    """SQLite refuses the host that `as_uri` makes of a Windows share, so the share's name stays in the path."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{name}" if name.startswith("/") else f"file:///{name}"


def wal_of(path: Path) -> Path:
    return Path(f"{path.resolve()}-wal")


def remove_side_files(path: Path) -> None:
    """SQLite would play what these hold into the next file to take this name."""
    for ending in ("-wal", "-shm", "-journal"):
        Path(f"{path.resolve()}{ending}").unlink(missing_ok=True)
