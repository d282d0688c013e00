"""How a round can end, what each ending nets, and which of two equal plays is preferred."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from casino_trainer.analyzer.solver import Outcome
from casino_trainer.core.cards import Cards
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Position
from casino_trainer.games.double_draw.rules import WINNING_LINES, line_of

ENDINGS = (*WINNING_LINES, "loss", "fold_second", "fold_first")
LOSS, FOLD_SECOND, FOLD_FIRST = range(len(WINNING_LINES), len(ENDINGS))
UNSEEN = 49  # cards that the player has not seen after the deal

_ENDING_OF_LINE = {line: ending for ending, line in enumerate(WINNING_LINES)}
_DIGIT = 6  # bits that hold a count of cards
STAND_BONUS = 1 << _DIGIT * (LOSS + 1)
_NET_BONUS = STAND_BONUS << 1


def ending_of(hand: Cards) -> int:
    return _ENDING_OF_LINE.get(line_of(hand), LOSS)


class Pays:
    """Each ending's net and stake, in Antes, as the settlement code gives them."""

    def __init__(self, game: HouseGame, table: PayTable) -> None:
        bets = [wager.name for wager in game.wagers]
        endings = [(line, bets, False) for line in (*WINNING_LINES, "high_card")]
        endings += [("high_card", bets[:-1], True), ("high_card", bets[:-2], True)]
        self.nets = tuple(
            game.settle(Position((), dict.fromkeys(placed, 1), folded), table, {"hand": line}).exact
            for line, placed, folded in endings
        )
        self.stakes = tuple(len(placed) for _, placed, _ in endings)
        self.scale = lcm(*(net.denominator for net in self.nets))
        self.scaled_nets = tuple(int(net * self.scale) for net in self.nets)
        # Summed over the cards that may come, with STAND_BONUS for standing pat, these order the second draw's
        # plays: by value; then standing, drawing, folding; then by the chance of the highest hand.
        ties = [1 << _DIGIT * (LOSS - ending) for ending in range(LOSS)] + [0, 0, 0]
        self.sort_keys = tuple(net * _NET_BONUS + tie for net, tie in zip(self.scaled_nets, ties, strict=True))

    def value(self, ways: Sequence[int]) -> Fraction:
        """The expected net, given the number of ways to reach each ending."""
        return Fraction(sum(map(int.__mul__, ways, self.scaled_nets, strict=True)), self.scale * sum(ways))

    def outcomes(self, ways: Sequence[int]) -> tuple[Outcome, ...]:
        total = sum(ways)
        return tuple(
            Outcome(name, net, Fraction(count, total))
            for name, net, count in zip(ENDINGS, self.nets, ways, strict=True)
            if count
        )


def certain(ending: int, ways: int = 1) -> list[int]:
    return [ways * (other == ending) for other in range(len(ENDINGS))]
