"""Baccarat, for someone who has never dealt."""

from casino_trainer.engine.glossary import Term
from casino_trainer.engine.house.lesson_parts import IRREGULARITIES, dealing_lesson, pay_lines
from casino_trainer.engine.lesson import (
    SHARED_CARDS,
    SHUFFLER,
    Example,
    Lesson,
    Show,
    Try,
    offering,
    show_drill,
    spots,
)
from casino_trainer.engine.views import TablePart
from casino_trainer.games.foundations.card_lessons import CARDS

TERMS = (
    Term("Player", "One of the two hands. It belongs to nobody.", everyday=True),
    Term("Banker", "The other hand. It does not belong to the house."),
    Term("natural", "A total of 8 or 9 in the first two cards."),
    Term("stand", "Get no third card.", everyday=True),
    Term("mark", "Note what a seat owes, to be collected later.", everyday=True),
    Term("Dragon Bonus", "A side bet that a hand wins with a natural, or by four or more."),
)
CHART = {
    "Natural 9": "4s 5h",
    "Natural 8": "Kd 8c",
    "7 (9 + 8 is 17)": "9s 8h",
    "6, in three cards": "2c Qh 4d",
    "1 (an ace is 1)": "As Jd",
    "0 (tens and faces)": "Th Ks",
}


def _third_card(text: str, topic: str, *mistakes: str) -> Show:
    return show_drill(text, "third_card", topic, *mistakes)


_WON = Example("player_wins", cards="4s 3h | Kd 6c", bets={"player": 1})
_BOXES = (TablePart("commission"),)
_PAIRS, _DRAGON = offering("pairs"), offering("dragon_bonus")

_PLAY = Lesson(
    "play",
    "How baccarat is played",
    "Two hands, and the one nearer to nine wins.",
    (
        Show(
            "There are just two hands, called *Player* and *Banker*. Each person bets on one of them, or on a tie.",
            _WON,
            "bets",
            spots("player", "banker", "tie"),
        ),
        Show(
            "Deal two cards to each hand, face up, from the *shoe*. Nobody makes any choice after that.",
            _WON,
            "open",
            SHARED_CARDS,
        ),
        Show("An ace counts 1, and tens and face cards count nothing. The higher total wins: {a_hand}.", _WON),
        Show(
            "Only the last digit of the sum counts. 15 is 5, so no total is over 9.",
            Example("three_card_totals", skill="baccarat_totals"),
            mistakes=("tens_not_dropped", "total_misread", "hand_misread"),
        ),
        Try("baccarat_totals", "two_card_totals", helped=True),
        Try("baccarat_totals", "two_card_totals"),
        Try("baccarat_totals", "three_card_totals"),
    ),
)

_THIRD_CARDS = Lesson(
    "third-card",
    "The third card",
    "Fixed rules say which hand draws.",
    (
        _third_card("First look for a *natural*. If either hand has one, nobody *draws*.", "natural"),
        _third_card(
            "Otherwise Player goes first. Player draws on 0 to 5, and *stands* on 6 or 7.",
            "player_third_card",
            "player_third_card_miscalled",
        ),
        Try("third_card", "player_third_card", helped=True),
        _third_card("If Player stood, Banker has the same rule: draw on 0 to 5.", "banker_after_player_stands"),
        Try("third_card", "banker_after_player_stands"),
        _third_card(
            "If Player drew, Banker goes by that one card. On 0, 1 or 2, Banker always draws.",
            "banker_on_0_to_2",
            "banker_third_card_miscalled",
        ),
        _third_card("On 3, Banker draws unless that card is an 8.", "banker_on_3"),
        _third_card("On 4, Banker draws against 2 to 7.", "banker_on_4"),
        _third_card("On 5, against 4 to 7. Each step up drops two cards from the bottom.", "banker_on_5"),
        _third_card("On 6, only against 6 or 7. On 7, Banker always stands.", "banker_on_6"),
        Try("third_card", "banker_on_4", helped=True),
        Try("third_card", "banker_on_3"),
        Try("third_card", "banker_on_6"),
        Try("third_card", "banker_on_7"),
    ),
)

_SETTLING = Lesson(
    "settling",
    "Settling the main bets",
    "Losers first, then ties and the commission.",
    (
        Show(
            "Call the result, and take every losing bet before you pay any. {hand}.",
            Example("banker_wins", cards="Ks 6h | 4d 3c", bets={"player": 1}),
        ),
        Show("A Player win is paid in full. {reason[player]}", _WON, mistakes=("commission_on_wrong_bet",)),
        Show(
            "Banker wins a little more often, so most tables keep a *commission* from it. {reason[banker]}",
            Example("banker_commission", cards="Ks 6h | 4d 3c", bets={"banker": 2}),
            mistakes=("commission_missed",),
        ),
        Show(
            "A tie pushes Player and Banker. {reason[tie]}",
            Example("tie", cards="Ks 7h | 4d 3c", bets={"player": 1, "tie": 0.5}),
            mistakes=("tie_taken",),
        ),
        Try("settle_seat", "player_wins", helped=True),
        Show(
            "Watch for a Banker win with a three-card 7. It pushes at a table with no commission, and only there.",
            Example("banker_three_card_7", cards="Ks 6h | 2d 2c", bets={"banker": 2}),
            mistakes=("three_card_7_mishandled",),
        ),
        Try("settle_seat", "tie"),
        Try("settle_seat", "banker_commission"),
    ),
)

_COMMISSION = Lesson(
    "commission",
    "Working out the commission",
    "A quick way, odd cents, and the commission boxes.",
    (
        Show(
            "The felt gives the commission, which is usually 5% of the win. For 5%, take a tenth and halve it.",
            Example("commission_in_dollars", skill="banker_commission"),
            mistakes=("commission_paid_out",),
        ),
        Try("banker_commission", "commission_in_dollars", helped=True),
        Show(
            "Or go by the chips. At 5%, each $5 owes 25 cents and each $25 owes $1.25.",
            Example("commission_in_quarters", skill="banker_commission"),
        ),
        Try("banker_commission", "commission_in_quarters"),
        Show(
            "Odd dollars give odd cents. The placard says how this house rounds the commission.",
            Example("commission_rounded_up", skill="banker_commission"),
        ),
        Try("banker_commission", "commission_rounded_up"),
        Show(
            "Some houses pay the win in full, and *mark* the commission. Each seat has a box in front of the rack.",
            Example("marking_an_empty_box", skill="marked_commission"),
            point=_BOXES,
            mistakes=("commission_taken_at_once", "commission_left_out"),
        ),
        Try("marked_commission", "marking_an_empty_box", helped=True),
        Show(
            "Round each win's commission by itself. Then add it to what is already in that seat's box.",
            Example("adding_to_a_box", skill="marked_commission"),
            mistakes=("commission_mismarked",),
        ),
        Try("marked_commission", "adding_to_a_box"),
        Show(
            "Collect a box before its player leaves. When the shoe ends, collect them all.",
            Example("collecting_a_box", skill="marked_commission"),
            point=_BOXES,
            mistakes=("commission_not_collected", "commission_miscollected", "wrong_commission_box"),
        ),
        Try("marked_commission", "collecting_a_box"),
    ),
)

_SIDE_BETS = Lesson(
    "side-bets",
    "Side bets and the pay table",
    "Pairs, the Dragon Bonus, and every line.",
    (
        Show(
            "A *pair* bet is a *side bet* on a hand's first two cards.",
            "pair",
            when=_PAIRS,
            mistakes=("pair_missed",),
        ),
        Show(
            "Two cards that both count nothing need not be a pair. They must be of one rank.",
            "tens_that_are_no_pair",
            when=_PAIRS,
            mistakes=("pair_imagined",),
        ),
        Show("The *Dragon Bonus* is paid by the size of the win. {hand}.", "dragon_by_margin", when=_DRAGON),
        Show(
            "A win by less than four loses it. {hand}.",
            "dragon_win_too_narrow",
            when=_DRAGON,
            mistakes=("dragon_too_narrow",),
        ),
        Show(
            "A natural wins it by any margin, on a line of its own.",
            "dragon_on_a_natural",
            when=_DRAGON,
            mistakes=("dragon_natural_missed",),
        ),
        Show("Two equal naturals push it.", "dragon_on_a_natural_tie", when=_DRAGON),
        Try("settle_seat", "dragon_by_margin", helped=True, when=_DRAGON),
        Show(
            "Some tables have a side bet on a Player win with a three-card 8. {hand}.",
            Example("player_three_card_8", cards="2s 3h | Kd 7c", bets={"player": 1, "panda_8": 0.5}),
        ),
        pay_lines,
    ),
)

LESSONS = (
    CARDS,
    _PLAY,
    _THIRD_CARDS,
    _SETTLING,
    _COMMISSION,
    _SIDE_BETS,
    dealing_lesson(
        "player_wins",
        Show(
            "After a shuffle, show one card. Put that many more in the tray unplayed, with a face card as ten.",
            _WON,
            "bets",
            SHUFFLER,
        ),
        Show(
            "A plastic card lies near the back of the shoe. When it shows, finish that round and deal one more.",
            _WON,
            "bets",
            SHUFFLER,
        ),
    ),
    IRREGULARITIES,
)
