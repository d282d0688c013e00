"""What the games with no dealer's hand share: five cards, and every main bet paid by one table."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from casino_trainer.core.money import EVEN, Odds
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.views import TableView
from casino_trainer.engine.wagers import Due, Misreading, Position, Reading
from casino_trainer.games.poker.card_marks import with_hands_marked
from casino_trainer.games.poker.hands import PATTERNS, mistaken_hands, spread
from casino_trainer.games.poker.ranking.high import Category, HighHand, rank_high


def made_traps(hand_size: int) -> dict[str, tuple[str, ...]]:
    """Two pair and better, with the cards falling in every way between the hand and the board."""
    return {line: spread(patterns, hand_size) for line, patterns in PATTERNS.items()}


class StudGame(HouseGame):
    pair_lines: ClassVar[Mapping[str, int]]  # the lowest pair on each line, the best line first

    def line_of(self, hand: HighHand) -> str:
        if hand.category is not Category.PAIR:
            return hand.line
        return next(line for line, lowest in self.pair_lines.items() if hand.ranks[0] >= lowest)

    def read(self, position: Position) -> Reading:
        return {"hand": self.line_of(rank_high(position.hand + position.board))}

    def describe(self, position: Position) -> str:
        return str(rank_high(position.hand + position.board)) + self.side_words(position)

    def explain_cards(self, view: TableView, seat: int, position: Position, table: PayTable) -> TableView:
        return with_hands_marked(view, seat, position, rank_high)

    def due(self, bet: str, reading: Reading, table: PayTable) -> Due:
        return self.by_table(bet, "main", reading["hand"], table)

    def pair_on_board(self, position: Position) -> bool:
        """Whether the hand is a pair that owes nothing to the player's cards, and is not a low one."""
        hand = rank_high(position.hand + position.board)
        on_board = hand.category is Category.PAIR is rank_high(position.board).category
        return on_board and self.line_of(hand) != "low_pair"

    def every_bet(self, odds: Odds) -> dict[str, Odds]:
        return {wager.name: odds for wager in self.wagers if not wager.bonus}

    def common_slips(self, position: Position, table: PayTable) -> Iterator[Misreading]:
        cards, reading = position.hand + position.board, self.read(position)
        if position.folded:
            odds = self.every_bet(table.odds("main", reading["hand"]))
            yield Misreading("folded_bet_paid", "A fold loses every bet, whatever comes later.", reading, odds)
            return
        if rank_high(position.board).category is Category.PAIR:
            hand = rank_high(cards)
            unpaired = {card.rank: card for card in position.board}.values()
            text = f"A pair on the board counts for every player, so this is {hand}."
            seen = self.line_of(rank_high([*position.hand, *unpaired]))
            yield Misreading("board_pair_missed", text, {**reading, "hand": seen})
        for kind, text, hand in mistaken_hands(cards):
            yield Misreading(kind, text, {**reading, "hand": self.line_of(hand)})
        if (due := table.odds("main", reading["hand"])) > EVEN:
            text = "Every bet on the table is paid at the hand's odds. None is paid at even money."
            for odds in ({**self.every_bet(EVEN), self.base: due}, {self.base: EVEN}):
                yield Misreading("other_games_rule", text, reading, odds)
