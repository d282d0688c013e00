"""The most that a player may bet at pot limit."""

from collections.abc import Iterable, Sequence

from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.views import TableView
from casino_trainer.games import AnyGame
from casino_trainer.games.pot.options import STRUCTURE
from casino_trainer.games.pot.pot_game import PotGame
from casino_trainer.games.pot.pot_round import PotRound
from casino_trainer.games.pot.pot_table import Seat
from casino_trainer.training.drills.pot.pot_deals import TRIES, PotDrill, Script, is_betting, play
from casino_trainer.training.prompts import Amount, Answer, Prompt
from casino_trainer.training.question import Deal, Mistake, Question, Request, Verdict


class PotLimitRaise(PotDrill):
    """The transcript stops where a player may raise, and has the chips to raise the pot."""

    skill = "pot_limit_raise"
    title = "Size a pot-limit raise"
    blurb = 'A player says "pot". Say what their bet comes to.'
    pace_ms = 10_000

    @classmethod
    def arises_in(cls, game: PotGame) -> bool:
        return any(option.name == STRUCTURE.name for option in game.options)

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        return ("raise_of_one_bet", "raise_over_several_bets", "raise_with_chips_in_front")

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        chance = request.chance
        topic = request.topic or chance.choice(cls.topics(request.game))
        for _ in range(TRIES):
            script = Script(3 + chance.below(2), folding=chance.below(2), options={STRUCTURE.name: "pot"})
            moments = []
            for round_ in play(request._replace(seats=None), script):
                if _raise_topic(round_) == topic:
                    moments.append(len(round_.table.actions))
            if moments:
                played = round_.transcript().up_to(chance.choice(moments))
                return [cls(Deal(request.game, request.rules, played), {})]
        raise LookupError(f"{request.game.id} gave no turn on {topic}")

    @property
    def heading(self) -> str:
        return f'{self._raiser.name} says "pot". What is the raise to, with all that they have in front?'

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        return (Amount("total", "Raise to"),)

    @property
    def topic(self) -> str:
        return _raise_topic(self.round)

    def view(self) -> TableView:
        view, number = self.round.view(), self._raiser.number
        return view.with_seat(number, view.seats[number]._replace(status='Says "pot"'))

    def key(self) -> Answer:
        return {"total": self._most}

    def working(self) -> Iterable[str]:
        table, call = self.round.table, self.round.to_call
        bets = sum(seat.front for seat in table.seats)
        own = f", without their own {dollars(self._raiser.front)}" if self._raiser.front else ""
        called = dollars(table.pot + call)
        yield f"Pot {dollars(table.pot - bets)} + bets {dollars(bets)} + call {dollars(call)} = {called}."
        yield f"{dollars(table.level)} bet + {called} raise = {dollars(self._most)}."
        yield f"Or 3 × {dollars(table.level)} + the rest, {dollars(self._most - 3 * table.level)}{own}."

    def faults(self, answer: Answer) -> Verdict:
        table, most, front = self.round.table, self._most, self._raiser.front
        bets = sum(seat.front for seat in table.seats)
        slips = (
            (table.level + table.pot, "call_left_out", "The call goes into the pot before the raise is sized."),
            (most - table.level, "bet_left_out", "That is the raise alone. It goes on top of the bet."),
            (most + front, "own_chips_counted_twice", "Chips that the raiser has in front are part of the call."),
            (most - front, "own_chips_left_out", "That is what they add. Count what they have in front too."),
            (most - bets + table.level, "other_bets_left_out", "Every bet in front of a player counts as pot."),
        )
        kind, rule = next(
            ((kind, rule) for amount, kind, rule in slips if amount == answer["total"]),
            ("arithmetic", "Call first, and then raise by all that is in the pot."),
        )
        return Verdict((Mistake(kind, f"{rule} The raise is to {dollars(most)}."),))

    @property
    def _raiser(self) -> Seat:
        assert self.round.turn
        return self.round.table.seats[self.round.turn.seat]

    @property
    def _most(self) -> Cents:
        assert self.round.turn
        return self.round.turn.move("raise").amounts[-1]


def _raise_topic(round_: PotRound) -> str:
    """Empty unless the player to act can raise by the whole pot."""
    turn, table = round_.turn, round_.table
    if not turn or not is_betting(turn) or turn.moves[-1].kind != "raise" or not round_.to_call:
        return ""
    seat = table.seats[turn.seat]
    if turn.moves[-1].amounts[-1] >= seat.front + seat.stack:
        return ""
    if seat.front:
        return "raise_with_chips_in_front"
    return "raise_over_several_bets" if sum(bool(other.front) for other in table.seats) > 1 else "raise_of_one_bet"
