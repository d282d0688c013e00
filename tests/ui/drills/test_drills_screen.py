import pytest

from casino_trainer.games import all_games, find_game, rules_for
from casino_trainer.training import exams
from casino_trainer.training.flow.question_flow import Stage
from casino_trainer.training.ladder import drills as drills_of
from casino_trainer.training.ladder import levels
from casino_trainer.ui.shell.app_state import PracticeWanted
from casino_trainer.ui.sitting import runner as runner_module
from casino_trainer.ui.sitting.summary import Summary
from tests.ui_dialogs import choose_file
from tests.ui_kit import answer_rightly, click, keys_for, type_keys, wait_for_question

HAND_HISTORY = """
variant = "N2L1D"
antes = [0, 0, 0]
blinds_or_straddles = [5, 10, 0]
min_bet = 10
starting_stacks = [40, 100, 100]
actions = ["d dh p1 7s5d4c3h2s", "d dh p2 8d6c5h3d2c", "d dh p3 9c7h6d4s2d", "p3 cbr 100", "p1 cc", "p2 cc",
           "p1 sd", "p2 sd", "p3 sd", "p3 sm 9c7h6d4s2d", "p1 sm 7s5d4c3h2s", "p2 sm 8d6c5h3d2c"]
"""


@pytest.fixture
def screen(seated):
    seated.state.aim(door="experienced")
    seated.open("drills")
    return seated.current


@pytest.fixture
def exam(state, screen, monkeypatch):
    game = find_game("double-draw")
    tables = [(game, rules_for(game).paytable)]
    exam = exams.set_exam("Final", tables, state.log.house(), state.chance, state.players, length=10, pass_mark=90)
    state.log.add_exam(exam)
    screen.begin()
    monkeypatch.setattr("casino_trainer.ui.drills.practice_host.confirm", lambda *_: True)
    click(screen.menu.tiles[-1])
    return exam


def test_enter_starts_the_next_level(seated, screen):
    type_keys(seated, "\n")
    assert answer_rightly(seated, screen.runner).skill == "name_hand"
    type_keys(seated, "\x1b\n")
    assert "1 of 1 in" in screen.menu.tiles[0].accessibleDescription()


@pytest.mark.parametrize("game", list(all_games()), ids=lambda game: game.id)
def test_every_drill_of_a_game_can_be_answered_by_its_keys(seated, screen, state, game):
    screen.menu.picker.select(game)
    skills = drills_of(game)
    keys = {tile.name: tile.key for tile in screen.menu.tiles}
    for skill in skills:
        type_keys(seated, keys[skill.title])
        assert answer_rightly(seated, screen.runner).skill == skill.skill
        assert screen.runner.sitting.tally.right == 1
        type_keys(seated, "\x1b\n")
    assert len(state.log.history(state.who.id)) == len(skills)


def test_the_mixed_pit_changes_game_each_round(seated, screen):
    screen.menu.mixed.click()
    type_keys(seated, "1")
    games = [answer_rightly(seated, screen.runner).deal.game for _ in range(2)]
    assert games[0] is not games[1]


def test_an_exam_gives_no_hint_and_its_result_at_the_end(seated, screen, state, exam):
    runner = screen.runner
    assert not seated.rail["analyzer"].isEnabled()
    first = wait_for_question(seated, runner)
    type_keys(seated, keys_for(first, {**first.key(), "bonus": 1_00}))
    assert runner.flow.stage is not Stage.EXPLAINING
    assert runner.bar.score.text == "1 of 10 answered"
    while question := wait_for_question(seated, runner):
        type_keys(seated, keys_for(question, question.key()))
    summary = screen.findChild(Summary)
    assert (summary.heading.text(), summary.mistakes.count()) == ("Ana: Final passed", 1)
    assert [past.mode for past in state.log.history(state.who.id)] == ["exam"] * 10
    assert seated.rail["analyzer"].isEnabled()


@pytest.mark.parametrize("sure", [True, False])
def test_closing_the_window_asks_before_abandoning_an_exam(seated, screen, exam, monkeypatch, sure):
    monkeypatch.setattr(runner_module, "confirm", lambda *_: sure)
    runner = screen.runner
    assert seated.close() == sure
    assert (runner.flow.stage is Stage.OVER) == sure


def test_a_real_hand_is_drilled_from_its_file(seated, screen, tmp_path, monkeypatch):
    (tmp_path / "hand.phh").write_text(HAND_HISTORY)
    choose_file(monkeypatch, tmp_path / "hand.phh")
    screen.menu.history_file_wanted.emit()
    runner = screen.runner
    assert [answer_rightly(seated, runner).skill for _ in range(2)] == ["cut_pots", "push_pot"]
    assert (wait_for_question(seated, runner), runner.sitting.tally.right) == (None, 2)


def test_a_wanted_practice_starts_before_any_key_typed_ahead_can_start_another(seated, state):
    state.prefer(game="badugi")
    state.practise.emit(PracticeWanted("double-draw", level=2))
    question = wait_for_question(seated, seated.current.runner)
    assert (question.game.id, question.skill) == ("double-draw", levels(question.game)[1].skill.skill)
