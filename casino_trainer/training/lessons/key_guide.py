"""The keys, which are the same in a lesson, a drill, Deal and an exam."""

from casino_trainer.core.wording import shortcut
from casino_trainer.engine.game import Feature
from casino_trainer.games import AnyGame, house_game
from casino_trainer.training.dealing.dealer_moves import shares_cards
from casino_trainer.training.hints import HINT_KEY
from casino_trainer.training.prompts import FLOOR_KEY, call_prompt

_DEALING = "Dealing a round"
_EVERY_GAME = {
    "Settling a bet": (
        ("T", "Take it"),
        ("R", "Take it, and the rest"),
        ("P", "Push it"),
        ("E", "Pay even money"),
        ("Z", "Size in: one matching stack, then Enter"),
        ("0–9", "Type an amount, then Enter"),
        ("A–L", "Take a chip from the rack"),
        ("↓", "Break a stack down to read it"),
    ),
    _DEALING: (
        ("N", "No more bets"),
        ("D", "Deal"),
        ("O", "Turn up the shared cards"),
        ("1–8", "Open a seat's hand"),
        ("M", "Clear cards"),
        (FLOOR_KEY, "Call the floor"),
    ),
    "At any time": (
        ("Enter", "Commit, or go on"),
        ("⌫", "Undo"),
        (HINT_KEY, "A hint; after a mistake, its lesson"),
        ("L", "After a mistake, a like hand"),
        ("Space", "Pause"),
        ("Esc", "Finish"),
        (shortcut("1…"), "Go to a screen on the rail"),
    ),
}


def key_guide(game: AnyGame) -> dict[str, tuple[tuple[str, str], ...]]:
    """Each key and what it does, under headings."""
    if Feature.SHARED_LAYOUT in game.offers:
        close, *_, floor = _EVERY_GAME[_DEALING]
        tasks = ((task.key, task.instruction[0].upper() + task.instruction[1:]) for task in house_game(game).tasks)
        return {**_EVERY_GAME, _DEALING: (close, *tasks, floor)}
    calls = house_game(game).calls if Feature.WAGERS in game.offers else ()
    keys = sorted((option.key, option.label) for call in calls[:1] for option in call_prompt(call).options)
    guide = {"Calling it": tuple(keys), **_EVERY_GAME} if keys else dict(_EVERY_GAME)
    if Feature.WAGERS in game.offers and not shares_cards(house_game(game)):
        guide[_DEALING] = tuple(each for each in guide[_DEALING] if each[0] != "O")
    return guide
