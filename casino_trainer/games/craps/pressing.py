"""Pressing: a player has part of a place bet's win added to the bet, and takes the rest."""

from typing import NamedTuple

from casino_trainer.core.chips import payable
from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine import acts
from casino_trainer.engine.game import Json
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import seat_name
from casino_trainer.engine.wagers import Call
from casino_trainer.games.craps import players
from casino_trainer.games.craps.bets import DiceResult, label_of
from casino_trainer.games.craps.payouts import DOLLAR, handed_over, winning_odds

FULL, ONE_UNIT = "Press it", "Up one unit"
RULE = "A press doubles the bet, and one unit is its least proper amount."
_ASKS_FOR = {players.PLACES: FULL, players.CROSSES: ONE_UNIT}


class Press(NamedTuple):
    bet: str
    stake: Cents
    won: Cents
    unit: Cents
    says: str

    @classmethod
    def of(cls, stake: Cents, throw: DiceResult, says: str, rules: Rules) -> Press:
        bet = f"place_{throw.total}"
        won = payable(handed_over(bet, stake, winning_odds(bet, throw, rules.pays), rules.pays), rules.house.rack)
        return cls(bet, stake, won, players.sized(bet, DOLLAR, throw.total, rules), says)

    @property
    def added(self) -> Cents:
        return min(self.won, self.stake if self.says == FULL else self.unit)

    @property
    def working(self) -> str:
        now, left = dollars(self.stake + self.added), dollars(self.won - self.added)
        return f"{dollars(self.added)} goes on the bet, to make {now}, and {left} is left"

    def acts(self, seat: int) -> list[acts.Act]:
        """The dealer's call, among the usual wrong ones, and the bet going up."""
        splits = {(self.stake + by, self.won - by) for by in (self.stake, self.unit, self.won) if by <= self.won}
        splits |= {(self.stake + self.added, self.won), (self.stake, self.won)}
        labels = {f"{now}_{back}": f"Bet {dollars(now)}, {dollars(back)} back" for now, back in sorted(splits)}
        asked = f"press {seat_name(seat).lower()}'s {label_of(self.bet)}: the player says “{self.says}”"
        keys = {option: str(number) for number, option in enumerate(labels, start=1)}
        call = Call("press", "The press", tuple(labels), instruction=asked, labels=labels, keys=keys)
        now = self.stake + self.added
        right = f"{now}_{self.won - self.added}"
        return [acts.Announce(seat, call, right, f"{RULE} {self.working}."), acts.PlaceBet(seat, self.bet, now)]


def presses(stakes: Json, throw: DiceResult, rules: Rules) -> dict[int, Press]:
    """By seat. Those who press do so until the bet is twice their usual one."""
    found = {}
    for seat, (bets, (habit, usual)) in enumerate(zip(stakes["bets"], stakes.get("players", ()), strict=False)):
        if throw.point and habit in _ASKS_FOR and 0 < (stake := bets.get(f"place_{throw.total}", 0)) < 2 * usual:
            press = Press.of(stake, throw, _ASKS_FOR[habit], rules)
            if press.added and not stake % press.unit and stake + press.added <= rules.house.table_maximum:
                found[seat] = press
    return found
