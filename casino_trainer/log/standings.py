"""Each trainee's place on the ladder of each game, worked out from all of their answers.

It is kept from their last sitting, so that a view of the whole class is quick. One that is out of date is ignored.
"""

import json
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from itertools import batched
from pathlib import Path
from typing import Any, NamedTuple

from casino_trainer.games import DEFAULT_GAME, find_game
from casino_trainer.log.history import PROGRESS, History
from casino_trainer.log.log_errors import LogError
from casino_trainer.log.seals import seal
from casino_trainer.training.ladder import Climb, LatestRun, Standing, games_dealt, levels, standing
from casino_trainer.training.question import Past

_RULES = 3  # raise it with any change to what passes a level or makes a trainee ready
_KEPT_AT_ONCE = 25  # trainees; the window may be waiting to write


class _Record(NamedTuple):
    """A trainee's standings, and what they rest on."""

    answers: str  # see `_answers_sealed`
    standings: dict[str, Standing]
    extents: dict[str, list[float]]  # by game: the number of answers, those that are right, and the latest time


_NO_RECORD = _Record("", {}, {})
_unkept: dict[tuple[Path, str], _Record] = {}


def by_game(log: History, trainee_id: str) -> dict[str, Standing]:
    """A standing for each game that the trainee has dealt, the most dealt first."""
    return _current(log, trainee_id).standings


def in_game(standings: dict[str, Standing], game: str | None) -> Standing:
    """From `by_game`, one game's standing, dealt or not. With no game, that of the one most dealt."""
    game = game or next(iter(standings), DEFAULT_GAME)
    return standings.get(game) or standing((), game)


def climb(log: History, trainee_id: str, game: str) -> Climb:
    """For a sitting to `add` its answers to, and so learn of each level as it is passed."""
    return Climb(find_game(game), _all_answers(log, trainee_id))


def kept(log: History, trainee_id: str) -> Standing:
    return in_game(by_game(log, trainee_id), None)


def keep(log: History, trainee_id: str) -> None:
    answers, standings, extents = record = _current(log, trainee_id)
    places = {game: [place.level.number, *place[2:]] for game, place in standings.items()}
    data = json.dumps([answers, places, extents])
    for row in log.rows_of(trainee_id):
        log.db.execute("REPLACE INTO standings VALUES (?, ?, ?)", (row.id, data, _seal(data, record)))
    _unkept.pop((log.path, trainee_id), None)


def keep_worked_out(log: History, trainee_ids: Iterable[str]) -> None:
    """Keep what `by_game` has had to work out, as after an update, so that the next launch need not.

    A log that cannot be written now is left as it is.
    """
    due = [each for each in trainee_ids if _unkept.get((log.path, each), _NO_RECORD).standings]
    with suppress(LogError):
        for some in batched(due, _KEPT_AT_ONCE, strict=False):
            with log.writing():
                for trainee_id in some:
                    keep(log, trainee_id)


def adopt(log: History, source: History, trainee_id: str) -> None:
    """Take another log's standings, if they rest on the very answers that this one has."""
    if _answers_sealed(log, trainee_id) == _answers_sealed(source, trainee_id):
        theirs = source.rows("SELECT trainee_id, data, seal FROM standings WHERE trainee_id = ?", trainee_id)
        log.db.executemany("REPLACE INTO standings VALUES (?, ?, ?)", theirs)


def _all_answers(log: History, trainee_id: str) -> list[Past]:
    return log.history(trainee_id, sys.maxsize)


def _current(log: History, trainee_id: str) -> _Record:
    key = log.path, trainee_id
    with log.reading():
        answers, stored = _answers_sealed(log, trainee_id), _stored(log, trainee_id)
        if stored.answers == answers:
            return stored
        if (known := _unkept.get(key)) is None or known.answers != answers:
            known = _unkept[key] = _Record(answers, *_worked_out(log, trainee_id, stored))
        return known


def _worked_out(
    log: History, trainee_id: str, before: _Record
) -> tuple[dict[str, Standing], dict[str, list[float]]]:
    """A game that has had no answer since `before` keeps its standing, so that ending a sitting is quick."""
    history = _all_answers(log, trainee_id)
    answers: dict[str, list[Past]] = {game: [] for game in games_dealt(history)}
    for past in history:
        if past.game in answers:
            answers[past.game].append(past)
    extents = {game: [len(own), sum([past.right for past in own]), own[-1].at] for game, own in answers.items()}
    standings = {
        game: before.standings[game] if extents[game] == before.extents.get(game) else standing(own, game)
        for game, own in answers.items()
    }
    return standings, extents


def _stored(log: History, trainee_id: str) -> _Record:
    """Empty if there is none, or it was edited, or was kept under other rules."""
    for data, sealed in log.rows("SELECT data, seal FROM standings WHERE trainee_id = ?", trainee_id):
        with suppress(ValueError, TypeError, IndexError, AttributeError):
            answers, places, extents = json.loads(data)
            record = _Record(answers, {game: _restored(game, *place) for game, place in places.items()}, extents)
            if sealed == _seal(data, record):
                return record
    return _NO_RECORD


def _restored(game: str, number: int, ticks: list[int], runs: list[Any], *rest: Any) -> Standing:
    ladder = levels(find_game(game))
    return Standing(ladder[number - 1], ladder, tuple(ticks), tuple(map(LatestRun._make, runs)), *rest)


def _seal(data: str, record: _Record) -> str:
    """Covers the ladders too, since standings depend on them."""
    return seal(_RULES, data, *map(_ladder_sealed, record.standings))


@cache
def _ladder_sealed(game: str) -> str:
    return seal(*((level.title, *level[4:]) for level in levels(find_game(game))))


def _answers_sealed(log: History, trainee_id: str) -> str:
    """It changes whenever the person's answers do."""
    return seal(
        log.rows(
            "SELECT trainee_id, sum(answers), max(turn) FROM sittings WHERE answers AND trainee_id IN"
            " (SELECT id FROM trainees WHERE person = (SELECT person FROM trainees WHERE id = ?))"
            " GROUP BY 1 ORDER BY 1",
            trainee_id,
        ),
        *log.rows(
            "SELECT seal FROM entries WHERE kind = ? AND trainee_id IN"
            " (SELECT id FROM trainees WHERE person = (SELECT person FROM trainees WHERE id = ?))",
            PROGRESS,
            trainee_id,
        ),
        *log.rows("SELECT count(*) FROM lost GROUP BY kind HAVING kind = 'answer'"),  # a merge may bring some back
    )
