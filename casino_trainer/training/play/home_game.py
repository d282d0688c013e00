"""A pot game between the people at this computer and computer players, deal after deal."""

from collections.abc import Mapping, Sequence

from casino_trainer.core.cards import show
from casino_trainer.core.chance import Chance
from casino_trainer.core.money import Cents
from casino_trainer.engine.game import Action, Move, Turn
from casino_trainer.engine.views import TableView, seat_name
from casino_trainer.games.pot.opponents import act
from casino_trainer.games.pot.options import Setting
from casino_trainer.games.pot.pot_game import PotGame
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
        self.game, self._chance = game, chance
        self.session = Session(game, seats, chance, options, self.names)
        self.viewer: int | None = None  # the seat whose cards are on show
        self.deal()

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

    def deal(self) -> None:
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
        """At the showdown, each hand is named where it lies."""
        view = self.round.view(self.viewer)
        for seat, hand in self.hands_shown().items():
            view = view.with_seat(seat, view.seats[seat]._replace(status=hand[0].upper() + hand[1:]))
        return view

    def hands_shown(self) -> dict[int, str]:
        readings = self.round.showdown.readings if self.round.showdown else {}
        return {seat: " / ".join(dict.fromkeys(map(str, ways))) for seat, ways in readings.items()}

    def outcome(self) -> list[str]:
        """Why the finished deal came out as it did."""
        return self.round.showdown.reasons if self.round.showdown else self.round.story[-1:]

    def history(self) -> list[str]:
        """The deal so far, as anyone at the table would tell it."""
        return [f"{self.names[seat]} buys more chips." for seat in self.rebought] + [*self.round.story]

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


def nearest(amounts: range, wished: Cents) -> Cents:
    """The most that is allowed without going over, or else the least."""
    return amounts[min(max((wished - amounts.start) // amounts.step, 0), len(amounts) - 1)]
