"""Guests: people who practise in a class without a PIN. Their work is kept apart until the supervisor decides."""

from typing import NamedTuple
from uuid import uuid4

from casino_trainer.log.audit_trail import note_event
from casino_trainer.log.class_role import refuse_on_member
from casino_trainer.log.entries import drop_entry, entries, find_entry, put_entry
from casino_trainer.log.roster import Roster, Trainee, clean_name
from casino_trainer.log.trainee_row import TraineeRow

GUEST = "guest"


class Guest(NamedTuple):
    trainee: Trainee  # archived, so that they are in no list of the class
    pc: str
    employee_id: str  # one that they came with, and that the roster gives to another name
    answers: int


def add_guest(log: Roster, name: str) -> Trainee:
    """Each visit has a record of its own, since nothing shows that two guests of one name are one person."""
    row = TraineeRow(uuid4().hex, clean_name(name))
    with log.writing():
        keep_as_guest(log, row, "")
        return log.trainee(row.id)


def keep_as_guest(log: Roster, row: TraineeRow, pc: str) -> None:
    log.put_trainees([TraineeRow(row.id, row.name, person=row.id, archived=1).sealed()])
    put_entry(log, GUEST, row.id, {"pc": pc, "employee_id": row.employee_id}, row.id)


def is_guest(log: Roster, trainee_id: str) -> bool:
    return find_entry(log, GUEST, trainee_id) is not None


def waiting_guests(log: Roster) -> list[Guest]:
    """Those who have answered anything, the oldest first."""
    with log.reading():
        people, count = log.people(), "SELECT total(answers) FROM sittings WHERE trainee_id = ?"
        guests = (
            Guest(people[each.key], each.data["pc"], each.data["employee_id"], int(log.value(count, each.key)))
            for each in entries(log, GUEST)
            if each.key in people
        )
        return [guest for guest in guests if guest.answers]


def approve_guest(log: Roster, guest_id: str, into_id: str | None = None) -> Trainee:
    """Add a guest's work to someone's record, or with nobody named, put the guest on the roster."""
    refuse_on_member(log, "Guests are approved")
    with log.writing():
        drop_entry(log, GUEST, guest_id)
        if into_id is None:
            trainee = log.restore(guest_id)
        else:
            guest, into = log.rows_of(guest_id)[0], log.rows_of(into_id)[0]
            stamp = log.after(max(guest.name_at, into.employee_id_at))
            log.put_trainees([into._replace(id=guest.id, employee_id_at=stamp).sealed()])
            trainee = log.trainee(into_id)
        note_event(log, "Class", "Approved a guest's work.", guest_id)
    return trainee
