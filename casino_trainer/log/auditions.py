"""Mock auditions, found again among a trainee's sittings and marked afresh from their answers."""

from typing import NamedTuple

from casino_trainer.log.store import Log
from casino_trainer.training.audition.programme import AUDITION
from casino_trainer.training.audition.scorecard import Scorecard, scorecard, wrong_answers
from casino_trainer.training.display import WrongAnswer

_FOUND = (
    "SELECT turn, sittings.id, sittings.answers, game, started_at FROM sittings"
    " JOIN answers ON sitting_id = sittings.id AND position = 1 WHERE trainee_id = ? AND instr(detail, ?)"
)


class AuditionSitting(NamedTuple):
    id: str
    answers: int
    game: str
    at: float


def auditions(log: Log, trainee_id: str) -> list[AuditionSitting]:
    """The newest first."""
    with log.reading():
        found = [each for row in log.rows_of(trainee_id) for each in log.rows(_FOUND, row.id, f'"{AUDITION}":')]
    return [AuditionSitting._make(each[1:]) for each in sorted(found, reverse=True)]


def marked(log: Log, audition: AuditionSitting) -> tuple[Scorecard, list[WrongAnswer]]:
    ids = [f"{audition.id}-{position}" for position in range(1, audition.answers + 1)]
    answers = {answer_id: log.attempt(answer_id) for answer_id in ids}
    return scorecard(list(answers.values())), wrong_answers(answers)
