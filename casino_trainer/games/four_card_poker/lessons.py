"""Four Card Poker, for someone who has never dealt."""

from casino_trainer.engine.glossary import Term
from casino_trainer.engine.house.lesson_parts import IRREGULARITIES, dealing_lesson, pay_lines, worked
from casino_trainer.engine.lesson import PLACARD, SHARED_CARDS, Example, Lesson, Show, Try, offering, spots
from casino_trainer.games.foundations.card_lessons import CARDS, HAND_RANKS
from casino_trainer.games.poker.four_card import lessons as four_card

TERMS = (
    four_card.PLAY_BET,
    Term("Ante Bonus", "An extra payout on the Ante for a strong hand. It needs no bet of its own."),
    Term("Aces Up", "A side bet that the player holds a pair of aces or better."),
)
CHART = four_card.CHART

_DEALER = "8s 8h Kd Tc 5h 2d"
_WON = Example("pair", cards=f"Js Jh 9d 6c 3s || {_DEALER}")
_ACES_UP = offering("aces_up")

_PLAY = Lesson(
    "play",
    "How Four Card Poker is played",
    "Five cards to a player and six to you. The best four play.",
    (
        Show("Each player bets the *Ante*. Here it is {stake[ante]}.", _WON, "bets", spots("ante")),
        Show("Each player gets five cards. You get six, with one face up.", _WON, "dealt", SHARED_CARDS),
        Show(
            "The player folds, or makes the *Play bet*. Any hand may bet up to three Antes.", _WON, 1, spots("play")
        ),
        Show(
            "At the *showdown*, you turn your cards up. Call your best four. You never have to *qualify*.",
            _WON,
            "open",
            SHARED_CARDS,
        ),
        Show("The higher hand wins both bets at even money. {hand}.", _WON, point=spots("ante", "play")),
        Show("If your hand is higher, take both bets. {hand}.", Example(cards=f"5s 5d Qh 9c 3h || {_DEALER}")),
        Show("A fold loses the Ante at once.", "folded_hand", mistakes=("folded_bet_paid",)),
        Show(
            "The best hands also earn the *Ante Bonus*. {reason[ante_bonus]}",
            "three_of_a_kind",
            point=spots("ante_bonus"),
        ),
        Show(
            "*Aces Up* is a *side bet*. It looks only at the player's cards. {reason[aces_up]}",
            "pair_of_aces",
            point=spots("aces_up"),
            when=_ACES_UP,
        ),
        Try("name_hand", "pair", helped=True),
        Try("name_hand", "two_pair"),
    ),
)

_READING = four_card.reading_lesson(
    _DEALER,
    Show(
        "Six cards hide more. Before you call a pair, look for four of a suit and four in a row. {hand}.",
        "dealer_has_a_flush_or_straight",
        "open",
        SHARED_CARDS,
        mistakes=("dealer_misread",),
    ),
    Try("name_hand", "dealer_has_a_flush_or_straight"),
)

_SETTLING = Lesson(
    "settling",
    "Settling a seat",
    "You always play, and the player wins ties.",
    (
        Show(
            "The player wins a tie. Pay both bets. At Crazy 4 and most other tables, the same cards would push.",
            "player_wins_the_tie",
            point=spots("ante", "play"),
            mistakes=("other_games_rule", "tie_missed"),
        ),
        Show(
            "A spare card never breaks a tie. Your fifth card is higher here, and the player still wins.",
            Example("player_wins_the_tie", cards="9s 9h 5d 5c 2s || 9d 9c 5s 5h Kd Jc"),
            mistakes=("fifth_card_counted",),
        ),
        Try("take_push_pay", "player_wins_the_tie", helped=True),
        Show(
            "You play with any hand, however poor. No bet pushes for it, as one would at Crazy 4. {hand}.",
            "dealer_always_plays",
            point=SHARED_CARDS,
            mistakes=("other_games_rule",),
        ),
        Try("settle_seat", "dealer_always_plays"),
        Show(
            "The Ante Bonus does not care who wins. Take the Ante and the Play bet, and still pay it.",
            "bonus_on_a_losing_hand",
            point=spots("ante_bonus"),
            mistakes=("bonus_not_paid",),
        ),
        Try("settle_seat", "bonus_on_a_losing_hand"),
        Show(
            "Aces Up starts at a pair of aces. Kings and queens lose it, though they win Crazy 4's side bet.",
            "high_pair_loses_aces_up",
            point=spots("aces_up"),
            when=_ACES_UP,
            mistakes=("pair_line_missed",),
        ),
        Show(
            "Aces Up outlives a fold. Leave it and the cards in place: a player may have missed a winner.",
            "aces_up_after_a_fold",
            point=spots("aces_up"),
            when=_ACES_UP,
            mistakes=("bonus_lost_on_fold",),
        ),
        Try("settle_seat", "high_pair_loses_aces_up", when=_ACES_UP),
        Try("settle_seat", "player_wins_the_tie"),
    ),
)

_ARITHMETIC = Lesson(
    "arithmetic",
    "The pay tables",
    "The Ante Bonus goes on the Ante alone.",
    (
        Show(
            "Work out the Ante Bonus on the Ante, never on the Play bet. {reason[ante_bonus]}",
            "three_of_a_kind",
            point=PLACARD,
            mistakes=("bonus_on_the_play_bet", "four_aces_missed"),
        ),
        worked("straight_flush", "flush", "straight", "high_card"),
        Try("bonus_amount", "straight_flush", helped=True, plain_bets=False),
        Try("bonus_amount", "three_of_a_kind", plain_bets=False),
        pay_lines,
    ),
)

LESSONS = (CARDS, HAND_RANKS, _PLAY, _READING, _SETTLING, _ARITHMETIC, dealing_lesson("pair"), IRREGULARITIES)
