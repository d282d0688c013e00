"""`roster`: who is in the log."""

from pathlib import Path

import click

from casino_trainer.cli.access import open_log
from casino_trainer.cli.output import json_option, print_json, print_table
from casino_trainer.reports.cells import counted


@click.group("roster")
def command() -> None:
    """Import a class list, or list, add, rename, archive and erase trainees.

    WHO is an employee ID, or a name that only one trainee has.
    """


@command.command("import")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--sheet", help="Which sheet, if a workbook holds several lists.")
@json_option
def import_class(file: Path, sheet: str | None, as_json: bool) -> None:
    """Add the people in a CSV or XLSX FILE, or nobody if it has a fault. Nobody is added twice."""
    from casino_trainer.classroom.class_list import read_class_list
    from casino_trainer.reports.namesakes import called

    people = read_class_list(file, sheet)
    with open_log() as log:
        added, known = log.import_class(people)
    if as_json:
        print_json({"added": len(added), "known": len(known)})
        return
    for trainee in added:
        click.echo(f"+ {called(trainee)}")
    click.echo(f"Added {counted(len(added), 'trainee')}. {len(known):,} on the roster already.")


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
        rows = ((each.name, each.employee_id, each.id[:8], "archived" * each.archived) for each in trainees)
        print_table(("Name", "Employee ID", "Record", ""), rows, left=4)
    else:
        click.echo("Nobody is on the roster. Add a class with: casino-trainer roster import FILE")


@command.command()
@click.argument("name")
@click.option("--id", "employee_id", default="", help="Their employee ID, by which logs are merged.")
def add(name: str, employee_id: str) -> None:
    """Add a trainee."""
    with open_log() as log:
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
    with open_log(must_exist=True) as log, log.writing():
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

    with open_log(must_exist=True) as log:
        trainee = (log.restore if undo else log.archive)(find_trainee(log, who).id)
    click.echo(f"{'Restored' if undo else 'Archived'} {called(trainee)}.")


@command.command()
@click.argument("who")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def erase(who: str, yes: bool) -> None:
    """Remove a trainee and all their answers for good, from the automatic backups too."""
    from casino_trainer.reports.namesakes import called, find_trainee

    with open_log(must_exist=True) as log:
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

    with open_log(must_exist=True) as log:
        pins.set_trainee_pin(log, (trainee := find_trainee(log, who)).id, None)
    click.echo(f"{called(trainee)} now has no PIN.")
