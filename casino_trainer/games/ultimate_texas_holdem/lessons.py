"""Ultimate Texas Hold'em, for someone who has never dealt."""

from casino_trainer.engine.glossary import Term
from casino_trainer.engine.house.lesson_parts import IRREGULARITIES, dealing_lesson, pay_lines, worked
from casino_trainer.engine.lesson import SHARED_CARDS, Example, Lesson, Show, Try, offering, spots
from casino_trainer.games.foundations.card_lessons import CARDS, HAND_RANKS, POKER_CHART

TERMS = (
    Term("Blind", "A bet equal to the Ante, which is paid only when a strong hand wins."),
    Term("Play bet", "The one later bet. The sooner it is made, the larger it may be."),
    Term("check", "Wait, without betting.", everyday=True),
    Term("flop", "The first three cards of the board."),
    Term("Trips", "A side bet on the player's hand, whoever wins."),
)
CHART = POKER_CHART

_WON = Example(cards="9s 6h | 9d Kc 3s Jh 2d | 3h 7c")
_TRIPS = offering("trips")

_PLAY = Lesson(
    "play",
    "How Ultimate is played",
    "Two cards each, five shared, and one bet to time.",
    (
        Show("Each player makes two equal bets: the *Ante* and the *Blind*.", _WON, "bets", spots("ante", "blind")),
        Show(
            "Everyone gets two cards, and so do you. Five more lie face down as the *board*.",
            _WON,
            "dealt",
            SHARED_CARDS,
        ),
        Show(
            "The player may make the *Play bet* now, at three or four Antes. "
            "This one *checks*, and you turn the *flop*.",
            _WON,
            1,
            SHARED_CARDS,
        ),
        Show(
            "On the flop, the Play bet is two Antes. With all five cards showing it is one Ante, or else a fold.",
            _WON,
            2,
            spots("play"),
        ),
        Show("At the *showdown*, the higher hand wins. To *qualify* you need a pair. {hand}.", _WON),
        Show(
            "A fold loses the Ante and the Blind, even if you then do not qualify.",
            "folded_hand",
            mistakes=("folded_bet_paid",),
        ),
        Show(
            "*Trips* is a *side bet*. {reason[trips]}",
            Example("three_of_a_kind", bets={"trips": 1}),
            point=spots("trips"),
            when=_TRIPS,
        ),
        Try("name_hand", "blind_pushes", helped=True),
        Try("name_hand", "losing_hand"),
    ),
)

_READING = Lesson(
    "reading",
    "The best five of seven",
    "Reading a hand, and your own, with the board.",
    (
        Show(
            "A hand is the best five of its two cards and the board. The other two count for nothing. {hand}.",
            "straight",
            "open",
        ),
        Show(
            "A pair on the board is yours too, so you qualify.",
            "dealer_qualifies_on_the_board",
            "open",
            SHARED_CARDS,
            mistakes=("qualifier_too_high", "dealer_misread"),
        ),
        Try("name_hand", "dealer_qualifies_on_the_board", helped=True),
        Try("name_hand", "full_house"),
        Show(
            "A kicker counts only if it is among the best five. {hand}.",
            "kicker_decides",
            "open",
            mistakes=("kicker_missed",),
        ),
        Show(
            "If the board is the best five for both, it is a tie. The Ante, the Blind and the Play bet all push.",
            "both_play_the_board",
            mistakes=("tie_missed",),
        ),
        Try("name_hand", "kicker_decides"),
        Try("name_hand", "tie"),
    ),
)

_SETTLING = Lesson(
    "settling",
    "Settling a seat",
    "Each bet has a rule of its own.",
    (
        Show(
            "The Play bet is the simple one. It goes to the higher hand, at even money.",
            "blind_pushes",
            point=spots("play"),
        ),
        Show(
            "The Blind needs a win and a line on the placard. {reason[blind]}",
            "blind_pushes",
            point=spots("blind"),
            mistakes=("blind_paid", "blind_taken"),
        ),
        Try("settle_seat", "blind_pushes", helped=True),
        Show(
            "If you do not qualify, the Ante pushes. No other bet changes.",
            "dealer_does_not_qualify",
            point=spots("ante"),
            mistakes=("qualifier_missed", "qualifier_on_wrong_bet", "other_games_rule"),
        ),
        Show(
            "The Ante pushes even when you win. You still take the Blind and the Play bet.",
            "ante_pushes_on_a_losing_hand",
            point=spots("ante"),
        ),
        Try("settle_seat", "dealer_does_not_qualify"),
        Show(
            "Trips is paid even on a losing hand. The Blind is not: it loses with the hand.",
            "trips_on_a_losing_hand",
            point=spots("trips", "blind"),
            when=_TRIPS,
            mistakes=("bonus_not_paid", "blind_as_a_bonus"),
        ),
        Show(
            "Trips outlives a fold, too. Leave it and the cards in place.",
            "trips_after_a_fold",
            point=spots("trips"),
            when=_TRIPS,
            mistakes=("bonus_lost_on_fold",),
        ),
        Try("settle_seat", "trips_on_a_losing_hand", when=_TRIPS),
    ),
)

_ARITHMETIC = Lesson(
    "arithmetic",
    "The Blind and its table",
    "Odds with a half in them, and two tables to keep apart.",
    (
        Show(
            "{reason[blind]} On {stake[blind]}, that is {paid[blind]}. "
            "For a half, pay the bet once and then half of it.",
            "three_to_two_on_the_blind",
            point=spots("blind"),
            mistakes=("three_to_two_wrong", "blind_pushed"),
        ),
        Try("bonus_amount", "three_to_two_on_the_blind", helped=True),
        Try("bonus_amount", "three_to_two_on_the_blind", plain_bets=False),
        worked("four_of_a_kind", "straight_flush", "royal_flush"),
        pay_lines,
    ),
)

LESSONS = (
    CARDS,
    HAND_RANKS,
    _PLAY,
    _READING,
    _SETTLING,
    _ARITHMETIC,
    dealing_lesson("blind_pushes"),
    IRREGULARITIES,
)
