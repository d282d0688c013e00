import pytest

from casino_trainer.core.cards import DECK
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import IllegalActionError, InputError
from casino_trainer.engine.game import play_out
from casino_trainer.games import find_game
from casino_trainer.games.pot.opponents import act
from casino_trainer.games.pot.session import Session
from casino_trainer.shuffler import Shuffler

ACES, KINGS, QUEENS = "As Ad 9c 6h 2d", "Ks Kd 8c 5h 3d", "Qs Qd 7c 4h 2c"


def test_pot_odds_leave_out_what_a_short_stack_cannot_win(deal):
    hand = deal("texas-holdem", "", "", "", stacks=[10_00, 100_00, 100_00]).play("raise:50")
    assert hand.round.pot_odds == (1_00 + 2_00 + 10_00, 9_00)
    assert hand.play("call").round.pot_odds == (62_00, 48_00)


def test_the_felt_says_which_draw_it_is_and_keeps_each_seat_s_draws(deal):
    hand = deal("badugi", "", "").play("call check").throw(2).throw(0).play("check check").throw(1)
    assert hand.round.view().legend.startswith("Draw 2 of 3")
    view = hand.throw(0).play("bet").round.view()
    assert view.legend.startswith("After draw 2 of 3")
    assert view.placard[0] == ("Cards drawn", (("Seat 1", "2 · 1"), ("Seat 2", "pat · pat")))


def test_fixed_limit_stops_at_a_bet_and_four_raises(deal):
    hand = deal("five-card-draw", "", "").refuses("bet:3", r"must be \$2").refuses("fold", "only check or bet")
    hand.play("bet raise raise raise raise").refuses("raise", "capped").refuses("check", "bet to call")
    deal("five-card-draw", "", "", options={"raises": 0}).play("bet" + " raise" * 12)


def test_a_pot_limit_raise_may_be_the_pot_after_calling(deal):
    hand = deal("five-card-draw", "", "", "", options={"limit": "pot"})
    assert hand.round.turn.moves[-1].amounts == range(2_00, 3_01, 1_00)
    hand.play("bet:3").refuses("raise:13", r"from \$6 to \$12").refuses("raise", r"from \$6").play("raise:12")


def test_a_no_limit_raise_is_at_least_the_last_and_a_short_all_in_does_not_reopen(deal):
    hand = deal("five-card-draw", ACES, KINGS, QUEENS, stacks=[100_00, 100_00, 16_00], options={"limit": "no"})
    hand.play("bet:10").refuses("raise:19", r"from \$20 to \$99").play("call raise:15")
    assert hand.refuses("raise:30", "does not reopen").round.to_call == 5_00


def test_all_ins_cut_side_pots_and_an_uncalled_bet_goes_back(deal):
    hand = deal("five-card-draw", ACES, KINGS, QUEENS, stacks=[10_00, 30_00, 100_00], options={"limit": "no"})
    hand.play("check check bet:99 call call")
    view = hand.round.view()
    assert ([pot.amount for pot in view.pots], view.seats[2].stack) == ([30_00, 40_00], 70_00)
    assert hand.play("draw draw draw").net == [20, 10, -30]


def test_a_draw_names_only_cards_that_are_held_and_each_once(deal):
    hand = deal("five-card-draw", ACES, KINGS).play("check check")
    hand.refuses("draw:Ks", "not in the hand").refuses("draw:AsAs", "twice").refuses("draw:4", "no amount")
    hand.play("draw draw check check").refuses("check", "over")


def test_a_reshuffle_takes_earlier_discards_and_holds_out_those_being_replaced(deal):
    hand = deal("five-card-draw", *[""] * 8).play("bet fold" + " call" * 6).throw(5).throw(5)
    own = hand.round.table.seats[hand.seat].hand
    [event] = hand.throw(5).round.reshuffles
    assert (event.seat, event.wanted, event.stub, event.held[0].cards) == (3, 5, 2, own)
    assert [(thrown.seat, thrown.what) for thrown in event.included] == [
        (1, "folded hand"),
        (0, "discards"),
        (2, "discards"),
    ]


@pytest.mark.parametrize(
    ("stakes", "cause"),
    [({"stacks": [5_00]}, "seats 2 to 8"), ({"stacks": [5_00, 0]}, "no chips"), ({"stacks": [5_00, 1.5]}, "whole"),
     ({"stacks": [5_00, 5_50]}, "smallest chip"), ({"button": 2}, "button"), ({"dealt_in": [1]}, "two seats"),
     ({"options": {"limit": "spread"}}, "Choose from"), ({"options": {"mystery": True}}, "Unknown house option"),
     ({"options": {"raises": False}}, "Choose from"), ({"buton": 0}, "Did you mean 'button'"),
     ({"names": ["Ann", ""]}, "name")],
)  # fmt: skip
def test_bad_stakes_are_refused_with_the_cause(stakes, cause):
    with pytest.raises(InputError, match=cause):
        find_game("archie").start({"stacks": [5_00, 5_00], **stakes}, Shuffler(DECK))


def test_a_session_carries_pots_to_those_who_stayed_and_moves_the_button():
    chance = Chance(4)
    session, replays = Session(find_game("trips-to-win"), 5, chance), 0
    for _ in range(60):
        round_, button = session.deal(), session.button
        with pytest.raises(IllegalActionError):
            session.finish(round_)
        dealt_in = round_.table.stakes.dealt_in
        assert round_.table.pot == session.carry + 1_00 * len(dealt_in)
        assert session.carry or len(dealt_in) == 5
        replays += len(dealt_in) < 5
        session.finish(play_out(round_, lambda round_: act(round_, chance)))
        assert session.button != button
        assert sum(session.net) + session.carry == 0
    assert replays


def test_a_session_keeps_the_flips_ledger_on_the_placard():
    chance = Chance(5)
    session = Session(find_game("flips-low"), 2, chance, names=["Ann", "Bo"])
    for _ in range(7):
        session.finish(round_ := play_out(session.deal(), lambda round_: act(round_, chance)))
    assert sum(session.points) >= 7
    assert round_.view().placard[-1].rows == tuple(zip(["Ann", "Bo"], map(str, session.points), strict=True))
