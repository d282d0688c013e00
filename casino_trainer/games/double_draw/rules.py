"""Double Draw Poker: two draws from a deck with two jokers, and two pair to win."""

from collections.abc import Sequence
from functools import lru_cache

from casino_trainer.core.cards import JOKER, Cards, without
from casino_trainer.core.money import EVEN, LOSE, Cents, dollars, shows_currency
from casino_trainer.engine.game import Action, Move
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.moves import FOLD
from casino_trainer.engine.house.phases import DealSeats, Street
from casino_trainer.engine.paytable import PayForm, PayTable, title
from casino_trainer.engine.views import SpotPlace, TableView
from casino_trainer.engine.wagers import Call, Due, Placed, Position, Reading, Wager
from casino_trainer.games.double_draw import mistakes
from casino_trainer.games.double_draw.rule_of_thumb import best_hold
from casino_trainer.games.poker.card_marks import with_hands_marked
from casino_trainer.games.poker.ranking.high import rank_high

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


@shows_currency
@lru_cache(maxsize=256)
def _moves(ante: Cents, street: int) -> tuple[Move, ...]:
    cards, amounts = range(MOST_DRAWN[street] + 1), range(ante, ante + 1)
    return Move("draw", f"Bet {dollars(ante)} and draw", "D", cards, amounts, f"draw{street + 1}"), FOLD


class DoubleDraw(HouseGame):
    id = "double-draw"
    name = "Double Draw Poker"
    legend = "Two pair or better wins · Jokers are aces, or fill a straight or flush"
    jokers = 2
    phases = (DealSeats(5), Street(), Street())
    wagers = (
        Wager("ante", "Ante", Placed.OPENING),
        Wager("bonus", "Bonus", Placed.OPENING, bonus=True),
        Wager("draw1", "Draw 1", Placed.LATER),
        Wager("draw2", "Draw 2", Placed.LATER),
    )
    layout = (
        SpotPlace("draw1", 0, 0, "box"),
        SpotPlace("draw2", 1, 0, "box"),
        SpotPlace("ante", 0, 1),
        SpotPlace("bonus", 1, 1, "diamond"),
    )
    calls = (Call("hand", "Hand", LINES),)
    pay_form = PayForm(id, "cromwell", {"bonus": WINNING_LINES})
    traps, topic, misreadings = mistakes.TRAPS, mistakes.topic, mistakes.misreadings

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
        return _moves(position.bets["ante"], position.street)

    def read(self, position: Position) -> Reading:
        return {"hand": line_of(position.hand)}

    def describe(self, position: Position) -> str:
        line = line_of(position.hand)
        return f"a {title(line).lower()}" if "royal" in line else str(rank_high(position.hand))

    def explain_cards(self, view: TableView, seat: int, position: Position, table: PayTable) -> TableView:
        return with_hands_marked(view, seat, position, rank_high)

    def due(self, bet: str, reading: Reading, table: PayTable) -> Due:
        line = reading["hand"]
        if bet == "bonus":
            return self.by_table(bet, "bonus", line, table)
        if line in WINNING_LINES:
            return Due(EVEN, f"Two pair or better pays {self.wager(bet).label} even money.")
        return Due(LOSE, f"Less than two pair loses {self.wager(bet).label}.")

    def rule_of_thumb(self, position: Position) -> Action:
        hold = best_hold(position, MOST_DRAWN[position.street])
        return Action("draw", without(position.hand, hold)) if hold else Action("fold")


GAME = DoubleDraw()
