import pytest

from casino_trainer.core.cards import deck, parse_cards
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import IllegalActionError
from casino_trainer.engine.game import Action
from casino_trainer.games import find_game
from casino_trainer.shuffler import Shuffler


class Deal:
    """Each hand lists what its seat is dealt and then draws. The last seat is the button."""

    def __init__(self, game, *hands, places=None, **stakes):
        self.game = find_game(game)
        reserved = {place: parse_cards(cards) for place, cards in [*enumerate(hands), *(places or {}).items()]}
        shuffler = Shuffler(deck(self.game.jokers), Chance(1), reserved=reserved)
        self.round = self.game.start({"stacks": [100_00] * len(hands), **stakes}, shuffler)

    def play(self, script):
        """Actions like `bet call draw:AsKd raise:12 take_pile_2`, with amounts in dollars."""
        for word in script.split():
            kind, _, rest = word.replace("_", " ").partition(":")
            action = Action(kind, amount=int(rest) * 100) if rest.isdigit() else Action(kind, parse_cards(rest))
            self.round.apply(action)
        return self

    def refuses(self, script, rule):
        before = self.round.transcript(), self.round.view(), self.round.turn
        with pytest.raises(IllegalActionError, match=rule):
            self.play(script)
        assert (self.round.transcript(), self.round.view(), self.round.turn) == before
        return self

    def throw(self, count):
        """The acting seat draws, throwing its first cards."""
        self.round.apply(Action("draw", self.round.table.seats[self.seat].hand[:count]))
        return self

    def showing(self, seat, viewer=None):
        return " ".join(str(card) if card else "??" for card in self.round.view(viewer).seats[seat].cards)

    @property
    def zones(self):
        return {zone.label: " ".join(str(card or "??") for card in zone.cards) for zone in self.round.view().zones}

    @property
    def seat(self):
        return self.round.turn.seat

    @property
    def labels(self):
        return [move.label for move in self.round.turn.moves]

    @property
    def net(self):
        assert self.round.turn is None
        return [net / 100 for net in self.round.net()]


@pytest.fixture
def deal():
    return Deal
