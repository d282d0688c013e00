"""An irregularity that only one game can have, such as a double for too much. `staging` puts it in a round."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from casino_trainer.core.money import Cents
from casino_trainer.engine.acts import Act
from casino_trainer.engine.wagers import Position


class MishapMoment(NamedTuple):
    """A moment at which it could happen: a bet could be too large, or a shared hand could get a card too many."""

    after: int  # the place of an act among the round's
    seat: int
    rule: str  # what is allowed there
    bet: str = ""
    amount: Cents = 0  # the most that the bet may be
    card_to: str = ""


type Finder = Callable[[Sequence[Act]], Iterable[MishapMoment]]


class Mishap(NamedTuple):
    kind: str
    warning: str  # for a lesson
    ruling: str  # one of those in `irregularities.RULING_CALL`
    ruled: str  # in the floor's words
    find: Finder = lambda _: ()
    # In place of `find`, for a bet whose limit depends on cards that the dealer sees only when the hand is opened.
    when_opened: Callable[[int, Position], MishapMoment] | None = None
