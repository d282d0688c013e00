"""A trainee's past answers, as the ladder and the choice of questions need them."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from heapq import merge
from itertools import islice
from typing import Any

from casino_trainer.log.entries import Data, find_entry
from casino_trainer.log.roster import Roster
from casino_trainer.training.question import HISTORY, Past

# In a class: the marks on which someone's level and weak spots rest, from wherever they have practised.
PROGRESS = "progress"
SHORT_ID = 10  # characters, by which a progress entry names the sittings that it covers

_SELECT = (
    "SELECT turn, number, position, game, skill, topic, mode, correct, ms, method, at, guided,"
    " instr(detail, '\"eased\":true'), instr(detail, '\"hinted\":true')"
    " FROM sittings JOIN answers ON sitting_id = sittings.id"
)


class History(Roster):
    def history(self, trainee_id: str, limit: int = HISTORY) -> list[Past]:
        """The latest answers, oldest first, in the order that they were given even if the clock was set back.

        On a class's PC, the supervisor's digest stands in for the sittings that it covers.
        """
        query = f"{_SELECT} WHERE trainee_id = ? ORDER BY turn DESC, number DESC, position DESC LIMIT ?"
        with self.reading():
            if carried := self.carried_progress(trainee_id):
                since = self.answered_since(trainee_id, carried["covers"])
                return [*unpack_marks(carried["marks"]), *since][-limit:]
            newest = merge(*(self.rows(query, row.id, limit) for row in self.rows_of(trainee_id)), reverse=True)
        return list(map(_past, islice(newest, limit)))[::-1]

    def carried_progress(self, trainee_id: str) -> Data | None:
        found = (find_entry(self, PROGRESS, row.id) for row in self.rows_of(trainee_id))
        latest = max(filter(None, found), key=lambda entry: entry.at, default=None)
        return latest.data if latest else None

    def sitting_sizes(self, trainee_id: str) -> dict[str, int]:
        """The number of answers in each of a person's sittings, the oldest first."""
        theirs = "SELECT id FROM trainees WHERE person = (SELECT person FROM trainees WHERE id = ?)"
        query = f"SELECT id, answers FROM sittings WHERE trainee_id IN ({theirs}) AND answers ORDER BY turn, number"
        return dict(self.rows(query, trainee_id))

    def answered_since(self, trainee_id: str, covered: Mapping[str, int]) -> list[Past]:
        """The answers in this log, but for the first so many of each `covered` sitting."""
        query = f"{_SELECT} WHERE sitting_id = ? AND position > ? ORDER BY position"
        with self.reading():
            return [
                _past(row)
                for key, answers in self.sitting_sizes(trainee_id).items()
                if answers > (known := covered.get(key[:SHORT_ID], 0))
                for row in self.rows(query, key, known)
            ]


def pack_marks(marks: Iterable[Past]) -> str:
    """A tenth of their size, since every PC holds everyone's and seldom reads them."""
    return b64encode(zlib.compress(json.dumps(list(marks)).encode(), 3)).decode()


def unpack_marks(packed: str) -> list[Past]:
    return list(map(Past._make, json.loads(zlib.decompress(b64decode(packed)))))


def _past(row: tuple[Any, ...]) -> Past:
    return Past._make((*row[3:7], bool(row[7]), *row[8:11], *map(bool, row[11:])))
