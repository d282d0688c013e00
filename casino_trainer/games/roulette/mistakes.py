"""What dealers get wrong in roulette: the traps to spin on purpose, and how each is misread."""

from collections.abc import Iterator, Mapping, Sequence

from casino_trainer.core.chance import Chance
from casino_trainer.core.money import EVEN, LOSE, PUSH, Cents, dollars, payout
from casino_trainer.engine.house.game_rules import GameRules
from casino_trainer.engine.house.likely_bets import likely_amount
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.table_rules import House
from casino_trainer.engine.wagers import Misreading, Position
from casino_trainer.games.roulette import pictures, players
from casino_trainer.games.roulette.dealing import where_it_lies
from casino_trainer.games.roulette.numbers import (
    INSIDE,
    KINDS,
    OUTSIDE,
    RIVALS,
    TOP_LINE,
    ZEROS,
    around,
    covers,
    inside_of,
    is_near,
    kind_of,
)

_FULL_PICTURE = 7  # winning places
# What the seat is given: a winning place for each kind that is named, a loser that is `near`, or an outside bet.
TRAPS: Mapping[str, tuple[str, ...]] = {
    "full_picture": ("straight split split split split corner corner corner corner street six_line",),
    "picture_bet": (
        "straight split",
        "straight corner corner",
        "split split corner",
        "straight split split corner corner",
        "straight split street",
        "split corner six_line near",
    ),
    "chips_at_the_zeros": ("zeros split street", "zeros top_line corner straight", "zeros street street split"),
    "straight_up": ("straight near",),
    "splits": ("split", "split split near"),
    "streets": ("street near",),
    "corners": ("corner near", "corner corner corner"),
    "six_lines": ("six_line", "six_line six_line near"),
    "zero_and_the_outside": ("zero even", "zero low", "zero red column1", "zero dozen1 black"),
    "dozen_or_column": ("dozen", "column", "dozen column"),
    "even_money_winner": ("colour", "parity", "half"),
    "near_miss": ("near near near",),
    "losing_bets": ("red", "odd", "dozen2"),
}
_BY_KIND = dict(zip(KINDS, ("straight_up", "splits", "streets", "corners", "", "six_lines"), strict=True))


def topic(game: GameRules, position: Position) -> str:
    number, inside = position.facts["number"], inside_of(position.bets)
    won, outside = around(number, inside), [bet for bet in position.bets if bet in OUTSIDE]
    kinds = {kind_of(bet) for bet in won}
    if any(bet.startswith("0") for bet in won):
        return "chips_at_the_zeros"
    if kinds:
        return (
            "full_picture"
            if len(won) >= _FULL_PICTURE
            else "picture_bet"
            if len(kinds) > 1
            else _BY_KIND[kinds.pop()]
        )
    paid = {kind_of(bet) for bet in outside if covers(bet, number)}
    topics = (
        (number in ZEROS and outside, "zero_and_the_outside"),
        (paid - {"even_money"}, "dozen_or_column"),
        (paid, "even_money_winner"),
        (any(is_near(bet, number) for bet in inside), "near_miss"),
    )
    return next((topic for fits, topic in topics if fits), "losing_bets")


def trapped(
    pattern: str, own: Mapping[str, Cents], value: Cents, places: Sequence[str], house: House, chance: Chance
) -> tuple[str, dict[str, Cents]]:
    """A winning number, and a seat's bets with the pattern's added and no other inside winner."""
    words, zeros = pattern.split(), [zero for zero in ZEROS if zero in places]
    numbers = {"zero": zeros, "zeros": [*zeros, "1", "2", "3"]}.get(words[0]) or [str(n) for n in range(1, 37)]
    number = chance.choice(numbers)
    bets = {bet: amount for bet, amount in own.items() if not covers(bet, number)}
    for word in words:
        if word in OUTSIDE or word in RIVALS:
            bet = next((bet for bet in RIVALS.get(word, ()) if covers(bet, number)), word)
            bets[bet] = players.outside_amount(likely_amount(house, chance), value, house)
            continue
        near = [bet for bet in places if is_near(bet, number) and kind_of(bet) != TOP_LINE]
        fitting = near if word == "near" else [bet for bet in around(number, places) if kind_of(bet) == word]
        if free := [bet for bet in fitting if bet not in bets]:
            bets[chance.choice(free)] = value * players.height(chance)
    return number, bets


def misreadings(game: GameRules, position: Position, table: PayTable) -> Iterator[Misreading]:
    yield from game.worth_naming(position, table, _outside(game, position, table))
    reading, number, value = game.read(position), position.facts["number"], int(position.facts["chip"])
    chips = {bet: amount // value for bet, amount in inside_of(position.bets).items()}
    total = pictures.total_of(pictures.winning_chips(chips, number), table)
    seen = {payout(value, total)}
    slips = [
        (kind, text, payout(value, wrong)) for kind, text, wrong in pictures.wrong_totals(chips, number, table)
    ]
    worth = f"This player's chips are worth {dollars(value)} each."
    slips.insert(0, ("chips_not_money", f"That is the number of chips. {worth}", payout(1_00, total)))
    for other in (5_00, 25_00, 10_00, 2_00):
        slips.append(("chip_value_misread", f"You paid {dollars(other)} a chip. {worth}", payout(other, total)))
    for kind, text, net in slips:
        if net not in seen and net >= 0:
            seen.add(net)
            yield Misreading(kind, text, reading, nets={INSIDE: net or -value * sum(chips.values())})


def _outside(game: GameRules, position: Position, table: PayTable) -> Iterator[Misreading]:
    reading, number = game.read(position), position.facts["number"]
    odds = {bet: pictures.odds_of(bet, table) for bet in position.bets if bet in OUTSIDE}
    if number in ZEROS:
        for wrong in (dict.fromkeys(odds, PUSH), *({bet: each} for bet in odds for each in (odds[bet], PUSH))):
            yield Misreading("zero_misread", where_it_lies(number), reading, wrong)
        halved = table.rules["zero_takes_half"]
        text = f"At this table a zero takes {'only half' if halved else 'the whole'} of an even-money bet."
        even = (bet for bet in odds if kind_of(bet) == "even_money")
        yield Misreading("zero_misread", text, reading, dict.fromkeys(even, LOSE if halved else LOSE / 2))
        return
    for bet, pays in odds.items():
        if covers(bet, number) and kind_of(bet) != "even_money":
            text = f"A {kind_of(bet)} has twelve numbers, and is no even-money bet."
            yield Misreading("twelve_paid_even", text, reading, {bet: EVEN})
        wrong_way = {bet: LOSE if covers(bet, number) else pays}
        yield Misreading("outside_misread", where_it_lies(number), reading, wrong_way)
