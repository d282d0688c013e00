"""Let It Ride: three equal bets, two of which the player may take back."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from casino_trainer.core.cards import TEN
from casino_trainer.engine.game import Action, Move
from casino_trainer.engine.house.phases import DealSeats, DealShared, ShowShared, Street
from casino_trainer.engine.paytable import PayForm
from casino_trainer.engine.views import SpotPlace
from casino_trainer.engine.wagers import BOARD, Call, Placed, Position, Wager
from casino_trainer.games.let_it_ride import mistakes
from casino_trainer.games.poker.hands import TWO_PAIR_OR_BETTER, straights_open, suited
from casino_trainer.games.poker.ranking.high import rank_high
from casino_trainer.games.poker.stud import StudGame
from casino_trainer.games.side_bets import poker_bets
from casino_trainer.games.side_bets.ladders import CardsUsed

_PAYING = (*TWO_PAIR_OR_BETTER, "tens_or_better")
_MOVES = [
    (Move("ride", "Let it ride", "L"), Move("pull", f"Take back bet {n}", "T", bet=f"bet{n}")) for n in (1, 2)
]


class LetItRide(StudGame):
    id = "let-it-ride"
    name = "Let It Ride"
    legend = "A pair of tens or better pays every bet that rides"
    phases = (DealSeats(3), DealShared(BOARD, 2), Street(), ShowShared(BOARD, 1), Street())
    pair_lines: ClassVar[Mapping[str, int]] = {"tens_or_better": TEN, "low_pair": 2}
    wagers = (
        Wager("bet1", "Bet 1", Placed.OPENING, long_label="first bet"),
        Wager("bet2", "Bet 2", Placed.OPENING, long_label="second bet"),
        Wager("bet3", "Bet 3", Placed.OPENING, long_label="third bet"),
    )
    side_bets = (
        mistakes.THREE_CARD,
        poker_bets.six_card_bonus(CardsUsed(3, 2, extra=1, words="the five cards and the extra one")),
        poker_bets.dollar_bonus(CardsUsed(3, 2, words="the final hand")),
        poker_bets.five_card_progressive(CardsUsed(3, 2, words="the final hand")),
    )
    base = "bet3"
    layout = (
        SpotPlace("bet1", 0, 0),
        SpotPlace("bet2", 1, 0),
        SpotPlace("bet3", 2, 0),
        SpotPlace("six_card", 0, 1, "diamond"),
        SpotPlace("three_card_bonus", 1, 1, "diamond"),
        SpotPlace("five_card_bonus", 2, 1),
        SpotPlace("five_card_bonus_win", 3, 1),
        SpotPlace("progressive", 0, 2),
        SpotPlace("progressive_win", 1, 2),
        SpotPlace("envy", 2, 2),
    )
    calls = (Call("hand", "Hand", (*_PAYING, "low_pair", "high_card")),)
    pay_form = PayForm(id, "standard", {"main": _PAYING})
    traps, topic, misreadings = mistakes.TRAPS, mistakes.topic, mistakes.misreadings

    def rules_card(self) -> Sequence[str]:
        return (
            "Each player makes three equal bets, and may add the Three Card Bonus. Each gets three cards, and two "
            "more lie face down as a board that everyone shares. There is no dealer's hand, and nobody folds.",
            "On seeing three cards, the player takes back Bet 1 or lets it ride. One board card is turned, and the "
            "player does the same with Bet 2, whatever became of Bet 1. Bet 3 always stays.",
            "With the last card turned, a pair of tens or better pays every bet that is left at the table's odds. "
            "A pair on the board counts. Anything less loses them.",
            "The Three Card Bonus is settled on the player's own three cards, whether the hand wins or loses. In "
            "three cards a straight beats a flush, and a suited A-K-Q is a mini royal.",
        )

    def moves(self, position: Position) -> tuple[Move, ...]:
        return _MOVES[position.street]

    def rule_of_thumb(self, position: Position) -> Action:
        cards = position.hand + position.board
        straights, high = straights_open(cards), sum(card.rank >= TEN for card in cards)
        if position.board:
            draw = suited(cards) or (straights == 2 and high > 0)
        else:
            draw = suited(cards) and straights > 0 and straights + high >= 3
        return Action("ride" if draw or self.line_of(rank_high(cards)) in _PAYING else "pull")


GAME = LetItRide()
