"""The drop-down of a game's pay tables, with a card beside it on the one under the cursor."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QWidget

from casino_trainer.core.errors import TrainerError
from casino_trainer.engine import paytable
from casino_trainer.engine.game import Feature
from casino_trainer.engine.paytable import PayTable
from casino_trainer.games import find_house_game
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import column, label, panel
from casino_trainer.ui.widgets.jobs import Job

_PAUSE_MS = 250  # on one table, before its edges are worked out
_CARD_WIDTH, _MOST_LISTED = 400, 20


class TableList(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Pay table")
        self.setToolTip("Pay table")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaxVisibleItems(_MOST_LISTED)
        self._tables: Sequence[PayTable] = ()
        self._usual, self._shown = 0, 0
        self._edges: dict[PayTable, str] = {}
        self._job: Job[list[str]] | None = None
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(self._work_out)
        self.name, self.apart = label("", "heading", wrap=True), label(wrap=True)
        self.edges, self.source = label(wrap=True), label("", "muted", wrap=True)
        parts = self.name, self.apart, label("House edge", "muted"), self.edges, self.source
        self.card = QWidget(self, Qt.WindowType.ToolTip)  # a panel that is itself a window is not painted
        self.card.setLayout(column(panel(column(*parts, margin=14))))
        self.highlighted.connect(self._describe)

    def list_tables(self, tables: Sequence[PayTable], usual: int) -> None:
        """`usual` is the place of the one with which the others are compared."""
        self._tables, self._usual = tables, usual
        self.clear()
        for table in tables:
            self.addItem(table.name, table.key)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + theme.px(40))
        super().showPopup()
        self._describe(self.currentIndex())

    def hidePopup(self) -> None:
        self._stop()
        self.card.hide()
        super().hidePopup()

    def _describe(self, place: int) -> None:
        if not self.view().isVisible():
            return
        self._stop()
        self._shown, table, usual = place, self._tables[place], self._tables[self._usual]
        game = find_house_game(table.game)
        apart = paytable.differences(table, usual, game.section_title)
        same = "The usual table here." if place == self._usual else f"The same pays as {usual.name}."
        self.name.setText(table.name)
        self.apart.setText("\n".join([f"Compared with {usual.name}:", *apart]) if apart else same)
        self.source.setText(f"Source: {table.source}" if table.source else "No source is given.")
        if Feature.ANALYSIS not in game.offers:
            self._edges[table] = "This game has no analysis."
        if table not in self._edges:
            self._pause.start(_PAUSE_MS)
        self._show_edges(self._edges.get(table, "Working it out…"))

    def _work_out(self) -> None:
        from casino_trainer.analyzer.edges import edges_in_words  # not needed at launch

        table = self._tables[self._shown]

        def done(lines: list[str]) -> None:
            self._edges[table] = "\n".join(lines)
            self._show_edges(self._edges[table])

        work = partial(edges_in_words, find_house_game(table.game), table)
        self._job = Job(self, work, done, failed=self._failed, in_process=True)

    def _failed(self, error: TrainerError) -> None:
        self._show_edges(f"✗ {error}")

    def _stop(self) -> None:
        self._pause.stop()
        if self._job:
            self._job.cancel()
            self._job = None

    def _show_edges(self, text: str) -> None:
        self.edges.setText(text)
        self.view().setAccessibleDescription(f"{self.apart.text()} House edge: {text}")
        width, popup = theme.px(_CARD_WIDTH), self.view().window().geometry()
        room = self.window().geometry().intersected(self.screen().availableGeometry())
        fits = popup.right() + width + 6 <= room.right() or popup.left() - width - 6 < room.left()
        left = popup.right() + 6 if fits else popup.left() - width - 6
        self.card.setGeometry(left, popup.top(), width, self.card.heightForWidth(width))
        self.card.show()
