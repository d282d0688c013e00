"""The one place that picks how a player sits down to a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.shared_layout.layout_game import LayoutGame
from casino_trainer.engine.table_rules import Rules
from casino_trainer.games import AnyGame
from casino_trainer.games.pot.options import HouseOption, Setting
from casino_trainer.games.pot.pot_game import PotGame
from casino_trainer.training.flow.flow import Flow
from casino_trainer.training.play.chosen_hands import ChosenHands
from casino_trainer.training.play.habits import Habits
from casino_trainer.training.play.home_game import HomeGame, line_ups
from casino_trainer.training.play.house_flow import HouseFlow
from casino_trainer.training.play.layout_flow import LayoutFlow
from casino_trainer.training.play.leaks import LeakDrill
from casino_trainer.training.play.past_decisions import PastMistakes
from casino_trainer.training.play.player_money import Bankroll
from casino_trainer.training.play.pot_flow import PotFlow
from casino_trainer.training.play.practice import Dealt, Help, Practice
from casino_trainer.training.sitting import Sitting

_USUAL_SEATS = 5


@dataclass
class Player:
    """Who sits down, and what they bring from game to game."""

    name: str
    bankroll: Bankroll
    past_mistakes: PastMistakes
    chance: Chance
    help: Help = "hint"
    dealt: Dealt = "fair_deal"
    habits: Habits = field(default_factory=Habits)
    drill: LeakDrill | None = None
    line_up: str = ""  # it stands from game to game where it can
    settings: dict[str, dict[str, Setting]] = field(default_factory=dict)  # the house options, by game


class SeatingChoices(NamedTuple):
    """What a game lets a player choose before sitting down."""

    coached: bool = False  # whether there are decisions to grade, so that the help and the deal can be chosen
    line_ups: Sequence[str] = ()
    line_up: str = ""  # the one in force
    options: Sequence[HouseOption] = ()
    settings: Mapping[str, Setting] = {}  # those in force
    banked: bool = False  # whether the house's settings apply


class Seating(Protocol):
    def choices(self, player: Player) -> SeatingChoices: ...
    def sit(self, player: Player, sitting: Sitting, rules: Rules) -> Flow: ...


def seating_for(game: AnyGame) -> Seating:
    match game:
        case LayoutGame():
            return _AtTheLayout(game)
        case HouseGame():
            return _AgainstTheHouse(game)
        case PotGame():
            return _AmongPlayers(game)
    raise InputError(f"{game.name} cannot be played here.")


class _AgainstTheHouse(NamedTuple):
    game: HouseGame

    def choices(self, player: Player) -> SeatingChoices:
        return SeatingChoices(coached=bool(self.game.streets), banked=True)

    def sit(self, player: Player, sitting: Sitting, rules: Rules) -> Flow:
        coaching = (player.help, player.dealt) if self.game.streets else ()
        practice = Practice(sitting, self.game, rules, player.chance, player.bankroll, *coaching)
        return HouseFlow(
            practice, player.name, ChosenHands(practice, player.past_mistakes, player.drill), player.habits
        )


class _AtTheLayout(NamedTuple):
    game: LayoutGame

    def choices(self, player: Player) -> SeatingChoices:
        return SeatingChoices(banked=True)

    def sit(self, player: Player, sitting: Sitting, rules: Rules) -> Flow:
        return LayoutFlow(sitting, self.game, rules, player.chance, player.bankroll, player.name)


class _AmongPlayers(NamedTuple):
    game: PotGame

    def choices(self, player: Player) -> SeatingChoices:
        game, offered = self.game, self._line_ups()
        usual = _in_words(1, min(_USUAL_SEATS, game.seats[-1]))
        settings = {option.name: option.default for option in game.options} | player.settings.get(game.id, {})
        line_up = player.line_up if player.line_up in offered else usual
        return SeatingChoices(False, list(offered), line_up, game.options, settings)

    def sit(self, player: Player, sitting: Sitting, rules: Rules) -> Flow:
        people, seats = self._line_ups()[self.choices(player).line_up]
        names = [player.name, *(f"Player {number}" for number in range(2, people + 1))]
        settings = player.settings.get(self.game.id, {})
        home = HomeGame(self.game, names, seats, settings, player.chance)
        return PotFlow(sitting, home, player.habits, rules.house.chip_colours)

    def _line_ups(self) -> dict[str, tuple[int, int]]:
        return {_in_words(*line_up): line_up for line_up in line_ups(self.game)}


def _in_words(people: int, seats: int) -> str:
    who, computers = f"{people} people" if people > 1 else "You", seats - people
    return f"{who} and {computers} {'computer' if computers == 1 else 'computers'}" if computers else who
