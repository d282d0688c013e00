"""Drills with chips alone: build a payout, and read a stack."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from casino_trainer.core.chance import Chance
from casino_trainer.core.chips import COLOUR_SETS, STACK_HEIGHT, Rack, Stack, misreadings, payable, stack_of
from casino_trainer.core.money import EVEN, Cents, dollars, payout
from casino_trainer.engine.game import Json
from casino_trainer.engine.house.likely_bets import likely_amount
from casino_trainer.engine.views import Spot, TableView
from casino_trainer.games import AnyGame
from casino_trainer.training.drills.drill import Drill, HouseDrill, mispaid
from casino_trainer.training.prompts import Amount, Answer, Chips, Prompt
from casino_trainer.training.question import Deal, Mistake, Question, Request, Verdict
from casino_trainer.training.versions import FIRST_VERSION

_TRIES = 200
_FIRST_DIAGNOSES = {"undiagnosed": ["pile_miscounted"]}  # the first version filed this slip as arithmetic
_SIZES = ("payout_under_100", "payout_in_hundreds", "payout_in_thousands", "payout_with_cents")
_STACKS = ("one_colour", "two_colours", "three_colours", "four_colours", "stack_with_cents")


class BuildPayout(HouseDrill):
    """`detail`: the `amount`; `fewest_only`, if a right total in more chips is marked wrong."""

    skill = "build_payout"
    title = "Build a payout"
    blurb = "Cut an amount from the rack."
    pace_ms = 6_000

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        return _SIZES

    @classmethod
    def migrate(cls, detail: Json, version: int) -> Json:
        return {**detail, **_FIRST_DIAGNOSES, "fewest_only": True} if version == FIRST_VERSION else detail

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        chance, house = request.chance, request.rules.house
        odds = [EVEN, *(odds for lines in request.rules.pays.sections.values() for odds in lines.values() if odds)]
        chosen = house.rack[0]
        for _ in range(_TRIES):
            halves = request.topic == _SIZES[-1] or (not request.topic and chance.one_in(6))
            amount = payout(likely_amount(house, chance), chance.choice(odds)) + 2_50 * halves
            amount = payable(min(amount, STACK_HEIGHT * house.rack[-1]), house.rack)
            if 1 < len(stack_of(amount, house.rack)) < STACK_HEIGHT:
                chosen = amount
                if request.topic in (None, _size(amount)):
                    break
        return [cls(Deal(request.game, request.rules), {"amount": chosen})]

    @property
    def heading(self) -> str:
        how = "in the fewest chips" if self.detail.get("fewest_only") else "from the rack"
        return f"Pay {dollars(self._amount)} {how}"

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        return (Chips("chips", "Payout"),)

    @property
    def topic(self) -> str:
        return _size(self._amount)

    def view(self) -> TableView:
        return TableView(self.game.name, notice=f"Pay {dollars(self._amount)}")

    def key(self) -> Answer:
        return {"chips": list(self._fewest)}

    def working(self) -> Iterable[str]:
        return count_down(self._fewest, colours_at(self))

    def grade(self, answer: Answer) -> Verdict:
        return with_advice(super().grade(answer), answer.get("chips", ()), self._fewest)

    def faults(self, answer: Answer) -> Verdict:
        chips = answer["chips"]
        mistakes = wrong_chips(self, chips, self._fewest)
        if not mistakes and self.detail.get("fewest_only") and len(chips) > len(self._fewest):
            mistakes = [Mistake("too_many_chips", _too_many(chips, self._fewest))]
        return mispaid(mistakes, [self._amount], [sum(chips)])

    @property
    def _amount(self) -> Cents:
        return int(self.detail["amount"])

    @property
    def _fewest(self) -> Stack:
        return stack_of(self._amount, self.deal.rules.house.rack)


class ReadStack(Drill):
    """`detail`: the `chips`, highest first."""

    skill = "read_stack"
    title = "Read a stack"
    blurb = "Say what a stack of chips is worth."
    pace_ms = 4_000

    @classmethod
    def suits(cls, game: AnyGame) -> bool:
        return True

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        return _STACKS

    @classmethod
    def migrate(cls, detail: Json, version: int) -> Json:
        return {**detail, **_FIRST_DIAGNOSES} if version == FIRST_VERSION else detail

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        chips = _stack(request.topic or request.chance.choice(_STACKS), request.rules.house.rack, request.chance)
        return [cls(Deal(request.game, request.rules), {"chips": sorted(chips, reverse=True)})]

    @property
    def heading(self) -> str:
        return "What is this stack worth?"

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        return (Amount("total", "Stack"),)

    @property
    def topic(self) -> str:
        return _STACKS[-1 if any(chip % 100 for chip in self._chips) else min(len(set(self._chips)), 4) - 1]

    def view(self) -> TableView:
        spot = Spot("stack", "Bet", sum(self._chips), chips=self._chips)
        return TableView(self.deal.game.name, pots=(spot,), notice="What is it worth?")

    def key(self) -> Answer:
        return {"total": sum(self._chips)}

    def working(self) -> Iterable[str]:
        return count_down(self._chips, colours_at(self))

    def faults(self, answer: Answer) -> Verdict:
        total, said = sum(self._chips), answer["total"]
        return Verdict((miscount(self, self._chips, said, f"The stack is {dollars(total)}, not {dollars(said)}."),))

    @property
    def _chips(self) -> Stack:
        return tuple(self.detail["chips"])


def _size(amount: Cents) -> str:
    return _SIZES[-1 if amount % 100 else (amount >= 100_00) + (amount >= 1_000_00)]


def _stack(topic: str, rack: Rack, chance: Chance) -> list[Cents]:
    """Neighbouring colours, mostly low ones, as players really stack them."""
    whole = [chip for chip in rack if chip % 100 == 0] or list(rack)
    halves = [chip for chip in rack if chip not in whole] if topic == _STACKS[-1] else []
    size = min(len(whole), 2 if topic == _STACKS[-1] else _STACKS.index(topic) + 1)
    lowest = 0 if halves else min(chance.below(len(whole) - size + 1) for _ in range(2))
    chips = [chance.choice(halves)] * (1 + chance.below(3)) if halves else []
    for colour in whole[lowest : lowest + size]:
        chips += [colour] * (3 + chance.below(STACK_HEIGHT - 2) if size == 1 else 1 + chance.below(16 // size))
    return chips


def colours_at(question: Question) -> Mapping[Cents, str]:
    return COLOUR_SETS[question.deal.rules.house.chip_colours]


def count_down(chips: Iterable[Cents], colours: Mapping[Cents, str]) -> list[str]:
    counts = Counter(chips)
    rows = [f"{n} {colours[chip]} × {dollars(chip)} = {dollars(n * chip)}" for chip, n in counts.items()]
    return [*rows, f"{dollars(sum(counts.elements()))} in all"] if len(rows) > 1 else rows


def miscount(question: Question, chips: Stack, total: Cents, opening: str) -> Mistake:
    """The one slip that turns these chips into that total, told after the `opening`."""
    for slip in misreadings(chips, question.deal.rules.house.rack, colours_at(question)):
        if slip.amount == total and slip.kind not in question.detail.get("undiagnosed", ()):
            return Mistake(slip.kind, f"{opening} {slip.text}")
    return Mistake("arithmetic", f"{opening} Take one colour at a time, from the highest down.")


def wrong_chips(question: Question, chips: Sequence[Cents], right: Stack) -> list[Mistake]:
    """What is wrong with chips that were to be worth as much as the `right` ones."""
    if strays := set(chips) - set(question.deal.rules.house.rack):
        return [Mistake("chip_not_in_rack", f"This rack has no {dollars(max(strays))} chip.")]
    if sum(chips) == sum(right):
        return []
    return [
        miscount(question, right, sum(chips), f"Your chips make {dollars(sum(chips))}, not {dollars(sum(right))}.")
    ]


def with_advice(verdict: Verdict, chips: Sequence[Cents], fewest: Stack) -> Verdict:
    """A right total in too many chips is still right, and its working says how to do better."""
    if verdict.right and len(chips) > len(fewest):
        return verdict._replace(working=(_too_many(chips, fewest), *verdict.working))
    return verdict


def _too_many(chips: Sequence[Cents], fewest: Stack) -> str:
    enough = "one chip makes" if len(fewest) == 1 else f"{len(fewest)} chips make"
    return f"The amount is right, but {enough} it and you used {len(chips)}. Start from the highest chip that fits."
