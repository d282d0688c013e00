"""A class list: the names and employee IDs in a CSV or XLSX file, wherever in it they are."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from casino_trainer.classroom.spreadsheet_rows import Row, Sheet, Unreadable, read_sheets
from casino_trainer.core.errors import InputError, quoted, unknown
from casino_trainer.log.roster import clean_employee_id, clean_name, person_key

MAX_PEOPLE = 10_000
_HEADER_WITHIN = 50  # rows
_PERSON = "(?:trainee|student|dealer|staff|staffmember|teammember|tm|associate|worker|participant|learner|person)s?"
_EMPLOYEE = "(?:employees?|empl?|ee)"
_NUMBER = "(?:id|idno|idnumber|no|nr|num|number|code|#|id#)"
# What a heading may say, in lower case with no spaces or accents. An earlier pattern outranks a later one.
_HEADINGS = {
    "employee ID": (
        f"{_EMPLOYEE}{_NUMBER}|personalnummer|personalnr|matricule|(?:id|numero|no)(?:de)?empleado"
        "|员工编号|工号|社員番号",
        f"(?:{_PERSON}|personnel|payroll){_NUMBER}|eid",
        f"(?:badge|clock){_NUMBER}?|payroll",
        "id|idno|idnumber|id#",
    ),
    "name": (
        f"(?:{_PERSON}|{_EMPLOYEE})?(?:full|legal)name|nombrecompleto|nomcomplet",
        f"(?:{_PERSON}|{_EMPLOYEE})?names?|nameof(?:{_PERSON}|{_EMPLOYEE})"
        "|nombre|nom|nome|naam|姓名|氏名|名前|이름|фио",
        f"{_PERSON}|{_EMPLOYEE}|lastfirst|lastnamefirstname|displayname",
    ),
    "first name": (f"(?:{_PERSON}|{_EMPLOYEE}|legal)?(?:first|given|fore|f)names?|first|vorname|prenom",),
    "middle name": ("middle(?:names?|initial)?|mi",),
    "last name": (f"(?:{_PERSON}|{_EMPLOYEE}|legal)?(?:last|family|sur|l)name|last|nachname|apellidos?",),
}
_SUMMING_UP = re.compile(r"(?:grand |sub)?totals?\b(?:\W*|.*[\d:].*)|count ?:.*|\d+ (?:rows|records)\b.*", re.I)
_NOTE = re.compile(r"#|```|(?:notes?|source|exported|generated|printed|end of|page \d)\b|[\W_]+$", re.I)
_RUN_ON = re.compile(r"[,;\t|][^\n,;\t|]*\n[^\n,;\t|]*[,;\t|]")  # a cell that has swallowed the next row
_SHORTENED = re.compile(r"\d[.,]\d+E\+\d+", re.I)


class SeveralSheetsError(InputError):
    def __init__(self, path: Path, sheets: list[str]) -> None:
        names = ", ".join(map(quoted, sheets))
        super().__init__(f"{path}: the sheets {names} each hold a different list. Choose one with --sheet.")
        self.sheets = sheets


class Person(NamedTuple):
    name: str
    employee_id: str


class _Header(NamedTuple):
    sheet: Sheet
    row: Row
    columns: dict[str, list[int]]  # the best candidates for each field

    @property
    def used(self) -> set[int]:
        return {at for places in self.columns.values() for at in places}

    @property
    def worth(self) -> tuple[bool, bool]:
        """A title may read like a heading; the real header has more of them."""
        return "employee ID" in self.columns, len(self.columns) > 1


def read_class_list(path: Path, sheet: str | None = None) -> list[Person]:
    """Everyone listed, or an InputError that names the row and the cause."""
    sheets = read_sheets(path)
    if sheet is not None:
        names = [each.name for each in sheets if each.name]
        if not (sheets := [each for each in sheets if each.name.casefold() == sheet.casefold()]):
            raise unknown("sheet", sheet, names)
    if not any(each.rows for each in sheets):
        raise InputError(f"{path}: the file is empty.")
    headers = [header for each in sheets if (header := _header(each))]
    if not headers:
        raise InputError(
            f"{path}: no column is headed “Name”. Put a row with “Name” and “Employee ID” above the people."
        )
    headers = [each for each in headers if each.row is not each.sheet.rows[-1]] or headers
    best = max(headers, key=lambda header: header.worth)
    rivals = [header for header in headers if header.worth == best.worth] if best.sheet.name else [best]
    lists = [_people(path, header) for header in rivals]
    if any(sorted(people) != sorted(lists[0]) for people in lists):
        raise SeveralSheetsError(path, [header.sheet.name for header in rivals])
    if not lists[0]:
        raise InputError(f"{_place(path, best.sheet, best.row)}: nobody is listed under these headings.")
    return lists[0]


def _header(sheet: Sheet) -> _Header | None:
    found = (_Header(sheet, row, _columns(row)) for row in sheet.rows[:_HEADER_WITHIN])
    named = [header for header in found if header.columns.keys() & {"name", "first name", "last name"}]
    return max(named, key=lambda header: header.worth, default=None)


def _columns(row: Row) -> dict[str, list[int]]:
    headings, columns = [_simplified(cell) for cell in row.cells], {}
    for field, patterns in _HEADINGS.items():
        ranked = ([at for at, text in enumerate(headings) if re.fullmatch(each, text)] for each in patterns)
        if places := next(filter(None, ranked), None):
            columns[field] = places
    return columns


def _simplified(heading: str) -> str:
    bare = re.sub(r"\(.*\)|['’]s\b", "", unicodedata.normalize("NFKD", heading[:80]).casefold())
    return unicodedata.normalize("NFC", re.sub(r"[^\w#]|_", "", bare))


def _people(path: Path, header: _Header) -> list[Person]:
    people: list[Person] = []
    holders: dict[str, tuple[str, int]] = {}
    for row in _body(header):
        try:
            if person := _person(header, row):
                name, first = holders.setdefault(person_key(person.employee_id), (person.name, row.number))
                if person.employee_id and name.casefold() != person.name.casefold():
                    raise InputError(
                        f"employee ID {quoted(person.employee_id)} is given to {person.name} here,"
                        f" and to {name} in row {first}."
                    )
                people.append(person)
        except InputError as error:
            raise InputError(f"{_place(path, header.sheet, row)}: {error}") from error
    if len(people) > MAX_PEOPLE:
        raise InputError(f"{path}: more than the limit of {MAX_PEOPLE:,} people.")
    if "employee ID" not in header.columns:
        _check_no_ids(path, header)
    return people


def _body(header: _Header) -> Iterator[Row]:
    """The rows under the header, less its repeats."""
    headings = [cell.strip().casefold() for cell in header.row.cells if cell.strip()]
    for row in header.sheet.rows:
        filled = [cell.strip().casefold() for cell in row.cells if cell.strip()]
        if row.number > header.row.number and filled != headings:
            yield row


def _person(header: _Header, row: Row) -> Person | None:
    filled = [cell.strip() for cell in row.cells if cell.strip()]
    if _SUMMING_UP.fullmatch(filled[0]) or (len(filled) == 1 and _NOTE.match(filled[0])):
        return None
    if not header.sheet.name:
        if any(map(str.strip, row.cells[len(header.row.cells) :])):
            raise InputError("more cells than there are headings. Put a name that has a comma in quotes.")
        used = (cell for at, cell in enumerate(row.cells) if at in header.used or at == len(row.cells) - 1)
        if any(_RUN_ON.search(cell) for cell in used):
            raise InputError("a quotation mark in this row, or above it, is never closed.")
    name, first, middle, last, employee_id = (
        _field(header, row, field) for field in ("name", "first name", "middle name", "last name", "employee ID")
    )
    # Beside a surname alone, "Name" is the first name; beside a first name alone, it is the surname.
    if not name or ("first name" in header.columns) != ("last name" in header.columns):
        whole = name and f" {first or last} ".casefold() in f" {name.replace(',', ' ')} ".casefold()
        name = name if whole else " ".join(filter(None, (first or name, middle, last or (first and name))))
    if not name and not employee_id:
        return None
    if not name:
        raise InputError(f"employee ID {quoted(employee_id)} has no name.")
    if _SHORTENED.fullmatch(employee_id):
        raise InputError(f"Excel has shortened the employee ID to {employee_id}. Format that column as text.")
    return Person(clean_name(name), clean_employee_id(re.sub(r"^(\d+)\.0$", r"\1", employee_id)))


def _field(header: _Header, row: Row, field: str) -> str:
    places = header.columns.get(field, [])
    cells = [row.cells[at] for at in places if at < len(row.cells)]
    for cell in cells:
        if isinstance(cell, Unreadable):
            raise InputError(f"the {field} is {cell}.")
    # Spreadsheets keep text as text with ="007" or '007.
    texts = {re.sub(r"^=\"(.*)\"$|^'(?=[\d=+@-])", r"\1", cell.strip(" \t\r\n\xa0\u200b\ufeff")) for cell in cells}
    if len(texts := texts - {""}) > 1:
        both = " and ".join(quoted(header.row.cells[at]) for at in places)
        raise InputError(f"the columns {both} could each be the {field}, and they differ. Rename or remove one.")
    return texts.pop() if texts else ""


def _check_no_ids(path: Path, header: _Header) -> None:
    """IDs under an unknown heading must not be dropped in silence."""
    rows = list(_body(header))
    for at, heading in enumerate(header.row.cells):
        values = [text for row in rows if at < len(row.cells) and (text := row.cells[at].strip())]
        counting = values == [str(number + 1) for number in range(len(values))]
        like_ids = all(re.fullmatch(r"[A-Za-z-]*\d[\w-]*", text) for text in values)
        if at not in header.used and like_ids and not counting and len(set(values)) == len(values):
            raise InputError(
                f"{_place(path, header.sheet, header.row)}: no column is headed “Employee ID”, but"
                f" {quoted(heading)} may hold them. Give it that heading, or remove it."
            )


def _place(path: Path, sheet: Sheet, row: Row) -> str:
    return f"{path}, sheet {quoted(sheet.name)}, row {row.number}" if sheet.name else f"{path}, line {row.number}"
