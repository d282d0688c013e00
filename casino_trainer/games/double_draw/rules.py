"""Double Draw Poker: two draws from a deck with two jokers, and two pair to win."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import ClassVar

from casino_trainer.core.cards import ACE, JOKER, RANKS, Card, Cards, without
from casino_trainer.core.money import EVEN, LOSE, dollars
from casino_trainer.engine.game import Action, Move
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.paytable import PayForm, PayTable, title
from casino_trainer.engine.wagers import Call, Due, Misreading, Placed, Position, Reading, Wager
from casino_trainer.games.poker.hands import straights_open, suited
from casino_trainer.games.poker.ranking.high import Category, by_sets, rank_high

WINNING_LINES = (
    "five_aces",
    "natural_royal_flush",
    "wild_royal_flush",
    "straight_flush",
    "four_of_a_kind",
    "full_house",
    "flush",
    "straight",
    "three_of_a_kind",
    "two_pair",
)
LINES = (*WINNING_LINES, "pair", "high_card")
MOST_DRAWN = (3, 1)
# The rule of thumb's holds at each draw, the best first: the cards kept, whether they share a suit, how many
# straights are open to them, and the best hand that is broken up for them. A pair of aces ranks half a step up.
_NOTHING, _PAIR, _ACES, _FLUSH = Category.HIGH_CARD, Category.PAIR, Category.PAIR + 0.5, Category.FLUSH
_HOLDS = (
    (
        (4, True, 1, _FLUSH),
        (3, True, 3, _ACES),
        (4, False, 3, _ACES),
        (4, True, 0, _PAIR),
        (3, True, 2, _PAIR),
        (4, False, 2, _NOTHING),
        (3, True, 1, _NOTHING),
        (2, True, 4, _NOTHING),
        (3, True, 0, _NOTHING),
        (2, True, 2, _NOTHING),
        (4, False, 1, _NOTHING),
        (2, True, 1, _NOTHING),
    ),
    ((4, True, 1, _ACES), (4, True, 0, _ACES), (4, False, 2, _ACES), (4, False, 1, _NOTHING)),
)


def line_of(hand: Cards) -> str:
    line = rank_high(hand).line
    return f"{'wild' if JOKER in hand else 'natural'}_{line}" if line == "royal_flush" else line


class DoubleDraw(HouseGame):
    id = "double-draw"
    name = "Double Draw Poker"
    legend = "Two pair or better wins · Jokers are aces, or fill a straight or flush"
    jokers = 2
    hand_size = 5
    streets = ((0, 0), (0, 0))
    wagers = (
        Wager("ante", "Ante", Placed.OPENING),
        Wager("bonus", "Bonus", Placed.OPENING, bonus=True),
        Wager("draw1", "Draw 1", Placed.LATER),
        Wager("draw2", "Draw 2", Placed.LATER),
    )
    calls = (Call("hand", "Hand", LINES),)
    pay_form = PayForm(id, "cromwell", {"bonus": WINNING_LINES})
    traps: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "five_aces": ("A? A? A? Jo Jo", "A? A? A? A? Jo"),
        "natural_royal_flush": ("As Ks Qs Js Ts",),
        "wild_royal_flush": ("Ks Qs Js Ts Jo", "As Qs Js Ts Jo", "Qs Js Ts Jo Jo", "As Ks Ts Jo Jo"),
        "straight_flush": ("ms ns os ps qs", "As 2s 3s 4s 5s"),
        "straight_flush_with_joker": ("ms ns ps qs Jo", "Ks Qs Js 9s Jo", "ms os qs Jo Jo"),
        "four_of_a_kind": ("x? x? x? x?",),
        "four_of_a_kind_with_joker": ("x? x? x? x? Jo", "A? A? Jo Jo", "A? A? A? Jo"),
        "full_house": ("x? x? x? y? y?",),
        "full_house_with_joker": ("A? A? x? x? Jo", "x? x? x? Jo Jo", "x? x? x? A? Jo"),
        "flush": ("?s ?s ?s ?s ?s",),
        "flush_with_joker": ("?s ?s ?s ?s Jo", "As ?s ?s Jo Jo"),
        "straight": ("m? n? o? p? q?", "A? 2? 3? 4? 5?"),
        "straight_with_joker": ("m? n? p? q? Jo", "A? 3? 5? Jo Jo", "m? o? q? Jo Jo"),
        "three_of_a_kind": ("x? x? x?",),
        "three_of_a_kind_with_joker": ("x? x? x? Jo", "A? Jo Jo", "A? A? Jo"),
        "two_pair": ("x? x? y? y?",),
        "two_pair_with_joker": ("x? x? A? Jo", "x? x? Jo Jo", "x? x? y? y? Jo"),
        "pair": ("x? x?",),
        "pair_with_joker": ("x? x? Jo", "K? A? 2? 3? Jo"),
        "high_card_with_joker": ("m? n? o? Jo", "?s ?s ?s ?h Jo"),
        "high_card": ("m? n? o? p? A?", "Q? K? A? 2? 3?", "?s ?s ?s ?s ?h"),
    }

    def rules_card(self) -> Sequence[str]:
        return (
            "Each player bets equal amounts on the Ante and the Bonus, and gets five cards from a deck with "
            "two jokers. There is no dealer's hand.",
            "The player folds, or bets Draw 1 and replaces up to three cards. Then the player folds, or bets "
            "Draw 2 and replaces at most one. Each Draw bet equals the Ante, even for a player who stands pat.",
            "Two pair or better wins even money on the Ante and both Draw bets; anything less loses them. The "
            "Bonus is paid by the pay table. A fold loses every bet placed, the Bonus too.",
            "A joker is an ace, unless it completes a straight, a flush or a straight flush. So K-K-K-K-joker "
            "is four of a kind, and the only five of a kind is five aces. A-2-3-4-5 is a straight.",
        )

    def moves(self, position: Position) -> tuple[Move, ...]:
        ante, street = position.bets["ante"], position.street
        cards, amounts = range(MOST_DRAWN[street] + 1), range(ante, ante + 1)
        return (
            Move("draw", f"Bet {dollars(ante)} and draw", "D", cards, amounts, f"draw{street + 1}"),
            Move("fold", "Fold", "F"),
        )

    def read(self, position: Position) -> Reading:
        return {"hand": line_of(position.hand)}

    def describe(self, position: Position) -> str:
        line = line_of(position.hand)
        return f"a {title(line).lower()}" if "royal" in line else str(rank_high(position.hand))

    def due(self, bet: str, reading: Reading, table: PayTable) -> Due:
        line = reading["hand"]
        if bet == "bonus":
            return self.by_table(bet, "bonus", line, table)
        if line in WINNING_LINES:
            return Due(EVEN, f"Two pair or better pays {self.wager(bet).label} even money.")
        return Due(LOSE, f"Less than two pair loses {self.wager(bet).label}.")

    def topic(self, position: Position) -> str:
        line = line_of(position.hand)
        return f"{line}_with_joker" if JOKER in position.hand and line not in LINES[:3] else line

    def misreadings(self, position: Position, table: PayTable) -> Iterator[Misreading]:
        hand, call = rank_high(position.hand), self.describe(position)
        naturals = [card.rank for card in position.hand if card.rank]
        if jokers := 5 - len(naturals):
            joker_is = "The joker is an ace" if jokers == 1 else "The jokers are aces"
            wild = by_sets(naturals + [by_sets(naturals).ranks[0]] * jokers)
            if wild.category > hand.category:
                text = f"{joker_is} here, so this is {call}, not {wild}."
                yield Misreading("joker_fully_wild", text, {"hand": wild.line})
            as_aces = by_sets(naturals + [ACE] * jokers)
            if as_aces.category < hand.category:
                text = f"A joker also completes a straight or a flush, so this is {call}, not {as_aces}."
                yield Misreading("joker_missed", text, {"hand": as_aces.line})
            elif (ignored := by_sets(naturals)).category < hand.category:
                text = f"{joker_is} here, so this is {call}, not {ignored}."
                yield Misreading("joker_missed", text, {"hand": ignored.line})
        if hand.category < Category.STRAIGHT and _wraps(naturals):
            text = f"Straights do not wrap round the ace, so this is {call}."
            yield Misreading("straight_wrapped", text, {"hand": "straight"})

    def rule_of_thumb(self, position: Position) -> Action:
        hold = _hold(position)
        return Action("draw", without(position.hand, hold)) if hold else Action("fold")


def _wraps(ranks: list[int]) -> bool:
    runs = ({RANKS[(start + step) % 13] for step in range(5)} for start in range(13))
    return len(set(ranks)) == len(ranks) and any(set(ranks) <= run for run in runs)


def _hold(position: Position) -> Cards:
    """The first draw that beats the hand as it is, else that hand's matched cards. Nothing, to fold."""
    hand, least = position.hand, 5 - MOST_DRAWN[position.street]
    made = rank_high(hand).category
    ranks, dead = [card.rank or ACE for card in hand], [card.rank or ACE for card in position.discards]
    # Matched cards first, then jokers, aces, and the kickers whose ranks have not been thrown.
    worth = [(ranks.count(rank), rank == ACE, rank not in dead) for rank in ranks]
    cards = [card for *_, card in sorted(zip(worth, map(JOKER.__eq__, hand), hand, strict=True), reverse=True)]
    strength = _ACES if made is Category.PAIR and ranks.count(ACE) == 2 else made
    for size, one_suit, straights, breaks in _HOLDS[position.street]:
        for hold in combinations(cards, size) if strength <= breaks else ():
            naturals = tuple([card for card in hold if card.rank])
            if (not one_suit or suited(naturals)) and _straights(
                *sorted(rank for rank, _ in naturals)
            ) >= straights:
                return hold
    if made >= Category.STRAIGHT and made is not Category.FOUR_OF_A_KIND:
        return hand
    if matched := sum(copies > 1 for copies, *_ in worth):
        return tuple(cards[: max(least, matched, 2 + (ranks.count(ACE) == 1))])
    return tuple(cards[:2]) if least == 2 and ACE in ranks else ()


@cache
def _straights(*ranks: int) -> int:
    return straights_open(tuple(Card(rank, 0) for rank in ranks))
