"""The strategy card. Its lines are chosen on a fixed sample of hands; their cost is then worked out exactly."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from casino_trainer.analyzer.solver import Rule, StrategyCard
from casino_trainer.core.cards import JOKER, Cards, deck, spell
from casino_trainer.core.progress import Progress, stage
from casino_trainer.games.double_draw.draws.card_lines import (
    NOTES,
    CardLines,
    first_draw_lines,
    first_draw_offsets,
    second_draw_lines,
)
from casino_trainer.games.double_draw.draws.card_search import choose_lines
from casino_trainer.games.double_draw.draws.deck_views import (
    DRAWN,
    JOKER_TYPE,
    PLAIN_TYPES,
    card_of,
    deck_views,
    suited_types,
)
from casino_trainer.games.double_draw.draws.holds import DRAWN_BY, FOLDING, KEEPS, KEPT_THEN_THROWN
from casino_trainer.games.double_draw.draws.multisets import Array
from casino_trainer.games.double_draw.draws.pays import FOLD_SECOND, Pays, ending_of
from casino_trainer.games.double_draw.draws.second_draw_order import SecondDrawOrder, order_from
from casino_trainer.games.double_draw.draws.starting_hands import starting_hands
from casino_trainer.games.double_draw.draws.whole_game import WholeGame

MOST_LINES = (34, 16)  # at each draw, besides the last, which folds
_PASSES = (4, 40)  # of the search, which is far quicker at the second draw
_SAMPLED_STARTS = 16_000
# Holds that the card cannot tell apart (either five of 5-5-6-7-8) share a hand's deals. Their number divides this.
_SHARES = 12
_EXAMPLES_TRIED = 200
_OTHERWISE = "Anything else: fold"


class CardStrategy(NamedTuple):
    card: StrategyCard
    first: Array  # [start, choice] -> whether the card allows it
    second: list[SecondDrawOrder]


def card_strategy(pays: Pays, best_second: Sequence[SecondDrawOrder], progress: Progress) -> CardStrategy:
    starts = starting_hands()
    game = WholeGame(best_second, stage(progress, 0, 0.05))
    choices = game.best_choices(pays, stage(progress, 0.05, 0.15))
    best = game.endings(np.arange(len(choices)), choices, starts.deals, stage(progress, 0.15, 0.2))
    del game  # the largest thing in memory

    second_rules, second = _second_draw(pays, choices, stage(progress, 0.2, 0.4))
    game = WholeGame(second, stage(progress, 0.4, 0.45))
    first_rules, chosen = _first_draw(game.regrets(pays, stage(progress, 0.45, 0.55)), stage(progress, 0.55, 0.95))
    start, choice = np.nonzero(chosen)
    shares = starts.deals[start] * _SHARES // chosen.sum(1)[start]
    followed = game.endings(start, choice, shares, stage(progress, 0.95, 1))
    sections = {"First draw": first_rules, "Second draw": second_rules}
    return CardStrategy(StrategyCard(sections, pays.value(best) - pays.value(followed), NOTES), chosen, second)


def _first_draw(regret: Array, progress: Progress) -> tuple[tuple[Rule, ...], Array]:
    """The rules, and [start, choice] -> whether they allow it."""
    starts, lines, plays = starting_hands(), first_draw_lines(), _first_plays()
    # Hands are sampled in proportion to what is at stake, so that no rare, rich hand is missed.
    chance = starts.deals / starts.deals.sum()
    stake = chance * regret.max(1)
    share = np.minimum(1, _SAMPLED_STARTS * (chance + stake / stake.sum()) / 2)
    sample = np.flatnonzero(_seeded().random_sample(len(share)) < share)
    chances = (chance / share)[sample]
    order = choose_lines(lines, plays[sample], regret[sample], chances, MOST_LINES[0], _PASSES[0], progress)

    place, priority = _ranked(lines, order)
    priorities = np.pad(priority[plays], ((0, 0), (0, 1)))
    chosen = priorities == priorities.max(1, keepdims=True)
    choice = chosen.argmax(1)
    deciding = np.concatenate((place, [len(order)]))[np.where(choice == FOLDING, -1, _at(plays, choice % FOLDING))]
    kept = np.array([[place in kept for place in range(5)] for kept in (*KEEPS, range(5))])[choice]
    return _rules(lines, order, deciding, _at(regret, choice), starts.plain, starts.suits, kept), chosen


def _first_plays() -> Array:
    """[start, hold] -> its play, as `first_draw_lines` numbers them."""
    starts, sets, offsets = starting_hands(), deck_views().plain.sets, first_draw_offsets()
    suits = np.where(starts.plain == JOKER_TYPE, 0, 1 << starts.suits)
    plays = np.empty((len(suits), FOLDING), np.int32)
    for hold, kept in enumerate(KEEPS):
        suited = np.bitwise_count(np.bitwise_or.reduce(suits[:, kept], axis=1)) <= 1
        plays[:, hold] = offsets[len(kept)] + 2 * sets.find(sets.cards[5][:, kept])[starts.hands] + suited
    return plays


def _second_draw(pays: Pays, choices: Array, progress: Progress) -> tuple[tuple[Rule, ...], list[SecondDrawOrder]]:
    """The rules, and the same as orders. A play here is an outs code after a first draw of a given size."""
    possible, ways = zip(*map(deck_views().ways, DRAWN), strict=True)
    offsets = np.cumsum([0, *map(len, possible)])
    lines = second_draw_lines(np.concatenate(possible), np.vstack(ways))
    values = np.vstack(ways) @ np.array(pays.nets, float) / np.vstack(ways).sum(1)

    found = []
    for drawn, plain, suits, codes, deals in _after_first_draw(choices):
        found.append((plain, suits, offsets[drawn] + np.searchsorted(possible[drawn], codes), deals))
    plain, suits, plays, deals = (np.concatenate(parts) for parts in zip(*found, strict=True))
    options = np.column_stack([values[plays], np.full(len(plays), float(pays.nets[FOLD_SECOND]))])
    regret = options.max(1, keepdims=True) - options
    hashes = np.sort(plays) @ _seeded().randint(1 << 48, size=plays.shape[1], dtype=np.int64)
    _, examples, alike = np.unique(hashes, return_index=True, return_inverse=True)
    chances = np.bincount(alike, deals / starting_hands().deals.sum())
    order = choose_lines(lines, plays[examples], regret[examples], chances, MOST_LINES[1], _PASSES[1], progress)

    place, priority = _ranked(lines, order)
    priority[offsets[:-1] + FOLD_SECOND] = 0
    choice = priority[plays].argmax(1)
    deciding = place[_at(plays, choice)]
    folding = deciding == len(order)
    kept = (np.arange(5) != choice[:, None]) | folding[:, None]
    rules = _rules(lines, order, deciding, _at(regret, np.where(folding, -1, choice)), plain, suits, kept)
    orders = [np.argsort(part) for part in np.split(priority, offsets[1:-1])]
    return rules, list(map(order_from, possible, ways, orders, strict=True))


def _after_first_draw(choices: Array) -> Iterator[tuple[int, Array, Array, Array, Array]]:
    """One draw for each start: the number drawn, the hands' types and suits, their outs codes, and the deals."""
    decks, starts, random = deck_views(), starting_hands(), _seeded()
    for drawn in DRAWN:
        start = np.flatnonzero(np.array(DRAWN_BY)[choices] == drawn)
        places = np.array(KEPT_THEN_THROWN)[choices[start]]
        deals = starts.deals[start].astype(float)
        if not drawn:
            # A trace of every hand, so that the card also covers those that the draws below happen to miss.
            deals = starts.deals * np.where(choices == 0, 1, 0.01)
            start, places = np.arange(len(deals)), np.arange(5)
        codes = starts.plain[start].astype(np.intp) * 4 + starts.suits[start]
        codes[:, 4] += codes[:, 3] == codes[:, 4]  # the second joker
        seen = np.take_along_axis(codes, np.broadcast_to(places, codes.shape), 1)
        for _ in range(drawn):
            new = random.randint(len(deck(2)) - seen.shape[1], size=len(seen))
            for taken in np.sort(seen).T:
                new += new >= taken
            seen = np.column_stack([seen, new])
        hand, dead = np.sort(np.delete(seen, range(5 - drawn, 5), 1)), seen[:, 5 - drawn : 5]
        plain, suits = np.divmod(np.hstack([hand, dead]), 4)
        views = suited_types(plain, suits)
        inside = (views[..., :5] < PLAIN_TYPES).sum(2)
        view = views[inside.argmax(0), np.arange(len(hand))]
        for deck_, types, mine in (
            (decks.plain, plain, inside.max(0) < 4),
            (decks.suited, view, inside.max(0) >= 4),
        ):
            by_type = np.argsort(types[mine, :5])
            hands = deck_.sets.find(types[mine, :5])
            codes = np.column_stack([deck_.throws(hands, types[mine, 5:]).T, deck_.endings[hands]])
            shown = (np.take_along_axis(each[mine], by_type, 1) for each in (plain, suits))
            yield drawn, next(shown), next(shown), codes, deals[mine]


def _ranked(lines: CardLines, order: list[int]) -> tuple[Array, Array]:
    """For each play: the place of the first line that covers it, and a priority, which is negative if none does."""
    place = np.vstack([lines.fits[order], np.ones(len(lines.precedence), bool)]).argmax(0)
    priority = (len(order) - place << 20) + np.unique(lines.precedence, return_inverse=True)[1]
    return place, np.where(place < len(order), priority, -1).astype(np.int32)


def _rules(
    lines: CardLines, order: list[int], deciding: Array, regret: Array, plain: Array, suits: Array, kept: Array
) -> tuple[Rule, ...]:
    """Each line that decides some hand, with the cards that it keeps from a hand that it plays well."""
    rules = []
    for place, text in enumerate([*(lines.texts[line] for line in order), _OTHERWISE]):
        hands = np.flatnonzero(deciding == place)
        if len(hands):
            hands = _seeded(place).permutation(hands[regret[hands] <= regret[hands].min() + 1e-9])[:_EXAMPLES_TRIED]
            holds = (
                tuple(
                    map(
                        card_of,
                        plain[hand, kept[hand]].tolist(),
                        ((suits[hand, kept[hand]] + place) % 4).tolist(),
                        strict=True,
                    )
                )
                for hand in hands
            )
            rules.append(Rule(text, spell(min(holds, key=_distraction))))
        elif place == len(order):
            rules.append(Rule(text))
    return tuple(rules)


def _distraction(hold: Cards) -> tuple[int, int, int]:
    """A good example has nothing that its line does not ask for: no joker, higher hand or shared suit."""
    return hold.count(JOKER), -ending_of(hold) if len(hold) == 5 else 0, -len({card.suit for card in hold})


def _at(table: Array, columns: Array) -> Array:
    picked: Array = table[np.arange(len(table)), columns]
    return picked


def _seeded(seed: int = 0) -> np.random.RandomState:
    """NumPy keeps this generator's stream fixed, so a pay table always gets the same card."""
    return np.random.RandomState(seed)
