"""What dealers get wrong in Let It Ride: the traps to deal on purpose, and how each is misread."""

from collections.abc import Iterator, Mapping

from casino_trainer.core.cards import JACK, TEN
from casino_trainer.core.money import LOSE, PUSH
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Misreading, Position
from casino_trainer.games.poker.hands import THREE_CARD_LINES, TWO_PAIR_OR_BETTER, mistaken_threes
from casino_trainer.games.poker.ranking.high import Category, rank_high
from casino_trainer.games.poker.ranking.three_card import rank_three
from casino_trainer.games.poker.stud import StudGame, made_traps

BONUS = "three_card_bonus"
TRAPS: Mapping[str, tuple[str, ...]] = {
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


def topic(game: StudGame, position: Position) -> str:
    reading = game.read(position)
    line, three = reading["hand"], reading[BONUS] if BONUS in position.bets else "high_card"
    if three in THREE_CARD_LINES[:3] and line not in TWO_PAIR_OR_BETTER[:4]:
        return f"three_card_{three}"
    if three != "high_card" and line not in game.pay_form.sections["main"]:
        return "bonus_on_a_losing_hand"
    return "pair_on_the_board" if game.pair_on_board(position) else line


def misreadings(game: StudGame, position: Position, table: PayTable) -> Iterator[Misreading]:
    return game.worth_naming(position, table, [*_slips(game, position, table), *game.common_slips(position, table)])


def _slips(game: StudGame, position: Position, table: PayTable) -> Iterator[Misreading]:
    reading, hand = game.read(position), rank_high(position.hand + position.board)
    if reading["hand"] not in game.pay_form.sections["main"]:
        text = "The Three Card Bonus is paid on the player's three cards, even when the hand loses."
        yield Misreading("bonus_not_paid", text, reading, {BONUS: LOSE})
    if hand.category is Category.PAIR and 6 <= hand.ranks[0] < JACK:
        text = "In Let It Ride tens win and lower pairs lose. Sixes to tens push only in Mississippi Stud."
        yield Misreading("other_games_rule", text, reading, game.every_bet(PUSH))
        wrong = "low_pair" if hand.ranks[0] == TEN else "tens_or_better"
        text = f"The lowest pair that pays is tens, and this is {hand}."
        yield Misreading("pair_on_wrong_line", text, {**reading, "hand": wrong})
    if (line := hand.line) in THREE_CARD_LINES:
        text = f"The Three Card Bonus takes no account of the board: it has {rank_three(position.hand)}."
        yield Misreading("bonus_on_wrong_cards", text, {**reading, BONUS: line})
    for kind, text, three in mistaken_threes(position.hand):
        yield Misreading(kind, f"Three Card Bonus: {text}", {**reading, BONUS: three.line})
