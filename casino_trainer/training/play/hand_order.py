"""A player's hand, sorted."""

from casino_trainer.engine.house.game_rules import GameRules
from casino_trainer.engine.views import TableView


def with_hand_in_order(view: TableView, game: GameRules) -> TableView:
    """A hand that is marked, or not all face up, stays as it lies."""
    seat = view.seats[0]
    faces = tuple(card for card in seat.cards if card)
    if seat.marks or faces != seat.cards:
        return view
    return view.with_seat(0, seat._replace(cards=game.in_order(faces)))
