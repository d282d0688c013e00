"""Computer players at one table, for many deals."""

from collections.abc import Callable, Sequence

from casino_trainer.core.chance import Chance
from casino_trainer.core.money import Cents
from casino_trainer.games.pot.opponents import Player, computer
from casino_trainer.games.pot.pot_game import PotGame
from casino_trainer.games.pot.session import Session

_USUAL_SEATS = 6


def simulate(
    game: PotGame, rounds: int, seats: int | None, chance: Chance, progress: Callable[[float], None]
) -> tuple[list[Cents], Cents]:
    """Each seat's net, and what is still in the pot. They sum to zero."""
    session = Session(game, min(_USUAL_SEATS, game.seats[-1]) if seats is None else seats, chance)
    for played in range(rounds):
        play_deal(session, [computer] * len(session.stacks), chance)
        if not played % 50:
            progress(played / rounds)
    progress(1.0)
    return session.net, session.carry


def play_deal(session: Session, players: Sequence[Player], chance: Chance) -> None:
    round_ = session.deal()
    while turn := round_.turn:
        round_.apply(players[turn.seat](round_.sight(turn.seat), turn, chance))
    session.finish(round_)
