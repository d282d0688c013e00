"""The first draw of every starting hand, and the endings to which a whole strategy leads."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import perm
from typing import TypeVar

import numpy as np

from casino_trainer.analyzer.draws.decks import DRAWN, decks, suited_types
from casino_trainer.analyzer.draws.holds import FOLDING, KEEPS, THROWS
from casino_trainer.analyzer.draws.multisets import Array, Multisets
from casino_trainer.analyzer.draws.pays import FOLD_FIRST, UNSEEN, Pays, certain
from casino_trainer.analyzer.draws.standings import Standings, exact_sums
from casino_trainer.analyzer.draws.starts import starts
from casino_trainer.analyzer.draws.sweep import Sweep, suited_discards
from casino_trainer.analyzer.solver import Progress, stage

T = TypeVar("T")

RUNS = perm(UNSEEN, DRAWN[-1] + 1)  # the orders in which the next four cards can come
# Values are split into limbs of this many bits, so that a sum over 49 x 48 x 47 draws stays exact in a float.
_LIMB = 32
_STARTS_AT_ONCE = 4096
_MOST_THREADS = 4


class WholeGame:
    """The game with the second draw played by `second`."""

    def __init__(self, second: Sequence[Standings], progress: Progress) -> None:
        self._sweeps = [Sweep(drawn, standings) for drawn, standings in enumerate(second)]
        jobs: list[Callable[[], object]] = [starts]
        jobs += [partial(sweep.decide, batch) for sweep, batch in self._batches()]
        _run(jobs, progress)

    def best_choices(self, pays: Pays, progress: Progress) -> Array:
        """[start] -> its best play: a place in THROWS, or FOLDING."""
        values = self._values(pays, stage(progress, 0, 0.7))
        jobs = [partial(lambda some: _first_highest(values(some)), some) for some in _stretches()]
        return np.concatenate(_run(jobs, stage(progress, 0.7, 1)))

    def rough_values(self, pays: Pays, progress: Progress) -> Array:
        """[choice, start] -> its value in Antes, to a float's precision."""
        values = self._values(pays, stage(progress, 0, 0.7))

        def rough(some: slice) -> Array:
            limbs = values(some)
            return np.tensordot(2.0 ** (_LIMB * np.arange(len(limbs))) / float(RUNS * pays.scale), limbs, 1)

        return np.hstack(_run([partial(rough, some) for some in _stretches()], stage(progress, 0.7, 1)))

    def endings(self, start: Array, choice: Array, deals: Array, progress: Progress) -> list[int]:
        """The ways to each ending when, for each n, `deals[n]` deals of `start[n]` are played by `choice[n]`."""
        both, every = decks(), starts()
        chosen = []
        for sweep in self._sweeps:
            mine = np.array([len(thrown) == sweep.drawn for thrown in THROWS] + [False])[choice]
            orders = np.array([kept + thrown for kept, thrown in zip(KEEPS, THROWS, strict=True)])
            places = start[mine, None] * 5 + orders[choice[mine]]
            plain = every.plain.take(places)
            suited = suited_types(plain, every.suits.take(places))
            held = sweep.held
            plain_cells = both.plain.sets.find(plain[:, :held]), both.plain.sets.find(plain[:, held:])
            suited_cells = suited_discards().find(suited[..., held:]), both.suited.sets.find(suited[..., :held])
            chosen.append(
                (
                    _counted(plain_cells, deals[mine], sweep.plain_shape),
                    _counted(suited_cells, np.tile(deals[mine], 4), sweep.suited_shape),
                )
            )
        jobs = [partial(sweep.tally, batch, *chosen[sweep.drawn]) for sweep, batch in self._batches()]
        ways = np.array(certain(FOLD_FIRST, int(deals[choice == FOLDING].sum()) * RUNS), object)
        for (sweep, _), found in zip(self._batches(), _run(jobs, progress), strict=True):
            ways += found.astype(object) * _undrawn(sweep.drawn)
        return list(ways)

    def _batches(self) -> list[tuple[Sweep, slice]]:
        return [(sweep, batch) for sweep in self._sweeps for batch in sweep.batches]

    def _values(self, pays: Pays, progress: Progress) -> Callable[[slice], Array]:
        """A function from some starts to [limb, choice, start]: the net over all RUNS, times `pays.scale`."""
        limbs = (max(map(abs, pays.whole)) * UNSEEN).bit_length() // _LIMB + 1
        plain = [np.zeros((limbs, *sweep.plain_shape), np.int64) for sweep in self._sweeps]
        suited = [np.zeros((limbs, *sweep.suited_shape), np.int64) for sweep in self._sweeps]
        worth = [_split(exact_sums(sweep.standings.ways, pays.whole), limbs) for sweep in self._sweeps]
        jobs = [
            partial(sweep.values, batch, *(tables[sweep.drawn][limb] for tables in (worth, plain, suited)))
            for limb in range(limbs)
            for sweep, batch in self._batches()
        ]
        _run(jobs, progress)
        folding = _split(np.array([pays.whole[FOLD_FIRST] * RUNS], object), limbs)
        both, every = decks(), starts()
        found = _subsets(both.plain.sets, both.plain.sets.cards[5].T, (*KEEPS, *THROWS))
        by_ranks = np.stack(
            [plain[len(thrown)][:, found[kept], found[thrown]] for kept, thrown in zip(KEEPS, THROWS, strict=True)],
            1,
        )
        undrawn = np.array([_undrawn(len(thrown)) for thrown in THROWS])[:, None]

        def values(some: slice) -> Array:
            types = suited_types(every.plain[some].T, every.suits[some].T).swapaxes(0, 1).copy()
            holds, discards = _subsets(both.suited.sets, types, KEEPS), _subsets(suited_discards(), types, THROWS)
            totals = np.empty((limbs, FOLDING + 1, types.shape[2]), np.int64)
            totals[:, :FOLDING] = by_ranks.take(every.hands[some], 2)
            for choice, (kept, thrown) in enumerate(zip(KEEPS, THROWS, strict=True)):
                table = suited[len(thrown)]
                cells = discards[thrown] * table.shape[2] + holds[kept]
                totals[:, choice] += table.reshape(limbs, -1).take(cells, 1).sum(1)
            totals[:, :FOLDING] *= undrawn
            totals[:, FOLDING] = folding
            return totals

        return values


def _undrawn(drawn: int) -> int:
    """How many of the RUNS share the cards that a player sees who first draws this many."""
    return RUNS // perm(UNSEEN, drawn + 1)


def _stretches() -> list[slice]:
    return [slice(first, first + _STARTS_AT_ONCE) for first in range(0, len(starts().deals), _STARTS_AT_ONCE)]


def _subsets(sets: Multisets, types: Array, wanted: Iterable[tuple[int, ...]]) -> dict[tuple[int, ...], Array]:
    """The numbers of the sets at the wanted places of `types[place, ...]`, each found from a shorter one."""
    found: dict[tuple[int, ...], Array] = {(): np.zeros(types.shape[1:], np.intp)}
    for places in sorted({whole[:size] for whole in wanted for size in range(1, len(whole) + 1)}):
        found[places] = sets.grown[len(places) - 1].take(found[places[:-1]] * len(sets.copies) + types[places[-1]])
    return found


def _counted(cells: tuple[Array, Array], deals: Array, shape: tuple[int, int]) -> Array:
    flat = (cells[0] * shape[1] + cells[1]).ravel()
    return np.bincount(flat, deals, shape[0] * shape[1]).reshape(shape).astype(float, copy=False)


def _split(values: Array, limbs: int) -> Array:
    """[limb, n], the lowest limb first. Only the highest has a sign."""
    parts = [values >> _LIMB * limb for limb in range(limbs)]
    return np.array([*(part % (1 << _LIMB) for part in parts[:-1]), parts[-1]], float)


def _first_highest(limbs: Array) -> Array:
    """[start] -> the first choice with the highest value, from [limb, choice, start]."""
    for low in range(len(limbs) - 1):
        limbs[low + 1] += limbs[low] >> _LIMB
        limbs[low] &= (1 << _LIMB) - 1
    level = limbs[-1] == limbs[-1].max(0)
    for limb in limbs[-2::-1]:
        level &= limb == np.where(level, limb, 0).max(0)
    first: Array = level.argmax(0)
    return first


def _run(jobs: Sequence[Callable[[], T]], progress: Progress) -> list[T]:
    """Share the jobs among the cores: NumPy lets go of the interpreter while it works."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        results = []
        for future in [pool.submit(job) for job in jobs]:
            results.append(future.result())
            progress(len(results) / len(jobs))
        return results
    finally:
        pool.shutdown(cancel_futures=True)
