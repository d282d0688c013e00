"""Pai Gow Poker the slow and obvious way, sharing no code with the product. A card is "As", or "Jo"."""

from collections import Counter
from itertools import combinations

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
FORTUNE = {"natural": 8000, "match": 2000, "wild": 1000, 9: 400, "royal": 150, 8: 50, 7: 25, 6: 5, 5: 4, 3: 3, 4: 2}


def rank(card):
    return 14 if card == "Jo" else "23456789TJQKA".index(card[0]) + 2


def plain_value(cards):
    counts = Counter(map(rank, cards))
    order = sorted(counts, key=lambda each: (counts[each], each), reverse=True)
    shape = sorted(counts.values(), reverse=True)
    flush = len(cards) == 5 and len({card[1] for card in cards}) == 1
    top = None
    if len(order) == 5:
        top = 13.5 if order == [14, 5, 4, 3, 2] else order[0] if order[0] - order[4] == 4 else None
    if top:
        return [8 if flush else 4, top]
    if flush:
        return [5, *order]
    kinds = [[2], [2, 2], [3], None, None, [3, 2], [4], None, [5]]
    sets = [count for count in shape if count > 1]
    return [kinds.index(sets) + 1 if sets else 0, *order]


def value(cards):
    """The joker is tried as an ace of no suit, and as every card that makes a straight or a flush."""
    if "Jo" not in cards:
        return plain_value(cards)
    rest = [card for card in cards if card != "Jo"]
    tried = (plain_value([*rest, card]) for card in DECK if card not in rest and len(cards) == 5)
    return max([plain_value([*rest, "Ax"]), *(each for each in tried if each[0] in (4, 5, 8))])


def wanted_front(cards):
    """The front's ranks, and whether a straight or flush would come first."""
    counts = Counter(map(rank, cards))
    one, two, three, four, five = (sorted((r for r in counts if counts[r] == n), reverse=True) for n in range(1, 6))
    if five:
        return [13, 13] if two == [13] else [14, 14], False
    if four and (two or three):
        return (two + three) * 2, False
    if four:
        keep = four[0] <= 6 or (four[0] <= 10 and one[0] >= 13) or (four[0] <= 13 and one[0] == 14)
        return one[:2] if keep else four * 2, False
    if len(three) == 2:
        return [three[0]] * 2, False
    if three and two:
        return [14, 13] if two == [2] and one == [14, 13] else [two[0]] * 2, False
    if len(two) == 3:
        return [two[0]] * 2, False
    if len(two) == 2:
        bands = "".join("L" if each <= 6 else "M" if each <= 10 else "H" if each <= 13 else "A" for each in two)
        keep = (bands in ("LL", "ML") and one[0] >= 13) or (bands in ("HL", "MM") and one[0] == 14)
        return one[:2] if keep else [two[1]] * 2, False
    return [14, one[0]] if three == [14] else one[:2] if two or three else one[1:3], True


def house_way(cards):
    """The values of the front and the back."""
    ranks, gives_way = wanted_front(cards)
    ways = [(two, value([card for card in cards if card not in two])) for two in combinations(cards, 2)]
    made = [(value(two), back) for two, back in ways if back[0] in (4, 5, 8)]
    if gives_way and made:
        return max(made)
    return max((value(two), back) for two, back in ways if sorted(map(rank, two), reverse=True) == ranks)


def fortune_odds(cards):
    lines, naturals = set(), [card for card in cards if card != "Jo"]
    for five in combinations(cards, 5):
        made, (first, second) = value(five), (card for card in cards if card not in five)
        lines.add("royal" if made == [8, 14] else made[0])
        if made == [8, 14] and {first[0], second[0]} == {"K", "Q"} and first[1] == second[1]:
            lines.add("match")
    runs = ("A23456789TJQKA"[start : start + 7] for start in range(8))
    if len({card[1] for card in naturals}) == 1 and any(all(card[0] in run for card in naturals) for run in runs):
        lines.add("wild" if "Jo" in cards else "natural")
    return max(FORTUNE.get(line, -1) for line in lines)


def settle(back, front, dealer, main, fortune):
    their_front, their_back = house_way(dealer)
    wins = (value(front) > their_front) + (value(back) > their_back)
    net = -main if value(front) > value(back) or not wins else 0 if wins == 1 else main * 95 // 100
    return {"main": net, "fortune": fortune * fortune_odds(back + front)}
