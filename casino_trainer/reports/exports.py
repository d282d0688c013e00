"""The log's figures for other programs: JSON, CSV and XLSX, and the way to the PDF record."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from casino_trainer.core.errors import InputError
from casino_trainer.core.progress import Progress, unwatched
from casino_trainer.log.dealer_figures import DealingFigures, Scope
from casino_trainer.log.queries import Figures, Glance, Totals, answer_lines
from casino_trainer.log.store import Log
from casino_trainer.reports.sheets import Rows, Value, write_csv, write_xlsx
from casino_trainer.reports.workbook_words import in_words

if TYPE_CHECKING:
    from casino_trainer.reports.pdf import Shaper

_WHO = ("name", "employee_id")
_TOTALS = ("answers", "accuracy", "median_ms", "slow_ms", "hours", "overpaid", "underpaid")
_TRAINEE = (
    *_WHO,
    *_TOTALS,
    *("dealing_answers", "dealing_accuracy", "decisions", "decision_accuracy"),
    *("status", "level", "last_exam", "archived", "game", "levels_passed", "ready_in"),
)
_READINESS = (*_WHO, "game", "status", "levels_passed", "levels", "topics_proved", "topics", "next_step")
_EXAM = (*_WHO, "exam", "started", "result", "answers", "length", "accuracy", "median_ms", "pass_mark", "pace_ms")
_ANSWER = (
    *(*_WHO, "time", "mode", "game", "paytable", "skill", "topic", "method", "ms", "right", "mistakes"),
    *("overpaid", "underpaid", "cost", "answer", "right_answer", "answer_id"),
)
_CENTS = ("overpaid", "underpaid", "cost")
_SAMPLE = "SAMPLE: simulated"


def report(log: Log, scope: Scope) -> dict[str, Any]:
    """A line for each trainee, with money in cents. Its answers include a player's decisions."""
    trainees = [
        dict(zip(_TRAINEE, _trainee(glance), strict=True))
        | {
            "ready_in": [standing.game.id for standing in glance.ready_in],
            "games": {game: standing.status for game, standing in glance.games.items()},
        }
        for glance in DealingFigures(log, scope, decisions=True).at_a_glance()
    ]
    return {"sample": log.is_sample, "trainees": trainees}


def export(log: Log, scope: Scope, path: Path, progress: Progress = unwatched, shaper: Shaper | None = None) -> str:
    """Write the kind of file that the name ends in. The result is a warning, or is empty."""
    if _suffix(log, path, (".pdf", ".xlsx", ".csv")) == ".pdf":
        from casino_trainer.reports.training_record import write_record

        if unprintable := write_record(log, scope, path, progress, shaper):
            return (
                f"No font on this computer has the letters of {', '.join(unprintable[:5])}"
                f"{' and others' if len(unprintable) > 5 else ''}, so they are printed as codes."
                " Install a font for that script, such as Noto Sans, and export again."
            )
        return ""
    with log.reading():
        figures = DealingFigures(log, scope, decisions=True)
        glances = figures.at_a_glance()
        sheets = {"Trainees": Rows(_TRAINEE, map(_trainee, glances))}
        if path.suffix.lower() == ".xlsx":
            sheets |= _details(figures, glances)
        _write(log, path, sheets)
    return ""


def export_answers(log: Log, scope: Scope, path: Path, progress: Progress = unwatched) -> None:
    """A row for each answer, in the memory that one trainee's take."""
    _suffix(log, path, (".csv", ".xlsx"))
    everyone = scope.archived or scope.where.trainee is not None
    rows = (
        (
            *(line.trainee.name, line.trainee.employee_id, _time(line.at), line.mode, line.game),
            *(line.paytable_name, line.skill, line.topic, line.method, line.ms, int(line.right)),
            *(" ".join(line.mistakes), line.overpaid, line.underpaid, line.cost_millicents / 1000),
            *(line.answer, line.right_answer, line.id),
        )
        for line in answer_lines(log, scope.where, progress)
        if everyone or not line.trainee.archived
    )
    with log.reading():
        _write(log, path, {"Answers": Rows(_ANSWER, rows)})


def _trainee(glance: Glance) -> Sequence[Value]:
    trainee, totals, exam, standing, _ = glance
    dealt, right = totals.answers - totals.decisions, totals.right - totals.decisions_right
    return (
        *(trainee.name, trainee.employee_id, *_totals(totals)),
        *(dealt, right / dealt if dealt else None, totals.decisions, totals.played_right),
        *(standing.status, standing.level.number, exam and exam.status, trainee.archived),
        *(standing.game.id, standing.passed, " ".join(each.game.id for each in glance.ready_in)),
    )


def _details(figures: Figures, glances: Sequence[Glance]) -> dict[str, Rows]:
    who = {trainee.id: (trainee.name, trainee.employee_id) for trainee in figures.trainees}
    skills = (
        (*who[key], skill, *_totals(totals)) for (key, skill), totals in figures.by_trainee_and_skill().items()
    )
    exams = (
        (
            *(*who[each.trainee.id], each.exam.name, _time(each.started_at), each.status, each.answers),
            *(each.exam.length, *((each.result.accuracy, each.result.median_ms) if each.answers else (None, None))),
            *(each.exam.pass_mark, each.exam.pace_ms),
        )
        for each in figures.exam_attempts()
    )
    days = ((day.isoformat(), *_totals(totals)) for day, totals in figures.by_day().items())
    readiness = (
        (*who[glance.trainee.id], game, at.status, at.passed, len(at.levels), at.proved, at.topics, at.advice)
        for glance in glances
        for game, at in glance.games.items()
    )
    return {
        "Readiness": Rows(_READINESS, readiness),
        "Skills": Rows((*_WHO, "skill", *_TOTALS), skills),
        "Exams": Rows(_EXAM, exams),
        "Days": Rows(("day", *_TOTALS), days),
        "Mistakes": Rows(("mistakes", "answers", "overpaid", "underpaid"), figures.mistakes()),
    }


def _totals(totals: Totals) -> tuple[Value, ...]:
    speed = (totals.median_ms, totals.speed.slow_ms, round(totals.hours, 4))
    return totals.answers, totals.accuracy, *speed, totals.overpaid, totals.underpaid


def _write(log: Log, path: Path, sheets: dict[str, Rows]) -> None:
    sheets = {name: _in_dollars(rows, log.is_sample) for name, rows in sheets.items()}
    if path.suffix.lower() == ".csv":
        write_csv(path, *sheets.values())
    else:
        write_xlsx(path, {name: in_words(rows) for name, rows in sheets.items()})


def _in_dollars(rows: Rows, sample: bool) -> Rows:
    """Dollars for cents, and a mark on each row of a sample, so that it stays marked when it is copied."""
    money = [at for at, column in enumerate(rows.columns) if column in _CENTS]

    def converted(row: Sequence[Value]) -> list[Any]:
        values: list[Any] = [*row, _SAMPLE] if sample else list(row)
        for at in money:
            values[at] = round(values[at] / 100, 5)
        return values

    columns = [f"{column}_dollars" if column in _CENTS else column for column in rows.columns]
    return Rows([*columns, "sample"] if sample else columns, map(converted, rows.values))


def _suffix(log: Log, path: Path, allowed: Sequence[str]) -> str:
    if path.suffix.lower() not in allowed:
        raise InputError(f"{path}: the name must end in {' or '.join(allowed)}.")
    if path.exists() and path.samefile(log.path):
        raise InputError(f"{path} is the log itself. Choose another name.")
    return path.suffix.lower()


def _time(at: float) -> datetime:
    return datetime.fromtimestamp(int(at))
