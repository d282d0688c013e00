import click

from casino_trainer.cli.output import json_option, print_json, print_table
from casino_trainer.games import all_games, find_game


@click.command("games")
@click.argument("game", required=False)
@json_option
def command(game: str | None, as_json: bool) -> None:
    """List the games, or give the rules of GAME."""
    games = [find_game(game)] if game else list(all_games())
    if as_json:
        print_json([{"id": each.id, "name": each.name, "kind": each.kind, "family": each.family} for each in games])
    elif game:
        click.echo(click.wrap_text("\n\n".join([games[0].name, *games[0].rules_card()]), preserve_paragraphs=True))
    else:
        rows = ((each.id, each.name, each.family, f"{each.seats[0]}-{each.seats[-1]}") for each in games)
        print_table(("ID", "Name", "Family", "Players"), rows, left=3)
