"""One exchange with the class folder, on either side. The window makes one every few seconds."""

from pathlib import Path
from threading import Lock
from typing import NamedTuple

from casino_trainer.classroom.class_folder import ClassFolder, Refusal
from casino_trainer.classroom.class_setup import class_settings, keys_of
from casino_trainer.classroom.member_side import MemberSide, Presence
from casino_trainer.classroom.supervisor_side import SupervisorSide
from casino_trainer.log.erasure import finish_erasing
from casino_trainer.log.store import Log

_NOBODY = Presence()
_one_at_a_time = Lock()


class Exchanged(NamedTuple):
    sent: int  # answers
    received: int
    refused: list[Refusal]
    taken: list[str]  # the names of the supervisor's documents that were new to this PC


class Exchange:
    """Keep one for as long as the log is open: it remembers which files it has checked."""

    def __init__(self) -> None:
        self._place: object = None

    def run(self, log: Log, presence: Presence = _NOBODY, *, live: bool = False, busy: bool = False) -> Exchanged:
        """If `live`, another follows soon, so small things may wait. If `busy`, so may rewriting the log's file."""
        with _one_at_a_time:
            settings = class_settings(log)
            if (place := (settings["folder"], settings["pc"])) != self._place:
                self._folder = ClassFolder(Path(settings["folder"]), settings["class"])
                side = SupervisorSide if settings["role"] == "supervisor" else MemberSide
                self._side, self._place = side(self._folder, keys_of(log)), place
            if isinstance(self._side, SupervisorSide):
                return Exchanged(0, self._side.exchange(log, live=live), self._folder.refusals, [])
            sent, taken = self._side.exchange(log, presence, live=live)
            if not busy:
                finish_erasing(log)
            return Exchanged(sent, 0, self._folder.refusals, taken)
