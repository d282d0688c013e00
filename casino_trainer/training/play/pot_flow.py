"""A seat in a pot game, against computer players or other people at this computer."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from casino_trainer.core.cards import Cards
from casino_trainer.core.chips import STANDARD_COLOURS
from casino_trainer.core.money import Cents, dollars, signed_dollars
from casino_trainer.core.progress import Progress
from casino_trainer.core.wording import listed
from casino_trainer.engine.game import Move, Turn
from casino_trainer.engine.views import TablePart
from casino_trainer.games.pot.options import Setting
from casino_trainer.games.pot.pot_game import PotGame
from casino_trainer.games.pot.pot_round import PotRound
from casino_trainer.games.pot.pot_view import draw_stage
from casino_trainer.training.display import BACKSPACE, ENTER, SPACE, Display, MarkedTable, Offer, Recap, Remark
from casino_trainer.training.flow.flow import Background
from casino_trainer.training.play.habits import Habits
from casino_trainer.training.play.home_game import HomeGame, nearest, winners_or_turn
from casino_trainer.training.play.player_flow import FEWEST_TO_SORT, PlayerFlow, net_in_words
from casino_trainer.training.play.pot_record import PotRecord
from casino_trainer.training.play.pot_replay import NOTE_LINES, HandReplay, latest
from casino_trainer.training.sitting import Sitting

if TYPE_CHECKING:
    from casino_trainer.games.pot.advice import Advice

PACE_MS = 700
_SIZE_KEYS = "NHPA"  # for HomeGame.sizes, in order
_OUTCOME_LINES = 6  # as long as the notes' own, for the showdown's reasons


class PotFlow(PlayerFlow):
    retry_advice = "Deal again to retry."
    sort_key = "S"  # O opens the house options

    def __init__(
        self, sitting: Sitting, home: HomeGame, habits: Habits, chip_colours: str = STANDARD_COLOURS
    ) -> None:
        sortable = home.game.hand_size >= FEWEST_TO_SORT and not home.game.stacks_hands
        super().__init__(sitting, habits, (lambda hand: home.game.in_order(hand)) if sortable else None)
        self.home, self.record, self._chip_colours = home, PotRecord(home), chip_colours
        self.replay: HandReplay | None = None
        self._leaving = False  # the replay was opened by finishing
        self.amount: Cents = 0  # of a bet or raise that leaves a choice
        self._typing = False
        self._advising: Background | None = None

    @property
    def on_the_clock(self) -> bool:
        return not self.replay and self.record.at_last_draw

    def choice(self) -> tuple[Cards, Sequence[Move]]:
        if not (turn := self.home.turn):
            return (), ()
        return tuple(card for card in self.home.view().seats[turn.seat].cards if card), turn.moves

    def begin(self) -> None:
        home = self.home
        self.presenter.in_background(partial(_prepare, home.calls or [home.game], home.options), lambda _: None)
        self._new_hand()

    def may_finish(self) -> bool:
        """A sitting ends with its hands laid out to replay, and then the results."""
        if self._leaving or not self.record.hands:
            return True
        self._leaving = True
        self._save_draw()
        self._look_back()
        self.refresh()
        return False

    def wind_up(self) -> None:
        self._stop_advising()
        if self.home.round.turn:
            self.record.close_hand()
        self._save_draw()

    def recap(self) -> Recap:
        recap = self.record.recap(self.sitting.tally)
        return recap._replace(detail=self.trouble.removesuffix(self.retry_advice) + recap.detail)

    def refresh(self) -> None:
        live = self.last
        if self.replay:
            self.last = self.replay.hand.graded
        super().refresh()
        self.last = live

    def step_away(self, out_of_sight: bool) -> None:
        super().step_away(out_of_sight)
        if out_of_sight and not self.over:
            self._stop_advising()
            if (
                self.home.shared and self.home.round.turn and not self.replay
            ):  # whoever comes back may be somebody else
                self.home.look_away()
                self._next_turn()
            self.refresh()

    def pressed(self, name: str) -> bool:
        """A key that cuts the others' play short is not taken as a move in a position not yet seen."""
        if super().pressed(name):
            return True
        if self.replay:
            return False
        if self._sized and name == BACKSPACE:
            self.amount, self._typing = self.amount // 10_00 * 1_00, True
        elif self._sized and name.isdecimal():
            typed = (self.amount * 10 if self._typing else 0) + int(name) * 1_00
            self.amount, self._typing = min(typed, 10 * self._sized.amounts[-1]), True
        self._skip()
        return True

    def clicked(self, part: TablePart | None) -> None:
        if self.replay:
            return
        if part and part.kind == "hand" and part.seat == self.home.viewer and part.card is not None:
            self.picking.toggle(part.card)
        elif part and part.chip and self._sized:
            self._size(nearest(self._sized.amounts, self.amount + part.chip))
        self._skip()

    def display(self) -> Display:
        shown = self._replaying(self.replay) if self.replay else self._playing()
        view = shown.tabletop.view._replace(chip_colours=self._chip_colours)
        return shown._replace(tabletop=shown.tabletop._replace(view=view))

    def _playing(self) -> Display:
        home, history = self.home, self.home.history()
        view = home.view() if home.viewer is None else self.with_hand_as_held(home.view(), home.viewer)
        tabletop = MarkedTable(view, home.viewer, chosen_seats=winners_or_turn(home.round))
        blank = Display(self.picking.on(tabletop, self._verb), notes="\n".join(latest(history, NOTE_LINES)))
        whole = Offer("W", "Whole hand", self._recount, tone="quiet")
        if home.turn:
            return self._moves(blank, home.turn, whole)
        if awaited := home.awaited:
            return blank._replace(
                heading=Remark(f"{awaited} is next."),
                keys=[Offer(SPACE, f"I am {awaited}: show my cards", self._look, tone="current")],
                cover=(f"Pass the computer to {awaited}", "Everyone else looks away until the next pass."),
            )
        if home.round.turn:
            return blank._replace(
                heading=Remark(f"{home.names[home.round.turn.seat]} to act…"),
                words=history[-1],
                keys=[Offer(ENTER, "Skip ahead (any key)", self._skip, tone="quiet")],
            )
        reasons = home.outcome()
        told = latest(reasons, _OUTCOME_LINES) or reasons[-1:]
        return blank._replace(
            heading=self._result(),
            words=" ".join(told if told == reasons else [*told, "Whole hand (W) has the rest."]),
            keys=[whole, *self._between_deals()],
            notes="\n".join(latest(history[: -len(told)], NOTE_LINES)),
        )

    def score(self) -> str:
        home, session = self.home, self.home.session
        if home.game.goal.points:
            parts = [f"{name}: {points}" for name, points in zip(home.names, session.points, strict=True)]
            return "   ·   ".join(["Points", *parts])
        seat = home.people[0]
        stack = home.view().seats[seat].stack or 0
        return f"Stack {dollars(stack)}   ·   {signed_dollars(session.net[seat])} at this table"

    @property
    def _sized(self) -> Move | None:
        turn = self.home.turn
        return next((move for move in turn.moves if len(move.amounts) > 1), None) if turn else None

    @property
    def _draws(self) -> bool:
        return self.home.turn is not None and self.home.turn.moves[0].kind == "draw"

    @property
    def _verb(self) -> str:
        return "Throw" if self._draws or not self.home.turn else self.home.turn.moves[0].label

    def _between_deals(self) -> list[Offer]:
        home = self.home
        keys = [Offer("R", "Replay", self._look_back, tone="quiet")]
        for game in home.calls if home.person_calls else ():
            way = game.goal.ways[0].name
            keys.append(Offer(way[0].upper(), f"Deal {way}", partial(self._deal, game)))
        again = f"Deal {home.game.goal.ways[0].name} again" if home.person_calls else "Next deal"
        return [*keys, Offer(ENTER, again, self._deal, tone="primary", stretch=4)]

    def _replaying(self, replay: HandReplay) -> Display:
        back = Offer(ENTER, "Play on", self._play_on, tone="primary")
        if not self._leaving:
            return replay.display(self.record.summary, back)
        results = Offer(ENTER, "Results", self.finish, tone="primary")
        return replay.display(self.record.summary, back._replace(key="P", tone="quiet"), results)

    def _look_back(self) -> None:
        self._stop_advising()
        self.cancel_timer()
        self.replay, self.motion = (
            HandReplay(self.record.hands, None if self.home.shared else self.home.viewer),
            "stop",
        )
        self.say(self.display().heading.text)

    def _play_on(self) -> None:
        self.replay, self._leaving, self.motion = None, False, "stop"
        if self.home.round.turn:
            self.home.look_away()
            self._next_turn()

    def _close_hand(self) -> None:
        """Its last draw is graded away from the window's thread, and then saved."""
        self.record.close_hand()
        if self.record.unsaved:
            question = self.record.unsaved[0]
            self.presenter.in_background(lambda _: question.advice, self.then_refresh(lambda _: self._save_draw()))

    def _save_draw(self) -> bool:
        """False if the log refused."""
        if self.record.unsaved and (attempt := self.save(*self.record.unsaved)):
            self.last = self.record.saved(attempt)
            self.sitting.stopwatch.reset()
            self.say(self.last.text)
        return not self.record.unsaved

    def _moves(self, blank: Display, turn: Turn, whole: Offer) -> Display:
        moves, prompt = [self._move_key(move) for move in turn.moves], turn.prompt
        if self.picking.holding:
            prompt = f"Choose the cards to hold. {_may_throw(turn.moves[0].cards)}"
        stage = draw_stage(self.home.game, self.home.round.table, turn)
        heading = Remark(f"{stage}. {prompt}" if stage else prompt)
        boxes = self.picking.keys(self._verb)
        if sized := self._sized:
            sizes, step = self.home.sizes(sized), sized.amounts.step
            boxes = [
                Offer(
                    key,
                    dollars(size),
                    partial(self._size, size),
                    name,
                    "current" if size == self.amount else "plain",
                    3,
                )
                for key, (name, size) in zip(_SIZE_KEYS, sizes.items(), strict=True)
            ]
            boxes += [
                Offer(key, text, partial(self._size, nearest(sized.amounts, self.amount + change)))
                for key, text, change in (("↓", "Less", -step), ("↑", "More", step))
            ]
            heading = Remark(f"{turn.prompt} Type an amount, or add chips from the rack.")
            if self.amount not in sized.amounts:
                least, most = dollars(sized.amounts[0]), dollars(sized.amounts[-1])
                heading = Remark(f"The {sized.kind} must come to between {least} and {most}.", "current")
        if self._draws:
            advice = Offer("A", "Advice", self._advise, tone="quiet")
            moves.append(advice._replace(text="Counting…", press=None) if self._advising else advice)
        keys = [*moves, *self.habit_keys(), whole] if len(moves) < 6 else moves
        return blank._replace(heading=heading, boxes=boxes, words=self.home.history()[-1], keys=keys)

    def _move_key(self, move: Move) -> Offer:
        key, chosen = Offer(move.key, move.label, partial(self._play, move), stretch=3), len(self.picking.cards)
        if move.cards[-1]:
            text = f"{move.label} {chosen}" if chosen else "Stand pat" if 0 in move.cards else move.label
            return key._replace(
                text=text, press=key.press if chosen in move.cards else None, tone="primary", stretch=5
            )
        if move.kind == "call" and (odds := self.home.round.pot_odds):
            return key._replace(caption=odds_in_words(*odds), stretch=5)
        if move is self._sized:
            text = f"{move.label}{' to' if move.kind == 'raise' else ''} {dollars(self.amount)}"
            return key._replace(text=text, press=key.press if self.amount in move.amounts else None)
        return key

    def _result(self) -> Remark:
        home = self.home
        if home.game.goal.points:
            scorers = winners_or_turn(home.round)
            names = listed(home.names[seat] for seat in sorted(scorers))
            text = f"{'A point each' if len(scorers) > 1 else 'The point goes'} to {names}."
            return Remark(text, "plain" if scorers.isdisjoint(home.people) else "current")
        net = home.round.net()[home.people[0]]
        return Remark(net_in_words(net), "current" if net > 0 else "plain")

    def _next_turn(self) -> None:
        home, turn = self.home, self.home.turn
        self._stop_advising()
        self.take_up_hand()
        self._size(self._sized.amounts[0] if self._sized else 0)
        self.motion = "draw"
        self.cancel_timer()
        if home.computer_to_act:
            self.after(PACE_MS, self._computer_acts)
        elif turn:
            odds = home.round.pot_odds
            self.say(f"{turn.prompt} {odds_in_words(*odds)}." if odds else turn.prompt, with_table=True)
        elif home.awaited:
            self.say(f"Pass the computer to {home.awaited}.")
        else:
            self.say(" ".join([self._result().text, *home.outcome()]))
            self._close_hand()

    def _deal(self, called: PotGame | None = None) -> None:
        if self._save_draw():
            self.home.deal(called)
            self._new_hand()

    def _new_hand(self) -> None:
        self.last = Remark(f"Deal {len(self.record.hands) + 1}", "quiet")
        self._next_turn()
        self.motion = "deal"

    def _look(self) -> None:
        self.home.look()
        self._next_turn()

    def _play(self, move: Move) -> None:
        self.record.note_turn()
        self.home.play(self.picking.action(move)._replace(amount=self.amount if move is self._sized else 0))
        self._next_turn()

    def _computer_acts(self) -> None:
        told = len(self.home.history())
        self.home.let_computer_act()
        if self.home.round.turn:  # the result tells the end of a deal
            self.say(" ".join(self.home.history()[told:]))
        self._next_turn()

    def _skip(self) -> None:
        while self.home.computer_to_act:
            self._computer_acts()

    def _size(self, amount: Cents) -> None:
        self.amount, self._typing = amount, False

    def _recount(self) -> None:
        home = self.home
        lines = "\n".join(home.history()), "\n".join(home.readings())
        self.presenter.show_reading("The hand so far" if home.round.turn else "The whole hand", lines)

    def _advise(self) -> None:
        round_ = self.home.round
        self._advising = self.presenter.in_background(lambda _: _advice(round_), self.then_refresh(self._advised))

    def _advised(self, advice: Advice) -> None:
        self._advising = None
        self.record.hinted |= self.record.at_last_draw
        self.presenter.show_advice(advice, self.picking.cards, self.then_refresh(self.picking.choose))

    def _stop_advising(self) -> None:
        if self._advising:
            self._advising.cancel()
            self._advising = None


def odds_in_words(pot: Cents, cost: Cents) -> str:
    return f"Pot odds {round(pot / cost, 1):g} to 1: win {cost / (pot + cost):.0%} to break even"


def _may_throw(counts: range) -> str:
    return f"You may throw {f'{counts[0]} to' if counts[0] else 'up to'} {counts[-1]}."


def _prepare(games: Sequence[PotGame], options: Mapping[str, Setting], progress: Progress) -> None:
    from casino_trainer.games.pot.advice import prepare

    for game in games:
        prepare(game, options)


def _advice(round_: PotRound) -> Advice:
    from casino_trainer.games.pot.advice import advise  # NumPy, loaded away from the window's thread

    return advise(round_)
