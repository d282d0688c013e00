"""One deal of any pot game, from the ante to the payout."""

from collections.abc import Sequence
from typing import Any

from casino_trainer.core.cards import Cards, show
from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.acts import Act
from casino_trainer.engine.game import Json, Move
from casino_trainer.engine.round import PhasedRound
from casino_trainer.engine.views import TableView
from casino_trainer.games.pot import pot_view
from casino_trainer.games.pot.pot_rules import PotRules
from casino_trainer.games.pot.pot_table import PotTable, Reshuffle
from casino_trainer.games.pot.seat_knowledge import SeatKnowledge, sight_of
from casino_trainer.games.pot.showdown import Showdown, settle
from casino_trainer.games.pot.showing import push_two_card_pot
from casino_trainer.games.pot.stakes import Stakes
from casino_trainer.shuffler import Shuffler


class PotRound(PhasedRound[PotTable]):
    def __init__(self, game: PotRules, given: Json, stakes: Stakes, shuffler: Shuffler) -> None:
        self.game = game
        self.showdown: Showdown | None = None  # once the deal is over, unless nobody opened
        self._untold: Showdown | None = None
        super().__init__(game.id, given, PotTable(game.goal_for(stakes.options), stakes, shuffler), game.phases)

    @property
    def acts(self) -> Sequence[Act]:
        """A showdown is put into words only when it is asked for, which a simulation never does."""
        if result := self._untold:
            self._untold, table = None, self.table
            for seat in table.live:
                if seat.number in result.readings:
                    table.turn_up(seat.number, seat.hand, f"{seat.name} turns over {show(seat.hand)}.")
            if result.contest.ghost:
                table.turn_up("ghost", table.ghost, f"The ghost has {show(table.ghost)}.")
            table.award(result)
        return self.table.acts

    @property
    def reshuffles(self) -> Sequence[Reshuffle]:
        return self.table.reshuffles

    @property
    def to_call(self) -> Cents:
        """What it costs the acting seat to call: less if that puts it all in, and double in Outhouse."""
        moves = self.turn.moves if self.turn else ()
        return next((move.amounts[0] * self.table.cost for move in moves if move.kind == "call"), 0)

    @property
    def pot_odds(self) -> tuple[Cents, Cents] | None:
        """What the acting seat can win by calling, and what the call costs. A short stack cannot win it all."""
        if not self.turn or not (cost := self.to_call):
            return None
        table = self.table
        own = table.seats[self.turn.seat]
        stake = own.paid + own.front + cost // table.cost
        beyond = sum(max(seat.paid + seat.front - stake, 0) for seat in table.seats)
        return table.pot - beyond * table.cost, cost

    def view(self, seat: int | None = None) -> TableView:
        return pot_view.view(self.game, self.table, self.turn, self.showdown, seat)

    def sight(self, seat: int) -> SeatKnowledge:
        """What one seat knows, for a computer player or for advice."""
        return sight_of(self.game, self.table, self.table.seats[seat])

    def net(self) -> tuple[Cents, ...]:
        return tuple([seat.stack - self.table.stakes.stacks[seat.number] for seat in self.table.seats])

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

    def _finish(self) -> None:
        table = self.table
        if table.passed:
            table.say(f"Nobody opens, so the pot, {dollars(table.pot)}, stays for the next deal.")
            return
        if table.cost > 1 and any(seat.side for seat in table.seats):
            push_two_card_pot(table, {})
        self._show_down()

    def _show_down(self) -> None:
        table = self.table
        self.showdown = result = settle(table.contest())
        self._untold = result
        for number in result.readings:
            table.up.update(table.seats[number].hand)
        table.up.update(result.contest.ghost)
        won, matched = result.won, result.matched
        for seat in table.seats:
            seat.stack += won[seat.number] + matched[seat.number] + seat.banked

    def _choosable(self, seat: int, move: Move) -> tuple[Cards, Cards]:
        own = self.table.seats[seat]
        return own.choosable(move.kind, self.table.up), own.hand
