"""Whether a trainee is on course for an audition. It is an estimate, from the work left and their own practice."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from math import ceil, inf
from typing import Literal, NamedTuple

from casino_trainer.training.ladder import Level, Standing
from casino_trainer.training.question import Past

LESSON_MINUTES = 4
WEEK = 7
_BETWEEN_MS, _READING_MS, _LONGEST_MS = 2_000, 8_000, 300_000  # after an answer; after a mistake; of one answer
_RUNS_A_LEVEL = 3  # the warm-up and the runs that fall short, with the one that passes
_SLOWER = 1.5  # a learner's time, against the aim

type Outlook = Literal["ready", "on course", "behind", "too early to say", "date passed"]


class Forecast(NamedTuple):
    outlook: Outlook
    days_left: int
    needed: int  # minutes a day
    words: str


def minutes_spent(answers: Iterable[tuple[int, bool]]) -> float:
    """From each answer's milliseconds and whether it was right, with the time between them."""
    return sum(min(ms, _LONGEST_MS) + (_BETWEEN_MS if right else _READING_MS) for ms, right in answers) / 60_000


def minutes_by_day(history: Sequence[Past], today: date) -> dict[date, float]:
    """Dealing practice on each of the last seven days, today last."""
    answers: dict[date, list[tuple[int, bool]]] = defaultdict(list)
    for past in history:
        if past.mode != "play":
            answers[date.fromtimestamp(past.at)].append((past.ms, past.right))
    days = (today - timedelta(back) for back in reversed(range(WEEK)))
    return {day: minutes_spent(answers[day]) for day in days}


def time_in_lessons(finished: Sequence[float], history: Sequence[Past], game_id: str) -> list[Past]:
    """A lesson is not timed. It counts as its usual length, or as the time since the work before it."""
    moments, studied = sorted([*finished, *(past.at for past in history)]), []
    for at in finished:
        place = bisect_left(moments, at)
        spent = min(LESSON_MINUTES * 60, at - moments[place - 1] if place else inf)
        studied.append(Past(game_id, "", "", "drill", True, round(spent * 1000), "typed", at))
    return studied


def minutes_left(place: Standing, lessons_left: int) -> float:
    def minutes(level: Level, answers: float) -> float:
        return answers * (_SLOWER * level.skill.pace_ms + _BETWEEN_MS) / 60_000

    if place.status == "ready":
        return 0.0
    climbing = sum(
        minutes(level, level.answers * (_RUNS_A_LEVEL - run.right / level.answers))
        for level, run in zip(place.levels, place.runs, strict=True)
        if level.number not in place.ticks
    )
    proving = sum(minutes(level, 2 * level.proof * len(level.topics)) for level in place.levels)
    proving *= 1 - place.proved / place.topics if place.topics else 0
    return max(minutes(place.level, place.level.test_out), lessons_left * LESSON_MINUTES + climbing + proving)


def forecast(place: Standing, lessons_left: int, history: Sequence[Past], audition: date, today: date) -> Forecast:
    """Only practice in the game of the audition counts. The day of the audition is not one for practice."""
    days, left = (audition - today).days, minutes_left(place, lessons_left)
    needed = 5 * ceil(left / max(1, days) / 5)
    if days < 0:
        return Forecast("date passed", days, 0, "That date has passed. Set the next one, or clear it.")
    if place.status == "ready":
        return Forecast("ready", days, 0, "Deal a few rounds each day to stay at pace.")
    own = [past for past in history if past.game == place.game.id and past.mode != "play"]
    began = min((date.fromtimestamp(past.at) for past in own), default=today)
    *earlier, now = [spent for day, spent in minutes_by_day(own, today).items() if day >= min(began, today)]
    # Today is not over, so it counts only if it helps.
    usual = max(sum(earlier) / max(1, len(earlier)), (sum(earlier) + now) / (len(earlier) + 1))
    work = f"About {_spelt(left)} of work is left: {_spelt(needed)} {'a day' if days > 1 else 'today'}."
    if place.status == "stuck":
        return Forecast("behind", days, needed, f"{work} You are stuck at a level, so ask for help with it.")
    if not earlier and days > 1 and usual * days < left:
        return Forecast("too early to say", days, needed, work)
    outlook: Outlook = "on course" if usual * days >= left else "behind"
    return Forecast(outlook, days, needed, f"{work} Lately you have done {usual:.0f} min a day.")


def _spelt(minutes: float) -> str:
    return f"{max(1, round(minutes))} min" if minutes < 90 else f"{round(minutes / 30) / 2:g} hours"
