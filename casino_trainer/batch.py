"""Settling rounds that are given as JSON, one or a file of them."""

import json
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

from casino_trainer.core.errors import InputError, TrainerError
from casino_trainer.games import find_game

MAX_LINE_BYTES = 64 * 1024


def settle(round_: object) -> dict[str, Any]:
    """The answer to one round, at the game's exact odds."""
    if not isinstance(round_, dict) or not isinstance(round_.get("game"), str):
        raise InputError('A round is a JSON object that names its game, like {"game": "double-draw", ...}.')
    return find_game(round_["game"]).settle_line(round_)


def settle_lines(source: IO[bytes], name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's number and answer, a line at a time, up to the first bad one. Blank lines are passed over."""
    for number, line in enumerate(iter(partial(source.readline, MAX_LINE_BYTES + 1), b""), start=1):
        try:
            if line.strip():
                yield number, settle(_read(line))
        except TrainerError as error:
            raise InputError(f"{name}, line {number}: {error}") from error


def _read(line: bytes) -> object:
    if len(line) > MAX_LINE_BYTES:
        raise InputError(f"Longer than the limit of {MAX_LINE_BYTES // 1024} KB for one round.")
    try:
        return json.loads(line.decode("utf-8-sig"), object_pairs_hook=_once_each, parse_float=_number)
    except UnicodeDecodeError:
        raise InputError("Not UTF-8 text. Save the file as UTF-8.") from None
    except json.JSONDecodeError as error:
        raise InputError(f"Not JSON ({error.msg}, column {error.colno}). Give one round on each line.") from None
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
