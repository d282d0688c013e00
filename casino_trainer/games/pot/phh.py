"""Hand histories in the PHH format: read one, and play its actions on the engine."""

import re
import tomllib
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from casino_trainer.core.errors import InputError, TrainerError, quoted
from casino_trainer.core.money import Cents
from casino_trainer.core.text import curly_quote_hint, read_text
from casino_trainer.engine.game import Json
from casino_trainer.games.pot.catalogue import POT_GAMES
from casino_trainer.games.pot.pot_game import PotGame
from casino_trainer.games.pot.pot_json import line_of
from casino_trainer.games.pot.recorded_deal import Posts, Recording, Showing
from casino_trainer.games.pot.showdown import Showdown
from casino_trainer.games.pot.stakes import LONGEST_NAME, MOST, Limits, Stakes

MAX_FILE_BYTES = 256 * 1024
MOST_ACTIONS = 2000
MOST_PLAYERS = 10
# Each variant's game and betting structure.
VARIANTS = {
    "NT": ("texas-holdem", "no"),
    "FT": ("texas-holdem", "fixed"),
    "PO": ("omaha", "pot"),
    "FO/8": ("omaha-high-low", "fixed"),
    "FB": ("badugi", "fixed"),
    "N2L1D": ("deuce-to-seven", "no"),
    "F2L3D": ("deuce-to-seven-triple-draw", "fixed"),
}
_SITE_TEXT = re.compile(r"^(?:Seat \d+: |\*{3,} ?\w|[\w ]{0,40}(?:Hand|Game) #|<session\b)", re.M)
_OTHER_VARIANTS = {
    "NS": "no-limit short-deck hold'em",
    "F7S": "seven-card stud",
    "F7S/8": "seven-card stud high-low",
    "FR": "razz",
}


class HandHistory(NamedTuple):
    """A replayed hand. Seats run from the button's left, and one of the file's units is a dollar."""

    game: PotGame
    title: str
    names: tuple[str, ...]
    starting: tuple[Cents, ...]
    finishing: tuple[Cents, ...]  # worked out from the actions
    recorded: tuple[Cents, ...] | None  # the file's own finishing stacks
    showdown: Showdown  # its contest has what each seat put in, who folded or mucked, and the hands shown

    @property
    def contested(self) -> bool:
        """Whether at least two hands were shown, so that there is a winner to pick."""
        return len(self.showdown.readings) > 1

    def line(self) -> dict[str, Any]:
        """The showdown as a line for `game.settle_line`."""
        return line_of(self.game, self.showdown.contest)


class _FieldError(InputError):
    def __init__(self, field: str, cause: str) -> None:
        super().__init__(f"{field} {cause}")
        self.field = field


def load(path: Path) -> HandHistory:
    return loads(read_text(path, MAX_FILE_BYTES), str(path))


def loads(text: str, source: str = "The hand history") -> HandHistory:
    text = text.replace("\xa0", " ")  # as pasted from a web page
    try:
        data = tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        if _SITE_TEXT.search(text):
            raise InputError(
                f"{source}: this is a poker site's own text, and a PHH file is needed. Convert it to PHH."
            ) from error
        line = text.split("\n")[error.lineno - 1] if isinstance(error, tomllib.TOMLDecodeError) else ""
        raise InputError(f"{source}: not a PHH file, which is TOML: {error}.{curly_quote_hint(line)}") from error
    try:
        return _replay(data, text, source)
    except _FieldError as error:
        raise InputError(f"{source}{_line_at(text, _place_of(text, error.field))}: {error}") from error


def in_units(amount: Cents) -> int | float:
    """An amount as the file would write it."""
    return amount / 100 if amount % 100 else amount // 100


def _replay(data: Json, text: str, source: str) -> HandHistory:
    game_id, structure = VARIANTS[_variant(data)]
    game = next(game for game in POT_GAMES if game.id == game_id)
    stacks = _amounts(data, "starting_stacks")
    seats = len(stacks)
    if not 2 <= seats <= MOST_PLAYERS or not all(stacks):
        raise _FieldError("starting_stacks", f"must give 2 to {MOST_PLAYERS} players each a stack above zero.")
    antes, blinds = _amounts(data, "antes", seats), _amounts(data, "blinds_or_straddles", seats, signed=True)
    sizes = ("small_bet", "big_bet") if structure == "fixed" else ("min_bet", "min_bet")
    small, big = (_bet(data, name) for name in sizes)
    trimmed = data.get("ante_trimming_status", False)
    if not isinstance(trimmed, bool):
        raise _FieldError("ante_trimming_status", "must be true or false.")
    actions = _required(data, "actions")
    if not isinstance(actions, list) or len(actions) > MOST_ACTIONS or not all(isinstance(a, str) for a in actions):
        raise _FieldError("actions", f"must be a list of up to {MOST_ACTIONS:,} actions, each in quotes.")
    recorded = _amounts(data, "finishing_stacks", seats) if "finishing_stacks" in data else None
    words = [action.partition("#")[0].split() for action in actions]

    # A split leaves no fraction of a unit, unless the file itself counts in fractions.
    fractions = any(amount % 100 for amount in (*stacks, *antes, *blinds, small, big, *(recorded or ())))
    chip = 1 if fractions or any(re.search(r"\.\d*[1-9]", "".join(action[2:])) for action in words) else 1_00
    limits = Limits(0, small, big, structure, 0, chip, recorded=True)
    # With two seats the file lists the big blind first, so its forced bets apply in reverse.
    posts = Posts(antes[::-1], blinds[::-1], trimmed) if seats == 2 else Posts(antes, blinds, trimmed)
    names = _names(data, seats)
    recording = Recording(
        replace(game, phases=[posts, *game.phases[1:], Showing()]),
        Stakes(stacks, names, seats - 1, range(seats), limits, {}),
    )
    place = _place_of(text, "actions")
    for number, (action, parts) in enumerate(zip(actions, words, strict=True), start=1):
        place = text.find(action, place) + len(action) if place >= 0 and action in text[place:] else -1
        try:
            recording.play(parts, lambda amount: _cents(amount, "The amount"))
        except TrainerError as error:
            raise InputError(
                f"{source}{_line_at(text, place)}: action {number}, {quoted(action)}: {error}"
            ) from error
    try:
        finishing, showdown = recording.finish()
    except TrainerError as error:
        raise _FieldError("actions", f"end too soon. {error}") from error
    title = " ".join(str(data.get("event", game.name)).split())[:120]
    return HandHistory(game, title, names, stacks, finishing, recorded, showdown)


def _variant(data: Json) -> str:
    if "variant" not in data and any(isinstance(part, dict) and "variant" in part for part in data.values()):
        raise _FieldError("variant", "is inside a section, as in a file of several hands. Give one hand a file.")
    variant = str(_required(data, "variant")).strip().upper()
    if variant not in VARIANTS:
        name = f" ({_OTHER_VARIANTS[variant]})" if variant in _OTHER_VARIANTS else ""
        raise _FieldError(
            "variant",
            f"{quoted(variant)}{name} cannot be replayed. These can: {', '.join(VARIANTS)}.",
        )
    return variant


def _required(data: Json, field: str) -> object:
    if field not in data:
        raise _FieldError(field, "is missing.")
    return data[field]


def _cents(value: object, field: str, signed: bool = False) -> Cents:
    try:
        number = Decimal(str(value))
        if abs(number) <= MOST // 100 and (signed or number >= 0) and number == round(number, 2):
            return int(number * 100)
    except ArithmeticError, ValueError:
        pass
    raise _FieldError(field, f"must be a number from 0 to {MOST // 100:,}, to two decimals, not {quoted(value)}.")


def _bet(data: Json, field: str) -> Cents:
    if not (amount := _cents(_required(data, field), field)):
        raise _FieldError(field, "must be above zero.")
    return amount


def _amounts(data: Json, field: str, seats: int | None = None, signed: bool = False) -> tuple[Cents, ...]:
    values = _required(data, field)
    if not isinstance(values, list) or seats not in (None, len(values)):
        raise _FieldError(
            field, f"must be a list with a number for each {f'of the {seats} players' if seats else 'player'}."
        )
    return tuple(_cents(value, field, signed) for value in values)


def _names(data: Json, seats: int) -> tuple[str, ...]:
    given = data.get("players")
    given = given if isinstance(given, list) and len(given) == seats else [""] * seats
    cleaned = ("".join(filter(str.isprintable, str(name))).strip()[:LONGEST_NAME] for name in given)
    return tuple(name or f"p{number}" for number, name in enumerate(cleaned, start=1))


def _place_of(text: str, field: str) -> int:
    match = re.search(rf"^[ \t]*{re.escape(field)}[ \t]*=", text, re.MULTILINE)
    return match.end() if match else -1


def _line_at(text: str, place: int) -> str:
    return f", line {text.count(chr(10), 0, place) + 1}" if place >= 0 else ""
