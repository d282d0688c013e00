"""Caribbean Stud, for someone who has never dealt."""

from casino_trainer.engine.glossary import Term
from casino_trainer.engine.house.lesson_parts import IRREGULARITIES, dealing_lesson, pay_lines, worked
from casino_trainer.engine.lesson import PLACARD, SHARED_CARDS, Example, Lesson, Show, Try, spots
from casino_trainer.games.foundations.card_lessons import CARDS, HAND_RANKS, POKER_CHART

TERMS = (Term("Raise", "The second bet, twice the Ante, which keeps a hand in."),)
CHART = POKER_CHART

_WON = Example("pair", cards="Qs Qh 9d 6c 3s || 8s 8h Kd 5c 2h")

_PLAY = Lesson(
    "play",
    "How Caribbean Stud is played",
    "Five cards each, against a hand of your own.",
    (
        Show("Each player bets the *Ante*. Here it is {stake[ante]}.", _WON, "bets", spots("ante")),
        Show("Everyone gets five cards, and so do you. One of yours is face up.", _WON, "dealt", SHARED_CARDS),
        Show("The player folds, or makes the *Raise*. No card is ever changed.", _WON, 1, spots("raise")),
        Show(
            "At the *showdown*, you turn your cards up. "
            "To *qualify* you need an ace and a king, or any pair or better.",
            _WON,
            "open",
            SHARED_CARDS,
        ),
        Show("The higher hand wins. {hand}.", _WON),
        Show(
            "A fold loses the Ante at once, even if you then do not qualify.",
            "folded_hand",
            mistakes=("folded_bet_paid",),
        ),
        Try("name_hand", "pair", helped=True),
        Try("name_hand", "two_pair"),
    ),
)

_READING = Lesson(
    "reading",
    "Reading two hands",
    "Whether you qualify, and who is higher.",
    (
        Show(
            "Ace-king qualifies, whatever is with it.",
            Example("dealer_only_just_qualifies", cards="9s 9h Jd 6c 5s || As Kh 4d 3c 2h"),
            "open",
            SHARED_CARDS,
            mistakes=("qualifier_too_high", "dealer_misread"),
        ),
        Show(
            "Ace-queen does not. An ace alone is not enough.",
            Example("dealer_does_not_qualify", cards="9s 9h Jd 6c 5s || As Qh Jc 8d 4h"),
            "open",
            SHARED_CARDS,
            mistakes=("qualifier_missed",),
        ),
        Try("name_hand", "dealer_does_not_qualify", helped=True),
        Try("name_hand", "dealer_only_just_qualifies"),
        Show(
            "Between like hands, compare card by card from the top. {hand}.",
            "kicker_decides",
            "open",
            mistakes=("kicker_missed",),
        ),
        Show(
            "If all five ranks match, it is a tie, and both bets push. Suits never count.",
            "tie",
            mistakes=("tie_missed",),
        ),
        Try("name_hand", "kicker_decides"),
        Try("name_hand", "high_card"),
    ),
)

_SETTLING = Lesson(
    "settling",
    "Settling a seat",
    "The Raise is paid only when you qualify and lose.",
    (
        Show(
            "A win pays the Ante even money, and the Raise by the placard. {reason[raise]}",
            "three_of_a_kind",
            point=PLACARD,
            mistakes=("other_games_rule",),
        ),
        Try("settle_seat", "two_pair", helped=True),
        Show(
            "If you do not qualify, the Ante wins and the Raise pushes. That holds for the best of hands.",
            "big_hand_and_dealer_does_not_qualify",
            point=spots("raise"),
            mistakes=("qualifier_on_wrong_bet",),
        ),
        Show("It holds for the worst of hands too. {hand}.", "lower_hand_wins_the_ante"),
        Try("settle_seat", "big_hand_and_dealer_does_not_qualify"),
        Show("The Raise is no bonus. A big hand that you beat loses both bets.", "big_hand_loses"),
        Try("settle_seat", "big_hand_loses"),
        Try("settle_seat", "straight"),
    ),
)

_ARITHMETIC = Lesson(
    "arithmetic",
    "The pay table",
    "The odds go on the Raise, which is two Antes.",
    (
        Show(
            "Multiply the Raise, never the Ante. {stake[raise]} wins {paid[raise]} here.",
            "flush",
            point=spots("raise"),
        ),
        worked("four_of_a_kind", "straight_flush", "royal_flush"),
        Try("bonus_amount", "full_house", helped=True, plain_bets=False),
        Try("bonus_amount", "flush", plain_bets=False),
        pay_lines,
    ),
)

LESSONS = (CARDS, HAND_RANKS, _PLAY, _READING, _SETTLING, _ARITHMETIC, dealing_lesson("pair"), IRREGULARITIES)
