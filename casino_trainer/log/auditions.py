"""Mock auditions, found again among a trainee's sittings and marked afresh from their answers."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from casino_trainer.games import find_game
from casino_trainer.log.store import Log, LogError
from casino_trainer.training.audition.programme import AUDITION
from casino_trainer.training.audition.scorecard import AreaMark, Scorecard, scorecard, wrong_answers
from casino_trainer.training.display import WrongAnswer

_CARRIED = 10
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


def auditions_elsewhere(log: Log, trainee_id: str) -> list[tuple[AuditionSitting, Scorecard]]:
    """Those dealt on a class's other PCs. Their marks come here, and their answers do not."""
    here, found = log.sitting_sizes(trainee_id), []
    for *sitting, at, outcome, rounds, minutes, marks in (log.carried_progress(trainee_id) or {}).get(
        "auditions", ()
    ):
        if (audition := AuditionSitting._make(sitting)).id not in here:
            card = find_game(audition.game), at, outcome, rounds, minutes
            found.append((audition, Scorecard(*card, tuple(map(AreaMark._make, marks)), ())))
    return found


def audition_rows(log: Log, trainee_id: str, before: Sequence[Sequence[Any]]) -> list[Sequence[Any]]:
    """What `auditions_elsewhere` reads. Those that are in `before` as they stand are not marked again."""
    known, rows = {AuditionSitting._make(row[:4]): row for row in before}, list[Sequence[Any]]()
    for audition in auditions(log, trainee_id)[:_CARRIED]:
        with suppress(LogError):  # one that cannot be restored has no marks
            rows.append(known.get(audition) or (*audition, *marked(log, audition)[0][1:6]))
    return rows


def marked(log: Log, audition: AuditionSitting) -> tuple[Scorecard, list[WrongAnswer]]:
    ids = [f"{audition.id}-{position}" for position in range(1, audition.answers + 1)]
    answers = {answer_id: log.attempt(answer_id) for answer_id in ids}
    return scorecard(list(answers.values())), wrong_answers(answers)
