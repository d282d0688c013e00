"""One coup: the totals, the third-card rules, and the facts that decide each bet."""

from typing import NamedTuple, Self

from casino_trainer.core.cards import ACE, TEN, Card, Cards

PLAYER, BANKER = SIDES = ("player", "banker")
PLAYER_WINS, BANKER_WINS, TIE = "player_wins", "banker_wins", "tie"
PAIR, NO_PAIR = "pair", "no_pair"
BANKER_7, PLAYER_8, NEITHER = "banker_three_card_7", "player_three_card_8", "neither"
NATURAL_WIN, NATURAL_TIE, NO_DRAGON = "natural_win", "natural_tie", "anything_else"
LEAST_MARGIN = 4  # that the Dragon Bonus pays without a natural
DRAGON_LINES = (*(f"win_by_{margin}" for margin in range(9, LEAST_MARGIN - 1, -1)), NATURAL_WIN, NATURAL_TIE)
# By Banker's total, the values of Player's third card against which Banker draws.
BANKER_DRAWS_AGAINST = {
    **dict.fromkeys((0, 1, 2), tuple(range(10))),
    3: (0, 1, 2, 3, 4, 5, 6, 7, 9),
    4: (2, 3, 4, 5, 6, 7),
    5: (4, 5, 6, 7),
    6: (6, 7),
    7: (),
}


def points(card: Card) -> int:
    if card.rank == ACE:
        return 1
    return card.rank if card.rank < TEN else 0


def total(cards: Cards) -> int:
    return sum(map(points, cards)) % 10


def is_natural(player: int, banker: int) -> bool:
    """Whether these two-card totals stop all drawing."""
    return max(player, banker) >= 8


def player_draws(player: int, banker: int) -> bool:
    return not is_natural(player, banker) and player <= 5


def banker_draws(player: int, banker: int, third: int | None) -> bool:
    """The totals are of two cards. `third` is the value of Player's third card, if it drew one."""
    if is_natural(player, banker):
        return False
    return banker <= 5 if third is None else third in BANKER_DRAWS_AGAINST[banker]


class CoupTotals(NamedTuple):
    player: int
    banker: int
    player_cards: int
    banker_cards: int

    @classmethod
    def of(cls, player: Cards, banker: Cards) -> Self:
        return cls(total(player), total(banker), len(player), len(banker))

    @property
    def natural(self) -> bool:
        return self.player_cards == self.banker_cards == 2 and is_natural(self.player, self.banker)

    @property
    def winner(self) -> str:
        if self.player == self.banker:
            return TIE
        return PLAYER_WINS if self.player > self.banker else BANKER_WINS

    def facts(self) -> dict[str, str]:
        """All of a reading but the pairs."""
        three_cards = NEITHER
        if (self.winner, self.banker, self.banker_cards) == (BANKER_WINS, 7, 3):
            three_cards = BANKER_7
        elif (self.winner, self.player, self.player_cards) == (PLAYER_WINS, 8, 3):
            three_cards = PLAYER_8
        return {
            "hand": self.winner,
            "three_cards": three_cards,
            "player_dragon": self._dragon_line(self.player - self.banker),
            "banker_dragon": self._dragon_line(self.banker - self.player),
        }

    def _dragon_line(self, margin: int) -> str:
        if self.natural and margin >= 0:
            return NATURAL_WIN if margin else NATURAL_TIE
        return f"win_by_{margin}" if margin >= LEAST_MARGIN else NO_DRAGON


def pair_line(cards: Cards) -> str:
    return PAIR if cards[0].rank == cards[1].rank else NO_PAIR
