"""The registry: every game, by its ID."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module

from casino_trainer.core.errors import InputError, unknown
from casino_trainer.engine import paytable
from casino_trainer.engine.game import Game, Json, Round
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.table_rules import House, Rules

# A house game is a folder here, named for its ID, whose `rules` module has a GAME. They are listed in this order.
_FOLDERS = (
    "double_draw",
    "three_card_poker",
    "let_it_ride",
    "mississippi_stud",
    "caribbean_stud",
    "ultimate_texas_holdem",
    "four_card_poker",
    "crazy_4_poker",
    "high_card_flush",
    "pai_gow_poker",
    "blackjack",
    "baccarat",
    "roulette",
    "craps",
)
AnyGame = Game[Round]
DEFAULT_GAME = _FOLDERS[0].replace("_", "-")


def house_games() -> list[HouseGame]:
    return [_in_folder(folder) for folder in _FOLDERS]


def all_games() -> Iterator[AnyGame]:
    yield from house_games()
    yield from _pot_games()


@cache
def find_game(game_id: str) -> AnyGame:
    wanted = "-".join(game_id.lower().replace("_", " ").split())
    if (folder := wanted.replace("-", "_")) in _FOLDERS:
        return _in_folder(folder)
    for game in _pot_games():
        if game.id == wanted:
            return game
    raise unknown("game", game_id, (game.id for game in all_games()))


def find_house_game(game_id: str) -> HouseGame:
    return house_game(find_game(game_id))


def house_game(game: AnyGame) -> HouseGame:
    """A game that offers WAGERS, with the type that says so."""
    if not isinstance(game, HouseGame):
        raise InputError(f"{game.name} is played between players, so it has no pay table or house edge.")
    return game


def rules_for(game: AnyGame, table: str | None = None, house: House | None = None) -> Rules:
    """The rules with the named pay table, or with the game's default."""
    return Rules(game.pay_form and paytable.find(game.pay_form, table), house or House())


def rules_card_at(game: AnyGame, rules: Rules) -> Sequence[str]:
    """With whatever the pay table in force adds or changes."""
    return house_game(game).rules_at(rules.paytable) if rules.paytable else game.rules_card()


def restore_rules(data: Json) -> Rules:
    table = data["paytable"]
    restored = table and paytable.from_data(table, find_house_game(table["game"]).pay_form)
    return Rules(restored, House.from_data(data["house"]))


def _in_folder(folder: str) -> HouseGame:
    """Each is imported when it is first wanted, so that launch does not grow with the number of games."""
    game: HouseGame = import_module(f"{__name__}.{folder}.rules").GAME
    return game


def _pot_games() -> Iterator[AnyGame]:
    # Imported here, so that finding a house game never loads the pot engine.
    from casino_trainer.games.pot.catalogue import POT_GAMES

    return iter(POT_GAMES)
