"""Sign-offs: a supervisor's word that someone can deal a game, frozen with the evidence that it rested on."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from hashlib import sha256
from typing import NamedTuple

from casino_trainer.core.errors import InputError
from casino_trainer.core.progress import Progress, unwatched
from casino_trainer.log.audit_trail import note_event
from casino_trainer.log.class_role import refuse_on_member
from casino_trainer.log.codes import code_of, grouped
from casino_trainer.log.entries import Entry, find_entry, put_entry
from casino_trainer.log.exam_openings import oversight
from casino_trainer.log.file import LogFile
from casino_trainer.log.log_errors import LogError
from casino_trainer.log.roster import clean_text
from casino_trainer.log.seals import digest
from casino_trainer.log.store import Log
from casino_trainer.log.verify import verify_trainee

SIGN_OFF = "sign-off"
LAST_NUMBER = "last_sign_off"  # a number is never used again, even after an erasure or a restore
MAX_NOTE_LENGTH, MAX_SIGNER_LENGTH, MOST_CHECKS, MAX_CHECK_LENGTH = 400, 80, 10, 60
_CHECKLIST = (
    "Handles cards and equipment cleanly",
    "Cuts, sizes and proves chips",
    "Takes and pays in the house's order",
    "Makes every call clearly",
    "Clears hands and protects the rack",
    "Handles buy-ins, colour-ups and fills",
    "Calls the floor when something is wrong",
    "Is courteous to players",
)


class AttemptLine(NamedTuple):
    sitting_id: str
    exam: str
    started_at: float
    status: str
    answers: int
    length: int
    accuracy: float
    median_ms: int
    pc: str
    interruptions: int


class SignOff(NamedTuple):
    trainee_id: str
    name: str
    employee_id: str
    licence: str
    intake: str
    casino: str
    game: str  # its ID
    game_name: str
    paytable: str  # its name and the start of its digest; empty in a game that has none
    status: str  # on the ladder
    hours: float
    answers: int
    accuracy: float | None
    at_this_table: int  # of the answers
    attempts: list[AttemptLine]
    audited: int  # answers, in every game
    mismatches: int
    sittings: dict[str, int]  # the size of each that it rests on
    evidence: str  # a digest of their answers
    sample: bool
    signer: str = ""
    checklist: Mapping[str, bool] = {}
    note: str = ""
    expires: str = ""  # an ISO date
    number: int = 0
    signed_at: float = 0.0

    @property
    def code(self) -> str:
        """Printed on the record. It differs if any fact does."""
        return grouped(code_of(bytes.fromhex(digest(*self)))[:12])

    def has_expired(self, today: date) -> bool:
        return bool(self.expires) and date.fromisoformat(self.expires) < today


class Checked(NamedTuple):
    record: SignOff
    problems: list[str]  # none if the log still bears it out


def checklist(log: LogFile) -> list[str]:
    """What a supervisor looks for at a real table. Houses differ, so the usual one can be replaced."""
    return list(log.setting("checklist") or _CHECKLIST)


def set_checklist(log: LogFile, lines: Iterable[str]) -> None:
    """With no items, the usual one comes back."""
    items = list(dict.fromkeys(filter(None, (clean_text(line, "An item", MAX_CHECK_LENGTH) for line in lines))))
    if len(items) > MOST_CHECKS:
        raise InputError(f"The checklist has room for {MOST_CHECKS} items, not {len(items)}.")
    with log.writing():
        if (items or list(_CHECKLIST)) != checklist(log):
            log.set_setting("checklist", items)
            note_event(log, "Rules", "Changed the sign-off's checklist.")


def sign_off(
    log: Log,
    facts: SignOff,
    signer: str,
    ticks: Mapping[str, bool],
    note: str,
    expires: date | None,
    render: Callable[[SignOff], bytes],
) -> SignOff:
    """Number and freeze a record. `render` makes its PDF, which the log keeps."""
    refuse_on_member(log, "People are signed off")
    if not (signer := clean_text(signer, "A name", MAX_SIGNER_LENGTH)):
        raise InputError("Type your name to sign.")
    if expires and expires <= date.fromtimestamp(log.clock()):
        raise InputError("The expiry must be after today.")
    if not any(ticks.values()):
        raise InputError("Tick what you have seen them do at a real table.")
    record = facts._replace(
        signer=signer,
        checklist=dict(ticks),
        note=clean_text(note, "A note", MAX_NOTE_LENGTH),
        expires=expires.isoformat() if expires else "",
        number=_next_number(log),
        signed_at=log.clock(),
    )
    pdf = render(record)  # slow, so before the log is locked
    with log.writing():
        log.rows_of(record.trainee_id)
        if record.number != _next_number(log):
            raise LogError("Another sign-off has just been made. Sign again.")
        data = {"record": record, "sha256": sha256(pdf).hexdigest(), "pdf": b64encode(pdf).decode()}
        put_entry(log, SIGN_OFF, digest(*record), data, record.trainee_id)
        log.set_setting(LAST_NUMBER, record.number)
        text = f"No. {record.number}: signed off in {record.game_name} by {signer}."
        note_event(log, "Sign-off", text, record.trainee_id)
    return record


def sign_offs(log: LogFile) -> list[SignOff]:
    """The oldest first."""
    query = "SELECT json_object('record', text -> 'record') FROM entries WHERE kind = ? ORDER BY at"
    return [_record(Entry(SIGN_OFF, "", "", 0, text)) for (text,) in log.rows(query, SIGN_OFF)]


def frozen_pdf(log: LogFile, record: SignOff) -> bytes:
    if (entry := find_entry(log, SIGN_OFF, digest(*record))) is None:
        raise LogError(f"Sign-off no. {record.number} was edited in the log. Verify the log.")
    return b64decode(entry.data["pdf"])


def record_in(log: LogFile, pdf: bytes) -> SignOff:
    """The sign-off whose PDF this is, byte for byte."""
    query = "SELECT * FROM entries WHERE kind = ? AND text ->> 'sha256' = ?"
    for row in log.rows(query, SIGN_OFF, sha256(pdf).hexdigest()):
        return _record(Entry._make(row))
    raise InputError("This log made no such file. It was changed or saved anew, or is from another log.")


def check_sign_off(log: Log, record: SignOff, progress: Progress = unwatched) -> Checked:
    """Whether the record, and each answer that it rested on, is in the log as it was."""
    with log.reading():
        entry, problems = find_entry(log, SIGN_OFF, digest(*record)), []
        if entry is None or entry != entry.sealed():
            problems.append("The record itself was edited in the log.")
        if evidence_of(log, record.sittings) != record.evidence:
            problems.append("Answers that it rested on are missing from the log, or have been changed.")
        elif (found := len(verify_trainee(log, record.trainee_id, progress).mismatches)) > record.mismatches:
            problems.append(f"The audit of this person's answers now finds mismatches: {found:,}.")
        overseen = oversight(log)
    for attempt in record.attempts:
        now = overseen.get(attempt.sitting_id)
        if attempt.status == "passed" and now and now.objection:
            problems.append(f"The pass in {attempt.exam} no longer counts: {now.objection}. {now.reason}")
    if record.has_expired(date.fromtimestamp(log.clock())):
        problems.append(f"It expired on {date.fromisoformat(record.expires):%d %b %Y}.")
    return Checked(record, problems)


def evidence_of(log: LogFile, sittings: Mapping[str, int]) -> str:
    query = "SELECT seal FROM answers WHERE sitting_id = ? AND position <= ? ORDER BY position"
    return digest(*(log.rows(query, key, size) for key, size in sorted(sittings.items())))


def _next_number(log: LogFile) -> int:
    merged = log.value("SELECT max(text ->> ?) FROM entries WHERE kind = ?", _NUMBER, SIGN_OFF)
    return int(max(log.setting(LAST_NUMBER) or 0, merged or 0)) + 1


def _record(entry: Entry) -> SignOff:
    record = SignOff._make(entry.data["record"])
    return record._replace(attempts=list(map(AttemptLine._make, record.attempts)))


_NUMBER = f"$.record[{SignOff._fields.index('number')}]"
