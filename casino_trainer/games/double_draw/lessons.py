"""Double Draw Poker, for someone who has never dealt."""

from casino_trainer.engine.glossary import Term
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.house.lesson_parts import IRREGULARITIES, dealing_lesson, pay_lines
from casino_trainer.engine.lesson import HAND, PLACARD, Example, Lesson, Show, Try, spots
from casino_trainer.engine.views import TablePart
from casino_trainer.games.foundations.card_lessons import CARDS, HAND_RANKS, POKER_CHART

TERMS = (
    Term("Bonus", "The bet that is paid by the pay table."),
    Term("natural", "Made with no joker."),
    Term("wild royal", "A royal flush that has a joker in it.", ("wild royal flush",)),
    Term("five aces", "Aces and jokers that make five: the best hand."),
)
CHART = {
    "Five aces": "As Ah Ad Ac Jo",
    "Natural royal flush": POKER_CHART["Royal flush"],
    "Wild royal flush": "Th Jh Jo Kh Ah",
    **{name: cards for name, cards in POKER_CHART.items() if name != "Royal flush"},
}


def _throws(round_: HouseRound) -> list[int]:
    return [len(action.cards) for action in round_.actions if action.kind == "draw"]


def _line(text: str, topic: str, row: str, cards: str = "") -> Show:
    return Show(text, Example(topic, cards=cards), point=(TablePart("placard", row=row),))


def _joker(text: str, topic: str, cards: str, *mistakes: str) -> Show:
    return Show(text, Example(topic, cards=cards), at="open", mistakes=mistakes)


_DRAWN = Example("two_pair", where=lambda round_: _throws(round_) == [3, 1])
_PAT = Example("straight", cards="5s 6h 7d 8c 9s")
_FOLDED = Example(where=lambda round_: round_.position(0).folded)
_FULL_HOUSE = Example("full_house", cards="Qs Qh Qd 5c 5h")
_MAIN = spots("ante", "draw1", "draw2")

_PLAY = Lesson(
    "play",
    "How Double Draw is played",
    "Two bets, five cards, and two chances to improve.",
    (
        Show(
            "Each player starts with two equal bets: the *Ante* and the *Bonus*. Here they are {stake[ante]} each.",
            _DRAWN,
            "bets",
            spots("ante", "bonus"),
        ),
        Show(
            "Each player gets five cards, and you get none. The aim is to end with two pair or better.",
            _DRAWN,
            "dealt",
            HAND,
        ),
        Show(
            "To *draw*, the player bets again, as much as the Ante. "
            "They may swap up to three *discards* for new cards.",
            _DRAWN,
            1,
            spots("draw1"),
        ),
        Show(
            "The second draw takes one more equal bet. This time only one card may be swapped.",
            _DRAWN,
            2,
            spots("draw2"),
        ),
        Show("{hand}: the player wins. The Ante and both Draw bets are paid even money.", _DRAWN, point=_MAIN),
        Show(
            "A player with a good hand may *stand pat*. Each Draw bet must still be made.",
            _PAT,
            2,
            spots("draw1", "draw2"),
        ),
        Show("Anything less than two pair loses. {hand} is not enough, so take all four bets.", "pair"),
        Show(
            "A player may fold in place of either draw. That loses every bet placed so far, the Bonus too.",
            _FOLDED,
            mistakes=("fold_mishandled",),
        ),
        Try("name_hand", "two_pair", helped=True),
        Try("take_push_pay", "pair", helped=True),
        Try("take_push_pay", "flush"),
    ),
)

_JOKER_AS_ACE = Lesson(
    "joker-as-ace",
    "The joker is an ace",
    "The first joker rule, and the hands that it fools dealers on.",
    (
        _joker(
            "This deck has two *jokers*, and a joker is an ace. It is never a third king: this is {a_hand}.",
            "pair_with_joker",
            "Ks Kh 8d 4c Jo",
            "joker_fully_wild",
        ),
        _joker(
            "With an ace, the joker makes a pair of aces. So this is {a_hand}, and it wins.",
            "two_pair_with_joker",
            "9s 9h Ad 5c Jo",
            "joker_missed",
        ),
        _joker(
            "Two jokers are a pair of aces. With the sevens, that is {a_hand}.",
            "two_pair_with_joker",
            "7s 7h Qd Jo Jo",
            "joker_fully_wild",
        ),
        Try("name_hand", "pair_with_joker", helped=True),
        Try("name_hand", "two_pair_with_joker"),
        _joker(
            "Two pair and a joker is no full house. The joker is a lone ace, so this is {a_hand}.",
            "two_pair_with_joker",
            "Js Jh 4d 4c Jo",
            "joker_fully_wild",
        ),
        _joker(
            "But if one of the pairs is aces, the joker joins it. This is {a_hand}.",
            "full_house_with_joker",
            "As Ah 4d 4c Jo",
            "joker_missed",
        ),
        _joker(
            "Three eights and a joker are still {a_hand}. The joker is no fourth eight.",
            "three_of_a_kind_with_joker",
            "8s 8h 8d 3c Jo",
            "joker_fully_wild",
        ),
        _joker(
            "Three eights and two jokers are {a_hand}. The jokers are its pair of aces.",
            "full_house_with_joker",
            "8s 8h 8d Jo Jo",
            "joker_fully_wild",
        ),
        Try("name_hand", "three_of_a_kind_with_joker"),
        Try("name_hand", "full_house_with_joker"),
        _joker(
            "Four kings and a joker are just {a_hand}. There is no such hand as five kings.",
            "four_of_a_kind_with_joker",
            "Ks Kh Kd Kc Jo",
            "joker_fully_wild",
        ),
        _joker(
            "Only aces can make five. *Five aces* is the best hand in the game.",
            "five_aces",
            "As Ah Ad Jo Jo",
            "joker_missed",
        ),
        Try("name_hand", "four_of_a_kind_with_joker"),
    ),
)

_JOKER_FILLS = Lesson(
    "joker-fills",
    "The joker fills a straight or flush",
    "The second joker rule, and the two royal flushes.",
    (
        _joker(
            "A joker can also complete a straight. Here it is the missing 7, for {a_hand}.",
            "straight_with_joker",
            "5s 6h 8d 9c Jo",
            "joker_missed",
        ),
        _joker(
            "Two jokers can fill two gaps. With an ace, a 3 and a 5, they are the 2 and the 4.",
            "straight_with_joker",
            "As 3h 5d Jo Jo",
            "joker_missed",
        ),
        _joker(
            "A joker completes a flush too. Four of one suit and a joker are {a_hand}.",
            "flush_with_joker",
            "Ks 9s 6s 2s Jo",
            "joker_missed",
        ),
        _joker(
            "If it completes nothing, it is an ace again. Three of a suit are too few: this is {a_hand}.",
            "high_card_with_joker",
            "Qs 9s 6s 2h Jo",
        ),
        Try("name_hand", "straight_with_joker", helped=True),
        Try("name_hand", "flush_with_joker"),
        _joker(
            "Not even a joker takes a straight round the corner. K-A-2-3 and a joker is {a_hand}.",
            "pair_with_joker",
            "Ks Ah 2d 3c Jo",
            "straight_wrapped",
        ),
        _joker(
            "When it can complete both at once, it does. Check every flush for {a_hand}.",
            "straight_flush_with_joker",
            "5s 6s 8s 9s Jo",
            "joker_missed",
        ),
        _joker("A royal flush with a joker is a *wild royal*.", "wild_royal_flush", "Ts Js Qs As Jo"),
        _joker(
            "With no joker it is *natural*, and has a line of its own on the placard.",
            "natural_royal_flush",
            "Ts Js Qs Ks As",
        ),
        Show(
            "So ask two things of a joker. Does it complete a straight or a flush? If not, it is an ace.",
            "high_card_with_joker",
            "open",
        ),
        Try("name_hand", "straight_flush_with_joker"),
        Try("name_hand", "wild_royal_flush"),
        Try("name_hand", "high_card_with_joker"),
    ),
)

_SETTLING = Lesson(
    "settling",
    "Settling a seat",
    "Call the hand, then take, push or pay four bets.",
    (
        Show(
            "First say the hand aloud. “{hand}.” Only then touch the chips.",
            _FULL_HOUSE,
            "open",
            HAND,
            mistakes=("hand_not_called",),
        ),
        Show(
            "Three of the bets are simple. With two pair or better each wins even money, however big the hand.",
            _FULL_HOUSE,
            point=_MAIN,
        ),
        Show("Only the Bonus goes by the placard. {reason[bonus]}", _FULL_HOUSE, point=(*spots("bonus"), *PLACARD)),
        Show(
            "Settle in the same order every time. Here it is {order}.",
            _FULL_HOUSE,
            mistakes=("out_of_order", "bet_missed"),
        ),
        Try("settle_seat", "flush", helped=True),
        Show(
            "Two pair is the commonest win, so learn it well. {why}",
            "two_pair",
            point=spots("bonus"),
            mistakes=("push_paid", "push_taken"),
        ),
        Try("settle_seat", "two_pair"),
        Show(
            "On a losing hand, everything goes. R takes all that is left in one sweep.",
            "high_card",
            mistakes=("loser_paid", "loser_left"),
        ),
        Try("settle_seat", "pair"),
        Try("settle_seat", "straight"),
    ),
)

_BONUS = Lesson(
    "bonus",
    "The Bonus, line by line",
    "Every line of the pay table, paid in chips.",
    (
        _line("Start at the foot of the placard. {reason[bonus]}", "two_pair", "Two pair"),
        _line(
            "{reason[bonus]} Casinos differ on this line, so check it at every table.",
            "three_of_a_kind",
            "Three of a kind",
        ),
        _line("{reason[bonus]} On {stake[bonus]}, that is {paid[bonus]}.", "straight", "Straight"),
        _line("{reason[bonus]} On {stake[bonus]}, that is {paid[bonus]}.", "flush", "Flush"),
        _line("{reason[bonus]} On {stake[bonus]}, that is {paid[bonus]}.", "full_house", "Full house"),
        Show(
            "You can pay without counting. Z sizes in: it sets a matching stack beside the bet. "
            "Press it once for each multiple, then Enter.",
            "straight",
            point=spots("bonus"),
            screen_only=True,
        ),
        Try("bonus_amount", "flush", helped=True),
        Try("bonus_amount", "full_house"),
        _line("{reason[bonus]} From here up, the hands are rare.", "four_of_a_kind", "Four of a kind"),
        _line("{reason[bonus]} A joker in it makes no difference.", "straight_flush", "Straight flush"),
        _line(
            "{reason[bonus]} Look for the joker before you pay any royal.", "wild_royal_flush", "Wild royal flush"
        ),
        _line(
            "{reason[bonus]} On {stake[bonus]}, that is {paid[bonus]}.",
            "natural_royal_flush",
            "Natural royal flush",
        ),
        _line("{reason[bonus]} This seat wins {total} in all.", "five_aces", "Five aces"),
        Try("bonus_amount", "four_of_a_kind"),
        Try("bonus_amount", "wild_royal_flush"),
    ),
)

_ARITHMETIC = Lesson(
    "arithmetic",
    "Quick arithmetic",
    "Awkward bets at long odds, and the pay table from memory.",
    (
        Show(
            "Real bets are not always round. Pay each colour by itself, and add up the parts.",
            Example("flush", bets={"ante": 3.5, "bonus": 3.5}),
            point=spots("bonus"),
            mistakes=("arithmetic",),
        ),
        Try("bonus_amount", "straight", helped=True, plain_bets=False),
        Show(
            "For 5 to 1, add a zero and halve it. For 20 to 1, double it and add a zero.",
            Example("full_house", bets={"ante": 3.5, "bonus": 3.5}),
            point=spots("bonus"),
        ),
        Try("bonus_amount", "full_house", plain_bets=False),
        Show(
            "For 50 to 1, add two zeros and halve it. For 500 to 1, add three.",
            Example("straight_flush", bets={"ante": 1.5, "bonus": 1.5}),
            point=spots("bonus"),
        ),
        Try("bonus_amount", "straight_flush", plain_bets=False),
        pay_lines,
    ),
)

LESSONS = (
    CARDS,
    HAND_RANKS,
    _PLAY,
    _JOKER_AS_ACE,
    _JOKER_FILLS,
    _SETTLING,
    _BONUS,
    _ARITHMETIC,
    dealing_lesson("two_pair"),
    IRREGULARITIES,
)
