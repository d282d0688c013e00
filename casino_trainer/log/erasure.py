"""Erasing people: from the tables, from the file's free space and WAL, and from the automatic backups."""

import json
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from casino_trainer.log.file import LogError, LogFile, explained
from casino_trainer.log.roster import TraineeRow, erasure_mark
from casino_trainer.log.seals import enter_in_ledger

_THEM = "(SELECT value FROM json_each(?1))"
_THEIR_SITTINGS = f"(SELECT id FROM sittings WHERE trainee_id IN {_THEM})"


def erase_rows(log: LogFile, rows: Sequence[TraineeRow]) -> None:
    """Delete people and leave tombstones, within the caller's transaction. `finish_erasing` must follow."""
    if not rows:
        return
    bury(log, rows)
    them = json.dumps([row.id for row in rows])
    enter_in_ledger(log, (sitting_id for (sitting_id,) in log.rows(_THEIR_SITTINGS[1:-1], them)))
    log.db.execute(f"DELETE FROM answers WHERE sitting_id IN {_THEIR_SITTINGS}", (them,))
    for table in ("sittings", "tallies", "standings"):
        log.db.execute(f"DELETE FROM {table} WHERE trainee_id IN {_THEM}", (them,))
    log.db.execute(f"DELETE FROM pin_tries WHERE holder IN {_THEM}", (them,))
    log.db.execute(f"DELETE FROM trainees WHERE id IN {_THEM}", (them,))
    log.db.execute("DELETE FROM rounds WHERE digest NOT IN (SELECT round FROM answers)")
    log.db.execute("DELETE FROM rules WHERE digest NOT IN (SELECT rules FROM rounds)")
    log.set_setting("erasing", True)


def bury(log: LogFile, rows: Iterable[TraineeRow]) -> None:
    """Leave a tombstone for each row's own ID and for its employee ID."""
    for row in rows:
        add_tombstones(log, [(erasure_mark(row.id), 1), (erasure_mark(row.person), row.erasures + 1)])


def add_tombstones(log: LogFile, marks: Iterable[tuple[str, int]]) -> None:
    upsert = (
        "INSERT INTO erased VALUES (?, ?) ON CONFLICT DO UPDATE SET erasures = max(erasures, excluded.erasures)"
    )
    log.db.executemany(upsert, marks)


def under_tombstones(log: LogFile, rows: Iterable[TraineeRow]) -> list[TraineeRow]:
    """Those of these rows that belong to an erased person, by row ID or by employee ID."""
    erased: dict[str, int] = dict(log.rows("SELECT mark, erasures FROM erased"))
    if not erased:
        return []
    return [
        row
        for row in rows
        if erasure_mark(row.id) in erased or erased.get(erasure_mark(row.person), 0) > row.erasures
    ]


def all_rows(log: LogFile) -> list[TraineeRow]:
    return list(map(TraineeRow._make, log.rows("SELECT * FROM trainees")))


def finish_erasing(log: LogFile) -> None:
    """Clear away the traces of deleted rows. It stays due until it has been done, even across a crash."""
    if not log.setting("erasing"):
        return
    try:
        with explained(log.path):
            for scratch in log.backup_folder.glob(".*"):  # copies that a killed migration or merge left
                (shutil.rmtree if scratch.is_dir() else Path.unlink)(scratch)
            for backup in log.backup_folder.glob("*.db"):
                _erase_from(backup, log)
            _rewrite(log)
    except LogError as error:
        raise LogError(
            f"The records are deleted, but traces of them may remain on the disk. {error}"
            " The rest is tried again whenever the log is opened."
        ) from error


def _erase_from(path: Path, log: LogFile) -> None:
    with LogFile.open(path, back_up=False) as backup:
        with backup.writing():
            add_tombstones(backup, log.rows("SELECT mark, erasures FROM erased"))
            erase_rows(backup, under_tombstones(backup, all_rows(backup)))
        if backup.setting("erasing"):
            _rewrite(backup)


def _rewrite(log: LogFile) -> None:
    # secure_delete misses the stale copies of a row that are left when a page is split.
    log.rows("VACUUM")
    if log.value("PRAGMA wal_checkpoint(TRUNCATE)"):
        raise LogError(f"Another program is reading {log.path}.")
    log.set_setting("erasing", False)
