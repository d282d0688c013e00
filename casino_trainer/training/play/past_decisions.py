"""A player's decisions as the log has them, and what they cost on fair deals."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from casino_trainer.engine.game import Action
from casino_trainer.training.drills.decision import Decision


class PastDecision(NamedTuple):
    """Reading one needs no solver: its mark is the one that was stored."""

    answer_id: str
    at: float
    decision: Decision
    given: Action
    best: Action
    cost: Fraction  # in cents

    @property
    def hand(self) -> str:
        return self.decision.hand_id or self.answer_id

    @property
    def fair(self) -> bool:
        return self.decision.topic == "fair_deal"


type PastMistakes = Callable[[str], Sequence[PastDecision]]  # by a pay table's digest, with their replays


class ErrorRate(NamedTuple):
    cost: Fraction  # in base bets a hand
    hands: int


def fair_decisions(past: Sequence[PastDecision]) -> list[PastDecision]:
    """Those of the hands that show how someone plays: fairly dealt, and with no hint unless they cost something."""
    helped = {each.hand for each in past if each.decision.hinted} - {each.hand for each in past if each.cost}
    return [each for each in past if each.fair and each.hand not in helped]


def error_rate(past: Sequence[PastDecision]) -> ErrorRate | None:
    fair = fair_decisions(past)
    hands = len({each.hand for each in fair})
    costs = (each.cost / each.decision.base_bet for each in fair if each.cost)
    return ErrorRate(sum(costs, Fraction()) / hands, hands) if hands else None
