"""Every figure that the Progress and Supervisor screens and the reports show, under one filter.

Make one `Figures` for a screen and ask it for each part: it reads the log once, so the parts agree.
"""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import date
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from casino_trainer.core.money import Cents
from casino_trainer.core.progress import Progress, unwatched
from casino_trainer.log.exam_openings import Objection, Oversight, oversight
from casino_trainer.log.filter_choices import paytable_names, paytables
from casino_trainer.log.person_details import PersonDetails, person_details
from casino_trainer.log.selection import Column, Filter, Selection, Speed, Totals
from casino_trainer.log.store import Log, Trainee

if TYPE_CHECKING:
    from casino_trainer.training.exams import Exam, ExamResult
    from casino_trainer.training.ladder import Standing

__all__ = [
    "AnswerLine",
    "AnswerPage",
    "ExamAttempt",
    "Figures",
    "Filter",
    "Glance",
    "MistakeKind",
    "Speed",
    "Totals",
    "answer_lines",
]

EVERYTHING = Filter()


class ExamAttempt(NamedTuple):
    sitting_id: str  # as `Filter.sitting`, it gives the attempt's answers
    trainee: Trainee
    exam: Exam
    started_at: float
    answers: int
    result: ExamResult  # by its marks alone
    oversight: Oversight = Oversight()

    @property
    def status(self) -> Literal["passed", "failed", "abandoned", "under way"] | Objection:
        if self.oversight.objection:
            return self.oversight.objection
        if self.result.complete:
            return "passed" if self.result.passed else "failed"
        return "under way" if self.oversight.under_way else "abandoned"

    @property
    def passed(self) -> bool:
        """Whether it reached the mark and the pace, and counts."""
        return self.status == "passed"


class Glance(NamedTuple):
    """One line of the class at a glance."""

    trainee: Trainee
    totals: Totals
    exam: ExamAttempt | None  # the latest that counts, or else the latest
    standing: Standing  # today's, in the filter's game; with none, in the one that they deal most
    games: dict[str, Standing]  # today's, in each game that they have dealt and that the filter lets through

    @property
    def ready_in(self) -> list[Standing]:
        return [standing for standing in self.games.values() if standing.status == "ready"]


class MistakeKind(NamedTuple):
    """The answers that had this kind of mistake. An answer's money is counted once, under its first mistake."""

    kind: str
    answers: int
    overpaid: Cents
    underpaid: Cents


class AnswerLine(NamedTuple):
    id: str  # `Log.attempt` restores the hand from it
    trainee: Trainee
    at: float
    mode: str
    game: str
    paytable: str
    paytable_name: str
    skill: str
    topic: str
    method: str
    ms: int
    right: bool
    mistakes: tuple[str, ...]
    overpaid: Cents
    underpaid: Cents
    cost_millicents: int
    answer: str  # JSON, in the order given
    right_answer: str


class AnswerPage(NamedTuple):
    lines: list[AnswerLine]
    total: int  # on all pages


class Figures:
    def __init__(self, log: Log, where: Filter = EVERYTHING) -> None:
        self._log, self._where = log, where
        self._answers = Selection(log, where)

    @property
    def trainees(self) -> list[Trainee]:
        """Everyone by name, the archived too; or the one whom the filter names."""
        return self._answers.trainees

    def totals(self) -> Totals:
        return self._answers.totals().get((), Totals())

    def by_trainee(self) -> dict[Trainee, Totals]:
        """Those with no answers too."""
        totals = self._answers.totals("trainee")
        return {trainee: totals.get((trainee.id,), Totals()) for trainee in self.trainees}

    def at_a_glance(self) -> list[Glance]:
        from casino_trainer.log import standings  # it loads every drill

        attempts = sorted(self.exam_attempts(), key=lambda each: bool(each.oversight.objection))
        latest = {attempt.trainee.id: attempt for attempt in reversed(attempts)}
        glances = []
        with self._log.reading():
            game = self._game()
            for trainee, totals in self.by_trainee().items():
                dealt = standings.by_game(self._log, trainee.id)
                games = {each: standing for each, standing in dealt.items() if game in (None, each)}
                glances.append(
                    Glance(trainee, totals, latest.get(trainee.id), standings.in_game(games, game), games)
                )
        if not self._log.db.in_transaction:
            standings.keep_worked_out(self._log, (glance.trainee.id for glance in glances))
        return glances

    def _game(self) -> str | None:
        """The game that the filter names, if only through a pay table."""
        if self._where.game or not self._where.paytable:
            return self._where.game
        return next((table.game for table in paytables(self._log) if table.digest == self._where.paytable), None)

    def by_trainee_and_skill(self) -> dict[tuple[str, str], Totals]:
        """By the trainee's ID and the skill, where there are answers."""
        return self._answers.totals("trainee", "skill")

    def by_day(self) -> dict[date, Totals]:
        """Local days that have answers, in order."""
        return {day: totals for (day,), totals in self._answers.totals("day").items()}

    def by(self, column: Literal["skill", "topic", "game", "paytable", "mode", "method"]) -> dict[str, Totals]:
        return {word: totals for (word,), totals in sorted(self._answers.totals(column).items())}

    def by_skill_and_topic(self) -> dict[tuple[str, str], Totals]:
        return dict(sorted(self._answers.totals("skill", "topic").items()))

    def most_missed(self, column: Literal["skill", "topic", "mistakes"]) -> dict[str, tuple[str, str, str]]:
        """For each skill, topic or kind of mistake, the game, skill and topic in which it went wrong most often."""
        missed: dict[str, Counter[tuple[str, str, str]]] = {}
        for (game, skill, topic, words), totals in self._answers.totals("game", "skill", "topic", column).items():
            for word in words.split() if totals.right < totals.answers else ():
                missed.setdefault(word, Counter())[game, skill, topic] += totals.answers - totals.right
        return {word: places.most_common(1)[0][0] for word, places in missed.items()}

    def mistakes(self) -> list[MistakeKind]:
        """The commonest first."""
        found: dict[str, list[Totals]] = {}
        for (kinds,), totals in self._answers.totals("mistakes").items():
            for place, kind in enumerate(kinds.split()):
                found.setdefault(kind, []).append(Totals(totals.answers) if place else totals)
        counted = (
            MistakeKind(kind, *map(sum, zip(*((t.answers, t.overpaid, t.underpaid) for t in parts), strict=True)))
            for kind, parts in found.items()
        )
        return sorted(counted, key=lambda mistake: (-mistake.answers, mistake.kind))

    def exam_attempts(self) -> list[ExamAttempt]:
        """The newest first. A filter chooses among attempts, and never changes a result."""
        log, where, records = self._log, self._where, self._answers.unfiltered
        if where.mode not in (None, "exam"):
            return []
        sat = records[records["mode"] == self._answers.code("exam")]
        sat = sat[np.argsort(sat["sitting"], kind="stable")]
        numbers = np.ascontiguousarray(sat["sitting"], np.int64)
        answers = list(zip((sat["mistakes"] == self._answers.code("")).tolist(), sat["ms"].tolist(), strict=True))
        skills = [self._answers.words[code] for code in sat["skill"].tolist()]
        attempts, exam_of, wanted = [], cache(log.exam), set(self.trainees)
        with log.reading():
            people, overseen = log.people(), oversight(log)
            for number, sitting_id, trainee_id, key, at in log.rows(
                "SELECT number, id, trainee_id, exam, started_at FROM sittings INDEXED BY sittings_of_exams"
                " WHERE exam IS NOT NULL ORDER BY turn DESC, id"
            ):
                chosen = (
                    people.get(trainee_id) in wanted and where.sitting in (None, sitting_id) and where.spans(at)
                )
                if chosen and _covers(exam := exam_of(key), where):
                    given = slice(*numbers.searchsorted([number, number + 1]))
                    result = exam.result(answers[given], skills[given])
                    facts = (exam, at, len(answers[given]), result, overseen.get(sitting_id, Oversight()))
                    attempts.append(ExamAttempt(sitting_id, people[trainee_id], *facts))
        return attempts

    def page(self, start: int = 0, size: int = 100, *, wrong_only: bool = False) -> AnswerPage:
        """Single answers, the newest first."""
        answers = self._answers
        places = np.flatnonzero(~answers["right"]) if wrong_only else np.arange(len(answers))
        total, times = len(places), answers["at"][places]
        if 0 < start + size < total:  # only the newest need sorting
            places = places[times >= np.partition(times, -(start + size))[-(start + size)]]
        return AnswerPage(list(_Lines(self._log).at(_in_order(answers, places)[::-1][start : start + size])), total)


def answer_lines(log: Log, where: Filter = EVERYTHING, progress: Progress = unwatched) -> Iterator[AnswerLine]:
    """Every answer, trainee by trainee and oldest first, with one trainee's figures in memory at a time."""
    trainees = [log.trainee(where.trainee)] if where.trainee is not None else log.trainees(archived=True)
    if where.intake is not None:
        details = person_details(log)
        trainees = [each for each in trainees if details.get(each.id, PersonDetails()).intake == where.intake]
    lines, batch = _Lines(log), 2000
    for done, trainee in enumerate(trainees):
        answers = Selection(log, where._replace(trainee=trainee.id))
        keys = _in_order(answers, np.arange(len(answers)))
        for start in range(0, len(keys), batch):
            progress((done + start / len(keys)) / len(trainees))
            yield from lines.at(keys[start : start + batch])
    progress(1.0)


class _Lines:
    _QUERY = """
        SELECT answers.id, trainee_id, at, mode, game, paytable, skill, topic, method, ms, correct, mistakes,
            overpaid, underpaid, cost_millicents, answer, right_answer
        FROM json_each(?) CROSS JOIN sittings ON number = value >> 32
            CROSS JOIN answers ON sitting_id = sittings.id AND position = value & 0xFFFFFFFF"""

    def __init__(self, log: Log) -> None:
        self._log, self._people, self._names = log, log.people(), paytable_names(log)

    def at(self, keys: Column) -> Iterator[AnswerLine]:
        for row in self._log.rows(self._QUERY, json.dumps(keys.tolist())):
            if trainee := self._people.get(row[1]):
                name, verdict = self._names.get(row[5], ""), (bool(row[10]), tuple(row[11].split()))
                yield AnswerLine._make((row[0], trainee, *row[2:6], name, *row[6:10], *verdict, *row[12:]))


def _in_order(answers: Selection, places: Column) -> Column:
    """Each answer's sitting and position in one number, the oldest first."""
    keys = answers["sitting"][places].astype(np.int64) << 32 | answers["position"][places]
    ordered: Column = keys[np.lexsort((keys, answers["at"][places]))]
    return ordered


def _covers(exam: Exam, where: Filter) -> bool:
    return any(
        where.game in (None, game.id)
        and where.paytable in (None, rules.paytable and rules.paytable.digest)
        and where.skill in (None, part.skill)
        for part in exam.parts
        for game, rules in [exam.tables[part.table]]
    )
