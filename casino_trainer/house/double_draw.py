"""Double Draw Poker: two draws from a deck with two jokers, and two pair to win."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import ClassVar

from casino_trainer.cards import ACE, JOKER, RANKS, Cards, without
from casino_trainer.house.game import HouseGame
from casino_trainer.house.terms import Call, Due, Misreading, Placed, Position, Reading, Wager
from casino_trainer.money import EVEN, LOSE, dollars
from casino_trainer.paytable import PayForm, PayTable, title
from casino_trainer.ranking.high import STRAIGHTS, Category, HighHand, by_sets, rank_high
from casino_trainer.rounds import Action, Move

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
        hold = _hold(position.hand, least=5 - MOST_DRAWN[position.street])
        return Action("draw", without(position.hand, hold)) if hold else Action("fold")


def _wraps(ranks: list[int]) -> bool:
    runs = ({RANKS[(start + step) % 13] for step in range(5)} for start in range(13))
    return len(set(ranks)) == len(ranks) and any(set(ranks) <= run for run in runs)


def _hold(hand: Cards, least: int) -> Cards:
    """A made hand, else four to a flush or straight, else a pair, else the best start that is left."""
    made: HighHand = rank_high(hand)
    if made.category >= Category.STRAIGHT:
        return hand
    counts = Counter(card.rank or ACE for card in hand)
    by_worth = sorted(hand, key=lambda card: (card == JOKER, counts[card.rank or ACE], card.rank), reverse=True)
    useful = sum(card == JOKER or counts[card.rank] > 1 for card in hand)
    by_pairs = tuple(by_worth[: min(4, max(useful, least))])
    if made.category >= Category.TWO_PAIR:
        return by_pairs
    for four in combinations(by_worth, 4):
        ranks = [card.rank for card in four if card.rank]
        ways = sum(set(ranks) <= run for run in STRAIGHTS.values()) if len(set(ranks)) == len(ranks) else 0
        if len({card.suit for card in four if card.rank}) == 1 or ways > (useful > 1):
            return four
    return by_pairs if useful > 1 or least < 4 else ()
