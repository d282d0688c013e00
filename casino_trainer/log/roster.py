"""Who is in the log.

Each PC makes its own row for a trainee, and rows with the same employee ID are one person. A row is never
folded into another, so merges give the same people in any order, and any of a person's row IDs finds them.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from hashlib import pbkdf2_hmac
from typing import Any, NamedTuple
from uuid import uuid4

from casino_trainer.core.errors import InputError, quoted
from casino_trainer.log.class_role import class_role
from casino_trainer.log.employee_ids import is_placeholder
from casino_trainer.log.file import LogFile
from casino_trainer.log.log_errors import LogError
from casino_trainer.log.trainee_row import TraineeRow

MAX_NAME_LENGTH = 100
MAX_EMPLOYEE_ID_LENGTH = 40
_MOST_NAMED = 20


class Trainee(NamedTuple):
    id: str
    name: str
    employee_id: str
    archived: bool
    has_pin: bool


class Imported(NamedTuple):
    added: list[Trainee]
    known: list[Trainee]  # on the roster already, and left as they were


def clean_name(name: str) -> str:
    """A name as the log keeps it, or an InputError that says what is wrong with it."""
    if cleaned := clean_text(name, "A name", MAX_NAME_LENGTH):
        return cleaned
    raise InputError("A trainee needs a name.")


def clean_employee_id(employee_id: str) -> str:
    """An ID as the log keeps it. A placeholder such as `N/A` is no ID."""
    cleaned = clean_text(employee_id, "An employee ID", MAX_EMPLOYEE_ID_LENGTH)
    return "" if is_placeholder(cleaned) else cleaned


def same_name(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def person_key(employee_id: str) -> str:
    """Letter case does not tell employee IDs apart. Leading zeros do."""
    return f"#{employee_id.casefold()}"


def erasure_mark(person: str) -> str:
    """What is left of an erased row ID or employee ID: enough to know it again, but not to read it."""
    return pbkdf2_hmac("sha256", person.encode(), b"casino-trainer erased", 2000, 16).hex()


class Roster(LogFile):
    def trainees(self, archived: bool = False) -> list[Trainee]:
        """Everyone by name; the archived too, if asked."""
        people = (person for person in set(self.people().values()) if archived or not person.archived)
        return sorted(people, key=lambda person: (person.name.casefold(), person.employee_id, person.id))

    def people(self) -> dict[str, Trainee]:
        """The person that each row ID stands for."""
        rows = self.rows("SELECT trainee_id, id, name, employee_id, archived, has_pin FROM people")
        return {row[0]: Trainee(row[1], row[2], row[3], bool(row[4]), bool(row[5])) for row in rows}

    def trainee(self, trainee_id: str) -> Trainee:
        with self.reading():
            return self.people()[self.rows_of(trainee_id)[0].id]

    def rows_of(self, trainee_id: str) -> list[TraineeRow]:
        query = "SELECT * FROM trainees WHERE person = (SELECT person FROM trainees WHERE id = ?)"
        if rows := self.rows(query, trainee_id):
            return list(map(TraineeRow._make, rows))
        raise LogError("That trainee is not in the log. They may have been erased.")

    def last_trainee(self) -> Trainee | None:
        """Whoever had the latest sitting, unless they have been archived since."""
        person = self.people().get(self.value("SELECT trainee_id FROM sittings ORDER BY turn DESC LIMIT 1"))
        return person if person and not person.archived else None

    @property
    def is_shared(self) -> bool:
        """Whether more than one real person is in the log, the archived included."""
        return not self.is_sample and self.value("SELECT count(DISTINCT person) FROM trainees") > 1

    @property
    def is_supervised(self) -> bool:
        """Whether records are kept from others and exams must be opened: the log is shared, or in a class."""
        return self.is_shared or bool(class_role(self))

    @property
    def is_unused(self) -> bool:
        """Whether nobody has ever been in the log, the erased included."""
        return not self.value("SELECT 1 FROM trainees UNION ALL SELECT 1 FROM erased LIMIT 1")

    def add_trainee(self, name: str, employee_id: str = "") -> Trainee:
        name, employee_id = clean_name(name), clean_employee_id(employee_id)
        with self.writing():
            self._check_free(employee_id)
            return self._add(name, employee_id)

    def rename(self, trainee_id: str, name: str) -> Trainee:
        return self.edit(trainee_id, "name", clean_name(name))

    def set_employee_id(self, trainee_id: str, employee_id: str, *, join: bool = False) -> Trainee:
        """An ID that is someone else's is refused, unless `join` says that the two are one person."""
        employee_id = clean_employee_id(employee_id)
        with self.writing():
            rows = self.rows_of(trainee_id)
            if not employee_id and is_placeholder(rows[0].employee_id):
                return self.edit(trainee_id, "employee_id", "")
            if not employee_id and len(rows) > 1:
                raise InputError("This employee ID holds one person's records from several PCs together.")
            if not join and rows[0].person != person_key(employee_id):
                self._check_free(employee_id)
            return self.edit(trainee_id, "employee_id", employee_id, **self._identity(trainee_id, employee_id))

    def join(self, trainee_id: str, into_id: str) -> Trainee:
        """Make two records one person, with the name and employee ID of the second."""
        with self.writing():
            first, kept, into = self.trainee(trainee_id), self.trainee(into_id), self.rows_of(into_id)[0]
            if first == kept:
                raise InputError(f"Both of those are the one record of {kept.name}.")
            if is_placeholder(kept.employee_id) and not is_placeholder(first.employee_id):
                raise InputError(
                    f"That would drop employee ID {quoted(first.employee_id)}. Name its record second."
                )
            self.edit(trainee_id, "employee_id", into.employee_id, person=into.person, erasures=into.erasures)
            if first.archived != kept.archived:
                self.restore(into_id)
            return self.rename(into_id, kept.name)

    def archive(self, trainee_id: str) -> Trainee:
        return self.edit(trainee_id, "archived", 1)

    def restore(self, trainee_id: str) -> Trainee:
        return self.edit(trainee_id, "archived", 0)

    def import_class(self, people: Iterable[tuple[str, str]]) -> Imported:
        """Add those of a list of (name, employee ID) who are new, or nobody if the list has a fault.

        An ID that the list or the log gives to someone of another name is a fault. Rows with no ID are counted by
        name against the people of that name whom the list does not claim by ID, so that two Ann Lees are two
        people, and stay two on a second import.
        """
        listed = [(clean_name(name), clean_employee_id(employee_id)) for name, employee_id in people]
        names: dict[str, str] = {}
        for name, employee_id in listed:
            other = names.setdefault(person_key(employee_id), name)
            if employee_id and not same_name(other, name):
                raise InputError(f"Employee ID {quoted(employee_id)} is given to both {other} and {name}.")
        result = Imported([], [])
        with self.writing():
            by_id: dict[str, Trainee] = {}
            namesakes: dict[str, list[Trainee]] = {}
            for person in self.trainees(archived=True):
                if not is_placeholder(person.employee_id) and person_key(person.employee_id) in names:
                    by_id[person_key(person.employee_id)] = person
                else:
                    namesakes.setdefault(person.name.casefold(), []).append(person)
            _refuse_shared_ids([(person, names[key]) for key, person in by_id.items()])
            seen: Counter[str] = Counter()
            for name, employee_id in listed:
                key = person_key(employee_id)
                seen[key] += 1
                if employee_id and seen[key] > 1:
                    continue
                alike = namesakes.get(name.casefold())
                known = by_id.get(key) if employee_id else alike.pop(0) if alike else None
                (result.known if known else result.added).append(known or self._add(name, employee_id))
        return result

    def edit(self, trainee_id: str, field: str, value: str | int, **with_it: Any) -> Trainee:
        """Set a field in each of a person's rows, stamped so that the edit wins in a merge."""
        with self.writing():
            rows = self.rows_of(trainee_id)
            stamp = self.after(max(getattr(row, f"{field}_at") for row in rows))
            changes: dict[str, Any] = {field: value, f"{field}_at": stamp, **with_it}
            self.put_trainees(row._replace(**changes).sealed() for row in rows)
            return self.trainee(trainee_id)

    def put_trainees(self, rows: Iterable[TraineeRow]) -> None:
        self.db.executemany(f"REPLACE INTO trainees VALUES ({', '.join('?' * len(TraineeRow._fields))})", rows)

    def _add(self, name: str, employee_id: str) -> Trainee:
        row_id = uuid4().hex
        row = TraineeRow(row_id, name, employee_id=employee_id, **self._identity(row_id, employee_id))
        self.put_trainees([row.sealed()])
        return Trainee(row_id, name, employee_id, archived=False, has_pin=False)

    def _identity(self, row_id: str, employee_id: str) -> dict[str, Any]:
        """An ID that is given again after an erasure is marked so, and that erasure then passes it by."""
        person = person_key(employee_id) if employee_id else row_id
        anyone_erased = self.value("SELECT 1 FROM erased LIMIT 1")
        erasures = anyone_erased and self.value("SELECT erasures FROM erased WHERE mark = ?", erasure_mark(person))
        return {"person": person, "erasures": erasures or 0}

    def _check_free(self, employee_id: str) -> None:
        if holder := self.value("SELECT id FROM trainees WHERE person = ?", person_key(employee_id)):
            raise InputError(f"Employee ID {quoted(employee_id)} belongs to {self.trainee(holder).name} already.")


def _refuse_shared_ids(matches: list[tuple[Trainee, str]]) -> None:
    """`matches` pairs each person in the log with the name that a class list gives for their ID."""
    clashes = [
        f"Employee ID {quoted(person.employee_id)} is {person.name}'s in the log, but {name}'s in the list."
        for person, name in matches
        if not same_name(person.name, name)
    ]
    if clashes:
        more = [f"{len(clashes) - _MOST_NAMED:,} more IDs are shared."] if len(clashes) > _MOST_NAMED else []
        advice = "Nobody was added. Give each person an ID of their own, or rename someone whose name has changed."
        raise InputError("\n".join([*clashes[:_MOST_NAMED], *more, advice]))


def clean_text(text: str, what: str, limit: int) -> str:
    cleaned = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(cleaned) > limit:
        raise InputError(f"{what} may have at most {limit} characters: {quoted(cleaned)} is too long.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in cleaned):
        raise InputError(f"{what} may not hold control characters, as {quoted(cleaned)} does.")
    return cleaned
