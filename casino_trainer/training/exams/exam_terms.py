"""An exam: its terms, the questions of a sitting, and the result."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from statistics import median
from typing import Any, NamedTuple

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError, quoted, unknown
from casino_trainer.engine.game import Json, Transcript
from casino_trainer.engine.table_rules import Rules
from casino_trainer.games import AnyGame, find_game, restore_rules
from casino_trainer.training.course import Course
from casino_trainer.training.question import Deal, Question, Request
from casino_trainer.training.skills import SKILLS, restore, table_skill

FULL_TABLE = "table"  # in a mix: whatever a dealer does with a whole round of each game
MAX_LENGTH = 500
MAX_NAME_LENGTH = 80
MIN_PACE_MS, MAX_PACE_MS = 500, 600_000
MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, AssertionError, StopIteration)


class ExamTable(NamedTuple):
    game: AnyGame
    rules: Rules

    @property
    def label(self) -> str:
        return f"{self.game.name} ({self.rules.paytable.name})" if self.rules.paytable else self.game.name


class ExamPart(NamedTuple):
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
    tables: tuple[ExamTable, ...]
    parts: tuple[ExamPart, ...]
    deals: tuple[Exercise, ...] = ()  # none when each sitting is dealt afresh

    def __post_init__(self) -> None:
        if not (0 < len(self.name) <= MAX_NAME_LENGTH and self.name.isprintable()):
            raise InputError(f"An exam needs a name of 1 to {MAX_NAME_LENGTH} printable characters.")
        if not (self.id.isascii() and self.id.isalnum() and len(self.id) <= 32):
            raise InputError(f"{quoted(self.id)} is not an exam's ID.")
        check_range("The pass mark", self.pass_mark, 1, 100, "percent")
        check_range("The pace", self.pace_ms, MIN_PACE_MS, MAX_PACE_MS, "milliseconds")
        check_range("The share of traps", self.traps, 0, 100, "percent")
        for game, rules in self.tables:
            if (rules.paytable and rules.paytable.game) != (game.pay_form and game.pay_form.game):
                raise InputError(f"{game.name} does not go with the pay table that was given for it.")
        for part in self.parts:
            check_range("A part's table", part.table, 0, len(self.tables) - 1, "in the list")
            check_range("A part's length", part.answers, 1, MAX_LENGTH, "answers")
            if skill_in(part.skill, self.tables[part.table].game) is None:
                raise InputError(f"{self.tables[part.table].game.name} has no {quoted(part.skill)} drill.")
        check_range("An exam's length", self.length, 1, MAX_LENGTH, "answers")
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
        """Identifies an exam by a hash of its contents, whatever its ID."""
        return checksum_of({**self.to_data(), "id": ""})[:16]

    @property
    def minutes(self) -> int:
        """About how long it takes at each skill's usual pace."""
        return max(1, round(sum(SKILLS[part.skill].pace_ms * part.answers for part in self.parts) / 60_000))

    @property
    def round_pace_ms(self) -> int | None:
        """Whole rounds among shorter answers have a pace of their own, since one median would hide either kind."""
        rounds = [SKILLS[part.skill].pace_ms for part in self.parts if SKILLS[part.skill].whole_round]
        return max(rounds) if 0 < len(rounds) < len(self.parts) else None

    def result(self, answers: Sequence[tuple[bool, int]], skills: Sequence[str] = ()) -> ExamResult:
        """From whether each answer was right and its milliseconds; and with `round_pace_ms`, the skill of each."""
        if not answers:
            return ExamResult(complete=False, passed=False, accuracy=0.0, median_ms=0, reached_mark=False)
        apart = {part.skill for part in self.parts if self.round_pace_ms and SKILLS[part.skill].whole_round}
        timed = list(zip_longest((ms for _, ms in answers), skills))
        rounds, others = ([ms for ms, skill in timed if (skill in apart) is whole] for whole in (True, False))
        right, middle = sum(bool(right) for right, _ in answers), median(others or rounds)
        rounds_in_time = not rounds or median(rounds) <= (self.round_pace_ms or 0)
        complete, reached_mark = len(answers) == self.length, right * 100 >= self.pass_mark * self.length
        passed = complete and reached_mark and middle <= self.pace_ms and rounds_in_time
        return ExamResult(complete, passed, right / len(answers), round(middle), reached_mark)

    def course(self, chance: Chance, players: Players) -> Course:
        """One sitting, unguided, which ends after exactly `length` questions."""
        exercises = map(self.restored, self.deals) if self.deals else (q for _, q in self.dealt(chance, players))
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
                tuple(
                    ExamTable(find_game(table["game"]), restore_rules(table["rules"])) for table in data["tables"]
                ),
                tuple(ExamPart(*part) for part in data["parts"]),
                tuple(
                    Exercise(table, skill, Transcript.from_data(cards) if cards else None, tuple(details))
                    for table, skill, cards, details in data["deals"]
                ),
            )
        except InputError:
            raise
        except MALFORMED as error:
            raise InputError("Part of the exam is missing or is not of the right kind.") from error

    def restored(self, exercise: Exercise) -> Sequence[Question]:
        """The questions of a deal that everyone gets."""
        deal = Deal(*self.tables[exercise.table], exercise.transcript)
        return [restore(exercise.skill, deal, detail) for detail in exercise.details]

    def dealt(self, chance: Chance, players: Players) -> Iterator[tuple[ExamPart, Sequence[Question]]]:
        """The questions of fresh deals, a deal at a time."""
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

    def _topics(self, part: ExamPart) -> Iterator[str | None]:
        """The same traps, as often and in the same order, for everyone."""
        topics = SKILLS[part.skill].topics(self.tables[part.table].game)
        chance, owed, waiting = Chance(f"{self.digest} {part.table} {part.skill}"), 50, list[str]()
        while True:
            due, owed = divmod(owed + self.traps, 100)
            waiting = waiting or chance.shuffled(topics)
            yield waiting.pop() if due and waiting else None


def skill_in(name: str, game: AnyGame) -> type[Question] | None:
    """The skill that a name in a mix stands for in this game, if the game has it."""
    if name in (FULL_TABLE, table_skill(game).skill):
        return table_skill(game)
    if name not in SKILLS or not can_be_mixed(SKILLS[name]):
        raise unknown("drill", name, (FULL_TABLE, *(known for known in SKILLS if can_be_mixed(SKILLS[known]))))
    return SKILLS[name] if SKILLS[name].suits(game) else None


def can_be_mixed(skill: type[Question]) -> bool:
    """Any short drill, or a whole round."""
    return bool(skill.blurb) or skill.whole_round


def check_range(what: str, value: object, least: int, most: int, unit: str) -> None:
    if type(value) is not int or not least <= value <= most:
        raise InputError(f"{what} must be a whole number from {least:,} to {most:,} {unit}, not {quoted(value)}.")


def checksum_of(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def _examined(part: ExamPart, request: Request) -> list[Question]:
    """A fold comes as a skill of its own, and is left out: it would pad the mark and the pace."""
    return [question for question in SKILLS[part.skill].pose(request) if question.skill == part.skill]
