"""Side bets that are left out, lines that look like slips, and a game's rules, in the editor."""

from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import QWidget

from casino_trainer.engine import paytable
from casino_trainer.engine.paytable import PayForm, PayRule
from casino_trainer.games import find_house_game
from casino_trainer.ui.analyzer.draft import Draft
from casino_trainer.ui.analyzer.pay_fields import Lines

GAME = find_house_game("three-card-poker")


@pytest.fixture
def editor(window, state):
    state.prefer(game=GAME.id)
    window.open("analyzer")
    return window.current.open("editor")


def test_a_side_bet_is_left_out_and_brought_back(qtbot, editor):
    editor.lines.offers["six_card"].click()
    qtbot.waitUntil(lambda: not editor.task.running, timeout=120_000)
    assert (editor.edges["main"].value.text(), editor.edges["six_card"].note.text()) == ("3.3730%", "Not offered")
    editor.save.click()
    assert list(paytable.available(GAME.pay_form)[0][-1].sections) == ["ante_bonus", "pair_plus"]
    assert not editor.lines.fields["six_card", "flush"].isEnabled()
    editor.lines.offers["six_card"].click()
    assert editor.draft.table("Again") == paytable.find(GAME.pay_form)


def test_a_line_that_pays_less_than_a_lower_hand_is_marked_but_can_be_saved(editor):
    editor.lines.fields["pair_plus", "straight"].textEdited.emit("2")
    assert editor.lines.faults["pair_plus", "straight"].text().startswith("⚠ Straight pays less than flush")
    assert editor.save.isEnabled()


def test_rules_are_chosen_from_what_the_game_allows(qtbot):
    rules = {"decks": PayRule(6, range(1, 9)), "hit_soft_17": PayRule(False)}
    form = PayForm("shoe", "standard", {"main": ("win", "tie")}, unranked=frozenset({"main"}), rules=rules)
    draft = Draft(form, paytable.from_data({"game": "shoe", "main": {"win": 1, "tie": 8}}, form, "ours"), "Ours")
    qtbot.addWidget(lines := Lines())
    lines.set_game(SimpleNamespace(pay_form=form, section_title=paytable.title), QWidget(lines))
    lines.ruled.connect(draft.rules.__setitem__)
    lines.fill(draft)
    assert ([box.currentText() for box in lines.rules.values()], draft.unsaved) == (["6", "No"], False)
    lines.rules["hit_soft_17"].activated.emit(1)
    assert (draft.table("Ours").rules, draft.unsaved) == ({"decks": 6, "hit_soft_17": True}, True)
    draft.typed["main", "tie"] = ""
    assert list(draft.faults()) == [("main", "tie")]
