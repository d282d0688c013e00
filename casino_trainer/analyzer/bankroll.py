"""What a bankroll may come to over many hands, by convolving one hand's outcomes. Amounts are in base bets."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor, lcm, sqrt

import numpy as np
from numpy.typing import NDArray

from casino_trainer.analyzer.solver import BetAnalysis
from casino_trainer.core.errors import InputError
from casino_trainer.core.progress import Progress, unwatched

MAX_HANDS = 10_000
SHARES = (0.05, 0.25, 0.5, 0.75, 0.95)

_CHECKPOINTS = 50
_FINEST = 4  # steps to a base bet; a net that falls between two steps is shared between them
_HEADROOM = 6000  # steps above the start that are followed
_DANGER_ZONE = 800  # the most steps that one leap of several hands may lose
_NOISE = 1e-13  # a chance this small is the Fourier transform's rounding

Floats = NDArray[np.float64]
_Jumps = dict[int, float]  # one hand's chances, by the steps won


@dataclass(frozen=True)
class Outlook:
    """For a player who stops once they cannot cover a round, and otherwise plays every hand."""

    hands: tuple[int, ...]  # the checkpoints, from 0 to the last hand
    percentiles: dict[float, tuple[float, ...]]  # by share: the net at each checkpoint
    broke: tuple[float, ...]  # the chance of having gone broke by each checkpoint
    nets: Floats  # the possible final nets, ascending
    chances: Floats  # the chance of each
    ceiling: float  # a net past this, such as a jackpot's, is counted as this, except in `mean`
    mean: float

    @property
    def risk_of_ruin(self) -> float:
        return self.broke[-1]

    @property
    def chance_ahead(self) -> float:
        return float(self.chances[self.nets > 0].sum())


def cover(bet: BetAnalysis) -> int:
    """What a player needs in order to start a round: the most that it can lose."""
    return max(1, *(ceil(-outcome.net) for outcome in bet.outcomes if outcome.probability))


def outlook(bet: BetAnalysis, bankroll: Fraction | float, hands: int, shares: Sequence[float] = SHARES) -> Outlook:
    if not 0 <= hands <= MAX_HANDS:
        raise InputError(f"The number of hands must be from 0 to {MAX_HANDS:,}.")
    if bankroll < 0:
        raise InputError("A bankroll cannot be negative.")
    unit = min(lcm(*(outcome.net.denominator for outcome in bet.outcomes)), _FINEST)
    jumps, need = _jumps(bet, unit), cover(bet) * unit
    # By Hoeffding's bound, a loss deeper than this has a chance below 1e-10: a larger bankroll behaves the same.
    drift = min(0, sum(min(steps, need) * chance for steps, chance in jumps.items()))
    start = floor(min(bankroll * unit, need + ceil(min(hands * need, 7 * need * sqrt(hands) - hands * drift))))
    size = start + max(_HEADROOM, -2 * floor(hands * unit * bet.expected))
    nets = (np.arange(size + 1) - start) / unit

    checkpoints, broke, quantiles, played = [], [], [], 0.0
    for hand, below_ceiling, playing in _walk(jumps, need, start, size, hands):
        beyond = 1 - below_ceiling.sum()
        chances = np.concatenate((below_ceiling, [beyond if beyond > _NOISE * size * _CHECKPOINTS else 0]))
        checkpoints.append(hand)
        broke.append(min(1.0, float(chances[:need].sum())))
        quantiles.append(nets[np.searchsorted(np.cumsum(chances[:-1]), shares)].tolist())
        played += playing
    percentiles = dict(zip(shares, zip(*quantiles, strict=True), strict=True))
    seen = chances > 0
    mean = played * float(bet.expected)
    return Outlook(tuple(checkpoints), percentiles, tuple(broke), nets[seen], chances[seen], float(nets[-1]), mean)


def bankroll_for(bet: BetAnalysis, hands: int, risk: float, progress: Progress = unwatched) -> int:
    """The fewest whole base bets with which the chance of going broke within these hands is at most `risk`."""
    if not 0 < risk < 1:
        raise InputError("The risk of going broke must be between 0% and 100%.")
    sizes = range(cover(bet), cover(bet) * (hands + 1) + 1)  # the last can lose every hand, and still play
    tried: list[int] = []

    def enough(bankroll: int) -> bool:
        progress(min(1, len(tried) / len(sizes).bit_length()))
        tried.append(bankroll)
        return outlook(bet, bankroll, hands, ()).risk_of_ruin <= risk

    return sizes[bisect_left(sizes, True, hi=len(sizes) - 1, key=enough)]


def _jumps(bet: BetAnalysis, unit: int) -> _Jumps:
    jumps: _Jumps = {}
    for _, net, probability in bet.outcomes:
        below, part = divmod(net * unit, 1)
        for steps, share in ((int(below), 1 - part), (int(below) + 1, part)):
            if chance := float(probability * share):
                jumps[steps] = jumps.get(steps, 0) + chance
    return jumps


def _walk(jumps: _Jumps, need: int, start: int, size: int, hands: int) -> Iterator[tuple[int, Floats, float]]:
    """After each leap: the hands so far, the chance of each bankroll, and the hands expected to be played in it.

    A leap convolves several hands at once as if nobody stopped, then takes back what became of those who did.
    """
    chances = np.zeros(size)
    chances[start] = 1
    yield 0, chances, 0
    leap = max(1, min(ceil(hands / _CHECKPOINTS), _DANGER_ZONE // need))
    zone = leap * need
    free = np.zeros((leap + 1, size + zone))  # [hands, zone + steps won]
    free[0, zone] = 1
    ruin = np.zeros((leap + 1, need, zone + need))  # [hands, what is left, bankroll] -> the chance of stopping so
    ruin[0] = np.eye(need, zone + need)
    for hand in range(1, leap + 1):
        for steps, chance in jumps.items():
            _add_shifted(free[hand], free[hand - 1], steps, chance)
            _add_shifted(ruin[hand], ruin[hand - 1], -steps, chance)
        ruin[hand, :, :need] = 0
    length = 1 << (2 * size + zone).bit_length()
    spectra = {count: np.fft.rfft(free[count], length) for count in (leap, hands % leap)}
    for done in range(0, hands, leap):
        count = min(leap, hands - done)
        stopped = ruin[: count + 1] @ chances[: zone + need]  # at hand 0, those who had stopped already
        chances = np.fft.irfft(np.fft.rfft(chances, length) * spectra[count], length)[zone : zone + size]
        for left, ghosts in enumerate(stopped[::-1].T @ free[: count + 1]):
            chances -= ghosts[zone - left :][:size]
        chances[:need] = stopped.sum(0)
        chances[chances < _NOISE] = 0
        yield done + count, chances, float((1 - np.cumsum(stopped.sum(1))[:-1]).sum())


def _add_shifted(total: Floats, source: Floats, steps: int, weight: float) -> None:
    if (kept := total.shape[-1] - abs(steps)) > 0:
        total[..., max(steps, 0) :][..., :kept] += weight * source[..., max(-steps, 0) :][..., :kept]
