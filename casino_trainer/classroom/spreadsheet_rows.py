"""A CSV or XLSX file as rows of text, the way that its owner sees them."""

import csv
import io
import locale
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, time, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from casino_trainer.core.errors import InputError
from casino_trainer.core.files import read_bytes

MAX_BYTES = 5 << 20
MAX_UNPACKED_BYTES = 40 << 20
MAX_ROWS = 20_000
MAX_COLUMNS = 100  # those further right are not read
_SEPARATORS = ",;\t|"
_FORMAT_PARTS = re.compile(r'"([^"]*)"|\\(.)|([0#])|([- ()A-DF-Z])|(.)')


class Unreadable(str):
    """In place of a cell's text: why it has none that can be trusted."""


class Row(NamedTuple):
    number: int
    cells: list[str]


class Sheet(NamedTuple):
    name: str  # empty for a CSV file
    rows: list[Row]  # none is blank


def read_sheets(path: Path) -> list[Sheet]:
    """A workbook's visible sheets, or a text file as each separator would divide it."""
    content = read_bytes(path, MAX_BYTES)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path}: an old or password-protected workbook. Save it as XLSX, with no password.")
    return _workbook(path, content) if content.startswith(b"PK\x03\x04") else _text(path, content)


def _text(path: Path, content: bytes) -> list[Sheet]:
    from charset_normalizer import from_bytes

    # Excel's plain CSV is in the PC's own code page. Names are too short to tell any other from it.
    encodings = ["utf_8", "utf_16", locale.getencoding()]
    found = from_bytes(content, cp_isolation=encodings, preemptive_behaviour=False).best()
    if found is None:
        raise InputError(
            f"{path}: not Unicode text, so its letters are in doubt. Save it as “CSV UTF-8” or as XLSX."
        )
    text, sheets = str(found), []
    if len(text.splitlines()) > MAX_ROWS * 10:
        raise _too_long(path)
    for separator in _SEPARATORS:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            rows = _filled(path, (Row(reader.line_num, cells) for cells in reader))
        except csv.Error as error:
            raise InputError(f"{path}, line {reader.line_num}: not a row of a class list ({error}).") from error
        sheets.append(Sheet("", rows))
    return sheets


def _workbook(path: Path, content: bytes) -> list[Sheet]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"{path}: unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB.")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not needed
            values, formulas = (
                load_workbook(io.BytesIO(content), read_only=True, data_only=only) for only in (True, False)
            )
            return [
                Sheet(sheet.title, _filled(path, _rows(sheet, formulas[sheet.title])))
                for sheet in values.worksheets
                if sheet.sheet_state == "visible"
            ]
    except InputError:
        raise
    except Exception as error:  # a damaged workbook can break its reader in any way
        raise InputError(
            f"{path}: not an XLSX workbook, or a damaged one. Save it again as XLSX or CSV."
        ) from error


def _rows(values: Any, formulas: Any) -> Iterator[Row]:
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # some programs record the wrong size
    for number, (cells, written) in enumerate(zip(values.rows, formulas.rows, strict=True), start=1):
        yield Row(number, list(map(_shown, cells[:MAX_COLUMNS], written, strict=False)))


def _shown(cell: Any, written: Any) -> str:
    value = cell.value
    if value is None:
        unworked = written.data_type == "f" and cell.data_type not in ("s", "str")
        return Unreadable("a formula with no saved result. Open the file in Excel and save it") if unworked else ""
    if cell.data_type == "e":
        return Unreadable(f"the error {value}")
    if isinstance(value, date | time | timedelta):
        return Unreadable("a date or a time. Format the column as text and type it again")
    if type(value) in (int, float) and value >= 10**15:
        return Unreadable("a number so long that Excel drops its last digits. Format the column as text")
    if type(value) in (int, float) and value >= 0 and value == int(value):
        return _formatted(int(value), cell.number_format)
    return str(value)


def _formatted(number: int, pattern: str) -> str:
    """A whole number under a format such as 00000, 000-000 or "E"0000. Other formats change nothing."""
    parts = _FORMAT_PARTS.findall(pattern.partition(";")[0])
    places = [at for at, part in enumerate(parts) if part[2]]
    if not places or any(part[4] for part in parts):
        return str(number)
    digits = str(number).zfill(sum(part[2] == "0" for part in parts))
    shown = [quoted or escaped or plain for quoted, escaped, _, plain, _ in parts]
    for at in reversed(places):
        shown[at], digits = (digits, "") if at == places[0] else (digits[-1:], digits[:-1])
    return "".join(shown)


def _filled(path: Path, rows: Iterator[Row]) -> list[Row]:
    kept = []
    for row in rows:
        if any(map(str.strip, row.cells)):
            kept.append(row)
            if len(kept) > MAX_ROWS:
                raise _too_long(path)
    return kept


def _too_long(path: Path) -> InputError:
    return InputError(f"{path}: more than the limit of {MAX_ROWS:,} rows.")
