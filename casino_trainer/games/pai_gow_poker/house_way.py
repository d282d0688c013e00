"""The house way: ten rules, of which the first that fits names the front. The joker counts as an ace in a group."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from casino_trainer.core.cards import ACE, JOKER, KING, QUEEN, Cards, without
from casino_trainer.engine.paytable import PayRule, PayTable
from casino_trainer.engine.wagers import Position
from casino_trainer.games.pai_gow_poker.hands import (
    BACK_SIZE,
    FRONT_SIZE,
    RUNS,
    SetHand,
    holds_a_straight,
    rank_hand,
    ranks_in,
)
from casino_trainer.games.poker.ranking.high import Category, HighHand

RULES = (
    FIVE_ACES := "set_five_aces",
    QUADS_AND_PAIR := "set_four_of_a_kind_and_a_pair",
    QUADS := "set_four_of_a_kind",
    TWO_TRIPS := "set_two_threes_of_a_kind",
    FULL_HOUSE := "set_a_full_house",
    THREE_PAIR := "set_three_pair",
    TWO_PAIR := "set_two_pair",
    STRAIGHT_OR_FLUSH := "set_a_straight_or_flush",
    ONE_GROUP := "set_a_pair_or_three_of_a_kind",
    NO_PAIR := "set_no_pair",
)
BANDS = LOW, MEDIUM, HIGH = "low", "medium", "high"
KEEP, SPLIT = "always", "never"
# By a threshold's setting, the least single with which the group stays together in the back.
LEAST_SINGLE = {KEEP: 2, "with_queen": QUEEN, "with_king": KING, "with_ace": ACE, SPLIT: ACE + 1}
_MADE = (*RUNS, Category.FLUSH)


class HouseWay(NamedTuple):
    """A pay table's [rules]. These defaults are Trump Plaza's."""

    low_up_to: int = 6
    medium_up_to: int = 10
    two_pair_low_low: str = "with_king"
    two_pair_low_medium: str = "with_king"
    two_pair_low_high: str = "with_ace"
    two_pair_medium_medium: str = "with_ace"
    two_pair_medium_high: str = SPLIT
    two_pair_high_high: str = SPLIT
    quads_low: str = KEEP
    quads_medium: str = "with_king"
    quads_high: str = "with_ace"
    wheel_second: bool = True

    def band(self, rank: int) -> str:
        return LOW if rank <= self.low_up_to else MEDIUM if rank <= self.medium_up_to else HIGH

    def threshold(self, *ranks: int) -> str:
        """For four of a kind of one rank, or two pair of two. Aces are always split."""
        bands = "_".join(self.band(rank) for rank in sorted(ranks))
        return SPLIT if ACE in ranks else str(getattr(self, f"{'two_pair' if ranks[1:] else 'quads'}_{bands}"))

    def ranked(self, hand: SetHand) -> tuple[HighHand, HighHand]:
        """The front and the back."""
        return rank_hand(hand.front, False), rank_hand(hand.back, self.wheel_second)


STANDARD = HouseWay()
FORM = {
    "low_up_to": PayRule(STANDARD.low_up_to, range(3, 9), "Low ranks go up to"),
    "medium_up_to": PayRule(STANDARD.medium_up_to, range(9, 12), "Medium ranks go up to (11 is a jack)"),
    **{
        name: PayRule(default, tuple(LEAST_SINGLE), f"Keep {bands.replace('_', '-')} {group}")
        for prefix, group in (("two_pair_", "pairs"), ("quads_", "quads"))
        for name, default in STANDARD._asdict().items()
        if (bands := name.removeprefix(prefix)) != name
    },
    "wheel_second": PayRule(STANDARD.wheel_second, label="A-2-3-4-5 is the second-best straight"),
}


@lru_cache(maxsize=64)
def way_at(table: PayTable) -> HouseWay:
    return HouseWay._make(table.rules[name] for name in HouseWay._fields)


def way_for(position: Position) -> HouseWay:
    return way_at(position.rules.pays) if position.rules else STANDARD


class Groups(NamedTuple):
    """A hand's ranks by how many it has of each, the highest first."""

    singles: tuple[int, ...]
    pairs: tuple[int, ...]
    trips: tuple[int, ...]
    quads: tuple[int, ...]
    fives: tuple[int, ...]

    @classmethod
    def of(cls, ranks: tuple[int, ...]) -> Groups:
        groups: list[tuple[int, ...]] = [()] * 5
        for rank in dict.fromkeys(ranks):
            groups[ranks.count(rank) - 1] += (rank,)
        return cls._make(groups)


@lru_cache(maxsize=64)  # a round asks about each hand several times
def by_house_way(cards: Cards, way: HouseWay) -> tuple[SetHand, str]:
    """The hand as it is set, and the rule that sets it."""
    rule, wanted = _by_groups(ranks_in(cards), way)
    if rule in (ONE_GROUP, NO_PAIR) and (made := _leaving_a_straight_or_flush(cards)):
        rule, choices = STRAIGHT_OR_FLUSH, made
    else:
        choices = [SetHand.of(cards, two) for two in _fronts_of(cards, wanted)]
    return max(choices, key=way.ranked) if choices[1:] else choices[0], rule


def settings(cards: Cards) -> list[SetHand]:
    """All 21 ways to set seven cards, fouls among them."""
    return [SetHand.of(cards, front) for front in combinations(cards, FRONT_SIZE)]


def right_fronts(cards: Cards, way: HouseWay) -> list[Cards]:
    """The house way's front, and then any that differs from it only in suits which change neither hand."""
    right, _ = by_house_way(cards, way)
    fronts = _fronts_of(cards, ranks_in(right.front))
    alike = (two for two in fronts if two == right.front or way.ranked(SetHand.of(cards, two)) == way.ranked(right))
    return list(dict.fromkeys((right.front, *alike)))


def _fronts_of(cards: Cards, ranks: tuple[int, ...]) -> list[Cards]:
    fitting = [card for card in cards if (card[0] or ACE) in ranks]
    return [two for two in combinations(fitting, FRONT_SIZE) if ranks_in(two) == ranks]


@lru_cache(maxsize=4096)
def _by_groups(ranks: tuple[int, ...], way: HouseWay) -> tuple[str, tuple[int, ...]]:
    """The rule and the front's ranks, with straights and flushes left aside."""
    singles, pairs, trips, quads, fives = Groups.of(ranks)

    def kept(*group: int) -> bool:
        return singles[0] >= LEAST_SINGLE[way.threshold(*group)]

    if fives:
        return FIVE_ACES, (KING, KING) if KING in pairs else (ACE, ACE)
    if quads and (pairs or trips):
        return QUADS_AND_PAIR, (pairs or trips) * 2
    if quads:
        return QUADS, singles[:2] if kept(*quads) else quads * 2
    if len(trips) == 2:
        return TWO_TRIPS, trips[:1] * 2
    if trips and pairs:
        return FULL_HOUSE, singles if (pairs, singles) == ((2,), (ACE, KING)) else pairs[:1] * 2
    if len(pairs) == 3:
        return THREE_PAIR, pairs[:1] * 2
    if len(pairs) == 2:
        return TWO_PAIR, singles[:2] if kept(*pairs) else pairs[1:] * 2
    if pairs or trips:
        return ONE_GROUP, (ACE, singles[0]) if trips == (ACE,) else singles[:2]
    return NO_PAIR, singles[1:3]


def _leaving_a_straight_or_flush(cards: Cards) -> list[SetHand]:
    if holds_a_straight(frozenset([card[0] for card in cards])):
        return [each for each in settings(cards) if rank_hand(each.back, False).category in _MADE]
    suits = [card[1] for card in cards]
    longest = max(range(4), key=suits.count)
    suited = [card for card in cards if card[1] in (longest, JOKER.suit)]
    return [SetHand(without(cards, five), five) for five in combinations(suited, BACK_SIZE)]
