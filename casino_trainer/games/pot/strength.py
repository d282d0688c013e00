"""A computer player's rough feel for its chances. These figures steer bets and are never shown."""

from functools import cache
from itertools import accumulate
from math import comb

from casino_trainer.core.cards import Cards
from casino_trainer.games.poker.ranking.high import Category
from casino_trainer.games.poker.ranking.systems import (
    BADUGI,
    DEUCE_TO_SEVEN,
    THREE_CARD,
    THREE_CARD_LOW,
    TWO_CARD,
    Ranking,
    Value,
)
from casino_trainer.games.pot.draw_habits import four_card_draw, low_discards, low_rank
from casino_trainer.games.pot.goals import Way
from casino_trainer.games.pot.seat_knowledge import Rival, SeatKnowledge

# How many dealt hands fall in each category, from high card up.
_FIVE_CARD_COUNTS = (1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40, 1)
_COUNTS = {
    THREE_CARD: (16440, 3744, 1096, 720, 52, 48),
    THREE_CARD_LOW: (18304, 3744, 0, 52),
    TWO_CARD: (1248, 78),
}
_LOW_DRAW_STANDING = (1.0, 0.96, 0.8, 0.45, 0.2, 0.1)  # by the number of cards needed


@cache
def standing(ranking: Ranking, value: Value) -> float:
    """About what share of dealt hands this one beats."""
    if ranking is BADUGI:
        return 1 - value.category / 4 - value.ranks[0] / 56
    counts = _COUNTS.get(ranking, _FIVE_CARD_COUNTS)
    ranks = [rank - (1 if ranking.low and ranking is not DEUCE_TO_SEVEN else 2) for rank in value.ranks]
    if len(ranks) == ranking.size:
        within = sum(comb(rank, len(ranks) - place) for place, rank in enumerate(ranks)) / comb(13, len(ranks))
    elif value.category == Category.TWO_PAIR and ranking.size == 5:
        within = (comb(ranks[0], 2) + ranks[1]) / comb(13, 2)
    else:
        within = (ranks[0] + (ranks[1] / 13 if len(ranks) > 1 else 0.5)) / 13
    below = (0, *accumulate(counts))[value.category] + within * counts[value.category]
    return 1 - below / sum(counts) if ranking.low else below / sum(counts)


def field_size(way: Way, draws: int, hole: int = 0, board: int = 0) -> int:
    """A rival's finished hand is about as good as the best of this many dealt ones."""
    choices = sum(comb(hole, own) * comb(board, 5 - own) for own in way.from_hole) or 1
    drawing = (4.5 if way.ranking.low and way.ranking.size == 5 else 2.5) * draws**1.6 if draws else 1
    return int(drawing * choices**0.4 + 0.5)


def chances(sight: SeatKnowledge) -> list[float]:
    """For each way to win, the chance of beating every rival."""
    return [_chance(sight, way) for way in sight.goal.ways]


def _chance(sight: SeatKnowledge, way: Way) -> float:
    hand, ranking, game = sight.hand, way.ranking, sight.game
    if len(hand) > 5:
        ranks = [card.rank for card in hand]
        hand = tuple(sorted(hand, key=lambda card: (ranks.count(card.rank), card))[-5:])
    value, playing, qualifies = way.read(hand, sight.board)
    drawing = sight.draws_left > 0 or len(playing) < ranking.size
    if not drawing and not qualifies:
        return 0.0
    if drawing:
        against_one = _promise(sight, way, hand, value, len(playing)) ** (1 + sight.draws_made)
    else:
        against_one = standing(ranking, value) ** field_size(way, game.draws, len(hand), len(sight.board))
    if sight.goal.ways[-1].ranking.low and len(sight.goal.ways) > 1:
        against_one **= 0.5  # only about half of the rivals are going this way
    chance = 1.0
    for rival in sight.rivals:
        chance *= _against(rival, way, value, len(hand), against_one, drawing)
    return chance


def _promise(sight: SeatKnowledge, way: Way, hand: Cards, value: Value, cards: int) -> float:
    """The standing of a hand that has cards to come."""
    ranking = way.ranking
    if ranking.low:
        thrown = low_discards(way, hand, sight.board, sight.draws_left) if cards == ranking.size else ()
        kept = [low_rank(card, ranking) for card in hand if card not in thrown]
        needed = len(thrown) + (bool(thrown) and ranking.size == 3)
        return _LOW_DRAW_STANDING[needed] - 0.008 * max(max(kept, default=0) - 4, 0) * (1 if thrown else 0.5)
    made = standing(ranking, value)
    if cards < ranking.size:
        return max(made, 0.7 + value.ranks[0] / 70) if value.category else (value.ranks[0] - 2) / 20
    if made < 0.8 and ranking.size == 5 and four_card_draw(hand + sight.board if way.from_hole else hand):
        return 0.8
    return max(made, 0.2) ** (1 + len(sight.board) * bool(way.from_hole))


def _against(rival: Rival, way: Way, value: Value, cards: int, blind: float, drawing: bool) -> float:
    """The chance against one rival, given what they show and how they have played."""
    if rival.up and not way.from_hole:
        theirs, whole = way.ranking(rival.up), len(rival.up) == cards
        if whole:
            ahead = value >= theirs
            lead = 0.9 if value.category > theirs.category else 0.8
            return (lead if ahead else 0.3) if drawing else float(ahead)
        if not drawing and not way.ranking.low and theirs > value:
            return 0.0
        if not drawing and way.ranking.low and theirs < value:
            return 1.0
    return float(blind ** (1 + 1.2 * rival.pushes + (rival.drawn[-1:] == (0,))))
