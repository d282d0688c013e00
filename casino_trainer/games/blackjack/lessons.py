"""Blackjack, for someone who has never dealt."""

from collections.abc import Iterator

from casino_trainer.engine.glossary import Term
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.lesson_parts import IRREGULARITIES, dealing_lesson, pay_lines
from casino_trainer.engine.lesson import (
    HAND,
    SHARED_CARDS,
    SHUFFLER,
    Condition,
    Example,
    Lesson,
    LessonStep,
    Show,
    Try,
    offering,
    show_drill,
    spots,
)
from casino_trainer.engine.table_rules import Rules
from casino_trainer.games.blackjack.box_bets import INSURANCE, MAIN
from casino_trainer.games.blackjack.posted_rules import posted
from casino_trainer.games.blackjack.shoe_quiz import EVENTS
from casino_trainer.games.foundations.card_lessons import CARDS

TERMS = (
    Term("blackjack", "An ace and a card that counts ten, as the first two cards.", everyday=True),
    Term("bust", "Go over 21, and lose."),
    Term("soft", "Of a total in which an ace counts 11."),
    Term("hard", "Of a total in which no ace counts 11.", everyday=True),
    Term("up card", "The dealer's card that lies face up."),
    Term("hole card", "The dealer's card that lies face down."),
    Term("hit", "Take another card."),
    Term("stand", "Take no more cards.", everyday=True),
    Term("double", "Add a second bet, and take exactly one more card.", ("doubling",), everyday=True),
    Term("split", "Make two hands of two cards that count the same.", ("splitting",), everyday=True),
    Term("surrender", "Give up the first two cards, and half the bet."),
    Term("peek", "Check the hole card for blackjack, without showing it."),
    Term("insurance", "A bet that the dealer, who shows an ace, has blackjack.", ("insure",)),
    Term("cut card", "The plastic card in the shoe that says when to shuffle."),
    Term("burn", "Put a card in the tray unplayed.", ("burnt",)),
    Term("pair", "Two cards of one rank."),
    Term("straight", "Three cards whose ranks run in a row."),
    Term("flush", "Three cards of one suit."),
)
CHART = {
    "Blackjack": "As Kh",
    "21 of three cards": "7s 4h Td",
    "Soft 18": "Ah 7c",
    "Hard 18": "Ad 7s Kc",
    "Bust": "Ts 6h 8d",
}
_PAIRS, _POKER = "perfect_pairs", "twenty_one_plus_three"


def _where(rule: str) -> Condition:
    return lambda rules: bool(getattr(posted(rules.pays), rule))


def _side_bet(text: str, bet: str, topic: str, *mistakes: str) -> Show:
    # One deck cannot deal the same card twice.
    def can_be_dealt(rules: Rules) -> bool:
        return offering(bet)(rules) and posted(rules.pays).decks >= {"perfect_pair": 2, "suited_trips": 3}.get(
            topic, 1
        )

    return Show(text, Example(topic, bets={bet: 0.5}), point=spots(bet), mistakes=mistakes, when=can_be_dealt)


_WON = Example("higher_total", cards="X? 3? 7? | 7? 4? 8?")
_TOTALS = Lesson(
    "totals",
    "The game and its totals",
    "Closest to 21 wins, and an ace counts two ways.",
    (
        Show(
            "Each player bets against you, and tries to come closer to 21 than you do.", _WON, "bets", spots(MAIN)
        ),
        Show(
            "Players get two cards face up. You get an *up card* and a *hole card*, which stays face down.",
            _WON,
            "dealt",
            SHARED_CARDS,
        ),
        Show("A player may *hit* for another card, or *stand*. This one has hit once.", _WON, 1, HAND),
        Show("Then you play your own hand. {hand}: the player wins even money.", _WON, point=spots(MAIN)),
        Show(
            "A hand that goes over 21 is *bust*. It loses at once, before you play.", "player_busts", "open", HAND
        ),
        show_drill(
            "A number card counts its number, and a face card counts 10. Suits do not matter.",
            "blackjack_totals",
            "hard_totals",
            "total_misread",
            "total_miscalled",
        ),
        Try("blackjack_totals", "hard_totals", helped=True),
        show_drill(
            "An ace counts 11 where that fits, and the total is then *soft*. Call it both ways: “7 or 17”.",
            "blackjack_totals",
            "soft_totals",
            "kind_miscalled",
        ),
        show_drill(
            "Where 11 would bust the hand, the ace counts 1. Such a total is *hard*, like one with no ace.",
            "blackjack_totals",
            "aces_that_count_one",
            "ace_miscounted",
        ),
        Try("blackjack_totals", "soft_totals"),
        Try("blackjack_totals", "aces_that_count_one"),
        show_drill(
            "With many cards, count aces as 1 and look for tens: 6 and 4, 7 and 3. Then see whether 10 more fits.",
            "blackjack_totals",
            "totals_of_many_cards",
        ),
        Try("blackjack_totals", "totals_of_many_cards"),
    ),
)

_OWN_HAND = Lesson(
    "dealers-hand",
    "Your own hand",
    "You have no choices: draw to 17, then compare.",
    (
        show_drill("On 16 or less you draw, whatever the players hold.", "dealers_hand", "dealer_on_16_or_less"),
        show_drill("On 17 or more you stop, even when a player has you beaten.", "dealers_hand", "dealer_stops"),
        show_drill(
            "Soft 17 is the one exception. Some tables hit it and some stand on it, so read the felt.",
            "dealers_hand",
            "dealer_on_soft_17",
            "dealer_miscalled",
            "dealer_misread",
        ),
        Try("dealers_hand", "dealer_on_soft_17", helped=True),
        Try("dealers_hand", "dealer_on_16_or_less"),
        show_drill(
            "With no hand left to beat, show the hole card and draw nothing.", "dealers_hand", "nobody_left"
        ),
        Show("The lower total loses. {hand}. {why}", "lower_total", mistakes=("hand_misread",)),
        Show("Equal totals push. {hand}. {why}", "equal_totals", mistakes=("tie_mishandled",)),
        Show(
            "If you bust, every hand that is left wins. {hand}.", "dealer_busts", mistakes=("dealer_bust_missed",)
        ),
        Show(
            "A player who has bust has lost, even if you bust later. That is where the house's advantage lies.",
            "player_busts",
            mistakes=("bust_not_taken",),
        ),
        Show(
            "Read an ace with care before you pay. {hand}.", "soft_total", topics=("ace_as_one", "dealer_soft_17")
        ),
        Try("settle_seat", "equal_totals", helped=True),
        Try("settle_seat", "ace_as_one"),
        Try("settle_seat", "dealer_soft_17"),
    ),
)

_SIGNALS = Lesson(
    "signals",
    "Signals, doubles and splits",
    "What a player may ask for, and how they must ask.",
    (
        show_drill(
            "A tap on the felt is a hit, and a wave over the cards is a stand. After each card, call the total.",
            "hand_signals",
            "hit_or_stand",
            "signal_miscalled",
        ),
        show_drill(
            "Never act on a word. The cameras cannot hear, so ask for a signal.",
            "hand_signals",
            "words_alone",
            "acted_on_a_word",
        ),
        Try("hand_signals", "hit_or_stand", helped=True),
        Show(
            "A second bet and one finger is a *double*. It gets one card, sideways, and both bets settle alike.",
            "doubled_hand",
            point=spots(MAIN, "double"),
            mistakes=("double_mishandled",),
            topics=("double_or_split",),
        ),
        Show(
            "An equal bet and two fingers is a *split*. Finish one hand before the next, and settle each alone.",
            "split_hands",
            point=HAND,
            mistakes=tuple(f"hand_{number}_miscalled" for number in range(2, 5)),
        ),
        Show(
            "Here a split hand may be doubled too. {hand}.", "split_and_double", when=_where("double_after_split")
        ),
        Try("hand_signals", "double_or_split"),
        Try("settle_seat", "split_hands"),
        show_drill(
            "A line drawn behind the bet is a *surrender*, where the placard offers it. You take half the bet.",
            "insurance_and_surrender",
            "half_on_a_surrender",
            "surrender_mishandled",
        ),
        Show(
            "Take half, and leave half. {why}",
            "surrender",
            point=spots(MAIN),
            topics=("surrender_signal",),
            when=_where("surrender"),
        ),
        Try("insurance_and_surrender", "half_on_a_surrender"),
        show_drill(
            "Refuse what the placard bars. Doubles, splits and surrenders are always on two cards only.",
            "hand_signals",
            "play_not_allowed",
            "barred_play_allowed",
        ),
        Try("hand_signals", "play_not_allowed"),
    ),
)

_PAYING = Lesson(
    "paying",
    "Paying a blackjack",
    "3 to 2 and 6 to 5, on any stack.",
    (
        Show(
            "An ace and a card that counts ten, as the first two cards, is a *blackjack*. Here it pays "
            "{odds[main][blackjack]}.",
            "blackjack",
            point=spots(MAIN),
            mistakes=("blackjack_missed", "blackjack_at_wrong_odds"),
        ),
        Show("A 21 of three cards is no blackjack. {why}", "drawn_21", mistakes=("blackjack_imagined",)),
        Show("Nor is a 21 after a split. It is an ordinary 21.", "twenty_one_after_a_split", point=HAND),
        show_drill(
            "3 to 2 is the bet and half again. Match the stack, then add half of it.",
            "pay_blackjack",
            "three_to_two_on_tens",
        ),
        Try("pay_blackjack", "three_to_two_on_tens", helped=True),
        show_drill(
            "An odd $5 wins $7.50, so you need a pink chip. Learn by heart: 15 wins 22.50, and 25 wins 37.50.",
            "pay_blackjack",
            "three_to_two_on_fives",
        ),
        Try("pay_blackjack", "three_to_two_on_fives"),
        show_drill(
            "Break a mixed stack down by colour. Work out each colour, highest first, and add them up.",
            "pay_blackjack",
            "three_to_two_on_odd_dollars",
            "arithmetic",
        ),
        Try("pay_blackjack", "three_to_two_on_odd_dollars"),
        show_drill(
            "At 6 to 5, each $5 wins $6. So $25 wins $30, and $100 wins $120.",
            "pay_blackjack",
            "six_to_five_on_fives",
        ),
        Try("pay_blackjack", "six_to_five_on_fives"),
        show_drill(
            "Odd dollars do not divide by five, so each house has a policy for them. {question}.",
            "pay_blackjack",
            "six_to_five_on_odd_dollars",
            "rounding",
        ),
        Try("pay_blackjack", "six_to_five_on_odd_dollars"),
    ),
)

_INSURANCE = Lesson(
    "insurance",
    "The peek and insurance",
    "What you do when you might have blackjack.",
    (
        show_drill(
            "With a 2 to 9 showing you cannot have blackjack. Go to the first player.",
            "dealers_hand",
            "small_card_up",
        ),
        show_drill(
            "With a ten or a face card showing, *peek* at the hole card before anyone plays.",
            "dealers_hand",
            "ten_up",
            "up_card_miscalled",
        ),
        Show("Your blackjack ends the round, and beats every other hand. {why}", "dealer_blackjack"),
        Show(
            "A player's blackjack pushes with it. {why}",
            "both_have_blackjack",
            mistakes=("blackjack_tie_mishandled",),
        ),
        show_drill(
            "With an ace showing, first offer *insurance*. Then close it, and peek.", "dealers_hand", "ace_up"
        ),
        Try("dealers_hand", "ace_up", helped=True),
        show_drill(
            "A player may insure for half the bet, or for less.", "insurance_and_surrender", "most_insurance"
        ),
        Try("insurance_and_surrender", "most_insurance"),
        Show(
            "If you have blackjack, take the main bet and pay the insurance 2 to 1: here, {paid[insurance]}.",
            "insurance_wins",
            point=spots(INSURANCE),
            mistakes=("insurance_mispaid",),
            topics=("paying_insurance",),
        ),
        Show(
            "If you do not, take the insurance at once. The hand is then played as usual.",
            "insurance_loses",
            point=spots(INSURANCE),
            mistakes=("insurance_not_taken",),
        ),
        Try("settle_seat", "insurance_wins"),
        Show(
            "Against your ace, a blackjack may take even money. Pay it 1 to 1 before you peek, whatever you hold.",
            "even_money",
            point=spots(MAIN),
            mistakes=("even_money_missed",),
            when=_where("even_money"),
        ),
        Try("settle_seat", "even_money", when=_where("even_money")),
    ),
)

_SIDE_BETS = Lesson(
    "side-bets",
    "Perfect Pairs and 21+3",
    "Two bets on the first cards, settled before anyone plays.",
    (
        Show(
            "A *side bet* rides on the first cards alone. Settle each one as soon as the cards are dealt. "
            "Some win on a *pair*, and some on a *straight*, a *flush*, a *straight flush* or *three of a kind*.",
            Example("higher_total", bets={_PAIRS: 0.5, _POKER: 0.5}),
            "dealt",
            spots(_PAIRS, _POKER),
            mistakes=("side_bet_missed",),
        ),
        _side_bet("One red card and one black make a mixed pair. {reason[perfect_pairs]}", _PAIRS, "mixed_pair"),
        _side_bet(
            "Two suits of one colour pay more. {reason[perfect_pairs]}",
            _PAIRS,
            "coloured_pair",
            "pair_colour_misread",
        ),
        _side_bet("The very same card twice is a perfect pair. {reason[perfect_pairs]}", _PAIRS, "perfect_pair"),
        _side_bet(
            "Two cards that count ten are no pair unless they match in rank.",
            _PAIRS,
            "tens_that_are_no_pair",
            "pair_imagined",
        ),
        Try("settle_seat", "coloured_pair", when=offering(_PAIRS)),
        _side_bet(
            "21+3 adds your up card to the player's two. Three of one suit are a flush.", _POKER, "up_card_flush"
        ),
        _side_bet("Three ranks in a row are a straight. An ace may be high or low.", _POKER, "up_card_straight"),
        _side_bet(
            "An ace cannot be both: king, ace, two is no straight.", _POKER, "king_ace_two", "straight_imagined"
        ),
        _side_bet("Three of one rank pay more. {reason[twenty_one_plus_three]}", _POKER, "up_card_trips"),
        _side_bet(
            "Only the best line is paid. {reason[twenty_one_plus_three]}",
            _POKER,
            "up_card_straight_flush",
            "best_line_missed",
        ),
        _side_bet(
            "The very same card three times pays the most. {reason[twenty_one_plus_three]}", _POKER, "suited_trips"
        ),
        Try("settle_seat", "up_card_straight", when=offering(_POKER)),
        pay_lines,
    ),
)


def _shoe_events(game: HouseGame, rules: Rules) -> Iterator[LessonStep]:
    for count, (topic, event) in enumerate(EVENTS.items(), 1):
        first = "Call the floor. " if event.irregular else ""
        yield show_drill(f"{event.seen}. {first}{event.rule}", "shoe_rulings", topic, "shoe_ruling_wrong")
        if count % 3 == 0:
            yield Try("shoe_rulings", topic, helped=count == 3)


_THE_SHOE = Lesson(
    "shoe",
    "The shoe",
    "The cut card, the burn, and cards that go astray.",
    (
        Show(
            "The cards come from a *shoe*, which lasts many rounds. A *cut card* lies well short of its back. "
            "To *burn* a card is to put it in the tray unplayed, as a *discard*.",
            _WON,
            "bets",
            SHUFFLER,
        ),
        _shoe_events,
    ),
)

LESSONS = (
    CARDS,
    _TOTALS,
    _OWN_HAND,
    _SIGNALS,
    _PAYING,
    _INSURANCE,
    _SIDE_BETS,
    _THE_SHOE,
    dealing_lesson("doubled_hand"),
    IRREGULARITIES,
)
