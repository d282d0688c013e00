"""Draw advice: every draw ranked, with the chance of each finished hand.

A last draw is counted exactly. Where more cards are to come, chances are sampled and carry their error.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_trainer.core.cards import Cards, check_one_deck, deck, spell, without
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import IllegalActionError, InputError
from casino_trainer.games.pot.counting import Ints, Ladder, Stub, ladder
from casino_trainer.games.pot.dealing import Draw
from casino_trainer.games.pot.draw_habits import discards
from casino_trainer.games.pot.goals import Way
from casino_trainer.games.pot.options import Setting, chosen
from casino_trainer.games.pot.pot_game import PotGame
from casino_trainer.games.pot.pot_round import PotRound
from casino_trainer.games.pot.seat_knowledge import Rival, SeatKnowledge
from casino_trainer.games.pot.strength import field_size

_TRIAL, _FULL, _FINALISTS = 100, 1500, 4  # playouts for every draw, and for the few best
_BOARDS = 1000
_MOST_RIVALS = 3  # of those still in, few stay to the showdown


class Outcome(NamedTuple):
    line: str  # `two_pair`, `seven_low`
    chance: Fraction
    error: float = 0.0  # two standard errors, plus any bound from a reshuffle; 0 when the chance is exact

    @property
    def label(self) -> str:
        return self.line.replace("_", " ").capitalize()


class Finishes(NamedTuple):
    """How a draw may finish, read one way."""

    way: str
    outcomes: tuple[Outcome, ...]  # the best first; they sum to 1
    qualifies: Outcome | None  # where the way has a qualifier


class DrawOption(NamedTuple):
    discard: Cards
    keep: Cards
    score: float  # what the draws are ranked by: see Advice.basis
    error: float  # of the score
    exact: bool
    finishes: tuple[Finishes, ...]


class Advice(NamedTuple):
    options: tuple[DrawOption, ...]  # the best first
    basis: str  # what the score is
    accuracy: str  # whether the chances are exact, and if not, why

    @property
    def exact(self) -> bool:
        return all(option.exact for option in self.options)

    def to_data(self) -> dict[str, object]:
        """For `advise --json`. An exact chance is a string that Fraction reads; an estimate is a number."""
        options = [
            {
                "action": "draw",
                "discard": spell(option.discard),
                "score": option.score,
                "error": option.error,
                "exact": option.exact,
                "outcomes": [
                    {
                        "way": finishes.way,
                        "outcome": line,
                        "probability": float(p) if error else str(p),
                        "error": error,
                    }
                    for finishes in option.finishes
                    for line, p, error in finishes.outcomes
                ],
            }
            for option in self.options
        ]
        return {"options": options, "basis": self.basis, "accuracy": self.accuracy}


def prepare(game: PotGame) -> None:
    """Build the game's tables ahead of the first advice, as from a background thread."""
    goals = (
        game.goal,
        game.goal_for({option.name: True for option in game.options}),
        game.opening and game.opening.otherwise,
    )
    for way in (way for goal in goals if goal for way in goal.ways):
        ladder(way.ranking, game.jokers)


def advise(round_: PotRound, chance: Chance | None = None) -> Advice:
    """For the seat that is to draw, from what it can see."""
    turn = round_.turn
    if not turn or turn.moves[0].kind != "draw":
        raise IllegalActionError("Nobody is drawing now.")
    return _Adviser(round_.sight(turn.seat), turn.moves[0].cards, chance or Chance(0)).advice()


def advise_hand(
    game: PotGame,
    hand: Cards,
    dead: Cards = (),
    board: Cards = (),
    draws_left: int = 1,
    options: Mapping[str, Setting] | None = None,
    chance: Chance | None = None,
) -> Advice:
    """Against one rival. `dead` cards cannot be drawn, and `draws_left` counts this draw."""
    if not game.draws:
        raise InputError(f"{game.name} has no draw.")
    settings = chosen(game.options, options or {})
    draws = game.draws
    for what, cards, size in (("hand", hand, game.hand_size), ("board", board, min(game.board_size, 3))):
        if len(cards) != size:
            raise InputError(f"The {what} needs {size or 'no'} cards at the draw in {game.name}, not {len(cards)}.")
    if not 1 <= draws_left <= draws:
        raise InputError(
            f"{game.name} has {'one draw' if draws == 1 else f'{draws} draws'}, so {draws_left} cannot be left."
        )
    check_one_deck(hand + dead + board, game.jokers)
    most = game.most_drawn(settings)
    needed = max(most * draws_left, len(hand)) + game.board_size - len(board)
    if len(deck(game.jokers)) - len(hand + dead + board) < needed:
        raise InputError("With so many cards dead, too few are left to draw from.")
    sight = SeatKnowledge(game, game.goal_for(settings), hand, (Rival(),), board, dead, draws - draws_left)
    return _Adviser(sight, range(game.knock_out, most + 1), chance or Chance(0)).advice()


class _Adviser:
    def __init__(self, sight: SeatKnowledge, counts: range, chance: Chance) -> None:
        self.sight, self.counts, self.chance, self.ways = sight, counts, chance, sight.goal.ways
        game = sight.game
        self.ladders = [ladder(way.ranking, game.jokers) for way in self.ways]
        self.stub = Stub(without(deck(game.jokers), sight.known))
        self.refilled = Stub(self.stub.cards + sight.dead)
        self.mystery = game.goal.points and not sight.draws_left
        rivals = min(len(sight.rivals), _MOST_RIVALS)
        self.fields = [rivals * field_size(way, game.draws) for way in self.ways]
        self.showing = [rival.up for rival in sight.rivals if len(rival.up) == len(sight.hand) and not sight.board]
        self._runs: list[list[Cards]] = []
        self._boards: Ints | None = None
        self.worths = [self._worth(*half) for half in zip(self.ways, self.ladders, self.fields, strict=True)]

    def advice(self) -> Advice:
        throws = [cards for count in self.counts for cards in combinations(self.sight.hand, count)]
        options = self._played_out(throws) if self.sight.draws_left > 1 else list(map(self._counted, throws))
        options.sort(key=lambda option: (-round(option.score, 12), len(option.discard)))
        return Advice(tuple(options), self._basis(), self._accuracy(options))

    def _worth(self, way: Way, ladder: Ladder, field: int) -> NDArray[np.float64]:
        """For each rung, the chance that it meets the test which `_basis` describes."""
        rungs = np.arange(len(ladder.values))
        if self.sight.game.knock_out:
            return (rungs > ladder.rung[way.ranking(self.sight.hand)]).astype(float)
        dealt = self._finishes(way, ladder, self.stub, ())[0] if way.from_hole else ladder.dealt
        worth = (np.cumsum(dealt) / dealt.sum()) ** (0 if self.mystery else field)
        floor = max([ladder.rung[way.ranking(cards)] for cards in self.showing], default=0)
        return np.asarray(worth * (rungs >= max(floor, _qualifying_rung(way, ladder))))

    def _counted(self, throw: Cards) -> DrawOption:
        kept = without(self.sight.hand, throw)
        stub = self.refilled if len(throw) > self.sight.stub else self.stub
        halves = zip(self.ways, self.ladders, strict=True)
        return self._option(throw, [self._finishes(way, rungs, stub, kept) for way, rungs in halves])

    def _finishes(self, way: Way, rungs: Ladder, stub: Stub, kept: Cards) -> tuple[Ints, bool]:
        """How often these cards finish on each rung, and whether that is a sample."""
        sight = self.sight
        if way.from_hole and len(sight.board) < sight.game.board_size:
            return self._sampled_boards(way, rungs, kept), True
        return stub.finishes(rungs, way, kept, sight.board, len(sight.hand) - len(kept)), False

    def _sampled_boards(self, way: Way, rungs: Ladder, kept: Cards) -> Ints:
        sight = self.sight
        hole, to_come = len(sight.hand), sight.game.board_size - len(sight.board)
        if self._boards is None:
            codes = np.tile([card.code for card in self.stub.cards], (_BOARDS, 1))
            self._boards = np.random.default_rng(self.chance.below(1 << 32)).permuted(codes, axis=1)
        parts = (
            np.tile(np.array([card.code for card in kept], np.int64), (_BOARDS, 1)),
            self._boards[:, to_come : to_come + hole - len(kept)],
            np.tile([card.code for card in sight.board], (_BOARDS, 1)),
            self._boards[:, :to_come],
        )
        return np.bincount(rungs.best_of_codes(way, hole, np.hstack(parts)), minlength=len(rungs.values))

    def _played_out(self, throws: Sequence[Cards]) -> list[DrawOption]:
        options = {throw: self._playouts(throw, _TRIAL) for throw in throws}
        settled: set[Cards] = set()
        while close := set(sorted(options, key=lambda throw: -options[throw].score)[:_FINALISTS]) - settled:
            options |= {throw: self._playouts(throw, _FULL) for throw in close}
            settled |= close
        return list(options.values())

    def _playouts(self, throw: Cards, times: int) -> DrawOption:
        """Every draw meets the same runs of cards, so that luck does not decide between them."""
        sight, rungs = self.sight, self.ladders[0]
        while len(self._runs) < times:
            self._runs.append(self._run())
        most, ranking, start = self.counts[-1], self.ways[0].ranking, without(sight.hand, throw)
        finished = []
        for first, *later in self._runs[:times]:
            hand = start + first[: len(throw)]
            for made, run in enumerate(later):
                if not (thrown := discards(sight.goal, hand, (), most, len(later) - made)):
                    break
                new = [card for card in run if card not in hand][: len(thrown)]
                hand = (*[card for card in hand if card not in thrown], *new)
            finished.append(rungs.rung[ranking(hand)])
        return self._option(throw, [(np.bincount(finished, minlength=len(rungs.values)), True)])

    def _run(self) -> list[Cards]:
        """The cards that wait at each draw."""
        sight = self.sight
        most, later = self.counts[-1], sight.draws_left - 1
        if any(isinstance(phase, Draw) and phase.shuffled for phase in sight.game.phases):
            pools = [(self.stub.cards, most), *[(deck(), most + len(sight.hand))] * later]
            return [tuple(self.chance.sample(cards, size)) for cards, size in pools]
        pool = self.stub.cards if len(self.stub.cards) >= most * (later + 1) else self.refilled.cards
        cards = tuple(self.chance.sample(pool, most * (later + 1)))
        return [cards[start : start + most] for start in range(0, len(cards), most)]

    def _option(self, throw: Cards, halves: Sequence[tuple[Ints, bool]]) -> DrawOption:
        drift = self._drift(len(throw))
        finishes, score, error = [], 0.0, 0.0
        for way, rungs, worth, (counts, sampled) in zip(self.ways, self.ladders, self.worths, halves, strict=True):
            total = int(counts.sum())
            mean = float(counts @ worth) / total
            score += mean / len(halves)
            if sampled:
                error += 2 * sqrt(float(counts @ (worth - mean) ** 2)) / total / len(halves)
            found = zip(rungs.lines, np.add.reduceat(counts, list(rungs.lines.values())).tolist(), strict=True)
            outcomes = [_outcome(line, count, total, sampled, drift) for line, count in found if count]
            qualifying = int(counts[_qualifying_rung(way, rungs) :].sum())
            qualifies = _outcome("qualifies", qualifying, total, sampled, drift) if way.qualifier else None
            finishes.append(Finishes(way.name, tuple(outcomes[::-1]), qualifies))
        exact = not drift and not any(sampled for _, sampled in halves)
        return DrawOption(throw, without(self.sight.hand, throw), score, error + drift, exact, tuple(finishes))

    def _drift(self, drawn: int) -> float:
        """The most by which a chance can be off because cards that the seat saw have been shuffled back in.

        Such a card is likelier to be in the stub than in a rival's hand, by an amount that the seat cannot know.
        """
        sight = self.sight
        recycled, stub, unseen = len(sight.recycled), sight.stub, len(self.stub.cards)
        if drawn > stub:
            recycled, stub, unseen = recycled + len(sight.dead), stub + sight.tray, unseen + len(sight.dead)
        drift = recycled * max(1 / max(stub, 1) - 1 / unseen, 0)
        if sight.goal.points and drawn <= sight.stub < drawn + len(sight.hand) * len(sight.rivals):
            drift += len(sight.dead) / (stub + sight.tray)  # draws made at the same moment may use up the stub
        return min(drawn * drift, 1.0)

    def _basis(self) -> str:
        if self.sight.game.knock_out:
            return "The score is the chance that the hand improves."
        if self.mystery:
            return "The score is the chance of beating or tying every hand as it now shows."
        tests = [
            f"{'qualifying and ' if way.qualifier else ''}being as good as the best of {field} dealt hands"
            + (" with this board" if way.from_hole else "")
            + (f" for {way.name}" if len(self.ways) > 1 else "")
            for way, field in zip(self.ways, self.fields, strict=True)
        ]
        showing = " and every hand now showing" if self.showing else ""
        what = "averages the chances of" if len(tests) > 1 else "is the chance of"
        return f"The score {what} {', and of '.join(tests)}{showing}: a stand-in for rivals who also draw."

    def _accuracy(self, options: Sequence[DrawOption]) -> str:
        sight = self.sight
        error = "Each error is two standard errors."
        if sight.draws_left > 1:
            return f"Estimated by playing out the later draws by rule of thumb. {error}"
        if len(sight.board) < sight.game.board_size:
            return f"The Omaha chances are estimated from {_BOARDS:,} boards. {error}"
        if not all(option.exact for option in options):
            return "Estimated, since cards that were seen are shuffled back in. Each error is an upper bound."
        return "Exact, with every unseen card equally likely."


def _qualifying_rung(way: Way, rungs: Ladder) -> int:
    return bisect_left(rungs.values, way.qualifier.least) if way.qualifier else 0


def _outcome(line: str, count: int, total: int, sampled: bool, drift: float) -> Outcome:
    # Two hits and two misses are added, so that a hand seen every time or never still has an error.
    share = (count + 2) / (total + 4)
    return Outcome(line, Fraction(count, total), drift + sampled * 2 * sqrt(share * (1 - share) / total))
