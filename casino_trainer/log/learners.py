"""Simulated learners for the sample log. They stand for nobody: their slips and speeds are made up."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from casino_trainer.core.chance import Chance
from casino_trainer.training.prompts import PUSH, TAKE, Amount, Answer, Chips, Choice, Flag, Pick, Prompt, Ruling
from casino_trainer.training.question import Question

_GIVEN = (
    "Ada Bao Carmen Dmitri Esi Farid Grace Hiro Inés Jonas Kavya Luca Mei Noor Oskar Priya Rafael Sofia Tomás Zoë"
)
_FAMILY = "Abara Brandt Castillo Dang Eriksen Fontaine Gill Haddad Ito Kowalski Lindo Moreau Novak Okafor Petrov"


def name(number: int) -> str:
    """The same for a number in every sample, so that samples merge as one class."""
    given, family = _GIVEN.split(), _FAMILY.split()
    return f"{given[number * 7 % len(given)]} {family[(number * 4 + number // 60) % len(family)]} (simulated)"


class Learner(NamedTuple):
    slips: float  # the share of answers that go wrong on the first day
    floor: float  # and the share that practice never cures
    rate: float  # of improvement over the whole course
    pace: float  # time taken on the first day, against a skill's aim
    chips: float  # the share of sittings in which amounts are built from the rack
    weak: frozenset[str]  # skills and topics

    @classmethod
    def draw(cls, chance: Chance, skills: Sequence[str], topics: Sequence[str]) -> Learner:
        def between(low: float, high: float) -> float:
            return low + (high - low) * chance.fraction()

        struggles = chance.one_in(5)
        return cls(
            slips=between(0.15, 0.35),
            floor=between(0.10, 0.18) if struggles else between(0.002, 0.025),
            rate=between(0.5, 1.5) if struggles else between(3, 7),
            pace=between(1.2, 2.0),
            chips=chance.choice((0.1, 0.3, 0.8)),
            weak=frozenset((chance.choice(skills), *chance.sample(topics, min(3, len(topics))))),
        )

    def at(self, done: float) -> tuple[float, float]:
        """The share of slips and the pace, this far through the course."""
        left = math.exp(-self.rate * done)
        return self.floor + (self.slips - self.floor) * left, self.pace * (0.45 + 0.55 * left)


def slip(question: Question, chance: Chance) -> Answer:
    """The right answer with one part of it changed, which usually makes it wrong."""
    answer = dict(question.key())
    prompts = [prompt for prompt in question.prompts if prompt.name in answer] or list(question.prompts)
    payouts = [prompt for prompt in prompts if type(answer.get(prompt.name)) is int]
    prompt = chance.choice(payouts if payouts and chance.one_in(2) else prompts)
    others = _MISTAKEN.get(type(prompt), lambda prompt, right: [])(prompt, answer.get(prompt.name))
    if others := [other for other in others if other != answer.get(prompt.name)]:
        answer[prompt.name] = chance.choice(others)
    else:
        answer.pop(prompt.name, None)
    return answer


def _amounts(right: Any, step: int) -> list[Any]:
    return [amount for amount in (right + step, right - step, right + 5_00, right * 2) if amount > 0]


def _picks(prompt: Pick, right: Any) -> list[Any]:
    values = [option.value for option in prompt.options]
    return [[value for value in values if (value in (right or ())) != (value == flipped)] for flipped in values]


_MISTAKEN: dict[type[Prompt], Callable[[Any, Any], list[Any]]] = {
    Choice: lambda prompt, right: [option.value for option in prompt.options],
    Pick: _picks,
    Amount: lambda prompt, right: _amounts(right or 0, 1_00),
    Chips: lambda prompt, right: [[*right, right[-1]], right[:-1] or right] if right else [],
    Ruling: lambda prompt, right: (
        _amounts(right, prompt.stake) if type(right) is int else [TAKE, PUSH, prompt.stake or 5_00]
    ),
    Flag: lambda prompt, right: [True],
}
