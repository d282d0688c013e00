"""What dealers get wrong in Mississippi Stud: the traps to deal on purpose, and how each is misread."""

from collections.abc import Iterator, Mapping

from casino_trainer.core.cards import JACK, TEN
from casino_trainer.core.money import LOSE
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Misreading, Position
from casino_trainer.games.poker.ranking.high import Category, rank_high
from casino_trainer.games.poker.stud import StudGame, made_traps

TRAPS: Mapping[str, tuple[str, ...]] = {
    **made_traps(2),
    "jacks_or_better": ("J? J?", "J? | J?", "Q? | Q?", "A? | A?"),
    "sixes_to_tens": ("6? 6?", "T? T?", "T? K? | T?", "6? A? | 6?", "8? Q? | 8?"),
    "low_pair": ("5? 5?", "5? K? | 5?", "2? 2?", "A? Q? | 5? 5?"),
    "high_card": ("Q? K? | A? 2? 3?", "As Js | ?s ?s ?h", "J? Q? | 9? T?"),
    "pair_on_the_board": ("K? Q? | J? J?", "A? 9? | 6? 6?", "Q? J? | T? T?", "K? 8? | A? A?"),
    "folded_hand": ("7s 2h", "9s 4h | 9? 9?", "Ks 3h | 4d 2c K?"),
}


def topic(game: StudGame, position: Position) -> str:
    if side := game.side_topic(position):
        return side
    if position.folded:
        return "folded_hand"
    return "pair_on_the_board" if game.pair_on_board(position) else game.read(position)["hand"]


def misreadings(game: StudGame, position: Position, table: PayTable) -> Iterator[Misreading]:
    return game.worth_naming(position, table, [*_slips(game, position), *game.common_slips(position, table)])


def _slips(game: StudGame, position: Position) -> Iterator[Misreading]:
    hand = rank_high(position.hand + position.board)
    if hand.category is not Category.PAIR or position.folded:
        return
    rank, reading = hand.ranks[0], game.read(position)
    text = "Here the sixes to tens line runs up to tens. Tens win and nines lose only in Let It Ride."
    if rank == TEN:
        yield Misreading("other_games_rule", text, {"hand": "jacks_or_better"})
    elif 6 <= rank < TEN:
        yield Misreading("other_games_rule", text, reading, game.every_bet(LOSE))
    if wrong := {5: "sixes_to_tens", 6: "low_pair", JACK: "sixes_to_tens"}.get(rank):
        text = f"The lines change at sixes and at jacks, and this is {hand}."
        yield Misreading("pair_on_wrong_line", text, {"hand": wrong})
