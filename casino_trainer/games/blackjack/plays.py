"""What a player may do, what a careful one does, and what people really do."""

from casino_trainer.core.cards import ACE
from casino_trainer.core.chance import Chance
from casino_trainer.core.chips import payable
from casino_trainer.engine.game import Action, Move
from casino_trainer.engine.house.moves import bet_move
from casino_trainer.engine.views import Gesture
from casino_trainer.engine.wagers import Position
from casino_trainer.games.blackjack.box_bets import BETS, DOUBLES, INSURANCE, MAIN
from casino_trainer.games.blackjack.posted_rules import posted
from casino_trainer.games.blackjack.totals import BEST_TOTAL, is_pair, is_two_card_21, points, total_of

STAND, HIT, DOUBLE, SPLIT, SURRENDER = "stand", "hit", "double", "split", "surrender"
INSURE, EVEN_MONEY, DECLINE = "insure", "take_even_money", "decline"
_STAND, _HIT, _SURRENDER = Move(STAND, "Stand", "S"), Move(HIT, "Hit", "H"), Move(SURRENDER, "Surrender", "R")
SIGNALS: dict[str, Gesture] = {
    HIT: "tap",
    STAND: "wave",
    DOUBLE: "one_finger",
    SPLIT: "two_fingers",
    SURRENDER: "draw_line",
}
# By a pair's value, the up cards against which it is split in a shoe game. An ace is 11 here.
_SPLIT_AGAINST = {
    **dict.fromkeys((1, 8), range(2, 12)),
    **dict.fromkeys((2, 3, 7), range(2, 8)),
    4: (5, 6),
    6: range(2, 7),
    9: (2, 3, 4, 5, 6, 8, 9),
}
_DOUBLE_HARD_AGAINST = {9: range(3, 7), 10: range(2, 10), 11: range(2, 11)}
_DOUBLE_SOFT_AGAINST = {13: (5, 6), 14: (5, 6), 15: (4, 5, 6), 16: (4, 5, 6), 17: (3, 4, 5, 6), 18: (3, 4, 5, 6)}
_SURRENDER_AGAINST = {15: (10,), 16: (9, 10, 11)}


def has_split(position: Position) -> bool:
    return SPLIT in position.played


def has_blackjack(position: Position) -> bool:
    return is_two_card_21(position.hand) and not has_split(position)


def offers(position: Position) -> tuple[Move, ...]:
    """The choice under an ace, before the peek. Insurance is for half the bet, or as near as the rack can make."""
    if not position.rules or position.dealer[0].rank != ACE or position.played:
        return ()
    if has_blackjack(position) and posted(position.rules.pays).even_money:
        return Move(DECLINE, "Wait for 3 to 2", "N"), Move(EVEN_MONEY, "Take even money", "E")
    if not (stake := payable(position.bets[MAIN] // 2, position.rules.house.rack)):
        return ()
    return Move(DECLINE, "Decline insurance", "N"), bet_move(INSURE, "Insure for", "I", INSURANCE, stake)


def plays(position: Position) -> tuple[Move, ...]:
    """For the hand in play. None where it has no choice: on 21 or over, or as a split ace."""
    if not position.rules:
        return ()
    rules, cards, bet = posted(position.rules.pays), position.hands[position.active], position.bets[MAIN]
    total, split, two_cards = total_of(cards), has_split(position), len(cards) == 2
    if total.best >= BEST_TOTAL:
        return ()
    moves = [_STAND]
    if not (split and cards[0].rank == ACE) or rules.hit_split_aces:
        moves.append(_HIT)
        if two_cards and rules.doubles(total) and (rules.double_after_split or not split):
            moves.append(bet_move(DOUBLE, "Double for", "D", DOUBLES[position.active], bet))
    if is_pair(cards) and rules.splits_left(points(cards[0]), hands := len(position.hands)):
        moves.append(bet_move(SPLIT, "Split for", "P", BETS[hands], bet))
    if two_cards and rules.surrender and not split:
        moves.append(_SURRENDER)
    return tuple(moves) if len(moves) > 1 else ()


def by_the_book(position: Position, barred: tuple[str, ...] = ()) -> str:
    """The usual chart for a shoe game, which needs no analysis."""
    if offers(position):
        return DECLINE
    cards, up = position.hands[position.active], total_of(position.dealer[:1]).best
    best, soft = total_of(cards)
    hits = best < (19 if up > 8 else 18) if soft else best < (17 if up > 6 else 12 if up > 3 else 13)
    wishes = {
        SPLIT: up in _SPLIT_AGAINST.get(points(cards[0]), ()),
        SURRENDER: not soft and up in _SURRENDER_AGAINST.get(best, ()),
        DOUBLE: up in (_DOUBLE_SOFT_AGAINST if soft else _DOUBLE_HARD_AGAINST).get(best, ()),
        HIT: hits,
    }
    legal = {move.kind for move in plays(position)}.difference(barred)
    return next((kind for kind, wished in wishes.items() if wished and kind in legal), STAND)


def as_people_play(position: Position, chance: Chance) -> Action:
    """Mostly the book, with the leaks that any pit sees: insuring good hands, and fearing to bust or to double."""
    cards, up = position.hands[position.active], total_of(position.dealer[:1]).best
    best, soft = total_of(cards)
    if offered := offers(position):
        return Action(offered[chance.one_in(2 if best >= 19 else 4)].kind)
    timid = ((SURRENDER, 2), (DOUBLE, 2 if soft or up > 8 else 12), (SPLIT, 2 if up > 8 else 10))
    kind = by_the_book(position, tuple(kind for kind, one_in in timid if chance.one_in(one_in)))
    if kind == HIT and (best == 18 if soft else best >= 15 or (best == 12 and up < 4)) and chance.one_in(3):
        kind = STAND
    elif best == 20 and up in (5, 6) and any(move.kind == SPLIT for move in plays(position)) and chance.one_in(8):
        kind = SPLIT
    return Action(kind)
