"""A progressive in the Analyzer, and the card that describes a pay table."""

import pytest

from tests.ui_kit import type_keys


@pytest.fixture
def returns(qtbot, window, state):
    state.prefer(game="three-card-poker")
    window.open("analyzer")
    page = window.current.open("returns")
    page.picker.select(page.game, "motorcity-progressive")
    qtbot.waitUntil(lambda: page.table.prizes != {} and page.table in page.analyses, timeout=60_000)
    return page


def test_a_progressive_is_priced_at_the_meter_typed_and_its_table_is_described(qtbot, window, returns):
    returns.bet.setCurrentIndex(place := returns.bet.findData("progressive"))
    returns.bet.activated.emit(place)
    returns.prizes.meters[0].setFocus()
    type_keys(window, "11,520")
    shown = [returns.figures[caption].value.text() for caption in ("House edge", "Break-even meter")]
    assert shown == ["0.0000%", "$11,520"]
    type_keys(window, "x")
    assert "not an amount" in returns.prizes.fault.text()
    assert returns.figures["House edge"].value.text() == "–"

    tables = returns.picker.tables
    tables.showPopup()
    assert "Adds Progressive" in tables.apart.text()
    qtbot.waitUntil(lambda: "none at $11,520" in tables.edges.text(), timeout=60_000)
    tables.hidePopup()
    assert not tables.card.isVisible()
