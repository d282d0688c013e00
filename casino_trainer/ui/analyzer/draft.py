"""A pay table as it is being typed."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from math import ceil, floor

from casino_trainer.core.errors import InputError
from casino_trainer.core.money import MAX_ODDS, Odds, spell_odds
from casino_trainer.engine import paytable
from casino_trainer.engine.paytable import PayForm, PayStyle, PayTable, Prize, RuleValue, parse_pay, spell_pay

type Line = tuple[str, str]  # a section, and a hand in it


@dataclass
class Draft:
    form: PayForm
    origin: PayTable  # what it started from, and is compared with
    name: str
    replaces: PayTable | None = None  # the user's own table that saving overwrites
    source: str = ""
    typed: dict[Line, str] = field(default_factory=dict)
    left_out: set[str] = field(default_factory=set)  # side bets that are not offered; what was typed for them stays
    rules: dict[str, RuleValue] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._first_name = self.name
        self.take_lines(self.origin)

    @classmethod
    def of(cls, table: PayTable, form: PayForm) -> Draft:
        """The user's own table to edit, or a copy of a built-in one."""
        if paytable.is_own(table, form):
            return cls(form, table, table.name, table, table.source)
        return cls(form, table, copy_name(table.name, form))

    @classmethod
    def imported(cls, table: PayTable, beside: PayTable, form: PayForm) -> Draft:
        """A file's table, to be compared with another and then saved."""
        draft = cls(form, beside, "", source=table.source)
        draft.name = table.name
        draft.take_lines(table)
        return draft

    def take_lines(self, table: PayTable) -> None:
        self.typed = {
            (section, hand): _spelt(table, (section, hand))
            for section, hands in self.form.sections.items()
            for hand in hands
        }
        self.left_out = set(self.form.sections) - set(table.sections)
        self.rules = self.rules_of(table)

    def rules_of(self, table: PayTable) -> dict[str, RuleValue]:
        """A setting of a side bet that the table does not offer is at its default."""
        return {name: table.rules.get(name, rule.default) for name, rule in self.form.rules.items()}

    def offer(self, section: str, offered: bool) -> None:
        """A side bet that comes back with no pays starts from those of the first built-in table that has it."""
        if not offered:
            self.left_out |= {section, *(other for other, needed in self.form.needs.items() if needed == section)}
            return
        if section in self.form.needs:
            self.offer(self.form.needs[section], offered)
        self.left_out.discard(section)
        model = next((table for table in paytable.built_in(self.form) if section in table.sections), None)
        if model and not self._given(section):
            self.typed |= {(section, hand): _spelt(model, (section, hand)) for hand in self.form.sections[section]}

    def was(self, line: Line) -> str | None:
        """What the origin has on this line, if that differs."""
        text, before = "" if line[0] in self.left_out else self.typed[line].strip(), _spelt(self.origin, line)
        with suppress(InputError):
            text = spell_pay(parse_pay(text, self.form.style(line[0])))
        return None if text == before else before

    @property
    def unsaved(self) -> bool:
        repriced = any(self.was(line) is not None for line in self.typed)
        return repriced or self.name != self._first_name or self.rules != self.rules_of(self.origin)

    def faults(self) -> dict[Line, str]:
        return {
            (section, hand): fault
            for section in self._offered
            for hand, fault in paytable.line_faults(self.form, section, self._given(section)).items()
        }

    def cautions(self) -> dict[Line, str]:
        """Lines that can be saved, but look like slips."""
        return {} if self.faults() else paytable.underpaid_lines(self.table("Draft"), self.form)

    def name_fault(self) -> str:
        try:
            paytable.check_name(self.name, self.form, self.replaces)
        except InputError as error:
            return str(error)
        return ""

    def table(self, name: str) -> PayTable:
        """Only for a draft with no faults."""
        sections = {section: self._given(section) for section in self._offered}
        rules = {"rules": self.rules} if self.rules else {}
        data = {"game": self.form.game, "name": name, "source": self.source, **rules, **sections}
        return paytable.from_data(data, self.form)

    def save(self) -> PayTable:
        return paytable.save(self.table(self.name), self.form, instead_of=self.replaces)

    @property
    def _offered(self) -> list[str]:
        return [section for section in self.form.sections if section not in self.left_out]

    def _given(self, section: str) -> dict[str, str]:
        return {hand: text for (each, hand), text in self.typed.items() if each == section and text.strip()}


def copy_name(name: str, form: PayForm) -> str:
    """The first of `NAME copy`, `NAME copy 2` and so on that is free."""
    for number in count(1):
        copy = f"{name[: paytable.MAX_NAME_LENGTH - 10]} copy {number}".removesuffix(" 1")
        with suppress(InputError):
            paytable.check_name(copy, form)
            break
    return copy


def stepped(text: str, step: int, style: PayStyle = PayStyle.ODDS) -> str:
    """The next whole pay up or down. Below a push, or the least prize, comes a blank line."""
    for_one = style in (PayStyle.FOR_ONE, PayStyle.METER)
    blank = Prize() if for_one or style is PayStyle.SUM else Odds(-1)
    try:
        pay = parse_pay(text, style) if text.strip() else blank
    except InputError:
        return text

    def next_whole(number: Odds) -> int:
        return min((floor(number) if step > 0 else ceil(number)) + step, MAX_ODDS)

    if isinstance(pay, Odds):
        return spell_odds(Odds(next_whole(pay))) if next_whole(pay) >= 0 else ""
    if pay.share:
        return str(pay._replace(share=Odds(max(1, min(100, next_whole(pay.share * 100))), 100)))
    if pay.flat or not for_one:
        whole = next_whole(Odds(pay.flat, 1_00))
        return str(Prize(flat=whole * 1_00)) if whole > 0 else ""
    return str(Prize(times=Odds(next_whole(pay.times)))) if next_whole(pay.times) > 0 else ""


def _spelt(table: PayTable, line: Line) -> str:
    section, hand = line
    pays = table.pays(section)
    return spell_pay(pays[hand]) if hand in pays else ""
