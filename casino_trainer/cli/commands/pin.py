"""`pin`: the supervisor's PIN."""

import click

from casino_trainer.cli.access import RECOVERY_VARIABLE, ask_pin, log_path, open_log, open_without_pin, reset_note
from casino_trainer.cli.output import json_option, print_json

_KEEP_IT = "The recovery code resets a lost PIN, and is not shown again. Keep it away from this PC:"


@click.group("pin")
def command() -> None:
    """Set the supervisor's PIN, or replace a lost one.

    Scripts give the PIN in CASINO_TRAINER_PIN, a new one in CASINO_TRAINER_NEW_PIN, and the recovery code in
    CASINO_TRAINER_RECOVERY_CODE.
    """


@command.command("set")
@json_option
def set_pin(as_json: bool) -> None:
    """Set the PIN, or change it after giving the old one. The first time, this issues the recovery code."""
    from casino_trainer.log import pins

    with open_log() as log:
        pins.set_supervisor_pin(log, _new_pin())
        code = None if pins.has_recovery_code(log) else pins.issue_recovery_code(log)
    if as_json:
        print_json({"recovery_code": code})
    else:
        click.echo("The supervisor's PIN is set.")
        if code:
            click.echo(f"{_KEEP_IT} {code}")


@command.command("new-code")
def new_code() -> None:
    """Issue a new recovery code, in place of one that is lost or was seen."""
    from casino_trainer.classroom.class_setup import new_recovery_code
    from casino_trainer.log import pins

    with open_log(must_exist=True) as log:
        if not pins.has_supervisor_pin(log):
            raise click.ClickException("No PIN is set. Setting one issues a recovery code.")
        click.echo(f"{_KEEP_IT} {new_recovery_code(log)}")


@command.command()
@click.confirmation_option(prompt="The log will show for good that the PIN was reset, and when. Go on?")
def reset() -> None:
    """Replace a lost PIN, with the recovery code if one was issued. The log keeps a visible mark of this."""
    from casino_trainer.log import pins
    from casino_trainer.log.store import Log

    with Log.open(log_path()) as log:
        code = ask_pin("Recovery code", RECOVERY_VARIABLE) if pins.has_recovery_code(log) else None
        pins.reset_supervisor_pin(log, _new_pin(), code)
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
