"""When each mistake comes back. It is worked out from the log, so it follows a player from PC to PC."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from casino_trainer.training.play.past_decisions import PastDecision
from casino_trainer.training.play.practice_hands import essence

_DAY = 86_400
WAITS = (0, 600, _DAY, 4 * _DAY)  # seconds before each replay; right at all of them in a row, a mistake retires
MOST_AT_A_SITTING = 20


class Scheduled(NamedTuple):
    mistake: PastDecision  # the latest time that this hand was played wrongly
    passed: int  # replays since then
    due_at: float

    @property
    def learnt(self) -> bool:
        return self.passed == len(WAITS)


def schedule(past: Sequence[PastDecision]) -> list[Scheduled]:
    """Each hand that has been misplayed, once, whatever its suits and order. The costliest is first."""
    hands: dict[Hashable, Scheduled] = {}
    for each in past:
        if not each.cost and each.decision.topic != "replayed_mistake":
            continue
        hand = essence(each.decision)
        if each.cost:
            hands[hand] = Scheduled(each, 0, each.at + WAITS[0])
        elif (before := hands.get(hand)) and not before.learnt and each.at >= before.due_at:
            passed = 0 if each.decision.hinted else before.passed + 1
            hands[hand] = Scheduled(before.mistake, passed, each.at + WAITS[min(passed, len(WAITS) - 1)])
    return sorted(hands.values(), key=lambda each: each.mistake.cost, reverse=True)


def due(scheduled: Sequence[Scheduled], now: float) -> list[Scheduled]:
    """A fresh mistake is due even if the clock has been set back."""
    return [each for each in scheduled if not each.learnt and (not each.passed or each.due_at <= now)]


def nothing_due(scheduled: Sequence[Scheduled], now: float) -> str:
    if not scheduled:
        return "You have no mistakes on record under this pay table. Play some hands first."
    waiting = [each.due_at for each in scheduled if not each.learnt]
    if not waiting:
        return "You have learnt every mistake on record under this pay table."
    return f"No mistake is due. The next comes back in {in_words(min(waiting) - now)}."


def in_words(seconds: float) -> str:
    units = (("day", _DAY), ("hour", 3600), ("minute", 60))
    name, size = next((unit for unit in units if seconds >= unit[1] * 0.98), units[-1])
    count = max(1, round(seconds / size))
    return f"{count} {name}{'' if count == 1 else 's'}"
