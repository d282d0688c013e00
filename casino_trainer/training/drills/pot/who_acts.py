"""Whose turn it is to bet, and what a call costs."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from casino_trainer.core.money import dollars
from casino_trainer.core.wording import sentence
from casino_trainer.engine.game import replay
from casino_trainer.engine.views import TableView
from casino_trainer.games import AnyGame
from casino_trainer.games.pot.pot_game import PotGame
from casino_trainer.games.pot.pot_round import PotRound
from casino_trainer.games.pot.pot_table import Seat
from casino_trainer.training.drills.pot.pot_deals import TRIES, PotDrill, Script, is_betting, play
from casino_trainer.training.prompts import Amount, Answer, Choice, Option, Prompt
from casino_trainer.training.question import Deal, Mistake, Question, Request, Verdict


class WhoActs(PotDrill):
    """The transcript stops where a player is to bet."""

    skill = "who_acts"
    title = "Who acts?"
    blurb = "Point to the player whose turn it is, and say what a call costs."
    pace_ms = 7_000

    @classmethod
    def arises_in(cls, game: PotGame) -> bool:
        return not game.goal.points

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        return ("first_to_act", "next_to_act", "call_after_a_raise", "call_all_in")

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        chance = request.chance
        topic = request.topic or chance.choice(cls.topics(request.game))
        for _ in range(TRIES):
            moments, told = [], -1
            script = Script(2 + chance.below(3), short=1 + (topic == "call_all_in"), folding=chance.below(3))
            for round_ in play(request._replace(seats=None), script):
                betting = round_.turn and is_betting(round_.turn)
                if betting and _turn_topic(round_, under_way=len(round_.story) == told + 1) == topic:
                    moments.append(len(round_.table.actions))
                told = len(round_.story) if betting else -1
            if moments:
                return [
                    cls(Deal(request.game, request.rules, round_.transcript().up_to(chance.choice(moments))), {})
                ]
        raise LookupError(f"{request.game.id} gave no turn on {topic}")

    @property
    def heading(self) -> str:
        if self._under_way:
            return f"{self.round.story[-1]} Who acts, and what does a call cost?"
        return f"{self._lead_words}A betting round begins. Who acts, and what does a call cost?"

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        seats = (seat for seat in self.round.table.seats if not seat.folded)
        options = tuple(Option(str(seat.number), seat.name, str(seat.number + 1), seat.number) for seat in seats)
        return Choice("seat", "Who acts", options), Amount("call", "To call")

    @property
    def topic(self) -> str:
        return _turn_topic(self.round, self._under_way)

    def view(self) -> TableView:
        return self.round.view()

    def key(self) -> Answer:
        return {"seat": str(_acting(self.round).number), "call": self.round.to_call}

    def working(self) -> Iterable[str]:
        return self._order, self._cost

    def faults(self, answer: Answer) -> Verdict:
        table, seat, said = self.round.table, _acting(self.round), answer["call"]
        if answer["seat"] != self.key()["seat"]:
            return Verdict((Mistake("out_of_turn", self._order),))
        slips = {
            self.round.to_call // table.cost: "double_cost_missed",
            table.level * table.cost: "money_in_front_missed",
            (table.level - seat.front) * table.cost: "all_in_missed",
        }
        return Verdict((Mistake(slips.get(said, "arithmetic"), self._cost),))

    @cached_property
    def _under_way(self) -> bool:
        """Whether a bet, call, check or fold is all that has happened since the turn before."""
        played = self.deal.played
        before = replay(self.game, played.up_to(max(0, len(played.actions) - 1)), self.deal.rules)
        return bool(before.turn and is_betting(before.turn)) and len(self.round.story) == len(before.story) + 1

    @property
    def _lead_words(self) -> str:
        lead = self.round.table.lead
        if not lead or any(seat.front for seat in self.round.table.seats):
            return ""
        did = (
            "opened" if self.game.opening else "won the two-card pot" if self.game.two_card_pots else "was the edge"
        )
        return f"{lead.name} {did}. "

    @property
    def _order(self) -> str:
        table = self.round.table
        if self._under_way:
            start = "The action moves one seat clockwise"
        elif any(seat.front for seat in table.seats):
            start = "The action starts clockwise from the last forced bet"
        elif self.game.knock_out:
            start = "The action starts with the best hand showing"
        elif self._lead_words:
            start = f"{self._lead_words}The action starts there"
        else:
            start = "The action starts clockwise from the button"
        return f"{start}, passing anyone who is out or all in: {_acting(self.round).name} acts."

    @property
    def _cost(self) -> str:
        table, seat, cost = self.round.table, _acting(self.round), self.round.to_call
        if not cost:
            return f"{seat.name} has nothing to call."
        bet = f"the bet is {dollars(table.level * table.cost)}" + ", counting both pots" * (table.cost > 1)
        already = f", and {seat.name} has {dollars(seat.front * table.cost)} in" * bool(seat.front)
        all_in = ", all in for less" * (cost < (table.level - seat.front) * table.cost)
        return sentence(f"{bet}{already}, so the call is {dollars(cost)}{all_in}")


def _acting(round_: PotRound) -> Seat:
    assert round_.turn
    return round_.table.seats[round_.turn.seat]


def _turn_topic(round_: PotRound, under_way: bool) -> str:
    table, seat = round_.table, _acting(round_)
    if round_.to_call < (table.level - seat.front) * table.cost:
        return "call_all_in"
    if not under_way:
        return "first_to_act"
    return "call_after_a_raise" if seat.front and round_.to_call else "next_to_act"
