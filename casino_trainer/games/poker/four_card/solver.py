"""Best play in the four-card games: each of 134,459 hands, and each card that the dealer may show."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from math import comb, lcm
from typing import NamedTuple

import numpy as np

from casino_trainer.analyzer.arrays import Flags, Floats, Ints, remembered_arrays
from casino_trainer.analyzer.card_plays import costliest_by_line, first_that_fits, with_exceptions
from casino_trainer.analyzer.payouts import best_first
from casino_trainer.analyzer.rule_lists import FIRST_THAT_FITS, rule_list
from casino_trainer.analyzer.side_returns import side_analyses
from casino_trainer.analyzer.solver import Analysis, CardPlay, StrategyCard, ValuedAction
from casino_trainer.core.cards import RANKS, Card, Cards
from casino_trainer.core.progress import Progress, stage
from casino_trainer.engine.game import Action
from casino_trainer.engine.house.rigging import Policy
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Position
from casino_trainer.games.poker.four_card.dealer_hands import dealer_hands, ranked_hands
from casino_trainer.games.poker.four_card.game import MOST_ANTES, FourCardGame
from casino_trainer.games.poker.four_card.sweep import HELD, every_count_below, player_hands
from casino_trainer.games.poker.pit_rules import PLAYER_WINS_TIES
from casino_trainer.games.poker.solving.dealer_counts import suit_masks
from casino_trainer.games.poker.solving.rank_sets import MASKS, bits_in
from casino_trainer.games.poker.solving.showdowns import RESULTS, Endings, Showdowns, by_result, tally

_SECTION = "Five cards"
_CHUNK = 1 << 16  # decisions
_WORTH_SOLVING = 1500  # hands of a simulation, above which one sweep is quicker than advice on each
_SWEPT: dict[FourCardGame, Ints] = {}  # no pay table changes these counts


class Sights(NamedTuple):
    """What a strategy card may ask about some decisions: the best four cards, and the dealer's shown rank."""

    strength: Ints
    shown: Ints
    matched: Flags  # whether the player holds that rank


class _Decisions(NamedTuple):
    """Some of the game's decisions, whose hands are all on one line."""

    line: int
    hand: Ints
    card: Ints
    ways: Ints
    results: Ints
    best: Ints  # the move
    regret: Callable[[], Floats]  # [move, decision], in Antes


class FourCardSolver(ABC):
    notes: tuple[str, ...]

    def __init__(self, game: FourCardGame, table: PayTable) -> None:
        self._game, self._showdowns = game, Showdowns(game, table)
        moves = self._showdowns.moves(self._showdowns.opening, 0)
        self._moves = {kind: None if kind == "fold" else bets for kind, bets in moves.items()}
        self._shown = game.streets[0][1]
        self._total = comb(52 - HELD - self._shown, game.dealer_size - self._shown)

    @abstractmethod
    def conditions(self, sights: Sights) -> Mapping[str, Flags]:
        """What a card's lines may say, the simplest first."""

    def analyze(self, progress: Progress) -> Analysis:
        main = self._showdowns.analysis(self._endings(self._sweep(stage(progress, 0, 0.8)), lambda some: some.best))
        progress(1)
        return {"main": main, **side_analyses(self._game, self._showdowns.table)}

    def prepare(self, progress: Progress) -> None:
        dealer_hands(self._game.dealer_size)
        for bets in self._moves.values():
            self._showdowns.nets(bets)
        progress(1)

    def advise(self, position: Position, *, outcomes: bool = False) -> list[ValuedAction]:
        hand = self._game.rank(position.hand)
        limits = self._limits(np.array(bisect_left(ranked_hands(), hand))).tolist()
        below = dealer_hands(self._game.dealer_size).below(position.hand, position.dealer[: self._shown], limits)
        counts = np.zeros((len(self._game.lines), len(RESULTS)), np.int64)
        counts[self._game.lines.index(hand.line)] = self._results(below)
        allowed = list(self._moves.items())[MOST_ANTES - self._game.most_antes(hand) :]
        return best_first(self._showdowns.option(kind, {bets: counts}, outcomes=outcomes) for kind, bets in allowed)

    def best_play(self, hands: int, progress: Progress) -> Policy:
        if hands < _WORTH_SOLVING:
            return lambda position: self.advise(position)[0].action

        def work() -> tuple[Ints, Ints]:
            below = self._sweep(progress)
            best = np.zeros(below.shape[1:], np.int8)
            for some in self._decisions(below):
                best[some.hand, some.card] = some.best
            return player_hands().masks.astype(np.int16), best

        hand_masks, best = remembered_arrays("plays", self._showdowns.table, work)
        rows = dict(zip(zip(*hand_masks.T.tolist(), strict=True), range(len(best)), strict=True))
        actions = [Action(kind) for kind in self._moves]

        def play(position: Position) -> Action:
            masks = suit_masks(position.hand)
            ordered = sorted(masks, key=lambda mask: (mask.bit_count(), mask), reverse=True)
            card = sum(13 * ordered.index(masks[suit]) + rank - 2 for rank, suit in position.dealer[: self._shown])
            return actions[int(best.item(rows[tuple(ordered)], card))]

        return play

    def strategy_card(self, progress: Progress) -> StrategyCard:
        below = self._sweep(stage(progress, 0, 0.4))
        size = len(ranked_hands()) * 26
        regret, ways, examples = np.zeros((len(self._moves), size)), np.zeros(size), np.zeros((size, 2), np.int64)
        for some in self._decisions(below):
            rows = _sight_rows(some)
            regret += [np.bincount(rows, each * some.ways, size) for each in some.regret()]
            ways += np.bincount(rows, some.ways, size)
            examples[rows] = np.stack([some.hand, some.card], axis=1)
        progress(0.6)

        def example(row: int) -> Cards:
            position = self._position(*examples[met[row]])
            return (*position.hand, *position.dealer)

        met = np.flatnonzero(ways)
        conditions = self.conditions(Sights(met // 26, met // 2 % 13 + 2, met % 2 == 1))
        words = {kind: kind.replace("_", " ").replace("x", "×") for kind in self._moves}
        rules, deciding = rule_list(conditions, words, regret.T[met] / ways.sum(), ways[met] / ways.sum(), example)
        progress(0.7)
        suspects: list[tuple[float, int, int, int]] = []  # the loss, the card's line, the hand, the shown card
        rule_at = np.zeros(size, np.int64)
        rule_at[met] = deciding
        move_of = np.array([list(self._moves).index(rule.kind) for rule in rules])

        def by_card(some: _Decisions) -> Ints:
            lines = rule_at[_sight_rows(some)]
            lost = np.take_along_axis(some.regret(), move_of[lines][None], axis=0)[0]
            suspects.extend(
                (lost[at], lines[at], some.hand[at], some.card[at]) for at in costliest_by_line(lines, lost)
            )
            return move_of[lines]

        best, followed = (self._showdowns.value(self._endings(below, play)) for play in (lambda s: s.best, by_card))
        worst = {line: self._position(hand, card) for _, line, hand, card in sorted(suspects)}
        progress(1)
        card = StrategyCard({_SECTION: rules}, best - followed, (FIRST_THAT_FITS, *self.notes))
        return with_exceptions(card, self, worst.values())

    def card_play(self, card: StrategyCard, position: Position) -> CardPlay:
        strength = bisect_left(ranked_hands(), self._game.rank(position.hand))
        shown = position.dealer[0].rank if self._shown else RANKS[0]
        matched = any(each.rank == shown for each in position.hand)
        conditions = self.conditions(Sights(np.array([strength]), np.array([shown]), np.array([matched])))
        return first_that_fits(card, _SECTION, lambda text: bool(conditions[text][0]))

    def _limits(self, strength: Ints) -> Ints:
        """The dealer's hands to count: the lower, those no higher, and those that do not qualify.

        A game that pays a tie as a win has no qualifier, and needs only the second.
        """
        if self._game.on_a_tie == PLAYER_WINS_TIES:
            return np.array([strength + 1])
        qualifier = bisect_left(ranked_hands(), self._game.qualifier)
        return np.array([strength, strength + 1, np.full_like(strength, qualifier)])

    def _results(self, below: Ints) -> Ints:
        lower, at_most, short = below if len(below) > 1 else (below[0], below[0], 0 * below[0])
        return by_result(lower, at_most, short, self._total)

    def _sweep(self, progress: Progress) -> Ints:
        if (game := self._game) not in _SWEPT:
            limits = self._limits(player_hands().strength)
            _SWEPT[game] = every_count_below(game.dealer_size, limits, shown=bool(self._shown), progress=progress)
        return _SWEPT[game]

    def _decisions(self, below: Ints) -> Iterator[_Decisions]:
        players, cards = player_hands(), below.shape[2]
        lines = np.array([self._game.lines.index(hand.line) for hand in ranked_hands()])[players.strength]
        barred = np.array([MOST_ANTES - self._game.most_antes(hand) for hand in ranked_hands()])[players.strength]
        unheld = bits_in(MASKS) == 0
        for line, first in sorted(set(zip(lines.tolist(), barred.tolist(), strict=True))):
            prices, scale = self._prices(line, first)
            hands = np.flatnonzero((lines == line) & (barred == first))
            for some in np.array_split(hands, -(-len(hands) * cards // _CHUNK)):
                possible = unheld[players.masks[some]].reshape(len(some), -1) | (cards == 1)
                row, card = np.nonzero(possible[:, :cards])
                results = self._results(below[:, some[row], card])
                values = results.T.astype(prices.dtype) @ prices.T

                def regret(values: Floats = values, scale: int = scale) -> Floats:
                    return np.asarray((values.max(axis=1) - values.T) / (scale * self._total), np.float64)

                yield _Decisions(
                    line, some[row], card, players.ways[some[row]], results, values.argmax(axis=1), regret
                )

    def _prices(self, line: int, first: int) -> tuple[Floats, int]:
        """[move, result] in whole units, and how many make an Ante. Moves before the first are barred."""
        nets = [self._showdowns.nets(bets)[line] for bets in self._moves.values()]
        nets[:first] = [[self._showdowns.fold - 1] * len(RESULTS)] * first
        scale = lcm(*(net.denominator for row in nets for net in row))
        prices = [[int(net * scale) for net in row] for row in nets]
        exact = max(abs(price) for row in prices for price in row) * self._total < 2**53
        return np.array(prices, np.float64 if exact else object), scale

    def _endings(self, below: Ints, play: Callable[[_Decisions], Ints]) -> Endings:
        tallies = np.zeros((len(self._moves), len(self._game.lines), len(RESULTS)), np.int64)
        for some in self._decisions(below):
            tallies[:, some.line] += tally(play(some), some.results, len(self._moves), some.ways)
        return dict(zip(self._moves.values(), tallies, strict=True))

    def _position(self, hand: int, card: int) -> Position:
        suits, ranks = np.nonzero(bits_in(player_hands().masks[hand]))
        cards = sorted(map(Card, (ranks + 2).tolist(), (3 - suits).tolist(), strict=True), reverse=True)
        shown = (Card(int(card) % 13 + 2, 3 - int(card) // 13),) * self._shown
        return Position(tuple(cards), dict(self._showdowns.opening), dealer=shown)


def _sight_rows(some: _Decisions) -> Ints:
    """Each decision's `Sights`, as one number."""
    players, shown = player_hands(), some.card % 13
    matched = np.bitwise_or.reduce(players.masks, axis=1)[some.hand] >> shown & 1
    rows: Ints = (players.strength[some.hand] * 13 + shown) * 2 + matched
    return rows
