"""The command line. Each command is a module of `commands`, imported only when it is run."""

import errno
import gc
import io
import os
import pkgutil
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from casino_trainer.cli import commands
from casino_trainer.core.errors import TrainerError

_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name.replace('-', '_')}").command
        return command

    def main(self, *args: Any, **kwargs: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # a pipe on Windows would have no suits, and few names
        try:
            return super().main(*args, **kwargs)
        except OSError as error:
            if error.errno not in _DISK_FULL:
                raise
            with suppress(OSError):
                sys.stdout.close()  # or Python would try to write it again as it exits
            with suppress(OSError):
                click.echo(
                    f"Error: {error.filename or 'The output'} cannot be written: {error.strerror}.", err=True
                )
            sys.exit(1)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TrainerError as error:
            raise click.ClickException(str(error)) from error
        finally:
            if sys.stdout:  # a windowed build has none
                sys.stdout.flush()


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--log",
    type=click.Path(dir_okay=False, path_type=Path),
    envvar="CASINO_TRAINER_LOG",
    help="The training log. Default: CASINO_TRAINER_LOG, else log.db in your data folder.",
)
@click.version_option(package_name="casino-trainer")
@click.pass_context
def main(ctx: click.Context, log: Path | None) -> None:
    """A trainer for casino dealers. With no command, it opens the window."""
    from casino_trainer.core.files import data_folder

    ctx.obj = log or data_folder() / "log.db"
    if ctx.invoked_subcommand is not None:
        return
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise click.ClickException(
            "There is no display to open the window on: run this from a desktop, or see --help for the commands."
        )
    gc.disable()  # loading makes no garbage, and the window then collects on a timer of its own
    ctx.exit(import_module("casino_trainer.ui.shell.app").run(ctx.obj))
