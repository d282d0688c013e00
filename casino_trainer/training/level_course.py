"""What a level deals: a beginner's easier steps, then practice, and once it is passed, what Ready still takes."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from casino_trainer.engine import paytable
from casino_trainer.engine.table_rules import House, Rules
from casino_trainer.training.course import Clock, adaptive_course, next_topic
from casino_trainer.training.dealing.deal_round import FEWEST_SEATS
from casino_trainer.training.ladder import Climb, Level
from casino_trainer.training.question import Past, Question, Request
from casino_trainer.training.slope import SlopeStep


class LevelCourse:
    """A `Course`. The sitting adds each answer to `climb`. Only a `gentle` one starts on the slope."""

    def __init__(
        self, level: Level, request: Request, climb: Climb, *, gentle: bool = False, clock: Clock = time.time
    ) -> None:
        self.level, self.climb, self._gentle, self._clock = level, climb, gentle, clock
        self._request = request._replace(guided=level.guided, seats=request.seats or level.seats)
        self._adaptive = {
            hidden: adaptive_course(level.skill, self._request._replace(amounts_hidden=hidden), clock)
            for hidden in (False, True)
        }
        self._rules_giving: dict[str, Rules] = {}

    @property
    def step(self) -> SlopeStep | None:
        """The step of the slope that is to be dealt, or None at its top."""
        return self.climb.slope_step(self.level) if self._gentle and not self.level.topic else None

    def dwell_on(self, topic: str | None) -> None:
        self.level = self.level._replace(topic=topic)

    def __call__(self, history: Sequence[Past]) -> Sequence[Question]:
        skill, request = self.level.skill, self._request
        if step := self.step:
            topic = next_topic(skill, request, skill.topics(request.game), history, self._clock())
            return step.pose(skill, request._replace(topic=topic))
        if topics := self._aims(history):
            return self.pose(request.chance.choice(topics))
        return self._adaptive[self._hides_amounts](history)

    @property
    def _hides_amounts(self) -> bool:
        """Once stacks can be read, an unguided table has no labels, as a real one has none."""
        return self._request.amounts_hidden or (not self.level.guided and self.climb.has_passed("read_stack"))

    def _aims(self, history: Sequence[Past]) -> list[str]:
        level = self.level
        # A drill mixes other topics in, so that its answer cannot be foreseen. A table's other seats do that.
        if not (level.proof or level.topic) or (level.mode == "drill" and self._request.chance.one_in(3)):
            return []
        if level.topic:
            return [level.topic]
        last = history[-1].topic if history and level.mode == "drill" else None
        unproved = self.climb.unproved(level) if level.number in self.climb.ticks else ()
        return [topic for topic in unproved if topic != last]

    def pose(self, topic: str) -> Sequence[Question]:
        """An exercise on one topic, at no larger a table than it needs."""
        request = self._request._replace(topic=topic, amounts_hidden=self._hides_amounts)
        if self.level.mode == "table" and request.game.pay_form:
            request = request._replace(seats=request.seats or min(FEWEST_SEATS, request.game.seats[-1]))
        for rules in self._candidates(topic):
            questions = self.level.skill.pose(request._replace(rules=rules))
            if any(question.topic == topic for question in questions):
                self._rules_giving[topic] = rules
                return questions
        return self.level.skill.pose(request._replace(topic=None))

    def _candidates(self, topic: str) -> Iterator[Rules]:
        """Ready means the same in every house, so a line that this one lacks is dealt under a table that has it.

        The house's own procedure is kept, unless that is what rules the topic out, as having no floor call does.
        """
        own, form = self._request.rules, self._request.game.pay_form
        if topic in self._rules_giving:
            yield self._rules_giving[topic]
        yield own
        tables = [table for table in paytable.built_in(form) if table != own.paytable] if form else []
        yield from (replace(own, paytable=table) for table in tables)
        if own.house != House():
            yield from (Rules(table, House()) for table in (own.paytable, *tables))
