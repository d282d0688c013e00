"""Drills in which something is counted in and chips go out for it: a buy-in, change, and a colour-up."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import lcm

from casino_trainer.core.chance import Chance
from casino_trainer.core.chips import STACK_HEIGHT, Rack, Stack, stack_of
from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.game import Json
from casino_trainer.engine.table_rules import House
from casino_trainer.engine.views import Spot, TableView
from casino_trainer.games import AnyGame
from casino_trainer.training.drills.chip_work import colours_at, count_down, miscount, with_advice, wrong_chips
from casino_trainer.training.drills.drill import Drill, mispaid
from casino_trainer.training.prompts import Amount, Answer, Chips, Prompt
from casino_trainer.training.question import Deal, Mistake, Question, Request, Verdict

NOTES = (1_00, 5_00, 10_00, 20_00, 50_00, 100_00)
_TRIES = 200
_ONE_KIND, _MIXED, _WITH_CHANGE, _CHEQUE_CHANGE = _BUY_INS = (
    "one_kind_of_note",
    "mixed_notes",
    "buy_in_with_change",
    "cheque_change",
)
_COLOUR_UPS = ("colour_up_one_colour", "colour_up_two_colours", "colour_up_three_colours")


class ChipExchange(Drill):
    """`detail`: the `notes` or the `chips` that come in, highest first."""

    pace_ms = 15_000

    @classmethod
    def suits(cls, game: AnyGame) -> bool:
        return True

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        return Amount("total", "Cash in" if self._notes else "Chips in"), Chips("chips", "Chips out")

    def key(self) -> Answer:
        return {"total": self._total, "chips": list(self._out)}

    def working(self) -> Iterable[str]:
        colours = colours_at(self)
        notes = [f"{count} × {dollars(note)}" for note, count in Counter(self._notes).items()]
        yield (
            f"In: {' + '.join(notes)} = {dollars(self._total)}"
            if notes
            else f"In: {_in_a_line(self._chips, colours)}"
        )
        yield f"Out: {_in_a_line(self._out, colours)}"

    def grade(self, answer: Answer) -> Verdict:
        return with_advice(super().grade(answer), answer.get("chips", ()), self._out)

    def faults(self, answer: Answer) -> Verdict:
        said, chips = answer["total"], answer["chips"]
        mistakes = [self._misread(said)] if said != self._total else []
        # Chips that match a wrong count are the same mistake, not a second.
        if not mistakes or sum(chips) != said:
            mistakes += wrong_chips(self, chips, self._out) or self._unsuitable(chips)
        return mispaid(mistakes, [self._total], [sum(chips)])

    @property
    @abstractmethod
    def _out(self) -> Stack:
        """The chips that a good dealer would give."""

    @abstractmethod
    def _unsuitable(self, chips: Sequence[Cents]) -> list[Mistake]:
        """What is wrong with chips that make the right total."""

    @property
    def _notes(self) -> tuple[Cents, ...]:
        return tuple(self.detail.get("notes", ()))

    @property
    def _chips(self) -> Stack:
        return tuple(self.detail.get("chips", ()))

    @property
    def _total(self) -> Cents:
        return sum(self._notes) + sum(self._chips)

    def _table(self, notice: str) -> TableView:
        pots = (Spot("in", "The player's chips", chips=self._chips, broken_down=True),) if self._chips else ()
        return TableView(self.deal.game.name, pots=pots, notice=notice, cash=self._notes)

    def _misread(self, said: Cents) -> Mistake:
        told = f"{dollars(self._total)}, not {dollars(said)}."
        if self._chips:
            return miscount(self, self._chips, said, f"The chips come to {told}")
        kind, text = _note_slip(self._notes, said)
        return Mistake(kind, f"The cash comes to {told} {text}")


class BuyIn(ChipExchange):
    """`detail` may also have `wants`: the small chips that the player asks for."""

    skill = "buy_in"
    title = "Buy-in and change"
    blurb = "Count a player's money, and cut the chips for it."

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        return _BUY_INS

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        chance, house, deal = request.chance, request.rules.house, Deal(request.game, request.rules)
        topic = request.topic or chance.choice(_BUY_INS)
        for _ in range(_TRIES):
            question = cls(deal, _buy_in(topic, house, chance))
            if sum(question._wants) < question._total == sum(question._out) and len(question._out) <= 16:
                return [question]
        # An odd rack can still change the least whole dollars that its lowest chip makes.
        return [cls(deal, {"notes": list(stack_of(lcm(house.rack[0], 1_00), NOTES))})]

    @property
    def heading(self) -> str:
        asked = f", with {self._request}" if self._wants else ""
        return f"Count the {'cash' if self._notes else 'chips'}, call the amount, and cut the chips{asked}"

    @property
    def topic(self) -> str:
        if self._chips:
            return _CHEQUE_CHANGE
        return _WITH_CHANGE if self._wants else _MIXED if len(set(self._notes)) > 1 else _ONE_KIND

    def view(self) -> TableView:
        return self._table(f"“Change, with {self._request}, please”" if self._wants else "“Chips, please”")

    @property
    def _wants(self) -> Stack:
        return tuple(self.detail.get("wants", ()))

    @property
    def _request(self) -> str:
        return f"{dollars(sum(self._wants))} in {dollars(self._wants[0])} chips"

    @property
    def _out(self) -> Stack:
        """The player came to bet, so no chip is over the table's maximum or more than half of the money."""
        house = self.deal.rules.house
        largest = max(min(house.table_maximum, self._total // 2), house.rack[0])
        rest = stack_of(max(self._total - sum(self._wants), 0), tuple(c for c in house.rack if c <= largest))
        return tuple(sorted((*rest, *self._wants), reverse=True))

    def _unsuitable(self, chips: Sequence[Cents]) -> list[Mistake]:
        if not self._wants or (given := chips.count(self._wants[0])) >= len(self._wants):
            return []
        text = f"The total is right, but the player asked for {self._request}."
        return [Mistake("change_not_given", f"{text} That is {len(self._wants)} of them, and you gave {given}.")]


class ColourUp(ChipExchange):
    skill = "colour_up"
    title = "Colour up"
    blurb = "Count a leaving player's chips, and give larger ones."

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        return _COLOUR_UPS

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        chance, rack = request.chance, _whole_dollars(request.rules.house.rack)
        size = min(_COLOUR_UPS.index(request.topic or chance.choice(_COLOUR_UPS)) + 1, len(rack))
        lowest = chance.below(min(len(rack) - size + 1, 5 - size))
        colours = reversed(rack[lowest : lowest + size])
        chips = [chip for chip in colours for _ in range(6 + chance.below(STACK_HEIGHT * 2 // size))]
        return [cls(Deal(request.game, request.rules), {"chips": chips})]

    @property
    def heading(self) -> str:
        return "Count the chips, call the amount, and colour them up"

    @property
    def topic(self) -> str:
        return _COLOUR_UPS[min(len(set(self._chips)), len(_COLOUR_UPS)) - 1]

    def view(self) -> TableView:
        return self._table("“Colour me up, please”")

    @property
    def _out(self) -> Stack:
        return stack_of(self._total, self.deal.rules.house.rack)

    def _unsuitable(self, chips: Sequence[Cents]) -> list[Mistake]:
        if not len(chips) >= len(self._chips) > len(self._out):
            return []
        text = f"The total is right, but {len(self._chips)} chips came in and you gave {len(chips)} back."
        return [Mistake("not_coloured_up", f"{text} Start from the highest chip that fits.")]


def _whole_dollars(rack: Rack) -> Rack:
    return tuple(chip for chip in rack if chip % 100 == 0) or rack


def _buy_in(topic: str, house: House, chance: Chance) -> Json:
    rack = _whole_dollars(house.rack)
    small = chance.choice(rack[:3] if topic == _CHEQUE_CHANGE else rack[:2])
    wants = [small] * chance.choice((4, 8) if small == 25_00 else (5, 10))
    if topic == _CHEQUE_CHANGE:
        large = chance.choice([chip for chip in rack if chip > small][:2] or rack)
        return {"chips": [large] * (1 + chance.below(3)), "wants": wants}
    kinds = 1 if topic == _ONE_KIND else 2 + chance.below(2) if topic == _MIXED else 1 + chance.below(2)
    values = sorted(chance.sample(NOTES[1 if kinds > 1 else 3 :], kinds), reverse=True)
    notes = [note for note in values for _ in range(1 + chance.below(12 if kinds == 1 else 4))]
    return {"notes": notes, "wants": wants} if topic == _WITH_CHANGE else {"notes": notes}


def _in_a_line(chips: Stack, colours: Mapping[Cents, str]) -> str:
    if len(set(chips)) == 1:
        return count_down(chips, colours)[0]
    counts = (f"{count} {colours[chip]} ({dollars(count * chip)})" for chip, count in Counter(chips).items())
    return f"{' + '.join(counts)} = {dollars(sum(chips))}"


def _note_slip(notes: Sequence[Cents], said: Cents) -> tuple[str, str]:
    error, counts = said - sum(notes), Counter(notes)
    if abs(error) in counts:
        return "note_miscounted", f"That is one {dollars(abs(error))} note too {'many' if error > 0 else 'few'}."
    for note, count in counts.items():
        if error == -count * note:
            return "notes_missed", f"You left out the {dollars(note)} notes."
        for other in NOTES:
            if error == count * (other - note):
                return "note_misread", f"That takes the {dollars(note)} notes for {dollars(other)} notes."
    return "arithmetic", "Count each row, from the largest notes down."
