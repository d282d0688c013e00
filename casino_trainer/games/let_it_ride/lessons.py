"""Let It Ride, for someone who has never dealt."""

from casino_trainer.engine.glossary import Term
from casino_trainer.engine.house.lesson_parts import IRREGULARITIES, dealing_lesson, pay_lines, worked
from casino_trainer.engine.lesson import PLACARD, SHARED_CARDS, Example, Lesson, Show, Try, offering, spots
from casino_trainer.games.foundations.card_lessons import CARDS, HAND_RANKS, POKER_CHART

TERMS = (
    Term("ride", "Leave a bet in play."),
    Term("Three Card Bonus", "A side bet on the player's own three cards."),
    Term("mini royal", "Ace, king and queen of one suit."),
)
CHART = {
    **dict(list(POKER_CHART.items())[:-2]),
    "Tens or better": "Ts Th Kd 6c 3s",
    "Low pair": "9s 9h Kd 6c 3s",
    "High card": POKER_CHART["High card"],
}

_LATE = Example("tens_or_better", cards="Ks 8h 3d | Kh 5c")
_BONUS = offering("three_card_bonus")
_BETS = spots("bet1", "bet2", "bet3")

_PLAY = Lesson(
    "play",
    "How Let It Ride is played",
    "Three bets, two of which can come back.",
    (
        Show(
            "Each player makes three equal bets. Nobody plays against you, and nobody folds.", _LATE, "bets", _BETS
        ),
        Show("Each gets three cards. Two more lie face down as the *board*.", _LATE, "dealt", SHARED_CARDS),
        Show(
            "The player takes back Bet 1, or lets it *ride*. This one took it back, and you turn one board card.",
            _LATE,
            1,
            spots("bet1"),
        ),
        Show(
            "Then the same choice for Bet 2. It rides, and you turn the last card. Bet 3 always stays.",
            _LATE,
            2,
            spots("bet2"),
        ),
        Show("A pair of tens or better wins every bet that is left. {hand}.", _LATE),
        Show("Anything less loses them. {hand}.", "low_pair"),
        Show(
            "The *Three Card Bonus* is a *side bet*. {reason[three_card_bonus]}",
            Example(cards="Js Jh 4d | 8c 2s", bets={"three_card_bonus": 1}),
            point=spots("three_card_bonus"),
            when=_BONUS,
        ),
        Try("name_hand", "tens_or_better", helped=True),
        Try("name_hand", "two_pair"),
    ),
)

_READING = Lesson(
    "reading",
    "Reading five cards",
    "The player's three and the board's two are one hand.",
    (
        Show(
            "Always read the board with the hand. {hand}.",
            Example("straight", cards="5s 7h 9d | 6c 8s"),
            "open",
            SHARED_CARDS,
        ),
        Show(
            "Tens are the lowest pair that pays.",
            Example("tens_or_better", cards="Ts 6h 3d | Th Kc"),
            mistakes=("pair_on_wrong_line",),
        ),
        Show(
            "Nines lose. No pair pushes in this game.",
            Example("low_pair", cards="9s 6h 3d | 9h Kc"),
            mistakes=("other_games_rule",),
        ),
        Show(
            "A pair on the board counts for everyone. Every seat has at least {a_hand}.",
            "pair_on_the_board",
            point=SHARED_CARDS,
            mistakes=("board_pair_missed",),
        ),
        Try("name_hand", "pair_on_the_board", helped=True),
        Try("name_hand", "low_pair"),
        Try("name_hand", "flush"),
        Try("name_hand", "high_card"),
    ),
)

_SETTLING = Lesson(
    "settling",
    "Settling a seat",
    "Every bet that rides gets the full odds.",
    (
        Show(
            "Each bet that is left is paid at the hand's odds. {reason[bet3]}",
            Example("three_of_a_kind", cards="8s 8h 8d | Kc 2s"),
            point=_BETS,
        ),
        Try("settle_seat", "two_pair", helped=True),
        Try("settle_seat", "full_house"),
        Show(
            "The Three Card Bonus ignores the board. It can win while the hand loses.",
            "bonus_on_a_losing_hand",
            point=spots("three_card_bonus"),
            when=_BONUS,
            mistakes=("bonus_not_paid", "bonus_on_wrong_cards"),
        ),
        Show(
            "In three cards, a straight beats a flush. {reason[three_card_bonus]}",
            "three_card_straight_flush",
            when=_BONUS,
        ),
        Show(
            "A-K-Q of one suit is a *mini royal*. {reason[three_card_bonus]}", "three_card_mini_royal", when=_BONUS
        ),
        Try("settle_seat", "bonus_on_a_losing_hand", when=_BONUS),
        Try("settle_seat", "three_card_three_of_a_kind", when=_BONUS),
    ),
)

_ARITHMETIC = Lesson(
    "arithmetic",
    "The pay table",
    "Work out one bet, and repeat it.",
    (
        Show(
            "The bets are equal, so work out one and pay it on each. {reason[bet3]}",
            "four_of_a_kind",
            point=PLACARD,
        ),
        worked("straight_flush", "royal_flush"),
        Try("bonus_amount", "flush", helped=True, plain_bets=False),
        Try("bonus_amount", "full_house", plain_bets=False),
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
    dealing_lesson("tens_or_better"),
    IRREGULARITIES,
)
