"""Which seats a dealer visits at the showdown, and what is left on the table by then."""

from collections.abc import Iterable

from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.views import TableView
from casino_trainer.engine.wagers import BetResult, Placed

TAKING, PAYING = "take", "pay"  # the two sweeps of a house that takes every loser first


def unsettled(round_: HouseRound, seat: int) -> tuple[BetResult, ...]:
    """The seat's bets that are there to be settled, in house order."""
    results = round_.as_paid(seat).results
    if seat not in round_.folds:
        return results
    if round_.rules.house.collect_at_fold:
        return tuple(result for result in results if result.wager.survives_fold)
    return tuple(result for result in results if result.wager.placed is not Placed.NEVER or result.net)


def showdown_order(round_: HouseRound, sweep: str = "") -> list[int]:
    """The seats that have a bet on the table at the showdown, in the order that they are settled."""
    house = round_.rules.house
    seats = [
        seat
        for seat in round_.seats
        if seat not in round_.folds
        or not house.collect_at_fold
        or round_.envy_owed(seat)
        or any(round_.game.wager(bet).survives_fold for bet in round_.position(seat).bets)
    ]
    seats = [seat for seat in seats if round_.as_paid(seat).results]  # a roll may leave all of a seat's bets alone
    if sweep:
        seats = [seat for seat in seats if any(_is_in(sweep, result) for result in unsettled(round_, seat))]
    return seats[::-1] if house.settle_from_right else seats


def _is_in(sweep: str, result: BetResult) -> bool:
    """Whether a seat has to be visited for this bet."""
    staked = result.wager.placed is not Placed.NEVER
    return staked if sweep == TAKING else result.net > 0 or (staked and not result.net)


def less_losers(round_: HouseRound, view: TableView, seats: Iterable[int]) -> TableView:
    for seat in seats:
        lost = {result.wager.name for result in round_.settlement(seat).results if result.net < 0}
        spots = (spot._replace(amount=0) if spot.name in lost else spot for spot in view.seats[seat].spots)
        view = view.with_seat(seat, view.seats[seat]._replace(spots=tuple(spots)))
    return view


def less_folds(finished: HouseRound, view: TableView, moment: int) -> TableView:
    """The view without the lost bets of the seats that folded before this moment."""
    for seat, folded_at in finished.folds.items():
        shown = view.seats[seat]
        if not finished.rules.house.collect_at_fold:
            view = view.with_seat(seat, shown._replace(out=False))
        elif folded_at < moment:
            spots = (
                spot if finished.game.wager(spot.name).survives_fold else spot._replace(amount=0)
                for spot in shown.spots
            )
            view = view.with_seat(seat, shown._replace(spots=tuple(spots), cards=() if shown.out else shown.cards))
    return view
