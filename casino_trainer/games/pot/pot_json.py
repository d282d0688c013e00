"""A showdown as a line of `settle --batch`: read it, check it, answer it, and write one."""

from collections.abc import Mapping
from typing import Any

from casino_trainer.core.cards import Cards, check_one_deck, parse_cards, spell
from casino_trainer.core.errors import InputError, check_keys, quoted, unknown
from casino_trainer.core.money import check_cents
from casino_trainer.engine.game import Json
from casino_trainer.engine.views import seat_name
from casino_trainer.games.pot.goals import Goal
from casino_trainer.games.pot.options import HIGH_LOW
from casino_trainer.games.pot.pot_rules import PotRules
from casino_trainer.games.pot.showdown import DECLARATIONS, Contender, Contest, settle
from casino_trainer.games.pot.showing import TWO_CARD_GOAL
from casino_trainer.games.pot.stakes import in_chips, whole

_FIELDS = ("game", "seats", "chip", "board", "carry", "ghost", "cap", "high_low", "lowball", "two_card")
_SEAT_FIELDS = ("hand", "in", "folded", "declare", "mucked")
_MOST_SEATS = 17  # one deck deals no more three-card hands


def settle_line(game: PotRules, line: Json) -> dict[str, Any]:
    result = settle(read_contest(game, line))
    goal = result.contest.goal
    answer: dict[str, Any] = {"won": list(result.won), "carry": result.carry}
    if goal.match:
        answer |= {"matched": list(result.matched), "next_pot": result.next_pot}
    if goal.points:
        answer["points"] = list(result.points)
    hands = [result.readings.get(seat) for seat in range(len(result.won))]
    answer["hands"] = [" / ".join(map(str, readings)) if readings else None for readings in hands]
    answer["reasons"] = result.reasons
    if goal.ghost and not result.contest.ghost and len(result.pots[0].players) == 1:
        answer["reasons"].append('No "ghost" hand is given, so there is none to beat.')
    return answer


def read_contest(game: PotRules, line: Json) -> Contest:
    """Seats run clockwise from the button's left."""
    check_keys(line, _FIELDS)
    goal = _goal(game, line)
    chip = check_cents("chip", line.get("chip", 1_00))
    given = line.get("seats")
    most = game.seats[-1] if goal.points else _MOST_SEATS
    if not isinstance(given, list) or not 2 <= len(given) <= most:
        raise InputError(f'seats must be a list of 2 to {most} seats, each like {{"hand": "...", "in": 1000}}.')
    size = 2 if goal is TWO_CARD_GOAL else game.hand_size
    seats = tuple([_seat(game, number, seat, size, chip) for number, seat in enumerate(given)])
    showing = [seat for seat in seats if not seat.folded and not seat.mucked]
    if all(seat.folded for seat in seats) and not goal.match:
        raise InputError("Every seat has folded, but the last player in a pot cannot.")
    board = _cards(line, "board", game.board_size, needed=len(showing) > 1, partly=True)
    ghost = _cards(line, "ghost", 3 * goal.ghost, needed=False)
    for seat in showing:
        if len(seat.hand) != size and (len(showing) > 1 or ghost):
            raise InputError(f"{seat.name}: hand needs {size} cards in this game, not {len(seat.hand)}.")
        if not seat.declared and any(other.declared for other in showing):
            raise InputError(f"{seat.name}: declare is missing. If one player declares, all must.")
    check_one_deck([*board, *ghost, *(card for seat in seats for card in seat.hand)], game.jokers)
    if "cap" in line and not goal.match:
        raise InputError(f"Nobody matches the pot in {game.name}, so it has no cap.")
    dead, cap = (in_chips(name, whole(f"{name}, in cents,", line.get(name, 0)), chip) for name in ("carry", "cap"))
    pot_name = "two-card pot" if goal is TWO_CARD_GOAL else "main pot" if game.two_card_pots else "pot"
    return Contest(goal, seats, chip, board, dead, 0, ghost if len(showing) == 1 else (), cap, pot_name)


def line_of(game: PotRules, contest: Contest) -> dict[str, Any]:
    """The line that `read_contest` reads back, with the seats turned to start at the button's left."""
    seats = []
    for seat in contest.seats[contest.first :] + contest.seats[: contest.first]:
        extra = {"folded": seat.folded, "declare": seat.declared, "mucked": seat.mucked}
        seats.append({"hand": spell(seat.hand), "in": seat.paid, **_given(extra)})
    special = {
        "board": spell(contest.board),
        "carry": contest.dead,
        "ghost": spell(contest.ghost),
        "cap": contest.cap,
        "high_low": len(contest.goal.ways) > len(game.goal.ways),
        "lowball": game.opening is not None and contest.goal == game.opening.otherwise,
        "two_card": contest.goal == TWO_CARD_GOAL,
    }
    return {"game": game.id, "chip": contest.chip, "seats": seats, **_given(special)}


def _given(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _goal(game: PotRules, line: Json) -> Goal:
    if _flag(line, "lowball"):
        if not (game.opening and game.opening.otherwise):
            raise InputError(f"{game.name} never turns into lowball.")
        return game.opening.otherwise
    if _flag(line, "two_card"):
        if not game.two_card_pots:
            raise InputError(f"{game.name} has no two-card pots.")
        return TWO_CARD_GOAL
    high_low = _flag(line, "high_low")
    if HIGH_LOW in game.options:
        return game.goal_for({HIGH_LOW.name: high_low})
    if "high_low" in line and high_low != (game.goal.ways[-1].name == "low" and len(game.goal.ways) == 2):
        raise InputError(f"{game.name} is {'never' if high_low else 'always'} played high-low.")
    return game.goal


def _seat(game: PotRules, number: int, data: object, size: int, chip: int) -> Contender:
    name = seat_name(number)
    try:
        if not isinstance(data, Mapping):
            raise InputError('a seat must be like {"hand": "...", "in": 1000}.')
        check_keys(data, _SEAT_FIELDS)
        if "in" not in data and not game.goal.points:
            raise InputError('"in" is missing: all that the seat has put in, in cents.')
        paid = in_chips('"in"', whole('"in", in cents,', data.get("in", 0)), chip)
        declared = data.get("declare") or ""
        if declared and not game.may_declare:
            raise InputError(f"nobody declares high or low in {game.name}.")
        if declared and str(declared).lower() not in DECLARATIONS:
            raise unknown("declaration", declared, DECLARATIONS)
        mucked = data.get("mucked", 0)
        if not isinstance(mucked, int) or not 0 <= mucked <= _MOST_SEATS:
            raise InputError(
                "mucked must be 1 for the first seat to give up its hand, 2 for the second, and so on."
            )
        hand = _cards(data, "hand", 7 if game.two_card_pots else size, needed=False, partly=not game.dealt_at_once)
        return Contender(name, hand, paid, _flag(data, "folded"), declared.lower(), int(mucked))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _cards(data: Json, field: str, size: int, needed: bool, partly: bool = False) -> Cards:
    """Cards that decide nothing may be left out, or be `partly` dealt if the deal can end that early."""
    text = data.get(field, "")
    if not isinstance(text, str | None):
        raise InputError(f'{field} must be cards in one string, like "As Td 2c".')
    cards = parse_cards(text or "")
    if len(cards) > size or (len(cards) < size and (needed or (cards and not partly))):
        raise InputError(f"{field} needs {size or 'no'} cards in this game, not {len(cards)}.")
    return cards


def _flag(data: Json, field: str) -> bool:
    if not isinstance(value := data.get(field, False), bool):
        raise InputError(f"{field} must be true or false, not {quoted(value)}.")
    return value
