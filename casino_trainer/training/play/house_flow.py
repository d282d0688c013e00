"""A seat at a house game: bet, decide, read the verdict, and be paid."""

from collections.abc import Callable, Sequence
from functools import partial

from casino_trainer.core.cards import Cards
from casino_trainer.core.money import dollars, signed_dollars
from casino_trainer.core.wording import sentence
from casino_trainer.engine.game import Action, Move, Transcript
from casino_trainer.engine.house.moves import FOLD
from casino_trainer.engine.views import TablePart
from casino_trainer.engine.wagers import Settlement
from casino_trainer.training.display import ENTER, Display, MarkedTable, Offer, Recap, Remark
from casino_trainer.training.drills.decision import PLAY, Decision, cost_in_words
from casino_trainer.training.flow.flow import SAVED_ONLY, Background
from casino_trainer.training.play.card_coach import CardCoach, Coaching
from casino_trainer.training.play.chosen_hands import ChosenHands
from casino_trainer.training.play.habits import Habits
from casino_trainer.training.play.house_betting import betting_display
from casino_trainer.training.play.house_score import HouseScore
from casino_trainer.training.play.player_flow import FEWEST_TO_SORT, PlayerFlow, net_in_words
from casino_trainer.training.play.practice import TEST_HANDS, Practice
from casino_trainer.training.play.solver_wait import SolverWait

_HELP = {
    "hint": "Each decision is graded against the exact best play, and a mistake shows what it costs. Ask for a "
    "hint at any time; that decision then does not count as played right.",
    "warn": "A mistake is stopped with a warning, and you may choose again. Your first choice is the one graded.",
    "test": f"A test of {TEST_HANDS} hands, with no hints. The results come at the end.",
}
_BY_CARD = "Each decision is graded against the strategy card. A play that is better than the card's is right too."
_LEFT = "You left during a hand, so it was folded, or finished with no more bets."


class HouseFlow(PlayerFlow):
    sort_key = "O"  # at blackjack, S stands

    def __init__(self, practice: Practice, name: str, hands: ChosenHands, habits: Habits) -> None:
        game = practice.game
        sortable = game.hand_size >= FEWEST_TO_SORT and not game.hand_names
        super().__init__(practice.sitting, habits, game.in_order if sortable else None)
        self.practice, self._name, self._hands = practice, name, hands
        self.coach = CardCoach(self, practice.game, practice.rules.pays, habits)
        self._solver = SolverWait(self, practice.game, practice.rules.pays, self.coach.work)
        self._score = HouseScore(practice, self.coach.by_card)
        self._search: Background | None = None
        self._graded = False  # only the first choice counts: one made after a warning is not the player's own
        self._warned: Action | None = None
        self.explained: Action | None = None  # a mistake, shown before it is played
        self._last_working: list[str] = []
        self._left_with: Settlement | None = None

    @property
    def waiting(self) -> bool:
        """Whether what was asked for is held up by background work."""
        return self._solver.holding_up or self.coach.holding_up or self._search is not None

    @property
    def betting(self) -> bool:
        return not self.practice.decision and not self.waiting and self.practice.for_money

    @property
    def on_the_clock(self) -> bool:
        return bool(self.practice.decision) and not self._graded and not self.waiting

    def begin(self) -> None:
        if self.practice.game.streets:
            self._solver.prepare()
            self.coach.work()
        self.say(self.display().heading.text)

    def wind_up(self) -> None:
        self._solver.cancel()
        self.coach.cancel()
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
            return blank._replace(heading=Remark("Finding the next hand…"))
        if self.waiting:
            status = self._solver.status if self._solver.holding_up else self.coach.status
            return blank._replace(heading=Remark(status), words="Play goes on as soon as this is done.")
        if not decision:
            return self._between_hands(blank)
        return self._verdict(blank, decision, self.explained) if self.explained else self._moves(blank, decision)

    def coaching(self) -> Coaching:
        coach, decision, play = self.coach, self.practice.decision, self.coach.play
        told = decision and (self.explained or decision.hinted)
        lesson = coach.lesson(decision, self.explained) if decision and self.explained else ()
        return Coaching(
            coach.card, coach.status, play.section if play else "", play.number if play and told else 0, lesson
        )

    def score(self) -> str:
        return self._score.running()

    def recap(self) -> Recap:
        return self._score.recap(f"{_LEFT} {net_in_words(self._left_with.net)}" if self._left_with else "")

    def choice(self) -> tuple[Cards, Sequence[Move]]:
        decision = self.practice.decision
        return (decision.prompt.position.hand, decision.prompt.turn.moves) if decision else ((), ())

    def _tabletop(self) -> MarkedTable:
        practice = self.practice
        bet = practice.bets.chosen if self.betting and not practice.settlement else ""
        view = self.with_hand_as_held(practice.view(self._name), 0)
        picking = self.picking
        tabletop = picking.on(MarkedTable(view, 0, bet, practice.rules.house.rack), "Throw")
        if not (self.explained and practice.decision and tabletop.card_notes):
            return tabletop
        if self.coach.target(practice.decision).kind == FOLD.kind:
            return tabletop._replace(card_notes=(), raised=frozenset())
        marked, rest = picking.names("Throw", "Hold")
        notes = [f"✓ {marked if place in tabletop.raised else rest}" for place in range(len(picking.hand))]
        if picking.piles:  # seven cards overlap, which leaves room for one short word
            notes = [marked if place in tabletop.raised else "" for place in range(len(picking.hand))]
        return tabletop._replace(card_notes=notes)

    def _notes(self) -> list[str]:
        practice, decision = self.practice, self.practice.decision
        if not practice.game.streets and not practice.settlement:
            return ["This game has no decisions, so nothing is graded."]
        if practice.settlement:
            return [f"{signed_dollars(bet.net)}  {bet.reason}" for bet in practice.settlement.results]
        if decision and (self.explained or decision.hinted):
            return decision.working()
        if decision and self._last_working and practice.for_money:
            return self._last_working
        graded = _BY_CARD if self.coach.by_card and practice.help != "test" else _HELP[practice.help]
        return [graded, self._hands.about] if practice.for_money else [self._hands.about]

    def _between_hands(self, blank: Display) -> Display:
        practice, hands, settlement = self.practice, self._hands, self.practice.settlement
        result = self._result(settlement) if settlement else None
        onward = Offer(ENTER, "Deal", self._deal, tone="primary", stretch=3)
        if result and (practice.test_over or hands.dealt == hands.total):
            words = "The test is over." if practice.test_over else "That was the last hand."
            onward = onward._replace(text="See the results", press=self.finish)
            return blank._replace(heading=result, words=words, keys=[onward])
        if practice.for_money:
            return betting_display(blank, practice, result, onward, self._bet)
        return blank._replace(
            heading=result
            or Remark("Drill a leak." if practice.dealt == "leak_drill" else "Replay your mistakes."),
            words=hands.none_due or (f"{hands.dealt} of {hands.total} done, for no money." if hands.dealt else ""),
            keys=[onward._replace(text="Next hand" if hands.dealt else "Deal the first")],
        )

    def _result(self, settlement: Settlement) -> Remark:
        assert self.practice.round
        position = self.practice.round.position(0)
        hand = "You folded." if position.folded else sentence(self.practice.game.describe(position))
        return Remark(f"{net_in_words(settlement.net)}  {hand}", "current" if settlement.net > 0 else "plain")

    def _moves(self, blank: Display, decision: Decision) -> Display:
        picking, heading = self.picking, Remark(decision.heading)
        if picking.holding:
            heading = Remark(f"Choose {len(picking.hand) - picking.most} or more cards to hold, or fold.")
        if decision.hinted:
            heading = Remark(f"Hint: {decision.prompt.words(self.coach.target(decision))}.", "current")
        if self._warned:
            advice = heading.text if decision.hinted else "Choose again, or repeat it to play it anyway."
            cost = cost_in_words(self.coach.cost(decision, self._warned))
            heading = Remark(f"⚠ That costs {cost}. {advice}", "wrong")
        keys = [self._move_key(move) for move in decision.prompt.turn.moves]
        if self.practice.help != "test":
            hint = (
                "T" if self.practice.game.situations else "H"
            )  # where a hand grows, H is for Hit, so T is for a tip
            keys.append(Offer(hint, "Hint", partial(self._when_graded, self._hint), tone="quiet"))
        keys += self.habit_keys()
        return blank._replace(
            heading=heading, boxes=picking.keys("Throw"), words=_on_the_table(decision), keys=keys
        )

    def _move_key(self, move: Move) -> Offer:
        key = Offer(move.key, move.label, partial(self._when_graded, partial(self._choose, move)), stretch=3)
        if not move.cards[-1]:
            return key
        thrown = len(self.picking.cards)
        if move.piles:
            return key._replace(press=key.press if thrown in move.cards else None, tone="primary", stretch=4)
        if thrown > move.cards[-1]:
            return key._replace(text=f"Hold {thrown - move.cards[-1]} more to draw", press=None, stretch=5)
        text = f"{move.label} {thrown}" if thrown else f"{move.label} none: stand pat"
        return key._replace(text=text, tone="primary", stretch=5)

    def _verdict(self, blank: Display, decision: Decision, action: Action) -> Display:
        coach, words = self.coach, decision.prompt.words
        cost = cost_in_words(coach.cost(decision, action))
        return blank._replace(
            heading=Remark(f"✗ That costs {cost} against the {coach.standard}.", "wrong"),
            boxes=[
                Offer("", words(action), caption="✗ Your play", tone="wrong"),
                Offer("", words(coach.target(decision)), caption=f"✓ {coach.standard.capitalize()}", tone="right"),
            ],
            keys=[
                Offer(ENTER, "Play on as you chose", partial(self._play, action), tone="primary"),
                Offer("A", "Open in the Analyzer", partial(self.presenter.show_analysis, decision), tone="quiet"),
            ],
        )

    def _bet[T](self, change: Callable[[T], object], value: T) -> None:
        self.practice.clear()
        change(value)

    def _when_graded(self, act: Callable[[], object]) -> None:
        """Once there is something to grade against."""
        self._solver.when_ready(partial(self.coach.when_ready, act) if self.coach.by_card else act)

    def _deal(self) -> None:
        self.trouble = ""
        if self.practice.dealt == "fair_deal":
            self._start_hand(None)
        elif self.practice.dealt == "leak_drill":
            self._solver.when_ready(partial(self.coach.when_ready, self._seek))
        else:
            self._when_graded(self._seek)

    def _seek(self) -> None:
        card = self.coach.card if self.coach.by_card or self.practice.dealt == "leak_drill" else None
        search = self._hands.search(self._solver.ready, card)
        self._search = self.presenter.in_background(
            search, self.then_refresh(self._found), failed=self.then_refresh(self._not_found)
        )

    def _found(self, played: Transcript | None) -> None:
        self._search = None
        if played:
            self._hands.dealt += 1
            self._start_hand(played)
        else:
            self.say(self._hands.none_due)

    def _not_found(self, error: Exception) -> None:
        self._search = None
        self.report_trouble(str(error))

    def _start_hand(self, played: Transcript | None) -> None:
        self.last = Remark()
        self.practice.deal(played)
        self._next_decision()
        self.motion = "deal"

    def _choose(self, move: Move) -> None:
        practice, decision, action = self.practice, self.practice.decision, self.picking.action(move)
        assert decision
        coach, unaided = self.coach, False
        cost, words = coach.cost(decision, action), decision.prompt.words(action)
        if not self._graded:
            if not (attempt := self.save(decision, {PLAY: action.to_data()})):
                return
            self._graded, unaided = True, not cost and not decision.hinted
            if unaided and not attempt.verdict.right:
                self._score.excuse_last()
        insists = self._warned and decision.prompt.words(self._warned) == words
        if practice.help == "test" or not cost:
            lost = decision.cost(action)
            praise = f"right by the card, and {cost_in_words(lost)} short of the best" if lost else "the best play"
            told = Remark(f"✓ {words}: {praise}.", "right")
            helped = Remark(f"{words}: {praise}, with help.", "current")
            self.last = SAVED_ONLY if practice.help == "test" else told if unaided else helped
            self.say(self.last.text)
            self._play(action)
        elif practice.help == "warn" and not insists:
            self._warned, self.last = action, Remark()
            self.say(self.display().heading.text)
        else:
            self.explained, self.last = action, Remark(f"✗ {words}: cost you {cost_in_words(cost)}.", "wrong")
            self.picking.choose(coach.target(decision).cards)
            self.say(
                f"{self.last.text} {coach.standard.capitalize()}: {decision.prompt.words(coach.target(decision))}."
            )
            self.say(" ".join(remark.text for remark in coach.lesson(decision, action)))

    def _hint(self) -> None:
        target = self.coach.target(self.practice.hint())
        self.picking.choose(target.cards)
        if target.kind == FOLD.kind:
            self.picking.places = []
        self.say(self.display().heading.text)

    def _play(self, action: Action) -> None:
        if self.practice.decision and self.practice.help != "test":
            self._last_working = ["Your last decision", *self.practice.decision.working()[1:]]
        self.practice.play(action)
        self._next_decision()

    def _next_decision(self) -> None:
        decision, settlement = self.practice.decision, self.practice.settlement
        self.take_up_hand()
        self.coach.follow(decision)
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
