"""Craps, for someone who has never dealt."""

from casino_trainer.core.money import Cents
from casino_trainer.engine.glossary import Term
from casino_trainer.engine.house.lesson_parts import IRREGULARITIES, pay_lines
from casino_trainer.engine.lesson import Example, Lesson, Picture, Show, Try, Watch, show_drill, spots
from casino_trainer.engine.shared_layout.layout_lessons import laid_out, places, routine_lesson
from casino_trainer.engine.views import TablePart
from casino_trainer.games.craps.bets import BOX_NUMBERS
from casino_trainer.games.craps.rules import GAME

TERMS = (
    Term("layout", "The numbers and boxes that are printed on the felt."),
    Term("Pass line", "The main bet, which backs the shooter."),
    Term("come-out", "A roll made while the puck is off."),
    Term("point", "The 4, 5, 6, 8, 9 or 10 that a come-out sets. It must be rolled again before a 7."),
    Term("puck", "The disc that stands on the number to be rolled, or shows OFF when there is none."),
    Term("craps", "A roll of 2, 3 or 12.", everyday=True),
    Term("seven out", "A 7 that comes before the point, and ends the shooter's turn."),
    Term("Don't pass", "The opposite of the Pass line, except that a come-out 12 pushes."),
    Term("Field", "A bet that the next roll is not a 5, 6, 7 or 8."),
    Term("flat bet", "An even-money bet that can be backed with odds."),
    Term("true odds", "The ways of rolling a 7, against those of rolling a number."),
    Term("unit", "The least bet that is paid in whole dollars."),
    Term("Come bet", "A Pass line bet that is made while a point is on, and gets a number of its own."),
    Term("Don't come", "A Don't pass bet that is made while a point is on."),
    Term("off and on", "Pay a winning Come bet, and leave it and the equal one behind it where they are."),
    Term("place bet", "A bet that a chosen number comes before a 7, at less than true odds."),
    Term("off", "Not working on this roll: the bet neither wins nor loses.", everyday=True),
    Term("key", "A dealer's shortcut for one bet's payout.", everyday=True),
    Term("press", "Add some of a bet's win to the bet.", everyday=True),
    Term("buy", "A bet that a number comes before a 7, at true odds, for a commission.", everyday=True),
    Term("lay", "A bet that a 7 comes before a number, at true odds, for a commission.", everyday=True),
    Term("proposition", "A bet in the centre of the table."),
    Term(
        "hardway", "A bet that a number comes with both dice alike, before a 7 and before it comes any other way."
    ),
    Term("horn", "Four equal bets in one: on 2, 3, 11 and 12."),
    Term("world", "A horn with a fifth part, on any seven."),
    Term("C & E", "Two equal bets in one: on any craps, and on eleven."),
)


def _table(point: int, **bets: Cents) -> Picture:
    return laid_out(GAME, {"bets": [bets], "point": point})


def _drill(text: str, skill: str, topic: str, *mistakes: str) -> Show:
    return show_drill(text, f"craps_{skill}", topic, *mistakes)


def _with_bet(topic: str, bet: str) -> Example:
    return Example(topic, where=lambda round_: bet in round_.position(0).bets)


_PUCK = (TablePart("marker"),)

_LINE = Lesson(
    "line",
    "The line and the point",
    "The main bet, its opposite, and the Field.",
    (
        Show(
            "Players bet on the total of two dice. You work one end of the *layout*. Each stack shows its amount, "
            "and at a shared table its player's number.",
            _table(0, **{"pass": 10_00}),
        ),
        Show(
            "Look at the *puck* before every roll. While it is off, the next roll is a *come-out*.",
            _table(0, **{"pass": 10_00}),
            point=_PUCK,
        ),
        Show(
            "On a come-out, the *Pass line* wins on 7 or 11. It loses on 2, 3 or 12, which are called *craps*.",
            _table(0, **{"pass": 10_00}),
            point=spots("pass"),
            topics=("come_out_roll",),
            mistakes=("roll_miscalled",),
        ),
        Show(
            "Any other total becomes the *point*. The puck goes on that number, and the bet stays where it is.",
            _table(6, **{"pass": 10_00}),
            point=_PUCK,
        ),
        Show(
            "Now only two totals matter. The point wins the Pass line even money. A 7 loses it: that is a *seven "
            "out*. Either turns the puck off.",
            _table(6, **{"pass": 10_00}),
            point=spots("pass"),
            topics=("flat_bets", "seven_out"),
        ),
        Try("craps_rolls", "roll_on_the_come_out", helped=True),
        Try("craps_rolls", "roll_with_a_point"),
        Show(
            "*Don't pass* is the same bet the other way round. It wins on a come-out 2 or 3, and on a seven out.",
            _table(6, dont_pass=10_00),
            point=spots("dont_pass"),
        ),
        Show(
            "The one exception is a come-out 12. It is barred, so Don't pass pushes.",
            _with_bet("twelve_barred", "dont_pass"),
            mistakes=("twelve_not_barred",),
        ),
        Try("settle_seat", "come_out_roll", helped=True),
        Show(
            "The *Field* lasts one roll, and loses to 5, 6, 7 or 8. The 2 pays {odds[field][two]}, and the 12 "
            "pays {odds[field][twelve]}. The rest pay {odds[field][other_numbers]}.",
            "field_bet",
            mistakes=("field_misread", "field_bonus_missed"),
        ),
        Try("craps_propositions", "field_2_or_12"),
        Try("settle_seat", "field_bet"),
    ),
)

_ODDS = Lesson(
    "odds",
    "Odds behind the line",
    "Taking and laying the true odds, in proper units.",
    (
        Show(
            "Once there is a point, a player may back a *flat bet* with odds. They lie behind it, win and lose "
            "with it, and are paid apart from it.",
            _table(4, **{"pass": 10_00}, pass_odds=30_00),
            point=spots("pass_odds"),
            mistakes=("odds_paid_flat",),
            topics=("odds_taken",),
        ),
        Show(
            "They pay the *true odds*. A 7 comes six ways. The 4 and 10 come three ways, the 5 and 9 four, and "
            "the 6 and 8 five. That makes 2 to 1, 3 to 2 and 6 to 5.",
            _table(4, **{"pass": 10_00}, pass_odds=30_00),
            mistakes=("wrong_numbers_odds", "place_odds_paid"),
        ),
        Show(
            "A *Come bet* is a Pass line bet made after the point is set, and *Don't come* is its opposite. "
            "Each gets a number of its own, and takes odds in the same way.",
            _table(4, come_9=10_00, come_odds_9=20_00),
            point=spots("come_9", "come_odds_9"),
        ),
        _drill("Each payout has a *key*. On the 4 and 10, double the odds.", "odds", "odds_on_4_or_10"),
        _drill("On the 5 and 9, add half.", "odds", "odds_on_5_or_9"),
        Try("craps_odds", "odds_on_5_or_9", helped=True),
        _drill("On the 6 and 8, add a fifth: a dollar for every five.", "odds", "odds_on_6_or_8"),
        Try("craps_odds", "odds_on_6_or_8"),
        Show(
            "A Don't player is the favourite, so lays the odds. That is 1 to 2, 2 to 3 or 5 to 6: always less than "
            "the stake.",
            "odds_laid",
            mistakes=("odds_upside_down",),
        ),
        Try("craps_odds", "odds_laid_against"),
        Show(
            "Craps is paid in whole dollars, rounded down. So each bet has a *unit*: $2 for odds on the 5 and 9, "
            "and $5 on the 6 and 8. Laid, they are $3 and $6.",
            _table(5, **{"pass": 5_00}, pass_odds=5_00),
            point=spots("pass_odds"),
            mistakes=("not_rounded_down", "unit_wrong"),
        ),
        _drill("Odds have a limit, which is {rules[odds_limit]} here.", "units", "full_odds", "odds_limit_wrong"),
        Try("craps_units", "full_odds"),
    ),
)

_COME = Lesson(
    "come",
    "Come bets",
    "Moving them to their numbers, and paying them there.",
    (
        Show(
            "A new Come bet waits in the Come box. The next roll is its own come-out, whatever the line does.",
            _table(8, come=10_00),
            point=spots("come"),
        ),
        Show(
            "In the box, 7 and 11 win a Come bet, and craps loses it. A Don't come bet is the reverse, with the 12 "
            "barred.",
            _with_bet("come_box_decided", "come"),
            mistakes=("come_box_misread",),
        ),
        Show(
            "On any other roll, you move it to that number. Its place in the box says whose it is. It now wins if "
            "the number comes before a 7.",
            _with_bet("come_bet_moves", "come"),
        ),
        Try("craps_come", "new_come_bet", helped=True),
        Show(
            "A Don't come bet goes behind its number, on your side. It wins if the 7 comes first.",
            _table(8, dont_come_5=10_00, come_9=10_00),
            point=spots("dont_come_5"),
        ),
        Try("craps_come", "new_dont_come_bet"),
        Show(
            "If a Come bet wins while an equal one waits, pay it *off and on*. Only the winnings move.",
            "off_and_on",
            mistakes=("come_bet_miscalled",),
        ),
        Try("craps_come", "come_bet_behind_a_winner"),
        Try("settle_seat", "come_box_decided"),
    ),
)

_PLACE = Lesson(
    "place",
    "Place bets and pressing",
    "The three keys, odd amounts, and what is off on the come-out.",
    (
        Show(
            "A *place bet* picks its number at once. It wins each time that number comes, stays up, and loses "
            "to a 7.",
            _table(5, place_6=12_00, place_9=10_00),
            point=places(*(f"place_{number}" for number in BOX_NUMBERS)),
            topics=("place_bet",),
        ),
        _drill(
            "It pays less than true odds. The 6 and 8 pay {odds[place][six_or_eight]}.",
            "place",
            "place_6_or_8",
            "true_odds_on_a_place_bet",
        ),
        Try("craps_place", "place_6_or_8", helped=True),
        _drill("The 5 and 9 pay {odds[place][five_or_nine]}.", "place", "place_5_or_9"),
        _drill("The 4 and 10 pay {odds[place][four_or_ten]}.", "place", "place_4_or_10"),
        Try("craps_place", "place_5_or_9"),
        Try("craps_place", "place_4_or_10"),
        Show(
            "A bet in no proper unit loses its odd cents. Tell the player what to add, before the roll.",
            Example("place_in_odd_units", skill="craps_place"),
            topics=("improper_bet",),
        ),
        Try("craps_units", "proper_unit"),
        _drill(
            "To *press* a bet is to double it out of its win.",
            "pressing",
            "full_press",
            "press_wrong",
            "press_miscalled",
        ),
        Try("craps_pressing", "full_press", helped=True),
        Try("craps_pressing", "press_one_unit"),
        Show(
            "On a come-out, place bets and Come odds are *off*. A place bet stays up. Come odds go back to the "
            "player when their flat bet is decided.",
            "off_on_the_come_out",
            mistakes=("off_bet_worked",),
        ),
        Show(
            "Flat Come bets are never off, and nor is any bet against a number.",
            _table(0, come_9=10_00, dont_come_4=10_00, dont_come_odds_4=20_00),
            point=_PUCK,
            mistakes=("working_bet_left",),
        ),
        Try("settle_seat", "off_on_the_come_out"),
    ),
)

_BUY_AND_LAY = Lesson(
    "buy-and-lay",
    "Buy and lay",
    "True odds, for a commission.",
    (
        Show(
            "A *buy* is a place bet at true odds, for a *commission*. A button on the chips tells them apart. It "
            "is off on a come-out too.",
            _table(6, buy_4=20_00, place_9=10_00),
            point=spots("buy_4"),
            topics=("buy_bet",),
        ),
        _drill(
            "The commission is 5% of the buy, rounded down to a dollar. That is a dollar for each full $20.",
            "buy_and_lay",
            "buy_an_inside_number",
            "commission_wrong",
        ),
        _drill(
            "The felt says when it is due. One that was paid as the bet was made is not taken again. Otherwise it "
            "comes out of the win.",
            "buy_and_lay",
            "buy_4_or_10",
            "commission_missed",
            "commission_taken_twice",
        ),
        Try("craps_buy_and_lay", "buy_4_or_10", helped=True),
        Try("craps_buy_and_lay", "buy_an_inside_number"),
        Show(
            "A *lay* is against a number, and lies behind it. It wins on a 7, and its commission is 5% of what it "
            "wins.",
            "lay_bet",
        ),
        Try("craps_buy_and_lay", "lay_a_number"),
    ),
)

_CENTRE = Lesson(
    "propositions",
    "The centre of the table",
    "Hardways, one-roll bets, and bets made of several.",
    (
        Show(
            "The bets in the centre are *propositions*. A *hardway* needs both dice alike. {why}",
            "hardway",
        ),
        Show(
            "It loses to a 7, or to its number rolled the easy way. {why}",
            "easy_way",
            mistakes=("easy_way_missed",),
        ),
        Try("craps_propositions", "hardway_payout", helped=True),
        Show("All the others last one roll. A winner is paid, and stays up. {why}", "one_roll_bet"),
        Try("craps_propositions", "one_roll_payout"),
        _drill(
            "A *horn* is four equal bets, and only one can win. The whole bet stays up, so the three that lose "
            "come out of the win.",
            "propositions",
            "horn_payout",
            "combination_not_split",
            "losing_parts_not_taken",
        ),
        Try("craps_propositions", "horn_payout", helped=True),
        _drill(
            "An odd amount is split evenly, and rounded down once, at the end.", "propositions", "horn_in_odd_units"
        ),
        _drill("A horn high has five parts, with two on the number named.", "propositions", "horn_high_payout"),
        _drill("A *world* has its fifth part on any seven. A 7 only keeps it up.", "propositions", "world_payout"),
        _drill("*C & E* is half on any craps, and half on eleven.", "propositions", "c_and_e_payout"),
        _drill("Hi-lo is the 2 and the 12. Three-way craps adds the 3.", "propositions", "split_craps_payout"),
        Try("craps_propositions", "c_and_e_payout"),
        Try("settle_seat", "combination_bet"),
        pay_lines,
    ),
)

_ROUTINE = routine_lesson(
    "odds_taken",
    "Every roll is settled in one order. Call it, and take the losers. Pay the line, the Field, the come bets, "
    "the numbers and the centre. Move the puck last.",
    Show(
        "A seven out differs. Take the line and the Field, and pay the Don'ts and the Come box. Only then sweep "
        "the numbers.",
        "seven_out",
        "open",
    ),
    Watch("seven_out", seats=2),
    Try("deal_round", "seven_out", seats=2),
)

LESSONS = (_LINE, _ODDS, _COME, _PLACE, _BUY_AND_LAY, _CENTRE, _ROUTINE, IRREGULARITIES)
