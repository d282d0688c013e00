"""How a card's lines play hands: many at once, to price the card, and one at a time, to coach a player."""

from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from typing import NamedTuple

import numpy as np

from casino_trainer.analyzer.line_search import first_fitting
from casino_trainer.analyzer.solver import CardPlay, StrategyCard
from casino_trainer.engine.game import Action
from casino_trainer.engine.wagers import Position
from casino_trainer.games.double_draw.draws.card_lines import (
    SECTIONS,
    CardLines,
    first_draw_lines,
    first_draw_offsets,
    second_draw_lines,
    second_draw_plays,
)
from casino_trainer.games.double_draw.draws.deck_views import (
    JOKER_TYPE,
    PLAIN_TYPES,
    deck_views,
    plain_type,
    suited_types,
)
from casino_trainer.games.double_draw.draws.holds import FOLD, FOLDING, KEEPS, action_of, arranged
from casino_trainer.games.double_draw.draws.multisets import Array

FOLD_PRIORITY = 0


class SectionOrder(NamedTuple):
    """One section of a card. Of the plays open to a hand, it makes the one with the highest priority."""

    line: Array  # [play] -> the place of the first line that covers it; one past the end if none does
    priority: Array  # [play] -> below FOLD_PRIORITY if no line covers it

    @classmethod
    def of(cls, lines: CardLines, order: Sequence[int]) -> SectionOrder:
        line = first_fitting(np.vstack([lines.fits[list(order)], np.ones(len(lines.precedence), bool)]))
        priority = (len(order) - line << 20) + lines.precedence
        return cls(line, np.where(line < len(order), priority, FOLD_PRIORITY - 1).astype(np.int32))

    def allowed(self, plays: Array) -> Array:
        """From [hand, option] -> play, to whether the card makes each. One more option, the last, is to fold."""
        priorities = np.full((plays.shape[1] + 1, len(plays)), FOLD_PRIORITY, np.int32)  # [option, hand]
        for option, of_option in enumerate(plays.T):
            self.priority.take(of_option, out=priorities[option], mode="clip")
        allowed: Array = priorities == priorities.max(0)
        return allowed.T

    def deciding(self, plays: Array) -> Array:
        """[hand] -> the place of the line that plays it."""
        places: Array = reduce(np.minimum, map(self.line.astype(np.uint8).take, plays.T))
        return places


def first_options(hands: Array, plain: Array, suits: Array) -> Array:
    """[hand, hold] -> its play, for arranged hands with these numbers, types and suits. Standing pat is first."""
    suit_bits = np.where(plain == JOKER_TYPE, 0, 1 << suits).astype(np.uint8).T.copy()
    suited = np.array([np.bitwise_count(np.bitwise_or.reduce(suit_bits[list(kept)])) <= 1 for kept in KEEPS])
    plays: Array = _unsuited_holds()[hands] + suited.T
    return plays


def second_options(plain: Array, suits: Array) -> tuple[Array, Array]:
    """From [hand, card] -> type and suit: five cards in order of type, and then the dead ones.

    Gives [hand, option] -> its play, and [hand, option] -> the place of the card thrown. Standing pat is first.
    """
    decks, views = deck_views(), suited_types(plain, suits)
    inside = (views[..., :5] < PLAIN_TYPES).sum(2)
    suited, flush_draw = views[inside.argmax(0), np.arange(len(plain))], inside.max(0) >= 4
    codes, thrown = np.empty((len(plain), 6), np.intp), np.full((len(plain), 6), -1, np.int8)
    for view, types, mine in ((decks.plain, plain, ~flush_draw), (decks.suited, suited, flush_draw)):
        hands = view.sets.find(types[mine, :5])
        codes[mine] = np.column_stack([view.endings[hands], view.throws(hands, types[mine, 5:]).T])
        thrown[mine, 1:] = np.argsort(types[mine, :5], kind="stable")
    return second_draw_plays().number(plain.shape[1] - 5, codes), thrown


def card_play(card: StrategyCard, position: Position) -> CardPlay:
    section = SECTIONS[position.street]
    rules = card.sections[section]
    order = _order_of(position.street, tuple(rule.text for rule in rules[:-1]))
    if position.street:
        cards = (*sorted(position.hand, key=plain_type), *position.discards)
        plain = np.array([[plain_type(each) for each in cards]])
        plays, thrown = second_options(plain, np.array([[each.suit % 4 for each in cards]]))
        actions = [Action("draw"), *(Action("draw", (cards[place],)) for place in thrown[0, 1:]), FOLD]
    else:
        cards, suits = arranged(position.hand)
        plain = np.array([[plain_type(each) for each in cards]])
        plays = first_options(deck_views().plain.sets.find(plain), plain, np.array([suits]))
        actions = [action_of(choice, cards) for choice in range(FOLDING + 1)]
    place = int(order.deciding(plays)[0])
    allowed = dict.fromkeys(actions[option] for option in np.flatnonzero(order.allowed(plays)[0]))
    return CardPlay(section, place + 1, rules[place], tuple(allowed))


@lru_cache(maxsize=8)
def _order_of(street: int, texts: tuple[str, ...]) -> SectionOrder:
    lines = second_draw_lines() if street else first_draw_lines()
    return SectionOrder.of(lines, lines.numbered(texts))


@cache
def _unsuited_holds() -> Array:
    """[plain hand, hold] -> its play, if the cards held do not share a suit."""
    sets, offsets = deck_views().plain.sets, first_draw_offsets()
    holds = [offsets[len(kept)] + 2 * sets.find(sets.cards[5][:, kept]) for kept in KEEPS]
    return np.column_stack(holds).astype(np.uint16)
