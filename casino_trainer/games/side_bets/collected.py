"""Bets of a fixed size that the dealer collects before the deal, so that they pay "for 1": progressives too."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from casino_trainer.core.chance import Chance
from casino_trainer.core.money import LOSE, PUSH, Cents, Odds, dollars
from casino_trainer.engine.game import Json
from casino_trainer.engine.house.house_table import HouseTable
from casino_trainer.engine.paytable import PayForm, PayRule, PayStyle, PayTable, Prize, spoken
from casino_trainer.engine.wagers import METERS, BetResult, Misreading, Placed, Position, Reading, Settlement, Wager
from casino_trainer.games.side_bets.envy import Envy
from casino_trainer.games.side_bets.hand_bet import HandBet
from casino_trainer.games.side_bets.ladders import CardsUsed, PayLadder

PROGRESSIVE = "progressive"
BET_SIZE = "progressive_bet"
_TICK: Cents = 2_50  # a meter moves by this much a round, so that the rack's chips can make a tenth of it


class CollectedBet(HandBet):
    """The stake is always lost, and a win is an award on it: what the dealer hands over, stake and all."""

    style = PayStyle.FOR_ONE

    def __init__(self, wager: Wager, ladder: PayLadder, cards: CardsUsed, **options: Any) -> None:
        super().__init__(wager._replace(collected=True, limited=False), ladder, cards, **options)
        self.win = Wager(
            f"{wager.name}_win",
            "Prize" if self.style is PayStyle.FOR_ONE else "Jackpot",
            Placed.NEVER,
            bonus=True,
            long_label=f"{wager.called} win",
            section=wager.name,
            on=wager.name,
            uncapped=self.style is PayStyle.METER,
        )
        self.wagers = (self.wager, self.win, *self.wagers[1:])

    def price(self, table: PayTable) -> Cents:
        return 1_00

    def result(self, wager: Wager, position: Position, reading: Reading, table: PayTable) -> BetResult:
        stake, called = position.bets[self.name], self.wager.called
        if wager.collected:
            return BetResult(wager, stake, LOSE, -stake, f"The {called} is collected before the deal.")
        if wager is self.win and not table.prize(self.name, line := self._line_in(reading, table)):
            return BetResult(wager, stake, PUSH, 0, self._placed(f"{spoken(line)} wins nothing on the {called}."))
        return super().result(wager, position, reading, table)

    def rules_card(self, table: PayTable) -> str:
        return (
            f"{super().rules_card(table)} It costs {dollars(self.price(table))}, which you lock and collect "
            "before the deal. So hand over just what is printed, and no chip for the bet itself."
        )

    def _slips_of_rule(self, position: Position, right: Settlement, table: PayTable) -> Iterator[Misreading]:
        yield from super()._slips_of_rule(position, right, table)
        if (prize := table.prize(self.name, self.line(position))) and prize.times:
            due = dollars(int(prize.amount(position.bets[self.name])))
            text = f"{prize} is the whole payment: {due}. The bet is already in the rack, so"
            for change, words in ((1, "no stake goes back with it."), (-1, "nothing more comes off.")):
                odds = {self.win.name: prize.times + change}
                yield Misreading("to_instead_of_for", f"{text} {words}", right.reading, odds)

    @property
    def _paid(self) -> Wager:
        return self.win

    def _unpaid(self) -> dict[str, Odds]:
        return {self.win.name: PUSH}


class Progressive(CollectedBet):
    """`seed` is what the first meter restarts at, for each dollar of the bet. Each later meter has a tenth."""

    style = PayStyle.METER

    def __init__(self, ladder: PayLadder, cards: CardsUsed, seed: Cents, **options: Any) -> None:
        wager = Wager(PROGRESSIVE, "Prog", Placed.SIDE, bonus=True, long_label="Progressive")
        super().__init__(wager, ladder, cards, envy=Envy(), **options)
        self._seed = seed
        self.quizzes = {PROGRESSIVE: f"{__package__}.jackpot_quizzes", **self.quizzes}

    def added_to(self, form: PayForm) -> PayForm:
        rule = PayRule(1, (1, 2, 5, 10, 25), "Bet, in dollars", self.name)
        return super().added_to(form)._replace(rules={**form.rules, BET_SIZE: rule})

    def price(self, table: PayTable) -> Cents:
        return int(table.rules.get(BET_SIZE, 1)) * 1_00

    def usual_meters(self, table: PayTable) -> tuple[Cents, ...]:
        return tuple(
            self._seed * self.price(table) // 1_00 // 10**meter for meter in range(table.meters(self.name))
        )

    def stakes(self, table: PayTable, chance: Chance) -> Json:
        return {METERS: [seed + _TICK * chance.below(12 * seed // _TICK) for seed in self.usual_meters(table)]}

    def finish(self, table: HouseTable, order: Sequence[int]) -> None:
        """Part shares come off a meter in the order of settling. Winners of all of it share what is left."""
        super().finish(table, order)
        pays, seeds = table.rules.pays, self.usual_meters(table.rules.pays)
        meters = list(table.stakes.get(METERS, seeds))
        bettors = [seat for seat in order if self.name in table.seats[seat].bets]
        live = (seat for seat in bettors if not table.seats[seat].folded)
        won = {seat: pays.prize(self.name, self.line(table.position(seat))) or Prize() for seat in live}
        for seat in sorted(bettors, key=lambda seat: won.get(seat, Prize()).share == 1):
            prize, shown = won.get(seat, Prize()), list(meters)
            if prize.share == 1:
                shown[prize.meter] //= list(won.values()).count(prize)
            elif prize.share:
                meters[prize.meter] -= int(prize.amount(0, meters))
            table.seats[seat] = table.seats[seat]._replace(meters=tuple(shown))
        emptied = {prize.meter for prize in won.values() if prize.share == 1}
        growth = _TICK if bettors else 0
        table.sequel[METERS] = [
            seed if meter in emptied else max(seed, meters[meter]) + growth for meter, seed in enumerate(seeds)
        ]

    def _slips_of_rule(self, position: Position, right: Settlement, table: PayTable) -> Iterator[Misreading]:
        yield from super()._slips_of_rule(position, right, table)
        if (prize := table.prize(self.name, self.line(position))) and prize.share:
            meter, stake = position.meters[prize.meter], position.bets[self.name]
            text = f"This hand wins {prize}, and at this seat's turn that meter stands at {dollars(meter)}."
            for share in (Fraction(1), prize.share / 10, prize.share * 10, prize.share * stake / 1_00):
                yield Misreading("meter_share_wrong", text, right.reading, {self.win.name: share * meter / stake})
