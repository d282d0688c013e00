"""Writing rows as CSV or XLSX, one at a time. Text stays text: no cell is ever a formula."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from traceback import clear_frames, walk_tb
from typing import IO, Any, NamedTuple

from casino_trainer.core.files import replacing

Value = str | int | float | datetime | None
SHEET_ROWS = 1_048_575  # Excel's limit, less the header
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_OPTIONS = {"constant_memory": True, "default_date_format": "yyyy-mm-dd hh:mm:ss"}
_NARROWEST = 12


class Rows(NamedTuple):
    columns: Sequence[str]
    values: Iterable[Sequence[Value]]
    looks: Sequence[tuple[int, str]] = ()  # in a workbook, each column's width and number format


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
    with replacing(path) as scratch, TemporaryDirectory(ignore_cleanup_errors=True) as folder, BytesIO() as packed:
        book = Workbook(packed, {**_OPTIONS, "tmpdir": folder})
        try:
            for name, rows in sheets.items():
                _write_rows(book, name, rows)
            book.close()
        except FileCreateError as error:
            cause = error.args[0]  # the OSError, which `replacing` explains
            _close(getattr(frame.f_locals.get("self"), "fh", None) for frame, _ in walk_tb(cause.__traceback__))
            clear_frames(cause.__traceback__)
            raise cause from None
        finally:
            _close(sheet.row_data_fh for sheet in book.worksheets())
        scratch.write_bytes(packed.getvalue())


def _close(files: Iterable[IO[str] | None]) -> None:
    """XlsxWriter leaves its files open when it fails, and on a full disk each would print a traceback later."""
    for file in filter(None, files):
        with suppress(OSError):
            file.close()


def _write_rows(book: Any, name: str, rows: Rows) -> None:
    sheet = _new_sheet(book, name, rows)
    for number, row in enumerate(rows.values):
        part, place = divmod(number, SHEET_ROWS)
        if part and not place:
            sheet = _new_sheet(book, f"{name} {part + 1}", rows)
        for column, value in enumerate(row):
            if not isinstance(value, str):
                sheet.write(place + 1, column, value)
            elif value.startswith("<r>") and value.endswith("</r>"):  # whole, it would be taken for markup
                sheet.write_rich_string(place + 1, column, value[0], value[1], value[2:])
            elif value:
                sheet.write_string(place + 1, column, value)


def _new_sheet(book: Any, name: str, rows: Rows) -> Any:
    sheet = book.add_worksheet(name)
    sheet.freeze_panes(1, 0)
    for place, (width, pattern) in enumerate(rows.looks):
        width = max(_NARROWEST, width, len(rows.columns[place]) + 3)
        sheet.set_column(place, place, width, book.add_format({"num_format": pattern}))
    sheet.write_row(
        0, 0, rows.columns, book.add_format({"bold": True, "font_color": "white", "bg_color": "#14503A"})
    )
    return sheet
