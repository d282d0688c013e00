"""For each game, the rule that sets it apart."""

import pytest

from casino_trainer.core.cards import parse_cards
from casino_trainer.games import find_game

JACKS, TENS, ACES = "Js Jd 8c 4h 2s", "Ts Td 7c 5h 3s", "As Ad 9c 6h 2d"
JUNK = "Kc 9d 7h 4s 2c"
CHECK_DOWN = "check check draw draw check check"


def test_five_card_draw_has_one_draw_between_a_small_and_a_big_bet(deal):
    hand = deal("five-card-draw", JACKS + " Jh 9s 6c", ACES)
    assert hand.labels == ["Check", "Bet $2"]
    assert hand.play("bet call draw:8c4h2s draw").labels == ["Check", "Bet $4"]
    assert hand.play("bet call").net == [7, -7]


def test_jacks_or_better_needs_openers_and_the_opener_leads_after_the_draw(deal):
    hand = deal("jacks-or-better", TENS, JACKS, JUNK).refuses("bet", "pair of jacks or better to open")
    assert hand.play("check bet call").labels == ["Fold", "Call $2", "Raise to $4"]
    assert hand.play("call").seat == 0
    assert hand.play("draw draw draw").seat == 1


def test_a_passed_deal_leaves_the_antes_and_shows_no_hand(deal):
    hand = deal("jacks-or-better", TENS, JACKS).play("check check")
    assert (hand.net, hand.round.carry, hand.showing(1)) == ([-1, -1], 2_00, "?? ?? ?? ?? ??")


def test_an_all_in_player_with_openers_opens(deal):
    hand = deal("jacks-or-better", JACKS, TENS, JUNK, stacks=[1_00, 50_00, 50_00])
    assert hand.play("check check draw draw draw check check").net == [2, -1, -1]


@pytest.mark.parametrize(("passed", "pair"), list(enumerate("JQKAKQJQ")))
def test_progressive_jackpots_climbs_and_falls(deal, passed, pair):
    below = "TJQK"["JQKA".index(pair)]
    hand = deal("progressive-jackpots", f"{below}s {below}d 2c 3c 4d", f"{pair}s {pair}d 2h 3h 4s", redeals=passed)
    hand.refuses("bet", "to open").play("check bet")


def test_progressive_jackpots_may_double_the_limits(deal):
    assert (
        deal("progressive-jackpots", ACES, TENS, redeals=2, options={"doubling": True}).labels[1] == "Open for $8"
    )


@pytest.mark.parametrize(
    ("cards", "opens"),
    [("2h 5h 9h Kh 3c", True), ("2h 3c 4d 5s 9h", True), ("Th Jc Qd Ks 2h", True), ("Jh Qc Kd As 2h", False),
     ("Ah 2c 3d 4s 9h", False), ("5h 6c 8d 9s Kh", False)],
)  # fmt: skip
def test_bobtail_opens_on_a_four_flush_or_an_open_straight(deal, cards, opens):
    assert len(deal("bobtail", cards, "").labels) == 1 + opens


def test_a_bobtail_has_no_showdown_value(deal):
    assert deal("bobtail", "Ah 5h 9h Kh 3c", "2c 2d 7s 8s 4d").play("bet call draw draw check check").net == [-3, 3]


def test_blind_tiger_has_a_dead_ante_an_edge_and_a_straddle(deal):
    hand = deal("blind-tiger", JACKS, TENS, JUNK, ACES)
    assert (hand.seat, hand.labels) == (2, ["Fold", "Call $2", "Raise to $3"])
    assert hand.play("fold").round.to_call == 2_00
    assert hand.play("call call check draw draw draw").labels == ["Check", "Bet $2"]
    assert hand.play("check check check").net == [-2, -2, 0, 4]


def test_blind_tiger_takes_up_to_three_more_blinds(deal):
    hand = deal("blind-tiger", *[""] * 7, options={"more_blinds": True})
    assert hand.showing(2, 2) == ""
    assert (hand.play("blind blind blind").seat, hand.labels) == (5, ["Fold", "Call $16", "Raise to $17"])


def test_shotgun_bets_on_three_cards(deal):
    hand = deal("shotgun", JACKS, TENS)
    assert hand.showing(0, 0) == "Js Jd 8c"
    assert (hand.play("bet call").showing(0, 0), hand.labels) == (JACKS, ["Check", "Bet $2"])


def test_pass_out_allows_no_check(deal):
    hand = deal("pass-out", JUNK, TENS).refuses("check", "no checking")
    assert hand.play("bet call draw draw").refuses("check", "no checking").play("fold").net == [-3, 3]


def test_california_lowball_has_live_antes_an_open_burn_and_no_check_raise(deal):
    hand = deal("california-lowball", "7s 5h 3d Ac Jo", JUNK, "7d 5c 4h 2d Ah", places={"burn": "Ks"})
    assert (hand.seat, hand.labels) == (1, ["Fold", "Open for $2"])
    assert hand.play("bet").round.to_call == 1_00
    assert hand.play("call call").zones == {"Burn": "Ks"}
    hand.play("draw draw draw check check bet").refuses("raise", "checked may not raise")
    assert hand.play("call fold").net == [8, -2, -6]


def test_draw_and_roll_rolls_together_and_declares_before_the_fifth_card(deal):
    hand = deal("draw-and-roll", JACKS, JUNK).play("check check").refuses("draw:8c4h2s", "2 cards")
    assert hand.play("draw draw roll:2s").showing(0, 1) == "?? ?? ?? ?? ??"
    assert hand.play("roll:2c").showing(0, 1) == "?? ?? ?? ?? 2s"
    hand.play("check check").refuses("roll:2s", "already been chosen")
    hand.play("roll:4h roll:4s check check roll:8c roll:7h check check roll:Jd roll:9d check check low")
    assert (hand.showing(0), hand.round.view(1).seats[0].status) == ("?? Jd 8c 4h 2s", "Checks")
    assert hand.play("low").net == [-1, 1]


def test_face_up_draw_hides_nothing_and_has_one_betting_round(deal):
    hand = deal("face-up-draw", TENS + " Th", JACKS)
    assert hand.showing(0) == TENS
    assert hand.play("bet call draw:3s").showing(0) == "Ts Td 7c 5h Th"
    assert hand.play("draw").net == [3, -3]


def test_archie_lets_only_a_qualifier_bet_last_and_replays_among_those_who_stayed(deal):
    hand = deal("archie", "8s 8d Kh 5c 3h", JUNK, ACES).play("bet call fold draw draw")
    hand.refuses("bet", "qualifies").play("check check")
    assert hand.round.sequel() == {"carry": 7_00, "dealt_in": [0, 1]}


def test_jacks_back_takes_a_jack_low_but_not_tens(deal):
    hand = deal("jacks-back", TENS, "Jh 9d 7h 4s 2c").play("check check draw draw").refuses("bet", "qualifies")
    assert hand.play("check bet call").net == [-5, 5]


def test_oma_draw_splits_between_the_draw_hand_and_omaha_and_the_draw_takes_the_odd_chip(deal):
    hand = deal("oma-draw", ACES, "Qh Jh 7s 5d 3c", JUNK, places={"board": "Kh Th 4h 8s 8d"})
    assert hand.play("check check check").zones == {"Board": "Kh Th 4h"}
    assert hand.play("draw draw draw" + " check" * 9).net == [1, 0, -1]


def test_forty_two_turns_the_board_a_card_at_a_time_and_plays_any_five(deal):
    hand = deal("forty-two", "Ah Qh 9h 5h", "Ks Kd 2c 3c", places={"board": "Kh 8d"})
    assert hand.zones == {"Board": "?? ??"}
    assert hand.play("check check").zones == {"Board": "Kh ??"}
    assert hand.play("check check").refuses("draw:AhQh9h", "2 cards").play("draw draw check check").net == [1, -1]


@pytest.mark.parametrize(("game", "net"), [("fifty-two", [-1, 1]), ("five-four-three", [1, -1])])
def test_four_hole_cards_and_one_from_the_board_play_in_5_4_3_but_not_in_52(deal, game, net):
    hand = deal(game, "2s 6s 9s Js 3c", TENS.replace("s", "h").replace("5h", "5d"), places={"board": "Qs 4d"})
    assert hand.play("check check " + CHECK_DOWN).net == net


def test_dog_leg_shows_cards_in_the_order_stacked(deal):
    hand = deal("dog-leg", JACKS, JUNK, options={"declare": True}).play("check check draw draw stack:2s4h")
    assert hand.showing(0, 0) == "Js Jd 8c"
    hand.refuses("stack:2s", "already been chosen").play("stack:Jd stack:8c stack:Kc9d stack:7h stack:4s")
    assert hand.showing(0) == "2s 4h ?? ?? ??"
    assert hand.play("check check").showing(0) == "2s 4h Jd ?? ??"
    assert hand.play("check check check check").showing(0) == "2s 4h Jd 8c ??"
    assert hand.play("both low").net == [-1, 1]


def test_jacks_or_lowball_turns_into_lowball_when_nobody_opens(deal):
    assert deal("jacks-or-lowball", JACKS, JUNK).play("bet call draw draw check check").net == [3, -3]
    assert deal("jacks-or-lowball", JACKS, JUNK).play("check check check bet call draw draw check check").net == [
        -3,
        3,
    ]


def test_pick_em_offers_one_pile_more_than_there_are_players(deal):
    hand = deal("pick-em", "As Ad", "Ks Kd", places={"piles": "2c 3c Kh 4d 5d Ah 6s 7s 9h"}).play("check check")
    assert hand.zones == {"Pile 1": "?? ?? Kh", "Pile 2": "?? ?? Ah", "Pile 3": "?? ?? 9h"}
    hand.play("take_pile_2").refuses("take_pile_2", "cannot take pile 2").play("take_pile_1")
    assert (hand.showing(0, 0), hand.showing(0, 1), hand.zones) == ("As Ad 4d 5d Ah", "?? ?? ?? ?? Ah", {})


def test_open_discard_shows_what_is_thrown(deal):
    hand = deal("open-discard", JACKS, JUNK).play("check check draw:JsJd")
    assert (hand.round.view(1).seats[0].aside.cards, hand.showing(0, 1)) == (parse_cards("Js Jd"), "?? ?? ?? ?? ??")


def test_open_draw_shows_what_is_drawn(deal):
    hand = deal("open-draw", JACKS + " 5d 3d", JUNK).play("check check draw:JsJd")
    assert (hand.round.view(1).seats[0].aside, hand.showing(0, 1)) == (None, "5d 3d ?? ?? ??")
    assert hand.play("draw check check").net == [0, 0]


@pytest.mark.parametrize(("game", "net"), [("ace-to-five", [1, -1]), ("deuce-to-seven", [-1, 1])])
def test_the_wheel_is_best_in_ace_to_five_and_ace_high_in_deuce_to_seven(deal, game, net):
    assert deal(game, "As 2d 3h 4c 5d", JUNK).play(CHECK_DOWN).net == net


@pytest.mark.parametrize(("game", "net"), [("ace-to-five", [12, -12]), ("deuce-to-seven", [-12, 12])])
def test_triple_draw_has_blinds_and_small_small_big_big_bets(deal, game, net):
    hand = deal(f"{game}-triple-draw", "6s 2d 3h 4c 5d", JUNK)
    assert (hand.seat, hand.round.to_call) == (1, 1_00)
    hand.play("call check")
    for bet in ("Bet $2", "Bet $4", "Bet $4"):
        assert (hand.play("draw draw").seat, hand.labels[-1]) == (0, bet)
        hand.play("bet call")
    assert hand.net == net


def test_three_card_triple_draw_is_won_by_three_two_ace(deal):
    hand = deal("three-card-triple-draw", "Ks 2s 3s Qd Jd As", "4d 2d Ah")
    for card in ("Ks", "Qd", "Jd"):
        hand.play(f"check check draw:{card} draw")
    assert hand.play("check check").net == [1, -1]


def test_five_card_triple_draw_takes_four_and_shuffles_discards_in_before_each_draw(deal):
    hand = deal("five-card-triple-draw", JACKS, JUNK).play("check check").refuses("draw:JsJd8c4h2s", "4 cards")
    assert hand.play("draw:JsJd draw:Kc").round.view().tray == 3
    assert (hand.play("check check").round.view().tray, hand.round.view().stub) == (0, 42)


def test_last_one_standing_knocks_out_a_hand_that_does_not_improve(deal):
    hand = deal("last-one-standing", "Kc Qd Jh Ts 2c 3h 2h", ACES, "8s 8d 7c 6d 5s 4s")
    assert hand.seat == 1
    assert hand.play("check " * 9).seat == 2
    hand.refuses("draw", "from 1 to 5").play("draw:5s draw:2c")
    assert [seat.out for seat in hand.round.view().seats] == [False, False, True]
    assert hand.play("bet call").round.view().tray == 0
    assert hand.play("draw:3h").net == [-5, 6, -1]


def test_the_last_player_knocked_out_of_a_side_pot_keeps_it(deal):
    hand = deal("last-one-standing", ACES, "Kc Qd Jh Ts 4c 3h", "8s 8d 7c 6d 5s 4s", stacks=[1_00, 9_00, 9_00])
    assert hand.play("bet call " + "check " * 4 + "draw:4c draw:5s").net == [2, -3, 1]


STRAIGHT, FLUSH, NOTHING = "As 2d 3h", "Kc 9c 4c", "Qd 8s 5h"
DRAWN = "check check check draw draw draw "


def test_three_card_drop_makes_losers_match_and_ends_only_when_one_plays(deal):
    hand = deal("three-card-drop", STRAIGHT, FLUSH, NOTHING, options={"losers_excused": True})
    steps = len(hand.play(DRAWN).round.story)
    assert len(hand.play("play play").round.story) == steps
    assert hand.play("drop").net == [2, -4, -1]
    assert hand.round.sequel() == {"carry": 3_00, "redeals": 1, "excused": [1]}
    assert deal("three-card-drop", STRAIGHT, FLUSH, NOTHING).play(DRAWN + "drop drop play").round.sequel() == {}
    assert deal("three-card-drop", STRAIGHT, FLUSH, NOTHING).play(DRAWN + "drop drop drop").round.carry == 3_00


def test_three_card_drop_may_cap_matches_and_lighten_later_antes(deal):
    options = {"cap": 10_00, "half_re_ante": True, "re_antes": 2}
    hand = deal("three-card-drop", STRAIGHT, FLUSH, NOTHING, carry=30_00, redeals=2, excused=[1], options=options)
    assert hand.play(DRAWN + "play play drop").net == [30.5, -10, -0.5]
    assert deal("three-card-drop", "", "", redeals=3, options=options).round.table.pot == 0


def test_the_short_version_pays_matches_to_the_winner_and_ends(deal):
    hand = deal("three-card-drop-short", STRAIGHT, FLUSH, NOTHING).play(DRAWN + "play play play")
    assert (hand.net, hand.round.sequel()) == ([8, -4, -4], {})


@pytest.mark.parametrize(
    ("ghost", "net", "carry"), [("Kd 9d 3d", 2, 0), ("Kd 9d 4d", -4, 6_00), ("5d 6c 7c", -4, 6_00)]
)
def test_a_lone_player_must_beat_the_ghost(deal, ghost, net, carry):
    hand = deal("three-card-drop-ghost", STRAIGHT, FLUSH, NOTHING, places={"ghost": ghost}).play(DRAWN)
    assert hand.zones == {"Ghost": "?? ?? ??"}
    assert (hand.play("drop play drop").net[1], hand.round.carry, hand.zones) == (net, carry, {"Ghost": ghost})


def test_the_ghost_stays_hidden_when_two_play(deal):
    hand = deal("three-card-drop-ghost", STRAIGHT, FLUSH, NOTHING, places={"ghost": "7s 7d 7c"})
    assert (hand.play(DRAWN + "play play drop").net, hand.zones) == ([2, -4, -1], {"Ghost": "?? ?? ??"})


def test_outhouse_has_three_two_card_pots_and_no_flushes(deal):
    hand = deal("outhouse", "As Ks 2h 5h 9h Qs Qd Jh Ts 9s Kh", "2c 2d 3c 3d 6s Js Jd 7c 4c 4d 8d")
    assert hand.play("bet").round.to_call == 4_00
    hand.play("call check check check check lay:AsKs lay:2c2d")
    assert (hand.seat, [seat.stack for seat in hand.round.view().seats]) == (1, [95_00, 99_00])
    hand.play("bet call check check check check lay:QsQd lay:JsJd")
    assert hand.seat == 0
    hand.play("bet call check check check check lay:Ts9s lay:4c4d")
    assert [result.won for result in hand.round.table.sides] == [(0, 4_00), (4_00, 0), (0, 8_00)]
    assert (hand.showing(0), hand.net) == ("2h 5h 9h Jh Kh", [-13, 13])


def test_spit_in_the_ocean_has_a_common_card_that_is_not_wild(deal):
    hand = deal("spit-in-the-ocean", "As Ad Ac 5h", "7s 7d 9c 9h", places={"board": "7h"})
    assert (hand.zones, hand.play(CHECK_DOWN).net) == ({"Board": "7h"}, [-1, 1])


def test_trips_to_win_carries_two_pair_but_pays_an_uncalled_bet(deal):
    opened = "bet call draw draw "
    assert deal("trips-to-win", "Ks Kd Qs Qd 2h", JACKS).play(opened + "check check").round.carry == 6_00
    assert deal("trips-to-win", ACES, "3s 3d 3c 4h 7h").play(opened + "check check").net == [-3, 3]
    assert deal("trips-to-win", ACES, JACKS).play(opened + "bet fold").net == [3, -3]


@pytest.mark.parametrize(
    ("joker", "rival", "wins"),
    [("Jo As Ad Ac Ah", "Ks Qs Js Ts 9s", True), ("Jo Ks Kd 7c 2h", "3s 3d 4c 4h 8s", False),
     ("Jo 5s 6d 7c 8h", "Ks Kd Kc 2h 3s", True)],
)  # fmt: skip
def test_joker_draw_uses_the_joker_as_an_ace_or_in_a_straight_or_flush(deal, joker, rival, wins):
    assert deal("joker-draw", joker, rival).play(CHECK_DOWN).net[0] == (1 if wins else -1)


@pytest.mark.parametrize(("game", "points"), [("flips-low", (0, 1)), ("flips-high", (1, 0))])
def test_flips_draws_three_times_together_for_a_point(deal, game, points):
    hand = deal(game, JACKS + " Jh", JUNK)
    before = hand.round.view(1)
    assert hand.play("draw:2s").round.view(1) == before
    assert (hand.play("draw " * 5).net, hand.round.showdown.points) == ([0, 0], points)


def test_the_mystery_card_is_taken_with_every_hand_showing(deal):
    hand = deal("flips-low", "7s 5d 4c 3h Kd 2h", "8s 6d 4h 3d 2c", options={"mystery": True}).play("draw " * 6)
    assert hand.showing(1, 0) == "8s 6d 4h 3d 2c"
    hand.refuses("draw:Kd7s", "one card").play("draw:Kd draw")
    assert hand.round.showdown.points == (1, 0)


def test_high_low_is_a_house_option(deal):
    assert deal("five-card-draw", JACKS, JUNK, options={"high_low": True}).play(CHECK_DOWN).net == [0, 0]
    assert "high_low" not in [option.name for option in find_game("joker-draw").options]
