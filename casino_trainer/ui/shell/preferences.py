"""How this computer's user likes the window. House settings are in the log instead, behind the PIN."""

from dataclasses import asdict, dataclass, fields
from typing import Any

from PySide6.QtCore import QSettings

from casino_trainer.core.files import data_folder
from casino_trainer.games import DEFAULT_GAME

FULL = 99  # players: as many as each game seats


@dataclass(frozen=True)
class Preferences:
    four_colour: bool = False
    animations: bool = True
    show_amounts: bool = True  # off, bets must be read from their chips
    game: str = DEFAULT_GAME
    paytable: str = ""
    mix: str = "fair"
    seats: int = FULL  # 0 varies from round to round
    whole_rounds: bool = False  # at the Table: deal each round, and not only settle it
    guided: bool = True
    watch: bool = False

    @classmethod
    def load(cls) -> Preferences:
        stored = preference_store()
        values: dict[str, Any] = {
            field.name: stored.value(field.name, field.default, type(field.default)) for field in fields(cls)
        }
        return cls(**values)

    def save(self) -> None:
        stored = preference_store()
        for name, value in asdict(self).items():
            stored.setValue(name, value)


def preference_store() -> QSettings:
    return QSettings(str(data_folder() / "preferences.ini"), QSettings.Format.IniFormat)
