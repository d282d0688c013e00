"""Perfect Pairs and 21+3: bets on a player's first two cards from a shoe, alone or with the dealer's up card."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from math import comb

from casino_trainer.core.cards import ACE, KING, TEN, Card, Cards, show
from casino_trainer.core.money import LOSE, payout
from casino_trainer.engine.house.side_bet import SideBet
from casino_trainer.engine.paytable import PayForm, PayStyle, PayTable, due_on, spoken
from casino_trainer.engine.wagers import BetResult, Misreading, Placed, Position, Reading, Settlement, Wager
from casino_trainer.games.poker.ranking.three_card import rank_three

NOTHING = "anything_else"
_RED = (1, 2)  # the suits


class FirstCardsBet(SideBet):
    lines: tuple[str, ...]  # the best first

    @abstractmethod
    def cards(self, position: Position) -> Cards: ...

    @abstractmethod
    def line_of(self, cards: Cards) -> str: ...

    @abstractmethod
    def mistaken(self, cards: Cards) -> Iterator[tuple[str, str, str]]:
        """Each way to misread these cards: its kind, the correction, and the line that they are taken for."""

    def added_to(self, form: PayForm) -> PayForm:
        return form.with_side_bet(self.name, self.lines, PayStyle.ODDS)

    def read(self, position: Position) -> Reading:
        return {self.name: self.line_of(self.cards(position))}

    def result(self, wager: Wager, position: Position, reading: Reading, table: PayTable) -> BetResult:
        line, stake = reading[self.name], position.bets[self.name]
        odds, reason = due_on(line, table.odds(self.name, line), wager.called)
        if line == NOTHING:
            reason = f"The first cards make no line of the {wager.called}, so it loses."
        return BetResult(wager, stake, odds, payout(stake, odds), reason)

    def misreadings(self, position: Position, right: Settlement, table: PayTable) -> Iterator[Misreading]:
        cards, called = self.cards(position), self.wagers[0].called
        for kind, text, line in self.mistaken(cards):
            yield Misreading(kind, text, {**right.reading, self.name: line})
        text = f"The {called} is settled on {show(cards)}, however the hand ends."
        yield Misreading("side_bet_missed", text, right.reading, {self.name: LOSE})

    def describe(self, position: Position) -> str:
        line = self.line_of(self.cards(position)) if self.name in position.bets else NOTHING
        return "" if line == NOTHING else f"{spoken(line).lower()} on the {self.wagers[0].called}"


def first_two(position: Position) -> Cards:
    """A split takes the second card to the second hand."""
    return (position.hand[0], position.other_hands[0][0]) if position.other_hands else position.hand[:2]


class PerfectPairs(FirstCardsBet):
    wagers = (Wager("perfect_pairs", "Pairs", Placed.SIDE, bonus=True, long_label="Perfect Pairs bet"),)
    lines = ("perfect_pair", "coloured_pair", "mixed_pair")
    traps = {  # noqa: RUF012
        "perfect_pair": ("xs xs",),
        "coloured_pair": ("xs xc",),
        "mixed_pair": ("xs xh", "xs xd"),
        "tens_that_are_no_pair": ("Ks Qs", "Jh Td", "Qh Jh"),
    }

    def cards(self, position: Position) -> Cards:
        return first_two(position)

    def line_of(self, cards: Cards) -> str:
        first, second = cards
        if first.rank != second.rank:
            return NOTHING
        return self.lines[0 if first.suit == second.suit else 1 if _is_red(first) == _is_red(second) else 2]

    def mistaken(self, cards: Cards) -> Iterator[tuple[str, str, str]]:
        if self.line_of(cards) != NOTHING:
            text = f"Look at {show(cards)}: a pair is perfect in one suit, coloured in one colour, or else mixed."
            yield from (("pair_colour_misread", text, line) for line in self.lines)
        elif _both_count_ten(cards):
            text = "Perfect Pairs needs two cards of one rank. Two that both count ten are not enough."
            yield "pair_imagined", text, self.line_of((cards[0], Card(cards[0].rank, cards[1].suit)))

    def hands_by_line(self, table: PayTable) -> Mapping[str, int]:
        decks = int(table.rules["decks"])
        return dict(zip((*self.lines, NOTHING), (decks - 1, decks, 2 * decks, 48 * decks), strict=True))

    def topic(self, position: Position) -> str:
        if self.name not in position.bets:
            return ""
        if (line := self.line_of(cards := self.cards(position))) != NOTHING:
            return line
        return "tens_that_are_no_pair" if _both_count_ten(cards) else ""

    def rules_card(self, table: PayTable) -> str:
        return (
            "Perfect Pairs wins when the player's first two cards are of one rank. The pair is perfect in one "
            "suit, coloured in one colour, and otherwise mixed."
        )


class TwentyOnePlusThree(FirstCardsBet):
    wagers = (Wager("twenty_one_plus_three", "21+3", Placed.SIDE, bonus=True, long_label="21+3 bet"),)
    lines = ("suited_trips", "straight_flush", "three_of_a_kind", "straight", "flush")
    traps = {  # noqa: RUF012
        "suited_trips": ("xs xs | xs",),
        "up_card_straight_flush": ("Qs Ts | Js", "9h Th | 8h", "Kd Jd | Qd"),
        "up_card_trips": ("xs xh | xd", "xs xs | xc"),
        "up_card_straight": ("9s Jh | Td", "As 2h | 3d", "Ks Qh | Ad", "8s 9h | 7s"),
        "up_card_flush": ("Ks 8s | 3s", "Th 4h | 6h", "Qd 7d | 9d"),
        "king_ace_two": ("Ks 2h | Ad", "As 2d | Kh"),
    }

    def cards(self, position: Position) -> Cards:
        return (*first_two(position), position.dealer[0])

    def line_of(self, cards: Cards) -> str:
        line, suited = rank_three(cards).category.name.lower(), len({card.suit for card in cards}) == 1
        if suited and line in ("three_of_a_kind", "pair"):  # only a shoe can make these
            return "flush" if line == "pair" else "suited_trips"
        return line if line in self.lines else NOTHING

    def mistaken(self, cards: Cards) -> Iterator[tuple[str, str, str]]:
        line = self.line_of(cards)
        if _round_the_corner(cards):
            text = "An ace is high or low in a straight, never both: king, ace, two is none."
            yield "straight_imagined", text, "straight_flush" if line == "flush" else "straight"
        lesser = {"suited_trips": ("three_of_a_kind", "flush"), "straight_flush": ("straight", "flush")}
        text = f"Look at the suits as well as the ranks: {show(cards)} is paid on its best line."
        yield from (("best_line_missed", text, other) for other in lesser.get(line, ()))

    def hands_by_line(self, table: PayTable) -> Mapping[str, int]:
        decks = int(table.rules["decks"])
        suited_trips, straight_flush = 52 * comb(decks, 3), 12 * 4 * decks**3
        trips, straight = 13 * comb(4 * decks, 3) - suited_trips, 12 * (4 * decks) ** 3 - straight_flush
        flush = 4 * comb(13 * decks, 3) - suited_trips - straight_flush
        winners = dict(zip(self.lines, (suited_trips, straight_flush, trips, straight, flush), strict=True))
        return winners | {NOTHING: comb(52 * decks, 3) - sum(winners.values())}

    def topic(self, position: Position) -> str:
        if self.name not in position.bets:
            return ""
        if (line := self.line_of(cards := self.cards(position))) != NOTHING:
            return list(self.traps)[self.lines.index(line)]
        return "king_ace_two" if _round_the_corner(cards) else ""

    def rules_card(self, table: PayTable) -> str:
        return (
            "21+3 is paid on the three-card poker hand of the player's first two cards and the dealer's up card. "
            "An ace is high or low, but king, ace, two is no straight."
        )


def _is_red(card: Card) -> bool:
    return card.suit in _RED


def _both_count_ten(cards: Cards) -> bool:
    return all(TEN <= card.rank <= KING for card in cards)


def _round_the_corner(cards: Cards) -> bool:
    return {card.rank for card in cards} == {KING, ACE, 2}


PERFECT_PAIRS, TWENTY_ONE_PLUS_THREE = PerfectPairs(), TwentyOnePlusThree()
