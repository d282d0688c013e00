"""The record of restores and salvages, and of the rows that damage took.

`verify` does not call a lost row tampering, but says how many there are. A merge may bring one back.
"""

from datetime import datetime
from typing import NamedTuple

from casino_trainer.log.file import LogFile


class Repair(NamedTuple):
    at: float
    text: str

    def __str__(self) -> str:
        return f"{datetime.fromtimestamp(self.at):%Y-%m-%d %H:%M}: {self.text}"


def repairs(log: LogFile) -> list[Repair]:
    return list(map(Repair._make, log.setting("repairs") or ()))


def record_repair(log: LogFile, text: str, *earlier: Repair) -> None:
    log.set_setting("repairs", [*sorted({*repairs(log), *earlier}), (log.clock(), text)])


def lost_ids(log: LogFile) -> set[str]:
    """The IDs of lost answers and sittings, and the digests of rounds that lost their cards or rules."""
    return {row_id for (row_id,) in log.rows("SELECT id FROM lost")}


def repair_notes(log: LogFile) -> list[str]:
    """What a person who relies on this log should know of its past."""
    notes = list(map(str, repairs(log)))
    if counts := log.rows("SELECT kind, count(*) FROM lost GROUP BY kind ORDER BY kind"):
        notes.append("Lost to damage: " + ", ".join(f"{kind}s {count:,}" for kind, count in counts) + ".")
    return notes


def note_losses(log: LogFile) -> None:
    """List all that the rows of a salvaged log refer to, and that is not there."""
    log.db.execute(
        """WITH RECURSIVE due (sitting, position) AS (
            SELECT id, answers FROM sittings
            WHERE answers > (SELECT count(*) FROM answers WHERE sitting_id = sittings.id)
            UNION ALL SELECT sitting, position - 1 FROM due WHERE position > 1)
        INSERT OR IGNORE INTO lost
        SELECT sitting || '-' || position, 'answer' FROM due
        UNION SELECT previous, 'sitting' FROM sittings WHERE previous IS NOT NULL
        UNION SELECT round, 'round' FROM answers"""
    )
    strike_off_found(log)


def strike_off_found(log: LogFile) -> None:
    log.db.execute(
        """DELETE FROM lost WHERE CASE kind
            WHEN 'answer' THEN EXISTS (SELECT 1 FROM answers WHERE
                sitting_id = substr(lost.id, 1, instr(lost.id, '-') - 1)
                AND position = CAST(substr(lost.id, instr(lost.id, '-') + 1) AS INTEGER))
            WHEN 'sitting' THEN EXISTS (SELECT 1 FROM sittings WHERE sittings.id = lost.id)
            ELSE EXISTS (
                SELECT 1 FROM rounds JOIN rules ON rules.digest = rounds.rules WHERE rounds.digest = lost.id)
        END"""
    )
