"""The parts that the lessons of every game on a shared layout are made of."""

from casino_trainer.engine.game import Json
from casino_trainer.engine.house.lesson_parts import dealing_lesson
from casino_trainer.engine.lesson import Lesson, LessonStep, Picture, Show
from casino_trainer.engine.shared_layout.layout_game import LayoutGame
from casino_trainer.engine.views import TablePart

_OUT_OF_TURN = ("out_of_order", "step_missed", "bet_missed", "hand_not_called", "not_answered", "round_unfinished")


def laid_out(game: LayoutGame, stakes: Json) -> Picture:
    """These bets, before any throw."""
    return lambda rules: game.table_with(stakes, rules).view()


def places(*names: str) -> tuple[TablePart, ...]:
    return tuple(TablePart("place", name=name) for name in names)


def routine_lesson(topic: str, order: str, *closing: LessonStep) -> Lesson:
    """`order` sums up the game's order of taking and paying."""
    lesson = dealing_lesson(topic, Show(order, topic, "open", mistakes=_OUT_OF_TURN))
    return lesson._replace(blurb="Every act, from the bets to the last payout.", steps=(*lesson.steps, *closing))
