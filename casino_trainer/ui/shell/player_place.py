"""Where one person left off as a player, on this computer. It is kept under their ID, with no name."""

import json
from contextlib import suppress
from typing import Any, NamedTuple

from casino_trainer.ui.shell.preferences import preference_store


class PlayerPlace(NamedTuple):
    playing: bool = False  # Play was the last screen on which they practised
    game: str = ""
    paytable: str = ""
    help: str = ""
    dealt: str = ""
    bankroll: int = -1  # in cents; negative until they have sat down
    bet: int = 0  # the main bet, in cents
    sort_hand: bool = False
    mark_holds: bool = False
    card_open: bool = False
    beginner: bool = False
    by_card: bool = False

    @classmethod
    def load(cls, trainee_id: str) -> PlayerPlace:
        """Whatever cannot be read takes its default."""
        stored: dict[str, Any] = {}
        with suppress(TypeError, ValueError):
            stored = dict(json.loads(str(preference_store().value(f"players/{trainee_id}", "{}"))))
        usual = cls._field_defaults
        return cls(**{name: stored[name] for name in usual if type(stored.get(name)) is type(usual[name])})

    @classmethod
    def change(cls, trainee_id: str, **changes: Any) -> None:
        before = cls.load(trainee_id)
        if (now := before._replace(**changes)) != before:
            preference_store().setValue(f"players/{trainee_id}", json.dumps(now._asdict()))
