"""Chips, odds and paying; and cash, fills and checking, which come after a game's own lessons."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from casino_trainer.core.chance import Chance
from casino_trainer.core.chips import COLOUR_SETS, payable
from casino_trainer.core.money import EVEN, LOSE, PUSH, Cents, Odds, dollars, payout, spell_odds
from casino_trainer.engine.lesson import PLACARD, Example, Lesson, Picture, Poser, Show, Try, spots
from casino_trainer.engine.quiz import Ask, Problem
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import TAKEN, Panel, SeatView, Spot, TablePart, TableView
from casino_trainer.engine.wagers import Call

_BET: Cents = 10_00
_WAYS = {"take": LOSE, "push": PUSH, "pay": EVEN}
_RULING = Call(
    "bet",
    "Bet",
    tuple(_WAYS),
    labels={"take": "Take", "push": "Push", "pay": "Pay"},
    keys={"take": "T", "push": "P", "pay": "E"},
)
_RESULTS = {"take": "This bet loses", "push": "This bet ties", "pay": "This bet wins"}
_RULES = {"take": "A losing bet is taken.", "push": "A tie is a push.", "pay": "A winning bet is paid."}
_PAYS = Panel("Pays", (("Best result", "20 to 1"), ("Good result", "3 to 1"), ("Fair result", "1 to 1")))
_RACK = (TablePart("rack"),)


def _chips(notice: str, *shown: Spot) -> Picture:
    return lambda rules: TableView("Chips", pots=shown, notice=notice)


def _usual_chips(rules: Rules) -> Sequence[Cents]:
    return [chip for chip in rules.house.rack if chip in (1_00, 5_00, 25_00, 100_00)] or rules.house.rack[:4]


def _rarer_chips(rules: Rules) -> Sequence[Cents]:
    return [chip for chip in rules.house.rack if chip not in _usual_chips(rules)]


def _colours(chips: Callable[[Rules], Sequence[Cents]]) -> Picture:
    def picture(rules: Rules) -> TableView:
        names = COLOUR_SETS[rules.house.chip_colours]
        shown = (Spot(names[c], names[c].capitalize(), c, chips=(c,), show_amount=True) for c in chips(rules))
        return TableView("Chips", pots=tuple(shown), notice="Each colour has one value")

    return picture


def _pile(*chips: Cents, label: str = "Bet", broken_down: bool = False) -> Spot:
    return Spot(label, label, sum(chips), chips=chips, show_amount=True, broken_down=broken_down)


def _bet(odds: Odds | None = None, status: str = "", stake: Cents = _BET) -> Picture:
    """One player's bet, settled at these odds if there are any."""

    def picture(rules: Rules) -> TableView:
        spot = Spot("bet", "Bet", stake)
        if odds is not None:
            note = {LOSE: TAKEN, PUSH: "Push"}.get(odds, "")
            spot = spot._replace(paid=max(0, payout(stake, odds)), note=note)
        return TableView(
            "Paying a bet", seats=(SeatView("Player", spots=(spot,), status=status),), placard=(_PAYS,)
        )

    return picture


def _rule_on(way: str) -> Poser:
    def pose(rules: Rules, chance: Chance) -> Problem:
        view, heading = _bet(status=_RESULTS[way])(rules), f"{_RESULTS[way]}. What do you do?"
        return Problem(heading, view, (Ask("bet", "Bet", way, _RULING),), (_RULES[way],), "", 0)

    return pose


def _pay_at(odds: Odds) -> Poser:
    def pose(rules: Rules, chance: Chance) -> Problem:
        stake = chance.choice((20_00, 30_00, 40_00) if odds.denominator > 1 else (5_00, 15_00, 20_00))
        due, wins = payout(stake, odds), f"wins at {spell_odds(odds)}"
        working = (f"{dollars(stake)} at {spell_odds(odds)} is {dollars(due)}.",)
        view = _bet(status=wins.capitalize(), stake=stake)(rules)
        asks = (Ask("pay", "Pay", due, "cents", pays=True),)
        return Problem(f"This {dollars(stake)} bet {wins}. What do you pay?", view, asks, working, "", 0)

    return pose


def _rounded(rules: Rules) -> TableView:
    exact = 7_50 if payable(7_50, rules.house.rack) != 7_50 else 7_60
    paid = Spot("paid", "Paid", payable(exact, rules.house.rack))
    return TableView("Paying a bet", pots=(paid,), notice=f"{dollars(exact)} is due")


CHIPS = Lesson(
    "foundations/chips",
    "Chips and stacks",
    "What each colour is worth, and how to count and cut them.",
    (
        Show(
            "Chips are the money at a table. Learn these colours first: they are most of what you will handle.",
            _colours(_usual_chips),
            mistakes=("colour_misread",),
        ),
        Show(
            "These come less often. If you forget one, its value is printed on it.",
            _colours(_rarer_chips),
            when=lambda rules: bool(_rarer_chips(rules)),
        ),
        Show(
            "Your chips are in the *rack*. Every win is paid from it, and every losing bet goes into it.",
            _chips("The rack is in front of you"),
            point=_RACK,
            mistakes=("chip_not_in_rack",),
        ),
        Show(
            "To read a *stack*, count its chips and multiply. Four $5 chips are $20.",
            _chips("4 × $5", _pile(*[5_00] * 4)),
            mistakes=("chip_miscounted",),
        ),
        Show(
            "*Prove* a tall stack by cutting it into piles. Piles are five high, or four for $25 and $500 chips.",
            _chips("5 + 5 + 2 chips of $5", _pile(*[5_00] * 12, broken_down=True)),
            mistakes=("pile_miscounted",),
        ),
        Show(
            "You need never count a tall stack by eye. In any question, press ↓ or click it to break it down.",
            _chips("↓ breaks it down", _pile(*[25_00] * 10, broken_down=True)),
            screen_only=True,
        ),
        Try("read_stack", "one_colour", helped=True),
        Show(
            "In a mixed stack, the highest chips are at the bottom. Count a colour at a time, from the highest.",
            Example("three_colours", skill="read_stack"),
            mistakes=("colour_missed",),
            topics=("four_colours", "stack_with_cents"),
        ),
        Try("read_stack", "two_colours"),
        Show(
            "To pay, start with the highest chip that fits. Then work down. "
            "Click a chip in the rack, or press its key.",
            Example("payout_in_hundreds", skill="build_payout"),
            point=_RACK,
            mistakes=("too_many_chips",),
            topics=("payout_in_thousands", "payout_with_cents"),
        ),
        Try("build_payout", "payout_under_100", helped=True),
        Try("build_payout", "payout_under_100"),
    ),
)

ODDS = Lesson(
    "foundations/odds",
    "Take, push or pay",
    "The three things that can happen to a bet, and what odds mean.",
    (
        Show(
            "A player bets by putting chips in a *spot* on the *felt*. Those chips are the *stake*.",
            _bet(),
            point=spots("bet"),
        ),
        Show(
            "If the bet loses, you *take* it. It goes into your rack, for the *house*.",
            _bet(LOSE, "Loses"),
            mistakes=("loser_paid", "loser_left"),
        ),
        Show(
            "If it ties, it is a *push*. Tap the felt, and leave the chips where they are.",
            _bet(PUSH, "Ties"),
            mistakes=("push_paid", "push_taken", "bet_not_returned"),
        ),
        Show(
            "If it wins, you pay beside it. A win as large as the stake is *even money*.",
            _bet(EVEN, "Wins"),
            mistakes=("winner_taken", "winner_unpaid"),
        ),
        Show("To *settle* a bet is to do one of those three.", _bet()),
        Try(_rule_on("take"), helped=True),
        Try(_rule_on("push")),
        Try(_rule_on("pay")),
        Show(
            "*Odds* of 3 to 1 pay three times the stake. "
            "The player keeps the stake too, so it is never part of what you pay.",
            _bet(Fraction(3), "Wins at 3 to 1"),
            mistakes=("for_instead_of_to", "arithmetic"),
        ),
        Show(
            "The odds are in the *pay table*, on the *placard*. "
            "Tables differ, so always read the one in front of you.",
            _bet(Fraction(20), "Best result"),
            point=PLACARD,
            mistakes=("wrong_line", "other_table"),
        ),
        Try(_pay_at(Fraction(3)), helped=True),
        Try(_pay_at(Fraction(5))),
        Show("3 to 2 is the stake, and half of it again.", _bet(Fraction(3, 2), "Wins at 3 to 2")),
        Try(_pay_at(Fraction(3, 2))),
        Show(
            "Never pay more than the house allows. Round down to what the rack can make, and stop at any maximum "
            "payout on the placard.",
            _rounded,
            mistakes=("rounding", "maximum_missed"),
        ),
    ),
)

CASH = Lesson(
    "pit/cash",
    "Cash and change",
    "Sell chips, break large ones, and colour up.",
    (
        Show(
            "A *buy-in* starts on the felt, never in your hand. Spread the notes, and count from the largest down.",
            Example("mixed_notes", skill="buy_in"),
            mistakes=("note_miscounted", "notes_missed", "note_misread"),
        ),
        Try("buy_in", "one_kind_of_note", helped=True),
        Show(
            "A player may ask for some small chips. Cut those first, and make up the rest in large ones.",
            Example("buy_in_with_change", skill="buy_in"),
            mistakes=("change_not_given",),
        ),
        Try("buy_in", "cheque_change"),
        Show(
            "A player who is leaving will *colour up*. Prove their chips, call the amount, and give the fewest "
            "chips.",
            Example("colour_up_two_colours", skill="colour_up"),
            mistakes=("not_coloured_up",),
            topics=("colour_up_three_colours",),
        ),
        Try("colour_up", "colour_up_one_colour", helped=True),
        Try("colour_up", "colour_up_two_colours"),
    ),
)

CHECKING = Lesson(
    "pit/checking",
    "Checking the work",
    "Sign for a fill, and find another dealer's mistake.",
    (
        Show(
            "A *fill* comes with a slip. Sign only if the table, the chips, the total and the signatures are all "
            "right.",
            Example("fill_in_order", skill="check_fill"),
            mistakes=("wrong_fault_named",),
        ),
        Show(
            "Count each colour against its line. If anything differs, do not sign: tell the floor.",
            Example("chips_differ", skill="check_fill"),
            mistakes=("bad_fill_signed",),
        ),
        Try("check_fill", "wrong_table", helped=True),
        Try("check_fill", "unsigned"),
        Try("check_fill", "wrong_total"),
        Show(
            "To check a table, settle each seat in your head. Only then look at what was paid.",
            Example("table_with_an_error", skill="check_table"),
            mistakes=("error_missed", "wrong_seat_blamed"),
        ),
        Try("check_table", "table_with_an_error", helped=True, seats=2),
        Try("check_table", "table_with_no_error", seats=2),
    ),
)
