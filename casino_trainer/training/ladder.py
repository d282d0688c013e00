"""The ladder: each game's levels, what passes them, and when a trainee is ready to deal that game.

A level is passed by its own answers alone, and stays passed. Ready is judged on the latest answers, and can lapse.
Give these functions all of a trainee's answers: `log.standings` does, while a sitting remembers only the latest.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from statistics import median
from typing import Literal, NamedTuple

from casino_trainer.engine.paytable import title
from casino_trainer.games import DEFAULT_GAME, AnyGame, find_game, rules_for
from casino_trainer.training.course import Clock, Course, adaptive_course
from casino_trainer.training.question import Mode, Past, Question, Request
from casino_trainer.training.skills import SKILLS, table_skill
from casino_trainer.training.weak_spots import still_to_prove

Status = Literal["not started", "progressing", "stuck", "ready"]

# What a full table does not ask, or asks too seldom. Ready takes every topic of these drills as well.
_PROVED_APART = ("recall_pays", "procedure_call", "qualify", "who_acts", "cut_pots")
_PROOF = 8  # someone who is wrong 6 times in 10 opens with a run this long once in 1,500 tries
_TRIAL = 4  # runs of a level's length without progress, before a trainee counts as stuck
_PROVING_SEATS = 3


class Level(NamedTuple):
    game: AnyGame
    number: int  # from 1
    title: str
    skill: type[Question]
    mode: Mode
    answers: int  # the run of answers on which it is judged
    needed: int  # how many of them must be right
    test_out: int  # this many in a row, right and at the skill's pace, pass it too
    pace_ms: int | None  # the time within which most of the run must come
    guided: bool = True
    proof: int = 0  # for Ready, the right answers in a row that each topic takes; 0 if it is proved elsewhere
    topic: str | None = None  # one to dwell on, when the trainee has asked to practise it

    @property
    def goal(self) -> str:
        if not self.pace_ms:
            return f"{self.needed} right in a run of {self.answers}"
        return (
            f"{self.needed} right of {self.answers}, or {self.test_out} in a row, in {_seconds(self.pace_ms)} each"
        )

    @property
    def topics(self) -> list[str]:
        """What Ready takes at this level. A fold is left out, unless a bet outlives it and so a drill asks it."""
        drills = (level.skill for level in levels(self.game) if level.mode == "drill")
        topics = self.skill.topics(self.game) if self.proof else ()
        return [t for t in topics if t != "folded_hand" or any(t in drill.topics(self.game) for drill in drills)]

    def counts(self, past: Past) -> bool:
        """Whether an answer in the level's game and skill is evidence for it."""
        return self.guided or not past.guided or past.mode == "exam"

    def is_met_by(self, answers: Sequence[Past]) -> bool:
        """Whether the latest of these answers meet the goal."""
        return _is_run(answers, self.test_out, self.test_out, self.skill.pace_ms) or _is_run(
            answers, self.answers, self.needed, self.pace_ms
        )

    def course(self, request: Request, clock: Clock = time.time) -> Course:
        """Practice for this level, and once it is passed, what Ready still takes. `request` is for its game."""
        request = request._replace(guided=self.guided)
        adaptive = adaptive_course(self.skill, request, clock)

        def deal(history: Sequence[Past]) -> Sequence[Question]:
            topics = self._aims(history, request)
            return self._pose(request, request.chance.choice(topics)) if topics else adaptive(history)

        return deal

    def _aims(self, history: Sequence[Past], request: Request) -> list[str]:
        # A drill mixes other topics in, so that its answer cannot be foreseen. A table's other seats do that.
        if not (self.proof or self.topic) or (self.mode == "drill" and request.chance.one_in(3)):
            return []
        if self.topic:
            return [self.topic]
        climb = Climb(self.game, history)
        last = history[-1].topic if history and self.mode == "drill" else None
        return [topic for topic in climb.unproved(self) if topic != last] if self.number in climb.ticks else []

    def _pose(self, request: Request, topic: str) -> Sequence[Question]:
        seats = request.seats if self.guided else request.seats or min(_PROVING_SEATS, self.game.seats[-1])
        request = request._replace(topic=topic, seats=seats)
        questions = self.skill.pose(request)
        if any(question.topic == topic for question in questions):
            return questions
        # Ready means the same in every house, so a line or a floor call that this one lacks comes from the default.
        return self.skill.pose(request._replace(rules=rules_for(self.game)))


class LatestRun(NamedTuple):
    """The latest answers at a level, as many as it is judged on."""

    right: int
    answers: int
    median_ms: float


class Standing(NamedTuple):
    level: Level  # the one to work on; the top one for a trainee who is ready
    levels: tuple[Level, ...]
    ticks: tuple[int, ...]  # the numbers of the levels that are passed
    runs: tuple[LatestRun, ...]  # one for each level
    proved: int  # of the `topics` that Ready takes
    topics: int
    progress: float  # from 0 to 1: in `level`, or once every level is passed, towards Ready
    advice: str
    status: Status

    @property
    def game(self) -> AnyGame:
        return self.level.game

    @property
    def passed(self) -> int:
        return len(self.ticks)


def levels(game: AnyGame) -> tuple[Level, ...]:
    return _levels(game.id)


@cache
def _levels(game_id: str) -> tuple[Level, ...]:
    game = find_game(game_id)
    table = table_skill(game)
    drills = [skill for skill in SKILLS.values() if skill.blurb and skill is not table and skill.suits(game)]
    ladder = [
        Level(game, number, skill.title, skill, "drill", 30, 27, 12, skill.pace_ms, proof=proof)
        for number, skill in enumerate(drills, start=1)
        for proof in [_PROOF if skill.skill in _PROVED_APART else 0]
    ]
    number = len(ladder) + 1
    guided = game.pay_form is None  # with no bets to pay, there is no order of bets to be guided through
    return (
        *ladder,
        Level(game, number, "A full table", table, "table", 30, 27, 12, None),
        Level(
            game,
            number + 1,
            "A full table at pace",
            table,
            "table",
            40,
            38,
            20,
            table.pace_ms,
            guided,
            _PROOF,
        ),
    )


def level_for(game: AnyGame, skill: type[Question] | None, topic: str | None) -> Level:
    """The level at which to practise a skill, dwelling on a topic. One with no level is part of a full table."""
    ladder = levels(game)
    level = next((level for level in ladder if level.skill is skill), ladder[-2])
    return level._replace(topic=topic if topic in level.skill.topics(game) else None)


def standing(history: Sequence[Past], game: AnyGame | str | None = None) -> Standing:
    """Where a trainee stands in a game, or in the one that they have dealt most. `history` is oldest first."""
    game = game or next(iter(games_dealt(history)), DEFAULT_GAME)
    return Climb(find_game(game) if isinstance(game, str) else game, history).standing()


def games_dealt(history: Iterable[Past]) -> list[str]:
    """The most dealt first."""
    return [game for game, _ in Counter(past.game for past in history if past.mode != "play").most_common()]


class Climb:
    """One trainee's way up one game's ladder, an answer at a time."""

    def __init__(self, game: AnyGame, history: Iterable[Past] = ()) -> None:
        self.levels, self._game, self._started = levels(game), game.id, False
        self.ticks: set[int] = set()
        self._levels_of: dict[str, list[Level]] = {}
        for level in self.levels:
            self._levels_of.setdefault(level.skill.skill, []).append(level)
        self._answers: dict[int, list[Past]] = {level.number: [] for level in self.levels}
        # By topic, at the table and in the drills that lead to it: a hand misread in one is in doubt in all.
        self._marks: dict[str, list[bool]] = defaultdict(list)
        for past in history:
            self.add(past)

    def add(self, past: Past) -> Level | None:
        """Count one more answer, and give the level that it has just passed, if any."""
        if past.game != self._game or past.mode == "play":
            return None
        self._started, passed = True, None
        # A folded seat is over in a moment, and would flatter both the mark and the pace.
        if past.topic == "folded":
            return None
        if past.skill not in _PROVED_APART:
            self._marks[past.topic].append(past.right)
        for level in self._levels_of.get(past.skill, ()):
            if level.counts(past):
                (answers := self._answers[level.number]).append(past)
                if level.number not in self.ticks and level.is_met_by(answers):
                    self.ticks.add(level.number)
                    passed = level
        return passed

    def unproved(self, level: Level) -> dict[str, int]:
        """The topics that Ready still takes at a level, and the right answers in a row that each is short of."""
        marks: dict[str, list[bool]] = {topic: [] for topic in level.topics}
        for past in self._answers[level.number]:
            if past.topic in marks:
                marks[past.topic].append(past.right)
        short = {topic: still_to_prove(own, level.proof) for topic, own in marks.items()}
        if level.mode == "table":
            short = {topic: max(own, still_to_prove(self._marks[topic], 0)) for topic, own in short.items()}
        return {topic: count for topic, count in short.items() if count}

    def standing(self) -> Standing:
        ladder, top, answers = self.levels, self.levels[-1], self._answers
        unproved = {level: short for level in ladder if (short := self.unproved(level))}
        topics = sum(len(level.topics) for level in ladder)
        proved = topics - sum(map(len, unproved.values()))
        unpassed = [level for level in ladder if level.number not in self.ticks]
        status: Status = "progressing" if self._started else "not started"
        if not unpassed and unproved:
            level, short = next(iter(unproved.items()))
            progress, advice = proved / topics, _proving_advice(level, short)
            if any(_is_stuck_on(topic, answers[level.number]) for topic in short):
                status, advice = "stuck", f"Ask your instructor. {advice}"
        elif not unpassed and top.is_met_by(answers[top.number]):
            level, progress, status = top, 1.0, "ready"
            advice = f"Ready for an exam in {top.game.name}. Deal a few tables each day to stay at pace."
        else:
            level, *_ = open_levels = unpassed or [top]
            # A trainee may be toiling at a higher level than the one that they should be on.
            busiest = max(
                reversed(open_levels), key=lambda at: answers[at.number][-1].at if answers[at.number] else 0
            )
            stuck, run = _is_stuck(busiest, answers[busiest.number]), answers[level.number][-level.answers :]
            progress, advice = _progress(level, run), _advice(level, run, stuck and busiest.skill is level.skill)
            status = "stuck" if stuck else status
        runs = tuple(_latest_run(answers[each.number][-each.answers :]) for each in ladder)
        return Standing(level, ladder, tuple(sorted(self.ticks)), runs, proved, topics, progress, advice, status)


def _is_run(answers: Sequence[Past], size: int, needed: int, pace_ms: int | None) -> bool:
    if len(run := answers[-size:]) < size or sum([past.right for past in run]) < needed:
        return False
    return pace_ms is None or 2 * sum([past.ms <= pace_ms for past in run]) > size


def _latest_run(run: Sequence[Past]) -> LatestRun:
    return LatestRun(sum(past.right for past in run), len(run), _median_ms(run) if run else 0)


def _progress(level: Level, run: Sequence[Past]) -> float:
    if not run:
        return 0.0
    share = min(1.0, sum(past.right for past in run) / level.needed)
    speed = min(1.0, level.pace_ms / max(1, _median_ms(run))) if level.pace_ms else 1.0
    return min(0.99, share * speed)


def _is_stuck(level: Level, answers: Sequence[Past]) -> bool:
    """A long spell at a level, in which whatever falls short of the standard has not improved."""
    spell = answers[-_TRIAL * level.answers :]
    if len(spell) < _TRIAL * level.answers or any(level.is_met_by(spell[:end]) for end in range(1, len(spell) + 1)):
        return False
    earlier, later = spell[: len(spell) // 2], spell[len(spell) // 2 :]
    if _share(later) < level.needed / level.answers:
        return _share(later) < _share(earlier) + 0.05
    return _median_ms(later) > 0.9 * _median_ms(earlier)


def _is_stuck_on(topic: str, answers: Sequence[Past]) -> bool:
    """Thirty tries at a topic, and still a third of the last fifteen wrong."""
    tries = [past for past in answers if past.topic == topic]
    return len(tries) >= 30 and _share(tries[-15:]) <= 2 / 3


def _proving_advice(level: Level, short: dict[str, int]) -> str:
    worst = max(short, key=short.__getitem__)
    others = f", with {len(short) - 1} more to prove after it" if len(short) > 1 else ""
    need = f"“{title(worst).lower()}” needs {short[worst]} more right in a row"
    return f"Every level is passed. To be ready, {need} in “{level.title}”{others}."


def _advice(level: Level, run: Sequence[Past], stuck: bool) -> str:
    name = f"“{level.title}”"
    if not run:
        return f"Start {name}{'' if level.guided else ', unguided'}: get {level.goal}."
    missed = Counter(past.topic for past in run if not past.right)
    if missed.total() > level.answers - level.needed:
        worst = title(missed.most_common(1)[0][0]).lower()
        cure = "Ask your instructor to go over" if stuck else "Slow down, and watch for"
        cure = f"{cure} “{worst}”" if worst else "Read the working after each mistake"
        score = f"{len(run) - missed.total()} of your last {len(run)} are right in {name}"
        return f"{cure}: {score}, and you need {level.needed} of {level.answers}."
    if len(run) < level.answers:
        return f"Keep going in {name}: get {level.goal}."
    now, aim = _seconds(_median_ms(run)), _seconds(level.pace_ms or 0)
    return f"You are accurate in {name}; now use the keys to bring {now} an answer under {aim}."


def _share(answers: Sequence[Past]) -> float:
    return sum(past.right for past in answers) / len(answers)


def _median_ms(answers: Sequence[Past]) -> float:
    return median([past.ms for past in answers])


def _seconds(ms: float) -> str:
    return f"{round(ms / 1000, 1):g} s"
