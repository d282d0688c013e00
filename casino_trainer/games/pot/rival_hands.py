"""What a rival may take into the last draw, given how many cards they drew and what they showed."""

from statistics import median_low, mode

import numpy as np

from casino_trainer.core.cards import Cards, without
from casino_trainer.games.pot.counting import Ints
from casino_trainer.games.pot.draw_habits import discards
from casino_trainer.games.pot.goals import Goal
from casino_trainer.games.pot.pot_rules import PotRules
from casino_trainer.games.pot.runouts import codes_of
from casino_trainer.games.pot.seat_knowledge import Rival, SeatKnowledge
from casino_trainer.games.pot.typical_hands import Played, typical_hands

_KEPT_READY, _DEALT_TO_ORDER = 6000, 1200  # hands: those that serve every deal, and those that fit this one
_ENOUGH = 12  # hands that fit a clue, for it to be used
_MOST_ROWS = 800


def usual_hands(game: PotRules, goal: Goal, most: int, held: Cards = (), board: Cards = ()) -> list[Played]:
    return typical_hands(
        game, goal, most, game.draws, _DEALT_TO_ORDER if held or board else _KEPT_READY, held, board
    )


def usual_draw(game: PotRules, goal: Goal, most: int, draw: int, board: Cards) -> int:
    """How many cards are most often taken on this draw, counted from 0."""
    return mode(len(hand.thrown[draw]) for hand in usual_hands(game, goal, most, board=board))


def rival_hands(sight: SeatKnowledge, rival: Rival, most: int) -> Ints:
    """A row for each hand, with blanks for the cards of the last draw."""
    elsewhere = set(sight.known).difference(rival.up, rival.keeps or ())
    hands, size = _kept(sight, rival, most), sight.game.hand_size
    return np.array([codes_of([card for card in kept if card not in elsewhere], size) for kept in hands])


def _kept(sight: SeatKnowledge, rival: Rival, most: int) -> list[Cards]:
    game, goal = sight.game, sight.goal
    finished = len(rival.drawn) >= game.draws
    if rival.keeps is not None:
        if sight.draws_left == 1:
            return [rival.keeps]
        hands = typical_hands(game, goal, most, sight.draws_left - 1, _DEALT_TO_ORDER, rival.keeps)
        return [hand.kept for hand in _possible(sight, hands, rival.keeps)]
    if len(rival.up) == game.hand_size:
        return [rival.up if finished else without(rival.up, discards(goal, rival.up, sight.board, most, 1))]
    new = rival.up if game.shows_draw else ()
    held = rival.threw + without(rival.up, new)
    hands = usual_hands(game, goal, most, held, sight.board)
    fitting = _fitting(_possible(sight, hands, held), rival, folds=not goal.points)[:_MOST_ROWS]
    if not finished:
        return [hand.kept for hand in fitting]
    # A rival may draw as the rule of thumb would not. Then the nearest hands are cut to the right size.
    shown, size = without(held, rival.threw), game.hand_size - (rival.drawn[-1] or 0)
    return [(*shown, *[card for card in hand.kept if card not in held])[:size] + new for hand in fitting]


def _possible(sight: SeatKnowledge, hands: list[Played], own: Cards) -> list[Played]:
    """Those that keep no card which is known to be elsewhere. If all do, those cards become blanks."""
    elsewhere = set(sight.known).difference(own)
    return [hand for hand in hands if elsewhere.isdisjoint(hand.kept)] or hands


def _fitting(hands: list[Played], rival: Rival, *, folds: bool) -> list[Played]:
    """The hands that fit the latest draw best, and then each further clue that leaves enough of them."""
    seen = [(draw, count) for draw, count in enumerate(rival.drawn) if count is not None]
    if not seen:
        # The hands that need most cards have mostly been folded.
        usual = median_low(len(hand.thrown[0]) for hand in hands)
        return [hand for hand in hands if len(hand.thrown[0]) <= usual or not folds]
    *earlier, (latest, drew) = seen
    misses = [abs(len(hand.thrown[latest]) - drew) for hand in hands]
    nearest = min(misses)
    hands = [hand for hand, miss in zip(hands, misses, strict=True) if miss == nearest]
    if rival.threw:
        hands = _if_enough([hand for hand in hands if set(hand.thrown[latest]) == set(rival.threw)], hands)
    for draw, count in reversed(earlier):
        hands = _if_enough([hand for hand in hands if len(hand.thrown[draw]) == count], hands)
    return hands


def _if_enough(fewer: list[Played], hands: list[Played]) -> list[Played]:
    return fewer if len(fewer) >= _ENOUGH else hands
