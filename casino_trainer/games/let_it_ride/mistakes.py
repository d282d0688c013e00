"""What dealers get wrong in Let It Ride: the traps to deal on purpose, and how each is misread."""

from collections.abc import Iterator, Mapping

from casino_trainer.core.cards import JACK, TEN
from casino_trainer.core.money import PUSH
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Misreading, Position
from casino_trainer.games.poker.hands import THREE_CARD_LINES, TWO_PAIR_OR_BETTER
from casino_trainer.games.poker.ranking.high import Category, rank_high
from casino_trainer.games.poker.stud import StudGame, made_traps
from casino_trainer.games.side_bets import poker_bets
from casino_trainer.games.side_bets.ladders import CardsUsed

THREE_CARD = poker_bets.three_card_bonus(CardsUsed(3, words="the player's three cards"))
TRAPS: Mapping[str, tuple[str, ...]] = {
    **made_traps(3),
    "tens_or_better": ("T? T?", "T? | T?", "J? | J?", "A? A?", "K? | K?"),
    "low_pair": ("9? | 9?", "| 9? 9?", "6? | 6?", "x? | x?"),
    "high_card": ("Q? K? 2? | A? 3?", "?s ?s ?h | ?s ?s", "m? n? p? | o?"),
    "pair_on_the_board": ("| T? T?", "| J? J?", "| A? A?"),
    "bonus_on_a_losing_hand": ("9? 9?", "x? x?", "?s ?s ?s", "m? n? o?", "A? 2? 3?"),
    **THREE_CARD.traps,
}


def topic(game: StudGame, position: Position) -> str:
    if side := game.side_topic(position):
        return side
    line = game.read(position)["hand"]
    three = THREE_CARD.line(position) if THREE_CARD.name in position.bets else "high_card"
    if three in THREE_CARD_LINES[:3] and line not in TWO_PAIR_OR_BETTER[:4]:
        return f"three_card_{three}"
    if three != "high_card" and line not in game.pay_form.sections["main"]:
        return "bonus_on_a_losing_hand"
    return "pair_on_the_board" if game.pair_on_board(position) else line


def misreadings(game: StudGame, position: Position, table: PayTable) -> Iterator[Misreading]:
    return game.worth_naming(position, table, [*_slips(game, position), *game.common_slips(position, table)])


def _slips(game: StudGame, position: Position) -> Iterator[Misreading]:
    reading, hand = game.read(position), rank_high(position.hand + position.board)
    if hand.category is Category.PAIR and 6 <= hand.ranks[0] < JACK:
        text = "In Let It Ride tens win and lower pairs lose. Sixes to tens push only in Mississippi Stud."
        yield Misreading("other_games_rule", text, reading, game.every_bet(PUSH))
        wrong = "low_pair" if hand.ranks[0] == TEN else "tens_or_better"
        text = f"The lowest pair that pays is tens, and this is {hand}."
        yield Misreading("pair_on_wrong_line", text, {**reading, "hand": wrong})
