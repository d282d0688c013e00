"""Where a sitting's exercises come from."""

from collections.abc import Callable, Sequence

from casino_trainer.drills.question import Past, Question, Request

# Given the trainee's history, oldest first and up to date, a course gives the next exercise, or none at its end.
Course = Callable[[Sequence[Past]], Sequence[Question]]


def fair_course(skill: type[Question], request: Request) -> Course:
    return lambda history: skill.pose(request)


def rare_course(skill: type[Question], request: Request) -> Course:
    """Every round holds a rare hand or a trap, each as likely as the others."""
    topics = skill.topics(request.game) or (None,)
    return lambda history: skill.pose(request._replace(topic=request.chance.choice(topics)))
