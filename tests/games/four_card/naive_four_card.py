"""The two four-card games as their rules read, sharing no code with the product. Cards are text, like `As`."""

from fractions import Fraction
from itertools import combinations

ORDER = "23456789TJQKA"
PACK = [rank + suit for rank in ORDER for suit in "cdhs"]
HIGH, PAIR, TWO_PAIR, STRAIGHT, FLUSH, TRIPS, STRAIGHT_FLUSH, QUADS = range(8)
ACE, KING, QUEEN = 12, 11, 10


def value_of_four(four):
    ranks = [ORDER.index(card[0]) for card in four]
    ranks.sort(key=lambda rank, held=tuple(ranks): (held.count(rank), rank), reverse=True)
    flush = len({card[1] for card in four}) == 1
    if ranks == [ACE, 2, 1, 0]:
        ranks = [2, 1, 0, -1]
    if ranks == list(range(ranks[0], ranks[0] - 4, -1)):
        return STRAIGHT_FLUSH if flush else STRAIGHT, ranks
    sets = {(4, 1): QUADS, (3, 2): TRIPS, (2, 2): TWO_PAIR, (2, 3): PAIR, (1, 4): FLUSH if flush else HIGH}
    return sets[ranks.count(ranks[0]), len(set(ranks))], ranks


def value(cards):
    return max(map(value_of_four, combinations(cards, 4)))


def may_raise(hand):
    return value(hand) >= (PAIR, [ACE])


def pairs_up(mine, least, pays):
    odds = dict(zip(range(QUADS, HIGH, -1), pays, strict=True))
    return odds[mine[0]] if mine >= (PAIR, [least]) else -1


def four_card_poker(hand, dealer, bets, folded):
    mine, theirs = value(hand), value(dealer)
    result = -1 if folded or mine < theirs else 1
    odds = {"ante": result, "play": result, "aces_up": pairs_up(mine, ACE, (50, 40, 8, 5, 4, 3, 1))}
    bonus = 0 if folded else {QUADS: 25, STRAIGHT_FLUSH: 20, TRIPS: 2}.get(mine[0], 0)
    return {bet: amount * odds[bet] for bet, amount in bets.items()} | {"ante_bonus": bets["ante"] * bonus}


def crazy_4_poker(hand, dealer, bets, folded):
    if folded:
        return {bet: -amount for bet, amount in bets.items()}
    mine, theirs = value(hand), value(dealer)
    result = (mine > theirs) - (mine < theirs)
    ante, play = (result, result) if theirs >= (HIGH, [KING]) else (0, 1)
    pays = {QUADS: 30, STRAIGHT_FLUSH: 15, TRIPS: 2, FLUSH: Fraction(3, 2), STRAIGHT: 1}
    bonus = 200 if mine == (QUADS, [ACE] * 4) else pays.get(mine[0], min(ante, 0))
    queens_up = pairs_up(mine, QUEEN, (50, 40, 8, 4, 3, 2, 1))
    odds = {"ante": ante, "play": play, "super_bonus": bonus, "queens_up": queens_up}
    return {bet: amount * odds[bet] // 1 for bet, amount in bets.items()}
