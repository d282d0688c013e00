"""Combining the logs of a classroom's PCs.

Sittings and answers only ever grow, each field of a person goes to its latest edit, and erasures add up. So the
result is the same however often, and in whatever order, logs are merged. Seals are copied and never made anew:
a row that was edited in the other log still shows as edited here.
"""

import json
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from casino_trainer.core.errors import InputError
from casino_trainer.core.progress import Progress, unwatched
from casino_trainer.log import tallies
from casino_trainer.log.erasure import add_tombstones, all_rows, bury, erase_rows, finish_erasing, under_tombstones
from casino_trainer.log.file import FORMAT, LogError, LogFile, check_pages, copy_into, explained, format_of, peek
from casino_trainer.log.pins import check_other_pin
from casino_trainer.log.roster import TraineeRow
from casino_trainer.log.rows import (
    ANSWER_COLUMNS,
    EXAM_COLUMNS,
    ROUND_COLUMNS,
    RULES_COLUMNS,
    SELECT_ANSWERS,
    SELECT_SITTINGS,
    AnswerRow,
    Sitting,
)
from casino_trainer.log.seals import enter_in_ledger, ledger_gaps
from casino_trainer.log.store import Log
from casino_trainer.training.versions import VERSION

# Each edit's stamp, and the fields that it sets.
_EDITS = (
    ("name_at", "name"),
    ("employee_id_at", "employee_id", "person", "erasures"),
    ("archived_at", "archived"),
    ("pin_at", "pin"),
)
_BATCH = 2000


class Merged(NamedTuple):
    trainees: int  # new to this log
    sittings: int
    answers: int
    left_out: int  # people in the other log who have been erased
    erased: int  # people in this log who had been erased in the other


def merge(log: Log, other: Path, progress: Progress = unwatched, pin: str | None = None) -> Merged:
    """Bring in all of another log, or none of it. This log keeps its supervisor's PIN and house settings.

    `pin` is the other log's supervisor's PIN. PinNeededError is raised if it has one and none is given.
    """
    if not other.is_file():
        raise LogError(f"There is no log at {other}.")
    if other.samefile(log.path):
        raise LogError(f"{other} is this log itself.")
    with explained(other), LogFile(other, peek(other), log.clock) as source:
        if not format_of(source.db, other):
            raise LogError(f"{other} is empty: it is not a Casino Trainer log.")
        check_other_pin(log, source, pin)
    with log.writing(), _readable(other, log) as source:
        _check_kinds(log, source)
        if source.value("SELECT 1 FROM rounds WHERE version > ? LIMIT 1", VERSION):
            raise LogError(
                f"The log {other} has rounds from a newer version of Casino Trainer. Update to merge it."
            )
        try:
            merged = _merge(log, source, progress)
        except (struct.error, TypeError, ValueError, AttributeError) as error:
            raise LogError(
                f"The log {other} holds a value of the wrong kind. Verify it to find the row."
            ) from error
    finish_erasing(log)
    progress(1.0)
    return merged


@contextmanager
def _readable(path: Path, log: Log) -> Iterator[LogFile]:
    """One moment of the other log, in today's format. An older one is migrated as a copy."""
    with explained(path):
        source, before = LogFile(path, peek(path), log.clock), path.stat()
        unlocked = not Path(f"{path.resolve()}-wal").exists()
    with source:
        with source.reading() as db:
            version = format_of(db, path)
            check_pages(db, path)
        source.rows("BEGIN")
        if version == FORMAT:
            yield source
        else:
            log.backup_folder.mkdir(mode=0o700, exist_ok=True)
            with TemporaryDirectory(prefix=".", dir=log.backup_folder) as folder:
                copy_into(source.db, Path(folder, path.name))
                with LogFile.open(Path(folder, path.name), back_up=False) as copy:
                    yield copy
    if unlocked and path.stat().st_mtime_ns != before.st_mtime_ns:
        raise LogError(f"The log {path} changed while it was being read. Try again.")


def _check_kinds(log: Log, source: LogFile) -> None:
    if log.is_sample == source.is_sample:
        return
    if source.is_sample and not log.value("SELECT 1 FROM trainees UNION ALL SELECT 1 FROM erased LIMIT 1"):
        log.set_setting("sample", True)  # nobody has ever been in this log
        return
    sample, real = (log, source) if log.is_sample else (source, log)
    raise LogError(f"{sample.path} is a sample and {real.path} is a real log. Samples merge only with samples.")


def _merge(log: Log, source: LogFile, progress: Progress) -> Merged:
    add_tombstones(log, source.rows("SELECT mark, erasures FROM erased"))
    mine, theirs = ({row.id: row for row in all_rows(either)} for either in (log, source))
    both = mine | {key: _latest(mine.get(key, row), row) for key, row in theirs.items()}
    # Someone known by row ID may have an employee ID by now, which further rows share: hence twice.
    bury(log, under_tombstones(log, both.values()))
    gone = {row.id: row for row in under_tombstones(log, both.values())}
    bury(log, gone.values())
    erase_rows(log, [row for key, row in gone.items() if key in mine])
    log.put_trainees(row for key, row in both.items() if key not in gone and row != mine.get(key))

    _copy(source, log, "rules", RULES_COLUMNS)
    _copy(source, log, "exams", EXAM_COLUMNS)
    relist = "UPDATE exams SET listed_at = ?1, listed = ?2 WHERE digest = ?3 AND (?1, ?2) > (listed_at, listed)"
    log.db.executemany(relist, source.rows("SELECT listed_at, listed, digest FROM exams"))
    if gaps := ledger_gaps(source):
        log.set_setting("gaps", sorted({*gaps, *(log.setting("gaps") or ())}))

    sittings = answers = 0
    total, codes, touched = source.value("SELECT count(*) FROM sittings"), tallies.Words(log), set()
    for done, sitting in enumerate(_sittings(source)):
        if sitting.trainee_id not in both:
            raise LogError(f"The log {source.path} has a sitting with no trainee. Verify it to find the row.")
        if sitting.trainee_id not in gone:
            is_new, copied = _merge_sitting(log, source, sitting, codes)
            sittings, answers = sittings + is_new, answers + copied
            touched.add(sitting.trainee_id)
        progress(0.9 * done / total)
    for done, trainee_id in enumerate(touched):
        with suppress(InputError):  # an edited row may name a game that there is not; `verify` will say so
            log.keep_standing(trainee_id)
        progress(0.9 + 0.1 * done / len(touched))

    known = {both[key].person for key in mine}
    erased = {row.person for key, row in gone.items() if key in mine}
    arrived = {row.person for key, row in both.items() if key not in gone} - known
    left_out = {row.person for row in gone.values()} - erased
    return Merged(len(arrived), sittings, answers, len(left_out), len(erased))


def _latest(one: TraineeRow, other: TraineeRow) -> TraineeRow:
    row = one
    for fields in _EDITS:
        latest = max([getattr(side, field) for field in fields] for side in (one, other))
        row = row._replace(**dict(zip(fields, latest, strict=True)))
    if row in (one, other):
        return row
    return row.sealed() if one == one.sealed() and other == other.sealed() else row._replace(seal="")


def _sittings(source: LogFile) -> Iterator[Sitting]:
    number = -1
    while batch := source.rows(f"{SELECT_SITTINGS} WHERE number > ? ORDER BY number LIMIT ?", number, _BATCH):
        yield from (Sitting._make(row[1:]) for row in batch)
        number = batch[-1][0]


def _merge_sitting(log: Log, source: LogFile, theirs: Sitting, codes: tallies.Words) -> tuple[bool, int]:
    """Whether the sitting is new here, and how many of its answers are."""
    known = log.rows(f"{SELECT_SITTINGS} WHERE id = ?", theirs.id)
    if known:
        number, mine = known[0][0], Sitting._make(known[0][1:])
        shared = ("SELECT seal FROM answers WHERE sitting_id = ? AND position = ?", mine.id)
        last = min(mine.answers, theirs.answers)
        if mine.seal != theirs.seal or log.value(*shared, last) != source.value(*shared, last):
            raise LogError(f"{log.path} and {source.path} disagree about sitting {mine.id}. Verify both logs.")
        if (theirs.answers, theirs.ended_at or 0) <= (mine.answers, mine.ended_at or 0):
            return False, 0
        log.update_sitting(theirs)
        position = mine.answers
    else:
        log.insert("sittings", Sitting._fields, [theirs])
        number, position = log.value("SELECT last_insert_rowid()"), 0
        enter_in_ledger(log, [theirs.id])
    copied = 0
    query = f"{SELECT_ANSWERS} WHERE sitting_id = ? AND position > ? ORDER BY position LIMIT {_BATCH}"
    while batch := source.rows(query, theirs.id, position):
        rows = list(map(AnswerRow.read, batch))
        rounds = json.dumps(list({row.marks.round for row in rows}))
        _copy(source, log, "rounds", ROUND_COLUMNS, "digest IN (SELECT value FROM json_each(?))", rounds)
        log.insert("answers", ANSWER_COLUMNS, batch)
        tallies.append(log, theirs.trainee_id, (tallies.pack(row, number, theirs.mode, codes) for row in rows))
        position, copied = rows[-1].position, copied + len(rows)
    return not known, copied


def _copy(
    source: LogFile, log: Log, table: str, columns: tuple[str, ...], where: str = "TRUE", *values: str
) -> None:
    log.insert(
        table, columns, source.rows(f"SELECT {', '.join(columns)} FROM {table} WHERE {where}", *values), ignore=True
    )
