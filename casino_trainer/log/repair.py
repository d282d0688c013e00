"""Replacing a log with a backup, or with what can be salvaged of it. What is replaced is kept beside it."""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from casino_trainer.core.errors import TrainerError
from casino_trainer.core.files import replacing
from casino_trainer.core.progress import Progress, stage, unwatched
from casino_trainer.log import pins
from casino_trainer.log.backup import keep_backup
from casino_trainer.log.backup_folder import (
    BEFORE_RESTORE,
    DAMAGED,
    folder_lock,
    folder_of,
    new_copy_path,
    remove_copy,
)
from casino_trainer.log.connections import connect, make_durable, peek, remove_side_files, wal_of, writer_of
from casino_trainer.log.database_pages import check_whole, copy_into
from casino_trainer.log.erasure import (
    add_tombstones,
    all_rows,
    delete_people,
    due_tombstones,
    tombstones,
    under_tombstones,
)
from casino_trainer.log.file import Clock, format_of
from casino_trainer.log.lasting import carry_lasting
from casino_trainer.log.log_errors import DamagedLogError, LogError, explained, locked
from casino_trainer.log.losses import record_repair, repairs
from casino_trainer.log.salvage import salvage_into
from casino_trainer.log.store import Log
from casino_trainer.log.user_files import put_back, take_user_files


class GivenPins(NamedTuple):
    """A PIN that is needed and is None raises PinNeededError, or OtherPinNeededError for the backup's."""

    log: str | None = None
    backup: str | None = None
    unlocked: bool = False  # the caller has checked the log's PIN already


class Restored(NamedTuple):
    trainees: int
    answers: int
    replaced: Path  # a backup of the log as it was, or of what could be salvaged of it
    files: list[str]  # pay tables and preferences that were put back
    left_out: list[str]  # people in the backup who have been erased since


class Salvaged(NamedTuple):
    answers: int
    lost: int  # answers known to be missing; those of a sitting that is wholly gone cannot be counted
    damaged: Path  # the file as it was

    def __str__(self) -> str:
        return (
            f"Answers salvaged: {self.answers:,}. Known to be lost: {self.lost:,}. Merging a backup, or another"
            " PC's log, brings back any that it has."
        )


_NO_PINS = GivenPins()


def restore(
    path: Path, backup: Path, progress: Progress = unwatched, given: GivenPins = _NO_PINS, clock: Clock = time.time
) -> Restored:
    """Replace the log at `path`, which may be damaged or missing. Its PIN, its erasures and its record stay."""
    if backup.exists() and path.exists() and backup.samefile(path):
        raise LogError(f"{backup} is this log itself.")
    with folder_lock, _working_copy(backup, path, clock, stage(progress, 0, 0.3)) as new:
        files = take_user_files(new)
        with _present(path, clock, given, stage(progress, 0.3, 0.6)) as old:
            pins.check_backup_pin(old.log, new, backup, given.backup)
            if new.is_sample and not old.log.is_sample and old.log.trainees(archived=True):
                raise LogError(f"{backup} is a sample, and cannot replace the real log {path}.")
            left_out = _carry_over(old.log, new, backup)
            seen = old.changes()
            replaced = keep_backup(old.log, BEFORE_RESTORE, stage(progress, 0.6, 0.95))
            old.replace_with(new, seen)
        try:
            written = put_back(files)
        except TrainerError as error:
            raise LogError(f"The log is restored, but not all of its pay tables and settings. {error}") from error
        return Restored(len(new.trainees(archived=True)), _count(new), replaced, written, left_out)


def salvage(
    path: Path, progress: Progress = unwatched, given: GivenPins = _NO_PINS, clock: Clock = time.time
) -> Salvaged:
    """Replace a damaged log with all that can be read of it, and of its latest automatic backup."""
    if not path.is_file():
        raise LogError(f"There is no log at {path}.")
    with folder_lock, _present(path, clock, given, progress) as old:
        if old.damaged is None:
            raise LogError(f"The log {path} is not damaged, so there is nothing to salvage.")
        if not old.log.trainees(archived=True):
            raise LogError(f"Nothing can be read from {path}. It has been left as it is: restore a backup.")
        answers, lost = _count(old.log), old.log.value("SELECT count(*) FROM lost WHERE kind = 'answer'")
        record_repair(old.log, f"Salvaged after damage. Answers kept: {answers:,}. Known to be lost: {lost:,}.")
        old.replace_with(old.log, old.changes())
        return Salvaged(answers, lost, old.damaged)


def is_damaged(path: Path) -> bool:
    """Reads every page. A newer version's log or another program's database raises LogError."""
    try:
        with explained(path), closing(peek(path)) as db:
            if not format_of(db, path):
                return path.stat().st_size == 1  # SQLite takes that for an empty file
            check_whole(db, path)
    except DamagedLogError:
        return True
    return False


class _Present:
    """The log that is about to be replaced. If it is damaged, `log` is what could be salvaged of it."""

    def __init__(self, log: Log, damaged: Path | None) -> None:
        self.log, self.damaged, self._replacing = log, damaged, False

    def drop_needless_copy(self) -> None:
        if self.damaged and not self._replacing:
            remove_copy(self.damaged)

    def changes(self) -> object:
        """Differs after any write by anyone else."""
        with self.log.lone_writer() as db, explained(self.log.path):
            return db.execute("PRAGMA data_version").fetchone(), db.total_changes

    def replace_with(self, new: Log, seen: object) -> None:
        path = self.log.path
        with self.log.lone_writer() as db, explained(path):
            if self.changes() != seen:
                raise LogError(f"The log {path} is in use in another window. Close that, and try again.")
            self._replacing = True
            if self.damaged is None:
                _overwrite(db, new)
            elif writer := writer_of(path):
                with writer.lock:
                    _overwrite(writer.db, new)
            else:
                _replace_damaged(path, new)


@contextmanager
def _present(path: Path, clock: Clock, given: GivenPins, progress: Progress) -> Iterator[_Present]:
    with ExitStack() as stack:
        if path.is_file() and is_damaged(path):
            kept = new_copy_path(path, DAMAGED, clock())
            old = _Present(stack.enter_context(Log.unnamed(path, clock)), kept)
            stack.callback(old.drop_needless_copy)
            _copy_damaged(path, kept)
            with explained(kept):
                salvage_into(old.log, kept, progress)
        else:
            old = _Present(stack.enter_context((Log.borrow if writer_of(path) else Log.open)(path, clock)), None)
        if pins.has_supervisor_pin(old.log) and not given.unlocked:
            if given.log is None:
                raise pins.PinNeededError("This takes the supervisor's PIN.")
            pins.check_supervisor_pin(old.log, given.log)
        yield old


@contextmanager
def _working_copy(backup: Path, path: Path, clock: Clock, progress: Progress) -> Iterator[Log]:
    with Log.read(backup, clock) as source, source.reading() as db:
        check_whole(db, backup)
        copy = Log.unnamed(path, clock, db, progress)
    with copy:
        yield copy


def _carry_over(old: Log, new: Log, backup: Path) -> list[str]:
    """Give a backup's working copy what no restore undoes. Names the people who are left out."""
    # Finished erasures have reached the automatic backups already.
    marks = due_tombstones(old) if backup.resolve().parent == folder_of(old.path) else tombstones(old)
    with new.writing():
        gone, people = under_tombstones(marks, all_rows(new)), new.people()
        add_tombstones(new, marks)
        delete_people(new, gone)
        new.set_setting("erasing", due_tombstones(old))
        pins.carry_supervisor_pin(old, new)
        carry_lasting(old, new)
        record_repair(new, f"Restored from {backup.name}.", *repairs(old))
    if gone:
        new.rows("VACUUM")
    return sorted(person.name for person in {people[row.id] for row in gone})


def _copy_damaged(path: Path, kept: Path) -> None:
    with explained(path), replacing(kept) as scratch:
        if writer_of(path):  # closing a plain handle on the file would drop this process's locks on it
            with closing(peek(path)) as db:
                copy_into(db, scratch, as_it_is=True)
            return
        shutil.copyfile(path, scratch)
        if wal_of(path).exists():
            with replacing(wal_of(kept)) as wal:
                shutil.copyfile(wal_of(path), wal)


def _overwrite(db: sqlite3.Connection, new: Log) -> None:
    """One transaction, so a crash leaves one log or the other, and any window that has the file open follows."""

    def refuse_to_wait(status: int, *_: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise locked(new.path)

    new.db.backup(db, progress=refuse_to_wait)
    with suppress(sqlite3.OperationalError):  # the commit stands, and a later checkpoint will do as well
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


def _replace_damaged(path: Path, new: Log) -> None:
    try:
        with explained(path), closing(connect(path)) as db:
            make_durable(db)
            _overwrite(db, new)
    except DamagedLogError:  # SQLite cannot even open it, so no window has it open either
        with replacing(path.resolve()) as scratch:
            copy_into(new.db, scratch)
            remove_side_files(path)


def _count(log: Log) -> int:
    return int(log.value("SELECT count(*) FROM answers"))
