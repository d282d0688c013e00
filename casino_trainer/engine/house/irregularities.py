"""Things that go wrong at a table: how each looks, how it is told from fair play, and the floor's ruling on it.

A `Sighting` is what the dealer sees at one seat. The game's own wagers and moves say whether it is irregular.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from casino_trainer.core.cards import Card, cards_in_words, parse_cards
from casino_trainer.core.money import Cents, dollars
from casino_trainer.core.wording import listed
from casino_trainer.engine.acts import BIG_PAYOUT, FLOOR
from casino_trainer.engine.game import Json, Move
from casino_trainer.engine.house.game_rules import GameRules
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.house.mishap import Mishap, MishapMoment
from casino_trainer.engine.house.moves import spell_range
from casino_trainer.engine.house.table_top import DRAWS
from casino_trainer.engine.paytable import title
from casino_trainer.engine.table_rules import RULINGS, House
from casino_trainer.engine.views import SeatView, TableView, seat_name
from casino_trainer.engine.wagers import Call, Placed, Position

NOTHING_WRONG = "nothing_wrong"
UNEQUAL, OUT_OF_LIMITS, SHORT, NO_BET = (
    "unequal_bets",
    "bet_outside_the_limits",
    "short_bet",
    "draw_without_its_bet",
)
TOO_MANY, COUNT, EXPOSED = "too_many_cards", "wrong_card_count", "exposed_card"
LATE, CAPPED, DISPUTED = "late_bet", "capped_bet", "disputed_payout"

# Each ruling's words and key. All are on offer every time, so that the choice gives nothing away.
_RULINGS = {
    "put_right": ("Have the bet put right", "B"),
    "refuse_draw": ("Refuse the draw", "D"),
    "earlier_bet": ("The earlier bet stands", "S"),
    "deal_on": ("Discard it, and deal on", "X"),
    "void_hand": ("Void that hand", "H"),
    "void_round": ("Void the round", "V"),
    "review": ("Check the cameras", "K"),
    "approve": ("Approve the payout", "A"),
}
RULING_CALL = Call(
    "ruling",
    "The ruling",
    tuple(_RULINGS),
    FLOOR,
    labels={name: words for name, (words, _) in _RULINGS.items()},
    keys={name: key for name, (_, key) in _RULINGS.items()},
)
_RULED = {
    UNEQUAL: ("put_right", "Have the bets made equal, then deal."),
    OUT_OF_LIMITS: ("put_right", "Have it brought within the limits, then carry on."),
    SHORT: ("put_right", "Have the bet made up, then carry on."),
    NO_BET: ("put_right", "The bet goes down first. Then serve the draw."),
    TOO_MANY: ("refuse_draw", "That draw is refused. The player chooses again."),
    EXPOSED: ("deal_on", "Discard that card, replace it, and deal on."),
    LATE: ("earlier_bet", "Betting was closed. The earlier bet stands."),
    CAPPED: ("review", "Pay nothing and accuse nobody. The cameras will show the true bet."),
    DISPUTED: ("review", "Change nothing yourself. I will have the cameras check it."),
    BIG_PAYOUT: ("approve", "Approved. Pay it."),
}
_MISDEALS = {
    "maryland": ("void_round", "Misdeal. Void every hand, and return every bet."),
    "house": ("void_hand", "Void that hand alone, and return its bets."),
}

type Moment = Literal["bets", "cards", "move", "opened", "payout", "paid", "mishap"]


class Sighting(NamedTuple):
    seat: int
    scene: Moment
    bets: Mapping[str, Cents] = {}  # those that differ from the round's own, or are about to be placed
    cards: int = 0  # dealt to the seat, or thrown by it
    exposed: bool = False
    disputed: bool = False
    mishap: str = ""  # the kind of the game's own that could happen here
    after: int = 0  # the place of the act that it follows
    extra: str = ""  # a card too many

    @property
    def over_hands_limit(self) -> bool:
        """Whether a bet lies there too large from the moment that it is made, until its hand shows that."""
        return bool(self.mishap) and self.scene == "opened"

    @classmethod
    def from_data(cls, data: Json) -> Sighting:
        return cls(**{name: data[name] for name in cls._fields if name in data})

    def to_data(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if value or name == "seat"}


class Finding(NamedTuple):
    kind: str
    rule: str


class FloorRuling(NamedTuple):
    name: str
    words: str


def ruling_on(kind: str, house: House, mishaps: Iterable[Mishap] = ()) -> FloorRuling:
    if own := next((mishap for mishap in mishaps if mishap.kind == kind), None):
        return FloorRuling(own.ruling, own.ruled)
    if kind == COUNT:
        name, words = _MISDEALS[house.rulings]
        return FloorRuling(name, f"{words} ({RULINGS[house.rulings]}.)")
    return FloorRuling(*_RULED[kind])


def betting_moves(game: GameRules, position: Position) -> list[Move]:
    return [move for move in game.moves(position) if move.bet and move.amounts[0]]


def most_thrown(game: GameRules, position: Position) -> int:
    return max(move.cards[-1] for move in betting_moves(game, position))


def judge(round_: HouseRound, seen: Sighting, *, limits: bool = True) -> Finding:
    """`round_` is played as far as the moment of the sighting."""
    game, house, position = round_.game, round_.rules.house, round_.position(seen.seat)
    if seen.scene == "bets":
        return _judge_bets(game, house, {**position.bets, **seen.bets}, limits)
    if seen.mishap:
        return Finding(seen.mishap if seen.bets or seen.extra else NOTHING_WRONG, _opening(round_, seen).rule)
    if seen.scene == "move":
        return _judge_move(game, position, seen)
    who = seat_name(seen.seat)
    for bet, amount in seen.bets.items():
        grown = (
            f"{who}'s {game.wager(bet).called} has grown from {dollars(position.bets[bet])} to {dollars(amount)}"
        )
        if seen.scene == "cards":
            return Finding(LATE, f"{grown} since betting was closed.")
        return Finding(CAPPED, f"{grown} since the result was known.")
    if seen.scene == "cards":
        if seen.exposed:
            return Finding(EXPOSED, f"One of {who.lower()}'s cards was dealt face up.")
        if not game.hand_size:
            return Finding(NOTHING_WRONG, "No bet has changed since betting was closed.")
        rule = f"Each player gets {game.hand_size} cards, and {who.lower()} has {seen.cards}."
        return Finding(NOTHING_WRONG if seen.cards == game.hand_size else COUNT, rule)
    if seen.disputed:
        return Finding(DISPUTED, f"{who} disputes the payout, and a dealer never settles a dispute alone.")
    if seen.scene != "payout":
        return Finding(NOTHING_WRONG, f"{who}'s bets are as they were.")
    rule = f"{who} wins {dollars(round_.as_paid(seen.seat).winnings)} in all, and the floor is called at "
    rule += f"{dollars(house.floor_call or 0)} or more."
    return Finding(BIG_PAYOUT if round_.needs_floor(seen.seat) else NOTHING_WRONG, rule)


def as_seen(view: TableView, seen: Sighting, round_: HouseRound) -> TableView:
    """The table with the sighting on it. Nothing points at the seat but what a dealer would really see or hear."""
    seat = view.seats[seen.seat]
    spots = tuple(spot._replace(amount=seen.bets.get(spot.name, spot.amount)) for spot in seat.spots)
    seat = seat._replace(spots=spots)
    if seen.scene == "move" and most_thrown(round_.game, round_.position(seen.seat)):
        status = DRAWS if seen.cards else "Stands pat"
        seat = seat._replace(
            cards=(None,) * (round_.game.hand_size - seen.cards), discards=seen.cards, status=status
        )
    elif seen.scene == "cards" and (seen.exposed or seen.cards != round_.game.hand_size):
        seat = _misdealt(seat, seen.cards - round_.game.hand_size, round_.position(seen.seat).hand[-1])
    elif seen.scene in ("cards", "opened") and seen.bets and not seen.mishap:
        seat = seat._replace(status="Touches the chips")
    elif seen.over_hands_limit and seen.bets and seat.status:  # the status must not give another amount
        any_hand = betting_moves(round_.game, round_.position(seen.seat)._replace(hand=()))
        labels = (move.label for move in any_hand if seen.bets.get(move.bet) == move.amounts[0])
        seat = seat._replace(status=next(labels, "Bets"))
    elif seen.disputed:
        seat = seat._replace(says="That's not right!")
    elif seen.extra:
        label, extra = title(_opening(round_, seen).card_to), parse_cards(seen.extra)
        zones = (zone._replace(cards=zone.cards + extra) if zone.label == label else zone for zone in view.zones)
        view = view._replace(zones=tuple(zones))
    return view.with_seat(seen.seat, seat)


def _misdealt(seat: SeatView, extra: int, last: Card) -> SeatView:
    """A card too many or too few, or else the last one face up. Of several hands, it shows in the first."""
    cards = seat.hands[0].cards if seat.hands else seat.cards
    cards = (*cards, None)[: len(cards) + extra] if extra else (*cards[:-1], last)
    if seat.hands:
        return seat._replace(hands=(seat.hands[0]._replace(cards=cards), *seat.hands[1:]))
    return seat._replace(cards=cards)


def _opening(round_: HouseRound, seen: Sighting) -> MishapMoment:
    mishap = next(mishap for mishap in round_.game.mishaps if mishap.kind == seen.mishap)
    if mishap.when_opened:
        return mishap.when_opened(seen.seat, round_.position(seen.seat))
    return next(opening for opening in mishap.find(round_.acts) if opening.after == seen.after)


def _judge_bets(game: GameRules, house: House, bets: Mapping[str, Cents], limits: bool) -> Finding:
    equal = [wager for wager in game.wagers if wager.placed is Placed.OPENING]
    amounts = [bets[wager.name] for wager in equal]
    if len(set(amounts)) > 1:
        rule = f"{listed(wager.label for wager in equal)} must be equal before any card is dealt"
        return Finding(UNEQUAL, f"{rule}, and they are {listed(map(dollars, amounts))}.")
    rule = f"A bet here is from {dollars(house.table_minimum)} to {dollars(house.table_maximum)}"
    for bet, amount in bets.items() if limits else ():
        if game.wager(bet).limited and not house.table_minimum <= amount <= house.table_maximum:
            return Finding(OUT_OF_LIMITS, f"{rule}, and that {game.wager(bet).called} is {dollars(amount)}.")
    return Finding(NOTHING_WRONG, f"{rule}, and every bet is in order.")


def _judge_move(game: GameRules, position: Position, seen: Sighting) -> Finding:
    ((bet, amount),) = seen.bets.items()
    allowed, most = sorted(move.amounts[0] for move in betting_moves(game, position)), most_thrown(game, position)
    called, ranged = game.wager(bet).called, game.wager(bet).ranged
    sized = f"The {called} must be {spell_range(allowed) if ranged else listed(map(dollars, allowed), 'or')} here"
    drawn = f"At most {cards_in_words(most)} may be thrown on this draw"
    if not amount:
        return Finding(NO_BET, f"The {called} bet must be down before that draw is served, even to stand pat.")
    if amount not in (range(allowed[0], allowed[-1] + 1) if ranged else allowed):
        return Finding(SHORT, f"{sized}, not {dollars(amount)}.")
    if seen.cards > most:
        return Finding(TOO_MANY, f"{drawn}, not {seen.cards}.")
    return Finding(NOTHING_WRONG, f"{sized}. {drawn}." if most else f"{sized}.")
