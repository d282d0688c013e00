"""How people bet at craps: each has a way of playing and a usual bet, and keeps to them from roll to roll."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import lcm

from casino_trainer.core.chance import Chance
from casino_trainer.core.money import Cents
from casino_trainer.engine.house.likely_bets import likely_amount
from casino_trainer.engine.table_rules import Rules
from casino_trainer.games.craps.bets import (
    BOX_NUMBERS,
    CENTRE,
    COMBINATIONS,
    FLAT_OF,
    LINE,
    DiceResult,
    box_of,
    flat_of,
    left_up,
    parts_of,
)
from casino_trainer.games.craps.payouts import DOLLAR, most_odds, proper_unit

type Bets = dict[str, Cents]
type Regular = Sequence[int]  # one of the habits below, and the usual bet

COMES, PLACES, DONT, CROSSES, PROPS = range(5)
_HABITS = (COMES, COMES, PLACES, PLACES, DONT, CROSSES, PROPS)
MOST_BETS = 8
_SHARED_ROOM = 2  # players whose chips fit on a proposition, or on the Big 6 or 8
_IMPROPER_ONE_IN = 8


def newcomers(seats: int, rules: Rules, chance: Chance) -> list[list[int]]:
    habits = chance.sample(_HABITS, seats)
    return [[habit, min(likely_amount(rules.house, chance) for _ in range(3))] for habit in habits]


def sized(bet: str, wanted: Cents, number: int, rules: Rules) -> Cents:
    """The least proper bet from `wanted` up, in chips that the rack has."""
    rack = rules.house.rack
    unit = lcm(proper_unit(bet, number, rules.pays), DOLLAR if rack[0] <= DOLLAR else rack[0])
    return -(-wanted // unit) * unit


def amount_for(
    bet: str, bets: Mapping[str, Cents], usual: Cents, point: int, rules: Rules, chance: Chance
) -> Cents:
    """What a player with this usual bet puts on another."""
    family, number = parts_of(bet)[0], point if bet in LINE else parts_of(bet)[1]
    if flat := flat_of(bet):
        most = most_odds(bet, bets[flat], number, rules.pays)
        return min(sized(bet, bets[flat] * (1 + chance.below(5)), number, rules), most)
    if bet in CENTRE:
        return _allowed(bet, chance.choice((1, 2, 3, 5, 5, 8, 10, 15, 20)) * DOLLAR, number or 7, rules)
    if family in ("buy", "lay"):
        return _allowed(bet, usual * (1 + chance.below(3)), number, rules)
    return _allowed(bet, usual, number, rules) if family == "place" else usual


def _allowed(bet: str, wanted: Cents, number: int, rules: Rules) -> Cents:
    """A proper bet that is within the table's maximum, unless a single unit is over it."""
    unit = sized(bet, 1, number, rules)
    return min(sized(bet, wanted, number, rules), max(unit, rules.house.table_maximum // unit * unit))


def improper(amount: Cents, rules: Rules, chance: Chance) -> Cents:
    """Now and then a bet is in no proper unit, if the rack has the chips for that."""
    odd = DOLLAR * (1 + chance.below(3)) if rules.house.rack[0] <= DOLLAR else 0
    return amount - odd if odd < amount <= rules.house.table_maximum < amount + odd else amount + odd


def next_bets(
    standing: Sequence[Mapping[str, Cents]], point: int, regulars: Sequence[Regular], rules: Rules, chance: Chance
) -> list[Bets]:
    """Each player's bets for the next roll: those that stand, pressed or taken down, and some new ones."""
    every = [{bet: amount for bet, amount in bets.items() if _left_up(bet, chance)} for bets in standing]
    crowd = Counter(map(_room_of, (bet for bets in every for bet in bets)))
    for bets, (habit, usual) in zip(every, regulars, strict=True):
        for bet in _wishes(habit, bets, point, chance):
            shares = _room_of(bet)
            if bet in bets or len(bets) >= MOST_BETS or (shares and crowd[shares] >= _SHARED_ROOM):
                continue
            amount = amount_for(bet, bets, usual, point, rules, chance)
            odd = (parts_of(bet)[0] in ("place", "buy") or bet in COMBINATIONS) and chance.one_in(_IMPROPER_ONE_IN)
            bets[bet] = improper(amount, rules, chance) if odd else amount
            crowd[shares] += 1
    return every


def table_at(point: int, regulars: Sequence[Regular], rules: Rules, chance: Chance) -> list[Bets]:
    """The bets of a shooter's turn that has run for a while, and has come to this point, or to a come-out."""
    made = point or chance.choice(BOX_NUMBERS)
    others = [number for number in BOX_NUMBERS if number != made]
    rolls = [made, *(chance.choice(others) for _ in range(chance.below(4))), *([] if point else [made])]
    now, every = 0, next_bets([{} for _ in regulars], 0, regulars, rules, chance)
    for total in rolls if point or not chance.one_in(3) else ():
        throw = DiceResult(total, False, now)
        now = throw.next_point
        every = next_bets([left_up(bets, throw) for bets in every], now, regulars, rules, chance)
    return every


def without_crowding(every: Sequence[Bets], seat: int) -> list[Bets]:
    """Those who share a full place with this seat leave it."""
    crowd, table = Counter(map(_room_of, every[seat])), []
    for number, bets in enumerate(every):
        kept = {bet: bets[bet] for bet in bets if not _room_of(bet) or crowd[_room_of(bet)] < _SHARED_ROOM}
        table.append(bets if number == seat else kept)
        crowd.update(() if number == seat else map(_room_of, kept))
    return table


def _room_of(bet: str) -> str:
    """The place that a bet shares with other players' bets. Empty where each has a slot."""
    return box_of(bet) if bet in CENTRE or bet.startswith("big") else ""


def _left_up(bet: str, chance: Chance) -> bool:
    return not ((_room_of(bet) or bet == "field") and chance.one_in(3))


def _wishes(habit: int, bets: Mapping[str, Cents], point: int, chance: Chance) -> list[str]:
    if not point:
        wishes = ["dont_pass" if habit == DONT else "pass"]
        if habit == PROPS or chance.one_in(5):
            wishes.append(chance.choice((*COMBINATIONS, "c_and_e", "horn", "any_craps", "eleven")))
        return wishes
    backed = (f"{family}_odds_{number}" if number else f"{family}_odds" for family, number in map(parts_of, bets))
    wishes = [bet for bet in backed if parts_of(bet)[0] in FLAT_OF and flat_of(bet) not in ("come", "dont_come")]
    free = [n for n in BOX_NUMBERS if n != point and f"place_{n}" not in bets and f"buy_{n}" not in bets]
    travelled = sum(parts_of(bet)[0] in ("come", "dont_come") for bet in bets)
    if habit == COMES and travelled < 3:
        wishes.append("come")
    elif habit == PLACES:
        bought = chance.one_in(2)
        chosen = (n for n in free if n in (6, 8) or chance.one_in(3))
        wishes += [f"buy_{n}" if bought and n in (4, 10) else f"place_{n}" for n in chosen]
    elif habit == DONT:
        behind = [n for n in free if f"dont_come_{n}" not in bets]
        lays = behind and chance.one_in(3) and not any(bet.startswith("lay") for bet in bets)
        wishes += [f"lay_{chance.choice(behind)}"] if lays else ["dont_come"] if travelled < 2 else []
    elif habit == CROSSES:
        wishes += ["field", *(f"place_{n}" for n in free if n in (5, 6, 8))]
    elif habit == PROPS:
        wishes += [*chance.sample(CENTRE[:4], 2), chance.choice((*CENTRE[4:], "big_6", "big_8", "field"))]
    if chance.one_in(5):
        wishes.append(chance.choice(("field", "field", *CENTRE[:4])))
    return wishes
