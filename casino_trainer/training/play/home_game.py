"""A pot game between the people at this computer and computer players, deal after deal."""

from collections.abc import Mapping, Sequence

from casino_trainer.core.cards import show
from casino_trainer.core.chance import Chance
from casino_trainer.core.money import Cents
from casino_trainer.engine.game import Action, Move, Turn
from casino_trainer.engine.views import TableView, seat_name
from casino_trainer.games.pot.catalogue import POT_GAMES
from casino_trainer.games.pot.opponents import act
from casino_trainer.games.pot.options import DEALERS_CALL, Setting
from casino_trainer.games.pot.pot_game import PotGame
from casino_trainer.games.pot.pot_round import PotRound
from casino_trainer.games.pot.session import Session
from casino_trainer.games.pot.stakes import LONGEST_NAME


def line_ups(game: PotGame) -> list[tuple[int, int]]:
    """Each way to fill the table, as (people, seats). Only a game with no betting is passed round."""
    people = range(1, game.seats[-1] + 1) if game.goal.points else (1,)
    return [(count, seats) for count in people for seats in game.seats if count <= seats]


class HomeGame:
    def __init__(
        self, game: PotGame, people: Sequence[str], seats: int, options: Mapping[str, Setting], chance: Chance
    ) -> None:
        first = (seats - len(people)) // 2
        self.people = range(first, first + len(people))
        self.names = [seat_name(seat) for seat in range(seats)]
        self.names[first : first + len(people)] = [name[:LONGEST_NAME] for name in people]
        self.options, self._chance = options, chance
        calling = options.get(DEALERS_CALL.name, DEALERS_CALL.default)
        self.calls = [each for each in POT_GAMES if calling and each.id in game.calls]  # what a dealer may call
        self.session = Session(game, seats, chance, options, self.names)
        self.viewer: int | None = None  # the seat whose cards are on show
        self.deal(game)

    @property
    def game(self) -> PotGame:
        return self.session.game

    @property
    def shared(self) -> bool:
        return len(self.people) > 1

    @property
    def computer_to_act(self) -> bool:
        return self.round.turn is not None and self.round.turn.seat not in self.people

    @property
    def turn(self) -> Turn | None:
        """The turn of the person who is looking at the screen."""
        turn = self.round.turn
        return turn if turn and turn.seat == self.viewer else None

    @property
    def awaited(self) -> str:
        """The name of the person to whom the computer must be passed, if it must."""
        turn = self.round.turn
        return self.names[turn.seat] if turn and turn.seat in self.people and turn.seat != self.viewer else ""

    @property
    def person_calls(self) -> bool:
        """Whether one of the people deals next, and so chooses among `calls`."""
        return bool(self.calls) and self.session.button in self.people

    def deal(self, called: PotGame | None = None) -> None:
        """A person who deals and makes no call plays the same game again."""
        if self.calls:
            self.session.call(called or (self.game if self.person_calls else self._chance.choice(self.calls)))
        bought = self.session.bought[:]
        self.round = self.session.deal()
        self.rebought = [seat for seat, total in enumerate(self.session.bought) if total > bought[seat]]
        self.look_away()
        self._book()

    def look(self) -> None:
        """The awaited person has the computer."""
        if self.awaited and self.round.turn:
            self.viewer = self.round.turn.seat

    def look_away(self) -> None:
        self.viewer = None if self.shared else self.people[0]

    def play(self, action: Action) -> None:
        self.round.apply(action)
        self.look_away()
        self._book()

    def let_computer_act(self) -> None:
        self.play(act(self.round, self._chance))

    def view(self) -> TableView:
        return named_hands(self.round, self.viewer)

    def outcome(self) -> list[str]:
        """Why the finished deal came out as it did."""
        return self.round.showdown.reasons if self.round.showdown else self.round.story[-1:]

    def history(self) -> list[str]:
        """The deal so far, as anyone at the table would tell it."""
        dealer, way = self.names[self.round.table.stakes.button], self.game.goal.ways[0].name
        called = [f"{dealer} deals, and the call is {way}."] if self.calls else []
        return [*(f"{self.names[seat]} buys more chips." for seat in self.rebought), *called, *self.round.story]

    def readings(self) -> list[str]:
        """Each hand at the showdown, read every way, with the cards that play."""
        result = self.round.showdown
        return [
            f"{self.names[seat]}, for {way.name}: {reading}, with {show(reading.cards)}"
            + ("." if reading.qualifies else ", which does not qualify.")
            for seat, readings in (result.readings.items() if result else ())
            for way, reading in zip(self.round.table.goal.ways, readings, strict=True)
        ]

    def sizes(self, move: Move) -> dict[str, Cents]:
        """The usual sizes of a bet or raise that leaves a choice, each brought within what is allowed."""
        assert self.turn
        table = self.round.table
        seat, called = table.seats[self.turn.seat], table.pot + self.round.to_call
        all_in = move.amounts[-1] == seat.front + table.spendable(seat)
        wished = {"Least": 0, "Half pot": table.level + called // 2, "Pot": table.level + called}
        wished["All in" if all_in else "Most"] = move.amounts[-1]
        return {name: nearest(move.amounts, amount) for name, amount in wished.items()}

    def _book(self) -> None:
        if not self.round.turn:
            self.session.finish(self.round)


def named_hands(round_: PotRound, viewer: int | None) -> TableView:
    """At the showdown, each hand is named where it lies."""
    view = round_.view(viewer)
    for seat, ways in round_.showdown.readings.items() if round_.showdown else ():
        hand = " / ".join(dict.fromkeys(map(str, ways)))
        view = view.with_seat(seat, view.seats[seat]._replace(status=hand[0].upper() + hand[1:]))
    return view


def winners_or_turn(round_: PotRound) -> frozenset[int]:
    """Whoever is to act, and in the end the winners."""
    if round_.turn:
        return frozenset([round_.turn.seat])
    return frozenset(seat for pot in (round_.showdown.pots if round_.showdown else ()) for seat in pot.winners)


def nearest(amounts: range, wished: Cents) -> Cents:
    """The most that is allowed without going over, or else the least."""
    return amounts[min(max((wished - amounts.start) // amounts.step, 0), len(amounts) - 1)]
