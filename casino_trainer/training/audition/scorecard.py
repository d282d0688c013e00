"""A mock audition's marks, worked out from its answers alone. An area that was not shown has no mark."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import median
from typing import Literal, NamedTuple

from casino_trainer.core.wording import share_right
from casino_trainer.engine.paytable import title
from casino_trainer.games import AnyGame
from casino_trainer.training.audition.programme import is_over, minutes_taken, rounds_among
from casino_trainer.training.dealing.deal_round import DealRound, marks
from casino_trainer.training.dealing.faults import Area, Fault, area_of
from casino_trainer.training.dealing.referee import Referee
from casino_trainer.training.display import WrongAnswer
from casino_trainer.training.question import Attempt

type Outcome = Literal["passed", "not passed", "unfinished"]

# No casino publishes a pass mark. A mispay, or an irregularity that goes by, commonly fails an audition.
STANDARDS = {"Reading": 0.95, "Money": 1.0, "Chips": 0.8, "Procedure": 0.95}
_THINGS = 3
_SOUND = 0.8  # the share of calls and bets that must be right for speed to count
_DRILL_FOR: dict[Area, str] = {
    "money": "settle_seat",
    "floor": "procedure_call",
    "reading": "name_hand",
    "omissions": DealRound.skill,
    "order": DealRound.skill,
}
_DRILL_FOR_KIND = {
    "discards_miscounted": DealRound.skill,
    "odds_forgotten": "recall_pays",
    "wrong_line": "bonus_amount",
    **dict.fromkeys(("chip_miscounted", "pile_miscounted", "colour_missed", "colour_misread"), "read_stack"),
}
_GRAVITY: dict[Area, int] = {"money": 3, "floor": 3, "reading": 2, "omissions": 1, "order": 1}


class AreaMark(NamedTuple):
    area: str
    value: str = "–"
    note: str = "Not shown"
    met: bool | None = None  # None if it was not shown
    standard: str = ""  # what meeting it takes


class ThingToWorkOn(NamedTuple):
    title: str
    example: str  # the correction of one such mistake
    times: int
    skill: str  # the drill that practises it
    topic: str | None = None
    mistake: str = ""  # its kind, by which a lesson is found


class Scorecard(NamedTuple):
    game: AnyGame
    at: float
    outcome: Outcome
    rounds: int  # dealt to their end
    minutes: float
    marks: tuple[AreaMark, ...]
    to_work_on: tuple[ThingToWorkOn, ...]

    @property
    def verdict(self) -> str:
        rounds = "1 round" if self.rounds == 1 else f"{self.rounds} rounds"
        dealt = f"You dealt {rounds} in {max(1, round(self.minutes))} min."
        if self.outcome == "unfinished":
            return f"{dealt} It was stopped early, so only what you showed is marked."
        if self.outcome == "passed":
            return (
                f"{dealt} Every area is up to the standard. Real cards and chips still need practice of their own."
            )
        return f"{dealt} Below the standard: {', '.join(m.area.lower() for m in self.marks if not m.met)}."


def scorecard(attempts: Sequence[Attempt]) -> Scorecard:
    """`attempts` are those of one audition, in order, and at least one."""
    refereed = [(attempt, _referee(attempt)) for attempt in rounds_among(attempts)]
    chips = [attempt for attempt in attempts if not attempt.question.whole_round]
    right, asked = Counter[Area](), Counter[Area]()
    for _, referee in refereed:
        for area, (own_right, own_asked) in _shown(referee).items():
            right[area] += own_right
            asked[area] += own_asked
    # Order and omissions are two ways to get the same acts wrong.
    slips = sum(asked[area] - right[area] for area in ("order", "omissions", "floor"))
    procedure = _mark("Procedure", max(0, asked["order"] - slips), asked["order"], "acts")
    if missed := sum(_misses_the_floor(referee) for _, referee in refereed):
        procedure = procedure._replace(note=f"Floor not called: {missed}", met=False, standard="every call")
    # A round that the floor stops is short, and would flatter the pace.
    pace = _pace([attempt.ms for attempt, referee in refereed if referee.finished and not referee.staged])
    slow = pace.met is False
    if pace.met and any(right[area] < _SOUND * asked[area] for area in ("reading", "money")):
        pace = pace._replace(met=False, standard="accuracy first")
    areas = (
        _mark("Reading", right["reading"], asked["reading"], "calls"),
        _mark("Money", right["money"], asked["money"], "bets"),
        _mark("Chips", sum(attempt.verdict.right for attempt in chips), len(chips), "tasks"),
        procedure,
        pace,
    )
    finished = sum(referee.finished for _, referee in refereed)
    outcome: Outcome = "passed" if all(mark.met for mark in areas) else "not passed"
    if finished < len(refereed) or not is_over(attempts):
        outcome = "unfinished"
    weighed = [*_round_faults(refereed), *_chip_faults(chips)]
    if slow:
        advice = (
            f"A round took you {pace.value}. Keep one hand on the keys, and work each payout out as you call it."
        )
        weighed.append((4, ThingToWorkOn("Pace", advice, 0, DealRound.skill)))
    things = tuple(thing for _, thing in sorted(weighed, key=lambda each: -each[0])[:_THINGS])
    first = attempts[0]
    return Scorecard(first.question.deal.game, first.at, outcome, finished, minutes_taken(attempts), areas, things)


def wrong_answers(answers: Mapping[str, Attempt]) -> list[WrongAnswer]:
    """Every mistake, from an audition's attempts by their IDs. Chip work goes with the round after it."""
    found: list[WrongAnswer] = []
    number = 1
    for answer_id, (question, _, verdict, *_) in answers.items():
        task = "" if question.whole_round else f"Before the deal. {question.title}: "
        found += [WrongAnswer(answer_id, number, task + text) for _, text in dict.fromkeys(verdict.mistakes)]
        number += question.whole_round
    return found


def _referee(attempt: Attempt) -> Referee:
    assert isinstance(attempt.question, DealRound)
    return attempt.question.refereed(attempt.answer)


def _shown(referee: Referee) -> dict[Area, tuple[int, int]]:
    """The marks of a round as far as it was dealt. What was never reached is neither right nor wrong."""
    if referee.finished:
        return marks(referee)
    done = [step for step in referee.done if step.duty]
    asked = Counter[Area](area_of(step.act) for step in done)
    wrong = Counter[Area](area for area, _ in {(fault.area, fault.step) for fault in referee.faults})
    asked["order"] = asked["omissions"] = len({*done, *(fault.step for fault in referee.faults)})
    return {area: (max(0, asked[area] - wrong[area]), max(asked[area], wrong[area])) for area in _GRAVITY}


def _misses_the_floor(referee: Referee) -> bool:
    return any(
        fault.area == "floor" and fault.kind.endswith(("_missed", "_not_called")) for fault in referee.faults
    )


def _mark(area: str, right: int, asked: int, what: str) -> AreaMark:
    if not asked:
        return AreaMark(area)
    share, standard = share_right(right / asked), STANDARDS[area]
    return AreaMark(area, share, f"{right} of {asked} {what}", right / asked >= standard, f"{standard:.0%}")


def _pace(times: Sequence[int]) -> AreaMark:
    if not times:
        return AreaMark("Pace")
    ms, aim = median(times), DealRound.pace_ms
    return AreaMark("Pace", f"{ms / 1000:.0f} s", "a round, at the median", ms <= aim, f"{aim // 1000} s")


def _round_faults(refereed: Sequence[tuple[Attempt, Referee]]) -> Iterator[tuple[int, ThingToWorkOn]]:
    """Each kind of fault, with its weight. Several tries at one act are one fault."""
    by_kind: dict[str, list[tuple[Fault, str | None]]] = defaultdict(list)
    for attempt, referee in refereed:
        for fault in {(fault.kind, fault.step): fault for fault in referee.faults}.values():
            by_kind[fault.kind].append((fault, _topic(fault, attempt, referee)))
    for kind, found in by_kind.items():
        fault, topic = found[0]
        skill = _DRILL_FOR_KIND.get(kind, _DRILL_FOR[fault.area])
        yield (
            _GRAVITY[fault.area] * len(found),
            ThingToWorkOn(title(kind), fault.text, len(found), skill, topic, kind),
        )


def _topic(fault: Fault, attempt: Attempt, referee: Referee) -> str | None:
    seat = fault.step.act.seat
    if fault.area in ("reading", "money") and seat is not None:
        return referee.round.game.topic(referee.round.position(seat))
    return attempt.question.topic if fault.area == "floor" and referee.staged else None


def _chip_faults(chips: Sequence[Attempt]) -> Iterator[tuple[int, ThingToWorkOn]]:
    times = Counter(attempt.question.skill for attempt in chips if not attempt.verdict.right)
    for attempt in {attempt.question.skill: attempt for attempt in chips if not attempt.verdict.right}.values():
        question, (kind, text) = attempt.question, attempt.verdict.mistakes[0]
        count = times[question.skill]
        yield 2 * count, ThingToWorkOn(question.title, text, count, question.skill, question.topic, kind)
