"""What lies on the table after some acts, and how it looks. It can show any part of any round."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from casino_trainer.core.cards import Card, Cards, replaced, without
from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine import acts
from casino_trainer.engine.house.commission import Commission
from casino_trainer.engine.paytable import title
from casino_trainer.engine.views import CardMark, Faces, SeatView, TableView, Zone, seat_name
from casino_trainer.engine.wagers import BOARD, Placed, Wager
from casino_trainer.shuffler import Place

DRAWS = "Draws"  # with no number: the discards are for the dealer to count

type Caption = Callable[[Place, Cards], str]


class TableTop:
    def __init__(
        self,
        empty: TableView,
        wagers: Sequence[Wager],
        bets: Sequence[Mapping[str, Cents]],
        hand_names: Sequence[str] = (),
    ) -> None:
        """`empty` is the table before the deal, with a seat's printed spots as its one seat."""
        self._empty, self._wagers = empty, {wager.name: wager for wager in wagers}
        self.bets = [dict(placed) for placed in bets]
        self.cards: defaultdict[Place, Cards] = defaultdict(tuple)
        self.hands: defaultdict[Place, defaultdict[int, Cards]] = defaultdict(lambda: defaultdict(tuple))
        self._hand_names = hand_names  # with none, a seat's cards are shown as one row
        self._sideways: set[tuple[Place, int]] = set()  # the hands whose last card lies so
        self._acting: acts.Decide | None = None  # the latest choice, while that hand is still being played
        self.lasting: set[Place] = set()  # the seats whose status stays to the end
        self.thrown: dict[Place, Cards] = {}
        self.settled: dict[tuple[Place, str], Cents] = {}  # each net, while its chips still lie there
        self.status: dict[Place, str] = {}
        self.folded: set[Place] = set()
        self.owed: list[Cents] = []  # in each seat's commission box, at a table that has them
        self._up: defaultdict[Place, list[Card]] = defaultdict(list)
        self._stub, self._tray = empty.stub, empty.tray
        self._meters = empty.meters
        self._sensors: set[acts.Task] = set()  # what has been done to the bets on them

    def do(self, *done: acts.Act) -> TableTop:
        for act in done:
            if act.place is not None:
                self._do(act, act.place)
            if isinstance(act, acts.TurnUp | acts.SettleBet | acts.SettleTable):
                self._acting = None
            elif isinstance(act, acts.SetMeters):
                self._meters = act.meters
            elif isinstance(act, acts.Chore):
                self._sensors.add(act.task)
            elif isinstance(act, acts.CutCard):
                self._empty = self._empty._replace(cut_card=True)
            elif isinstance(act, acts.Shuffle):
                self._stub, self._tray = self._stub + self._tray, 0
            elif isinstance(act, acts.Burn):
                self._stub, self._tray = self._stub - len(act.cards), self._tray + len(act.cards)
        return self

    def is_live(self, seat: int) -> bool:
        """Whether the seat's cards can still decide a bet."""
        return seat not in self.folded or any(self._wagers[bet].survives_fold for bet in self.bets[seat])

    def face_down(self, place: Place) -> Cards:
        return without(self.cards[place], self._up[place])

    def view(self, seen: Iterable[int] = (), caption: Caption | None = None) -> TableView:
        """`seen` are the seats whose cards show even while they lie face down. `caption` totals what shows."""
        shared = sorted((place for place in self.cards if isinstance(place, str)), key=BOARD.__ne__)
        zones = (zone for place in shared if self.cards[place] for zone in self._shared(place, caption))
        seen = set(seen)
        seats = tuple(self._seat(seat, seat in seen, caption) for seat in range(len(self.bets)))
        return self._empty._replace(
            seats=seats,
            zones=tuple(zones),
            stub=self._stub,
            tray=self._tray,
            meters=self._meters,
            commission_boxes=tuple(self.owed),
        )

    def _do(self, act: acts.Act, place: Place) -> None:
        match act:
            case acts.Decide():
                self.status[place], self._acting = act.status, act
                if act.folds:
                    self.folded.add(place)
                if act.folds or act.lasts:
                    self.lasting.add(place)
            case acts.PlaceBet(int(seat)):
                self.bets[seat][act.bet] = act.amount
            case acts.ReturnBet(int(seat)):
                self.bets[seat][act.bet] -= act.amount
            case Commission(int(seat)):
                self.owed[seat] += -act.amount if act.collects else act.amount
            case acts.Throw():
                self.thrown[place] = act.cards
            case acts.DealCards():
                self.cards[place] += act.cards
                self._up[place] += act.cards[: act.up]
                self._stub -= len(act.cards)
                self.hands[place][act.hand] += act.cards
                if act.sideways:
                    self._sideways.add((place, act.hand))
                if self._acting and (self._acting.place, self._acting.hand) != (place, act.hand):
                    self._acting = None
            case acts.MoveCards():
                # From the end, since a shoe may give a hand the same card twice.
                self.hands[place][act.source] = without(self.hands[place][act.source][::-1], act.cards)[::-1]
                self.hands[place][act.hand] += act.cards
            case acts.ServeDraw():
                self.cards[place] = replaced(self.cards[place], act.thrown, act.cards)
                self.thrown.pop(place, None)
                self._stub, self._tray = self._stub - len(act.cards), self._tray + len(act.thrown)
            case acts.TurnUp():
                self._up[place] += act.cards
                if place not in self.lasting:
                    self.status.pop(place, None)
            case acts.SettleBet(int(seat)):
                self.settled[seat, act.bet] = act.net
                if act.half:
                    self.bets[seat][act.bet] += act.net
                elif act.net < 0:
                    self.bets[seat].pop(act.bet, None)
            case acts.Muck(hand=int(hand)):
                cleared, self.hands[place][hand] = self.hands[place][hand], ()
                self.cards[place], self._tray = without(self.cards[place], cleared), self._tray + len(cleared)
                self._up[place] = list((Counter(self._up[place]) - Counter(cleared)).elements())
            case acts.Muck():
                self.hands.pop(place, None)
                self._tray += len(self.cards.pop(place, ()))
                self.thrown.pop(place, None)
                self._up.pop(place, None)

    def _faces(self, place: Place, hand: int | None = None) -> Faces:
        up, faces = list(self._up[place]), []
        for card in self.cards[place] if hand is None else self.hands[place][hand]:
            faces.append(up.pop(up.index(card)) if card in up else None)
        return tuple(faces)

    def _shared(self, place: str, caption: Caption | None) -> list[Zone]:
        """One row, until it has been parted into hands."""
        if len(self.hands[place]) < 2:
            return [self._turned(place, 0, _zone(place, title(place), self._faces(place), caption))]
        names = (f"{title(place)} · {self._hand_names[0]}", *self._hand_names[1:])
        return [_zone(place, name, self._faces(place, hand), caption) for hand, name in enumerate(names)]

    def _seat(self, seat: int, seen: bool, caption: Caption | None) -> SeatView:
        spots = []
        for spot in self._empty.seats[0].spots:
            net = self.settled.get((seat, spot.name))
            # An award has no circle of its own until it is paid.
            wager = self._wagers[spot.name]
            if net or (wager.placed is not Placed.NEVER and wager.printed) or self.bets[seat].get(spot.name):
                note, amount = "Push" if net == 0 else "", self.bets[seat].get(spot.name, 0)
                if wager.collected and amount and acts.LOCK in self._sensors:
                    note, amount = f"{dollars(amount)} lit", 0 if acts.COLLECT in self._sensors else amount
                spots.append(spot._replace(amount=amount, paid=max(net or 0, 0), note=note))
        thrown = len(self.thrown.get(seat, ()))
        cards = (self.cards[seat] if seen else self._faces(seat))[thrown:]
        status = DRAWS if thrown else self.status.get(seat, "")
        view = SeatView(seat_name(seat), cards, tuple(spots), status, not self.is_live(seat), discards=thrown)
        if self._acting and self._acting.place == seat:
            view = view._replace(gesture=self._acting.gesture)
        return view._replace(cards=(), hands=self._hands(seat, seen, caption)) if self._hand_names else view

    def _hands(self, seat: int, seen: bool, caption: Caption | None) -> tuple[Zone, ...]:
        held, acting, zones = self.hands[seat], self._acting, []
        for hand, cards in sorted(held.items()):
            name = self._hand_names[hand] if len(held) > 1 else ""
            zone = self._turned(seat, hand, _zone(seat, name, cards if seen else self._faces(seat, hand), caption))
            in_play = name and any(zone.cards) and acting and (acting.place, acting.hand) == (seat, hand)
            zones.append(zone._replace(active=bool(in_play)))
        return tuple(zones)

    def _turned(self, place: Place, hand: int, zone: Zone) -> Zone:
        if not zone.cards or (place, hand) not in self._sideways:
            return zone
        return zone._replace(marks=(*(CardMark() for _ in zone.cards[1:]), CardMark(sideways=True)))


def _zone(place: Place, label: str, faces: Faces, caption: Caption | None) -> Zone:
    showing = tuple(card for card in faces if card)
    return Zone(label, faces, caption(place, showing) if caption and showing else "")
