"""The table in words, for a screen reader."""

from collections import Counter

from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.views import Spot, Zone, seat_name
from casino_trainer.training.display import MarkedTable
from casino_trainer.ui.felt.laid_out import hands_of, in_use, marks_of
from casino_trainer.ui.felt.meter_art import meter_name
from casino_trainer.ui.felt.speech_art import spoken


def in_words(scene: MarkedTable) -> str:
    """The working area and whatever is said. An amount that the felt hides is told as its chips."""
    view = scene.view
    seats = view.seats if scene.seat is None else [view.seats[scene.seat]]
    rows = [(f"{seat.name} {hand.label}".strip(), hand) for seat in seats for hand in hands_of(seat)]
    rows += [(zone.label, zone) for zone in view.zones]
    told = [f"{label}: {_cards(zone)}" for label, zone in rows if zone.cards]
    told += [f"{seat.name} discards {seat.discards}" for seat in seats if seat.discards]
    told += [_bet(spot) for spot in (*(s for seat in seats for s in seat.spots), *view.pots) if in_use(spot)]
    told += [f"{seat.name}: {spoken(seat)}" for seat in view.seats if spoken(seat)]
    if layout := view.shared_layout:
        told += [f"The ball is in {layout.ball}"] if layout.ball else []
        told += [f"The dice show {' and '.join(map(str, layout.dice))}"] if layout.dice else []
        told += [layout.marker.words] if layout.marker else []
    told += [f"{meter_name(number)}: {dollars(amount)}" for number, amount in enumerate(view.meters)]
    told += [f"{seat_name(n)} owes {dollars(owed)}" for n, owed in enumerate(view.commission_boxes) if owed]
    if view.cash:
        told.append(f"Cash: {_counted(view.cash)}")
    if view.slip:
        lines = (f"{name} {value or 'blank'}" for name, value in (*view.slip.rows, *view.slip.signatures))
        told.append(f"{view.slip.heading}: {', '.join(lines)}")
    if view.floor_says:
        told.append(f"Floor: {view.floor_says}")
    return ". ".join(told)


def _cards(zone: Zone) -> str:
    told = []
    for card, mark in zip(zone.cards, marks_of(zone), strict=True):
        notes = [mark.becomes and f"as {mark.becomes}", "plays" if mark.lifted else "", mark.label]
        told.append(" ".join(filter(None, [card.name if card else "face down", *notes])))
    return ", ".join(filter(None, [*told, zone.caption]))


def _bet(spot: Spot) -> str:
    hidden = spot.chips and not spot.show_amount
    told = [_counted(spot.chips) if hidden else dollars(spot.amount or sum(spot.chips))]
    if spot.paid_chips and not spot.show_paid:
        told.append(f"paid {_counted(spot.paid_chips)}")
    elif paid := spot.paid or sum(spot.paid_chips):
        told.append(f"paid {dollars(paid)}")
    if spot.due is not None:
        told.append(f"due {dollars(spot.due)}")
    return f"{spot.label}: {', '.join(told)}"


def _counted(pieces: tuple[Cents, ...]) -> str:
    return ", ".join(f"{count} of {dollars(value)}" for value, count in Counter(pieces).items())
