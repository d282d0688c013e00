"""One deal of any pot game, from the ante to the payout."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from casino_trainer.core.cards import Cards, show
from casino_trainer.core.errors import IllegalActionError
from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.game import Action, Json, Move, Step, Transcript, Turn
from casino_trainer.engine.views import TableView
from casino_trainer.games.pot import pot_view
from casino_trainer.games.pot.pot_table import Flow, Reshuffle, Seat, Table, cards_in_words
from casino_trainer.games.pot.seat_knowledge import SeatKnowledge, sight_of
from casino_trainer.games.pot.showdown import Showdown, settle
from casino_trainer.games.pot.showing import push_two_card_pot
from casino_trainer.games.pot.stakes import Stakes
from casino_trainer.shuffler import Shuffler

if TYPE_CHECKING:
    from casino_trainer.games.pot.pot_game import PotGame


class PotRound:
    def __init__(self, game: PotGame, given: Json, stakes: Stakes, shuffler: Shuffler) -> None:
        self.game, self._given = game, given
        self.table = Table(game.goal_for(stakes.options), stakes, shuffler)
        self.showdown: Showdown | None = None  # once the deal is over, unless nobody opened
        self._flow = self._play()
        self.turn: Turn | None = next(self._flow, None)

    @property
    def steps(self) -> Sequence[Step]:
        return self.table.steps

    @property
    def reshuffles(self) -> Sequence[Reshuffle]:
        return self.table.reshuffles

    @property
    def to_call(self) -> Cents:
        """What it costs the acting seat to call: less if that puts it all in, and double in Outhouse."""
        moves = self.turn.moves if self.turn else ()
        return next((move.amounts[0] * self.table.cost for move in moves if move.kind == "call"), 0)

    def apply(self, action: Action) -> None:
        turn, table = self.turn, self.table
        if not turn:
            raise IllegalActionError("The round is over.")
        if action.kind in table.refusals:
            raise IllegalActionError(f"The player cannot {action.kind}. {table.refusals[action.kind]}")
        move = turn.move(action.kind)
        if action.amount not in move.amounts and (action.amount or len(move.amounts) > 1):
            raise IllegalActionError(_amount_rule(move, action.amount))
        if action.cards or move.cards.start:
            self._check_cards(table.seats[turn.seat], move, action.cards)
        table.actions.append(action)
        try:
            self.turn = self._flow.send(action)
        except StopIteration:
            self.turn = None

    def view(self, seat: int | None = None) -> TableView:
        return pot_view.view(self.game, self.table, self.turn, self.showdown, seat)

    def sight(self, seat: int) -> SeatKnowledge:
        """What one seat knows, for a computer player or for advice."""
        return sight_of(self.game, self.table, self.table.seats[seat])

    def net(self) -> tuple[Cents, ...]:
        return tuple([seat.stack - self.table.stakes.stacks[seat.number] for seat in self.table.seats])

    def transcript(self) -> Transcript:
        return Transcript(self.game.id, self._given, tuple(self.table.shuffler.dealt), tuple(self.table.actions))

    @property
    def carry(self) -> Cents:
        """What starts the next pot once this deal is over: pots that nobody won, and matches."""
        return self.showdown.next_pot if self.showdown else self.table.pot

    def sequel(self) -> dict[str, Any]:
        """The stakes that this finished deal leaves to the next. Empty when the next starts afresh."""
        table, result = self.table, self.showdown
        again: dict[str, Any] = {"carry": self.carry, "redeals": table.stakes.redeals + 1}
        if not result:
            return {**again, "dealt_in": list(table.stakes.dealt_in)}
        if table.goal.match:
            if not self.carry and (table.goal.match == "winner" or len(table.live) == 1):
                return {}
            losers = {match.seat for match in result.matches if table.stakes.options.get("losers_excused")}
            return {**again, "excused": sorted(losers)}
        stayed = sorted({seat for pot in result.pots if not pot.awards for seat in pot.players})
        return {"carry": self.carry, "dealt_in": stayed} if stayed else {}

    def _play(self) -> Flow:
        table = self.table
        fewest = 1 if table.goal.ghost else 2
        for phase in self.game.phases:
            if flow := phase.play(table):
                yield from flow
            if table.passed:
                table.say(f"Nobody opens, so the pot, {dollars(table.pot)}, stays for the next deal.")
                return
            if len(table.live) < fewest:
                break
        if table.cost > 1 and any(seat.side for seat in table.seats):
            push_two_card_pot(table, {})
        self._show_down()

    def _show_down(self) -> None:
        table = self.table
        self.showdown = result = settle(table.contest())
        for seat in table.live:
            if seat.number in result.readings:
                table.up.update(seat.hand)
                table.steps.append(Step(seat.number, f"{seat.name} turns over {show(seat.hand)}."))
        if result.contest.ghost:
            table.up.update(table.ghost)
            table.say(f"The ghost has {show(table.ghost)}.")
        table.steps += [Step(None, reason) for reason in result.reasons]
        for seat, won, matched in zip(table.seats, result.won, result.matched, strict=True):
            seat.stack += won + matched + seat.banked

    def _check_cards(self, seat: Seat, move: Move, cards: Cards) -> None:
        if len(cards) not in move.cards:
            least, most = move.cards[0], cards_in_words(move.cards[-1])
            allowed = most if len(move.cards) == 1 else f"from {least} to {most}"
            raise IllegalActionError(f"To {move.kind} here takes {allowed}, not {len(cards)}.")
        free = seat.choosable(move.kind, self.table.up)
        for place, card in enumerate(cards):
            if card in cards[:place]:
                raise IllegalActionError(f"{show([card])} is chosen twice.")
            if card not in free:
                why = "has already been chosen" if card in seat.hand else "is not in the hand"
                raise IllegalActionError(f"{show([card])} {why}.")


def _amount_rule(move: Move, amount: Cents) -> str:
    amounts = move.amounts
    if not amounts[0]:
        return f"To {move.kind} takes no amount."
    allowed = dollars(amounts[0])
    if len(amounts) > 1:
        allowed = f"from {allowed} to {dollars(amounts[-1])} in steps of {dollars(amounts.step)}"
    return f"The {move.kind} must {'come to' if move.kind == 'raise' else 'be'} {allowed}, not {dollars(amount)}."
