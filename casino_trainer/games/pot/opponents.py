"""Computer players. Each is given what its seat can see, the turn, and the random source."""

from collections.abc import Callable
from itertools import combinations

from casino_trainer.core.cards import Card, Cards, deck, without
from casino_trainer.core.chance import Chance
from casino_trainer.engine.game import Action, Move, Turn
from casino_trainer.games.poker.ranking.systems import HIGH, TWO_CARD, Value
from casino_trainer.games.pot.draw_habits import discards
from casino_trainer.games.pot.pot_round import PotRound
from casino_trainer.games.pot.seat_knowledge import SeatKnowledge
from casino_trainer.games.pot.strength import chances, standing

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
            # Playing wins the pot or costs as much again, and the ghost is one more hand to beat.
            ghost = standing(sight.goal.ways[0].ranking, sight.goal.ways[0].ranking(sight.hand))
            return Action("play" if chances(sight)[0] * (ghost if sight.goal.ghost else 1) > 0.42 else "drop")
        case "pass":
            return Action("blind" if chance.one_in(8) else "pass")
    return Action(max(sight.piles, key=lambda kind: _worth_of_pile(sight, sight.piles[kind])))


def _bet(sight: SeatKnowledge, turn: Turn, chance: Chance) -> Action:
    moves = {move.kind: move for move in turn.moves}
    ways = chances(sight)
    if sight.cost > 1:
        two = max(map(TWO_CARD, combinations(sight.hand, 2)))
        ways.append(standing(TWO_CARD, two) ** (len(sight.hand) * len(sight.rivals)))
    share, fair = sum(ways) / len(ways), 1 / (len(sight.rivals) + 1)
    edge = (share - fair) / (1 - fair)
    if push := moves.get("bet") or moves.get("raise"):
        bluff = len(sight.rivals) <= 2 and not sight.rivals[0].up and push.kind == "bet" and chance.one_in(14)
        # With no check to fall back on, or a deal that dies unopened, a middling hand is worth a bet.
        eager = push.kind == "bet" and ("check" not in moves or push.label.startswith("Open"))
        if bluff or edge > (-0.1 if eager else 0.15 if push.kind == "bet" else 0.4):
            return Action(push.kind, (), _size(push, sight, share))
    if "check" in moves:
        return Action("check")
    if "call" not in moves:
        return Action("fold")
    cost = moves["call"].amounts[0] * sight.cost
    # Before the last card, few of the rivals will stay to the end.
    hopes = share**0.75 if sight.draws_left else share
    if sight.goal.ways[0].qualifier and len(ways) == 1:
        hopes = max(hopes, 0.7 * fair)  # such a pot mostly carries, and staying in keeps a share of the replay
    return Action("call" if hopes * (sight.pot + cost) >= cost else "fold")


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
    now = standing(TWO_CARD, TWO_CARD(two)) ** (4 * rivals)
    later = standing(HIGH, HIGH(rest)) ** (2 * rivals)
    return now * sight.side_pot + later * (sight.pot - sight.side_pot)
