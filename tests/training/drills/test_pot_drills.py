import re

import pytest

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.engine.game import Action, Transcript
from casino_trainer.engine.table_rules import House, Rules
from casino_trainer.games import find_game
from casino_trainer.games.pot.catalogue import POT_GAMES
from casino_trainer.log.store import Log
from casino_trainer.log.verify import verify
from casino_trainer.training.drills.pot import POT_SKILLS
from casino_trainer.training.drills.pot.last_draw import LastDraw
from casino_trainer.training.drills.pot.pot_limit import PotLimitRaise
from casino_trainer.training.drills.pot.pot_money import CutPots, MatchPot, SplitPot
from casino_trainer.training.drills.pot.push_pot import PickWinners, PushPot
from casino_trainer.training.drills.pot.qualify import Qualify
from casino_trainer.training.drills.pot.recorded_hands import showdown_questions
from casino_trainer.training.drills.pot.reshuffle import ReshuffleCall
from casino_trainer.training.drills.pot.who_acts import WhoActs
from casino_trainer.training.exams import set_exam
from casino_trainer.training.question import Attempt, Deal, Request


def asked(skill, game, *seats, **line):
    """Each seat is a hand, or a hand with its fields."""
    seats = [{"in": 1000, **({"hand": seat} if isinstance(seat, str) else seat)} for seat in seats]
    names = [f"Seat {number}" for number in range(1, len(seats) + 1)]
    return skill(Deal(find_game(game), Rules()), {"line": {"seats": seats, **line}, "names": names})


def marked(question, **changes):
    verdict = question.grade({**question.key(), **changes})
    return [mistake.kind for mistake in verdict.mistakes], verdict.overpaid, verdict.underpaid


def posed(skill, game, topic=None, seed=1):
    game = find_game(game) if isinstance(game, str) else game
    return skill.pose(Request(game, Rules(), Chance(seed), Players(), topic))[0]


@pytest.mark.parametrize(
    ("game", "winner", "loser", "board", "topic", "kind"),
    [
        ("five-card-draw", "Ks Kd 9c 7h 4s", "Kh Kc 9d 7s 3s", "", "kicker", "kicker_missed"),
        ("five-card-draw", "2s 3d 4c 5h 6s", "Ah 2c 3h 4d 5s", "", "lowest_straight", "low_straight_as_ace_high"),
        ("five-card-draw", "9s 9d 4c 5h 6s", "Qh Kc Ah 2d 3s", "", "wrapped_straight", "straight_wrapped"),
        ("joker-draw", "9s 9d 4c 4h 6s", "Kh Kc Jo 2d 3s", "", "joker", "joker_fully_wild"),
        ("outhouse", "2s 2d 4c 5h 9s", "Ah Jh 9h 7h 3h", "", "flush_does_not_count", "flush_counted"),
        ("deuce-to-seven", "9s 7d 4c 3h 2s", "7h 6c 5h 4d 3s", "", "straight_or_flush_for_low",
         "straight_or_flush_missed"),
        ("deuce-to-seven", "Ts 8d 4c 3h 2s", "Ah 7c 4h 3d 2d", "", "ace_for_low", "ace_played_low"),
        ("deuce-to-seven", "Ah 5c 4h 3d 2d", "2s 2c 4c 3h 6s", "", "ace_for_low", "ace_five_as_a_straight"),
        ("ace-to-five", "6s 5s 4s 3s 2s", "7h 5c 4h 3d 2d", "", "straight_or_flush_for_low",
         "straight_or_flush_held_against"),
        ("ace-to-five", "7s 6d 5c 3h 2s", "8h 4c 3d 2d Ad", "", "low_from_the_top", "low_read_from_the_bottom"),
        ("california-lowball", "Jo As 3c 4h 7s", "8h 5c 4d 3d 2d", "", "joker", "joker_paired"),
        ("three-card-drop", "4s 5d 6c", "Ah Jh 9h", "", "straight_against_flush", "flush_over_straight"),
        ("omaha", "9s 9d 4c 5d", "Ah Jc Tc 2d", "2h 7h 8h Kh 3s", "hole_card_rule", "hole_cards_miscounted"),
        ("badugi", "Ks Qd Jc Th", "As 2s 3d 4c", "", "suit_repeated", "repeated_suit_missed"),
        ("badugi", "Ks Qd Jc Th", "2h 2s 3d 4c", "", "pair_in_a_low", "pair_missed"),
        ("fifty-two", "9s 9d 4c 5d 6s", "Ah Jh 8h 3h Tc", "2h Kd", "hole_card_rule", "hole_cards_miscounted"),
    ],
)  # fmt: skip
def test_picking_the_loser_is_traced_to_its_misreading(game, winner, loser, board, topic, kind):
    question = asked(PickWinners, game, winner, loser, board=board)
    ((way, right),) = question.key().items()
    assert (right, question.topic, marked(question, **{way: ["1"]})[0]) == (["0"], topic, [kind])


def test_suits_never_break_a_tie():
    question = asked(PickWinners, "five-card-draw", "Ks Kd 9c 7h 4s", "Kh Kc 9d 7s 4c")
    assert (question.topic, marked(question, high=["0"])[0]) == ("tie", ["tie_missed"])


def test_a_half_may_have_no_winner():
    question = asked(PushPot, "archie", "Ks Kd 9c 7h 4s", "9h 5c 4d 3s 2c")
    assert question.key() == {"high": ["0"], "low": [], "seat0": 2000, "seat1": 0}
    assert marked(question, low=["1"], seat0=1000, seat1=1000) == (["qualifier_missed"], 1000, 1000)


def test_declarations_decide_who_can_win():
    hands = ("As 2d 3c 4h 5s", "Kh Kc Kd 9s 9c", "8h 7c 4d 3s 2c")
    seats = ({"hand": hand, "declare": way} for hand, way in zip(hands, ("both", "high", "low"), strict=True))
    question = asked(PickWinners, "draw-and-roll", *seats)
    assert question.key() == {"high": ["1"], "low": ["2"]}
    assert (question.topic, marked(question, low=["0"])[0]) == ("both_ways_fails", ["both_ways_missed"])


@pytest.mark.parametrize(
    ("amounts", "result"),
    [
        ((1700, 800, 800), ([], 0, 0)),
        ((1600, 900, 800), (["odd_chip"], 100, 100)),
        ((1100, 1100, 1100), (["split_evenly"], 600, 600)),
        ((1700, 800, 900), (["arithmetic"], 100, 0)),
    ],
)
def test_a_quartered_pot_with_an_odd_chip(amounts, result):
    question = asked(SplitPot, "open-draw", "Ks Kd Kc 7h 4s", "8h 5c 4d 3s 2c", "8d 5d 4c 3h 2s", carry=300)
    assert question.topic == "quarters_with_an_odd_chip"
    assert marked(question, **dict(zip(question.key(), amounts, strict=True))) == result


SIDE_POT = ({"hand": "As Ad Ac 7h 4s", "in": 400}, "Kh Kc 9d 7s 3s", "Qh Qc 9c 7d 3d", {"in": 700, "folded": True})


def test_a_short_stack_wins_only_the_main_pot():
    question = asked(PushPot, "five-card-draw", *SIDE_POT)
    assert question.key() == {"high": ["0"], "seat0": 1600, "seat1": 1500, "seat2": 0}
    assert marked(question, seat0=3100, seat1=0) == (["side_pot_mispushed"], 1500, 1500)


@pytest.mark.parametrize(
    ("pots", "kinds"),
    [
        ((1600, 1500), []),
        ((1200, 1200), ["dead_money_left_out"]),
        ((1900, 1200), ["dead_money_all_in_main_pot"]),
        ((1600, 900), ["folded_money_opened_a_pot"]),
        ((1500, 1600), ["pot_miscut"]),
    ],
)
def test_cutting_the_pots(pots, kinds):
    assert marked(asked(CutPots, "five-card-draw", *SIDE_POT), pot0=pots[0], pot1=pots[1])[0] == kinds


def test_a_miscut_pot_is_shown_cut_into_piles_with_the_sums():
    question = asked(CutPots, "five-card-draw", *SIDE_POT)
    view = question.explained(question.view())
    piles = [[spot.amount for spot in seat.spots] for seat in view.seats]
    assert piles == [[400], [400, 600], [400, 600], [400, 300]]
    assert [(pot.label, pot.amount) for pot in view.pots] == [("Main pot", 1600), ("Side pot 1", 1500)]
    assert list(question.working()) == ["Main pot: 4 × $4 = $16.", "Side pot 1: 2 × $6 + $3 = $15."]


def test_an_omaha_showdown_lifts_the_two_cards_that_play_and_cuts_the_halves():
    question = asked(PushPot, "omaha-high-low", "Ah Kh Qs Js", "Ad 2c Tc 9d", board="3h 7h 8h Kd 9s", carry=100)
    view = question.explained(question.view())
    assert [[mark.lifted for mark in seat.marks] for seat in view.seats] == [[True, True, False, False]] * 2
    assert view.seats[0].status == "A flush, ace high / no low"
    assert [(pot.label, pot.amount) for pot in view.pots] == [("High half", 1100), ("Low half", 1000)]
    assert list(question.working()) == ["High half: $11 to Seat 1.", "Low half: $10 to Seat 2."]


def test_in_hold_em_the_board_may_play():
    question = asked(PickWinners, "texas-holdem", "As Ad", "2c 3d", board="9h Th Jc Qd 8s")
    assert (question.topic, question.key()) == ("board_plays", {"high": ["0", "1"]})


@pytest.mark.parametrize("game", ["five-card-draw", "outhouse", "forty-two"])
def test_the_high_low_option_is_drilled(game):
    assert set(posed(PickWinners, game, "played_high_low").key()) == {"high", "low"}
    assert len(posed(SplitPot, game).showdown.pots[0].awards) == 2


@pytest.mark.parametrize(
    ("actions", "most", "slips"),
    [
        ((), 700, {500: "call_left_out", 600: "other_bets_left_out"}),
        ((Action("raise", (), 700),), 2300, {1700: "call_left_out", 2400: "own_chips_counted_twice"}),
    ],
)
def test_the_size_of_a_pot_limit_raise(actions, most, slips):
    game = find_game("omaha")
    played = Transcript(game.id, {"stacks": [100_00] * 3}, posed(PushPot, game).deal.transcript.cards, actions)
    question = PotLimitRaise(Deal(game, Rules(), played), {})
    assert question.key() == {"total": most}
    assert {amount: marked(question, total=amount)[0][0] for amount in slips} == slips


@pytest.mark.parametrize("game", POT_GAMES, ids=lambda game: game.id)
def test_the_working_is_short_enough_to_read_at_full_size_and_never_says_left(game):
    for skill in POT_SKILLS:
        if skill.suits(game) and skill is not LastDraw:
            question = posed(skill, game)
            working = list(question.working())
            assert sum(-(-len(line) // 50) for line in working) <= 6, (skill.skill, working)
            assert not re.search("'s left|(to|on) the left|its left", " ".join([*working, *game.rules_card()]))


def test_a_loser_matches_up_to_the_cap():
    question = asked(MatchPot, "three-card-drop", "4s 5d 6c", "Ah Jh 9h", "Ks Kd 2c", cap=2500)
    assert question.key() == {"high": ["0"], "seat0": 0, "seat1": 2500, "seat2": 2500, "total": 5000}
    assert marked(question, seat1=3000, total=5500) == (["cap_missed"], 0, 500)


def test_a_lone_player_who_ties_the_ghost_matches_the_pot():
    question = asked(MatchPot, "three-card-drop-ghost", "Ks 9d 2c", {"folded": True}, ghost="Kd 9c 2h")
    assert question.key() == {"high": ["ghost"], "seat0": 2000, "total": 4000}
    assert marked(question, high=["0"])[0] == ["ghost_misread"]


@pytest.mark.parametrize(
    ("game", "hand", "detail", "key"),
    [
        ("jacks-or-better", "Ts Td Ac Kh Qs", {"passed": 0}, {"open": "no"}),
        ("progressive-jackpots", "Qs Qd 4c 3h 2s", {"passed": 1}, {"open": "yes"}),
        ("progressive-jackpots", "Qs Qd 4c 3h 2s", {"passed": 2}, {"open": "no"}),
        ("bobtail", "5s 6d 7c 8h Ks", {"passed": 0}, {"open": "yes"}),
        ("bobtail", "As Kd Qc Jh 3s", {"passed": 0}, {"open": "no"}),
        ("archie", "8s 7d 6c 5h 4s", {}, {"high": "yes", "low": "yes"}),
        ("archie", "8s 8d 3c 2h As", {}, {"high": "no", "low": "no"}),
    ],
)
def test_qualifiers_and_openers(game, hand, detail, key):
    assert Qualify(Deal(find_game(game), Rules()), {"hand": hand, **detail}).key() == key


def after(*kinds, stacks=(5000, 5000, 5000)):
    game = find_game("deuce-to-seven-triple-draw")
    cards = posed(PushPot, game).deal.transcript.cards
    played = Transcript(game.id, {"stacks": list(stacks), "button": 2}, cards, tuple(map(Action, kinds)))
    return WhoActs(Deal(game, Rules(), played), {})


def test_who_acts_and_what_a_call_costs():
    assert (after().topic, after().key()) == ("first_to_act", {"seat": "2", "call": 200})
    assert (after("raise").topic, after("raise").key()) == ("call_after_a_raise", {"seat": "0", "call": 300})
    assert marked(after("raise"), call=400)[0] == ["money_in_front_missed"]
    assert marked(after("raise"), seat="1")[0] == ["out_of_turn"]
    short = after("raise", stacks=(300, 5000, 5000))
    assert (short.key()["call"], marked(short, call=300)[0]) == (200, ["all_in_missed"])


@pytest.mark.parametrize("game", ["five-card-draw", "deuce-to-seven-triple-draw", "flips-low"])
def test_only_the_discards_of_those_still_waiting_stay_out_of_a_reshuffle(game):
    question = posed(ReshuffleCall, game)
    every = [option.value for option in question.prompts[0].options]
    waiting = {str(n + 1) for n, seat in enumerate(question.view().seats) if seat.status.startswith("Waits")}
    assert set(every) - set(question.key()["shuffled"]) == waiting != set()
    assert marked(question, shuffled=every)[0] == ["own_discards_shuffled"]
    assert marked(question, shuffled=[])[0] == ["dead_cards_left_out"]


def test_each_drill_suits_only_the_games_in_which_it_arises():
    def suited(skill):
        return {game.id for game in POT_GAMES if skill.suits(game)}

    everything, flips = {game.id for game in POT_GAMES}, {"flips-low", "flips-high"}
    flop_games = {"texas-holdem", "omaha", "omaha-high-low"}
    assert suited(PushPot) == suited(PickWinners) == everything
    assert suited(CutPots) == suited(WhoActs) == everything - flips
    assert suited(MatchPot) == {"three-card-drop", "three-card-drop-short", "three-card-drop-ghost"}
    assert suited(SplitPot) > {"archie", "oma-draw", "dog-leg", "omaha-high-low", "forty-two", "outhouse"}
    assert everything - suited(ReshuffleCall) == {"outhouse", "forty-two", *flop_games, *suited(MatchPot)}
    assert len(suited(Qualify)) == 7
    assert not PushPot.suits(find_game("double-draw"))


@pytest.mark.parametrize("game", POT_GAMES, ids=lambda game: game.id)
def test_nothing_on_the_felt_gives_a_showdown_away(game):
    question = posed(PushPot, game)
    for view in (question.view(), *(frame.view for frame in question.lead_in(None))):
        assert not any(spot.paid for seat in view.seats for spot in seat.spots)
    assert all(seat.stack is None for seat in question.view().seats)
    assert "Points" not in [panel.heading for panel in question.view().placard]


def test_an_exam_can_mix_pot_games():
    games = [(find_game(game), None) for game in ("archie", "flips-low")]
    exam = set_exam(
        "Poker room",
        games,
        House(),
        Chance(1),
        Players(),
        length=12,
        mix={"table": 2, "cut_pots": 1},
        same_deals=True,
    )
    assert [part[1:] for part in exam.parts] == [("push_pot", 4), ("push_pot", 4), ("cut_pots", 4)]
    assert len(exam.deals) == 12


def history(tmp_path, stacks, *actions):
    blinds = [1, 2, *[0] * (len(stacks) - 2)]
    (path := tmp_path / "hand.phh").write_text(
        f"variant = 'N2L1D'\nantes = {[0] * len(stacks)}\nblinds_or_straddles = {blinds}\nmin_bet = 2\n"
        f"starting_stacks = {stacks}\nactions = {list(actions)}\n"
    )
    return path


DEALT = ("d dh p1 7h5c4c3d2c", "d dh p2 8h5d4d3c2d", "d dh p3 9h5h4h3s2s")


def test_a_real_hand_s_showdown_is_logged_and_regraded_without_its_file(tmp_path):
    play = ("p3 cbr 50", "p1 cc", "p2 cc", "p1 sd", "p2 sd", "p3 sd", "p2 cc", "p3 cc")
    path = history(tmp_path, [20, 100, 100], *DEALT, *play, *(f"{dealt[5:7]} sm {dealt[8:]}" for dealt in DEALT))
    cut, push = showdown_questions(path)
    path.unlink()
    assert cut.key() == {"pot0": 60_00, "pot1": 60_00}
    assert push.key() == {"low": ["0"], "seat0": 60_00, "seat1": 60_00, "seat2": 0}
    with Log.open(tmp_path / "log.db") as log:
        sitting = log.start_sitting(log.add_trainee("Ada").id, "drill", 0)
        for question, answer in ((cut, cut.key()), (push, {**push.key(), "low": ["1"]})):
            stored = log.record(sitting, Attempt(question, answer, question.grade(answer), 900, "typed", 1))
            assert log.attempt(stored).verdict == question.grade(answer)
        assert verify(log) == (2, [])


def test_a_ten_handed_history_is_fitted_to_the_felt(tmp_path):
    dealt = (*DEALT, *(f"d dh p{seat} ??????????" for seat in range(4, 11)))
    play = ("p3 cc", *(f"p{seat} f" for seat in range(4, 11)), "p1 f", "p2 cc", "p2 sd", "p3 sd", "p2 cc", "p3 cc")
    (push,) = showdown_questions(
        history(tmp_path, [100] * 10, *dealt, *play, "p2 sm 8h5d4d3c2d", "p3 sm 9h5h4h3s2s")
    )
    assert [seat.name for seat in push.view().seats] == ["p2", "p3"]
    assert push.key() == {"low": ["0"], "seat0": 5_00, "seat1": 0}


def test_a_hand_with_no_showdown_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"hand\.phh: .* no showdown"):
        showdown_questions(history(tmp_path, [20, 100, 100], *DEALT, "p3 f", "p1 f"))
