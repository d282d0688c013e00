"""The drills that games state in their own folders, each asked as a skill."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import ClassVar

from casino_trainer.engine.game import Feature
from casino_trainer.engine.quiz import Ask, Problem, Quiz
from casino_trainer.engine.views import TableView
from casino_trainer.games import AnyGame, house_game
from casino_trainer.training.drills.drill import Drill, mispaid
from casino_trainer.training.prompts import Amount, Answer, Choice, Count, Pick, Prompt, call_prompt, cards_prompt
from casino_trainer.training.question import Deal, Mistake, Question, Request, Verdict


class GameQuiz(Drill):
    quiz: ClassVar[Quiz]

    @classmethod
    def suits(cls, game: AnyGame) -> bool:
        return Feature.WAGERS in game.offers and cls.quiz in house_game(game).quizzes

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        return cls.quiz.topics

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        topic = request.topic or request.chance.choice(cls.quiz.topics)
        return [cls(Deal(request.game, request.rules), cls.quiz.pose(request.rules, request.chance, topic))]

    @property
    def heading(self) -> str:
        return self._problem.heading

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        return tuple(map(_prompt, self._problem.asks))

    @property
    def topic(self) -> str:
        return self._problem.topic

    @property
    def seat(self) -> int | None:
        return self._problem.seat

    def view(self) -> TableView:
        return self._problem.view._replace(chip_colours=self.deal.rules.house.chip_colours)

    def key(self) -> Answer:
        return {ask.name: ask.right for ask in self._problem.asks}

    def working(self) -> Iterable[str]:
        return self._problem.working

    def faults(self, answer: Answer) -> Verdict:
        if all(answer[ask.name] in (ask.right, *ask.also_right) for ask in self._problem.asks):
            return Verdict()
        mistake, key = Mistake(*self.quiz.diagnose(self.deal.rules, self.detail, answer)), self.key()
        paid = [ask.name for ask in self._problem.asks if ask.pays]
        return mispaid([mistake], map(key.__getitem__, paid), map(answer.__getitem__, paid))

    @cached_property
    def _problem(self) -> Problem:
        return self.quiz.problem(self.deal.rules, self.detail)


@cache
def skill_for(quiz: Quiz) -> type[Question]:
    stated = {name: getattr(quiz, name) for name in ("skill", "title", "blurb", "pace_ms")}
    return type(type(quiz).__name__, (GameQuiz,), {**stated, "quiz": quiz})


def _prompt(ask: Ask) -> Prompt:
    if isinstance(ask.takes, str):
        return (Amount if ask.takes == "cents" else Count)(ask.name, ask.label)
    if ask.takes.picks:
        return replace(cards_prompt(ask.takes), name=ask.name)
    options = call_prompt(ask.takes).options
    return (Pick if isinstance(ask.right, list) else Choice)(ask.name, ask.label, options)
