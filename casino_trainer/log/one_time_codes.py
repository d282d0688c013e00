"""The code on a trainee's slip, with which they choose their own PIN at any of the class's PCs."""

import hmac
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple
from uuid import uuid4

from casino_trainer.log import pins
from casino_trainer.log.class_role import class_role, refuse_on_member
from casino_trainer.log.codes import grouped, new_code, read_code
from casino_trainer.log.entries import Entry, drop_entry, entries, find_entry, put_entry
from casino_trainer.log.roster import Roster, Trainee

SLIP, CLAIM = "slip", "claim"  # a claim is a PIN that was chosen at a class's PC, on its way to the supervisor
CODE_LENGTH = 8


class PinSlip(NamedTuple):
    trainee: Trainee
    code: str


def issue_slips(log: Roster, trainees: Iterable[Trainee]) -> list[PinSlip]:
    """Each takes the place of that person's PIN and of any earlier slip. The log keeps no code."""
    refuse_on_member(log, "Slips are printed")
    made = [(trainee, uuid4().hex, new_code(CODE_LENGTH)) for trainee in trainees]
    checks = [_check_of(pins.stretched(code, key)) for _, key, code in made]  # slow, so before the log is locked
    with log.writing():
        for (trainee, key, _), check in zip(made, checks, strict=True):
            if earlier := slip_of(log, trainee.id):
                drop_entry(log, SLIP, earlier.key)
            pins.set_trainee_pin(log, trainee.id, None)
            put_entry(log, SLIP, key, {"check": check}, trainee.id)
    return [PinSlip(trainee, grouped(code)) for trainee, _, code in made]


def slip_of(log: Roster, trainee_id: str) -> Entry | None:
    """Their slip, unless it has been used."""
    rows = {row.id for row in log.rows_of(trainee_id)}
    theirs = (each for each in entries(log, SLIP) if each.trainee_id in rows)
    return next((each for each in theirs if not find_entry(log, CLAIM, each.key)), None)


def redeem_slip(log: Roster, trainee_id: str, code: str, pin: str) -> None:
    """Set a trainee's PIN, if the code is that of their slip."""
    if (slip := slip_of(log, trainee_id)) is None:
        raise pins.PinError("There is no unused slip for you on this PC. Ask your supervisor for a new one.")
    hashed = pins.hash_pin(pin)
    proof = pins.stretched(read_code(code, CODE_LENGTH, "one-time code"), slip.key)
    pins.count_try(log, slip.trainee_id, "code", lambda: _opens(slip, proof))
    claim = Entry(CLAIM, slip.key, slip.trainee_id, 0, "").holding({"proof": proof, "pin": hashed})
    with log.writing():
        if class_role(log) == "member":
            put_entry(log, CLAIM, slip.key, claim.data, slip.trainee_id)
            log.edit(trainee_id, "pin", hashed)
        else:
            honour_claim(log, claim)


def honour_claim(log: Roster, claim: Entry) -> None:
    """The first claim that proves a slip's code sets the PIN, and spends the slip."""
    slip = find_entry(log, SLIP, claim.key)
    if slip and _opens(slip, claim.data["proof"]):
        log.edit(slip.trainee_id, "pin", str(claim.data["pin"]))
        drop_entry(log, SLIP, slip.key)


def _opens(slip: Entry, proof: str) -> bool:
    return hmac.compare_digest(_check_of(proof), slip.data["check"])


def _check_of(proof: str) -> str:
    return sha256(proof.encode()).hexdigest()
