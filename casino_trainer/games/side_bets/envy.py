"""Envy: a flat sum to each player who has made a bet, whenever another player holds one of its top hands."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from casino_trainer.core.money import PUSH, Cents, dollars
from casino_trainer.engine.house.house_table import HouseTable
from casino_trainer.engine.paytable import PayTable, Prize, spoken, title
from casino_trainer.engine.wagers import ENVY, BetResult, Misreading, Placed, Reading, Wager


class Envy(NamedTuple):
    """Given to a `HandBet`. Its sums are the pay table's [envy] section, on that bet's own lines."""

    least: Cents = 0  # the smallest bet that earns it

    def wager_on(self, bet: Wager) -> Wager:
        return Wager(ENVY, "Envy", Placed.NEVER, bonus=True, survives_fold=True, on=bet.name, uncapped=True)

    def result(self, wager: Wager, stake: Cents, others: Sequence[str], table: PayTable) -> BetResult:
        """`others` are the lines of the other players' hands."""
        sums = [(table.line_paid(ENVY, line), prize) for line in others if (prize := table.prize(ENVY, line))]
        if not sums:
            return BetResult(wager, stake, PUSH, 0, "No other player has an Envy hand.")
        if stake < self.least:
            return BetResult(wager, stake, PUSH, 0, f"Envy needs a bet of {dollars(self.least)} or more.")
        total = sum(prize.flat for _, prize in sums)
        words = " and ".join(f"{prize} for another player's {title(line).lower()}" for line, prize in sums)
        return BetResult(
            wager,
            stake,
            Fraction(total, stake),
            total,
            f"Envy pays {words}.",
            working=words,
            prize=Prize(flat=total),
        )

    def misreadings(self, stake: Cents, own: str, reading: Reading, table: PayTable) -> Iterator[Misreading]:
        others = reading[ENVY].split()
        sums = [prize.flat for line in others if (prize := table.prize(ENVY, line))]

        def paid(kind: str, text: str, amount: Cents) -> Misreading:
            return Misreading(kind, text, reading, {ENVY: Fraction(amount, stake)})

        if table.prize(ENVY, own):
            text = f"{spoken(own)} earns Envy for the other players, and never for the one who holds it."
            yield Misreading("envy_on_own_hand", text, {**reading, ENVY: " ".join([*others, own])})
        if not sums:
            return
        if stake < self.least:
            yield paid("envy_on_small_bet", f"This bet is under {dollars(self.least)}.", sum(sums))
            return
        yield paid("envy_missed", "Every other player who made the bet is owed Envy, even after a fold.", 0)
        if len(sums) > 1:
            yield from (paid("envy_paid_once", "Envy is paid for each such hand.", each) for each in sums)
        text = "Envy is a flat sum. It does not grow with the bet."
        yield paid("flat_prize_multiplied", text, sum(sums) * stake // 1_00)

    def show_hands(self, table: HouseTable) -> None:
        """A folded hand is in the tray, so nobody envies it."""
        hands = {seat: own.hand for seat, own in enumerate(table.seats) if not own.folded}
        for seat, own in enumerate(table.seats):
            table.seats[seat] = own._replace(others=tuple(hand for other, hand in hands.items() if other != seat))
