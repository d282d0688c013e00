"""Small records that a class is run by: homework, exam openings, attempts, slips, sign-offs and the audit trail.

Each has a kind and a key, and of two versions the later wins. One that is about a person is erased with them.
"""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from casino_trainer.log.file import LogFile
from casino_trainer.log.log_errors import DamagedLogError
from casino_trainer.log.seals import seal

type Data = dict[str, Any]


class Entry(NamedTuple):
    kind: str
    key: str
    trainee_id: str  # empty if it is about nobody in particular
    at: float
    text: str  # JSON
    seal: str = ""

    @property
    def data(self) -> Data:
        try:
            return dict(json.loads(self.text))
        except (TypeError, ValueError) as error:
            raise DamagedLogError(f"The log's {self.kind} {self.key} cannot be read. Verify the log.") from error

    def sealed(self) -> Entry:
        return self._replace(seal=seal(*self[:-1]))

    def holding(self, data: Data) -> Entry:
        return self._replace(text=json.dumps(data)).sealed()


def entries(log: LogFile, *kinds: str) -> list[Entry]:
    """Those of these kinds, or of any, the oldest first."""
    where = f"WHERE kind IN ({', '.join('?' * len(kinds))})" if kinds else ""
    return list(map(Entry._make, log.rows(f"SELECT * FROM entries {where} ORDER BY at, key", *kinds)))


def find_entry(log: LogFile, kind: str, key: str) -> Entry | None:
    return next(map(Entry._make, log.rows("SELECT * FROM entries WHERE kind = ? AND key = ?", kind, key)), None)


def put_entry(
    log: LogFile, kind: str, key: str, data: Data, trainee_id: str = "", later_than: Entry | None = None
) -> Entry:
    """It is stamped later than the one that it replaces, whatever the clock says."""
    with log.writing():
        before = later_than or find_entry(log, kind, key)
        entry = Entry(kind, key, trainee_id, log.after(before.at if before else 0), "").holding(data)
        replace_entries(log, [entry])
    return entry


def replace_entries(log: LogFile, rows: Iterable[Entry]) -> None:
    log.db.executemany("REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?)", rows)


def replace_kind(log: LogFile, kind: str, rows: Iterable[Entry]) -> None:
    """These take the place of all of their kind, within the caller's transaction."""
    log.db.execute("DELETE FROM entries WHERE kind = ?", (kind,))
    replace_entries(log, rows)


def merge_entries(log: LogFile, rows: Iterable[Entry]) -> None:
    """Take those that are new here, or later than what is here."""
    log.db.executemany(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET trainee_id = excluded.trainee_id,"
        " at = excluded.at, text = excluded.text, seal = excluded.seal"
        " WHERE (excluded.at, excluded.seal) > (at, seal)",
        rows,
    )


def drop_entry(log: LogFile, kind: str, key: str) -> None:
    with log.writing() as db:
        db.execute("DELETE FROM entries WHERE kind = ? AND key = ?", (kind, key))
