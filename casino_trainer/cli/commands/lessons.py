from pathlib import Path

import click

from casino_trainer.cli.output import json_option, paytable_option, print_json, print_table
from casino_trainer.core.errors import InputError


@click.command()
@click.argument("game_id", metavar="GAME")
@paytable_option
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE.pdf", help="Write them as a handout."
)
@json_option
def command(game_id: str, paytable: str | None, out: Path | None, as_json: bool) -> None:
    """List a game's lessons, or print them with a pocket card."""
    from casino_trainer.games import find_game, rules_for
    from casino_trainer.training.lessons.syllabus import lessons_for

    if out and out.suffix.lower() != ".pdf":
        raise InputError(f"{out}: a handout is written as a PDF, so the name must end in .pdf.")
    game = find_game(game_id)
    if paytable and not game.pay_form:
        raise InputError(f"{game.name} is played between players, so it has no pay table.")
    rules = rules_for(game, paytable)
    lessons = lessons_for(game, rules)
    if out:
        from casino_trainer.reports.handout import write_handout

        write_handout(out, game, rules)
        click.echo(f"Wrote {out}.", err=as_json)
    if as_json:
        print_json(
            [{"id": each.id, "title": each.title, "about": each.blurb, "minutes": each.minutes} for each in lessons]
        )
    elif not out:
        rows = [(str(place), each.title, each.blurb, str(each.minutes)) for place, each in enumerate(lessons, 1)]
        print_table(("", "Lesson", "About", "Minutes"), rows, left=3, title=game.name)
