"""Who may sit an exam and when, and which attempts count."""

from collections import Counter
from collections.abc import Collection
from typing import TYPE_CHECKING, Literal, NamedTuple
from uuid import uuid4

from casino_trainer.core.errors import InputError
from casino_trainer.log.audit_trail import note_event
from casino_trainer.log.class_role import refuse_on_member
from casino_trainer.log.entries import entries, find_entry, put_entry
from casino_trainer.log.file import LogFile
from casino_trainer.log.log_errors import LogError
from casino_trainer.log.roster import Roster, clean_text
from casino_trainer.log.store import Log

if TYPE_CHECKING:
    from casino_trainer.training.exams import Exam

type Objection = Literal["voided", "unsupervised", "not allowed"]

OPENING, ATTEMPT, VOID = "opening", "attempt", "void"
MOST_ATTEMPTS, MAX_REASON_LENGTH = 20, 200


class Opening(NamedTuple):
    """An exam, opened for some people."""

    id: str
    exam: str  # its key in the log
    people: list[str] | None  # None is everyone
    attempts: int = 1
    pausable: bool = False
    holds_corrections: bool = True
    opened_at: float = 0.0
    closed_at: float | None = None
    begun: Collection[str] = ()  # sittings known at closing, which count whatever their PC's clock said

    def admits(self, row_ids: Collection[str]) -> bool:
        return self.people is None or any(row_id in row_ids for row_id in self.people)


class Oversight(NamedTuple):
    """The circumstances of one attempt."""

    pc: str = ""
    interruptions: int = 0
    objection: Objection | None = None  # why it does not count
    reason: str = ""
    under_way: bool = False  # it has not ended, and its exam is still open


def openings(log: LogFile) -> list[Opening]:
    """The oldest first."""
    return sorted((Opening(**each.data) for each in entries(log, OPENING)), key=lambda each: each.opened_at)


def open_exam(
    log: Log,
    exam: Exam,
    people: Collection[str] | None = None,
    *,
    attempts: int = 1,
    pausable: bool = False,
    holds_corrections: bool = True,
) -> Opening:
    """Open an exam. If it is open already, this changes its terms, and attempts so far still count."""
    refuse_on_member(log, "Exams are opened")
    if people is not None and not people:
        raise InputError("Choose at least one person to sit the exam.")
    if not 1 <= attempts <= MOST_ATTEMPTS:
        raise InputError(f"An exam allows 1 to {MOST_ATTEMPTS} attempts.")
    with log.writing():
        log.add_exam(exam)
        key = log.exam_key(exam)
        opening = open_opening(log, key) or Opening(uuid4().hex, key, None, opened_at=log.clock())
        begun = {each.trainee_id for each in entries(log, ATTEMPT) if each.data["opening"] == opening.id}
        opening = opening._replace(
            people=None if people is None else sorted({*people, *begun}),
            attempts=attempts,
            pausable=pausable,
            holds_corrections=holds_corrections,
        )
        put_entry(log, OPENING, opening.id, opening._asdict())
        whom = "everyone" if people is None else f"{len(people)} of the class"
        note_event(log, "Exam", f"Opened {exam.name} for {whom}. Attempts each: {attempts}.")
    return opening


def offer_exam(log: Log, exam: Exam) -> None:
    """Set an exam. Where there is a class to sit it, it is opened for everyone on the usual terms."""
    refuse_on_member(log, "Exams are set")
    with log.writing():
        log.add_exam(exam)
        if log.is_supervised and not open_opening(log, log.exam_key(exam)):
            open_exam(log, exam)


def close_exam(log: Log, exam: Exam) -> None:
    """Nobody else starts it, and its corrections are shown."""
    refuse_on_member(log, "Exams are closed")
    with log.writing():
        hold_exam(log, exam)
        note_event(log, "Exam", f"Closed {exam.name}.")


def hold_exam(log: Log, exam: Exam) -> None:
    """Leave an exam closed. One that has never been opened gets a closed opening, or anyone could sit it."""
    with log.writing():
        key = log.exam_key(exam)
        opening = open_opening(log, key) or Opening(uuid4().hex, key, None, opened_at=log.clock())
        begun = [each.key for each in entries(log, ATTEMPT) if each.data["opening"] == opening.id]
        put_entry(log, OPENING, opening.id, opening._replace(closed_at=log.clock(), begun=begun)._asdict())


def withdraw_exam(log: Log, exam: Exam) -> None:
    """Close an exam if it is open, and retire it."""
    refuse_on_member(log, "Exams are retired")
    with log.writing():
        if open_opening(log, log.exam_key(exam)):
            close_exam(log, exam)
        log.retire_exam(exam)


def open_opening(log: LogFile, exam_key: str) -> Opening | None:
    return next((each for each in openings(log) if each.exam == exam_key and each.closed_at is None), None)


def void_attempt(log: Roster, sitting_id: str, reason: str) -> None:
    """The attempt stays on the record and no longer counts, so its trainee may sit again while the exam is open."""
    refuse_on_member(log, "Attempts are voided")
    if not (reason := clean_text(reason, "A reason", MAX_REASON_LENGTH)):
        raise InputError("Give the reason for voiding this attempt. It stays on the record.")
    with log.writing():
        query = "SELECT trainee_id, name FROM sittings JOIN exams ON exam = digest WHERE id = ?"
        if not (found := log.rows(query, sitting_id)):
            raise LogError("That attempt is not in the log.")
        if find_entry(log, VOID, sitting_id):
            raise InputError("That attempt is void already.")
        trainee_id, name = found[0]
        put_entry(log, VOID, sitting_id, {"reason": reason}, trainee_id)
        note_event(log, "Void", f"Voided an attempt at {name}: {reason}", trainee_id)


def mark_unsupervised(log: LogFile, sitting_id: str, trainee_id: str, pc: str) -> None:
    put_entry(log, ATTEMPT, sitting_id, {"opening": "", "pc": pc, "interruptions": 0}, trainee_id)


def oversight(log: Roster) -> dict[str, Oversight]:
    """By sitting. An exam that was sat on this PC with no opening has none, and counts."""
    with log.reading():
        opened, people = {each.id: each for each in openings(log)}, log.people()
        attempts = {each.key: each.data for each in entries(log, ATTEMPT)}
        voids = {each.key: each.data["reason"] for each in entries(log, VOID)}
        sittings = log.rows(
            "SELECT id, trainee_id, exam, started_at, ended_at FROM sittings INDEXED BY sittings_of_exams"
            " WHERE exam IS NOT NULL ORDER BY started_at, id"
        )
    found, used = {}, Counter[object]()
    for key, trainee_id, exam, started_at, ended_at in sittings:
        if (attempt := attempts.get(key)) is None and key not in voids:
            continue
        attempt, person = attempt or {}, people.get(trainee_id)
        opening = opened.get(attempt.get("opening", ""))
        objection: Objection | None = "not allowed"
        if key in voids:
            objection, reason = "voided", voids[key]
        elif opening is None or opening.exam != exam:
            objection, reason = "unsupervised", "The supervisor's PC did not open it."
        elif attempt.get("doubted"):
            reason = "Its answers did not pass the check on arrival."
        elif not opening.admits([row_id for row_id, each in people.items() if each == person]):
            reason = "It was not opened for this person."
        elif opening.closed_at is not None and started_at > opening.closed_at and key not in opening.begun:
            reason = "It was started after the exam closed."
        elif used[opening.id, person] >= opening.attempts:
            reason = "Every attempt had been used."
        else:
            objection, reason = None, ""
            used[opening.id, person] += 1
        under_way = ended_at is None and opening is not None and opening.closed_at is None
        found[key] = Oversight(
            attempt.get("pc", "This PC" if attempt else ""),
            attempt.get("interruptions", 0),
            objection,
            reason,
            under_way,
        )
    return found


def held_sittings(log: LogFile) -> list[str]:
    """Those whose corrections a trainee may not see yet."""
    holding = {each.id for each in openings(log) if each.holds_corrections and each.closed_at is None}
    return [each.key for each in entries(log, ATTEMPT) if each.data["opening"] in holding] if holding else []
