"""A place at a shared layout: put chips anywhere that the rules allow, spin or roll, and be paid."""

from functools import partial
from math import hypot

from casino_trainer.core.chance import Chance
from casino_trainer.core.money import Cents, dollars, signed_dollars
from casino_trainer.core.wording import sentence
from casino_trainer.engine.game import Json
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.series import STANDING
from casino_trainer.engine.shared_layout.layout_game import LayoutGame
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import HALVED, TAKEN, Spot, TablePart, TableView
from casino_trainer.engine.wagers import BetResult
from casino_trainer.training.display import BACKSPACE, ENTER, Display, MarkedTable, Measure, Offer, Recap, Remark
from casino_trainer.training.drills.diagnosis import working
from casino_trainer.training.flow.flow import Flow
from casino_trainer.training.play.player_flow import net_in_words
from casino_trainer.training.play.player_money import Bankroll, fresh_bankroll
from casino_trainer.training.sitting import Sitting

_ARROWS = {"←": (-1, 0), "→": (1, 0), "↑": (0, -1), "↓": (0, 1)}
_HELP = (
    "Pick a chip from the rack, then click the layout to bet it. Or move with the arrow keys, and press B.\n"
    "This game has no decisions, so nothing is graded."
)


class LayoutFlow(Flow):
    """The bankroll includes what lies on the layout, until a bet is decided."""

    repeating_keys = (*_ARROWS, "B")

    def __init__(
        self, sitting: Sitting, game: LayoutGame, rules: Rules, chance: Chance, bankroll: Bankroll, name: str
    ) -> None:
        super().__init__(sitting)
        self.game, self.rules, self.bankroll, self._chance, self._name = game, rules, bankroll, chance, name
        offered = {wager.name for wager in game.wagers_at(rules.pays)}
        self._places = {
            place.name: place.rect for place in game.printing(rules.pays).places if place.name in offered
        }
        rack = rules.house.rack
        self.chip = next((chip for chip in rack if chip >= rules.house.table_minimum), rack[-1])
        self.chosen = game.main_bet
        self.bets: dict[str, Cents] = {}
        self.round: HouseRound | None = None  # the last one, while its result is on show
        self.rounds, self.net = 0, 0
        self._carried: Json = {}
        self._last_bets: dict[str, Cents] = {}
        self._left = ""

    @property
    def in_hand(self) -> Cents:
        fees = (self.game.fee(bet, amount, self.rules.pays) for bet, amount in self.bets.items())
        return self.bankroll.cash - sum(self.bets.values()) - sum(fees)

    def begin(self) -> None:
        self.say(self.display().heading.text)

    def wind_up(self) -> None:
        """Whatever may come down does. A bet that may not is played out, so that leaving gains nothing."""
        before, rounds = self.net, self.rounds
        while self._take_all_down():
            self._throw()
        if self.rounds > rounds:
            self._left = f"Bets that could not come down were played out. {net_in_words(self.net - before)}"

    def pressed(self, name: str) -> bool:
        if name in _ARROWS:
            self._step(*_ARROWS[name])
            return True
        return super().pressed(name)

    def clicked(self, part: TablePart | None) -> None:
        if not part:
            return
        if part.chip in self.rules.house.rack:
            self.chip = part.chip
        if part.name in self._places:
            self._choose(part.name)
            self._add()
        elif part.kind in ("wheel", "dice") and self.bets:
            self._play()

    def display(self) -> Display:
        tabletop = MarkedTable(self._view(), 0, "" if self.round else self.chosen, self.rules.house.rack, True)
        heading, notes = Remark("Place your bets."), _HELP
        if self.round:
            paid = self.round.as_paid(0)
            call = sentence(self.game.describe(self.round.position(0)))
            heading = Remark(f"{net_in_words(paid.net)}  {call}", "current" if paid.net > 0 else "plain")
            lost = [f"Other chips lost, or commission paid: {dollars(paid.collected)}"] if paid.collected else []
            notes = "\n".join([*map(working, paid.results), *lost]) or "No bet was decided."
        if not self.bets and self.bankroll.cash < self.rules.house.table_minimum:
            text = f"Take a fresh bankroll of {dollars(fresh_bankroll(self.rules.house))}"
            refill = Offer(ENTER, text, partial(self.bankroll.refill, self.rules.house), tone="primary")
            return Display(tabletop, heading, keys=[refill], words="You are broke.", notes=notes)
        amount = dollars(self.bets[self.chosen]) if self.chosen in self.bets else "No bet"
        boxes = [
            Offer("", amount, caption=self.game.wager(self.chosen).label, tone="current"),
            Offer("", dollars(sum(self.bets.values())), caption="On the layout", tone="quiet"),
            Offer("N", "Other bet here", self._next_here if len(self._here()) > 1 else None),
            Offer("R", "Same bets", self._repeat if self._last_bets.keys() - self.bets.keys() else None),
        ]
        keys = [
            Offer("↓", "Move", partial(self._step, *_ARROWS["↓"])),
            Offer("B", f"Bet {dollars(self.chip)}", self._add),
            Offer(BACKSPACE, "Take down", partial(self._put, self.chosen, 0) if self.chosen in self.bets else None),
            Offer("X", "All down", self._clear if self.bets else None),
            Offer(
                ENTER, self.game.throw_word, self._play if self.bets or self._last_bets else None, tone="primary"
            ),
        ]
        return Display(tabletop, heading, boxes, keys, notes=notes)

    def score(self) -> str:
        return f"{signed_dollars(self.net)} in this sitting   ·   Bankroll {dollars(self.in_hand)}"

    def recap(self) -> Recap:
        measures = (
            Measure(f"{self.game.throw_word}s", str(self.rounds)),
            Measure("Bankroll", dollars(self.bankroll.cash), f"{signed_dollars(self.net)}, all of it luck"),
        )
        return Recap(
            f"this sitting at {self.game.name}", self._left, measures, (), "", "This game has no decisions."
        )

    def _view(self) -> TableView:
        if self.round:
            view = self.round.view()
            paid = {result.wager.name: result for result in self.round.as_paid(0).results}
            exact = {result.wager.name: result for result in self.round.settlement(0).results}
            spots = tuple(_ruled(spot, paid.get(spot.name), exact.get(spot.name)) for spot in view.seats[0].spots)
            if STANDING in self._carried:  # the puck is shown where the roll has left it
                assert view.shared_layout
                marker = self.game.layout_for(self._carried, self.rules.pays).marker
                view = view._replace(shared_layout=view.shared_layout._replace(marker=marker))
        else:
            view = self.game.table_with(self._stakes(), self.rules).view()
            spots = tuple(spot for spot in view.seats[0].spots if spot.name in self.bets)
        return view.with_seat(0, view.seats[0]._replace(name=self._name, stack=self.in_hand, spots=spots))

    def _stakes(self) -> Json:
        return {**{name: value for name, value in self._carried.items() if name != STANDING}, "bets": [self.bets]}

    def _choose(self, bet: str) -> None:
        self.round, self.chosen, self.trouble = None, bet, ""
        self.say(self.game.wager(bet).label)

    def _here(self) -> list[str]:
        return [bet for bet, rect in self._places.items() if rect == self._places[self.chosen]]

    def _next_here(self) -> None:
        here = self._here()
        self._choose(here[(here.index(self.chosen) + 1) % len(here)])

    def _step(self, across: int, down: int) -> None:
        """To the nearest place that way, favouring one that is straight ahead."""
        x, y = self._places[self.chosen].middle
        ahead = {}
        for bet, rect in self._places.items():
            dx, dy = rect.middle[0] - x, rect.middle[1] - y
            if (along := dx * across + dy * down) > 1:
                ahead[bet] = hypot(along, 1.5 * (dx * down + dy * across))
        self._choose(min(ahead, key=ahead.__getitem__, default=self.chosen))

    def _add(self) -> None:
        bet = self.chosen
        least = self.rules.house.table_minimum if self.game.wager(bet).limited else 0
        self._put(bet, max(self.bets.get(bet, 0) + self.chip, least))

    def _put(self, bet: str, amount: Cents) -> None:
        self.round, self.trouble = None, ""
        if rule := self._refusal(bet, amount):
            self.report_trouble(rule)
        else:
            self.bets = {name: each for name, each in (self.bets | {bet: amount}).items() if each}
            self.say(f"{self.game.wager(bet).label}: {dollars(amount)}")

    def _refusal(self, bet: str, amount: Cents) -> str:
        game, pays, most, now = self.game, self.rules.pays, self.rules.house.table_maximum, self.bets.get(bet, 0)
        if rule := game.refusal(bet, amount, self.bets, self._carried, self.rules):
            return rule
        if amount > most and not game.has_own_limit(bet):
            return f"The most on one bet is {dollars(most)}."
        more = amount + game.fee(bet, amount, pays) - now - game.fee(bet, now, pays)
        return (
            f"That takes {dollars(more)}, and you have {dollars(self.in_hand)}."
            if more > max(self.in_hand, 0)
            else ""
        )

    def _repeat(self) -> None:
        for bet, amount in self._last_bets.items():
            if bet not in self.bets and not self._refusal(bet, amount):
                self._put(bet, amount)

    def _take_all_down(self) -> bool:
        """Gives whether any bet has to stay. Odds come down before the bets that they back."""
        for bet in sorted(self.bets, key=self.game.has_own_limit, reverse=True):
            if not self._refusal(bet, 0):
                self._put(bet, 0)
        return bool(self.bets)

    def _clear(self) -> None:
        if self._take_all_down():
            self.report_trouble(self._refusal(next(iter(self.bets)), 0))

    def _play(self) -> None:
        """With nothing on the layout, the last bets are made again."""
        if not self.bets:
            self._repeat()
        least = self.rules.house.table_minimum
        if sum(self.bets.values()) < least and not any(self._carried.get(STANDING, ())):
            self.report_trouble(f"Your bets must come to at least {dollars(least)}.")
        elif self.bets:
            self._throw()
            self.say(self.display().heading.text)

    def _throw(self) -> None:
        game, self.trouble = self.game, ""
        self.round = round_ = game.start(self._stakes(), game.shuffler(self.rules, self._chance), self.rules)
        won, self._carried = round_.as_paid(0).net, round_.sequel()
        self.bankroll.cash += won
        self.net, self.rounds = self.net + won, self.rounds + 1
        self._last_bets, self.bets = self.bets, dict(self._carried.get(STANDING, [{}])[0])
        if self.in_hand < 0:  # a bet that stays up owes its commission again
            self._take_all_down()
            self.round = round_


def _ruled(spot: Spot, paid: BetResult | None, exact: BetResult | None) -> Spot:
    """A chip that is paid as part of a total shows only whether it lost."""
    if paid and paid.net > 0:
        return spot._replace(paid=paid.net)
    if paid and paid.wager.summed:
        return spot
    result = paid or exact
    return spot._replace(note=HALVED if result.half else TAKEN) if result and result.net < 0 else spot
