"""The pay tables that a game has: those built in, and the user's own."""

import hashlib
import ntpath
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from casino_trainer.core.errors import InputError, TrainerError, quoted, unknown
from casino_trainer.core.files import data_folder
from casino_trainer.engine.paytable.pay_checks import MAX_NAME_LENGTH, from_data, one_line, tidy_name
from casino_trainer.engine.paytable.pay_file import load, parse, write
from casino_trainer.engine.paytable.pay_form import PayForm, PayTable
from casino_trainer.engine.paytable.pay_names import slug

# Built in from the first. A user may already have a table under the name of any other, and then theirs stands.
_ALWAYS_BUILT_IN = frozenset(
    {"standard", "cromwell", "atlantic-city", "uk", "pair-plus-40-30-5-4-1", "pair-plus-40-30-6-4-1"}
)


def built_in(form: PayForm) -> list[PayTable]:
    """The tables that come with the product, the default first."""
    return list(_built_in(form))


def user_folder(form: PayForm) -> Path:
    return data_folder() / "paytables" / form.game


def available(form: PayForm) -> tuple[list[PayTable], list[InputError]]:
    """Every table for a game, and why any of the user's own could not be read."""
    own, problems = [], []
    for path in _user_files(form):
        try:
            own.append(_load_own(path, form))
        except InputError as error:
            problems.append(error)
    taken = {name for table in own for name in _names(table)}
    return [*(table for table in built_in(form) if not _names(table) & taken), *own], problems


def find(form: PayForm, name: str | None = None) -> PayTable:
    """The table with this name or path, or the game's default."""
    wanted = slug(name or form.default, "-")
    is_path = name is not None and (name.lower().endswith(".toml") or Path(name).name != name)
    if not is_path:
        for table in _reserved(form):
            if wanted in _names(table):
                return table
        for path in _user_files(form):
            if wanted == slug(path.stem, "-"):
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
    if any(table.key == other.key for other in _reserved(form)):
        return False
    return bool(_file_of(table, form)) or all(table.key != other.key for other in built_in(form))


def check_name(name: str, form: PayForm, instead_of: PayTable | None = None) -> None:
    """Refuse a name under which a table cannot be saved. That of the table which it replaces is free."""
    wanted = PayTable(form.game, tidy_name(name), {})
    kept = instead_of and _key(instead_of.name) == _key(name) and is_own(instead_of, form)
    _check_not_reserved(wanted, _reserved(form) if kept else built_in(form))
    # A file that cannot be read keeps its name too, so that it is never written over.
    taken = [(path.stem, path.stem) for path in _user_files(form)]
    taken += [(table.key, table.name) for table in available(form)[0]]
    if any(_key(other) == _key(name) for key, other in taken if not instead_of or key != instead_of.key):
        raise InputError(f"You already have a table called {quoted(wanted.name)}. Choose another name.")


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
    tables = (parse(path.read_text("utf-8"), path, form) for path in folder.glob("*.toml"))
    return sorted(tables, key=lambda table: (table.key != form.default, table.key))


def _user_files(form: PayForm) -> list[Path]:
    return sorted(path for path in user_folder(form).glob("*") if path.suffix.lower() == ".toml")


def _file_of(table: PayTable, form: PayForm) -> Path | None:
    return next((path for path in _user_files(form) if path.stem == table.key), None)


def _load_own(path: Path, form: PayForm) -> PayTable:
    table = load(path, form)
    try:
        _check_not_reserved(table, _reserved(form))
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    return table


def _reserved(form: PayForm) -> list[PayTable]:
    return [table for table in _built_in(form) if table.key in _ALWAYS_BUILT_IN or table.key == form.default]


def _check_not_reserved(table: PayTable, reserved: list[PayTable]) -> None:
    for other in reserved:
        if _names(table) & _names(other):
            raise InputError(f"{other.name!r} is the name of a built-in table. Give yours another name.")


def _names(table: PayTable) -> frozenset[str]:
    return _slugs(table.key, table.name)


@lru_cache(maxsize=512)  # a batch looks a table up on every line
def _slugs(*names: str) -> frozenset[str]:
    return frozenset(slug(name, "-") for name in names)


def _key(name: str) -> str:
    """A name as a file's stem on any system. One with no letter or digit gets a hash."""
    stem = slug(name, "-")[:MAX_NAME_LENGTH] or hashlib.sha256(one_line(name).encode()).hexdigest()[:16]
    return f"{stem}_" if ntpath.isreserved(stem) else stem  # on Windows, aux.toml is a device
