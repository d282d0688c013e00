from typing import TYPE_CHECKING, Any

import click

from casino_trainer.cli.output import json_option, paytable_option, print_json, print_table, progress_bar

if TYPE_CHECKING:
    from casino_trainer.analyzer.solver import BetAnalysis, Outcome


@click.command()
@click.argument("game_id", metavar="GAME")
@paytable_option
@click.option("--no-cache", is_flag=True, help="Work it out afresh, and keep nothing.")
@json_option
def command(game_id: str, paytable: str | None, no_cache: bool, as_json: bool) -> None:
    """The return of a house game under best play: exact, unless it says that it is an estimate."""
    from casino_trainer.analyzer.cache import analyze
    from casino_trainer.games import find_house_game, rules_for

    game = find_house_game(game_id)
    table = rules_for(game, paytable).pays
    with progress_bar("Analyzing") as progress:
        analysis = analyze(game, table, use_cache=not no_cache, progress=progress)
    if as_json:
        bets = {name: _data(bet) for name, bet in analysis.items()}
        print_json({"game": game.id, "paytable": table.name, "bets": bets})
        return
    played = f", with {game.analyzed_with}" if game.streets else ""
    click.echo(f"{game.name}, {table.name} pay table{played}\n")
    for name, bet in analysis.items():
        unit = game.wager(game.base if name == "main" else name).called
        _print(f"{'Main game' if name == 'main' else unit}, in units of the {unit}", bet)


def outcome_data(outcome: Outcome) -> dict[str, str]:
    return {"outcome": outcome.name, "net": str(outcome.net), "probability": str(outcome.probability)}


def _data(bet: BetAnalysis) -> dict[str, Any]:
    return {
        "return": str(bet.expected) if bet.exact else f"{float(bet.expected):.6f}",
        "exact": bet.exact,
        **({} if bet.exact else {"standard_error": bet.standard_error}),
        "house_edge": float(bet.house_edge),
        "average_wager": float(bet.average_wager),
        "element_of_risk": float(bet.element_of_risk),
        "standard_deviation": bet.standard_deviation,
        "fold_rate": float(bet.fold_rate),
        "outcomes": list(map(outcome_data, bet.outcomes)),
    }


def _print(heading: str, bet: BetAnalysis) -> None:
    from casino_trainer.analyzer.figures import decimal, estimate_note, net_units, one_in, outcome_label, percent

    heading = heading if bet.exact else f"{heading} (estimated)"
    rows = [
        (
            outcome_label(name),
            net_units(net),
            decimal(chance, 8),
            one_in(chance),
            decimal(net * chance, signed=True),
        )
        for name, net, chance in bet.outcomes
    ]
    total = ("Total", "", decimal(1, 8), "", decimal(bet.expected, signed=True))
    print_table(("Outcome", "Net", "Probability", "Frequency", "Return"), [*rows, total], title=heading)
    figures = {
        "House edge": percent(bet.house_edge) + (": the player has the advantage" if bet.expected > 0 else ""),
        "Average wager": decimal(bet.average_wager),
        "Element of risk": percent(bet.element_of_risk),
        "Standard deviation": decimal(bet.standard_deviation, 4),
        **({"Hands folded": percent(bet.fold_rate)} if bet.fold_rate else {}),
        **({"Exact return": str(bet.expected)} if bet.exact else {"These figures are": estimate_note(bet)}),
    }
    click.echo("".join(f"  {name:<20}{figure}\n" for name, figure in figures.items()))
