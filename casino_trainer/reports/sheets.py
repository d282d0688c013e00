"""Writing rows as CSV or XLSX, one at a time. Text stays text: no cell is ever a formula."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from casino_trainer.core.files import replacing

Value = str | int | float | datetime | None
SHEET_ROWS = 1_048_575  # Excel's limit, less the header
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_OPTIONS = {"constant_memory": True, "default_date_format": "yyyy-mm-dd hh:mm:ss"}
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
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    # The rows wait in a private folder, which is removed however this ends.
    with replacing(path) as scratch, TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            with Workbook(scratch, {**_OPTIONS, "tmpdir": folder}) as book:
                for name, rows in sheets.items():
                    _write_rows(book, name, rows)
        except FileCreateError as error:
            raise error.args[0] from error  # the OSError, which `replacing` explains


def _write_rows(book: Any, name: str, rows: Rows) -> None:
    sheet = _new_sheet(book, name, rows.columns)
    for number, row in enumerate(rows.values):
        part, place = divmod(number, SHEET_ROWS)
        if part and not place:
            sheet = _new_sheet(book, f"{name} {part + 1}", rows.columns)
        for column, value in enumerate(row):
            if not isinstance(value, str):
                sheet.write(place + 1, column, value)
            elif value.startswith("<r>") and value.endswith("</r>"):  # whole, it would be taken for markup
                sheet.write_rich_string(place + 1, column, value[0], value[1], value[2:])
            elif value:
                sheet.write_string(place + 1, column, value)


def _new_sheet(book: Any, name: str, columns: Sequence[str]) -> Any:
    sheet = book.add_worksheet(name)
    sheet.freeze_panes(1, 0)
    for place, column in enumerate(columns):
        pattern = book.add_format({"num_format": _FORMATS.get(column.rpartition("_")[2], "General")})
        sheet.set_column(place, place, _WIDTHS.get(column, max(12, len(column) + 3)), pattern)
    sheet.write_row(0, 0, columns, book.add_format({"bold": True, "font_color": "white", "bg_color": "#14503A"}))
    return sheet
