"""A sample class: simulated learners who practise for some weeks and sit exams."""

from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import accumulate, pairwise
from typing import NamedTuple

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.core.progress import Progress, unwatched
from casino_trainer.engine import paytable
from casino_trainer.engine.table_rules import House, Rules
from casino_trainer.games import DEFAULT_GAME, AnyGame, all_games, find_game
from casino_trainer.log import learners
from casino_trainer.log.learners import Learner
from casino_trainer.log.log_errors import LogError
from casino_trainer.log.rows import AnswerRow, Marks, marks_of, store_deal
from casino_trainer.log.store import Log
from casino_trainer.training.exams import set_exam
from casino_trainer.training.ladder import Climb
from casino_trainer.training.question import Attempt, InputMethod, Mode, Past, Question, Request
from casino_trainer.training.skills import SKILLS, table_skill

MAX_TRAINEES = 10_000
MAX_ANSWERS = 20_000_000
_DAYS, _DAY = 42, 86_400
_EXAM_LENGTH = 20
# Exercises kept for each skill: learners draw on these, since dealing and grading every answer would take an hour.
_MAIN_POOL, _OTHER_POOL = 80, 4
_CLIMBING = 0.5  # the share of the course after which learners work at what the ladder asks of them
_MOST_CLIMBED = 4000, 100_000  # answers a learner, and in all: following the ladder would slow a larger sample


class _Graded(NamedTuple):
    """A question with its right answer and a few slips, each graded once."""

    right: Marks
    slips: list[Marks]
    pace_ms: int
    has_amounts: bool


class _Plan(NamedTuple):
    at: float
    number: int  # of the learner
    answers: int
    done: float  # the share of their course that is behind them
    exam: bool


def sample(log: Log, trainees: int, answers: int, progress: Progress = unwatched, seed: int | None = None) -> None:
    """Fill a new log with exactly `answers` simulated answers and mark it as a sample, or leave it as it was."""
    if not 1 <= trainees <= MAX_TRAINEES:
        raise InputError(f"A sample has 1 to {MAX_TRAINEES:,} trainees.")
    if not 0 <= answers <= MAX_ANSWERS:
        raise InputError(f"A sample has 0 to {MAX_ANSWERS:,} answers.")
    with log.writing():
        if log.value("SELECT 1 FROM answers LIMIT 1"):
            raise LogError(f"The log {log.path} has answers in it. A sample needs a new log of its own.")
        if log.trainees(archived=True) and not log.is_sample:
            raise LogError(f"The log {log.path} has real people in it. A sample needs a new log of its own.")
        log.set_setting("sample", True)
        _School(log, Chance(seed)).teach(trainees, answers, progress)
    progress(1.0)


class _School:
    def __init__(self, log: Log, chance: Chance) -> None:
        self._log, self._chance, self._players = log, chance, Players()
        self._main = find_game(DEFAULT_GAME)
        self._games = [game for game in all_games() if table_skill(game).suits(game)]
        self._pools: dict[tuple[str, str, bool, str | None], list[list[_Graded]]] = {}
        self._climbs: dict[int, Climb] = {}
        self._exam = set_exam(
            "Sample sign-off",
            [(self._main, self._rules(self._main, default=True).paytable)],
            House(),
            chance,
            self._players,
            length=_EXAM_LENGTH,
            pass_mark=90,
        )
        self._paper: list[_Graded] = []

    def teach(self, trainees: int, answers: int, progress: Progress) -> None:
        log, chance = self._log, self._chance
        log.add_exam(self._exam)
        listed = [(learners.name(number), f"SIM{number + 1:04}") for number in range(trainees)]
        by_id = {person.employee_id: person.id for group in log.import_class(listed) for person in group}
        ids = [by_id[employee_id] for _, employee_id in listed]
        skills = [skill.skill for skill in _drills(self._main)] or [table_skill(self._main).skill]
        topics = table_skill(self._main).topics(self._main)
        people = [Learner.draw(chance, skills, topics) for _ in ids]
        effort = list(accumulate((2 + chance.below(4) for _ in ids), initial=0))
        shares = (b * answers // effort[-1] - a * answers // effort[-1] for a, b in pairwise(effort))
        if answers <= min(_MOST_CLIMBED[0] * trainees, _MOST_CLIMBED[1]):
            self._climbs = {number: Climb(self._main) for number in range(trainees)}
        done = 0
        for plan in merge(*(self._plans(number, share) for number, share in enumerate(shares))):
            self._sit(ids[plan.number], people[plan.number], plan)
            done += plan.answers
            progress(0.95 * done / answers)
        for number, trainee_id in enumerate(ids):
            log.keep_standing(trainee_id)
            progress(0.95 + 0.05 * number / trainees)

    def _plans(self, number: int, answers: int) -> Iterator[_Plan]:
        """One learner's sittings in order of time, with an exam halfway and another near the end."""
        chance, done, at = self._chance, 0, self._log.clock() - (_DAYS + 1) * _DAY
        exams = [0.5, 0.9] if answers >= 10 * _EXAM_LENGTH else [0.5] * (answers >= 2 * _EXAM_LENGTH)
        longest = max(8, min(60, answers // 12))
        while done < answers:
            exam = bool(exams) and done + longest > exams[0] * answers
            if exam:
                exams.pop(0)
                size = chance.below(_EXAM_LENGTH) if chance.one_in(12) else _EXAM_LENGTH  # some walk away
            else:
                size = longest // 2 + chance.below(longest // 2 + 1)
            size = min(size, answers - done)
            span = _DAYS * _DAY * size / answers
            yield _Plan(at + span * chance.fraction() * 0.9, number, size, done / answers, exam)
            done, at = done + size, at + span

    def _sit(self, trainee_id: str, learner: Learner, plan: _Plan) -> None:
        chance, (slips, pace) = self._chance, learner.at(plan.done)
        climb = self._climbs.get(plan.number)
        if plan.exam:
            mode, questions = self._exam_paper()
        elif climb and (plan.done > _CLIMBING or chance.one_in(2)):
            mode, questions = self._next_level(climb)
        else:
            mode, questions = self._practice(plan.done)
        sitting_id = self._log.start_sitting(trainee_id, mode, plan.at, self._exam if plan.exam else None)
        uses_chips, at, rows = chance.fraction() < learner.chips, plan.at, []
        for position, question in zip(range(1, plan.answers + 1), questions, strict=False):
            weak = question.right.skill in learner.weak or question.right.topic in learner.weak
            marks = chance.choice(question.slips) if chance.fraction() < slips * (1 + 2 * weak) else question.right
            chips = uses_chips and question.has_amounts
            spread = 0.65 + chance.fraction() * (0.4 + chance.fraction())
            ms = round(question.pace_ms * pace * spread * (1 + 0.25 * weak) * (1 + 0.3 * chips))
            at += ms / 1000 + 2
            method: InputMethod = "chips" if chips else "typed"
            rows.append(AnswerRow(sitting_id, position, at, ms, method, marks))
            if climb:
                asked = (marks.game, marks.skill, marks.topic)
                climb.add(Past(*asked, mode, bool(marks.correct), ms, method, at, bool(marks.guided)))
        self._log.append(sitting_id, rows, ended_at=at)

    def _next_level(self, climb: Climb) -> tuple[Mode, Iterator[_Graded]]:
        level = climb.standing().level

        def questions() -> Iterator[_Graded]:
            while True:
                topics: list[str | None] = [*self._chance.shuffled(list(climb.unproved(level)))]
                for topic in topics or [None]:
                    yield from self._exercise(level.game, level.skill, level.guided, topic)

        return level.mode, questions()

    def _practice(self, done: float) -> tuple[Mode, Iterator[_Graded]]:
        """Drills give way to the full table as the course goes on, and the guide is dropped."""
        chance = self._chance
        game = chance.choice(self._games) if chance.one_in(4) else self._main
        if (drills := _drills(game)) and chance.fraction() > 0.25 + 0.6 * done:
            return "drill", self._questions(game, chance.choice(drills), guided=True)
        return "table", self._questions(game, table_skill(game), guided=done < 0.6)

    def _questions(self, game: AnyGame, skill: type[Question], guided: bool) -> Iterator[_Graded]:
        while True:
            yield from self._exercise(game, skill, guided, None)

    def _exercise(self, game: AnyGame, skill: type[Question], guided: bool, topic: str | None) -> list[_Graded]:
        chance, pool = self._chance, self._pools.setdefault((game.id, skill.skill, guided, topic), [])
        if len(pool) < (_MAIN_POOL if game is self._main and not topic else _OTHER_POOL):
            seats = 2 if topic and not guided else None
            if not topic and (topics := skill.topics(game)) and chance.one_in(2):
                topic = chance.choice(topics)
            request = Request(game, self._rules(game), chance, self._players, topic, seats, guided)
            pool.append(self._graded(skill.pose(request)))
        else:  # the one just used goes to the back, and is not drawn twice running
            pool.append(pool.pop(chance.below(len(pool) - 1)))
        return pool[-1]

    def _exam_paper(self) -> tuple[Mode, Iterator[_Graded]]:
        if not self._paper:
            course = self._exam.course(self._chance, self._players)
            while questions := course(()):
                self._paper += self._graded(questions)
        return "exam", iter(self._paper)

    def _graded(self, questions: Sequence[Question]) -> list[_Graded]:
        graded = []
        for question in questions:
            stored, key = store_deal(self._log, question.deal), question.key()
            answers = [key, *(learners.slip(question, self._chance) for _ in range(2))]
            right, *slips = (
                marks_of(Attempt(question, a, question.grade(a), 0, "typed", 0), stored) for a in answers
            )
            has_amounts = any(type(value) is int for value in key.values())
            graded.append(_Graded(right, slips, question.pace_ms, has_amounts))
        return graded

    def _rules(self, game: AnyGame, default: bool = False) -> Rules:
        if game.pay_form is None:
            return Rules()
        tables = paytable.built_in(game.pay_form)
        return Rules(tables[0] if default or self._chance.below(3) else self._chance.choice(tables))


def _drills(game: AnyGame) -> list[type[Question]]:
    return [skill for skill in SKILLS.values() if skill.blurb and skill.suits(game)]
