"""Adding up one player's winning inside chips, and the ways in which that total goes wrong."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from casino_trainer.core.money import Odds
from casino_trainer.engine.paytable import PayTable
from casino_trainer.games.roulette.numbers import KINDS, OUTSIDE, TOP_LINE, covers, inside_label, is_near, kind_of

_LIES = {
    "straight": "inside one number",
    "split": "on the line between two numbers",
    "street": "on three numbers",
    "corner": "where four numbers meet",
    "top_line": "on both zeros and the first row",
    "six_line": "at the end of the line between two rows",
}


class WrongTotal(NamedTuple):
    kind: str
    text: str
    chips: Fraction


def section_of(line: str) -> str:
    return "five_numbers" if line == TOP_LINE else "inside" if line in KINDS else "outside"


def odds_of(bet: str, table: PayTable) -> Odds:
    """For a place on the layout, or a kind of inside bet."""
    line = kind_of(bet) if bet in OUTSIDE or bet[0].isdigit() else bet
    return table.odds(section_of(line), line)


def figure(chips: Fraction) -> str:
    return f"{chips.numerator:,}" if chips.denominator == 1 else f"{float(chips):,.2f}"


def spoken_kind(kind: str) -> str:
    return kind.replace("_", " ")


def winning_chips(chips: Mapping[str, int], number: str) -> dict[str, int]:
    """How many chips win on each kind of bet, the longest odds first."""
    counts = Counter[str]()
    for bet, count in chips.items():
        if covers(bet, number):
            counts[kind_of(bet)] += count
    return {kind: counts[kind] for kind in KINDS if counts[kind]}


def total_of(counts: Mapping[str, int], table: PayTable) -> Fraction:
    return sum((count * odds_of(kind, table) for kind, count in counts.items()), Fraction())


def added_up(counts: Mapping[str, int], table: PayTable) -> str:
    """`1 straight (35) + 3 splits (51) = 86 chips`, or `3 splits × 17 = 51 chips`."""
    parts = []
    for kind, count in counts.items():
        odds = odds_of(kind, table)
        worth = f"({figure(count * odds)})" if len(counts) > 1 else f"× {figure(odds)}"
        parts.append(f"{count} {spoken_kind(kind)}{'s' if count > 1 else ''} {worth}")
    return f"{' + '.join(parts)} = {figure(total_of(counts, table))} chips"


def wrong_totals(chips: Mapping[str, int], number: str, table: PayTable) -> Iterator[WrongTotal]:
    """Each single slip in reading these chips, the likeliest first. `chips` are counts, by place."""
    counts = winning_chips(chips, number)
    total, winners = total_of(counts, table), {bet: n for bet, n in chips.items() if covers(bet, number)}
    for bet, count in winners.items():
        text = f"You missed the {_chips(count)} on the {_named(bet)}."
        if sum(kind_of(other) == kind_of(bet) and n == count for other, n in winners.items()) > 1:
            text = f"You missed a {spoken_kind(kind_of(bet))} with {_chips(count)}, such as {bet}."
        yield WrongTotal("chip_missed", text, total - count * odds_of(bet, table))
    for bet, count in chips.items():
        if is_near(bet, number):
            text = f"You paid the {_named(bet)}, which does not touch {number}."
            yield WrongTotal("losing_chip_paid", text, total + count * odds_of(bet, table))
    if counts:
        text = "The winning chips stay on the layout, and are no part of the payout."
        yield WrongTotal("winning_chips_added", text, total + sum(counts.values()))
    for kind, count in counts.items():
        odds, name = odds_of(kind, table), spoken_kind(kind)
        for way, word in ((1, "many"), (-1, "few")):
            text = f"That is one {name} chip too {word}: there {'are' if count > 1 else 'is'} {count}."
            yield WrongTotal("chips_miscounted", text, total + way * odds)
    for bet, count in winners.items():
        kind, odds = kind_of(bet), odds_of(bet, table)
        for other in (other for other in KINDS if other not in (kind, TOP_LINE)):
            text = (
                f"You paid the {_named(bet)} as a {spoken_kind(other)}. "
                f"It lies {_LIES[kind]}, and pays {figure(odds)}."
            )
            yield WrongTotal("place_misread", text, total + count * (odds_of(other, table) - odds))
    for kind, count in counts.items():
        odds = odds_of(kind, table)
        for error in (count, -count, 10, -10) if count > 1 else ():
            right, given = figure(count * odds), figure(count * odds + error)
            text = f"{count} × {figure(odds)} is {right}, and your total fits {given}."
            yield WrongTotal("multiple_wrong", text, total + error)


def _chips(count: int) -> str:
    return "1 chip" if count == 1 else f"{count} chips"


def _named(bet: str) -> str:
    return inside_label(bet).lower()
