from pathlib import Path

import click

from casino_trainer.cli.output import json_option, print_json, print_table


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@json_option
def command(file: Path, as_json: bool) -> None:
    """Work out the finishing stacks of a PHH hand history: hold'em, Omaha, Badugi or 2-7."""
    from casino_trainer.core.cards import show
    from casino_trainer.games.pot.phh import in_units, load

    history = load(file)
    finishing = list(map(in_units, history.finishing))
    if history.recorded not in (None, history.finishing):
        click.echo(f"{file}: its own finishing_stacks differ from those that its actions give.", err=True)
    if as_json:
        print_json({"finishing_stacks": finishing, "players": history.names, "reasons": history.showdown.reasons})
        return
    rows = []
    for seat, start, end in zip(history.showdown.contest.seats, history.starting, history.finishing, strict=True):
        hand = "folded" if seat.folded else "mucked" if seat.mucked else show(seat.hand)
        rows.append(
            [
                seat.name,
                hand,
                f"{in_units(start):,}",
                f"{in_units(end):,}",
                f"{in_units(end - start):+,}" if end != start else "0",
            ]
        )
    print_table(["Player", "Hand", "Start", "Finish", "Net"], rows, left=2, title=history.game.name)
    click.echo("\n".join(history.showdown.reasons))
