"""The Flush and Straight Flush bonuses, which are paid on the player's seven cards alone."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import product
from math import prod

from casino_trainer.core.cards import ACE, RANKS, Card, Cards
from casino_trainer.engine.wagers import Placed, Wager
from casino_trainer.games.high_card_flush.flushes import (
    FLUSH_LINES,
    RUN_LINES,
    FlushLength,
    Run,
    best_flush,
    by_suit,
    longest_run,
    run_line,
)
from casino_trainer.games.side_bets.hand_bet import HandBet
from casino_trainer.games.side_bets.ladders import CardsUsed, PayLadder

_ACE_HIGH = tuple(reversed(RANKS))
_ROUND_THE_CORNER = _ACE_HIGH * 2


def _hands_by_length(size: int, length: Callable[[int], int]) -> Counter[int]:
    """How many hands have each greatest length, given the length in one suit of a set of ranks as bits."""
    suits = Counter((held.bit_count(), length(held)) for held in range(1 << len(RANKS)))
    kinds = [[(long, ways) for (cards, long), ways in suits.items() if cards == count] for count in range(size + 1)]
    hands = Counter[int]()
    for shape in (shape for shape in product(range(size + 1), repeat=4) if sum(shape) == size):
        for chosen in product(*(kinds[count] for count in shape)):
            hands[max(long for long, _ in chosen)] += prod(ways for _, ways in chosen)
    return hands


def _run_in(held: int) -> int:
    with_low_ace = held << 1 | held >> ACE - 2
    return max(map(len, f"{with_low_ace:b}".split("0")))


@cache
def _flushes(size: int) -> Mapping[str, int]:
    hands = _hands_by_length(size, int.bit_count)
    return {FlushLength(length).name.lower(): hands[length] for length in sorted(hands, reverse=True)}


@cache
def _runs(size: int) -> Mapping[str, int]:
    lines = Counter[str]()
    for length, hands in sorted(_hands_by_length(size, _run_in).items(), reverse=True):
        lines[run_line(length)] += hands
    return lines


def mistaken_runs(cards: Cards) -> Iterator[tuple[str, str, Run]]:
    """Each wrong way to look for the straight flush that would find another: its kind, correction and result."""
    run, suits = longest_run(cards), by_suit(cards)
    has = f"These cards make {run}."
    one_suit = tuple(Card(rank, suits[0][0].suit) for rank in {card.rank for card in cards})
    slips = [
        ("low_straight_missed", f"The ace also plays low, below the 2. {has}", longest_run(cards, _ACE_HIGH)),
        ("straight_wrapped", f"The ace is high or low, never both. {has}", longest_run(cards, _ROUND_THE_CORNER)),
        ("other_suit_missed", f"Look in every suit. {has}", longest_run(suits[0])),
        (
            "whole_flush_counted",
            f"Count only the cards that are in a row. {has}",
            Run(suits[0]) if run.pays else run,
        ),
        ("straight_flush_imagined", f"The cards in a row must be of one suit. {has}", longest_run(one_suit)),
        ("straight_flush_missed", f"Three in a row of one suit are enough. {has}", Run(())),
    ]
    return (slip for slip in slips if slip[2].line != run.line)


def _bonus(name: str, label: str, called: str) -> Wager:
    return Wager(name, label, Placed.SIDE, bonus=True, survives_fold=True, long_label=called)


FLUSH_BONUS = HandBet(
    _bonus("flush_bonus", "Flush", "Flush Bonus"),
    PayLadder(FLUSH_LINES, best_flush, _flushes, {}),
    CardsUsed(7),
    lowest="four_card_flush",
    is_the_hand=True,
)
STRAIGHT_FLUSH_BONUS = HandBet(
    _bonus("straight_flush_bonus", "Str Flush", "Straight Flush Bonus"),
    PayLadder(RUN_LINES, longest_run, _runs, {}, mistaken_runs),
    CardsUsed(7),
)
