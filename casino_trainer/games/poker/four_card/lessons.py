"""How four-card hands are read, which is the same in both games."""

from casino_trainer.engine.glossary import Term
from casino_trainer.engine.lesson import HAND, SHARED_CARDS, Example, Lesson, LessonStep, Show, Try
from casino_trainer.games.poker.four_card.game import REVERSED

PLAY_BET = Term("Play bet", "The second bet, of one to three Antes, which keeps a hand in.")
CHART = {
    "Four of a kind": "8s 8h 8d 8c",
    "Straight flush": "5c 6c 7c 8c",
    "Three of a kind": "7s 7h 7d Qc",
    "Flush": "Ah Jh 8h 3h",
    "Straight": "6s 7h 8c 9d",
    "Two pair": "Js Jd 4h 4c",
    "Pair": "9s 9h Kd 6c",
    "High card": "Kd Js 8h 5c",
}


def reading_lesson(dealer: str, *closing: LessonStep) -> Lesson:
    """`dealer` is a pattern for a plain hand of the dealer's."""

    def held(text: str, cards: str, *mistakes: str) -> Show:
        return Show(text, Example(cards=f"{cards} || {dealer}"), "open", HAND, mistakes=mistakes)

    steps = (
        held(
            "Only the best four cards play. Four of one suit are enough, so this is a flush.",
            "Ks 9s 6s 3s Jh",
            "flush_missed",
            "flush_imagined",
        ),
        held("Four in a row are a straight. Look past a pair to find one.", "6s 7h 8d 9c 9s", "straight_missed"),
        held("A-2-3-4 is the lowest straight.", "As 2h 3d 4c 9s", "low_straight_missed"),
        held("K-A-2-3 is no straight. This hand is only ace high.", "Ks Ah 2c 3d Js", "straight_wrapped"),
        held("There is no full house. This is three of a kind, and the fifth card is spare.", "9s 9h 9d 4c 4s"),
        held(
            "A straight flush needs the same four cards in a row and of one suit. This is only a flush.",
            "5s 6s 7s 8d Qs",
            "straight_flush_imagined",
            "straight_flush_missed",
        ),
        Try("name_hand", "straight", helped=True),
        Try("name_hand", "three_of_a_kind"),
        Show(
            "With four cards, three of a kind beats a flush and a straight. {hand}.",
            REVERSED,
            "open",
            SHARED_CARDS,
            mistakes=("five_card_order",),
        ),
        Show("A straight flush beats three of a kind.", "straight_flush", "open", HAND),
        Show("Four of a kind is the best hand of all. It beats a straight flush.", "four_of_a_kind", "open", HAND),
        Try("name_hand", REVERSED, helped=True),
        Show(
            "Between like hands, compare card by card from the top, as far as the fourth. {hand}.",
            "kicker_decides",
            "open",
            mistakes=("kicker_missed",),
        ),
        Try("name_hand", "kicker_decides"),
        *closing,
    )
    return Lesson("reading", "Four-card hands", "The best four cards, and an order of their own.", steps)
