"""The ledger of sittings, which shows that one has been deleted whole."""

from collections.abc import Iterable

from casino_trainer.log.file import LogFile
from casino_trainer.log.seals import seal


def _ledger(sitting_ids: Iterable[str], start: int) -> int:
    """One number for a set of sittings. Entering a sitting a second time takes it out again."""
    for sitting_id in sitting_ids:
        start ^= int(seal(sitting_id), 16)
    return start


def enter_in_ledger(log: LogFile, sitting_ids: Iterable[str]) -> None:
    """Note sittings that have come or gone, so that one that is deleted whole is missed."""
    log.set_setting("ledger", _ledger(sitting_ids, log.setting("ledger") or 0))


def ledger_gaps(log: LogFile) -> list[int]:
    """A number for each log, this one or one merged into it, whose sittings do not add up to its ledger."""
    with log.reading() as db:
        gap = _ledger((row[0] for row in db.execute("SELECT id FROM sittings")), log.setting("ledger") or 0)
        return [*(log.setting("gaps") or ()), *([gap] if gap else [])]
