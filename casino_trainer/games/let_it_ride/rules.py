"""Let It Ride: three equal bets, two of which the player may take back."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from casino_trainer.core.cards import JACK, TEN
from casino_trainer.core.money import LOSE, PUSH
from casino_trainer.engine.game import Action, Move
from casino_trainer.engine.paytable import PayForm, PayTable
from casino_trainer.engine.wagers import Call, Due, Misreading, Placed, Position, Reading, Wager
from casino_trainer.games.poker.hands import THREE_CARD_LINES, TWO_PAIR_OR_BETTER, straights_open, suited
from casino_trainer.games.poker.ranking.high import Category, rank_high
from casino_trainer.games.poker.ranking.three_card import rank_three
from casino_trainer.games.poker.stud import StudGame, made_traps
from casino_trainer.games.three_card_poker.rules import mistaken_threes

_PAYING = (*TWO_PAIR_OR_BETTER, "tens_or_better")
_BONUS = "three_card_bonus"


class LetItRide(StudGame):
    id = "let-it-ride"
    name = "Let It Ride"
    legend = "A pair of tens or better pays every bet that rides"
    hand_size, board_size = 3, 2
    streets = ((0, 0), (1, 0))
    pair_lines: ClassVar[Mapping[str, int]] = {"tens_or_better": TEN, "low_pair": 2}
    wagers = (
        Wager("bet1", "Bet 1", Placed.OPENING, long_label="first bet"),
        Wager("bet2", "Bet 2", Placed.OPENING, long_label="second bet"),
        Wager("bet3", "Bet 3", Placed.OPENING, long_label="third bet"),
        Wager(_BONUS, "3 Card", Placed.SIDE, bonus=True, long_label="Three Card Bonus"),
    )
    base = "bet3"
    calls = (Call("hand", "Hand", (*_PAYING, "low_pair", "high_card")),)
    pay_form = PayForm(id, "standard", {"main": _PAYING, _BONUS: THREE_CARD_LINES[:-1]}, frozenset({_BONUS}))
    traps: ClassVar[Mapping[str, tuple[str, ...]]] = {
        **made_traps(3),
        "tens_or_better": ("T? T?", "T? | T?", "J? | J?", "A? A?", "K? | K?"),
        "low_pair": ("9? | 9?", "| 9? 9?", "6? | 6?", "x? | x?"),
        "high_card": ("Q? K? 2? | A? 3?", "?s ?s ?h | ?s ?s", "m? n? p? | o?"),
        "pair_on_the_board": ("| T? T?", "| J? J?", "| A? A?"),
        "bonus_on_a_losing_hand": ("9? 9?", "x? x?", "?s ?s ?s", "m? n? o?", "A? 2? 3?"),
        "three_card_mini_royal": ("As Ks Qs",),
        "three_card_straight_flush": ("ms ns os", "As 2s 3s"),
        "three_card_three_of_a_kind": ("x? x? x?",),
    }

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
        number = position.street + 1
        return Move("ride", "Let it ride", "L"), Move("pull", f"Take back bet {number}", "T", bet=f"bet{number}")

    def read(self, position: Position) -> Reading:
        return {**super().read(position), _BONUS: rank_three(position.hand).line}

    def describe(self, position: Position) -> str:
        three = rank_three(position.hand)
        made = _BONUS in position.bets and three.line != "high_card"
        return super().describe(position) + (f"; the player's three cards make {three}" if made else "")

    def due(self, bet: str, reading: Reading, table: PayTable) -> Due:
        if bet != _BONUS:
            return super().due(bet, reading, table)
        odds, reason = self.by_table(bet, bet, reading[bet], table)
        return Due(odds, f"In the player's three cards, {reason[0].lower()}{reason[1:]}")

    def topic(self, position: Position) -> str:
        reading = self.read(position)
        line, three = reading["hand"], reading[_BONUS] if _BONUS in position.bets else "high_card"
        if three in THREE_CARD_LINES[:3] and line not in _PAYING[:4]:
            return f"three_card_{three}"
        if three != "high_card" and line not in _PAYING:
            return "bonus_on_a_losing_hand"
        return "pair_on_the_board" if self.pair_on_board(position) else line

    def misreadings(self, position: Position, table: PayTable) -> Iterator[Misreading]:
        return self.worth_naming(
            position, table, [*self._slips(position, table), *self.common_slips(position, table)]
        )

    def _slips(self, position: Position, table: PayTable) -> Iterator[Misreading]:
        reading, hand = self.read(position), rank_high(position.hand + position.board)
        if reading["hand"] not in _PAYING:
            text = "The Three Card Bonus is paid on the player's three cards, even when the hand loses."
            yield Misreading("bonus_not_paid", text, reading, {_BONUS: LOSE})
        if hand.category is Category.PAIR and 6 <= hand.ranks[0] < JACK:
            text = "In Let It Ride tens win and lower pairs lose. Sixes to tens push only in Mississippi Stud."
            yield Misreading("other_games_rule", text, reading, self.every_bet(PUSH))
            wrong = "low_pair" if hand.ranks[0] == TEN else "tens_or_better"
            text = f"The lowest pair that pays is tens, and this is {hand}."
            yield Misreading("pair_on_wrong_line", text, {**reading, "hand": wrong})
        if (line := hand.line) in THREE_CARD_LINES:
            text = f"The Three Card Bonus takes no account of the board: it has {rank_three(position.hand)}."
            yield Misreading("bonus_on_wrong_cards", text, {**reading, _BONUS: line})
        for kind, text, three in mistaken_threes(position.hand):
            yield Misreading(kind, f"Three Card Bonus: {text}", {**reading, _BONUS: three.line})

    def rule_of_thumb(self, position: Position) -> Action:
        cards = position.hand + position.board
        straights, high = straights_open(cards), sum(card.rank >= TEN for card in cards)
        if position.board:
            draw = suited(cards) or (straights == 2 and high > 0)
        else:
            draw = suited(cards) and straights > 0 and straights + high >= 3
        return Action("ride" if draw or self.line_of(rank_high(cards)) in _PAYING else "pull")
