"""Crazy 4 Poker, for someone who has never dealt."""

from casino_trainer.engine.glossary import Term
from casino_trainer.engine.house.lesson_parts import IRREGULARITIES, dealing_lesson, pay_lines
from casino_trainer.engine.lesson import PLACARD, SHARED_CARDS, Example, Lesson, Show, Try, offering, spots
from casino_trainer.games.crazy_4_poker.quizzes import (
    RAISE_ALLOWED,
    RAISE_OVER_THREE,
    RAISE_WITHOUT_ACES,
    CheckRaise,
)
from casino_trainer.games.foundations.card_lessons import CARDS, HAND_RANKS
from casino_trainer.games.poker.four_card import lessons as four_card

TERMS = (
    four_card.PLAY_BET,
    Term("Super Bonus", "A bet equal to the Ante, which every player makes. It pays on a strong hand."),
    Term("Queens Up", "A side bet that the player holds a pair of queens or better."),
)
CHART = four_card.CHART

_DEALER = "8s 8h Kd Tc 2d"
_WON = Example("super_bonus_pushes", cards=f"Js Jh 9d 6c 3s || {_DEALER}")
_QUEENS_UP = offering("queens_up")
_SUPER = spots("super_bonus")

_PLAY = Lesson(
    "play",
    "How Crazy 4 is played",
    "Five cards each, against a hand of your own. The best four play.",
    (
        Show(
            "Each player bets the *Ante* and an equal *Super Bonus*. Here each is {stake[ante]}.",
            _WON,
            "bets",
            spots("ante", "super_bonus"),
        ),
        Show("Everyone gets five cards, and so do you. Yours stay face down.", _WON, "dealt", SHARED_CARDS),
        Show(
            "The player folds, or makes the *Play bet*. Most hands may bet one Ante only.", _WON, 1, spots("play")
        ),
        Show(
            "At the *showdown*, you turn your cards up. To *qualify* you need king high or better.",
            _WON,
            "open",
            SHARED_CARDS,
        ),
        Show("The higher hand wins the Ante and Play at even money. {hand}.", _WON, point=spots("ante", "play")),
        Show(
            "If your hand is higher, take all three bets. {hand}.",
            Example("losing_hand", cards=f"5s 5d Qh 9c 3h || {_DEALER}"),
        ),
        Show("A fold loses every bet at once.", "folded_hand", mistakes=("folded_bet_paid",)),
        Show(
            "*Queens Up* is a *side bet*. It looks only at the player's cards. {reason[queens_up]}",
            "queens_or_kings_win_queens_up",
            point=spots("queens_up"),
            when=_QUEENS_UP,
        ),
        Try("name_hand", "super_bonus_pushes", helped=True),
        Try("name_hand", "losing_hand"),
    ),
)

_READING = four_card.reading_lesson(_DEALER)

_SETTLING = Lesson(
    "settling",
    "The Ante and the Play bet",
    "Ask whether you qualify, before anything else.",
    (
        Show(
            "Read your own hand first. Any king or ace qualifies, and so does any pair or better.",
            "dealer_only_just_qualifies",
            "open",
            SHARED_CARDS,
            mistakes=("qualifier_too_high", "dealer_misread"),
        ),
        Show(
            "If you do not qualify, the Play bet wins and the Ante pushes. High Card Flush and Three Card Poker do "
            "it the other way round.",
            "dealer_does_not_qualify",
            point=spots("ante", "play"),
            mistakes=("qualifier_missed", "other_games_rule"),
        ),
        Show("That holds even when the player's hand is lower than yours. {hand}.", "lower_hand_wins_the_play_bet"),
        Try("settle_seat", "dealer_does_not_qualify", helped=True),
        Try("take_push_pay", "lower_hand_wins_the_play_bet"),
        Show(
            "If all four ranks match, both bets push. A fifth card never breaks a tie. At Four Card Poker the "
            "player would win, but not here.",
            Example("tie", cards="9s 9h 5d 5c As || 9d 9c 5s 5h 2d"),
            point=spots("ante", "play"),
            mistakes=("tie_missed", "fifth_card_counted", "other_games_rule"),
        ),
        Try("take_push_pay", "tie"),
        Show(
            "A pair of aces or better may bet up to three Antes. Check it when you open the hand.",
            Example(RAISE_ALLOWED, skill=CheckRaise.skill),
            mistakes=("good_raise_refused",),
        ),
        Show(
            "With a pair of kings or less, the Play bet must equal the Ante. Call the floor for any more.",
            Example(RAISE_WITHOUT_ACES, skill=CheckRaise.skill),
            mistakes=("over_raise_missed",),
        ),
        Show("No hand may bet more than three Antes.", Example(RAISE_OVER_THREE, skill=CheckRaise.skill)),
        *(Try(CheckRaise.skill, topic) for topic in (RAISE_WITHOUT_ACES, RAISE_ALLOWED)),
    ),
)

_SUPER_BONUS = Lesson(
    "super-bonus",
    "The Super Bonus",
    "It is paid, pushed or taken, by rules of its own.",
    (
        Show("A hand on its table is paid. {reason[super_bonus]}", "straight", point=_SUPER),
        Show(
            "It is paid even when you beat the hand. Take the Ante and the Play bet, and pay the Super Bonus.",
            "bonus_on_a_losing_hand",
            point=_SUPER,
            mistakes=("bonus_not_paid",),
        ),
        Try("settle_seat", "bonus_on_a_losing_hand", helped=True),
        Show(
            "Below the table, it pushes when the player wins or ties, and when you do not qualify.",
            "super_bonus_pushes",
            point=_SUPER,
            mistakes=("super_bonus_paid", "super_bonus_taken"),
        ),
        Show(
            "Below the table, it loses only when you qualify and are higher.",
            "losing_hand",
            point=_SUPER,
            mistakes=("super_bonus_left",),
        ),
        *(
            Try("take_push_pay", topic)
            for topic in ("super_bonus_pushes", "losing_hand", "dealer_does_not_qualify")
        ),
    ),
)

_ARITHMETIC = Lesson(
    "arithmetic",
    "The pay tables",
    "One hand can be paid on two tables at once.",
    (
        Show(
            "Read the right table for each bet, and pay them one at a time. {why}",
            Example("three_of_a_kind", bets={"queens_up": 1}),
            point=PLACARD,
        ),
        Show(
            "For 3 to 2, pay the bet and half of it again. {reason[super_bonus]}",
            "three_to_two_on_the_super_bonus",
            point=_SUPER,
            mistakes=("three_to_two_wrong",),
        ),
        Try("bonus_amount", "three_to_two_on_the_super_bonus", helped=True, plain_bets=False),
        Show(
            "Call four aces as four of a kind, then see if the placard gives them a line. {reason[super_bonus]}",
            "four_aces",
            point=PLACARD,
            mistakes=("four_aces_missed",),
        ),
        Show(
            "Queens Up starts at a pair of queens. {reason[queens_up]}",
            "jacks_lose_queens_up",
            point=spots("queens_up"),
            when=_QUEENS_UP,
            mistakes=("pair_line_missed",),
        ),
        Try("bonus_amount", "straight_flush", plain_bets=False),
        pay_lines,
    ),
)

LESSONS = (
    CARDS,
    HAND_RANKS,
    _PLAY,
    _READING,
    _SETTLING,
    _SUPER_BONUS,
    _ARITHMETIC,
    dealing_lesson("super_bonus_pushes"),
    IRREGULARITIES,
)
