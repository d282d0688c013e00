"""What a strategy card plays in a position, and where it strays furthest from best play."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from casino_trainer.analyzer.solver import CardException, CardPlay, Solver, StrategyCard
from casino_trainer.core.cards import show, without
from casino_trainer.engine.game import Action
from casino_trainer.engine.wagers import Position

if TYPE_CHECKING:
    from casino_trainer.analyzer.arrays import Floats, Ints

MOST_EXCEPTIONS = 5


def first_that_fits(card: StrategyCard, section: str, fits: Callable[[str], bool]) -> CardPlay:
    """For a section whose lines each make one kind of bet. `fits` is asked about their conditions."""
    *rules, _ = card.sections[section]
    place = next((place for place, rule in enumerate(rules) if fits(rule.condition)), len(rules))
    return play_of_line(card, section, place)


def play_of_line(card: StrategyCard, section: str, place: int) -> CardPlay:
    rule = card.sections[section][place]
    return CardPlay(section, place + 1, rule, (Action(rule.kind),))


def costliest_by_line(deciding: Ints, regret: Floats) -> list[int]:
    """For each line that plays any position wrongly, the position where it gives up the most."""
    wrong = (regret > 1e-9).nonzero()[0]
    by_line = (wrong[deciding[wrong] == line] for line in sorted(set(deciding[wrong].tolist())))
    return [int(positions[regret[positions].argmax()]) for positions in by_line]


def with_exceptions(
    card: StrategyCard, solver: Solver, suspects: Iterable[Position], words: Mapping[str, str] | None = None
) -> StrategyCard:
    """The card with the costliest of these positions, one for a line at most. `words` name kinds of move."""
    worst: dict[tuple[str, int], CardException] = {}
    for position in suspects:
        play, options = solver.card_play(card, position), solver.advise(position)
        assert play
        cost = options[0].value - min(option.value for option in options if play.allows(option.action))
        line = play.section, play.number
        if cost > (worst[line].cost if line in worst else 0):
            better = _in_words(position, options[0].action, words or {})
            worst[line] = CardException(*line, _situation(position), better, cost)
    ranked = sorted(worst.values(), key=lambda exception: exception.cost, reverse=True)
    return card._replace(exceptions=tuple(ranked[:MOST_EXCEPTIONS]))


def _situation(position: Position) -> str:
    seen = (("on a board of", position.board), ("against", position.dealer), ("after throwing", position.discards))
    hand = sorted(position.hand, key=lambda card: (card.rank, card.suit), reverse=True)
    return " ".join([show(hand), *(f"{words} {show(cards)}" for words, cards in seen if cards)])


def _in_words(position: Position, action: Action, words: Mapping[str, str]) -> str:
    if action.cards:
        return f"hold {show(sorted(without(position.hand, action.cards), reverse=True))}"
    return words.get(action.kind) or re.sub(r"_(\d)x", r" \1×", action.kind)
