"""The log as a file: opening it safely, transactions, and SQLite's errors in plain words.

Migrations and new rows go through sqlite-utils. Importing it loads NumPy, so a log that is only read does without.
"""

import json
import os
import sqlite3
import stat
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self
from uuid import uuid4

from casino_trainer.core.errors import TrainerError
from casino_trainer.core.files import replacing
from casino_trainer.core.progress import Progress, unwatched

if TYPE_CHECKING:
    from sqlite_utils import Database

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"CsTr")
LOCK_WAIT = 1.0  # seconds
CHECKED_ON_OPENING = 4 << 20  # bytes; `verify` checks a larger log

Clock = Callable[[], float]

_DAMAGED = "is damaged. Keep the file as it is, and go on with a backup or a new log"
_FOREIGN = "is not a Casino Trainer log, or is damaged. It has been left as it is"
_READ_ONLY = "is read-only, or its folder is, so nothing can be saved. Make it writable, or choose another log"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Try again when that has finished",
    sqlite3.SQLITE_FULL: "cannot grow because the disk is full. Free some space and try again",
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk is full, failing or unplugged",
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that you may read and write the file and its folder",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _FOREIGN,
}


class LogError(TrainerError):
    """The log cannot do what was asked, and holds what it held before."""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.DatabaseError as error:
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, f"{_DAMAGED} ({error})")
        raise LogError(f"The log {path} {cause}.") from error
    except OSError as error:
        raise LogError(f"The log {path} cannot be used: {error.strerror}.") from error


def peek(path: Path) -> sqlite3.Connection:
    """A connection that cannot change the file, and leaves nothing new beside it."""
    path = path.resolve()
    way = "mode=ro" if Path(f"{path}-wal").exists() else "mode=ro&immutable=1"
    return sqlite3.connect(f"{path.as_uri()}?{way}", uri=True, timeout=LOCK_WAIT, isolation_level=None)


def format_of(db: sqlite3.Connection, path: Path) -> int:
    """The format of a log that this version can use, or 0 for an empty file."""
    application, version, objects = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application != APPLICATION_ID and (application or version or objects):
        raise LogError(f"The log {path} {_FOREIGN}.")
    if version > FORMAT:
        raise LogError(f"The log {path} was written by a newer version of Casino Trainer. Update to open it.")
    return int(version)


def check_pages(db: sqlite3.Connection, path: Path, check: str = "quick_check") -> None:
    if db.execute(f"PRAGMA {check}(1)").fetchone()[0] != "ok":
        raise LogError(f"The log {path} {_DAMAGED}.")


def copy_into(source: sqlite3.Connection, scratch: Path, progress: Progress = unwatched) -> None:
    """Copy one moment of a database, however busy it is. The source must be within a transaction."""
    with closing(sqlite3.connect(scratch)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        source.backup(copy, pages=4096, progress=lambda _, left, pages: progress(1 - left / max(pages, 1)))


class LogFile:
    """One connection, for one thread. Another thread or process opens the file again."""

    def __init__(self, path: Path, db: sqlite3.Connection, clock: Clock) -> None:
        self.path, self.db, self.clock = path, db, clock

    @classmethod
    def open(cls, path: Path | str, clock: Clock = time.time, *, back_up: bool = True) -> Self:
        """Open a log, creating it or bringing it up to date. `back_up` is off only for copies."""
        path = Path(path)
        with explained(path):
            version = _inspect(path)
            log = cls(path, sqlite3.connect(path, timeout=LOCK_WAIT, isolation_level=None), clock)
            try:
                log._prepare(version, back_up)
            except BaseException:
                log.close()
                raise
        return log

    def close(self) -> None:
        self.db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def is_sample(self) -> bool:
        return bool(self.setting("sample"))

    @property
    def backup_folder(self) -> Path:
        """Where the automatic backups are."""
        path = self.path.resolve()
        return path.with_name(f"{path.name}.backups")

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Everything read within sees the same moment."""
        with self._transaction("BEGIN"):
            yield self.db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Everything written within is on the disk by the end, or none of it is."""
        with self._transaction("BEGIN IMMEDIATE"):
            yield self.db

    def rows(self, query: str, *values: object) -> list[Any]:
        with explained(self.path):
            return self.db.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.rows(query, *values)), None)

    @cached_property
    def tables(self) -> Database:
        from sqlite_utils import Database

        return Database(self.db, execute_plugins=False)

    def insert(
        self, table: str, columns: Sequence[str], rows: Iterable[Sequence[object]], *, ignore: bool = False
    ) -> None:
        """With `ignore`, a row that is there already is left as it is."""
        self.tables.table(table).insert_all(chain([columns], rows), ignore=ignore)

    def setting(self, name: str) -> Any:
        text = self.value("SELECT value FROM settings WHERE name = ?", name)
        try:
            return text and json.loads(text)
        except ValueError as error:
            raise LogError(f"The log {self.path} {_DAMAGED}.") from error

    def set_setting(self, name: str, value: object) -> None:
        with self.writing():
            self.tables.table("settings").insert({"name": name, "value": json.dumps(value)}, replace=True)

    def after(self, earlier: float) -> float:
        """A stamp for an edit: now, or just after the edit before it if the clock has been set back."""
        return max(float(self.clock()), earlier + 0.001)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        if self.db.in_transaction:
            yield
            return
        with explained(self.path):
            self.db.execute(begin)
            try:
                yield
                self.db.commit()
            except BaseException:
                self.db.rollback()
                raise

    def _prepare(self, version: int, back_up: bool) -> None:
        self.db.execute("PRAGMA synchronous = FULL")
        self.db.execute("PRAGMA secure_delete = ON")
        self.db.execute(f"PRAGMA journal_size_limit = {8 << 20}")
        if 0 < version < FORMAT and back_up:
            name = f"format-{version}-{time.strftime('%Y-%m-%d', time.localtime(self.clock()))}-{uuid4().hex[:6]}"
            with replacing(self.backup_folder / f"{name}.db") as scratch, self.reading():
                format_of(self.db, self.path)
                copy_into(self.db, scratch)
        self._use_wal()
        if version < FORMAT:
            from casino_trainer.log.schema import migrations

            with self.writing() as db:
                if format_of(db, self.path) < FORMAT:  # another window may have been quicker
                    migrations.apply(self.tables)
                    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                    db.execute(f"PRAGMA user_version = {FORMAT}")

    def _use_wal(self) -> None:
        # SQLite does not wait for this lock itself, and two windows may be creating the log at once.
        deadline = time.monotonic() + LOCK_WAIT
        while True:
            try:
                self.db.execute("PRAGMA journal_mode = WAL").fetchall()
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)


def _inspect(path: Path) -> int:
    """The file's format, found without writing to anything that is there already."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # On Windows a folder's read-only mark means something else.
    if os.name == "posix" and not path.resolve().parent.stat().st_mode & stat.S_IWUSR:
        raise LogError(f"The log {path} {_READ_ONLY}.")
    if not path.exists():
        path.touch(0o600)  # SQLite gives its -wal and -shm files the same mode
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise LogError(f"The log {path} is not a file.")
    with closing(peek(path)) as db:
        version = format_of(db, path)
        if not version and 0 < status.st_size < 512:  # SQLite takes a one-byte file for an empty one
            raise LogError(f"The log {path} {_FOREIGN}.")
        if status.st_size <= CHECKED_ON_OPENING:
            check_pages(db, path)
    if not status.st_mode & stat.S_IWUSR:
        raise LogError(f"The log {path} {_READ_ONLY}.")
    if not version:
        path.chmod(0o600)
    return version
