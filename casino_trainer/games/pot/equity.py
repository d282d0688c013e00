"""Each seat's share of a pot with no more betting: exact where the count is small, and otherwise sampled."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import lcm, sqrt
from typing import NamedTuple

import numpy as np

from casino_trainer.core.cards import Cards, cards_in_words, check_one_deck, deck, parse_cards, without
from casino_trainer.core.errors import InputError
from casino_trainer.engine.views import seat_name
from casino_trainer.games.pot.counting import Ints, Stub, ladder, picks_of
from casino_trainer.games.pot.goals import Goal
from casino_trainer.games.pot.options import Setting, chosen
from casino_trainer.games.pot.pot_rules import PotRules
from casino_trainer.games.pot.runouts import BLANK, Sampler, codes_of, count_deals, every_deal

MOST_SEATS = 10
WHOLE = 2 * lcm(*range(1, MOST_SEATS + 1))  # parts of a pot, so that any share is a whole number of them
UNQUALIFIED = -1
# Work is counted in hands ranked. QUICK is about a sixth of a second, and PATIENT a few seconds.
QUICK, PATIENT = 24_000_000, 400_000_000
_HANDLING = 10  # the work of laying out one seat's cards, beside ranking them
_MOST_SAMPLED = 100_000


class Equity(NamedTuple):
    shares: tuple[Fraction, ...]  # short of 1 in all by the chance that nobody qualifies
    errors: tuple[float, ...]  # one standard error each; 0 when exact
    whole_pots: tuple[Fraction, ...]  # the chance of winning it all
    deals: int  # counted or sampled
    exact: bool
    finishes: Mapping[str, tuple[Fraction, ...]] = {}  # each kind of hand, the best first, and each seat's chance

    @property
    def carried(self) -> Fraction:
        return 1 - sum(self.shares, Fraction())

    @property
    def accuracy(self) -> str:
        if self.exact:
            return f"Exact, over all {self.deals:,} ways that the cards can fall." if self.deals > 1 else "Exact."
        return f"Estimated from {self.deals:,} random deals. Each error is two standard errors."

    def to_data(self) -> dict[str, object]:
        """An exact share is a fraction, and an estimate a decimal."""
        if self.exact:
            return {"shares": list(map(str, self.shares)), "exact": True, "deals": self.deals}
        shares = [f"{float(share):.5f}" for share in self.shares]
        return {"shares": shares, "exact": False, "deals": self.deals, "standard_error": list(self.errors)}


def read_hand(game: PotRules, text: str) -> Cards:
    """The known cards of a hand in which each `?` is a card still to be drawn."""
    known, unknown = parse_cards(text.replace("?", " ")), text.count("?")
    if len(known) + unknown != game.hand_size:
        raise InputError(
            f"A hand has {game.hand_size} cards in {game.name}, not {len(known) + unknown}. "
            "Write one ? for each card still to be drawn."
        )
    return known


def equity(
    game: PotRules,
    hands: Sequence[Cards],
    board: Cards = (),
    dead: Cards = (),
    options: Mapping[str, Setting] | None = None,
    work: int = QUICK,
) -> Equity:
    """Hands and a board that are short are dealt out. `dead` cards cannot come. The cards speak."""
    if not 2 <= len(hands) <= MOST_SEATS:
        raise InputError(f"Give the hands of 2 to {MOST_SEATS} seats, not {len(hands)}.")
    sizes = [(seat_name(seat), hand, game.hand_size) for seat, hand in enumerate(hands)]
    for name, cards, size in (*sizes, ("The board", board, game.board_size)):
        if len(cards) > size:
            raise InputError(f"{name} has {cards_in_words(size) if size else 'no cards'} in {game.name}.")
    known = (*(card for hand in hands for card in hand), *board, *dead)
    check_one_deck(known, game.jokers)
    stub = Stub(without(deck(game.jokers), known))
    rows = [*(codes_of(hand, game.hand_size) for hand in hands), codes_of(board, game.board_size)]
    if not count_deals(len(stub.cards), rows):
        raise InputError(f"Only {cards_in_words(len(stub.cards))} would be left, too few to deal these hands out.")
    judge = Judge(game, game.goal_for(chosen(game.options, options or {})))
    if counted := judge.counted(stub, rows, work):
        return counted
    count = min(_MOST_SAMPLED, QUICK // 2 // (len(hands) * (judge.work + 6 * _HANDLING)))
    *dealt, boards = Sampler("equity").deals(codes_of(stub.cards), [row[None] for row in rows], count)
    return judge.result([judge.rungs(hand, boards) for hand in dealt], exact=False)


class Judge:
    """Ranks many deals of one game at once."""

    def __init__(self, game: PotRules, goal: Goal) -> None:
        self.game, self.ways = game, goal.ways
        self.ladders = [ladder(way.ranking, game.jokers) for way in goal.ways]
        # Of ranking one seat in one deal.
        self.work = sum(
            picks_of(way.from_hole, game.hand_size, game.board_size).shape[1] * rungs.effort
            for way, rungs in zip(self.ways, self.ladders, strict=True)
        )

    def rungs(self, hands: Ints, boards: Ints) -> Ints:
        """A row for each way, with each deal's rung, or UNQUALIFIED."""
        rows = []
        for way, rungs in zip(self.ways, self.ladders, strict=True):
            found = rungs.best_of_codes(way, hands.shape[1], np.hstack([hands, boards]) if way.from_hole else hands)
            rows.append(np.where(found < rungs.qualifying(way), UNQUALIFIED, found) if way.qualifier else found)
        return np.array(rows, np.int16)

    def counted(self, stub: Stub, rows: Sequence[Ints], work: int) -> Equity | None:
        """The exact shares of these hands, with the board last. None if that would take more work than this."""
        *hands, board = rows
        cost = len(hands) * (self.work + _HANDLING)
        if 0 < count_deals(len(stub.cards), rows) * cost <= work:
            *dealt, boards = every_deal(codes_of(stub.cards), rows)
            return self.result([self.rungs(hand, boards) for hand in dealt], exact=True)
        before_the_flop = len(board) == 5 and (board == BLANK).all() and count_deals(len(stub.cards), hands) == 1
        if before_the_flop:
            boards, ways = stub.boards(
                [np.bincount(hand % 4, minlength=4) for hand in hands], self._least_from_hole
            )
            if len(ways) * cost <= 2 * work:  # these deals take no laying out
                rungs = [self.rungs(np.tile(hand.astype(np.int8), (len(ways), 1)), boards) for hand in hands]
                return self.result(rungs, exact=True, ways=ways)
        return None

    def result(self, seats: Sequence[Ints], *, exact: bool, ways: Ints | None = None) -> Equity:
        """From each seat's `rungs`. The finishes are those of the first way."""
        found, rungs = tally(divide(seats), exact=exact, ways=ways), self.ladders[0]
        lines = {"does_not_qualify": UNQUALIFIED, **rungs.lines}
        starts = [rung - UNQUALIFIED for rung in lines.values()]
        counts = [
            np.add.reduceat(np.bincount(own[0] - UNQUALIFIED, ways, len(rungs.values) + 1), starts) for own in seats
        ]
        finishes = {
            line: tuple(Fraction(int(count), found.deals) for count in row)
            for line, row in reversed(list(zip(lines, np.transpose(counts), strict=True)))
            if row.any()
        }
        return found._replace(finishes=finishes)

    @property
    def _least_from_hole(self) -> int:
        return min(count for way in self.ways for count in way.from_hole)


def divide(seats: Sequence[Ints]) -> Ints:
    """From each seat's `Judge.rungs`, a row a seat of the parts of WHOLE that it wins in each deal."""
    rungs = np.array(seats)
    best = rungs.max(axis=0)
    claimed = best != UNQUALIFIED
    wins = rungs == best
    sharers = wins.sum(axis=0, dtype=np.int16) * np.maximum(claimed.sum(axis=0, dtype=np.int16), 1)
    return np.asarray((wins * (WHOLE // sharers * claimed)).sum(axis=1, dtype=np.int16))


def tally(parts: Ints, *, exact: bool, ways: Ints | None = None) -> Equity:
    """`ways` is how many deals each column stands for."""
    deals = parts.shape[1] if ways is None else int(ways.sum())

    def mean(row: Ints, unit: int) -> Fraction:
        return Fraction(int(row.sum(dtype=np.int64) if ways is None else row @ ways), deals * unit)

    errors = tuple(0.0 if exact else float(row.std()) / WHOLE / sqrt(deals) for row in parts)
    shares, whole_pots = tuple(mean(row, WHOLE) for row in parts), tuple(mean(row == WHOLE, 1) for row in parts)
    return Equity(shares, errors, whole_pots, deals, exact)
