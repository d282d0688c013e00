"""The random source. The `random` module may change its algorithms; a seed here deals the same forever."""

import hashlib
import secrets
import struct
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, count, islice
from operator import mod

_WORD = 1 << 32
_BLOCK = struct.Struct("<256I")


class Chance:
    """SHAKE-256 in counter mode, keyed by a seed or by 256 bits of the system's entropy."""

    def __init__(self, seed: int | str | None = None) -> None:
        key = secrets.token_bytes(32) if seed is None else hashlib.sha256(str(seed).encode()).digest()
        self._words = _words(key)

    def below(self, bound: int) -> int:
        """A whole number from 0 to `bound` - 1, each equally likely. `bound` is at most 2**32."""
        if not 0 < bound <= _WORD:
            raise ValueError(f"cannot choose among {bound} things")
        return _fair(self._words, bound) % bound

    def one_in(self, times: int) -> bool:
        return self.below(times) == 0

    def fraction(self) -> float:
        """Uniform from 0 up to 1."""
        return next(self._words) / _WORD

    def choice[T](self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def weighted[T](self, items: Sequence[T], weights: Iterable[float]) -> T:
        totals = list(accumulate(weights))
        return items[bisect_right(totals, self.fraction() * totals[-1], hi=len(totals) - 1)]

    def sample[T](self, items: Iterable[T], size: int) -> list[T]:
        """The first `size` steps of a Fisher-Yates shuffle."""
        pool = list(items)
        whole = len(pool)
        if size > whole:
            raise ValueError(f"cannot choose {size} of {whole} things")
        for place, ahead in enumerate(self._each_below(range(whole, whole - size, -1))):
            other = place + ahead
            pool[place], pool[other] = pool[other], pool[place]
        return pool[:size]

    def shuffled[T](self, items: Sequence[T]) -> list[T]:
        return self.sample(items, len(items))

    def _each_below(self, bounds: range) -> Iterator[int]:
        """`below` for each of some falling bounds. The words are checked together, as nearly all are fair."""
        words = list(islice(self._words, len(bounds)))
        if words and max(words) >= _WORD - bounds[0]:
            source = chain(words, self._words)
            words = [_fair(source, bound) for bound in bounds]
        return map(mod, words, bounds, strict=True)


def _fair(words: Iterator[int], bound: int) -> int:
    """The next word that will do. Those past the last whole multiple of the bound would favour low numbers."""
    while (word := next(words)) >= _WORD - _WORD % bound:
        pass
    return word


def _words(key: bytes) -> Iterator[int]:
    blocks = (hashlib.shake_256(key + block.to_bytes(8, "little")).digest(_BLOCK.size) for block in count())
    return chain.from_iterable(map(_BLOCK.unpack, blocks))
