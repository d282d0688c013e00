"""The house way in words: each rule as a table has it, and why one hand is set as it is."""

from itertools import combinations_with_replacement

from casino_trainer.core.cards import ACE, KING, Card, Cards, rank_name, rank_plural
from casino_trainer.core.wording import listed, sentence
from casino_trainer.engine.paytable import spell_rule
from casino_trainer.engine.views import Panel
from casino_trainer.games.pai_gow_poker import house_way as rules
from casino_trainer.games.pai_gow_poker.hands import ranks_in
from casino_trainer.games.pai_gow_poker.house_way import BANDS, KEEP, SPLIT, Groups, HouseWay, by_house_way

NAMES = {
    rules.FIVE_ACES: "Five aces",
    rules.QUADS_AND_PAIR: "Four of a kind with a pair or more",
    rules.QUADS: "Four of a kind",
    rules.TWO_TRIPS: "Three of a kind twice",
    rules.FULL_HOUSE: "A full house",
    rules.THREE_PAIR: "Three pair",
    rules.TWO_PAIR: "Two pair",
    rules.STRAIGHT_OR_FLUSH: "A straight or a flush",
    rules.ONE_GROUP: "One pair, or three of a kind",
    rules.NO_PAIR: "No pair",
}
EXAMPLES = {
    rules.FIVE_ACES: "Jo As Ah Ad Ac 9s 4h",
    rules.QUADS_AND_PAIR: "Qh 9s 9h 9d 9c 5s 5h",
    rules.QUADS: "Qh 9s 9h 9d 9c 6s 3h",
    rules.TWO_TRIPS: "Js Jh Jd 8c 4s 4h 4d",
    rules.FULL_HOUSE: "Qs Th Td Tc 7s 7h 3d",
    rules.THREE_PAIR: "Kd Js Jh 8d 8c 3s 3h",
    rules.TWO_PAIR: "Kd Js 9h 9c 7d 4s 4h",
    rules.STRAIGHT_OR_FLUSH: "Kd Ts 9h 8c 7d 6s 5h",
    rules.ONE_GROUP: "Ad Js 8h 8c 6d 4s 2h",
    rules.NO_PAIR: "Kd Qs 9h 7c 5d 4s 2h",
}
_FIXED = {
    rules.FIVE_ACES: "Two aces go in front, unless you also have a pair of kings. Then the kings do.",
    rules.QUADS_AND_PAIR: "The four stay together, and a pair from the other cards goes in front.",
    rules.TWO_TRIPS: "A pair from the higher three goes in front.",
    rules.FULL_HOUSE: "The pair goes in front, or the higher of two. But with twos and a single ace and king, "
    "the ace and king do.",
    rules.THREE_PAIR: "The highest pair goes in front.",
    rules.STRAIGHT_OR_FLUSH: "Make the best front that leaves either one behind, and then the best back.",
    rules.ONE_GROUP: "The best two singles go in front. But three aces send one ace, with the best single.",
    rules.NO_PAIR: "The highest card stays in the back, and the next two go in front.",
}
_WHEN_KEPT = {
    KEEP: "always",
    "with_queen": "with a single queen or better",
    "with_king": "with a single king or ace",
    "with_ace": "with a single ace",
}


def heading(rule: str) -> str:
    return f"Rule {rules.RULES.index(rule) + 1}, {NAMES[rule].lower()}"


def bands_in_words(way: HouseWay) -> str:
    edges = ((2, way.low_up_to), (way.low_up_to + 1, way.medium_up_to), (way.medium_up_to + 1, KING))
    spans = (f"{band} is {Card(a, 0).pip} to {Card(b, 0).pip}" for band, (a, b) in zip(BANDS, edges, strict=True))
    return sentence(listed(spans))


def rule_in_words(rule: str, way: HouseWay) -> str:
    """What the rule does with any hand. The two that have thresholds use the words of `bands_in_words`."""
    if rule in _FIXED:
        return _FIXED[rule]
    prefix, size = ("quads", 1) if rule == rules.QUADS else ("two_pair", 2)
    kept: dict[str, list[str]] = {setting: [] for setting in rules.LEAST_SINGLE}
    for bands in combinations_with_replacement(BANDS, size):
        kept[getattr(way, "_".join((prefix, *bands)))].append("-".join(bands))
    clauses = [f"{listed(bands)}, {_WHEN_KEPT[when]}" for when, bands in kept.items() if bands and when != SPLIT]
    split = "two and two" if size == 1 else "with the lower pair in front"
    return (
        f"Keep them in the back: {'; '.join(clauses)}. Split the rest, and aces, {split}."
        if clauses
        else f"Split, {split}."
    )


def reason(cards: Cards, way: HouseWay) -> str:
    """The rule that sets these cards, by number and name, and how it applies to them."""
    hand, rule = by_house_way(cards, way)
    if rule in _FIXED:
        return f"{heading(rule)}: {_FIXED[rule][0].lower()}{_FIXED[rule][1:]}"
    groups = Groups.of(ranks_in(cards))
    group = groups.quads or groups.pairs
    names, threshold = listed(map(rank_plural, group)), way.threshold(*group)
    if ACE in group:
        why = "aces are always split"
    else:
        why = f"{names} are {'-'.join(map(way.band, group[::-1]))}, and "
        why += "are always split" if threshold == SPLIT else f"stay together {_WHEN_KEPT[threshold]}"
        why += "" if threshold in (KEEP, SPLIT) else f". The best single here is the {rank_name(groups.singles[0])}"
    first, second = ranks_in(hand.front)
    goes = "best two singles go" if first != second else "lower pair goes" if groups.pairs else "second pair goes"
    return f"{heading(rule)}: {why}, so the {goes} in front."


def changes(way: HouseWay) -> tuple[Panel, ...]:
    """For the placard: where a table departs from the standard house way."""
    rows = tuple(
        (rules.FORM[name].label.partition(" (")[0], spell_rule(value))
        for (name, value), usual in zip(way._asdict().items(), rules.STANDARD, strict=True)
        if value != usual and name != "wheel_second"
    )
    rows += () if way.wheel_second else (("A-2-3-4-5", "Lowest"),)
    return (Panel("House way", rows),) if rows else ()
