"""Roulette's own drills: the outside calls, the multiples, picture bets, and turning a total into stacks."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any

from casino_trainer.core.chance import Chance
from casino_trainer.core.chips import STACK_HEIGHT
from casino_trainer.core.money import Cents, dollars, spell_odds
from casino_trainer.core.shortcuts import shortcut
from casino_trainer.engine.game import Json
from casino_trainer.engine.layout_views import PlayerColour, SharedLayout
from casino_trainer.engine.quiz import Ask, Problem, Quiz
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import SeatView, Spot, TableView, seat_name
from casino_trainer.games.roulette import pictures, players
from casino_trainer.games.roulette.dealing import NEITHER, outside_call, where_it_lies
from casino_trainer.games.roulette.numbers import (
    CORNER,
    RIVALS,
    SIX_LINE,
    SPLIT,
    STRAIGHT,
    STREET,
    ZEROS,
    around,
    inside_bets,
    inside_label,
    is_near,
    kind_of,
    outside_winners,
    pockets,
)
from casino_trainer.games.roulette.rules import GAME

_LETTERS = {"S": STRAIGHT, "P": SPLIT, "T": STREET, "C": CORNER, "L": SIX_LINE}
_PICTURES = {
    "small_picture": ("PC", "PCC", "PPC", "SC", "SCC", "SP", "SPC"),
    "large_picture": ("SCCCC", "SPP", "SPPCC", "PPPPCCCC", "SPPPP", "SPPPPCCCC", "SPPPPCCCCTLL"),
}


def picture_view(rules: Rules, number: str, chips: Mapping[str, int], value: Cents = 1_00) -> TableView:
    """One player's chips around a number from 7 to 30, close up."""
    from casino_trainer.games.roulette.printing import close_up  # not needed at launch

    printing, marker = close_up(number)
    layout = SharedLayout(printing, marker, colours=(PlayerColour(players.COLOURS[0], value),))
    spots = tuple(Spot(bet, inside_label(bet), count * value) for bet, count in chips.items())
    return GAME.empty_table(layout, rules)._replace(seats=(SeatView(seat_name(0), spots=spots),))


def _total(rules: Rules, number: str, chips: Mapping[str, int]) -> int:
    """Part of a chip is not paid."""
    return int(pictures.total_of(pictures.winning_chips(chips, number), rules.pays))


def _place(kind: str, number: str, taken: Mapping[str, int], chance: Chance) -> str:
    return chance.choice(
        [bet for bet in around(number, inside_bets(2)) if kind_of(bet) == kind and bet not in taken]
    )


class OutsideCalls(Quiz):
    skill = "roulette_outside"
    title = "Call the outside"
    blurb = "Say which outside bets a number wins, without the layout."
    pace_ms = 7_000
    topics = ("outside_of_a_low_number", "outside_of_a_high_number")

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        wheel = pockets(int(rules.pays.rules["zeros"]))
        return {"number": chance.choice([n for n in wheel if self.topics[int(n) > 18] == topic])}

    def problem(self, rules: Rules, detail: Json) -> Problem:
        from casino_trainer.games.roulette.printing import wheel_alone  # not needed at launch

        number = detail["number"]
        # The wheel shows the colour.
        calls, winners = (outside_call(name) for name in RIVALS if name != "colour"), outside_winners(number)
        asks = tuple(Ask(call.name, call.label, winners.get(call.name, NEITHER), call) for call in calls)
        working = (where_it_lies(number), "Divide by 3 for the column: 1 over is the 1st, 2 the 2nd, none the 3rd.")
        wheel = SharedLayout(wheel_alone(int(rules.pays.rules["zeros"])), ball=number)
        view = GAME.empty_table(wheel, rules)._replace(seats=(SeatView(seat_name(0)),))
        return Problem(f"Which outside bets win on {number}?", view, asks, working, self.topics[int(number) > 18])

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        return "zero_misread" if detail["number"] in ZEROS else "outside_misread", where_it_lies(detail["number"])


class _ChipTotal(Quiz):
    """`detail`: the `number`, and how many `chips` lie on each place."""

    def problem(self, rules: Rules, detail: Json) -> Problem:
        number, chips = detail["number"], detail["chips"]
        counts = pictures.winning_chips(chips, number)
        ask = Ask("chips", "Chips won", _total(rules, number, chips), "count")
        working = (
            pictures.added_up(counts, rules.pays),
            *self.method(rules, {bet: chips[bet] for bet in around(number, chips)}),
        )
        heading = f"{number} wins. How many chips do you pay?"
        return Problem(heading, picture_view(rules, number, chips), (ask,), working, detail["topic"])

    @abstractmethod
    def method(self, rules: Rules, winners: Mapping[str, int]) -> tuple[str, ...]:
        """A quick way to the total of these counts, by place."""

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        number, chips = detail["number"], detail["chips"]
        total = pictures.added_up(pictures.winning_chips(chips, number), rules.pays)
        for kind, text, wrong in pictures.wrong_totals(chips, number, rules.pays):
            if wrong == answer["chips"]:
                return kind, f"{text} {total}."
        return "arithmetic", f"Take one kind of bet at a time: {total}."


class Multiples(_ChipTotal):
    skill = "roulette_multiples"
    title = "The five tables"
    blurb = "Multiply up to twenty chips by 35, 17, 11, 8 or 5."
    pace_ms = 4_000
    topics = tuple(f"{kind}_multiples" for kind in _LETTERS.values())

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        number = str(7 + chance.below(24))
        place = _place(topic.removesuffix("_multiples"), number, {}, chance)
        return {"number": number, "chips": {place: 2 + chance.below(STACK_HEIGHT - 1)}, "topic": topic}

    def method(self, rules: Rules, winners: Mapping[str, int]) -> tuple[str, ...]:
        (place,) = winners
        odds = pictures.odds_of(place, rules.pays)
        return (shortcut(odds) or f"It pays {spell_odds(odds)}",)


class PictureBets(_ChipTotal):
    skill = "roulette_pictures"
    title = "Picture bets"
    blurb = "Know the usual patterns of chips at a glance, and add up the others."
    pace_ms = 7_000
    topics = (*_PICTURES, "picture_in_layers", "uneven_picture")

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        number = str(8 + 3 * chance.below(8))  # the middle column has room for every picture
        letters = chance.choice(_PICTURES.get(topic) or (*_PICTURES["small_picture"], "SPP", "SPPCC", "SPT", "PCL"))
        layers, chips = 2 + chance.below(4) if topic == "picture_in_layers" else 1, dict[str, int]()
        for letter in letters:
            count = 1 + chance.below(5) if topic == "uneven_picture" else layers
            chips[_place(_LETTERS[letter], number, chips, chance)] = count
        if topic == "uneven_picture":
            near = [bet for bet in inside_bets(2) if is_near(bet, number) and kind_of(bet) in (SPLIT, CORNER)]
            chips |= {bet: players.height(chance) for bet in chance.sample(near, 2)}
        return {"number": number, "chips": chips, "topic": topic}

    def method(self, rules: Rules, winners: Mapping[str, int]) -> tuple[str, ...]:
        """Whole layers of one chip on each place are peeled off, and the rest is added."""
        if (layers := min(winners.values())) < 2:
            return ()
        one = pictures.total_of(dict.fromkeys(winners, 1), rules.pays)
        rest = pictures.total_of(winners, rules.pays) - layers * one
        more = f", and {pictures.figure(rest)} more" if rest else ""
        return (f"Or: one chip on each place pays {pictures.figure(one)}. Take that {layers} times{more}",)


class Conversions(Quiz):
    """`detail`: the `number`, the `chips` on it, a chip's `value`, and the `cash` that is wanted in value chips."""

    skill = "roulette_conversions"
    title = "Stacks and value chips"
    blurb = "Turn a total into stacks of twenty, into money, or into value chips and colour."
    pace_ms = 9_000
    topics = ("total_in_stacks", "total_in_money", "part_in_value_chips")

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        number = str(7 + chance.below(24))
        chips = {_place(kind, number, {}, chance): 1 + chance.below(5) for kind in (STRAIGHT, SPLIT, CORNER)}
        total = _total(rules, number, chips)
        value = chance.choice((2_00, 5_00, 5_00, 10_00, 25_00) if topic == "total_in_money" else (1_00, 2_00, 5_00))
        unit = 100_00 if total * value > 150_00 else 50_00 if value == 2_00 else 25_00
        cash = unit * max(1, (total * value - 1) // unit - chance.below(2)) if topic == self.topics[2] else 0
        cash = cash if cash <= total * value else 0  # a table of one's own may pay very little
        return {"number": number, "chips": chips, "value": value, "cash": cash, "topic": topic}

    def problem(self, rules: Rules, detail: Json) -> Problem:
        number, chips, value, cash, topic = (detail[name] for name in ("number", "chips", "value", "cash", "topic"))
        total, view = _total(rules, number, chips), picture_view(rules, number, chips, value)
        won = f"{total} chips at {dollars(value)}"
        stacks, odd = divmod(total - cash // value, STACK_HEIGHT)
        cut = f"{total - cash // value} chips = {stacks} × {STACK_HEIGHT} + {odd}"
        if topic == "total_in_money":
            money = (
                f"{stacks} × {dollars(STACK_HEIGHT * value)} + {odd} × {dollars(value)} = {dollars(total * value)}"
            )
            ask = Ask("money", "Worth", total * value, "cents", pays=True)
            return Problem(f"{won}. What is that worth?", view, (ask,), (cut, money), topic)
        asks = (Ask("stacks", "Full stacks", stacks, "count"), Ask("odd", "Odd chips", odd, "count"))
        if not cash:
            return Problem(f"{won}. Cut them into full stacks and odd chips", view, asks, (cut,), topic)
        less = f"{dollars(cash)} is {cash // value} chips, and {total} - {cash // value} = {total - cash // value}"
        heading = f"{won}. Pay {dollars(cash)} of it in value chips. What is left to pay in colour?"
        return Problem(heading, view, asks, (less, cut), topic)

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        total, value, cash = _total(rules, detail["number"], detail["chips"]), detail["value"], detail["cash"]
        working = f"{'. '.join(self.problem(rules, detail).working)}."
        if "money" in answer:
            each, over = divmod(answer["money"], total or 1)
            if not over and each:
                return "chip_value_misread", f"You paid {dollars(each)} a chip, not {dollars(value)}. {working}"
            return "arithmetic", working
        given, due = answer["stacks"] * STACK_HEIGHT + answer["odd"], total - cash // value
        if given == due:
            return "stacks_miscut", f"The total is right, but every twenty makes a full stack. {working}"
        if cash and given in (total, total - cash // 100):
            return "value_chips_miscounted", f"Take off what the value chips are worth in colour. {working}"
        return "stacks_miscut", f"That is {given} chips. {working}"


QUIZZES = (OutsideCalls(), Multiples(), PictureBets(), Conversions())
