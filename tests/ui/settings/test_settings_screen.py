from dataclasses import fields

import pytest

from casino_trainer.engine.table_rules import House
from tests.ui_dialogs import answering, press
from tests.ui_kit import click


@pytest.fixture
def edited(seated):
    seated.open("settings")
    seated.current.amounts["table_minimum"].setText("25")
    return seated.current


@pytest.mark.parametrize(
    ("choice", "stays", "saved"), [("Save", False, True), ("Discard", False, False), ("Keep editing", True, False)]
)
@pytest.mark.parametrize("way", ["rail", "trainee", "close"])
def test_unsaved_house_settings_are_never_dropped_silently(seated, state, edited, way, choice, stays, saved):
    leave = {"rail": seated.rail["drills"].click, "trainee": seated.trainee_button.click, "close": seated.close}
    with answering(seated, press(choice)):
        leave[way]()
    assert edited.isVisible() == stays
    assert (state.trainee is None) == (way == "trainee" and not stays)
    assert (state.log.house().table_minimum == 25_00) == saved
    if stays:
        assert seated.rail["settings"].isChecked() and edited.amounts["table_minimum"].text() == "25"


def test_settings_that_cannot_be_saved_stay_on_show(seated, edited):
    edited.amounts["table_minimum"].setText("lots")
    with answering(seated, press("Save")):
        click(seated.rail["drills"])
    assert edited.isVisible() and "Minimum bet" in edited.message.text()


def test_every_house_setting_can_be_chosen_and_the_table_follows(seated, state, edited):
    assert {*edited.amounts, *edited.choices, "rack"} <= {setting.name for setting in fields(House)}
    chosen = {
        "losers_first": True,
        "maximum_covers": "main",
        "rulings": "house",
        "irregular_one_in": 0,
        "chip_colours": "blue_ones",
        "currency": "€",
    }
    for name, value in chosen.items():
        edited.choices[name].setCurrentIndex(edited.choices[name].findData(value))
    edited.amounts["table_minimum"].setText("€7,50")
    click(edited.save)
    assert state.log.house() == House(table_minimum=7_50, **chosen)
    assert (edited.amounts["table_minimum"].text(), edited.chips[1_00].text()) == ("€7.50", "€1 blue")
    seated.open("table")
    felt = seated.current.runner.felt
    assert ("€" in felt.accessibleDescription(), "$" in felt.accessibleDescription()) == (True, False)
    assert felt.scene.view.chip_colours == "blue_ones"
