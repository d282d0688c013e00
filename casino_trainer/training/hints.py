"""Hints for the part of a question that is in hand: first where to look, then why, then the answer itself."""

from collections import Counter
from typing import Any, NamedTuple

from casino_trainer.core.cards import cards_in_words
from casino_trainer.core.money import dollars
from casino_trainer.core.wording import listed, sentence
from casino_trainer.engine import acts
from casino_trainer.engine.house.approvals import approval_reason
from casino_trainer.engine.house.commission import Commission
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.views import TablePart
from casino_trainer.training.answer_sheet import Sheet
from casino_trainer.training.dealing.acts_in_hand import part_for
from casino_trainer.training.dealing.dealer_moves import instruction, move_for
from casino_trainer.training.dealing.round_sheet import RoundSheet
from casino_trainer.training.display import ENTER, Display, Offer, Remark
from casino_trainer.training.drills.showdown_order import TAKING
from casino_trainer.training.flow.prompt_sheet import PromptSheet
from casino_trainer.training.prompts import (
    FLOOR_KEY,
    PUSH,
    TAKE,
    TAKE_HALF,
    Chips,
    Choice,
    Count,
    Pick,
    Prompt,
    Ruling,
)
from casino_trainer.training.question import Question

HINT_KEY = "?"
_ONE_LINE = 150  # letters


class Hint(NamedTuple):
    nudge: str  # where to look, or which act is next
    why: str
    answer: str  # what to press
    key: str = ""  # of the bar, if one key does it
    part: TablePart | None = None

    @property
    def steps(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (self.nudge, self.why, self.answer))))

    def asking(self, question: str) -> Hint:
        """With the question before its reason, where the line has room for both."""
        why = f"{question} {self.why}"
        return self._replace(why=why) if len(why + self.answer) <= _ONE_LINE else self

    def shown_on(self, display: Display, step: int = 0, *, whole: bool = False) -> Display:
        """In place of the heading. With the answer, its key is the only one that is lit."""
        brief = f"{self.why} {self.answer}" if len(self.why + self.answer) <= _ONE_LINE else self.answer
        text = brief if whole else f"Hint {step + 1} of {len(self.steps)}: {self.steps[step]}"
        view = display.tabletop.view._replace(highlights=(self.part,) if self.part else ())
        display = display._replace(heading=Remark(text, "current"), tabletop=display.tabletop._replace(view=view))
        if not self.key or not (whole or step + 1 == len(self.steps)):
            return display
        return display._replace(keys=[*map(self._lit, display.keys)], boxes=[*map(self._lit, display.boxes)])

    def _lit(self, offer: Offer) -> Offer:
        if offer.key == self.key:
            return offer._replace(tone="primary")
        return offer._replace(tone="plain") if offer.tone == "primary" else offer


def hint_for(question: Question, sheet: Sheet) -> Hint | None:
    """None where there is nothing to help with, as while a mistake is explained."""
    if isinstance(sheet, RoundSheet):
        return _in_a_round(sheet)
    return _in_a_list(question, sheet) if isinstance(sheet, PromptSheet) else None


def reason_for(act: acts.Act, round_: HouseRound) -> str:
    """Why the dealer makes this act, or makes it this way."""
    match act:
        case acts.CloseBetting():
            return "Say “No more bets”. From then on, no bet may change."
        case acts.Chore():
            return act.task.why
        case Commission():
            return act.why
        case acts.DealCards():
            return "Cards go out from your left."
        case acts.ServeDraw() if act.thrown:
            return f"The bet is down and the player threw {cards_in_words(len(act.thrown))}, so give as many back."
        case acts.ServeDraw():
            return "The bet is down and the player threw nothing, so give no cards."
        case acts.TurnUp():
            return "Cards must be face up before anything is decided on them."
        case acts.Announce():
            return act.why or sentence(round_.game.describe(round_.position(act.seat or 0)))
        case acts.SettleBet(int(seat)):
            reasons = (result.reason for result in round_.as_paid(seat).results if result.wager.name == act.bet)
            return next(reasons, "This player did not make that bet, so nothing is due.")
        case acts.ReturnBet():
            return "That bet goes back to the player as it is."
        case acts.CallFloor(int(seat), acts.BIG_PAYOUT):
            return approval_reason(round_.as_paid(seat).results, round_.rules.house)
        case acts.CallFloor():
            return "Something at this table is against the rules."
    return "Those cards have no bet left to decide."


def _in_a_round(sheet: RoundSheet) -> Hint | None:
    referee = sheet.referee
    if referee.finished:
        return Hint("", "The table is clear.", "Press Enter.", ENTER)
    if sheet.on_hold:
        return None
    act, round_ = referee.due.act, referee.round
    if isinstance(act, acts.SettleBet):  # an award with nothing due may be passed over, but it is in hand first
        act = next(referee.routine()).act
    why = reason_for(act, round_)
    if isinstance(act, acts.CallFloor) and act.reason != acts.BIG_PAYOUT and referee.finding:
        why = referee.finding.rule
    move = move_for(act)
    if move.value is not None and (entry := sheet.entry):
        prompt = entry.steps[0]
        if prompt.name != move.name:  # an award comes first, on which nothing is due
            return Hint(
                f"Is the {prompt.label} due?", f"No {prompt.label} is due here.", "Press P to pass it.", "P"
            )
        key, answer = _keys_for(prompt, str(move.value) if move.verb == "draw" else move.value)
    else:
        key = sheet.key_for(move)
        answer = f"Press {key}."
    return Hint(f"Next, {instruction(act, round_.game)}.", why, answer, key, part_for(act))


def _in_a_list(question: Question, sheet: PromptSheet) -> Hint:
    right, prompt = question.key(), sheet.current
    floor_due = any(flag.name in right and flag.name not in sheet.answer for flag in sheet.flags)
    if floor_due and (prompt is None or isinstance(prompt, Ruling)):
        why = "This win needs approval before it is paid."
        return Hint("Add up what this seat wins.", why, f"Press {FLOOR_KEY}.", FLOOR_KEY)
    if prompt is None:
        if waiting := next(
            (bet for name in right for bet in sheet.bets if bet.name == name not in sheet.answer), None
        ):
            key = str(sheet.bets.index(waiting) + 1)
            return Hint(
                "Which bet is next in the house's order?", f"The {waiting.label} is next.", f"Press {key}.", key
            )
        return Hint("", "That is everything.", "Press Enter to commit it.", ENTER)
    if prompt.name not in right:
        return Hint("", "An earlier answer is wrong.", "Press ⌫ to take it back.")
    key, answer = _keys_for(prompt, right[prompt.name])
    lines = question.grade(right).working
    round_ = question.deal.round if question.deal.transcript else None
    if (
        isinstance(round_, HouseRound)
        and question.seat is not None
        and (hint := _at_a_seat(question, round_, prompt))
    ):
        return hint._replace(answer=answer, key=key)
    return Hint(
        _nudge(question, prompt), " ".join(line if line[-1] in ".?!" else f"{line}." for line in lines), answer, key
    )


def _at_a_seat(question: Question, round_: HouseRound, prompt: Prompt) -> Hint | None:
    seat, game = question.seat or 0, round_.game
    position = round_.position(seat)
    for result in round_.as_paid(seat).results:
        if result.wager.name == prompt.name:
            if question.topic == "folded" and result.wager.survives_fold:
                return Hint(
                    "Does a fold end this bet?", f"The {result.wager.called} stays in play after a fold.", ""
                )
            if question.sweep == TAKING and result.net >= 0:
                why = f"The {result.wager.called} does not lose, so it waits until every loser is taken."
                return Hint(f"Does the {result.wager.called} lose?", why, "")
            listed_ = game.lines_for(result.wager, round_.rules.pays) and not position.folded
            nudge = (
                "Find this result on the placard."
                if listed_
                else f"Does the {result.wager.called} win, lose or tie?"
            )
            return Hint(nudge, result.reason, "", part=TablePart("spot", seat, prompt.name))
    if any(call.name == prompt.name for call in game.calls):
        return Hint(f"{game.legend}.", sentence(game.describe(position)), "")
    return None


def _nudge(question: Question, prompt: Prompt) -> str:
    if isinstance(prompt, Chips):
        return "Start with the highest chip that fits, and work down."
    if isinstance(prompt, Choice) and {"pair", "flush"} <= {option.value for option in prompt.options}:
        return "Look for cards of the same rank, then for one suit, then for ranks in a row."
    if isinstance(prompt, Choice | Pick):
        many = len(question.view().seats) > 2
        return "Go round the table from your left, and check one thing at a time." if many else ""
    return "Split it into easy parts, the largest first, and add them up."


def _keys_for(prompt: Prompt, value: Any) -> tuple[str, str]:
    """The one key that gives this value, if there is one, and how to give it in words."""
    if isinstance(prompt, Choice):
        option = next(option for option in prompt.options if option.value == value)
        return option.key, f"Press {option.key}: {option.label}."
    if isinstance(prompt, Pick):
        keys = [option.key for option in prompt.options if option.value in value]
        return "", f"Press {listed(keys)}, then Enter." if keys else "Press Enter, for none."
    if isinstance(prompt, Chips):
        chips = (f"{count} × {dollars(chip)}" for chip, count in Counter(value).items())
        return "", f"Click {listed(chips)} in the rack, then press Enter."
    if isinstance(prompt, Ruling):
        ways = {TAKE: ("T", "take it"), PUSH: ("P", "leave it"), prompt.stake: ("E", "pay even money")}
        ways[TAKE_HALF] = ("X", "take half")
        if value in ways:
            return ways[value][0], f"Press {ways[value][0]} to {ways[value][1]}."
    typed = str(value) if isinstance(prompt, Count) else dollars(value).removeprefix("$").replace(",", "")
    return "", f"Type {typed}, then press Enter."


class HintSteps:
    """How far a trainee has gone through the hint for the part that is in hand."""

    def __init__(self) -> None:
        self._hint: Hint | None = None
        self._question: Question | None = None
        self._step = 0

    def next(self, question: Question, sheet: Sheet) -> str:
        """Go one step further, and give its words."""
        hint = hint_for(question, sheet)
        further = (hint, question) == (self._hint, self._question)
        self._hint, self._question = hint, question
        self._step = min(self._step + 1, len(hint.steps) - 1) if hint and further else 0
        return hint.steps[self._step] if hint else ""

    def shown_on(self, display: Display, question: Question, sheet: Sheet) -> Display:
        """A hint goes once its part has been answered."""
        if self._hint and (question is not self._question or hint_for(question, sheet) != self._hint):
            self._hint = None
        return self._hint.shown_on(display, self._step) if self._hint else display


def mistake_on_show(sheet: Sheet) -> str:
    """The kind of mistake that a sheet has stopped to explain."""
    return sheet.referee.faults[-1].kind if isinstance(sheet, RoundSheet) and sheet.referee.faults else ""
