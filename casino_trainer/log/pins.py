"""The supervisor's PIN and each trainee's. They keep people out of the product's screens; they encrypt nothing."""

import hashlib
import hmac
import math
import secrets
import unicodedata
from collections.abc import Callable
from pathlib import Path

from casino_trainer.core.errors import InputError, TrainerError
from casino_trainer.log.audit_trail import note_event
from casino_trainer.log.class_role import class_role, refuse_on_member
from casino_trainer.log.codes import grouped, new_code, read_code
from casino_trainer.log.file import LogFile
from casino_trainer.log.roster import Roster

SHORTEST, LONGEST = 4, 64
FREE_TRIES = 3
FIRST_WAIT, LONGEST_WAIT = 5, 15 * 60  # seconds
_SUPERVISOR = "supervisor"
_RECOVERY, _RECOVERY_LETTERS = "recovery_code", 20  # 100 bits


class PinError(TrainerError):
    """A wrong PIN, or a try that came too soon after wrong ones."""


class PinNeededError(PinError):
    """Ask for the PIN, and try again with it."""


class OtherPinNeededError(PinNeededError):
    """The PIN that is needed is that of the log being merged or restored."""


def has_supervisor_pin(log: Roster) -> bool:
    return bool(log.setting("supervisor_pin"))


def set_supervisor_pin(log: Roster, pin: str, *, reset: bool = False) -> None:
    """The caller has checked the PIN that this replaces, if there is one."""
    refuse_on_member(log, "The supervisor's PIN is kept")
    hashed = hash_pin(pin)
    with log.writing():
        if has_supervisor_pin(log) and not reset:
            note_event(log, "Reset", "The supervisor's PIN was changed.")
        log.set_setting("former_pins", sorted(_own_salts(log)))
        log.set_setting("supervisor_pin", hashed)
        _forget_tries(log, _SUPERVISOR)


def has_recovery_code(log: LogFile) -> bool:
    return bool(log.setting(_RECOVERY))


def issue_recovery_code(log: Roster) -> str:
    """Only its hash is kept. From now on, a reset takes it."""
    code = new_code(_RECOVERY_LETTERS)
    with log.writing():
        if has_recovery_code(log):
            note_event(log, "Reset", "A new recovery code took the place of the last.")
        log.set_setting(_RECOVERY, hash_pin(code))
    return grouped(code)


def check_recovery_code(log: LogFile, typed: str) -> str:
    """Gives the code as it was issued, or raises."""
    code = read_code(typed, _RECOVERY_LETTERS, "recovery code")
    count_try(log, _RECOVERY, "recovery code", lambda: _is_recovery_code(log, code))
    return grouped(code)


def _is_recovery_code(log: LogFile, typed: str) -> bool:
    try:
        return has_recovery_code(log) and _matches(log.setting(_RECOVERY), read_code(typed, _RECOVERY_LETTERS, ""))
    except InputError:
        return False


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
    """Restoring takes the backup's PIN too, or its recovery code, unless that PIN is or was this log's."""
    hashed = backup.setting("supervisor_pin")
    if hashed and _salt(hashed) not in _own_salts(log):
        if pin is None:
            raise OtherPinNeededError(
                f"The backup {path} has a supervisor's PIN of its own. Give it, or its recovery code, to restore."
            )
        count_try(log, "other log", "PIN", lambda: _matches(hashed, pin) or _is_recovery_code(backup, pin))


def carry_supervisor_pin(log: Roster, backup: Roster) -> None:
    """A restore brings back no old PIN, takes none away, and hides no reset."""
    backup.set_setting("former_pins", sorted(_own_salts(log) | _own_salts(backup)))
    backup.set_setting("pin_resets", sorted({*resets(log), *resets(backup)}))
    if has_supervisor_pin(log):
        backup.set_setting("supervisor_pin", log.setting("supervisor_pin"))
    if has_recovery_code(log) and (class_role(log) or not class_role(backup)):  # a class's key goes with its code
        backup.set_setting(_RECOVERY, log.setting(_RECOVERY))
    _forget_tries(backup, _SUPERVISOR)


def _own_salts(log: LogFile) -> set[str]:
    """A salt tells one setting of a PIN from any other, and says nothing of the PIN."""
    hashed = log.setting("supervisor_pin")
    return {*(log.setting("former_pins") or ()), *([_salt(hashed)] if hashed else [])}


def _salt(hashed: str) -> str:
    return hashed.partition(":")[0]


def reset_supervisor_pin(log: Roster, pin: str, recovery_code: str | None = None) -> None:
    """Replace a lost PIN, with the recovery code if the log ever had one. The log keeps the time for all to see."""
    if has_recovery_code(log):
        if recovery_code is None:
            raise PinNeededError("Resetting the supervisor's PIN takes the recovery code.")
        check_recovery_code(log, recovery_code)
    with log.writing():
        if has_supervisor_pin(log):
            log.set_setting("pin_resets", [*resets(log), log.clock()])
        set_supervisor_pin(log, pin, reset=True)


def resets(log: Roster) -> list[float]:
    """When the supervisor's PIN was replaced by someone who did not give the old one."""
    return list(log.setting("pin_resets") or ())


def set_trainee_pin(log: Roster, trainee_id: str, pin: str | None) -> None:
    """None takes the PIN away, as a supervisor does for a trainee who has lost theirs."""
    refuse_on_member(log, "PINs are reset")
    hashed = "" if pin is None else hash_pin(pin)
    with log.writing():
        if log.trainee(trainee_id).has_pin:
            note_event(log, "Reset", "Their PIN was reset.", trainee_id)
        _forget_tries(log, log.edit(trainee_id, "pin", hashed).id)


def check_trainee_pin(log: Roster, trainee_id: str, pin: str) -> None:
    """Raise PinError unless the PIN is right, or the trainee has none."""
    rows = log.rows_of(trainee_id)
    _check(log, min(row.id for row in rows), max((row.pin_at, row.pin) for row in rows)[1], pin)


def _check(log: LogFile, holder: str, hashed: str | None, pin: str) -> None:
    if hashed:
        count_try(log, holder, "PIN", lambda: _matches(hashed, pin))


def count_try(log: LogFile, holder: str, what: str, is_right: Callable[[], bool]) -> None:
    """Raise PinError unless a PIN or a code is right. Wrong tries make the next one wait."""
    if not log.can_write:  # a read-only backup has nowhere to count tries
        if not is_right():
            raise PinError(f"That {what} is wrong.")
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
        raise PinError(f"Too many wrong {what}s. Try again in {_spelt(left)}.")
    if not is_right():
        wait = _wait(wrong + 1)
        raise PinError(f"That {what} is wrong." + (f" Try again in {_spelt(wait)}." if wait else ""))
    _forget_tries(log, holder)


def _matches(hashed: str, pin: str) -> bool:
    salt, _, expected = hashed.partition(":")
    return hmac.compare_digest(stretched(pin, salt).encode(), expected.encode())


def _forget_tries(log: LogFile, holder: str) -> None:
    with log.writing() as db:
        db.execute("DELETE FROM pin_tries WHERE holder = ?", (holder,))


def _wait(wrong: int) -> int:
    return 0 if wrong < FREE_TRIES else min(FIRST_WAIT << (wrong - FREE_TRIES), LONGEST_WAIT)


def _spelt(seconds: float) -> str:
    count, unit = (math.ceil(seconds), "second") if seconds < 120 else (math.ceil(seconds / 60), "minute")
    return f"1 {unit}" if count == 1 else f"{count} {unit}s"


def hash_pin(pin: str) -> str:
    if not SHORTEST <= len(pin.strip()) <= LONGEST:
        raise InputError(f"A PIN has {SHORTEST} to {LONGEST} digits or letters.")
    salt = secrets.token_hex(16)
    return f"{salt}:{stretched(pin, salt)}"


def stretched(pin: str, salt: str) -> str:
    typed = unicodedata.normalize("NFKC", pin.strip()).encode(errors="backslashreplace")
    return hashlib.scrypt(typed, salt=salt.encode(), n=2**14, r=8, p=1, dklen=32).hex()
