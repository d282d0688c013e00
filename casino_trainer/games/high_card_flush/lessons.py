"""High Card Flush, for someone who has never dealt."""

from casino_trainer.engine.glossary import Term
from casino_trainer.engine.house.lesson_parts import IRREGULARITIES, dealing_lesson, pay_lines
from casino_trainer.engine.lesson import PLACARD, SHARED_CARDS, Example, Lesson, Show, Try, offering, spots
from casino_trainer.games.foundations.card_lessons import CARDS

TERMS = (
    Term("flush", "Cards of one suit. Here it may be any number of them."),
    Term("straight flush", "Three or more cards of one suit, with their ranks in a row."),
    Term("Raise", "The second bet, from one to three Antes, which keeps a hand in."),
    Term("Flush Bonus", "A side bet on how many cards of one suit the player has."),
    Term("Straight Flush Bonus", "A side bet on how many cards of one suit the player has in a row."),
)
CHART = {
    "Seven-card flush": "Kh Jh 9h 7h 6h 4h 2h",
    "Six-card flush": "Qs Ts 8s 7s 4s 2s",
    "Five-card flush": "Td 8d 6d 5d 2d",
    "Four-card flush": "7c 5c 3c 2c",
    "Three-card flush, ace high": "Ah Jh 4h",
    "The dealer's lowest qualifier": "9s 3s 2s",
    "Three-card flush, eight high": "8d 7d 5d",
    "Two-card flush": "Ac Kc",
    "Straight flush, for its bonus": "3h 2h Ah",
}

_WON = Example("four_card_flush", cards="Ks 9s 6s 3s Jh 8d 4c || Qh Th 5h As 7d 2d 9c")
_FLUSH, _RUN = offering("flush_bonus"), offering("straight_flush_bonus")
_RUN_SPOT = spots("straight_flush_bonus")

_PLAY = Lesson(
    "play",
    "How High Card Flush is played",
    "Seven cards each, and only the suits matter.",
    (
        Show("Each player bets the *Ante*. Here it is {stake[ante]}.", _WON, "bets", spots("ante")),
        Show("Everyone gets seven cards, and so do you. Yours stay face down.", _WON, "dealt", SHARED_CARDS),
        Show("The player folds, or makes the *Raise*. No card is ever changed.", _WON, 1, spots("raise")),
        Show(
            "At the *showdown*, you turn your cards up. A hand is its *flush*: the cards of its longest suit.",
            _WON,
            "open",
            SHARED_CARDS,
        ),
        Show("The better flush wins both bets at even money. {hand}.", _WON, point=spots("ante", "raise")),
        Show(
            "To *qualify*, you need three cards of one suit, nine high, or anything better.",
            "dealer_only_just_qualifies",
            "open",
            SHARED_CARDS,
        ),
        Show(
            "A fold loses the Ante at once, even if you then do not qualify.",
            "folded_hand",
            mistakes=("folded_bet_paid",),
        ),
        Try("name_hand", "four_card_flush", helped=True),
        Try("name_hand", "three_card_flush"),
    ),
)

_READING = Lesson(
    "reading",
    "Reading seven cards",
    "Count first, and compare ranks only if the counts are equal.",
    (
        Show(
            "Sort each hand by suit, and count. Go by the symbol: two black suits are not one.",
            "five_card_flush",
            mistakes=("suited_card_missed", "suits_mixed", "hand_misread"),
        ),
        Show(
            "More cards always win, however low they are. {hand}.",
            "longer_beats_higher",
            mistakes=("high_card_over_length",),
        ),
        Try("name_hand", "longer_beats_higher", helped=True),
        Show(
            "With as many cards each, compare them one by one from the top. {hand}.",
            "kicker_decides",
            mistakes=("kicker_missed", "showdown_misread"),
        ),
        Show(
            "A hand may have three cards in each of two suits. The higher three play.",
            "two_flushes",
            mistakes=("wrong_suit_played",),
        ),
        Try("name_hand", "two_flushes"),
        Show(
            "Cards of one rank count for nothing here, and nor do cards in a row. {hand}.",
            "pairs_count_for_nothing",
            mistakes=("poker_hand_counted",),
        ),
        Show(
            "If the flushes match rank for rank, both bets push. The other cards never break the tie.",
            "tie",
            mistakes=("tie_missed", "other_suits_counted"),
        ),
        Try("name_hand", "kicker_decides"),
        Try("name_hand", "pairs_count_for_nothing"),
    ),
)

_SETTLING = Lesson(
    "settling",
    "Settling a seat",
    "Ask whether you qualify, before anything else.",
    (
        Show(
            "If you do not qualify, the Ante wins and the Raise pushes. In Crazy 4 it is the other way round.",
            "dealer_does_not_qualify",
            point=spots("ante", "raise"),
            mistakes=("qualifier_missed", "qualifier_on_wrong_bet", "other_games_rule", "dealer_misread"),
        ),
        Show("Two cards of a suit never qualify, not even with an ace.", "dealer_has_two_suited"),
        Show(
            "Four cards of a suit always qualify. The nine matters only when you have three.",
            "low_long_flush_qualifies",
            mistakes=("qualifier_too_high",),
        ),
        Try("settle_seat", "dealer_does_not_qualify", helped=True),
        Try("take_push_pay", "low_long_flush_qualifies"),
        Show(
            "When you do not qualify, the Raise pushes for the best of hands.",
            "big_hand_and_dealer_does_not_qualify",
            point=spots("raise"),
        ),
        Show("And the Ante wins for the worst of them. {hand}.", "lower_hand_wins_the_ante"),
        Try("take_push_pay", "lower_hand_wins_the_ante"),
        Show(
            "A tie pushes both bets. It is in Four Card Poker that the player wins one.",
            "tie",
            mistakes=("other_games_rule",),
        ),
        Try("take_push_pay", "tie"),
    ),
)

_RAISES = Lesson(
    "raises",
    "Checking the Raise",
    "Its size depends on a hand that you have not yet seen.",
    (
        Show(
            "With four cards of a suit or fewer, the Raise equals the Ante. Check it as you open the hand.",
            _WON,
            "open",
            spots("ante", "raise"),
            topics=("raise_of_one_ante",),
            mistakes=("raise_limit_misjudged",),
        ),
        Show("With five, it may be up to twice the Ante.", "five_card_flush", "open", spots("raise")),
        Show("With six or seven, it may be up to three times.", "six_card_flush", "open", spots("raise")),
        Show("Whatever its size, a winning Raise is paid even money. {reason[raise]}", "seven_card_flush"),
        Try("raise_limit", "raise_up_to_two_antes", helped=True),
        Try("raise_limit", "raise_of_one_ante"),
        Try("raise_limit", "raise_up_to_three_antes"),
    ),
)

_FLUSH_BONUS = Lesson(
    "flush-bonus",
    "The Flush Bonus",
    "Paid on the count alone, win or lose.",
    (
        Show(
            "The *Flush Bonus* is a *side bet* on the player's count. {reason[flush_bonus]}",
            Example("five_card_flush", bets={"flush_bonus": 1}),
            point=(*spots("flush_bonus"), *PLACARD),
            when=_FLUSH,
        ),
        Show(
            "It does not care who wins. Take the Ante and the Raise, and still pay the bonus.",
            "bonus_on_a_losing_hand",
            point=spots("flush_bonus"),
            when=_FLUSH,
            mistakes=("bonus_not_paid",),
        ),
        Try("settle_seat", "bonus_on_a_losing_hand", helped=True, when=_FLUSH),
        Try("bonus_amount", "six_card_flush", plain_bets=False, when=_FLUSH),
    ),
)

_RUN_BONUS = Lesson(
    "straight-flush-bonus",
    "The Straight Flush Bonus",
    "The win that is easiest to miss.",
    (
        Show(
            "A *straight flush* is three or more of one suit in a row. The *Straight Flush Bonus* is a "
            "*side bet* on the longest.",
            "three_in_a_row",
            point=_RUN_SPOT,
            when=_RUN,
            topics=("fewer_than_three_in_a_row",),
            mistakes=("straight_flush_missed", "bonus_on_wrong_cards", "straight_flush_miscounted"),
        ),
        Show(
            "Count only the cards that are in a row, not the whole flush.",
            Example("four_in_a_row", cards="5s 6s 7s 8s Qs Kh 2d", bets={"straight_flush_bonus": 1}),
            when=_RUN,
            mistakes=("whole_flush_counted",),
        ),
        Show(
            "Look in every suit. It need not be the one that plays against you.",
            "straight_flush_in_another_suit",
            when=_RUN,
            mistakes=("other_suit_missed",),
        ),
        Try("find_straight_flush", "straight_flush_in_another_suit", helped=True, when=_RUN),
        Show(
            "The ace also plays low, below the 2.",
            "ace_low_straight_flush",
            when=_RUN,
            mistakes=("low_straight_missed",),
        ),
        Show(
            "But it never plays in the middle. The king and the 2 do not join up through it.",
            "king_ace_two",
            when=_RUN,
            mistakes=("straight_wrapped",),
        ),
        Show(
            "One card of another suit breaks the row.",
            "straight_of_mixed_suits",
            when=_RUN,
            mistakes=("straight_flush_imagined",),
        ),
        Try("find_straight_flush", "king_ace_two", when=_RUN),
        Show(
            "A bonus outlives a fold. Leave it and the cards in place, and settle it at the end.",
            "bonus_after_a_fold",
            point=_RUN_SPOT,
            when=_RUN,
            mistakes=("bonus_lost_on_fold",),
        ),
        Try("settle_seat", "bonus_after_a_fold", when=_RUN),
    ),
)

_ARITHMETIC = Lesson(
    "arithmetic",
    "The pay tables",
    "One hand can win both bonuses.",
    (
        Show(
            "Pay each bonus by its own table, one at a time. {reason[straight_flush_bonus]}",
            "five_in_a_row",
            point=PLACARD,
            when=_RUN,
        ),
        *(
            Show("{reason[straight_flush_bonus]}", f"{length}_in_a_row", point=_RUN_SPOT, when=_RUN)
            for length in ("six", "seven")
        ),
        Try("bonus_amount", "three_in_a_row", helped=True, plain_bets=False, when=_RUN),
        pay_lines,
    ),
)

LESSONS = (
    CARDS,
    _PLAY,
    _READING,
    _SETTLING,
    _RAISES,
    _FLUSH_BONUS,
    _RUN_BONUS,
    _ARITHMETIC,
    dealing_lesson("four_card_flush"),
    IRREGULARITIES,
)
