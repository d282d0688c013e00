"""The deck seen two ways, and what each four-card hold can become. Nothing here depends on the pay table.

Suits matter only when four cards share one. So the game is solved on ranks alone (`DeckViews.plain`), and then
corrected, for each suit, on the hands with at most one card outside it (`DeckViews.suited`).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from casino_trainer.core.cards import JOKER, RANKS, Card
from casino_trainer.games.double_draw.draws.multisets import Array, Multisets
from casino_trainer.games.double_draw.draws.pays import ENDINGS, FOLD_SECOND, LOSS, UNSEEN, ending_of
from casino_trainer.games.double_draw.rules import MOST_DRAWN
from casino_trainer.games.poker.ranking.high import STRAIGHTS

# A plain type is a rank or the joker. A suited type is one of those in the suit, or a rank outside.
ACE_TYPE, JOKER_TYPE, PLAIN_TYPES = 12, 13, 14
PLAIN_COPIES = (4,) * 13 + (2,)
SUITED_COPIES = (1,) * 13 + (2,) + (3,) * 13
DRAWN = range(MOST_DRAWN[0] + 1)
# The first outs codes: standing pat on each ending, then folding. The rest are draws.
FIRST_DRAWING = FOLD_SECOND + 1


@dataclass(frozen=True)
class DeckView:
    """Every hand that one view of the deck tells apart, and the outs code of each play from it."""

    sets: Multisets
    endings: Array  # [hand] -> its ending, which is also the outs code of standing pat
    fours: Array  # [place, hand] -> the four that are held if that card is thrown
    throw_codes: Array  # [place, hand] -> the outs code of that throw, with no other card dead
    dead_steps: Array  # [four, type] -> what a dead card adds to the outs code

    def throws(self, hands: Array, dead: Array) -> Array:
        """[place, n] -> the outs code of each throw from `hands[n]`, with the cards `dead[n]` gone."""
        rows = self.fours.take(hands, 1) * self.dead_steps.shape[1]
        codes = self.throw_codes.take(hands, 1)
        for cards in dead.T:
            codes += self.dead_steps.take(rows + cards)
        return codes

    def pat(self, hands: Array | slice, priority: Array) -> Array:
        """The priority of the better of standing pat and folding."""
        pat: Array = np.maximum(priority.take(self.endings[hands]), priority[FOLD_SECOND])
        return pat

    def best(self, hands: Array, dead: Array, priority: Array) -> Array:
        """The priority of the play that is chosen, given each outs code's."""
        best: Array = np.maximum(priority.take(self.throws(hands, dead)).max(0), self.pat(hands, priority))
        return best


class DeckViews:
    """The `plain` and `suited` views, which share one numbering of outs codes."""

    def __init__(self) -> None:
        plain, suited = Multisets(PLAIN_COPIES, 5), Multisets(SUITED_COPIES, 5, one_from=PLAIN_TYPES)
        # By size, how many suited sets lie wholly in the suit. The rest follow in a block for each outside rank.
        self.inside = [int((cards < PLAIN_TYPES).all(1).sum()) for cards in suited.cards]
        self.plain_hand = plain.find(suited.cards[5] % PLAIN_TYPES)  # [suited hand] -> the plain hand of its ranks
        flush_draws, flushes = self.inside[4:]
        # [hand with four to a flush] -> the throw of its outside card, as a flat index into `plain.fours`.
        hands, outside = self.plain_hand[flushes:], suited.cards[5][flushes:, 4:] % PLAIN_TYPES
        self.outside_throw = (plain.cards[5][hands] == outside).argmax(1) * plain.size(5) + hands

        plain_endings = _endings(plain.cards[5], [0, 1, 2, 3, 0])
        suited_endings = plain_endings[self.plain_hand]
        suited_endings[:flushes] = _endings(suited.cards[5][:flushes], [0] * 5)

        # One row for each plain four and each four to a flush. The other suited fours are as good as plain.
        # `joined` is [four, type] -> the ending if that card is drawn, and `left` the copies of it to be drawn.
        joined = np.full((plain.size(4) + flush_draws, len(SUITED_COPIES)), LOSS)
        left = np.zeros_like(joined)
        to_plain = np.arange(len(SUITED_COPIES)) % PLAIN_TYPES
        joined[:-flush_draws] = np.concatenate((plain_endings, [LOSS]))[plain.grown[4][:-1, to_plain]]
        joined[-flush_draws:] = np.concatenate((suited_endings, [LOSS]))[suited.grown[4][:flush_draws]]
        left[:-flush_draws, :PLAIN_TYPES] = plain.copies - plain.counts[4]
        left[-flush_draws:] = suited.copies - suited.counts[4][:flush_draws]
        ranks = np.vstack([plain.cards[4], suited.cards[4][:flush_draws]])
        first_codes, dead_steps = self._number_outs(joined, left, matches(ranks), (ranks == JOKER_TYPE).sum(1))

        def deck(sets: Multisets, endings: Array, rows: Array) -> DeckView:
            fours, steps = sets.shrunk[5], np.ascontiguousarray(dead_steps[rows, : len(sets.copies)])
            return DeckView(sets, endings, fours, first_codes[rows][fours] + steps[fours, sets.cards[5].T], steps)

        suited_rows = plain.find(suited.cards[4] % PLAIN_TYPES)
        suited_rows[:flush_draws] = plain.size(4) + np.arange(flush_draws)
        self.plain = deck(plain, plain_endings, np.arange(plain.size(4)))
        self.suited = deck(suited, suited_endings, suited_rows)

    def ways(self, drawn: int) -> tuple[Array, Array]:
        """The outs codes that can arise after a first draw of `drawn` cards, and their ways to each ending."""
        unseen, left = UNSEEN - drawn, self._outs_left
        possible = np.flatnonzero((self._dead_outs <= drawn + 1) & (left <= unseen))
        ways = np.zeros((len(possible), len(ENDINGS)), np.int64)
        ways[:, :LOSS] = self.outs[possible] - self._dead[possible]
        ways[:, LOSS] = unseen - left[possible]
        ways[:FIRST_DRAWING] = np.eye(FIRST_DRAWING, len(ENDINGS)) * unseen
        return possible, ways

    def at_best(self, codes: Array, priority: Array) -> Array:
        """The highest priority that each of these plays can have, whichever cards are dead."""
        by_run: Array = np.maximum.reduceat(priority[: len(self.outs)], self._runs)
        return by_run.take(np.searchsorted(self._runs, codes, "right") - 1)

    def _number_outs(self, joined: Array, left: Array, matched: Array, jokers: Array) -> tuple[Array, Array]:
        """Fours with the same winning cards share a run of numbers, with a digit for each ending's dead cards.

        Gives [four] -> its outs code with no card dead, and [four, type] -> what a dead card adds to that.
        """
        outs = np.column_stack([(left * (joined == ending)).sum(1) for ending in range(LOSS)])
        kinds = (outs @ 51 ** np.arange(LOSS) * 7 + matched) * 3 + jokers
        _, examples, kind = np.unique(kinds, return_index=True, return_inverse=True)
        bases = np.minimum(outs[examples], DRAWN[-1] + 1) + 1
        places, lengths = np.cumprod(bases, 1) // bases, bases.prod(1)
        starts = np.cumsum(lengths) - lengths
        owner = np.repeat(np.arange(len(examples)), lengths)
        dead = (np.arange(len(owner)) - starts[owner])[:, None] // places[owner] % bases[owner]
        self._runs = np.append(np.arange(FIRST_DRAWING), starts + FIRST_DRAWING)  # the first outs code of each
        before = ((FIRST_DRAWING, 0), (0, 0))
        self._dead = np.pad(dead, before)  # [outs code, ending] -> how many of its cards are dead
        self.outs = np.pad(outs[examples][owner], before)  # [outs code, ending] -> its cards, before any is dead
        self._dead_outs = self._dead.sum(1)
        self._outs_left = self.outs.sum(1) - self._dead_outs
        self.matched = np.pad(matched[examples][owner], before[0])  # [outs code] -> `matches` of the four held
        self.jokers = np.pad(jokers[examples][owner], before[0])  # [outs code] -> the jokers among them
        dead_steps = np.pad(places, ((0, 0), (0, 1)))[kind[:, None], joined]
        return (starts[kind] + FIRST_DRAWING).astype(np.uint16), dead_steps.astype(np.uint16)


@cache
def deck_views() -> DeckViews:
    return DeckViews()


def matches(types: Array) -> Array:
    """How many pairs of cards match, with jokers as aces: 1 is a pair, 2 two pair, 3 trips and 6 quads."""
    ranks = np.minimum(types, ACE_TYPE)
    matched: Array = ((ranks[:, :, None] == ranks[:, None, :]).sum((1, 2)) - ranks.shape[1]) // 2
    return matched


def plain_type(card: Card) -> int:
    return card.rank - RANKS[0] if card.rank else JOKER_TYPE


def card_of(plain: int, suit: int) -> Card:
    return JOKER if plain == JOKER_TYPE else Card(RANKS[plain], suit)


def suited_types(plain: Array, suits: Array) -> Array:
    """[suit, ...] -> the cards' types as each of the four suits sees them."""
    outside = (suits != np.arange(4).reshape(4, *[1] * suits.ndim)) & (plain != JOKER_TYPE)
    types: Array = plain + np.int8(PLAIN_TYPES) * outside
    return types


def rank_bits(types: Array) -> Array:
    """Which natural ranks are held, a bit for each."""
    bits: Array = np.bitwise_or.reduce(1 << types, axis=1) & (1 << JOKER_TYPE) - 1
    return bits


def straights(types: Array) -> Array:
    """[set, straight] -> whether it holds the natural cards, no two of a rank. The highest is first."""
    runs = np.array([sum(1 << rank - RANKS[0] for rank in run) for run in STRAIGHTS.values()])
    bits = rank_bits(types)
    unpaired = np.bitwise_count(bits) == (types != JOKER_TYPE).sum(1)
    within: Array = (bits[:, None] & ~runs == 0) & unpaired[:, None]
    return within


def _endings(hands: Array, suits: Sequence[int]) -> Array:
    """Ask the ranking code about one hand of each shape. The rest differ only in ranks that no pay line minds."""
    runs = straights(hands)
    aces, jokers = ((hands == kind).sum(1) for kind in (ACE_TYPE, JOKER_TYPE))
    shapes = np.column_stack([matches(hands), aces, jokers, runs.any(1), runs[:, 0]]) @ 16 ** np.arange(5)
    _, examples, shape = np.unique(shapes, return_index=True, return_inverse=True)
    endings = [ending_of(tuple(map(card_of, hand, suits, strict=True))) for hand in hands[examples].tolist()]
    return np.array(endings, np.int16)[shape]
