"""Phases that give out cards: the deal, the board, the draw, piles to choose from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from casino_trainer.core.cards import Cards, cards_in_words, replaced, show
from casino_trainer.engine.acts import Throw
from casino_trainer.engine.game import Move, Turn
from casino_trainer.engine.phase import Turns
from casino_trainer.engine.views import Zone
from casino_trainer.games.pot.options import MOST_DRAWN, HouseOption
from casino_trainer.games.pot.pot_phase import PotPhase
from casino_trainer.games.pot.pot_table import PotTable, Seat

_DRAWS = [f"Draws {count}" for count in range(6)]
_SHOWN_WORDS = {"": "", "discards": ", showing what they throw", "new": ", dealt face up"}


@dataclass(frozen=True)
class DealPlayers(PotPhase):
    count: int
    up: bool = False

    @cached_property
    def words(self) -> str:
        return f"Each player gets {cards_in_words(self.count)} face {'up' if self.up else 'down'}."

    def play(self, table: PotTable) -> None:
        for seat in table.starting_at(table.lead.number) if table.lead else table.live:
            seat.hand += table.take(self.count, seat.number, self.up)
        table.say(self.words)


@dataclass(frozen=True)
class DealBoard(PotPhase):
    count: int
    up: bool = True
    street: str = ""  # "flop", "turn" or "river", before each of which a card is burned

    @property
    def words(self) -> str:
        if self.street:
            return f"The dealer burns a card and turns up the {self.street}, {cards_in_words(self.count)}."
        return f"The board gets {cards_in_words(self.count)} face {'up' if self.up else 'down'}."

    def play(self, table: PotTable) -> None:
        if self.street:
            table.muck(table.thrown(None, "burn card", table.take(1, "burn")))
            for seat in table.live:
                seat.pushes = 0
        cards = table.take(self.count, "board", self.up)
        table.board += cards
        told = f"The {self.street} is" if self.street else "The board gets"
        table.say(f"{told} {show(cards)}." if self.up else self.words)


class TurnBoardCard(PotPhase):
    words = "One board card is turned up."

    def play(self, table: PotTable) -> None:
        card = next(card for card in table.board if card not in table.up)
        table.turn_up("board", (card,), f"The dealer turns up {show([card])}.")


class Ghost(PotPhase):
    words = "A ghost gets 3 cards face down, and never draws."

    def play(self, table: PotTable) -> None:
        table.ghost = table.take(3, "ghost")
        table.say("The ghost gets 3 cards face down.")


class BurnFaceUp(PotPhase):
    words = "The top card is shown and burned."

    def play(self, table: PotTable) -> None:
        table.burn = table.take(1, "burn", up=True)
        table.muck(table.thrown(None, "burn card", table.burn))
        table.say(f"The dealer shows and burns {show(table.burn)}.")


@dataclass(frozen=True)
class Draw(PotPhase):
    most: int | None = None  # None leaves it to the house
    shown: Literal["", "discards", "new"] = ""
    together: bool = False
    shuffled: bool = False  # the tray goes back into the deck first
    mystery: bool = False

    @property
    def words(self) -> str:
        if self.mystery:
            return "With all hands face up, each player may swap one card for an unseen mystery card."
        who = "At the same moment, everyone" if self.together else "Each player"
        draw = f"{who} may draw up to {self.most or MOST_DRAWN.default}{_SHOWN_WORDS[self.shown]}."
        return f"The discards are shuffled back in. {draw}" if self.shuffled else draw

    @property
    def options(self) -> Sequence[HouseOption]:
        return () if self.most else (MOST_DRAWN,)

    def play(self, table: PotTable) -> Turns:
        most = self.most or table.stakes.options.get(MOST_DRAWN.name, 5)
        table.draws += 1
        if self.shuffled:
            table.reshuffle()
        if self.mystery:
            for seat in table.live:
                table.turn_up(seat.number, seat.hand)
            table.say("The hands are turned face up.")
        choices = []
        for seat in table.live:
            thrown = (yield draw_turn(seat.number, 0, most, self.mystery)).cards
            if self.together:
                choices.append((seat, thrown))
            else:
                exchange(table, [(seat, thrown)], self.shown)
        if choices:
            exchange(table, choices, self.shown)


@lru_cache(maxsize=256)
def draw_turn(seat: int, least: int, most: int, mystery: bool = False) -> Turn:
    if mystery:
        prompt = "Choose a card to swap for the mystery card, or none to stand."
    elif least:
        prompt = f"Choose {least} to {most} cards to throw. The hand must improve, or it is out."
    else:
        prompt = f"Choose up to {most} cards to throw, or none to stand pat."
    return Turn(seat, prompt, (Move("draw", "Swap" if mystery else "Draw", "D", range(least, most + 1)),))


def exchange(table: PotTable, choices: Sequence[tuple[Seat, Cards]], shown: str) -> None:
    """Replace each seat's discards, which stay out of the tray until it has its new cards."""
    table.held = held = [table.thrown(seat, "discards", cards) for seat, cards in choices if cards]
    for seat, cards in choices:
        count = len(cards)
        seat.drawn += (count,)
        seat.pushes, detail = 0, ""
        if not count:
            table.tell(seat, "Stands pat")
            continue
        table.acts.append(Throw(seat.number, cards))
        new = table.take(count, seat.number, shown == "new")
        seat.hand = replaced(seat.hand, cards, new)
        thrown = held.pop(0)
        if shown == "discards":
            thrown, seat.aside = thrown._replace(seen=cards), Zone("Discards", cards)
        table.muck(thrown)
        if thrown.seen:
            detail = f", throwing {show(thrown.seen)}"
        if shown == "new":
            detail += f", and gets {show(new)}"
        table.tell(seat, _DRAWS[count], detail)


class Piles(PotPhase):
    words = (
        "The dealer lays out piles of three, one more than there are players, each with its top card showing. "
        "Clockwise from the button, each player takes one, and the spare is mucked."
    )

    def play(self, table: PotTable) -> Turns:
        for number in range(1, len(table.live) + 2):
            table.piles[number] = table.take(2, "piles") + table.take(1, "piles", up=True)
        table.say(f"The piles show {show(pile[-1] for pile in table.piles.values())}.")
        for seat in table.live:
            moves = tuple(
                Move(f"take pile {number}", f"Pile {number}: {show(pile[-1:])}", str(number))
                for number, pile in table.piles.items()
            )
            number = int((yield Turn(seat.number, "Which pile?", moves)).kind[-1])
            seat.hand += table.piles.pop(number)
            table.tell(seat, f"Takes pile {number}", f", showing {show(seat.hand[-1:])}")
        table.muck(table.thrown(None, "spare pile", table.piles.popitem()[1]))
