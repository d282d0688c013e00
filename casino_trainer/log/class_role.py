"""Whether a log is in a class, and on which side."""

from typing import Literal

from casino_trainer.log.file import LogFile
from casino_trainer.log.log_errors import LogError

type Role = Literal["supervisor", "member"]

CLASS = "class"  # the setting that holds all that a PC knows of its class, but for its secret key
RECEIPTS = "class_receipts"  # on the supervisor's PC: how far each PC's results have been taken in
BOARD = "class_board"  # there too: what each PC last reported
KNOWN = "class_known"  # on a member: the people whom it brought to the class, or had from it
TAKEN = "class_taken"  # on a member: the serial of each of the supervisor's documents that has been taken in


def class_role(log: LogFile) -> Role | None:
    settings = log.setting(CLASS)
    return settings["role"] if settings else None


def refuse_on_member(log: LogFile, what: str) -> None:
    """`what` is such as "The roster is kept"."""
    if class_role(log) == "member":
        raise LogError(f"This PC is in the class {log.setting(CLASS)['name']}. {what} on the supervisor's PC.")
