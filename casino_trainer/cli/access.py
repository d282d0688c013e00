"""Opening the log for a command, behind the supervisor's PIN once that is set."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from casino_trainer.core.errors import TrainerError

if TYPE_CHECKING:
    from casino_trainer.log.store import Log

PIN_VARIABLE, RECOVERY_VARIABLE = "CASINO_TRAINER_PIN", "CASINO_TRAINER_RECOVERY_CODE"


def log_path() -> Path:
    path: Path = click.get_current_context().obj
    return path


@contextmanager
def open_log(*, must_exist: bool = False) -> Iterator[Log]:
    """`with open_log() as log:` in a command. `must_exist` is for those to which a new, empty log is no use.

    A read-only log opens, and refuses any change. A command that changes the log makes the day's backup.
    """
    from casino_trainer.log import pins
    from casino_trainer.log.backup import back_up_daily

    with open_without_pin(must_exist=must_exist) as log:
        if pins.has_supervisor_pin(log):
            if note := reset_note(pins.resets(log)):
                click.echo(note, err=True)
            pins.check_supervisor_pin(log, ask_pin("Supervisor's PIN", PIN_VARIABLE))
        log.use_house_currency()
        changes = log.db.total_changes
        yield log
        if log.db.total_changes != changes:
            try:
                back_up_daily(log)
            except TrainerError as error:  # the command's own work is done
                click.echo(f"Today's automatic backup was not made. {error}", err=True)


def open_without_pin(*, must_exist: bool = False) -> Log:
    from casino_trainer.log.file import is_read_only
    from casino_trainer.log.store import Log, LogError

    if must_exist and not log_path().exists():
        raise LogError(f"There is no log at {log_path()}.")
    return Log.read(log_path()) if is_read_only(log_path()) else Log.open(log_path())


def ask_pin(prompt: str, *variables: str, twice: bool = False) -> str:
    """A PIN from a script's environment, or typed unseen. It is never an option, which others could read."""
    for variable in variables:
        if pin := os.environ.get(variable):
            return pin
    try:
        return str(click.prompt(prompt, hide_input=sys.stdin.isatty(), confirmation_prompt=twice, err=True))
    except click.Abort as error:
        raise TrainerError(f"{prompt}: none was given. Type it when asked, or set {variables[0]}.") from error


def reset_note(resets: list[float]) -> str:
    if not resets:
        return ""
    times = ", ".join(f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M}" for at in resets)
    return f"The supervisor's PIN was reset without the old one: {times}."
