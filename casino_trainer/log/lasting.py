"""What a restore does not undo: the audit trail, what was allowed, voided or signed, and a PC's class."""

from casino_trainer.log.audit_trail import EVENT
from casino_trainer.log.class_role import CLASS, KNOWN, RECEIPTS, TAKEN, class_role
from casino_trainer.log.entries import entries, merge_entries, replace_kind
from casino_trainer.log.erasure import all_rows
from casino_trainer.log.exam_openings import ATTEMPT, OPENING, VOID
from casino_trainer.log.log_errors import LogError
from casino_trainer.log.one_time_codes import SLIP
from casino_trainer.log.sign_offs import LAST_NUMBER, SIGN_OFF
from casino_trainer.log.store import Log


def carry_lasting(old: Log, new: Log) -> None:
    """`new` is the working copy of a backup, within a transaction."""
    if class_role(old) == "member" and class_role(new) == "supervisor":
        raise LogError("This PC is one of a class's, and cannot take a supervisor's backup. Use a new log.")
    merge_entries(new, entries(old, EVENT, OPENING, ATTEMPT, VOID, SIGN_OFF))
    new.set_setting(LAST_NUMBER, max(log.setting(LAST_NUMBER) or 0 for log in (old, new)))
    if not class_role(old):
        return
    if class_role(old) == "member":  # it takes everything in afresh, and posts everything again
        new.db.execute("DELETE FROM posted")
        new.set_setting(TAKEN, {})
        for name in (KNOWN, RECEIPTS):
            new.set_setting(name, old.setting(name))
    elif (new.setting(CLASS) or {}).get("pc") != old.setting(CLASS)["pc"]:
        new.set_setting(RECEIPTS, {})
    new.set_setting(CLASS, old.setting(CLASS))
    # Nobody gets an old PIN back, or a slip that they have used.
    pins = {row.id: row for row in all_rows(old)}
    new.put_trainees(
        row._replace(pin=now.pin, pin_at=now.pin_at).sealed()
        for row in all_rows(new)
        if (now := pins.get(row.id)) and row == row.sealed()
    )
    people = new.people()
    replace_kind(new, SLIP, (slip for slip in entries(old, SLIP) if slip.trainee_id in people))
