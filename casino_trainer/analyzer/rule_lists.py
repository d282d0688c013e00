"""A card's section for a decision whose lines each pair a condition with a bet."""

from collections.abc import Callable, Mapping

import numpy as np

from casino_trainer.analyzer.arrays import Flags, Floats, Ints
from casino_trainer.analyzer.line_search import NO_FIT, Effort, LineSearch, first_fitting
from casino_trainer.analyzer.solver import Rule
from casino_trainer.core.cards import Cards, spell

FIRST_THAT_FITS = "Play the first line that fits."
_EFFORT = Effort(most_lines=11, worth_a_line=1e-5, cautions=(1000, 30, 3), passes=3)


def rule_list(
    conditions: Mapping[str, Flags],
    plays: Mapping[str, str],
    regret: Floats,
    chances: Floats,
    example: Callable[[int], Cards],
) -> tuple[list[Rule], Ints]:
    """The rules, and [position] -> the place of the rule that decides it.

    `plays` gives each kind of move its words; the last is made where no rule fits. `regret` is [position, play] ->
    what it costs a round. Among conditions that do equally well the earliest is used, so put the simplest first.
    """
    texts, kinds = list(conditions), list(plays)
    fits = np.array(list(conditions.values()))  # [condition, position]
    # Positions that no condition tells apart are searched as one. A line is numbered by condition, then play.
    _, first, alike = np.unique(np.packbits(fits.T, axis=1), axis=0, return_index=True, return_inverse=True)
    costs = np.array([np.bincount(alike.ravel(), each) for each in regret.T], np.float64).T
    made = np.where(fits.T[first, :, None], np.arange(len(kinds), dtype=np.int8), NO_FIT).reshape(len(first), -1)
    order = LineSearch(made, costs, np.bincount(alike.ravel(), chances).astype(np.float64), _EFFORT).best_order()

    lines = [(texts[line // len(kinds)], line % len(kinds)) for line in order]
    deciding = first_fitting(np.array([*(conditions[text] for text, _ in lines), np.ones(len(chances), np.bool_)]))
    rules = []
    for number, (condition, play) in enumerate([*lines, ("", len(kinds) - 1)]):
        cards: Cards = ()
        if len(rows := np.flatnonzero((deciding == number) & (chances > 0))):
            # The closest call that the line gets right shows best where it ends.
            margins = np.sort(regret[rows])[:, 1] / chances[rows]
            cards = example(int(rows[np.lexsort((margins, regret[rows, play]))[0]]))
        text = condition or ("Anything else" if lines else "Any hand")
        rules.append(Rule(f"{text}: {plays[kinds[play]]}.", spell(cards), condition, kinds[play]))
    return rules, deciding
