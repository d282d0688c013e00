"""`roster`: who is in the log."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from casino_trainer.cli.access import open_log
from casino_trainer.cli.output import json_option, print_json, print_table
from casino_trainer.core.errors import InputError, quoted
from casino_trainer.reports.cells import counted

if TYPE_CHECKING:
    from casino_trainer.log.store import Log


@click.group("roster")
def command() -> None:
    """Import a class list, or list, add, rename, archive and erase trainees.

    WHO is an employee ID, or a name that only one trainee has.
    """


@command.command("import")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--sheet", help="Which sheet, if a workbook holds several lists.")
@click.option(
    "--name-column", "names", multiple=True, metavar="HEADING|LETTER", help="Repeat for each part of the name."
)
@click.option("--id-column", "ids", metavar="HEADING|LETTER|none", help="The employee IDs, if the guess is wrong.")
@click.option("--intake", help="Put everyone in the file in this intake.")
@json_option
def import_class(
    file: Path, sheet: str | None, names: tuple[str, ...], ids: str | None, intake: str | None, as_json: bool
) -> None:
    """Add the people in a CSV or XLSX FILE, or nobody if it has a fault. Nobody is added twice."""
    from casino_trainer.classroom.class_columns import EMPLOYEE_ID
    from casino_trainer.classroom.class_list import HEADINGS, open_class_list
    from casino_trainer.log.person_details import set_details
    from casino_trainer.reports.namesakes import called

    listed = open_class_list(file, sheet)
    if names:
        listed = listed.with_names(list(map(listed.column_called, names)))
    if ids:
        listed = listed.with_column(EMPLOYEE_ID, None if ids.lower() == "none" else listed.column_called(ids))
    try:
        people = listed.people()
    except InputError as error:
        raise InputError(f"{error} Use --name-column or --id-column." if listed.doubt else str(error)) from error
    with _roster() as log, log.writing():
        imported = log.import_class(people)
        if intake:
            set_details(log, *(trainee.id for trainee in (*imported.added, *imported.known)), intake=intake)
    passed_over = [each for each in listed.rows if each.passed_over not in ("", HEADINGS)]
    for each in passed_over:
        text = quoted(", ".join(each.row.filled))
        click.echo(f"Passed over row {each.row.number}, {text}: {each.passed_over}.", err=as_json)
    for note in listed.notes:
        click.echo(note, err=as_json)
    if as_json:
        rows = [{"row": each.row.number, "reason": each.passed_over} for each in passed_over]
        print_json({"added": len(imported.added), "known": len(imported.known), "passed_over": rows})
        return
    for trainee in imported.added:
        click.echo(f"+ {called(trainee)}")
    click.echo(f"Added {counted(len(imported.added), 'trainee')}. {len(imported.known):,} on the roster already.")


@command.command("list")
@click.option("--archived", is_flag=True, help="List archived trainees too.")
@json_option
def list_trainees(archived: bool, as_json: bool) -> None:
    """List the trainees."""
    with open_log() as log:
        trainees = log.trainees(archived)
    if as_json:
        print_json(
            [
                {
                    "name": each.name,
                    "employee_id": each.employee_id,
                    **({"archived": each.archived} if archived else {}),
                }
                for each in trainees
            ]
        )
    elif trainees:
        rows = (
            (each.name, each.employee_id, each.id[:8], "archived" if each.archived else "") for each in trainees
        )
        print_table(("Name", "Employee ID", "Record", ""), rows, left=4)
    else:
        click.echo("Nobody is on the roster. Add a class with: casino-trainer roster import FILE")


@command.command()
@click.argument("name")
@click.option("--id", "employee_id", default="", help="Their employee ID, by which logs are merged.")
def add(name: str, employee_id: str) -> None:
    """Add a trainee."""
    with _roster() as log:
        click.echo(f"Added {log.add_trainee(name, employee_id).name}.")


@command.command()
@click.argument("who")
@click.argument("name", required=False)
@click.option("--id", "employee_id", help="A new employee ID.")
@click.option("--join", is_flag=True, help="The ID is another record's, and the two are one person.")
def rename(who: str, name: str | None, employee_id: str | None, join: bool) -> None:
    """Give a trainee a new NAME, a new employee ID, or both."""
    from casino_trainer.reports.namesakes import called, find_trainee

    if name is None and employee_id is None:
        raise click.UsageError("Give a new name, or --id.")
    with _roster(must_exist=True) as log, log.writing():
        trainee = find_trainee(log, who)
        if employee_id is not None:
            trainee = log.set_employee_id(trainee.id, employee_id, join=join)
        if name is not None:
            trainee = log.rename(trainee.id, name)
    click.echo(f"Now {called(trainee)}.")


@command.command()
@click.argument("who")
@click.option("--undo", is_flag=True, help="Bring them back.")
def archive(who: str, undo: bool) -> None:
    """Take a trainee off the sign-in list, and keep their record."""
    from casino_trainer.reports.namesakes import called, find_trainee

    with _roster(must_exist=True) as log:
        trainee = (log.restore if undo else log.archive)(find_trainee(log, who).id)
    click.echo(f"{'Restored' if undo else 'Archived'} {called(trainee)}.")


@command.command()
@click.argument("who")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def erase(who: str, yes: bool) -> None:
    """Remove a trainee and all their answers for good, from the automatic backups too."""
    from casino_trainer.reports.namesakes import called, find_trainee

    with _roster(must_exist=True) as log:
        trainee = find_trainee(log, who)
        if not yes:
            click.confirm(f"Erase {called(trainee)} and all their answers for good?", abort=True, err=True)
        log.erase(trainee.id)
    click.echo(f"Erased {called(trainee)}. Backups and exports that you made yourself still hold them.")


@command.command("reset-pin")
@click.argument("who")
def reset_pin(who: str) -> None:
    """Take away a trainee's PIN. They choose another in the window, with the supervisor there."""
    from casino_trainer.log import pins
    from casino_trainer.reports.namesakes import called, find_trainee

    with _roster(must_exist=True) as log:
        pins.set_trainee_pin(log, (trainee := find_trainee(log, who)).id, None)
    click.echo(f"{called(trainee)} now has no PIN.")


@contextmanager
def _roster(*, must_exist: bool = False) -> Iterator[Log]:
    """The log, for a command that changes who is in it."""
    from casino_trainer.log.class_role import refuse_on_member

    with open_log(must_exist=must_exist) as log:
        refuse_on_member(log, "The roster is kept")
        yield log
