"""A decision described by a person: work out where in the round it falls, and check that it could arise."""

from collections.abc import Mapping, Sequence

from casino_trainer.core.cards import Cards, check_one_deck
from casino_trainer.core.errors import InputError, unknown
from casino_trainer.core.money import Cents
from casino_trainer.engine.game import Feature
from casino_trainer.engine.house.bet_paths import paths
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Placed, Position

BASE_BET: Cents = 1_00


def position_from(
    game: HouseGame,
    hand: Cards,
    *,
    board: Cards = (),
    dealer: Cards = (),
    discards: Cards | None = None,
    bets: Mapping[str, int] | None = None,
) -> Position:
    """`discards`, even none, means that a draw is past. `bets` are in base bets; others are the least possible."""
    if Feature.DECISIONS not in game.offers:
        raise InputError(f"A {game.name} player makes no decision after betting, so there is nothing to advise.")
    if len(hand) != game.hand_size:
        raise InputError(f"A {game.name} hand has {game.hand_size} cards, not {len(hand)}.")
    check_one_deck((*hand, *board, *dealer, *(discards or ())), game.jokers)
    street = _street(game, len(board), len(dealer), discards)
    placed = _bets(game, street, bets or {})
    return Position(hand, placed, board=board, dealer=dealer, discards=discards or (), street=street)


def situation_from(
    game: HouseGame, table: PayTable, name: str | None, hand: Cards, dealer: Cards, other_hands: Sequence[Cards]
) -> Position:
    """For a game with `situations`. With no name, it is the first that takes such hands."""
    if name is None:
        name = next(each.name for each in game.situations if bool(each.other_hand[0]) == bool(other_hands))
    if name not in (names := [situation.name for situation in game.situations]):
        raise unknown("decision", name, names)
    return game.position_in(name, hand, dealer, other_hands, table, BASE_BET)


def _street(game: HouseGame, board: int, dealer: int, discards: Cards | None) -> int:
    streets = [street for street, shown in enumerate(game.streets) if shown == (board, dealer)]
    if not streets:
        wrong = 0 if all(shown[0] != board for shown in game.streets) else 1
        what, given = (("the board's", board), ("the dealer's", dealer))[wrong]
        sizes = " or ".join(str(size or "none") for size in sorted({shown[wrong] for shown in game.streets}))
        raise InputError(f"A {game.name} player decides with {sizes} of {what} cards showing, not {given}.")
    if discards is None:
        return streets[0]
    first = paths(game, BASE_BET).streets[0][0][1]
    if not (most := max(move.cards[-1] for move in first)) or len(streets) < 2:
        raise InputError(f"No cards are discarded in {game.name}.")
    if len(discards) > most:
        raise InputError(f"At most {most} cards are discarded at the first draw, not {len(discards)}.")
    return streets[1]


def _bets(game: HouseGame, street: int, stated: Mapping[str, int]) -> Mapping[str, Cents]:
    names = [wager.name for wager in game.wagers if wager.placed in (Placed.OPENING, Placed.LATER)]
    for name in stated.keys() - names:
        raise unknown("bet", name, names)
    possible = [bets for bets, _ in paths(game, BASE_BET).streets[street]]
    for name, times in stated.items():
        sizes = sorted({bets.get(name, 0) // BASE_BET for bets in possible})
        if times not in sizes:
            raise InputError(f"At this decision {name} can be {' or '.join(map(str, sizes))}, not {times}.")
        possible = [bets for bets in possible if bets.get(name, 0) == times * BASE_BET]
    return min(possible, key=lambda bets: sum(bets.values()))
