from pathlib import Path
from typing import TYPE_CHECKING

import click

from casino_trainer.cli.output import json_option, paytable_option, print_json, print_table, progress_bar
from casino_trainer.core.errors import InputError

if TYPE_CHECKING:
    from casino_trainer.analyzer.solver import Rule, StrategyCard


@click.command()
@click.argument("game_id", metavar="GAME")
@paytable_option
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE.pdf", help="Write it as a PDF."
)
@click.option("--beginner", is_flag=True, help="A shorter card to learn first, where the full one is long.")
@json_option
def command(game_id: str, paytable: str | None, out: Path | None, beginner: bool, as_json: bool) -> None:
    """A one-page strategy, and exactly what it costs against best play."""
    from casino_trainer.analyzer.cache import strategy_card
    from casino_trainer.analyzer.figures import EXCEPTIONS_HEADING, card_cost, card_exceptions, card_title
    from casino_trainer.core.cards import parse_cards, show
    from casino_trainer.games import find_house_game, rules_for

    if out and out.suffix.lower() != ".pdf":
        raise InputError(f"{out}: a strategy card is written as a PDF, so the name must end in .pdf.")
    game = find_house_game(game_id)
    table = rules_for(game, paytable).pays
    with progress_bar("Making the card") as progress:
        card = strategy_card(game, table, progress, beginner=beginner)
    if card is None:
        raise InputError(f"One page cannot hold a strategy for {game.name}. Use advise on a hand instead.")
    if out:
        from casino_trainer.reports.strategy_card_pdf import write_strategy_card

        write_strategy_card(out, game, table, card)
    if as_json:
        sections = {
            title: [{"text": rule.text, "example": rule.example, **_cells(card, rule)} for rule in rules]
            for title, rules in card.sections.items()
        }
        exceptions = [{**exception._asdict(), "cost": str(exception.cost)} for exception in card.exceptions]
        print_json({"sections": sections, "notes": card.notes, "cost": str(card.cost), "exceptions": exceptions})
    elif out:
        click.echo(f"Wrote {out}. {card_cost(game, card)}")
    else:
        click.echo(f"{card_title(game, card)}, {table.name} pay table\n")
        for title, rules in card.sections.items():
            if card.columns:
                print_table(("", *card.columns), [(rule.condition, *rule.cells) for rule in rules], title=title)
                continue
            rows = [(str(place), rule.text, show(parse_cards(rule.example))) for place, rule in enumerate(rules, 1)]
            print_table(("", "Line", "Example"), rows, left=3, title=title)
        if card.exceptions:
            click.echo("\n".join((EXCEPTIONS_HEADING, *card_exceptions(game, card), "")))
        click.echo("\n\n".join(click.wrap_text(text) for text in (*card.notes, card_cost(game, card))))


def _cells(card: StrategyCard, rule: Rule) -> dict[str, dict[str, str]]:
    return {"cells": dict(zip(card.columns, rule.cells, strict=True))} if card.columns else {}
