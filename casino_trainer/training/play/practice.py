"""A player's place at a house game: the bets, the round in play, the decision to make, and the money."""

from typing import Literal
from uuid import uuid4

from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import IllegalActionError
from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.game import Action, Json, Transcript
from casino_trainer.engine.house.adjustments import adjusted
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.house.moves import FOLD, bets_after
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import HALVED, TAKEN, Spot, TableView
from casino_trainer.engine.wagers import Settlement
from casino_trainer.training.drills.decision import Decision
from casino_trainer.training.play.player_money import Bankroll, Bets
from casino_trainer.training.play.practice_hands import resumed
from casino_trainer.training.question import Deal
from casino_trainer.training.sitting import Sitting

Help = Literal["hint", "warn", "test"]
Dealt = Literal["fair_deal", "close_decision", "replayed_mistake", "leak_drill"]  # the log's topics
DEALS: dict[str, str] = {
    "fair_deal": "Fair deal",
    "close_decision": "Close calls",
    "replayed_mistake": "My mistakes",
    "leak_drill": "Leak drill",
}
TEST_HANDS = 20


class Practice:
    """`deal`, then `play` each `decision`, until there is a `settlement`."""

    def __init__(
        self,
        sitting: Sitting,
        game: HouseGame,
        rules: Rules,
        chance: Chance,
        bankroll: Bankroll,
        help_: Help = "hint",
        dealt: Dealt = "fair_deal",
    ) -> None:
        self.sitting, self.game, self.rules, self.chance = sitting, game, rules, chance
        self.bankroll, self.help, self.dealt = bankroll, help_, dealt
        self.bets = Bets(game, rules)
        self.net: Cents = 0  # won in this sitting; the bankroll remembers earlier ones too
        self.round: HouseRound | None = None
        self.decision: Decision | None = None
        self.settlement: Settlement | None = None
        self._hand_id = ""

    @property
    def for_money(self) -> bool:
        """A replayed hand keeps its own bets, and its cards may be remembered."""
        return self.dealt in ("fair_deal", "close_decision")

    @property
    def stakes(self) -> Json:
        return {"bets": [self.bets.placed]}

    @property
    def broke(self) -> bool:
        return self.for_money and self.bankroll.cash < self.bets.least_at_risk

    @property
    def shortfall(self) -> str:
        """Why these bets cannot be dealt, if they cannot."""
        if not self.bets.can_be_dealt:
            return "Place a main bet first."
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
        return self.help == "test" and self.sitting.tally.hands >= TEST_HANDS and not self.decision

    def deal(self, played: Transcript | None = None) -> None:
        """A new round, or one that is taken up where its transcript stops."""
        if self.shortfall:
            raise IllegalActionError(self.shortfall)
        played = played or Transcript(self.game.id, self.stakes, (), ())
        self.round, self._hand_id = resumed(self.game, self.rules, played, self.chance), uuid4().hex
        self._move_on(self.round)

    def clear(self) -> None:
        """Sweep a settled round away, to show the next bets."""
        if self.settlement:
            self.round = self.settlement = None

    def hint(self) -> Decision:
        """The decision, marked as one whose answer the player has seen."""
        assert self.decision
        if self.help == "test":
            raise IllegalActionError("A test has no hints.")
        self.decision = Decision(self.decision.deal, {**self.decision.detail, "hinted": True})
        return self.decision

    def play(self, action: Action) -> None:
        assert self.round
        self.round.apply(action)
        self._move_on(self.round)

    def walk_away(self, chosen: Action | None = None) -> None:
        """Finish the hand as for a player who has left: after any play already `chosen`, fold or bet the least."""
        if chosen:
            self.play(chosen)
        while self.decision:
            moves, position = self.decision.prompt.turn.moves, self.decision.prompt.position
            staked = {move: sum(bets_after(position.bets, move).values()) for move in moves}
            self.play(self.game.plainly(position, FOLD if FOLD in moves else min(staked, key=staked.__getitem__)))

    def view(self, name: str) -> TableView:
        """The table from the player's seat: the next bets, the round in play, or its payouts."""
        round_ = self.round or resumed(self.game, self.rules, Transcript("", self.stakes, (), ()), Chance(0))
        view = self.decision.view() if self.decision else round_.view(0)
        seat = view.seats[0]._replace(name=name, stack=self.in_hand, out=False)
        if self.settlement:
            seat = seat._replace(spots=_settled(seat.spots, self.settlement))
        elif not self.round:
            seat = seat.without_cards()
            view = view._replace(zones=(), stub=len(round_.shuffler.dealt) + view.stub)
        return view.with_seat(0, seat)

    def _move_on(self, round_: HouseRound) -> None:
        self.decision = self.settlement = None
        self.sitting.stopwatch.reset()
        if round_.turn:
            detail = {"hand_id": self._hand_id, "dealt": self.dealt}
            self.decision = Decision(Deal(self.game, self.rules, round_.transcript()), detail)
        else:
            self.settlement = adjusted(round_.settlement(0), self.rules.house)
            if self.for_money:
                self.bankroll.cash += self.settlement.net
                self.net += self.settlement.net


def _settled(spots: tuple[Spot, ...], settlement: Settlement) -> tuple[Spot, ...]:
    nets = {result.wager.name: result.net for result in settlement.results}
    halved = {result.wager.name for result in settlement.results if result.half}

    def ruled(spot: Spot) -> Spot:
        if (net := nets.get(spot.name)) is None:
            return spot
        if spot.name in halved:
            return spot._replace(note=HALVED)
        return spot._replace(paid=net) if net > 0 else spot._replace(note=TAKEN if net else "Push")

    return tuple(map(ruled, spots))
