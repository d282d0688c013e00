"""Cards, and the ranks of poker hands. A game that needs them lists them first in its own LESSONS."""

from collections import Counter
from itertools import count

from casino_trainer.core.cards import DECK, Cards, parse_cards, rank_name
from casino_trainer.core.chance import Chance
from casino_trainer.core.wording import sentence
from casino_trainer.engine.card_patterns import PatternDeck
from casino_trainer.engine.lesson import Lesson, Picture, Poser, Show, Try
from casino_trainer.engine.quiz import Ask, Problem
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import CardMark, SeatView, TableView, Zone, lift
from casino_trainer.engine.wagers import Call
from casino_trainer.games.poker.hands import FIVE_CARD_LINES, PATTERNS
from casino_trainer.games.poker.ranking.high import rank_high

POKER_CHART = {
    "Royal flush": "Ts Js Qs Ks As",
    "Straight flush": "4c 5c 6c 7c 8c",
    "Four of a kind": "8s 8h 8d 8c Kd",
    "Full house": "Qs Qh Qd 5c 5h",
    "Flush": "Ah Jh 8h 6h 3h",
    "Straight": "5d 6s 7h 8c 9d",
    "Three of a kind": "7s 7h 7d Qc 2h",
    "Two pair": "Js Jd 4h 4c As",
    "Pair": "9s 9h Kd 6c 3s",
    "High card": "Kd Js 8h 5c 2d",
}

_TITLE = "Cards"
_NAME_IT = Call("hand", "Hand", FIVE_CARD_LINES)
_SIDES = ("left", "right")
_HIGHER = Call(
    "higher", "Higher", _SIDES, labels={"left": "Seat 1", "right": "Seat 2"}, keys={"left": "1", "right": "2"}
)


def _row(text: str, *labels: str) -> Picture:
    marks = tuple(CardMark(label=label) for label in labels)
    return lambda rules: TableView(_TITLE, seats=(SeatView("Player", parse_cards(text), marks=marks),))


def _made(cards: Cards) -> tuple[CardMark, ...]:
    """Lifts the cards that give a hand its name."""
    hand, counts = rank_high(cards), Counter(card.rank for card in cards)
    if hand.line == "high_card":
        return lift(cards, [cards.index(max(cards))])
    return lift(cards, [place for place, card in enumerate(cards) if counts[card.rank] > 1] or range(5))


def _hand(text: str) -> Picture:
    cards = parse_cards(text)
    seat = SeatView("Player", cards, status=sentence(str(rank_high(cards)))[:-1], marks=_made(cards))
    return lambda rules: TableView("Poker hands", seats=(seat,))


def _two_hands(*texts: str) -> Picture:
    hands = [parse_cards(text) for text in texts]
    best = max(map(rank_high, hands))
    zones = tuple(Zone("Wins" if rank_high(cards) == best else "Loses", cards) for cards in hands)
    return lambda rules: TableView("Poker hands", zones=zones, notice="The next card down decides")


def _higher_card(*letters: str) -> Poser:
    def pose(rules: Rules, chance: Chance) -> Problem:
        cards = chance.shuffled([chance.choice([card for card in DECK if card.pip == pip]) for pip in letters])
        low, high = sorted(cards)
        view = TableView(_TITLE, seats=tuple(SeatView(f"Seat {n + 1}", (card,)) for n, card in enumerate(cards)))
        working = (f"The {rank_name(high.rank)} is higher than the {rank_name(low.rank)}.",)
        return Problem(
            "Whose card is higher?",
            view,
            (Ask("higher", "Higher", _SIDES[cards.index(high)], _HIGHER),),
            working,
            "",
        )

    return pose


def _name_it(line: str) -> Poser:
    patterns = {**PATTERNS, "pair": ("x? x?",), "high_card": ("Q? K? A? 2? 3?", "?s ?s ?s ?s ?h")}[line]

    def pose(rules: Rules, chance: Chance) -> Problem:
        dealt = (PatternDeck(0, chance).fill(chance.choice(patterns), (5,)) for _ in count())
        cards = next(hands[0] for hands in dealt if hands and rank_high(hands[0]).line == line)
        view = TableView("Poker hands", seats=(SeatView("Player", cards),))
        working = (f"This is {rank_high(cards)}.",)
        return Problem("Name the hand", view, (Ask("hand", "Hand", line, _NAME_IT),), working, line, 0)

    return pose


CARDS = Lesson(
    "foundations/cards",
    "The cards",
    "Suits and ranks, and which card is higher.",
    (
        Show(
            "Welcome to the table. You are the dealer, and the players sit across from you. "
            "Nothing here is timed or marked. Press Enter to go on, or F1 for help.",
            _row("As Kh Qd Jc Ts"),
            screen_only=True,
        ),
        Show(
            "The seat that you are working on is shown twice. It is at the far edge, and again close up.",
            _row("As Kh Qd Jc Ts"),
            screen_only=True,
        ),
        Show(
            "A *deck* has four *suits*. No suit is better than another.",
            _row("As Ah Ad Ac", "Spades", "Hearts", "Diamonds", "Clubs"),
        ),
        Show(
            "Each suit has thirteen *ranks*. The numbers run from 2, the lowest, up to 10.",
            _row("2h 3h 4h 5h 6h 7h"),
        ),
        Show(
            "Above the 10 come the three *face cards*, and then the ace. The letter is in the corner.",
            _row("Tc Jc Qc Kc Ac", "Ten", "Jack", "Queen", "King", "Ace"),
        ),
        Try(_higher_card("9", "J"), helped=True),
        Try(_higher_card("K", "Q")),
        Try(_higher_card("A", "K")),
    ),
)

HAND_RANKS = Lesson(
    "foundations/hands",
    "Poker hands",
    "The ten hands, from the lowest up.",
    (
        Show(
            "A poker *hand* is five cards. If they make nothing, it is a *high card* hand, the lowest of all.",
            _hand("Kd Js 8h 5c 2d"),
            mistakes=("hand_misread", "high_card_missed"),
        ),
        Show(
            "Two of one rank are a *pair*. Each hand from here on beats all those before it.",
            _hand("9s 9h Kd 6c 3s"),
            mistakes=("hand_misread", "pair_missed"),
        ),
        Show("Two and two are *two pair*.", _hand("Js Jd 4h 4c As"), mistakes=("hand_misread", "two_pair_missed")),
        Show(
            "Three of one rank are *three of a kind*.",
            _hand("7s 7h 7d Qc 2h"),
            mistakes=("hand_misread", "three_of_a_kind_missed"),
        ),
        Try(_name_it("two_pair"), helped=True),
        Try(_name_it("pair")),
        Show(
            "Five ranks in a row are a *straight*. The suits do not matter.",
            _hand("5d 6s 7h 8c 9d"),
            mistakes=("hand_misread", "straight_missed"),
        ),
        Show(
            "The ace can also play low. A-2-3-4-5 is the lowest straight.",
            _hand("As 2d 3h 4c 5s"),
            mistakes=("low_straight_missed",),
        ),
        Show(
            "But the ace never plays in the middle. Q-K-A-2-3 is no straight.",
            _hand("Qd Ks Ah 2c 3d"),
            mistakes=("straight_wrapped",),
        ),
        Show(
            "Five of one suit are a *flush*. Four are not enough, and one colour is not enough.",
            _hand("Ah Jh 8h 6h 3h"),
            mistakes=("hand_misread", "flush_missed", "flush_imagined"),
        ),
        Try(_name_it("straight"), helped=True),
        Try(_name_it("flush")),
        Show(
            "Three and two are a *full house*. Name the three first: this is “queens full of fives”.",
            _hand("Qs Qh Qd 5c 5h"),
            mistakes=("hand_misread", "full_house_missed"),
        ),
        Show(
            "All four of a rank are *four of a kind*.",
            _hand("8s 8h 8d 8c Kd"),
            mistakes=("hand_misread", "four_of_a_kind_missed"),
        ),
        Show(
            "In a row and of one suit is a *straight flush*. The same five cards must do both.",
            _hand("4c 5c 6c 7c 8c"),
            mistakes=("hand_misread", "straight_flush_missed", "straight_flush_imagined"),
        ),
        Show("The highest straight flush is a *royal flush*.", _hand("Ts Js Qs Ks As")),
        Show(
            "Between hands that are alike, the *kicker* decides. Both have two nines, and an ace beats a king.",
            _two_hands("9s 9h Ad 6c 3s", "9d 9c Ks Qh 4d"),
        ),
        Try(_name_it("full_house")),
        Try(_name_it("high_card")),
    ),
)
