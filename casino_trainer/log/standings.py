"""Each trainee's place on the ladder, kept from their last sitting. One that is out of date is ignored."""

import json

from casino_trainer.core.errors import InputError
from casino_trainer.games import find_game
from casino_trainer.log.roster import Roster
from casino_trainer.log.seals import seal
from casino_trainer.training.ladder import Standing, levels


def keep(log: Roster, trainee_id: str, standing: Standing) -> None:
    level = standing.level
    data = json.dumps([level.game.id, level.number, *standing[2:]])
    for row in log.rows_of(trainee_id):
        log.db.execute(
            "REPLACE INTO standings VALUES (?, ?, ?)", (row.id, data, _seal(log, row.id, data, standing))
        )


def kept(log: Roster, trainee_id: str) -> Standing | None:
    for data, sealed in log.rows("SELECT data, seal FROM standings WHERE trainee_id = ?", trainee_id):
        try:
            game, number, *rest = json.loads(data)
            ladder = levels(find_game(game))
            standing = Standing(ladder[number - 1], ladder, *rest)
        except InputError, ValueError, TypeError, IndexError:
            return None
        if sealed == _seal(log, trainee_id, data, standing):
            return standing
    return None


def _seal(log: Roster, trainee_id: str, data: str, standing: Standing) -> str:
    """Covers what a standing depends on: the person's answers and the ladder itself."""
    answers = log.rows(
        "SELECT trainee_id, sum(answers) FROM sittings WHERE trainee_id IN (SELECT id FROM trainees"
        " WHERE person = (SELECT person FROM trainees WHERE id = ?)) GROUP BY 1 ORDER BY 1",
        trainee_id,
    )
    return seal(data, answers, [(level.title, level.goal, level.guided) for level in standing.levels])
