"""The folder of automatic backups beside a log: their names, and which of them are kept."""

import re
import time
from collections.abc import Callable, Collection, Hashable, Sequence
from datetime import datetime
from pathlib import Path
from threading import RLock
from typing import NamedTuple
from uuid import uuid4

from casino_trainer.log.connections import remove_side_files

DAILY, BEFORE_MERGE, BEFORE_RESTORE, DAMAGED = "daily", "before-merge", "before-restore", "damaged"
DAYS, WEEKS, MONTHS = 7, 4, 6  # of daily backups, counting only those in which one was made
MERGES = 3

# Held while a copy is made or erased from, so that an erasure does not miss one that is half written.
folder_lock = RLock()

_ABANDONED = 3600  # seconds
_STAMP = "%Y-%m-%d-%H%M%S-%f"
_NAME = re.compile(r"([a-z\d-]+?)-(\d{4}-\d\d-\d\d-\d{6}-\d{6})-[\da-f]{6}\.db")


class KeptCopy(NamedTuple):
    made: datetime
    reason: str  # one of the four above, or "format-N" before a migration
    path: Path


def folder_of(log_path: Path) -> Path:
    path = log_path.resolve()
    return path.with_name(f"{path.name}.backups")


def new_copy_path(log_path: Path, reason: str, at: float) -> Path:
    return folder_of(log_path) / f"{reason}-{datetime.fromtimestamp(at):{_STAMP}}-{uuid4().hex[:6]}.db"


def kept_copies(log_path: Path) -> list[KeptCopy]:
    """The newest first. Files of any other name are not the product's, and are never pruned."""
    named = ((_NAME.fullmatch(path.name), path) for path in folder_of(log_path).glob("*.db"))
    return sorted(
        (KeptCopy(datetime.strptime(name[2], _STAMP), name[1], path) for name, path in named if name), reverse=True
    )


def prune(log_path: Path, needed: Collection[Path]) -> None:
    """Thin out the daily backups and those of merges. What a restore or a migration replaced is always kept."""
    copies = kept_copies(log_path)
    daily, merges = ([copy for copy in copies if copy.reason == reason] for reason in (DAILY, BEFORE_MERGE))
    wanted = {
        *_first_of_each(daily, datetime.date, DAYS),
        *_first_of_each(daily, lambda made: made.isocalendar()[:2], WEEKS),
        *_first_of_each(daily, lambda made: (made.year, made.month), MONTHS),
        *merges[:MERGES],
        *_first_of_each(merges, datetime.date, MERGES),  # the log before a whole classroom was collected
    }
    for copy in (*daily, *merges):
        if copy not in wanted and copy.path not in needed:
            remove_copy(copy.path)
    for scratch in folder_of(log_path).glob(".*.part"):  # left when the program ended in mid-backup
        if scratch.stat().st_mtime < time.time() - _ABANDONED:
            scratch.unlink()


def remove_copy(path: Path) -> None:
    remove_side_files(path)
    path.unlink(missing_ok=True)


def _first_of_each(copies: Sequence[KeptCopy], period: Callable[[datetime], Hashable], most: int) -> list[KeptCopy]:
    return list({period(copy.made): copy for copy in copies}.values())[:most]
