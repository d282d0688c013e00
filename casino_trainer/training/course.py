"""Where a sitting's exercises come from."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from casino_trainer.core.errors import InputError
from casino_trainer.engine import paytable
from casino_trainer.engine.game import Feature
from casino_trainer.engine.house.contrast import Contrasts
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.series import Series
from casino_trainer.games import AnyGame, house_game, house_games
from casino_trainer.training.question import Past, Question, Request
from casino_trainer.training.skills import table_skill
from casino_trainer.training.weak_spots import needs

# Given the trainee's history, oldest first and up to date, a course gives the next exercise, or none at its end.
Course = Callable[[Sequence[Past]], Sequence[Question]]
Clock = Callable[[], float]

_FAIR_ONE_IN = 6  # so that a trainee cannot count on every hand being a trap
_CONTRAST_ONE_IN = 3  # of the mixed pit's rounds in a game that has a rival, those that begin a pair
_REPEAT = 0.3  # of its weight, for the topic just asked: its answer is still in mind


def warm_players(request: Request) -> None:
    """For a background thread: have the simulated players learn best play for the pay table, if there is one."""
    if table := request.rules.paytable:
        request.players.warm(house_game(request.game), table)


def fair_course(skill: type[Question], request: Request) -> Course:
    request = request._replace(series=Series(request.game, request.rules, request.chance))
    return lambda history: skill.pose(request)


def topics_for(skill: type[Question], request: Request) -> list[str]:
    """A whole table also has the topics of any side bet that only this pay table offers."""
    topics, table = list(skill.topics(request.game)), request.rules.paytable
    if table and (skill.whole_round or skill is table_skill(request.game)):
        topics += [topic for topic in house_game(request.game).traps_at(table) if topic not in topics]
    return topics


def rare_course(skill: type[Question], request: Request) -> Course:
    """Every round holds a rare hand or a trap, each as likely as the others."""
    topics: Sequence[str | None] = topics_for(skill, request) or (None,)
    return lambda history: skill.pose(request._replace(topic=request.chance.choice(topics)))


def adaptive_course(skill: type[Question], request: Request, clock: Clock = time.time) -> Course:
    """Favours what this trainee gets wrong or does slowly, and brings old mistakes back on later days."""
    topics = topics_for(skill, request)

    def deal(history: Sequence[Past]) -> Sequence[Question]:
        topic = next_topic(skill, request, topics, history, clock())
        questions = skill.pose(request._replace(topic=topic))
        # A topic that this table cannot give would stay unmet for ever, and crowd out the real needs.
        if topic and all(question.topic != topic for question in questions):
            topics.remove(topic)
        return questions

    return deal


def next_topic(
    skill: type[Question], request: Request, topics: Sequence[str], history: Sequence[Past], now: float
) -> str | None:
    """The topic to deal on purpose, or None to deal fairly."""
    if not topics or request.chance.one_in(_FAIR_ONE_IN):
        return None
    weights = needs(history, request.game.id, skill.skill, topics, now)
    if history and history[-1].topic in weights:
        weights[history[-1].topic] *= _REPEAT
    return request.chance.weighted(list(weights), weights.values())


def mixed_pit_course(
    skill: type[Question] | None,
    request: Request,
    tables: Sequence[tuple[AnyGame, PayTable | None]] = (),
    clock: Clock = time.time,
) -> Course:
    """Another game and pay table each round, adaptive within each game.

    Now and then two rounds in a row turn on one point, such as a tie, in games that rule differently on it.
    With no `skill` it deals each game's full table; with no `tables`, every house game's built-in ones.
    """
    offered = tables or [(game, table) for game in house_games() for table in paytable.built_in(game.pay_form)]
    pit: dict[AnyGame, list[PayTable | None]] = {}
    for game, table in offered:
        if skill is None or skill.suits(game):
            pit.setdefault(game, []).append(table)
    if not pit:
        raise InputError("None of these games has that drill.")
    last: AnyGame | None = None
    point = ""  # what the last round turned on, if it began a pair
    courses: dict[tuple[AnyGame, PayTable | None], Course] = {}

    def rivals(game: AnyGame, on: str) -> list[AnyGame]:
        own = _contrasts(game)[on]
        return [other for other in pit if _contrasts(other).get(on, own).ruling != own.ruling]

    def deal(history: Sequence[Past]) -> Sequence[Question]:
        nonlocal last, point
        following = rivals(last, point) if last and point else [game for game in pit if game is not last]
        game = last = request.chance.choice(following or list(pit))
        pays = pit[game]
        # The table just used goes to the back, and is not drawn while there is another.
        pays.append(pays.pop(request.chance.below(max(1, len(pays) - 1))))
        table, asked = pays[-1], skill or table_skill(game)
        seats = request.seats and min(max(request.seats, game.seats[0]), game.seats[-1])
        here = request._replace(game=game, rules=replace(request.rules, paytable=table), seats=seats)
        dealt_on, point = point, ""
        points = [each for each in _contrasts(game) if rivals(game, each)]
        if points and not dealt_on and request.chance.one_in(_CONTRAST_ONE_IN):
            dealt_on = point = request.chance.choice(points)
        if dealt_on and (topics := [t for t in _contrasts(game)[dealt_on].topics if t in asked.topics(game)]):
            return asked.pose(here._replace(topic=request.chance.choice(topics)))
        point = ""
        if (game, table) not in courses:
            courses[game, table] = adaptive_course(asked, here, clock)
        return courses[game, table](history)

    return deal


def _contrasts(game: AnyGame) -> Contrasts:
    return house_game(game).contrasts() if Feature.WAGERS in game.offers else {}
