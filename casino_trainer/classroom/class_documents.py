"""What the supervisor's PC tells the class, and how another PC takes it in. A document replaces the one before."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from casino_trainer.classroom.homework import HOMEWORK
from casino_trainer.classroom.profile import PROFILE, profile_from
from casino_trainer.classroom.progress_digest import DIGEST
from casino_trainer.engine.table_rules import House
from casino_trainer.log.class_role import KNOWN
from casino_trainer.log.entries import Entry, drop_entry, entries, find_entry, put_entry, replace_kind
from casino_trainer.log.erasure import add_tombstones, all_rows, erase_rows, tombstones, under_tombstones
from casino_trainer.log.exam_openings import ATTEMPT, OPENING, VOID, openings
from casino_trainer.log.finished_lessons import put_lessons
from casino_trainer.log.guests import GUEST
from casino_trainer.log.history import PROGRESS
from casino_trainer.log.one_time_codes import CLAIM, SLIP
from casino_trainer.log.seals import digest
from casino_trainer.log.store import Log
from casino_trainer.log.trainee_row import TraineeRow

ROSTER, HOUSE, EXAMS, SET_WORK = "roster", "house", "exams", "homework"
PROGRESS_PREFIX = "progress-"


class Document(NamedTuple):
    version: str  # it differs whenever the contents do
    contents: Callable[[], Any]


def document(contents: object) -> Document:
    return Document(digest(contents), lambda: contents)


def progress_name(trainee_id: str) -> str:
    return f"{PROGRESS_PREFIX}{digest(trainee_id)[:12]}"


def bears_on(name: str, trainee_id: str) -> bool:
    """Whether a document can change what this person sees. Most are someone else's progress."""
    return name in (ROSTER, HOUSE, EXAMS, SET_WORK, progress_name(trainee_id))


def documents(log: Log) -> dict[str, Document]:
    """By name."""
    with log.reading():
        guests = [each.key for each in entries(log, GUEST)]
        roster = {"rows": all_rows(log), "erased": tombstones(log), "slips": entries(log, SLIP), "guests": guests}
        found = {
            ROSTER: document(roster),
            HOUSE: document({"house": log.setting("house") or {}, "profile": log.setting(PROFILE) or {}}),
            EXAMS: document(_exams(log)),
            SET_WORK: document(entries(log, HOMEWORK)),
        }
        people = {person.id for person in log.trainees()}
        # Its seal lies beyond its text, which is long, so its stamp is its version.
        for key, stamp in log.rows("SELECT key, at FROM entries WHERE kind = ?", DIGEST):
            if key in people:
                found[progress_name(key)] = Document(str(stamp), partial(find_entry, log, DIGEST, key))
    return found


def _exams(log: Log) -> dict[str, Any]:
    """Of attempts, the PCs learn only who has used one at an exam that is open."""
    still_open = {each.id for each in openings(log) if each.closed_at is None}
    attempts = [each for each in entries(log, ATTEMPT) if each.data["opening"] in still_open]
    return {
        "listed": log.rows("SELECT digest, name, listed, listed_at, data FROM exams WHERE listed ORDER BY digest"),
        "openings": entries(log, OPENING),
        "attempts": [each.holding({"opening": each.data["opening"], "interruptions": 0}) for each in attempts],
        "voids": [each.holding({"reason": "The supervisor has the reason."}) for each in entries(log, VOID)],
    }


def take_document(log: Log, name: str, contents: Any, *, own: bool = False) -> bool:
    """Within the caller's transaction. False if it must wait for another. `finish_erasing` must follow.

    It is the log's `own` when a supervisor's PC is rebuilt from a backup.
    """
    if name.startswith(PROGRESS_PREFIX):
        return _take_progress(log, Entry._make(contents))
    if name == ROSTER:
        _take_roster(log, contents)
    elif name == HOUSE:
        profile_from(contents["profile"], House.from_data(contents["house"]))  # what cannot be read is not kept
        log.set_setting("house", contents["house"])
        log.set_setting(PROFILE, contents["profile"])
    elif name == EXAMS:
        _take_exams(log, contents, own)
    elif name == SET_WORK:
        replace_kind(log, HOMEWORK, contents)
    return True


def _take_roster(log: Log, roster: dict[str, Any]) -> None:
    rows = list(map(TraineeRow._make, roster["rows"]))
    listed = {row.id for row in rows}
    add_tombstones(log, roster["erased"])
    erase_rows(log, under_tombstones(roster["erased"], (row for row in all_rows(log) if row.id not in listed)))
    log.put_trainees(rows)
    log.set_setting(KNOWN, sorted({*(log.setting(KNOWN) or ()), *listed} - {*roster["guests"]}))
    for key in listed:
        if key not in roster["guests"]:
            drop_entry(log, GUEST, key)
        elif not find_entry(log, GUEST, key):
            put_entry(log, GUEST, key, {"pc": "", "employee_id": ""}, key)
    replace_kind(log, SLIP, roster["slips"])
    for claim in entries(log, CLAIM):  # a PIN that was chosen here stands until the supervisor has ruled on it
        if find_entry(log, SLIP, claim.key):
            log.edit(claim.trainee_id, "pin", claim.data["pin"])
        else:
            drop_entry(log, CLAIM, claim.key)


def _take_exams(log: Log, exams: dict[str, Any], own: bool) -> None:
    log.db.execute("UPDATE exams SET listed = 0 WHERE listed")
    log.db.executemany("REPLACE INTO exams VALUES (?, ?, ?, ?, ?)", exams["listed"])
    log.exams()  # what cannot be read is not kept
    replace_kind(log, OPENING, exams["openings"])
    attempts = () if own else exams["attempts"]  # the PCs will report these again, in full
    log.db.executemany("INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?, ?, ?)", (*attempts, *exams["voids"]))


def _take_progress(log: Log, entry: Entry) -> bool:
    if entry.key not in (people := log.people()):
        return False
    data = entry.data
    put_lessons(log, (tuple(row) for row in data.pop("lessons") if row[0] in people))
    put_entry(log, PROGRESS, entry.key, data, entry.key)
    return True
