"""Procedure calls: a moment at the table at which something may be wrong.

What can go wrong in a game, and whether it has, is read from that game's own wagers and moves.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from casino_trainer.core.chips import payable
from casino_trainer.core.money import Cents, dollars
from casino_trainer.core.wording import listed
from casino_trainer.engine.game import Json, Move, replay_stepwise
from casino_trainer.engine.house.adjustments import adjusted, needs_floor
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.house.likely_bets import likely_amount, opening_bets
from casino_trainer.engine.views import TableView, Zone, seat_name
from casino_trainer.engine.wagers import Placed, Position, Settlement
from casino_trainer.games import AnyGame, house_game
from casino_trainer.training.drills.check_table import as_settled
from casino_trainer.training.drills.diagnosis import nets_of
from casino_trainer.training.drills.drill import HouseDrill
from casino_trainer.training.drills.house_deals import deal_house, house_round
from casino_trainer.training.prompts import FLOOR_KEY, Answer, Choice, Option, Prompt
from casino_trainer.training.question import Deal, Mistake, Question, Request, Verdict

NOTHING_WRONG = "nothing_wrong"
_UNEQUAL, _SHORT, _COUNT, _FLOOR, _THROWN = (
    "unequal_bets",
    "short_bet",
    "wrong_card_count",
    "floor_call",
    "too_many_cards",
)
_CALLS = (
    Option(NOTHING_WRONG, "Nothing wrong: carry on", "N"),
    Option(_UNEQUAL, "Have the opening bets made equal", "E"),
    Option(_SHORT, "Have the short bet made up", "S"),
    Option(_THROWN, "Refuse the draw: too many cards", "D"),
    Option(_COUNT, "Void the round: wrong card count", "V"),
    Option(_FLOOR, "Call the floor", FLOOR_KEY),
)
_SEATS = 3
_MOST_SHOWN = 7
_BIG_HANDS = 7  # a game lists its traps from the best hand down


class _Finding(NamedTuple):
    call: str
    rule: str


class ProcedureCall(HouseDrill):
    """`detail`: the `seat`, the `scene`, and what is seen there, as `bets` and a number of `cards`."""

    skill = "procedure_call"
    title = "Procedure calls"
    blurb = "Spot a wrong bet, draw or card count, or a payout that needs the floor."
    pace_ms = 5_000

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        return (*_faults(house_game(game)), NOTHING_WRONG)

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        chance, faults = request.chance, _faults(house_game(request.game))
        if request.rules.house.floor_call is None:
            del faults[_FLOOR]
        # A scene with nothing wrong is any of the others, staged within the rules.
        topic = request.topic if request.topic in faults else chance.choice(list(faults))
        faulty = request.topic != NOTHING_WRONG if request.topic else not chance.one_in(3)
        call, streets = faults[topic]
        if call == _FLOOR:
            return [cls(*_payout(request, faulty))]
        if streets:
            return [cls(*_move(request, streets, call if faulty else NOTHING_WRONG))]
        return [cls(*_opening(request, call, faulty))]

    @property
    def heading(self) -> str:
        who, scene = seat_name(self.detail["seat"]), self.detail["scene"]
        if scene == "move":
            ((bet, amount),) = self.detail["bets"].items()
            thrown = self.detail["cards"]
            draws = f" and throws {_cards(thrown)}" if thrown else " and stands pat" if self._most_thrown else ""
            return f"{who} bets {dollars(amount)} on {self.game.wager(bet).label}{draws}. What is your call?"
        if scene == "payout":
            limit = dollars(self.deal.rules.house.floor_call or 0)
            return f"You are about to pay {who.lower()}, and the floor's limit is {limit}. What is your call?"
        moment = "You are about to deal" if scene == "bets" else "The cards are dealt"
        return f"{moment}. Look at {who.lower()}: what is your call?"

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        possible = {NOTHING_WRONG, *(call for call, _ in _faults(self.game).values())}
        return (Choice("call", "Your call", tuple(option for option in _CALLS if option.value in possible)),)

    @property
    def topic(self) -> str:
        call = self._finding.call
        return _draw_topic(self._position.street) if call == _THROWN else call

    def view(self) -> TableView:
        view, seat, scene = self._round.view(), self.detail["seat"], self.detail["scene"]
        if scene == "payout":
            return view.with_seat(seat, as_settled(self._round, view.seats[seat], nets_of(self._settlement)))
        if scene == "bets":
            view = view._replace(seats=tuple(shown._replace(cards=()) for shown in view.seats), zones=())
        shown, cards = view.seats[seat], self.detail["cards"]
        spots = (spot._replace(amount=self.detail["bets"].get(spot.name, spot.amount)) for spot in shown.spots)
        shown = shown._replace(spots=tuple(spots), status="")
        if scene == "move":
            view = view._replace(zones=(*view.zones, *[Zone("Thrown", shown.cards[:cards])] * bool(cards)))
            return view.with_seat(seat, shown._replace(cards=shown.cards[cards:]))
        return view.with_seat(seat, shown._replace(cards=(None,) * min(cards, _MOST_SHOWN)))

    def key(self) -> Answer:
        return {"call": self._finding.call}

    def working(self) -> Iterable[str]:
        return [self._finding.rule]

    def faults(self, answer: Answer) -> Verdict:
        call, rule = self._finding
        if call == NOTHING_WRONG:
            return Verdict((Mistake("needless_stop", f"Nothing is wrong here. {rule}"),))
        return Verdict((Mistake(f"{call}_missed" if answer["call"] == NOTHING_WRONG else "wrong_call", rule),))

    @cached_property
    def _finding(self) -> _Finding:
        scene, game = self.detail["scene"], self.game
        if scene == "bets":
            wagers = [wager for wager in game.wagers if wager.placed is Placed.OPENING]
            amounts = [self.detail["bets"][wager.name] for wager in wagers]
            rule = f"{listed(wager.label for wager in wagers)} must be equal before any card is dealt"
            rule += f", and they are {listed(map(dollars, amounts))}."
            return _Finding(_UNEQUAL if len(set(amounts)) > 1 else NOTHING_WRONG, rule)
        if scene == "cards":
            rule = f"Each player gets {game.hand_size} cards, and this one has {self.detail['cards']}."
            if self.detail["cards"] == game.hand_size:
                return _Finding(NOTHING_WRONG, rule)
            return _Finding(_COUNT, f"{rule} A wrong count voids the round, and every bet is returned.")
        if scene == "payout":
            house = self.deal.rules.house
            rule = f"This seat wins {dollars(self._settlement.winnings)} in all, and the floor is called at "
            rule += f"{dollars(house.floor_call or 0)} or more."
            return _Finding(_FLOOR if needs_floor(self._settlement, house) else NOTHING_WRONG, rule)
        ((bet, amount),) = self.detail["bets"].items()
        allowed = sorted(move.amounts[0] for move in _betting(game, self._position))
        sized = f"The {game.wager(bet).called} must be {listed(map(dollars, allowed), 'or')} here"
        drawn = f" At most {_cards(self._most_thrown)} may be thrown on this draw" if self._most_thrown else ""
        if amount not in allowed:
            return _Finding(_SHORT, f"{sized}, not {dollars(amount)}.")
        if self.detail["cards"] > self._most_thrown:
            return _Finding(_THROWN, f"{drawn.strip()}, not {self.detail['cards']}.")
        return _Finding(NOTHING_WRONG, f"{sized}.{drawn}{'.' if drawn else ''}")

    @property
    def _round(self) -> HouseRound:
        return house_round(self.deal)

    @property
    def _position(self) -> Position:
        return self._round.position(self.detail["seat"])

    @property
    def _most_thrown(self) -> int:
        return max(move.cards[-1] for move in _betting(self.game, self._position))

    @property
    def _settlement(self) -> Settlement:
        return adjusted(self._round.settlement(self.detail["seat"]), self.deal.rules.house)


def _faults(game: HouseGame) -> dict[str, tuple[str, Sequence[int]]]:
    """By topic: the call, and the streets on which it arises, if it is a fault in a move."""
    bets = opening_bets(game.wagers, 1_00)
    moves = {street: _betting(game, Position((), bets, street=street)) for street in range(len(game.streets))}
    faults: dict[str, tuple[str, Sequence[int]]] = {
        _draw_topic(street): (_THROWN, [street])
        for street in moves
        if any(0 < move.cards[-1] < game.hand_size for move in moves[street])
    }
    if len(bets) > 1:
        faults[_UNEQUAL] = (_UNEQUAL, ())
    if streets := [street for street in moves if moves[street]]:
        faults[_SHORT] = (_SHORT, streets)
    if game.hand_size:
        faults[_COUNT] = (_COUNT, ())
    return {**faults, _FLOOR: (_FLOOR, ())}


def _betting(game: HouseGame, position: Position) -> list[Move]:
    return [move for move in game.moves(position) if move.bet and move.amounts[0]]


def _draw_topic(street: int) -> str:
    return f"{_THROWN}_on_draw_{street + 1}"


def _opening(request: Request, call: str, faulty: bool) -> tuple[Deal, Json]:
    game, chance = house_game(request.game), request.chance
    deal, seat = deal_house(request._replace(topic=None), request.seats or _SEATS)
    bets = opening_bets(game.wagers, deal.played.stakes["bets"][seat][game.base])
    dealt = Deal(game, request.rules, deal.played.up_to(0))
    if call == _COUNT:
        cards = game.hand_size + faulty * chance.choice((-1, 1))
        return dealt, {"seat": seat, "scene": "cards", "bets": {}, "cards": cards}
    if faulty:
        odd = chance.choice(list(bets))
        chips = [chip for chip in request.rules.house.rack if chip % 100 == 0][:2] or request.rules.house.rack
        chip = chance.choice(chips)
        bets[odd] += chip if bets[odd] <= chip or chance.one_in(2) else -chip
    return dealt, {"seat": seat, "scene": "bets", "bets": bets, "cards": 0}


def _move(request: Request, streets: Sequence[int], call: str) -> tuple[Deal, Json]:
    game, chance = house_game(request.game), request.chance
    turns: list[tuple[int, int, list[Move]]] = []
    while not turns:
        deal, _ = deal_house(request._replace(topic=None), request.seats or _SEATS)
        for moment, round_ in enumerate(replay_stepwise(game, deal.played, request.rules)):
            if round_.turn and (position := round_.position(round_.turn.seat)).street in streets:
                turns.append((moment, round_.turn.seat, _betting(game, position)))
    moment, seat, moves = chance.choice(turns)
    move, allowed = chance.choice(moves), [move.amounts[0] for move in moves]
    amount, most = move.amounts[0], move.cards[-1]
    if call == _SHORT:
        # Short by a chip or two, or by a whole Ante where a multiple of it is due.
        base, rack = deal.played.stakes["bets"][seat][game.base], request.rules.house.rack
        amounts = {payable(max(0, amount - less), rack) for less in (1_00, 5_00, 10_00, base)} - {0, *allowed}
        amount = chance.choice(sorted(amounts) or [amount])
    cards = most + 1 if call == _THROWN else max(chance.below(most + 1), chance.below(most + 1))
    detail = {"seat": seat, "scene": "move", "bets": {move.bet: amount}, "cards": cards}
    return Deal(game, request.rules, deal.played.up_to(moment)), detail


def _payout(request: Request, over: bool) -> tuple[Deal, Json]:
    """A big hand, with bets that bring its winnings close to the floor's limit, on the side asked for."""
    game, chance, house = house_game(request.game), request.chance, request.rules.house
    limit = house.floor_call or 0
    amounts = sorted({house.table_minimum, house.table_maximum, *(likely_amount(house, chance) for _ in range(8))})
    amounts = [amount for amount in amounts if payable(amount, house.rack) == amount] or [house.rack[0]]
    nearest: tuple[bool, Cents, Deal] | None = None
    for trap in chance.shuffled(list(game.traps)[:_BIG_HANDS]):
        played = deal_house(request._replace(topic=trap), 1)[0].played
        for amount in amounts if over else amounts[::-1]:
            stakes = {"bets": [dict.fromkeys(played.stakes["bets"][0], amount)]}
            deal = Deal(game, request.rules, replace(played, stakes=stakes))
            settlement = adjusted(house_round(deal).settlement(0), house)
            if fits := needs_floor(settlement, house) == over:
                break
        gap = abs(settlement.winnings - limit)
        if nearest is None or (not fits, gap) < nearest[:2]:
            nearest = (not fits, gap, deal)
        if fits and gap < limit // 2:
            break
    assert nearest
    return nearest[2], {"seat": 0, "scene": "payout"}


def _cards(count: int) -> str:
    return f"{count} card{'s' * (count != 1)}"
