"""The side bets that the poker games share. Each game says which cards its own version looks at."""

from casino_trainer.engine.wagers import Placed, Wager
from casino_trainer.games.poker.hands import THREE_CARD_LINES, TRIPS_OR_BETTER
from casino_trainer.games.side_bets.collected import CollectedBet, Progressive
from casino_trainer.games.side_bets.hand_bet import HandBet
from casino_trainer.games.side_bets.ladders import (
    BEST_FIVE,
    BEST_FIVE_OF_SIX,
    THREE_CARDS,
    THREE_CARDS_BY_SUIT,
    CardsUsed,
)


def _side(name: str, label: str, called: str = "", *, survives_fold: bool = False, alone: bool = False) -> Wager:
    return Wager(name, label, Placed.SIDE, bonus=True, survives_fold=survives_fold, long_label=called, alone=alone)


PAIR_PLUS = HandBet(_side("pair_plus", "Pair Plus", alone=True), THREE_CARDS, CardsUsed(3), is_the_hand=True)
TRIPS = HandBet(
    _side("trips", "Trips", "Trips bet", survives_fold=True),
    BEST_FIVE,
    CardsUsed(2, 5, words="the player's own hand"),
    is_the_hand=True,
)


def three_card_bonus(cards: CardsUsed, *, survives_fold: bool = False) -> HandBet:
    wager = _side("three_card_bonus", "3 Card", "Three Card Bonus", survives_fold=survives_fold)
    return HandBet(wager, THREE_CARDS, cards, taught=THREE_CARD_LINES[:3], prefix="three_card")


def six_card_bonus(cards: CardsUsed, *, alone: bool = False, survives_fold: bool = True) -> HandBet:
    wager = _side("six_card", "6 Card", "Six Card Bonus", survives_fold=survives_fold, alone=alone)
    return HandBet(wager, BEST_FIVE_OF_SIX, cards, lowest="three_of_a_kind", taught=TRIPS_OR_BETTER)


def dollar_bonus(cards: CardsUsed) -> HandBet:
    wager = _side("five_card_bonus", "$1 Bonus")
    taught = ("four_of_a_kind", "flush", "three_of_a_kind")
    return CollectedBet(wager, BEST_FIVE, cards, lowest="two_pair", is_the_hand=True, taught=taught)


def five_card_progressive(cards: CardsUsed, *, is_the_hand: bool = True) -> HandBet:
    taught = TRIPS_OR_BETTER[:5]
    return Progressive(BEST_FIVE, cards, 10_000_00, lowest="two_pair", is_the_hand=is_the_hand, taught=taught)


def three_card_progressive(cards: CardsUsed, *, is_the_hand: bool = True) -> HandBet:
    taught = THREE_CARDS_BY_SUIT.lines[:4]
    return Progressive(THREE_CARDS_BY_SUIT, cards, 1_000_00, lowest="flush", is_the_hand=is_the_hand, taught=taught)
