"""A strategy card: plain rules for the flop and the river, and the starting hands then worth a big bet."""

from collections.abc import Sequence

import numpy as np

from casino_trainer.analyzer.arrays import Ints
from casino_trainer.analyzer.rule_lists import FIRST_THAT_FITS
from casino_trainer.analyzer.solver import Rule
from casino_trainer.core.cards import RANKS, TEN, Card, Cards, rank_name, spell
from casino_trainer.games.poker.ranking.high import Category
from casino_trainer.games.poker.solving.rank_sets import KEYS, rank_sets, strengths
from casino_trainer.games.ultimate_texas_holdem.holdem.boards import MASK_SHIFT, TYPE_KEYS, Rivers
from casino_trainer.games.ultimate_texas_holdem.holdem.hole_cards import LaterPlay, start_number
from casino_trainer.games.ultimate_texas_holdem.rules import TOO_MANY_OUTS

NOTES = (FIRST_THAT_FITS, "Never bet 3×. After the flop, each example shows your two cards and then the board.")
SECTIONS = ("Before the flop", "On the flop", "On the river")
FLOP_RULES = (
    Rule("Two pair or better: bet 2×.", "Js 7h Jd 7c 2s", kind="bet_2x"),
    Rule("A pair that uses one of your cards, except pocket twos: bet 2×.", "9s 4h Kd 9c 2s", kind="bet_2x"),
    Rule("Four of one suit, with a 10 or higher of it in your hand: bet 2×.", "Ts 3s Ks 7s 2d", kind="bet_2x"),
    Rule("Anything else: check.", "9s 4h Kd Jc 2s", kind="check"),
)
RIVER_RULES = (
    Rule("A better kind of hand than the board alone makes: bet 1×.", "9s 4h Kd Jc 2s 4c 7d", kind="bet_1x"),
    Rule(
        f"Fewer than {TOO_MANY_OUTS} unseen cards would beat you by themselves: bet 1×.",
        "Qs 4h Kd Kc 2s 9c 7d",
        kind="bet_1x",
    ),
    Rule("Anything else: fold.", "9s 4h Kd Jc 2s Qc 7d", kind="fold"),
)
FLOP_CHECK, RIVER_FOLD = len(FLOP_RULES) - 1, len(RIVER_RULES) - 1


class LaterLines:
    """FLOP_RULES and RIVER_RULES, applied to arrays."""

    def __init__(self, rivers: Rivers) -> None:
        boards, flushes = rivers.boards, rivers.ranking.suited
        hands, self._five, _ = strengths(5)
        self._category = np.array([hand.category for hand in hands], np.int8)
        masks = boards.keys >> MASK_SHIFT
        by_ranks: Ints = self._five[boards.plain]
        strength: Ints = np.maximum(by_ranks, flushes[masks])
        self._board_category = self._category[strength]
        six = strengths(6).plain.take(np.searchsorted(rank_sets(6), rank_sets(5) + KEYS[:, None]), mode="clip")
        # [type, board] -> the strength of the board with one card of that type
        self._with_one_card = np.maximum(
            np.tile(six[:, boards.plain], (2, 1)), flushes[masks | TYPE_KEYS[:, None] >> MASK_SHIFT]
        ).astype(np.int16, order="C")
        self._left = boards.left.T.astype(np.int8, order="C")

    def flop(self, hand: Cards, flops: Ints) -> Ints:
        """From [flop, card] -> code, in order, to [flop] -> the place of the rule that fits."""
        ranks, suits = np.divmod(flops.T.astype(np.int8, order="C"), 4)  # [card, flop]
        keys = KEYS.take(ranks).sum(axis=0) + sum(KEYS[card.rank - 2] for card in hand)
        made = self._category[self._five.take(np.searchsorted(rank_sets(5), keys), mode="clip")]
        paired_flop = (ranks[0] == ranks[1]) | (ranks[1] == ranks[2])
        flush = draw = np.zeros(len(flops), np.bool_)
        for card in hand:
            in_suit = (suits == card.suit).sum(axis=0) + sum(other.suit == card.suit for other in hand)
            flush, draw = flush | (in_suit == 5), draw | ((in_suit == 4) & (card.rank >= TEN))
        own_pair = (made == Category.PAIR) & ~paired_flop & (max(hand).rank > 2)
        return np.select([(made >= Category.TWO_PAIR) | flush, own_pair, draw], [0, 1, 2], FLOP_CHECK)

    def river(self, boards: slice, strength: Ints) -> Ints:
        """From [board] -> the hand's strength, to the place of the rule that fits."""
        # The player's own cards are among those counted, but neither beats the two together.
        outs = ((self._with_one_card[:, boards] > strength) * self._left[:, boards]).sum(axis=0, dtype=np.int8)
        better = self._category.take(strength) > self._board_category[boards]
        return np.where(better, 0, np.where(outs < TOO_MANY_OUTS, 1, RIVER_FOLD))

    def play(self) -> LaterPlay:
        return LaterPlay(
            lambda hand, flops: self.flop(hand, flops) != FLOP_CHECK,
            lambda boards, strength: self.river(boards, strength) == RIVER_FOLD,
        )


def first_section(big: Sequence[bool]) -> list[Rule]:
    """The rules that bet big on just these starting hands."""

    def those(hands: list[Cards]) -> tuple[str, list[Cards]]:
        chosen = [hand for hand in hands if big[start_number(hand)]]
        pips = [hand[1].pip for hand in chosen]
        if chosen == hands:
            return "any card", chosen
        return f"{pips[0]} or higher" if chosen and chosen == hands[-len(chosen) :] else " or ".join(pips), chosen

    text, pairs = those([(Card(rank, 3), Card(rank, 2)) for rank in RANKS])
    pair = "Any pair" if len(pairs) == len(RANKS) else f"A pair ({text})"
    rules = [_big_bet(pair, pairs)] if pairs else []
    for top in reversed(RANKS[1:]):
        (mixed, unsuited), (same, suited) = (
            those([(Card(top, 3), Card(rank, suit)) for rank in range(2, top)]) for suit in (2, 3)
        )
        parts = [mixed] if unsuited else []
        if suited and same != mixed:
            parts.append(f"{same} of its suit")
        if parts:
            text = f"{rank_name(top).capitalize()} with {', or with '.join(parts)}"
            rules.append(_big_bet(text, unsuited + suited))
    return [*rules, Rule("Anything else: check.", kind="check")]


def _big_bet(text: str, hands: Sequence[Cards]) -> Rule:
    """Its condition lists the numbers of its starting hands."""
    return Rule(f"{text}: bet 4×.", spell(hands[0]), " ".join(str(start_number(hand)) for hand in hands), "bet_4x")
