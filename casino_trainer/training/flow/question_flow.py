"""A dealer's sitting: watch, choose a seat, answer, read the verdict, and on to the next."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import partial

from casino_trainer.core.money import dollars
from casino_trainer.core.wording import share_right
from casino_trainer.engine.views import TablePart, TableView, seat_name
from casino_trainer.games import AnyGame
from casino_trainer.training.answer_sheet import Sheet
from casino_trainer.training.course import Course
from casino_trainer.training.display import (
    BACKSPACE,
    ENTER,
    Display,
    MarkedTable,
    Measure,
    Offer,
    Recap,
    Remark,
    seconds,
)
from casino_trainer.training.flow.flow import Flow
from casino_trainer.training.flow.like_question import like_question
from casino_trainer.training.flow.prompt_sheet import sheet_for
from casino_trainer.training.flow.verdicts import in_brief, spoken, verdict_display
from casino_trainer.training.hints import HINT_KEY, HintSteps, mistake_on_show
from casino_trainer.training.question import Attempt, Frame, InputMethod, Question
from casino_trainer.training.sitting import Sitting

FRAME_MS = 600
BEAT_MS = 350  # a finished round stays long enough for its payouts to be seen
PAINT_MS = 20  # time for a verdict to be painted before slower work begins
_NUMBER_PAD = {"-": "T", "*": "P", "+": "E", "/": HINT_KEY}
_WHICH_SEAT = "Which seat do you settle next?"
_METHODS: dict[InputMethod, str] = {"typed": "typed", "chips": "in chips"}
_AMOUNT_IN_STATUS = re.compile(r"(,| for)? [^\d\s][\d,.]+$")  # as in "Play for $5" and "Bet 3×, $30"


class Stage(Enum):
    WATCHING = auto()
    DEALING = auto()
    CHOOSING = auto()
    ANSWERING = auto()
    EXPLAINING = auto()
    BETWEEN = auto()
    OVER = auto()


class QuestionFlow(Flow):
    """Practice, in which each mistake is explained at once.

    Another kind of sitting overrides what differs: `lead_in`, `on_the_clock`, `help_keys`, `explains`,
    `verdict_keys`, `remark_on`, `score` and `recap`. `ExamFlow` is an example.
    """

    pauses_by_hand = True
    corrects = True

    def __init__(self, sitting: Sitting, game: AnyGame) -> None:
        """The recap gives advice on `game`."""
        super().__init__(sitting)
        self.game, self.stage = game, Stage.BETWEEN
        self.offered: list[Question] = []
        self.question: Question | None = None  # the one of those that is being answered
        self.sheet: Sheet | None = None
        self._frames: Iterator[Frame] = iter(())
        self._has_dealt = False
        self._hints = HintSteps()
        self._view = TableView("")
        self._still = Display(MarkedTable(self._view))  # on show while nothing is being answered

    def lead_in(self, question: Question) -> Iterator[Frame]:
        """What is shown, untimed, before a question."""
        watching = self.presenter.likes.watch and self.sitting.mode == "table"
        return question.lead_in(self.sitting.previous) if watching else iter(())

    @property
    def on_the_clock(self) -> bool:
        return self.stage in (Stage.CHOOSING, Stage.ANSWERING) and not (self.sheet and self.sheet.on_hold)

    def help_keys(self) -> Sequence[Offer]:
        """What is offered after the sheet's own boxes."""
        assert self.sheet
        back = partial(self._choose, None) if self._chooses_seat else None
        hint = [Offer(HINT_KEY, "Hint", None if self.sheet.on_hold else self._hint)] if self.corrects else []
        return [*hint, Offer(BACKSPACE, "Undo", self.sheet.undo if self.sheet.can_undo else back)]

    def lesson_keys(self, kind: str, question: Question) -> Sequence[Offer]:
        """What leads from a mistake to the step that teaches it."""
        return [Offer(HINT_KEY, "Teach me", partial(self.presenter.show_lesson, question, kind), stretch=3)]

    def count_as_hinted(self) -> bool:
        """Keep the answer in hand out of the evidence, unless that would hide a mistake already made."""
        if self.stage is not Stage.ANSWERING or not self.question or not self.sheet or self.sheet.must_be_kept:
            return False
        self.sitting.hinted.add(self.question)
        return True

    def explains(self, attempt: Attempt) -> bool:
        """Whether to stop at this answer's verdict."""
        return not attempt.verdict.right

    def verdict_keys(self, attempt: Attempt) -> Sequence[Offer]:
        another = Offer("L", "A like hand", partial(self._ask_alike, attempt.question), stretch=3)
        return [
            another if attempt.question.deal.transcript else another._replace(text="One like it"),
            Offer(ENTER, "Continue", self.advance, tone="primary", stretch=4),
        ]

    def remark_on(self, attempt: Attempt) -> Remark:
        """What stays under the bar until the next answer."""
        if attempt.question.hinted and attempt.verdict.right:
            return Remark("✓ Right, with a hint, so it is not counted", "quiet")
        return in_brief(attempt, self.sheet.advice if self.sheet else "") if attempt.verdict.right else Remark()

    def score(self) -> str:
        tally = self.sitting.tally
        if not tally.answers:
            return "Your accuracy, pace and streak show here"
        paces = [f"{seconds(ms)} {_METHODS[method]}" for method, ms in tally.pace.items()]
        if tally.rounds_an_hour:
            paces.append(f"{tally.rounds_an_hour:.0f} rounds an hour")
        right = f"{tally.right} of {tally.answers} right ({share_right(tally.accuracy)})"
        return "   ·   ".join([right, *paces, f"Streak {tally.streak}"])

    def recap(self) -> Recap:
        tally, paces = self.sitting.tally, self.sitting.tally.pace
        right = Measure("Seats wholly right" if self.sitting.mode == "table" else "Wholly right")
        pace = Measure("Median time")
        if tally.answers:
            right = Measure(right.caption, share_right(tally.accuracy), f"{tally.right} of {tally.answers}")
        if paces:
            ways = " / ".join(_METHODS[method] for method in paces)
            pace = Measure(pace.caption, " / ".join(map(seconds, paces.values())), ways)
        if tally.rounds_an_hour:
            right = right._replace(caption="Rounds wholly right" if tally.only_rounds else "Wholly right")
            pace = Measure(
                "Rounds an hour",
                f"{tally.rounds_an_hour:.0f}",
                f"{seconds(3_600_000 / tally.rounds_an_hour)} a round",
            )
        measures = (
            right,
            pace,
            Measure("Best streak", str(tally.best_streak), "in a row"),
            Measure("Overpaid", dollars(tally.overpaid), "the house's loss"),
            Measure("Underpaid", dollars(tally.underpaid), "the players' loss"),
        )
        note = "Every answer was right." if tally.answers else "Nothing was answered, so nothing was marked."
        if tally.hinted:
            note = "Every answer without a hint was right." if tally.answers else "Hinted answers are not marked."
        advice = self.sitting.climb(self.game).standing().advice
        recap = Recap("this sitting", f"{self.passes} {advice}".strip(), measures, tally.slips, "No.", note)
        return recap if tally.answers else recap._replace(no_slips_heading="No marks")

    @property
    def passes(self) -> str:
        """The levels passed in this sitting, in words."""
        return " ".join(level.passed_words for level in self.sitting.levels_passed)

    def begin(self) -> None:
        self.advance()

    def change_course(self, course: Course, game: AnyGame, *, paused: bool = False) -> None:
        """Deal something else at once. The score goes on."""
        self._keep_unfinished()
        self.game = game
        self.sitting.change_course(course)
        self._set_paused(paused)
        self.advance()
        self.refresh()

    def advance(self) -> None:
        """Go on to the next question."""
        self.cancel_timer()
        self.stage, self.question, self.sheet, self.trouble = Stage.BETWEEN, None, None, ""
        asked = self.sitting.ask()
        self.offered = [question for question in asked if question.deal is asked[0].deal]  # a like hand cuts in
        if self.offered:
            self._frames = self.lead_in(self.offered[0])
            self._next_frame(fresh=self.sitting.previous is None)
        else:
            self.finish()

    def wind_up(self) -> None:
        self._keep_unfinished()
        self.stage = Stage.OVER

    def display(self) -> Display:
        if self.stage not in (Stage.DEALING, Stage.CHOOSING, Stage.ANSWERING):
            return self._still
        display = self._answering(self.sheet) if self.sheet else self._choosing()
        if self.offered[0].amounts_hidden and not display.explanation:
            display = display._replace(tabletop=_without_amounts(display.tabletop))
        return display.frozen() if self.stage is Stage.DEALING else display

    def refresh(self) -> None:
        if self.sheet and self.sheet.dealt_cards:
            self.sheet.dealt_cards, self.motion = False, "draw"
        if self.sheet and self.sheet.moved_on:
            self.sheet.moved_on, shown = False, self.display()
            self.say(spoken(shown), with_table=not shown.explanation)
        if self.corrects and self.stage is Stage.ANSWERING and self.sheet and self.sheet.must_be_kept:
            self.last = Remark()  # praise for the round before must not stand under a fault
        super().refresh()
        if self.stage is Stage.DEALING and not self.presenter.cards_moving:
            self._open()
            super().refresh()

    def pressed(self, name: str) -> bool:
        if self._hurry():
            return True
        name = _NUMBER_PAD.get(name, name)
        return super().pressed(name) or bool(self.stage is Stage.ANSWERING and self.sheet and self.sheet.type(name))

    def clicked(self, part: TablePart | None) -> None:
        if self._hurry() or self.stage is Stage.EXPLAINING or not part:
            return
        elsewhere = part.seat is not None and not (self.question and part.seat == self.question.seat)
        if elsewhere and self._chooses_seat and not (self.sheet and self.sheet.can_undo):
            self._choose(part.seat)
        elif self.sheet:
            self.sheet.click(part)

    @property
    def _chooses_seat(self) -> bool:
        """Even the last one left: its number, pressed from habit, would otherwise call a hand."""
        return not self.offered[0].guided and self.offered[0].seat is not None

    def _ask_alike(self, question: Question) -> None:
        self.sitting.ask_next(like_question(question))
        self.advance()

    def _keep_unfinished(self) -> None:
        if self.stage is Stage.ANSWERING and self.question and self.sheet and self.sheet.must_be_kept:
            self.save(self.question, dict(self.sheet.answer), "chips" if self.sheet.used_chips else "typed")

    def _tabletop(self, view: TableView) -> MarkedTable:
        house = self.offered[0].deal.rules.house
        return MarkedTable(view._replace(chip_colours=house.chip_colours), rack=house.rack)

    def _next_frame(self, fresh: bool = False) -> None:
        if frame := next(self._frames, None):
            self.stage, self.motion = Stage.WATCHING, "deal" if fresh else "draw"
            skip = Offer(ENTER, "Skip to the settlement", self._hurry)
            self._still = Display(self._tabletop(frame.view), Remark(frame.caption), keys=[skip])
            self.after(FRAME_MS, self._next_frame)
        else:
            self._present(fresh and self._has_dealt)  # whoever sits down finds the first hand waiting
        self._has_dealt = True

    def _present(self, fresh: bool = False) -> None:
        self.cancel_timer()
        if self._chooses_seat:
            self._view = self.offered[0].view()
        else:
            self.question, self.sheet = self.offered[0], sheet_for(self.offered[0])
            self.sheet.corrects = self.corrects
        self.stage, self.motion = Stage.DEALING, "deal"
        if not fresh:
            self._open()

    def _open(self) -> None:
        """The cards can be seen, so the question is put."""
        self.stage, self.motion = Stage.ANSWERING if self.question else Stage.CHOOSING, "stop"
        self.say(self.question.heading if self.question else _WHICH_SEAT, with_table=True)

    def _hurry(self) -> bool:
        """A key or click cuts an animation short. It is not taken as an answer to cards that were not on show."""
        match self.stage:
            case Stage.BETWEEN:
                self.advance()
            case Stage.WATCHING:
                self._present()
            case Stage.DEALING:
                self._open()
            case _:
                return False
        return True

    def _choosing(self) -> Display:
        seats = sorted(question.seat for question in self.offered if question.seat is not None)
        keys = [Offer(str(seat + 1), seat_name(seat), partial(self._choose, seat)) for seat in seats]
        tabletop = self._tabletop(self._view)._replace(seat_keys={seat: str(seat + 1) for seat in seats})
        return Display(tabletop, Remark(_WHICH_SEAT), keys=keys)

    def _choose(self, seat: int | None) -> None:
        self.question = next((question for question in self.offered if question.seat == seat), None)
        self.sheet = sheet_for(self.question, self._view) if self.question else None
        self.trouble = ""
        self._open()

    def _answering(self, sheet: Sheet) -> Display:
        assert self.question
        display = sheet.display(
            self._commit, self.presenter.likes.show_amounts and not self.question.amounts_hidden
        )
        if display.explanation:
            return display._replace(keys=[*self.lesson_keys(mistake_on_show(sheet), self.question), *display.keys])
        display = display._replace(boxes=[*display.boxes, *self.help_keys()])
        return self._hints.shown_on(display, self.question, sheet)

    def _hint(self) -> None:
        assert self.question and self.sheet
        self.count_as_hinted()
        self.say(self._hints.next(self.question, self.sheet))

    def _commit(self) -> None:
        question, sheet = self.question, self.sheet
        assert question and sheet
        passed = len(self.sitting.levels_passed)
        if not (attempt := self.save(question, dict(sheet.answer), "chips" if sheet.used_chips else "typed")):
            return
        self.last = self.remark_on(attempt)
        if self.corrects and self.sitting.levels_passed[passed:]:  # in a test it would give the marks away
            self.last = Remark(self.sitting.levels_passed[-1].passed_words, "right")
        if self.explains(attempt):
            keys = [key for slip in attempt.verdict.mistakes[:1] for key in self.lesson_keys(slip.kind, question)]
            self.stage = Stage.EXPLAINING
            self._still = verdict_display(attempt, sheet, [*keys, *self.verdict_keys(attempt)])
            self.say(spoken(self._still))
            self.after(PAINT_MS, self.sitting.prepare)
            return
        self.say(self.last.text)
        over = self.sitting.exercise_over
        if over or question.topic == "folded":
            # The verdict is painted first: a new round, or the play that follows a fold, must not hold it up.
            self._still = self._answering(sheet).frozen()._replace(tabletop=sheet.answered(attempt.answer))
            self.stage = Stage.BETWEEN
            self.after(PAINT_MS, self._rest if over and self.presenter.likes.animations else self.advance)
        else:
            self.advance()

    def _rest(self) -> None:
        self.sitting.prepare()
        self.after(BEAT_MS - PAINT_MS, self.advance)


def _without_amounts(tabletop: MarkedTable) -> MarkedTable:
    """Bets are to be read from their chips, so a player does not say what was bet either."""
    seats = tuple(seat._replace(status=_AMOUNT_IN_STATUS.sub("", seat.status)) for seat in tabletop.view.seats)
    return tabletop._replace(view=tabletop.view._replace(seats=seats), amounts_hidden=True)
