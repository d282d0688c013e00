"""The supervisor's PIN and each trainee's. They keep people out of the product's screens; they encrypt nothing."""

import hashlib
import hmac
import math
import secrets
import unicodedata
from pathlib import Path

from casino_trainer.core.errors import InputError, TrainerError
from casino_trainer.log.file import LogFile
from casino_trainer.log.roster import Roster

SHORTEST, LONGEST = 4, 64
FREE_TRIES = 3
FIRST_WAIT, LONGEST_WAIT = 5, 15 * 60  # seconds
_SUPERVISOR = "supervisor"


class PinError(TrainerError):
    """A wrong PIN, or a try that came too soon after wrong ones."""


class PinNeededError(PinError):
    """Ask for the PIN, and try again with it."""


class OtherPinNeededError(PinNeededError):
    """The PIN that is needed is that of the log being merged or restored."""


def has_supervisor_pin(log: Roster) -> bool:
    return bool(log.setting("supervisor_pin"))


def set_supervisor_pin(log: Roster, pin: str) -> None:
    """The caller has checked the PIN that this replaces, if there is one."""
    hashed = _hashed(pin)
    with log.writing():
        log.set_setting("former_pins", sorted(_own_salts(log)))
        log.set_setting("supervisor_pin", hashed)
        _forget_tries(log, _SUPERVISOR)


def check_supervisor_pin(log: Roster, pin: str) -> None:
    """Raise PinError unless the PIN is right, or none is set."""
    _check(log, _SUPERVISOR, log.setting("supervisor_pin"), pin)


def check_other_pin(log: LogFile, other: LogFile, pin: str | None) -> None:
    """Merging would show the other log's records, so it takes that log's PIN. The tries are counted in this one."""
    hashed = other.setting("supervisor_pin")
    if hashed and hashed != log.setting("supervisor_pin"):
        if pin is None:
            raise OtherPinNeededError(
                f"The log {other.path} has a supervisor's PIN of its own. Give it to merge that log."
            )
        _check(log, "other log", hashed, pin)


def check_backup_pin(log: LogFile, backup: LogFile, path: Path, pin: str | None) -> None:
    """Restoring takes the backup's PIN too, unless that is this log's PIN or one that it had before."""
    hashed = backup.setting("supervisor_pin")
    if hashed and _salt(hashed) not in _own_salts(log):
        if pin is None:
            raise OtherPinNeededError(f"The backup {path} has a supervisor's PIN of its own. Give it to restore.")
        _check(log, "other log", hashed, pin)


def carry_supervisor_pin(log: Roster, backup: Roster) -> None:
    """A restore brings back no old PIN, takes none away, and hides no reset."""
    backup.set_setting("former_pins", sorted(_own_salts(log) | _own_salts(backup)))
    backup.set_setting("pin_resets", sorted({*resets(log), *resets(backup)}))
    if has_supervisor_pin(log):
        backup.set_setting("supervisor_pin", log.setting("supervisor_pin"))
    _forget_tries(backup, _SUPERVISOR)


def _own_salts(log: LogFile) -> set[str]:
    """A salt tells one setting of a PIN from any other, and says nothing of the PIN."""
    hashed = log.setting("supervisor_pin")
    return {*(log.setting("former_pins") or ()), *([_salt(hashed)] if hashed else [])}


def _salt(hashed: str) -> str:
    return hashed.partition(":")[0]


def reset_supervisor_pin(log: Roster, pin: str) -> None:
    """Replace a lost PIN without knowing it. The log keeps the time, for all to see."""
    with log.writing():
        if has_supervisor_pin(log):
            log.set_setting("pin_resets", [*resets(log), log.clock()])
        set_supervisor_pin(log, pin)


def resets(log: Roster) -> list[float]:
    """When the supervisor's PIN was replaced by someone who did not give the old one."""
    return list(log.setting("pin_resets") or ())


def set_trainee_pin(log: Roster, trainee_id: str, pin: str | None) -> None:
    """None takes the PIN away, as a supervisor does for a trainee who has lost theirs."""
    hashed = "" if pin is None else _hashed(pin)
    with log.writing():
        _forget_tries(log, log.edit(trainee_id, "pin", hashed).id)


def check_trainee_pin(log: Roster, trainee_id: str, pin: str) -> None:
    """Raise PinError unless the PIN is right, or the trainee has none."""
    rows = log.rows_of(trainee_id)
    _check(log, min(row.id for row in rows), max((row.pin_at, row.pin) for row in rows)[1], pin)


def _check(log: LogFile, holder: str, hashed: str | None, pin: str) -> None:
    if not hashed:
        return
    if not log.can_write:  # a read-only backup has nowhere to count tries
        if not _matches(hashed, pin):
            raise PinError("That PIN is wrong.")
        return
    # The try is counted before it is judged, so that neither killing the program nor running many gains one.
    with log.writing() as db:
        now = log.clock()
        wrong, at = (log.rows("SELECT wrong, at FROM pin_tries WHERE holder = ?", holder) or [(0, now)])[0]
        at = min(at, now)  # a clock set back must not lengthen the wait
        left = at + _wait(wrong) - now
        db.execute(
            "REPLACE INTO pin_tries VALUES (?, ?, ?)", (holder, *((wrong, at) if left > 0 else (wrong + 1, now)))
        )
    if left > 0:
        raise PinError(f"Too many wrong PINs. Try again in {_spelt(left)}.")
    if not _matches(hashed, pin):
        wait = _wait(wrong + 1)
        raise PinError("That PIN is wrong." + (f" Try again in {_spelt(wait)}." if wait else ""))
    _forget_tries(log, holder)


def _matches(hashed: str, pin: str) -> bool:
    salt, _, expected = hashed.partition(":")
    return hmac.compare_digest(_scrypt(pin, salt).encode(), expected.encode())


def _forget_tries(log: LogFile, holder: str) -> None:
    with log.writing() as db:
        db.execute("DELETE FROM pin_tries WHERE holder = ?", (holder,))


def _wait(wrong: int) -> int:
    return 0 if wrong < FREE_TRIES else min(FIRST_WAIT << (wrong - FREE_TRIES), LONGEST_WAIT)


def _spelt(seconds: float) -> str:
    count, unit = (math.ceil(seconds), "second") if seconds < 120 else (math.ceil(seconds / 60), "minute")
    return f"1 {unit}" if count == 1 else f"{count} {unit}s"


def _hashed(pin: str) -> str:
    if not SHORTEST <= len(pin.strip()) <= LONGEST:
        raise InputError(f"A PIN has {SHORTEST} to {LONGEST} digits or letters.")
    salt = secrets.token_hex(16)
    return f"{salt}:{_scrypt(pin, salt)}"


def _scrypt(pin: str, salt: str) -> str:
    typed = unicodedata.normalize("NFKC", pin.strip()).encode(errors="backslashreplace")
    return hashlib.scrypt(typed, salt=salt.encode(), n=2**14, r=8, p=1, dklen=32).hex()
