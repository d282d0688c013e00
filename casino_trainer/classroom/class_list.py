"""A class list: the names and employee IDs in a CSV or XLSX file, wherever in it they are."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from casino_trainer.classroom.class_columns import (
    EMPLOYEE_ID,
    FIRST,
    LAST,
    NAME,
    NAME_FIELDS,
    ColumnGuess,
    are_row_numbers,
    guess_columns,
    is_like_a_name,
    means_no_id,
    unclaimed_ids,
    without_list_mark,
)
from casino_trainer.classroom.spreadsheet_rows import Row, Unreadable, column_letter, read_sheets
from casino_trainer.core.errors import InputError, quoted, unknown
from casino_trainer.log.roster import clean_employee_id, clean_name, person_key

MAX_PEOPLE = 10_000
HEADINGS = "the headings"
_SUMMING_UP = re.compile(r"(?:grand |sub)?totals?\b(?:\W*|.*[\d:].*)|count ?:.*|\d+ (?:rows|records)\b.*", re.I)
_GRADEBOOK = re.compile(
    r"(?:points possible|max(?:imum)? (?:points|score)|(?:class )?average|student, test|test student)\W*", re.I
)
_NOTE = re.compile(r"#|```|(?:notes?|source|exported|generated|printed|end of|page \d)\b|[\W_]+$|.*:", re.I)
_GROUP = re.compile(
    r".*\b(?:shifts?|class|group|section|team|cohort|week|roster|dealers|trainees|students|hires)\b.*"
    r"|days?|swing|nights?|grave(?:yard)?|mornings?|afternoons?|evenings?|(?:part|full).time",
    re.I,
)
_RUN_ON = re.compile(r"[,;\t|][^\n,;\t|]*\n[^\n,;\t|]*[,;\t|]")  # a cell that has swallowed the next row
_SHORTENED = re.compile(r"\d[.,]\d+E\+\d+", re.I)
# What Polish, Russian or Chinese letters turn into in a Western code page.
_GARBLED = re.compile(r"[£¥¯³¹¼¾¿][a-z]|[a-z][£¥¯³¹¼¾¿]|[À-ÿ]{4}|[À-Þ][\xa1-\xa9\xab-\xb3\xb5-\xb9\xbb-\xbf]")


class SeveralSheetsError(InputError):
    def __init__(self, path: Path, sheets: list[str]) -> None:
        names = ", ".join(map(quoted, sheets))
        super().__init__(f"{path}: the sheets {names} each hold a different list. Choose one with --sheet.")
        self.sheets = sheets


class Person(NamedTuple):
    name: str
    employee_id: str


class ListedRow(NamedTuple):
    """What one row of the file comes to."""

    row: Row
    person: Person  # with no name, the row cannot be imported
    passed_over: str = ""  # why it is not taken for a trainee
    fault: str = ""  # why it cannot be imported as it stands


@dataclass(frozen=True)
class ClassList:
    """One sheet, read by a choice of columns that a person can correct."""

    path: Path
    guess: ColumnGuess
    ids_chosen: bool = False  # a person has said which column holds the IDs, or that none does

    def with_column(self, field: str, at: int | None) -> ClassList:
        """With `field` read from this column, or from none."""
        kept = {each: places for each, places in self.guess.columns.items() if each != field and places != [at]}
        guess = self.guess._replace(columns=kept if at is None else kept | {field: [at]})
        return replace(self, guess=guess, ids_chosen=self.ids_chosen or field == EMPLOYEE_ID)

    def with_names(self, places: Sequence[int]) -> ClassList:
        """With each name made of these columns, in this order."""
        if len(places) > len(NAME_FIELDS) - 1:
            raise InputError(f"A name can be made of at most {len(NAME_FIELDS) - 1} columns.")
        fields = (NAME,) if len(places) == 1 else (FIRST, LAST) if len(places) == 2 else NAME_FIELDS[1:]
        chosen, listed = dict(zip(fields, places, strict=False)), self
        for field in NAME_FIELDS:
            listed = listed.with_column(field, chosen.get(field))
        return listed

    def column_called(self, wanted: str) -> int:
        """A column by its heading or its letter."""
        places = range(self.guess.sheet.width)
        names = {column_letter(at): at for at in places} | {self.guess.heading(at): at for at in places}
        for name, at in reversed(names.items()):
            if name and name.casefold() == wanted.strip().casefold():
                return at
        raise unknown("column", wanted, filter(None, names))

    @cached_property
    def rows(self) -> list[ListedRow]:
        return [self._read(row) for row in self.guess.sheet.rows]

    @property
    def ticked(self) -> set[int]:
        """The numbers of the rows that look like trainees."""
        return {each.row.number for each in self.rows if not each.passed_over}

    @cached_property
    def doubt(self) -> str:
        """What a person must say about the columns before anyone is imported."""
        guess = self.guess
        if not guess.columns.keys() & {NAME, FIRST, LAST}:
            return "no column is headed “Name”, and none looks like names. Say which column holds them."
        if EMPLOYEE_ID in guess.columns or self.ids_chosen or (at := unclaimed_ids(guess)) is None:
            return ""
        return (
            f"no column is headed “Employee ID”, but {quoted(guess.heading(at) or column_letter(at))} may hold"
            " them. Say which column holds the IDs, or that none does."
        )

    @cached_property
    def notes(self) -> list[str]:
        """What is worth a second look, though it stops nothing."""
        guess, notes = self.guess, []
        if not guess.header:
            notes.append("No headings were found, so the columns were told apart by what they hold.")
        if guess.columns.keys() & {NAME, FIRST, LAST} in ({FIRST}, {LAST}):
            notes.append("Only one part of each name was found.")
        ids = [each.person.employee_id for each in self.rows if not each.passed_over]
        if len(ids) > 1 and are_row_numbers(ids):
            notes.append("The IDs run 1, 2, 3. If they only number the rows, import with no ID column.")
        elif EMPLOYEE_ID in guess.columns and (without := ids.count("")):
            notes.append(f"{without:,} of {len(ids):,} without an employee ID.")
        return notes

    def faults(self, ticked: Collection[int]) -> dict[int, str]:
        """Why each of these rows cannot be imported, by its number."""
        faults, holders = {}, dict[str, ListedRow]()
        for each in (each for each in self.rows if each.row.number in ticked):
            (name, employee_id), number = each.person, each.row.number
            if each.fault or not name:
                faults[number] = each.fault or "there is no name."
            elif employee_id:
                first = holders.setdefault(person_key(employee_id), each)
                if first.person.name.casefold() != name.casefold():
                    faults[number] = (
                        f"employee ID {quoted(employee_id)} is given to {name} here,"
                        f" and to {first.person.name} in row {first.row.number}."
                    )
        return faults

    def people(self, ticked: Collection[int] | None = None) -> list[Person]:
        """Those in the ticked rows, or an InputError that names the row and the cause."""
        ticked = self.ticked if ticked is None else ticked
        header = self.guess.header
        top = self._place(header.number) if header else str(self.path)
        if self.doubt:
            raise InputError(f"{top}: {self.doubt}")
        for number, fault in self.faults(ticked).items():
            raise InputError(f"{self._place(number)}: {fault}")
        if len(ticked) > MAX_PEOPLE:
            raise InputError(f"{self.path}: more than the limit of {MAX_PEOPLE:,} people.")
        if not ticked:
            raise InputError(f"{top}: nobody is listed{' under these headings' if header else ''}.")
        return [each.person for each in self.rows if each.row.number in ticked]

    def _place(self, number: int) -> str:
        sheet = self.guess.sheet.name
        return f"{self.path}, sheet {quoted(sheet)}, row {number}" if sheet else f"{self.path}, line {number}"

    def _read(self, row: Row) -> ListedRow:
        try:
            person, fault = _person(self.guess, row), ""
        except InputError as error:
            person, fault = Person("", ""), str(error)
        reason = self._why_passed_over(row, person) or ("" if person.name or fault else "no name")
        return ListedRow(row, person, reason, fault)

    def _why_passed_over(self, row: Row, person: Person) -> str:
        header, filled = self.guess.header, row.filled
        if header and (row.number == header.number or _folded(row) == _folded(header)):
            return HEADINGS
        if header and row.number < header.number:
            return "above the headings"
        if row.hidden:
            return "hidden in the workbook"
        if _SUMMING_UP.fullmatch(filled[0]):
            return "a total"
        if _GRADEBOOK.fullmatch(filled[0]):
            return "a gradebook's own row"
        if len(filled) == 1 and (_NOTE.match(filled[0]) or (not person.employee_id and self._is_title(row))):
            return "a heading or a note"
        if not header and person.name and not is_like_a_name(person.name):
            return "not like a name"
        return ""

    def _is_title(self, row: Row) -> bool:
        """Whether a row of one cell heads the rows below it."""
        text = row.filled[0]
        spans = bool(set(row.merged) & set(self.guess.columns.get(EMPLOYEE_ID, ())))
        return spans or bool(_GROUP.fullmatch(text[:200])) or (text.isupper() and self._capitals_stand_out)

    @cached_property
    def _capitals_stand_out(self) -> bool:
        """Whether the rows that have several cells, which are surely people, keep their small letters."""
        columns = [at for field in NAME_FIELDS for at in self.guess.columns.get(field, ())]
        names = [row.cell(at) for row in self.guess.body if len(row.filled) > 1 for at in columns]
        return bool(names) and not any(map(str.isupper, names))


def open_class_lists(path: Path) -> list[ClassList]:
    """Each sheet of a file with its columns guessed, the likeliest first. A text file has one."""
    guesses = [guess_columns(sheet) for sheet in read_sheets(path) if sheet.rows]
    if not guesses:
        raise InputError(f"{path}: the file is empty.")
    guesses.sort(key=_likelihood, reverse=True)
    return [ClassList(path, guess) for guess in (guesses if guesses[0].sheet.name else guesses[:1])]


def open_class_list(path: Path, sheet: str | None = None) -> ClassList:
    """The sheet with this name, or else the one that holds the class."""
    lists = open_class_lists(path)
    if sheet is not None:
        for each in lists:
            if each.guess.sheet.name.casefold() == sheet.casefold():
                return each
        raise unknown("sheet", sheet, (each.guess.sheet.name for each in lists if each.guess.sheet.name))
    equals = [each for each in lists if _likelihood(each.guess) == _likelihood(lists[0].guess)]
    if len({frozenset(row.person for row in each.rows if not row.passed_over) for each in equals}) > 1:
        raise SeveralSheetsError(path, [each.guess.sheet.name for each in equals])
    return lists[0]


def read_class_list(path: Path, sheet: str | None = None) -> list[Person]:
    """Everyone listed, or an InputError that names the row and the cause."""
    return open_class_list(path, sheet).people()


def _likelihood(guess: ColumnGuess) -> tuple[bool, ...]:
    if guess.sheet.name:
        return guess.worth[0], bool(guess.body), *guess.worth[1:]
    if guess.header:
        return guess.worth
    # With no headings, "Holt, Mira" is one name, but in "Ann Lee, Day" the comma divides two columns.
    names = [row.cell(at) for row in guess.sheet.rows for at in guess.columns.get(NAME, ())]
    undivided = any(re.search(r"[;\t|]|,\S|,.*,|\w \w.*,", name) for name in names)
    return guess.worth[0], False, EMPLOYEE_ID in guess.columns, not undivided, guess.sheet.width == 1


def _folded(row: Row) -> list[str]:
    return [cell.casefold() for cell in row.filled]


def _person(guess: ColumnGuess, row: Row) -> Person:
    if not guess.sheet.name:
        if guess.header and any(map(str.strip, row.cells[len(guess.header.cells) :])):
            raise InputError("more cells than there are headings. Put a name that has a comma in quotes.")
        if any(_RUN_ON.search(row.cell(at)) for at in (*guess.used, len(row.cells) - 1)):
            raise InputError("a quotation mark in this row, or above it, is never closed.")
    name, first, middle, last, second_last = (_field(guess, row, field) for field in NAME_FIELDS)
    # Beside a surname alone, "Name" is the first name; beside a first name alone, it is the surname.
    if not name or (FIRST in guess.columns) != (LAST in guess.columns):
        whole = name and f" {first or last} ".casefold() in f" {name.replace(',', ' ')} ".casefold()
        parts = (first or name, middle, last or (first and name), second_last)
        name = name if whole else " ".join(filter(None, parts))
    employee_id = re.sub(r"^(\d+)\.0$", r"\1", _field(guess, row, EMPLOYEE_ID))
    if means_no_id(employee_id):
        employee_id = ""
    if employee_id and not name:
        raise InputError(f"employee ID {quoted(employee_id)} has no name.")
    if _SHORTENED.fullmatch(employee_id):
        raise InputError(f"Excel has shortened the employee ID to {employee_id}. Format that column as text.")
    if not guess.sheet.name and _GARBLED.search(name):
        raise InputError(f"the letters of {quoted(name)} are garbled. Save the list as “CSV UTF-8” or as XLSX.")
    return Person(name and clean_name(without_list_mark(name)), clean_employee_id(employee_id))


def _field(guess: ColumnGuess, row: Row, field: str) -> str:
    places = guess.columns.get(field, [])
    cells = [row.cells[at] for at in places if at < len(row.cells)]
    for cell in cells:
        if isinstance(cell, Unreadable):
            raise InputError(f"the {field} is {cell}.")
    # Spreadsheets keep text as text with ="007" or '007.
    texts = {re.sub(r"^=\"(.*)\"$|^'(?=[\d=+@-])", r"\1", cell.strip(" \t\r\n\xa0\u200b\ufeff")) for cell in cells}
    if len(texts := texts - {""}) > 1:
        both = " and ".join(quoted(guess.heading(at)) for at in places)
        raise InputError(f"the columns {both} could each be the {field}, and they differ. Rename or remove one.")
    return texts.pop() if texts else ""
