"""How large a Play bet may be. It depends on the hand, which the dealer sees only at the end."""

from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.house.mishap import Mishap, MishapMoment
from casino_trainer.engine.views import seat_name
from casino_trainer.engine.wagers import Position
from casino_trainer.games.poker.four_card.game import MOST_ANTES, PLAY
from casino_trainer.games.poker.four_card.hands import PAIR_OF_ACES
from casino_trainer.games.poker.ranking.four_card import FourCardHand, best_four


def most_antes(hand: FourCardHand) -> int:
    return MOST_ANTES if hand >= PAIR_OF_ACES else 1


def limit_in_words(hand: FourCardHand, ante: Cents) -> str:
    most = most_antes(hand)
    limit = "may bet up to three Antes" if most > 1 else "is short of a pair of aces, and may bet one Ante only"
    return f"With {hand}, a player {limit}: {dollars(most * ante)}."


def _limit_at(seat: int, position: Position) -> MishapMoment:
    hand, ante = best_four(position.hand), position.bets["ante"]
    return MishapMoment(
        0, seat, f"{seat_name(seat)}: {limit_in_words(hand, ante)}", PLAY.name, most_antes(hand) * ante
    )


OVER_RAISE = Mishap(
    "over_raise",
    "A Play bet may be too large for its hand. Look for a pair of aces or better as you open each seat.",
    "put_right",
    "Give back all that is over the limit, then settle the hand.",
    when_opened=_limit_at,
)
