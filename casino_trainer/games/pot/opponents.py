"""Computer players. Each is given what its seat can see, the turn, and the random source."""

from collections.abc import Callable
from itertools import combinations

from casino_trainer.core.cards import Card, Cards, deck, without
from casino_trainer.core.chance import Chance
from casino_trainer.engine.game import Action, Move, Turn
from casino_trainer.games.poker.ranking.systems import TWO_CARD, Value
from casino_trainer.games.pot.draw_habits import discards
from casino_trainer.games.pot.pot_round import PotRound
from casino_trainer.games.pot.seat_knowledge import SeatKnowledge
from casino_trainer.games.pot.showing import TWO_CARD_GOAL
from casino_trainer.games.pot.strength import STAYS, among_dealt, certainty, chances, rivals_expected, share_of_pot

# How far from an even share toward a sure win a hand must be, to bet and to raise.
_AGAINST_ONE, _AGAINST_SEVERAL = {"bet": 0.0, "raise": 0.32}, {"bet": 0.06, "raise": 0.4}
_FOR_EACH_RAISE = 0.2
_BLUFFS, _BLUFFS_BELOW = 4, -0.4  # one time in this many, against a single rival, with a hand that is this weak

Player = Callable[[SeatKnowledge, Turn, Chance], Action]


def act(round_: PotRound, chance: Chance) -> Action:
    """What a computer player would do with the turn."""
    assert round_.turn
    return computer(round_.sight(round_.turn.seat), round_.turn, chance)


def at_random(sight: SeatKnowledge, turn: Turn, chance: Chance) -> Action:
    """Any legal action: the yardstick that the computer player must beat."""
    move = chance.choice(turn.moves)
    free = without(sight.hand, sight.used) if move.kind in ("roll", "stack") else sight.hand
    cards = tuple(chance.sample(free, chance.choice(move.cards)))
    return Action(move.kind, cards, chance.choice(move.amounts[:1000]) if len(move.amounts) > 1 else 0)


def computer(sight: SeatKnowledge, turn: Turn, chance: Chance) -> Action:
    move = turn.moves[0]
    match move.kind:
        case "fold" | "check":
            return _bet(sight, turn, chance)
        case "draw":
            return Action("draw", _draw(sight, move))
        case "roll" | "stack":
            return Action(move.kind, _least_telling(sight)[: move.cards[0]])
        case "lay":
            return Action("lay", max(combinations(sight.hand, 2), key=lambda two: _worth_of_laying(sight, two)))
        case "high":
            high, low = chances(sight)
            return Action("both" if min(high, low) > 0.9 else "high" if high >= low else "low")
        case "drop":
            # Against one rival, playing wins about twice what it risks. The ghost is sometimes a second.
            ghost = among_dealt(sight.game, sight.goal.ways[0], sight.hand) ** 0.5 if sight.goal.ghost else 1
            return Action("play" if chances(sight)[0] * ghost > 0.34 else "drop")
        case "pass":
            return Action("blind" if chance.one_in(8) else "pass")
    return Action(max(sight.piles, key=lambda kind: _worth_of_pile(sight, sight.piles[kind])))


def _bet(sight: SeatKnowledge, turn: Turn, chance: Chance) -> Action:
    moves = {move.kind: move for move in turn.moves}
    share, field = share_of_pot(sight), rivals_expected(sight)
    fair, sure = 1 / (field + 1), certainty(sight)
    if sight.cost > 1:
        two = max(combinations(sight.hand, 2), key=TWO_CARD)
        place = among_dealt(sight.game, TWO_CARD_GOAL.ways[0], two) ** (len(sight.hand) * 1.6 - 2.3)
        side = sight.side_pot / max(sight.pot, 1)
        # The main pot is far from decided while there are cards to lay down and more to come.
        share = (1 - side) * (share + fair) / 2 + side * (sure * place**field + (1 - sure) * fair)
    edge = (share - fair) / (1 - fair) / sure
    if push := moves.get("bet") or moves.get("raise"):
        alone = len(sight.rivals) == 1 and len(sight.rivals[0].up) < len(sight.hand)
        needed = (_AGAINST_ONE if alone else _AGAINST_SEVERAL)[push.kind]
        needed /= len(sight.goal.ways)  # a split pot is seldom won whole
        if len(push.amounts) > 1:  # each further raise risks far more than the last
            needed = min(needed + _FOR_EACH_RAISE * max(rival.pushes for rival in sight.rivals), 0.9)
        # With no check to fall back on, or a deal that dies unopened, a middling hand is worth a bet.
        if push.kind == "bet" and ("check" not in moves or push.label.startswith("Open")):
            needed = -0.7 if "check" not in moves and field == 1 else -0.1
        if edge > needed or (
            alone and push.kind == "bet" and edge < _BLUFFS_BELOW / len(sight.goal.ways) and chance.one_in(_BLUFFS)
        ):
            return Action(push.kind, (), _size(push, sight, share))
    if "check" in moves:
        return Action("check")
    if "call" not in moves:
        return Action("fold")
    cost = moves["call"].amounts[0] * sight.cost
    callers = STAYS * sight.cost * sum([rival.owes for rival in sight.rivals])
    return Action("call" if share * (sight.pot + callers + cost) >= cost else "fold")


def _size(move: Move, sight: SeatKnowledge, share: float) -> int:
    amounts = move.amounts
    if len(amounts) == 1:
        return 0
    extra = int(sight.pot * (0.7 if share > 0.8 else 0.4)) // amounts.step
    return amounts[min(extra, len(amounts) - 1)]


def _draw(sight: SeatKnowledge, move: Move) -> Cards:
    ranking = sight.goal.ways[0].ranking
    if sight.game.knock_out:
        return _best_swap(sight, ranking(sight.hand))
    if not sight.draws_left:  # the mystery card, with every hand showing
        to_beat = max(ranking(rival.up) for rival in sight.rivals)
        return () if ranking(sight.hand) >= to_beat else _best_swap(sight, to_beat)
    return discards(sight.goal, sight.hand, sight.board, move.cards[-1], sight.draws_left)


def _best_swap(sight: SeatKnowledge, to_beat: Value) -> Cards:
    """The one card whose replacement most often beats a hand."""
    ranking, unseen = sight.goal.ways[0].ranking, set(deck(sight.game.jokers)).difference(sight.known)

    def outs(card: Card) -> int:
        kept = without(sight.hand, [card])
        return sum([ranking((*kept, new)) > to_beat for new in unseen])

    return (max(sorted(sight.hand), key=outs),)


def _least_telling(sight: SeatKnowledge) -> Cards:
    """Unpaired low cards first: they suggest a low and hide a high."""
    ranks = [card.rank for card in sight.hand]
    return tuple(sorted(without(sight.hand, sight.used), key=lambda card: (ranks.count(card.rank), card)))


def _worth_of_pile(sight: SeatKnowledge, card: Card) -> tuple[int, int]:
    return sum(card.rank == own.rank for own in sight.hand), card.rank


def _worth_of_laying(sight: SeatKnowledge, two: Cards) -> float:
    rivals, rest = len(sight.rivals), without(sight.hand, two)
    now = among_dealt(sight.game, TWO_CARD_GOAL.ways[0], two) ** (4 * rivals)
    later = max(among_dealt(sight.game, way, rest) for way in sight.goal.ways) ** (2 * rivals)
    return now * sight.side_pot + later * (sight.pot - sight.side_pot)
