"""Who is who when two logs meet. Only people whose ID and name agree are joined unasked.

An erasure, a rename or a clash in the other log is a `Difference`: it is named, and skipped unless it is chosen.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, Literal, NamedTuple

from casino_trainer.log.employee_ids import is_placeholder
from casino_trainer.log.erasure import Tombstones, all_rows, tombstones, tombstones_for, under_tombstones
from casino_trainer.log.roster import Roster, Trainee, same_name
from casino_trainer.log.trainee_row import TraineeRow

type DifferenceKind = Literal["erasure", "rename", "clash"]

# Each edit's stamp, and the fields that it sets.
_NAME = ("name_at", "name")
_IDENTITY = ("employee_id_at", "employee_id", "person", "erasures")
_EDITS = (_NAME, _IDENTITY, ("archived_at", "archived"), ("pin_at", "pin"))


class Difference(NamedTuple):
    kind: DifferenceKind
    key: str  # names this one in `Choices`
    text: str


class Choices(NamedTuple):
    """Each holds kinds of difference, or the keys of single ones."""

    apply: Collection[str] = ()  # erase, rename, or join the two people of a clash
    apart: Collection[str] = ()  # bring the other person of a clash in, without the ID


class PeoplePlan:
    """What a merge would do to the roster. Working it out changes nothing."""

    def __init__(self, log: Roster, source: Roster, choices: Choices) -> None:
        self._log, self._source, self._choices = log, source, choices
        self._mine = {row.id: row for row in all_rows(log)}
        self._here, self._there = log.people(), source.people()
        self.skipped: list[Difference] = []
        self.applied: list[Difference] = []
        self.left_out: list[str] = []  # people in the other log who have been erased in this one
        self.to_erase: list[TraineeRow] = []
        self.tombstones: Tombstones = {}
        self.incoming: dict[str, TraineeRow] = {}  # the other log's rows whose sittings come, as they will be here
        theirs = all_rows(source)
        self._plan_erasures(theirs)
        erased = {row.id for row in self.to_erase}
        self._mine = {key: row for key, row in self._mine.items() if key not in erased}
        self._holders = {row.person: row for row in self._mine.values()}
        marks = _combined(tombstones(log), tombstones_for(self.to_erase))
        gone = under_tombstones(marks, (row for row in theirs if row.id not in self._mine))
        gone += under_tombstones(tombstones_for(gone), (row for row in theirs if row.id not in self._mine))
        self.left_out = sorted(map(_called, {self._there[row.id] for row in gone if row.id not in erased}))
        if "erasure" in choices.apply:  # with those of people who may yet come from a third log
            self.tombstones = _combined(tombstones(source), tombstones_for(gone))
        out = {row.id for row in gone}
        for rows in _by_person(row for row in theirs if row.id not in out):
            self._plan_person(rows)

    @property
    def changed_rows(self) -> list[TraineeRow]:
        return [row for key, row in self.incoming.items() if row != self._mine.get(key)]

    @property
    def arrivals(self) -> int:
        known = {self.incoming.get(key, row).person for key, row in self._mine.items()}
        return len({row.person for row in self.incoming.values()} - known)

    def _plan_erasures(self, theirs: list[TraineeRow]) -> None:
        marks = tombstones(self._source)
        # Someone whom this log erased by row ID may have an employee ID there, which a row here shares.
        erased_here = under_tombstones(tombstones(self._log), (row for row in theirs if row.id not in self._mine))
        hit = under_tombstones(_combined(marks, tombstones_for(erased_here)), self._mine.values())
        hit = under_tombstones(tombstones_for(hit), self._mine.values())
        for rows in _by_person(hit):
            answers = _answers(self._log, rows)
            text = f"{_called(self._here[rows[0].id])} was erased in the other log, and has {answers} here."
            if self._chosen("erasure", rows, text):
                self.to_erase += rows

    def _plan_person(self, rows: list[TraineeRow]) -> None:
        """`rows` are one person in the other log."""
        shared = [row for row in rows if row.id in self._mine]
        for row in shared:
            self.incoming[row.id] = _latest(self._mine[row.id], row)
        for group in _by_person(self._mine[row.id] for row in shared):
            self._plan_edits(group)
        # A row that is in both logs says who they are here, whatever either log now calls them.
        known = self.incoming[shared[0].id] if shared else None
        holder = self._mine[shared[0].id] if shared else self._holders.get(rows[0].person)
        by_name = defaultdict(list)
        for row in rows:
            if row.id not in self._mine:
                by_name[row.name.casefold()].append(row)
        for name, new in by_name.items():
            if known and any(same_name(name, row.name) for row in shared):
                self.incoming |= {row.id: _like(row, known, _NAME, _IDENTITY) for row in new}
            elif holder and not same_name(name, self._here[holder.id].name):
                self._plan_clash(self._here[holder.id], new)
            else:
                self.incoming |= {row.id: _like(row, known, _IDENTITY) if known else row for row in new}

    def _plan_clash(self, here: Trainee, rows: list[TraineeRow]) -> None:
        text = (
            f"Employee ID {rows[0].employee_id} is {here.name} here, but {rows[0].name} in the other log,"
            f" with {_answers(self._source, rows)}."
        )
        if {"clash", _key("clash", rows)} & {*self._choices.apart}:
            self.applied.append(Difference("clash", _key("clash", rows), text))
            stamp = self._log.after(max(row.employee_id_at for row in rows))
            alone = {"employee_id": "", "person": rows[0].id, "erasures": 0, "employee_id_at": stamp}
            self.incoming |= {row.id: _edited(row, alone) for row in rows}
        elif self._chosen("clash", rows, text):
            self.incoming |= {row.id: row for row in rows}

    def _plan_edits(self, mine: list[TraineeRow]) -> None:
        """Hold back a new name or employee ID for someone who is here, unless it is chosen."""
        here, edited = self._here[mine[0].id], [self.incoming[row.id] for row in mine]
        named = max(edited, key=lambda row: (row.name_at, row.name))
        moved = max(edited, key=lambda row: row.employee_id_at)
        latest_here = max(row.name_at for row in self._mine.values() if row.person == mine[0].person)
        name = named.name if named.name_at >= latest_here else here.name
        renamed = latest_here >= 0 and not same_name(name, here.name)  # a salvaged log takes its lost names back
        holder = self._holders.get(moved.person)
        first_id = is_placeholder(here.employee_id) and (not holder or same_name(name, self._here[holder.id].name))
        if not renamed and (moved.person == mine[0].person or first_id):
            return
        now = _called(here._replace(name=name, employee_id=moved.employee_id))
        text = f"{_called(here)} is {now} in the other log."
        if holder and moved.person != mine[0].person:
            text += f" That would join them to {_called(self._here[holder.id])}."
        if not self._chosen("rename", mine, text):
            for row in mine:
                self.incoming[row.id] = _like(self.incoming[row.id], row, _NAME, _IDENTITY)

    def _chosen(self, kind: DifferenceKind, rows: list[TraineeRow], text: str) -> bool:
        difference = Difference(kind, _key(kind, rows), text)
        chosen = kind in self._choices.apply or difference.key in self._choices.apply
        (self.applied if chosen else self.skipped).append(difference)
        return chosen


def _key(kind: DifferenceKind, rows: list[TraineeRow]) -> str:
    return f"{kind}:{min(row.id for row in rows)}"


def _by_person(rows: Iterable[TraineeRow]) -> Iterable[list[TraineeRow]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row.person].append(row)
    return groups.values()


def _combined(one: Tombstones, other: Tombstones) -> Tombstones:
    return one | {mark: max(erasures, one.get(mark, 0)) for mark, erasures in other.items()}


def _called(person: Trainee) -> str:
    return f"{person.name} ({person.employee_id})" if person.employee_id else person.name


def _answers(log: Roster, rows: list[TraineeRow]) -> str:
    count = sum(int(log.value("SELECT total(answers) FROM sittings WHERE trainee_id = ?", row.id)) for row in rows)
    return "1 answer" if count == 1 else f"{count:,} answers"


def _edited(row: TraineeRow, changes: dict[str, Any]) -> TraineeRow:
    """A row whose seal was broken keeps it broken."""
    edited = row._replace(**changes)
    return edited.sealed() if row == row.sealed() else edited


def _like(row: TraineeRow, model: TraineeRow, *edits: tuple[str, ...]) -> TraineeRow:
    """`row` with the model's side of each edit on which the two differ."""
    differing = [edit for edit in edits if any(getattr(row, field) != getattr(model, field) for field in edit[1:])]
    return _edited(row, {field: getattr(model, field) for edit in differing for field in edit})


def _latest(one: TraineeRow, other: TraineeRow) -> TraineeRow:
    row = one
    for fields in _EDITS:
        latest = max([getattr(side, field) for field in fields] for side in (one, other))
        row = row._replace(**dict(zip(fields, latest, strict=True)))
    if row in (one, other):
        return row
    return row.sealed() if one == one.sealed() and other == other.sealed() else row._replace(seal="")
