"""What the short drills share."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator

from casino_trainer.core.money import Cents
from casino_trainer.engine.game import Feature
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.games import AnyGame, house_game
from casino_trainer.training.prompts import Answer
from casino_trainer.training.question import Frame, Mistake, Question, Verdict


class Drill(Question):
    """A question that stands alone, and whose every prompt must be answered."""

    @abstractmethod
    def working(self) -> Iterable[str]:
        """How the right answer is reached."""

    @abstractmethod
    def faults(self, answer: Answer) -> Verdict:
        """The verdict on a whole answer that differs from the key, less the working."""

    def grade(self, answer: Answer) -> Verdict:
        key = self.key()
        wrong = frozenset(name for name, value in key.items() if answer.get(name) != value)
        if skipped := [p.label for p in self.prompts if p.name not in answer and not p.is_skipped(answer)]:
            verdict = Verdict((Mistake("not_answered", f"You gave no answer for: {', '.join(skipped)}."),))
        else:
            verdict = self.faults(answer) if wrong else Verdict()
        return verdict._replace(wrong=frozenset() if verdict.right else wrong, working=tuple(self.working()))

    def lead_in(self, previous: Question | None) -> Iterator[Frame]:
        return iter(())


class HouseDrill(Drill):
    @classmethod
    def suits(cls, game: AnyGame) -> bool:
        return Feature.WAGERS in game.offers

    @property
    def game(self) -> HouseGame:
        return house_game(self.deal.game)


def mispaid(mistakes: Iterable[Mistake], due: Iterable[Cents], done: Iterable[Cents]) -> Verdict:
    """These mistakes, with the money that went astray in each direction."""
    errors = [given - right for right, given in zip(due, done, strict=True)]
    over, under = sum(error for error in errors if error > 0), -sum(error for error in errors if error < 0)
    return Verdict(tuple(mistakes), overpaid=over, underpaid=under)
