"""Taking a PC's parcel into the supervisor's log. Every answer is graded afresh, and nothing is entered twice."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from casino_trainer.log import tallies
from casino_trainer.log.audit_trail import note_event
from casino_trainer.log.employee_ids import is_placeholder
from casino_trainer.log.entries import Entry, find_entry, merge_entries, put_entry
from casino_trainer.log.erasure import tombstones, under_tombstones
from casino_trainer.log.exam_openings import ATTEMPT, mark_unsupervised
from casino_trainer.log.finished_lessons import put_lessons
from casino_trainer.log.guests import keep_as_guest
from casino_trainer.log.ledger import enter_in_ledger
from casino_trainer.log.log_errors import LogError
from casino_trainer.log.losses import strike_off_found
from casino_trainer.log.one_time_codes import CLAIM, honour_claim
from casino_trainer.log.roster import clean_employee_id, clean_name, person_key, same_name
from casino_trainer.log.rows import (
    ANSWER_COLUMNS,
    SELECT_SITTINGS,
    AnswerRow,
    SittingRow,
    deal_from,
    mistake_kinds,
    regrade,
    round_digest,
    scores,
)
from casino_trainer.log.seals import digest, seal
from casino_trainer.log.store import Log
from casino_trainer.log.trainee_goals import GOAL, TraineeGoal
from casino_trainer.log.trainee_row import TraineeRow
from casino_trainer.training.question import Deal
from casino_trainer.training.versions import VERSION

UNCHECKED = "cannot_be_checked"  # the kind of mistake given to an answer whose question cannot be restored
_SCORES = ("correct", "overpaid", "underpaid", "cost_millicents")


class ParcelError(LogError):
    """The parcel cannot be taken in as it is. The message follows the name of its file."""


class Sender(NamedTuple):
    id: str
    name: str


class _Graded(NamedTuple):
    row: AnswerRow
    seal: str
    doubted: bool  # it was edited on its PC, or did not have the marks that its cards give


class Arrival:
    """Making one grades it, which is the slow part and needs no log."""

    def __init__(self, parcel: dict[str, Any], sender: Sender) -> None:
        if parcel["version"] > VERSION:
            raise ParcelError("comes from a newer version of Casino Trainer. Update this PC to take it in")
        self._parcel, self._sender = {**parcel, "sittings": (), "rounds": ()}, sender  # those are kept below
        self.trainee_ids: set[str] = {row[0] for row, _ in parcel["trainees"]}
        # A row that does not match its digest is dropped, so that it can never stand in for the true one.
        self._rules = {row[0]: row for row in parcel["rules"] if row[0] == digest(*row[1:])}
        self._rounds = {
            row[0]: row
            for row in parcel["rounds"]
            if row[0] == round_digest(tuple(row[1:5]), row[5]) and row[3] in self._rules
        }
        deal = lru_cache(4)(self._deal)
        self._slices = [
            (SittingRow._make(sitting), [_graded(values, deal) for values in answers])
            for sitting, answers in parcel["sittings"]
        ]

    def enter(self, log: Log) -> int:
        """Within the caller's transaction. Gives the number of answers that are new."""
        self._check_kind(log)
        rows = [(TraineeRow._make(row), guest) for row, guest in self._parcel["trainees"]]
        here = {key for (key,) in log.rows("SELECT id FROM trainees")}
        strangers = [row for row, _ in rows if row.id not in here]
        erased = {row.id for row in under_tombstones(tombstones(log), strangers)}
        for row, guest in rows:
            if row.id not in here and row.id not in erased:
                self._welcome(log, row, guest)
                here.add(row.id)
        for entry in map(Entry._make, self._parcel["entries"]):
            if entry.kind == CLAIM:
                honour_claim(log, entry)
            elif entry.kind == GOAL and entry.key == entry.trainee_id and entry.key in here:
                merge_entries(log, [entry.holding(TraineeGoal.from_data(entry.data).to_data())])
            elif entry.kind == ATTEMPT and entry.trainee_id in here and self._owns(log, entry.key):
                self._note_attempt(log, entry)
        put_lessons(log, (tuple(row) for row in self._parcel["lessons"] if row[0] in here))
        codes = tallies.Words(log)
        added = sum(self._add(log, *each, codes) for each in self._slices if each[0].trainee_id in here)
        log.db.executemany("INSERT OR IGNORE INTO lost VALUES (?, ?)", self._parcel["lost"])
        strike_off_found(log)
        return added

    def _deal(self, key: str) -> Deal:
        _, deal_id, game, rules, transcript, version = self._rounds[key]
        return deal_from(deal_id, game, self._rules[rules][2], transcript, version)

    def _check_kind(self, log: Log) -> None:
        if self._parcel["sample"] == log.is_sample:
            return
        if log.is_sample or not log.is_unused:
            raise ParcelError("would mix a sample with real records. Samples go only with samples")
        log.set_setting("sample", True)

    def _welcome(self, log: Log, row: TraineeRow, guest: bool) -> None:
        """Someone whose employee ID and name are on the roster is that person. Another name waits as a guest."""
        employee_id = "" if is_placeholder(row.employee_id) else clean_employee_id(row.employee_id)
        row = row._replace(name=clean_name(row.name), employee_id=employee_id, pin="", pin_at=0.0)
        person = person_key(employee_id) if employee_id else row.person
        holder = log.value("SELECT id FROM trainees WHERE person = ?", person)
        if guest or (holder and not same_name(log.trainee(holder).name, row.name)):
            keep_as_guest(log, row, self._sender.name)
        elif holder:
            log.put_trainees([log.rows_of(holder)[0]._replace(id=row.id).sealed()])
        else:
            log.put_trainees([row._replace(person=person).sealed()])

    def _owns(self, log: Log, sitting_id: str) -> bool:
        """One PC may not speak for an attempt that another has reported."""
        attempt = find_entry(log, ATTEMPT, sitting_id)
        return attempt is None or attempt.data.get("pc_id") == self._sender.id

    def _note_attempt(self, log: Log, entry: Entry) -> None:
        known = find_entry(log, ATTEMPT, entry.key)
        data: dict[str, Any] = known.data if known else {"opening": str(entry.data["opening"]), "interruptions": 0}
        data["interruptions"] = max(data["interruptions"], int(entry.data["interruptions"]))
        data |= {"pc": self._sender.name, "pc_id": self._sender.id}
        if not known or data != known.data:
            merge_entries(log, [entry._replace(at=log.after(known.at if known else 0)).holding(data)])

    def _add(self, log: Log, theirs: SittingRow, answers: list[_Graded], codes: tallies.Words) -> int:
        if known := log.rows(f"{SELECT_SITTINGS} WHERE id = ?", theirs.id):
            number, mine = known[0][0], SittingRow._make(known[0][1:])
            attempt = find_entry(log, ATTEMPT, mine.id) if mine.exam else None
            if mine[:7] != theirs[:7] or (attempt and attempt.data["opening"] and not self._owns(log, mine.id)):
                return 0
            if (theirs.answers, theirs.ended_at or 0) > (mine.answers, mine.ended_at or 0):
                log.update_sitting(theirs)
        else:
            number = self._begin(log, theirs)
        present = {place for (place,) in log.rows("SELECT position FROM answers WHERE sitting_id = ?", theirs.id)}
        new = [each for each in answers if each.row.sitting_id == theirs.id and each.row.position not in present]
        rounds = [self._rounds[key] for key in {each.row.marks.round for each in new} & self._rounds.keys()]
        log.db.executemany("INSERT OR IGNORE INTO rules VALUES (?, ?, ?)", (self._rules[row[3]] for row in rounds))
        log.db.executemany("INSERT OR IGNORE INTO rounds VALUES (?, ?, ?, ?, ?, ?)", rounds)
        log.insert("answers", ANSWER_COLUMNS, ((*each.row[:5], *each.row.marks, each.seal) for each in new))
        tallies.append(log, theirs.trainee_id, (tallies.pack(each.row, number, theirs.mode, codes) for each in new))
        if any(each.doubted for each in new) or (theirs.exam and _strays(log, theirs.exam, new)):
            self._doubt(log, theirs)
        return len(new)

    def _begin(self, log: Log, sitting: SittingRow) -> int:
        if sitting.exam:
            exams = (row for row in self._parcel["exams"] if row[0] == sitting.exam == digest(*row[1:]))
            log.db.executemany("INSERT OR IGNORE INTO exams VALUES (?, ?, 0, 0, ?)", exams)
            try:
                log.exam(sitting.exam)
            except LogError as error:
                raise ParcelError("holds an exam that cannot be read. Verify the log on that PC") from error
            if not find_entry(log, ATTEMPT, sitting.id):
                mark_unsupervised(log, sitting.id, sitting.trainee_id, self._sender.name)
        log.insert("sittings", SittingRow._fields, [sitting])
        number: int = log.value("SELECT last_insert_rowid()")
        enter_in_ledger(log, [sitting.id])
        return number

    def _doubt(self, log: Log, sitting: SittingRow) -> None:
        text = f"Answers from {self._sender.name} did not pass the check on arrival, and have this PC's marks."
        note_event(log, "Regrade", text, sitting.trainee_id, key=sitting.id)
        if attempt := find_entry(log, ATTEMPT, sitting.id):
            put_entry(log, ATTEMPT, attempt.key, attempt.data | {"doubted": True}, attempt.trainee_id)


def _graded(values: list[Any], deal: Callable[[str], Deal]) -> _Graded:
    """An answer whose marks change keeps its PC's seal, so that `verify` goes on pointing to it."""
    row = AnswerRow.read(tuple(values))
    marks = row.marks
    try:
        question, _, verdict = regrade(deal(marks.round), marks)
        fresh: dict[str, Any] = dict(zip(_SCORES, scores(verdict), strict=True))
        if (
            question.deal.version == VERSION
            or fresh["correct"] != marks.correct
            or verdict.right == bool(marks.mistakes)
        ):
            fresh["mistakes"] = mistake_kinds(verdict)
    except Exception:  # an edited row can break whatever reads it, in any way
        fresh = {"correct": 0, "mistakes": UNCHECKED}
    graded = row._replace(marks=marks._replace(**fresh))
    return _Graded(graded, values[-1], graded != row or seal(*values[:-1]) != values[-1])


def _strays(log: Log, exam_key: str, answers: list[_Graded]) -> bool:
    """Whether any answer is to a question that the exam does not ask."""
    exam = log.exam(exam_key)
    tables = [(game.id, rules.paytable.digest if rules.paytable else "") for game, rules in exam.tables]
    asked = {(*tables[part.table], part.skill) for part in exam.parts}
    return any(each.row.marks[:3] not in asked for each in answers)
