"""A side bet that is paid by a table on the rank of some cards. Nearly every side bet in poker is one."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from casino_trainer.core.money import LOSE, PUSH, Cents, Odds, dollars, payout
from casino_trainer.engine.house.house_table import HouseTable
from casino_trainer.engine.house.side_bet import SideBet
from casino_trainer.engine.paytable import PayForm, PayStyle, PayTable, Prize, due_on, lines_under, spoken
from casino_trainer.engine.wagers import ENVY, BetResult, Misreading, Position, Reading, Settlement, Wager
from casino_trainer.games.side_bets.envy import Envy
from casino_trainer.games.side_bets.ladders import CardsUsed, PayLadder


class HandBet(SideBet):
    """For example, `HandBet(Wager("trips", "Trips", Placed.SIDE, bonus=True), BEST_FIVE, CardsUsed(2, 5))`.

    `lowest` is the lowest line that a table may list. `is_the_hand` says that these cards are the hand that the
    dealer calls, so that a miscall carries over to this bet. `taught` are the lines to deal on purpose, as topics
    that start with `prefix`.
    """

    style = PayStyle.ODDS_OR_SUM

    def __init__(
        self,
        wager: Wager,
        ladder: PayLadder,
        cards: CardsUsed,
        *,
        lowest: str = "",
        is_the_hand: bool = False,
        taught: Sequence[str] = (),
        prefix: str = "",
        envy: Envy | None = None,
    ) -> None:
        self.wager, self.ladder, self.cards, self.is_the_hand, self.envy = wager, ladder, cards, is_the_hand, envy
        self.lines = ladder.lines[: ladder.lines.index(lowest) + 1 if lowest else -1]
        self.wagers = (wager, envy.wager_on(wager)) if envy else (wager,)
        self.quizzes = {ENVY: f"{__package__}.envy_quiz"} if envy else {}
        self.extra_cards = cards.extra
        self._topics = {line: f"{prefix or wager.name}_{line}" for line in taught}
        self.traps = {topic: cards.spread(ladder.patterns[line]) for line, topic in self._topics.items()}

    def added_to(self, form: PayForm) -> PayForm:
        form = form.with_side_bet(self.name, self.lines, self.style)
        return form.with_side_bet(ENVY, self.lines, PayStyle.SUM, needs=self.name) if self.envy else form

    def line(self, position: Position) -> str:
        return self.ladder.rank(self.cards.of(position)).line

    def read(self, position: Position) -> Reading:
        if not self.envy:
            return {self.name: self.line(position)}
        others = (self.line(position._replace(hand=hand)) for hand in position.others)
        return {self.name: self.line(position), ENVY: " ".join(others)}

    def reading_of(self, line: str) -> Reading:
        return {self.name: line, "hand": line, ENVY: ""}

    def result(self, wager: Wager, position: Position, reading: Reading, table: PayTable) -> BetResult:
        stake = position.bets[self.name]
        if self.envy and wager.name == ENVY:
            return self.envy.result(wager, stake, reading[ENVY].split(), table)
        line = self._line_in(reading, table)
        if prize := table.prize(self.name, line):
            return self._prize_result(wager, position, line, prize)
        odds, reason = due_on(line, table.odds(self.name, line), wager.called)
        if odds > 0 and self.is_the_hand and reading.get("showdown") == "dealer_is_higher":
            reason = f"{reason[:-1]}, whatever the dealer holds."
        return BetResult(wager, stake, odds, payout(stake, odds), self._placed(reason))

    def misreadings(self, position: Position, right: Settlement, table: PayTable) -> Iterator[Misreading]:
        reading, called, line = right.reading, self.wager.called, self.line(position)
        if self.envy:
            yield from self.envy.misreadings(position.bets[self.name], line, reading, table)
        yield from self._slips_of_rule(position, right, table)
        paid_on = table.line_paid(self.name, line)
        if lower := lines_under(paid_on)[1:]:
            text = f"{spoken(paid_on)} has a line of its own on the {called}."
            kind = "mini_royal_missed" if "royal" in paid_on else f"{paid_on}_missed"
            yield Misreading(kind, text, {**reading, self.name: lower[0]})
        if self.is_the_hand:
            return
        cards = self.cards.of(position)
        for kind, text, hand in self.ladder.mistaken(cards):
            yield Misreading(kind, f"{called}: {text}", {**reading, self.name: hand.line})
        if (own := reading["hand"].replace("_or_better", "")) != line:
            own = "pair" if own in ("tens", "jacks", "sixes_to_tens", "low_pair") else own
            text = f"The {called} is settled on {self.cards.words}, which make {self.ladder.rank(cards)}."
            yield Misreading("bonus_on_wrong_cards", text, {**reading, self.name: own})

    def hands_by_line(self, table: PayTable) -> Mapping[str, int]:
        return self.ladder.hands_by_line(self.cards.size)

    def rules_card(self, table: PayTable) -> str:
        fold = "It stands after a fold." if self.wager.survives_fold else "A fold loses it."
        return f"The {self.wager.called} is paid on {self.cards.words}, whether the hand wins or not. {fold}"

    def topic(self, position: Position) -> str:
        if self.name not in position.bets or (position.folded and not self.wager.survives_fold):
            return ""
        return next(filter(None, map(self._topics.get, lines_under(self.line(position)))), "")

    def describe(self, position: Position) -> str:
        if self.is_the_hand or self.name not in position.bets:
            return ""
        hand = self.ladder.rank(self.cards.of(position))
        return f"{self.cards.words} make {hand}" if hand.line in self.lines else ""

    def envied(self, position: Position, table: PayTable) -> bool:
        return bool(self.envy and not position.folded and table.prize(ENVY, self.line(position)))

    def finish(self, table: HouseTable, order: Sequence[int]) -> None:
        if self.envy:
            self.envy.show_hands(table)

    def _line_in(self, reading: Reading, table: PayTable) -> str:
        line = reading[self.name]
        if self.is_the_hand and reading["hand"] not in lines_under(line):
            line = reading["hand"]
        return table.line_paid(self.name, line)

    def _placed(self, reason: str) -> str:
        return reason if self.is_the_hand else f"In {self.cards.words}, {reason[0].lower()}{reason[1:]}"

    def _prize_result(self, wager: Wager, position: Position, line: str, prize: Prize) -> BetResult:
        stake = position.bets[self.name]
        odds = prize.amount(stake, position.meters) / stake
        sum_ = _sum_in_words(prize, stake, position.meters)
        reason = self._placed(f"{spoken(line)} pays the {self.wager.called} {sum_}.")
        won = payout(stake, odds)
        working = sum_ if prize.flat else f"{sum_} = {dollars(won)}"
        return BetResult(wager, stake, odds, won, reason, working=working, prize=prize)

    def _slips_of_rule(self, position: Position, right: Settlement, table: PayTable) -> Iterator[Misreading]:
        reading, called = right.reading, self.wager.called
        main = [result.net for result in right.results if not result.wager.bonus]
        if position.folded and self.wager.survives_fold:
            text = f"The {called} stands after a fold, and is settled on {self.cards.words}."
            yield Misreading("bonus_lost_on_fold", text, reading, self._unpaid())
        elif position.folded:
            text = f"A fold gives up the {called} along with the hand."
            yield Misreading("folded_bet_paid", text, reading, self._had_it_played(position, reading, table))
        elif not main or min(main) <= 0:
            text = f"The {called} is paid on {self.cards.words}, even when the hand does not win."
            yield Misreading("bonus_not_paid", text, reading, self._unpaid())
            if (
                not any(main)
                and self._unpaid() == {self.name: LOSE}
                and table.odds(self.name, self.line(position)) > 0
            ):
                yield Misreading("bonus_not_paid", text, reading, {self.name: PUSH})
        if (prize := table.prize(self.name, self.line(position))) and prize.flat:
            stake = position.bets[self.name]
            text = f"{dollars(prize.flat)} is a flat prize. It does not grow with the bet."
            yield Misreading("flat_prize_multiplied", text, reading, {self._paid.name: Fraction(prize.flat, 1_00)})
            text = f"A flat prize is paid as it is printed: {dollars(prize.flat)}, with nothing added or taken off."
            for wrong in (prize.flat - stake, prize.flat + stake):
                yield Misreading("flat_prize_changed", text, reading, {self._paid.name: Fraction(wrong, stake)})

    @property
    def _paid(self) -> Wager:
        """The wager under which a win is handed over."""
        return self.wager

    def _unpaid(self) -> dict[str, Odds]:
        return {self.name: LOSE}

    def _had_it_played(self, position: Position, reading: Reading, table: PayTable) -> dict[str, Odds]:
        return {self._paid.name: self.result(self._paid, position, reading, table).odds}


def _sum_in_words(prize: Prize, stake: Cents, meters: Sequence[Cents]) -> str:
    if prize.share:
        return f"{float(prize.share * 100):g}% of the {dollars(meters[prize.meter])} on the meter"
    return f"a flat {prize}" if prize.flat else f"{prize} on {dollars(stake)}"
