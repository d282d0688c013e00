"""Pay tables: load, check and save."""

import hashlib
import json
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from casino_trainer.core.errors import InputError, TrainerError, quoted, unknown
from casino_trainer.core.files import data_folder, read_text, write_text
from casino_trainer.core.money import LOSE, Odds, parse_odds, spell_odds

MAX_FILE_BYTES = 64 * 1024
MAX_NAME_LENGTH = 60
MAX_SOURCE_LENGTH = 1000
# A line that any table may leave out, and the line on which that hand is then paid.
OPTIONAL_LINES = {"mini_royal": "straight_flush"}
_SPOKEN = {
    "jacks_or_better": "A pair of jacks or better",
    "tens_or_better": "A pair of tens or better",
    "sixes_to_tens": "A pair of sixes to tens",
}


class PayForm(NamedTuple):
    """What a game's pay tables must look like."""

    game: str
    default: str  # the key of the default table
    sections: Mapping[str, tuple[str, ...]]  # each bet's lines, the best hand first
    optional: frozenset[str] = frozenset()  # side bets: a table that leaves out the section does not offer the bet

    def __hash__(self) -> int:
        return hash(self.game)


@dataclass(frozen=True, eq=False)
class PayTable:
    game: str
    name: str
    sections: Mapping[str, Mapping[str, Odds]]
    source: str = ""
    key: str = ""  # the file's stem, by which a user selects the table

    def odds(self, section: str, line: str) -> Odds:
        """What a hand is paid. Below the lowest line, it loses."""
        lines = self.sections[section]
        return lines.get(line if line in lines else OPTIONAL_LINES.get(line, line), LOSE)

    @cached_property
    def digest(self) -> str:
        """Knows a table by its contents, whatever it is called."""
        contents = json.dumps([self.game, self._spelt_sections()], sort_keys=True)
        return hashlib.sha256(contents.encode()).hexdigest()[:16]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PayTable) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def to_data(self) -> dict[str, Any]:
        """The table as its file holds it; `from_data` reads it back."""
        source = {"source": self.source} if self.source else {}
        return {"game": self.game, "name": self.name, **source, **self._spelt_sections()}

    def _spelt_sections(self) -> dict[str, dict[str, str]]:
        return {
            section: {line: spell_odds(odds) for line, odds in lines.items()}
            for section, lines in self.sections.items()
        }


class _EntryError(InputError):
    """A fault at one key, so that the file's line can be named."""

    def __init__(self, message: object, *keys: str) -> None:
        super().__init__(str(message))
        self.keys = keys


def title(name: str) -> str:
    """A line, bet or topic for people: `two_pair` is `Two pair`."""
    return name.replace("_", " ").capitalize()


def spoken(line: str) -> str:
    """A pay line as the subject of a sentence."""
    return _SPOKEN.get(line) or title(line)


def from_data(data: Mapping[str, Any], form: PayForm, key: str = "") -> PayTable:
    """Check a table given as plain values."""
    entries = _by_name(data, ("game", "name", "source", *form.sections), "section or key")
    for text_key in ("game", "name", "source"):
        if not isinstance(entries.get(text_key, ""), str):
            raise _EntryError(f"{text_key} must be text in quotes.", text_key)
    if "game" not in entries:
        raise InputError(f'The first line should name the game: game = "{form.game}".')
    if _slug(entries["game"], "-") != form.game:
        raise _EntryError(f"This table is for {quoted(entries['game'])}, not {form.game}.", "game")
    name = _tidy_name(entries.get("name", key))
    if len(source := _one_line(entries.get("source", ""))) > MAX_SOURCE_LENGTH:
        raise _EntryError(f"source is longer than {MAX_SOURCE_LENGTH:,} characters.", "source")
    sections = {bet: _section(bet, entries.get(bet), lines) for bet, lines in form.sections.items()}
    return PayTable(form.game, name, sections, source, key)


def load(path: Path, form: PayForm) -> PayTable:
    return _parsed(read_text(path, MAX_FILE_BYTES), path, form)


@lru_cache(maxsize=64)  # a batch may name one file on every line
def _parsed(text: str, path: Path, form: PayForm) -> PayTable:
    try:
        # Decimals stay as they were typed, so that 1.1 is exactly 11 to 10.
        return from_data(tomllib.loads(text, parse_float=str), form, path.stem)
    except _EntryError as error:
        raise InputError(f"{path}{_line_of(text, error.keys)}: {error}") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}{_syntax_fault(text, str(error))}") from error


def built_in(form: PayForm) -> list[PayTable]:
    """The tables that come with the product, the default first."""
    return list(_built_in(form))


def user_folder(form: PayForm) -> Path:
    return data_folder() / "paytables" / form.game


def available(form: PayForm) -> tuple[list[PayTable], list[InputError]]:
    """Every table for a game, and why any of the user's own could not be read."""
    tables, problems = built_in(form), []
    for path in _user_files(form):
        try:
            tables.append(_load_own(path, form))
        except InputError as error:
            problems.append(error)
    return tables, problems


def find(form: PayForm, name: str | None = None) -> PayTable:
    """The table with this name or path, or the game's default."""
    wanted = _slug(name or form.default, "-")
    is_path = name is not None and (name.lower().endswith(".toml") or Path(name).name != name)
    if not is_path:
        for table in built_in(form):
            if wanted in _names(table):
                return table
        for path in _user_files(form):
            if wanted == _slug(path.stem, "-"):
                return _load_own(path, form)
        tables = available(form)[0]
        for table in tables:
            if wanted in _names(table):
                return table
        if len(wanted) > MAX_NAME_LENGTH or not Path(name or "").is_file():
            raise unknown(f"{form.game} pay table", name, (table.key for table in tables))
    return load(Path(name or ""), form)


def is_own(table: PayTable, form: PayForm) -> bool:
    """Whether a listed table is the user's, to change or delete."""
    return all(table.key != other.key for other in built_in(form))


def check_name(name: str, form: PayForm, instead_of: PayTable | None = None) -> None:
    """Refuse a name under which a table cannot be saved. That of the table which it replaces is free."""
    wanted = PayTable(form.game, _tidy_name(name), {})
    _check_not_reserved(wanted, form)
    # A file that cannot be read keeps its name too, so that it is never written over.
    taken = [(path.stem, path.stem) for path in _user_files(form)]
    taken += [(table.key, table.name) for table in available(form)[0]]
    if any(_key(other) == _key(name) for key, other in taken if not instead_of or key != instead_of.key):
        raise InputError(f"You already have a table called {quoted(wanted.name)}. Choose another name.")


def line_faults(lines: tuple[str, ...], given: Mapping[str, object]) -> dict[str, str]:
    """What is wrong with each line of a section that has at least one, the highest first."""
    lowest = max(map(lines.index, given))
    faults = {}
    for line in lines[: lowest + 1]:
        if line in given:
            try:
                parse_odds(str(given[line]))
            except InputError as error:
                faults[line] = str(error)
        elif line not in OPTIONAL_LINES:
            faults[line] = f"This hand would lose while {title(lines[lowest]).lower()} does not. Give it odds."
    return faults


def save(
    table: PayTable, form: PayForm, *, overwrite: bool = False, instead_of: PayTable | None = None
) -> PayTable:
    """Check a table and keep it among the user's own, under a key made from its name.

    It replaces `instead_of`, one of the user's own, or with `overwrite` whichever has that key.
    """
    saved = from_data(table.to_data(), form)
    saved = replace(saved, key=_key(saved.name))
    old = instead_of or (saved if overwrite else None)
    check_name(saved.name, form, old)
    path = _file_of(old, form) if old else None
    # A file that keeps its table's name keeps its own, whatever its letter case.
    if not (old and path and _key(saved.name) in (_key(old.name), _key(old.key))):
        path = user_folder(form) / f"{saved.key}.toml"
    write(saved, path)
    if old and old.key != path.stem:
        delete(old, form)
    return replace(saved, key=path.stem)


def write(table: PayTable, path: Path) -> None:
    import tomlkit  # only writing needs it, and launch time counts

    write_text(path, tomlkit.dumps(table.to_data()))


def delete(table: PayTable, form: PayForm) -> None:
    """Remove one of the user's own tables. The log keeps its own copy of any that was played."""
    if not is_own(table, form):
        raise InputError(f"{table.name!r} is a built-in table, which cannot be deleted.")
    if path := _file_of(table, form):
        try:
            path.unlink()
        except OSError as error:
            raise TrainerError(f"{path}: cannot be deleted: {error.strerror}.") from error


@cache
def _built_in(form: PayForm) -> list[PayTable]:
    folder = Path(str(files("casino_trainer.paytables") / form.game))
    tables = (load(path, form) for path in folder.glob("*.toml"))
    return sorted(tables, key=lambda table: (table.key != form.default, table.key))


def _user_files(form: PayForm) -> list[Path]:
    return sorted(path for path in user_folder(form).glob("*") if path.suffix.lower() == ".toml")


def _file_of(table: PayTable, form: PayForm) -> Path | None:
    return next((path for path in _user_files(form) if path.stem == table.key), None)


def _load_own(path: Path, form: PayForm) -> PayTable:
    table = load(path, form)
    try:
        _check_not_reserved(table, form)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    return table


def _check_not_reserved(table: PayTable, form: PayForm) -> None:
    for other in built_in(form):
        if _names(table) & _names(other):
            raise InputError(f"{other.name!r} is the name of a built-in table. Give yours another name.")


def _names(table: PayTable) -> set[str]:
    return {_slug(table.key, "-"), _slug(table.name, "-")}


def _one_line(text: str) -> str:
    """Without control characters, which a terminal would obey."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text).strip()


def _tidy_name(written: str) -> str:
    name = _one_line(written)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise _EntryError(f"A table needs a name of 1 to {MAX_NAME_LENGTH} characters.", "name")
    return name


def _key(name: str) -> str:
    """A name as a file's stem. One with no letter or digit gets a hash."""
    return _slug(name, "-")[:MAX_NAME_LENGTH] or hashlib.sha256(_one_line(name).encode()).hexdigest()[:16]


def _slug(text: str, joiner: str) -> str:
    return joiner.join(re.findall(r"[^\W_]+", text.casefold()))


def _by_name(data: Mapping[str, Any], known: tuple[str, ...], what: str, *within: str) -> dict[str, Any]:
    """Entries under their proper names, whatever the letter case, spaces or hyphens."""
    entries = {}
    for written, value in data.items():
        name = _slug(written, "_")
        if name not in known:
            raise _EntryError(unknown(what, written, known), *within, written)
        if name in entries:
            raise _EntryError(f"{name} is given twice.", *within, written)
        entries[name] = value
    return entries


def _section(bet: str, data: object, lines: tuple[str, ...]) -> dict[str, Odds]:
    if not isinstance(data, Mapping) or not data:
        raise InputError(f"The table needs a [{bet}] section with at least one line.")
    entries = _by_name(data, lines, f"hand in [{bet}]", bet)
    for line, fault in line_faults(lines, entries).items():
        if line in entries:
            raise _EntryError(f"{line}: {fault}", bet, line)
        raise _EntryError(f"[{bet}] has no {line} line. {fault}", bet)
    return {line: parse_odds(str(entries[line])) for line in lines if line in entries}


def _syntax_fault(text: str, message: str) -> str:
    """tomllib's message with its line quoted, which shows up a stray character such as a no-break space."""
    if not (at := re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", message)):
        return f": not valid TOML: {message}."
    row = text.split("\n")[int(at[2]) - 1].strip("\r\t ")
    unquoted = re.match(r"[^=]+=[ \t]*\w", row) and "overwrite" not in at[1]
    hint = ' Anything but a plain number goes in quotes, like "3:2".' if unquoted else ""
    return f", line {at[2]}: {quoted(row)} is not valid TOML: {at[1]}.{hint}"


def _line_of(text: str, keys: tuple[str, ...]) -> str:
    """`, line N` for the entry that these nested keys lead to. tomllib keeps no positions."""
    rows = enumerate(text.split("\n"), start=1)
    number = 0
    for key in keys:
        number = next((n for n, row in rows if _slug(re.split("[=#]", row)[0], "_") == _slug(key, "_")), 0)
    return f", line {number}" if number else ""
