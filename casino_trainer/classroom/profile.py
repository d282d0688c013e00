"""The house profile: the casino's name, games, pay tables and procedure. It is the default on every PC."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from casino_trainer.engine import paytable
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.table_rules import House, Rules
from casino_trainer.games import AnyGame, find_game, find_house_game, rules_for
from casino_trainer.log.audit_trail import note_event
from casino_trainer.log.class_role import refuse_on_member
from casino_trainer.log.roster import clean_text
from casino_trainer.log.store import Log

PROFILE = "profile"
HOUSE_TABLE = "house:"  # the key of the house's table among a game's, which no file's name can be
MAX_NAME_LENGTH = 80


@dataclass(frozen=True)
class HouseProfile:
    name: str = ""
    games: tuple[str, ...] = ()  # the IDs of those on its floor; none until a supervisor chooses
    paytables: Mapping[str, PayTable] = field(default_factory=dict)  # by game ID
    house: House = field(default_factory=House)  # the limits, the rack and the procedure

    def rules(self, game: AnyGame) -> Rules:
        """The house's table for a game, or else the game's default."""
        return Rules(self.paytables.get(game.id) or rules_for(game).paytable, self.house)

    def pit(self) -> list[tuple[AnyGame, PayTable | None]]:
        """Those of its games that have pay tables, each with its own."""
        return [(game, self.rules(game).paytable) for game in map(find_game, self.games) if game.pay_form]


def house_profile(log: Log) -> HouseProfile:
    return profile_from(log.setting(PROFILE) or {}, log.house())


def profile_from(data: Mapping[str, Any], house: House) -> HouseProfile:
    tables = {
        table["game"]: paytable.from_data(table, find_house_game(table["game"]).pay_form, HOUSE_TABLE)
        for table in data.get("paytables", ())
    }
    return HouseProfile(
        data.get("name", ""), tuple(find_game(game).id for game in data.get("games", ())), tables, house
    )


def set_house_profile(log: Log, profile: HouseProfile) -> None:
    """The profile keeps its own copy of each pay table, so a later edit of the file changes nothing."""
    refuse_on_member(log, "The house profile is set")
    name = clean_text(profile.name, "The casino's name", MAX_NAME_LENGTH)
    tables = {game: table for game, table in profile.paytables.items() if game in profile.games}
    with log.writing():
        before = house_profile(log)
        changes = [f"The casino's name is now {name or 'blank'}."] if name != before.name else []
        for game in map(find_game, dict.fromkeys((*before.games, *profile.games))):
            table = tables.get(game.id)
            if game.id not in profile.games:
                changes.append(f"{game.name} is off the floor.")
            elif game.id not in before.games or table != before.paytables.get(game.id):
                changes.append(
                    f"{game.name} pays by {table.name} ({table.digest[:8]})." if table else f"Added {game.name}."
                )
        data = [table.to_data() for table in tables.values()]
        log.set_setting(PROFILE, {"name": name, "games": profile.games, "paytables": data})
        if changes:
            note_event(log, "Rules", " ".join(changes))
        log.set_house(profile.house)
