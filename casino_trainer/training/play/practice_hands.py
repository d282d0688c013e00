"""Hands worth a player's time: close decisions, a mistake in disguise, and a hand taken up where it stopped."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

from casino_trainer.analyzer.solver import Solver
from casino_trainer.core.cards import Card, Cards
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import TrainerError
from casino_trainer.core.progress import Progress
from casino_trainer.engine.game import Json, Transcript
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.wagers import Placed
from casino_trainer.training.drills.decision import Decision

# In base bets, between the best play and the next. Less than this is not worth learning; more is not close.
CLOSE = (Fraction(1, 200), Fraction(1, 10))
_TRIES = 400
_SUIT_ORDERS = tuple(permutations(range(4)))
_EVERY_SUIT_CHANGED = tuple(order for order in _SUIT_ORDERS if all(new != old for old, new in enumerate(order)))
_REORDERINGS = 8


def close_decision(
    game: HouseGame, rules: Rules, stakes: Json, solver: Solver, chance: Chance, progress: Progress
) -> Transcript:
    """A fair deal, played perfectly as far as a close decision; failing that, as far as the closest found."""
    street, found = chance.below(len(game.streets)), []
    for tried in range(_TRIES):
        progress(tried / _TRIES)
        round_ = game.start(stakes, game.shuffler(rules, chance), rules)
        while round_.turn and (position := round_.position(0)).street <= street:
            best, *others = solver.advise(position)
            if gap := next((best.value - other.value for other in others if other.value < best.value), None):
                if position.street == street and CLOSE[0] <= gap <= CLOSE[1]:
                    return round_.transcript()
                found.append((gap, round_.transcript()))
            round_.apply(best.action)
    return min(found, key=lambda each: each[0])[1] if found else round_.transcript().up_to(0)


def essence(decision: Decision) -> Hashable:
    """What two decisions share if they differ only in their suits, the order of their cards and their stakes."""
    game, position = decision.game, decision.prompt.position
    main = (bet for bet in position.bets if game.wager(bet).placed is not Placed.SIDE)
    bets = frozenset((bet, Fraction(position.bets[bet], decision.base_bet)) for bet in main)
    rows = (*position.hands, position.board, position.dealer, position.discards)
    cards = min(tuple(tuple(sorted(_resuited(row, order))) for row in rows) for order in _SUIT_ORDERS)
    return position.street, position.active, position.played, bets, cards


def disguised(decision: Decision, chance: Chance) -> Transcript:
    """The same decision with every suit changed, and the hand dealt in another order where the play allows."""
    deal, order = decision.deal, chance.choice(_EVERY_SUIT_CHANGED)
    actions = tuple(action._replace(cards=_resuited(action.cards, order)) for action in deal.played.actions)
    played = replace(deal.played, cards=_resuited(deal.played.cards, order), actions=actions)
    unplaced: list[Card | None] = list(played.cards)
    places = []
    for card in resumed(decision.game, deal.rules, played.up_to(0), Chance(0)).position(0).hand:
        places.append(unplaced.index(card))
        unplaced[places[-1]] = None
    for _ in range(_REORDERINGS):
        moved = dict(zip(places, chance.shuffled(places), strict=True))
        other = replace(played, cards=tuple(played.cards[moved.get(n, n)] for n in range(len(played.cards))))
        with suppress(TrainerError):  # as when the order decides which card starts a split hand
            if other != played and essence(Decision(replace(deal, transcript=other), {})) == essence(decision):
                return other
    return played


def _resuited(cards: Cards, order: Sequence[int]) -> Cards:
    return tuple([Card(card.rank, order[card.suit]) if card.rank else card for card in cards])


def resumed(game: HouseGame, rules: Rules, played: Transcript, chance: Chance) -> HouseRound:
    """The round where a transcript stops. The cards still to be drawn are shuffled afresh."""
    round_ = game.start(played.stakes, game.shuffler(rules, chance, stacked=played.cards), rules)
    for action in played.actions:
        round_.apply(action)
    return round_
