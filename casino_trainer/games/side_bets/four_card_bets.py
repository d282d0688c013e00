"""The side bets on a player's best four cards."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from casino_trainer.core.cards import ACE, QUEEN, Cards, rank_plural
from casino_trainer.core.money import EVEN, LOSE
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Misreading, Placed, Position, Reading, Settlement, Wager
from casino_trainer.games.poker.four_card.hands import CALLED, FOUR_CARD_LINES, PATTERNS, mistaken_fours
from casino_trainer.games.poker.ranking.four_card import FourCardCategory, FourCardHand, best_four
from casino_trainer.games.side_bets.collected import Progressive
from casino_trainer.games.side_bets.hand_bet import HandBet
from casino_trainer.games.side_bets.ladders import CardsUsed, PayLadder

_CARDS = CardsUsed(5, words="the player's best four cards")


class _OnLine(NamedTuple):
    line: str
    hand: FourCardHand

    def __str__(self) -> str:
        return str(self.hand)


@cache
def _hands(size: int) -> Mapping[FourCardHand, int]:
    from casino_trainer.games.poker.four_card.dealer_hands import how_many  # NumPy is slow to load

    return how_many(size)


class PairsUp(HandBet):
    """Paid from the `least` pair up. Its `pair_lines` are that pair's line and the line of those below it."""

    def __init__(self, wager: Wager, least: int, pair_lines: tuple[str, str]) -> None:
        self.least, self._pair_lines = least, pair_lines
        lines = (*CALLED[:-2], *pair_lines, CALLED[-1])
        ladder = PayLadder(lines, self._on_line, self._counted, PATTERNS)
        super().__init__(wager, ladder, _CARDS, lowest=pair_lines[0], is_the_hand=True)

    def misreadings(self, position: Position, right: Settlement, table: PayTable) -> Iterator[Misreading]:
        hand = best_four(position.hand)
        if hand.category is FourCardCategory.PAIR and (self.wager.survives_fold or not position.folded):
            pays = hand.ranks[0] >= self.least
            kind, text = "pair_line_missed", f"{self.wager.called} starts at a pair of {rank_plural(self.least)}."
            if QUEEN <= hand.ranks[0] < ACE:  # the pairs on which the two bets differ
                whose = "Aces Up's rule, in Four Card Poker" if pays else "Queens Up's rule, in Crazy 4"
                kind, text = "other_games_rule", f"That is {whose}. {text}"
            if self._pair_lines[0] in table.pays(self.name):
                yield Misreading(kind, text, right.reading, {self.name: LOSE if pays else EVEN})
        yield from super().misreadings(position, right, table)

    def _line_in(self, reading: Reading, table: PayTable) -> str:
        line = reading[self.name]
        return line if reading["hand"] == "pair" and line in self._pair_lines else reading["hand"]

    def _line_of(self, hand: FourCardHand) -> str:
        pair = hand.category is FourCardCategory.PAIR
        return self._pair_lines[hand.ranks[0] < self.least] if pair else hand.called

    def _on_line(self, cards: Cards) -> _OnLine:
        hand = best_four(cards)
        return _OnLine(self._line_of(hand), hand)

    def _counted(self, size: int) -> Mapping[str, int]:
        return _by_line(size, self._line_of)


def _by_line(size: int, line_of: Callable[[FourCardHand], str] = lambda hand: hand.line) -> Mapping[str, int]:
    """The best line first."""
    counts = Counter[str]()
    for hand, count in sorted(_hands(size).items(), reverse=True):
        counts[line_of(hand)] += count
    return counts


ACES_UP = PairsUp(
    Wager("aces_up", "Aces Up", Placed.SIDE, bonus=True, survives_fold=True, alone=True),
    ACE,
    ("pair_of_aces", "kings_or_less"),
)
QUEENS_UP = PairsUp(
    Wager("queens_up", "Queens", Placed.SIDE, bonus=True, long_label="Queens Up"),
    QUEEN,
    ("queens_or_better", "jacks_or_less"),
)
FOUR_CARD_PROGRESSIVE = Progressive(
    PayLadder(FOUR_CARD_LINES, best_four, _by_line, PATTERNS, mistaken_fours),
    _CARDS,
    5_000_00,
    lowest="two_pair",
    is_the_hand=True,
    taught=FOUR_CARD_LINES[:4],
)
