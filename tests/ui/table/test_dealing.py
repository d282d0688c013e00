import pytest

from casino_trainer.engine.table_rules import House
from casino_trainer.games import HOUSE_GAMES
from casino_trainer.log.verify import verify
from tests.deal_kit import deal_by_mouse, keys_for_move, next_round
from tests.ui_kit import type_keys


@pytest.fixture
def deal(window, state):
    def deal(game="double-draw", **likes):
        state.prefer(game=game, whole_rounds=True, **likes)
        state.seat(state.log.add_trainee("Ana"))
        window.open("table")
        return window.current.runner

    return deal


@pytest.mark.parametrize("game", HOUSE_GAMES, ids=lambda game: game.id)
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
