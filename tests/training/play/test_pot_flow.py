import pytest

from casino_trainer.core.cards import parse_cards
from casino_trainer.core.chance import Chance
from casino_trainer.engine.game import Action
from casino_trainer.games import find_game
from casino_trainer.games.pot.advice import advise
from casino_trainer.games.pot.catalogue import POT_GAMES
from casino_trainer.log.store import Log
from casino_trainer.log.verify import verify
from casino_trainer.training.flow.prompt_sheet import sheet_for
from casino_trainer.training.flow.verdicts import verdict_display
from casino_trainer.training.play.habits import Habits
from casino_trainer.training.play.home_game import HomeGame
from casino_trainer.training.play.pot_flow import PotFlow
from casino_trainer.training.sitting import Sitting
from tests.flow_kit import Onlooker, disk_full

TRIPLE_DRAW = "deuce-to-seven-triple-draw"


@pytest.fixture
def log(home):
    with Log.open(home / "log.db") as log:
        log.add_trainee("Ana")
        yield log


@pytest.fixture
def sit(log):
    def sit(game_id, seats=2, **options):
        home = HomeGame(find_game(game_id), ["Ana"], seats, options, Chance(5))
        return Onlooker(PotFlow(Sitting(log, log.trainees()[0].id, "play"), home, Habits()))

    return sit


def stay_in(seen, until=lambda flow: False):
    """Call everything and stand pat, to the end of the deal or until this holds."""
    home = seen.flow.home
    while home.round.turn and not until(seen.flow):
        seen.press(next(m.key for m in home.turn.moves if m.kind != "fold") if home.turn else "\n")


def last_draw(seen, rank):
    """Make the last draw of this rank, the best first, in this deal or a later one."""
    while not seen.flow.record.at_last_draw:
        stay_in(seen, lambda flow: flow.record.at_last_draw)
        if not seen.flow.home.round.turn:
            seen.press("\n")
    options = advise(seen.flow.home.round).options
    seen.flow.picking.choose(options[rank].discard)
    seen.press("D")
    return options


def test_last_draws_are_graded_logged_with_their_whole_hands_and_regraded_the_same(sit, log):
    seen = sit(TRIPLE_DRAW)
    last_draw(seen, 0)
    stay_in(seen)
    assert seen.shown.last == ("✓ Your last draw was sound.", "right")
    options = last_draw(seen, -1)
    pot = seen.flow.home.round.table.pot
    stay_in(seen)
    assert seen.shown.last.tone == "wrong"
    seen.press("\x1b\n")
    assert seen.measure("Sound last draws") == ("50%", "1 of 2, unaided")
    attempt = log.attempt(seen.recap.slips[0].answer_id)
    assert attempt.verdict.cost == round((options[0].score - options[-1].score) * pot)
    assert attempt.question.deal.played == seen.flow.home.round.transcript()
    shown = verdict_display(attempt, sheet_for(attempt.question), []).tabletop
    assert all(shown.view.seats[shown.seat].cards) and not any(shown.view.seats[1 - shown.seat].cards)
    assert verify(log) == (2, [])


def test_a_bad_draw_is_listed_under_the_number_of_its_deal(sit):
    seen = sit(TRIPLE_DRAW)
    while seen.flow.home.round.turn:
        seen.press(seen.flow.home.turn.moves[0].key if seen.flow.home.turn else "\n")  # folds at the first bet
    seen.press("\n")
    last_draw(seen, -1)
    deal = len(seen.flow.record.hands) + 1
    seen.press("\x1b\n")
    assert (seen.recap.slips[-1].number, seen.flow.sitting.tally.answers < deal) == (deal, True)


def test_a_draw_made_after_the_advice_is_not_played_right(sit, log):
    seen = sit("five-card-draw")
    seen.show_advice = lambda advice, own, take: take(advice.options[0].discard)
    stay_in(seen, lambda flow: flow.record.at_last_draw)
    seen.press("AD")
    stay_in(seen)
    assert log.rows("SELECT correct, mistakes, cost_millicents FROM answer_log") == [(0, "needed_a_hint", 0)]


def test_leaving_after_a_bad_draw_does_not_keep_it_off_the_record(sit, log):
    seen = sit(TRIPLE_DRAW)
    last_draw(seen, -1)
    assert seen.flow.home.round.turn
    seen.flow.close()
    assert (log.rows("SELECT skill, correct FROM answer_log"), verify(log)) == ([("last_draw", 0)], (1, []))


def test_a_draw_that_cannot_be_saved_holds_up_the_next_deal_until_it_is(sit, log, monkeypatch):
    seen = sit(TRIPLE_DRAW)
    last_draw(seen, 0)
    with monkeypatch.context() as full:
        full.setattr(log, "record", disk_full)
        stay_in(seen)
        seen.press("\n")
        assert seen.shown.heading.text.startswith("NOT SAVED") and not seen.flow.home.round.turn
    seen.press("\n")
    assert seen.flow.home.round.turn and verify(log) == (1, [])


def test_a_call_shows_its_pot_odds(sit):
    seen = sit("texas-holdem")
    stay_in(seen, lambda flow: flow.home.turn and flow.home.round.to_call)
    pot, cost = seen.flow.home.round.table.pot, seen.flow.home.round.to_call
    (call,) = (key for key in seen.shown.keys if key.key == "C")
    assert call.caption == f"Pot odds {round(pot / cost, 1):g} to 1: win {cost / (pot + cost):.0%} to break even"


def test_a_sitting_ends_with_every_hand_to_replay_and_then_the_results(sit):
    seen, endings = sit("texas-holdem", 3, limit="fixed"), []
    for _ in range(3):
        stay_in(seen)
        endings.append(seen.shown.tabletop)
        seen.press("\n")
    under_way = seen.flow.home.round.transcript()
    seen.press("\x1b")
    assert (seen.recap, seen.timer) == (None, None)
    assert [box.caption for box in seen.shown.boxes] == ["Deal 1", "Deal 2", "Deal 3"]
    seen.press("↑↑")
    assert not seen.shown.tabletop.view.zones
    seen.press("→" * len(seen.flow.record.hands[0].transcript.actions))
    assert seen.shown.tabletop == endings[0]
    seen.press("FCP")
    assert (seen.flow.replay, seen.flow.home.round.transcript()) == (None, under_way)
    seen.press("\x1b\n")
    assert seen.measure("Deals")[0] == "3"
    assert seen.measure("Deals won")[0] == str(sum(hand.result[0] == "+" for hand in seen.flow.record.hands))
    assert seen.recap.no_slips_heading == "Nothing was graded"


def test_in_flips_each_dealer_calls_high_or_low_on_one_ledger(sit):
    seen, called = sit("flips-low"), []
    home = seen.flow.home
    for _ in range(8):
        stay_in(seen)
        called.append(home.game.id)
        own_call = home.person_calls
        seen.press("H" if own_call else "\n")
        assert home.game.id == "flips-high" or not own_call
    assert set(called[2::2]) == {"flips-low", "flips-high"}
    assert sum(home.session.points) == 8


def test_the_dealer_s_call_can_be_turned_off(sit):
    seen = sit("flips-low", dealers_call=False)
    for _ in range(6):
        stay_in(seen)
        seen.press("H\n")
        assert seen.flow.home.game.id == "flips-low"


def shown_hand(seen):
    return seen.shown.tabletop.view.seats[seen.flow.home.viewer].cards


@pytest.mark.parametrize("game", [game for game in POT_GAMES if game.draws], ids=lambda game: game.id)
def test_a_draw_keeps_the_cards_that_were_marked_to_hold_in_a_sorted_hand(sit, game):
    seen = sit(game.id)
    while not seen.flow.picking.is_draw:
        stay_in(seen, lambda flow: flow.picking.is_draw or flow.picking.most)
        if not seen.flow.picking.is_draw:
            seen.press("1\n" if seen.flow.picking.most else "\n")
    home, dealt = seen.flow.home, shown_hand(seen)
    seen.press("SM")
    hand = shown_hand(seen)
    assert hand == seen.flow.picking.hand == (dealt if game.stacks_hands else game.in_order(dealt))
    seen.press("".join(str(place) for place in range(2, len(hand) + 1)) + "D")
    assert home.round.transcript().actions[-1] == Action("draw", hand[:1])


def test_marked_cards_stay_chosen_when_the_hand_is_sorted_or_the_marks_change_meaning(sit):
    seen = sit(TRIPLE_DRAW)
    stay_in(seen, lambda flow: flow.picking.is_draw)
    thrown = set(shown_hand(seen)[:2])
    for key in ("12", *"SMSM"):
        seen.press(key)
        assert set(seen.flow.picking.cards) == thrown and seen.shown.keys[0].text == "Draw 2"


@pytest.mark.parametrize(
    ("game", "in_order"), [(TRIPLE_DRAW, "As Kd 7c 3h 2s"), ("california-lowball", "Kd 7c 2s As Jo")]
)
def test_an_ace_is_sorted_to_where_it_plays(game, in_order):
    cards = parse_cards(in_order)
    assert find_game(game).in_order(cards[2:] + cards[:2]) == cards
