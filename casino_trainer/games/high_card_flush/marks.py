"""How hands are shown after a mistake: suit by suit, with the flush lifted and the rest dimmed."""

from collections.abc import Mapping

from casino_trainer.core.cards import Card, Cards
from casino_trainer.engine.views import CardMark, TableView
from casino_trainer.engine.wagers import Position
from casino_trainer.games.high_card_flush.bonuses import STRAIGHT_FLUSH_BONUS
from casino_trainer.games.high_card_flush.flushes import by_suit, longest_run, suit_by_suit


def sorted_and_marked(
    cards: Cards, labels: Mapping[Card, str] | None = None, *, run: bool = False
) -> tuple[Cards, tuple[CardMark, ...]]:
    """With `run`, a straight flush is pointed out too, in whichever suit it is."""
    flush, laid = by_suit(cards)[0], suit_by_suit(cards)
    found = longest_run(cards)
    in_a_row = found.cards if run and found.pays else ()
    said = {**{card: f"{len(in_a_row)} in a row" for card in in_a_row[-2:-1]}, **(labels or {})}
    marks = (CardMark(card in flush, card not in flush + in_a_row, label=said.get(card, "")) for card in laid)
    return laid, tuple(marks)


def with_suits_shown(view: TableView, seat: int, position: Position, *, compared: bool) -> TableView:
    """If the hands are `compared`, the card that parts two flushes of one length is labelled.

    Cards that are face down stay so.
    """
    own = view.seats[seat]
    opened = set(own.cards) == set(position.hand)
    turned = [zone for zone in view.zones if set(zone.cards) == set(position.dealer)]
    labels = _decider(position) if opened and turned and compared and not position.folded else {}
    if opened:
        cards, marks = sorted_and_marked(position.hand, labels, run=STRAIGHT_FLUSH_BONUS.name in position.bets)
        view = view.with_seat(seat, own._replace(cards=cards, marks=marks))
    cards, marks = sorted_and_marked(position.dealer, labels)
    zones = (zone._replace(cards=cards, marks=marks) if zone in turned else zone for zone in view.zones)
    return view._replace(zones=tuple(zones))


def _decider(position: Position) -> dict[Card, str]:
    player, dealer = by_suit(position.hand)[0], by_suit(position.dealer)[0]
    for pair in zip(player, dealer, strict=True) if len(player) == len(dealer) else ():
        low, high = sorted(pair)
        if low.rank != high.rank:
            return {high: f"{high.pip} beats {low.pip}"}
    return {}
