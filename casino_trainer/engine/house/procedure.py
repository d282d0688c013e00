"""A round by the house's procedure: every act of the dealer's, and the orders in which they may come."""

from dataclasses import dataclass

from casino_trainer.engine import acts
from casino_trainer.engine.house.approvals import FORM, NO_FORM, TAX_CALL, approval_reason, tax_tests
from casino_trainer.engine.house.commission import Commission
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.wagers import ENVY, BetResult, Placed


@dataclass(slots=True, eq=False)
class Step:
    """An act in its place. Steps that share a `rank` may come in any order."""

    act: acts.Act
    rank: float  # it must be done before any step of a higher rank
    duty: bool = False  # the dealer must think of it; the rest are the players', or could not be done wrongly
    optional: bool = False
    earliest: float | None = None  # for a step that may come before its rank

    @property
    def opens_at(self) -> float:
        return self.rank if self.earliest is None else self.earliest


def procedure(round_: HouseRound) -> list[Step]:
    """The steps of a finished round, in the order that the house prefers."""
    return _Procedure(round_).steps


def settling_order(round_: HouseRound) -> list[int]:
    seats = list(round_.seats)
    return seats[::-1] if round_.rules.house.settle_from_right else seats


class _Procedure:
    def __init__(self, round_: HouseRound) -> None:
        self._round, self._top = round_, round_.before_the_deal()
        self._results = [round_.as_paid(seat).results for seat in round_.seats]
        self._waiting = [[result for result in own if result.wager.name != ENVY] for own in self._results]
        self._envied = round_.envied_seats()
        self._approved: set[int] = set()
        self._won: list[list[BetResult]] = [
            [] for _ in round_.seats
        ]  # so far, with the bets that are being settled
        self.steps: list[Step] = []
        before: acts.Act | None = None
        for act in round_.acts:
            self._follow(act, before)
            before = before if isinstance(act, acts.CutCard) else act

    def _follow(self, act: acts.Act, before: acts.Act | None) -> None:
        match act:
            case acts.Settle(int(seat)):
                self._settle(seat, [result for result in self._waiting[seat] if result.wager.name in act.bets])
                self._clear(seat)
            case acts.SettleTable() if own := self._round.own_procedure():
                for each in own:
                    self._follow(each, None)
            case acts.Chore() | Commission():
                self._add(act, duty=True)
            case acts.SettleTable():
                self._settle_table()
                for each in self._round.closing_acts():
                    self._follow(each, None)
            case acts.PlaceBet(int(seat), amount=0):
                self._add(acts.ReturnBet(seat, act.bet, self._top.bets[seat][act.bet]), duty=True)
            case acts.DealCards():
                # One key deals the whole table, and a card that has just been called for follows by itself.
                self._add(act, duty=not isinstance(before, acts.DealCards | acts.Announce))
            case acts.TurnUp() if isinstance(before, acts.Announce) and before.place == act.place:
                self._add(act, duty=False)  # the dealer has just looked at this card
            case _:
                self._add(
                    act, duty=isinstance(act, acts.CloseBetting | acts.ServeDraw | acts.TurnUp | acts.Announce)
                )

    def _settle_table(self) -> None:
        game, order = self._round.game, settling_order(self._round)
        if any(self._top.is_live(seat) and self._waiting[seat] for seat in order):
            reading = game.read(self._round.position(order[0]))
            made = {step.act.call.name for step in self.steps if isinstance(step.act, acts.Announce)}
            for call in (call for call in game.calls if call.place and call.name not in made):
                self._add(acts.Announce(call.place, call, reading[call.name]), duty=True)
        losers_first = game.losers_first or self._round.rules.house.losers_first
        for seat in order:
            if self._waiting[seat]:
                self._open(seat)
                self._settle(seat, [result for result in self._waiting[seat] if result.net < 0 or not losers_first])
                if not game.clears_last:
                    self._clear(seat)
        for seat in order:
            self._settle(seat, self._waiting[seat])
            if not game.clears_last:
                self._clear(seat)
        if self._envied:
            self._pay_envy(order)
        shared: list[str | int] = [place for place in self._top.cards if isinstance(place, str)]
        for count, place in enumerate([*shared, *(seat for seat in order if self._top.cards[seat])]):
            self._add(acts.Muck(place), duty=not count)

    def _pay_envy(self, order: list[int]) -> None:
        """Every seat is ruled on, so that the dealer has to find those that are owed."""
        self._add(acts.Chore(None, acts.PAY_ENVY), duty=True)
        for seat in order:
            owed = [result for result in self._results[seat] if result.wager.name == ENVY and result.net]
            self._won[seat] += owed
            if owed:
                self._get_approval(seat, len(self.steps))
            self._add(acts.SettleBet(seat, ENVY, sum(result.net for result in owed)), duty=True)

    def _get_approval(self, seat: int, earliest: float) -> None:
        house = self._round.rules.house
        if seat in self._approved or not approval_reason(self._won[seat], house):
            return
        self._approved.add(seat)
        self._add(acts.CallFloor(seat, acts.BIG_PAYOUT), duty=True).earliest = earliest
        if tests := tax_tests(self._results[seat], house):
            needed, why = max(tests)
            self._add(acts.Announce(seat, TAX_CALL, FORM if needed else NO_FORM, why), duty=True)

    def _open(self, seat: int) -> None:
        game, position = self._round.game, self._round.position(seat)
        if any(result.prize and result.prize.share for result in self._waiting[seat]):
            self._add(acts.SetMeters(None, position.meters), duty=False)
        if self._top.is_live(seat) and (cards := self._top.face_down(seat)):
            self._add(acts.TurnUp(seat, cards), duty=True)
        reading = game.read(position)
        for call in game.calls_at(position, self._round.rules.pays):
            if call.hand is None or self._top.hands[seat][call.hand]:  # unless that hand has been cleared
                self._add(acts.Announce(seat, call, reading[call.name]), duty=True)

    def _settle(self, seat: int, results: list[BetResult]) -> None:
        start = self._after_opening(seat)
        self._won[seat] += results
        for result in results:
            if result.net > 0:
                self._get_approval(seat, start)
            award, last = result.wager.placed is Placed.NEVER, self.steps[-1]
            if not (award and seat in self._top.folded):
                step = self._add(acts.SettleBet(seat, result.wager.name, result.net, result.half), duty=True)
                step.optional = award and not result.net
                # A seat's losers are swept together, so it does not matter which is touched first.
                if (
                    result.net < 0
                    and isinstance(last.act, acts.SettleBet)
                    and last.act.net < 0
                    and last.act.seat == seat
                ):
                    step.rank = last.rank
                if result.marked:
                    self._add(Commission(seat, result.marked, False, f"{result.working}."), duty=True)
        self._waiting[seat] = [result for result in self._waiting[seat] if result not in results]

    def _clear(self, seat: int) -> None:
        """The seat's cards go once no bet rides on them, and so do those of one of its several hands."""
        riding = {result.wager.hand for result in self._waiting[seat]}
        if all(result.wager.placed is Placed.NEVER and not result.net for result in self._waiting[seat]):
            self._waiting[seat] = []
            if self._top.cards[seat] and seat not in self._envied:
                self._add(acts.Muck(seat), duty=True)
        elif riding - {None}:
            for hand in [hand for hand, cards in self._top.hands[seat].items() if cards and hand not in riding]:
                self._add(acts.Muck(seat, hand), duty=True)

    def _after_opening(self, seat: int) -> float:
        """The rank from which the dealer can see what a seat wins."""
        showing = (acts.TurnUp, acts.DealCards, acts.Announce)
        turned = [step for step in self.steps if isinstance(step.act, showing)]
        seen = [step for step in turned if step.act.seat is None or step.act.seat == seat]
        own_calls = [step for step in seen if isinstance(step.act, acts.Announce) and step.act.seat == seat]
        return own_calls[0].rank if own_calls else seen[-1].rank + 1 if seen else 0

    def _add(self, act: acts.Act, *, duty: bool) -> Step:
        self._top.do(act)
        self.steps.append(Step(act, len(self.steps), duty))
        return self.steps[-1]
