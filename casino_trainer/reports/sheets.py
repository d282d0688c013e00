"""Writing rows as CSV or XLSX, one at a time. Text stays text: no cell is ever a formula."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from casino_trainer.files import replacing

Value = str | int | float | datetime | None
SHEET_ROWS = 1_048_575  # Excel's limit, less the header
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NOT_XML = re.compile("[\ufffe\uffff]")
_FORMATS = {"accuracy": "0.0%", "hours": "0.00", "dollars": "$#,##0.00"}  # by a column's last word
_WIDTHS = {"name": 28, "exam": 28, "time": 20, "started": 20, "game": 22, "mistakes": 24, "answer": 40}


class Rows(NamedTuple):
    columns: Sequence[str]  # in snake_case
    values: Iterable[Sequence[Value]]


def write_csv(path: Path, rows: Rows) -> None:
    # Without the byte-order mark, Excel does not read the file as UTF-8.
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(rows.columns)
        writer.writerows(
            [f"'{value}" if type(value) is str and value.startswith(_FORMULA_STARTS) else value for value in row]
            for row in rows.values
        )


def write_xlsx(path: Path, sheets: Mapping[str, Rows]) -> None:
    """Rows past a sheet's limit go on in another."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def cell(value: Value, pattern: str | None) -> Any:
        if isinstance(value, str):
            if value.isascii() and not value.startswith(("=", "#")):
                return value
            made = WriteOnlyCell(sheet, _NOT_XML.sub("\ufffd", value))
            made.data_type = "s"
            return made
        if pattern is None or value is None:
            return value
        made = WriteOnlyCell(sheet, value)
        made.number_format = pattern
        return made

    book = Workbook(write_only=True)
    with replacing(path) as scratch:
        try:
            for name, rows in sheets.items():
                patterns = [_FORMATS.get(column.rpartition("_")[2]) for column in rows.columns]
                sheet = _new_sheet(book, name, rows.columns)
                for number, row in enumerate(rows.values):
                    if number and not number % SHEET_ROWS:
                        sheet = _new_sheet(book, f"{name} {number // SHEET_ROWS + 1}", rows.columns)
                    sheet.append(list(map(cell, row, patterns)))
        finally:
            book.save(scratch)  # nothing else removes its temporary files, which hold people's records


def _new_sheet(book: Any, name: str, columns: Sequence[str]) -> Any:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font, PatternFill
    from openpyxl.utils import get_column_letter

    sheet, headings = book.create_sheet(name), []
    sheet.freeze_panes = "A2"
    for number, column in enumerate(columns, start=1):
        sheet.column_dimensions[get_column_letter(number)].width = _WIDTHS.get(column, max(12, len(column) + 3))
        headings.append(heading := WriteOnlyCell(sheet, column))
        heading.font, heading.fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", fgColor="14503A")
    sheet.append(headings)
    return sheet
