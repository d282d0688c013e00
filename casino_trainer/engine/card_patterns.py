"""Cards picked to a pattern, so that drills can deal rare hands and close calls on purpose.

A letter stands for a rank: a real one; `#` the joker; `x y z v w` different ranks below the ace; `a b c d e`
different ranks from two to seven; `m n o p q` five in a row; `?` any card but the joker.
"""

from collections.abc import Sequence

from casino_trainer.core.cards import ACE, JOKER, RANK_LETTERS, RANKS, Card, Cards, deck
from casino_trainer.core.chance import Chance


class PatternDeck:
    """One deck, with one meaning for each letter."""

    def __init__(self, jokers: int, chance: Chance) -> None:
        self._chance, self._stub = chance, list(deck(jokers))
        low = chance.choice(range(2, 11))
        self._ranks = {
            **dict(zip(RANK_LETTERS, RANKS, strict=True)),
            **dict(zip("xyzvw", chance.sample(range(2, ACE), 5), strict=True)),
            **dict(zip("abcde", chance.sample(range(2, 8), 5), strict=True)),
            **dict(zip("mnopq", range(low, low + 5), strict=True)),
            "#": JOKER.rank,
        }

    def fits(self, card: Card, letter: str, suit: int | None) -> bool:
        if card == JOKER or letter == "#":
            return card == JOKER and letter == "#"
        return (letter == "?" or card.rank == self._ranks[letter]) and suit in (None, card.suit)

    def take(self, letter: str, suit: int | None = None) -> Card | None:
        """None if no such card is left."""
        fitting = [card for card in self._stub if self.fits(card, letter, suit)]
        if not fitting:
            return None
        self._stub.remove(card := self._chance.choice(fitting))
        return card

    def fill(self, pattern: str, sizes: Sequence[int]) -> list[Cards] | None:
        """Hands of these sizes from a pattern with `|` between them, or None if the random choices collide.

        A hand that is short is filled at random. Each card is `Jo`, or a rank's letter and a suit: `s h d c` for
        different suits, whichever they are, or `?` for any.
        """
        suits = dict(zip("shdc", self._chance.shuffled(range(4)), strict=True))
        parts: list[list[Card]] = []
        for part in (*pattern.split("|"), *[""] * len(sizes))[: len(sizes)]:
            parts.append([])
            for token in part.replace("Jo", "#?").split():
                if (card := self.take(token[0], suits.get(token[1]))) is None:
                    return None
                parts[-1].append(card)
        whole = zip(parts, sizes, strict=True)
        return [tuple(self._chance.shuffled([*cards, *self.any(size - len(cards))])) for cards, size in whole]

    def any(self, count: int) -> Cards:
        return tuple(self._stub.pop(self._chance.below(len(self._stub))) for _ in range(count))
