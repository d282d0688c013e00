"""One round of any house game, from the deal to the showdown."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from casino_trainer.core.cards import Cards, show, without
from casino_trainer.core.errors import IllegalActionError, InputError
from casino_trainer.core.money import Cents, dollars, spell_odds
from casino_trainer.engine.game import Action, Json, Move, Step, Transcript, Turn
from casino_trainer.engine.paytable import title
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import Faces, Panel, SeatView, Spot, TableView, Zone, face_down, seat_name
from casino_trainer.engine.wagers import Placed, Position, Settlement
from casino_trainer.shuffler import Shuffler

if TYPE_CHECKING:
    from casino_trainer.engine.house.house_game import HouseGame


class HouseRound:
    """`stakes` is {"bets": [each seat's opening and side bets, from the dealer's left]}."""

    def __init__(self, game: HouseGame, stakes: Json, shuffler: Shuffler, rules: Rules) -> None:
        if len(stakes["bets"]) not in game.seats:
            raise InputError(f"{game.name} seats {game.seats[0]} to {game.seats[-1]} players.")
        self.game, self.rules, self.shuffler = game, rules, shuffler
        self._stakes = stakes
        self._seats = [
            Position(shuffler.deliver(game.hand_size, seat), bets) for seat, bets in enumerate(stakes["bets"])
        ]
        self._dealer = shuffler.deliver(game.dealer_size, "dealer")
        self._board = shuffler.deliver(game.board_size, "board")
        self._status = [""] * len(self._seats)
        self._street = 0
        self.actions: list[Action] = []
        self.steps = [Step(None, "The cards are dealt.")]
        self.folds: dict[int, int] = {}  # by seat, how many actions had been played once it had folded
        self.turn: Turn | None = self._next_turn(0)

    @property
    def seats(self) -> range:
        return range(len(self._seats))

    def position(self, seat: int) -> Position:
        """What the seat knows now."""
        board, dealer = self._face_up()
        return self._seats[seat]._replace(
            board=self._board[:board], dealer=self._dealer[:dealer], street=self._street
        )

    def apply(self, action: Action) -> None:
        if not self.turn:
            raise IllegalActionError("The round is over.")
        seat, move = self.turn.seat, self.turn.move(action.kind)
        position = self._seats[seat]
        kept = _kept(position.hand, move, action.cards)
        # A new card lies where the one that it replaces lay.
        drawn, held = iter(self.shuffler.deliver(len(action.cards), seat)), list(kept)
        hand = tuple(held.pop(0) if held and card == held[0] else next(drawn) for card in position.hand)
        self.shuffler.discard(action.cards)
        self._seats[seat] = position._replace(
            hand=hand,
            bets=bets_after(position.bets, move),
            folded=move.kind == "fold",
            discards=position.discards + action.cards,
        )
        self.actions.append(action)
        if move.kind == "fold":
            self.folds[seat] = len(self.actions)
        self._status[seat] = _status(move, action)
        self.steps.append(Step(seat, f"{seat_name(seat)}: {self._status[seat].lower()}."))
        self.turn = self._next_turn(seat + 1)

    def settlement(self, seat: int) -> Settlement:
        return self.game.settle(self.position(seat), self.rules.pays)

    def net(self) -> tuple[Cents, ...]:
        return tuple(self.settlement(seat).net for seat in self.seats)

    def transcript(self) -> Transcript:
        return Transcript(self.game.id, self._stakes, tuple(self.shuffler.dealt), tuple(self.actions))

    def view(self, seat: int | None = None) -> TableView:
        board, dealer = self._face_up()
        zones = (Zone("Board", _showing(self._board, board)), Zone("Dealer", _showing(self._dealer, dealer)))
        return TableView(
            self.game.name,
            self.game.legend,
            tuple(self._seat_view(number, number == seat) for number in self.seats),
            tuple(zone for zone in zones if zone.cards),
            placard=placard(self.game, self.rules),
            stub=self.shuffler.remaining,
            tray=len(self.shuffler.tray),
        )

    def _seat_view(self, seat: int, own: bool) -> SeatView:
        position = self._seats[seat]
        live = not position.folded or any(self.game.wager(bet).survives_fold for bet in position.bets)
        spots = tuple(
            Spot(wager.name, wager.label, position.bets.get(wager.name, 0), wager.bonus)
            for wager in self.game.wagers
            if wager.placed is not Placed.NEVER
        )
        cards = position.hand if own or (live and not self.turn) else face_down(position.hand)
        status = self._status[seat] if self.turn or position.folded else ""
        return SeatView(seat_name(seat), cards, spots, status, out=not live)

    def _face_up(self) -> tuple[int, int]:
        streets = self.game.streets
        return streets[self._street] if self._street < len(streets) else (len(self._board), len(self._dealer))

    def _next_turn(self, first: int) -> Turn | None:
        while self._street < len(self.game.streets):
            for seat in self.seats[first:]:
                if not self._seats[seat].folded and (moves := self.game.moves(self.position(seat))):
                    return Turn(seat, " or ".join(move.label for move in moves).capitalize() + "?", moves)
            self._street, first = self._street + 1, 0
        return None


def bets_after(bets: Mapping[str, Cents], move: Move) -> Mapping[str, Cents]:
    if not move.bet:
        return bets
    return {bet: amount for bet, amount in {**bets, move.bet: move.amounts[0]}.items() if amount}


@lru_cache(maxsize=64)
def placard(game: HouseGame, rules: Rules) -> tuple[Panel, ...]:
    labels = {wager.name: wager.called for wager in game.wagers}
    panels = [
        Panel(
            labels.get(bet, title(bet)),
            tuple((title(line), spell_odds(odds)) for line, odds in lines.items()),
        )
        for bet, lines in rules.pays.sections.items()
    ]
    house = rules.house
    limits = (
        ("Minimum bet", house.table_minimum),
        ("Maximum bet", house.table_maximum),
        ("Maximum payout", house.maximum_payout),
        ("Call the floor at", house.floor_call),
    )
    rows = tuple((limit, dollars(amount)) for limit, amount in limits if amount)
    return (*panels, Panel("House", (("Pay table", rules.pays.name), *rows)))


def _kept(hand: Cards, move: Move, thrown: Cards) -> Cards:
    if len(thrown) not in move.cards:
        raise IllegalActionError(f"At most {move.cards[-1]} may be thrown here, not {len(thrown)} cards.")
    try:
        return without(hand, thrown)
    except ValueError:
        raise IllegalActionError(f"The hand does not hold {show(thrown)}.") from None


def _status(move: Move, action: Action) -> str:
    if move.kind == "fold":
        return "Folded"
    if len(move.cards) > 1:
        return f"Draws {len(action.cards)}" if action.cards else "Stands pat"
    return move.label


def _showing(cards: Cards, face_up: int) -> Faces:
    return cards[:face_up] + face_down(cards[face_up:])
