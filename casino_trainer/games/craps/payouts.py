"""What each bet at craps pays: exactly, and as a dealer hands it over in whole dollars."""

from fractions import Fraction

from casino_trainer.core.money import EVEN, LOSE, PUSH, Cents, Odds, dollars, payout, spell_odds
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Due
from casino_trainer.games.craps.bets import (
    COMBINATIONS,
    FLAT_OF,
    LINE,
    ONE_ROLL,
    DiceResult,
    Fate,
    fate_of,
    flat_of,
    is_against,
    label_of,
    number_of,
    parts_of,
    true_odds,
)

COMMISSION = Fraction(1, 20)
DOLLAR: Cents = 1_00
PAIRS = ("four_or_ten", "five_or_nine", "six_or_eight")
SECTIONS = {
    "place": PAIRS,
    "field": ("two", "twelve", "other_numbers"),
    "hardways": (PAIRS[0], PAIRS[2]),
    "propositions": ("two_or_twelve", "three_or_eleven", "any_craps", "any_seven"),
}
# The most odds that may be taken, in flat bets, on each of PAIRS.
ODDS_LIMITS = {"3-4-5x": (3, 4, 5), **{f"{times}x": (times,) * 3 for times in (1, 2, 5, 10, 20, 100)}}
ON_A_WIN = ("never", "buys of 4 and 10", "always")
_LINES = {
    "two": "two_or_twelve",
    "twelve": "two_or_twelve",
    "three": "three_or_eleven",
    "eleven": "three_or_eleven",
}


def pair_of(number: int) -> int:
    """Which of PAIRS holds a box number."""
    return 3 - abs(7 - number)


def section_of(bet: str) -> str:
    family = parts_of(bet)[0]
    if bet in ONE_ROLL or bet in COMBINATIONS:
        return "propositions"
    return {"hard": "hardways", "place": "place", "field": "field"}.get(family, "")


def fate_at(bet: str, throw: DiceResult, table: PayTable) -> Fate:
    return fate_of(bet, throw, bool(table.rules["hardways_work_on_the_come_out"]))


def winning_odds(bet: str, throw: DiceResult, table: PayTable) -> Odds:
    """Before any commission. A combination's are what is left once its losing parts are put back up."""
    family, number = parts_of(bet)[0], number_of(bet, throw)
    if parts := COMBINATIONS.get(bet):
        each = (winning_odds(part, throw, table) if throw.total in ONE_ROLL[part] else LOSE for part in parts)
        return sum(each, PUSH) / len(parts)
    if bet in ONE_ROLL:
        return table.odds("propositions", _LINES.get(bet, bet))
    if bet == "field":
        return table.odds("field", {2: "two", 12: "twelve"}.get(throw.total, "other_numbers"))
    if family in ("place", "hard"):
        return table.odds(section_of(bet), PAIRS[pair_of(number)])
    if family in (*FLAT_OF, "buy", "lay"):
        return 1 / true_odds(number) if is_against(bet) else true_odds(number)
    return EVEN


def commission_share(bet: str) -> Fraction:
    """Of the bet's amount: 5% of a buy, or of what a lay would win."""
    family, number = parts_of(bet)
    return COMMISSION if family == "buy" else COMMISSION / true_odds(number) if family == "lay" else PUSH


def pays_first(bet: str, table: PayTable) -> bool:
    """Whether a bet's commission is paid as it is made, and so is lost with it."""
    on_a_win = table.rules["commission_on_a_win"]
    later = on_a_win == "always" or (on_a_win != "never" and bet in ("buy_4", "buy_10"))
    return bool(commission_share(bet)) and not later


def commission_on(bet: str, amount: Cents) -> Cents:
    """Down to a whole dollar, and at least one."""
    share = commission_share(bet)
    return max(DOLLAR, whole_dollars(payout(amount, share))) if share else 0


def whole_dollars(amount: Cents) -> Cents:
    return amount - amount % DOLLAR


def proper_unit(bet: str, number: int, table: PayTable) -> Cents:
    """The least bet that is paid in whole dollars."""
    if bet in COMBINATIONS:
        return len(COMBINATIONS[bet]) * DOLLAR
    if share := commission_share(bet):
        return share.denominator * DOLLAR
    return winning_odds(bet, DiceResult(number, True, number), table).denominator * DOLLAR


def most_odds(bet: str, flat: Cents, number: int, table: PayTable) -> Cents:
    """A Don't player may lay enough to win what the others may take."""
    taken = flat * ODDS_LIMITS[str(table.rules["odds_limit"])][pair_of(number)]
    return payout(taken, true_odds(number)) if is_against(bet) else taken


def exact_due(bet: str, throw: DiceResult, table: PayTable) -> Due:
    """A buy's or lay's commission is outside its amount, and inside its net."""
    fate, share = fate_at(bet, throw, table), commission_share(bet)
    reason = reason_for(bet, throw, table)
    if fate == "wins":
        return Due(
            winning_odds(bet, throw, table) - share, f"{reason} It costs 5% commission." if share else reason
        )
    if fate == "loses" and pays_first(bet, table):
        return Due(LOSE - share, f"{reason} The commission that was paid on it is lost too.")
    return Due(LOSE if fate == "loses" else PUSH, reason)


def handed_over(bet: str, amount: Cents, odds: Odds, table: PayTable) -> Cents:
    """A win at these odds, rounded down, and less any commission that has not been paid."""
    owed = 0 if pays_first(bet, table) else commission_on(bet, amount)
    return max(0, whole_dollars(payout(amount, odds)) - owed)


def working_for(bet: str, amount: Cents, throw: DiceResult, table: PayTable) -> str:
    """How a win is worked out."""
    odds = winning_odds(bet, throw, table)
    exact = payout(amount, odds)
    sum_ = f"{dollars(amount)} at {spell_odds(odds)} = {dollars(exact)}"
    if parts := COMBINATIONS.get(bet):
        won = [part for part in parts if throw.total in ONE_ROLL[part]]
        on_it, pays = amount * len(won) // len(parts), winning_odds(won[0], throw, table)
        less = f"less {dollars(amount - on_it)} to keep the rest up"
        sum_ = f"{dollars(on_it)} at {spell_odds(pays)} = {dollars(payout(on_it, pays))}, {less} = {dollars(exact)}"
    if exact % DOLLAR:
        sum_ += f", down to {dollars(whole_dollars(exact))}"
    if pays_first(bet, table):
        return f"{sum_}; the commission is already paid"
    owed, net = commission_on(bet, amount), handed_over(bet, amount, odds, table)
    return f"{sum_}, less {dollars(owed)} commission = {dollars(net)}" if owed else sum_


def reason_for(bet: str, throw: DiceResult, table: PayTable) -> str:
    name, total, fate = f"the {label_of(bet)}", throw.total, fate_at(bet, throw, table)
    rolled = f"{'An' if total in (8, 11) else 'A'} {total}"
    if parts_of(bet) == ("hard", total):
        rolled = f"A hard {total}" if throw.hard else f"An easy {total}"
    if fate == "wins" and winning_odds(bet, throw, table) <= 0:
        return f"{rolled} wins no more than it takes to keep {name} up."
    if fate == "wins":
        pays = "" if bet in COMBINATIONS else f", at {spell_odds(winning_odds(bet, throw, table))}"
        return f"{rolled} wins {name}{pays}."
    if fate == "off":
        goes = "They go back to the player" if flat_of(bet) else "It stays up"
        return f"On a come-out roll {name} {'are' if flat_of(bet) else 'is'} off. {goes}."
    return {
        "loses": f"{rolled} loses {name}.",
        "barred": f"The 12 is barred, so {name} neither wins nor loses.",
        "waits": f"The point is {total}, and {name} waits." if bet in LINE else f"Move {name} bet to the {total}.",
        "stays": f"{rolled} does not decide {name}.",
    }[fate]
