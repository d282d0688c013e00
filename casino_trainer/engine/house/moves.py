"""The moves that several house games offer."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from casino_trainer.core.money import Cents, dollars, shows_currency
from casino_trainer.engine.game import Move

FOLD = Move("fold", "Fold", "F")


@shows_currency
@lru_cache(maxsize=1024)
def bet_move(kind: str, verb: str, key: str, bet: str, amount: Cents) -> Move:
    return Move(kind, f"{verb} {dollars(amount)}", key, amounts=range(amount, amount + 1), bet=bet)


@shows_currency
@lru_cache(maxsize=1024)
def times_ante(bet: str, ante: Cents, *multiples: int) -> tuple[Move, ...]:
    return tuple(bet_move(f"bet_{times}x", f"Bet {times}×,", str(times), bet, times * ante) for times in multiples)


def spell_range(sizes: Sequence[Cents]) -> str:
    """The amounts that a ranged bet may be, given those of its moves in order."""
    return f"from {dollars(sizes[0])} to {dollars(sizes[-1])}" if len(sizes) > 1 else dollars(sizes[0])


def bets_after(bets: Mapping[str, Cents], move: Move) -> Mapping[str, Cents]:
    if not move.bet:
        return bets
    return {bet: amount for bet, amount in {**bets, move.bet: move.amounts[0]}.items() if amount}
