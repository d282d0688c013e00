"""A seat at a house game: bet, decide, read the verdict, and be paid."""

from collections.abc import Callable, Iterator
from functools import partial

from casino_trainer.core.chance import Chance
from casino_trainer.core.money import dollars, signed_dollars
from casino_trainer.core.wording import sentence
from casino_trainer.engine.game import Action, Move, Transcript
from casino_trainer.engine.house.moves import FOLD
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.views import TablePart
from casino_trainer.engine.wagers import Settlement
from casino_trainer.training.display import (
    BACKSPACE,
    ENTER,
    Display,
    Measure,
    Offer,
    Recap,
    Remark,
    Tabletop,
)
from casino_trainer.training.drills.decision import PLAY, Decision, cost_in_words
from casino_trainer.training.flow.flow import SAVED_ONLY, Background
from casino_trainer.training.play.player_flow import Picking, PlayerFlow, net_in_words
from casino_trainer.training.play.player_money import fresh_bankroll
from casino_trainer.training.play.practice import TEST_HANDS, Practice
from casino_trainer.training.play.practice_hands import close_decision
from casino_trainer.training.play.solver_wait import SolverWait

type PastMistakes = Callable[[PayTable], Iterator[Transcript]]  # this player's, the costliest first

_HELP = {
    "hint": "Each decision is graded against the exact best play, and a mistake shows what it costs. Ask for a "
    "hint at any time; that decision then does not count as played right.",
    "warn": "A mistake is stopped with a warning, and you may choose again. Your first choice is the one graded.",
    "test": f"A test of {TEST_HANDS} hands, with no hints. The results come at the end.",
}
_DEALT = {
    "fair_deal": "",
    "close_decision": "Each hand starts at a close decision. Any play before it was made for you.",
    "replayed_mistake": "Your costliest mistakes under this pay table come back, for no money.",
}
_LEFT = "You left during a hand, so it was folded, or finished with no more bets."
_NO_MISTAKES = "You have no mistakes on record under this pay table. Play some hands first."


class HouseFlow(PlayerFlow):
    def __init__(self, practice: Practice, name: str, past_mistakes: PastMistakes) -> None:
        super().__init__(practice.sitting)
        self.practice, self._name = practice, name
        self._solver = SolverWait(self, practice.game, practice.rules.pays)
        self._search: Background | None = None
        self._mistakes = past_mistakes(practice.rules.pays)
        self._replayed = self._none_to_replay = False
        self._graded = False  # only the first choice counts: one made after a warning is not the player's own
        self._warned: Action | None = None
        self.explained: Action | None = None  # a mistake, shown before it is played
        self._last_working: list[str] = []
        self._left_with: Settlement | None = None

    @property
    def waiting(self) -> bool:
        """Whether what was asked for is held up by background work."""
        return self._solver.holding_up or self._search is not None

    @property
    def betting(self) -> bool:
        return not self.practice.decision and not self.waiting and self.practice.for_money

    @property
    def on_the_clock(self) -> bool:
        return bool(self.practice.decision) and not self._graded and not self.waiting

    def begin(self) -> None:
        if self.practice.game.streets:
            self._solver.prepare()
        self.say(self.display().heading.text)

    def wind_up(self) -> None:
        self._solver.cancel()
        if self._search:
            self._search.cancel()
        if self.practice.decision and self.practice.for_money:
            self.practice.walk_away(self.explained)
            self._left_with = self.practice.settlement

    def pressed(self, name: str) -> bool:
        if self.betting and name in ("←", "→"):
            self._bet(self.practice.bets.choose_next, 1 if name == "→" else -1)
            return True
        return super().pressed(name)

    def clicked(self, part: TablePart | None) -> None:
        if not part:
            return
        if part.kind == "hand" and part.card is not None and not self.waiting and not self.explained:
            self.picking.toggle(part.card)
        if self.betting and part.kind == "spot":
            self._bet(self.practice.bets.choose, part.name)
        if self.betting and part.chip:
            self._bet(self.practice.bets.add, part.chip)

    def display(self) -> Display:
        decision = self.practice.decision
        blank = Display(self._tabletop(), notes="\n".join(self._notes()))
        if self._search:
            return blank._replace(heading=Remark("Finding a close decision…"))
        if self.waiting:
            return blank._replace(
                heading=Remark(self._solver.status), words="Play goes on as soon as this is done."
            )
        if not decision:
            return self._between_hands(blank)
        return self._verdict(blank, decision, self.explained) if self.explained else self._moves(blank, decision)

    def score(self) -> str:
        tally, parts = self.sitting.tally, []
        if self.practice.help == "test":
            parts = [f"{tally.hands} of {TEST_HANDS} hands"]
        elif tally.answers:
            parts = [f"{tally.right} of {tally.answers} right ({tally.accuracy:.0%})"]
            if tally.cost_a_hand is not None:
                parts.append(f"Cost a hand {cost_in_words(tally.cost_a_hand)}")
        return "   ·   ".join([*parts, f"Bankroll {dollars(self.practice.in_hand)}"])

    def recap(self) -> Recap:
        practice, tally = self.practice, self.sitting.tally
        right, cost = Measure("Played right"), Measure("Cost a hand")
        if tally.answers:
            right = Measure(right.caption, f"{tally.accuracy:.0%}", f"{tally.right} of {tally.answers}, unaided")
        if tally.cost_a_hand is not None:
            cost = Measure(cost.caption, cost_in_words(tally.cost_a_hand), "apart from luck and hints")
        measures = (
            right,
            cost,
            Measure("Hands", str(tally.hands), f"{cost_in_words(tally.cost)} given up in all"),
            Measure("Bankroll", dollars(practice.bankroll.cash), f"{signed_dollars(practice.net)}, luck included"),
        )
        left = self._left_with
        return Recap(
            f"{'test' if practice.help == 'test' else 'this sitting'} at {practice.game.name}",
            f"{_LEFT} {net_in_words(left.net)}" if left else "",
            measures,
            tally.slips,
            "Hand",
            "Every decision was the best play." if tally.answers else "No decision was made.",
        )

    def _tabletop(self) -> Tabletop:
        practice = self.practice
        bet = practice.bets.chosen if self.betting and not practice.settlement else ""
        tabletop = self.picking.on(Tabletop(practice.view(self._name), 0, bet, practice.rules.house.rack), "Throw")
        if not (self.explained and practice.decision and tabletop.card_notes):
            return tabletop
        chosen, rest = self.picking.piles or ("Throw", "Hold")
        notes = [f"✓ {chosen if place in tabletop.raised else rest}" for place in range(len(tabletop.card_notes))]
        return tabletop._replace(card_notes=() if practice.decision.plays[0].action.kind == FOLD.kind else notes)

    def _notes(self) -> list[str]:
        practice, decision = self.practice, self.practice.decision
        if not practice.game.streets and not practice.settlement:
            return ["This game has no decisions, so nothing is graded."]
        if practice.settlement:
            return [f"{signed_dollars(bet.net)}  {bet.reason}" for bet in practice.settlement.results]
        if decision and (self.explained or decision.hinted):
            return decision.working()
        return (
            self._last_working
            if decision and self._last_working
            else [_HELP[practice.help], _DEALT[practice.dealt]]
        )

    def _between_hands(self, blank: Display) -> Display:
        practice, bets, settlement = self.practice, self.practice.bets, self.practice.settlement
        result = self._result(settlement) if settlement else None
        onward = Offer(ENTER, "Deal", self._deal, tone="primary", stretch=3)
        if result and practice.test_over:
            onward = onward._replace(text="See the results", press=self.finish)
            return blank._replace(heading=result, words="The test is over.", keys=[onward])
        if practice.broke:
            refill = partial(self._bet, practice.bankroll.refill, practice.rules.house)
            text = f"Take a fresh bankroll of {dollars(fresh_bankroll(practice.rules.house))}"
            return blank._replace(
                heading=result or Remark("Out of chips."),
                words=f"You are broke: a round at the least bet can take {dollars(bets.least_at_risk)}.",
                keys=[onward._replace(text=text, press=refill)],
            )
        if not practice.for_money:
            return blank._replace(
                heading=result or Remark("Replay your costliest mistakes."),
                words=_NO_MISTAKES if self._none_to_replay else "",
                keys=[onward._replace(text="Next mistake" if self._replayed else "Deal the costliest")],
            )
        spots = [
            Offer(
                "",
                dollars(amount) if amount else "No bet",
                partial(self._bet, bets.choose, bet),
                bets.label(bet),
                "current" if bet == bets.chosen else "quiet",
            )
            for bet, amount in bets.amounts.items()
        ]
        keys = [
            Offer("↓", "Less", partial(self._bet, bets.step, -1)),
            Offer("↑", "More", partial(self._bet, bets.step, 1)),
            Offer(BACKSPACE, "Clear", partial(self._bet, bets.put, 0)),
        ]
        if len(spots) > 1:
            keys.append(Offer("→", "Next bet", partial(self._bet, bets.choose_next, 1)))
        heading = Remark("Place your bets.")
        if shortfall := practice.shortfall:
            heading, onward = (
                Remark(shortfall, "wrong"),
                onward._replace(text="Bet less to deal" if bets.can_be_dealt else "Deal", press=None),
            )
        return blank._replace(heading=result or heading, boxes=spots, keys=[*keys, onward])

    def _result(self, settlement: Settlement) -> Remark:
        assert self.practice.round
        position = self.practice.round.position(0)
        hand = "You folded." if position.folded else sentence(self.practice.game.describe(position))
        return Remark(f"{net_in_words(settlement.net)}  {hand}", "current" if settlement.net > 0 else "plain")

    def _moves(self, blank: Display, decision: Decision) -> Display:
        heading = Remark(decision.heading)
        if decision.hinted:
            heading = Remark(f"Hint: {decision.prompt.words(decision.plays[0].action)}.", "current")
        if self._warned:
            advice = heading.text if decision.hinted else "Choose again, or repeat it to play it anyway."
            heading = Remark(f"⚠ That costs {cost_in_words(decision.cost(self._warned))}. {advice}", "wrong")
        keys = [self._move_key(move) for move in decision.prompt.turn.moves]
        if self.practice.help != "test":
            hint = "?" if self.practice.game.situations else "H"  # where a hand grows, H is for Hit
            keys.append(Offer(hint, "Hint", partial(self._solver.when_ready, self._hint), tone="quiet"))
        return blank._replace(
            heading=heading, boxes=self.picking.keys("Throw"), words=_on_the_table(decision), keys=keys
        )

    def _move_key(self, move: Move) -> Offer:
        key = Offer(move.key, move.label, partial(self._solver.when_ready, partial(self._choose, move)), stretch=3)
        if not move.cards[-1]:
            return key
        thrown = len(self.picking.places)
        if move.piles:
            return key._replace(press=key.press if thrown in move.cards else None, tone="primary", stretch=4)
        text = f"{move.label} {thrown}" if thrown else f"{move.label} none: stand pat"
        return key._replace(text=text, tone="primary", stretch=4)

    def _verdict(self, blank: Display, decision: Decision, action: Action) -> Display:
        return blank._replace(
            heading=Remark(f"✗ That costs {cost_in_words(decision.cost(action))} against the best play.", "wrong"),
            boxes=[
                Offer("", decision.prompt.words(action), caption="✗ Your play", tone="wrong"),
                Offer("", decision.prompt.words(decision.plays[0].action), caption="✓ Best play", tone="right"),
            ],
            keys=[Offer(ENTER, "Play on as you chose", partial(self._play, action), tone="primary")],
        )

    def _bet[T](self, change: Callable[[T], object], value: T) -> None:
        self.practice.clear()
        change(value)

    def _deal(self) -> None:
        self.trouble = ""
        if self.practice.dealt == "fair_deal":
            self._start_hand(None)
        else:
            self._solver.when_ready(self._seek if self.practice.for_money else self._replay)

    def _seek(self) -> None:
        practice = self.practice
        # The search runs on another thread, so it has a random source of its own.
        chance = Chance(" ".join(str(practice.chance.below(1 << 32)) for _ in range(8)))
        search = partial(close_decision, practice.game, practice.rules, practice.stakes, self._solver.ready, chance)
        self._search = self.presenter.in_background(search, self.then_refresh(self._start_hand))

    def _replay(self) -> None:
        if played := next(self._mistakes, None):
            self._replayed = True
            self._start_hand(played)
        elif self._replayed:
            self.finish()
        else:
            self._none_to_replay = True
            self.say(_NO_MISTAKES)

    def _start_hand(self, played: Transcript | None) -> None:
        self._search, self.last = None, Remark()
        self.practice.deal(played)
        self._next_decision()
        self.motion = "deal"

    def _choose(self, move: Move) -> None:
        practice, decision, action = self.practice, self.practice.decision, self.picking.action(move)
        assert decision
        unaided = False
        if not self._graded:
            if not (attempt := self.save(decision, {PLAY: action.to_data()})):
                return
            self._graded, unaided = True, attempt.verdict.right
        cost, words = decision.cost(action), decision.prompt.words(action)
        insists = self._warned and decision.prompt.words(self._warned) == words
        if practice.help == "test" or not cost:
            best = Remark(f"✓ {words}: the best play.", "right")
            helped = Remark(f"{words}: the best play, with help.", "current")
            self.last = SAVED_ONLY if practice.help == "test" else best if unaided else helped
            self.say(self.last.text)
            self._play(action)
        elif practice.help == "warn" and not insists:
            self._warned, self.last = action, Remark()
            self.say(self.display().heading.text)
        else:
            self.explained, self.last = action, Remark(f"✗ {words}: cost you {cost_in_words(cost)}.", "wrong")
            self.picking.choose(decision.plays[0].action.cards)
            self.say(f"{self.last.text} Best play: {decision.prompt.words(decision.plays[0].action)}.")

    def _hint(self) -> None:
        self.picking.choose(self.practice.hint().cards)
        self.say(self.display().heading.text)

    def _play(self, action: Action) -> None:
        if self.practice.decision and self.practice.help != "test":
            self._last_working = ["Your last decision", *self.practice.decision.working()[1:]]
        self.practice.play(action)
        self._next_decision()

    def _next_decision(self) -> None:
        decision, settlement = self.practice.decision, self.practice.settlement
        self.picking = Picking(decision.prompt.position.hand, decision.prompt.turn.moves) if decision else Picking()
        self.explained = self._warned = None
        self._graded, self.motion = False, "draw"
        if decision:
            self.say(decision.heading, with_table=True)
        elif settlement:
            self.say(self._result(settlement).text)


def _on_the_table(decision: Decision) -> str:
    game, bets = decision.game, decision.prompt.position.bets
    placed = [f"{wager.label} {dollars(bets[wager.name])}" for wager in game.wagers if wager.name in bets]
    return f"On the table: {'  ·  '.join(placed)}"
