"""A packed copy of the answers' figures, so that reports read a million of them as one array.

SQLite takes seconds to group and sort that many rows under an arbitrary filter. Tallies hold nothing of their
own: `verify` checks them against the answers.
"""

import json
import struct
from collections.abc import Iterable

from casino_trainer.log.file import LogFile
from casino_trainer.log.rows import AnswerRow

WORDS = ("mode", "method", "game", "paytable", "skill", "topic", "mistakes")  # held as codes in the words table
HINTED = "hinted"  # in place of its method, for a dealer's answer that was given after a hint
FIELDS = {
    "at": "d",
    "overpaid": "q",
    "underpaid": "q",
    "cost_millicents": "q",
    "sitting": "I",
    "position": "I",
    "ms": "I",
    "round": "I",  # the start of its digest, which tells the hands of a sitting apart
    **dict.fromkeys(WORDS, "I"),
}
TALLY = struct.Struct("<" + "".join(FIELDS.values()))
_BLOCK = TALLY.size * 52  # fits one page, which is all that an answer rewrites


class Words(dict[str, int]):
    """The code of each word, for the length of one transaction."""

    def __init__(self, log: LogFile) -> None:
        self._log = log

    def __missing__(self, word: str) -> int:
        code = self._log.value("SELECT code FROM words WHERE word = ?", word)
        self[word] = code = int(code or self._log.tables.table("words").insert({"word": word}).last_rowid or 0)
        return code


def pack(row: AnswerRow, sitting: int, mode: str, codes: dict[str, int]) -> bytes:
    _, position, at, ms, method, marks = row
    game, paytable, skill, topic, _, _, overpaid, underpaid, cost, mistakes, hand, detail, _, _ = marks
    if mode == "play":  # each decision stores the round as far as it had gone, so its detail names the hand
        hand = json.loads(detail).get("hand_id", hand)
    way = HINTED if mode != "play" and '"hinted":true' in detail else method
    words = codes[mode], codes[way], codes[game], codes[paytable], codes[skill], codes[topic], codes[mistakes]
    return TALLY.pack(at, overpaid, underpaid, cost, sitting, position, ms, int(hand[:8], 16), *words)


def append(log: LogFile, trainee_id: str, tallies: Iterable[bytes]) -> None:
    packed = b"".join(tallies)
    last = "SELECT rowid, packed FROM tallies WHERE trainee_id = ? ORDER BY rowid DESC LIMIT 1"
    for rowid, block in log.rows(last, trainee_id):
        if (room := _BLOCK - len(block)) > 0:
            log.db.execute("UPDATE tallies SET packed = ? WHERE rowid = ?", (block + packed[:room], rowid))
            packed = packed[room:]
    blocks = [(trainee_id, packed[start : start + _BLOCK]) for start in range(0, len(packed), _BLOCK)]
    if blocks:
        log.insert("tallies", ("trainee_id", "packed"), blocks)
