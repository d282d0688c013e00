"""Pai Gow Poker, for someone who has never dealt."""

from collections.abc import Iterator

from casino_trainer.core.cards import parse_cards
from casino_trainer.engine.glossary import Term
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.lesson_parts import IRREGULARITIES, dealing_lesson, pay_lines
from casino_trainer.engine.lesson import (
    HAND,
    PLACARD,
    SHARED_CARDS,
    Example,
    Lesson,
    LessonPart,
    LessonStep,
    Show,
    Try,
    offering,
    spots,
)
from casino_trainer.engine.table_rules import COMMISSION_ROUNDINGS, Rules
from casino_trainer.engine.views import TableView, Zone
from casino_trainer.games.foundations.card_lessons import CARDS, HAND_RANKS, POKER_CHART
from casino_trainer.games.pai_gow_poker import house_way as way
from casino_trainer.games.pai_gow_poker.dealing import BACK, FRONT
from casino_trainer.games.pai_gow_poker.fortune_lines import NATURAL_SEVEN, WILD_SEVEN
from casino_trainer.games.pai_gow_poker.house_way_words import NAMES, bands_in_words, heading, rule_in_words
from casino_trainer.games.pai_gow_poker.rules import GAME

TERMS = (
    Term("back", "The five-card hand. It must be the higher of the two.", everyday=True),
    Term("front", "The two-card hand: a pair, or two high cards.", everyday=True),
    Term("set", "Split seven cards into a back and a front.", everyday=True),
    Term("foul", "A hand that is set with its front higher than its back. It loses."),
    Term("copy", "Two fronts or two backs that match rank for rank. The dealer wins it.", ("copies",)),
    Term("house way", "The fixed rules by which the dealer sets a hand."),
    Term("single", "A card with no other of its rank in the hand.", everyday=True),
    Term("Fortune", "A side bet on the best hand in all seven cards."),
)
CHART = {
    "Five aces": "As Ah Ad Ac Jo",
    **POKER_CHART,
    "In front: a pair": "8s 8h",
    "In front: high cards": "Jo Kd",
}

_WON = Example("wins_both", cards="Qs Qh 8d 8c 6s 4h 2d || Js Jh Kd 9c 7s 5h 3c")
_FORTUNE = offering("fortune")
_RARE_LINES = (NATURAL_SEVEN, WILD_SEVEN, "five_aces", "royal_flush", "straight_flush", "four_of_a_kind")


def _wheel_is_second(rules: Rules) -> bool:
    return way.way_at(rules.pays).wheel_second


def _two_pair_and_a_straight(rules: Rules) -> TableView:
    hand, _ = way.by_house_way(parse_cards("9d 8d 7h 6s 6c 5s 5h"), way.way_at(rules.pays))
    return TableView(
        GAME.name,
        GAME.legend,
        zones=(Zone(BACK, hand.back), Zone(FRONT, hand.front)),
        notice="5-6-7-8-9 is given up",
    )


def _rules(*rules: str) -> LessonPart:
    """Each rule as this table has it, on an example, and then a hand to set."""

    def steps(game: HouseGame, in_force: Rules) -> Iterator[LessonStep]:
        house = way.way_at(in_force.pays)
        for rule in rules:
            example = Example(rule, skill="house_way")
            if rule in (way.TWO_PAIR, way.QUADS):
                text = f"{NAMES[rule]} goes by its ranks. {bands_in_words(house)} What stays together is the back."
                yield Show(text, example)
            yield Show(f"{heading(rule)}. {rule_in_words(rule, house)}", example, mistakes=("house_way_miscalled",))
            yield Try("house_way", rule, helped=rule in (way.NO_PAIR, way.TWO_PAIR))
            if rule in (way.TWO_PAIR, way.STRAIGHT_OR_FLUSH):
                yield Try("house_way", rule)

    return steps


_PLAY = Lesson(
    "play",
    "How the game is played",
    "Seven cards make two hands, and the player must win both.",
    (
        Show("Each player makes one Main bet. Here it is {stake[main]}.", _WON, "bets", spots("main")),
        Show("Everyone gets seven cards, and so do you. The deck has one *joker*.", _WON, "dealt", HAND),
        Show(
            "The player *sets* them as two hands: a *back* of five cards and a *front* of two. "
            "A front is a pair or two high cards, and nothing else counts in it.",
            _WON,
            "open",
            HAND,
        ),
        Show(
            "Then you turn your cards up, and set them by the *house way*. "
            "Compare back with back, and front with front.",
            _WON,
            "open",
            SHARED_CARDS,
        ),
        Show("A player who wins both is paid even money, less a *commission*. {hand}.", _WON),
        Show("One hand each is a push. That is the commonest result.", "wins_one", mistakes=("one_hand_each",)),
        Show("A player who wins neither hand loses the bet. {hand}.", "loses_both"),
        Show(
            "A *copy* is an exact tie, and you win it. Suits never count. {reason[main]}",
            "copy_makes_a_push",
            mistakes=("copy_missed", "dealer_misread"),
        ),
        Show(
            "A front that outranks its own back is a *foul*. It loses, whatever you hold.",
            "foul_hand",
            mistakes=("foul_missed", "foul_imagined"),
        ),
        Try("name_hand", "wins_both", helped=True),
        Try("name_hand", "wins_one"),
        Try("name_hand", "foul_hand"),
    ),
)

_READING = Lesson(
    "reading",
    "Reading both hands",
    "The joker, A-2-3-4-5, kickers and copies.",
    (
        Show(
            "The joker completes a straight or a flush. In a flush it is the highest card that is missing.",
            "joker_completes_the_back",
            "open",
            mistakes=("joker_missed",),
        ),
        Show(
            "Anywhere else the joker is an ace. It pairs no other card. With four aces, it beats a royal flush.",
            "joker_is_an_ace",
            "open",
            mistakes=("joker_fully_wild",),
        ),
        Try("name_hand", "joker_completes_the_back", helped=True),
        Try("name_hand", "joker_is_an_ace"),
        Show(
            "In this game A-2-3-4-5 is the second-best straight. Only ten-to-ace beats it.",
            "ace_to_five_straight",
            "open",
            mistakes=("ace_to_five_misranked",),
            when=_wheel_is_second,
        ),
        Show(
            "At this table A-2-3-4-5 is the lowest straight. At most tables it is the second best.",
            "ace_to_five_straight",
            "open",
            mistakes=("ace_to_five_misranked",),
            when=lambda rules: not _wheel_is_second(rules),
        ),
        Try("name_hand", "ace_to_five_straight"),
        Show(
            "Between like hands, compare card by card from the top. It is a copy only if every rank matches.",
            "kicker_decides",
            "open",
            mistakes=("kicker_missed",),
        ),
        Show("A copy never pushes by itself: it is one hand won by you. {reason[main]}", "copy_makes_a_loss"),
        Show("Backs can be copies too, though seldom. {reason[main]}", "back_is_a_copy"),
        Try("name_hand", "kicker_decides"),
        Try("take_push_pay", "copy_makes_a_loss"),
        Try("take_push_pay", "copy_makes_a_push"),
    ),
)

_HOUSE_WAY = Lesson(
    "house-way",
    "The house way",
    "Rules 10 to 7, which set nineteen hands in twenty.",
    (
        Show(
            "The house way is ten rules, and the first that fits is used. Count the joker as an ace when you look "
            "for pairs. An unmatched card is a *single*. Pick the front by its cards' numbers, or click them.",
            Example(way.NO_PAIR, skill="house_way"),
        ),
        _rules(way.NO_PAIR, way.ONE_GROUP, way.STRAIGHT_OR_FLUSH, way.TWO_PAIR),
        Show(
            "Two pair comes before a straight or a flush. Set it as two pair, even if that breaks one up.",
            _two_pair_and_a_straight,
        ),
        Try("house_way", way.TWO_PAIR),
    ),
)

_BIG_HANDS = Lesson(
    "house-way-big-hands",
    "Setting big hands",
    "Rules 6 to 1, from three pair up to five aces.",
    (_rules(*way.RULES[5::-1]),),
)


def _rounding(game: HouseGame, rules: Rules) -> Iterator[LessonStep]:
    words, _ = COMMISSION_ROUNDINGS[rules.house.commission_rounding]
    text = f"Odd dollars give odd cents. This house rounds the commission {words.lower()}, as the placard says."
    yield Show(text, Example("commission_rounded_up", skill="pai_gow_commission"))


_SETTLING = Lesson(
    "settling",
    "The commission",
    "A quick way, and what to do with odd cents.",
    (
        Show(
            "The commission here is {rules[commission]}% of the win. For 5%, take a tenth and halve it.",
            Example("commission_in_dollars", skill="pai_gow_commission"),
            mistakes=("commission_missed", "commission_paid_out"),
        ),
        Try("pai_gow_commission", "commission_in_dollars", helped=True),
        Show(
            "Or go by the chips. At 5%, each $5 owes 25 cents, and each $25 owes $1.25.",
            Example("commission_in_quarters", skill="pai_gow_commission"),
        ),
        Try("pai_gow_commission", "commission_in_quarters"),
        _rounding,
        Try("pai_gow_commission", "commission_rounded_up"),
        Try("settle_seat", "wins_both", helped=True),
        Try("settle_seat", "wins_one"),
    ),
)

_SIDE_BET = Lesson(
    "fortune",
    "The Fortune bet",
    "The best hand in all seven cards, however they are set.",
    (
        Show(
            "The *Fortune* bet is a *side bet* on all seven cards. Read the back and the front as one.",
            "fortune_full_house",
            point=spots("fortune"),
            mistakes=("bonus_on_wrong_cards",),
            when=_FORTUNE,
        ),
        Show(
            "It is paid by the placard, with no commission. It stands even if the Main bet loses or fouls.",
            "fortune_flush",
            point=PLACARD,
            mistakes=("bonus_not_paid", "commission_on_wrong_bet"),
            when=_FORTUNE,
        ),
        Try("settle_seat", "fortune_flush", helped=True, when=_FORTUNE),
        Show(
            "On this bet, three of a kind outranks a straight. Seven cards that hold both are paid for the three.",
            "fortune_three_of_a_kind",
            mistakes=("fortune_straight_paid",),
            when=_FORTUNE,
        ),
        Show("A straight is the lowest line that pays. {reason[fortune]}", "fortune_straight", when=_FORTUNE),
        Try("bonus_amount", "fortune_straight", plain_bets=False, when=_FORTUNE),
        Show(
            "The top three lines use all seven cards. A royal match is a royal flush with a suited king and queen.",
            "fortune_royal_match",
            mistakes=("fortune_line_missed",),
            when=_FORTUNE,
        ),
        *(Show("{reason[fortune]}", f"fortune_{line}", when=_FORTUNE) for line in _RARE_LINES),
        Try("bonus_amount", "fortune_four_of_a_kind", plain_bets=False, when=_FORTUNE),
        pay_lines,
    ),
)

_DICE = (
    Show(
        "Three dice pick who gets the first hand. You are 1, 8 and 15. From there, count on from your right.",
        Example("dice_up_to_7", skill="first_hand"),
        mistakes=("first_hand_miscalled",),
    ),
    Try("first_hand", "dice_from_8", helped=True),
    Show(
        "All seven places get a hand, so four cards are always left. An empty seat's hand goes to the tray.",
        Example("dice_from_15", skill="first_hand"),
    ),
    Try("first_hand", "dice_from_8"),
)

LESSONS = (
    CARDS,
    HAND_RANKS,
    _PLAY,
    _READING,
    _HOUSE_WAY,
    _BIG_HANDS,
    _SETTLING,
    _SIDE_BET,
    dealing_lesson("wins_both", *_DICE),
    IRREGULARITIES,
)
