"""Phases after the draw: rolling cards, declaring, two-card pots and knock-outs.

What players do at the same moment is asked of each in turn, and reaches the table only once all have chosen.
"""

from collections.abc import Generator
from dataclasses import dataclass

from casino_trainer.core.cards import Cards, cards_in_words, show, without
from casino_trainer.engine.game import Action, Move, Turn
from casino_trainer.engine.phase import Turns
from casino_trainer.engine.views import Zone
from casino_trainer.games.poker.ranking.high import rank_high
from casino_trainer.games.poker.ranking.systems import TWO_CARD
from casino_trainer.games.pot.betting import Bet, high_hands
from casino_trainer.games.pot.dealing import draw_turn, exchange
from casino_trainer.games.pot.goals import best
from casino_trainer.games.pot.pot_phase import PotPhase
from casino_trainer.games.pot.pot_table import PotTable, Seat
from casino_trainer.games.pot.showdown import Contender, Contest, settle

TWO_CARD_GOAL = best(TWO_CARD)


def _ask_all(table: PotTable, prompt: str, *moves: Move) -> Generator[Turn, Action, list[tuple[Seat, Action]]]:
    answers = []
    for seat in table.live:
        answers.append((seat, (yield Turn(seat.number, prompt, moves))))
    return answers


def _turn_up(table: PotTable, seat: Seat, cards: Cards) -> None:
    table.turn_up(seat.number, cards)
    table.tell(seat, f"Shows {show(cards)}")


class RollCards(PotPhase):
    words = "At the same moment, everyone turns up a card of their choice."

    def play(self, table: PotTable) -> Turns:
        move = Move("roll", "Roll", "R", range(1, 2))
        for seat, action in (yield from _ask_all(table, "Choose a face-down card to turn up.", move)):
            _turn_up(table, seat, action.cards)


class Arrange(PotPhase):
    words = "Each player stacks their five cards in an order that cannot then be changed."

    def play(self, table: PotTable) -> Turns:
        for seat in table.live:
            for count, which in ((2, "the two cards to show first"), (1, "the third card"), (1, "the fourth card")):
                move = Move("stack", "Stack", "S", range(count, count + 1))
                chosen = (yield Turn(seat.number, f"Choose {which}.", (move,))).cards
                seat.stacked += chosen
                seat.hand = seat.stacked + without(seat.hand, seat.stacked)
            table.tell(seat, "Stacks the hand")


@dataclass(frozen=True)
class Reveal(PotPhase):
    count: int = 1

    @property
    def words(self) -> str:
        return f"Everyone turns up {cards_in_words(self.count)} from the top of their stack."

    def play(self, table: PotTable) -> None:
        for seat in table.live:
            _turn_up(table, seat, tuple(card for card in seat.hand if card not in table.up)[: self.count])


class Declare(PotPhase):
    words = (
        "At the same moment, everyone declares high, low or both. "
        "A player who declares both must win both outright, or wins nothing."
    )

    def play(self, table: PotTable) -> Turns:
        moves = (Move("high", "High", "I"), Move("low", "Low", "L"), Move("both", "Both ways", "B"))
        for seat, action in (yield from _ask_all(table, "Declare high, low or both ways.", *moves)):
            seat.declared = action.kind
            table.tell(seat, f"Declares {action.kind}")


class PlayOrDrop(PotPhase):
    words = "At the same moment, everyone declares play or drop."

    def play(self, table: PotTable) -> Turns:
        moves = (Move("drop", "Drop", "D"), Move("play", "Play", "P"))
        for seat, action in (yield from _ask_all(table, "Play or drop? A loser matches the pot.", *moves)):
            if action.kind == "drop":
                table.retire(seat, "Drops")
            else:
                table.tell(seat, "Plays")


class DoubleBets(PotPhase):
    words = "From here on every bet goes into the main pot and again into a two-card pot, so it costs double."

    def play(self, table: PotTable) -> None:
        table.cost = 2


class TwoCardPot(PotPhase):
    words = (
        "At the same moment, everyone lays down two cards. The best two take the two-card pot and lead the next "
        "round, and the cards are shuffled back in."
    )

    def play(self, table: PotTable) -> Turns:
        move = Move("lay", "Lay down", "L", range(2, 3))
        answers = yield from _ask_all(table, "Choose two cards to play for the two-card pot.", move)
        laid = {seat: action.cards for seat, action in answers}
        for seat, cards in laid.items():
            seat.hand = without(seat.hand, cards)
            _turn_up(table, seat, cards)
            table.muck(table.thrown(seat, "two-card hand", cards))
        push_two_card_pot(table, laid)
        table.lead = max(laid, key=lambda seat: TWO_CARD(laid[seat]))
        table.reshuffle()
        for seat, cards in laid.items():
            seat.aside = Zone("Last two", cards)


def push_two_card_pot(table: PotTable, laid: dict[Seat, Cards]) -> None:
    seats = tuple(Contender(seat.name, laid.get(seat, ()), seat.side, seat.folded) for seat in table.seats)
    result = settle(Contest(TWO_CARD_GOAL, seats, table.limits.chip, first=table.first, pot_name="two-card pot"))
    table.sides.append(result)
    for seat, won in zip(table.seats, result.won, strict=True):
        # A player who is all in stays so, having missed bets that the others have matched.
        if seat.folded or table.spendable(seat):
            seat.stack += won
        else:
            seat.banked += won
        seat.side = 0
    table.award(result)


class KnockOut(PotPhase):
    words = (
        "The high hand stands. Clockwise from it, every other player draws 1 to 5 face up, and is out unless their "
        "hand improves. The discards are shuffled back in, the new high hand leads the betting at the big limit, "
        "and this repeats until one player is left. Tied high hands all stand, and split the pot if they are last."
    )

    def play(self, table: PotTable) -> Turns:
        while len(standing := high_hands(table)) < len(table.live):
            table.draws += 1
            table.reshuffle()
            for seat in table.starting_at(standing[0].number):
                if seat in standing:
                    table.tell(seat, "Stands", " with the high hand")
                    continue
                before = rank_high(seat.hand)
                exchange(table, [(seat, (yield draw_turn(seat.number, 1, 5)).cards)], "new")
                if rank_high(seat.hand) <= before:
                    _knock_out(table, seat)
            if len(high_hands(table)) < len(table.live):
                yield from Bet(big=True, first="high").play(table)


def _knock_out(table: PotTable, seat: Seat) -> None:
    if all(seat.paid > other.paid for other in table.live if other is not seat):
        table.give_up(seat, "Is knocked out")
    else:
        table.retire(seat, "Is knocked out")
