from typing import TYPE_CHECKING, Any

import click

from casino_trainer.cli.output import json_option, paytable_option, print_json, print_table, progress_bar
from casino_trainer.core.errors import InputError, unknown
from casino_trainer.core.money import check_cents, dollars, parse_dollars

if TYPE_CHECKING:
    from casino_trainer.analyzer.side_returns import PrizeReturn
    from casino_trainer.analyzer.solver import Analysis, BetAnalysis, Outcome

_MOST_IN_FULL = 12  # bets


@click.command()
@click.argument("game_id", metavar="GAME")
@paytable_option
@click.option("--no-cache", is_flag=True, help="Work it out afresh, and keep nothing.")
@click.option(
    "--meter", "meters", multiple=True, metavar="DOLLARS", help="On a progressive's meter. Repeat for each."
)
@click.option("--others", type=click.IntRange(0, 6), default=0, help="Other players, who may earn this one Envy.")
@click.option("--stake", metavar="DOLLARS", help="The size of a side bet that pays flat prizes. Default: 5.")
@click.option("--bet", "wanted", multiple=True, metavar="NAME", help="Give only this bet. Repeat for each.")
@json_option
def command(
    game_id: str,
    paytable: str | None,
    no_cache: bool,
    meters: tuple[str, ...],
    others: int,
    stake: str | None,
    wanted: tuple[str, ...],
    as_json: bool,
) -> None:
    """The return of a house game under best play: exact, unless it says that it is an estimate."""
    from casino_trainer.analyzer.cache import analyze
    from casino_trainer.analyzer.combinations import TIES_NOTE, combinations, depends_on_ties
    from casino_trainer.analyzer.side_returns import Conditions, prize_returns
    from casino_trainer.games import find_house_game, rules_for

    game = find_house_game(game_id)
    table = rules_for(game, paytable).pays
    if len(meters) > (count := sum(map(table.meters, table.sections))):
        raise InputError(f"The {table.name} table has {count or 'no'} meter{'' if count == 1 else 's'}.")
    amounts = tuple(check_cents("A meter", parse_dollars(meter)) for meter in meters)
    given = Conditions(check_cents("The stake", parse_dollars(stake)) if stake else 0, amounts, others)
    with progress_bar("Analyzing") as progress:
        analysis = analyze(game, table, use_cache=not no_cache, progress=progress)
    prizes = prize_returns(game, table, analysis, given)
    analysis = {**analysis, **{name: prize.own_hand for name, prize in prizes.items()}}
    for name in set(wanted).difference(analysis):
        raise unknown("bet", name, analysis)
    analysis = {name: bet for name, bet in analysis.items() if name in (wanted or analysis)}
    counts = {name: combinations(game, table, name, bet) for name, bet in analysis.items()}
    if as_json:
        bets = {name: _data(bet, counts[name]) for name, bet in analysis.items()}
        bets |= {name: bets[name] | _prize_data(prize) for name, prize in prizes.items() if name in bets}
        print_json({"game": game.id, "paytable": table.name, "bets": bets})
        return
    played = f", with {game.analyzed_with}" if game.streets else ""
    click.echo(f"{game.name}, {table.name} pay table{played}\n")
    if len(analysis) > _MOST_IN_FULL and not wanted:
        _print_edges(analysis)
        return
    for name, bet in analysis.items():
        unit = game.wager(game.base if name == "main" else name).called
        heading = f"{'Main game' if name == 'main' else unit}, in units of the {unit}"
        _print(heading, bet, prizes.get(name), counts[name])
        if depends_on_ties(game, name):
            click.echo(f"  {TIES_NOTE}\n")


def outcome_data(outcome: Outcome) -> dict[str, str]:
    return {"outcome": outcome.name, "net": str(outcome.net), "probability": str(outcome.probability)}


def _data(bet: BetAnalysis, counts: list[int] | None) -> dict[str, Any]:
    outcomes = list(map(outcome_data, bet.outcomes))
    for outcome, count in zip(outcomes, counts or (), strict=False):
        outcome["combinations"] = str(count)  # a JSON number this large would lose digits
    return {
        "return": str(bet.expected) if bet.exact else f"{float(bet.expected):.6f}",
        "exact": bet.exact,
        **({} if bet.exact else {"standard_error": bet.standard_error}),
        "house_edge": float(bet.house_edge),
        "average_wager": float(bet.average_wager),
        "element_of_risk": float(bet.element_of_risk),
        "standard_deviation": bet.standard_deviation,
        "fold_rate": float(bet.fold_rate),
        "outcomes": outcomes,
    }


def _prize_data(prize: PrizeReturn) -> dict[str, Any]:
    return {
        "stake": prize.conditions.stake,
        "meters": prize.conditions.meters,
        "others": prize.conditions.others,
        "envy_per_player": str(prize.envy_each),
        "return_with_envy": str(prize.expected),
        "break_even_meter": None if prize.break_even is None else round(prize.break_even),
    }


def _prize_figures(prize: PrizeReturn) -> dict[str, str]:
    from casino_trainer.analyzer.figures import percent

    figures = {"Worked out": prize.conditions_in_words}
    if prize.envy_each:
        figures["Envy"] = f"{percent(prize.envy_each)} for each other player"
        figures["Edge with Envy"] = f"{percent(-prize.expected)}, with {prize.conditions.others} of them"
    if prize.break_even is not None:
        figures["Break-even meter"] = dollars(round(prize.break_even))
    return figures


def _print_edges(analysis: Analysis) -> None:
    from casino_trainer.analyzer.figures import decimal, percent

    rows = [
        (name, percent(bet.house_edge), str(bet.expected), decimal(bet.standard_deviation or 0, 4))
        for name, bet in analysis.items()
    ]
    print_table(("Bet", "House edge", "Exact return", "Standard deviation"), rows)
    click.echo("Add --bet NAME for a bet's outcomes.")


def _print(heading: str, bet: BetAnalysis, prize: PrizeReturn | None, counts: list[int] | None) -> None:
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
    lines: list[tuple[str, ...]] = [("Outcome", "Net", "Probability", "Frequency", "Return"), *rows, total]
    if counts:
        column = ("Combinations", *(f"{count:,}" for count in (*counts, sum(counts))))
        lines = [(*line[:2], cell, *line[2:]) for line, cell in zip(lines, column, strict=True)]
    print_table(lines[0], lines[1:], title=heading)
    figures = {
        "House edge": percent(bet.house_edge) + (": the player has the advantage" if bet.expected > 0 else ""),
        "Average wager": decimal(bet.average_wager),
        "Element of risk": percent(bet.element_of_risk),
        "Standard deviation": decimal(bet.standard_deviation, 4),
        **({"Hands folded": percent(bet.fold_rate)} if bet.fold_rate else {}),
        **({"Exact return": str(bet.expected)} if bet.exact else {"These figures are": estimate_note(bet)}),
        **(_prize_figures(prize) if prize else {}),
    }
    click.echo("".join(f"  {name:<20}{figure}\n" for name, figure in figures.items()))
