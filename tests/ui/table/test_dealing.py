import pytest

from casino_trainer.engine.table_rules import House
from casino_trainer.engine.views import TablePart
from casino_trainer.games import HOUSE_GAMES
from casino_trainer.log.verify import verify
from casino_trainer.training.flow.question_flow import Stage
from tests.deal_kit import clicks_for_move, keys_for_move, right_moves
from tests.ui_kit import click, click_key, type_keys


@pytest.fixture
def deal(window, state):
    def deal(game="double-draw", **likes):
        state.prefer(game=game, whole_rounds=True, **likes)
        state.seat(state.log.add_trainee("Ana"))
        window.open("table")
        return window.current.runner

    return deal


def next_round(window, flow):
    while flow.stage is not Stage.ANSWERING:
        type_keys(window, "\n")
    return right_moves(flow.question)


@pytest.mark.parametrize("game", HOUSE_GAMES, ids=lambda game: game.id)
def test_a_round_is_dealt_by_keys_and_another_by_mouse_and_both_verify(deal, window, state, game):
    runner = deal(game.id, guided=False, seats=3)
    flow = runner.flow
    for move in next_round(window, flow):
        type_keys(window, keys_for_move(flow.sheet, move))
    type_keys(window, "\n")
    for move in next_round(window, flow):
        for target in clicks_for_move(flow.sheet, move):
            if isinstance(target, TablePart):
                click(runner.felt, runner.felt.point_of_part(target))
            else:
                click_key(runner, target)
    click_key(runner, "Enter")
    assert (flow.sitting.tally.answers, flow.sitting.tally.right) == (2, 2)
    assert "rounds an hour" in flow.score()
    assert verify(state.log) == (2, [])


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
