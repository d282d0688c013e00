"""What wins a pot, and what may open one."""

from typing import Literal, NamedTuple

from casino_trainer.core.cards import ACE, JACK, KING, QUEEN, Cards, rank_name, rank_plural
from casino_trainer.games.poker.ranking.high import Category, HighHand
from casino_trainer.games.poker.ranking.low import ace_to_five
from casino_trainer.games.poker.ranking.systems import ACE_TO_FIVE, HIGH, Ranking, Value, with_board


class Qualifier(NamedTuple):
    least: Value
    words: str
    brief: str  # for the placard


class HandRead(NamedTuple):
    """A hand read one way."""

    value: Value
    cards: Cards  # those that play
    qualifies: bool

    def __str__(self) -> str:
        return str(self.value)


class Way(NamedTuple):
    """One way to win: the whole pot, or half of it."""

    name: str
    ranking: Ranking
    qualifier: Qualifier | None = None
    from_hole: tuple[int, ...] = ()  # how many hole cards may play with the board; none means the hole cards alone

    @property
    def brief(self) -> str:
        if self.qualifier:
            return self.qualifier.brief
        if self.takes_any_five:
            return "Any five cards"
        if self.from_hole:
            return f"{' or '.join(map(str, self.from_hole))} from the hand"
        return self.ranking.brief

    @property
    def takes_any_five(self) -> bool:
        """Whether even the board alone may play."""
        return 0 in self.from_hole

    def read(self, hole: Cards, board: Cards = ()) -> HandRead:
        cards = hole
        if self.from_hole and board:
            cards = max(with_board(hole, board, self.from_hole), key=self.ranking, default=hole)
        value = self.ranking(cards)
        return HandRead(value, self.ranking.playing(cards), self.qualifies(value))

    def qualifies(self, value: Value) -> bool:
        return self.qualifier is None or value >= self.qualifier.least


class Goal(NamedTuple):
    ways: tuple[Way, ...]  # one, or two halves of which the first takes the odd chip
    match: Literal["", "pot", "winner"] = ""  # losers at a showdown match the pot, and who gets that money
    ghost: bool = False  # a lone player must beat a hand that belongs to nobody
    points: bool = False  # played for a point, with no money

    def qualifies(self, hole: Cards, board: Cards = ()) -> bool:
        return any(way.read(hole, board).qualifies for way in self.ways)

    def with_low(self) -> Goal:
        """The same game played high-low."""
        high = self.ways[0]
        return self._replace(ways=(high, Way("low", ACE_TO_FIVE, from_hole=high.from_hole)))


def best(ranking: Ranking, qualifier: Qualifier | None = None, from_hole: tuple[int, ...] = ()) -> Goal:
    return Goal((Way("low" if ranking.low else "high", ranking, qualifier, from_hole),))


def high_low(high: Qualifier | None = None, low: Qualifier | None = None) -> Goal:
    return Goal((Way("high", HIGH, high), Way("low", ACE_TO_FIVE, low)))


def pair_of(rank: int) -> Qualifier:
    words = f"{rank_plural(rank)} or better"
    return Qualifier(HighHand(Category.PAIR, (rank,)), f"a pair of {words}", words.capitalize())


def low_of(rank: int) -> Qualifier:
    worst = ace_to_five(tuple(range(rank - 4, rank + 1)))
    return Qualifier(
        worst, f"five different ranks, {rank_name(rank)} or lower", f"{rank_name(rank).title()} or lower"
    )


TRIPS = Qualifier(HighHand(Category.THREE_OF_A_KIND, ()), "three of a kind or better", "Trips or better")


class Openers(NamedTuple):
    """What a player must hold to make the first bet."""

    pair: int = JACK
    bobtail: bool = False

    @property
    def words(self) -> str:
        draws = ", a four-flush or an open-ended four-straight" if self.bobtail else ""
        return pair_of(self.pair).words + draws

    @property
    def brief(self) -> str:
        return pair_of(self.pair).brief + (", or bobtail" if self.bobtail else "")

    def held(self, hand: Cards) -> str:
        """What the hand may open on, in words; empty if it may not."""
        if (value := HIGH(hand)) >= pair_of(self.pair).least:
            return str(value)
        if self.bobtail:
            suits, ranks = [card.suit for card in hand], {card.rank for card in hand}
            if max(map(suits.count, suits)) == 4:
                return "a four-flush"
            # With an ace at either end, a run is open at one end only.
            if any(ranks.issuperset(range(low, low + 4)) for low in range(2, JACK)):
                return "an open-ended four-straight"
        return ""


PROGRESSION = tuple(map(Openers, (JACK, QUEEN, KING, ACE, KING, QUEEN)))
