"""Exams: what a supervisor sets, the questions of a sitting, its result, and the file that carries it."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from statistics import median, median_high
from typing import Any, NamedTuple
from uuid import uuid4

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError, TrainerError, quoted, unknown
from casino_trainer.core.files import write_text
from casino_trainer.core.text import read_text
from casino_trainer.engine.game import Json, Transcript
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.table_rules import House, Rules
from casino_trainer.games import AnyGame, find_game, restore_rules
from casino_trainer.training.course import Course
from casino_trainer.training.question import Deal, Question, Request
from casino_trainer.training.skills import SKILLS, restore, table_skill

FULL_TABLE = "table"  # in a mix: whatever a dealer does with a whole round of each game
SUFFIX = ".exam"
MAX_LENGTH = 500
MAX_NAME_LENGTH = 80
MIN_PACE_MS, MAX_PACE_MS = 500, 600_000
MAX_FILE_BYTES = 4 * 1024 * 1024
_FORMAT, _VERSION = "casino-trainer exam", 1
_MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, AssertionError, StopIteration)


class Table(NamedTuple):
    game: AnyGame
    rules: Rules

    @property
    def label(self) -> str:
        return f"{self.game.name} ({self.rules.paytable.name})" if self.rules.paytable else self.game.name


class Part(NamedTuple):
    """So many answers in one skill at one table."""

    table: int
    skill: str
    answers: int


class Exercise(NamedTuple):
    """A deal that everyone gets."""

    table: int
    skill: str
    transcript: Transcript | None
    details: tuple[Json, ...]


class ExamResult(NamedTuple):
    complete: bool
    passed: bool
    accuracy: float  # of the answers given, from 0 to 1
    median_ms: int
    reached_mark: bool  # whatever the pace


@dataclass(frozen=True, eq=False)
class Exam:
    id: str
    name: str
    pass_mark: int  # percent
    pace_ms: int  # the slowest median that passes
    traps: int  # the percentage of deals that hold a rare hand or a trap
    tables: tuple[Table, ...]
    parts: tuple[Part, ...]
    deals: tuple[Exercise, ...] = ()  # none when each sitting is dealt afresh

    def __post_init__(self) -> None:
        if not (0 < len(self.name) <= MAX_NAME_LENGTH and self.name.isprintable()):
            raise InputError(f"An exam needs a name of 1 to {MAX_NAME_LENGTH} printable characters.")
        if not (self.id.isascii() and self.id.isalnum() and len(self.id) <= 32):
            raise InputError(f"{quoted(self.id)} is not an exam's ID.")
        _check("The pass mark", self.pass_mark, 1, 100, "percent")
        _check("The pace", self.pace_ms, MIN_PACE_MS, MAX_PACE_MS, "milliseconds")
        _check("The share of traps", self.traps, 0, 100, "percent")
        for game, rules in self.tables:
            if (rules.paytable and rules.paytable.game) != (game.pay_form and game.pay_form.game):
                raise InputError(f"{game.name} does not go with the pay table that was given for it.")
        for part in self.parts:
            _check("A part's table", part.table, 0, len(self.tables) - 1, "in the list")
            _check("A part's length", part.answers, 1, MAX_LENGTH, "answers")
            if _skill(part.skill, self.tables[part.table].game) is None:
                raise InputError(f"{self.tables[part.table].game.name} has no {quoted(part.skill)} drill.")
        _check("An exam's length", self.length, 1, MAX_LENGTH, "answers")
        dealt = Counter((deal.table, deal.skill) for deal in self.deals for _ in deal.details)
        planned = {(part.table, part.skill): part.answers for part in self.parts}
        if len(planned) < len(self.parts) or not all(deal.details for deal in self.deals):
            raise InputError("The exam has an empty deal or a repeated part.")
        if self.deals and dealt != planned:
            raise InputError("The exam's deals do not match its mix.")

    @property
    def length(self) -> int:
        return sum(part.answers for part in self.parts)

    @property
    def same_deals(self) -> bool:
        return bool(self.deals)

    @cached_property
    def digest(self) -> str:
        """Knows an exam by its contents, whatever its ID."""
        return _checksum({**self.to_data(), "id": ""})[:16]

    def result(self, answers: Sequence[tuple[bool, int]]) -> ExamResult:
        """From whether each answer was right, and its milliseconds."""
        if not answers:
            return ExamResult(complete=False, passed=False, accuracy=0.0, median_ms=0, reached_mark=False)
        right, middle = sum(bool(right) for right, _ in answers), median(ms for _, ms in answers)
        complete, reached_mark = len(answers) == self.length, right * 100 >= self.pass_mark * self.length
        passed = complete and reached_mark and middle <= self.pace_ms
        return ExamResult(complete, passed, right / len(answers), round(middle), reached_mark)

    def course(self, chance: Chance, players: Players) -> Course:
        """One sitting, unguided, which ends after exactly `length` questions."""
        exercises = map(self._restored, self.deals) if self.deals else (q for _, q in self._dealt(chance, players))
        return lambda history: next(exercises, ())

    def to_data(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "name": self.name,
            "pass_mark": self.pass_mark,
            "pace_ms": self.pace_ms,
            "traps": self.traps,
            "tables": [{"game": game.id, "rules": rules.to_data()} for game, rules in self.tables],
            "parts": [list(part) for part in self.parts],
            "deals": [
                [table, skill, transcript and transcript.to_data(), list(details)]
                for table, skill, transcript, details in self.deals
            ],
        }

    @classmethod
    def from_data(cls, data: Json) -> Exam:
        try:
            return cls(
                data["id"],
                data["name"],
                data["pass_mark"],
                data["pace_ms"],
                data["traps"],
                tuple(Table(find_game(table["game"]), restore_rules(table["rules"])) for table in data["tables"]),
                tuple(Part(*part) for part in data["parts"]),
                tuple(
                    Exercise(table, skill, Transcript.from_data(cards) if cards else None, tuple(details))
                    for table, skill, cards, details in data["deals"]
                ),
            )
        except InputError:
            raise
        except _MALFORMED as error:
            raise InputError("Part of the exam is missing or is not of the right kind.") from error

    def _restored(self, exercise: Exercise) -> Sequence[Question]:
        deal = Deal(*self.tables[exercise.table], exercise.transcript)
        return [restore(exercise.skill, deal, detail) for detail in exercise.details]

    def _dealt(self, chance: Chance, players: Players) -> Iterator[tuple[Part, Sequence[Question]]]:
        left = {part: part.answers for part in self.parts}
        topics = {part: self._topics(part) for part in self.parts}
        while any(left.values()):
            unfinished = [part for part in left if left[part]]
            part = chance.weighted(unfinished, map(left.__getitem__, unfinished))
            game, rules = self.tables[part.table]
            request = Request(game, rules, chance, players, next(topics[part]), guided=False)
            if len(questions := _examined(part, request)) > left[part]:
                # The last round seats fewer players, so that no seat is left standing when the exam ends.
                questions = _examined(part, request._replace(seats=left[part]))
            if questions:
                left[part] -= len(questions)
                yield part, questions

    def _topics(self, part: Part) -> Iterator[str | None]:
        """The same traps, as often and in the same order, for everyone."""
        topics = SKILLS[part.skill].topics(self.tables[part.table].game)
        chance, owed, waiting = Chance(f"{self.digest} {part.table} {part.skill}"), 50, list[str]()
        while True:
            due, owed = divmod(owed + self.traps, 100)
            waiting = waiting or chance.shuffled(topics)
            yield waiting.pop() if due and waiting else None


def set_exam(
    name: str,
    games: Sequence[tuple[AnyGame, PayTable | None]],
    house: House,
    chance: Chance,
    players: Players,
    *,
    length: int = 40,
    pass_mark: int = 95,
    pace_ms: int | None = None,
    mix: Mapping[str, int] | None = None,
    traps: int = 50,
    same_deals: bool = True,
) -> Exam:
    """An exam from a supervisor's choices.

    `mix` weighs FULL_TABLE and the drills' skills, and each weight is shared among the games that have that skill.
    With no `pace_ms`, the pace is the usual one for the mix.
    """
    _check("An exam's length", length, 1, MAX_LENGTH, "answers")
    # The table clears folded hands itself, so that they never come back as quick seats at the showdown.
    clearing = replace(house, collect_at_fold=True)
    tables = tuple(Table(game, Rules(table, clearing)) for game, table in dict.fromkeys(games))
    if not tables:
        raise InputError("An exam needs at least one game.")
    parts = _parts(tables, {FULL_TABLE: 1} if mix is None else mix, length)
    if pace_ms is None:
        pace_ms = median_high(SKILLS[part.skill].pace_ms for part in parts for _ in range(part.answers))
    exam = Exam(uuid4().hex, " ".join(name.split()), pass_mark, pace_ms, traps, tables, parts)
    if not same_deals:
        return exam
    deals = (
        Exercise(part.table, part.skill, questions[0].deal.transcript, tuple(q.detail for q in questions))
        for part, questions in exam._dealt(chance, players)
    )
    return replace(exam, deals=tuple(deals))


def mix_choices(games: Sequence[AnyGame]) -> dict[str, str]:
    """What a mix may hold for these games, each with its title."""
    drills = (skill for skill in SKILLS.values() if skill.blurb and any(map(skill.suits, games)))
    return {FULL_TABLE: "Full table", **{skill.skill: skill.title for skill in drills}}


def save(exam: Exam, path: Path) -> None:
    """Write the file that carries an exam to other PCs. It holds the questions and none of their answers."""
    data = exam.to_data()
    write_text(
        path, json.dumps({"format": _FORMAT, "version": _VERSION, "checksum": _checksum(data), "exam": data})
    )


def load(path: Path) -> Exam:
    text = read_text(path, MAX_FILE_BYTES)
    try:
        return _read(text)
    except TrainerError as error:
        raise InputError(f"{path}: {error}") from error


def _read(text: str) -> Exam:
    again = "Export it again from the PC where it was set."
    try:
        file = json.loads(text)
        checksum = _checksum(file.get("exam")) if isinstance(file, dict) else ""
    except (ValueError, RecursionError) as error:
        where = f" (line {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
        raise InputError(f"not an exam file, or a damaged one{where}. {again}") from error
    if not isinstance(file, dict) or file.get("format") != _FORMAT:
        raise InputError("not an exam file.")
    if file.get("version") != _VERSION:
        raise InputError("an exam file from another version of Casino Trainer. Use the same version on both PCs.")
    if file.get("checksum") != checksum:
        raise InputError(f"this exam was changed after it was saved. {again}")
    exam = Exam.from_data(file.get("exam", {}))
    # A deal that cannot be played is refused now, and not halfway through somebody's exam.
    for number, exercise in enumerate(exam.deals, start=1):
        try:
            for question in exam._restored(exercise):
                _ = question.heading, question.prompts, question.view(), question.grade(question.key())
        except (TrainerError, *_MALFORMED) as error:
            raise InputError(f"deal {number} of this exam cannot be played. {again}") from error
    return exam


def _examined(part: Part, request: Request) -> list[Question]:
    """A fold comes as a skill of its own, and is left out: it would pad the mark and the pace."""
    return [question for question in SKILLS[part.skill].pose(request) if question.skill == part.skill]


def _parts(tables: Sequence[Table], mix: Mapping[str, int], length: int) -> tuple[Part, ...]:
    shares: dict[tuple[int, str], float] = {}
    for name, weight in mix.items():
        _check(f"The weight of {quoted(name)}", weight, 0, 1000, "in the mix")
        skills = {place: skill for place, table in enumerate(tables) if (skill := _skill(name, table.game))}
        if weight and not skills:
            raise InputError(f"None of these games has the drill {quoted(SKILLS[name].title)}.")
        for place, skill in skills.items() if weight else ():
            shares[place, skill.skill] = shares.get((place, skill.skill), 0) + weight / len(skills)
    for place, table in enumerate(tables):
        if not any(place == served for served, _ in shares):
            raise InputError(f"Nothing in the mix is asked in {table.game.name}.")
    if length < len(shares):
        raise InputError(f"These games and drills need an exam of at least {len(shares)} answers.")
    answers = dict.fromkeys(shares, 1)
    for _ in range(length - len(shares)):
        answers[max(shares, key=lambda part: shares[part] / (answers[part] + 0.5))] += 1
    return tuple(Part(place, skill, count) for (place, skill), count in answers.items())


def _skill(name: str, game: AnyGame) -> type[Question] | None:
    """The skill that a name in a mix stands for in this game, if the game has it."""
    if name in (FULL_TABLE, table_skill(game).skill):
        return table_skill(game)
    if name not in SKILLS or not SKILLS[name].blurb:
        raise unknown("drill", name, (FULL_TABLE, *(known for known, skill in SKILLS.items() if skill.blurb)))
    return SKILLS[name] if SKILLS[name].suits(game) else None


def _check(what: str, value: object, least: int, most: int, unit: str) -> None:
    if type(value) is not int or not least <= value <= most:
        raise InputError(f"{what} must be a whole number from {least:,} to {most:,} {unit}, not {quoted(value)}.")


def _checksum(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()
