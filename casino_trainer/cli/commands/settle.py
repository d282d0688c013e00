import io
import json
import sys
from typing import Any, cast

import click

from casino_trainer import batch
from casino_trainer.cli.output import json_option, paytable_option
from casino_trainer.core.errors import InputError, quoted
from casino_trainer.core.money import dollars, parse_dollars, signed_dollars
from casino_trainer.engine.game import Feature
from casino_trainer.engine.house.house_json import with_implied_bets
from casino_trainer.engine.views import seat_name
from casino_trainer.games import find_game, house_game


@click.command("settle")
@click.argument("game", required=False)
@click.option(
    "--batch",
    "source",
    type=click.Path(exists=True, dir_okay=False, allow_dash=True),
    help="JSON Lines, a round each; - is standard input.",
)
@click.option("--hand", metavar="CARDS", help="A house game's final hand.")
@click.option("--front", metavar="CARDS", help="The two cards in front, in Pai Gow Poker. --hand is the back.")
@click.option("--board", metavar="CARDS")
@click.option("--dealer", metavar="CARDS")
@click.option("--shoe", metavar="CARDS", help="The next six cards, in baccarat.")
@click.option("--number", metavar="N", help="The winning number, in roulette.")
@click.option("--dice", nargs=2, type=int, metavar="N N", help="The roll, in craps.")
@click.option("--point", type=int, metavar="N", help="The point, in craps. Leave it out on a come-out roll.")
@click.option("--bet", "bets", multiple=True, metavar="[NAME=]DOLLARS", help="With no name, the Ante or main bet.")
@click.option("--extra", metavar="CARDS", help="Dealt for the Six Card Bonus alone.")
@click.option("--other", "others", multiple=True, metavar="CARDS", help="Another player's hand, for Envy.")
@click.option(
    "--meter", "meters", multiple=True, metavar="DOLLARS", help="On a progressive's meter. Repeat for each."
)
@click.option("--folded", is_flag=True)
@click.option("--surrendered", is_flag=True, help="In blackjack, the hand was given up.")
@click.option("--split", is_flag=True, help="In blackjack, the hand came of a split.")
@click.option("--even-money", is_flag=True, help="In blackjack, the player took even money.")
@paytable_option
@click.option("--seat", "seats", multiple=True, metavar="CARDS=DOLLARS[=folded]", help="A pot game's seat.")
@click.option("--chip", default="1", metavar="DOLLARS", show_default=True, help="A pot game's smallest chip.")
@json_option
def command(
    game: str | None,
    source: str | None,
    bets: tuple[str, ...],
    seats: tuple[str, ...],
    chip: str,
    others: tuple[str, ...],
    meters: tuple[str, ...],
    as_json: bool,
    **given: str | int | None,
) -> None:
    """Settle one round of GAME with the reasons, or a file of rounds.

    \b
    settle double-draw --hand "Ks Kd 7c 7h Jo" --bet 15
    settle roulette --number 17 --bet 17-20=5 --bet red=10
    settle craps --point 6 --dice 4 2 --bet pass=10 --bet pass_odds=25
    settle archie --seat "8c 6d 4h 3d 2s=5" --seat "9h 9s Jc Td 2d=5"
    """
    fields: dict[str, Any] = {name: value for name, value in given.items() if value or type(value) is int}
    lists = {"others": list(others), "meter": list(map(parse_dollars, meters))}
    fields |= {name: values for name, values in lists.items() if values}
    if source:
        if game or fields or bets or seats:
            raise click.UsageError("With --batch, each line gives its own game, cards, bets and pay table.")
        _settle_batch(source, as_json)
        return
    if not game:
        raise click.UsageError("Name a game, or give --batch FILE. `games` lists them.")
    found = find_game(game)
    if Feature.WAGERS in found.offers:
        if not bets or seats:
            raise click.UsageError(
                f"{found.name} takes its cards or numbers, as with --hand CARDS, and --bet DOLLARS."
            )
        banked = house_game(found)
        placed: dict[str, int] = {}
        for name, _, amount in (bet.rpartition("=") for bet in bets):
            if (name := name.strip().lower() or banked.base or banked.main_bet) in placed:
                raise InputError(
                    f"The bet {quoted(name)} is given twice. Name each bet once, as --bet NAME=DOLLARS."
                )
            placed[name] = parse_dollars(amount)
        fields["bets"] = with_implied_bets(banked, placed, "folded" in fields)
    else:
        if not seats or bets or fields.keys() - {"board"}:
            raise click.UsageError(f"{found.name} takes a --seat CARDS=DOLLARS for each player.")
        fields |= {"seats": list(map(_seat, seats)), "chip": parse_dollars(chip)}
    answer = batch.settle({"game": found.id, **fields})
    click.echo(json.dumps(answer) if as_json else _told(answer))


def _settle_batch(source: str, as_json: bool) -> None:
    piped = source == "-"
    with click.open_file(source, "rb") as lines:
        for number, answer in batch.settle_lines(
            cast(io.BufferedIOBase, lines), "standard input" if piped else source
        ):
            sys.stdout.write((json.dumps(answer) if as_json else f"Line {number}: {_told(answer)}") + "\n")
            if piped:  # a script may wait for each answer before it sends the next round
                sys.stdout.flush()


def _seat(text: str) -> dict[str, Any]:
    hand, *rest = text.split("=")
    if not rest or [word.strip().lower() for word in rest[1:]] not in ([], ["folded"]):
        raise InputError(f"{quoted(text)} is not a seat. Write CARDS=DOLLARS, or CARDS=DOLLARS=folded.")
    return {"hand": hand, "in": parse_dollars(rest[0]), "folded": len(rest) > 1}


def _told(answer: dict[str, Any]) -> str:
    if "won" in answer:
        pushed = [f"{seat_name(seat)} gets {dollars(won)}" for seat, won in enumerate(answer["won"]) if won]
        if answer["carry"]:
            pushed.append(f"{dollars(answer['carry'])} stays in the pot")
        return "\n  ".join([f"{', '.join(pushed) or 'No chips move'}.", *answer["reasons"]])
    bets = zip(answer["bets"].items(), answer["reasons"], strict=False)
    lines = [f"{bet:<17}{signed_dollars(net):>10}  {reason}" for (bet, net), reason in bets]
    call = answer["call"][:1].upper() + answer["call"][1:]
    return "\n  ".join([f"{call}. Net {signed_dollars(answer['net'])}.", *lines])
