"""A player's hand, sorted."""

from casino_trainer.core.cards import Cards
from casino_trainer.engine.views import TableView


def in_order(hand: Cards) -> Cards:
    """Jokers, and then from the ace down."""
    return tuple(sorted(hand, key=lambda card: card.code, reverse=True))


def with_hand_in_order(view: TableView) -> TableView:
    """A hand that is marked, or not all face up, stays as it lies."""
    seat = view.seats[0]
    faces = tuple(card for card in seat.cards if card)
    return view if seat.marks or faces != seat.cards else view.with_seat(0, seat._replace(cards=in_order(faces)))
