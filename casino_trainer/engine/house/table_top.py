"""What lies on the table after some acts, and how it looks. It can show any part of any round."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from casino_trainer.core.cards import Card, Cards, replaced, without
from casino_trainer.core.money import Cents
from casino_trainer.engine import acts
from casino_trainer.engine.paytable import title
from casino_trainer.engine.views import Faces, SeatView, TableView, Zone, seat_name
from casino_trainer.engine.wagers import BOARD, Placed, Wager
from casino_trainer.shuffler import Place

DRAWS = "Draws"  # with no number: the discards are for the dealer to count


class TableTop:
    def __init__(self, empty: TableView, wagers: Sequence[Wager], bets: Sequence[Mapping[str, Cents]]) -> None:
        """`empty` is the table before the deal, with a seat's printed spots as its one seat."""
        self._empty, self._wagers = empty, {wager.name: wager for wager in wagers}
        self.bets = [dict(placed) for placed in bets]
        self.cards: defaultdict[Place, Cards] = defaultdict(tuple)
        self.thrown: dict[Place, Cards] = {}
        self.settled: dict[tuple[Place, str], Cents] = {}  # each net, while its chips still lie there
        self.status: dict[Place, str] = {}
        self.folded: set[Place] = set()
        self._up: defaultdict[Place, list[Card]] = defaultdict(list)
        self._stub, self._tray = empty.stub, empty.tray

    def do(self, *done: acts.Act) -> TableTop:
        for act in done:
            if act.place is not None:
                self._do(act, act.place)
            if isinstance(act, acts.Burn):
                self._stub, self._tray = self._stub - len(act.cards), self._tray + len(act.cards)
        return self

    def is_live(self, seat: int) -> bool:
        """Whether the seat's cards can still decide a bet."""
        return seat not in self.folded or any(self._wagers[bet].survives_fold for bet in self.bets[seat])

    def face_down(self, place: Place) -> Cards:
        return without(self.cards[place], self._up[place])

    def view(self, seen: Iterable[int] = ()) -> TableView:
        """`seen` are the seats whose cards show even while they lie face down."""
        shared = sorted((place for place in self.cards if isinstance(place, str)), key=BOARD.__ne__)
        zones = (Zone(title(place), self._faces(place)) for place in shared if self.cards[place])
        seen = set(seen)
        seats = tuple(self._seat(seat, seat in seen) for seat in range(len(self.bets)))
        return self._empty._replace(seats=seats, zones=tuple(zones), stub=self._stub, tray=self._tray)

    def _do(self, act: acts.Act, place: Place) -> None:
        match act:
            case acts.Decide():
                self.status[place] = act.status
                if act.folds:
                    self.folded.add(place)
            case acts.PlaceBet(int(seat)):
                self.bets[seat][act.bet] = act.amount
            case acts.ReturnBet(int(seat)):
                self.bets[seat][act.bet] -= act.amount
            case acts.Throw():
                self.thrown[place] = act.cards
            case acts.DealCards():
                self.cards[place] += act.cards
                self._up[place] += act.cards[: act.up]
                self._stub -= len(act.cards)
            case acts.ServeDraw():
                self.cards[place] = replaced(self.cards[place], act.thrown, act.cards)
                self.thrown.pop(place, None)
                self._stub, self._tray = self._stub - len(act.cards), self._tray + len(act.thrown)
            case acts.TurnUp():
                self._up[place] += act.cards
                if place not in self.folded:
                    self.status.pop(place, None)
            case acts.SettleBet(int(seat)):
                self.settled[seat, act.bet] = act.net
                if act.net < 0:
                    self.bets[seat].pop(act.bet, None)
            case acts.Muck():
                self._tray += len(self.cards.pop(place, ()))
                self._up.pop(place, None)

    def _faces(self, place: Place) -> Faces:
        up, faces = list(self._up[place]), []
        for card in self.cards[place]:
            faces.append(up.pop(up.index(card)) if card in up else None)
        return tuple(faces)

    def _seat(self, seat: int, seen: bool) -> SeatView:
        spots = []
        for spot in self._empty.seats[0].spots:
            net = self.settled.get((seat, spot.name))
            # An award has no circle of its own until it is paid.
            if net or self._wagers[spot.name].placed is not Placed.NEVER:
                note, amount = "Push" if net == 0 else "", self.bets[seat].get(spot.name, 0)
                spots.append(spot._replace(amount=amount, paid=max(net or 0, 0), note=note))
        thrown = len(self.thrown.get(seat, ()))
        cards = (self.cards[seat] if seen else self._faces(seat))[thrown:]
        status = DRAWS if thrown else self.status.get(seat, "")
        return SeatView(seat_name(seat), cards, tuple(spots), status, not self.is_live(seat), discards=thrown)
