"""Everything that a line of the strategy card may say, and which plays each saying covers."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from casino_trainer.core.cards import DECK, RANKS
from casino_trainer.engine.paytable import title
from casino_trainer.games.double_draw.draws.deck_views import (
    ACE_TYPE,
    DRAWN,
    FIRST_DRAWING,
    JOKER_TYPE,
    deck_views,
    matches,
    rank_bits,
    straights,
)
from casino_trainer.games.double_draw.draws.multisets import Array
from casino_trainer.games.double_draw.draws.pays import ENDINGS, LOSS

SECTIONS = ("First draw", "Second draw")
_JOKERS = (
    "Play the first line that fits. A joker counts as an ace in pairs and sets, and as any card of a straight or a "
    "flush."
)
_FIRST_TIES = (
    "If a line fits in two ways, keep jokers, then the cards that fit the most straights, then the highest cards."
)
_SECOND_DRAW = (
    "Second draw: keep four cards that fit the line. An out is a card that would lift them to a better, winning "
    "hand: count the jokers, but no card that you have thrown or are throwing. If a line fits in two ways, keep "
    "the most outs to a straight flush or royal, then the most outs in all, then the most to the highest hand."
)
NOTES = {
    "full": (
        _JOKERS,
        "First draw: keep only the cards that the line names. Gaps are the ranks missing between your cards, with "
        f"an ace high or low. Gaps, ranges and “ace included” ignore jokers. {_FIRST_TIES}",
        _SECOND_DRAW,
    ),
    "beginner": (
        _JOKERS,
        "First draw: keep only the cards that the line names. Cards are “to a straight” if any one straight "
        f"holds them all, and have “no gap” if their ranks are in a row, jokers aside. {_FIRST_TIES}",
        _SECOND_DRAW,
    ),
}

_NUMBERS = ("no", "one", "two", "three", "four")
_SETS = {6: "Four of a kind", 3: "Three of a kind", 2: "Two pair", 1: "A pair"}
_RANGES = ((2, 13), (3, 13), (3, 12), (4, 12), (4, 11), (5, 11), (5, 10), (6, 9))
_MOST_OUTS = 17  # a player cannot be asked to count more
_ROYAL, _STRAIGHT_FLUSH, _FOUR_OF_A_KIND, _FLUSH, _STRAIGHT = map(
    ENDINGS.index, ("wild_royal_flush", "straight_flush", "four_of_a_kind", "flush", "straight")
)


class CardLines(NamedTuple):
    texts: list[str]  # the simplest first
    fits: Array  # [line, play]
    precedence: Array  # [play] -> from 0; of two plays that one line covers, the higher is made
    made: Array  # [play] -> the ending that the cards kept make already

    def numbered(self, texts: Iterable[str]) -> list[int]:
        return [self.texts.index(text) for text in texts]

    def simple(self) -> CardLines:
        """For a beginner: without the lines that have a range of ranks, or more than one thing to check."""
        kept = [
            line
            for line, text in enumerate(self.texts)
            if not re.search(r"from |at most|left to|(,| with ).*,|^Four.*outs", text)
        ]
        return self._replace(texts=[self.texts[line] for line in kept], fits=self.fits[kept])


class SecondDrawPlays(NamedTuple):
    """A play at the second draw is an outs code after a first draw of a given size."""

    codes: Array  # [play] -> outs code
    ways: Array  # [play, ending]
    offsets: Array  # [cards drawn first] -> its first play; and last, how many plays there are

    def number(self, drawn: int, codes: Array) -> Array:
        first, end = self.offsets[drawn : drawn + 2]
        plays = np.zeros(self.codes.max() + 1, np.uint16)
        plays[self.codes[first:end]] = np.arange(first, end)
        return plays[codes]


@cache
def second_draw_plays() -> SecondDrawPlays:
    codes, ways = zip(*map(deck_views().ways, DRAWN), strict=True)
    return SecondDrawPlays(np.concatenate(codes), np.vstack(ways), np.cumsum([0, *map(len, codes)]))


def first_draw_offsets() -> Array:
    """By cards held, where their plays start. A play is twice its plain set, plus one if the cards share a suit."""
    sizes = [2 * deck_views().plain.sets.size(held) * (5 - held in DRAWN) for held in range(6)]
    return np.cumsum([0, *sizes])


@cache
def first_draw_lines() -> CardLines:
    decks, offsets = deck_views(), first_draw_offsets()
    endings = np.repeat(decks.plain.endings, 2)
    endings[2 * decks.plain_hand[: decks.inside[5]] + 1] = decks.suited.endings[: decks.inside[5]]
    lines, precedence, made = [], np.zeros(offsets[-1], np.int64), np.zeros(offsets[-1], np.int64)
    for held in (5 - drawn for drawn in DRAWN):
        plays = slice(offsets[held], offsets[held + 1])
        cards = np.repeat(decks.plain.sets.cards[held], 2, axis=0)
        suited = np.arange(len(cards)) % 2 == 1
        # Plain sets are numbered by their highest cards.
        precedence[plays] = (cards == JOKER_TYPE).sum(1) << 24 | straights(cards).sum(1) << 16
        precedence[plays] += np.arange(len(cards)) // 2
        made[plays] = endings if held == 5 else _made_by_sets(matches(cards))
        for text, covered in _pat(endings) if held == 5 else (*_sets(cards), *_draws(cards, suited)):
            fits = np.zeros(offsets[-1], bool)
            fits[plays] = covered
            lines.append((text, fits))
    return _distinct(lines, precedence, made)


@cache
def second_draw_lines() -> CardLines:
    codes, ways, _ = second_draw_plays()
    all_outs, matched = deck_views().outs[codes], deck_views().matched[codes]
    drawing, made = codes >= FIRST_DRAWING, _made_by_sets(matched)
    outs = (ways * (np.arange(len(ENDINGS)) < made[:, None])).sum(1)

    lines = [*_pat(np.where(drawing, LOSS, codes)), *((text, matched == n) for n, text in _SETS.items())]
    straight_flush = all_outs[:, 1 : _STRAIGHT_FLUSH + 1].any(1)
    draws = {
        "Four to a royal": all_outs[:, 1 : _ROYAL + 1].any(1),
        "Four to a straight flush": straight_flush,
        "Four to a flush": straight_flush | (all_outs[:, _FLUSH] > 0),
        "Four to a straight": straight_flush | (all_outs[:, _STRAIGHT] > 0),
    }
    wilds = _wilds(deck_views().jokers[codes])
    for (text, covered), (wild, has_wild) in product(draws.items(), wilds.items()):
        lines.append((text + wild, covered & has_wild))
    lines += [
        ("Three aces", (matched == 3) & (all_outs[:, _FOUR_OF_A_KIND] == 3)),
        ("Four aces", all_outs[:, 0] > 0),
    ]
    for text, covered in {"Any four cards": drawing, **draws, _SETS[1]: matched == 1}.items():
        lines += [(f"{text} with {_at_least(n, 'out')}", covered & (outs >= n)) for n in range(1, _MOST_OUTS + 1)]
    for text, lowest in (("Four to a royal", _ROYAL), ("Four to a straight flush", _STRAIGHT_FLUSH)):
        left = ways[:, 1 : lowest + 1].sum(1) * drawing
        for (wild, has_wild), n in product(wilds.items(), range(1, 7)):
            lines.append((f"{text}{wild}, {_at_least(n, 'card')} left to make it", (left >= n) & has_wild))
    keys = np.array([*ways[:, :LOSS].T[::-1], outs, ways[:, 1 : _STRAIGHT_FLUSH + 1].sum(1)])
    by_keys, precedence = np.lexsort(keys), np.empty(len(codes), np.int64)
    precedence[by_keys] = np.diff(keys[:, by_keys], prepend=0).any(0).cumsum()
    return _distinct(lines, precedence, np.where(drawing, made, np.minimum(codes, LOSS)))


def _made_by_sets(matched: Array) -> Array:
    sets = map(ENDINGS.index, ("four_of_a_kind", "three_of_a_kind", "two_pair"))
    return np.select([matched == 6, matched == 3, matched == 2], list(sets), LOSS)


def _pat(endings: Array) -> Iterator[tuple[str, Array]]:
    for ending in range(LOSS):
        yield f"{title(ENDINGS[ending])}{' or better' * (ending > 0)}: stand pat", endings <= ending
    for ending in range(1, LOSS):
        yield f"{title(ENDINGS[ending])}: stand pat", endings == ending


def _sets(cards: Array) -> Iterator[tuple[str, Array]]:
    held, matched = cards.shape[1], matches(cards)
    jokers, aces = (cards == JOKER_TYPE).sum(1), (cards >= ACE_TYPE).sum(1)
    for count in {2: (1,), 3: (3,), 4: (6, 2)}[held]:
        yield _SETS[count], matched == count
    yield "A pair of aces" if held == 2 else f"{_NUMBERS[held].capitalize()} aces", aces == held
    if held == 2:
        yield "Both jokers", jokers == 2
        yield "An ace and a joker", (aces == 2) & (jokers == 1)
    else:
        count = {3: 1, 4: 3}[held]
        beside = (matched == count) & (aces == 1)
        yield f"{_SETS[count]} and a joker", beside & (jokers == 1)
        yield f"{_SETS[count]} and an ace or joker", beside


def _draws(cards: Array, suited: Array) -> Iterator[tuple[str, Array]]:
    held, runs, bits = cards.shape[1], straights(cards), rank_bits(cards)
    jokers, has_ace = (cards == JOKER_TYPE).sum(1), (cards == ACE_TYPE).any(1)
    gaps = np.minimum(_gaps(bits), _gaps((bits << 1 | has_ace) & (1 << JOKER_TYPE) - 1))
    count = _NUMBERS[held].capitalize()
    kinds = {f"{count} to a flush": suited, f"{count} to a royal": suited & runs[:, 0]}
    closeness = {"": runs.any(1), ", no gap": gaps == 0}
    closeness |= {f", at most {_NUMBERS[most]} gap{'s' * (most > 1)}": gaps <= most for most in (1, 2)}
    ranges = {"": True, ", ace included": has_ace}
    for low, high in _RANGES:
        within = (1 << high - RANKS[0] + 1) - (1 << low - RANKS[0])
        low_pip, high_pip = (DECK[4 * (rank - RANKS[0])].pip for rank in (low, high))
        ranges[", no ace" if (low, high) == _RANGES[0] else f", from {low_pip} to {high_pip}"] = bits & ~within == 0
    for (span, spanned), (wild, has_wild) in product(ranges.items(), _wilds(jokers).items()):
        for kind, covered in kinds.items():
            yield kind + wild + span, covered & has_wild & spanned
        for close, is_close in closeness.items():
            covered = runs.any(1) & is_close & has_wild & spanned
            yield f"{count} to a straight{wild}{close}{span}", covered
            yield f"{count} to a straight flush{wild}{close}{span}", covered & suited


def _wilds(jokers: Array) -> dict[str, Array]:
    return {"": jokers >= 0, " with a joker": jokers > 0, " with both jokers": jokers == 2}


def _gaps(bits: Array) -> Array:
    span = np.frexp(bits)[1] - np.frexp(bits & -bits)[1] + (bits > 0)
    gaps: Array = span - np.bitwise_count(bits)
    return gaps


def _at_least(count: int, thing: str) -> str:
    return f"{count} or more {thing}s"


def _distinct(lines: list[tuple[str, Array]], precedence: Array, made: Array) -> CardLines:
    """Of the sayings that cover the same plays, only the shortest is kept."""
    kept: dict[bytes, tuple[str, Array]] = {}
    for text, covered in sorted(lines, key=lambda line: len(line[0])):
        if covered.any():
            kept.setdefault(np.packbits(covered).tobytes(), (text, covered))
    texts, fits = zip(*kept.values(), strict=True)
    return CardLines(
        list(texts), np.array(fits), np.unique(precedence, return_inverse=True)[1], made.astype(np.int8)
    )
