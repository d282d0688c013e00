"""How large a Raise may be. It depends on the hand, which the dealer sees only at the end."""

from casino_trainer.core.cards import Cards
from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.house.mishap import Mishap, MishapMoment
from casino_trainer.engine.views import Panel, seat_name
from casino_trainer.engine.wagers import Position
from casino_trainer.games.high_card_flush.flushes import NUMBERS, by_suit

_MOST_BY_SUITED = {5: 2, 6: 3, 7: 3}
_IN_WORDS = {1: "equal to the Ante", 2: "up to twice the Ante", 3: "up to three times the Ante"}
LIMITS = Panel("Raise", (("2 to 4 suited", "1× Ante"), ("5 suited", "up to 2×"), ("6 or 7 suited", "up to 3×")))


def most_antes(hand: Cards) -> int:
    """With no cards, the most that any hand may raise."""
    return _MOST_BY_SUITED.get(len(by_suit(hand)[0]), 1) if hand else max(_MOST_BY_SUITED.values())


def limit_in_words(hand: Cards, ante: Cents) -> str:
    most = most_antes(hand)
    return f"With {NUMBERS[len(by_suit(hand)[0])]} suited the Raise is {_IN_WORDS[most]}: {dollars(most * ante)}."


def _limit_at(seat: int, position: Position) -> MishapMoment:
    hand, ante = position.hand, position.bets["ante"]
    return MishapMoment(
        0, seat, f"{seat_name(seat)}: {limit_in_words(hand, ante)}", "raise", most_antes(hand) * ante
    )


OVER_THE_LIMIT = Mishap(
    "raise_too_large",
    "A Raise may be too large for its hand. Count the suited cards as you open each seat, before you touch a bet.",
    "put_right",
    "Give back all that is over the limit, then settle the hand.",
    when_opened=_limit_at,
)
