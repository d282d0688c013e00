"""Best play where five cards come one by one, with no dealer's hand.

A flush takes all five, so a holding is just its ranks and whether they share a suit. Holdings with the same
ways to go on share one node of the tree, which leaves a few hundred nodes to value in exact fractions.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from math import perm
from typing import NamedTuple

from casino_trainer.analyzer.payouts import Bets, Payouts, best_first, main_bet, wagered
from casino_trainer.analyzer.solver import BetAnalysis, ValuedAction
from casino_trainer.core.cards import RANKS
from casino_trainer.engine.game import Action
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Position
from casino_trainer.games.poker.hands import suited
from casino_trainer.games.poker.ranking.high import rank_ranks
from casino_trainer.games.poker.stud import StudGame


class Holding(NamedTuple):
    ranks: tuple[int, ...]  # in order
    suited: bool


StudDecision = tuple[Holding, Bets]  # a decision
StudPolicy = Callable[[Holding, Bets], str]
_Node = int | str  # a place in the list of nodes, or the line of a finished hand


class StudTree(Payouts):
    game: StudGame

    def __init__(self, game: StudGame, table: PayTable) -> None:
        super().__init__(game, table)
        self._places: dict[frozenset[tuple[_Node, int]], int] = {}
        self._next_nodes: list[Mapping[_Node, int]] = []
        self._node, self._values, self._paid = cache(self._find_node), cache(self._find_values), cache(self._pay)

    def values(self, holding: Holding, bets: Bets) -> Mapping[str, Fraction]:
        """What each kind of move is worth, with best play afterwards."""
        return self._values(self._node(holding), bets, len(holding.ranks))[0]

    def best(self, holding: Holding, bets: Bets) -> str:
        return self._values(self._node(holding), bets, len(holding.ranks))[1]

    def decision_at(self, position: Position) -> StudDecision:
        cards = position.hand + position.board
        return Holding(tuple(sorted(card.rank for card in cards)), suited(cards)), self.bets_of(position)

    def advise(self, position: Position, *, outcomes: bool = False) -> Sequence[ValuedAction]:
        decision = self.decision_at(position)

        def starting_with(kind: str) -> StudPolicy:
            return lambda holding, bets: kind if holding == decision[0] else self.best(holding, bets)

        return best_first(
            ValuedAction(
                Action(kind), value, self.follow(starting_with(kind), {decision: 1})[0].outcomes if outcomes else ()
            )
            for kind, value in self.values(*decision).items()
        )

    def follow(
        self, play: StudPolicy, start: Mapping[StudDecision, int] | None = None
    ) -> tuple[BetAnalysis, list[Counter[StudDecision]]]:
        """What comes of a way of playing, and the ordered deals that reach each decision on each street."""
        streets = [Counter(start or self.first_decisions())]
        endings: Counter[tuple[_Node, Bets]] = Counter()
        while decisions := streets[-1]:
            streets.append(Counter())
            for (holding, bets), deals in decisions.items():
                kind, seen = play(holding, bets), len(holding.ranks)
                after = self.moves(bets, seen - self.game.hand_size)[kind]
                if kind == "fold":
                    endings["fold", after] += deals * perm(52 - seen, 5 - seen)
                elif seen == 4:
                    for line, ways in self._next_nodes[int(self._node(holding))].items():
                        endings[line, after] += deals * ways
                else:
                    for following, ways in _next_cards(holding):
                        streets[-1][following, after] += deals * ways
        analysis = main_bet(
            (_name(str(line), bets), self._paid(line, bets), bets, deals) for (line, bets), deals in endings.items()
        )
        return analysis, streets[:-1]

    def first_decisions(self) -> dict[StudDecision, int]:
        holdings = Counter({Holding((rank,), True): 4 for rank in RANKS})
        for _ in range(self.game.hand_size - 1):
            before, holdings = holdings, Counter()
            for holding, deals in before.items():
                for following, ways in _next_cards(holding):
                    holdings[following] += deals * ways
        return {(holding, self.opening): deals for holding, deals in holdings.items()}

    def _find_node(self, holding: Holding) -> _Node:
        if len(holding.ranks) == 5:
            return self.game.line_of(rank_ranks(*holding))
        next_nodes: Counter[_Node] = Counter()
        for following, ways in _next_cards(holding):
            next_nodes[self._node(following)] += ways
        place = self._places.setdefault(frozenset(next_nodes.items()), len(self._next_nodes))
        if place == len(self._next_nodes):
            self._next_nodes.append(next_nodes)
        return place

    def _find_values(self, node: _Node, bets: Bets, seen: int) -> tuple[dict[str, Fraction], str]:
        values = {}
        for kind, after in self.moves(bets, seen - self.game.hand_size).items():
            if kind == "fold":
                values[kind] = self._paid(kind, after)
            else:
                next_nodes = self._next_nodes[int(node)].items()
                total = sum((self._worth(each, after, seen + 1) * ways for each, ways in next_nodes), Fraction())
                values[kind] = total / (52 - seen)
        return values, max(values, key=values.__getitem__)

    def _worth(self, node: _Node, bets: Bets, seen: int) -> Fraction:
        if seen == 5:
            return self._paid(node, bets)
        values, best = self._values(node, bets, seen)
        return values[best]

    def _pay(self, line: _Node, bets: Bets) -> Fraction:
        return self.net(bets, {"hand": str(line)}, folded=line == "fold")


def _next_cards(holding: Holding) -> Iterator[tuple[Holding, int]]:
    for rank in RANKS:
        ranks, left = tuple(sorted((*holding.ranks, rank))), 4 - holding.ranks.count(rank)
        if holding.suited and left == 4:
            yield Holding(ranks, True), 1
            left -= 1
        if left:
            yield Holding(ranks, False), left


def _name(line: str, bets: Bets) -> str:
    units = wagered(bets)
    return f"{line}_on_{units}_unit{'s' if units > 1 else ''}"
