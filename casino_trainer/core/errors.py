"""Errors whose message is written for the person at the keyboard."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches


class TrainerError(Exception):
    """Something expected went wrong. The message names the cause, so no traceback is shown."""


class InputError(TrainerError, ValueError):
    """Input that cannot be read: a misspelt card, a broken pay table."""


class IllegalActionError(TrainerError):
    """A readable action that the game's rules forbid."""


def quoted(value: object) -> str:
    """A user's value for a message, cut short so that a huge one cannot flood it."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:40] + "…")


def unknown(what: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, with the nearest one offered."""
    names = list(known)
    nearest = get_close_matches(str(name)[:80].lower(), names, n=1, cutoff=0.5)
    if nearest:
        hint = f" Did you mean {nearest[0]!r}?"
    else:
        hint = f" Choose from: {', '.join(names)}." if 0 < len(names) <= 15 else ""
    return InputError(f"Unknown {what} {quoted(name)}.{hint}")


def check_keys(given: Iterable[str], known: Collection[str], what: str = "field") -> None:
    """Refuse the first key that is not known: passed over, a misspelt one could change who is paid."""
    for key in given:
        if key not in known:
            raise unknown(what, key, known)
