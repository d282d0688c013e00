"""What a trainee does at the table, in the form that the log stores, and each of the dealer's acts in words."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Self

from casino_trainer.core.cards import cards_in_words
from casino_trainer.engine import acts
from casino_trainer.engine.house.commission import Commission
from casino_trainer.engine.house.game_rules import GameRules
from casino_trainer.engine.house.phases import DealSeats, Street
from casino_trainer.engine.views import seat_name
from casino_trainer.training.prompts import PUSH, ruling_for

type Verb = Literal[
    "close", "deal", "draw", "turn", "open", "call", "settle", "clear", "floor", "task", "commission"
]


class DealerMove(NamedTuple):
    verb: Verb
    seat: int | None = None
    name: str = ""  # of the call or the bet
    value: str | int | None = None  # the count, what was called, or the ruling on the bet

    @property
    def aim(self) -> tuple[Verb, int | None, str]:
        """What it is meant to do, whether or not it is done rightly."""
        return self.verb, self.seat, self.name

    def to_data(self) -> list[Any]:
        if self.value is not None:
            return list(self)
        return list(self[:3]) if self.name else [part for part in self[:2] if part is not None]

    @classmethod
    def from_data(cls, data: Sequence[Any]) -> Self:
        return cls(*data)


def move_for(act: acts.Act) -> DealerMove:
    """The one right way to make one of the dealer's acts."""
    match act:
        case acts.CloseBetting():
            return DealerMove("close")
        case acts.DealCards():
            return DealerMove("deal")
        case acts.ServeDraw():
            return DealerMove("draw", act.seat, "count", len(act.thrown))
        case acts.TurnUp():
            return DealerMove("turn") if act.seat is None else DealerMove("open", act.seat)
        case acts.Announce():
            return DealerMove("call", act.seat, act.call.name, act.value)
        case acts.SettleBet():
            return DealerMove("settle", act.seat, act.bet, ruling_for(act.net, act.half))
        case acts.ReturnBet():
            return DealerMove("settle", act.seat, act.bet, PUSH)
        case acts.Muck():
            return DealerMove("clear")
        case acts.Chore():
            return DealerMove("task", name=act.task.name)
        case Commission():
            return DealerMove("commission", act.seat, act.name, act.amount)
    return DealerMove("floor")


def shares_cards(game: GameRules) -> bool:
    """Whether there can be cards to turn up that are no player's."""
    return not all(isinstance(phase, DealSeats | Street) for phase in game.phases)


def instruction(act: acts.Act, game: GameRules) -> str:
    """What to do, without its answer: `settle seat 3's Bonus`."""
    who = seat_name(act.seat).lower() if act.seat is not None else f"the {act.place}"
    match act:
        case acts.CloseBetting():
            return "check every bet, and close the betting"
        case acts.DealCards():
            return "deal"
        case acts.ServeDraw():
            return f"see {who}'s bet, count the discards and replace them"
        case acts.TurnUp(int()):
            return f"open {who}'s hand"
        case acts.TurnUp():
            return f"turn up {cards_in_words(len(act.cards))} for {who}"
        case acts.Announce():
            return act.call.instruction or f"call {who}'s {'hand' if act.seat is None else act.call.label.lower()}"
        case acts.SettleBet():
            return f"settle {who}'s {game.wager(act.bet).called}"
        case acts.ReturnBet():
            return f"push {who}'s {game.wager(act.bet).called} back"
        case acts.Muck(int()):
            return f"clear {who}'s cards"
        case acts.Muck():
            return "clear the last cards"
        case acts.Chore():
            return act.task.instruction
        case Commission():
            return f"collect what {who} owes" if act.collects else f"mark the commission on {who}'s win"
    return "call the floor"
