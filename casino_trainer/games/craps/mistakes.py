"""What dealers get wrong at craps: the traps to roll on purpose, and how each is misread."""

from collections.abc import Iterator, Mapping

from casino_trainer.core.chance import Chance
from casino_trainer.core.money import EVEN, Cents, Odds, dollars, payout, spell_odds
from casino_trainer.engine.house.game_rules import GameRules
from casino_trainer.engine.paytable import PayTable, built_in
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.wagers import Misreading, Position
from casino_trainer.games.craps import payouts, players
from casino_trainer.games.craps.bets import (
    BOX_NUMBERS,
    COMBINATIONS,
    FLAT_OF,
    ONE_ROLL,
    DiceResult,
    flat_of,
    impossible,
    is_against,
    is_off_and_on,
    label_of,
    number_of,
    parts_of,
    true_odds,
)
from casino_trainer.games.craps.dealing import line_call
from casino_trainer.games.craps.payouts import DOLLAR, PAIRS, fate_at, handed_over, pair_of, winning_odds

_BOX = "4,5,6,8,9,10"
# The puck ("off", "on" another number, or "hit"), the rolls to choose from, and the seat's bets. N is the number
# rolled, or with a 7 any other. "h" is the hard way, and "!" a bet that is in no proper unit.
TRAPS: Mapping[str, tuple[str, ...]] = {
    "combination_bet": (
        "on 2,3,11,12 horn",
        "off 2,3,7,11,12 world",
        "off 2,3,11,12 c_and_e",
        "on 2,11,12 horn_high_12",
        "off 3,11 horn_high_11",
        "on 2,12 hi_lo",
        "off 2,3,12 three_way_craps",
    ),
    "one_roll_bet": (
        "on 2 two",
        "off 12 twelve",
        "on 3 three",
        "off 11 eleven",
        "off 2,3 any_craps",
        "off 7 any_seven",
    ),
    "hardway": ("on h4,h6,h8,h10 hard_N",),
    "odds_taken": (f"hit {_BOX} pass pass_odds", f"on {_BOX} come_N come_odds_N"),
    "buy_bet": (f"on {_BOX} buy_N", "on 4,10 buy_N!"),
    "place_bet": (f"on {_BOX} place_N",),
    "odds_laid": ("on 7 dont_pass dont_pass_odds", "on 7 dont_come_N dont_come_odds_N"),
    "lay_bet": ("on 7 lay_N", "off 7 lay_N"),
    "improper_bet": ("on 5,6,8,9 place_N!", "hit 5,6,8,9 pass pass_odds!", "on 2,12 horn!"),
    "off_on_the_come_out": (f"off 7,{_BOX} place_N", f"off 7,7,{_BOX} come_N come_odds_N", f"off 7,{_BOX} buy_N"),
    "twelve_barred": ("off 12 dont_pass", "on 12 dont_come"),
    "off_and_on": (f"on {_BOX} come come_N",),
    "come_bet_moves": (f"on {_BOX} come", f"on {_BOX} dont_come"),
    "come_box_decided": ("on 7,7,11,2,3,12 come", "on 2,3,7,11 dont_come"),
    "easy_way": ("on 4,6,8,10 hard_N",),
    "field_bet": ("on 2,12,2,12,3,4,9,10,11,5,8 field",),
    "seven_out": ("on 7 pass pass_odds place_N", "on 7 pass come_N"),
    "come_out_roll": ("off 2,3,7,11,12,6,9 pass", "off 2,3,7,11 dont_pass"),
    "flat_bets": (f"hit {_BOX} pass", f"hit {_BOX} dont_pass", f"on {_BOX} come_N", "on 6,8 big_N"),
}
_KEPT = 4  # of the seat's own bets, beside a trap's
_WINNERS = {"hard": "hardway", "buy": "buy_bet", "lay": "lay_bet", "place": "place_bet"}


def topic(game: GameRules, position: Position) -> str:
    """By the default table's odds, since a topic means the same at every table."""
    throw, bets, table = DiceResult.of(position.facts), position.bets, built_in(game.pay_form)[0]
    fates = {bet: fate_at(bet, throw, table) for bet in bets}
    won = [bet for bet, fate in fates.items() if fate == "wins"]
    boxed = {fates[bet] for bet in ("come", "dont_come") if bet in bets}
    topics = (
        ("off" in fates.values(), "off_on_the_come_out"),
        ("barred" in fates.values(), "twelve_barred"),
        (is_off_and_on(bets, throw), "off_and_on"),
        (any(payout(bets[bet], winning_odds(bet, throw, table)) % DOLLAR for bet in won), "improper_bet"),
        (any(bet in COMBINATIONS for bet in won), "combination_bet"),
        (any(bet in ONE_ROLL for bet in won), "one_roll_bet"),
        *((any(parts_of(bet)[0] == family for bet in won), name) for family, name in _WINNERS.items()),
        (any(flat_of(bet) and is_against(bet) for bet in won), "odds_laid"),
        (any(map(flat_of, won)), "odds_taken"),
        (fates.get(f"hard_{throw.total}") == "loses", "easy_way"),
        ("waits" in boxed, "come_bet_moves"),
        (bool(boxed), "come_box_decided"),
        (line_call(throw) == "seven_out", "seven_out"),
        ("field" in bets, "field_bet"),
        (not throw.point, "come_out_roll"),
    )
    return next((topic for fits, topic in topics if fits), "flat_bets")


def throw_for(pattern: str, chance: Chance) -> tuple[list[int], int, int]:
    """The dice, the point and the number that N stands for."""
    puck, rolls = pattern.split()[:2]
    roll = chance.choice(rolls.split(","))
    total, hard = int(roll.removeprefix("h")), roll.startswith("h") or roll in ("2", "12")
    first = chance.choice([n for n in range(1, 7) if 1 <= total - n <= 6 and (2 * n == total) == hard])
    number = total if total in BOX_NUMBERS else chance.choice(BOX_NUMBERS)
    point = {"off": 0, "hit": total}.get(puck, chance.choice([n for n in BOX_NUMBERS if n != number]))
    return [first, total - first], point, number


def bets_for(
    pattern: str, own: Mapping[str, Cents], usual: Cents, point: int, number: int, rules: Rules, chance: Chance
) -> dict[str, Cents]:
    """A trap's bets, with some of the seat's own."""
    bets = {bet: own[bet] for bet in list(own)[: chance.below(_KEPT + 1)]}
    if "dont" in pattern:
        bets = {bet: amount for bet, amount in bets.items() if is_against(bet)}
    for word in pattern.replace("N", str(number)).split()[2:]:
        bet = word.removesuffix("!")
        amount = players.amount_for(bet, bets, usual, point, rules, chance)
        bets[bet] = players.improper(amount, rules, chance) if bet != word else amount
    return {bet: amount for bet, amount in bets.items() if not impossible(bet, bets, point)}


def misreadings(game: GameRules, position: Position, table: PayTable) -> Iterator[Misreading]:
    throw = DiceResult.of(position.facts)
    for bet, amount in position.bets.items():
        fate = fate_at(bet, throw, table)
        won = handed_over(bet, amount, winning_odds(bet, throw, table), table) if fate == "wins" else 0
        seen = {-amount if fate == "loses" else won}
        for kind, text, net in slips(bet, amount, throw, table):
            if net not in seen:
                seen.add(net)
                yield Misreading(kind, text, position.facts, nets={bet: net})


def slips(bet: str, amount: Cents, throw: DiceResult, table: PayTable) -> Iterator[tuple[str, str, Cents]]:
    """Each way in which one bet is settled wrongly: its kind, the correction, and the net that it gives."""
    fate, (family, number) = fate_at(bet, throw, table), parts_of(bet)
    if fate == "stays":
        return
    as_a_winner = (
        handed_over(bet, amount, winning_odds(bet, throw, table), table) if bet not in COMBINATIONS else amount
    )
    wrong_ways = (0 if fate in ("wins", "loses") else as_a_winner, as_a_winner if fate == "loses" else -amount)
    if fate == "off":
        yield from (("off_bet_worked", "Look at the puck: this is a come-out roll.", net) for net in wrong_ways)
    elif fate == "barred":
        yield from (("twelve_not_barred", "A Don't wins on a 2 or 3, but not on a 12.", net) for net in wrong_ways)
    elif bet in ("come", "dont_come"):
        text = "A bet in the Come or Don't come box is on its own come-out, whatever the line does."
        yield from (("come_box_misread", text, net) for net in wrong_ways)
    elif number and not throw.point:
        yield "working_bet_left", f"The {label_of(bet)} works on every roll, the come-out too.", 0
    elif family == "hard" and throw.total == number and not throw.hard:
        text = "A hardway needs both dice alike, and loses to its number rolled any other way."
        yield from (("easy_way_missed", text, net) for net in wrong_ways)
    elif bet == "field":
        yield "field_misread", "The Field wins on every number but 5, 6, 7 and 8.", wrong_ways[1]
    if fate == "wins":
        yield from _mispaid(bet, amount, throw, table)


def _mispaid(bet: str, amount: Cents, throw: DiceResult, table: PayTable) -> Iterator[tuple[str, str, Cents]]:
    odds = winning_odds(bet, throw, table)
    exact, fee = payout(amount, odds), payouts.commission_on(bet, amount)
    right = handed_over(bet, amount, odds, table)
    if payouts.pays_first(bet, table):
        yield "commission_taken_twice", "That commission was paid when the bet was made.", right - fee
    elif fee:
        yield "commission_missed", f"This bet pays its {dollars(fee)} commission when it wins.", right + fee
        text = "Commission is 5% of a buy, or of a lay's win, rounded down to a dollar."
        for other in (
            payout(amount, payouts.commission_share(bet)),
            payout(exact, payouts.COMMISSION),
            fee + DOLLAR,
        ):
            yield "commission_wrong", text, right + fee - other
    if odd := exact % DOLLAR:
        for net in (right + odd, right + DOLLAR):
            yield "not_rounded_down", "Craps is paid in whole dollars, rounded down.", net
    for kind, text, wrong in _wrong_odds(bet, throw, table):
        yield kind, text, handed_over(bet, amount, wrong, table)


def _wrong_odds(bet: str, throw: DiceResult, table: PayTable) -> Iterator[tuple[str, str, Odds]]:
    family, number = parts_of(bet)[0], number_of(bet, throw)
    if parts := COMBINATIONS.get(bet):
        won = [part for part in parts if throw.total in ONE_ROLL[part]]
        pays = winning_odds(won[0], throw, table)
        text = "The whole bet stays up, so its losing parts come out of the win."
        yield "losing_parts_not_taken", text, pays * len(won) / len(parts)
        yield (
            "combination_not_split",
            f"The {label_of(bet)} is {len(parts)} equal parts, and not all of them win.",
            pays,
        )
    elif bet == "field":
        yield "field_bonus_missed", "The 2 and the 12 pay more than the rest of the Field.", EVEN
    elif family == "place":
        yield "true_odds_on_a_place_bet", "Those are the true odds. A place bet pays less.", true_odds(number)
    elif family in (*FLAT_OF, "buy", "lay") and is_against(bet):
        yield "odds_upside_down", "A Don't or a lay risks more than it wins.", true_odds(number)
    elif family in (*FLAT_OF, "buy"):
        placed = table.odds("place", PAIRS[pair_of(number)])
        yield "place_odds_paid", "Those are a place bet's odds. This bet gets the true odds.", placed
    if family in FLAT_OF:
        yield "odds_paid_flat", "Only the flat bet is paid even money.", EVEN
    if family in (*FLAT_OF, "place", "buy", "lay", "hard"):
        for other in (4, 6) if family == "hard" else (4, 5, 6):
            twin = f"{family}_{other}" if parts_of(bet)[1] else bet
            odds = winning_odds(twin, DiceResult(other, True, other), table)
            yield (
                "wrong_numbers_odds",
                f"You paid {spell_odds(odds)}, which is for the {other} and {14 - other}.",
                odds,
            )
