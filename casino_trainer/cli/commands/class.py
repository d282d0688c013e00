"""`class`: a class of PCs that share a folder."""

from pathlib import Path

import click

from casino_trainer.cli.access import RECOVERY_VARIABLE, ask_pin, open_log, open_without_pin
from casino_trainer.cli.output import json_option, print_json, print_table
from casino_trainer.core.errors import unknown
from casino_trainer.reports.cells import NOTHING, counted, moment

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.group("class")
def command() -> None:
    """Create or join a class, and exchange results through its folder. The window exchanges by itself."""


@command.command()
@click.argument("name")
@click.option("--folder", type=_FOLDER, required=True, help="A folder that every PC can reach.")
@json_option
def create(name: str, folder: Path, as_json: bool) -> None:
    """Create a class with this log as the supervisor's. It must have a PIN."""
    from casino_trainer.classroom.class_setup import create_class
    from casino_trainer.classroom.exchange import Exchange

    with open_log(must_exist=True) as log:
        codes = create_class(log, name, folder)
        if as_json:
            print_json(codes._asdict())
        else:
            click.echo(f"Join code, to type once on each PC: {codes.join_code}")
            click.echo(f"Recovery code, to keep apart and safe. It is not shown again: {codes.recovery_code}")
        Exchange().run(log)


@command.command()
@click.argument("folder", type=_FOLDER)
@click.option("--code", required=True, help="The join code.")
@click.option("--name", default="", help="What the board calls this PC. Default: the computer's name.")
@json_option
def join(folder: Path, code: str, name: str, as_json: bool) -> None:
    """Make this log one of the class's PCs. It keeps what it holds, and sends that at its first exchange."""
    from casino_trainer.classroom.class_setup import join_class

    with open_log() as log:
        joined = join_class(log, folder, code, name)
    if as_json:
        print_json({"name": joined})
    else:
        click.echo(f"This PC has joined {joined}.")


@command.command()
@click.option("--folder", type=_FOLDER, help="Where the class folder is from now on, if it has moved.")
@json_option
def sync(folder: Path | None, as_json: bool) -> None:
    """Make one exchange with the class folder, on either side. It shows nobody's record, so it takes no PIN."""
    from casino_trainer.classroom.class_setup import move_folder
    from casino_trainer.classroom.exchange import Exchange

    with open_without_pin(must_exist=True) as log:
        if folder:
            move_folder(log, folder)
        sent, received, refused, _ = Exchange().run(log)
    for refusal in refused:
        click.echo(f"Refused: {refusal}", err=True)
    if as_json:
        print_json({"sent": sent, "received": received, "refused": [each._asdict() for each in refused]})
    else:
        click.echo(f"Sent {counted(sent, 'answer')}, and received {received:,}.")


@command.command()
@json_option
def board(as_json: bool) -> None:
    """List the PCs, who is at each, and when it last reported."""
    from casino_trainer.classroom.board import class_board

    with open_log(must_exist=True) as log:
        desks = class_board(log)
    if as_json:
        print_json([desk._asdict() for desk in desks])
    else:
        rows = ((d.name, d.who, d.doing, moment(d.reported_at) if d.reported_at else NOTHING) for d in desks)
        print_table(("PC", "Who", "Doing", "Last report"), rows, left=4)


@command.command()
@click.option("--change", is_flag=True, help="Make a new one. PCs that have joined carry on.")
def code(change: bool) -> None:
    """Show the join code."""
    from casino_trainer.classroom.class_setup import change_join_code, current_join_code
    from casino_trainer.classroom.exchange import Exchange

    with open_log(must_exist=True) as log:
        if change:
            Exchange().run(log)  # so that a PC which has just joined is not shut out
            change_join_code(log)
            Exchange().run(log)
        click.echo(current_join_code(log))


@command.command()
@click.argument("pc")
def remove(pc: str) -> None:
    """Take the PC of this name out of the class, and change the join code."""
    from casino_trainer.classroom.board import class_board
    from casino_trainer.classroom.class_setup import remove_pc
    from casino_trainer.classroom.exchange import Exchange

    with open_log(must_exist=True) as log:
        Exchange().run(log)
        pcs = {desk.name.casefold(): desk.id for desk in class_board(log)}
        if pc.casefold() not in pcs:
            raise unknown("PC", pc, pcs)
        click.echo(f"Removed {pc}. The join code is now {remove_pc(log, pcs[pc.casefold()])}")
        Exchange().run(log)


@command.command()
@click.option("--folder", type=_FOLDER, help="Where the class folder is on this PC, if not where it was.")
def recover(folder: Path | None) -> None:
    """Make this the supervisor's PC, after restoring a backup of the lost one. It asks for the recovery code."""
    from casino_trainer.classroom.class_setup import take_over
    from casino_trainer.classroom.exchange import Exchange

    with open_without_pin(must_exist=True) as log:
        take_over(log, ask_pin("Recovery code", RECOVERY_VARIABLE), folder)
        Exchange().run(log)
    click.echo("This is now the supervisor's PC. The others will send what the backup lacked.")
