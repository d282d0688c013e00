"""Checking a pay table that is given as plain values."""

import re
from collections.abc import Container, Mapping
from typing import Any

from casino_trainer.core.errors import InputError, quoted, unknown
from casino_trainer.core.money import Odds
from casino_trainer.engine.paytable.pay_form import OPTIONAL_LINES, PayForm, PayRule, PayTable, RuleValue
from casino_trainer.engine.paytable.pay_names import ALL_OTHER, proper_name, slug, title
from casino_trainer.engine.paytable.prizes import Pay, PayStyle, Prize, parse_pay, spell_pay

MAX_NAME_LENGTH = 60
MAX_SOURCE_LENGTH = 1000
_NOT_LISTED = re.compile(r"n/?a|n\.a\.|none|[-–—]+")
_LOSES = re.compile(r"loses?|loss")
_CATCH_ALLS = frozenset({"pair_or_less", "high_card"})  # lines that no hand falls below
_YES_OR_NO = {"true": True, "yes": True, "false": False, "no": False}


class EntryError(InputError):
    """A fault at one key, so that the file's line can be named."""

    def __init__(self, message: object, *keys: str) -> None:
        super().__init__(str(message))
        self.keys = keys


def from_data(data: Mapping[str, Any], form: PayForm, key: str = "") -> PayTable:
    """Check a table given as plain values."""
    # The game comes first, since another game's table is wrong in every section.
    for written, game in data.items():
        if slug(written, "_") == "game" and isinstance(game, str) and _game_gist(game) != _game_gist(form.game):
            raise EntryError(f"This table is for {quoted(game)}, not {form.game}.", written)
    known = ("game", "name", "source", *form.sections, *(["rules"] if form.rules else []))
    entries = _by_name(data, known, "section or key")
    for text_key in ("game", "name", "source"):
        if not isinstance(entries.get(text_key, ""), str):
            raise EntryError(f"{text_key} must be text in quotes.", text_key)
    if "game" not in entries:
        raise InputError(f'The first line should name the game: game = "{form.game}".')
    name = tidy_name(entries.get("name", key))
    if len(source := one_line(entries.get("source", ""))) > MAX_SOURCE_LENGTH:
        raise EntryError(f"source is longer than {MAX_SOURCE_LENGTH:,} characters.", "source")
    pays = {bet: lines for bet in form.sections if (lines := _section(form, bet, entries.get(bet, {})))}
    for section, needed in form.needs.items():
        if section in pays and needed not in pays:
            raise EntryError(f"[{section}] is paid on the {needed} bet, so it needs a [{needed}] section.", section)
    odds = {bet: {line: pay for line, pay in lines.items() if isinstance(pay, Odds)} for bet, lines in pays.items()}
    prizes = {
        bet: {line: pay for line, pay in lines.items() if isinstance(pay, Prize)}
        for bet, lines in pays.items()
        if lines != odds[bet]
    }
    return PayTable(form.game, name, odds, source, key, _rules(form, entries.get("rules", {}), pays), prizes)


def line_faults(form: PayForm, bet: str, given: Mapping[str, object]) -> dict[str, str]:
    """What is wrong with each line of a section, the highest first."""
    lines, faults = form.sections[bet], {}
    if bet in form.unranked:
        missing = "Every line of this section needs odds."
    elif given:
        lines = lines[: max(map(lines.index, given)) + 1]
        missing = f"This hand would lose while {title(lines[-1]).lower()} does not. Give it odds."
    else:
        return {next(line for line in lines if line not in OPTIONAL_LINES): "At least one hand must pay."}
    above: list[Pay] = []
    for line in lines:
        if line in given:
            try:
                above.append(_pay_below(above, str(given[line]), form.style(bet)))
            except InputError as error:
                faults[line] = str(error)
        elif bet in form.unranked or line not in OPTIONAL_LINES:
            faults[line] = missing
    return faults


def _pay_below(above: list[Pay], text: str, style: PayStyle) -> Pay:
    pay = parse_pay(text, style)
    if isinstance(pay, Prize) and any(isinstance(higher, Odds) for higher in above):
        raise InputError("A flat prize cannot come below a line that pays odds.")
    meters = {higher.meter for higher in above if isinstance(higher, Prize) and higher.share}
    if isinstance(pay, Prize) and pay.meter > len(meters):
        raise InputError(f"Number the meters from the top line down: the next is meter {len(meters) + 1}.")
    return pay


def underpaid_lines(table: PayTable, form: PayForm) -> dict[tuple[str, str], str]:
    """A note for each section and line that pays less than a lower hand: allowed, but usually a slip."""
    notes = {}
    for bet in (bet for bet in table.sections if bet not in form.unranked):
        # Prizes are weighed as on a bet of $1. A share of a meter, or a prize above odds, is never too small.
        prizes = {} if table.sections[bet] else table.prizes[bet]
        pays = {**{line: pay.amount(1_00) for line, pay in prizes.items() if not pay.share}, **table.sections[bet]}
        lines = list(pays)
        for place, line in enumerate(lines):
            if pays[best := max(lines[place:], key=pays.__getitem__)] > pays[line]:
                lower = f"{title(best).lower()}, a lower hand, at {spell_pay(table.pays(bet)[best])}"
                notes[bet, line] = f"{title(line)} pays less than {lower}."
    return notes


def one_line(text: str) -> str:
    """Without control characters, which a terminal would obey."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text).strip()


def tidy_name(written: str) -> str:
    name = one_line(written)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise EntryError(f"A table needs a name of 1 to {MAX_NAME_LENGTH} characters.", "name")
    return name


def _game_gist(game: str) -> str:
    """The same for a game's ID and for its name on a placard."""
    return slug(game, "").replace("3", "three").replace("4", "four").removesuffix("poker")


def _by_name(data: Mapping[str, Any], known: tuple[str, ...], what: str, *within: str) -> dict[str, Any]:
    """Entries under their proper names, however each was written."""
    entries = {}
    for written, value in data.items():
        if (name := proper_name(written, known)) is None:
            offered = (each for each in known if each != ALL_OTHER)
            raise EntryError(unknown(what, written, offered), *within, written)
        if name in entries:
            raise EntryError(f"{name} is given twice.", *within, written)
        entries[name] = value
    return entries


def _section(form: PayForm, bet: str, data: object) -> dict[str, Pay]:
    """A bet's pays, or none for a side bet that is not offered."""
    lines, ranked = form.sections[bet], bet not in form.unranked
    if not isinstance(data, Mapping) and not _says(_NOT_LISTED, data):
        raise EntryError(f"{bet} must be a section: [{bet}], with its lines below it.", bet)
    rows = data if isinstance(data, Mapping) else {}
    # A placard for several tables has rows that this game lacks, marked N/A.
    rows = {written: value for written, value in rows.items() if not _says(_NOT_LISTED, value)}
    known, what = ((*lines, ALL_OTHER), "hand") if ranked else (lines, "line")
    given = _by_name(rows, known, f"{what} in [{bet}]", bet)
    if ranked:
        given = _listed(bet, lines, given, bet in form.pushed)
    if not given and bet in form.optional:
        return {}
    if not given:
        raise InputError(f"The table needs a [{bet}] section with at least one line.")
    for line, fault in line_faults(form, bet, given).items():
        if line in given:
            raise EntryError(f"{line}: {fault}", bet, line)
        raise EntryError(f"[{bet}] has no {line} line. {fault}", bet)
    return {line: parse_pay(str(given[line]), form.style(bet)) for line in lines if line in given}


def _listed(bet: str, lines: tuple[str, ...], given: dict[str, Any], pushed: bool) -> dict[str, Any]:
    """A ladder's lines, less the rows that only say what happens to any hand that is left off."""
    listed = {
        line: value for line, value in given.items() if pushed or line in OPTIONAL_LINES or not _says(_LOSES, value)
    }
    rest = listed.pop(ALL_OTHER, None)
    if rest is None or (pushed and str(rest).strip().lower() in ("push", "0")):
        return listed
    if lines[-1] not in _CATCH_ALLS:
        fate = "win nothing on this bet" if pushed else "lose"
        raise EntryError(
            f"In [{bet}] all other hands {fate}. Give each hand that pays its own line.", bet, ALL_OTHER
        )
    lowest = max(map(lines.index, listed), default=-1)
    return listed | dict.fromkeys(lines[lowest + 1 :], rest)


def _says(words: re.Pattern[str], value: object) -> bool:
    return isinstance(value, str) and bool(words.fullmatch(value.strip().lower()))


def _rules(form: PayForm, data: object, offered: Container[str]) -> dict[str, RuleValue]:
    if not isinstance(data, Mapping):
        raise EntryError("rules must be a section: [rules], with its settings below it.", "rules")
    given = _by_name(data, tuple(form.rules), "setting in [rules]", "rules")
    values = {name: _rule_value(name, rule, given.get(name, rule.default)) for name, rule in form.rules.items()}
    return {name: values[name] for name, rule in form.rules.items() if not rule.section or rule.section in offered}


def _rule_value(name: str, rule: PayRule, value: object) -> RuleValue:
    """Values are compared as text, so that "6" is 6, but 1 is not true."""
    choices = _YES_OR_NO if isinstance(rule.default, bool) else {str(each).lower(): each for each in rule.allowed}
    chosen = choices.get(str(value).strip().lower().replace("–", "-"))
    if chosen is not None and chosen in rule.allowed:
        return chosen
    spelt = [f'"{each}"' if isinstance(each, str) else str(each).lower() for each in rule.allowed]
    allowed = f"from {spelt[0]} to {spelt[-1]}" if isinstance(rule.allowed, range) else " or ".join(spelt)
    raise EntryError(f"{name} must be {allowed}, not {quoted(value)}.", "rules", name)
