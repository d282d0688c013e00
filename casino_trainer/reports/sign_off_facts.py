"""What the log says of one person in one game, for a supervisor to sign."""

from casino_trainer.core.progress import Progress, unwatched
from casino_trainer.engine.paytable import PayTable
from casino_trainer.games import AnyGame
from casino_trainer.log.dealer_figures import DealingFigures, Scope
from casino_trainer.log.filter_choices import paytable_names
from casino_trainer.log.person_details import details_of
from casino_trainer.log.queries import Totals
from casino_trainer.log.sign_offs import AttemptLine, SignOff, evidence_of
from casino_trainer.log.store import Log
from casino_trainer.log.verify import verify_trainee
from casino_trainer.reports.cells import counted, percent


def gather_facts(
    log: Log, trainee_id: str, game: AnyGame, table: PayTable | None, casino: str, progress: Progress = unwatched
) -> SignOff:
    """With no `table` of the house's, it names the one that they have dealt most."""
    with log.reading():
        figures = DealingFigures(log, Scope().narrowed(trainee=trainee_id, game=game.id))
        (glance,) = figures.at_a_glance()
        trainee, totals, details, by_table = (
            glance.trainee,
            glance.totals,
            details_of(log, trainee_id),
            figures.by("paytable"),
        )
        key = table.digest if table else max(by_table, key=lambda each: by_table[each].answers, default="")
        name = table.name if table else paytable_names(log).get(key, "")
        attempts = [
            AttemptLine(
                *(each.sitting_id, each.exam.name, each.started_at, each.status, each.answers, each.exam.length),
                *(each.result.accuracy, each.result.median_ms, each.oversight.pc, each.oversight.interruptions),
            )
            for each in reversed(figures.exam_attempts())
        ]
        audit, sittings = verify_trainee(log, trainee_id, progress), log.sitting_sizes(trainee_id)
        standing = glance.standing
        return SignOff(
            trainee_id=trainee.id,
            name=trainee.name,
            employee_id=trainee.employee_id,
            licence=details.licence,
            intake=details.intake,
            casino=casino,
            game=game.id,
            game_name=game.name,
            paytable=f"{name} ({key[:8]})" if key else "",
            status=(
                f"{'Ready' if standing.status == 'ready' else 'Not ready'}: {standing.passed} of"
                f" {len(standing.levels)} levels passed"
            ),
            hours=totals.hours,
            answers=totals.answers,
            accuracy=totals.accuracy,
            at_this_table=by_table.get(key, Totals()).answers,
            attempts=attempts,
            audited=audit.answers,
            mismatches=len(audit.mismatches),
            sittings=sittings,
            evidence=evidence_of(log, sittings),
            sample=log.is_sample,
        )


def fact_lines(record: SignOff) -> dict[str, str]:
    """By caption."""
    passes = sum(attempt.status == "passed" for attempt in record.attempts)
    table = f"{record.paytable}, in {record.at_this_table:,} of the answers" if record.paytable else "None"
    right = f", {percent(record.accuracy)} wholly right" if record.answers else ""
    return {
        "Employee ID": record.employee_id or "None",
        "Licence": record.licence or "None given",
        "Pay table": table,
        "Practice": f"{record.hours:.2f} hours on the clock: {counted(record.answers, 'answer')}{right}",
        "Ladder": record.status,
        "Exams": f"{passes} passed, of {counted(len(record.attempts), 'attempt')}",
        "Audit": (
            f"{counted(record.audited, 'answer')} regraded: {counted(record.mismatches, 'mismatch', 'mismatches')}"
        ),
    }


def cautions(record: SignOff) -> list[str]:
    """What a supervisor signs in spite of. It is printed on the record too."""
    found = {
        "No exam in this game has been passed.": all(each.status != "passed" for each in record.attempts),
        "The audit found answers that do not verify.": record.mismatches,
        "No answer was given under this pay table.": record.paytable and not record.at_this_table,
    }
    return [text for text, holds in found.items() if holds]
