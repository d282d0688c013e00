"""The acts in hand as prompts, so that they take the same keys as in every drill, and where each is made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from casino_trainer.core.chips import Stack
from casino_trainer.engine import acts
from casino_trainer.engine.house.commission import COLLECT_COMMISSION, Commission
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.house.irregularities import Sighting
from casino_trainer.engine.views import Spot, TablePart, TableView
from casino_trainer.engine.wagers import Placed
from casino_trainer.training.dealing.dealer_moves import DealerMove, move_for
from casino_trainer.training.dealing.faults import Fault
from casino_trainer.training.dealing.referee import Referee
from casino_trainer.training.display import Offer
from casino_trainer.training.prompts import (
    PUSH,
    TAKE_HALF,
    Amount,
    Answer,
    Choice,
    Option,
    PickCards,
    Prompt,
    Ruling,
    call_prompt,
    cards_prompt,
)
from casino_trainer.training.question import Deal


@dataclass(frozen=True)
class ActsInHand:
    deal: Deal
    seat: int | None
    prompts: tuple[Prompt, ...]
    moves: dict[str, DealerMove]  # the right ones, by prompt
    guided: bool = True
    heading: str = ""

    @classmethod
    def of(cls, deal: Deal, referee: Referee, in_hand: Sequence[acts.Act]) -> Self:
        prompts = tuple(_prompt(referee, act) for act in in_hand)
        moves = {prompt.name: move_for(act) for prompt, act in zip(prompts, in_hand, strict=True)}
        return cls(deal, in_hand[0].seat, prompts, moves)

    def key(self) -> Answer:
        return {name: move.value for name, move in self.moves.items()}

    def move(self, name: str, value: Any) -> DealerMove:
        right = self.moves[name]
        if isinstance(value, list):
            return right._replace(value=" ".join(value))
        return right._replace(value=int(value) if right.verb == "draw" else value)


def beside_what_was_due(referee: Referee, fault: Fault, move: DealerMove) -> Offer | None:
    """A wrong call, count or amount in a box, as quick settling shows one. None for an act out of turn."""
    act, due = fault.step.act, move_for(fault.step.act)
    if move.aim != due.aim or due.value is None:
        return None
    prompt = _prompt(referee, act)
    given, right = (
        prompt.spell(
            str(value).split() if isinstance(prompt, PickCards) else str(value) if due.verb == "draw" else value
        )
        for value in (move.value, due.value)
    )
    return Offer("", f"Answer: {right}", caption=f"✗ {prompt.label} · yours: {given}", tone="wrong", stretch=6)


def _prompt(referee: Referee, act: acts.Act) -> Prompt:
    game = referee.round.game
    if isinstance(act, acts.Announce):
        return cards_prompt(act.call) if act.call.picks else call_prompt(act.call)
    if isinstance(act, Commission):
        return Amount(act.name, "Commission")
    if isinstance(act, acts.SettleBet | acts.ReturnBet):
        wager = game.wager(act.bet)
        spots = referee.view().seats[act.seat or 0].spots  # as they lie, so that a capped bet shows here too
        stake = 0 if wager.placed is Placed.NEVER else sum(spot.amount for spot in spots if spot.name == act.bet)
        return Ruling(act.bet, wager.label, stake, wager.surrenders)
    counts = (Option(str(n), f"Replace {n}" if n else "Stands pat", str(n)) for n in range(game.hand_size + 1))
    return Choice("count", "Discards", tuple(counts))


def marked(view: TableView, referee: Referee, fault: Fault, move: DealerMove) -> TableView:
    """The table as it was when a fault was made, with what was due pointed out."""
    act, round_ = fault.step.act, referee.round
    if isinstance(act, acts.SettleBet) and act.seat is not None and fault.area == "money":
        paid = move.value if isinstance(move.value, int) else 0
        view = view.with_spot(act.seat, _spot_of(view, round_, move)._replace(paid=paid, due=max(act.net, 0)))
    if isinstance(act, acts.SettleBet | acts.Announce) and fault.area in ("money", "reading"):
        number = act.seat or 0
        view = round_.game.explain_cards(view, number, round_.position(number), round_.rules.pays)
    if referee.staged and referee.finding and fault.kind == f"{referee.finding.kind}_missed":
        return view._replace(highlights=_where_to_look(referee.staged.sighting))
    return view._replace(highlights=(part_for(act),) if fault.kind != "false_alarm" else ())


def _where_to_look(seen: Sighting) -> tuple[TablePart, ...]:
    if seen.extra:
        return (TablePart("zone"),)
    if seen.bets and not (seen.scene == "move" and seen.cards):
        return tuple(TablePart("spot", seen.seat, bet) for bet in seen.bets)
    return (TablePart("seat", seen.seat),)


def with_chips_paid(view: TableView, laid: Mapping[tuple[int | None, str], Stack]) -> TableView:
    """Each payout in the very chips that were picked for it, by seat and bet."""
    for (number, bet), chips in laid.items():
        if number is not None:
            seat = view.seats[number]
            spots = (
                s._replace(paid_chips=chips) if (s.name, s.paid) == (bet, sum(chips)) else s for s in seat.spots
            )
            view = view.with_seat(number, seat._replace(spots=tuple(spots)))
    return view


def as_left(view: TableView, round_: HouseRound, move: DealerMove) -> Spot:
    """A bet as this move leaves it, rightly or not. `view` is the table before the move."""
    spot = _spot_of(view, round_, move)
    if isinstance(move.value, int):
        return spot._replace(paid=move.value)
    if move.value == PUSH:
        return spot._replace(note="Push")
    return spot._replace(amount=spot.amount // 2 if move.value == TAKE_HALF else 0)


def _spot_of(view: TableView, round_: HouseRound, move: DealerMove) -> Spot:
    """An award has no spot until something is paid on it."""
    award = Spot(move.name, round_.game.wager(move.name).label, bonus=True)
    return next((spot for spot in view.seats[move.seat or 0].spots if spot.name == move.name), award)


def part_for(act: acts.Act) -> TablePart:
    """Where on the table an act is made."""
    match act:
        case acts.CloseBetting():
            return TablePart("spot")
        case acts.DealCards():
            return TablePart("shuffler")
        case acts.ServeDraw():
            return TablePart("discards" if act.thrown else "hand", act.seat)
        case acts.SettleBet() | acts.ReturnBet():
            return TablePart("spot", act.seat, act.bet)
        case acts.Mark():
            return TablePart("marker")
        case acts.Chore(task=acts.PAY_ENVY):
            return TablePart("placard", name="Envy")
        case Commission():
            return TablePart("commission", act.seat)
        case acts.Chore() if act.task is COLLECT_COMMISSION:
            return TablePart("commission")
        case acts.Chore():
            return TablePart(act.task.part or "rack")
        case acts.CallFloor():
            return TablePart("seat", act.seat)
    return TablePart("zone") if act.seat is None else TablePart("hand", act.seat)
