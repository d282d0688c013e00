"""What the screens share: the log, who is at the desk, and their preferences."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from casino_trainer.analyzer.players import Players
from casino_trainer.classroom.profile import house_profile
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.engine import paytable
from casino_trainer.engine.table_rules import Rules
from casino_trainer.games import DEFAULT_GAME, AnyGame, find_game
from casino_trainer.log.store import Log, Trainee
from casino_trainer.log.trainee_goals import TraineeGoal, goal_of, set_goal
from casino_trainer.ui.shell.preferences import Preferences

if TYPE_CHECKING:
    from casino_trainer.training.play.leaks import LeakDrill


class PracticeWanted(NamedTuple):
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


class PlayWanted(NamedTuple):
    """A drill of one leak, or with none, the mistakes that are due."""

    game: str
    paytable: str
    drill: LeakDrill | None


class ClassStatus(NamedTuple):
    """How the latest exchange with the class folder went."""

    at: float | None = None  # of the latest that worked
    trouble: str = ""
    refused: Sequence[str] = ()  # files, with the reasons, until they have been read


class AppState(QObject):
    trainee_changed = Signal()
    preferences_changed = Signal()
    paytables_changed = Signal()  # emit it after saving a table, and every picker lists it
    house_changed = Signal()
    exam_running = Signal(bool)  # the rail is locked meanwhile
    go_to = Signal(str)  # a screen's name, such as "table"
    practise = Signal(object)  # a Practice: the window opens the drills afresh, and they start it
    learn = Signal(object)  # a LessonWanted: the window plays it, and then comes back
    analyze = Signal(object)  # a player's Decision: the window opens the Analyzer on it
    play = Signal(object)  # a PlayWanted: the window opens Play, and it deals that
    enter_paytable = Signal(object)  # a house game: the window opens the Analyzer's editor on it
    exchange_wanted = Signal()  # with the class folder, now
    exchanged = Signal()  # `class_status` is new
    class_news = Signal()  # an exchange has changed the log, or it has joined or left a class

    def __init__(self, log: Log, chance: Chance | None = None) -> None:
        super().__init__()
        self.log = log
        log.use_house_currency()
        self.house_changed.connect(log.use_house_currency)  # before any screen hears of it
        self.chance = chance or Chance()
        self.players = Players()
        self.preferences = Preferences.load()
        self.trainee: Trainee | None = None
        self.class_status = ClassStatus()

    @property
    def who(self) -> Trainee:
        """The trainee, on a screen that opens only once somebody is there."""
        assert self.trainee
        return self.trainee

    @property
    def goal(self) -> TraineeGoal:
        return goal_of(self.log, self.who.id)

    @property
    def is_newcomer(self) -> bool:
        """Whether the trainee has yet to answer anything, or to say how they want to start."""
        return not self.goal.door and not self.log.history(self.who.id, 1)

    def aim(self, **changes: Any) -> None:
        """Change the trainee's goal."""
        set_goal(self.log, self.who.id, self.goal._replace(**changes))

    @property
    def has_set_work(self) -> bool:
        """Whether homework or an exam that was opened for them is waiting."""
        from casino_trainer.classroom.homework import assignments_for
        from casino_trainer.classroom.open_exams import opened_for

        homework = assignments_for(self.log, self.who.id)
        return not all(each.finished for each in homework) or bool(opened_for(self.log, self.who.id))

    @property
    def chosen_game(self) -> AnyGame:
        try:
            return find_game(self.preferences.game)
        except InputError:
            return find_game(DEFAULT_GAME)

    def rules_for(self, game: AnyGame) -> Rules:
        """The house's rules, with the pay table last chosen if that is one of this game's."""
        tables = paytable.available(game.pay_form)[0] if game.pay_form else []
        chosen = next((table for table in tables if table.key == self.preferences.paytable), None)
        return Rules(chosen, self.log.house()) if chosen else house_profile(self.log).rules(game)

    def seat(self, trainee: Trainee | None) -> None:
        """With None, the window asks who is there."""
        self.trainee = trainee
        if trainee and self.log.is_supervised:
            self._start_from_house()
        self.trainee_changed.emit()

    def follow_house(self) -> None:
        """The house profile has changed."""
        self._start_from_house()
        self.paytables_changed.emit()
        self.house_changed.emit()

    def _start_from_house(self) -> None:
        """So that one person's choice of a game or a pay table is not the next one's."""
        if games := house_profile(self.log).games:
            own = self.goal.game if self.trainee else ""
            self.prefer(
                game=own or (self.preferences.game if self.preferences.game in games else games[0]), paytable=""
            )

    def prefer(self, **changes: Any) -> None:
        self.preferences = replace(self.preferences, **changes)
        self.preferences.save()
        self.preferences_changed.emit()
