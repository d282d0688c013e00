"""A class PC's results, cut into numbered parcels for the supervisor.

The `posted` table lists what each parcel holds, so that one which is lost on the way can be packed again. Each
names the token of the one before it. If the supervisor's receipt is for no parcel of this chain, one of the two
logs was restored, and everything is posted afresh from that receipt.
"""

import json
from typing import Any, NamedTuple
from uuid import uuid4

from casino_trainer.log.entries import Entry, find_entry
from casino_trainer.log.exam_openings import ATTEMPT
from casino_trainer.log.finished_lessons import SELECT_LESSONS
from casino_trainer.log.one_time_codes import CLAIM
from casino_trainer.log.rows import ROUND_COLUMNS, SELECT_ANSWERS, SELECT_SITTINGS, AnswerRow, SittingRow
from casino_trainer.log.store import Log
from casino_trainer.log.trainee_goals import GOAL
from casino_trainer.log.trainee_row import TraineeRow
from casino_trainer.training.versions import VERSION

PARCEL_ANSWERS = 300  # so that taking one in holds the supervisor's log for a moment only
WORTH_A_FILE = 50  # answers, while the supervisor is not collecting
_AMONG = "IN (SELECT value FROM json_each(?))"
_UNPOSTED = "NOT EXISTS (SELECT 1 FROM posted WHERE item = {} AND version = {})"


class Receipt(NamedTuple):
    """The last of a PC's parcels that the supervisor has taken in."""

    parcel: int = 0
    token: str = ""


class _Item(NamedTuple):
    kind: str
    item: str
    version: str
    start: int = 0  # a sitting's answers after this position
    reach: int = 0  # and up to this one


def unreceipted(log: Log, receipt: Receipt) -> list[int]:
    """The parcels that the supervisor still lacks. It begins a new chain if the receipt is for none of this one."""
    if token_of(log, receipt.parcel) != receipt.token:
        with log.writing() as db:
            db.execute("DELETE FROM posted")
            db.execute("INSERT INTO posted VALUES (?, ?, 'start', '', '', 0, 0)", receipt)
    query = "SELECT DISTINCT parcel FROM posted WHERE parcel > ? ORDER BY parcel"
    return [number for (number,) in log.rows(query, receipt.parcel)]


def token_of(log: Log, parcel: int) -> str | None:
    token: str | None = log.value("SELECT token FROM posted WHERE parcel = ? LIMIT 1", parcel)
    return token


def post_news(log: Log, *, patient: bool = False) -> list[int]:
    """Enter what is new in parcels. If `patient`, a few answers in the middle of a sitting wait for more."""
    with log.reading():
        items = _news(log)
        going_on = {key for (key,) in log.rows("SELECT id FROM sittings WHERE ended_at IS NULL")} if patient else ()
    few = sum(item.reach - item.start for item in items) < WORTH_A_FILE
    if not items or (patient and few and all(item.start and item.item in going_on for item in items)):
        return []
    parcels, room = [list[_Item]()], PARCEL_ANSWERS
    for item in items:
        while item.reach - item.start > room:
            if room:
                parcels[-1].append(item._replace(version="", reach=item.start + room))
            item, room = item._replace(start=item.start + room), PARCEL_ANSWERS
            parcels.append([])
        parcels[-1].append(item)
        room -= item.reach - item.start
    with log.writing() as db:
        first = log.value("SELECT max(parcel) FROM posted") + 1
        for number, parcel in enumerate(parcels, start=first):
            token = uuid4().hex
            db.executemany("INSERT INTO posted VALUES (?, ?, ?, ?, ?, ?, ?)", ((number, token, *i) for i in parcel))
    return list(range(first, first + len(parcels)))


def pack_parcel(log: Log, parcel: int, known: set[str]) -> dict[str, Any]:
    """Whoever has been erased since is left out. Rows that are not `known` to the class are marked as guests."""
    slices, lessons, people = [], [], set[str]()
    found: list[Entry | None] = []
    with log.reading():
        query = "SELECT kind, item, version, start, reach FROM posted WHERE parcel = ? ORDER BY rowid"
        for kind, item, _, start, reach in log.rows(query, parcel):
            if kind == "sitting":
                for _, *values in log.rows(f"{SELECT_SITTINGS} WHERE id = ?", item):
                    sitting = SittingRow._make(values)
                    within = f"{SELECT_ANSWERS} WHERE sitting_id = ? AND position > ? AND position <= ?"
                    answers = log.rows(f"{within} ORDER BY position", item, start, reach)
                    slices.append((sitting if reach == sitting.answers else sitting.reaching(reach, None), answers))
                    people.add(sitting.trainee_id)
                    found.append(find_entry(log, ATTEMPT, item))
            elif kind == "trainee":
                people.add(item)
            elif kind == "lesson":
                lessons += log.rows(f"{SELECT_LESSONS} WHERE seal = ?", item)
            else:
                found.append(find_entry(log, kind, item))
        people.update((row[0] for row in lessons), (entry.trainee_id for entry in found if entry))
        rows = map(TraineeRow._make, _rows(log, "SELECT * FROM trainees WHERE id", people))
        dealt = {AnswerRow.read(answer).marks.round for _, answers in slices for answer in answers}
        rounds = _rows(log, f"SELECT {', '.join(ROUND_COLUMNS)} FROM rounds WHERE digest", dealt)
        return {
            "version": max((row[-1] for row in rounds), default=VERSION),
            "sample": log.is_sample,
            "trainees": [(row._replace(pin=""), row.id not in known) for row in rows],
            "exams": _rows(log, "SELECT digest, name, data FROM exams WHERE digest", {s.exam for s, _ in slices}),
            "rules": _rows(log, "SELECT * FROM rules WHERE digest", {row[3] for row in rounds}),
            "rounds": rounds,
            "sittings": slices,
            "entries": list(filter(None, found)),
            "lessons": lessons,
            "lost": log.rows("SELECT id, kind FROM lost"),
        }


def _rows(log: Log, query: str, keys: set[Any]) -> list[Any]:
    return log.rows(f"{query} {_AMONG}", json.dumps(list(keys)))


def _news(log: Log) -> list[_Item]:
    people = log.rows(f"SELECT 'trainee', id, '' FROM trainees WHERE {_UNPOSTED.format('id', "''")}")
    sittings = log.rows(
        "SELECT 'sitting', id, end_seal, (SELECT coalesce(max(reach), 0) FROM posted WHERE item = id), answers"
        f" FROM sittings WHERE {_UNPOSTED.format('id', 'end_seal')} ORDER BY turn"
    )
    own = log.rows(
        "SELECT kind, key, seal FROM entries WHERE (kind IN (?, ?) OR kind = ? AND key IN (SELECT id"
        " FROM sittings))"
        f" AND {_UNPOSTED.format('key', 'seal')}",
        CLAIM,
        GOAL,
        ATTEMPT,
    )
    lessons = log.rows(f"SELECT 'lesson', seal, '' FROM finished_lessons WHERE {_UNPOSTED.format('seal', "''")}")
    return [_Item(*row) for row in (*people, *sittings, *own, *lessons)]
