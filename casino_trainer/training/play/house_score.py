"""A player's score at a house game, as it runs and at the end."""

from casino_trainer.core.money import dollars, signed_dollars
from casino_trainer.core.wording import share_right
from casino_trainer.training.display import Measure, Recap
from casino_trainer.training.drills.decision import cost_in_words
from casino_trainer.training.play.practice import TEST_HANDS, Practice


class HouseScore:
    """The log marks every decision against best play. Graded `by_card`, only this score forgives the card's."""

    def __init__(self, practice: Practice, by_card: bool) -> None:
        self._practice, self._tally, self._by_card = practice, practice.sitting.tally, by_card
        self._excused: set[str] = set()

    @property
    def right(self) -> int:
        return self._tally.right + len(self._excused)

    def excuse_last(self) -> None:
        self._excused.add(self._tally.slips[-1].answer_id)

    def running(self) -> str:
        tally, parts = self._tally, []
        if self._practice.help == "test":
            parts = [f"{tally.hands} of {TEST_HANDS} hands"]
        elif tally.answers:
            right = "by the card" if self._by_card else "right"
            parts = [f"{self.right} of {tally.answers} {right} ({share_right(self.right / tally.answers)})"]
            if tally.cost_a_hand is not None:
                parts.append(f"Cost a hand {cost_in_words(tally.cost_a_hand)}")
        return "   ·   ".join([*parts, f"Bankroll {dollars(self._practice.in_hand)}"])

    def recap(self, detail: str) -> Recap:
        practice, tally = self._practice, self._tally
        right, cost = Measure("Right by the card" if self._by_card else "Played right"), Measure("Cost a hand")
        if tally.answers:
            share = share_right(self.right / tally.answers)
            right = Measure(right.caption, share, f"{self.right} of {tally.answers}, unaided")
        if tally.cost_a_hand is not None:
            note = "against best play" if self._by_card else "apart from luck and hints"
            cost = Measure(cost.caption, cost_in_words(tally.cost_a_hand), note)
        measures = (
            right,
            cost,
            Measure("Hands", str(tally.hands), f"{cost_in_words(tally.cost)} given up in all"),
            Measure("Bankroll", dollars(practice.bankroll.cash), f"{signed_dollars(practice.net)}, luck included"),
        )
        flawless = f"Every decision was {'right by the card' if self._by_card else 'the best play'}."
        return Recap(
            f"{'test' if practice.help == 'test' else 'this sitting'} at {practice.game.name}",
            detail,
            measures,
            [slip for slip in tally.slips if slip.answer_id not in self._excused],
            "Hand",
            flawless if tally.answers else "No decision was made.",
        )
