"""`pin`: the supervisor's PIN."""

import click

from casino_trainer.cli.access import ask_pin, log_path, open_log, open_without_pin, reset_note
from casino_trainer.cli.output import json_option, print_json


@click.group("pin")
def command() -> None:
    """Set the supervisor's PIN, or replace a lost one.

    Scripts give the PIN in CASINO_TRAINER_PIN, and a new one in CASINO_TRAINER_NEW_PIN.
    """


@command.command("set")
def set_pin() -> None:
    """Set the PIN, or change it after giving the old one."""
    from casino_trainer.log import pins

    with open_log() as log:
        pins.set_supervisor_pin(log, _new_pin())
    click.echo("The supervisor's PIN is set.")


@command.command()
@click.confirmation_option(prompt="The log will show for good that the PIN was reset, and when. Go on?")
def reset() -> None:
    """Replace a lost PIN. The log keeps a visible mark of this."""
    from casino_trainer.log import pins
    from casino_trainer.log.store import Log

    with Log.open(log_path()) as log:
        pins.reset_supervisor_pin(log, _new_pin())
        click.echo(reset_note(pins.resets(log)) or "The supervisor's PIN is set.")


@command.command()
@json_option
def status(as_json: bool) -> None:
    """Say whether a PIN is set, and when it was reset."""
    from casino_trainer.log import pins

    with open_without_pin() as log:
        is_set, resets = pins.has_supervisor_pin(log), pins.resets(log)
    if as_json:
        print_json({"set": is_set, "resets": resets})
    else:
        click.echo(f"The supervisor's PIN is {'set' if is_set else 'not set'}. {reset_note(resets)}".strip())


def _new_pin() -> str:
    return ask_pin("New PIN", "CASINO_TRAINER_NEW_PIN", twice=True)
