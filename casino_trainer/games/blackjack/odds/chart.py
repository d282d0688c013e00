"""A chart that plays by totals, made for one table's rules, and exactly what it costs against best play."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from casino_trainer.analyzer.arrays import Flags, Floats
from casino_trainer.analyzer.solver import CardPlay, Rule, StrategyCard
from casino_trainer.core.wording import listed
from casino_trainer.engine.game import Action
from casino_trainer.engine.wagers import Position
from casino_trainer.games.blackjack import plays
from casino_trainer.games.blackjack.odds.hand_table import PAIR, SIZE, SOFT, TOTAL, TWO_CARD_21, drawn_out
from casino_trainer.games.blackjack.odds.splits import Strategy
from casino_trainer.games.blackjack.odds.whole_shoe import WholeShoe
from casino_trainer.games.blackjack.totals import is_pair, points, total_of

HARD, SOFT_TOTALS, PAIRS = "Hard totals", "Soft totals", "Pairs"
COLUMNS = (*map(str, range(2, 11)), "A")
_UP_CARDS = (*range(1, 10), 0)  # each column's, as value - 1
# A cell's letters are its plays: the first if the table allows it on that hand, or else the second.
_PLAYS = {"H": plays.HIT, "S": plays.STAND, "D": plays.DOUBLE, "P": plays.SPLIT, "R": plays.SURRENDER}
_FIRST_TOTAL = {HARD: 4, SOFT_TOTALS: 12}


def by_totals(shoe: WholeShoe) -> Strategy:
    """For each total and up card, the play that does best over all the hands that reach it."""
    stand, hit, double, live, _ = shoe.values
    dealt = (shoe.dealt * ~TWO_CARD_21)[:, None] * ~shoe.best.splits
    # A hand that best play never reaches still has a little weight, so that every cell gets a play.
    reached = (drawn_out(dealt, shoe.best.hits & ~shoe.best.doubles) + 1e-6) * shoe.chances[:, None]
    cell = TOTAL * 2 + SOFT

    def gains(gain: Floats, hands: Flags) -> Flags:
        sums = np.zeros((cell.max() + 1, 10))
        np.add.at(sums, cell[hands], (gain * reached)[hands])
        gaining: Flags = (sums[cell] > 0) & hands[:, None]
        return gaining

    hits = gains(hit - stand, SIZE > 1)
    played = np.where(hits, hit, stand)
    doubles = gains(double - played, shoe.may_double)
    played = np.where(doubles, double, played)
    surrenders = gains(-live / 2 - played, (SIZE == 2) & shoe.rules.surrender)
    splits = np.zeros_like(hits)
    splits[PAIR] = shoe.split_values > np.where(surrenders, -live / 2, played)[PAIR]
    return Strategy(hits, doubles, surrenders, splits)


def make_card(shoe: WholeShoe) -> StrategyCard:
    strategy = by_totals(shoe)
    sections = {title: tuple(_total_lines(strategy, title)) for title in _FIRST_TOTAL}
    sections[PAIRS] = tuple(_pair_lines(shoe, strategy))
    used = {cell for lines in sections.values() for line in lines for cell in line.cells}
    key = "; ".join(f"{cell} {_in_words(cell)}" for cell in sorted(used, key=lambda cell: (len(cell), cell)))
    notes = (
        "Find the hand on the left and the dealer's up card along the top. Look for a pair first.",
        f"{key}.",
        "A soft total has an ace that counts 11. Never take insurance or even money.",
        ". ".join(f"{rule}: {value.lower()}" for rule, value in shoe.rules.panel().rows) + ".",
    )
    cost = shoe.analysis().expected - shoe.analysis(strategy).expected
    return StrategyCard(sections, cost, notes, columns=COLUMNS)


def play_by(card: StrategyCard, position: Position) -> CardPlay | None:
    if plays.offers(position):
        return None
    cards, legal = position.hands[position.active], [move.kind for move in plays.plays(position)]
    best, soft = total_of(cards)
    if is_pair(cards) and plays.SPLIT in legal:
        section, place = PAIRS, _UP_CARDS.index(points(cards[0]) - 1)
    else:
        section = SOFT_TOTALS if soft else HARD
        lines = card.sections[section]
        place = next(place for place, line in enumerate(lines) if best <= int(line.condition.split()[-1]))
    line = card.sections[section][place]
    wishes = (_PLAYS[letter] for letter in line.cells[_UP_CARDS.index(points(position.dealer[0]) - 1)].upper())
    return CardPlay(
        section, place + 1, line, (Action(next((kind for kind in wishes if kind in legal), plays.STAND)),)
    )


def _cell(strategy: Strategy, row: int, up: int) -> str:
    otherwise = "H" if strategy.hits[row, up] else "S"
    first = "R" if strategy.surrenders[row, up] else "D" if strategy.doubles[row, up] else ""
    return first + otherwise.lower() if first else otherwise


def _total_lines(strategy: Strategy, title: str) -> Iterator[Rule]:
    """Totals that are played alike share a line."""

    def cells(total: int) -> tuple[str, ...]:
        row = int(np.flatnonzero((total == TOTAL) & ((title == SOFT_TOTALS) == SOFT) & (SIZE == 2))[0])
        return tuple(_cell(strategy, row, up) for up in _UP_CARDS)

    for alike, totals in groupby(range(_FIRST_TOTAL[title], 21), cells):
        first, *more = totals
        yield _line(f"{title.split()[0]} {first}" + (f" to {more[-1]}" if more else ""), alike)


def _pair_lines(shoe: WholeShoe, strategy: Strategy) -> Iterator[Rule]:
    for card, name in zip(_UP_CARDS, COLUMNS, strict=True):
        row, cells = PAIR[card], []
        for up in _UP_CARDS:
            cell = "P" if strategy.splits[row, up] else _cell(strategy, row, up)
            next_best = shoe.split_values[card, up] > max(shoe.values.hit[row, up], shoe.values.stand[row, up])
            cells.append("Rp" if cell[0] == "R" and next_best else cell)
        yield _line(f"{name}-{name}", cells)


def _line(hand: str, cells: Sequence[str]) -> Rule:
    against = {cell: [up for up, other in zip(COLUMNS, cells, strict=True) if other == cell] for cell in cells}
    said = (
        f"{_in_words(cell)}{'' if len(against) == 1 else f' against {listed(ups)}'}"
        for cell, ups in against.items()
    )
    return Rule(f"{hand}: {'; '.join(said)}.", condition=hand, cells=tuple(cells))


def _in_words(cell: str) -> str:
    return ", or if not allowed, ".join(_PLAYS[letter] for letter in cell.upper())
