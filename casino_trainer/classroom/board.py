"""The class's PCs: who is at each, what they are doing, and when it last reported."""

from typing import NamedTuple

from casino_trainer.log.class_role import BOARD, CLASS
from casino_trainer.log.guests import is_guest
from casino_trainer.log.store import Log

SILENT_AFTER = 90  # seconds: three reports missed


class Desk(NamedTuple):
    id: str
    name: str
    who: str  # empty if nobody is signed in
    doing: str
    reported_at: float | None
    live: bool  # if not, `who` and `doing` are as they last were


def class_board(log: Log) -> list[Desk]:
    """By name."""
    with log.reading():
        reports, people, desks = log.setting(BOARD) or {}, log.people(), []
        for pc_id, pc in (log.setting(CLASS) or {}).get("pcs", {}).items():
            report = reports.get(pc_id, {})
            who, at = report.get("who", ""), report.get("at")
            if who in people:
                who = f"{people[who].name} (guest)" if is_guest(log, who) else people[who].name
            elif who:
                who = "A guest"
            live = at is not None and log.clock() - at < SILENT_AFTER
            desks.append(Desk(pc_id, pc["name"], who, report.get("doing", ""), at, live))
    return sorted(desks, key=lambda desk: desk.name.casefold())
