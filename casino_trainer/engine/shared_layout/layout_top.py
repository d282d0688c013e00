"""What lies on a shared layout after some acts, and how it looks."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from casino_trainer.core.money import Cents
from casino_trainer.engine import acts
from casino_trainer.engine.house.table_top import Caption, TableTop
from casino_trainer.engine.layout_views import Marker, SharedLayout
from casino_trainer.engine.views import HALVED, SeatView, Spot, TableView, seat_name
from casino_trainer.engine.wagers import Wager


class LayoutTop(TableTop):
    def __init__(
        self,
        empty: TableView,
        wagers: Sequence[Wager],
        bets: Sequence[Mapping[str, Cents]],
        marker_at: Callable[[str], Marker | None],
    ) -> None:
        super().__init__(empty, wagers, bets)
        assert empty.shared_layout
        self._layout: SharedLayout = empty.shared_layout
        self._marker_at = marker_at
        self._groups = {place.name: place.group for place in self._layout.printing.places if place.group}

    def do(self, *done: acts.Act) -> LayoutTop:
        for act in done:
            match act:
                case acts.Spin():
                    self._layout = self._layout._replace(ball=act.pocket)
                case acts.Roll():
                    self._layout = self._layout._replace(dice=act.dice)
                case acts.Mark():
                    self._layout = self._layout._replace(marker=self._marker_at(act.number))
                case acts.Sweep():
                    for seat, bet in act.bets:
                        del self.bets[seat][bet]
                case acts.MoveBet(int(seat)):
                    amount = self.bets[seat].pop(act.bet)
                    if act.to:  # with nowhere to go, it is handed back
                        self.bets[seat][act.to] = amount
                case acts.SettleBet(int(seat)) if act.net < 0 and act.bet in self._groups.values():
                    own = self.bets[seat]
                    self.bets[seat] = {bet: own[bet] for bet in own if self._groups.get(bet) != act.bet}
                case _:
                    super().do(act)
        return self

    def view(self, seen: Iterable[int] = (), caption: Caption | None = None) -> TableView:
        seats = (SeatView(seat_name(seat), spots=self._spots(seat)) for seat in range(len(self.bets)))
        return self._empty._replace(seats=tuple(seats), shared_layout=self._layout)

    def _spots(self, seat: int) -> tuple[Spot, ...]:
        """A spot for each bet, and one more for each group of them that is paid as one."""
        amounts = Counter(self.bets[seat])
        for bet, amount in self.bets[seat].items():
            if group := self._groups.get(bet):
                amounts[group] += amount
        spots = []
        for bet, amount in amounts.items():
            net = self.settled.get((seat, bet))
            note = "" if net is None or net > 0 else HALVED if net else "Push"
            spots.append(Spot(bet, self._wagers[bet].label, amount, paid=max(net or 0, 0), note=note))
        return tuple(spots)
