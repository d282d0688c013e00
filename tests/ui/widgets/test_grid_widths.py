from casino_trainer.ui.widgets.grid import Grid


def test_a_column_fits_a_wide_text_among_longer_narrow_ones(qtbot, themed):
    qtbot.addWidget(grid := Grid("Levels", ["Game"]))
    grid.show_rows([["◆ Exam passed"]])
    grid.setFixedWidth(60)
    grid.show()
    alone = grid.columnWidth(0)
    grid.show_rows([["◆ Exam passed"], *([f"{passed} of 11 levels"] for passed in range(12))])
    assert grid.columnWidth(0) >= alone
