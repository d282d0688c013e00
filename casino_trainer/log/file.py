"""The log as a file: opening it safely, and transactions.

Migrations and settings go through sqlite-utils. Importing it loads NumPy, so a log that is only read does without.
"""

import json
import os
import sqlite3
import stat
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from casino_trainer.core.files import replacing
from casino_trainer.core.progress import Progress, unwatched
from casino_trainer.log import connections
from casino_trainer.log.backup_folder import folder_of, new_copy_path
from casino_trainer.log.connections import Writer, connect, make_durable, peek, writer_of
from casino_trainer.log.database_pages import check_pages, copy_into, copy_pages
from casino_trainer.log.log_errors import DAMAGED, FOREIGN, READ_ONLY, DamagedLogError, LogError, explained, locked

if TYPE_CHECKING:
    from sqlite_utils import Database

FORMAT = 4
APPLICATION_ID = int.from_bytes(b"CsTr")
CHECKED_ON_OPENING = 4 << 20  # bytes; a larger log is checked by its daily backup

Clock = Callable[[], float]


def format_of(db: sqlite3.Connection, path: Path) -> int:
    """The format of a log that this version can use, or 0 for an empty file."""
    application, version, objects = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application != APPLICATION_ID and (application or version or objects):
        raise LogError(f"The log {path} {FOREIGN}.")
    if version > FORMAT:
        raise LogError(f"The log {path} was written by a newer version of Casino Trainer. Update to open it.")
    return int(version)


def is_read_only(path: Path) -> bool:
    """Whether a log that is there cannot be written."""
    return path.is_file() and not (_writable(path) and _folder_writable(path))


class LogFile:
    """A log, for one thread. Another thread uses `borrow`, and another program opens the file again."""

    def __init__(self, path: Path, db: sqlite3.Connection, clock: Clock, writer: Writer | None) -> None:
        self.path, self.db, self.clock = path, db, clock
        self._writer = writer
        self._owns_writer = writer is not None and writer.db is db
        self._reader = None if self._owns_writer else db
        self._in_use = False
        self._tables: Database | None = None

    @classmethod
    def open(cls, path: Path | str, clock: Clock = time.time) -> Self:
        """Open a log to write it, creating it or bringing it up to date."""
        path = Path(path)
        with explained(path):
            version = _inspect(path)
            log = cls(path, db := connect(path), clock, Writer(db, path))
        with log._closed_on_error():
            make_durable(db)
            db.execute(f"PRAGMA journal_size_limit = {8 << 20}")
            if 0 < version < FORMAT:
                with replacing(new_copy_path(path, f"format-{version}", clock())) as scratch, log.reading():
                    format_of(db, path)
                    check_pages(db, path)
                    copy_into(db, scratch)
            log._use_wal()
            if version < FORMAT:
                log._migrate()
        return log

    @classmethod
    def read(cls, path: Path | str, clock: Clock = time.time) -> Self:
        """Open a log without changing it or its folder. One of an older format is read through a copy."""
        path = Path(path)
        with explained(path):
            if not path.is_file():
                raise LogError(f"There is no log at {path}.")
            log = cls(path, peek(path), clock, None)
        with log._closed_on_error(), log.reading() as db:
            version = format_of(db, path)
            if not version:
                raise LogError(f"{path} is empty: it is not a Casino Trainer log.")
            if version == FORMAT:
                return log
            copy = cls.unnamed(path, clock, db)
        log.close()
        return cls(path, copy.db, clock, None)

    @classmethod
    def borrow(cls, path: Path, clock: Clock = time.time) -> Self:
        """The log for a background job. It reads by itself, and writes through this process's open `Log`.

        A job in another process can therefore only read, or make a log that is not there yet.
        """
        if not path.exists():
            return cls.open(path, clock)
        log = cls.read(path, clock)
        log._writer = writer_of(path)
        return log

    @classmethod
    def unnamed(
        cls, path: Path, clock: Clock, source: sqlite3.Connection | None = None, progress: Progress = unwatched
    ) -> Self:
        """A working copy in today's format, or an empty log. It leaves no file, even if the program is killed."""
        log = cls(path, db := connect(""), clock, Writer(db))
        with log._closed_on_error():
            db.execute("PRAGMA secure_delete = ON")
            if source:
                copy_pages(source, db, progress)
            if format_of(db, path) < FORMAT:
                log._migrate()
        return log

    @classmethod
    def edit_copy(cls, path: Path) -> Self:
        """Open an automatic backup to write it, in the format that it has."""
        with explained(path):
            path.chmod(0o600)
            log = cls(path, db := connect(path), time.time, Writer(db))
        with log._closed_on_error():
            make_durable(db)
            format_of(db, path)
        return log

    @property
    def can_write(self) -> bool:
        return self._writer is not None

    def close(self) -> None:
        if self._reader:
            self._reader.close()
        if self._writer and self._owns_writer:
            self._writer.close()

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
        return folder_of(self.path)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Everything read within sees the same moment."""
        with self._any_connection(), self._transaction("BEGIN"):
            yield self.db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Everything written within is on the disk by the end, or none of it is."""
        with self.lone_writer(), self._transaction("BEGIN IMMEDIATE"):
            yield self.db

    @contextmanager
    def lone_writer(self) -> Iterator[sqlite3.Connection]:
        """The connection that writes, kept from every other thread, with no transaction begun."""
        if self._writer is None:
            raise LogError(f"The log {self.path} {READ_ONLY}.")
        if not self._writer.lock.acquire(timeout=connections.LOCK_WAIT):
            raise locked(self.path)
        try:
            with self._using(self._writer.db):
                yield self.db
        finally:
            self._writer.lock.release()

    def rows(self, query: str, *values: object) -> list[Any]:
        with explained(self.path), self._any_connection():
            return self.db.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.rows(query, *values)), None)

    @property
    def tables(self) -> Database:
        from sqlite_utils import Database

        if self._tables is None or self._tables.conn is not self.db:
            self._tables = Database(self.db, execute_plugins=False)
        return self._tables

    def insert(
        self, table: str, columns: Sequence[str], rows: Iterable[Sequence[object]], *, ignore: bool = False
    ) -> None:
        """With `ignore`, a row that is there already is left as it is."""
        # sqlite-utils looks at each value in Python, which takes four times as long as storing it.
        into = f"INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        with self.writing() as db:
            db.executemany(f"INSERT {'OR IGNORE ' * ignore}{into}", rows)

    def setting(self, name: str) -> Any:
        text = self.value("SELECT value FROM settings WHERE name = ?", name)
        try:
            return text and json.loads(text)
        except ValueError as error:
            raise DamagedLogError(f"The log {self.path} {DAMAGED}.") from error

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

    @contextmanager
    def _any_connection(self) -> Iterator[None]:
        """Reading never waits for a job that has borrowed the writer."""
        if self._in_use:
            yield
        elif self._writer and self._owns_writer and self._writer.lock.acquire(blocking=False):
            try:
                with self._using(self._writer.db):
                    yield
            finally:
                self._writer.lock.release()
        else:
            with explained(self.path):
                self._reader = self._reader or peek(self.path)
            with self._using(self._reader):
                yield

    @contextmanager
    def _using(self, db: sqlite3.Connection) -> Iterator[None]:
        before = self.db, self._in_use
        self.db, self._in_use = db, True
        try:
            yield
        finally:
            self.db, self._in_use = before

    @contextmanager
    def _closed_on_error(self) -> Iterator[None]:
        try:
            with explained(self.path):
                yield
        except BaseException:
            self.close()
            raise

    def _migrate(self) -> None:
        from casino_trainer.log.schema import migrations

        with self.writing() as db:
            if format_of(db, self.path) < FORMAT:  # another window may have been quicker
                migrations.apply(self.tables)
                db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                db.execute(f"PRAGMA user_version = {FORMAT}")

    def _use_wal(self) -> None:
        # SQLite does not wait for this lock itself, and two windows may be creating the log at once.
        deadline = time.monotonic() + connections.LOCK_WAIT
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
    if not _folder_writable(path):
        raise LogError(f"The log {path} {READ_ONLY}.")
    if not path.exists():
        path.touch(0o600)  # SQLite gives its -wal and -shm files the same mode
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise LogError(f"The log {path} is not a file.")
    with closing(peek(path)) as db:
        version = format_of(db, path)
        if not version and 0 < status.st_size < 512:  # SQLite takes a one-byte file for an empty one
            raise DamagedLogError(f"The log {path} {FOREIGN}.")
        if status.st_size <= CHECKED_ON_OPENING:
            check_pages(db, path)
    if not _writable(path):
        raise LogError(f"The log {path} {READ_ONLY}.")
    if not version:
        path.chmod(0o600)
    return version


def _writable(path: Path) -> bool:
    return bool(path.stat().st_mode & stat.S_IWUSR) and os.access(path, os.W_OK)


def _folder_writable(path: Path) -> bool:
    return os.name != "posix" or _writable(path.resolve().parent)  # on Windows the mark means something else
