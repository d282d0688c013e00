"""Sittings and answers as rows, and the way back from rows to a question."""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from casino_trainer.engine.game import Transcript
from casino_trainer.engine.table_rules import Rules
from casino_trainer.games import find_game, restore_rules
from casino_trainer.log.file import LogFile
from casino_trainer.log.log_errors import LogError
from casino_trainer.log.seals import digest, seal
from casino_trainer.training.prompts import Answer
from casino_trainer.training.question import Attempt, Deal, InputMethod, Question, Verdict
from casino_trainer.training.versions import FIRST_VERSION, VERSION

# A key held down can type any amount, and sums of these must still fit in 64 bits.
MAX_AMOUNT = 10**14
MAX_MS = 2**31 - 1

type StoredRound = tuple[Any, ...]  # a row of `rounds` with its row of `rules`, as yet unchecked

dump = json.JSONEncoder(separators=(",", ":")).encode


class SittingRow(NamedTuple):
    id: str
    trainee_id: str
    mode: str
    exam: str | None
    started_at: float
    turn: float
    previous: str | None
    seal: str = ""
    answers: int = 0
    ended_at: float | None = None
    end_seal: str = ""

    def sealed(self) -> SittingRow:
        return self._replace(seal=seal(*self[:7])).reaching(self.answers, self.ended_at)

    def reaching(self, answers: int, ended_at: float | None) -> SittingRow:
        return self._replace(answers=answers, ended_at=ended_at, end_seal=seal(self.id, answers, ended_at))


class Marks(NamedTuple):
    """The columns of an answer that do not depend on who gave it, or when."""

    game: str
    paytable: str
    skill: str
    topic: str
    guided: int
    correct: int
    overpaid: int
    underpaid: int
    cost_millicents: int
    mistakes: str  # their kinds, with spaces between
    round: str
    detail: str
    answer: str
    right_answer: str


class AnswerRow(NamedTuple):
    sitting_id: str
    position: int  # from 1
    at: float
    ms: int
    method: InputMethod
    marks: Marks

    @property
    def id(self) -> str:
        return f"{self.sitting_id}-{self.position}"

    def sealed(self) -> tuple[object, ...]:
        """The values of ANSWER_COLUMNS."""
        values = (*self[:5], *self.marks)
        return (*values, seal(*values))

    @classmethod
    def read(cls, values: tuple[Any, ...]) -> AnswerRow:
        return cls._make((*values[:5], Marks._make(values[5:-1])))


RULES_COLUMNS = ("digest", "paytable", "data")
ROUND_COLUMNS = ("digest", "id", "game", "rules", "transcript", "version")
EXAM_COLUMNS = ("digest", "name", "listed", "listed_at", "data")
ANSWER_COLUMNS = (*AnswerRow._fields[:5], *Marks._fields, "seal")
SELECT_ANSWERS = f"SELECT {', '.join(ANSWER_COLUMNS)} FROM answers"
SELECT_SITTINGS = f"SELECT number, {', '.join(SittingRow._fields)} FROM sittings"


def marks_of(attempt: Attempt, round_key: str) -> Marks:
    question, verdict = attempt.question, attempt.verdict
    paytable = question.deal.rules.paytable
    return Marks(
        question.deal.game.id,
        paytable.digest if paytable else "",
        question.skill,
        question.topic,
        int(question.guided),
        *scores(verdict),
        mistake_kinds(verdict),
        round_key,
        dump(dict(question.detail)),
        dump(dict(attempt.answer)),
        dump(dict(question.key())),
    )


def mistake_kinds(verdict: Verdict) -> str:
    """The `mistakes` column."""
    return " ".join(dict.fromkeys(mistake.kind for mistake in verdict.mistakes))


def scores(verdict: Verdict) -> tuple[int, int, int, int]:
    """The `correct`, `overpaid`, `underpaid` and `cost_millicents` columns."""
    amounts = (verdict.overpaid, verdict.underpaid, verdict.cost * 1000 if verdict.cost else 0)
    overpaid, underpaid, cost = [min(round(amount), MAX_AMOUNT) for amount in amounts]
    return int(verdict.right), overpaid, underpaid, cost


def store_deal(log: LogFile, deal: Deal) -> str:
    """Keep a deal and its rules, unless they are there already, and give the round's digest."""
    rules = (deal.rules.paytable.digest if deal.rules.paytable else "", dump(deal.rules.to_data()))
    round_ = (deal.id, deal.game.id, digest(*rules), deal.transcript and dump(deal.transcript.to_data()))
    log.insert("rules", RULES_COLUMNS, [(digest(*rules), *rules)], ignore=True)
    key = round_digest(round_, deal.version)
    log.insert("rounds", ROUND_COLUMNS, [(key, *round_, deal.version)], ignore=True)
    return key


def round_digest(round_: tuple[object, ...], version: int) -> str:
    """It covers the version, so that a round cannot be passed off as older. The first version's had none."""
    return digest(*round_) if version == FIRST_VERSION else digest(*round_, version)


def stored_rounds(log: LogFile, keys: Iterable[str]) -> dict[str, StoredRound]:
    query = (
        "SELECT id, game, rules, transcript, version, paytable, data"
        " FROM rounds JOIN rules ON rules.digest = rounds.rules WHERE rounds.digest = ?"
    )
    with log.reading() as db:
        return {key: row for key in keys for row in db.execute(query, (key,))}


def restore_deal(log: LogFile, round_key: str) -> Deal:
    return checked_deal(round_key, stored_rounds(log, [round_key]).get(round_key))


def checked_deal(round_key: str, stored: StoredRound | None) -> Deal:
    if not stored:
        raise LogError("its cards or its rules are missing")
    deal_id, game, rules, transcript, version, paytable, data = stored
    if round_digest((deal_id, game, rules, transcript), version) != round_key:
        raise LogError("its cards or bets were edited")
    if version > VERSION:
        raise LogError("it was dealt by a newer version of Casino Trainer. Update to open it")
    if digest(paytable, data) != rules:
        raise LogError("its pay table or house settings were edited")
    return deal_from(deal_id, game, data, transcript, version)


def deal_from(deal_id: str, game: str, rules: str, transcript: str | None, version: int) -> Deal:
    played = Transcript.from_data(json.loads(transcript)) if transcript else None
    return Deal(find_game(game), _restored_rules(rules), played, deal_id, version)


@lru_cache(128)  # checking a pay table takes longer than replaying a round
def _restored_rules(data: str) -> Rules:
    return restore_rules(json.loads(data))


def regrade(deal: Deal, marks: Marks) -> tuple[Question, Answer, Verdict]:
    """The stored answer to the restored question, graded afresh."""
    from casino_trainer.training.skills import restore  # every skill; a command that grades nothing is spared them

    question, answer = restore(marks.skill, deal, json.loads(marks.detail)), json.loads(marks.answer)
    return question, answer, question.grade(answer)
