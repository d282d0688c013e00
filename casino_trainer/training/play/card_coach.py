"""The strategy card beside a player: its line for the hand in play, found in the background."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from casino_trainer.analyzer import cache
from casino_trainer.analyzer.solver import CardPlay, Edition, StrategyCard
from casino_trainer.core.errors import TrainerError
from casino_trainer.engine.game import Action
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.paytable import PayTable
from casino_trainer.training.display import Remark
from casino_trainer.training.drills.decision import Decision, coach_for, cost_in_words, in_a_sentence
from casino_trainer.training.flow.flow import Background, Flow
from casino_trainer.training.play.habits import Habits
from casino_trainer.training.play.reasons import why_better

NO_CARD = "One page cannot hold this game's strategy, so you are graded against best play."


class Coaching(NamedTuple):
    """What is shown beside the felt."""

    card: StrategyCard | None
    status: str  # why there is no card
    section: str  # of the decision in hand
    line: int  # marked in that section after a mistake or a hint; otherwise 0
    lesson: tuple[Remark, ...]  # after a mistake: the rule, and why


class CardCoach:
    def __init__(self, flow: Flow, game: HouseGame, table: PayTable, habits: Habits) -> None:
        self._flow, self._game, self._table, self._habits = flow, game, table, habits
        self.by_card = habits.by_card and bool(game.streets)  # a score is kept against one standard
        self._decision: Decision | None = None
        self._found: tuple[Decision | None, Edition, CardPlay | None] | None = None
        self._job: Background | None = None
        self._held: Callable[[], object] | None = None
        self._share, self._failure = 0.0, ""

    @property
    def card(self) -> StrategyCard | None:
        return coach_for(self._table).cards.get(self._habits.edition)

    @property
    def ready(self) -> bool:
        return self._found is not None and self._found[:2] == (self._decision, self._habits.edition)

    @property
    def play(self) -> CardPlay | None:
        return self._found[2] if self._found and self.ready else None

    @property
    def holding_up(self) -> bool:
        return self._held is not None

    @property
    def status(self) -> str:
        if self._habits.edition in coach_for(self._table).cards:
            return "Reading the strategy card…" if self.card else NO_CARD
        return self._failure or f"Making the strategy card for this pay table… {self._share:.0%}"

    @property
    def standard(self) -> str:
        """What a decision is graded against, after "the"."""
        return "card's play" if self.by_card and self.play else "best play"

    def follow(self, decision: Decision | None) -> None:
        self._decision = decision
        self.work()

    def work(self) -> None:
        """Take the next step that the solver allows: make the card, or find its line."""
        coach, edition, flow = coach_for(self._table), self._habits.edition, self._flow
        if self._job or not self._game.streets or not (solver := coach.solver):
            return
        if edition not in coach.cards:
            self._failure = ""
            self._job = flow.presenter.in_background(
                partial(cache.strategy_card, self._game, self._table, beginner=edition == "beginner"),
                flow.then_refresh(partial(self._made, edition)),
                failed=flow.then_refresh(self._failed),
                progress=flow.then_refresh(self._progressed),
                in_process=True,
            )
        elif self.ready:
            act, self._held = self._held, None
            if act:
                act()
        elif (card := self.card) and (decision := self._decision):
            position, found = decision.prompt.position, partial(self._read, decision, edition)
            self._job = flow.presenter.in_background(
                lambda _: solver.card_play(card, position), flow.then_refresh(found)
            )
        else:
            self._read(self._decision, edition, None)

    def when_ready(self, act: Callable[[], object]) -> None:
        self._held = act
        self.work()

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()

    def target(self, decision: Decision) -> Action:
        """The play to make."""
        play = self.play if self.by_card else None
        return next(each.action for each in decision.plays if not play or play.allows(each.action))

    def cost(self, decision: Decision, action: Action) -> Fraction:
        """In cents. By the card, a play that it allows, or a better one, costs nothing."""
        return cost_by(self.play if self.by_card else None, decision, action)

    def lesson(self, decision: Decision, given: Action) -> tuple[Remark, ...]:
        target = self.target(decision)
        return (*self._rule(decision, given, target), *map(Remark, why_better(decision, target, given)))

    def _rule(self, decision: Decision, given: Action, target: Action) -> list[Remark]:
        if not self.ready:
            return [Remark(self.status, "quiet")]
        if not (play := self.play):
            return [Remark("No line of the strategy card covers this decision.", "quiet")] if self.card else []
        name = "Beginner's card" if self.card and self.card.edition == "beginner" else "Card"
        place = play.section if play.rule.cells else f"{play.section}, line {play.number}"
        rule = [Remark(f"{name} · {place}", "quiet"), Remark(play.rule.text, "current")]
        cards_play = next(each.action for each in decision.plays if play.allows(each.action))
        if lost := decision.cost(cards_play) - decision.cost(target):
            says = "You followed it" if play.allows(given) else f"It would {_to_do(decision, cards_play)}"
            rule.append(Remark(f"{says}, but this hand is an exception, by {cost_in_words(lost)}.", "wrong"))
        return rule

    def _made(self, edition: Edition, card: StrategyCard | None) -> None:
        coach_for(self._table).cards[edition], self._job = card, None
        self.work()

    def _read(self, decision: Decision | None, edition: Edition, play: CardPlay | None) -> None:
        self._found, self._job = (decision, edition, play), None
        self.work()

    def _failed(self, error: TrainerError) -> None:
        self._job, self._failure = None, f"The strategy card could not be made. {error}"
        if self._held:
            self._held = None
            self._flow.report_trouble(f"{self._failure} {self._flow.retry_advice}")

    def _progressed(self, share: float) -> None:
        self._share = share


def cost_by(play: CardPlay | None, decision: Decision, action: Action) -> Fraction:
    """Against a card's play, or with none, against best play."""
    if not play:
        return decision.cost(action)
    costs = [decision.cost(allowed) for allowed in play.actions]
    return decision.cost(action) - min(costs) if decision.cost(action) > max(costs) else Fraction()


def _to_do(decision: Decision, action: Action) -> str:
    return in_a_sentence(decision.prompt.words(action))
