from typing import TYPE_CHECKING, cast

import click

from casino_trainer.cli.output import json_option, print_json, print_table
from casino_trainer.core.cards import Cards, parse_cards, show
from casino_trainer.core.errors import InputError

if TYPE_CHECKING:
    from casino_trainer.games.pot.pot_game import PotGame


@click.command()
@click.argument("game_id", metavar="GAME")
@click.option(
    "--seat",
    "seats",
    multiple=True,
    required=True,
    metavar="CARDS",
    help='Once for each hand, with ? for a card still to be drawn: "8s 5d 3c 2h ?".',
)
@click.option("--board", default="", metavar="CARDS", help="The board so far. The rest is dealt out.")
@click.option("--dead", default="", metavar="CARDS", help="Cards that cannot come, such as discards.")
@click.option("--high-low", is_flag=True, help="Split the pot, where that is a house option.")
@click.option("--exact", is_flag=True, help="Take a few seconds if need be to count, and never estimate.")
@json_option
def command(
    game_id: str, seats: tuple[str, ...], board: str, dead: str, high_low: bool, exact: bool, as_json: bool
) -> None:
    """Each hand's share of a pot with no more betting: exact, or if the count is large, with its error."""
    from casino_trainer.analyzer.figures import percent
    from casino_trainer.engine.game import Feature
    from casino_trainer.games import find_game
    from casino_trainer.games.pot.equity import PATIENT, QUICK, equity, read_hand
    from casino_trainer.games.pot.options import HIGH_LOW

    found = find_game(game_id)
    if Feature.POTS not in found.offers:
        raise InputError(f"{found.name} is played against the house, so it has no pot. Try `advise`.")
    game = cast("PotGame", found)
    if high_low and HIGH_LOW not in game.options:
        raise InputError(f"High-low is not a house option in {game.name}.")

    def cards(option: str, text: str) -> Cards:
        try:
            return read_hand(game, text) if option.startswith("--seat") else parse_cards(text.replace("?", " "))
        except InputError as error:
            raise InputError(f"{option}: {error}") from error

    hands = [cards(f"--seat {number}", text) for number, text in enumerate(seats, start=1)]
    face_up, options = cards("--board", board), {HIGH_LOW.name: True} if high_low else {}
    result = equity(game, hands, face_up, cards("--dead", dead), options, PATIENT if exact else QUICK)
    if exact and not result.exact:
        raise InputError("These cards can fall in too many ways to count. Leave out --exact for an estimate.")
    if as_json:
        print_json(result.to_data())
        return
    rows = [
        (
            " ".join([show(hand), *["?"] * (game.hand_size - len(hand))]).strip(),
            percent(share, 2) + ("" if result.exact else f" ± {percent(2 * error, 2)}"),
            percent(whole, 2),
        )
        for hand, share, error, whole in zip(hands, result.shares, result.errors, result.whole_pots, strict=True)
    ]
    title = f"{game.name}, on a board of {show(face_up)}" if face_up else game.name
    print_table(("Hand", "Share", "Wins it all"), rows, left=1, title=title)
    if result.carried:
        click.echo(f"Nobody qualifies, and the pot stays, {percent(result.carried, 2)} of the time.")
    click.echo(result.accuracy)
