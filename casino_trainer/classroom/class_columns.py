"""Which columns of a class list hold the names and the employee IDs."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from casino_trainer.classroom.spreadsheet_rows import Row, Worksheet
from casino_trainer.log.employee_ids import is_placeholder

type FieldColumns = dict[str, list[int]]  # for each field that was found, its equally good columns

NAME, FIRST, MIDDLE, LAST, SECOND_LAST = "name", "first name", "middle name", "last name", "second surname"
EMPLOYEE_ID = "employee ID"
NAME_FIELDS = (NAME, FIRST, MIDDLE, LAST, SECOND_LAST)
_HEADER_WITHIN = 50  # rows
_WIDEST_UNHEADED = 12  # columns; a wider sheet with no headings is not guessed at
_PERSON = "(?:trainee|student|dealer|staff|staffmember|teammember|tm|associate|worker|participant|learner|person)s?"
_EMPLOYEE = "(?:employees?|empl?|ee)"
_NUMBER = "(?:id|idno|idnumber|no|nr|num|number|code|#|id#)"
# What a heading may say, in lower case with no spaces or accents. An earlier pattern outranks a later one.
_HEADINGS = {
    EMPLOYEE_ID: (
        f"{_EMPLOYEE}{_NUMBER}|personalnummer|personalnr|matricule|(?:id|numero|no)(?:de)?empleado"
        "|员工编号|工号|社員番号",
        f"(?:{_PERSON}|personnel|payroll){_NUMBER}|eid|sis(?:user)?id",
        f"(?:badge|clock){_NUMBER}?|payroll|(?:file|user|member){_NUMBER}",
        "id|idno|idnumber|id#",
        f"(?:gaming|work|sheriff)(?:card|licen[cs]e|permit|badge){_NUMBER}?|licen[cs]e{_NUMBER}",
    ),
    NAME: (
        f"(?:{_PERSON}|{_EMPLOYEE})?(?:full|legal)name|nombrecompleto|nomcomplet",
        f"(?:{_PERSON}|{_EMPLOYEE})?names?|nameof(?:{_PERSON}|{_EMPLOYEE})"
        "|nombre|nom|nome|naam|姓名|氏名|名前|이름|фио",
        f"{_PERSON}|{_EMPLOYEE}|lastfirst|lastnamefirstname|displayname",
    ),
    FIRST: (f"(?:{_PERSON}|{_EMPLOYEE}|legal)?(?:first|given|fore|f)names?|first|name1|vorname|prenom",),
    MIDDLE: ("middle(?:names?|initial)?|mi",),
    LAST: (
        f"(?:{_PERSON}|{_EMPLOYEE}|legal)?(?:last|family|sur|l)name|last"
        "|nachname|apellidos?|nomdefamille|apellidopaterno|primerapellido",
        "(?:second|2nd)name|name2",
    ),
    SECOND_LAST: ("(?:second|2nd)(?:last|sur)name|apellidomaterno|segundoapellido",),
}
# Headings of numbers that are surely nobody's employee ID.
_NEVER_IDS = re.compile(
    ".*(?:phone|mobile|cell|fax|date|birth|hired?|start|zip|post|score|grade|quiz|test|hours|rate|locker|room|seat"
    "|table|shift|week|year|ssn|social).*|tel.*|ext|dob|age|pin|pit|row|line|#|no|nr"
)
_NO_ID_YET = re.compile(r"(?:id )?(?:pending|awaiting|applied|waiting|not? |to (?:be|come|follow))\D*", re.I)
_LIKE_AN_ID = re.compile(r"[A-Za-z-]*\d[\w-]*")
_PHONE_OR_DATE = re.compile(r"(?:1-)?\d{3}-(?:\d{3}-)?\d{4}|\d{4}-\d\d-\d\d|\d\d?-\w{1,3}-\d{2,4}")
_LIKE_A_NAME = re.compile(r"[^\W\d_][^\d@=/\\:{}\[\]<>_]{0,99}")
_LIST_MARK = re.compile(r"^(?:\d{1,4}[.)]|[-•*])\s+")


class ColumnGuess(NamedTuple):
    sheet: Worksheet
    header: Row | None  # the people are below it
    columns: FieldColumns

    @property
    def body(self) -> list[Row]:
        return [row for row in self.sheet.rows if not self.header or row.number > self.header.number]

    @property
    def used(self) -> set[int]:
        return {at for places in self.columns.values() for at in places}

    @property
    def worth(self) -> tuple[bool, ...]:
        """A title may read like a heading; the real header has more of them."""
        named = bool(self.columns.keys() & {NAME, FIRST, LAST})
        return named, self.header is not None, EMPLOYEE_ID in self.columns, len(self.columns) > 1

    def heading(self, at: int) -> str:
        return self.header.cell(at) if self.header else ""

    def values(self, at: int) -> list[str]:
        """A column's cells, less the blanks and placeholders."""
        return [text for row in self.body if (text := row.cell(at)) and not means_no_id(text)]


def guess_columns(sheet: Worksheet) -> ColumnGuess:
    """By the headings, or failing those by what the cells look like."""
    headed = (ColumnGuess(sheet, row, _by_heading(row)) for row in sheet.rows[:_HEADER_WITHIN])
    best = max(headed, key=lambda guess: guess.worth)
    if not best.worth[0]:
        # Under known headings, a column of words with another heading is more likely shifts than names.
        return best if EMPLOYEE_ID in best.columns else _by_contents(sheet)
    return _with_best_ids(_with_whole_names(_with_lower_headings(best)))


def unclaimed_ids(guess: ColumnGuess) -> int | None:
    """A column under an unknown heading that looks like employee IDs, which must not be dropped in silence."""
    for at in range(len(guess.header.cells) if guess.header else 0):
        known = at in guess.used or _NEVER_IDS.fullmatch(_simplified(guess.heading(at)))
        if not known and _are_ids(guess.values(at)):
            return at
    return None


def means_no_id(text: str) -> bool:
    """Whether this stands in for an ID that somebody lacks, as "N/A" and "awaiting badge" do."""
    return is_placeholder(text) or bool(_NO_ID_YET.fullmatch(text))


def is_like_a_name(text: str) -> bool:
    return bool(_LIKE_A_NAME.fullmatch(without_list_mark(text)))


def without_list_mark(name: str) -> str:
    return _LIST_MARK.sub("", name)


def are_row_numbers(values: Sequence[str]) -> bool:
    return bool(values) and all(text.rstrip(".)") == str(number) for number, text in enumerate(values, start=1))


def _by_heading(row: Row) -> FieldColumns:
    return {field: ranks[0] for field, ranks in _ranked(row).items()}


def _ranked(row: Row) -> dict[str, list[list[int]]]:
    """Each field's columns, in groups from the likeliest down."""
    found: dict[str, dict[int, list[int]]] = {}
    for at, cell in enumerate(row.cells):
        for field, rank in _meanings(cell[:80]):
            found.setdefault(field, {}).setdefault(rank, []).append(at)
    return {field: [ranks[rank] for rank in sorted(ranks)] for field, ranks in found.items()}


@lru_cache(maxsize=1024)
def _meanings(heading: str) -> list[tuple[str, int]]:
    text = _simplified(heading)
    return [
        (field, rank)
        for field, patterns in _HEADINGS.items()
        for rank, pattern in enumerate(patterns)
        if re.fullmatch(pattern, text)
    ]


def _simplified(heading: str) -> str:
    bare = re.sub(r"\(.*\)|['’]s\b", "", unicodedata.normalize("NFKD", heading[:80]).casefold())
    return unicodedata.normalize("NFC", re.sub(r"[^\w#]|_", "", bare))


def _with_lower_headings(guess: ColumnGuess) -> ColumnGuess:
    """A header of two rows, with "First" and "Last" under "Name"."""
    if not (body := guess.body) or not _by_heading(lower := body[0]).keys() >= {FIRST, LAST}:
        return guess
    cells = [lower.cell(at) or guess.heading(at) for at in range(guess.sheet.width)]
    header = lower._replace(cells=cells)
    return ColumnGuess(guess.sheet, header, _by_heading(header))


def _with_whole_names(guess: ColumnGuess) -> ColumnGuess:
    """Finds the rest of the name under a heading that spans several columns, or in "Second name"."""
    assert guess.header
    columns, surnames = dict(guess.columns), _ranked(guess.header).get(LAST, [])
    if len(surnames) > 1:  # before a surname, a second name is a middle one
        columns.setdefault(MIDDLE, surnames[1])
    given = columns.keys() & set(NAME_FIELDS)
    if given not in ({NAME}, {FIRST}):
        return guess._replace(columns=columns)
    start = columns[field := given.pop()][-1]
    names = guess.values(start)
    first_names_only = field == FIRST or _most([len(name.split()) == 1 for name in names])
    parts = [start]
    for at in (start + 1, start + 2):
        unheaded = at < len(guess.header.cells) and not guess.heading(at)
        continued = first_names_only and (unheaded or (field == FIRST and "name" in guess.heading(at).lower()))
        if not (at in guess.header.merged or continued) or not all(map(is_like_a_name, guess.values(at))):
            break
        if guess.values(at):
            parts.append(at)
    if len(parts) > 1:
        del columns[field]
        columns |= _name_parts(parts)
    return guess._replace(columns=columns)


def _with_best_ids(guess: ColumnGuess) -> ColumnGuess:
    """A column that is empty, or only counts the rows, gives way to a less likely heading with real IDs."""
    assert guess.header
    for places in _ranked(guess.header).get(EMPLOYEE_ID, []):
        if real := [at for at in places if (values := guess.values(at)) and not are_row_numbers(values)]:
            return guess._replace(columns=guess.columns | {EMPLOYEE_ID: real})
        if any(guess.values(at) and not re.match("id", _simplified(guess.heading(at))) for at in places):
            break  # under a heading such as "Employee ID", even 1, 2, 3 are meant
    return guess


def _by_contents(sheet: Worksheet) -> ColumnGuess:
    guess = ColumnGuess(sheet, None, {})
    sample = guess._replace(sheet=sheet._replace(rows=sheet.rows[:_HEADER_WITHIN]))
    cells = [sample.values(at) for at in range(sample.sheet.width)]
    well_filled = [at for at, values in enumerate(cells) if 2 * len(values) > len(sample.sheet.rows)]
    names = [at for at in well_filled if _are_names(cells[at])]
    if not names or len(cells) > _WIDEST_UNHEADED:
        return guess
    whole = [at for at in names if _most([" " in name for name in cells[at]])]
    parts = names[:2] if names[1:2] == [names[0] + 1] and names[0] not in whole else (whole or names)[:1]
    columns = _name_parts(parts)
    for at in well_filled:
        # The first row may hold headings that are not known here.
        headed = len(cells[at]) > 1 and is_like_a_name(sheet.rows[0].cell(at))
        if at not in names and _are_ids(cells[at][1:] if headed else cells[at]):
            if headed:
                return ColumnGuess(sheet, sheet.rows[0], columns)
            return guess._replace(columns=columns | {EMPLOYEE_ID: [at]})
    return guess._replace(columns=columns)


def _name_parts(places: Sequence[int]) -> FieldColumns:
    fields = ((NAME,), (FIRST, LAST), (FIRST, MIDDLE, LAST))[len(places) - 1]
    return {field: [at] for field, at in zip(fields, places, strict=True)}


def _are_names(values: Sequence[str]) -> bool:
    return _most(list(map(is_like_a_name, values))) and 3 * len(set(values)) >= len(values)


def _are_ids(values: Sequence[str]) -> bool:
    ids = [text for text in values if _LIKE_AN_ID.fullmatch(text) and not _PHONE_OR_DATE.fullmatch(text)]
    return 2 * len(ids) > len(values) and len(set(ids)) == len(ids) and not are_row_numbers(ids)


def _most(tests: Sequence[bool]) -> bool:
    return 2 * sum(tests) > len(tests)
