"""A player's costliest mistakes, to be dealt again."""

from collections.abc import Iterator

from casino_trainer.engine.game import Transcript
from casino_trainer.engine.paytable import PayTable
from casino_trainer.log.store import Log
from casino_trainer.training.drills.decision import Decision

_LATEST, COSTLIEST = 500, 20  # of the latest mistakes, the costliest are replayed


def costliest_mistakes(log: Log, trainee_id: str, table: PayTable) -> Iterator[Transcript]:
    """Under this pay table, the costliest first, and each position once however often it was missed."""
    from casino_trainer.log.queries import Figures, Filter  # NumPy, which the first hand must not wait for

    where = Filter(trainee=trainee_id, paytable=table.digest, skill=Decision.skill)
    lines = Figures(log, where).page(0, _LATEST, wrong_only=True).lines
    seen: list[Transcript] = []
    for line in sorted(lines, key=lambda line: line.cost_millicents, reverse=True):
        if not line.cost_millicents or len(seen) == COSTLIEST:
            return
        if (played := log.attempt(line.id).question.deal.played) not in seen:
            seen.append(played)
            yield played
