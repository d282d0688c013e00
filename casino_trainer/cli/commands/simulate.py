from math import hypot
from typing import TYPE_CHECKING, cast

import click

from casino_trainer.cli.output import json_option, paytable_option, print_json, print_table, progress_bar
from casino_trainer.core.errors import InputError

if TYPE_CHECKING:
    from casino_trainer.analyzer.simulation import Simulation
    from casino_trainer.engine.house.house_game import HouseGame
    from casino_trainer.engine.paytable import PayTable
    from casino_trainer.games.pot.pot_game import PotGame

MAX_ROUNDS = 1_000_000_000
DEFAULT_BET = "10"


@click.command()
@click.argument("game_id", metavar="GAME")
@click.option("--rounds", type=click.IntRange(1, MAX_ROUNDS), default=10_000, show_default=True, metavar="N")
@click.option("--seed", type=int, help="The same seed gives the same result. Default: a new one, which is printed.")
@click.option("--seats", type=int, metavar="K", help="Default: one in a house game, up to six in a pot game.")
@click.option("--bet", metavar="DOLLARS", help=f"The Ante or main bet in a house game. Default: {DEFAULT_BET}.")
@paytable_option
@json_option
def command(
    game_id: str,
    rounds: int,
    seed: int | None,
    seats: int | None,
    bet: str | None,
    paytable: str | None,
    as_json: bool,
) -> None:
    """Play many rounds through the real shuffler and settlement. Players play as in `analyze`."""
    from casino_trainer.analyzer.simulation import simulate
    from casino_trainer.analyzer.solver import cores
    from casino_trainer.core.chance import Chance
    from casino_trainer.core.money import check_cents, dollars, parse_dollars, signed_dollars
    from casino_trainer.engine.game import Feature
    from casino_trainer.engine.views import seat_name
    from casino_trainer.games import find_game, house_game, rules_for

    game = find_game(game_id)
    if seats is not None and seats not in game.seats:
        raise InputError(f"{game.name} seats {game.seats[0]} to {game.seats[-1]} players, not {seats}.")
    seed = Chance().below(10**9) if seed is None else seed
    figures: dict[str, float | None] = {}
    with progress_bar("Simulating") as progress:
        if Feature.WAGERS in game.offers:
            table, base = rules_for(game, paytable).pays, check_cents("The bet", parse_dollars(bet or DEFAULT_BET))
            result = simulate(house_game(game), table, rounds, seats or 1, base, Chance(seed), progress, cores())
            nets, carry = list(result.net), 0
            figures = {"bet": base, "mean": result.mean, "standard_error": result.standard_error}
        elif paytable or bet:
            raise InputError(f"{game.name} is played between players, so it takes no --paytable or --bet.")
        else:
            from casino_trainer.games.pot import self_play as pot

            nets, carry = pot.simulate(cast("PotGame", game), rounds, seats, Chance(seed), progress)
    if as_json:
        print_json({"rounds": rounds, "net": nets, "carry": carry, "seed": seed, **figures})
        return
    click.echo(f"{game.name}: {rounds:,} simulated round{'s' * (rounds > 1)}, seed {seed}")
    print_table(("Seat", "Net"), [(seat_name(seat), signed_dollars(net)) for seat, net in enumerate(nets)])
    if Feature.WAGERS in game.offers:
        click.echo(f"{table.name} pay table. A hand's return, in units of the {dollars(base)} bet:")
        _compare(house_game(game), table, result)
    elif carry:
        click.echo(f"Still in the pot: {dollars(carry)}")


def _compare(game: HouseGame, table: PayTable, result: Simulation) -> None:
    from casino_trainer.analyzer.cache import analyze
    from casino_trainer.analyzer.figures import decimal

    error = result.standard_error
    click.echo(
        f"  Simulated  {decimal(result.mean, signed=True)}"
        + (f", standard error {decimal(error)}" if error else "")
    )
    with progress_bar("Analyzing") as progress:
        bet = analyze(game, table, progress=progress)[game.main_bet]
    own_error = f", standard error {decimal(bet.standard_error)}" if bet.standard_error else ""
    both = hypot(error or 0, bet.standard_error or 0)
    apart = f", {abs(result.mean - bet.expected) / both:.1f} standard errors away" if error else ""
    name = "Exact" if bet.exact else "Estimated"
    click.echo(f"  {name:<11}{decimal(bet.expected, signed=True)}{own_error}{apart}")
