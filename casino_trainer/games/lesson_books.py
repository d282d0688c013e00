"""Where a game's lessons are written. Nothing here is imported until a lesson or the help is wanted."""

from collections.abc import Mapping
from importlib import import_module
from typing import NamedTuple

from casino_trainer.engine.game import Feature
from casino_trainer.engine.glossary import TERMS, Term
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.lesson import Lesson
from casino_trainer.games import AnyGame
from casino_trainer.games.foundations.card_lessons import CARDS, HAND_RANKS, POKER_CHART
from casino_trainer.games.foundations.money_lessons import CASH, CHECKING, CHIPS, ODDS
from casino_trainer.games.foundations.table_lessons import FLOOR, LAYOUT_FLOOR, ROUND
from casino_trainer.games.pot import lessons as pot
from casino_trainer.games.side_bets import lessons as side_bet_lessons

FOUNDATIONS = "foundations/"


class LessonBook(NamedTuple):
    lessons: tuple[Lesson, ...]  # in teaching order
    terms: tuple[Term, ...]
    chart: Mapping[str, str]  # the cards of each hand, by its name, from the best down


def lesson_book(game: AnyGame) -> LessonBook:
    """A house game with no `lessons` module still has those that every game shares."""
    if not isinstance(game, HouseGame):
        return LessonBook((CARDS, HAND_RANKS, CHIPS, *pot.LESSONS), (*TERMS, *pot.TERMS), POKER_CHART)
    module = import_module(name) if (name := game.module("lessons")) else None
    listed = getattr(module, "LESSONS", ())
    first = (lesson for lesson in listed if lesson.id.startswith(FOUNDATIONS))
    own = (lesson for lesson in listed if not lesson.id.startswith(FOUNDATIONS))
    side_lessons = side_bet_lessons.lessons_with(game) if game.side_bets else []
    at_the_table = (LAYOUT_FLOOR,) if Feature.SHARED_LAYOUT in game.offers else (ROUND, FLOOR)
    lessons = (*first, CHIPS, ODDS, *at_the_table, *own, *side_lessons, CASH, CHECKING)
    return LessonBook(
        lessons, (*TERMS, *side_bet_lessons.TERMS, *getattr(module, "TERMS", ())), getattr(module, "CHART", {})
    )
