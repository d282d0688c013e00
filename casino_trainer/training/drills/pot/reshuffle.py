"""Which cards go into a reshuffle when the stub runs out."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from casino_trainer.core.cards import cards_in_words, deck
from casino_trainer.core.wording import listed
from casino_trainer.engine.game import replay
from casino_trainer.engine.views import TableView, Zone, face_down, seat_name
from casino_trainer.games.pot.pot_game import PotGame
from casino_trainer.games.pot.pot_round import PotRound
from casino_trainer.games.pot.pot_table import Reshuffle, Thrown
from casino_trainer.training.drills.pot.pot_deals import TRIES, PotDrill, Script, play, pot_game
from casino_trainer.training.prompts import Answer, Option, Pick, Prompt
from casino_trainer.training.question import Deal, Mistake, Question, Request, Verdict

_DEAD_CARDS = {
    "discards": ("E", "Earlier discards"),
    "folded hand": ("F", "Folded hands"),
    "burn card": ("B", "The burn card"),
    "spare pile": ("P", "The spare pile"),
}


class ReshuffleCall(PotDrill):
    """The transcript stops with the draw that finds the stub short."""

    skill = "reshuffle"
    title = "The reshuffle"
    blurb = "The stub runs out during a draw. Say which cards are shuffled back in."
    pace_ms = 10_000

    @classmethod
    def arises_in(cls, game: PotGame) -> bool:
        most = game.seats[-1] * (game.hand_size + game.most_drawn({}) * game.draws) + game.board_size
        return most > len(deck(game.jokers))

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        game = pot_game(request.game)
        for _ in range(TRIES):
            folding = 0 if game.goal.points else request.chance.below(3)
            script = Script(game.seats[-1] - folding, folding=folding, greedy=True)
            for round_ in play(request._replace(seats=None), script):
                if _short_stub(round_):
                    return [cls(Deal(game, request.rules, round_.transcript()), {})]
        raise LookupError(f"the stub never ran out in {game.id}")

    @property
    def heading(self) -> str:
        seat, wanted, stub = seat_name(self._event.seat or 0), self._event.wanted, self._event.stub
        return (
            f"{seat} wants {cards_in_words(wanted)} and the stub has {stub}. Pick all that goes into the reshuffle"
        )

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        options = tuple(Option(key, label, key) for key, (label, _) in self._groups.items())
        return (Pick("shuffled", "Shuffled in", options),)

    @property
    def topic(self) -> str:
        return "stub_runs_out"

    def view(self) -> TableView:
        played, event = self.deal.played, self._event
        view = replay(self.game, played.up_to(len(played.actions) - 1), self.deal.rules).view()
        view = view._replace(seats=tuple(seat if seat.out else seat._replace(status="") for seat in view.seats))
        for thrown in filter(self._on_this_draw, (*event.included, *event.held)):
            seat, count = thrown.seat or 0, len(thrown.cards)
            shown = view.seats[seat]._replace(status=f"Has drawn {count}")
            if thrown in event.held:
                kept = tuple(card for card in shown.cards if card not in thrown.cards)[: len(shown.cards) - count]
                shown = shown._replace(
                    cards=kept, status=f"Waits for {count}", aside=Zone("Thrown", face_down(thrown.cards))
                )
            view = view.with_seat(seat, shown)
        return view._replace(stub=event.stub, tray=sum(len(thrown.cards) for thrown in event.included))

    def key(self) -> Answer:
        return {"shuffled": [name for name, (_, goes_in) in self._groups.items() if goes_in]}

    def working(self) -> Iterable[str]:
        count, waiting = sum(len(thrown.cards) for thrown in self._event.included), self._labels(goes_in=False)
        return (
            f"Shuffled in with the stub: {listed(self._labels(goes_in=True))}, {count} cards in all.",
            f"Kept out: {listed(waiting)}.",
        )

    def faults(self, answer: Answer) -> Verdict:
        picked, right = set(answer["shuffled"]), set(self.key()["shuffled"])
        if picked - right:
            text = (
                "A player's discards stay out until they have their new cards, so that nobody gets their own back."
            )
            return Verdict((Mistake("own_discards_shuffled", text),))
        if not (missed := [label.lower() for key, (label, _) in self._groups.items() if key in right - picked]):
            return Verdict()
        text = "Every dead card goes in, but for the discards of a player who is still waiting."
        return Verdict((Mistake("dead_cards_left_out", f"{text} You left out {listed(missed)}."),))

    def _labels(self, goes_in: bool) -> list[str]:
        return [label.lower() for label, included in self._groups.values() if included == goes_in]

    def _on_this_draw(self, thrown: Thrown) -> bool:
        return thrown.what == "discards" and thrown.draw == self._event.held[0].draw

    @cached_property
    def _event(self) -> Reshuffle:
        event = _short_stub(self.round)
        assert event
        return event

    @cached_property
    def _groups(self) -> dict[str, tuple[str, bool]]:
        """By option: its label, and whether those cards go in."""
        groups = {}
        for thrown in (*self._event.included, *self._event.held):
            if self._on_this_draw(thrown):
                seat = thrown.seat or 0
                groups[str(seat + 1)] = (f"{seat_name(seat)}'s discards", thrown not in self._event.held)
            else:
                key, label = _DEAD_CARDS[thrown.what]
                groups[key] = (label, True)
        return dict(sorted(groups.items()))


def _short_stub(round_: PotRound) -> Reshuffle | None:
    """The first reshuffle for which a player was waiting."""
    return next((event for event in round_.reshuffles if event.wanted and event.held), None)
