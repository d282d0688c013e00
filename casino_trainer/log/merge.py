"""Combining the logs of a classroom's PCs.

Sittings and answers only ever grow, so neither the order of merges nor a repeat changes them.
merge_people.py decides whose they are. Seals are copied and never made anew: a row that was edited in the other log
still shows as edited here.
"""

import json
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from casino_trainer.core.errors import InputError
from casino_trainer.core.progress import Progress, stage, unwatched
from casino_trainer.log import standings, tallies
from casino_trainer.log.audit_trail import note_event
from casino_trainer.log.backup import keep_backup
from casino_trainer.log.backup_folder import BEFORE_MERGE, folder_lock
from casino_trainer.log.class_role import class_role, refuse_on_member
from casino_trainer.log.connections import wal_of
from casino_trainer.log.database_pages import check_pages
from casino_trainer.log.entries import entries, find_entry, merge_entries
from casino_trainer.log.erasure import add_tombstones, erase_rows, finish_erasing
from casino_trainer.log.exam_openings import ATTEMPT, mark_unsupervised
from casino_trainer.log.file import LogFile
from casino_trainer.log.finished_lessons import SELECT_LESSONS, put_lessons
from casino_trainer.log.history import PROGRESS
from casino_trainer.log.ledger import enter_in_ledger, ledger_gaps
from casino_trainer.log.log_errors import LogError, explained
from casino_trainer.log.losses import lost_ids, strike_off_found
from casino_trainer.log.merge_people import Choices, Difference, PeoplePlan
from casino_trainer.log.pins import check_other_pin
from casino_trainer.log.rows import (
    ANSWER_COLUMNS,
    EXAM_COLUMNS,
    ROUND_COLUMNS,
    RULES_COLUMNS,
    SELECT_ANSWERS,
    SELECT_SITTINGS,
    AnswerRow,
    SittingRow,
)
from casino_trainer.log.store import Log
from casino_trainer.training.versions import VERSION

_BATCH = 2000
_NOTHING_CHOSEN = Choices()
_AMONG = "IN (SELECT value FROM json_each(?))"
_ROUNDS_LACKED = "SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM rounds WHERE digest = value)"


class Merged(NamedTuple):
    trainees: int  # new to this log
    sittings: int
    answers: int
    left_out: list[str]  # people in the other log who have been erased in this one
    skipped: list[Difference]
    applied: list[Difference]
    backup: Path | None = None  # of this log, as it was before; a preview has none


def preview_merge(log: Log, other: Path, pin: str | None = None) -> Merged:
    """What `merge` would do if nothing were chosen. It changes no record."""
    with _other_log(log, other, pin) as source, log.reading():
        plan = PeoplePlan(log, source, _NOTHING_CHOSEN)
        counts = (
            "SELECT id, trainee_id, (SELECT count(*) FROM answers WHERE sitting_id = sittings.id) FROM sittings"
        )
        mine = {key: answers for key, _, answers in log.rows(counts)}
        theirs = {key: answers for key, trainee_id, answers in source.rows(counts) if trainee_id in plan.incoming}
        answers = sum(max(0, count - mine.get(key, 0)) for key, count in theirs.items())
        return Merged(plan.arrivals, len(theirs.keys() - mine.keys()), answers, plan.left_out, plan.skipped, [])


def merge(
    log: Log,
    other: Path,
    progress: Progress = unwatched,
    pin: str | None = None,
    choices: Choices = _NOTHING_CHOSEN,
) -> Merged:
    """Back this log up, and bring in another, wholly or not at all. This one keeps its PIN and house settings.

    `pin` is the other log's supervisor's PIN. PinNeededError is raised if it has one and none is given.
    """
    with folder_lock, _other_log(log, other, pin) as source:
        unchanged = _watch(other)
        kept = keep_backup(log, BEFORE_MERGE, stage(progress, 0, 0.15), other)
        with log.writing():
            if source.is_sample:
                log.set_setting("sample", True)
            merged = _merge(log, source, PeoplePlan(log, source, choices), stage(progress, 0.15, 1))
            unchanged()
    finish_erasing(log)
    progress(1.0)
    return merged._replace(backup=kept)


@contextmanager
def _other_log(log: Log, other: Path, pin: str | None) -> Iterator[Log]:
    """One moment of the other log, in today's format, once it is known that it may be merged."""
    refuse_on_member(log, "Logs are merged")
    with Log.read(other, log.clock) as source:
        if other.samefile(log.path):
            raise LogError(f"{other} is this log itself.")
        check_other_pin(log, source, pin)
        with source.reading() as db:
            check_pages(db, other)
            _check_kinds(log, source)
            if source.value("SELECT 1 FROM rounds WHERE version > ? LIMIT 1", VERSION):
                raise LogError(f"{other} has rounds from a newer version of Casino Trainer. Update to merge it.")
            try:
                yield source
            except (struct.error, TypeError, ValueError, AttributeError) as error:
                raise LogError(
                    f"The log {other} holds a value of the wrong kind. Verify it to find the row."
                ) from error


def _watch(path: Path) -> Callable[[], None]:
    """A log that nobody had open is read without locks. Gives a check that nobody has written it since."""

    def written() -> int:
        with explained(path):
            return path.stat().st_mtime_ns

    def unchanged() -> None:
        if unlocked and written() != before:
            raise LogError(f"The log {path} changed while it was being read. Try again.")

    unlocked, before = not wal_of(path).exists(), written()
    return unchanged


def _check_kinds(log: Log, source: LogFile) -> None:
    if log.is_sample == source.is_sample:
        return
    if source.is_sample and log.is_unused:
        return  # it becomes a sample
    sample, real = (log, source) if log.is_sample else (source, log)
    raise LogError(f"{sample.path} is a sample and {real.path} is a real log. Samples merge only with samples.")


def _merge(log: Log, source: Log, plan: PeoplePlan, progress: Progress) -> Merged:
    add_tombstones(log, plan.tombstones)
    erase_rows(log, plan.to_erase)
    log.put_trainees(plan.changed_rows)

    put_lessons(log, (row for row in source.rows(SELECT_LESSONS) if row[0] in plan.incoming))
    _copy(source, log, "rules", RULES_COLUMNS)
    _copy(source, log, "exams", EXAM_COLUMNS)
    relist = "UPDATE exams SET listed_at = ?1, listed = ?2 WHERE digest = ?3 AND (?1, ?2) > (listed_at, listed)"
    log.db.executemany(relist, source.rows("SELECT listed_at, listed, digest FROM exams"))
    if gaps := ledger_gaps(source):
        log.set_setting("gaps", sorted({*gaps, *(log.setting("gaps") or ())}))

    lost, people = lost_ids(log), source.people()
    exams_here = {key for (key,) in log.rows("SELECT id FROM sittings WHERE exam IS NOT NULL")}
    _copy(source, log, "rounds", ROUND_COLUMNS, f"digest {_AMONG}", json.dumps(list(lost)))
    holed = {key.partition("-")[0] for key in lost | lost_ids(source)}

    answers, arrived = 0, []
    total, codes, touched = source.value("SELECT count(*) FROM sittings"), tallies.Words(log), set()
    for done, sitting in enumerate(_sittings(source)):
        if sitting.trainee_id not in people:
            raise LogError(f"The log {source.path} has a sitting with no trainee. Verify it to find the row.")
        if sitting.trainee_id in plan.incoming:
            is_new, copied = _merge_sitting(log, source, sitting, codes, sitting.id in holed)
            answers += copied
            arrived += [sitting.id] * is_new
            touched.add(sitting.trainee_id)
        progress(0.9 * done / total)
    enter_in_ledger(log, arrived)
    _copy(source, log, "lost", ("id", "kind"))
    _merge_entries(log, source, plan, exams_here)
    strike_off_found(log)
    for done, trainee_id in enumerate(touched):
        if not class_role(log):  # a class takes no other log's word
            standings.adopt(log, source, trainee_id)
        with suppress(InputError):  # an edited row may name a game that there is not; `verify` will say so
            log.keep_standing(trainee_id)
        progress(0.9 + 0.1 * done / len(touched))
    return Merged(plan.arrivals, len(arrived), answers, plan.left_out, plan.skipped, plan.applied)


def _merge_entries(log: Log, source: Log, plan: PeoplePlan, exams_here: set[str]) -> None:
    """A class takes no other log's word for what was allowed or signed, so new attempts are unsupervised there."""
    if class_role(log):
        for key, trainee_id in log.rows("SELECT id, trainee_id FROM sittings WHERE exam IS NOT NULL"):
            if key not in exams_here and not find_entry(log, ATTEMPT, key):
                mark_unsupervised(log, key, trainee_id, source.path.name)
    else:
        theirs = (each for each in entries(source) if each.kind != PROGRESS)
        merge_entries(log, (each for each in theirs if not each.trainee_id or each.trainee_id in plan.incoming))
    if erased := sum(difference.kind == "erasure" for difference in plan.applied):
        note_event(log, "Erasure", f"A merge erased {erased} who had been erased in the other log.")


def _sittings(source: LogFile) -> Iterator[SittingRow]:
    number = -1
    while batch := source.rows(f"{SELECT_SITTINGS} WHERE number > ? ORDER BY number LIMIT ?", number, _BATCH):
        yield from (SittingRow._make(row[1:]) for row in batch)
        number = batch[-1][0]


def _merge_sitting(
    log: Log, source: LogFile, theirs: SittingRow, codes: tallies.Words, holed: bool
) -> tuple[bool, int]:
    """Whether the sitting is new here, and how many of its answers are. A `holed` one has lost some to damage."""
    known = log.rows(f"{SELECT_SITTINGS} WHERE id = ?", theirs.id)
    position, present = 0, set()
    if known:
        number, mine = known[0][0], SittingRow._make(known[0][1:])
        shared = ("SELECT seal FROM answers WHERE sitting_id = ? AND position = ?", mine.id)
        seals = {either.value(*shared, min(mine.answers, theirs.answers)) for either in (log, source)}
        if mine.seal != theirs.seal or len(seals - {None} if holed else seals) > 1:
            raise LogError(f"{log.path} and {source.path} disagree about sitting {mine.id}. Verify both logs.")
        if (theirs.answers, theirs.ended_at or 0) > (mine.answers, mine.ended_at or 0):
            log.update_sitting(theirs)
        elif not holed:
            return False, 0
        if holed:
            present = {place for (place,) in log.rows("SELECT position FROM answers WHERE sitting_id = ?", mine.id)}
        else:
            position = mine.answers
    else:
        log.insert("sittings", SittingRow._fields, [theirs])
        number = log.value("SELECT last_insert_rowid()")
    copied = 0
    query = f"{SELECT_ANSWERS} WHERE sitting_id = ? AND position > ? ORDER BY position LIMIT {_BATCH}"
    while batch := source.rows(query, theirs.id, position):
        position, batch = batch[-1][1], [values for values in batch if values[1] not in present]
        rows = list(map(AnswerRow.read, batch))
        if rounds := log.rows(_ROUNDS_LACKED, json.dumps(list({row.marks.round for row in rows}))):
            _copy(source, log, "rounds", ROUND_COLUMNS, f"digest {_AMONG}", json.dumps([key for (key,) in rounds]))
        log.insert("answers", ANSWER_COLUMNS, batch)
        tallies.append(log, theirs.trainee_id, (tallies.pack(row, number, theirs.mode, codes) for row in rows))
        copied += len(rows)
    return not known, copied


def _copy(
    source: LogFile, log: Log, table: str, columns: tuple[str, ...], where: str = "TRUE", *values: str
) -> None:
    log.insert(
        table, columns, source.rows(f"SELECT {', '.join(columns)} FROM {table} WHERE {where}", *values), ignore=True
    )
