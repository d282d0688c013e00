"""Roulette, with one zero or two."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from casino_trainer.core.chance import Chance
from casino_trainer.core.chips import STACK_HEIGHT
from casino_trainer.core.errors import InputError, check_keys, quoted, unknown
from casino_trainer.core.money import EVEN, LOSE, Cents, check_cents, dollars, spell_odds
from casino_trainer.engine.acts import Act
from casino_trainer.engine.game import Json
from casino_trainer.engine.house.house_json import table_in
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.layout_views import Marker, PlayerColour, Printing, SharedLayout
from casino_trainer.engine.paytable import PayForm, PayRule, PayTable, title
from casino_trainer.engine.shared_layout.layout_game import LayoutGame
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.wagers import BetResult, Due, Placed, Position, Reading, Settlement, Wager
from casino_trainer.games.roulette import dealing, mistakes, pictures, players
from casino_trainer.games.roulette.numbers import (
    INSIDE,
    KINDS,
    OUTSIDE,
    OUTSIDE_LABELS,
    TOP_LINE,
    ZEROS,
    covers,
    inside_bets,
    inside_label,
    inside_of,
    kind_of,
    pockets,
)

_MINIMUM = "Inside chips count together towards the minimum"
_SECTIONS = {
    INSIDE: tuple(kind for kind in KINDS if kind != TOP_LINE),
    "five_numbers": (TOP_LINE,),
    "outside": ("column", "dozen", "even_money"),
}


class Roulette(LayoutGame):
    id = "roulette"
    name = "Roulette"
    legend = f"A zero loses every outside bet · {_MINIMUM}"
    phases = (dealing.SpinWheel(),)
    tasks, throw_word, main_bet = dealing.TASKS, "Spin", "red"
    pay_form = PayForm(
        id,
        "double-zero",
        _SECTIONS,
        optional=frozenset({"five_numbers"}),
        unranked=frozenset(_SECTIONS),
        rules={
            "zeros": PayRule(2, (1, 2), "Zeros on the wheel"),
            "zero_takes_half": PayRule(False, label="A zero takes only half of an even-money bet"),
        },
    )
    traps, topic, misreadings = mistakes.TRAPS, mistakes.topic, mistakes.misreadings

    @cached_property
    def wagers(self) -> tuple[Wager, ...]:  # type: ignore[override]
        """Each kind of inside bet is a wager for the analysis, and each place on the layout one for the chips."""
        outside = (
            Wager(
                bet, label, Placed.SIDE, long_label=f"{label} bet", alone=True, section="outside", surrenders=even
            )
            for bet, label in OUTSIDE_LABELS.items()
            for even in [kind_of(bet) == "even_money"]
        )
        kinds = (Wager(kind, title(kind), Placed.SIDE, section=pictures.section_of(kind)) for kind in KINDS)
        places = (
            Wager(bet, inside_label(bet), Placed.LATER, section=pictures.section_of(kind_of(bet)), limited=False)
            for bet in dict.fromkeys((*inside_bets(2), *inside_bets(1)))
        )
        return (
            *outside,
            Wager(INSIDE, "Inside", Placed.LATER, long_label="Inside bets", summed=True),
            *kinds,
            *places,
        )

    def rules_card(self) -> Sequence[str]:
        return (
            "The ball lands in one of 36 numbers, or in a zero. Each player has chips of their own colour, whose "
            "value is set when they buy in.",
            "An inside chip wins if it touches the number: a straight is in its box, a split on one of its lines, "
            "a corner where four boxes meet, a street at the end of its row, and a six line between two rows.",
            "The outside bets are red or black, odd or even, low or high, the dozens and the columns. A zero "
            "loses them all, though some tables take only half of an even-money bet.",
            "Mark the number, and clear every loser. Pay the outside bets, each beside itself, from the columns "
            "in. Then add up each player's inside chips and pay one total. Winning chips stay in place.",
        )

    def legend_at(self, table: PayTable) -> str:
        halved = f"A zero takes half of an even-money bet · {_MINIMUM}"
        return halved if table.rules["zero_takes_half"] else self.legend

    def wagers_at(self, table: PayTable) -> tuple[Wager, ...]:
        zeros = _zeros(table)
        lacking = {*inside_bets(3 - zeros), *([TOP_LINE] if zeros == 1 else [])}.difference(inside_bets(zeros))
        return tuple(wager for wager in super().wagers_at(table) if wager.name not in lacking)

    def read(self, position: Position) -> Reading:
        return {"hand": position.facts["number"]}

    def describe(self, position: Position) -> str:
        return dealing.called(position.facts["number"])

    def due(self, bet: str, reading: Reading, table: PayTable) -> Due:
        number, called = reading["hand"], self.wager(bet).called
        if covers(bet, number):
            odds = pictures.odds_of(bet, table)
            return Due(odds, f"{number} wins the {called}, at {spell_odds(odds)}.")
        if number in ZEROS and kind_of(bet) == "even_money" and table.rules["zero_takes_half"]:
            return Due(LOSE / 2, f"A zero takes half of the {called}.")
        return Due(LOSE, f"{'A zero' if number in ZEROS else number} loses the {called}.")

    def as_handled(self, position: Position, exact: Settlement, table: PayTable) -> Settlement:
        """The inside chips are one result: the total that is passed across, with the losers already swept."""
        results, swept = [result for result in exact.results if result.wager.name in OUTSIDE], 0
        if inside := [result for result in exact.results if result.wager.name not in OUTSIDE]:
            results.append(self._inside_total(position, inside, table))
            swept = results[-1].net - sum(result.net for result in inside)
        return Settlement(exact.reading, tuple(sorted(results, key=lambda result: result.odds >= 0)), swept)

    def usual_bets(self, amount: Cents) -> dict[str, Cents]:
        return {self.main_bet: amount}

    def stakes(self, seats: int, rules: Rules, chance: Chance) -> Json:
        values = [players.chip_value(rules.house, chance) for _ in range(seats)]
        return {
            "bets": players.likely_table(values, self._places(rules.pays), rules.house, chance),
            "chips": values,
        }

    def following(self, stakes: Json, rules: Rules) -> Json:
        """A colour keeps its value from spin to spin."""
        if "chips_in_play" not in stakes:
            return stakes
        values = [*stakes["chips_in_play"], *stakes["chips"][len(stakes["chips_in_play"]) :]][: len(stakes["bets"])]
        every = [
            {
                bet: players.outside_amount(amount, value, rules.house) if bet in OUTSIDE else amount // was * value
                for bet, amount in bets.items()
            }
            for bets, was, value in zip(stakes["bets"], stakes["chips"], values, strict=True)
        ]
        return {"bets": every, "chips": values}

    def trap(self, pattern: str, stakes: Json, seat: int, rules: Rules, chance: Chance) -> tuple[Json, list[int]]:
        own, value, places = stakes["bets"][seat], dealing.value_at(stakes, seat), self._places(rules.pays)
        number, bets = mistakes.trapped(pattern, own, value, places, rules.house, chance)
        every = players.making_room(stakes["bets"], seat, bets)
        return {**stakes, "bets": every}, [1 + pockets(_zeros(rules.pays)).index(number)]

    def routine(self, round_: HouseRound) -> list[Act]:
        return dealing.routine(round_)

    def crib(self, table: PayTable) -> Sequence[Sequence[str]]:
        kinds = _SECTIONS[INSIDE]
        odds = (EVEN, *(pictures.odds_of(kind, table) for kind in kinds))
        multiples = ([pictures.figure(count * each) for each in odds] for count in range(1, STACK_HEIGHT + 1))
        return [["Chips", *map(title, kinds)], *multiples]

    def printing(self, table: PayTable) -> Printing:
        from casino_trainer.games.roulette.printing import layout  # not needed until the table is shown

        return layout(_zeros(table))

    def marker_at(self, table: PayTable, number: str) -> Marker | None:
        from casino_trainer.games.roulette.printing import marker_on

        return marker_on(number, _zeros(table)) if number else None

    def layout_for(self, stakes: Json, table: PayTable) -> SharedLayout:
        seats = range(len(stakes["bets"]) if "chips" in stakes else 0)
        colours = (PlayerColour(players.COLOURS[seat], dealing.value_at(stakes, seat)) for seat in seats)
        return SharedLayout(self.printing(table), colours=tuple(colours))

    def settle_line(self, line: Json) -> dict[str, Any]:
        check_keys(line, ("game", "paytable", "number", "bets"))
        table, number, given = table_in(self, line), line.get("number"), line.get("bets")
        wheel = pockets(_zeros(table))
        if (pocket := str(number).strip()) not in wheel:
            zeros = " or ".join(f'"{zero}"' for zero in ZEROS if zero in wheel)
            instead = "" if number is None else f", not {quoted(number)}"
            raise InputError(f'number must be {zeros}, or from "1" to "36"{instead}.')
        if not isinstance(given, Mapping) or not given:
            raise InputError('bets must give each bet in cents, like {"17-20": 500, "red": 1500}.')
        names: dict[str, str] = {}
        for written, amount in given.items():
            check_cents(f"The {quoted(written)} bet", amount, least=0)
            if names.setdefault(self._proper_name(written, table), written) != written:
                raise InputError(f"The {quoted(written)} bet is given twice, with its numbers in another order.")
        bets = {bet: given[written] for bet, written in names.items() if given[written]}
        return self.answer_line({"bets": [bets]}, [1 + wheel.index(pocket)], table, names)

    def _proper_name(self, written: str, table: PayTable) -> str:
        if written in OUTSIDE:
            return written
        numbers = str(written).split("-")
        if not all(number.isascii() and number.isdigit() and len(number) < 3 for number in numbers):
            raise unknown("bet", written, (*OUTSIDE, "17", "17-20"))
        bet = "-".join(sorted(numbers, key=lambda number: (int(number), len(number))))
        if bet not in self._places(table):
            raise InputError(f"The {table.name} layout has no place for a chip on {quoted(written)}.")
        return bet

    def _places(self, table: PayTable) -> Sequence[str]:
        places = inside_bets(_zeros(table))
        return places if "five_numbers" in table.sections else [bet for bet in places if bet.count("-") != 4]

    def _inside_total(self, position: Position, results: Sequence[BetResult], table: PayTable) -> BetResult:
        number, value = position.facts["number"], int(position.facts["chip"])
        stake, wager = sum(result.stake for result in results), self.wager(INSIDE)
        if not (won := [result.net for result in results if result.odds >= 0]):
            reason = f"None of this player's inside chips touches {number}."
            return BetResult(
                wager, stake, LOSE, -stake, reason, working=f"no chip touches {number}, so take them all"
            )
        chips = {bet: amount // value for bet, amount in inside_of(position.bets).items()}
        sum_ = pictures.added_up(pictures.winning_chips(chips, number), table)
        working = f"{sum_}, at {dollars(value)} = {dollars(sum(won))}"
        return BetResult(
            wager, stake, Fraction(sum(won), stake), sum(won), f"On {number}: {working}.", working=working
        )


def _zeros(table: PayTable) -> int:
    return int(table.rules["zeros"])


GAME = Roulette()
