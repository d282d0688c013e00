"""The ladder: each game's levels, from reading hands to a full table at pace, and where a trainee stands."""

import time
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from statistics import median
from typing import Literal, NamedTuple

from casino_trainer.engine.paytable import title
from casino_trainer.games import DEFAULT_GAME, AnyGame, find_game
from casino_trainer.training.course import Clock, Course, adaptive_course
from casino_trainer.training.question import Mode, Past, Question, Request
from casino_trainer.training.skills import SKILLS, table_skill

Status = Literal["ready", "progressing", "stuck"]

# The drills on the way up, and whether each takes in all those before it. A game gets the ones that suit it.
_DRILLS = (
    ("name_hand", True),
    ("pick_winners", True),
    ("qualify", False),
    ("take_push_pay", True),
    ("recall_pays", False),
    ("bonus_amount", True),
    ("build_payout", False),
    ("procedure_call", False),
    ("who_acts", False),
    ("reshuffle", False),
    ("cut_pots", False),
    ("split_pot", False),
    ("match_pot", False),
)
_TRIAL = 4  # runs of a level's length without progress, before a trainee counts as stuck


class Level(NamedTuple):
    game: AnyGame
    number: int  # from 1
    title: str
    skill: type[Question]
    mode: Mode
    answers: int  # the run of answers on which it is judged
    pass_mark: int  # percent
    pace_ms: int | None  # the time within which half of the run must come
    guided: bool = True
    stands_for_lower: bool = True

    @property
    def goal(self) -> str:
        pace = f", in {_seconds(self.pace_ms)} each" if self.pace_ms else ""
        return f"{self.needed} right in a run of {self.answers}{pace}"

    @property
    def needed(self) -> int:
        return -(-self.answers * self.pass_mark // 100)

    def course(self, request: Request, clock: Clock = time.time) -> Course:
        """Practice for this level. `request` must be for the level's game."""
        return adaptive_course(self.skill, request._replace(guided=self.guided), clock)


class Standing(NamedTuple):
    level: Level  # the one to work on; the top one for a trainee who is ready
    levels: tuple[Level, ...]
    passed: int  # how many levels are behind the trainee
    progress: float  # in `level`, from 0 to 1
    advice: str
    status: Status


def levels(game: AnyGame) -> tuple[Level, ...]:
    ladder: list[Level] = []
    for name, takes_in in _DRILLS:
        if (skill := SKILLS.get(name)) and skill.suits(game):
            # The early levels ask for right before fast, so they allow half as long again.
            pace, answers = skill.pace_ms * 3 // 2, 30 if takes_in else 20
            ladder.append(
                Level(game, len(ladder) + 1, skill.title, skill, "drill", answers, 90, pace, True, takes_in)
            )
    table, number = table_skill(game), len(ladder) + 1
    guided = game.kind != "house"  # a pot game's showdown has no order of bets to be guided through
    return (
        *ladder,
        Level(game, number, "A full table", table, "table", 30, 90, None),
        Level(game, number + 1, "A full table at pace", table, "table", 40, 95, table.pace_ms, guided),
    )


def standing(history: Sequence[Past], game: AnyGame | str | None = None) -> Standing:
    """Where a trainee stands in a game, or in the one that they have dealt most. `history` is oldest first."""
    if game is None:
        dealt = Counter([past.game for past in history if past.mode != "play"])
        game = max(dealt, key=dealt.__getitem__, default=DEFAULT_GAME)
    ladder = levels(find_game(game) if isinstance(game, str) else game)
    top, answers = ladder[-1], _by_level(history, ladder)
    if _has_run(top, answers[top.number][-top.answers :]):
        advice = f"Ready for an exam in {top.game.name}. Deal a few tables each day to stay at pace."
        return Standing(top, ladder, len(ladder), 1.0, advice, "ready")
    # Readiness is judged on the latest answers alone. The levels below stay passed.
    open_levels = [top]
    for level in reversed(ladder):
        if not _has_run(level, answers[level.number]):
            open_levels.append(level)
        elif level.stands_for_lower:
            break
    level = open_levels[-1]
    run = answers[level.number][-level.answers :]
    # A trainee may be toiling at a higher level than the one that they should be on.
    busiest = max(reversed(open_levels), key=lambda at: answers[at.number][-1].at if answers[at.number] else 0)
    stuck = _is_stuck(busiest, answers[busiest.number])
    advice = _advice(level, run, stuck and busiest.skill is level.skill)
    return Standing(
        level, ladder, level.number - 1, _progress(level, run), advice, "stuck" if stuck else "progressing"
    )


def _by_level(history: Sequence[Past], ladder: Sequence[Level]) -> dict[int, list[Past]]:
    game = ladder[0].game.id
    by_skill: dict[str, list[Past]] = {level.skill.skill: [] for level in ladder}
    for past in history:
        # A folded seat is over in a moment, and would flatter both the mark and the pace.
        if past.game == game and past.skill in by_skill and past.topic != "folded":
            by_skill[past.skill].append(past)
    return {
        level.number: by_skill[level.skill.skill]
        if level.guided
        else [past for past in by_skill[level.skill.skill] if not past.guided or past.mode == "exam"]
        for level in ladder
    }


def _has_run(level: Level, answers: Sequence[Past]) -> bool:
    """Whether any run of these answers meets the level's standard."""
    size, needed, pace = level.answers, level.needed, level.pace_ms
    right = list(accumulate([past.right for past in answers], initial=0))
    starts = [start for start in range(len(answers) - size + 1) if right[start + size] - right[start] >= needed]
    if not starts or pace is None:
        return bool(starts)
    quick = list(accumulate([past.ms <= pace for past in answers], initial=0))
    return any(2 * (quick[start + size] - quick[start]) > size for start in starts)


def _progress(level: Level, run: Sequence[Past]) -> float:
    if not run:
        return 0.0
    share = min(1.0, sum(past.right for past in run) / level.needed)
    speed = min(1.0, level.pace_ms / max(1, _median_ms(run))) if level.pace_ms else 1.0
    return min(0.99, share * speed)


def _is_stuck(level: Level, answers: Sequence[Past]) -> bool:
    """A long spell at a level, in which whatever falls short of the standard has not improved."""
    spell = answers[-_TRIAL * level.answers :]
    if len(spell) < _TRIAL * level.answers or _has_run(level, spell):
        return False
    earlier, later = spell[: len(spell) // 2], spell[len(spell) // 2 :]
    if _percent(later) < level.pass_mark:
        return _percent(later) < _percent(earlier) + 5
    return _median_ms(later) > 0.9 * _median_ms(earlier)


def _advice(level: Level, run: Sequence[Past], stuck: bool) -> str:
    name = f"“{level.title}”"
    if not run:
        return f"Start {name}{'' if level.guided else ', unguided'}: get {level.goal}."
    missed = Counter(past.topic for past in run if not past.right)
    if missed.total() > level.answers - level.needed:
        worst = title(missed.most_common(1)[0][0]).lower()
        cure = "Ask your instructor to go over" if stuck else "Slow down, and watch for"
        cure = f"{cure} “{worst}”" if worst else "Read the working after each mistake"
        return f"{cure}: you are at {_percent(run):.0f}% in {name}, and need {level.pass_mark}%."
    if len(run) < level.answers:
        return f"Keep going in {name}: {level.answers - len(run)} more to make a run of {level.answers}."
    now, aim = _seconds(_median_ms(run)), _seconds(level.pace_ms or 0)
    return f"You are accurate in {name}; now use the keys to bring {now} an answer under {aim}."


def _percent(answers: Sequence[Past]) -> float:
    return 100 * sum(past.right for past in answers) / len(answers)


def _median_ms(answers: Sequence[Past]) -> float:
    return median([past.ms for past in answers])


def _seconds(ms: float) -> str:
    return f"{round(ms / 1000, 1):g} s"
