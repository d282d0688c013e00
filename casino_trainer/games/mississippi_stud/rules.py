"""Mississippi Stud: two cards, a board of three, and a bet or a fold before each board card."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from casino_trainer.core.cards import JACK, TEN
from casino_trainer.core.money import LOSE
from casino_trainer.engine.game import Action, Move
from casino_trainer.engine.house.moves import FOLD, times_ante
from casino_trainer.engine.paytable import PayForm, PayTable
from casino_trainer.engine.wagers import Call, Misreading, Placed, Position, Wager
from casino_trainer.games.poker.hands import TWO_PAIR_OR_BETTER, straights_open, suited
from casino_trainer.games.poker.ranking.high import Category, rank_high
from casino_trainer.games.poker.stud import StudGame, made_traps

_PAYING = (*TWO_PAIR_OR_BETTER, "jacks_or_better", "sixes_to_tens")


class MississippiStud(StudGame):
    id = "mississippi-stud"
    name = "Mississippi Stud"
    legend = "Jacks or better pays every bet · Sixes to tens push"
    hand_size, board_size = 2, 3
    streets = ((0, 0), (1, 0), (2, 0))
    pair_lines: ClassVar[Mapping[str, int]] = {"jacks_or_better": JACK, "sixes_to_tens": 6, "low_pair": 2}
    wagers = (
        Wager("ante", "Ante", Placed.OPENING),
        Wager("third", "3rd St", Placed.LATER, long_label="3rd Street bet"),
        Wager("fourth", "4th St", Placed.LATER, long_label="4th Street bet"),
        Wager("fifth", "5th St", Placed.LATER, long_label="5th Street bet"),
    )
    calls = (Call("hand", "Hand", (*_PAYING, "low_pair", "high_card")),)
    pay_form = PayForm(id, "standard", {"main": _PAYING})
    traps: ClassVar[Mapping[str, tuple[str, ...]]] = {
        **made_traps(2),
        "jacks_or_better": ("J? J?", "J? | J?", "Q? | Q?", "A? | A?"),
        "sixes_to_tens": ("6? 6?", "T? T?", "T? K? | T?", "6? A? | 6?", "8? Q? | 8?"),
        "low_pair": ("5? 5?", "5? K? | 5?", "2? 2?", "A? Q? | 5? 5?"),
        "high_card": ("Q? K? | A? 2? 3?", "As Js | ?s ?s ?h", "J? Q? | 9? T?"),
        "pair_on_the_board": ("K? Q? | J? J?", "A? 9? | 6? 6?", "Q? J? | T? T?", "K? 8? | A? A?"),
        "folded_hand": ("7s 2h", "9s 4h | 9? 9?", "Ks 3h | 4d 2c K?"),
    }

    def rules_card(self) -> Sequence[str]:
        return (
            "Each player bets the Ante and gets two cards. Three more lie face down as a board that everyone "
            "shares. There is no dealer's hand.",
            "Before each board card is turned, the player folds or bets one, two or three times the Ante: on 3rd "
            "Street, 4th Street and 5th Street. There is no checking, and a fold loses every bet placed.",
            "A pair of jacks or better pays every bet, the Ante too, at the table's odds. A pair of sixes to tens "
            "pushes them all, and anything less loses them. A pair on the board counts.",
        )

    def moves(self, position: Position) -> tuple[Move, ...]:
        return (*times_ante(self.wagers[position.street + 1].name, position.bets["ante"], 1, 2, 3), FOLD)

    def topic(self, position: Position) -> str:
        if position.folded:
            return "folded_hand"
        return "pair_on_the_board" if self.pair_on_board(position) else super().topic(position)

    def misreadings(self, position: Position, table: PayTable) -> Iterator[Misreading]:
        return self.worth_naming(position, table, [*self._slips(position), *self.common_slips(position, table)])

    def _slips(self, position: Position) -> Iterator[Misreading]:
        hand = rank_high(position.hand + position.board)
        if hand.category is not Category.PAIR or position.folded:
            return
        rank, reading = hand.ranks[0], self.read(position)
        text = "Here the sixes to tens line runs up to tens. Tens win and nines lose only in Let It Ride."
        if rank == TEN:
            yield Misreading("other_games_rule", text, {"hand": "jacks_or_better"})
        elif 6 <= rank < TEN:
            yield Misreading("other_games_rule", text, reading, self.every_bet(LOSE))
        if wrong := {5: "sixes_to_tens", 6: "low_pair", JACK: "sixes_to_tens"}.get(rank):
            text = f"The lines change at sixes and at jacks, and this is {hand}."
            yield Misreading("pair_on_wrong_line", text, {"hand": wrong})

    def rule_of_thumb(self, position: Position) -> Action:
        cards = position.hand + position.board
        line, straights = self.line_of(rank_high(cards)), straights_open(cards)
        high = sum(card.rank >= JACK for card in cards)
        points = high + sum(card.rank >= 6 for card in cards)
        if len(cards) == 2:
            big = line != "high_card"
            small = points >= 2 or (suited(cards) and {card.rank for card in cards} == {5, 6})
        elif len(cards) == 3:
            big = suited(cards) and straights > 0 and straights + high >= 3 and points >= 2
            small = suited(cards) or points >= 3 or straights + points >= 4
        else:
            big = suited(cards) or (straights == 2 and points >= 3)
            small = straights > 0 or points >= 4 or (points == 3 and not high and _raised(position))
        if big or line in _PAYING:
            return Action("bet_3x")
        return Action("bet_1x" if small or line == "low_pair" else "fold")


def _raised(position: Position) -> bool:
    return max(position.bets.values()) == 3 * position.bets["ante"]
