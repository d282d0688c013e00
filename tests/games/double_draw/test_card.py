"""The card is read here as a player would read it: from its words, with no help from the code that wrote them."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from casino_trainer.analyzer.card_plays import with_exceptions
from casino_trainer.analyzer.solver import solver_for
from casino_trainer.core.cards import ACE, JOKER, deck, parse_cards, without
from casino_trainer.core.chance import Chance
from casino_trainer.core.progress import unwatched
from casino_trainer.engine import paytable
from casino_trainer.engine.game import Action
from casino_trainer.engine.wagers import Position
from casino_trainer.games.double_draw.draws.card_lines import first_draw_lines
from casino_trainer.games.double_draw.draws.card_making import break_costs, card_strategy
from casino_trainer.games.double_draw.draws.card_reading import first_options
from casino_trainer.games.double_draw.draws.holds import KEEPS
from casino_trainer.games.double_draw.draws.pays import ENDINGS, Pays
from casino_trainer.games.double_draw.draws.second_draw_order import best_orders
from casino_trainer.games.double_draw.draws.starting_hands import starting_hands
from casino_trainer.games.double_draw.draws.whole_game import WholeGame
from casino_trainer.games.double_draw.rules import LINES, line_of
from casino_trainer.games.poker.ranking.high import STRAIGHTS
from tests.games.double_draw.direct_draws import BETS, GAME, second_draws, start_hand, unpacked

NUMBERS = {"no": 0, "one": 1, "two": 2, "three": 3, "four": 4}
PIPS = {**{str(rank): rank for rank in range(2, 11)}, "J": 11, "Q": 12, "K": 13}
SETS = {"A pair": [2], "Two pair": [2, 2], "Three of a kind": [3], "Four of a kind": [4]}
DRAW = re.compile(
    r"(\w+) to a (straight flush|straight|flush|royal)(?: with (a joker|both jokers))?"
    r"(?:, (?:at most )?(\w+) gaps?)?(, no ace|, ace included|, from (\w+) to (\w+))?"
)


TABLE = paytable.find(GAME.pay_form)
SOLVER = solver_for(GAME, TABLE)
each_edition = pytest.mark.parametrize("edition", ["full", "beginner"])


@cache
def strategy(edition, table=TABLE):
    pays = Pays(GAME, table)
    return card_strategy(pays, best_orders(pays), unwatched, edition)


def texts(edition, section):
    return [rule.text for rule in strategy(edition).card.sections[section]]


def straights(cards):
    ranks = [card.rank for card in cards if card.rank]
    return [top for top, run in STRAIGHTS.items() if len(set(ranks)) == len(ranks) and set(ranks) <= run]


def sets_in(cards):
    return sorted((n for n in Counter(card.rank or ACE for card in cards).values() if n > 1), reverse=True)


def stands(text, hand):
    line, _, better = text.removesuffix(": stand pat").lower().partition(" or ")
    made, named = LINES.index(line_of(hand)), LINES.index(line.replace(" ", "_"))
    return made <= named if better else made == named


@cache
def names(text, cards, *, kickers=False):
    """Whether the cards are what the words name. At the second draw, four are kept whatever is named."""
    ranks, jokers = [card.rank for card in cards if card.rank], cards.count(JOKER)
    aces = jokers + ranks.count(ACE)
    if text in SETS:
        return sets_in(cards) == SETS[text] and (kickers or sum(SETS[text]) == len(cards))
    if wanted := {"A pair of aces": 2, "Three aces": 3, "Four aces": 4}.get(text):
        return aces == wanted and (kickers or len(cards) == wanted)
    if text in ("Both jokers", "An ace and a joker"):
        return len(cards) == aces == 2 and jokers == 1 + (text == "Both jokers")
    if match := re.fullmatch(r"(.+) and (a joker|an ace or joker)", text):
        beside = aces == 1 and (jokers == 1 or match[2] != "a joker")
        return beside and sets_in(cards) == SETS[match[1]] == [len(cards) - 1]
    if text == "Any four cards":
        return True
    size, kind, wild, gaps, span, low, high = DRAW.fullmatch(text).groups()
    ways = [ranks, [1 if rank == ACE else rank for rank in ranks]]
    return all(
        (
            len(cards) == NUMBERS[size.lower()],
            kind == "straight" or len({card.suit for card in cards if card.rank}) <= 1,
            kind == "flush" or straights(cards),
            kind != "royal" or ACE in straights(cards),
            jokers >= {None: 0, "a joker": 1, "both jokers": 2}[wild],
            not gaps or not ranks or min(max(way) - min(way) + 1 - len(way) for way in ways) <= NUMBERS[gaps],
            span != ", no ace" or ACE not in ranks,
            span != ", ace included" or ACE in ranks,
            not low or all(PIPS[low] <= rank <= PIPS[high] for rank in ranks),
        )
    )


def first_holds(edition, hand):
    """The holds that the card allows, as places in the hand. None, to fold."""

    def preference(places):
        cards = [hand[place] for place in places]
        return cards.count(JOKER), len(straights(cards)), sorted((card.rank for card in cards), reverse=True)

    holds = [places for size in (2, 3, 4) for places in combinations(range(5), size)]
    for text in texts(edition, "First draw")[:-1]:
        if text.endswith("stand pat"):
            if stands(text, hand):
                return [tuple(range(5))]
        elif fitting := [places for places in holds if names(text, tuple(hand[place] for place in places))]:
            return [places for places in fitting if preference(places) == max(map(preference, fitting))]
    return []


@cache
def second_lines(edition):
    found = (
        re.fullmatch(r"(.+?)(?:(?: with|,) (\d+) or more (outs|cards left to make it))?", t)
        for t in texts(edition, "Second draw")
    )
    return [(match[1], int(match[2] or 0), match[3]) for match in found][:-1]


@cache
def four_fits(edition, four, packed, unseen):
    """The first line that fits a four with these cards to come, and how much the player likes it."""
    ways = unpacked(packed, unseen)
    made = {(4,): "four_of_a_kind", (3,): "three_of_a_kind", (2, 2): "two_pair"}.get(tuple(sets_in(four)), "pair")
    outs, straight_flushes = sum(ways[: LINES.index(made)]), sum(ways[1:4])
    for place, (text, least, of) in enumerate(second_lines(edition)):
        count = outs if of == "outs" else sum(ways[1:3]) if "royal" in text else straight_flushes
        if not text.endswith("stand pat") and count >= least and names(text, four, kickers=True):
            return -place, straight_flushes, outs, ways
    return (-len(second_lines(edition)),)


def second_endings(edition, hand, throws, unseen):
    fours = (tuple(sorted(hand[:place] + hand[place + 1 :])) for place in range(5))
    best = max(four_fits(edition, four, packed, unseen) for four, packed in zip(fours, throws, strict=True))
    if any(text.endswith("stand pat") and stands(text, hand) for text, *_ in second_lines(edition)[: -best[0]]):
        return {line_of(hand): unseen}
    return dict(zip(ENDINGS, best[3], strict=False)) if len(best) > 1 else {"fold_second": unseen}


@pytest.mark.parametrize(
    ("edition", "table", "most_lines", "most_cost"),
    [
        ("full", "cromwell", (35, 17), 0.0025),
        ("full", "atlantic-city", (35, 17), 0.0027),
        ("beginner", "cromwell", (10, 7), 0.1),
    ],
)
def test_the_card_is_short_and_cheap(edition, table, most_lines, most_cost):
    card = (
        strategy(edition) if table == TABLE.key else strategy(edition, paytable.find(GAME.pay_form, table))
    ).card
    assert 0 < card.cost < most_cost
    assert all(len(rules) <= most for rules, most in zip(card.sections.values(), most_lines, strict=True))


@each_edition
def test_no_starting_hand_is_broken_at_a_large_cost(edition):
    starts, pays = starting_hands(), Pays(GAME, TABLE)
    regret, _ = WholeGame(best_orders(pays)).regrets(pays, unwatched)
    lost = break_costs(first_draw_lines(), first_options(starts.hands, starts.plain, starts.suits), regret)
    assert lost.max() > 2
    assert lost[strategy(edition).first].max() <= 0.5


@each_edition
def test_kings_full_with_both_jokers_stands_pat(edition):
    play = SOLVER.card_play(strategy(edition).card, Position(parse_cards("Ks Kh Kd Jo Jo"), BETS))
    assert (play.actions, play.rule.text.endswith("stand pat")) == ((Action("draw"),), True)


@each_edition
def test_no_made_hand_is_broken_at_a_large_cost_at_the_second_draw(edition):
    """A short deck makes many made hands, many draws to break them for, and dead cards that spoil those."""
    chance, broken = Chance(4), 0
    short = [card for card in deck(2) if card.suit in (0, 4) or (card.suit == 1 and card.rank > 9)]
    for _ in range(1500):
        cards = tuple(chance.sample(short, 5 + chance.below(4)))
        position = Position(cards[:5], BETS, discards=cards[5:], street=1)
        if line_of(position.hand) in LINES[:8]:
            values = {option.action: option.value for option in SOLVER.advise(position)}
            action = SOLVER.card_play(strategy(edition).card, position).actions[0]
            broken += bool(action.cards)
            assert values[Action("draw")] - values[action] < 1
    assert broken


@each_edition
def test_the_covering_line_plays_as_it_is_worded(edition):
    card, chance = strategy(edition).card, Chance(6)
    for _ in range(150):
        cards = tuple(chance.sample(deck(2), 5 + chance.below(4)))
        hand, dead = cards[:5], cards[5:]
        play = SOLVER.card_play(card, Position(hand, BETS))
        worded = {
            Action("draw", tuple(sorted(without(hand, [hand[place] for place in kept]))))
            for kept in first_holds(edition, hand)
        } or {Action("fold")}
        assert len(worded) == len(play.actions) and all(map(play.allows, worded))
        assert play.rule == card.sections["First draw"][play.number - 1]
        for each in (play, SOLVER.card_play(card, Position(hand, BETS, discards=dead, street=1))):
            for action in each.actions:
                text, kept = each.rule.text, without(hand, action.cards)
                if action.kind == "fold":
                    assert text == "Anything else: fold"
                elif action.cards:
                    words = re.sub(r"( with|,) \d+ or more .*", "", text)
                    assert names(words, kept, kickers=each.section == "Second draw")
                else:
                    assert stands(text, hand)


def test_the_beginners_costliest_exception_is_standing_pat_on_four_aces():
    card, _, _, suspects = strategy("beginner")
    exceptions = with_exceptions(card, SOLVER, suspects).exceptions
    assert exceptions[0][:2] == ("First draw", 1)
    best, *others = SOLVER.advise(Position(parse_cards("As Ah Ad Jo 2c"), BETS))
    assert exceptions[0].cost == best.value - next(value for action, value, _ in others if action == Action("draw"))
    assert [each.cost for each in exceptions] == sorted((each.cost for each in exceptions), reverse=True)


@each_edition
def test_the_first_draw_is_priced_as_it_is_worded(edition):
    first, chance = strategy(edition).first, Chance(1)
    rare = np.flatnonzero((starting_hands().plain[:, 3] >= 12) | first[:, :6].any(1))
    for start in [chance.below(len(first)) for _ in range(300)] + [chance.choice(rare) for _ in range(300)]:
        priced = [KEEPS[choice] for choice in np.flatnonzero(first[start, :-1])]
        assert sorted(first_holds(edition, start_hand(start))) == sorted(priced)
        assert first[start, -1] == (not priced)


@each_edition
def test_the_second_draw_is_priced_as_it_is_worded(edition):
    _, first, second, _ = strategy(edition)
    chance, expected = Chance(2), Counter()
    with_joker = starting_hands().plain[:, 4] == 13
    sample = []
    for choices, hands in ((slice(0, 1), 20), (slice(1, 6), 20), (slice(6, 16), 4), (slice(16, 26), 1)):
        made = first[:, choices].any(1)
        sample += [chance.choice(np.flatnonzero(made & (with_joker | n % 2))) for n in range(hands)]
    choice = first[sample].argmax(1)
    for start, kept in zip(sample, (KEEPS[each] for each in choice), strict=True):
        hand = start_hand(start)
        dead = [card for place, card in enumerate(hand) if place not in kept]
        hands, throws = second_draws([hand[place] for place in kept], dead)
        ways, unseen = Counter(), 49 - len(dead)
        for drawn, packed in zip(hands, throws, strict=True):
            ways.update(second_endings(edition, drawn, packed, unseen))
        expected.update({name: Fraction(count, len(hands) * unseen * len(sample)) for name, count in ways.items()})
    ways = WholeGame(second).endings(np.array(sample), choice, np.ones_like(choice), unwatched)
    assert [Fraction(count, sum(ways)) for count in ways] == [expected[name] for name in ENDINGS]


@pytest.mark.parametrize("section", ["First draw", "Second draw"])
@each_edition
def test_examples_fit_their_lines(edition, section):
    *rules, last = strategy(edition).card.sections[section]
    assert last.text == "Anything else: fold"
    for text, example, *_ in rules:
        cards = parse_cards(example)
        words = re.sub(r"( with|,) \d+ or more .*", "", text)
        assert stands(text, cards) if len(cards) == 5 else names(words, cards, kickers=section == "Second draw")
