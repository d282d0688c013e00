"""The lines of a strategy card. Only three suited cards make a close decision.

High cards in the other suits are cards that the dealer cannot have, so each one lets a lower flush be played.
"""

from typing import NamedTuple

import numpy as np

from casino_trainer.analyzer.arrays import Ints
from casino_trainer.analyzer.solver import Edition, Rule
from casino_trainer.core.cards import JACK, Card, Cards, parse_cards, spell
from casino_trainer.games.high_card_flush.dealer_flushes import Hands, ranks_in, suit_sets
from casino_trainer.games.high_card_flush.flushes import NUMBERS, Flush, best_flush, by_suit, pips

SECTION = "Seven cards"
NOTES = ("Play the first line that fits.", "A high card is a jack, queen, king or ace outside your flush.")
_HIGH_CARDS = range(5)  # how many there may be
_LONG = (
    ("Six or seven suited", 3, "Ks Js 8s 6s 4s 2s 9h"),
    ("Five suited", 2, "Js 8s 6s 4s 2s 9h Kd"),
    ("Four suited", 1, "7s 5s 4s 2s 9h Kd 3c"),
)
_HIGH_EXAMPLES, _LOW_EXAMPLES = parse_cards("Ah Kd Qh Jc"), parse_cards("3c 7h 8d 4c")


class _Condition(NamedTuple):
    """As a rule holds it, it is the count and then the ranks, with spaces between."""

    high_cards: int  # at least
    least: Flush

    def __str__(self) -> str:
        return " ".join(map(str, (self.high_cards, *self.least.ranks)))


def fits(condition: str, hand: Cards) -> bool:
    high_cards, *ranks = map(int, condition.split())
    held = sum(card.rank >= JACK for suit in by_suit(hand)[1:] for card in suit)
    return held >= high_cards and best_flush(hand) >= Flush.of(*ranks)


class ThreeSuited:
    """What raising gains over folding, summed over every deal, by the flush and the high cards beside it."""

    def __init__(self) -> None:
        self._gains = np.zeros((len(suit_sets(3)), len(_HIGH_CARDS)), np.int64)
        # For a fold and then a raise: the most that it gives up in each of those cells, and with what hand.
        self._worst = np.zeros((2, *self._gains.shape), np.int64)
        self._worst_hands: tuple[dict[int, Cards], ...] = ({}, {})

    def add(self, hands: Hands, gains: Ints) -> None:
        others = zip(hands.shape[1:], hands.suits[1:], strict=True)
        high = np.sum([np.bitwise_count(suit_sets(size)[places] >> JACK - 2) for size, places in others], axis=0)
        np.add.at(self._gains, (hands.suits[0], high), gains * hands.ways)
        cells = hands.suits[0] * len(_HIGH_CARDS) + high.astype(np.int64)
        for raises, lost in enumerate((gains, -gains)):
            worst = self._worst[raises].ravel()
            np.maximum.at(worst, cells, lost)
            rows = np.flatnonzero((lost == worst[cells]) & (lost > 0))
            found = zip(cells[rows].tolist(), rows.tolist(), strict=True)
            self._worst_hands[raises].update((cell, hands.cards(row)) for cell, row in dict(found).items())

    def card(self, edition: Edition) -> tuple[list[Rule], int, list[Cards]]:
        """Its lines, what they gain over folding every three suited, and the hands that they play worst."""
        from_here_up = self._gains[::-1].cumsum(axis=0)[::-1]
        if edition == "full":  # a line asks for so many high cards or more, so its flush can only go down
            least = np.minimum.accumulate(from_here_up.argmax(axis=0))
        else:
            least = np.full(len(_HIGH_CARDS), from_here_up.sum(axis=1).argmax())
        rules = [
            Rule(f"{words}: raise {times}×.", example, str(_Condition(0, lowest)), f"raise_{times}x")
            for words, times, example in _LONG
            for lowest in [Flush.of(*range(2, 2 + best_flush(parse_cards(example)).category))]
        ]
        rules += (_raise_with(high, int(least[high])) for high in _HIGH_CARDS if least[high] not in least[:high])
        rules.append(Rule("Anything else: fold.", _example(int(least[0]) - 1, 0), kind="fold"))
        return rules, int(from_here_up[least, _HIGH_CARDS].sum()), self._misplayed(least)

    def _misplayed(self, least: Ints) -> list[Cards]:
        raised = (np.arange(len(self._gains))[:, None] >= least).ravel()
        by_play = enumerate(self._worst_hands)
        return [hand for raises, hands in by_play for cell, hand in hands.items() if raised[cell] == raises]


def _raise_with(high_cards: int, place: int) -> Rule:
    flush = Flush.of(*ranks_in(suit_sets(3)[place]))
    beside = f", with {NUMBERS[high_cards]} high card{'s' if high_cards > 1 else ''}" if high_cards else ""
    text = f"Three suited, {pips(flush.ranks)} or better{beside}: raise 1×."
    return Rule(text, _example(place, high_cards), str(_Condition(high_cards, flush)), "raise_1x")


def _example(place: int, high_cards: int) -> str:
    flush = (Card(rank, 3) for rank in ranks_in(suit_sets(3)[place]))
    return spell((*flush, *_HIGH_EXAMPLES[:high_cards], *_LOW_EXAMPLES[high_cards:]))
