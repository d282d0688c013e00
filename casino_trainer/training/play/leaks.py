"""Where a player's money goes: what each line of the strategy card costs them, and hands to drill it with."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from casino_trainer.analyzer import cache
from casino_trainer.analyzer.solver import CardPlay, Edition, Solver, StrategyCard, solver_for
from casino_trainer.core.chance import Chance
from casino_trainer.core.progress import Progress, stage, unwatched
from casino_trainer.engine.game import Action, Json, Transcript
from casino_trainer.engine.paytable import title
from casino_trainer.engine.table_rules import Rules
from casino_trainer.training.drills.decision import Decision
from casino_trainer.training.play.past_decisions import PastDecision, fair_decisions
from casino_trainer.training.play.practice_hands import disguised

DRILL_HANDS = 10
_TRIES = 300
_OWN_HAND_ONE_IN = 3


class HandKind(NamedTuple):
    """A line of the card, or where no line covers a hand, the kind of move that is best there."""

    section: str
    number: int  # 0 off the card
    text: str

    @property
    def place(self) -> str:
        return f"{self.section}, line {self.number}" if self.number else self.section


class Leak(NamedTuple):
    kind: HandKind
    met: int  # decisions made without a hint
    mistakes: Sequence[PastDecision]  # the costliest first
    in_a_hundred: Fraction  # cents, in a hundred fairly dealt hands


class LeakReport(NamedTuple):
    leaks: Sequence[Leak]  # the worst first
    hands: int  # fairly dealt
    edition: Edition | None  # of the card whose lines these are

    @property
    def in_a_hundred(self) -> Fraction:
        return sum((leak.in_a_hundred for leak in self.leaks), Fraction())


class LeakDrill(NamedTuple):
    edition: Edition
    kind: HandKind
    missed: Sequence[Decision]


def kind_of(play: CardPlay | None, best: Action) -> HandKind:
    if not play:
        return HandKind("Off the card", 0, f"Hands where the best play is: {title(best.kind).lower()}")
    return HandKind(play.section, play.number, play.rule.condition if play.rule.cells else play.rule.text)


def leak_report(past: Sequence[PastDecision], edition: Edition, progress: Progress = unwatched) -> LeakReport:
    """For decisions under one pay table. Only fair deals add to a cost, since the others are harder."""
    game, table = past[0].decision.game, past[0].decision.deal.rules.pays
    card = cache.strategy_card(game, table, stage(progress, 0, 0.7), beginner=edition == "beginner")
    solver, fair = solver_for(game, table), fair_decisions(past)
    hands, counted = len({each.hand for each in fair}), {each.answer_id for each in fair}
    by_kind: dict[HandKind, list[PastDecision]] = {}
    for done, each in enumerate(past):
        if not done % 50:
            progress(0.7 + 0.3 * done / len(past))
        if each.cost or not each.decision.hinted:
            play = solver.card_play(card, each.decision.prompt.position) if card else None
            by_kind.setdefault(kind_of(play, each.best), []).append(each)
    leaks = []
    for kind, met in by_kind.items():
        if mistakes := sorted((each for each in met if each.cost), key=lambda each: each.cost, reverse=True):
            cost = sum((each.cost for each in mistakes if each.answer_id in counted), Fraction())
            leaks.append(Leak(kind, len(met), mistakes, cost * 100 / max(hands, 1)))
    leaks.sort(key=lambda leak: (leak.in_a_hundred, sum(each.cost for each in leak.mistakes)), reverse=True)
    return LeakReport(leaks, hands, card.edition if card else None)


def drill_hand(
    drill: LeakDrill,
    card: StrategyCard | None,
    rules: Rules,
    stakes: Json,
    solver: Solver,
    chance: Chance,
    progress: Progress,
) -> Transcript:
    """A fresh deal that comes to the leak's line; now and then, or if that is rare, a missed hand in disguise."""
    game = drill.missed[0].game
    for tried in range(0 if chance.one_in(_OWN_HAND_ONE_IN) else _TRIES):
        progress(tried / _TRIES)
        round_ = game.start(stakes, game.shuffler(rules, chance), rules)
        while round_.turn:
            position = round_.position(0)
            play = solver.card_play(card, position) if card else None
            action = play.actions[0] if play else solver.advise(position)[0].action
            if kind_of(play, action) == drill.kind:
                return round_.transcript()
            round_.apply(action)
    return disguised(chance.choice(drill.missed), chance)
