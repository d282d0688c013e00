import pytest

from casino_trainer.core.cards import parse_cards, spell
from casino_trainer.engine.views import SeatView, TableView, Zone, face_down
from casino_trainer.engine.wagers import Position
from casino_trainer.games import find_game, rules_for


def explained(game_id, hand, dealer="", board="", *, opened=True):
    game, hand, dealer, board = find_game(game_id), parse_cards(hand), parse_cards(dealer), parse_cards(board)
    zones = tuple(Zone(label, cards) for label, cards in (("Board", board), ("Dealer", dealer)) if cards)
    view = TableView("", seats=(SeatView("", hand if opened else face_down(hand)),), zones=zones)
    position = Position(hand, {"ante": 500, "play": 500}, board=board, dealer=dealer)
    return game.explain_cards(view, 0, position, rules_for(game).pays)


def told(row):
    """A lifted card has a ^, and a dimmed one a dot."""
    words = []
    for card, mark in zip(row.cards, row.marks, strict=True):
        lies = "^" if mark.lifted else "." if mark.dimmed else ""
        words.append(f"{card}{lies}{mark.becomes}{mark.label and f'({mark.label})'}")
    return " ".join(words)


@pytest.mark.parametrize(
    ("hand", "shown"),
    [
        ("7c Ks Jo 3h Kd", "Ks^ Kd^ JoA 7c 3h"),
        ("3d Ah Jo 5c Jo", "5c^ Jo^4 3d^ Jo^2 Ah^"),
        ("2h Ah Jo 9h 7h", "Ah^ Jo^K♥ 9h^ 7h^ 2h^"),
        ("Jo 4s 4d As 9c", "Jo^A As^ 4s^ 4d^ 9c"),
        ("Jo Th Jh Qh Kh", "Jo^A♥ Kh^ Qh^ Jh^ Th^"),
        ("2c 9d Qs 4h 7c", "Qs^ 9d 7c 4h 2c"),
    ],
)
def test_a_hand_is_sorted_and_its_jokers_named(hand, shown):
    assert told(explained("double-draw", hand).seats[0]) == shown


def test_the_kicker_that_decides_is_marked():
    view = explained("three-card-poker", "4d Ks 8h", "9c 2s Kd")
    assert (told(view.seats[0]), told(view.zones[0])) == ("Ks^ 8h^ 4d", "Kd^ 9c^(9 beats 8) 2s")


def test_no_kicker_is_marked_against_a_dealer_who_does_not_qualify():
    assert told(explained("three-card-poker", "4d Js 8h", "9c 2s Jd").zones[0]) == "Jd^ 9c 2s"


def test_of_seven_cards_the_two_that_do_not_play_are_dimmed():
    view = explained("ultimate-texas-holdem", "Qd As", "Ad Jc", "2c 7d Ah 9s 4h")
    rows = [told(row) for row in (view.seats[0], *view.zones)]
    assert rows == ["As^ Qd^(Q beats J)", "Ah^ 9s 7d 4h. 2c.", "Ad^ Jc^"]


def test_a_hand_that_has_not_been_opened_is_not_given_away():
    view = explained("three-card-poker", "4d Ks 8h", "9c 2s Kd", opened=False)
    assert (view.seats[0].cards, view.seats[0].marks) == ((None,) * 3, ())
    assert (spell(view.zones[0].cards), told(view.zones[0])) == ("Kd 9c 2s", "Kd^ 9c 2s")
