"""Building a whole log from what can be read of a damaged one.

A row is known by its seal or digest, so nothing garbled gets in. What is missing is looked for in a backup.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from casino_trainer.core.progress import Progress, stage, unwatched
from casino_trainer.log import tallies
from casino_trainer.log.backup_folder import BEFORE_RESTORE, DAMAGED, kept_copies
from casino_trainer.log.class_role import RECEIPTS
from casino_trainer.log.entries import Entry
from casino_trainer.log.erasure import all_rows, delete_people, tombstones, under_tombstones
from casino_trainer.log.ledger import enter_in_ledger
from casino_trainer.log.losses import note_losses
from casino_trainer.log.raw_pages import raw_rows
from casino_trainer.log.rows import (
    ANSWER_COLUMNS,
    SELECT_ANSWERS,
    SELECT_SITTINGS,
    AnswerRow,
    SittingRow,
    round_digest,
)
from casino_trainer.log.schema import part_placeholders
from casino_trainer.log.seals import digest, seal
from casino_trainer.log.store import Log
from casino_trainer.log.trainee_row import TraineeRow
from casino_trainer.training.versions import FIRST_VERSION

type _Row = list[Any]  # in the order of its table's columns


def _is_answer(row: dict[str, Any]) -> bool:
    return bool(seal(*(row[name] for name in ANSWER_COLUMNS[:-1])) == row["seal"])


def _is_sitting(row: dict[str, Any]) -> bool:
    sitting = SittingRow._make(row[name] for name in SittingRow._fields)
    return sitting == sitting.sealed()


def _is_setting(row: dict[str, Any]) -> bool:
    json.loads(row["value"])
    return isinstance(row["value"], str) and bool(re.fullmatch("[a-z_]+", row["name"]))


# How a row of each table is known. The other tables hold nothing of their own, and are worked out again.
RECOGNISERS: dict[str, Callable[[dict[str, Any]], bool]] = {
    "answers": _is_answer,
    "sittings": _is_sitting,
    "trainees": lambda row: TraineeRow(**row) == TraineeRow(**row).sealed(),
    "rounds": lambda row: row["digest"] == round_digest(tuple(row.values())[1:5], row["version"]),
    "rules": lambda row: row["digest"] == digest(row["paytable"], row["data"]),
    "exams": lambda row: row["digest"] == digest(row["name"], row["data"]),
    "finished_lessons": lambda row: row["seal"] == seal(*tuple(row.values())[:3]),
    "erased": lambda row: isinstance(row["erasures"], int) and bool(re.fullmatch(r"[\da-f]{32}", row["mark"])),
    "entries": lambda row: Entry(**row) == Entry(**row).sealed(),
    "settings": _is_setting,
}


def salvage_into(log: Log, damaged: Path, progress: Progress = unwatched) -> None:
    """Fill an empty log with the rows of `damaged`, which is only read."""
    with log.writing():
        _insert(log, _recognised(log, raw_rows(damaged, stage(progress, 0, 0.5))), "REPLACE")
        if spare := _latest_backup(log):
            _insert(log, _recognised(log, raw_rows(spare, stage(progress, 0.5, 0.8))), "IGNORE")
        part_placeholders(log.db)
        _mend(log)
        _tally(log, stage(progress, 0.8, 1))


def _recognised(log: Log, rows: Iterable[_Row]) -> Iterator[tuple[str, _Row]]:
    shapes = {table: log.rows("SELECT name, type FROM pragma_table_info(?)", table) for table in RECOGNISERS}
    for stored in rows:
        for table, columns in shapes.items():
            values = [*stored, FIRST_VERSION] if (table, len(stored)) == ("rounds", len(columns) - 1) else stored
            if len(values) != len(columns):
                continue
            row = {  # SQLite stores a whole REAL as an integer
                name: float(value) if kind == "REAL" and isinstance(value, int) else value
                for (name, kind), value in zip(columns, values, strict=True)
            }
            with suppress(TypeError, ValueError):
                if RECOGNISERS[table](row):
                    yield table, list(row.values())
                    break


def _insert(log: Log, rows: Iterable[tuple[str, _Row]], if_present: str) -> None:
    for table, row in rows:
        log.db.execute(f"INSERT OR {if_present} INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def _latest_backup(log: Log) -> Path | None:
    """The newest automatic backup, if it is an earlier state of this very log. A restore starts a new history."""
    latest = next((copy for copy in kept_copies(log.path) if copy.reason != DAMAGED), None)
    if latest is None or latest.reason == BEFORE_RESTORE:
        return None
    known = {
        row_id
        for (row_id,) in log.rows(
            "SELECT sitting_id FROM answers UNION SELECT trainee_id FROM sittings UNION SELECT id FROM trainees"
        )
    }
    rows = _recognised(log, raw_rows(latest.path))
    return latest.path if any(table in ("answers", "trainees") and row[0] in known for table, row in rows) else None


def _mend(log: Log) -> None:
    """Make the rows that were found agree with each other."""
    nameless = log.rows(
        "SELECT DISTINCT trainee_id FROM sittings WHERE trainee_id NOT IN (SELECT id FROM trainees)"
    )
    # Stamped before any edit, so that a merge with a log that has the real details puts them back.
    log.put_trainees(
        TraineeRow(key, f"Name lost {key[:4]}", name_at=-1.0, person=key, employee_id_at=-1.0).sealed()
        for (key,) in nameless
    )
    delete_people(log, under_tombstones(tombstones(log), all_rows(log)))
    log.db.execute("DELETE FROM finished_lessons WHERE trainee_id NOT IN (SELECT id FROM trainees)")
    log.db.execute("DELETE FROM sittings WHERE exam IS NOT NULL AND exam NOT IN (SELECT digest FROM exams)")
    strays = "FROM answers WHERE sitting_id NOT IN (SELECT id FROM sittings)"
    log.db.execute(f"INSERT INTO lost SELECT id, 'answer' {strays} UNION SELECT sitting_id, 'sitting' {strays}")
    log.db.execute(f"DELETE {strays}")
    for _, *values in log.rows(SELECT_SITTINGS):
        sitting = SittingRow._make(values)
        last = log.value("SELECT max(position) FROM answers WHERE sitting_id = ?", sitting.id) or 0
        if last > sitting.answers:  # its row came from the backup, and it went on after that
            log.update_sitting(sitting.reaching(last, sitting.ended_at))
    note_losses(log)
    log.set_setting(RECEIPTS, {})  # so that a class's PCs send everything again
    log.set_setting("ledger", 0)
    enter_in_ledger(log, [key for (key,) in log.rows("SELECT id FROM sittings")])


def _tally(log: Log, progress: Progress) -> None:
    codes, sittings = (
        tallies.Words(log),
        log.rows("SELECT number, id, trainee_id, mode FROM sittings ORDER BY turn"),
    )
    for done, (number, sitting_id, trainee_id, mode) in enumerate(sittings):
        rows = map(AnswerRow.read, log.rows(f"{SELECT_ANSWERS} WHERE sitting_id = ? ORDER BY position", sitting_id))
        tallies.append(log, trainee_id, (tallies.pack(row, number, mode, codes) for row in rows))
        progress(done / len(sittings))
