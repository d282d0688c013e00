"""Staging an irregularity in a round, or a moment that looks like one and is not."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from casino_trainer.core.cards import DECK
from casino_trainer.core.chance import Chance
from casino_trainer.core.chips import payable
from casino_trainer.core.money import Cents
from casino_trainer.engine import acts
from casino_trainer.engine.game import Json, replay_stepwise
from casino_trainer.engine.house import irregularities as kinds
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.house.irregularities import Sighting, betting_moves, most_thrown
from casino_trainer.engine.house.likely_bets import opening_bets
from casino_trainer.engine.house.mishap import Mishap
from casino_trainer.engine.house.procedure import Step
from casino_trainer.engine.table_rules import House
from casino_trainer.engine.wagers import BetResult, Position


class Staged(NamedTuple):
    actions: int  # how many have been played when it is seen
    sighting: Sighting

    @classmethod
    def from_data(cls, data: Json) -> Staged:
        return cls(data["actions"], Sighting.from_data(data))

    def to_data(self) -> dict[str, Any]:
        return {"actions": self.actions, **self.sighting.to_data()}


def irregularities_in(game: HouseGame) -> dict[str, str]:
    """By topic, each kind of irregularity that can arise in a game."""
    bets = opening_bets(game.wagers, 1_00)
    moves = [betting_moves(game, Position((), bets, street=street)) for street in range(len(game.streets))]
    draws = [
        street for street, each in enumerate(moves) if any(0 < move.cards[-1] < game.hand_size for move in each)
    ]
    arise = {
        kinds.UNEQUAL: len(bets) > 1,
        kinds.OUT_OF_LIMITS: True,
        kinds.SHORT: any(moves),
        kinds.NO_BET: draws,
        kinds.COUNT: game.hand_size and not game.dealt_face_up,
        kinds.EXPOSED: game.hand_size and not game.dealt_face_up,
        kinds.LATE: True,
        kinds.CAPPED: True,
        kinds.DISPUTED: True,
        **{mishap.kind: True for mishap in game.mishaps},
    }
    return {draw_topic(street): kinds.TOO_MANY for street in draws} | {kind: kind for kind in arise if arise[kind]}


def draw_topic(street: int) -> str:
    return f"{kinds.TOO_MANY}_on_draw_{street + 1}"


def stage(game: HouseGame, round_: HouseRound, topic: str, chance: Chance, *, faulty: bool = True) -> Staged | None:
    """A sighting on this topic in a finished round, if the round has a moment for one."""
    kind, house = irregularities_in(game)[topic], round_.rules.house
    if mishap := next((mishap for mishap in game.mishaps if mishap.kind == kind), None):
        return _mishap(round_, mishap, chance, faulty)
    if kind in (kinds.SHORT, kinds.NO_BET, kinds.TOO_MANY):
        moments = list(_moves(game, round_, topic, kind if faulty else "", chance))
        return chance.choice(moments) if moments else None
    if kind in (kinds.CAPPED, kinds.DISPUTED):
        won = [(seat, r) for seat in round_.seats for r in _bet_by_bet(round_, seat) if r.net > 0]
        if not (won := [(seat, r) for seat, r in won if r.wager.name in round_.position(seat).bets]):
            return None
        seat, result = chance.choice(won)
        capped = {result.wager.name: result.stake + _a_chip(house, chance)} if faulty else {}
        seen = Sighting(seat, "opened", capped) if kind == kinds.CAPPED else Sighting(seat, "paid", disputed=faulty)
        return Staged(len(round_.actions), seen)
    seat = chance.choice(round_.seats)
    placed: dict[str, Cents] = round_.table.stakes["bets"][seat]
    limited = [bet for bet in placed if game.wager(bet).limited]
    if not limited:
        return None
    if kind in (kinds.COUNT, kinds.EXPOSED, kinds.LATE):
        bet, chip = chance.choice([bet for bet in placed if not game.wager(bet).collected]), _a_chip(house, chance)
        late = {bet: placed[bet] + chip} if faulty and kind == kinds.LATE else {}
        cards = game.hand_size + (chance.choice((-1, 1)) if faulty and kind == kinds.COUNT else 0)
        return Staged(0, Sighting(seat, "cards", late, cards, exposed=faulty and kind == kinds.EXPOSED))
    main = list(opening_bets(game.wagers, 0)) or limited[:1]
    bets = {}
    if faulty and kind == kinds.UNEQUAL:
        odd, chip = chance.choice(main), _a_chip(house, chance)
        bets = {odd: placed[odd] + (chip if placed[odd] <= chip or chance.one_in(2) else -chip)}
    elif faulty:
        under = payable(house.table_minimum - 1_00, house.rack)
        over = payable(house.table_maximum, house.rack) + _a_chip(house, chance)
        bets = dict.fromkeys(main, under if under and chance.one_in(3) else over)
    return Staged(0, Sighting(seat, "bets", bets))


def interrupted(round_: HouseRound, steps: list[Step], staged: Staged, finding: kinds.Finding) -> list[Step]:
    """A round's steps with the call to the floor in them, then the ruling, and any void that follows."""
    if finding.kind == kinds.NOTHING_WRONG:
        return steps
    seat, ruling = staged.sighting.seat, kinds.ruling_on(finding.kind, round_.rules.house, round_.game.mishaps)
    noticed = _noticed_at(round_, steps, staged)
    rank = steps[noticed].rank if noticed < len(steps) else len(steps)
    stop = [
        Step(acts.CallFloor(seat, finding.kind), rank - 0.6, duty=True),
        Step(acts.Announce(acts.FLOOR, kinds.RULING_CALL, ruling.name, finding.rule), rank - 0.4, duty=True),
    ]
    before, after = steps[:noticed], steps[noticed:]
    for step in after:
        step.earliest = None if step.earliest is None else max(step.earliest, rank)
    if staged.sighting.over_hands_limit:  # a dealer may well call the hand first, and only then see the bet
        for step in takewhile(lambda step: isinstance(step.act, acts.Announce), after):
            step.earliest = stop[0].rank
    voided = {"void_round": list(round_.seats), "void_hand": [seat]}.get(ruling.name, [])
    if voided:
        after = [step for step in after if step.act.seat != seat] if len(voided) < len(round_.seats) else []
    for each in voided:
        later = {s.act.bet: s.act.amount for s in before if isinstance(s.act, acts.PlaceBet) and s.act.seat == each}
        given_back = (acts.ReturnBet(each, *bet) for bet in (round_.table.stakes["bets"][each] | later).items())
        stop += [Step(act, rank - 0.2) for act in (*given_back, acts.Muck(each), acts.Decide(each, "Void"))]
    if voided and not after:
        stop += [Step(acts.Muck(place), rank - 0.2) for place in round_.table.shared]
    return [*before, *stop, *after]


def _noticed_at(round_: HouseRound, steps: list[Step], staged: Staged) -> int:
    """The place of the first duty that must not be done until the floor has ruled."""
    seat, scene, made = staged.sighting.seat, staged.sighting.scene, [step.act for step in steps]
    settles = [place for place, act in enumerate(made) if isinstance(act, acts.SettleBet) and act.seat == seat]
    seen = 0
    if scene == "cards":
        seen = 1 + next(
            place for place, act in enumerate(made) if isinstance(act, acts.DealCards | acts.Spin | acts.Roll)
        )
    elif scene == "move":
        seen = [place for place, act in enumerate(made) if isinstance(act, acts.Decide)][staged.actions]
    elif staged.sighting.over_hands_limit:
        seen = 1 + next(
            place for place, act in enumerate(made) if isinstance(act, acts.TurnUp) and act.seat == seat
        )
    elif scene == "opened":
        capped = (place for place in settles if getattr(made[place], "bet", "") in staged.sighting.bets)
        seen = next(capped, settles[-1])  # bets that are summed are paid last, under another name
        while isinstance(made[seen - 1], acts.SettleBet | acts.CallFloor) and made[seen - 1].seat == seat:
            seen -= 1
    elif scene == "mishap":
        seen = 1 + next(place for place, act in enumerate(made) if act is round_.acts[staged.sighting.after])
    elif scene == "paid":
        seen = settles[-1] + 1
    return next((place for place in range(seen, len(steps)) if steps[place].duty), len(steps))


def _moves(game: HouseGame, finished: HouseRound, topic: str, kind: str, chance: Chance) -> Iterator[Staged]:
    """Each bet that a player made after the deal, spoilt in this way."""
    for moment, round_ in enumerate(replay_stepwise(game, finished.transcript(), finished.rules)):
        if not (turn := round_.turn):
            return
        action, position = finished.actions[moment], round_.position(turn.seat)
        move = turn.move(action.kind)
        if not (move.bet and move.amounts[0]) or (
            topic.startswith(kinds.TOO_MANY) and topic != draw_topic(position.street)
        ):
            continue
        amount, cards = move.amounts[0], len(action.cards)
        if kind == kinds.SHORT:
            # Short by a chip or two, or by a whole Ante where a multiple of it is due.
            allowed = {other.amounts[0] for other in betting_moves(game, position)}
            amount = min(allowed) if game.wager(move.bet).ranged else amount
            less = (1_00, 5_00, 10_00, position.bets[game.base])
            if not (
                short := {payable(max(0, amount - each), round_.rules.house.rack) for each in less} - {0, *allowed}
            ):
                continue
            amount = chance.choice(sorted(short))
        cards = most_thrown(game, position) + 1 if kind == kinds.TOO_MANY else cards
        yield Staged(moment, Sighting(turn.seat, "move", {move.bet: 0 if kind == kinds.NO_BET else amount}, cards))


def _mishap(round_: HouseRound, mishap: Mishap, chance: Chance, faulty: bool) -> Staged | None:
    if mishap.when_opened:
        if not (live := [seat for seat in round_.seats if not round_.position(seat).folded]):
            return None
        position = round_.position(seat := chance.choice(live))
        limit = mishap.when_opened(seat, position)
        over = {limit.bet: limit.amount + position.bets[round_.game.base]} if faulty else {}
        return Staged(len(round_.actions), Sighting(seat, "opened", over, mishap=mishap.kind))
    if not (openings := list(mishap.find(round_.acts))):
        return None
    opening = chance.choice(openings)
    seen = Sighting(opening.seat, "mishap", mishap=mishap.kind, after=opening.after)
    if faulty and opening.bet:
        seen = seen._replace(bets={opening.bet: opening.amount + _a_chip(round_.rules.house, chance)})
    elif faulty:
        unseen = [card for card in DECK if card not in round_.shuffler.dealt]
        seen = seen._replace(extra=str(chance.choice(unseen or DECK)))
    return Staged(len(round_.actions), seen)


def _bet_by_bet(round_: HouseRound, seat: int) -> Sequence[BetResult]:
    paid = round_.as_paid(seat).results
    return round_.settlement(seat).results if any(result.wager.summed for result in paid) else paid


def _a_chip(house: House, chance: Chance) -> Cents:
    return chance.choice([chip for chip in house.rack if chip % 100 == 0][:3] or house.rack)
