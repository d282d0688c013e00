"""What the supervisor's log alone knows of a person: their intake and their licence number."""

from typing import NamedTuple

from casino_trainer.log.entries import entries, put_entry
from casino_trainer.log.roster import Roster, clean_text

DETAILS = "details"
MAX_DETAIL_LENGTH = 40


class PersonDetails(NamedTuple):
    intake: str = ""  # such as "January 2027"
    licence: str = ""


def person_details(log: Roster) -> dict[str, PersonDetails]:
    """By the ID of each person who has any."""
    people = log.people()
    found = (each for each in entries(log, DETAILS) if each.trainee_id in people)
    return {people[each.trainee_id].id: PersonDetails(**each.data) for each in found}


def details_of(log: Roster, trainee_id: str) -> PersonDetails:
    return person_details(log).get(log.trainee(trainee_id).id, PersonDetails())


def set_details(log: Roster, *trainee_ids: str, intake: str | None = None, licence: str | None = None) -> None:
    """None leaves a detail as it is. An intake that differs from another only in letter case is that one."""
    with log.writing():
        changes = {}
        if intake is not None:
            intake = clean_text(intake, "An intake", MAX_DETAIL_LENGTH)
            known = {name.casefold(): name for name in intakes(log)}
            changes["intake"] = known.get(intake.casefold(), intake)
        if licence is not None:
            changes["licence"] = clean_text(licence, "A licence number", MAX_DETAIL_LENGTH)
        people, kept = log.people(), person_details(log)
        for trainee_id in trainee_ids:
            before = kept.get(people[log.rows_of(trainee_id)[0].id].id, PersonDetails())
            if (details := before._replace(**changes)) != before:
                put_entry(log, DETAILS, trainee_id, details._asdict(), trainee_id)


def intakes(log: Roster) -> list[str]:
    return sorted({details.intake for details in person_details(log).values()} - {""}, key=str.casefold)
