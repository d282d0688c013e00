"""A pay table's TOML file: reading it, writing it, and naming the line of a fault."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

from casino_trainer.core.errors import InputError, quoted
from casino_trainer.core.files import write_text
from casino_trainer.core.text import curly_quote_hint, read_text
from casino_trainer.engine.paytable.pay_checks import EntryError, from_data
from casino_trainer.engine.paytable.pay_form import PayForm, PayTable
from casino_trainer.engine.paytable.pay_names import proper_name, slug

MAX_FILE_BYTES = 64 * 1024
# A word processor curls the quotes round a key or a value. Those inside straight quotes are the user's own text.
_CURLED = re.compile(r"""("(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*)|[“”„]([^"“”\n]*)[“”"]|‘([^"‘’\n]*)’""")


def load(path: Path, form: PayForm) -> PayTable:
    return parse(read_text(path, MAX_FILE_BYTES), path, form)


@lru_cache(maxsize=64)  # a batch may name one file on every line
def parse(text: str, path: Path, form: PayForm) -> PayTable:
    text = text.replace("\xa0", " ")  # as pasted from a web page
    if '"""' not in text and "'''" not in text:  # a text of several lines would hide which quotes are inside it
        text = _CURLED.sub(lambda found: found[1] or f'"{found[2] or found[3] or ""}"', text)
    try:
        # Decimals stay as they were typed, so that 1.1 is exactly 11 to 10.
        return from_data(tomllib.loads(text, parse_float=str), form, path.stem)
    except EntryError as error:
        raise InputError(f"{path}{_line_of(text, error.keys)}: {error}") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}{_syntax_fault(text, error)}") from error


def write(table: PayTable, path: Path) -> None:
    import tomlkit  # only writing needs it, and launch time counts

    write_text(path, tomlkit.dumps(table.to_data()))


def _syntax_fault(text: str, error: Exception) -> str:
    """tomllib's message with its line quoted, which shows up a stray character such as a zero-width space."""
    if not isinstance(error, tomllib.TOMLDecodeError):
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else "a number is too long"
        return f": not valid TOML: {cause}."
    row = text.split("\n")[error.lineno - 1].strip("\r\t ")
    if re.match(r"\[?\w+ +\w", row):
        hint = ' A name with spaces goes in quotes, like "Full House".'
    elif re.match(r"[^=]+=[ \t]*(true|false|yes|no)\b", row, re.IGNORECASE) and "overwrite" not in error.msg:
        hint = " Write true or false, in small letters."
    elif re.match(r"[^=]+=[ \t]*\w", row) and "overwrite" not in error.msg:
        hint = ' Anything but a plain number goes in quotes, like "3:2".'
    else:
        hint = curly_quote_hint(row)
    return f", line {error.lineno}: {quoted(row)} is not valid TOML: {error.msg}.{hint}"


def _line_of(text: str, keys: tuple[str, ...]) -> str:
    """`, line N` for the entry that these nested keys lead to. tomllib keeps no positions."""
    names = enumerate((re.split("[=#]", row)[0] for row in text.split("\n")), start=1)
    number = 0
    for key in keys:
        number = next((n for n, name in names if proper_name(name, [slug(key, "_")])), 0)
    return f", line {number}" if number else ""
