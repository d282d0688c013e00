"""The ladder: each game's levels, what passes them, and when a trainee is ready to deal that game.

A level is passed by its own answers alone, and stays passed. Ready is judged on the latest answers, and can lapse.
Give these functions all of a trainee's answers: `log.standings` does, while a sitting remembers only the latest.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from statistics import median
from typing import Literal, NamedTuple

from casino_trainer.engine.paytable import title
from casino_trainer.games import DEFAULT_GAME, AnyGame, find_game
from casino_trainer.training.dealing.deal_round import FEWEST_SEATS, DealRound
from casino_trainer.training.drills.game_quiz import GameQuiz
from casino_trainer.training.question import Mode, Past, Question
from casino_trainer.training.skills import skills_among, table_skill
from casino_trainer.training.slope import SlopeStep, slope, steps_earned
from casino_trainer.training.weak_spots import still_to_prove

Status = Literal["not started", "progressing", "stuck", "ready"]

# What a full table does not ask, or asks too seldom. Ready takes every topic of these drills as well.
_PROVED_APART = ("recall_pays", "procedure_call", "qualify", "who_acts", "cut_pots")
_PROOF = 8  # someone who is wrong 6 times in 10 opens with a run this long once in 1,500 tries
_TRIAL = 4  # runs of a level's length without progress, before a trainee counts as stuck
# The cashier's side of the job is the same in every game, checking a table is the floor's work, and Ready is judged
# on the house's own placard.
_OFF_THE_LADDER = ("buy_in", "colour_up", "check_fill", "check_table", "changed_placard")
_CHIP_WORK = ("read_stack", "build_payout")  # in the order taught, once the game itself is known
_AFTER_THE_TABLE = ("procedure_call",)  # what is irregular is learnt once the routine is
# By the slowest pace that they suit: the run, those of it that must be right, and the run that tests out.
_RUNS = ((5_000, (30, 27, 12)), (10_000, (20, 18, 10)))
_SLOW_RUN = (15, 14, 8)
# One run of whole rounds could come by luck, so Ready looks further back.
_ROUNDS_FOR_READY, _ROUNDS_LATELY, _ROUNDS_SHARE = 12, 20, 0.8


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
    seats: int | None = None  # None leaves it to the skill
    topic: str | None = None  # one to dwell on, when the trainee has asked to practise it

    @property
    def goal(self) -> str:
        right = "rounds right" if self.skill.whole_round else "right"
        if not self.pace_ms:
            return f"{self.needed} {right} of {self.answers}"
        pace = _seconds(self.pace_ms)
        return f"{self.needed} {right} of {self.answers}, or {self.test_out} in a row, in {pace} each"

    @property
    def passed_words(self) -> str:
        return f"✓ Level {self.number} of {self.game.name} is passed: {self.title}."

    @property
    def can_lapse(self) -> bool:
        """Whether Ready takes the latest answers here to be up to the standard still."""
        return self.mode == "table" and self.pace_ms is not None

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

    def holds_for(self, answers: Sequence[Past]) -> bool:
        """Whether these answers are all that Ready takes of a level that can lapse."""
        if self.skill.whole_round and (
            len(answers) < _ROUNDS_FOR_READY or _share(answers[-_ROUNDS_LATELY:]) < _ROUNDS_SHARE
        ):
            return False
        return self.is_met_by(answers)


class LatestRun(NamedTuple):
    """The latest answers at a level, as many as it is judged on."""

    right: int
    answers: int
    median_ms: float
    eased: int = 0  # answers on the gentle slope, which are no part of the run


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


def drills(game: AnyGame) -> list[type[Question]]:
    """Every short drill of a game, on the ladder or off it."""
    table = table_skill(game)
    return [skill for skill in skills_among([game]) if skill.blurb and skill is not table]


@cache
def _levels(game_id: str) -> tuple[Level, ...]:
    """Read, rule, work out, cut the chips; settle a table; know the procedure; deal; then do both unguided."""
    game = find_game(game_id)
    table, deals = table_skill(game), DealRound.suits(game)
    short = {skill.skill: skill for skill in drills(game)}

    def drill(skill: type[Question]) -> Level:
        run = next((run for slowest, run in _RUNS if skill.pace_ms <= slowest), _SLOW_RUN)
        # A weak spot in a game's own rules, or in chips, could hide among the right answers of a full table.
        proof = _PROOF if skill.skill in (*_PROVED_APART, *_CHIP_WORK) or issubclass(skill, GameQuiz) else 0
        return Level(game, 0, skill.title, skill, "drill", *run, skill.pace_ms, proof=proof)

    first = [name for name in short if name not in (*_OFF_THE_LADDER, *_CHIP_WORK, *_AFTER_THE_TABLE)]
    ladder = [drill(short[name]) for name in (*first, *_CHIP_WORK) if name in short]
    ladder.append(Level(game, 0, "A full table", table, "table", 30, 27, 12, None))
    ladder += [drill(short[name]) for name in _AFTER_THE_TABLE if name in short]
    if deals:
        seats = min(FEWEST_SEATS, game.seats[-1])
        ladder.append(Level(game, 0, "Deal a round", DealRound, "table", 5, 4, 3, None, seats=seats))
    guided = game.pay_form is None  # with no bets to pay, there is no order of bets to be guided through
    ladder.append(Level(game, 0, "A full table at pace", table, "table", 40, 38, 20, table.pace_ms, guided, _PROOF))
    if deals:
        ladder.append(Level(game, 0, "Deal on your own", DealRound, "table", 10, 8, 5, DealRound.pace_ms, False))
    return tuple(level._replace(number=number) for number, level in enumerate(ladder, start=1))


def level_for(game: AnyGame, skill: type[Question] | None, topic: str | None) -> Level:
    """The level at which to practise a skill, dwelling on a topic.

    A drill that is off the ladder gets a level numbered 0. Any other skill is part of a full table.
    """
    ladder = levels(game)
    level = next((level for level in ladder if level.skill is skill), None)
    if not level and skill and skill in drills(game):
        level = Level(game, 0, skill.title, skill, "drill", *_SLOW_RUN, skill.pace_ms)
    level = level or next(level for level in ladder if level.mode == "table")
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
        self._traps = frozenset(table_skill(game).topics(game))
        self._levels_of: dict[str, list[Level]] = {}
        for level in self.levels:
            self._levels_of.setdefault(level.skill.skill, []).append(level)
        self._answers: dict[int, list[Past]] = {level.number: [] for level in self.levels}
        self._tries: dict[int, list[Past]] = {level.number: [] for level in self.levels}  # the eased too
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
        if past.topic == "folded" or past.hinted:
            return None
        if not past.eased and self._casts_doubt(past):
            self._marks[past.topic].append(past.right)
        for level in self._levels_of.get(past.skill, ()):
            if not level.counts(past):
                continue
            self._tries[level.number].append(past)
            if not past.eased:
                (answers := self._answers[level.number]).append(past)
                if level.number not in self.ticks and level.is_met_by(answers):
                    self.ticks.add(level.number)
                    passed = level
        return passed

    def has_passed(self, skill: str) -> bool:
        return any(level.number in self.ticks for level in self._levels_of.get(skill, ()))

    def slope_step(self, level: Level) -> SlopeStep | None:
        """Where a beginner is on the way up to a level's real questions. None is the top."""
        if level.number in self.ticks or level.number not in self._tries or level.can_lapse:
            return None
        steps, earned = slope(level.game, level.skill), steps_earned(level.skill, self._tries[level.number])
        return steps[earned] if earned < len(steps) else None

    def _casts_doubt(self, past: Past) -> bool:
        """A whole round can go wrong anywhere, so it says nothing of the one hand that was dealt on purpose."""
        if past.skill == DealRound.skill:
            return past.topic not in self._traps
        return past.skill not in _PROVED_APART or past.skill in _AFTER_THE_TABLE

    def unproved(self, level: Level) -> dict[str, int]:
        """The topics that Ready still takes at a level, and the right answers in a row that each is short of."""
        marks: dict[str, list[bool]] = {topic: [] for topic in level.topics}
        for past in self._answers[level.number]:
            if past.topic in marks:
                marks[past.topic].append(past.right)
        short = {topic: still_to_prove(own, level.proof) for topic, own in marks.items()}
        if level.mode == "table" or level.skill.skill in _AFTER_THE_TABLE:
            short = {topic: max(own, still_to_prove(self._marks[topic], 0)) for topic, own in short.items()}
        return {topic: count for topic, count in short.items() if count}

    def standing(self) -> Standing:
        ladder, top, answers = self.levels, self.levels[-1], self._answers
        unproved = {level: short for level in ladder if (short := self.unproved(level))}
        topics = sum(len(level.topics) for level in ladder)
        proved = topics - sum(map(len, unproved.values()))
        unpassed = [level for level in ladder if level.number not in self.ticks]
        lapsed = [level for level in ladder if level.can_lapse and not level.holds_for(answers[level.number])]
        status: Status = "progressing" if self._started else "not started"
        if not unpassed and unproved:
            level, short = next(iter(unproved.items()))
            progress, advice = proved / topics, _proving_advice(level, short)
            if any(_is_stuck_on(topic, answers[level.number]) for topic in short):
                status, advice = "stuck", f"Ask your instructor. {advice}"
        elif not unpassed and not lapsed:
            level, progress, status = top, 1.0, "ready"
            advice = f"Ready for an exam in {top.game.name}. Deal a few tables each day to stay at pace."
        else:
            level, *_ = open_levels = unpassed or lapsed
            # A trainee may be toiling at a higher level than the one that they should be on.
            busiest = max(
                reversed(open_levels), key=lambda at: answers[at.number][-1].at if answers[at.number] else 0
            )
            stuck, run = _is_stuck(busiest, answers[busiest.number]), answers[level.number][-level.answers :]
            progress, advice = _progress(level, run), _advice(level, run, stuck and busiest.skill is level.skill)
            status = "stuck" if stuck else status
            if not run and (step := self.slope_step(level)) and self._tries[level.number]:
                advice = f"Keep going in “{level.title}”: you have come as far as {step.brings}."
            elif not unpassed and level.is_met_by(answers[level.number]):
                advice = _more_rounds(level, answers[level.number])
        runs = tuple(self.latest_run(each) for each in ladder)
        return Standing(level, ladder, tuple(sorted(self.ticks)), runs, proved, topics, progress, advice, status)

    def latest_run(self, level: Level) -> LatestRun:
        answers = self._answers[level.number]
        run, eased = answers[-level.answers :], len(self._tries[level.number]) - len(answers)
        return LatestRun(sum(past.right for past in run), len(run), _median_ms(run) if run else 0, eased)


def _is_run(answers: Sequence[Past], size: int, needed: int, pace_ms: int | None) -> bool:
    if len(run := answers[-size:]) < size or sum([past.right for past in run]) < needed:
        return False
    return pace_ms is None or 2 * sum([past.ms <= pace_ms for past in run]) > size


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


def _more_rounds(level: Level, answers: Sequence[Past]) -> str:
    lately = answers[-_ROUNDS_LATELY:]
    need = f"at least {_ROUNDS_FOR_READY} rounds in “{level.title}”, with {_ROUNDS_SHARE:.0%} of the latest right"
    return f"Ready takes {need}: you have {sum(past.right for past in lately)} of {len(lately)}."


def _advice(level: Level, run: Sequence[Past], stuck: bool) -> str:
    name = f"“{level.title}”"
    if not run:
        return f"Start {name}{'' if level.guided else ', unguided'}: get {level.goal}."
    missed = Counter(past.topic for past in run if not past.right)
    if missed.total() > level.answers - level.needed:
        worst = "" if level.skill.whole_round else title(missed.most_common(1)[0][0]).lower()
        cure = "Ask your instructor to go over" if stuck else "Slow down, and watch for"
        cure = f"{cure} “{worst}”" if worst else "Read the working after each mistake"
        score = f"{len(run) - missed.total()} of your last {len(run)} are right in {name}"
        return f"{cure}: {score}, and you need {level.needed} of {level.answers}."
    if len(run) < level.answers:
        return f"Keep going in {name}: get {level.goal}."
    now, aim = _seconds(_median_ms(run)), _seconds(level.pace_ms or 0)
    return f"You are accurate in {name}; now use the keys to bring {now} each under {aim}."


def _share(answers: Sequence[Past]) -> float:
    return sum(past.right for past in answers) / len(answers)


def _median_ms(answers: Sequence[Past]) -> float:
    return median([past.ms for past in answers])


def _seconds(ms: float) -> str:
    return f"{round(ms / 1000, 1):g} s"
