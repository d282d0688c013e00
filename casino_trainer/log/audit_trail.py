"""What was voided, erased, reset or changed, and when. Nothing is taken off it, even by a restore."""

from collections.abc import Collection
from typing import Literal, NamedTuple
from uuid import uuid4

from casino_trainer.log.entries import entries, put_entry, replace_entries
from casino_trainer.log.file import LogFile
from casino_trainer.log.losses import repairs

type Subject = Literal["Void", "Erasure", "Reset", "Rules", "Exam", "Sign-off", "Class", "Regrade", "Restore"]

EVENT = "event"


class Event(NamedTuple):
    at: float
    subject: Subject
    text: str
    trainee_id: str = ""


def note_event(log: LogFile, subject: Subject, text: str, trainee_id: str = "", key: str = "") -> None:
    """`text` names no trainee but through `trainee_id`. With a `key`, the same event is listed once."""
    put_entry(log, EVENT, key or uuid4().hex, {"subject": subject, "text": text}, trainee_id)


def events(log: LogFile) -> list[Event]:
    """The newest first."""
    found = [
        Event(each.at, each.data["subject"], each.data["text"], each.trainee_id) for each in entries(log, EVENT)
    ]
    found += [Event(at, "Restore", text) for at, text in repairs(log)]
    resets = log.setting("pin_resets") or ()
    found += [Event(at, "Reset", "The supervisor's PIN was reset without the old one.") for at in resets]
    return sorted(found, reverse=True)


def blank_events(log: LogFile, trainee_ids: Collection[str]) -> None:
    """An erased person's events keep their time and subject, and lose all else."""
    theirs = [each for each in entries(log, EVENT) if each.trainee_id in trainee_ids]
    text = "About someone who has since been erased."
    replace_entries(log, (each._replace(trainee_id="").holding(each.data | {"text": text}) for each in theirs))
