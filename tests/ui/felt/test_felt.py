from itertools import combinations, pairwise

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from casino_trainer.engine.views import SeatView, Spot, SpotPlace, TablePart, TableView, lift
from casino_trainer.training.display import MarkedTable
from casino_trainer.ui.felt import bet_art
from casino_trainer.ui.felt.hand_art import lifted_rect
from casino_trainer.ui.felt.parts import Arrangement
from casino_trainer.ui.felt.placard import pages
from casino_trainer.ui.felt.scene import Room
from casino_trainer.ui.felt.seat_layout import PLATE, lay_seats
from casino_trainer.ui.felt.widget import Felt
from tests import felt_scenes as scenes
from tests.ui_kit import click

ROOMS = (Room(1200, 500), Room(1200, 590), Room(1500, 500))
each_scene = pytest.mark.parametrize("scene", scenes.SCENES, ids=lambda make: make.__name__)


@pytest.fixture
def felt(qtbot, state):
    felt = Felt(state)
    qtbot.addWidget(felt)
    felt.resize(1200, 500)
    with qtbot.waitExposed(felt):
        felt.show()
    return felt


@pytest.fixture
def heard(felt):
    heard = []
    felt.part_clicked.connect(heard.append)
    for name in ("seat_clicked", "spot_clicked", "card_clicked", "chip_clicked", "chip_dropped"):
        getattr(felt, name).connect(lambda *values, name=name: heard.append((name, *values)))
    return heard


@pytest.fixture
def drawn(felt, monkeypatch):
    """The columns of chips that a lone pot is drawn with."""

    def columns(spot):
        found = []
        monkeypatch.setattr(bet_art, "draw_stack", lambda painter, base, chips, *_: found.append(chips))
        felt.show_scene(MarkedTable(TableView("", pots=(spot,))))
        felt.grab()
        return found

    return columns


def test_the_chips_that_were_picked_are_the_chips_shown_cut_down_beside_the_bet(drawn):
    bet = (25_00, 5_00, 5_00)
    assert drawn(Spot("bet", "Bet", chips=bet, paid_chips=(2_50,) * 28, due=130_00)) == [
        *(bet, (2_50,) * 20, (2_50,) * 5, (2_50,) * 3),
        *((100_00,), (25_00,), (5_00,)),
    ]


def test_a_stack_is_broken_down_by_colour(drawn):
    spot = Spot("bet", "Bet", chips=(25_00,) * 5 + (5_00,) * 2, broken_down=True)
    assert drawn(spot) == [(25_00,) * 4, (25_00,), (5_00,) * 2]


def test_a_hidden_amount_is_neither_printed_nor_read_out(felt, monkeypatch):
    printed = []
    monkeypatch.setattr(bet_art, "text", lambda painter, rect, words, *_, **__: printed.append(words))
    monkeypatch.setattr(bet_art, "pill", lambda painter, centre, words, *_: printed.append(words))
    spot = Spot("bet", "Bet", 35_00, chips=(25_00, 5_00, 5_00), paid_chips=(5_00,) * 9, show_paid=False)
    for shown in (False, True):
        felt.show_scene(MarkedTable(TableView("", pots=(spot._replace(show_amount=shown, show_paid=shown),))))
        felt.grab()
        for told in (" ".join(printed), felt.accessibleDescription()):
            assert ("$35" in told, "$45" in told) == (shown, shown)


@each_scene
@pytest.mark.parametrize("room", ROOMS)
def test_no_spot_lies_on_another_or_leaves_its_seat(themed, scene, room):
    view = scene().view
    boards = [board.rect for page in pages(room, view.placard) for board in page]
    for seat in lay_seats(room, view):
        assert not any(seat.rect.intersects(board) for board in boards)
        assert all(seat.rect.contains(bet.rect) for bet in seat.bets)
        for one, other in combinations([*seat.bets, *seat.rows], 2):
            assert not one.rect.adjusted(2, 2, -2, -2).intersects(other.rect), (one.part, other.part)


def test_a_layout_puts_each_spot_where_the_game_says():
    seat = lay_seats(ROOMS[0], scenes.baccarat().view)[3]
    player, banker, left, tie, right = seat.bets
    assert player.rect.bottom() == pytest.approx(banker.rect.top())
    assert banker.rect.width() == pytest.approx(3 * tie.rect.width())
    assert left.rect.x() < tie.rect.x() < right.rect.x()
    assert (player.shape, left.shape, tie.shape) == ("band", "circle", "diamond")


def test_every_row_of_a_long_placard_is_on_a_page_and_a_highlight_turns_to_it(felt, heard):
    scene = scenes.baccarat()
    boards = [board for page in pages(ROOMS[0], scene.view.placard) for board in page]
    assert [panel for board in boards for panel in board.panels] == list(scene.view.placard)
    row = TablePart("placard", name="House", row="Maximum bet")
    felt.show_scene(scene._replace(view=scene.view._replace(highlights=(row,))))
    click(felt, felt.point_of_part(row))
    assert heard == [row]
    assert felt.point_of_part(TablePart("placard", name="Side bet 1"))  # the click turned it back


@pytest.mark.parametrize(
    ("part", "also"),
    [
        (TablePart("spot", 1, "hand2"), [("spot_clicked", "hand2")]),
        (TablePart("spot", 3, "pairs"), [("seat_clicked", 3)]),
        (TablePart("hand", 3, "Hand 3", card=2), [("seat_clicked", 3)]),
        (TablePart("hand", 1, "Hand 2", card=0), [("card_clicked", 0)]),
        (TablePart("zone", name="Dealer", card=1), []),
        (TablePart("seat", 4), [("seat_clicked", 4)]),
        (TablePart("chip", chip=25), [("chip_clicked", 25)]),
        (TablePart("shuffler"), []),
        (TablePart("tray"), []),
    ],
)
def test_a_click_says_what_it_hit(felt, heard, part, also):
    felt.show_scene(scenes.blackjack())
    click(felt, felt.point_of_part(part))
    assert heard == [part, *also]


def test_a_covered_table_gives_nothing_away_to_a_click(felt, heard):
    felt.show_scene(scenes.draw_poker())
    felt.cover("Paused")
    click(felt, felt.point_of_part(TablePart("spot", 0, "ante")))
    assert (heard, felt.broken_down) == ([], set())


def test_a_chip_is_dragged_onto_a_bet_and_nowhere_else(felt, heard):
    felt.show_scene(scenes.draw_poker())
    bet, rack = TablePart("spot", 5, "bonus"), felt.point_of("chip", 25_00).toPoint()
    for end in (felt.point_of_part(bet).toPoint(), QPoint(600, 250)):
        QTest.mousePress(felt, Qt.MouseButton.LeftButton, pos=rack)
        QTest.mouseMove(felt, end)
        felt.grab()
        QTest.mouseRelease(felt, Qt.MouseButton.LeftButton, pos=end)
    assert heard == [("chip_dropped", 25_00, bet)]


def test_a_stack_stays_broken_down_until_it_changes_or_is_clicked_again(felt):
    scene, ante = scenes.draw_poker(), TablePart("spot", 0, "ante")
    felt.show_scene(scene)
    for expected in ({ante}, set(), {ante}):
        click(felt, felt.point_of_part(ante))
        assert felt.broken_down == expected
    felt.show_scene(scene._replace(bet="bonus"))
    assert felt.broken_down == {ante}
    felt.break_down()
    assert felt.broken_down == {TablePart("spot", 5, "bonus")}
    felt.show_scene(scene)
    felt.break_down()
    assert len(felt.broken_down) == 4
    felt.show_scene(scene._replace(view=scene.view.with_seat(5, scene.view.seats[0])))
    assert not felt.broken_down


@pytest.mark.parametrize(
    ("wanted", "rings"),
    [
        (TablePart("spot", name="ante"), 7),
        (TablePart("hand", 1), 1),
        (TablePart("hand", 5, card=2), 2),
        (TablePart("placard"), 2),
        (TablePart("placard", name="Bonus"), 1),
        (TablePart("placard", row="Flush"), 1),
        (TablePart("discards", 2), 1),
        (TablePart("rack"), 1),
        (TablePart("zone", name="Board"), 0),
    ],
)
def test_a_highlight_rings_what_it_names_at_the_seat_and_close_up(themed, wanted, rings):
    plain = scenes.draw_poker()
    lit = plain._replace(view=plain.view._replace(highlights=(wanted,)))
    assert len(Arrangement(ROOMS[0], lit).parts) - len(Arrangement(ROOMS[0], plain).parts) == rings


def test_painting_only_what_changed_gives_the_same_picture_as_painting_all(felt, monkeypatch):
    # With one printing on every table, no change of scene repaints the whole.
    same = {"title": "", "legend": "", "placard": (), "shoe": False, "chip_colours": "standard"}
    shown = [scene._replace(view=scene.view._replace(**same)) for scene in (make() for make in scenes.SCENES[:-1])]
    for before, after in pairwise([*shown, shown[0]]):
        felt.show_scene(before)
        QApplication.processEvents()
        picture, stale = felt.grab().toImage(), []
        with monkeypatch.context() as patch:
            patch.setattr(felt, "update", stale.append)
            felt.show_scene(after)
        whole = felt.grab().toImage()
        with QPainter(picture) as painter:
            for rect in stale:
                painter.drawImage(rect, whole, rect)
        assert picture.convertToFormat(QImage.Format.Format_RGB32) == whole.convertToFormat(
            QImage.Format.Format_RGB32
        )


def test_a_screen_reader_is_told_the_marks_and_the_speech(felt):
    felt.show_scene(scenes.mistake())
    for words in ("as A plays", "Q beats J", "paid $70, due $120", "Seat 3: Two, please", "Floor: That is $120"):
        assert words in felt.accessibleDescription()


@pytest.mark.parametrize("spots", [(), (Spot("bet", "Bet", 5_00),)])
def test_a_lifted_card_stays_below_its_seat_s_name(themed, spots):
    cards = scenes.cards("As Ks Qs Js Ts")
    seat = SeatView("Seat 1", cards, spots, marks=lift(cards, range(5)))
    (laid,) = lay_seats(ROOMS[0], TableView("", seats=(seat,)))
    assert laid.rect.top() + PLATE - 2 <= lifted_rect(laid.rows[0], 0).top() + 0.01 < laid.rows[0].rect.top()


def test_a_tall_stack_stays_clear_of_the_name_of_the_spot_behind_it(felt, monkeypatch):
    tops = []

    def measure(painter, base, chips, chip, thickness, colours):
        tops.append(base.y() - chip * (thickness * len(chips) + bet_art.TILT / 2))

    monkeypatch.setattr(bet_art, "draw_stack", measure)
    spots = tuple(Spot(name, name, 189_00) for name in "ab")
    view = TableView(
        "", seats=(SeatView("", scenes.cards("As Ks"), spots),), layout=(SpotPlace("a", 0, 0), SpotPlace("b", 0, 1))
    )
    felt.show_scene(MarkedTable(view))
    felt.grab()
    assert max(tops) >= lay_seats(ROOMS[0], view)[0].bets[1].rect.top()
