"""The tallies that pass a filter, as arrays, and their totals in groups."""

import json
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_trainer.core.money import Cents
from casino_trainer.log.class_role import class_role
from casino_trainer.log.exam_openings import held_sittings
from casino_trainer.log.log_errors import LogError
from casino_trainer.log.person_details import person_details
from casino_trainer.log.roster import Roster
from casino_trainer.log.tallies import FIELDS, HINTED, TALLY
from casino_trainer.training.question import NEEDED_A_HINT

SLOW_END = 90  # the percentile
_RECORD = np.dtype([(name, np.dtype(f"<{code}").str) for name, code in FIELDS.items()])
_DAY = 86_400
_EPOCH = date(1970, 1, 1)
_LAST_DAY = 376_000  # after the epoch; some systems know no local time past the year 3000

Column = NDArray[Any]


class Filter(NamedTuple):
    """Which answers to count. None lets any through."""

    since: date | None = None  # local days, both included
    until: date | None = None
    game: str | None = None
    paytable: str | None = None  # its digest
    mode: str | None = None
    trainee: str | None = None  # their ID
    skill: str | None = None
    topic: str | None = None
    mistake: str | None = None  # one kind
    method: str | None = None
    sitting: str | None = None  # its ID, as in an exam attempt
    intake: str | None = None
    released: bool = False  # leave out the answers of exams whose corrections are held

    def spans(self, at: Any) -> Any:
        """Whether a time, or each of an array of times, falls within the dates."""
        start = _midnight(self.since, 0) if self.since else -np.inf
        end = _midnight(self.until, 1) if self.until else np.inf
        return (start <= at) & (at < end)


class Speed(NamedTuple):
    answers: int = 0
    median_ms: float | None = None
    slow_ms: int | None = None  # nine answers in ten take no longer


class Totals(NamedTuple):
    answers: int = 0
    right: int = 0
    ms: int = 0  # with the clock running
    overpaid: Cents = 0
    underpaid: Cents = 0
    decisions: int = 0  # those of the answers that were a player's decisions
    decisions_right: int = 0
    hands: int = 0  # in which they were made
    cost_millicents: int = 0  # against best play
    last_at: float | None = None
    speed: Speed = Speed()
    typed: Speed = Speed()
    chips: Speed = Speed()
    hinted_hands: int = 0  # those of the hands that had a hint and cost nothing

    @property
    def accuracy(self) -> float | None:
        """From 0 to 1."""
        return self.right / self.answers if self.answers else None

    @property
    def median_ms(self) -> float | None:
        return self.speed.median_ms

    @property
    def hours(self) -> float:
        return self.ms / 3_600_000

    @property
    def played_right(self) -> float | None:
        return self.decisions_right / self.decisions if self.decisions else None

    @property
    def cost_a_hand(self) -> Fraction | None:
        """In cents. As in a sitting's tally, hints neither thin out mistakes nor erase one."""
        counted = self.hands - self.hinted_hands
        return Fraction(self.cost_millicents, 1000 * counted) if counted else None


class Selection:
    """One moment of the log. A column is a field of the tallies, or `trainee`, `day` or `right`."""

    def __init__(self, log: Roster, where: Filter) -> None:
        with log.reading():
            people = log.people()
            if where.trainee is not None:
                people = {row.id: people[row.id] for row in log.rows_of(where.trainee)}
            elif where.intake is not None:
                chosen = {key for key, details in person_details(log).items() if details.intake == where.intake}
                people = {row_id: person for row_id, person in people.items() if person.id in chosen}
            held = json.dumps(held_sittings(log) if where.released or class_role(log) == "member" else [])
            self._held = log.rows("SELECT number FROM sittings WHERE id IN (SELECT value FROM json_each(?))", held)
            self.trainees = [person for person in log.trainees(archived=True) if person.id in people]
            self.words: dict[int, str] = dict(log.rows("SELECT code, word FROM words"))
            sitting = log.value("SELECT number FROM sittings WHERE id = ?", where.sitting)
            packed, sizes = bytearray(), []
            for row_id in people:
                # Rows come in one call, so that a background thread seldom has to wait for the interpreter.
                own = b"".join(
                    row[0] for row in log.rows("SELECT packed FROM tallies WHERE trainee_id = ?", row_id)
                )
                packed += own
                sizes.append(len(own))
        if any(size % TALLY.size for size in sizes):
            raise LogError(f"The log {log.path} is damaged. Merge it into a new log to work its figures out again.")
        places = {person.id: place for place, person in enumerate(self.trainees)}
        owners = np.array([places[person.id] for person in people.values()], np.int64)
        self.unfiltered = np.frombuffer(packed, _RECORD)
        self._codes = {word: code for code, word in self.words.items()}
        self._chosen = self._passing(where, sitting or 0)
        self._columns = {"trainee": np.repeat(owners, np.array(sizes, np.int64) // TALLY.size)[self._chosen]}

    def __len__(self) -> int:
        return len(self["trainee"])

    def __getitem__(self, name: str) -> Column:
        if name not in self._columns:
            self._columns[name] = self._column(name)
        return self._columns[name]

    def code(self, word: str) -> int:
        return self._codes.get(word, 0)

    def values(self, name: str) -> list[Any]:
        """What a column holds, each value once."""
        return [self._value(name, code) for code in np.flatnonzero(np.bincount(self[name])).tolist()]

    def totals(self, *names: str) -> dict[tuple[Any, ...], Totals]:
        """The totals for each combination of these columns' values that has an answer."""
        group, keys = np.zeros(len(self), np.int64), [tuple[Any, ...]()]
        for name in names:
            column, codes = _ranked(self[name])
            values = [self._value(name, code) for code in codes]
            group, pairs = _ranked(group * len(values) + column)
            keys = [(*keys[pair // len(values)], values[pair % len(values)]) for pair in pairs]
        # Hinted answers are no evidence of skill, so they go to a last group, which is dropped.
        group[self.hinted] = len(keys)
        size, ms = len(keys) + 1, self["ms"]
        wrong, play = self._wrong, self._play
        last_at = np.full(size, -np.inf)
        np.maximum.at(last_at, group, self["at"])
        answers, decisions = np.bincount(group, minlength=size), np.bincount(group[play], minlength=size)
        hand, group_of_hand = _hands(group[play], self._at("sitting", play), self._at("round", play))
        costs, hands = self._at("cost_millicents", play), len(group_of_hand)
        hints = self._at("mistakes", play) == self.code(NEEDED_A_HINT)
        helped = (_sums(hand, hints, hands) > 0) & (_sums(hand, costs, hands) == 0)
        figures = (
            answers,
            answers - np.bincount(group[wrong], minlength=size),
            _sums(group, ms, size),
            _sums(group[wrong], self._at("overpaid", wrong), size),
            _sums(group[wrong], self._at("underpaid", wrong), size),
            decisions,
            np.bincount(group[play][self["right"][play]], minlength=size),
            np.bincount(group_of_hand, minlength=size),
            _sums(group[play], costs, size),
            last_at,
        )
        # The group, the time and the input method make one number, so that one sort orders them all.
        timed = np.sort(group << 32 | ms << 1 | (self["method"] == self.code("chips")))
        by_chips = (timed & 1).astype(bool)
        ways = (timed, timed[~by_chips], timed[by_chips])
        speeds, hinted = (_speeds(way, size) for way in ways), np.bincount(group_of_hand[helped], minlength=size)
        rows = zip(*(figure.tolist() for figure in figures), *speeds, hinted.tolist(), strict=True)
        return {key: Totals._make(row) for key, row in zip(keys, rows, strict=False) if row[0]}

    @property
    def hinted(self) -> Column:
        """The places of the answers that were given after a hint. They are listed, but are in no total."""
        return np.flatnonzero(self["method"] == self.code(HINTED))

    def _at(self, name: str, places: Column) -> Column:
        """A few of a field's values, without the copy that its whole column takes."""
        rows = places if isinstance(self._chosen, slice) else self._chosen[places]
        return np.asarray(self.unfiltered[name][rows])

    @cached_property
    def _wrong(self) -> Column:
        return np.flatnonzero(~self["right"])

    @cached_property
    def _play(self) -> Column:
        return np.flatnonzero(self["mode"] == self.code("play"))

    def _passing(self, where: Filter, sitting: int) -> Column | slice:
        records, tests = self.unfiltered, []
        for name in ("game", "paytable", "mode", "skill", "topic", "method"):
            if (word := getattr(where, name)) is not None:
                tests.append(records[name] == self.code(word))
        if where.mistake is not None:
            kinds = [code for code, word in self.words.items() if where.mistake in word.split()]
            tests.append(np.isin(records["mistakes"], kinds))
        if where.sitting is not None:
            tests.append(records["sitting"] == sitting)
        if self._held:
            tests.append(~np.isin(records["sitting"], self._held))
        if where.since or where.until:
            tests.append(where.spans(records["at"]))
        return np.flatnonzero(np.logical_and.reduce(tests)) if tests else slice(None)

    def _column(self, name: str) -> Column:
        if name == "right":
            return np.equal(self["mistakes"], self.code(""))
        if name == "day":
            return _local_days(self["at"])
        return np.ascontiguousarray(self.unfiltered[name][self._chosen])

    def _value(self, name: str, code: int) -> Any:
        if name == "trainee":
            return self.trainees[code].id
        return _EPOCH + timedelta(code) if name == "day" else self.words.get(code, "")


def _midnight(day: date, days_later: int) -> float:
    since_epoch = (day - _EPOCH).days + days_later
    if not 2 <= since_epoch <= _LAST_DAY:
        return -np.inf if since_epoch < 2 else np.inf
    return datetime.combine(_EPOCH + timedelta(since_epoch), time()).timestamp()


def _local_days(times: Column) -> Column:
    """Each time's local date, in days since the epoch. Only the midnights near some answer are looked up."""
    utc = np.flatnonzero(np.bincount((times / _DAY).clip(2, _LAST_DAY).astype(np.int64)))
    days = np.unique([utc - 1, utc, utc + 1])
    midnights = [_midnight(_EPOCH, day) for day in days.tolist()]
    return np.asarray(np.take(days, np.searchsorted(midnights, times, side="right") - 1, mode="clip"))


def _ranked(codes: Column) -> tuple[Column, list[int]]:
    """Small whole numbers renumbered from 0 with no gaps, and what each new number stands for."""
    present = np.bincount(codes) > 0
    return (np.cumsum(present) - 1)[codes], np.flatnonzero(present).tolist()


def _hands(group: Column, sitting: Column, round_: Column) -> tuple[Column, Column]:
    """The hand of each decision, and the group of each hand. A hand's decisions lie together in its sitting."""
    first = np.ones(len(group), bool)
    order = np.argsort(group << 32 | sitting, kind="stable")
    first[1:] = np.diff(np.stack([group, sitting, round_])[:, order]).any(axis=0)
    hand = np.empty(len(group), np.int64)
    hand[order] = np.cumsum(first) - 1
    return hand, group[order][first]


def _sums(group: Column, amounts: Column, size: int) -> Column:
    sums = np.zeros(size, np.int64)
    np.add.at(sums, group, amounts.astype(np.int64, copy=False))
    return sums


def _speeds(timed: Column, size: int) -> Iterable[Speed]:
    if not len(timed):
        return [Speed()] * size
    bounds = np.searchsorted(timed, np.arange(size + 1) << 32)
    starts, counts = bounds[:-1], np.diff(bounds)
    places: Sequence[Column] = ((counts - 1) // 2, counts // 2, (counts * SLOW_END - 1) // 100)
    low, high, slow = ((timed.take(starts + place, mode="clip") & 0xFFFF_FFFF) >> 1 for place in places)
    figures = zip(counts.tolist(), ((low + high) / 2).tolist(), slow.tolist(), strict=True)
    return (Speed._make(speed) if speed[0] else Speed() for speed in figures)
