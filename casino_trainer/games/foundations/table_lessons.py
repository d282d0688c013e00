"""The order of a round, and calling the floor, at a table that is no game in particular."""

from casino_trainer.core.cards import parse_cards
from casino_trainer.core.chance import Chance
from casino_trainer.core.money import dollars
from casino_trainer.engine.house import irregularities as kinds
from casino_trainer.engine.house.approvals import tax_threshold
from casino_trainer.engine.lesson import SHUFFLER, Lesson, Picture, Poser, Show, Try, spots
from casino_trainer.engine.quiz import Ask, Problem
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import TAKEN, SeatView, Spot, TablePart, TableView, face_down, seat_name
from casino_trainer.engine.wagers import Call

_HANDS = tuple(map(parse_cards, ("Ks Kd 7c 7h 2s", "9d 6c 4s Jh 2d", "Qh 8s 5d 3c Td")))
_BET = Spot("bet", "Bet", 10_00)
_ACTS = {"close": ("No more bets", "N"), "deal": ("Deal", "D"), "clear": ("Clear cards", "M")}
_SEATS = {str(seat): (seat_name(seat), str(seat + 1)) for seat in range(len(_HANDS))}
_FIRST_STEPS = {"carry_on": ("Carry on", "N"), "floor": ("Call the floor", "C")}


def _table(*seats: SeatView, floor_says: str = "") -> TableView:
    named = (seat._replace(name=seat_name(place)) for place, seat in enumerate(seats))
    return TableView("A round", seats=tuple(named), stub=37, floor_says=floor_says)


_BETTING = SeatView("", spots=(_BET,))
_DEALT = _BETTING._replace(cards=face_down(_HANDS[0]))
_FOLDED = SeatView("", spots=(_BET._replace(amount=0),), status="Folded", out=True)
_WON = SeatView("", _HANDS[0], (_BET._replace(paid=_BET.amount),), "Wins")
_LOST = SeatView("", _HANDS[2], (_BET._replace(note=TAKEN),), "Loses")
_CLEARED = _WON._replace(cards=(), status="")
_SHORT = _DEALT._replace(cards=_DEALT.cards[1:])
_CAPPED = _WON._replace(spots=(_BET._replace(amount=35_00),), status="Adds a chip")


def _seats(*seats: SeatView, floor_says: str = "") -> Picture:
    return lambda rules: _table(*seats, floor_says=floor_says)


def _first_seat(rules: Rules) -> int:
    return len(_HANDS) - 1 if rules.house.settle_from_right else 0


def _one_open(rules: Rules) -> TableView:
    seats = [_WON if seat == _first_seat(rules) else _DEALT for seat in range(len(_HANDS))]
    return _table(*seats)._replace(highlights=(TablePart("seat", _first_seat(rules)),))


def _problem(heading: str, view: TableView, choices: dict[str, tuple[str, str]], right: str, why: str) -> Problem:
    labels, keys = ({name: choice[part] for name, choice in choices.items()} for part in (0, 1))
    call = Call("act", "You", tuple(choices), labels=labels, keys=keys)
    return Problem(heading, view, (Ask("act", "You", right, call),), (why,), "")


def _asking(heading: str, view: TableView, choices: dict[str, tuple[str, str]], right: str, why: str) -> Poser:
    return lambda rules, chance: _problem(heading, view, choices, right, why)


def _which_seat(rules: Rules, chance: Chance) -> Problem:
    why = f"Settle from your {'right' if rules.house.settle_from_right else 'left'}."
    return _problem("Which seat do you settle first?", _table(*[_DEALT] * 3), _SEATS, str(_first_seat(rules)), why)


def _misdeal(rules: Rules) -> TableView:
    return _table(_DEALT, _SHORT, _DEALT, floor_says=kinds.ruling_on(kinds.COUNT, rules.house).words)


def _big_win(winner: SeatView, *others: SeatView) -> Picture:
    def picture(rules: Rules) -> TableView:
        wins = winner._replace(spots=(_BET,), status=f"Wins {dollars(rules.house.floor_call or 0)}")
        return _table(wins, *others, floor_says="Approved. Pay it.")

    return picture


def _approvals(big_win: Picture, in_order: SeatView) -> tuple[Show, ...]:
    return (
        Show(
            "Call before you pay a big win, too. Here that is {floor_call} or more to one seat.",
            big_win,
            when=lambda rules: bool(rules.house.floor_call),
            mistakes=("floor_not_called", "floor_not_needed"),
        ),
        Show(
            "The floor may ask about a tax form. One is due when a single bet wins {tax_from} or more, the "
            "figure for {tax_year}, and that is also at least 300 times the bet.",
            big_win,
            when=lambda rules: bool(rules.house.floor_call and tax_threshold(rules.house)),
            mistakes=("tax_form_miscalled",),
        ),
        Show(
            "When all is in order, carry on. A needless call holds up the whole table.",
            _seats(*[in_order] * 3),
            mistakes=("needless_stop", "false_alarm"),
        ),
    )


def _dispute(paid: SeatView, *others: SeatView) -> Try:
    return Try(
        _asking(
            "You have paid, and a player objects. What do you do?",
            _table(paid._replace(says="That's not right!"), *others),
            _FIRST_STEPS,
            "floor",
            "A dealer never settles a dispute alone.",
        )
    )


ROUND = Lesson(
    "foundations/round",
    "The order of a round",
    "Bets, cards, decisions, payouts, and a clear table.",
    (
        Show(
            "Every *round* goes in one order, and it starts with the bets. "
            "Check them all, then say “No more bets”.",
            _seats(*[_BETTING] * 3),
            point=spots("bet"),
            mistakes=("betting_not_closed",),
        ),
        Show(
            "Then deal, starting from your left. The cards come from the *shuffler*.",
            _seats(*[_DEALT] * 3),
            point=SHUFFLER,
        ),
        Show(
            "The players decide what to do. One who *folds* gives up: take the bet, and clear the cards.",
            _seats(_DEALT, _FOLDED, _DEALT),
            point=(TablePart("seat", 1),),
            mistakes=("fold_mishandled",),
        ),
        Show(
            "Settle one seat at a time, from your {settle_from}. Turn the cards over, say what they make, and only "
            "then touch the chips.",
            _one_open,
            mistakes=("out_of_order", "hand_not_called", "bet_missed", "not_answered"),
        ),
        Show(
            "Last, clear the cards into the *tray*, with the other *discards*. "
            "They stay until the bets are settled, so that anyone can "
            "check you.",
            _seats(_CLEARED, _FOLDED, _FOLDED._replace(status="")),
            point=(TablePart("tray"),),
            mistakes=("cards_not_cleared", "round_unfinished"),
        ),
        Try(
            _asking(
                "The bets are down. What comes next?",
                _table(*[_BETTING] * 3),
                _ACTS,
                "close",
                "Close the betting before any card is dealt.",
            ),
            helped=True,
        ),
        Try(
            _asking(
                "You have said “No more bets”. What comes next?",
                _table(*[_BETTING] * 3),
                _ACTS,
                "deal",
                "With the betting closed, deal.",
            )
        ),
        Try(_which_seat),
        Try(
            _asking(
                "Every bet is settled. What comes next?",
                _table(_WON, _FOLDED, _LOST),
                _ACTS,
                "clear",
                "Cards are cleared last.",
            )
        ),
    ),
)

FLOOR = Lesson(
    "foundations/floor",
    "Calling the floor",
    "When anything is wrong: stop, touch nothing, and call.",
    (
        Show(
            "You are never alone: the *floor* is your supervisor. "
            "Calling is part of the job, and no sign of failure.",
            _seats(*[_DEALT] * 3, floor_says="Call me if anything looks wrong."),
            point=(TablePart("floor"),),
        ),
        Show(
            "Seat 2 has four cards, and the others have five. That is a *misdeal*. Stop, leave everything where it "
            "is, and call.",
            _seats(_DEALT, _SHORT, _DEALT),
            point=(TablePart("hand", 1),),
        ),
        Show(
            "The floor makes the ruling, and you carry it out. Here, that is to *void* what was dealt.",
            _misdeal,
            mistakes=("wrong_call", "ruling_miscalled"),
        ),
        Try(
            _asking(
                "Seat 3 has a card too few. What do you do?",
                _table(_DEALT, _DEALT, _SHORT),
                _FIRST_STEPS,
                "floor",
                "Never mend a misdeal yourself.",
            ),
            helped=True,
        ),
        Show(
            "Adding to a bet that has won is *capping*. Pay nothing, accuse nobody, and call.",
            _seats(_CAPPED, _FOLDED, _LOST),
            point=(TablePart("spot", 0),),
        ),
        *_approvals(_big_win(_WON, _FOLDED, _LOST), _DEALT),
        Try(
            _asking(
                "Everyone should have five cards. What do you do?",
                _table(*[_DEALT] * 3),
                _FIRST_STEPS,
                "carry_on",
                "Every seat has five cards.",
            )
        ),
        _dispute(_WON, _FOLDED, _LOST),
    ),
)

_GROWN = _CAPPED._replace(cards=())

LAYOUT_FLOOR = Lesson(
    "foundations/floor-without-cards",
    "Calling the floor",
    "When anything is wrong: stop, touch nothing, and call.",
    (
        Show(
            "You are never alone: the *floor* is your supervisor. Whatever goes wrong, stop, leave the chips where "
            "they are, and call.",
            _seats(*[_BETTING] * 3, floor_says="Call me if anything looks wrong."),
            point=(TablePart("floor"),),
        ),
        Show(
            "Every *round* starts with the bets. Check them all, then say “No more bets”. None may change now.",
            _seats(*[_BETTING] * 3),
            point=spots("bet"),
            mistakes=("betting_not_closed",),
        ),
        Show(
            "Adding to a bet that has won is *capping*. Pay nothing, accuse nobody, and call.",
            _seats(_GROWN, _BETTING, _BETTING),
            point=(TablePart("spot", 0),),
        ),
        Show(
            "The floor makes the ruling, and you carry it out.",
            _seats(_GROWN, _BETTING, _BETTING, floor_says=kinds.ruling_on(kinds.CAPPED, Rules().house).words),
            mistakes=("wrong_call", "ruling_miscalled"),
        ),
        Try(
            _asking(
                "Seat 3 has won, and adds a chip. What do you do?",
                _table(_BETTING, _BETTING, _GROWN),
                _FIRST_STEPS,
                "floor",
                "Never pay a bet that has grown.",
            ),
            helped=True,
        ),
        *_approvals(_big_win(*[_BETTING] * 3), _BETTING),
        Try(
            _asking(
                "Every bet is as it was, and no win is large. What do you do?",
                _table(*[_BETTING] * 3),
                _FIRST_STEPS,
                "carry_on",
                "Nothing is wrong.",
            )
        ),
        _dispute(_BETTING._replace(spots=_WON.spots), _BETTING, _BETTING),
    ),
)
