"""Roulette, for someone who has never dealt."""

from casino_trainer.engine.glossary import Term
from casino_trainer.engine.house.lesson_parts import IRREGULARITIES, pay_lines
from casino_trainer.engine.lesson import Example, Lesson, Picture, Show, Try, offering, show_drill, spots
from casino_trainer.engine.shared_layout.layout_lessons import laid_out, places, routine_lesson
from casino_trainer.engine.views import TablePart
from casino_trainer.games.roulette.numbers import RIVALS
from casino_trainer.games.roulette.rules import GAME

TERMS = (
    Term("layout", "The numbers and boxes that are printed on the felt."),
    Term("zero", "A green number: 0, or 00. It is in no outside bet.", everyday=True),
    Term("marker", "What the dealer stands on the winning number. It is also called the dolly."),
    Term("colour", "One player's own chips, which are good at this table only.", everyday=True),
    Term("inside bet", "A chip on the numbers, or on a line between them."),
    Term("outside bet", "A bet in one of the large boxes, on twelve or eighteen numbers."),
    Term("dozen", "1 to 12, 13 to 24, or 25 to 36."),
    Term("column", "Twelve numbers in a line along the layout, three apart."),
    Term("straight", "A chip inside one number's box."),
    Term("split", "A chip on the line between two numbers."),
    Term("corner", "A chip where four numbers meet."),
    Term("street", "A chip at the end of a row, on its three numbers."),
    Term("six line", "A chip at the end of the line between two rows, on their six numbers."),
    Term("top line", "A chip on 0, 00, 1, 2 and 3."),
    Term("picture", "A common pattern of winning chips, whose total is known by heart."),
    Term("value chip", "A chip from the rack, which has its worth printed on it."),
)


def _chips_on(*bets: str) -> Picture:
    return laid_out(GAME, {"bets": [dict.fromkeys(bets, 5_00)], "chips": [5_00]})


def _place(text: str, *bets: str) -> Show:
    return Show(text, _chips_on(*bets), point=places(*bets), mistakes=("place_misread",))


def _multiples(text: str, kind: str, *mistakes: str) -> Show:
    return show_drill(text, "roulette_multiples", f"{kind}_multiples", *mistakes)


def _picture(text: str, topic: str, *mistakes: str) -> Show:
    return show_drill(text, "roulette_pictures", topic, *mistakes)


def _conversion(text: str, topic: str, *mistakes: str) -> Show:
    return show_drill(text, "roulette_conversions", topic, *mistakes)


_TWO_PLAYERS = laid_out(
    GAME,
    {
        "bets": [{"17": 2_00, "17-20": 1_00, "8-9-11-12": 3_00, "red": 10_00}, {"26": 10_00, "dozen1": 15_00}],
        "chips": [1_00, 5_00],
    },
)

_OUTSIDE = Lesson(
    "outside",
    "The wheel and the outside bets",
    "Whose chips are whose, and the bets in the large boxes.",
    (
        Show(
            "Players bet on where a ball will land. They all put their chips on one *layout*, which has a box for "
            "each number on the wheel.",
            _TWO_PLAYERS,
            point=(TablePart("wheel"),),
        ),
        Show(
            "Each player has a *colour* of their own. What one chip is worth is beside their name. Here, a stack "
            "shows its colour's initial and its count: B3 is three blue chips.",
            _TWO_PLAYERS,
            point=(TablePart("seat"),),
        ),
        Show(
            "A chip among the numbers is an *inside bet*. One in a large box around them is an *outside bet*.",
            _TWO_PLAYERS,
            point=spots("red", "dozen1"),
        ),
        Show(
            "Six outside bets have eighteen numbers each. They are red and black, odd and even, and low and high, "
            "and they pay {odds[outside][even_money]}.",
            _chips_on("black", "low"),
            point=places(*RIVALS["colour"], *RIVALS["parity"], *RIVALS["half"]),
            topics=("even_money_winner",),
        ),
        Show(
            "A *dozen* or a *column* has twelve numbers. A dozen pays {odds[outside][dozen]}, and a column "
            "{odds[outside][column]}.",
            _chips_on("dozen2", "column3"),
            point=places(*RIVALS["dozen"], *RIVALS["column"]),
            topics=("dozen_or_column",),
            mistakes=("twelve_paid_even",),
        ),
        Show(
            "When the ball lands, call it and put the *marker* on its number. {hand}.",
            "even_money_winner",
            "open",
            (TablePart("marker"),),
        ),
        Show(
            "Each number wins five outside bets. Know which without looking.",
            Example("outside_of_a_low_number", skill="roulette_outside"),
            mistakes=("outside_misread", *(f"{name}_miscalled" for name in RIVALS)),
        ),
        Try("roulette_outside", "outside_of_a_low_number", helped=True),
        Try("roulette_outside", "outside_of_a_high_number"),
        Show("Pay each outside bet beside itself. {why}", "dozen_or_column"),
        Try("settle_seat", "even_money_winner", helped=True),
        Try("settle_seat", "dozen_or_column"),
        Show("A *zero* is not even, low, red or black. {why}", "zero_and_the_outside", mistakes=("zero_misread",)),
        Try("settle_seat", "zero_and_the_outside"),
    ),
)

_INSIDE = Lesson(
    "inside",
    "Where the inside chips lie",
    "A chip's place says which numbers it has, and what it pays.",
    (
        _place("A *straight* lies inside one box. It pays {odds[inside][straight]}.", "17", "5"),
        _place("A *split* lies on the line between two numbers. It pays {odds[inside][split]}.", "17-20", "4-5"),
        _place("A *corner* lies where four numbers meet. It pays {odds[inside][corner]}.", "16-17-19-20"),
        _place(
            "A *street* lies at the players' end of a row, and has its three numbers. It pays "
            "{odds[inside][street]}.",
            "16-17-18",
        ),
        _place(
            "A *six line* lies on that edge too, between two rows, and has both. It pays {odds[inside][six_line]}.",
            "16-17-18-19-20-21",
        ),
        Show(
            "The *top line* has both zeros and the first row. It pays {odds[five_numbers][top_line]}.",
            _chips_on("0-00-1-2-3"),
            point=places("0-00-1-2-3"),
            when=offering("five_numbers"),
        ),
        Show(
            "A chip wins if it has the number, however near the others lie. Look at all four sides and corners, "
            "and then at the end of the row.",
            "near_miss",
            "open",
            mistakes=("losing_chip_paid",),
            topics=("losing_bets",),
        ),
        Try("settle_seat", "near_miss", helped=True),
        Show(
            "Work out the win in chips, then in money.",
            "straight_up",
            mistakes=("chips_not_money", "chip_value_misread"),
        ),
        Try("settle_seat", "straight_up", helped=True),
        Show(
            "The winning chips stay on the layout, and are no part of the payout.",
            "splits",
            mistakes=("winning_chips_added",),
        ),
        Try("settle_seat", "corners"),
        Try("settle_seat", "streets"),
        Try("settle_seat", "six_lines"),
        Show(
            "Beside a zero, count the numbers that a chip touches. Two make a split, three a street, and four a "
            "corner.",
            "chips_at_the_zeros",
        ),
        Try("settle_seat", "chips_at_the_zeros"),
    ),
)

_MULTIPLES = Lesson(
    "multiples",
    "The five tables",
    "Each pay, times anything up to twenty chips.",
    (
        pay_lines,
        _multiples(
            "A dealer knows each table up to a full stack. Start with the six line's, the easiest.",
            "six_line",
            "multiple_wrong",
        ),
        _multiples("The corner's is next. Until you know it by heart, use the way shown here.", "corner"),
        Try("roulette_multiples", "corner_multiples", helped=True),
        _multiples("Then the street's.", "street"),
        Try("roulette_multiples", "street_multiples"),
        _multiples("The split's is the hardest. Work from a round number, and take off the rest.", "split"),
        Try("roulette_multiples", "split_multiples"),
        _multiples("For a straight, work with half of the chips. If there is an odd one, add it last.", "straight"),
        Try("roulette_multiples", "straight_multiples"),
    ),
)

_PICTURES = Lesson(
    "pictures",
    "Picture bets",
    "Add up one player's winning chips, a pattern at a time.",
    (
        _picture(
            "All of a player's inside wins are paid as one total. Add them a kind at a time, longest odds first.",
            "small_picture",
            "chip_missed",
        ),
        Try("roulette_pictures", "small_picture", helped=True),
        _picture("The same patterns come up again and again. Learn each *picture* as one number.", "large_picture"),
        Try("roulette_pictures", "large_picture"),
        _picture(
            "When every stack is as high as the others, work out one layer. Then multiply.",
            "picture_in_layers",
            "chips_miscounted",
        ),
        Try("roulette_pictures", "picture_in_layers"),
        _picture("Otherwise peel off the pictures that you know, and add the rest.", "uneven_picture"),
        Try("roulette_pictures", "uneven_picture"),
        Show("At the table, look only at one colour at a time.", "full_picture"),
        Try("settle_seat", "picture_bet"),
    ),
)

_STACKS = Lesson(
    "stacks",
    "From a total to a payout",
    "Full stacks, odd chips, and value chips for a large win.",
    (
        _conversion(
            "A total is passed across in stacks of twenty, with the odd chips on top. Each hundred is five stacks.",
            "total_in_stacks",
            "stacks_miscut",
        ),
        Try("roulette_conversions", "total_in_stacks", helped=True),
        _conversion(
            "Know what a full stack of each colour is worth. Count the stacks at that, and add the odd chips.",
            "total_in_money",
        ),
        Try("roulette_conversions", "total_in_money"),
        _conversion(
            "Part of a large win is paid in *value chips*. Turn that part into colour, and take it off the total.",
            "part_in_value_chips",
            "value_chips_miscounted",
        ),
        Try("roulette_conversions", "part_in_value_chips", helped=True),
        Try("roulette_conversions", "part_in_value_chips"),
    ),
)

_ROUTINE = routine_lesson(
    "picture_bet",
    "Every spin is settled in one order. Mark the number, clear the losers, pay the outside from the columns in, "
    "and then pay each player's inside total.",
)

LESSONS = (_OUTSIDE, _INSIDE, _MULTIPLES, _PICTURES, _STACKS, _ROUTINE, IRREGULARITIES)
