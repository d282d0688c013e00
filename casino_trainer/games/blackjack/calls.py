"""What a blackjack dealer says: each hand's result, the totals on the way, and the answer to a signal."""

from functools import lru_cache

from casino_trainer.core.cards import ACE, RANKS, Card, Cards
from casino_trainer.engine.paytable import title
from casino_trainer.engine.wagers import DEALER, Call, Position
from casino_trainer.games.blackjack import plays
from casino_trainer.games.blackjack.box_bets import FACTS, HAND_NAMES
from casino_trainer.games.blackjack.totals import (
    BEST_TOTAL,
    DEALER_STANDS_ON,
    Total,
    added_up,
    dealer_draws,
    is_two_card_21,
    points,
    total_of,
)

BLACKJACK, BUST, UNDER_17, SURRENDERED, EVEN_MONEY = "blackjack", "bust", "under_17", "surrender", "even_money"
DRAWS, NO_DRAW = "draws", "no_draw"
OFFER, PEEK, PLAY_ON = "offer_insurance", "peek", "play_on"
STANDING = tuple(str(total) for total in range(DEALER_STANDS_ON, BEST_TOTAL + 1))
_KEYS = {
    **{total: total[-1] for total in STANDING},
    **{BLACKJACK: "J", BUST: "B", UNDER_17: "U", SURRENDERED: "R", EVEN_MONEY: "E", DRAWS: "D", NO_DRAW: "N"},
}
_LABELS = {UNDER_17: "16 or less", NO_DRAW: "No hand is left", DRAWS: "Draw"}


def _call(name: str, label: str, options: tuple[str, ...], place: str = "", instruction: str = "") -> Call:
    labels = {option: _LABELS.get(option) or title(option) for option in options}
    return Call(name, label, options, place, instruction, labels, {option: _KEYS[option] for option in options})


def _choice(name: str, label: str, instruction: str, options: dict[str, tuple[str, str]]) -> Call:
    labels, keys = ({option: said[part] for option, said in options.items()} for part in (0, 1))
    return Call(name, label, tuple(options), "", instruction, labels, keys)


_RESULTS = (UNDER_17, *STANDING, BLACKJACK, BUST)
HAND_CALL = _call(FACTS[0], "Hand", (*_RESULTS, SURRENDERED, EVEN_MONEY))
SPLIT_CALLS = tuple(
    _call(fact, name, _RESULTS)._replace(hand=hand)
    for hand, (fact, name) in enumerate(zip(FACTS, HAND_NAMES, strict=True))
)
DEALER_CALL = _call(DEALER, "Dealer", (*STANDING, BLACKJACK, BUST, NO_DRAW), DEALER, "call your own hand")
DRAW_CALL = _call(DEALER, "Dealer", (DRAWS, *STANDING, BUST, NO_DRAW), DEALER, "draw, or call your own hand")
UP_CARD_CALL = _choice(
    "up_card",
    "Next",
    "look at your up card: what comes next?",
    {OFFER: ("Offer insurance", "I"), PEEK: ("Peek", "K"), PLAY_ON: ("Go to the first player", "G")},
)
SIGNAL_CALL = _choice(
    "signal",
    "Signal",
    "answer the player's signal",
    {
        plays.STAND: ("Stand", "S"),
        plays.HIT: ("Hit", "H"),
        plays.DOUBLE: ("Double", "D"),
        plays.SPLIT: ("Split", "P"),
        plays.SURRENDER: ("Surrender", "R"),
    },
)
SIGNAL_MEANINGS = {
    plays.HIT: "A tap on the felt asks for a card.",
    plays.STAND: "A hand waved over the cards wants no more.",
    plays.DOUBLE: "A second bet with one finger is a double, which gets exactly one card.",
    plays.SPLIT: "An equal bet with two fingers is a split.",
    plays.SURRENDER: "A line drawn behind the bet gives up the hand, for half the bet.",
}


def result_of(cards: Cards) -> str:
    """An ordinary hand, as it is called at the end."""
    total = total_of(cards)
    return BUST if total.bust else str(total.best) if total.best >= DEALER_STANDS_ON else UNDER_17


def hand_results(position: Position) -> list[str]:
    if plays.SURRENDER in position.played:
        return [SURRENDERED]
    if plays.has_blackjack(position):
        return [EVEN_MONEY if plays.EVEN_MONEY in position.played else BLACKJACK]
    return [result_of(cards) for cards in position.hands]


def dealer_result(cards: Cards) -> str:
    """A finished hand stops short of 17 only when nobody was left to play against."""
    result = BLACKJACK if is_two_card_21(cards) else result_of(cards)
    return NO_DRAW if result == UNDER_17 else result


def total_option(total: Total) -> str:
    return BUST if total.bust else total.named.replace(" ", "_")


def total_call(before: Cards) -> Call:
    """Every total that one more card can make. They all differ in their last digit, which is the key."""
    return _total_call(tuple(sorted([rank for rank, _ in before])))


@lru_cache(maxsize=4096)
def _total_call(ranks: tuple[int, ...]) -> Call:
    totals = sorted({total_of(tuple(Card(rank, 0) for rank in (*ranks, drawn))) for drawn in RANKS})
    options = {total_option(t): ("Bust", "B") if t.bust else (str(t), str(t.best % 10)) for t in totals}
    return _choice("total", "Total", "call the new total", options)


def total_rule(cards: Cards) -> str:
    total, aces = total_of(cards), any(card.rank == ACE for card in cards)
    if total.soft:
        return f"{added_up(cards)}, with an ace as 11."
    return f"{added_up(cards)}{', since an ace as 11 would bust it' if aces else ''}."


def draw_ruling(cards: Cards, hit_soft_17: bool, live: bool = True) -> tuple[str, str]:
    """The dealer's call on these cards, and the rule. `live` says whether any hand is still to be beaten."""
    total = total_of(cards)
    draws = dealer_draws(total, hit_soft_17)
    if draws and not live:
        return NO_DRAW, "Every hand is already settled, so you show the hole card and draw nothing."
    rule = "Draw on 16 or less, and stop on 17 or more." if not total.bust else "That is over 21."
    if total == (DEALER_STANDS_ON, True):
        rule = f"That is a soft 17, and at this table the dealer {'hits' if draws else 'stands on'} it."
    return DRAWS if draws else result_of(cards), f"{total_rule(cards)} {rule}"


def up_card_ruling(card: Card) -> tuple[str, str]:
    if card.rank == ACE:
        return OFFER, "Under an ace, offer insurance before you peek."
    if points(card) == 10:
        return PEEK, "Under a ten or a face, peek for blackjack at once, and offer nothing."
    return PLAY_ON, "Only an ace, a ten or a face can be part of a blackjack, so go to the first player."
