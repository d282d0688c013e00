"""The strategy cards. Their lines are chosen on a fixed sample of hands; their cost is then worked out exactly."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from casino_trainer.analyzer.card_plays import costliest_by_line
from casino_trainer.analyzer.line_search import NO_FIT, Effort, LineSearch
from casino_trainer.analyzer.solver import Edition, Rule, StrategyCard
from casino_trainer.core.cards import JOKER, Cards, deck, spell
from casino_trainer.core.progress import Progress, stage
from casino_trainer.engine.wagers import Position
from casino_trainer.games.double_draw.draws.card_drafts import DRAFTS
from casino_trainer.games.double_draw.draws.card_lines import (
    NOTES,
    SECTIONS,
    CardLines,
    first_draw_lines,
    second_draw_lines,
    second_draw_plays,
)
from casino_trainer.games.double_draw.draws.card_reading import (
    FOLD_PRIORITY,
    SectionOrder,
    first_options,
    second_options,
)
from casino_trainer.games.double_draw.draws.deck_views import DRAWN, JOKER_TYPE, card_of
from casino_trainer.games.double_draw.draws.holds import DRAWN_BY, KEEPS, KEPT_THEN_THROWN
from casino_trainer.games.double_draw.draws.multisets import Array
from casino_trainer.games.double_draw.draws.pays import FOLD_SECOND, LOSS, Pays, ending_of
from casino_trainer.games.double_draw.draws.second_draw_order import SecondDrawOrder, order_from
from casino_trainer.games.double_draw.draws.starting_hands import starting_hands
from casino_trainer.games.double_draw.draws.whole_game import WholeGame

# Breaking a winning hand is rare, so it costs little a round, but a player who sees a card do it badly stops
# trusting the card. Where it gives up more than this many Antes, the search counts it as if it were common.
COSTLY_BREAK = 0.5
_CHANCE_OF_A_COSTLY_BREAK = 1e-4
_EFFORTS: dict[Edition, tuple[Effort, Effort]] = {  # at each draw
    "full": (Effort(34, 4e-5, (), 0), Effort(16, 4e-5, (), 3)),
    "beginner": (Effort(9, 4e-5, (30,), 1), Effort(6, 4e-5, (30,), 2)),
}
_SAMPLED_STARTS, _RICHEST_STARTS = 14_000, 3000
_MENDING_ROUNDS, _MENDED_AT_ONCE = 3, 500
# Holds that the card cannot tell apart (either five of 5-5-6-7-8) share a hand's deals. Their number divides this.
_SHARES = 12
_EXAMPLES_TRIED, _EXAMPLES_RANKED = 200, 25
_HANDS_AT_ONCE = 32  # so that the arrays stay in a core's cache
_OTHERWISE = "Anything else: fold"


class CardStrategy(NamedTuple):
    card: StrategyCard
    first: Array  # [start, choice] -> whether the card allows it
    second: list[SecondDrawOrder]
    suspects: list[Position]  # where each line gives up the most


class _Hands(NamedTuple):
    """Positions at one of the draws. The first option is to stand pat."""

    plain: Array  # [hand, card] -> type: the five held, and then any that are dead, or -1
    suits: Array  # [hand, card] -> suit
    plays: Array  # [hand, option] -> play
    regret: Array  # [hand, option] -> Antes given up, with one more option to fold
    chances: Array  # [hand]

    def cards(self, hand: int, places: Array | slice, turn: int = 0) -> Cards:
        """`turn` renames the suits, for variety."""
        types, suits = self.plain[hand, places].tolist(), self.suits[hand, places].tolist()
        return tuple(card_of(kind, (suit + turn) % 4) for kind, suit in zip(types, suits, strict=True) if kind >= 0)


def card_strategy(
    pays: Pays, best_second: Sequence[SecondDrawOrder], progress: Progress, edition: Edition = "full"
) -> CardStrategy:
    starts, efforts, drafts = starting_hands(), _EFFORTS[edition], DRAFTS[edition]
    lines = [each if edition == "full" else each.simple() for each in (first_draw_lines(), second_draw_lines())]
    regret, best_value = WholeGame(best_second).regrets(pays, stage(progress, 0, 0.25))

    plays = first_options(starts.hands, starts.plain, starts.suits)
    hands = _Hands(starts.plain, starts.suits, plays, regret, starts.deals / starts.deals.sum())
    order = _first_draw_order(lines[0], hands, efforts[0], drafts[0], stage(progress, 0.25, 0.65))
    first = SectionOrder.of(lines[0], order).allowed(plays)
    kept = np.array([[place in kept for place in range(5)] for kept in (*KEEPS, range(5))])[first.argmax(1)]
    first_rules, suspects = _section(lines[0], order, hands, kept, street=0)
    del hands, regret, plays  # each stage's arrays are large

    hands, thrown = _second_draw_hands(pays, first.argmax(1))
    order = _second_draw_order(lines[1], hands, efforts[1], drafts[1], stage(progress, 0.65, 0.85))
    card_order = SectionOrder.of(lines[1], order)
    thrown = np.pad(thrown, ((0, 0), (0, 1)), constant_values=-1)
    kept = np.arange(5) != np.take_along_axis(thrown, card_order.allowed(hands.plays).argmax(1)[:, None], 1)
    second_rules, later_suspects = _section(lines[1], order, hands, kept, street=1)
    second = _as_second_draw_orders(card_order)
    del hands, thrown, kept

    start, choice = np.nonzero(first)
    shares = starts.deals[start] * _SHARES // first.sum(1)[start]
    followed = WholeGame(second).endings(start, choice, shares, stage(progress, 0.85, 1))
    sections = dict(zip(SECTIONS, (first_rules, second_rules), strict=True))
    card = StrategyCard(sections, best_value - pays.value(followed), NOTES[edition], edition=edition)
    return CardStrategy(card, first, second, suspects + later_suspects)


def _first_draw_order(
    lines: CardLines, hands: _Hands, effort: Effort, draft: list[str], progress: Progress
) -> list[int]:
    # Hands are sampled in proportion to what is at stake, so that few rare, rich hands are missed.
    stake = hands.chances * hands.regret.max(1)
    share = np.minimum(1, _SAMPLED_STARTS * (hands.chances + stake / stake.sum()) / 2)
    sampled = _seeded().random_sample(len(share)) < share
    chances = hands.chances / share * sampled
    made = np.flatnonzero(lines.made[hands.plays[:, 0]] < LOSS)
    costly = break_costs(lines, hands.plays[made], hands.regret[made]) > COSTLY_BREAK
    # The richest made hands are always there. Any other that the card turns out to break joins them.
    sampled[made[np.argsort(-hands.regret[made, -1], kind="stable")[:_RICHEST_STARTS]]] = True
    order = lines.numbered(draft)
    for attempt in range(_MENDING_ROUNDS):
        sample = hands.plays[sampled], hands.regret[sampled], chances[sampled]
        order = _search(lines, *sample, effort).best_order(stage(progress, 1 if attempt else 0, 1), order)
        broken = made[(SectionOrder.of(lines, order).allowed(hands.plays[made]) & costly).any(1) & ~sampled[made]]
        if not len(broken):
            break
        sampled[_seeded().permutation(broken)[:_MENDED_AT_ONCE]] = True
        effort = effort._replace(cautions=(), passes=0)
    return order


def _second_draw_order(
    lines: CardLines, hands: _Hands, effort: Effort, draft: list[str], progress: Progress
) -> list[int]:
    """Hands with the same plays are searched as one."""
    hashes = np.sort(hands.plays) @ _seeded().randint(1 << 48, size=hands.plays.shape[1], dtype=np.int64)
    _, first, alike = np.unique(hashes, return_index=True, return_inverse=True)
    chances = np.bincount(alike, hands.chances)
    search = _search(lines, hands.plays[first], hands.regret[first], chances, effort)
    return search.best_order(progress, lines.numbered(draft))


def _search(lines: CardLines, plays: Array, regret: Array, chances: Array, effort: Effort) -> LineSearch:
    # With each hand's options in order of precedence, a line's play is the last that it covers.
    by_precedence = np.argsort(lines.precedence[plays], axis=1, kind="stable")
    covers = np.ascontiguousarray(lines.fits.T).view(np.int8)
    made = np.zeros((len(plays), len(lines.texts)), np.int8)
    in_order = np.take_along_axis(plays, by_precedence, 1)
    for first in range(0, len(plays), _HANDS_AT_ONCE):
        some = slice(first, first + _HANDS_AT_ONCE)
        covered = covers.take(in_order[some].T, 0)  # [option, hand, line]
        covered *= np.arange(1, len(covered) + 1, dtype=np.int8)[:, None, None]
        covered.max(0, out=made[some])
    costly = break_costs(lines, plays, regret) > COSTLY_BREAK
    costs = regret * (chances[:, None] + _CHANCE_OF_A_COSTLY_BREAK * costly)
    costs[:, :-1] = np.take_along_axis(costs, by_precedence, 1)
    made += NO_FIT
    return LineSearch(made, costs, chances, effort)


def break_costs(lines: CardLines, plays: Array, regret: Array) -> Array:
    """[hand, option] -> what it loses by giving up a winning hand, against the best play that keeps that hand."""
    made = np.pad(lines.made[plays], ((0, 0), (0, 1)), constant_values=LOSS)
    breaks = made > made[:, :1]
    lost: Array = (regret - regret.min(1, keepdims=True, where=~breaks, initial=np.inf)) * breaks
    return lost


def _second_draw_hands(pays: Pays, choices: Array) -> tuple[_Hands, Array]:
    """The hands that the card's first draws lead to, and [hand, option] -> the place of the card thrown."""
    parts = []
    for cards, deals in _after_first_draw(choices):
        plain, suits = np.divmod(cards, 4)
        room = ((0, 0), (0, 5 + DRAWN[-1] - cards.shape[1]))
        padded = (np.pad(each, room, constant_values=-1) for each in (plain, suits))
        parts.append((*padded, *second_options(plain, suits), deals))
    plain, suits, plays, thrown, deals = (np.concatenate(each) for each in zip(*parts, strict=True))
    ways = second_draw_plays().ways
    values = (ways @ np.array(pays.nets, float) / ways.sum(1)).astype(np.float32)[plays]
    values = np.pad(values, ((0, 0), (0, 1)), constant_values=float(pays.nets[FOLD_SECOND]))
    regret = np.subtract(values.max(1, keepdims=True), values, out=values)
    return _Hands(plain, suits, plays, regret, deals / starting_hands().deals.sum()), thrown


def _after_first_draw(choices: Array) -> Iterator[tuple[Array, Array]]:
    """One draw for each start: [hand, card] -> 4 x type + suit, with the dead cards last; and [hand] -> deals."""
    starts, random = starting_hands(), _seeded()
    dealt = starts.plain * 4 + starts.suits
    dealt[:, 4] += dealt[:, 3] == dealt[:, 4]  # the second joker
    # A trace of every hand, so that the card also covers those that the draws below happen to miss.
    yield dealt, starts.deals * np.where(choices == 0, 1, 0.01)
    for drawn in DRAWN[1:]:
        start = np.flatnonzero(np.array(DRAWN_BY)[choices] == drawn)
        seen = np.take_along_axis(dealt[start], np.array(KEPT_THEN_THROWN, np.int8)[choices[start]], 1)
        for _ in range(drawn):
            new = random.randint(len(deck(2)) - seen.shape[1], size=len(seen)).astype(np.int8)
            for taken in np.sort(seen).T:
                new += new >= taken
            seen = np.column_stack([seen, new])
        hand, dead = np.sort(np.delete(seen, range(5 - drawn, 5), 1)), seen[:, 5 - drawn : 5]
        yield np.hstack([hand, dead]), starts.deals[start].astype(float)


def _as_second_draw_orders(card: SectionOrder) -> list[SecondDrawOrder]:
    plays, priority = second_draw_plays(), card.priority.copy()
    priority[plays.offsets[:-1] + FOLD_SECOND] = FOLD_PRIORITY
    parts = (slice(*ends) for ends in pairwise(plays.offsets))
    return [order_from(plays.codes[part], plays.ways[part], np.argsort(priority[part])) for part in parts]


def _section(
    lines: CardLines, order: list[int], hands: _Hands, kept: Array, street: int
) -> tuple[tuple[Rule, ...], list[Position]]:
    """The rules, each with what it keeps from a hand that it plays well, and the hand that each plays worst."""
    card = SectionOrder.of(lines, order)
    deciding, regret = card.deciding(hands.plays), hands.regret.max(1, where=card.allowed(hands.plays), initial=0)
    rules = []
    for place, text in enumerate([*(lines.texts[line] for line in order), _OTHERWISE]):
        decided = np.flatnonzero(deciding == place)
        well_played = decided[regret[decided] <= regret[decided].min(initial=np.inf) + 1e-9]
        tried = _seeded(place).permutation(well_played)[:_EXAMPLES_TRIED]
        # Few jokers and many suits come first, so only the best few need to be ranked as hands.
        jokers = ((hands.plain[tried, :5] == JOKER_TYPE) & kept[tried]).sum(1)
        suits = np.bitwise_count(np.bitwise_or.reduce((1 << hands.suits[tried, :5]) * kept[tried], axis=1))
        plainest = tried[np.lexsort((-suits.astype(np.int8), jokers))[:_EXAMPLES_RANKED]]
        holds = (hands.cards(hand, np.flatnonzero(kept[hand]), place) for hand in plainest)
        rules.append(Rule(text, spell(min(holds, key=_distraction, default=()))))
    suspects = [
        Position(hands.cards(hand, slice(5)), {}, discards=hands.cards(hand, slice(5, None)), street=street)
        for hand in costliest_by_line(deciding, regret)
    ]
    return tuple(rules), suspects


def _distraction(hold: Cards) -> tuple[int, int, int]:
    """A good example has nothing that its line does not ask for: no joker, higher hand or shared suit."""
    return hold.count(JOKER), -ending_of(hold) if len(hold) == 5 else 0, -len({card.suit for card in hold})


def _seeded(seed: int = 0) -> np.random.RandomState:
    """NumPy keeps this generator's stream fixed, so a pay table always gets the same card."""
    return np.random.RandomState(seed)
