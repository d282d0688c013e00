"""Mississippi Stud, for someone who has never dealt."""

from casino_trainer.engine.glossary import Term
from casino_trainer.engine.house.lesson_parts import IRREGULARITIES, dealing_lesson, pay_lines, worked
from casino_trainer.engine.lesson import SHARED_CARDS, Example, Lesson, Show, Try, spots
from casino_trainer.games.foundations.card_lessons import CARDS, HAND_RANKS, POKER_CHART

TERMS = (Term("street", "A turn of betting, named for the card that comes next: 3rd, 4th or 5th."),)
CHART = {
    **dict(list(POKER_CHART.items())[:-2]),
    "Jacks or better": "Js Jh Kd 6c 3s",
    "Sixes to tens": "9s 9h Kd 6c 3s",
    "Low pair": "5s 5h Kd 8c 3s",
    "High card": POKER_CHART["High card"],
}

_WON = Example("jacks_or_better", cards="Ks Qh | Kd 7c 3s")
_BETS = spots("ante", "third", "fourth", "fifth")

_PLAY = Lesson(
    "play",
    "How Mississippi Stud is played",
    "Bet or fold, before each of three cards.",
    (
        Show("Each player bets the *Ante*. Nobody plays against you.", _WON, "bets", spots("ante")),
        Show("Each gets two cards. Three more lie face down as the *board*.", _WON, "dealt", SHARED_CARDS),
        Show(
            "On 3rd *Street* the player folds, or bets one to three times the Ante. Then you turn a card.",
            _WON,
            1,
            spots("third"),
        ),
        Show("4th Street is the same. Each bet may be a different size.", _WON, 2, spots("fourth")),
        Show("After 5th Street you turn the last card.", _WON, 3, spots("fifth")),
        Show("A pair of jacks or better wins every bet. {hand}.", _WON, point=_BETS),
        Show(
            "A fold loses every bet so far, whatever the board would have brought.",
            "folded_hand",
            mistakes=("folded_bet_paid",),
        ),
        Try("name_hand", "jacks_or_better", helped=True),
        Try("name_hand", "two_pair"),
    ),
)

_READING = Lesson(
    "reading",
    "Three kinds of pair",
    "A pair can win, push or lose.",
    (
        Show(
            "Jacks are the lowest pair that wins.",
            Example("jacks_or_better", cards="Js Ah | Jd 7c 3s"),
            mistakes=("pair_on_wrong_line",),
        ),
        Show(
            "Tens do not win here. {reason[ante]}",
            Example("sixes_to_tens", cards="Ts Ah | Td 7c 3s"),
            mistakes=("other_games_rule",),
        ),
        Show("Sixes are the lowest pair on that line.", Example("sixes_to_tens", cards="6s Ah | 6d 9c 3s")),
        Show("Fives and below lose.", Example("low_pair", cards="5s 5h | Kd 9c 3s")),
        Try("name_hand", "sixes_to_tens", helped=True),
        Try("name_hand", "low_pair"),
        Show(
            "A pair on the board counts for everyone still in. {hand}.",
            "pair_on_the_board",
            "open",
            SHARED_CARDS,
            mistakes=("board_pair_missed",),
        ),
        Try("name_hand", "pair_on_the_board"),
        Try("name_hand", "straight"),
    ),
)

_SETTLING = Lesson(
    "settling",
    "Settling a seat",
    "Four bets, all at the same odds.",
    (
        Show("Every bet gets the hand's odds, the Ante too. {reason[ante]}", "two_pair", point=_BETS),
        Show("The bets differ in size, so read each stack. The order is {order}.", "three_of_a_kind"),
        Try("settle_seat", "jacks_or_better", helped=True),
        Try("settle_seat", "sixes_to_tens"),
        Try("settle_seat", "high_card"),
        Try("settle_seat", "flush"),
    ),
)

_ARITHMETIC = Lesson(
    "arithmetic",
    "The pay table",
    "Large bets at long odds.",
    (
        Show(
            "Work out the Ante first. A bet of two or three Antes wins two or three times that.",
            "full_house",
            point=_BETS,
        ),
        worked("four_of_a_kind", "straight_flush", "royal_flush"),
        Try("bonus_amount", "straight", helped=True, plain_bets=False),
        Try("bonus_amount", "flush", plain_bets=False),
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
    dealing_lesson("jacks_or_better"),
    IRREGULARITIES,
)
