"""A computer player's rough feel for its chances. These figures steer bets and are never shown.

A hand is placed among the hands that players typically hold at the same point. So on average a player reckons
on exactly its fair share, and cannot be talked out of pots by a rival who bets with anything.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache
from math import prod
from typing import Any

from casino_trainer.core.cards import TEN, Cards, deck
from casino_trainer.core.chance import Chance
from casino_trainer.games.poker.ranking.high import Category, HighHand
from casino_trainer.games.pot.draw_habits import four_card_draw, low_discards, low_rank
from casino_trainer.games.pot.goals import Goal, Way
from casino_trainer.games.pot.pot_rules import PotRules
from casino_trainer.games.pot.seat_knowledge import Rival, SeatKnowledge
from casino_trainer.games.pot.typical_hands import typical_hands

STAYS = 0.5  # the chance that a rival who has still to call will do so
_TYPICAL = 400  # hands
# The chance that a bet, or standing pat, means a strong hand: heads-up, and where a bluff must get past several.
_TRUST, _TRUST_IN_A_CROWD = 0.55, 0.9
_TRUST_AS_THE_LAST = 0.7  # once all the others have folded, somebody must keep a bluff from paying
_TEMPTS_A_BLUFF = 10  # bets in the pot on the last round
_DOUBT = 0.85  # what is left of the doubt after each further sign
_CROWD = 0.35  # how much more a bet means for each further player that it was made against
_FOUR_CARD_DRAW, _DRAW_ON_A_BOARD = HighHand(Category.PAIR, (TEN,)), 0.72
_AFTER_A_DRAW = 1.7  # a hand that has been drawn to is about the best of this many dealt ones


def share_of_pot(sight: SeatKnowledge) -> float:
    """What the hand is likely to win, if it stays to the end."""
    field, sure = rivals_expected(sight), certainty(sight)
    placed = [_place(sight, way) for way in sight.goal.ways]
    wins = [_beats_all(sight, way, place) for way, (place, _) in zip(sight.goal.ways, placed, strict=True)]
    # A half that nobody qualifies for goes with the other, and a pot that nobody wins is played for again.
    claims = [1 - (1 - qualified) ** (field + 1) for _, qualified in placed]
    won = wins[0] if len(wins) == 1 else wins[0] * (1 - claims[1] / 2) + wins[1] * (1 - claims[0] / 2)
    if not any(place for place, _ in placed):
        won = prod((1 - qualified) ** field for _, qualified in placed) / (field + 1)
    return float(sure * won + (1 - sure) / (field + 1))


def chances(sight: SeatKnowledge) -> list[float]:
    """For each way to win, the chance of beating every rival as the hands now stand."""
    return [_beats_all(sight, way, _place(sight, way)[0]) for way in sight.goal.ways]


def rivals_expected(sight: SeatKnowledge) -> float:
    """How many will stay in."""
    return max(sum([STAYS if rival.owes else 1 for rival in sight.rivals]), 1)


def certainty(sight: SeatKnowledge) -> float:
    """How much of the result the cards so far have decided."""
    game = sight.game
    unseen = game.board_size - len(sight.board) + max(game.hand_size - len(sight.hand), 0)
    return 1 / (1 + 0.5 * (1 if game.knock_out else sight.draws_left) + 0.22 * unseen)


def among_dealt(game: PotRules, way: Way, cards: Cards) -> float:
    """The share of dealt hands of the same size that these cards beat."""
    return _among(_dealt(game, way, len(cards), 0), _promise(way, cards, 0))


def _place(sight: SeatKnowledge, way: Way) -> tuple[float, float]:
    """The share of typical hands that this one beats, and the share of them that will qualify."""
    left = 0 if sight.game.knock_out else sight.draws_left
    return _placed(sight.game, sight.goal, way, sight.hand, sight.board if way.from_hole else (), left)


@lru_cache(maxsize=256)
def _placed(game: PotRules, goal: Goal, way: Way, hand: Cards, board: Cards, left: int) -> tuple[float, float]:
    finished = not left and len(board) == game.board_size * bool(way.from_hole)
    if board:
        from casino_trainer.games.pot.board_hands import on_board  # NumPy, which other games can do without

        reading, others = way.read(hand, board), on_board(game, way, board)
        place = _among(others, reading.value) ** (_AFTER_A_DRAW if game.draws > left else 1)
        if not finished and not way.ranking.low and four_card_draw(hand + board):
            place = max(place, _DRAW_ON_A_BOARD)
    else:
        drawn = game.draws > left and not game.knock_out
        others = _drawn_to(game, goal, way, left) if drawn else _dealt(game, way, len(hand), left)
        place = _among(others, _promise(way, hand, left))
    if not finished or not way.qualifier:
        return place, 1.0
    qualified = 1 - bisect_left(others, way.qualifier.least) / len(others)
    return place if way.read(hand, board).qualifies else 0.0, qualified


def _among(others: Sequence[Any], own: Any) -> float:
    return (bisect_left(others, own) + bisect_right(others, own) + 1) / (2 * len(others) + 2)


@cache
def _dealt(game: PotRules, way: Way, size: int, left: int) -> list[Any]:
    chance = Chance("dealt hands")
    return sorted(_promise(way, tuple(chance.sample(deck(game.jokers), size)), left) for _ in range(_TYPICAL))


@cache
def _drawn_to(game: PotRules, goal: Goal, way: Way, left: int) -> list[Any]:
    hands = typical_hands(game, goal, game.most_drawn({}), game.draws, _TYPICAL)
    return sorted(_promise(way, played.hands[-1 - left], left) for played in hands)


def _promise(way: Way, hand: Cards, draws_left: int) -> Any:
    """Something that sorts as hands of one size are likely to finish, with no board to go by."""
    ranking = way.ranking
    if len(hand) > 5:
        held = [card.rank for card in hand]
        ordered = sorted(hand, key=lambda card: (held.count(card.rank), card))
        hand = tuple(ordered[:5] if ranking.low else ordered[-5:])
    if way.from_hole and max(way.from_hole) == 2:
        return _two_that_play(way, hand)
    if not draws_left:
        return ranking(hand)
    if ranking.low:
        thrown = low_discards(way, hand, (), draws_left)
        return -len(thrown), sorted([-low_rank(card, ranking) for card in hand if card not in thrown])
    value = ranking(hand)
    return _FOUR_CARD_DRAW if ranking.size == 5 and value < _FOUR_CARD_DRAW and four_card_draw(hand) else value


def _two_that_play(way: Way, hand: Cards) -> float:
    """Before the flop: pairs, high cards, and cards that are suited or close."""
    if way.ranking.low:
        return -sum([*sorted({low_rank(card, way.ranking) for card in hand}), 13][:2])
    ordered = sorted(hand, reverse=True)
    scores = [
        2 * high.rank + 22 if high.rank == low.rank
        else 2 * high.rank + low.rank + 3 * (high.suit == low.suit) + 2 * (high.rank - low.rank < 3) - 4
        for place, high in enumerate(ordered)
        for low in ordered[place + 1 :]
    ]  # fmt: skip
    return 2 * max(scores) + sum(scores) / len(scores)


def _beats_all(sight: SeatKnowledge, way: Way, place: float) -> float:
    """Of a hand that beats this share of typical ones."""
    chance, strength = 1.0, 0.0
    trust = _trust(sight) / len(sight.goal.ways)  # a bet means strength in only one of the halves
    for rival in sight.rivals:
        shown = _against_cards_showing(sight, way, rival) if rival.up and not way.from_hole else None
        if shown is not None:
            chance *= shown
        elif signs := rival.pushes + (rival.drawn[-1:] == (0,)):
            believed = 1 - (1 - trust) * _DOUBT ** (signs - 1)
            chance *= (1 - believed) * place + believed * place ** (1 + signs * (1 + _CROWD * (sight.dealt_in - 2)))
        else:
            strength += (
                0.75 if rival.owes and len(sight.rivals) > 1 else 1
            )  # fewer will stay, but with better hands
    return float(chance * place**strength)


def _trust(sight: SeatKnowledge) -> float:
    tempting = 0 < _TEMPTS_A_BLUFF * sight.owes <= sight.pot and certainty(sight) == 1
    if sight.dealt_in == 2 or tempting:
        return _TRUST
    return _TRUST_AS_THE_LAST if len(sight.rivals) == 1 else _TRUST_IN_A_CROWD


def _against_cards_showing(sight: SeatKnowledge, way: Way, rival: Rival) -> float | None:
    """The chance against this rival, where their face-up cards settle it."""
    value, theirs = way.ranking(sight.hand[:5]), way.ranking(rival.up)
    if len(rival.up) == len(sight.hand):
        if sight.draws_left or sight.game.knock_out:
            return 0.9 if value > theirs else 0.1
        return float(value >= theirs)
    if sight.draws_left:
        return None
    if way.ranking.low:
        return 1.0 if theirs < value else None
    return 0.0 if theirs > value else None
