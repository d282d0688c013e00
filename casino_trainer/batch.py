"""Settling rounds that are given as JSON, one or a file of them."""

import io
import json
from collections.abc import Iterator
from typing import Any

from casino_trainer.core.errors import InputError, TrainerError, check_keys
from casino_trainer.core.text import curly_quote_hint, read_lines
from casino_trainer.games import find_game

MAX_LINE_BYTES = 64 * 1024


def settle(round_: object) -> dict[str, Any]:
    """The answer to one round, at the game's exact odds."""
    if isinstance(round_, dict) and "game" not in round_:
        check_keys((key for key in round_ if str(key).strip().lower().startswith("game")), ["game"])
    if not isinstance(round_, dict) or not isinstance(round_.get("game"), str):
        raise InputError('A round is a JSON object that names its game, like {"game": "double-draw", ...}.')
    return find_game(round_["game"]).settle_line(round_)


def settle_lines(source: io.BufferedIOBase, name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's number and answer, a line at a time, up to the first bad one. Blank lines are passed over."""
    for number, line in enumerate(read_lines(source, name, MAX_LINE_BYTES), start=1):
        try:
            if line.strip() or len(line) > MAX_LINE_BYTES:
                yield number, settle(_read(line))
        except TrainerError as error:
            raise InputError(f"{name}, line {number}: {error}") from error


def _read(line: str) -> object:
    if len(line) > MAX_LINE_BYTES:
        raise InputError(f"Longer than the limit of {MAX_LINE_BYTES // 1024} KB for one round.")
    if "\ufffd" in line:
        raise InputError("Not in the encoding of the lines above it. Save the file as UTF-8.")
    try:
        return json.loads(line, object_pairs_hook=_once_each, parse_float=_number)
    except json.JSONDecodeError as error:
        hint = curly_quote_hint(line) or " Give one round on each line."
        raise InputError(f"Not JSON ({error.msg}, column {error.colno}).{hint}") from None
    except InputError:
        raise
    except ValueError, RecursionError:
        raise InputError("A number is too long, or the JSON is nested too deeply.") from None


def _number(text: str) -> float:
    """Data frames write whole cents as 1500.0. 15.00 may be dollars, so it stays a fraction and is refused."""
    return int(text[:-2]) if text.endswith(".0") else float(text)


def _once_each(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """JSON would keep the last of two "ante" bets without a word."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        names = [name for name, _ in pairs]
        raise InputError(f"{next(name for name in names if names.count(name) > 1)[:40]!r} is given twice.")
    return fields
