"""Erasing people: from the tables, from the file's free space and WAL, and from every copy kept beside it."""

import json
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from casino_trainer.log.audit_trail import blank_events
from casino_trainer.log.backup_folder import DAMAGED, folder_lock, remove_copy
from casino_trainer.log.file import LogFile
from casino_trainer.log.ledger import enter_in_ledger
from casino_trainer.log.log_errors import DamagedLogError, LogError, explained
from casino_trainer.log.roster import erasure_mark
from casino_trainer.log.trainee_row import TraineeRow

type Tombstones = dict[str, int]  # the mark of a row ID or an employee ID, and how often that has been erased

_THEM = "(SELECT value FROM json_each(?1))"
_THEIR_SITTINGS = f"(SELECT id FROM sittings WHERE trainee_id IN {_THEM})"


def erase_rows(log: LogFile, rows: Sequence[TraineeRow]) -> None:
    """Delete people and leave tombstones, within the caller's transaction. `finish_erasing` must follow."""
    if rows:
        delete_people(log, rows)
        log.set_setting("erasing", due_tombstones(log) | tombstones_for(rows))


def delete_people(log: LogFile, rows: Sequence[TraineeRow]) -> None:
    """The first step of an erasure: it leaves the file's free space and the backups as they are."""
    if not rows:
        return
    add_tombstones(log, tombstones_for(rows))
    them = json.dumps([row.id for row in rows])
    enter_in_ledger(log, (sitting_id for (sitting_id,) in log.rows(_THEIR_SITTINGS[1:-1], them)))
    log.db.execute(f"DELETE FROM answers WHERE sitting_id IN {_THEIR_SITTINGS}", (them,))
    for table in ("sittings", "tallies", "standings"):
        log.db.execute(f"DELETE FROM {table} WHERE trainee_id IN {_THEM}", (them,))
    if log.tables.table("finished_lessons").exists():  # a backup may be of an earlier format
        log.db.execute(f"DELETE FROM finished_lessons WHERE trainee_id IN {_THEM}", (them,))
    if log.value("SELECT 1 FROM sqlite_master WHERE name = 'entries'"):  # a backup may be of format 1
        blank_events(log, [row.id for row in rows])
        log.db.execute(f"DELETE FROM entries WHERE trainee_id IN {_THEM}", (them,))
    log.db.execute(f"DELETE FROM pin_tries WHERE holder IN {_THEM}", (them,))
    log.db.execute(f"DELETE FROM trainees WHERE id IN {_THEM}", (them,))
    log.db.execute("DELETE FROM rounds WHERE digest NOT IN (SELECT round FROM answers)")
    log.db.execute("DELETE FROM rules WHERE digest NOT IN (SELECT rules FROM rounds)")


def tombstones(log: LogFile) -> Tombstones:
    return dict(log.rows("SELECT mark, erasures FROM erased"))


def due_tombstones(log: LogFile) -> Tombstones:
    """Those of erasures that have yet to reach the free space and the backups."""
    due = log.setting("erasing")
    return tombstones(log) if due is True else due or {}  # format 1 did not say which


def tombstones_for(rows: Iterable[TraineeRow]) -> Tombstones:
    """One for each row's own ID, and one for its employee ID."""
    marks: Tombstones = {}
    for row in sorted(rows, key=lambda row: row.erasures):
        marks |= {erasure_mark(row.id): 1, erasure_mark(row.person): row.erasures + 1}
    return marks


def add_tombstones(log: LogFile, marks: Tombstones) -> None:
    upsert = (
        "INSERT INTO erased VALUES (?, ?) ON CONFLICT DO UPDATE SET erasures = max(erasures, excluded.erasures)"
    )
    log.db.executemany(upsert, marks.items())


def under_tombstones(marks: Tombstones, rows: Iterable[TraineeRow]) -> list[TraineeRow]:
    """Those of these rows that belong to an erased person, by row ID or by employee ID."""
    if not marks:
        return []
    return [
        row
        for row in rows
        if erasure_mark(row.id) in marks or marks.get(erasure_mark(row.person), 0) > row.erasures
    ]


def all_rows(log: LogFile) -> list[TraineeRow]:
    return list(map(TraineeRow._make, log.rows("SELECT * FROM trainees")))


def finish_erasing(log: LogFile) -> None:
    """Clear away the traces of deleted rows. It stays due until it has been done, even across a crash."""
    if not (marks := due_tombstones(log)):
        return
    try:
        with folder_lock, explained(log.path):
            # A backup that was opened as a log has a folder of backups of its own, within this one.
            for scratch in list(log.backup_folder.rglob(".*")):  # what a killed backup left
                if scratch.exists():
                    (shutil.rmtree if scratch.is_dir() else Path.unlink)(scratch)
            for damaged in filter(Path.is_file, log.backup_folder.rglob(f"{DAMAGED}-*")):
                damaged.unlink()  # no row can be taken out of it
            for backup in log.backup_folder.rglob("*.db"):
                try:
                    _erase_from(backup, marks)
                except DamagedLogError:
                    remove_copy(backup)
            _rewrite(log)
    except LogError as error:
        raise LogError(
            f"The records are deleted, but traces of them may remain on the disk. {error}"
            " The rest is tried again whenever the log is opened."
        ) from error


def _erase_from(path: Path, marks: Tombstones) -> None:
    with LogFile.edit_copy(path) as backup:
        with backup.writing():
            add_tombstones(backup, marks)
            erase_rows(backup, under_tombstones(marks, all_rows(backup)))
        if backup.setting("erasing"):
            _rewrite(backup)


def _rewrite(log: LogFile) -> None:
    with log.lone_writer():
        # secure_delete misses the stale copies of a row that are left when a page is split.
        log.rows("VACUUM")
        if log.value("PRAGMA wal_checkpoint(TRUNCATE)"):
            raise LogError(f"Another program is reading {log.path}.")
        log.set_setting("erasing", False)
