"""How people bet at roulette: each with a colour of their own, a value for its chips, and a habit."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from casino_trainer.core.chance import Chance
from casino_trainer.core.chips import payable
from casino_trainer.core.money import Cents
from casino_trainer.engine.house.likely_bets import likely_amount
from casino_trainer.engine.table_rules import House
from casino_trainer.games.roulette.numbers import OUTSIDE, RIVALS, SIX_LINE, STREET, around, kind_of

type Counts = dict[str, int]  # chips, by place

COLOURS = ("blue", "yellow", "orange", "violet", "tan", "pink")  # no two have one initial
_VALUES = (1_00, 1_00, 1_00, 2_00, 5_00, 5_00, 5_00, 10_00, 25_00)
# These have room for one player's chips: a second stack would hide another bet.
_NARROW = frozenset({"0-1-2", "0-2", "0-00-2", "00-2", "00-2-3", *(f"{n}-{n + 1}" for n in range(1, 36))})


def chip_value(house: House, chance: Chance) -> Cents:
    values = [
        value for value in _VALUES if payable(value, house.rack) == value and 4 * value <= house.table_maximum
    ]
    return chance.choice(values or [max(payable(1_00, house.rack), house.rack[0])])


def outside_amount(amount: Cents, value: Cents, house: House) -> Cents:
    """A whole number of the player's chips, where the limits leave room for that."""
    whole = -(-amount // value) * value
    return whole if whole <= house.table_maximum else amount


def likely_table(values: Sequence[Cents], places: Sequence[str], house: House, chance: Chance) -> list[Counts]:
    """Each player's bets in cents. Somebody who finds a place crowded goes elsewhere."""
    every, crowd = [], Counter[str]()
    for value in values:
        free = [bet for bet in places if crowd[bet] < _room(bet)]
        counts = chance.choice(_HABITS)(free, chance)
        if counts and (short := -(-house.table_minimum // value) - sum(counts.values())) > 0:
            counts[next(iter(counts))] += short  # the inside chips must come to the minimum between them
        crowd.update(counts.keys())
        bets = {bet: count * value for bet, count in counts.items()}
        for rivals in chance.sample(RIVALS.values(), chance.below(2) if counts else 1 + chance.below(3)):
            amount = outside_amount(min(likely_amount(house, chance), 40 * value), value, house)
            bets[chance.choice(rivals)] = max(
                amount, likely_amount(house, chance) if amount < house.table_minimum else 0
            )
        every.append(bets)
    return every


def making_room(every: Sequence[Mapping[str, Cents]], seat: int, bets: Counts) -> list[Counts]:
    """The table with these bets at one seat, and nobody else where that would crowd a place."""
    crowd, table = Counter(bets.keys()), []
    for number, own in enumerate(every):
        kept = {bet: own[bet] for bet in own if bet in OUTSIDE or crowd[bet] < _room(bet)} or dict(own)
        table.append(bets if number == seat else kept)
        crowd.update(() if number == seat else kept.keys())
    return table


def height(chance: Chance) -> int:
    return chance.weighted((1, 2, 3, 4, 5), (10, 5, 2, 1, 1))


def _room(bet: str) -> int:
    return 1 if bet in _NARROW else 2


def _scatters(free: Sequence[str], chance: Chance) -> Counts:
    """A chip here and a chip there, all over the layout."""
    return {bet: 1 + chance.one_in(4) for bet in chance.sample(free, 10 + chance.below(9))}


def _has_favourites(free: Sequence[str], chance: Chance) -> Counts:
    """A few numbers, each with chips all round it."""
    counts = {}
    for number in chance.sample(range(37), 2 + chance.below(3)):
        places, each = [bet for bet in around(str(number), free) if kind_of(bet) != SIX_LINE], height(chance)
        for bet in places:
            if bet == str(number) or not chance.one_in(3):
                counts[bet] = height(chance) if chance.one_in(4) else each
    return counts


def _plays_a_stretch(free: Sequence[str], chance: Chance) -> Counts:
    """The part of the layout that is within reach."""
    first = 1 + 3 * chance.below(9)
    near = [bet for bet in free if first <= int(bet.partition("-")[0]) < first + 12]
    return {bet: height(chance) for bet in chance.sample(near, min(len(near), 8 + chance.below(7)))}


def _plays_the_rows(free: Sequence[str], chance: Chance) -> Counts:
    rows = [bet for bet in free if kind_of(bet) in (STREET, SIX_LINE)]
    return {bet: 1 + height(chance) for bet in chance.sample(rows, min(len(rows), 3 + chance.below(3)))}


def _stays_outside(free: Sequence[str], chance: Chance) -> Counts:
    return {}


_HABITS: tuple[Callable[[Sequence[str], Chance], Counts], ...] = (
    *(_scatters, _has_favourites, _plays_a_stretch) * 2,
    _plays_the_rows,
    _stays_outside,
)
