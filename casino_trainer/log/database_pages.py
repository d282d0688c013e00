"""Checking a database's pages, and copying them."""

import sqlite3
from contextlib import closing
from pathlib import Path

from casino_trainer.core.progress import Progress, unwatched
from casino_trainer.log.log_errors import DAMAGED, DamagedLogError

# The texts that can outgrow a page. SQLite's own checks pass when the last page of one is blank.
_LONG_TEXTS = {"answers": "seal", "rounds": "transcript", "rules": "data", "exams": "data", "settings": "value"}


def check_pages(db: sqlite3.Connection, path: Path, check: str = "quick_check") -> None:
    if db.execute(f"PRAGMA {check}(1)").fetchone()[0] != "ok":
        raise DamagedLogError(f"The log {path} {DAMAGED}.")


def check_whole(db: sqlite3.Connection, path: Path) -> None:
    """The thorough check, of every page and index."""
    check_pages(db, path, "integrity_check")
    for table, column in _LONG_TEXTS.items():
        if db.execute(f"SELECT 1 FROM {table} WHERE instr(CAST({column} AS BLOB), x'00') LIMIT 1").fetchall():
            raise DamagedLogError(f"The log {path} {DAMAGED}.")


def copy_into(
    source: sqlite3.Connection, scratch: Path, progress: Progress = unwatched, *, as_it_is: bool = False
) -> None:
    """Copy one moment of a database, however busy it is. The source must be within a transaction.

    The copy needs no write-ahead log, so it can be read from a share or a read-only disk, unless it is `as_it_is`.
    """
    with closing(sqlite3.connect(scratch, isolation_level=None)) as copy:
        copy.execute("PRAGMA locking_mode = EXCLUSIVE")  # a share has no shared memory
        copy.execute("PRAGMA journal_mode = OFF")
        copy_pages(source, copy, progress)
    if not as_it_is:
        with closing(sqlite3.connect(scratch, isolation_level=None)) as copy:
            copy.execute("PRAGMA locking_mode = EXCLUSIVE")
            copy.execute("PRAGMA journal_mode = OFF")


def copy_pages(source: sqlite3.Connection, copy: sqlite3.Connection, progress: Progress) -> None:
    source.backup(copy, pages=4096, progress=lambda _, left, pages: progress(1 - left / max(pages, 1)))
