"""A seat at a house game: bet, decide, read the verdict, and be paid."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, Signal

from casino_trainer.analyzer.solver import Solver, prepared, quick_to_prepare
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import TrainerError
from casino_trainer.core.money import Cents, dollars, signed_dollars
from casino_trainer.core.progress import Progress
from casino_trainer.engine.game import Action, Move, Transcript
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.moves import FOLD
from casino_trainer.engine.wagers import Settlement
from casino_trainer.log.store import LogError
from casino_trainer.training.drills.decision import Decision, coach_for, cost_in_words
from casino_trainer.training.drills.drill import sentence
from casino_trainer.training.play.player_money import fresh_bankroll
from casino_trainer.training.play.practice import TEST_HANDS, Practice
from casino_trainer.training.play.practice_hands import close_decision, costliest_mistakes
from casino_trainer.ui.felt.scene import Scene
from casino_trainer.ui.play.seat import Picking, PlayerSeat
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.jobs import Job
from casino_trainer.ui.widgets.keys import BACKSPACE, ENTER, Key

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


class HouseSeat(PlayerSeat):
    finished = Signal()

    def __init__(self, state: AppState, practice: Practice) -> None:
        super().__init__(state)
        self.practice, self._coach = practice, coach_for(practice.rules.pays)
        self.waiting: Callable[[], object] | None = None  # what was asked for, and is held up by a job
        self.explained: Action | None = None  # a mistake, shown before it is played
        self._warned: Action | None = None
        self._trouble = ""
        self._recap: list[str] = []
        self._share = 0.0
        self._job: Job[Any] | None = None
        self._mistakes: Iterator[Transcript] | None = None
        self._replayed = False
        self.felt.chip_clicked.connect(self.then_refresh(self._chip_clicked))
        self.felt.spot_clicked.connect(self.then_refresh(self._spot_clicked))
        self._prepare()
        self.refresh()

    @property
    def betting(self) -> bool:
        return not self.practice.decision and not self.waiting and self.practice.for_money

    def leave(self) -> None:
        if self._job:
            self._job.cancel()
        self.practice.end()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.WindowDeactivate, QEvent.Type.Hide):
            self.practice.stopwatch.stop()
        elif event.type() in (QEvent.Type.WindowActivate, QEvent.Type.Show):
            self.practice.stopwatch.start()
        return super().event(event)

    def card_clicked(self, place: int) -> None:
        if not self.waiting and not self.explained:
            super().card_clicked(place)

    def stray_key(self, name: str) -> None:
        if self.betting and name in ("←", "→"):
            self._bet(self.practice.bets.choose_next, 1 if name == "→" else -1)

    def refresh(self) -> None:
        practice = self.practice
        scene = Scene(practice.view(self.state.who.name), 0, rack=practice.rules.house.rack)
        if self.betting and not practice.settlement:
            scene = scene._replace(bet=practice.bets.chosen)
        scene = self.picking.on(scene, "Throw")
        if self.explained and practice.decision and scene.card_notes:
            notes = ["✓ Throw" if place in scene.raised else "✓ Hold" for place in range(len(scene.card_notes))]
            scene = scene._replace(card_notes=() if practice.decision.plays[0].action.kind == FOLD.kind else notes)
        self.show_scene(scene)
        if self.waiting:
            heading = "Finding a close decision…" if self._coach.solver else self._progress_in_words()
            self.bar.offer(heading, "" if self._coach.solver else "Play goes on as soon as this is done.", [])
        elif not practice.decision:
            self._offer_deal()
        elif self.explained:
            self._explain(practice.decision, self.explained)
        else:
            self._offer_moves(practice.decision)
        self._show_score()

    def _offer_deal(self) -> None:
        practice, bets, settlement = self.practice, self.practice.bets, self.practice.settlement
        heading, colour = self._result(settlement) if settlement else ("Place your bets.", "")
        notes = self._about()
        if settlement:
            notes = [f"{signed_dollars(bet.net)}  {bet.reason}" for bet in settlement.results]
        self.bar.notes.show_text("\n".join(notes))
        onward = Key(ENTER, "Deal", self._deal, tone="primary", stretch=3)
        if practice.test_over:
            self.bar.offer(heading, "The test is over.", [onward._replace(text="See the results")], colour)
        elif practice.broke:
            refill = partial(self._bet, practice.bankroll.refill, practice.rules.house)
            text = f"Take a fresh bankroll of {dollars(fresh_bankroll(practice.rules.house))}"
            advice = f"You are broke: a round at the least bet can take {dollars(bets.least_at_risk)}."
            self.bar.offer(
                heading if settlement else "Out of chips.",
                advice,
                [onward._replace(text=text, press=refill)],
                colour,
            )
        elif not practice.for_money:
            heading = heading if settlement else "Replay your costliest mistakes."
            text = "Next mistake" if self._replayed else "Deal the costliest"
            self.bar.offer(heading, self._trouble, [onward._replace(text=text)], colour)
        else:
            if problem := self._trouble or (not settlement and practice.shortfall):
                heading, colour = problem, theme.WRONG
            spots = [
                Key(
                    "",
                    dollars(amount) if amount else "No bet",
                    partial(self._bet, bets.choose, bet),
                    bets.label(bet),
                    "current" if bet == bets.chosen else "quiet",
                )
                for bet, amount in bets.amounts.items()
            ]
            sizing = [
                Key("↓", "Less", partial(self._bet, bets.step, -1)),
                Key("↑", "More", partial(self._bet, bets.step, 1)),
                Key(BACKSPACE, "Clear", partial(self._bet, bets.put, 0)),
                *[Key("→", "Next bet", partial(self._bet, bets.choose_next, 1))] * (len(spots) > 1),
            ]
            onward = onward._replace(text="Bet less to deal", press=None) if practice.shortfall else onward
            self.bar.offer(heading, spots, [*sizing, onward], colour)

    def _about(self) -> list[str]:
        return [_HELP[self.practice.help], _DEALT[self.practice.dealt]]

    def _result(self, settlement: Settlement) -> tuple[str, str]:
        assert self.practice.round
        position, net = self.practice.round.position(0), settlement.net
        money = f"You {'win' if net > 0 else 'lose'} {dollars(abs(net))}." if net else "You break even."
        hand = "You folded." if position.folded else sentence(self.practice.game.describe(position))
        return f"{money}  {hand}", theme.GOLD if net > 0 else ""

    def _offer_moves(self, decision: Decision) -> None:
        heading, colour, hinted = decision.heading, "", decision.detail.get("hinted")
        if hinted:
            heading, colour = f"Hint: {decision.prompt.words(decision.plays[0].action)}.", theme.GOLD
        if self._warned:
            cost = cost_in_words(decision.cost(self._warned))
            heading = (
                f"⚠ That costs {cost}. {heading if hinted else 'Choose again, or repeat it to play it anyway.'}"
            )
            colour = theme.WRONG
        if self._trouble:
            heading, colour = self._trouble, theme.WRONG
        moves = [self._move_key(move) for move in decision.prompt.turn.moves]
        if self.practice.help != "test":
            moves.append(Key("H", "Hint", partial(self._when_prepared, self._hint), tone="quiet"))
        self.bar.offer(heading, self.picking.keys("Throw") or _on_the_table(decision), moves, colour)
        self.bar.notes.show_text("\n".join(decision.working() if hinted else self._recap or self._about()))

    def _move_key(self, move: Move) -> Key:
        key = Key(move.key, move.label, partial(self._when_prepared, partial(self._choose, move)), stretch=3)
        if not move.cards[-1]:
            return key
        thrown = len(self.picking.places)
        text = f"{move.label} {thrown}" if thrown else f"{move.label} none: stand pat"
        return key._replace(text=text, tone="primary", stretch=4)

    def _explain(self, decision: Decision, action: Action) -> None:
        best = decision.prompt.words(decision.plays[0].action)
        heading = f"✗ That costs {cost_in_words(decision.cost(action))} against the best play."
        both = [
            Key("", decision.prompt.words(action), caption="✗ Your play", tone="wrong"),
            Key("", best, caption="✓ Best play", tone="right"),
        ]
        onward = Key(ENTER, "Play on as you chose", partial(self._play, action), tone="primary")
        self.bar.offer(heading, both, [onward], theme.WRONG)
        self.bar.notes.show_text("\n".join(decision.working()))

    def _show_score(self) -> None:
        practice, score = self.practice, self.practice.score
        parts = [f"Bankroll {dollars(practice.in_hand)}"]
        if practice.help == "test":
            parts.insert(0, f"{score.hands} of {TEST_HANDS} hands")
        elif score.decisions:
            right = f"{score.right} of {score.decisions} right ({score.played_right:.0%})"
            parts[:0] = [right, f"Cost a hand {cost_in_words(score.cost_a_hand)}"]
        self.bar.score.show_text("   ·   ".join(parts))

    def _bet(self, change: Callable[[Any], object], value: object) -> None:
        self.practice.clear()
        change(value)

    def _chip_clicked(self, chip: Cents) -> None:
        if self.betting:
            self._bet(self.practice.bets.add, chip)

    def _spot_clicked(self, name: str) -> None:
        if self.betting:
            self._bet(self.practice.bets.choose, name)

    def _deal(self) -> None:
        self._trouble = ""
        if self.practice.test_over:
            self.finished.emit()
        elif self.practice.dealt == "fair_deal":
            self._begin(None)
        else:
            self._when_prepared(self._seek if self.practice.for_money else self._replay)

    def _seek(self) -> None:
        practice, self.waiting = self.practice, self._seek
        assert self._coach.solver
        # The search runs on another thread, so it has a random source of its own.
        chance = Chance(" ".join(str(self.state.chance.below(1 << 32)) for _ in range(8)))
        search = partial(close_decision, practice.game, practice.rules, practice.stakes, self._coach.solver, chance)
        self._job = Job(self, search, self.then_refresh(self._begin))

    def _replay(self) -> None:
        self._mistakes = self._mistakes or costliest_mistakes(
            self.state.log, self.state.who.id, self.practice.rules.pays
        )
        if played := next(self._mistakes, None):
            self._begin(played)
        elif self._replayed:
            self.finished.emit()
        else:
            self._trouble = "You have no mistakes on record under this pay table. Play some hands first."
        self._replayed = bool(played)

    def _begin(self, played: Transcript | None) -> None:
        self.waiting = None
        self.practice.deal(played)
        self.bar.last.show_text("")
        self._next_decision(fresh=True)

    def _choose(self, move: Move) -> None:
        practice, decision, action = self.practice, self.practice.decision, self.picking.action(move)
        assert decision
        try:
            right = practice.answer(action).verdict.right
        except LogError as error:
            self._trouble = f"NOT SAVED. {error} Make the play again to retry."
            return
        self._trouble, cost, words = "", decision.cost(action), decision.prompt.words(action)
        insists = self._warned and decision.prompt.words(self._warned) == words
        if practice.help == "test":
            self.bar.last.show_text("Saved. Results come at the end.", theme.MUTED)
            self._play(action)
        elif not cost:
            told = f"✓ {words}: the best play." if right else f"{words}: the best play, with help."
            self.bar.last.show_text(told, theme.RIGHT if right else theme.GOLD)
            self._play(action)
        elif practice.help == "warn" and not insists:
            self._warned = action
            self.bar.last.show_text("")
        else:
            self.explained = action
            self.picking.choose(decision.plays[0].action.cards)
            self.bar.last.show_text(f"✗ {words}: cost you {cost_in_words(cost)}.", theme.WRONG)

    def _hint(self) -> None:
        self.practice.hint()
        assert self.practice.decision
        self.picking.choose(self.practice.decision.plays[0].action.cards)

    def _play(self, action: Action) -> None:
        if self.practice.decision and self.practice.help != "test":
            self._recap = ["Your last decision", *self.practice.decision.working()[1:]]
        self.practice.play(action)
        self._next_decision(fresh=False)

    def _next_decision(self, fresh: bool) -> None:
        decision = self.practice.decision
        self.picking = Picking(decision.prompt.position.hand, decision.prompt.turn.moves) if decision else Picking()
        self.explained = self._warned = None
        self.cards_moved(fresh)

    def _prepare(self) -> None:
        game, table = self.practice.game, self.practice.rules.pays
        self._coach = coach_for(table)
        if not self._coach.solver and not (self._job and self._job.running):
            self._job = Job(
                self,
                partial(_is_quick, game),
                lambda quick: self._solve(partial(prepared, game, table), in_process=not quick),
            )

    def _solve(self, work: Callable[[Progress], Solver], in_process: bool) -> None:
        done, failed = self.then_refresh(self._solved), self.then_refresh(self._unsolved)
        progress = self.then_refresh(self._progressed)
        self._job = Job(self, work, done, failed=failed, progress=progress, in_process=in_process)

    def _when_prepared(self, act: Callable[[], object]) -> None:
        self._prepare()
        if self._coach.solver:
            act()
        else:
            self.waiting = act
            self.practice.stopwatch.stop()

    def _solved(self, solver: Solver) -> None:
        self._coach.solver, act, self.waiting = solver, self.waiting, None
        self.bar.last.show_text("")
        if act:
            self.practice.stopwatch.start()
            act()

    def _unsolved(self, error: TrainerError) -> None:
        self.waiting, self._trouble = None, f"{error} Make the play again to retry."

    def _progressed(self, share: float) -> None:
        self._share = share
        self.bar.last.show_text("" if self.waiting else self._progress_in_words(), theme.MUTED)

    def _progress_in_words(self) -> str:
        return f"Working out best play for this pay table… {self._share:.0%}"


def _is_quick(game: HouseGame, _: Progress) -> bool:
    """Asking imports the solver and NumPy, which the window should not wait for."""
    return quick_to_prepare(game)


def _on_the_table(decision: Decision) -> str:
    game, bets = decision.game, decision.prompt.position.bets
    placed = [f"{wager.label} {dollars(bets[wager.name])}" for wager in game.wagers if wager.name in bets]
    return f"On the table: {'  ·  '.join(placed)}"
