"""Cards and their spellings."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from casino_trainer.core.errors import InputError, quoted

TEN, JACK, QUEEN, KING, ACE = range(10, 15)
RANKS = range(2, ACE + 1)
RANK_LETTERS = "23456789TJQKA"
SUIT_LETTERS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
_RANK_NAMES = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RANK_NAMES_BY_RANK = dict(enumerate((*_RANK_NAMES, "jack", "queen", "king", "ace"), start=1))


class Card(NamedTuple):
    rank: int  # 2 to 14; 0 for a joker
    suit: int  # an index into SUIT_LETTERS; 4 for a joker

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 2] + SUIT_LETTERS[self.suit] if self.rank else "Jo"

    def __repr__(self) -> str:
        return str(self)

    @property
    def code(self) -> int:
        """The card's place in DECK, or 52 for a joker: an index for arrays."""
        return (self.rank - 2) * 4 + self.suit if self.rank else 52

    @property
    def pip(self) -> str:
        """The rank as it is printed in the card's corner."""
        return "10" if self.rank == TEN else RANK_LETTERS[self.rank - 2]

    @property
    def name(self) -> str:
        return f"{rank_name(self.rank)} of {SUIT_NAMES[self.suit]}" if self.rank else "joker"


Cards = tuple[Card, ...]

JOKER = Card(0, 4)
DECK: Cards = tuple(Card(rank, suit) for rank in RANKS for suit in range(4))

_AS_SPELLED = {str(card): card for card in (*DECK, JOKER)}
_BY_SPELLING = {spelling.lower(): card for spelling, card in _AS_SPELLED.items()}
_SYMBOLS = str.maketrans(SUIT_SYMBOLS + "♧♢♡♤", SUIT_LETTERS * 2, "\ufe0e\ufe0f")
_TOKEN = re.compile(r"(joker|jo|(?:10|[2-9tjqka])[cdhs])|([^\s,;]+)")


def deck(jokers: int = 0) -> Cards:
    return DECK + (JOKER,) * jokers


def rank_name(rank: int) -> str:
    """Rank 1 is the ace played low."""
    return _RANK_NAMES_BY_RANK[rank]


def rank_plural(rank: int) -> str:
    return "sixes" if rank == 6 else rank_name(rank) + "s"


def parse_cards(text: str) -> Cards:
    """Read `As Td Jo` in any letter case, with `10h`, suit symbols, `joker`, commas or no separators."""
    if all(map(_AS_SPELLED.__contains__, words := text.split())):  # as every stored round is
        return tuple(map(_AS_SPELLED.__getitem__, words))
    cards = []
    for spelling, stray in _TOKEN.findall(text.lower().translate(_SYMBOLS)):
        if stray:
            raise InputError(f"{quoted(stray)} is not a card. Write cards like As Td 2c, and a joker as Jo.")
        cards.append(_BY_SPELLING[spelling.replace("10", "t")[:2]])
    return tuple(cards)


def spell(cards: Iterable[Card]) -> str:
    """Cards for files and scripts: `As Td Jo`."""
    return " ".join(map(str, cards))


def show(cards: Iterable[Card]) -> str:
    """Cards for people: `A♠ 10♦ Joker`."""
    return " ".join(card.pip + SUIT_SYMBOLS[card.suit] if card.rank else "Joker" for card in cards)


def without(cards: Iterable[Card], removed: Iterable[Card]) -> Cards:
    """`cards` less one of each of `removed`, so that throwing one joker keeps the other."""
    kept = list(cards)
    for card in removed:
        kept.remove(card)
    return tuple(kept)


def replaced(hand: Cards, thrown: Cards, drawn: Cards) -> Cards:
    """A hand after a draw. A new card lies where the one that it replaces lay."""
    cards = list(hand)
    places: list[int] = []
    for card in thrown:
        place = hand.index(card)
        places.append(hand.index(card, place + 1) if place in places else place)  # a second joker
    places.sort()
    for number, place in enumerate(places):
        cards[place] = drawn[number]
    return tuple(cards)


def cards_in_words(count: int) -> str:
    return "one card" if count == 1 else f"{count} cards"


def check_one_deck(cards: Iterable[Card], jokers: int) -> None:
    """Refuse cards that one deck with this many jokers could not supply."""
    for card, count in Counter(cards).items():
        if card == JOKER and count > jokers:
            held = ("no joker", "only one joker", "only two jokers")[jokers]
            raise InputError(f"This game's deck has {held}.")
        if card != JOKER and count > 1:
            raise InputError(f"{card} appears twice in one round.")


def check_decks(cards: Iterable[Card], decks: int) -> None:
    """Refuse cards that a shoe of this many decks could not supply."""
    for card, count in Counter(cards).items():
        if card == JOKER:
            raise InputError("This game's shoe has no joker.")
        if count > decks:
            raise InputError(f"{card} appears {count} times, and the shoe has {decks}.")
