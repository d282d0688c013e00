"""A player's last draw in a pot game, graded by its chance of winning."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from casino_trainer.core.cards import show
from casino_trainer.core.errors import IllegalActionError
from casino_trainer.core.money import dollars
from casino_trainer.engine.game import Action, replay
from casino_trainer.engine.views import TableView, Zone
from casino_trainer.games.pot.pot_game import PotGame
from casino_trainer.games.pot.pot_round import PotRound
from casino_trainer.training.drills.pot.pot_deals import TRIES, PotDrill, Script, play
from casino_trainer.training.prompts import Answer, Prompt
from casino_trainer.training.question import Deal, Mistake, Question, Request, Verdict

if TYPE_CHECKING:
    from casino_trainer.games.pot.advice import Advice, DrawOption

DRAW = "draw"  # the one prompt
_MARGIN = 0.02  # of the pot: what rivals hold is supposed, so a draw that is this close to the best is sound
_SHOWN = 3  # draws in the working


@dataclass(frozen=True)
class DrawPrompt(Prompt):
    """The value is an action, as a transcript stores it."""

    def spell(self, value: Sequence[Any]) -> str:
        thrown = Action.from_data(value).cards
        return f"Throw {show(thrown)}" if thrown else "Stand pat"


def at_last_draw(round_: PotRound) -> bool:
    turn, game = round_.turn, round_.game
    drawing = turn is not None and turn.moves[0].kind == "draw" and not game.knock_out
    return bool(turn and drawing and round_.table.seats[turn.seat].draws == game.draws - 1)


class LastDraw(PotDrill):
    """The transcript is the whole hand, as far as it was played.

    `detail`: `actions`, how many came before the draw; `hand_id`; and `hinted`, if the advice had been shown.
    The advice is seeded, so the same position always gets the same grade.
    """

    skill = "last_draw"
    title = "The last draw"
    pace_ms = 6000

    @classmethod
    def arises_in(cls, game: PotGame) -> bool:
        return game.draws > 0 and not game.knock_out

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        for _ in range(TRIES):
            for round_ in play(request, Script(2)):
                if at_last_draw(round_):
                    deal = Deal(request.game, request.rules, round_.transcript())
                    return [cls(deal, {"actions": len(round_.table.actions)})]
        raise LookupError(f"{request.game.id} never came to a last draw")

    @cached_property
    def at_the_draw(self) -> PotRound:
        round_ = replay(self.game, self.deal.played.up_to(self.detail["actions"]), self.deal.rules)
        if not at_last_draw(round_):
            raise IllegalActionError("Nobody makes a last draw at this point of the hand.")
        return round_

    @cached_property
    def advice(self) -> Advice:
        from casino_trainer.games.pot.advice import advise  # NumPy, which the dealer's drills do without

        return advise(self.at_the_draw)

    @property
    def heading(self) -> str:
        return "It is the last draw. Choose the cards to throw, or stand pat"

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        return (DrawPrompt(DRAW, "Draw"),)

    @property
    def seat(self) -> int:
        assert self.at_the_draw.turn
        return self.at_the_draw.turn.seat

    @property
    def topic(self) -> str:
        return "fair_deal"

    def view(self) -> TableView:
        """The cards thrown earlier lie face up, because the advice counts them as gone."""
        round_ = self.at_the_draw
        view = round_.view(self.seat)
        thrown = tuple(card for each in round_.table.tray if each.seat == self.seat for card in each.cards)
        return view._replace(zones=(*view.zones, Zone("Thrown earlier", thrown))) if thrown else view

    def key(self) -> Answer:
        return {DRAW: Action("draw", self.advice.options[0].discard).to_data()}

    def working(self) -> list[str]:
        shown = [f"{_in_words(option)}: {_figure(option)}" for option in self.advice.options[:_SHOWN]]
        nets = [] if self.round.turn or self.game.goal.points else [self.round.net()[self.seat]]
        ends = [f"The hand {'won' if net > 0 else 'lost'} {dollars(abs(net))}." for net in nets if net]
        return [f"{self.advice.measure}:", *(line[0].upper() + line[1:] for line in shown), *ends]

    def faults(self, answer: Answer) -> Verdict:
        thrown, best = sorted(Action.from_data(answer[DRAW]).cards), self.advice.options[0]
        own = next((option for option in self.advice.options if sorted(option.discard) == thrown), None)
        if own is None:
            raise IllegalActionError("That is not a draw with this hand.")
        loss = best.score - own.score
        if loss <= max(best.error + own.error, _MARGIN):
            return Verdict()
        kind = "broke_a_pat_hand" if not best.discard else "wrong_hold" if own.discard else "stood_pat_too_weak"
        text = f"To {_in_words(best)} wins {_figure(best)}, and to {_in_words(own)} wins {_figure(own)}"
        cost = Fraction(round(loss * self.at_the_draw.table.pot))
        return Verdict((Mistake(kind, f"{text}, against {self.advice.rivals}."),), cost=cost)

    def grade(self, answer: Answer) -> Verdict:
        verdict = super().grade(answer)
        if verdict.right and self.hinted:
            text = "This is a sound draw, but it came after the advice, so it does not count as played right."
            return verdict._replace(mistakes=(Mistake("needed_a_hint", text),))
        return verdict


def _in_words(option: DrawOption) -> str:
    return f"throw {show(option.discard)}" if option.discard else "stand pat"


def _figure(option: DrawOption) -> str:
    return f"{option.score:.0%}" if option.exact else f"about {option.score:.0%}"
