import pytest

from casino_trainer.engine.table_rules import House
from casino_trainer.engine.views import TablePart
from casino_trainer.games import house_games
from casino_trainer.log.verify import verify
from casino_trainer.training.dealing.dealer_moves import DealerMove
from casino_trainer.training.flow.question_flow import Stage
from tests.deal_kit import deal_by_mouse, keys_for_move, next_round
from tests.ui_kit import answer_rightly, type_keys


@pytest.fixture
def deal(window, state):
    def deal(game="double-draw", **likes):
        state.prefer(game=game, whole_rounds=True, **likes)
        state.seat(state.log.add_trainee("Ana"))
        window.open("table")
        return window.current.runner

    return deal


@pytest.mark.parametrize("game", house_games(), ids=lambda game: game.id)
def test_a_round_is_dealt_by_keys_and_another_by_mouse_and_both_verify(deal, window, state, game):
    runner = deal(game.id, guided=False, seats=3)
    flow = runner.flow
    for move in next_round(window, flow):
        type_keys(window, keys_for_move(flow.sheet, move))
    type_keys(window, "\n")
    deal_by_mouse(runner, next_round(window, flow))
    assert (flow.sitting.tally.answers, flow.sitting.tally.right) == (2, 2)
    assert "rounds an hour" in flow.score()
    assert verify(state.log) == (2, [])


def test_commission_is_marked_and_collected_by_keys_and_by_mouse(deal, window, state, monkeypatch):
    monkeypatch.setattr("casino_trainer.games.baccarat.rules._COUPS_A_STAY", 1)
    state.log.set_house(House(marks_commission=True, irregular_one_in=0))
    runner, made = deal("baccarat", guided=False, seats=3), {"keys": set(), "mouse": set()}
    while not all({"mark", "collect"} <= names for names in made.values()):
        moves, way = next_round(window, runner.flow), "mouse" if "collect" in made["keys"] else "keys"
        if way == "mouse":
            deal_by_mouse(runner, moves)
        else:
            for move in moves:
                type_keys(window, keys_for_move(runner.flow.sheet, move))
            type_keys(window, "\n")
        made[way] |= {move.name for move in moves}
    tally = runner.flow.sitting.tally
    assert verify(state.log) == (tally.right, [])


def test_a_mistake_stops_the_clock_is_explained_and_stays_on_the_record_if_the_trainee_leaves(deal, window, state):
    state.log.set_house(House(irregular_one_in=0))
    flow = deal().flow
    next_round(window, flow)
    type_keys(window, "D")
    assert "close the betting" in flow.display().explanation.why
    assert not flow.on_the_clock
    type_keys(window, "\nN")
    assert flow.on_the_clock
    type_keys(window, "\x1b")
    (slip,) = flow.sitting.tally.slips
    mistakes = state.log.attempt(slip.answer_id).verdict.mistakes
    assert [mistake.kind for mistake in mistakes] == ["betting_not_closed", "round_unfinished"]


def test_leaving_a_faultless_round_marks_nothing(deal, window):
    flow = deal().flow
    type_keys(window, keys_for_move(flow.sheet, next_round(window, flow)[0]) + "\x1b")
    assert flow.sitting.tally.answers == 0


def deal_up_to(window, flow, wanted):
    """Deal rightly, round after round, and stop before the first move that is wanted."""
    while True:
        for move in next_round(window, flow):
            if wanted(move):
                return move
            type_keys(window, keys_for_move(flow.sheet, move))
        type_keys(window, "\n")


def test_a_wrong_award_is_shown_beside_what_was_due_in_words_and_in_chips(deal, window):
    flow = deal("four-card-poker", mix="rare").flow
    move = deal_up_to(window, flow, lambda move: move.name == "ante_bonus" and isinstance(move.value, int))
    type_keys(window, keys_for_move(flow.sheet, move._replace(value=move.value + 3_00)))
    shown = flow.display()
    (spot,) = (spot for spot in shown.tabletop.view.seats[move.seat].spots if spot.name == "ante_bonus")
    assert (spot.paid, spot.due) == (move.value + 3_00, move.value)
    assert shown.heading.text == "✗ Money. You overpaid $3."
    assert (shown.boxes[0].tone, "yours: Pay $" in shown.boxes[0].caption) == ("wrong", True)
    assert not flow.last.text


def test_a_missed_card_too_many_is_pointed_out_in_the_dealers_hand(deal, window, state):
    state.log.set_house(House(irregular_one_in=1))
    flow = deal("blackjack", seats=1).flow
    deal_up_to(
        window, flow, lambda move: move.verb == "floor" and flow.question.detail["irregularity"].get("extra")
    )
    flow.sheet.make(DealerMove("close"))
    assert flow.display().tabletop.view.highlights == (TablePart("zone"),)


def test_where_amounts_are_hidden_no_player_says_what_was_bet(deal, window):
    flow = deal("caribbean-stud", show_amounts=False).flow
    deal_up_to(window, flow, lambda move: move.verb == "open")
    assert {seat.status for seat in flow.display().tabletop.view.seats} - {"Folded"} == {"Raise"}


@pytest.mark.parametrize("guided", [True, False])
def test_quick_settling_goes_round_twice_where_losers_are_taken_first(window, state, guided):
    state.log.set_house(House(losers_first=True))
    state.prefer(game="three-card-poker", guided=guided)
    state.seat(state.log.add_trainee("Ana"))
    window.open("table")
    asked = [answer_rightly(window, window.current.runner) for _ in range(24)]
    assert {"take", "pay"} <= {question.sweep for question in asked}
    assert window.current.runner.sitting.tally.right == 24
    assert verify(state.log) == (24, [])


def test_in_a_test_a_wrong_payout_lies_as_it_was_made_and_does_not_show_the_right_one(deal, window):
    flow = deal().flow
    move = deal_up_to(window, flow, lambda move: move.verb == "settle" and isinstance(move.value, int))
    flow.sheet.corrects = False
    type_keys(window, keys_for_move(flow.sheet, move._replace(value=move.value + 3_00)))
    spots = flow.display().tabletop.view.seats[move.seat].spots
    assert [(spot.paid, spot.due) for spot in spots if spot.name == move.name] == [(move.value + 3_00, None)]


def test_the_next_round_is_dealt_ahead_and_dropped_if_the_game_is_changed(deal, window):
    flow = deal(seats=1).flow
    moves = next_round(window, flow)
    type_keys(window, "D\n")
    for move in moves:
        type_keys(window, keys_for_move(flow.sheet, move))
    type_keys(window, "\n")
    flow.time_up()
    assert (flow.stage, flow.sitting.exercise_over) == (Stage.EXPLAINING, True)
    window.current.controls.picker.select(house_games()[1])
    assert flow.offered[0].deal.game is house_games()[1]


def test_each_act_and_each_fault_is_announced(deal, window, state, monkeypatch):
    state.log.set_house(House(irregular_one_in=0))
    runner, said = deal(guided=True), []
    next_round(window, runner.flow)
    monkeypatch.setattr("casino_trainer.ui.sitting.runner.announce", lambda _, text: said.append(text))
    type_keys(window, "D\nN")
    fault, again, following = said
    assert fault.startswith("Omissions You left something out")
    assert ("close the betting" in again.lower(), following.startswith("Deal")) == (True, True)
