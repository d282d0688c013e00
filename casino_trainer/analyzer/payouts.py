"""A game's own settlement, asked about readings instead of cards and in units of the base bet."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction

from casino_trainer.analyzer.solver import BetAnalysis, Outcome, ValuedAction
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.likely_bets import opening_bets
from casino_trainer.engine.house.moves import bets_after
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Placed, Position, Reading

Bets = tuple[tuple[str, int], ...]  # the main bets on the table, in base bets


class Payouts:
    def __init__(self, game: HouseGame, table: PayTable) -> None:
        self.game, self.table = game, table
        self.opening: Bets = tuple(opening_bets(game.wagers, 1).items())
        self._any_reading = {call.name: call.options[0] for call in game.calls}
        self._main = [wager.name for wager in game.wagers if wager.placed is not Placed.SIDE]
        self._moves: dict[tuple[Bets, int], dict[str, Bets]] = {}

    def bets_of(self, position: Position) -> Bets:
        base = position.bets[self.game.base]
        return tuple((bet, position.bets[bet] // base) for bet in self._main if bet in position.bets)

    def moves(self, bets: Bets, street: int) -> Mapping[str, Bets]:
        """The bets that each kind of move leaves, the most money first: that one is played among equals."""
        if (bets, street) not in self._moves:
            moves = self.game.moves(Position((), dict(bets), street=street))
            after = {move.kind: tuple(bets_after(dict(bets), move).items()) for move in moves}
            self._moves[bets, street] = dict(sorted(after.items(), key=lambda item: -wagered(item[1])))
        return self._moves[bets, street]

    def net(self, bets: Bets, reading: Reading, *, folded: bool = False) -> Fraction:
        position = Position((), dict(bets), folded)
        return self.game.settle(position, self.table, {**self._any_reading, **reading}).exact

    def offers(self, side_bet: str) -> bool:
        """A table may leave a side bet out."""
        return side_bet in self.table.sections

    def side_bet(self, bet: str, fact: str, hands: Mapping[str, int]) -> BetAnalysis:
        """A bet that one fact of the reading decides, given how many hands fall on each line."""
        total = sum(hands.values())
        return BetAnalysis(
            tuple(
                Outcome(line, self.net(((bet, 1),), {fact: line}), Fraction(count, total))
                for line, count in hands.items()
            )
        )


def wagered(bets: Bets) -> int:
    return sum(amount for _, amount in bets)


def best_first(options: Iterable[ValuedAction]) -> list[ValuedAction]:
    return sorted(options, key=lambda option: option.value, reverse=True)


def main_bet(endings: Iterable[tuple[str, Fraction, Bets, int]]) -> BetAnalysis:
    """From each way that a round can end: its name, net, bets and number of deals."""
    deals: defaultdict[tuple[str, Fraction], int] = defaultdict(int)
    staked = 0
    for name, net, bets, count in endings:
        deals[name, net] += count
        staked += count * wagered(bets)
    total = sum(deals.values())
    outcomes = (Outcome(name, net, Fraction(count, total)) for (name, net), count in deals.items() if count)
    return BetAnalysis(tuple(sorted(outcomes, key=lambda outcome: -outcome.net)), Fraction(staked, total))
