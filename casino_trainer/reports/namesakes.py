"""Telling trainees apart, when two may share a name."""

from casino_trainer.core.errors import InputError, quoted, unknown
from casino_trainer.log.roster import Roster, Trainee, clean_name


def called(trainee: Trainee) -> str:
    return f"{trainee.name} ({trainee.employee_id})" if trainee.employee_id else trainee.name


def find_trainee(log: Roster, wanted: str) -> Trainee:
    """By employee ID, by name, or by the start of the record's own ID."""
    people, key = log.trainees(archived=True), clean_name(wanted).casefold()
    found = [each for each in people if key == each.employee_id.casefold()] or [
        each for each in people if key in (each.name.casefold(), each.id, each.id[:8])
    ]
    if len(found) > 1:
        ids = ", ".join(each.employee_id or each.id[:8] for each in found)
        raise InputError(f"{len(found)} trainees are called {quoted(wanted)}. Give one's ID: {ids}.")
    if not found:
        raise unknown("trainee", wanted, (each.name for each in people))
    return found[0]
