from collections import Counter

from PySide6.QtWidgets import QComboBox

from casino_trainer.games import find_game
from casino_trainer.training.ladder import levels
from tests.ui_kit import answer_rightly, type_keys


def test_a_trainee_dwells_on_one_rule_of_the_house_way(window, state):
    state.seat(state.log.add_trainee("Ana"))
    state.prefer(game="pai-gow-poker")
    window.open("drills")
    window.current.menu.level_chosen.emit(levels(find_game("pai-gow-poker"))[0])
    runner = window.current.runner
    picker = runner.findChild(QComboBox)
    picker.setFocus()
    picker.setCurrentIndex(picker.findData("set_three_pair"))
    picker.activated.emit(picker.currentIndex())
    type_keys(window, "1\n1")  # one card is no front, so Enter does nothing
    topics = Counter(answer_rightly(window, runner).topic for _ in range(9))
    assert topics["set_three_pair"] >= 4
    assert runner.sitting.tally.right == 9
