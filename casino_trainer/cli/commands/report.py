"""`report`: the class's figures, on the terminal or as a file."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from casino_trainer.cli.access import open_log
from casino_trainer.cli.output import json_option, print_json, print_table, progress_bar
from casino_trainer.core.errors import InputError, TrainerError, quoted, unknown

if TYPE_CHECKING:
    from casino_trainer.log.dealer_figures import Scope
    from casino_trainer.log.store import Log
    from casino_trainer.reports.pdf import Outline

_DAY = click.DateTime(["%Y-%m-%d"])


@click.command("report")
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="Write a .pdf record, or a .xlsx or .csv file."
)
@click.option("--answers", is_flag=True, help="With --out: a row for each answer, as .csv or .xlsx.")
@click.option("--trainee", metavar="WHO", help="One person, by employee ID or name.")
@click.option("--since", type=_DAY, metavar="YYYY-MM-DD", help="The first day to count.")
@click.option("--until", type=_DAY, metavar="YYYY-MM-DD", help="The last day to count.")
@click.option("--game", help="One game, by its ID.")
@click.option("--paytable", metavar="NAME", help="One pay table, as the log names it.")
@click.option("--mode", type=click.Choice(["table", "drill", "exam", "play"], case_sensitive=False))
@click.option("--intake", help="One intake.")
@click.option("--current", is_flag=True, help="Leave out archived trainees.")
@json_option
def command(
    out: Path | None,
    answers: bool,
    trainee: str | None,
    since: datetime | None,
    until: datetime | None,
    game: str | None,
    paytable: str | None,
    mode: str | None,
    intake: str | None,
    current: bool,
    as_json: bool,
) -> None:
    """Show how each trainee is doing, or export a training record."""
    from casino_trainer.games import find_game
    from casino_trainer.log.dealer_figures import Scope
    from casino_trainer.log.person_details import intakes
    from casino_trainer.log.queries import Filter
    from casino_trainer.reports import exports
    from casino_trainer.reports.namesakes import find_trainee

    if answers and not out:
        raise click.UsageError("--answers needs --out FILE.csv or FILE.xlsx.")
    if since and until and since > until:
        raise InputError("--since is after --until.")
    where = Filter(since and since.date(), until and until.date(), game and find_game(game).id, mode=mode)
    with open_log() as log:
        scope = Scope(where._replace(trainee=trainee and find_trainee(log, trainee).id), not current)
        if intake:
            known = {name.casefold(): name for name in intakes(log)}
            if intake.casefold() not in known:
                raise unknown("intake", intake, known.values())
            scope = scope.narrowed(intake=known[intake.casefold()])
        if paytable:
            scope = scope.narrowed(paytable=_digest(log, where.game, paytable))
        if out:
            with progress_bar("Exporting") as progress:
                if answers:
                    exports.export_answers(log, scope, out, progress)
                elif warning := exports.export(log, scope, out, progress, _shape):
                    click.echo(warning, err=True)
            click.echo(f"Wrote {out}.", err=as_json)
        if as_json:
            print_json(exports.report(log, scope))
        elif not out:
            _print(log, scope)


def _print(log: Log, scope: Scope) -> None:
    from casino_trainer.log.dealer_figures import DealingFigures
    from casino_trainer.reports.summaries import class_table

    table = class_table(DealingFigures(log, scope).at_a_glance())
    if table.rows:
        rows = ([cell.text for cell in row] for row in table.rows)
        title = "Sample: simulated people and answers" if log.is_sample else ""
        print_table(table.headings, rows, left=table.left, title=title)
    else:
        click.echo("Nobody is on the roster. Add a class with: casino-trainer roster import FILE")


def _digest(log: Log, game: str | None, name: str) -> str:
    from casino_trainer.log.filter_choices import paytables

    tables = {table.digest: table.name for table in paytables(log) if game in (None, table.game)}
    wanted = name.casefold().replace("-", " ")
    found = [key for key, known in tables.items() if wanted in (key, known.casefold().replace("-", " "))]
    if len(found) > 1:
        raise InputError(f"Several games have a pay table called {quoted(name)}. Give --game too.")
    if not found:
        raise unknown("pay table in this log", name, dict.fromkeys(tables.values()))
    return found[0]


def _shape(text: str, bold: bool) -> Outline | None:
    """Qt is loaded only for a name that needs it."""
    try:
        from casino_trainer.ui.widgets import pdf_text
    except ImportError as error:
        raise TrainerError(f"Printing {quoted(text)} needs Qt, which cannot be loaded: {error}") from error
    pdf_text.start()
    return pdf_text.shape(text, bold)
