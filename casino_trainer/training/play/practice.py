"""A player's sitting at a house game: deal, grade each decision, record it, and settle."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal
from uuid import uuid4

from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import IllegalActionError
from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.game import Action, Json, Transcript
from casino_trainer.engine.house.adjustments import adjusted
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import TAKEN, Spot, TableView
from casino_trainer.engine.wagers import Settlement
from casino_trainer.log.store import Log
from casino_trainer.training.drills.decision import PLAY, Decision
from casino_trainer.training.play.player_money import Bankroll, Bets
from casino_trainer.training.play.practice_hands import resumed
from casino_trainer.training.question import Attempt, Deal
from casino_trainer.training.sitting import Clock, Slip, Stopwatch

Help = Literal["hint", "warn", "test"]
Dealt = Literal["fair_deal", "close_decision", "replayed_mistake"]  # the log files decisions under these
TEST_HANDS = 20


@dataclass
class Score:
    """How well the hands were played, which owes nothing to how they came out."""

    decisions: int = 0
    right: int = 0
    hands: int = 0
    cost: Fraction = Fraction()
    slips: list[Slip] = field(default_factory=list)

    @property
    def played_right(self) -> float:
        return self.right / self.decisions if self.decisions else 0.0

    @property
    def cost_a_hand(self) -> Fraction:
        return self.cost / max(self.hands, 1)


class Practice:
    """`deal`, then `answer` and `play` each decision, until there is a `settlement`."""

    def __init__(
        self,
        log: Log,
        trainee_id: str,
        game: HouseGame,
        rules: Rules,
        chance: Chance,
        bankroll: Bankroll,
        help_: Help = "hint",
        dealt: Dealt = "fair_deal",
        clock: Clock | None = None,
    ) -> None:
        self._log, self._trainee_id, self._chance, self._clock = log, trainee_id, chance, clock or Clock()
        self.game, self.rules, self.bankroll, self.help, self.dealt = game, rules, bankroll, help_, dealt
        self.bets, self.score = Bets(game, rules.house), Score()
        self.stopwatch = Stopwatch(self._clock.monotonic)
        self.round: HouseRound | None = None
        self.decision: Decision | None = None
        self.attempt: Attempt | None = None  # the answer on record for this decision
        self.settlement: Settlement | None = None
        self._sitting_id = self._hand_id = self._last_hand_id = ""

    @property
    def for_money(self) -> bool:
        """A replayed hand keeps its own bets, and its cards may be remembered."""
        return self.dealt != "replayed_mistake"

    @property
    def stakes(self) -> Json:
        return {"bets": [self.bets.placed]}

    @property
    def broke(self) -> bool:
        return self.for_money and self.bankroll.cash < self.bets.least_at_risk

    @property
    def shortfall(self) -> str:
        """Why these bets cannot be dealt, if they cannot."""
        needed, cash = self.bets.at_risk, self.bankroll.cash
        if not self.for_money or needed <= cash:
            return ""
        return f"Playing these bets out can take {dollars(needed)}, and you have {dollars(cash)}."

    @property
    def in_hand(self) -> Cents:
        """The bankroll, less what lies on the table."""
        staked = self.decision.prompt.position.bets.values() if self.decision and self.for_money else ()
        return self.bankroll.cash - sum(staked)

    @property
    def test_over(self) -> bool:
        return self.help == "test" and self.score.hands >= TEST_HANDS and not self.decision

    def deal(self, played: Transcript | None = None) -> None:
        """A new round, or one that is taken up where its transcript stops."""
        if self.shortfall:
            raise IllegalActionError(self.shortfall)
        played = played or Transcript(self.game.id, self.stakes, (), ())
        self.round, self._hand_id = resumed(self.game, self.rules, played, self._chance), uuid4().hex
        self._move_on(self.round)

    def clear(self) -> None:
        """Sweep a settled round away, to show the next bets."""
        if self.settlement:
            self.round = self.settlement = None

    def hint(self) -> None:
        """Mark the decision as one whose best play the player has seen."""
        assert self.decision
        if self.help == "test":
            raise IllegalActionError("A test has no hints.")
        self.decision = Decision(self.decision.deal, {**self.decision.detail, "hinted": True})

    def answer(self, action: Action) -> Attempt:
        """Grade a choice and commit it. If the log raises, nothing has changed and it can be tried again.

        Only the first choice counts: one made after a warning is not the player's own.
        """
        if self.attempt:
            return self.attempt
        assert self.decision
        answer, score = {PLAY: action.to_data()}, self.score
        verdict = self.decision.grade(answer)
        attempt = Attempt(self.decision, answer, verdict, self.stopwatch.ms, "typed", self._clock.wall())
        self._sitting_id = self._sitting_id or self._log.start_sitting(self._trainee_id, "play", attempt.at)
        answer_id = self._log.record(self._sitting_id, attempt)
        score.decisions += 1
        score.right += verdict.right
        score.hands += self._hand_id != self._last_hand_id
        score.cost += verdict.cost
        if not verdict.right:
            score.slips.append(Slip(answer_id, score.hands, verdict.mistakes[0].text))
        self.attempt, self._last_hand_id = attempt, self._hand_id
        return attempt

    def play(self, action: Action) -> None:
        """Make a play, once the decision has its answer on record."""
        assert self.round and self.attempt
        self.round.apply(action)
        self._move_on(self.round)

    def end(self) -> None:
        if self._sitting_id:
            self._log.end_sitting(self._sitting_id, self._clock.wall())

    def view(self, name: str) -> TableView:
        """The table from the player's seat: the next bets, the round in play, or its payouts."""
        round_ = self.round or resumed(self.game, self.rules, Transcript("", self.stakes, (), ()), Chance(0))
        view = round_.view(0)
        seat = view.seats[0]._replace(name=name, stack=self.in_hand, out=False)
        if self.settlement:
            seat = seat._replace(spots=_settled(seat.spots, self.settlement))
        elif not self.round:
            seat = seat._replace(cards=())
            view = view._replace(zones=(), stub=len(round_.shuffler.dealt) + view.stub)
        return view.with_seat(0, seat)

    def _move_on(self, round_: HouseRound) -> None:
        self.decision = self.attempt = self.settlement = None
        self.stopwatch.reset()
        if round_.turn:
            detail = {"hand_id": self._hand_id, "dealt": self.dealt}
            self.decision = Decision(Deal(self.game, self.rules, round_.transcript()), detail)
            self.stopwatch.start()
        else:
            self.settlement = adjusted(round_.settlement(0), self.rules.house)
            self.bankroll.cash += self.settlement.net * self.for_money


def _settled(spots: tuple[Spot, ...], settlement: Settlement) -> tuple[Spot, ...]:
    nets = {result.wager.name: result.net for result in settlement.results}

    def ruled(spot: Spot) -> Spot:
        if (net := nets.get(spot.name)) is None:
            return spot
        return spot._replace(paid=net) if net > 0 else spot._replace(note=TAKEN if net else "Push")

    return tuple(map(ruled, spots))
