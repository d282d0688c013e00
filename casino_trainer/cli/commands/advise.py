import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

import click

from casino_trainer.cli.commands.analyze import outcome_data
from casino_trainer.cli.output import json_option, paytable_option, print_json, print_table, progress_bar
from casino_trainer.core.cards import Cards, parse_cards, show, spell, without
from casino_trainer.core.errors import InputError, quoted

if TYPE_CHECKING:
    from fractions import Fraction

    from casino_trainer.analyzer.solver import ValuedAction
    from casino_trainer.engine.game import Move
    from casino_trainer.engine.house.house_game import HouseGame
    from casino_trainer.engine.wagers import Position
    from casino_trainer.games.pot.advice import Advice
    from casino_trainer.games.pot.pot_game import PotGame


@click.command()
@click.argument("game_id", metavar="GAME")
@click.option("--hand", required=True, metavar="CARDS", help='The cards held now, like "As Td 2c 2d Jo".')
@click.option("--discarded", metavar="CARDS", help='The cards thrown earlier, or "" after standing pat.')
@click.option("--board", default="", metavar="CARDS", help="The board cards that are face up.")
@click.option("--dealer", default="", metavar="CARDS", help="The dealer's cards that are face up.")
@click.option(
    "--bets",
    multiple=True,
    metavar="BET=N",
    help="An earlier bet, in Antes, like third=3; 0 if taken back. Default: the least that it can be.",
)
@click.option(
    "--draws-left", type=click.IntRange(1), metavar="N", help="In a pot game, counting this one. Default: 1."
)
@click.option(
    "--against",
    multiple=True,
    metavar="N|CARDS",
    help='In a pot game, once for each rival: how many cards they drew, their hand like "8s 5d 3c 2h ?", '
    'or "-" if they have yet to draw. Default: one who drew the usual number.',
)
@click.option("--other-hand", "other_hands", multiple=True, metavar="CARDS", help="After a split, each other hand.")
@click.option("--decision", metavar="NAME", help="In blackjack: play, split or insurance.")
@click.option("--outcomes", is_flag=True, help="Show each play's chance of each outcome.")
@paytable_option
@json_option
def command(
    game_id: str,
    hand: str,
    discarded: str | None,
    board: str,
    dealer: str,
    bets: tuple[str, ...],
    draws_left: int | None,
    against: tuple[str, ...],
    other_hands: tuple[str, ...],
    decision: str | None,
    outcomes: bool,
    paytable: str | None,
    as_json: bool,
) -> None:
    """Every way to play a hand, ranked. In a house game by exact return, in a pot game by the chance of winning."""
    from casino_trainer.analyzer.positions import position_from, situation_from
    from casino_trainer.analyzer.solver import solver_for
    from casino_trainer.engine.game import Feature
    from casino_trainer.games import find_game, house_game, rules_for

    game = find_game(game_id)
    held, face_up = _cards("--hand", hand), _cards("--board", board)
    dead = None if discarded is None else _cards("--discarded", discarded)
    by_situation = Feature.WAGERS in game.offers and bool(house_game(game).situations)
    if (other_hands or decision) and not by_situation:
        raise InputError(f"{game.name} takes no --other-hand or --decision.")
    if Feature.POTS in game.offers:
        from casino_trainer.games.pot.advice import advise_hand, read_rival

        if dealer or bets or paytable:
            raise InputError(
                f"{game.name} is played between players, so it takes no --dealer, --bets or --paytable."
            )
        pot_game = cast("PotGame", game)
        rivals = [read_rival(pot_game, text) for text in against]
        advice = advise_hand(pot_game, held, dead or (), face_up, draws_left or 1, against=rivals)
        if as_json:
            print_json(advice.to_data())
        else:
            click.echo(f"{game.name}\nHand: {show(held)}")
            _print_draws(advice, outcomes)
        return
    if against:
        raise InputError(f"--against is for pot games, and {game.name} is played against the house.")
    if draws_left:
        raise InputError("--draws-left is for pot games. For a house game's second draw, give --discarded.")
    game = house_game(game)
    table = rules_for(game, paytable).pays
    shown = _cards("--dealer", dealer)
    if not by_situation:
        position = position_from(game, held, board=face_up, dealer=shown, discards=dead, bets=_bets(bets))
    elif face_up or dead or bets:
        raise InputError(f"{game.name} takes no --board, --discarded or --bets.")
    else:
        others = [_cards("--other-hand", text) for text in other_hands]
        position = situation_from(game, table, decision, held, shown, others)
    solver = solver_for(game, table)
    with progress_bar("Preparing") as progress:
        solver.prepare(progress)
    options = solver.advise(position, outcomes=outcomes)
    if as_json:
        print_json({"options": [_data(option, game.moves(position)) for option in options]})
    else:
        click.echo(f"{game.name}, {table.name} pay table")
        _print(game, position, options, game.advice_on(position, table))


def _cards(option: str, text: str) -> Cards:
    try:
        return parse_cards(text)
    except InputError as error:
        raise InputError(f"{option}: {error}") from error


def _bets(texts: Sequence[str]) -> dict[str, int]:
    bets: dict[str, int] = {}
    for text in re.sub(r"\s*=\s*", "=", " ".join(texts).lower().replace(",", " ")).split():
        if not (match := re.fullmatch(r"(\w+)=(\d{1,3})x?", text)):
            raise InputError(f"--bets: {quoted(text)} is not a bet and its size in Antes, like third=3.")
        if match[1] in bets:
            raise InputError(f"--bets: {quoted(match[1])} is given twice.")
        bets[match[1]] = int(match[2])
    return bets


def _data(option: ValuedAction, moves: Sequence[Move]) -> dict[str, Any]:
    piles = next(move.piles for move in moves if move.kind == option.action.kind)
    outcomes = {"outcomes": list(map(outcome_data, option.outcomes))} if option.outcomes else {}
    return {
        "action": option.action.kind,
        piles[0].lower() if piles else "discard": spell(option.action.cards),
        "return": str(option.value),
        **outcomes,
    }


def _print(game: HouseGame, position: Position, options: Sequence[ValuedAction], advice: str) -> None:
    from casino_trainer.analyzer.figures import decimal, outcome_label, percent
    from casino_trainer.analyzer.positions import BASE_BET

    zones = {
        "Hand": position.hands[position.active],
        "Board": position.board,
        "Dealer": position.dealer,
        "Dead": position.discards,
    }
    bets = ", ".join(f"{game.wager(name).label} = {amount // BASE_BET}" for name, amount in position.bets.items())
    click.echo("".join(f"{zone}: {show(cards)}   " for zone, cards in zones.items() if cards) + f"Bets: {bets}")
    drawing = {move.kind for move in game.moves(position) if len(move.cards) > 1}
    rows, plays = [], []
    for action, value, _ in options:
        cards = (show(without(position.hand, action.cards)), show(action.cards) or "(stand pat)")
        words = next(move.setting(action.cards) for move in game.moves(position) if move.kind == action.kind)
        plays.append([words or action.kind, *(cards if action.kind in drawing else ("", "") if drawing else ())])
        cost = options[0].value - value
        rows.append([*plays[-1], decimal(value, signed=True), decimal(cost) if cost else "best"])
    headings = ["Play", *(("Keep", "Throw") if drawing else ())]
    print_table([*headings, "Return", "Cost"], rows, left=len(headings))
    click.echo(f"Returns are for the whole round, in units of the {game.wager(game.base).called}.")
    if advice:
        click.echo(click.wrap_text(advice))
    for play, option in zip(plays, options, strict=True):
        if option.outcomes:
            chances = (f"{outcome_label(name)} {percent(chance, 3)}" for name, _, chance in option.outcomes)
            click.echo(f"\n{', keep '.join(filter(None, play[:2]))}: {', '.join(chances)}")


def _print_draws(advice: Advice, outcomes: bool) -> None:
    from casino_trainer.analyzer.figures import percent

    def chance(share: Fraction | float, error: float) -> str:
        return percent(share, 2) + (f" ± {percent(error, 2)}" if error else "")

    rows = [(show(o.keep), show(o.discard) or "(stand pat)", chance(o.score, o.error)) for o in advice.options]
    print_table(("Keep", "Throw", advice.measure), rows, left=2)
    click.echo(click.wrap_text(f"{advice.basis} {advice.accuracy}"))
    for option in advice.options if outcomes else ():
        for way, endings, _ in option.finishes:
            chances = ", ".join(f"{ending.label} {chance(ending.chance, ending.error)}" for ending in endings)
            click.echo(f"\nKeep {show(option.keep) or 'nothing'}, {way}: {chances}")
