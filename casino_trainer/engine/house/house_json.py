"""A house round as a line of `settle --batch`: read it, check that it could have happened, answer it."""

from collections.abc import Container, Mapping
from typing import Any

from casino_trainer.core.cards import Cards, check_one_deck, parse_cards
from casino_trainer.core.errors import InputError, check_keys, unknown
from casino_trainer.core.money import Cents, check_cents, dollars
from casino_trainer.engine import paytable
from casino_trainer.engine.game import Json
from casino_trainer.engine.house.bet_paths import Bets, paths
from casino_trainer.engine.house.game_rules import GameRules
from casino_trainer.engine.house.moves import spell_range
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import ENVY, EXTRA, Placed, Position

_FIELDS = ("game", "paytable", "hand", "board", "dealer", "extra", "folded", "bets", "meter", "others")


def table_in(game: GameRules, line: Json) -> PayTable:
    name = line.get("paytable")
    if not isinstance(name, str | None):
        raise InputError("paytable must be a name or a path.")
    return paytable.find(game.pay_form, name)


def answer(game: GameRules, position: Position, table: PayTable, line: Json) -> dict[str, Any]:
    settlement = game.settle(position, table)
    nets: dict[str, Cents] = {}
    reasons: dict[str, str] = {}
    for result in settlement.results:
        if result.wager.name == ENVY and "others" not in line:
            continue
        # What a collected bet wins is part of its own net: 9 for 1 nets 8.
        name = result.wager.on if result.wager.includes_stake else result.wager.name
        reasons[name] = f"{reasons.get(name, '')} {result.reason}".strip()
        nets[name] = nets.get(name, 0) + result.net
    listed = (w.name for w in game.wagers if (w.placed is Placed.NEVER and not w.on) or w.name in line["bets"])
    return {
        "bets": nets | {name: 0 for name in listed if name not in nets},
        "net": settlement.net,
        "hand": settlement.reading["hand"],
        "call": game.describe(position),
        "reasons": list(reasons.values()),
    }


def read_position(game: GameRules, line: Json, table: PayTable) -> Position:
    check_keys(line, _FIELDS)
    folded = line.get("folded", False)
    if not isinstance(folded, bool):
        raise InputError("folded must be true or false.")
    hand = cards_in(line, "hand", game.hand_size)
    board, dealer = cards_in(line, "board", game.board_size), cards_in(line, "dealer", game.dealer_size)
    bets = _possible(game, hand, given_bets(game, line.get("bets"), table), folded)
    wanted = sum(bet.extra_cards for bet in game.side_bets if bet.name in bets)
    extra, others = cards_in(line, EXTRA, game.extra_size if line.get(EXTRA) else wanted), _others(game, line)
    check_one_deck(hand + board + dealer + extra + sum(others, ()), game.jokers)
    street, meters = len(game.streets), _meters(game, line, table, bets)
    return Position(hand, bets, folded, board, dealer, (), street, {EXTRA: extra}, others=others, meters=meters)


def _others(game: GameRules, line: Json) -> tuple[Cards, ...]:
    hands = line.get("others") or []
    if not isinstance(hands, list) or len(hands) >= game.seats[-1]:
        raise InputError(f"others must be a list of up to {game.seats[-1] - 1} other players' hands.")
    return tuple(cards_in({"Each of others": hand}, "Each of others", game.hand_size) for hand in hands)


def _meters(game: GameRules, line: Json, table: PayTable, bets: Container[str]) -> tuple[Cents, ...]:
    """A bet on a meter has no result without it, so it is never guessed."""
    count = sum(len(bet.usual_meters(table)) for bet in game.offered(table) if bet.name in bets)
    given = line.get("meter") or []
    meters = tuple(check_cents("The meter", cents) for cents in (given if isinstance(given, list) else [given]))
    if len(meters) > count > 0:
        raise InputError(f"The {table.name} table has {count} meter{'s' * (count > 1)}, not {len(meters)}.")
    if len(meters) < count:
        needed = "its meter" if count == 1 else f"its {count} meters, from the top line down"
        raise InputError(f"The progressive bet needs the amount on {needed}: give meter.")
    return meters


def with_implied_bets(game: GameRules, bets: Mapping[str, Cents], folded: bool) -> dict[str, Cents]:
    """`bets`, and the least that the rules then require: a $15 Ante may imply three more bets of $15."""
    endings = _endings(game, bets[game.base], folded) if bets.get(game.base) else []
    named = {
        name: bets[name] for ending in endings for name in ending if name in bets and not game.wager(name).ranged
    }
    fitting = (ending for ending in endings if named.items() <= ending.items())
    return {**min(fitting, key=lambda ending: sum(ending.values()), default={}), **bets}


def cards_in(line: Json, field: str, size: int | None = None) -> Cards:
    text = line.get(field) or ""
    if not isinstance(text, str):
        raise InputError(f'{field} must be cards in one string, like "As Td 2c".')
    cards = parse_cards(text) if text else ()
    if size not in (None, len(cards)):
        raise InputError(f"{field} needs {size or 'no'} cards in this game, not {len(cards)}.")
    return cards


def given_bets(game: GameRules, given: object, table: PayTable) -> dict[str, Cents]:
    if not isinstance(given, Mapping):
        raise InputError(f'bets must give each bet in cents, like {{"{game.wagers[0].name}": 1500}}.')
    names = [wager.name for wager in game.wagers if wager.placed is not Placed.NEVER]
    for name in given.keys() - names:
        raise unknown("bet", name, names)
    bets = {name: amount for name, amount in given.items() if check_cents(f"The {name} bet", amount, least=0)}
    prices = {wager.name: wager.price for wager in game.wagers_at(table)}
    for name, amount in bets.items():
        if name not in prices:
            raise InputError(f"The {table.name} table does not offer the {name} bet.")
        if prices[name] not in (0, amount):
            raise InputError(f"The {name} bet is always {dollars(prices[name])} here, not {dollars(amount)}.")
    return bets


def _possible(game: GameRules, hand: Cards, bets: dict[str, Cents], folded: bool) -> dict[str, Cents]:
    """The same bets, if the game's moves can lead to them."""
    names = [wager.name for wager in game.wagers]
    if bets and all(game.wager(name).alone for name in bets):
        return bets
    if game.base not in bets:
        raise InputError(f"The {game.base} bet is missing.")
    main = {name: amount for name, amount in bets.items() if game.wager(name).placed is not Placed.SIDE}
    if not folded:
        main |= {name: _least_of_range(game, hand, bets, name) for name in main if game.wager(name).ranged}
    endings = _endings(game, bets[game.base], folded)
    if not endings:
        raise InputError(f"Nobody folds in {game.name}.")
    if main not in endings:
        nearest = min(endings, key=lambda ending: sum(ending.get(name) != main.get(name) for name in names))
        name = next(name for name in names if nearest.get(name) != main.get(name))
        if name not in main:
            raise InputError(f"The {name} bet is missing{'' if folded else ' from a hand that did not fold'}.")
        if name not in nearest:
            raise InputError(f"A {'folded ' if folded else ''}hand with these bets cannot have a {name} bet.")
        allowed = " or ".join(map(dollars, sorted({ending[name] for ending in endings if name in ending})))
        raise InputError(
            f"The {name} bet must be {allowed} when the {game.base} is {dollars(bets[game.base])}, "
            f"not {dollars(main[name])}."
        )
    return bets


def _least_of_range(game: GameRules, hand: Cards, bets: Bets, name: str) -> Cents:
    """For a bet that is within the range which this hand allows it."""
    base = {game.base: bets[game.base]}
    sizes = sorted(move.amounts[0] for move in game.moves(Position(hand, base)) if move.bet == name)
    if not sizes[0] <= bets[name] <= sizes[-1]:
        raise InputError(
            f"The {name} bet must be {spell_range(sizes)} with this hand when the {game.base} is "
            f"{dollars(bets[game.base])}, not {dollars(bets[name])}."
        )
    return sizes[0]


def _endings(game: GameRules, base: Cents, folded: bool) -> list[Bets]:
    return paths(game, base).folded if folded else paths(game, base).played
