"""After a mistake at a showdown: the pots as they should have been cut and pushed, on the felt and in brief."""

from collections.abc import Iterator

from casino_trainer.core.money import Cents, dollars
from casino_trainer.core.wording import listed
from casino_trainer.engine.views import CardMark, Spot, TableView
from casino_trainer.games.pot.showdown import Award, Showdown

_MOST_PILES = 4  # that fit in the middle of the table


def pot_title(number: int, pots: int = 2) -> str:
    return f"Side pot {number}" if number else "Main pot" if pots > 1 else "Pot"


def layers(showdown: Showdown) -> list[list[Cents]]:
    """For each seat, how much of its money goes into each pot."""
    seats = showdown.contest.seats
    levels = [min((seats[seat].paid for seat in pot.players), default=0) for pot in showdown.pots]
    levels[-1] = sorted(seat.paid for seat in seats)[-2]
    return [
        [max(min(seat.paid, level) - below, 0) for below, level in zip([0, *levels], levels, strict=False)]
        for seat in seats
    ]


def with_pots_cut(view: TableView, showdown: Showdown) -> TableView:
    """Each seat's money lies in a pile for each pot, and the pots that they make lie in the middle."""
    for number, amounts in enumerate(layers(showdown)):
        piles = (Spot(f"pot{pot}", f"Side {pot}" if pot else "Main", amount) for pot, amount in enumerate(amounts))
        spots = tuple(pile for pile in piles if pile.amount)
        view = view.with_seat(number, view.seats[number]._replace(spots=spots))
    pots = (Spot(f"pot{number}", pot_title(number), pot.amount) for number, pot in enumerate(showdown.pots))
    return view._replace(pots=tuple(pots))


def with_pots_pushed(view: TableView, showdown: Showdown) -> TableView:
    """Each hand is named, cards that do not play are dimmed, and each pot or half lies apart."""
    ways = showdown.contest.goal.ways
    for number, readings in showdown.readings.items():
        seat = view.seats[number]
        won = {award.way for pot in showdown.pots for award in pot.awards if number in award.winners}
        shown = [each for way, each in zip(ways, readings, strict=True) if each.qualifies and won & {way.name, ""}]
        playing = {card for each in shown or readings[:1] for card in each.cards}
        all_play = playing.issuperset(filter(None, seat.cards))
        marks = tuple(CardMark(bool(won) and card in playing, card not in playing) for card in seat.cards)
        calls = (
            str(each) if each.qualifies else f"no {way.name}" for way, each in zip(ways, readings, strict=True)
        )
        status = " / ".join(dict.fromkeys(calls))
        view = view.with_seat(
            number, seat._replace(status=status[0].upper() + status[1:], marks=() if all_play else marks)
        )
    piles = [Spot(f"award{n}", title, award.amount) for n, (title, award) in enumerate(_awards(showdown))]
    every_pot_won = all(pot.awards and pot.amount for pot in showdown.pots)
    if not every_pot_won or len(piles) > _MOST_PILES:
        return view
    return view._replace(pots=(*piles, *(spot for spot in view.pots if spot.name == "uncalled")))


def pushes(showdown: Showdown) -> Iterator[str]:
    """A short line for each amount that moves, in the order that a dealer moves them."""
    seats = showdown.contest.seats
    if showdown.contest.goal.points:
        yield from showdown.reasons
        return
    if showdown.uncalled:
        yield f"Not called: {dollars(showdown.uncalled[1])} back to {seats[showdown.uncalled[0]].name}."
    for title, award in _awards(showdown):
        shares = (
            f"{dollars(n)} to {seats[seat].name}" for seat, n in zip(award.winners, award.shares, strict=True)
        )
        yield f"{title}: {listed(shares)}."
    if showdown.carry:
        yield f"Nobody wins {dollars(showdown.carry)}, so it stays."
    for match in showdown.matches:
        yield f"{seats[match.seat].name} matches {dollars(match.amount)}."


def _awards(showdown: Showdown) -> Iterator[tuple[str, Award]]:
    for number, pot in reversed(list(enumerate(showdown.pots))):
        title = pot_title(number, len(showdown.pots))
        for award in pot.awards:
            half = f"{title}, {award.way}" if len(showdown.pots) > 1 else f"{award.way.capitalize()} half"
            yield half if award.way else title, award
