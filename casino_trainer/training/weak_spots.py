"""How much a trainee needs each topic, judged from their earlier answers."""

from collections import deque
from collections.abc import Sequence
from itertools import chain, repeat
from statistics import fmean, median

from casino_trainer.training.question import InputMethod, Past

_HOUR = 3600
# How long a mistake rests before it comes back, and again after each right answer. Short of whole days, so that
# a class that meets a little earlier tomorrow still counts as tomorrow.
RESTS = tuple((24 * days - 8) * _HOUR for days in (1, 3, 7, 21))

_REMEMBERED = 12  # answers on each topic
_FADING = 0.7  # what an answer counts for beside the one after it
_OTHER_SKILL = 0.5  # what an answer counts for when another drill asked it
_UNSEEN_ERROR, _UNSEEN_ANSWERS = 0.5, 0.4  # the error rate assumed of a new topic, and how firmly
_FLOOR, _SLOW, _DUE = 0.01, 0.3, 0.6  # weights, beside 1 for a topic that is always wrong
_LATELY, _A_MISTAKE = 30, 3  # each mistake in a topic's last 30 answers adds 3 to the run that proves it
_AFTER_A_SLIP, _SLIPS_APART = 2, 10  # right answers


def needs(history: Sequence[Past], game: str, skill: str, topics: Sequence[str], now: float) -> dict[str, float]:
    """A weight above zero for each topic. A hand misread at the table is needed in the drills too."""
    answers: dict[str, list[Past]] = {topic: [] for topic in topics}
    for past in history:
        if past.game == game and past.topic in answers and past.mode != "play":
            answers[past.topic].append(past)
    recent = {topic: asked[-_REMEMBERED:] for topic, asked in answers.items()}
    timed = {topic: [p for p in asked if p.right and p.skill == skill][-4:] for topic, asked in recent.items()}
    usual = _usual_times([past for asked in timed.values() for past in asked])
    return {
        topic: _FLOOR
        + _error_rate(recent[topic], skill) ** 1.5
        + _SLOW * _slowness(timed[topic], usual)
        + _DUE * is_due(answers[topic], now)
        for topic in topics
    }


def is_due(answers: Sequence[Past], now: float) -> bool:
    """Whether the latest mistake among one topic's answers has rested long enough to be asked again."""
    latest = next((place for place in range(len(answers) - 1, -1, -1) if not answers[place].right), None)
    if latest is None:
        return False
    rests = iter(RESTS)
    due = answers[latest].at + next(rests)
    for past in answers[latest + 1 :]:
        if past.at >= due:
            if (rest := next(rests, None)) is None:
                return False
            due = past.at + rest
    return now >= due


def still_to_prove(marks: Sequence[bool], proof: int) -> int:
    """How many more right answers in a row a topic takes, given its marks, the oldest first.

    A run of fixed length would come by luck in the end, even to someone who is wrong half of the time, so each
    recent mistake lengthens it. Once a topic is proved, a lone slip is soon made good, and a second undoes it.
    """
    mistakes: deque[int] = deque()  # the places of the recent ones
    proved = not proof
    for place, right in enumerate(chain(marks, repeat(True))):
        while mistakes and mistakes[0] < place - _LATELY:
            mistakes.popleft()
        run = place - mistakes[-1] - 1 if mistakes else place
        proved = proved or run >= proof + _A_MISTAKE * len(mistakes)
        if place >= len(marks) and proved and (run >= _AFTER_A_SLIP or not mistakes):
            break
        if not right:
            proved = proved and (run >= _SLIPS_APART or not mistakes)
            mistakes.append(place)
    return place - len(marks)


def _error_rate(answers: Sequence[Past], skill: str) -> float:
    wrong = asked = 0.0
    for past in answers:
        weight = 1.0 if past.skill == skill else _OTHER_SKILL
        wrong, asked = wrong * _FADING + weight * (not past.right), asked * _FADING + weight
    return (wrong + _UNSEEN_ERROR * _UNSEEN_ANSWERS) / (asked + _UNSEEN_ANSWERS)


def _usual_times(answers: Sequence[Past]) -> dict[InputMethod, float]:
    """Building an amount from the rack takes longer than typing it, so each is timed against its own kind."""
    methods = {past.method for past in answers}
    return {method: max(1, median(past.ms for past in answers if past.method == method)) for method in methods}


def _slowness(answers: Sequence[Past], usual: dict[InputMethod, float]) -> float:
    """From 0, up to a fifth over this trainee's usual time, to 1 at a little over twice it."""
    if not answers:
        return 0.0
    # Each answer is capped, so that one interruption does not mark a topic as slow.
    return min(1.0, max(0.0, fmean(min(3.0, past.ms / usual[past.method]) for past in answers) - 1.2))
