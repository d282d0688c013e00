"""A CSV or XLSX file as rows of text, the way that its owner sees them."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, time, timedelta
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import iterparse

from casino_trainer.core.errors import InputError
from casino_trainer.core.files import read_bytes
from casino_trainer.core.text import decode

MAX_BYTES = 5 << 20
MAX_UNPACKED_BYTES = 40 << 20
MAX_ROWS = 20_000
MAX_COLUMNS = 16_384  # as in Excel
COLUMNS_READ = 300  # those further right are passed over
_SEPARATORS = ",;\t|"
_FORMAT_PARTS = re.compile(r'"([^"]*)"|\\(.)|([0#])|([- ()A-DF-Z])|(.)')


class Unreadable(str):
    """In place of a cell's text: why it has none that can be trusted."""


class Row(NamedTuple):
    number: int
    cells: list[str]
    hidden: bool = False
    merged: tuple[int, ...] = ()  # the columns that a cell on their left spreads into

    @property
    def filled(self) -> list[str]:
        return list(filter(None, map(str.strip, self.cells)))

    def cell(self, at: int) -> str:
        return self.cells[at].strip() if at < len(self.cells) else ""


class Worksheet(NamedTuple):
    name: str  # empty for a CSV file
    rows: list[Row]  # none is blank

    @property
    def width(self) -> int:
        return max((len(row.cells) for row in self.rows), default=0)


def column_letter(at: int) -> str:
    """As a spreadsheet names its columns: 0 is A, and 26 is AA."""
    return (column_letter(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)


def read_sheets(path: Path) -> list[Worksheet]:
    """A workbook's visible sheets, or a text file as each separator would divide it."""
    content = read_bytes(path, MAX_BYTES)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path}: an old or password-protected workbook. Save it as XLSX, with no password.")
    return _workbook(path, content) if content.startswith(b"PK\x03\x04") else _text(path, content)


def _text(path: Path, content: bytes) -> list[Worksheet]:
    text = decode(content, path)
    if text.count("\n") > MAX_ROWS * 10:
        raise _too_long(path)
    if re.match(r"\s*(?:<(?:!doctype|html|table|\?xml)|%PDF-|\{\\rtf|\[?\s*\{\s*\")", text, re.I):
        raise InputError(f"{path}: a web page or another kind of document. Save the list as CSV or XLSX.")
    separators = [each for each in _SEPARATORS if each in text]
    # Read with a separator that it lacks, a file is one column: a plain list of names.
    separators += [each for each in _SEPARATORS if each not in separators][:1]
    return [Worksheet("", _filled(path, _divided(path, text, separator))) for separator in separators]


def _divided(path: Path, text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            if len(cells) > MAX_COLUMNS:
                raise InputError(f"{path}, line {reader.line_num}: more than the limit of {MAX_COLUMNS:,} columns.")
            yield Row(reader.line_num, cells[:COLUMNS_READ])
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: not a row of a class list ({error}).") from error


def _workbook(path: Path, content: bytes) -> list[Worksheet]:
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
                Worksheet(sheet.title, _filled(path, _rows(sheet, formulas[sheet.title])))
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
    hidden, merged = _hidden_and_merged(values)
    for number, (cells, written) in enumerate(zip(values.rows, formulas.rows, strict=True), start=1):
        shown = list(map(_shown, cells[:COLUMNS_READ], written, strict=False))
        yield Row(number, shown, number in hidden, merged.get(number, ()))


def _hidden_and_merged(sheet: Any) -> tuple[set[int], dict[int, tuple[int, ...]]]:
    """The hidden rows, and each row's merged columns. openpyxl's streaming reader leaves both out."""
    from openpyxl.utils import range_boundaries

    hidden, merged, number = set[int](), dict[int, tuple[int, ...]](), 0
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            if element.tag.endswith("}row"):
                number = int(element.get("r", number + 1))
                if element.get("hidden") in ("1", "true"):
                    hidden.add(number)
                element.clear()
            elif element.tag.endswith("}mergeCell"):
                left, top, right, _ = (edge or 1 for edge in range_boundaries(element.attrib["ref"]))
                spread = range(left, min(right, COLUMNS_READ))
                merged[top] = (*merged.get(top, ()), *spread)[:COLUMNS_READ]
    return hidden, merged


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
