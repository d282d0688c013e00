"""What a sitting at a pot game leaves behind: its hands, the last draws to grade, and how it all went."""

from uuid import uuid4

from casino_trainer.core.money import Cents, signed_dollars
from casino_trainer.core.wording import share_right
from casino_trainer.engine.table_rules import Rules
from casino_trainer.training.display import Measure, Recap, Remark
from casino_trainer.training.drills.decision import cost_in_words
from casino_trainer.training.drills.pot.last_draw import DRAW, LastDraw, at_last_draw
from casino_trainer.training.play.home_game import HomeGame
from casino_trainer.training.play.pot_replay import PlayedHand
from casino_trainer.training.prompts import Answer
from casino_trainer.training.question import Attempt, Deal
from casino_trainer.training.sitting import Tally


class PotRecord:
    """Of the first person at the table, whose log this is."""

    def __init__(self, home: HomeGame) -> None:
        self._home, self._seat = home, home.people[0]
        self.hands: list[PlayedHand] = []
        self.hinted = False  # whether the advice has been shown for this hand's last draw
        self.unsaved: tuple[LastDraw, Answer] | None = None
        self._drew_at: int | None = None
        self._graded_deals: list[int] = []  # the number of the deal in which each last draw was made
        self._nets: list[Cents] = []

    @property
    def at_last_draw(self) -> bool:
        turn = self._home.turn
        return turn is not None and turn.seat == self._seat and at_last_draw(self._home.round)

    def note_turn(self) -> None:
        """A person is about to act."""
        if self.at_last_draw:
            self._drew_at = len(self._home.round.table.actions)

    def close_hand(self) -> None:
        """The hand is over, or is being left."""
        round_, seat = self._home.round, self._seat
        played = round_.transcript()
        if self._drew_at is not None:
            detail = {"actions": self._drew_at, "hand_id": uuid4().hex, **({"hinted": True} if self.hinted else {})}
            question = LastDraw(Deal(self._home.game, Rules(), played), detail)
            self.unsaved = question, {DRAW: played.actions[self._drew_at].to_data()}
            self._graded_deals.append(len(self.hands) + 1)
        self._drew_at, self.hinted = None, False
        if not round_.turn:
            self._nets.append(round_.net()[seat])
            result = signed_dollars(self._nets[-1])
            if round_.showdown and self._home.game.goal.points:
                result = "Point" if round_.showdown.points[seat] else "No point"
            self.hands.append(PlayedHand(self._home.game, played, result))

    def saved(self, attempt: Attempt) -> Remark:
        """How the last draw went."""
        verdict, self.unsaved = attempt.verdict, None
        remark = Remark("✓ Your last draw was sound.", "right")
        if verdict.mistakes and verdict.mistakes[0].kind == "needed_a_hint":
            remark = Remark("Your last draw was sound, with the advice.", "current")
        elif verdict.mistakes:
            remark = Remark(f"✗ Last draw. {verdict.mistakes[0].text.partition(', against')[0]}.", "wrong")
        if self.hands and self.hands[-1].transcript is attempt.question.deal.transcript:
            self.hands[-1] = self.hands[-1]._replace(graded=remark)
        return remark

    @property
    def result(self) -> str:
        session = self._home.session
        if not self._home.game.goal.points:
            return signed_dollars(session.net[self._seat])
        return "1 point" if session.points[self._seat] == 1 else f"{session.points[self._seat]} points"

    @property
    def summary(self) -> str:
        return f"{self.result} in {'one deal' if len(self.hands) == 1 else f'{len(self.hands)} deals'}."

    def recap(self, tally: Tally) -> Recap:
        home, game = self._home, self._home.game
        measures = [Measure("Deals", str(len(self.hands))), Measure("Result", self.result, "luck included")]
        if self._nets and not game.goal.points:
            won = str(sum(net > 0 for net in self._nets))
            best, worst = signed_dollars(max(self._nets)), signed_dollars(min(self._nets))
            measures.append(Measure("Deals won", won, f"best {best}, worst {worst}"))
        if LastDraw.suits(game):
            sound = share_right(tally.accuracy), f"{tally.right} of {tally.answers}, unaided"
            measures.append(Measure("Sound last draws", *sound) if tally.answers else Measure("Sound last draws"))
        if tally.answers and not game.goal.points:
            measures.append(Measure("Given up", cost_in_words(tally.cost), "on last draws, apart from luck"))
        lack = "you made none" if LastDraw.suits(game) else f"{game.name} has none"
        unfinished = home.round.turn and home.round.table.actions
        return Recap(
            f"this sitting at {game.family if game.calls else game.name}",
            "The deal that you left is void." if unfinished else "",
            measures,
            [slip._replace(number=self._graded_deals[slip.number - 1]) for slip in tally.slips],
            "Deal",
            "Every last draw was sound." if tally.answers else f"Only last draws are graded, and {lack}.",
            "No mistakes" if tally.answers else "Nothing was graded",
        )
