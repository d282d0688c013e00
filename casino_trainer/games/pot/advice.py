"""Draw advice: every draw ranked by its chance of winning against what the rivals drew and showed.

Against known hands a small count is exact. Anything else is sampled, with a seed, and carries its error.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from math import hypot, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_trainer.core.cards import Cards, check_one_deck, deck, show, spell, without
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import IllegalActionError, InputError
from casino_trainer.core.wording import listed
from casino_trainer.games.pot.counting import HandOrder, Ints, Stub, ladder
from casino_trainer.games.pot.dealing import Draw
from casino_trainer.games.pot.equity import QUICK, Judge, divide, read_hand, tally
from casino_trainer.games.pot.goals import Way
from casino_trainer.games.pot.options import Setting, chosen
from casino_trainer.games.pot.pot_game import PotGame
from casino_trainer.games.pot.pot_round import PotRound
from casino_trainer.games.pot.rival_hands import rival_hands, usual_draw, usual_hands
from casino_trainer.games.pot.runouts import Sampler, codes_of
from casino_trainer.games.pot.seat_knowledge import Rival, SeatKnowledge
from casino_trainer.games.pot.typical_hands import played_out

_TRIAL, _FULL, _FINALISTS = 100, 1200, 3  # playouts for every draw, and for the few best
_FEWEST_DEALS, _MOST_DEALS = 2500, 20_000


class LineChance(NamedTuple):
    line: str  # `two_pair`, `seven_low`
    chance: Fraction
    error: float = 0.0  # two standard errors, plus any bound from a reshuffle; 0 when the chance is exact

    @property
    def label(self) -> str:
        return self.line.replace("_", " ").capitalize()


class Finishes(NamedTuple):
    """How a draw may finish, read one way."""

    way: str
    outcomes: tuple[LineChance, ...]  # the best first; they sum to 1
    qualifies: LineChance | None  # where the way has a qualifier


class DrawOption(NamedTuple):
    discard: Cards
    keep: Cards
    score: float  # the chance of winning, or as Advice.measure says
    error: float  # of the score, as an Outcome's
    exact: bool  # of the score
    finishes: tuple[Finishes, ...]


class Advice(NamedTuple):
    options: tuple[DrawOption, ...]  # the best first
    measure: str  # the score's heading
    rivals: str  # what is known of them, to follow "against"
    basis: str  # what the score is, and against whom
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
        return {"options": options, "measure": self.measure, "basis": self.basis, "accuracy": self.accuracy}


def prepare(game: PotGame, options: Mapping[str, Setting] | None = None) -> None:
    """Build the game's tables ahead of the first advice, as from a background thread."""
    for goal in filter(None, (game.goal_for(options or {}), game.opening.otherwise if game.opening else None)):
        for way in goal.ways:
            ladder(way.ranking, game.jokers)
        if game.draws and not game.board_size:
            usual_hands(game, goal, game.most_drawn(options or {}))


def advise(round_: PotRound) -> Advice:
    """For the seat that is to draw, from what it can see. The same position always gets the same figures."""
    turn = round_.turn
    if not turn or turn.moves[0].kind != "draw":
        raise IllegalActionError("Nobody is drawing now.")
    return advise_seat(round_.sight(turn.seat), turn.moves[0].cards)


def advise_seat(sight: SeatKnowledge, counts: range) -> Advice:
    """`counts` is how many cards may be drawn."""
    return _Adviser(sight, counts).advice()


def read_rival(game: PotGame, text: str) -> Cards | int | None:
    """A rival for `advise_hand`, from a number of cards drawn, `pat`, a hand with `?`, or `-`."""
    text = text.strip().lower()
    if text in ("-", "pat"):
        return None if text == "-" else 0
    return int(text) if text.isdecimal() and len(text) < 3 else read_hand(game, text)


def advise_hand(
    game: PotGame,
    hand: Cards,
    dead: Cards = (),
    board: Cards = (),
    draws_left: int = 1,
    options: Mapping[str, Setting] | None = None,
    against: Sequence[Cards | int | None] = (),
) -> Advice:
    """`dead` cards cannot be drawn, and `draws_left` counts this draw.

    Each rival is the cards that they keep on this draw, or how many they drew, or None if they have yet to draw.
    With none given, there is one who drew as many as players most often do.
    """
    if not game.draws:
        raise InputError(f"{game.name} has no draw. `equity` gives each hand's share of the pot.")
    settings = chosen(game.options, options or {})
    draws, most = game.draws, game.most_drawn(settings)
    for what, cards, size in (("hand", hand, game.hand_size), ("board", board, min(game.board_size, 3))):
        if len(cards) != size:
            raise InputError(f"The {what} needs {size or 'no'} cards at the draw in {game.name}, not {len(cards)}.")
    if not 1 <= draws_left <= draws:
        raise InputError(
            f"{game.name} has {'one draw' if draws == 1 else f'{draws} draws'}, so {draws_left} cannot be left."
        )
    if len(against) >= game.seats[-1]:
        raise InputError(f"{game.name} is played against 1 to {game.seats[-1] - 1} others, not {len(against)}.")
    check_one_deck(hand + dead + board, game.jokers)
    goal, made, rivals = game.goal_for(settings), draws - draws_left, []
    for given in against or [usual_draw(game, goal, most, made, board)]:
        keeps, drew = (given, len(hand) - len(given)) if isinstance(given, tuple) else (None, given)
        if drew is not None and not 0 <= drew <= most:
            raise InputError(f"A player draws 0 to {most} cards in {game.name}, not {drew}.")
        rivals.append(Rival(drawn=(None,) * made + (() if drew is None else (drew,)), keeps=keeps))
    sight = SeatKnowledge(game, goal, hand, tuple(rivals), board, dead, made)
    check_one_deck(sight.known, game.jokers)
    if len(deck(game.jokers)) - len(sight.known) < max(most * draws_left, len(hand)) + game.board_size - len(board):
        raise InputError("With so many cards dead, too few are left to draw from.")
    return advise_seat(sight, range(game.knock_out, most + 1))


class _Adviser:
    def __init__(self, sight: SeatKnowledge, counts: range) -> None:
        self.sight, self.most, self.judge = sight, counts[-1], Judge(sight.game, sight.goal)
        self.throws = [cards for count in counts for cards in combinations(sight.hand, count)]
        self.stub = Stub(without(deck(sight.game.jokers), sight.known))
        self.refilled = Stub(self.stub.cards + sight.dead)
        self.board = codes_of(sight.board, sight.game.board_size)
        self._chance, self._runs = Chance("playouts"), list[list[Cards]]()

    def advice(self) -> Advice:
        options = self._played_out() if self.sight.draws_left > 1 else list(map(self._last_draw, self.throws))
        options.sort(key=lambda option: (-round(option.score, 12), len(option.discard)))
        measure = "Share of pot" if len(self.judge.ways) > 1 else "Wins"
        return Advice(
            tuple(options),
            "Improves" if self.sight.game.knock_out else measure,
            self._rivals,
            self._basis(),
            self._accuracy(options),
        )

    @cached_property
    def _ranges(self) -> list[Ints]:
        return [rival_hands(self.sight, rival, self.most) for rival in self.sight.rivals]

    @cached_property
    def _rivals_known(self) -> bool:
        """Whether nothing is supposed of the cards that the rivals keep."""
        game = self.sight.game
        return all(
            rival.keeps is not None or (len(rival.up) == game.hand_size and len(rival.drawn) >= game.draws)
            for rival in self.sight.rivals
        )

    @cached_property
    def _deals(self) -> tuple[Ints, Ints, list[Ints]]:
        """The seat's next cards, the board and the rivals' rungs. Every draw meets the same, to be fair to each."""
        sight, game = self.sight, self.sight.game
        hands = len(self.throws) + len(sight.rivals)
        count = min(max(QUICK // 3 // (hands * self.judge.work), _FEWEST_DEALS), _MOST_DEALS)
        ranges = [*self._ranges, codes_of((), self.most)[None], self.board[None]]
        unseen = sum(game.hand_size - len(rival.keeps or rival.up) for rival in sight.rivals)
        redrawn = game.hand_size * sum(len(rival.drawn) < game.draws and bool(rival.up) for rival in sight.rivals)
        wanted = unseen + redrawn + self.most + game.board_size - len(sight.board)
        stub = (
            self.stub.cards
            if wanted <= len(self.stub.cards)
            else without(deck(game.jokers), sight.hand + sight.board)
        )
        *rivals, new, boards = Sampler("advice").deals(codes_of(stub), ranges, count)
        return new, boards, [self.judge.rungs(hand, boards) for hand in rivals]

    def _last_draw(self, throw: Cards) -> DrawOption:
        sight, kept = self.sight, without(self.sight.hand, throw)
        stub = self.refilled if len(throw) > sight.stub else self.stub
        halves = [
            self._finishes(*half, stub, kept) for half in zip(self.judge.ways, self.judge.ladders, strict=True)
        ]
        if sight.game.knock_out:
            (counts, _), rung = halves[0], self.judge.ladders[0].rung[self.judge.ways[0].ranking(sight.hand)]
            return self._option(throw, float(counts[rung + 1 :].sum() / counts.sum()), None, halves)
        found = None
        if self._rivals_known:
            rows = [codes_of(kept, len(sight.hand)), *(rows[0] for rows in self._ranges), self.board]
            found = self.judge.counted(stub, rows, QUICK // 24)
        if not found:
            new, boards, rivals = self._deals
            found = tally(
                divide([self.judge.rungs(_drawing(kept, new, len(throw)), boards), *rivals])[:1], exact=False
            )
        return self._option(throw, float(found.shares[0]), None if found.exact else 2 * found.errors[0], halves)

    def _finishes(self, way: Way, rungs: HandOrder, stub: Stub, kept: Cards) -> tuple[Ints, bool]:
        """How often these cards finish on each rung, and whether that is a sample."""
        sight, drawn = self.sight, len(self.sight.hand) - len(kept)
        if way.from_hole and len(sight.board) < sight.game.board_size:
            new, boards, _ = self._deals
            found = rungs.best_of_codes(way, len(sight.hand), np.hstack([_drawing(kept, new, drawn), boards]))
            return np.bincount(found, minlength=len(rungs.values)), True
        return stub.finishes(rungs, way, kept, sight.board, drawn), False

    def _played_out(self) -> list[DrawOption]:
        options = {throw: self._playouts(throw, _TRIAL) for throw in self.throws}
        settled: set[Cards] = set()
        while close := set(sorted(options, key=lambda throw: -options[throw].score)[:_FINALISTS]) - settled:
            options |= {throw: self._playouts(throw, _FULL) for throw in close}
            settled |= close
        return list(options.values())

    @cached_property
    def _worth(self) -> NDArray[np.float64]:
        """What a hand on each rung wins. A game with several draws has only one way to win."""
        rivals, size = np.array(self._deals[2])[:, 0], len(self.judge.ladders[0].values)
        best = rivals.max(axis=0)
        beaten = np.bincount(best, minlength=size)
        tied = np.bincount(best, 1 / (1 + (rivals == best).sum(axis=0)), size)
        return np.asarray((np.cumsum(beaten) - beaten + tied) / len(best))

    def _playouts(self, throw: Cards, times: int) -> DrawOption:
        """Every draw meets the same runs of cards, so that luck does not decide between them."""
        sight, rungs = self.sight, self.judge.ladders[0]
        while len(self._runs) < times:
            self._runs.append(self._run())
        ranking, kept = self.judge.ways[0].ranking, without(sight.hand, throw)
        finished = [
            rungs.rung[ranking(played_out(sight.goal, kept + first[: len(throw)], (), self.most, later).hands[-1])]
            for first, *later in self._runs[:times]
        ]
        wins = self._worth[finished]
        score = float(wins.mean())
        error = 2 * hypot(float(wins.std()) / sqrt(times), sqrt(score * abs(1 - score) / len(self._deals[0])))
        return self._option(throw, score, error, [(np.bincount(finished, minlength=len(rungs.values)), True)])

    def _run(self) -> list[Cards]:
        """The cards that wait at each draw."""
        sight, most, later = self.sight, self.most, self.sight.draws_left - 1
        if any(isinstance(phase, Draw) and phase.shuffled for phase in sight.game.phases):
            pools = [(self.stub.cards, most), *[(deck(), most + len(sight.hand))] * later]
            return [tuple(self._chance.sample(cards, size)) for cards, size in pools]
        pool = self.stub.cards if len(self.stub.cards) >= most * (later + 1) else self.refilled.cards
        cards = tuple(self._chance.sample(pool, most * (later + 1)))
        return [cards[start : start + most] for start in range(0, len(cards), most)]

    def _option(
        self, throw: Cards, score: float, error: float | None, halves: Sequence[tuple[Ints, bool]]
    ) -> DrawOption:
        """`error` is None for a score that was counted."""
        drift, finishes = self._drift(len(throw)), []
        for way, rungs, (counts, sampled) in zip(self.judge.ways, self.judge.ladders, halves, strict=True):
            total = int(counts.sum())
            found = zip(rungs.lines, np.add.reduceat(counts, list(rungs.lines.values())).tolist(), strict=True)
            outcomes = [_outcome(line, count, total, sampled, drift) for line, count in found if count]
            qualifying = int(counts[rungs.qualifying(way) :].sum())
            qualifies = _outcome("qualifies", qualifying, total, sampled, drift) if way.qualifier else None
            finishes.append(Finishes(way.name, tuple(outcomes[::-1]), qualifies))
        kept, exact = without(self.sight.hand, throw), error is None and not drift
        return DrawOption(throw, kept, score, (error or 0) + drift, exact, tuple(finishes))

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

    @cached_property
    def _rivals(self) -> str:
        told = Counter(_described(rival, self.sight) for rival in self.sight.rivals)
        return listed(f"{count} who each {did}" if count > 1 else f"one who {did}" for did, count in told.items())

    def _basis(self) -> str:
        sight = self.sight
        if sight.game.knock_out:
            return "The chance that the hand improves, and so stays in."
        what = "The share of the pot" if len(self.judge.ways) > 1 else "The chance of winning, with ties shared,"
        supposed = (
            "" if self._rivals_known else " Rivals are taken to hold what a sound player would draw that way to."
        )
        return f"{what} with no more betting, against {self._rivals}.{supposed}"

    def _accuracy(self, options: Sequence[DrawOption]) -> str:
        if all(option.exact for option in options):
            return "Exact, with every unseen card equally likely."
        error = "± is two standard errors"
        if any(self._drift(len(option.discard)) for option in options):
            error += ", and a bound for seen cards that are shuffled back in"
        if self.sight.draws_left > 1:
            return f"Estimated by playing out the later draws by rule of thumb: {error}."
        if any(option.exact for option in options) or self.sight.game.knock_out:
            return f"Exact where no error is given: {error}."
        return f"Estimated from {len(self._deals[0]):,} deals: {error}."


def _drawing(kept: Cards, new: Ints, drawn: int) -> Ints:
    return np.hstack([np.tile(codes_of(kept), (len(new), 1)), new[:, :drawn]])


def _described(rival: Rival, sight: SeatKnowledge) -> str:
    if rival.keeps is not None:
        drawn = sight.game.hand_size - len(rival.keeps)
        return f"drew {drawn} to {show(rival.keeps) or 'nothing'}" if drawn else f"stood pat on {show(rival.keeps)}"
    counts = [f"drew {count}" if count else "stood pat" for count in rival.drawn if count is not None]
    words = [" then ".join(counts[-2:])] if counts else []
    words += [f"threw {show(rival.threw)}"] if rival.threw else []
    words += [f"showed {show(rival.up)}"] if rival.up else []
    if len(rival.drawn) <= sight.draws_made < sight.game.draws:
        words.append("will draw after you")
    return " and ".join(words)


def _outcome(line: str, count: int, total: int, sampled: bool, drift: float) -> LineChance:
    # Two hits and two misses are added, so that a hand seen every time or never still has an error.
    share = (count + 2) / (total + 4)
    return LineChance(line, Fraction(count, total), drift + sampled * 2 * sqrt(share * (1 - share) / total))
