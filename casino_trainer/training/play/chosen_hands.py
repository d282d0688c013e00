"""The hands of a sitting that is not dealt fairly: close decisions, mistakes that are due, or a leak's drill."""

import time
from collections.abc import Callable
from functools import partial

from casino_trainer.analyzer.solver import Solver, StrategyCard
from casino_trainer.core.chance import Chance
from casino_trainer.core.progress import Progress
from casino_trainer.engine.game import Transcript
from casino_trainer.training.play.card_coach import cost_by
from casino_trainer.training.play.leaks import DRILL_HANDS, LeakDrill, drill_hand
from casino_trainer.training.play.mistake_schedule import (
    MOST_AT_A_SITTING,
    WAITS,
    Scheduled,
    due,
    in_words,
    nothing_due,
    schedule,
)
from casino_trainer.training.play.past_decisions import PastMistakes
from casino_trainer.training.play.practice import Practice
from casino_trainer.training.play.practice_hands import close_decision, disguised


class ChosenHands:
    def __init__(self, practice: Practice, past_mistakes: PastMistakes, drill: LeakDrill | None) -> None:
        self._practice, self._past_mistakes, self._drill = practice, past_mistakes, drill
        self._mistakes: list[Scheduled] | None = None
        self.dealt = 0
        self.none_due = ""  # why there is no mistake to replay

    @property
    def total(self) -> int | None:
        """None while there is no end in sight."""
        if self._practice.dealt == "leak_drill":
            return DRILL_HANDS
        return len(self._mistakes) if self._mistakes else None

    @property
    def about(self) -> str:
        if self._practice.dealt == "close_decision":
            return "Each hand starts at a close decision. Any play before it was made for you."
        if self._drill and self._practice.dealt == "leak_drill":
            return f"A drill, for no money. {self._drill.kind.place}: {self._drill.kind.text}"
        if self._practice.dealt != "replayed_mistake":
            return ""
        if not self._mistakes or not self.dealt:
            return "Your mistakes come back in other suits and another order, for no money, until they are learnt."
        passed = self._mistakes[self.dealt - 1].passed + 1
        then = f"it comes back in {in_words(WAITS[passed])}" if passed < len(WAITS) else "it is learnt"
        return f"Mistake {self.dealt} of {self.total}, in disguise. Play it right, and {then}."

    def search(self, solver: Solver, card: StrategyCard | None) -> Callable[[Progress], Transcript | None]:
        """Work for another thread, which gives the next hand. `card` is the drill's, or the one graded against."""
        practice = self._practice
        # That thread has a random source of its own.
        chance = Chance(" ".join(str(practice.chance.below(1 << 32)) for _ in range(8)))
        if practice.dealt == "close_decision":
            return partial(close_decision, practice.game, practice.rules, practice.stakes, solver, chance)
        if self._drill and practice.dealt == "leak_drill":
            return partial(drill_hand, self._drill, card, practice.rules, practice.stakes, solver, chance)
        return partial(self._next_mistake, solver, card, chance)

    def _next_mistake(
        self, solver: Solver, card: StrategyCard | None, chance: Chance, progress: Progress
    ) -> Transcript | None:
        def still_wrong(each: Scheduled) -> bool:
            decision = each.mistake.decision
            return not card or bool(
                cost_by(solver.card_play(card, decision.prompt.position), decision, each.mistake.given)
            )

        if not self._mistakes:
            scheduled = list(filter(still_wrong, schedule(self._past_mistakes(self._practice.rules.pays.digest))))
            self._mistakes = due(scheduled, time.time())[:MOST_AT_A_SITTING]
            self.none_due = "" if self._mistakes else nothing_due(scheduled, time.time())
        return disguised(self._mistakes[self.dealt].mistake.decision, chance) if self._mistakes else None
