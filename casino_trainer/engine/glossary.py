"""The words of the trade. A lesson teaches one by starring it, and may not use it before that."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Term(NamedTuple):
    word: str
    meaning: str
    forms: tuple[str, ...] = ()  # other spellings, apart from those that end in s, es, ed or ing
    everyday: bool = False  # it has its plain sense too, so it may be used at any time

    @property
    def headword(self) -> str:
        return self.word[0].upper() + self.word[1:]

    @property
    def pattern(self) -> str:
        return f"(?:{'|'.join(map(re.escape, (self.word, *self.forms)))})(?:s|es|d|ed|ing)?"


TERMS = (
    Term("deck", "A full set of 52 cards."),
    Term("suit", "A card's symbol: spades, hearts, diamonds or clubs."),
    Term("rank", "A card's number or letter, from 2 up to ace."),
    Term("face card", "A jack, queen or king."),
    Term("hand", "The cards that one player holds.", everyday=True),
    Term("high card", "A hand that makes nothing, named by its best card."),
    Term("pair", "Two cards of one rank."),
    Term("two pair", "Two cards of one rank, and two of another."),
    Term("three of a kind", "Three cards of one rank."),
    Term("straight", "A hand whose ranks run in a row."),
    Term("flush", "A hand that is all of one suit."),
    Term("full house", "Three cards of one rank, and two of another."),
    Term("four of a kind", "All four cards of one rank."),
    Term("straight flush", "A hand that is both in a row and of one suit."),
    Term("royal flush", "Ten, jack, queen, king and ace of one suit."),
    Term("kicker", "A spare card that parts two hands which are otherwise alike."),
    Term("rack", "The casino's chips, in front of the dealer."),
    Term("stack", "Chips on top of one another. A full one has twenty."),
    Term("prove", "Cut chips into small equal piles, so that anyone can count them.", ("proving",)),
    Term("felt", "The cloth on the table."),
    Term("spot", "The place on the felt where one bet goes."),
    Term("house", "The casino.", everyday=True),
    Term("stake", "The chips that a player has bet."),
    Term("settle", "Take, push or pay a bet.", ("settling",)),
    Term("take", "Collect a losing bet.", everyday=True),
    Term("push", "Neither win nor lose: the bet stays with the player."),
    Term("even money", "A win as large as the bet: 1 to 1."),
    Term("odds", "What a bet wins for each dollar. At 3 to 1, $10 wins $30."),
    Term("pay table", "The list of what each result pays."),
    Term("placard", "The sign that shows the pay table and the limits."),
    Term("round", "One game, from the bets to the last payout.", everyday=True),
    Term("shuffler", "The machine that mixes the cards."),
    Term("tray", "Where used cards go."),
    Term("fold", "Give up a hand, and lose what is bet on it."),
    Term("floor", "The supervisor who watches over the tables."),
    Term("void", "Cancelled, with the bets given back."),
    Term("misdeal", "A deal in which a hand gets the wrong number of cards."),
    Term("capping", "Adding chips to a bet once it is known to have won."),
    Term("buy-in", "Cash changed for chips."),
    Term("colour up", "Change small chips for fewer, larger ones.", ("colour-up",)),
    Term("fill", "Chips brought from the cashier to top up the rack.", everyday=True),
    Term("ante", "The bet that a player must make to be dealt in."),
    Term("side bet", "An extra bet that a player may add, with its own pay table."),
    Term("board", "Cards in the middle of the table, which count in every hand."),
    Term("qualify", "Hold a hand that is good enough to play.", ("qualifies", "qualified", "qualifier")),
    Term("showdown", "The end of a round, when hands are shown and compared."),
    Term("discard", "A card thrown away."),
    Term("draw", "Get new cards.", everyday=True),
    Term("stand pat", "Keep every card, and draw none.", ("stands pat", "standing pat")),
    Term("joker", "An extra card with no rank or suit of its own."),
    Term("shoe", "A box that holds several decks, dealt from the front."),
    Term("commission", "The share of a win that the house keeps."),
)

_STARRED = re.compile(r"\*([^*]+)\*")


def unstarred(text: str) -> str:
    return _STARRED.sub(r"\1", text)


def starred(text: str, terms: Iterable[Term]) -> Iterator[Term]:
    """The terms that a text teaches. Of two with one word, the later is meant."""
    known = list(terms)[::-1]
    for word in _STARRED.findall(text):
        term = next((term for term in known if re.fullmatch(term.pattern, word, re.IGNORECASE)), None)
        if term is None:
            raise LookupError(f"“{word}” is starred, but is in no glossary")
        yield term


def used_in(text: str, terms: Iterable[Term]) -> Iterator[Term]:
    """The terms in a text. The words of a longer one, such as "straight flush", are not counted again."""
    for term in sorted(terms, key=lambda term: -len(term.word)):
        text, found = re.subn(rf"\b{term.pattern}\b", " ", text, flags=re.IGNORECASE)
        if found and not term.everyday:
            yield term
