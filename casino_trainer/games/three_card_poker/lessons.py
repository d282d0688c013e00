"""Three Card Poker, for someone who has never dealt."""

from casino_trainer.engine.glossary import Term
from casino_trainer.engine.house.lesson_parts import IRREGULARITIES, dealing_lesson, pay_lines
from casino_trainer.engine.lesson import PLACARD, SHARED_CARDS, Example, Lesson, Show, Try, offering, spots
from casino_trainer.games.foundations.card_lessons import CARDS, HAND_RANKS

TERMS = (
    Term("Play bet", "The second bet, equal to the Ante, which keeps a hand in."),
    Term("Ante Bonus", "An extra payout on the Ante for a strong hand. It needs no bet of its own."),
    Term("Pair Plus", "A side bet on the player's own three cards."),
    Term("Six Card Bonus", "A side bet on the best five of the player's and the dealer's cards."),
    Term("mini royal", "Ace, king and queen of one suit."),
)
CHART = {
    "Mini royal": "Qs Ks As",
    "Straight flush": "5c 6c 7c",
    "Three of a kind": "7s 7h 7d",
    "Straight": "8d 9s Th",
    "Flush": "Kh 9h 4h",
    "Pair": "9s 9h Kd",
    "High card": "Kd Js 5c",
}

_WON = Example("pair", cards="9s 9h 4d || Ks 8h 3c")
_PAIR_PLUS, _SIX_CARD = offering("pair_plus"), offering("six_card")

_PLAY = Lesson(
    "play",
    "How Three Card is played",
    "Three cards each, against a hand of your own.",
    (
        Show("Each player bets the *Ante*. Here it is {stake[ante]}.", _WON, "bets", spots("ante")),
        Show("Everyone gets three cards, and so do you. Yours stay face down.", _WON, "dealt", SHARED_CARDS),
        Show("The player folds, or makes the *Play bet*.", _WON, 1, spots("play")),
        Show(
            "At the *showdown*, you turn your cards up. To *qualify* you need queen high or better.",
            _WON,
            "open",
            SHARED_CARDS,
        ),
        Show("The higher hand wins both bets at even money. {hand}.", _WON, point=spots("ante", "play")),
        Show("If your hand is higher, take both bets. {hand}.", Example(cards="Ks 9h 4d || Js Jh 3c")),
        Show(
            "A fold loses the Ante at once, whatever you turn out to hold.",
            "folded_hand",
            mistakes=("folded_bet_paid",),
        ),
        Show("A straight or better also earns the *Ante Bonus*. {reason[ante_bonus]}", "straight"),
        Show(
            "*Pair Plus* is a *side bet*. It looks only at the player's cards. {reason[pair_plus]}",
            Example("pair", cards="9s 9h 4d || Ks 8h 3c", bets={"pair_plus": 1}),
            point=spots("pair_plus"),
            when=_PAIR_PLUS,
        ),
        Show(
            "The *Six Card Bonus* is a *side bet* too. It makes one five-card hand from your cards and theirs.",
            "six_card_straight",
            point=spots("six_card"),
            when=_SIX_CARD,
        ),
        Try("name_hand", "pair", helped=True),
        Try("name_hand", "high_card"),
    ),
)

_READING = Lesson(
    "reading",
    "Three-card hands",
    "Why a straight beats a flush here, and how ties are broken.",
    (
        Show(
            "With three cards, a straight beats a flush. It is the rarer hand. {hand}.",
            "straight_against_flush",
            "open",
            mistakes=("flush_over_straight",),
        ),
        Show(
            "Three of a kind beats them both, and a straight flush beats that.",
            "straight_flush",
            "open",
            mistakes=("straight_flush_missed",),
        ),
        Show(
            "A-2-3 is the lowest straight.",
            Example(cards="As 2h 3d || Ks 8h 4c"),
            "open",
            mistakes=("low_straight_missed", "straight_missed"),
        ),
        Show(
            "K-A-2 is no straight. This is {a_hand}.",
            Example(cards="Ks Ah 2d || Qs 8h 4c"),
            "open",
            mistakes=("straight_wrapped",),
        ),
        Show(
            "A-K-Q of one suit is a *mini royal*. Call it as a straight flush, then see if the placard gives it "
            "a line.",
            "mini_royal",
            "open",
            PLACARD,
            mistakes=("mini_royal_missed",),
        ),
        Try("name_hand", "straight_against_flush", helped=True),
        Try("name_hand", "flush"),
        Show(
            "Between like hands, compare card by card from the top. {hand}.",
            "kicker_decides",
            "open",
            mistakes=("kicker_missed",),
        ),
        Show(
            "If all three ranks match, it is a tie, and both bets push. Suits never count.",
            "tie",
            mistakes=("tie_missed",),
        ),
        Try("name_hand", "kicker_decides"),
        Try("name_hand", "three_of_a_kind"),
    ),
)

_SETTLING = Lesson(
    "settling",
    "Settling a seat",
    "Ask whether you qualify, before anything else.",
    (
        Show(
            "Read your own hand first. Any queen, king or ace qualifies, and so does anything better.",
            "dealer_only_just_qualifies",
            "open",
            SHARED_CARDS,
            mistakes=("qualifier_too_high", "dealer_misread"),
        ),
        Show(
            "If you do not qualify, the Ante wins and the Play bet pushes.",
            "dealer_does_not_qualify",
            point=spots("ante", "play"),
            mistakes=("qualifier_missed", "qualifier_on_wrong_bet", "other_games_rule"),
        ),
        Show("That holds even when the player's hand is lower than yours. {hand}.", "lower_hand_wins_the_ante"),
        Try("settle_seat", "dealer_does_not_qualify", helped=True),
        Try("take_push_pay", "lower_hand_wins_the_ante"),
        Show(
            "A bonus does not care who wins. It is paid on the player's cards, even when you beat them.",
            Example("bonus_on_a_losing_hand", cards="4s 5h 6d || 9s Th Jc"),
            mistakes=("bonus_not_paid",),
        ),
        Try("settle_seat", "bonus_on_a_losing_hand"),
        Show(
            "The Six Card Bonus outlives a fold. Leave it and the cards in place, and settle it at the end.",
            "six_card_bonus_after_a_fold",
            point=spots("six_card"),
            when=_SIX_CARD,
            mistakes=("bonus_lost_on_fold",),
        ),
        Try("settle_seat", "straight"),
    ),
)

_SIX_CARDS = Lesson(
    "six-cards",
    "The Six Card Bonus",
    "Five-card hands, from two hands together.",
    (
        Show(
            "Look across both hands, and use the five-card order. Here a flush beats a straight again.",
            "six_card_flush",
            when=_SIX_CARD,
            mistakes=("flush_missed", "flush_imagined", "straight_flush_imagined"),
        ),
        *(
            Show("{reason[six_card]}", f"six_card_{line}", point=spots("six_card"), when=_SIX_CARD)
            for line in ("three_of_a_kind", "full_house", "four_of_a_kind", "straight_flush", "royal_flush")
        ),
        Try("bonus_amount", "six_card_full_house", helped=True, when=_SIX_CARD),
        Try("bonus_amount", "six_card_straight", when=_SIX_CARD),
    ),
)

_ARITHMETIC = Lesson(
    "arithmetic",
    "The pay tables",
    "One hand can be paid on several lines at once.",
    (
        Show(
            "Each bonus has its own table. Read the right one for each bet, and pay them one at a time.",
            Example("three_of_a_kind", bets={"pair_plus": 1}),
            point=PLACARD,
        ),
        Try("bonus_amount", "straight_flush", helped=True, plain_bets=False),
        pay_lines,
    ),
)

LESSONS = (
    CARDS,
    HAND_RANKS,
    _PLAY,
    _READING,
    _SETTLING,
    _SIX_CARDS,
    _ARITHMETIC,
    dealing_lesson("pair"),
    IRREGULARITIES,
)
