"""The irregularity that only craps has: more odds than the table allows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine import acts
from casino_trainer.engine.house.mishap import Mishap, MishapMoment
from casino_trainer.engine.paytable import PayTable
from casino_trainer.games.craps.bets import flat_of, label_of
from casino_trainer.games.craps.payouts import most_odds


@dataclass(slots=True)
class BackWithOdds(acts.PlaceBet):
    """A player's odds go behind a line bet. The dealer must see that they are within the limit."""

    most: Cents
    rule: str


def line_odds(every: Sequence[Mapping[str, Cents]], point: int, table: PayTable) -> Iterator[BackWithOdds]:
    for seat, bets in enumerate(every):
        for bet in (bet for bet in ("pass_odds", "dont_pass_odds") if bet in bets):
            flat, limit = bets[flat_of(bet)], table.rules["odds_limit"]
            most, backed = most_odds(bet, flat, point, table), f"{dollars(flat)} {label_of(flat_of(bet))}"
            rule = f"With {limit} odds and a point of {point}, the most on a {backed} is {dollars(most)}."
            yield BackWithOdds(seat, bet, bets[bet], most, rule)


def _odds(done: Sequence[acts.Act]) -> Iterator[MishapMoment]:
    for place, act in enumerate(done):
        if isinstance(act, BackWithOdds) and act.seat is not None:
            yield MishapMoment(place, act.seat, act.rule, act.bet, act.most)


MISHAPS = (
    Mishap(
        "odds_over_the_limit",
        "Odds have a limit, set by the flat bet and the point. Check the line before every roll.",
        "put_right",
        "Give back what is over the limit, then carry on.",
        _odds,
    ),
)
