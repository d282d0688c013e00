"""Mississippi Stud: two cards, a board of three, and a bet or a fold before each board card."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from casino_trainer.core.cards import JACK
from casino_trainer.engine.game import Action, Move
from casino_trainer.engine.house.moves import FOLD, times_ante
from casino_trainer.engine.house.phases import DealSeats, DealShared, ShowShared, Street
from casino_trainer.engine.paytable import PayForm
from casino_trainer.engine.views import SpotPlace
from casino_trainer.engine.wagers import BOARD, Call, Placed, Position, Wager
from casino_trainer.games.mississippi_stud import mistakes
from casino_trainer.games.poker.hands import TWO_PAIR_OR_BETTER, straights_open, suited
from casino_trainer.games.poker.ranking.high import rank_high
from casino_trainer.games.poker.stud import StudGame
from casino_trainer.games.side_bets import poker_bets
from casino_trainer.games.side_bets.ladders import CardsUsed

_PAYING = (*TWO_PAIR_OR_BETTER, "jacks_or_better", "sixes_to_tens")


class MississippiStud(StudGame):
    id = "mississippi-stud"
    name = "Mississippi Stud"
    legend = "Jacks or better pays every bet · Sixes to tens push"
    phases = (DealSeats(2), DealShared(BOARD, 3), *(Street(), ShowShared(BOARD, 1)) * 3)
    pair_lines: ClassVar[Mapping[str, int]] = {"jacks_or_better": JACK, "sixes_to_tens": 6, "low_pair": 2}
    wagers = (
        Wager("ante", "Ante", Placed.OPENING),
        Wager("third", "3rd St", Placed.LATER, long_label="3rd Street bet"),
        Wager("fourth", "4th St", Placed.LATER, long_label="4th Street bet"),
        Wager("fifth", "5th St", Placed.LATER, long_label="5th Street bet"),
    )
    side_bets = (
        poker_bets.three_card_bonus(CardsUsed(board=3, words="the three board cards"), survives_fold=True),
        poker_bets.five_card_progressive(CardsUsed(2, 3, words="the final hand")),
    )
    layout = (
        SpotPlace("third", 0, 0),
        SpotPlace("fourth", 1, 0),
        SpotPlace("fifth", 2, 0),
        SpotPlace("ante", 1, 1, "box"),
        SpotPlace("three_card_bonus", 2, 1, "diamond"),
        SpotPlace("progressive", 0, 1),
        SpotPlace("progressive_win", 0, 2),
        SpotPlace("envy", 1, 2),
    )
    calls = (Call("hand", "Hand", (*_PAYING, "low_pair", "high_card")),)
    pay_form = PayForm(id, "standard", {"main": _PAYING})
    traps, topic, misreadings = mistakes.TRAPS, mistakes.topic, mistakes.misreadings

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


GAME = MississippiStud()
