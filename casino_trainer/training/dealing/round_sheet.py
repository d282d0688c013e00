"""The keys and the felt while a trainee deals a round: one key or click an act.

What is on offer follows from what lies on the table, and never from what is right, so the keys give nothing away.
"""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import takewhile

from casino_trainer.core.chips import Stack
from casino_trainer.engine import acts
from casino_trainer.engine.views import Spot, TablePart, TableView, seat_name
from casino_trainer.training.answer_sheet import Sheet
from casino_trainer.training.dealing.acts_in_hand import (
    ActsInHand,
    as_left,
    beside_what_was_due,
    marked,
    with_chips_paid,
)
from casino_trainer.training.dealing.dealer_moves import DealerMove, instruction, move_for, shares_cards
from casino_trainer.training.dealing.faults import AREAS, Fault
from casino_trainer.training.dealing.referee import Referee
from casino_trainer.training.display import ENTER, Display, Explanation, MarkedTable, Offer, Remark
from casino_trainer.training.drills.diagnosis import shortcuts, working
from casino_trainer.training.flow.prompt_sheet import PromptSheet
from casino_trainer.training.prompts import FLOOR_KEY, Answer, PickCards
from casino_trainer.training.question import Question, Verdict

MOVES = "moves"
_ROUTINE = (
    (DealerMove("close"), "N", "No more bets"),
    (DealerMove("deal"), "D", "Deal"),
    (DealerMove("turn"), "O", "Turn up"),
)
_CLEAR, _FLOOR = DealerMove("clear"), DealerMove("floor")
_CLEAR_KEY = "M"
_BY_PART = {"shuffler": DealerMove("deal"), "zone": DealerMove("turn"), "tray": _CLEAR, "floor": _FLOOR}


class RoundSheet(Sheet):
    def __init__(self, question: Question, refereed: Callable[[Answer], Referee]) -> None:
        super().__init__()
        self.answer[MOVES] = []
        self._question, self._refereed = question, refereed
        self.referee = refereed({})
        self._used_chips = False
        self._laid: dict[tuple[int | None, str], Stack] = {}
        self._missettled: list[tuple[int, Spot]] = []  # where nothing is corrected, they lie as they were left
        self._advice = ""  # on the payout just made
        self._fault: Fault | None = None  # being explained
        self._fault_view = TableView("")
        self._fault_box: Offer | None = None
        self._refused = False
        self.entry = self._next_entry()

    @property
    def on_hold(self) -> bool:
        return self._fault is not None or self.referee.finished

    @property
    def must_be_kept(self) -> bool:
        return bool(self.referee.faults)

    @property
    def used_chips(self) -> bool:
        return self._used_chips

    @property
    def can_undo(self) -> bool:
        """An act cannot be taken back, but an amount that is not yet down can."""
        return bool(self.entry and self.entry.can_undo and not self._fault)

    def undo(self) -> None:
        if self.entry:
            self.entry.undo()

    def type(self, character: str) -> bool:
        return bool(self.entry and not self._fault and self.entry.type(character))

    def make(self, move: DealerMove) -> None:
        before, done = self.referee.view(), len(self.referee.done)
        self.answer[MOVES].append(move.to_data())
        self._advice, self.moved_on = "", True
        fault = self.referee.make(move)
        self._refused = len(self.referee.done) == done
        self.dealt_cards = not self._refused and move.verb in ("deal", "draw", "call")
        if fault and self.corrects:
            self._fault = fault
            self._fault_view = marked(
                before._replace(floor_says=self.referee.floor_says), self.referee, fault, move
            )
            self._fault_box = beside_what_was_due(self.referee, fault, move)
        elif fault and fault.area == "money" and move.verb == "settle":
            self._missettled.append((move.seat or 0, as_left(before, self.referee.round, move)))
        self.entry = self._next_entry()

    def key_for(self, move: DealerMove) -> str:
        """The key of a move that takes no count, call or amount."""
        keys = {each: key for each, key, _ in self._routine()} | {_CLEAR: _CLEAR_KEY, _FLOOR: FLOOR_KEY}
        return keys.get(move) or str((move.seat or 0) + 1)

    def click(self, part: TablePart) -> None:
        if self._fault:
            self._carry_on()
        elif part.kind == "zone" and self.entry and isinstance(self.entry.current, PickCards):
            self.entry.click(part)
        elif part.kind in _BY_PART:
            self.make(_BY_PART[part.kind])
        elif task := next((task for task in self._tasks() if task.part == part.kind), None):
            self.make(DealerMove("task", name=task.name))
        elif self.entry and (part.kind == "chip" or part.seat in (None, self.entry.question.seat)):
            self._through(partial(self.entry.click, part))
        elif part.kind in ("seat", "hand") and part.seat in self._closed_seats():
            self.make(DealerMove("open", part.seat))

    def display(self, commit: Callable[[], None], show_amounts: bool) -> Display:
        if self._fault:
            return self._explaining(self._fault)
        if self.referee.finished:
            done = Offer(ENTER, "Commit", commit, tone="primary")
            hint = Offer("", "The table is clear", tone="quiet", stretch=8)
            return Display(self._tabletop(self.referee.view()), Remark("That is the round"), keys=[hint, done])
        if self.entry:
            display = self.entry.display(commit, show_amounts)
            keys, boxes = ([self._passed_on(offer) for offer in row] for row in (display.keys, display.boxes))
            display = display._replace(keys=keys, boxes=boxes)
        else:
            seats = {seat: str(seat + 1) for seat in self._closed_seats()}
            tabletop = self._tabletop(self.referee.view())._replace(seat_keys=seats, seat=self._open_seat())
            opening = (
                self._offer(DealerMove("open", seat), key, f"Open {seat_name(seat).lower()}")
                for seat, key in seats.items()
            )
            display = Display(tabletop, keys=[*(self._offer(*each) for each in self._routine()), *opening])
        taken = {offer.key for offer in display.keys}
        clear = [] if self.referee.round.game.tasks else [self._offer(_CLEAR, _CLEAR_KEY, "Clear cards")]
        always = (*clear, self._offer(_FLOOR, FLOOR_KEY, "Call the floor"))
        boxes = [*display.boxes, *(offer._replace(key="") if offer.key in taken else offer for offer in always)]
        heading = self._heading()
        if self._advice:
            heading = heading._replace(text=f"{heading.text}   ·   ✓ Paid. {self._advice}")
        if self._question.amounts_hidden:
            display = display._replace(tabletop=display.tabletop._replace(view=_uncounted(display.tabletop.view)))
        return display._replace(heading=heading, boxes=boxes)

    def answered(self, answer: Answer) -> MarkedTable:
        """The showdown, with every payout beside its bet."""
        referee = self._refereed({})
        shown = referee.round.before_the_deal().do(
            *(s.act for s in referee.steps if not isinstance(s.act, acts.Muck))
        )
        return self._tabletop(shown.view())

    def compared(self, answer: Answer, wrong: Collection[str]) -> Sequence[Offer]:
        faults = self._refereed(answer).faults
        boxes = []
        for area, name in AREAS.items():
            count = sum(fault.area == area for fault in faults)
            said = f"✗ {count} wrong" if count else "✗ Unfinished" if area in wrong else "✓ Right"
            boxes.append(Offer("", said, caption=name, tone="wrong" if area in wrong else "right", stretch=4))
        return boxes

    def _routine(self) -> Sequence[tuple[DealerMove, str, str]]:
        """A game with no cards has tasks of its own."""
        tasks = [(DealerMove("task", name=task.name), task.key, task.label) for task in self._tasks()]
        (close, deal, turn), game = _ROUTINE, self.referee.round.game
        return [close, *tasks] if game.tasks else [close, *tasks, deal, *([turn] if shares_cards(game) else [])]

    def _tasks(self) -> list[acts.Task]:
        """The sensors' are offered until the cards are out, and the rest from then on."""
        dealt = any(isinstance(step.act, acts.DealCards) for step in self.referee.done)
        side = (task for task in self.referee.round.side_tasks() if (task in (acts.LOCK, acts.COLLECT)) != dealt)
        return [*self.referee.round.game.tasks, *side]

    def _next_entry(self) -> PromptSheet | None:
        """A count, a call or a seat's bets are entered just as they are in quick settling."""
        if self.referee.finished:
            return None
        due = self.referee.due
        steps = [due] if isinstance(due.act, acts.Announce) else list(self.referee.routine())
        first = steps[0] if steps else due
        if move_for(first.act).verb == "settle":
            seat = first.act.seat
            steps = list(takewhile(lambda step: move_for(step.act).aim[:2] == ("settle", seat), steps))
        elif move_for(first.act).value is None:
            return None
        else:
            steps = [first]
        in_hand = ActsInHand.of(self._question.deal, self.referee, [step.act for step in steps])
        return PromptSheet(in_hand, self._as_dealt(self.referee.view()))

    def _passed_on(self, offer: Offer) -> Offer:
        return offer._replace(press=offer.press and partial(self._through, offer.press))

    def _through(self, press: Callable[[], object]) -> None:
        """Whatever a key puts down on the entry is done at once, up to the first fault."""
        entry, faults = self.entry, len(self.referee.faults)
        assert entry and isinstance(entry.question, ActsInHand)
        press()
        self._used_chips |= entry.used_chips
        self._laid |= {(entry.question.seat, bet): chips for bet, chips in entry.laid.items() if chips}
        for name, value in entry.answer.items():
            if len(self.referee.faults) == faults:
                self.make(entry.question.move(name, value))
        if entry.answer and len(self.referee.faults) == faults and self.corrects:
            self._advice = entry.advice

    def _offer(self, move: DealerMove, key: str, text: str) -> Offer:
        guide = (
            self._question.guided and (step := next(self.referee.routine(), None)) and move_for(step.act) == move
        )
        return Offer(key, text, partial(self.make, move), tone="primary" if guide else "plain", stretch=3)

    def _heading(self) -> Remark:
        referee = self.referee
        if self._refused and not self.corrects:
            return Remark("Not yet: something else comes first", "current")
        if self.entry and referee.due.act.place == acts.FLOOR:
            return Remark("The floor is here. What is the ruling?")
        step = referee.due if isinstance(referee.due.act, acts.Announce) else next(referee.routine(), None)
        if not step or not (self._question.guided or self.entry):
            return Remark("What do you do next?")
        words = instruction(step.act, referee.round.game)
        return Remark(words[0].upper() + words[1:])

    def _explaining(self, fault: Fault) -> Display:
        act, round_ = fault.step.act, self.referee.round
        results = round_.as_paid(act.seat or 0).results if fault.area == "money" else ()
        due = [result for result in results if result.wager.name == move_for(act).name]
        why, lines = "\n".join([fault.text, *shortcuts(due)]), "\n".join(map(working, due))
        carry_on = Offer(ENTER, "Carry on", self._carry_on, tone="primary", stretch=4)
        note = Offer("", "No clock runs while you read", tone="quiet", stretch=6)
        refused = note._replace(text=f"That act changed nothing. {note.text}", stretch=12)
        boxes = [self._fault_box, note] if self._fault_box else [refused]
        at_the_board = TablePart("zone") in self._fault_view.highlights
        tabletop = self._tabletop(self._fault_view)._replace(seat=None if at_the_board else act.seat)
        money = Verdict(overpaid=max(fault.error, 0), underpaid=max(-fault.error, 0)).money
        heading = Remark(". ".join(filter(None, (f"✗ {AREAS[fault.area]}", money))), "wrong")
        return Display(tabletop, heading, boxes, [carry_on], explanation=Explanation(why, lines))

    def _carry_on(self) -> None:
        self._fault, self.moved_on = None, True

    def _closed_seats(self) -> list[int]:
        top = self.referee.top
        return [seat for seat in self.referee.round.seats if top.face_down(seat) and top.is_live(seat)]

    def _open_seat(self) -> int | None:
        """The seat that has just been settled stays close up until its cards are cleared."""
        step = next(self.referee.routine(), None)
        return step.act.seat if step and isinstance(step.act, acts.Muck) else None

    def _tabletop(self, view: TableView) -> MarkedTable:
        return MarkedTable(self._as_dealt(view), rack=self._question.deal.rules.house.rack)

    def _as_dealt(self, view: TableView) -> TableView:
        for seat, spot in self._missettled:
            view = view.with_spot(seat, spot)
        return with_chips_paid(view, self._laid)


def _uncounted(view: TableView) -> TableView:
    """With no figure on any payout: an even-money one would tell the size of a bet that is to be read."""
    seats = (
        seat._replace(spots=tuple(spot._replace(show_paid=False) for spot in seat.spots)) for seat in view.seats
    )
    return view._replace(seats=tuple(seats))
