"""High Card Flush's own drills: finding the straight flush, and checking a Raise against its hand."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any

from casino_trainer.core.cards import Cards, parse_cards, spell
from casino_trainer.core.chance import Chance
from casino_trainer.core.money import dollars
from casino_trainer.core.wording import sentence
from casino_trainer.engine.card_patterns import PatternDeck
from casino_trainer.engine.game import Json
from casino_trainer.engine.house.likely_bets import likely_amount
from casino_trainer.engine.quiz import Ask, Problem, Quiz
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import SeatView, Spot, TableView
from casino_trainer.engine.wagers import Call
from casino_trainer.games.high_card_flush.bonuses import mistaken_runs
from casino_trainer.games.high_card_flush.flushes import (
    HAND_SIZE,
    NO_RUN,
    NUMBERS,
    SHORTEST_RUN,
    longest_run,
    run_line,
    suits_in_words,
)
from casino_trainer.games.high_card_flush.mistakes import RUN_TRAPS, run_topic
from casino_trainer.games.high_card_flush.raises import limit_in_words, most_antes
from casino_trainer.games.high_card_flush.rules import GAME

_RUNS = {run_line(length): length for length in range(HAND_SIZE, SHORTEST_RUN - 1, -1)}
_RUN_CALL = Call(
    "run",
    "In a row",
    (*_RUNS, NO_RUN),
    labels={**{line: f"{NUMBERS[length].capitalize()} in a row" for line, length in _RUNS.items()}, NO_RUN: "None"},
    keys={**{line: str(length) for line, length in _RUNS.items()}, NO_RUN: "N"},
)


def _hand(chance: Chance, patterns: Sequence[str], fits: Callable[[Cards], bool]) -> str:
    dealt = (PatternDeck(0, chance).fill(chance.choice(patterns), (HAND_SIZE,)) for _ in count())
    return spell(next(hands[0] for hands in dealt if hands and fits(hands[0])))


def _table(hand: Cards, *spots: Spot) -> TableView:
    return TableView(GAME.name, GAME.legend, (SeatView("Seat 1", hand, spots=spots),))


class FindTheRun(Quiz):
    skill = "find_straight_flush"
    title = "Find the straight flush"
    blurb = "Say how many cards of one suit are in a row, in seven that are not sorted."
    pace_ms = 5_000
    topics = (*RUN_TRAPS, NO_RUN)

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        patterns = RUN_TRAPS.get(topic, ("ms ns ps", "?s ?s ?s ?s"))
        return {"hand": _hand(chance, patterns, lambda hand: (run_topic(hand) or NO_RUN) == topic)}

    def problem(self, rules: Rules, detail: Json) -> Problem:
        run = longest_run(hand := parse_cards(detail["hand"]))
        asks = (Ask("run", "In a row", run.line, _RUN_CALL),)
        working = (f"The player has {suits_in_words(hand)}.", sentence(f"that makes {run}"))
        heading = "How long is the straight flush, if there is one?"
        return Problem(heading, _table(hand), asks, working, run_topic(hand) or NO_RUN, 0)

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        slips = mistaken_runs(parse_cards(detail["hand"]))
        otherwise = "straight_flush_miscounted", "Sort each suit by rank, and count only the cards that touch."
        return next(((kind, text) for kind, text, wrong in slips if wrong.line == answer["run"]), otherwise)


class RaiseLimit(Quiz):
    skill = "raise_limit"
    title = "The largest Raise"
    blurb = "Count the suited cards, and say the most that this hand may raise."
    pace_ms = 6_000
    topics = ("raise_of_one_ante", "raise_up_to_two_antes", "raise_up_to_three_antes")

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        most = self.topics.index(topic) + 1
        patterns = ["?s " * (3 + most), "?s " * (3 + most) + "?c"]
        hand = _hand(chance, patterns, lambda hand: most_antes(hand) == most)
        return {"hand": hand, "ante": likely_amount(rules.house, chance)}

    def problem(self, rules: Rules, detail: Json) -> Problem:
        hand, ante = parse_cards(detail["hand"]), detail["ante"]
        view = _table(hand, Spot("ante", "Ante", ante))
        asks = (Ask("most", "Largest Raise", most_antes(hand) * ante, "cents"),)
        working = (f"The player has {suits_in_words(hand)}.", limit_in_words(hand, ante))
        heading = f"The Ante is {dollars(ante)}. What is the largest Raise that this hand allows?"
        return Problem(heading, view, asks, working, self.topics[most_antes(hand) - 1], 0)

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        kind = "arithmetic" if answer["most"] % detail["ante"] else "raise_limit_misjudged"
        return kind, limit_in_words(parse_cards(detail["hand"]), detail["ante"])


QUIZZES = (FindTheRun(), RaiseLimit())
