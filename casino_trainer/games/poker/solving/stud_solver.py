"""The solver of the games with no dealer's hand, and the words of their strategy cards."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import perm
from typing import ClassVar

import numpy as np

from casino_trainer.analyzer.arrays import Flags
from casino_trainer.analyzer.card_plays import costliest_by_line, first_that_fits, with_exceptions
from casino_trainer.analyzer.payouts import Bets, wagered
from casino_trainer.analyzer.rule_lists import FIRST_THAT_FITS, rule_list
from casino_trainer.analyzer.side_returns import side_analyses
from casino_trainer.analyzer.solver import Analysis, CardPlay, Rule, StrategyCard, ValuedAction
from casino_trainer.core.cards import ACE, TEN, Card, Cards, rank_plural
from casino_trainer.core.progress import Progress, stage
from casino_trainer.engine.game import Action
from casino_trainer.engine.house.moves import FOLD
from casino_trainer.engine.house.rigging import Policy
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Position
from casino_trainer.games.poker.hands import straights_open
from casino_trainer.games.poker.ranking.high import Category, rank_ranks
from casino_trainer.games.poker.solving.rank_sets import cards_of
from casino_trainer.games.poker.solving.stud_tree import Holding, StudDecision, StudTree
from casino_trainer.games.poker.stud import StudGame

GAPS = "Board cards count as your own. A gap is a rank missing inside a run: 7-8-10 has one."
_NUMBERS = ("No", "One", "Two", "Three", "Four")


class StudSolver:
    plays: ClassVar[Mapping[str, str]]  # each kind of move in a strategy card's words
    headings: ClassVar[Sequence[str]]  # the card's heading for each street
    notes: tuple[str, ...] = ()

    def __init__(self, game: StudGame, table: PayTable) -> None:
        self.tree = StudTree(game, table)

    def analyze(self, progress: Progress) -> Analysis:
        self.prepare(stage(progress, 0, 0.8))
        main = self.tree.follow(self.tree.best)[0]
        progress(1)
        return {"main": main, **side_analyses(self.tree.game, self.tree.table)}

    def prepare(self, progress: Progress) -> None:
        decisions = self.tree.first_decisions()
        for done, decision in enumerate(decisions, start=1):
            self.tree.best(*decision)
            progress(done / len(decisions))

    def advise(self, position: Position, *, outcomes: bool = False) -> Sequence[ValuedAction]:
        return self.tree.advise(position, outcomes=outcomes)

    def best_play(self, hands: int, progress: Progress) -> Policy:
        self.prepare(progress)
        best = cache(lambda decision: Action(self.tree.best(*decision)))
        return lambda position: best(self.tree.decision_at(position))

    def strategy_card(self, progress: Progress) -> StrategyCard:
        self.prepare(stage(progress, 0, 0.2))
        best = self.tree.follow(self.tree.best)[0]
        moves: dict[StudDecision, str] = {}
        sections: dict[str, list[Rule]] = {}
        suspects: list[Position] = []

        def by_card(holding: Holding, bets: Bets) -> str:
            return moves.get((holding, bets)) or self.tree.best(holding, bets)

        # Each street's rules are fitted to the hands that the card's earlier rules really bring to it.
        for street, heading in enumerate(self.headings):
            reached = self.tree.follow(by_card)[1]
            if street < len(reached):
                deals = perm(52, self.tree.game.hand_size + street)
                sections[heading], made, worst = self._rules(
                    {each: n / deals for each, n in reached[street].items()}
                )
                moves |= made
                suspects += map(self._position, worst)
            progress((street + 2) / (len(self.headings) + 1))
        cost = best.expected - self.tree.follow(by_card)[0].expected
        return with_exceptions(
            StrategyCard(sections, cost, (FIRST_THAT_FITS, *self.notes)), self, suspects, self.plays
        )

    def card_play(self, card: StrategyCard, position: Position) -> CardPlay | None:
        if (heading := self.headings[position.street]) not in card.sections:
            return None
        conditions = _conditions(
            self.tree.game, [self.tree.decision_at(position)], [position.hand + position.board]
        )
        return first_that_fits(card, heading, lambda text: text in conditions and bool(conditions[text][0]))

    def _rules(
        self, chances: Mapping[StudDecision, float]
    ) -> tuple[list[Rule], dict[StudDecision, str], list[StudDecision]]:
        """One street's rules, the kind of move that they make at each decision, and where each does worst."""
        decisions = sorted(chances)
        kinds = list(self.tree.values(*decisions[0]))
        values = np.array([[self.tree.values(*each)[kind] for kind in kinds] for each in decisions], np.float64)
        weights, regret = (
            np.array([chances[each] for each in decisions]),
            values.max(axis=1, keepdims=True) - values,
        )
        hands = [_cards(holding) for holding, _ in decisions]
        conditions, plays = (
            _conditions(self.tree.game, decisions, hands),
            {kind: self.plays[kind] for kind in kinds},
        )
        rules, deciding = rule_list(conditions, plays, regret * weights[:, None], weights, hands.__getitem__)
        made = [rules[place].kind for place in deciding]
        worst = costliest_by_line(deciding, regret[np.arange(len(made)), list(map(kinds.index, made))])
        return rules, dict(zip(decisions, made, strict=True)), [decisions[row] for row in worst]

    def _position(self, decision: StudDecision) -> Position:
        cards, held = _cards(decision[0]), self.tree.game.hand_size
        return Position(cards[:held], dict(decision[1]), board=cards[held:], street=len(cards) - held)


def _cards(holding: Holding) -> Cards:
    return cards_of(holding.ranks[::-1], suited=holding.suited)


def _conditions(game: StudGame, decisions: Sequence[StudDecision], hands: Sequence[Cards]) -> dict[str, Flags]:
    """What a card may say about each decision, the simplest first."""
    ranks = np.array([holding.ranks for holding, _ in decisions])
    made = [rank_ranks(holding.ranks, False) for holding, _ in decisions]
    category, top = np.array([(hand.category, hand.ranks[0]) for hand in made]).T
    tiers = list(game.pair_lines.values())[:-1]
    conditions = {"Any hand": top > 0, "Any pair or better": category >= Category.PAIR}
    for lowest in tiers:
        paired = (category == Category.PAIR) & (top >= lowest)
        conditions[f"A pair of {rank_plural(lowest)} or better"] = paired | (category > Category.PAIR)
    conditions["Two pair or better"] = category >= Category.TWO_PAIR
    conditions["Three of a kind or better"] = category >= Category.THREE_OF_A_KIND

    extras: dict[str, Flags] = {"": top > 0}
    for count in range(1, ranks.shape[1] + 1):
        for lowest in tiers:
            cards = f"{_NUMBERS[count].lower()} or more cards from {Card(lowest, 0).pip} up"
            extras[f" with {cards}"] = (ranks >= lowest).sum(axis=1) >= count
    if len(tiers) > 1:
        points = (ranks[..., None] >= tiers).sum(axis=(1, 2))
        extras |= {f" with {least} or more points": points >= least for least in range(2, 7)}
    low = np.where((ranks[:, -1] == ACE) & (ranks[:, -2] <= 5), 1, ranks[:, 0])
    extras |= {f", lowest card {rank} or higher": low >= rank for rank in range(3, TEN)}
    shapes = {"Any hand": top > 0, "A pair": category == Category.PAIR, **_draws(decisions, hands)}
    for extra, narrower in extras.items():
        conditions |= {shape + extra: fits & narrower for shape, fits in shapes.items()}

    # What is already on the table matters only where a fold would lose it.
    if FOLD in game.moves(Position((), {game.base: 1})):
        staked = np.array([wagered(bets) for _, bets in decisions])
        plain = dict(conditions)
        for least in range(2, staked.max() + 1):
            conditions |= {
                f"{text}, and {least} or more Antes already bet": fits & (staked >= least)
                for text, fits in plain.items()
            }
    return conditions


def _draws(decisions: Sequence[StudDecision], hands: Sequence[Cards]) -> dict[str, Flags]:
    size = len(hands[0])
    cards = _NUMBERS[size]
    suited = np.array([holding.suited for holding, _ in decisions])
    straights = np.array([straights_open(hand) for hand in hands])
    ranks = np.array([holding.ranks for holding, _ in decisions])
    wheel = (ranks[:, -1] == ACE) & (ranks[:, -2] <= 5)
    gaps = np.where(wheel, ranks[:, -2], ranks[:, -1] - ranks[:, 0] + 1) - size
    runs = {"": straights > 0}
    if size == 4:
        runs[" (open at both ends)"] = straights == 2
    else:
        runs |= {" (no gaps)": (straights > 0) & (gaps == 0), " (at most one gap)": (straights > 0) & (gaps <= 1)}
    return {
        f"{cards} of one suit": suited,
        f"{cards} to a royal flush": suited & (ranks[:, 0] >= TEN),
        **{f"{cards} to a straight{text}": fits for text, fits in runs.items()},
        **{f"{cards} to a straight flush{text}": fits & suited for text, fits in runs.items()},
    }
