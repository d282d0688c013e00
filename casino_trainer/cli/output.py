"""How commands print: JSON for scripts, tables for people, progress on standard error."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from time import monotonic

import click

from casino_trainer.core.errors import TrainerError


def _point_out_slips(ctx: click.Context, _: click.Parameter, name: str | None) -> str | None:
    """Once the command is over, and its game is known, say which lines pay less than a lower hand."""

    def point_out() -> None:
        from casino_trainer.engine import paytable
        from casino_trainer.games import find_game

        with suppress(TrainerError):  # the command itself has said why
            if form := find_game(ctx.params.get("game") or ctx.params.get("game_id") or "").pay_form:
                for (bet, _), note in paytable.underpaid_lines(paytable.find(form, name), form).items():
                    click.echo(f"Check {name}, [{bet}]: {note}", err=True)

    if name:
        ctx.call_on_close(point_out)
    return name


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
paytable_option = click.option(
    "--paytable", metavar="NAME|FILE", callback=_point_out_slips, help="Default: the game's first table."
)


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]], *, left: int = 1, title: str = "") -> None:
    """The first `left` columns are text; the rest are figures, set to the right."""
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = (
        Column(heading, justify="left" if place < left else "right", overflow="fold")
        for place, heading in enumerate(headings)
    )
    table = Table(*columns, title=Text(title) if title else None, title_justify="left", box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*map(Text, row))  # Text, so that a user's brackets are never read as markup
    console = Console()
    if not console.is_terminal:
        console.width = 200
    console.print(table)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Yields a function to tell the share done. Nothing shows for work that is over within half a second."""
    started, shown = monotonic(), -1
    terminal = sys.stderr.isatty()

    def tell(share: float) -> None:
        nonlocal shown
        percent = int(share * 100) if terminal else int(share * 10) * 10
        if percent != shown and monotonic() - started > 0.5:
            shown = percent
            click.echo(f"\r{label}: {percent}%" if terminal else f"{label}: {percent}%", err=True, nl=not terminal)

    try:
        yield tell
    finally:
        if terminal and shown >= 0:
            click.echo("\r" + " " * (len(label) + 6) + "\r", err=True, nl=False)
