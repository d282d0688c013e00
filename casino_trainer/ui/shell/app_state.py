"""What the screens share: the log, who is at the desk, and their preferences."""

from dataclasses import replace
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.engine import paytable
from casino_trainer.engine.table_rules import Rules
from casino_trainer.games import DEFAULT_GAME, AnyGame, find_game
from casino_trainer.log.store import Log, Trainee
from casino_trainer.ui.shell.preferences import Goal, Preferences


class Practice(NamedTuple):
    """What "Practise this" asks for, by the names that the log stores."""

    game: str
    skill: str | None = None  # None leaves it to the ladder
    topic: str | None = None
    level: int | None = None  # its number, in place of a skill, since two levels may share one


class LessonWanted(NamedTuple):
    """A lesson by its ID, or else the step that teaches a kind of mistake or a topic."""

    game: str
    lesson: str = ""
    mistake: str = ""
    topic: str = ""
    rules: Rules | None = None  # None is the pay table last chosen


class AppState(QObject):
    trainee_changed = Signal()
    preferences_changed = Signal()
    paytables_changed = Signal()  # emit it after saving a table, and every picker lists it
    house_changed = Signal()
    exam_running = Signal(bool)  # the rail is locked meanwhile
    go_to = Signal(str)  # a screen's name, such as "table"
    practise = Signal(object)  # a Practice: the window opens the drills afresh, and they start it
    learn = Signal(object)  # a LessonWanted: the window plays it, and then comes back

    def __init__(self, log: Log, chance: Chance | None = None) -> None:
        super().__init__()
        self.log = log
        log.use_house_currency()
        self.house_changed.connect(log.use_house_currency)  # before any screen hears of it
        self.chance = chance or Chance()
        self.players = Players()
        self.preferences = Preferences.load()
        self.trainee: Trainee | None = None
        self.practice: Practice | None = None  # asked for, until the menu of drills takes it

    @property
    def who(self) -> Trainee:
        """The trainee, on a screen that opens only once somebody is there."""
        assert self.trainee
        return self.trainee

    @property
    def goal(self) -> Goal:
        return Goal.load(self.who.id)

    @property
    def is_newcomer(self) -> bool:
        """Whether the trainee has yet to answer anything, or to say how they want to start."""
        return not self.goal.door and not self.log.history(self.who.id, 1)

    def aim(self, **changes: Any) -> None:
        """Change the trainee's `Goal`."""
        replace(self.goal, **changes).save(self.who.id)

    @property
    def chosen_game(self) -> AnyGame:
        try:
            return find_game(self.preferences.game)
        except InputError:
            return find_game(DEFAULT_GAME)

    def rules_for(self, game: AnyGame) -> Rules:
        """The house's rules, with the pay table last chosen if that is one of this game's."""
        tables = paytable.available(game.pay_form)[0] if game.pay_form else []
        chosen = [table for table in tables if table.key == self.preferences.paytable] or tables
        return Rules(chosen[0] if chosen else None, self.log.house())

    def seat(self, trainee: Trainee | None) -> None:
        """With None, the window asks who is there."""
        self.trainee = trainee
        self.trainee_changed.emit()

    def prefer(self, **changes: Any) -> None:
        self.preferences = replace(self.preferences, **changes)
        self.preferences.save()
        self.preferences_changed.emit()
