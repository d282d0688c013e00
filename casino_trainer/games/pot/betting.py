"""A betting round at fixed limit, pot limit or no limit, with all-ins."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from casino_trainer.core.money import Cents, dollars, shows_currency
from casino_trainer.engine.game import Action, Move, Turn
from casino_trainer.engine.phase import Turns
from casino_trainer.games.poker.ranking.high import rank_high
from casino_trainer.games.pot.goals import Goal, Openers
from casino_trainer.games.pot.pot_phase import PotPhase
from casino_trainer.games.pot.pot_table import PotTable, Seat, with_amount

_FOLD, _CHECK = Move("fold", "Fold", "F"), Move("check", "Check", "K")
_FIRST_WORDS = {"button": "", "lead": "", "high": ", led by the best hand showing"}


@dataclass(frozen=True)
class Bet(PotPhase):
    big: bool = False
    first: Literal["button", "lead", "high"] = "button"  # its left, the table's lead, or the best hand showing
    checking: bool = True
    check_raise: bool = True
    qualified: bool = False  # only a hand that qualifies for the showdown may bet or raise

    @property
    def words(self) -> str:
        rules = (
            ("" if self.checking else ", with no checking: bet or fold")
            + ("" if self.check_raise else ", in which a player who checks may not raise")
            + (", in which only a qualifying hand may bet or raise" if self.qualified else "")
        )
        return f"A round of betting{' at the big limit' if self.big else ''}{_FIRST_WORDS[self.first]}{rules}."

    def play(self, table: PotTable) -> Turns:
        return _Betting(self, table).run()


@dataclass(frozen=True)
class Open(PotPhase):
    """A first betting round in which somebody must open, or the deal is passed."""

    openers: Sequence[Openers]  # by the number of deals passed
    otherwise: Goal | None = None  # what the game becomes when nobody opens

    @property
    def words(self) -> str:
        needs = f"A round of betting, opened only by {self.openers[0].words}; the opener bets first after the draw."
        if self.otherwise:
            needs += " If nobody opens, the game becomes ace-to-five lowball and any hand may open."
        return f"{needs} If everyone passes, the pot stays and all ante for a new deal."

    def play(self, table: PotTable) -> Turns:
        table.openers = self.openers[table.stakes.redeals % len(self.openers)]
        opener = yield from _Betting(Bet(), table, opening=True).opened()
        table.lead = opener
        if not opener and self.otherwise:
            table.say("Nobody opens, so the game is now ace-to-five lowball.")
            table.goal, table.openers = self.otherwise, None
            opener = yield from _Betting(Bet(), table, opening=True).opened()
        table.passed = opener is None


def high_hands(table: PotTable) -> list[Seat]:
    """The best of the hands, all of which are face up."""
    values = [rank_high(seat.hand) for seat in table.live]
    return [seat for seat, value in zip(table.live, values, strict=True) if value == max(values)]


class _Betting:
    def __init__(self, rule: Bet, table: PotTable, opening: bool = False) -> None:
        self.rule, self.table, self.opening = rule, table, opening
        limits = table.limits
        self.fixed = limits.structure == "fixed"
        self.step = limits.big if rule.big and self.fixed else limits.small  # the least full bet or raise
        self.largest: Cents = 0
        self.bets = 1 if table.level else 0
        self.faced: dict[Seat, Cents] = {}  # the bet when each seat last acted
        self.checked: set[Seat] = set()
        self.opener: Seat | None = None

    def opened(self) -> Generator[Turn, Action, Seat | None]:
        yield from self.run()
        openers = self.table.openers
        for seat in self.table.live:
            # A player who is all in, or has nobody left to bet against, opens with no bet.
            if not self.opener and seat not in self.faced and (not openers or openers.held(seat.hand)):
                self.opener = seat
                self.table.tell(seat, "Opens", " with no bet")
        return self.opener

    def run(self) -> Turns:
        table, live = self.table, self.table.live
        waiting = self._order()
        shortest = min([seat.front + table.spendable(seat) for seat in live])
        while waiting and len(live) > 1:
            seat = waiting.pop(0)
            chips, reach = table.spendable(seat), shortest
            if shortest <= table.level or shortest <= seat.front:  # only then does it matter who else has what
                reach = max([other.front + table.spendable(other) for other in live if other is not seat])
                if not chips or reach <= seat.front:
                    continue
            turn, table.refusals = self._turn(seat, chips, reach)
            kind, _, amount = yield turn
            if kind == "call":
                called = table.put(seat, table.level - seat.front)
                table.tell(seat, with_amount("Calls", called), ", all in" if called == chips else "")
            elif kind == "fold":
                table.retire(seat, "Folds")
            elif kind == "check":
                self.checked.add(seat)
                table.tell(seat, "Passes" if self.opening and not table.level else "Checks")
            else:
                self._raise(seat, amount or turn.moves[-1].amounts[0], chips)
                place = live.index(seat)
                waiting = live[place + 1 :] + live[:place]
            self.faced[seat] = table.level
        table.refusals = {}
        table.sweep()

    def _order(self) -> list[Seat]:
        table = self.table
        if table.blinds:
            last, table.blinds = table.blinds[-1], []
            return table.starting_at(last.number + 1)
        if self.rule.first == "high":
            return table.starting_at(high_hands(table)[0].number)
        if self.rule.first == "lead" and table.lead:
            return table.starting_at(table.lead.number)
        return table.live[:]

    def _turn(self, seat: Seat, chips: Cents, reach: Cents) -> tuple[Turn, Mapping[str, str]]:
        table = self.table
        level, limits = table.level, table.limits
        owed = level - seat.front if level > seat.front else 0
        least = most = 0
        if not (bar := self._bar(seat, chips, owed, reach)):
            all_in = seat.front + chips
            least = most = level + self.step if level + self.step < all_in else all_in
            if not self.fixed:
                most = max(least, min(level + table.pot + owed, all_in)) if limits.structure == "pot" else all_in
        must_act = owed > 0 or not (self.rule.checking or level or bar)
        verb = "Raise" if level else "Open" if self.opening or not self.rule.checking else "Bet"
        return _offer(
            seat.number,
            must_act,
            owed if owed < chips else chips,
            verb,
            least,
            most,
            bar,
            limits.chip,
            limits.recorded,
            table.cost,
        )

    def _bar(self, seat: Seat, chips: Cents, owed: Cents, reach: Cents) -> str:
        """The rule that keeps a seat from betting or raising, if one does."""
        table = self.table
        if chips <= owed:
            return "The call takes all of this player's chips."
        if reach <= table.level:
            return "Nobody has chips left to call a raise."
        if self.bets > 1 and self.fixed and 0 < (raises := table.limits.raises) < self.bets:
            return f"The betting is capped at a bet and {raises} raises."
        if seat in self.faced:
            if seat in self.checked and not self.rule.check_raise:
                return "A player who has checked may not raise in this game."
            full = self.step // 2 if self.fixed else self.step
            if table.level - self.faced[seat] < (min(full, self.largest) if table.limits.recorded else full):
                return "A short all-in does not reopen the betting to a player who has acted."
        if self.opening and not table.level and table.openers and not table.openers.held(seat.hand):
            return f"It takes {table.openers.words} to open."
        if self.rule.qualified and not table.goal.qualifies(seat.hand):
            return "Only a hand that qualifies for high or low may bet or raise on the last round."
        return ""

    def _raise(self, seat: Seat, total: Cents, chips: Cents) -> None:
        table = self.table
        rise = total - table.level
        verb = "Raises to" if table.level else "Opens for" if self.opening else "Bets"
        all_in = table.put(seat, total - seat.front) == chips
        # A short all-in may be under a live ante.
        table.level = max([other.front for other in table.live]) if all_in else total
        self.bets += 2 * rise >= self.step
        if rise > self.largest:
            self.largest = rise
            if rise > self.step:
                self.step = rise
        self.opener = self.opener or seat
        seat.pushes += 1
        table.tell(seat, with_amount(verb, total), ", all in" if all_in else "")


@shows_currency
@lru_cache(maxsize=4096)
def _offer(
    seat: int,
    must_act: bool,
    call: Cents,
    verb: str,
    least: Cents,
    most: Cents,
    bar: str,
    chip: Cents,
    may_fold: bool,
    cost: int,
) -> tuple[Turn, Mapping[str, str]]:
    """The turn, and the rule that bars each other kind of action."""
    refusals = {"bet": bar, "raise": bar} if bar else {}
    moves = [_FOLD] if must_act else [_FOLD, _CHECK] if may_fold else [_CHECK]
    amounts = range(least, most + 1, chip)
    if must_act:
        refusals["check"] = "There is a bet to call." if call else "This game has no checking: bet or fold."
    if call:
        moves.append(Move("call", f"Call {dollars(call)}", "C", amounts=range(call, call + 1)))
    if amounts[0]:
        label = "Raise to" if verb == "Raise" else "Open for" if verb == "Open" else verb
        label = f"{label} {dollars(amounts[0])}" if len(amounts) == 1 else verb
        kind = "raise" if verb == "Raise" else "bet"
        moves.append(Move(kind, label, kind[0].upper(), amounts=amounts, bet="bet"))
    *others, last = (move.label.lower() for move in moves)
    prompt = (f"{', '.join(others)} or {last}" if others else last).capitalize() + "?"
    doubled = " Each bet goes into both pots, so it costs double." if cost > 1 else ""
    return Turn(seat, prompt + doubled, tuple(moves)), refusals
