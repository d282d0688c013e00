"""The first draw of every starting hand, and the endings to which a whole strategy leads."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, partial
from math import perm

import numpy as np

from casino_trainer.analyzer.threads import in_threads
from casino_trainer.core.progress import Progress, stage
from casino_trainer.games.double_draw.draws.deck_views import DRAWN, PLAIN_TYPES, deck_views, suited_types
from casino_trainer.games.double_draw.draws.holds import DRAWN_BY, FOLDING, KEEPS, KEPT_THEN_THROWN, THROWS
from casino_trainer.games.double_draw.draws.multisets import Array, Multisets
from casino_trainer.games.double_draw.draws.pays import FOLD_FIRST, UNSEEN, Pays, certain
from casino_trainer.games.double_draw.draws.second_draw_order import SecondDrawOrder, exact_sums
from casino_trainer.games.double_draw.draws.starting_hands import starting_hands
from casino_trainer.games.double_draw.draws.sweep import Batch, SweepTables, precision_for, suited_discards

RUNS = perm(UNSEEN, DRAWN[-1] + 1)  # the orders in which the next four cards can come
# Values are split into limbs of this many bits, so that a sum over 49 x 48 x 47 draws stays exact in a float.
_LIMB = 32
_STARTS_AT_ONCE = 8192


class WholeGame:
    """The game with the second draw played by `second`.

    Its batches take 150 MB together, so each is made when it is needed. With `keep`, they serve a second question.
    """

    def __init__(self, second: Sequence[SecondDrawOrder], *, keep: bool = False) -> None:
        self._sweeps = [SweepTables(drawn, order) for drawn, order in enumerate(second)]
        self._parts = [(sweep, ranks) for sweep in self._sweeps for ranks in sweep.batches]
        self._batch = cache(self._make_batch) if keep else self._make_batch

    def best_choices(self, pays: Pays, progress: Progress) -> Array:
        """[start] -> its best choice."""
        values = self._values(pays, stage(progress, 0, 0.85))
        jobs = [partial(lambda some: _first_highest(values(some)), some) for some in _start_slices()]
        return np.concatenate(in_threads(jobs, stage(progress, 0.85, 1)))

    def regrets(self, pays: Pays, progress: Progress) -> tuple[Array, Fraction]:
        """[start, choice] -> roughly what it gives up against the best, in Antes; and best play's exact return."""
        values, deals = self._values(pays, stage(progress, 0, 0.85)), starting_hands().deals
        regret = np.empty((len(deals), FOLDING + 1), np.float32)

        def fill(some: slice) -> int:
            limbs = values(some)
            antes = np.tensordot(2.0 ** (_LIMB * np.arange(len(limbs))) / float(RUNS * pays.scale), limbs, 1)
            regret[some] = antes.max(1, keepdims=True) - antes
            choices = _first_highest(limbs)
            totals = exact_sums(limbs[:, np.arange(len(choices)), choices], deals[some].tolist())
            return sum(total << _LIMB * limb for limb, total in enumerate(totals))

        net = sum(in_threads([partial(fill, some) for some in _start_slices()], stage(progress, 0.85, 1)))
        return regret, Fraction(net, int(deals.sum()) * RUNS * pays.scale)

    def endings(self, start: Array, choice: Array, deals: Array, progress: Progress) -> list[int]:
        """The ways to each ending when, for each n, `deals[n]` deals of `start[n]` are played by `choice[n]`."""
        holds = [partial(_holds_made, sweep, start, choice, deals) for sweep in reversed(self._sweeps)]
        chosen = in_threads(holds, stage(progress, 0, 0.1))[::-1]

        def tally(part: int) -> Array:
            drawn = self._parts[part][0].drawn
            ways: Array = self._batch(part).tally(*chosen[drawn]).astype(object) * _undrawn(drawn)
            return ways

        reached = (chosen[sweep.drawn][0][:, ranks].any() for sweep, ranks in self._parts)
        jobs = [partial(tally, part) for part, is_reached in enumerate(reached) if is_reached]
        folded = np.array(certain(FOLD_FIRST, int(deals[choice == FOLDING].sum()) * RUNS), object)
        return list(sum(in_threads(jobs, stage(progress, 0.1, 1)), folded))

    def _make_batch(self, part: int) -> Batch:
        return Batch(*self._parts[part])

    def _values(self, pays: Pays, progress: Progress) -> Callable[[slice], Array]:
        """A function from some starts to [limb, start, choice]: the net over all RUNS, times `pays.scale`."""
        limbs = (max(map(abs, pays.scaled_nets)) * UNSEEN).bit_length() // _LIMB + 1
        # Each by the number of cards drawn, and then by limb.
        plain = [np.zeros((limbs, *sweep.plain_shape), np.int64) for sweep in self._sweeps]
        suited = [np.zeros((limbs, *sweep.suited_shape), np.int64) for sweep in self._sweeps]
        worth = [
            _split(exact_sums(sweep.order.ways, pays.scaled_nets), limbs).astype(precision_for(pays.scaled_nets))
            for sweep in self._sweeps
        ]

        def fill(part: int) -> None:
            batch = self._batch(part)
            for limb in range(limbs):
                batch.values(*(tables[batch.sweep.drawn][limb] for tables in (worth, plain, suited)))

        in_threads([partial(fill, part) for part in range(len(self._parts))], progress)
        folding = _split(np.array([pays.scaled_nets[FOLD_FIRST] * RUNS], object), limbs).astype(np.int64)
        decks, starts = deck_views(), starting_hands()

        def look_up(tables: list[Array], rows: Sequence[Array], columns: Sequence[Array]) -> Array:
            """[limb, hand, choice], from each hold's rows and columns in its table. Folding is left at zero."""
            found = np.zeros((limbs, FOLDING + 1, len(rows[0])), np.int64)
            for hold, drawn in enumerate(DRAWN_BY[:FOLDING]):
                cells = rows[hold] * tables[drawn].shape[2] + columns[hold]
                found[:, hold] = tables[drawn].reshape(limbs, -1).take(cells, 1) * _undrawn(drawn)
            return found.transpose(0, 2, 1).copy()

        by_ranks = look_up(
            plain, *(_subsets(decks.plain.sets, decks.plain.sets.cards[5], each) for each in (KEEPS, THROWS))
        )
        by_ranks[..., FOLDING] = folding

        def values(some: slice) -> Array:
            # Many starts look alike to any one suit.
            types = suited_types(starts.plain[some], starts.suits[some])
            views = starts.hands[some] << 5 | (types >= PLAIN_TYPES) @ (1 << np.arange(5, dtype=np.int8))
            _, examples, view = np.unique(views, return_index=True, return_inverse=True)
            types = types.reshape(-1, 5)[examples]
            corrections = look_up(
                suited, _subsets(suited_discards(), types, THROWS), _subsets(decks.suited.sets, types, KEEPS)
            )
            totals = by_ranks.take(starts.hands[some], 1)
            for one_suit in view.reshape(4, -1):
                totals += corrections.take(one_suit, 1)
            return totals

        return values


def _holds_made(sweep: SweepTables, start: Array, choice: Array, deals: Array) -> tuple[Array, Array]:
    """The sweep's two tables, filled with the deals that make each hold."""
    decks, starts, held = deck_views(), starting_hands(), sweep.held
    mine = np.array(DRAWN_BY)[choice] == sweep.drawn
    places = start[mine, None] * 5 + np.array(KEPT_THEN_THROWN)[choice[mine]]
    plain = starts.plain.take(places)
    suited = suited_types(plain, starts.suits.take(places))
    plain_cells = decks.plain.sets.find(plain[:, :held]), decks.plain.sets.find(plain[:, held:])
    suited_cells = suited_discards().find(suited[..., held:]), decks.suited.sets.find(suited[..., :held])
    suited_deals = np.tile(deals[mine], 4)
    return _counted(plain_cells, deals[mine], sweep.plain_shape), _counted(
        suited_cells, suited_deals, sweep.suited_shape
    )


def _undrawn(drawn: int) -> int:
    """How many of the RUNS share the cards that a player sees who first draws this many."""
    return RUNS // perm(UNSEEN, drawn + 1)


def _start_slices() -> list[slice]:
    return [
        slice(first, first + _STARTS_AT_ONCE) for first in range(0, len(starting_hands().deals), _STARTS_AT_ONCE)
    ]


def _subsets(sets: Multisets, types: Array, wanted: Sequence[tuple[int, ...]]) -> list[Array]:
    """The numbers of the sets at the wanted places of `types[hand, place]`, each found from a shorter one."""
    found: dict[tuple[int, ...], Array] = {(): np.zeros(len(types), np.intp)}
    by_place = types.T.astype(np.intp, order="C")
    for places in sorted({whole[:size] for whole in wanted for size in range(1, len(whole) + 1)}):
        found[places] = sets.grown[len(places) - 1].take(
            found[places[:-1]] * len(sets.copies) + by_place[places[-1]]
        )
    return [found[places] for places in wanted]


def _counted(cells: tuple[Array, Array], deals: Array, shape: tuple[int, int]) -> Array:
    flat = (cells[0] * shape[1] + cells[1]).ravel()
    return np.bincount(flat, deals, shape[0] * shape[1]).reshape(shape).astype(np.float32)


def _split(values: Array, limbs: int) -> Array:
    """[limb, n], the lowest limb first. Only the highest has a sign."""
    parts = [values >> _LIMB * limb for limb in range(limbs)]
    return np.array([*(part % (1 << _LIMB) for part in parts[:-1]), parts[-1]], float)


def _first_highest(limbs: Array) -> Array:
    """[start] -> the first choice with the highest value, from [limb, start, choice]."""
    for low in range(len(limbs) - 1):
        limbs[low + 1] += limbs[low] >> _LIMB
        limbs[low] &= (1 << _LIMB) - 1
    # From the highest limb down, the choices that have fallen behind are put below all others.
    deciding = limbs[-1]
    for limb in limbs[-2::-1]:
        deciding = np.where(deciding == deciding.max(1, keepdims=True), limb, -1)
    first: Array = deciding.argmax(1)
    return first
