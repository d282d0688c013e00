"""One round of any game against the house, from the bets to the last card turned."""

from typing import Any

from casino_trainer.core.cards import Cards
from casino_trainer.core.errors import InputError
from casino_trainer.core.money import Cents
from casino_trainer.engine.acts import COLLECT, LOCK, PAY_ENVY, Act, Chore, CloseBetting, SettleTable, Task
from casino_trainer.engine.game import Json, Move
from casino_trainer.engine.house.adjustments import needs_floor
from casino_trainer.engine.house.game_rules import GameRules
from casino_trainer.engine.house.house_table import HouseTable
from casino_trainer.engine.house.placard import placard
from casino_trainer.engine.house.table_top import TableTop
from casino_trainer.engine.round import PhasedRound
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import SeatView, Spot, TableView
from casino_trainer.engine.wagers import ENVY, METERS, Settlement
from casino_trainer.shuffler import Shuffler


class HouseRound(PhasedRound[HouseTable]):
    def __init__(self, game: GameRules, stakes: Json, shuffler: Shuffler, rules: Rules) -> None:
        if len(stakes["bets"]) not in game.seats:
            raise InputError(f"{game.name} seats {game.seats[0]} to {game.seats[-1]} players.")
        self.game, self.rules, self.shuffler = game, rules, shuffler
        table = HouseTable(game.wagers, game.moves, stakes, shuffler, rules)
        table.acts.append(CloseBetting(None))
        if not all(map(game.collected_bets.isdisjoint, stakes["bets"])):
            table.acts += Chore(None, LOCK), Chore(None, COLLECT)
        self.actions, self.folds, self.position = table.actions, table.folds, table.position
        self.seats = range(len(table.seats))
        self._paid: dict[int, Settlement] = {}  # by seat, once the round is over
        super().__init__(game.id, stakes, table, game.phases)

    def settlement(self, seat: int) -> Settlement:
        """At the game's exact odds."""
        return self.game.settle(self.position(seat), self.rules.pays)

    def as_paid(self, seat: int) -> Settlement:
        """With the house's maximum payout and rack, in the house's order."""
        paid = self._paid.get(seat) or self.game.as_paid(self.position(seat), self.rules, self.settlement(seat))
        if not self.turn:
            self._paid[seat] = paid
        return paid

    def own_procedure(self) -> list[Act]:
        """How the table is settled, in a game that does not go seat by seat."""
        return []

    def closing_acts(self) -> list[Act]:
        """What is still to be done once the bets are settled and the cards are cleared."""
        return []

    def side_tasks(self) -> list[Task]:
        """What this table's side bets add to the routine, whether or not this round needs it."""
        wagers = self.game.wagers_at(self.rules.pays)
        sensors = [LOCK, COLLECT] if any(wager.collected for wager in wagers) else []
        return [*sensors, PAY_ENVY] if ENVY in self.rules.pays.sections else sensors

    def envy_owed(self, seat: int) -> Cents:
        return sum(result.net for result in self.as_paid(seat).results if result.wager.name == ENVY)

    def envied_seats(self) -> list[int]:
        """Those whose hands stay face up until Envy has been paid on them."""
        table = self.rules.pays
        if ENVY not in table.sections or not any(map(self.envy_owed, self.seats)):
            return []
        return [
            s for s in self.seats if any(bet.envied(self.position(s), table) for bet in self.game.offered(table))
        ]

    def needs_floor(self, seat: int) -> bool:
        return needs_floor(self.as_paid(seat), self.rules.house)

    def net(self) -> tuple[Cents, ...]:
        return tuple([self.settlement(seat).net for seat in self.seats])

    def sequel(self) -> dict[str, Any]:
        return self.table.sequel

    def before_the_deal(self) -> TableTop:
        game, rules, used = self.game, self.rules, self.table.stakes.get("used", 0)
        wagers = game.wagers_at(rules.pays)
        usual = [meter for bet in game.offered(rules.pays) for meter in bet.usual_meters(rules.pays)]
        empty = TableView(
            game.name,
            game.legend_at(rules.pays),
            (SeatView("", spots=tuple(Spot(w.name, w.label, bonus=w.bonus, hand=w.hand) for w in wagers)),),
            placard=(*placard(wagers, rules, rules.pays.name), *game.posted_rules(rules.pays)),
            meters=tuple(self.table.stakes.get(METERS, usual)),
            stub=self.shuffler.size - used,
            tray=used,
            layout=game.layout,
            chip_colours=rules.house.chip_colours,
            cards_at_seats=bool(game.hand_size),
            shoe=bool(self.shuffler.cut),
        )
        return TableTop(empty, wagers, self.table.stakes["bets"], game.hand_names)

    def view(self, seat: int | None = None) -> TableView:
        """Once the round is over, every live hand is open and no bet has been touched."""
        top = self.before_the_deal().do(*self.acts)
        if self.turn:
            return top.view(() if seat is None else [seat], None if seat is None else self.game.caption)
        top.status = {place: status for place, status in top.status.items() if place in top.lasting}
        seen = (each for each in self.seats if each == seat or top.is_live(each))
        return top.view(seen, None if seat is None else self.game.caption)

    def _choosable(self, seat: int, move: Move) -> tuple[Cards, Cards]:
        return self.table.seats[seat].hand, self.table.seats[seat].hand

    def _finish(self) -> None:
        for place in self.table.shared:
            self.table.turn_up(place)
        order = self.seats[::-1] if self.rules.house.settle_from_right else self.seats
        for bet in self.game.offered(self.rules.pays):
            bet.finish(self.table, order)
        self.table.acts.append(SettleTable(None))
