"""The pay-table editor."""

from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit

from casino_trainer.analyzer.figures import decimal, outcome_label
from casino_trainer.analyzer.side_returns import Conditions, prize_returns
from casino_trainer.analyzer.solver import BetAnalysis
from casino_trainer.classroom.profile import house_profile
from casino_trainer.core.errors import TrainerError
from casino_trainer.core.money import dollars
from casino_trainer.core.wording import shortcut
from casino_trainer.engine import paytable
from casino_trainer.games import find_house_game
from casino_trainer.reports.charts import Bar, BarChart
from casino_trainer.ui.analyzer.analyzer_page import (
    MAIN,
    PAUSE_MS,
    AnalyzerPage,
    advantage,
    bet_choices,
    change,
    headline,
    headline_percent,
)
from casino_trainer.ui.analyzer.draft import Draft, Line, copy_name
from casino_trainer.ui.analyzer.pay_fields import Lines
from casino_trainer.ui.shell.access import supervisor_allowed
from casino_trainer.ui.widgets.basics import Figure, button, column, confirm, label, row, scrolled, set_role
from casino_trainer.ui.widgets.chart_view import ChartView
from casino_trainer.ui.widgets.file_dialogs import file_to_open, file_to_save

_SIDE_WIDTH = 260
_MOST_EDGES = 12  # of more, only those that an edit has changed are shown


class EditorPage(AnalyzerPage):
    """Each table has a draft of its own, which outlives a look at another table, game or screen."""

    def build(self) -> None:
        self._drafts: dict[tuple[str, str], Draft] = {}
        self.name = QLineEdit()
        self.name.setAccessibleName("The table's name")
        self.name.setMaxLength(paytable.MAX_NAME_LENGTH)
        self.name.setMinimumWidth(170)
        self.status = label(wrap=True)
        self.save, self.revert = button("Save", self._save, "primary"), button("Undo changes", self._revert)
        self.save.setToolTip(shortcut("S"))
        self.copy, self.delete = button("Copy", self._copy), button("Delete", self._delete, "danger")
        self.exporter, self.importer = button("Export…", self._export), button("Import…", self._import)
        self.exporter.setToolTip("Write the saved table to a file, for other PCs")
        self.lines = Lines()
        self.edges: dict[str, Figure] = {}
        self._edge_column = column()
        self.warning = label("", "wrong", wrap=True)
        self.blocked = label("The edge follows once the marked lines are put right.", "muted", wrap=True)
        self.chart, self._charted = ChartView(empty="Not worked out yet."), MAIN
        side = scrolled(column(self.warning, self.task, self.blocked, self._edge_column, (self.chart, 1)))
        side.setMinimumWidth(_SIDE_WIDTH)
        self._body = row(self.lines, (side, 3), spacing=12)
        buttons = (self.save, self.revert, self.copy, self.delete, self.exporter, self.importer)
        controls = row(label("Name", "muted"), (self.name, 1), *buttons)
        self.setLayout(column(controls, self.status, (self._body, 1), margin=12))
        self.name.textEdited.connect(self._named)
        self.lines.typed.connect(self._typed)
        self.lines.offered.connect(self._offered)
        self.lines.ruled.connect(self._ruled)
        QShortcut(QKeySequence.StandardKey.Save, self).activated.connect(self.save.click)

    @property
    def draft(self) -> Draft:
        return self._drafts[self._place]

    def may_close(self) -> bool:
        if not (places := self._unsaved_places()):
            return True
        game, key = self._place if self._place in places else places[0]
        self.picker.select(find_house_game(game), key)
        self.wanted.emit()
        names = ", ".join(self._drafts[place].name for place in places)
        if not confirm(self, "Close without saving?", f"Your changes to {names} would be lost.", "Discard them"):
            return False
        self._drafts.clear()
        self.outdate()
        return True

    def refresh(self) -> None:
        if self._place not in self._drafts or not self.draft.unsaved:
            self._drafts[self._place] = Draft.of(self.table, self.game.pay_form)
        self._show_draft()

    @property
    def _place(self) -> tuple[str, str]:
        return self.game.id, self.table.key

    def _unsaved_places(self) -> list[tuple[str, str]]:
        return [place for place, draft in self._drafts.items() if draft.unsaved]

    def _show_draft(self) -> None:
        choices = bet_choices(self.game)
        if self.lines.game is not self.game:
            self.lines.set_game(self.game, after=self.importer)
            self._body.setStretch(0, 4 if len(self.game.pay_form.sections) == 1 else 8)
            self._charted = self.game.main_bet
            for figure in self.edges.values():
                figure.hide()
                figure.deleteLater()
            self.edges = {bet: Figure(f"{title}: house edge") for title, bet in choices}
            for figure in self.edges.values():
                self._edge_column.addWidget(figure)
        self.name.setText(self.draft.name)
        self.lines.fill(self.draft)
        self._follow()

    def _named(self, name: str) -> None:
        self.draft.name = name
        self._show_state()

    def _typed(self, line: Line, text: str) -> None:
        self.draft.typed[line] = text
        self._charted = line[0] if line[0] in self.edges else self.game.main_bet
        self._follow(PAUSE_MS)

    def _offered(self, bet: str, offered: bool) -> None:
        self.draft.offer(bet, offered)
        self.lines.fill(self.draft)
        self._follow()

    def _ruled(self, name: str, value: paytable.RuleValue) -> None:
        self.draft.rules[name] = value
        self._follow(PAUSE_MS)

    def _follow(self, pause: int = 0) -> None:
        draft, faults = self.draft, self.draft.faults()
        self.lines.annotate(draft, faults)
        self.blocked.setVisible(bool(faults))
        if faults:
            self.task.clear()
        else:
            self.analyze([draft.origin, draft.table("Draft")], self._show_edges, pause)
        self._show_edges()
        self._show_state()

    def _show_edges(self) -> None:
        """Figures are looked up by the lines as they stand, so one for an earlier edit is never shown."""
        draft = self.draft
        now = None if draft.faults() else self.analyses.get(draft.table("Draft"))
        before = self.analyses.get(draft.origin)
        changed = [bet for bet in now if now[bet] != before.get(bet)] if now and before else []
        shown = changed if changed and len(self.edges) > _MOST_EDGES else self.edges
        for bet, figure in self.edges.items():
            was, edge = (each[bet].house_edge if each and bet in each else None for each in (before, now))
            note = "" if was is None else f"Was {headline_percent(was)}"
            if edge is not None and was is not None:
                moved = f"{change(was, edge)} {headline(abs(edge - was) * 100)} from {headline_percent(was)}"
                note = moved if edge != was else "Unchanged"
            if now and bet in now and not now[bet].exact:
                note = f"Estimate. {note}"
            # A bet that neither table has would only push the others out of sight.
            figure.setVisible(bet in shown and (bet not in draft.left_out or bet in draft.origin.sections))
            if bet in draft.left_out:
                figure.show_value("–", "Not offered")
            else:
                figure.show_value("–" if edge is None else headline_percent(edge), note)
        for bet, prize in prize_returns(self.game, draft.table("Draft"), now, Conditions()).items() if now else ():
            even = "" if prize.break_even is None else f",\nand none at {dollars(round(prize.break_even))}"
            self.edges[bet].show_value(headline_percent(-prize.expected), f"{prize.conditions_in_words}{even}")
        self.warning.setText(advantage(self.game, now) if now else "")
        self.warning.setVisible(bool(self.warning.text()))
        if now and self._charted not in now:
            self._charted = next(iter(now))
        if shown is changed:
            self._charted = changed[0]
        bars = _shares(now[self._charted]) if now else []
        self.chart.show_chart(BarChart(f"{self.game.section_title(self._charted)}: the return", bars))

    def _show_state(self) -> None:
        draft, fault = self.draft, self.draft.name_fault()
        self.save.setEnabled(not fault and not draft.faults() and (draft.unsaved or not draft.replaces))
        self.revert.setEnabled(draft.unsaved)
        self.exporter.setEnabled(not draft.unsaved)
        for own in (self.copy, self.delete, self.exporter):
            own.setVisible(bool(draft.replaces))
        if fault:
            self._say(f"✗ {fault}", "wrong")
        else:
            what = f"Your table {draft.origin.name}" if draft.replaces else f"A new table, from {draft.origin.name}"
            styles = set(draft.form.styles.values()) - {paytable.PayStyle.ODDS}
            share = " or 10% of meter" if paytable.PayStyle.METER in styles else ""
            prizes = f", or a prize like $500{share}" if styles else ""
            hint = f"Write odds like 500, 3:2, 6 for 1 or push{prizes}. A blank bottom line is left off."
            self._say(f"{what}{', not saved yet' if draft.unsaved else ''}. {hint}", "muted")
        self.unsaved_changed.emit(bool(self._unsaved_places()))

    def _save(self) -> None:
        draft, place = self.draft, self._place
        if draft.replaces and not self._allowed("changes"):
            return
        try:
            saved = draft.save()
        except TrainerError as error:
            self._say(f"✗ Not saved: {error}", "wrong")
            return
        del self._drafts[place]
        self.picker.select(self.game, saved.key)
        self.state.paytables_changed.emit()
        self.name.setFocus()
        text = f"✓ Saved {saved.name}. It is in every list of this game's tables."
        if house_profile(self.state.log).paytables.get(self.game.id, saved) != saved:
            text += " To make it the house's, choose it under Supervisor, House."
        self._say(text, "right")

    def _revert(self) -> None:
        if self._may_drop():
            del self._drafts[self._place]
            self.refresh()
            self.name.setFocus()

    def _copy(self) -> None:
        """The lines as they stand become a new table's, and the saved one is left as it is."""
        self.draft.name, self.draft.replaces = copy_name(self.draft.origin.name, self.game.pay_form), None
        self._show_draft()
        self.name.setFocus()
        self.name.selectAll()

    def _delete(self) -> None:
        table, text = self.table, "Rounds and exams that used it keep their own copy. This cannot be undone."
        if confirm(self, f"Delete {table.name}?", text, "Delete") and self._allowed("deletes"):
            paytable.delete(table, self.game.pay_form)
            del self._drafts[self._place]
            self.state.paytables_changed.emit()
            self._say(f"✓ Deleted {table.name}.", "right")

    def _export(self) -> None:
        table = self.table
        if not (path := file_to_save(self, "Export the pay table", f"{table.game}-{table.key}.toml")):
            return
        try:
            paytable.write(table, path)
        except TrainerError as error:
            self._say(f"✗ {error}", "wrong")
            return
        self._say(f"✓ Wrote {path}. On each other PC, import it on this page and save it.", "right")

    def _import(self) -> None:
        if not (path := file_to_open(self, "Import a pay table", "Pay tables (*.toml)")):
            return
        try:
            table = paytable.load(path, self.game.pay_form)
        except TrainerError as error:
            self._say(f"✗ {error}", "wrong")
            return
        if self._may_drop():
            self._drafts[self._place] = Draft.imported(table, self.table, self.game.pay_form)
            self._show_draft()

    def _may_drop(self) -> bool:
        ask = partial(confirm, self, f"Discard your changes to {self.draft.name}?", "They are not saved.")
        return not self.draft.unsaved or ask("Discard")

    def _allowed(self, verb: str) -> bool:
        return supervisor_allowed(self, self.state, f"Only the supervisor {verb} a table that others may train on.")

    def _say(self, text: str, role: str) -> None:
        self.status.setText(text)
        set_role(self.status, role)


def _shares(bet: BetAnalysis) -> list[Bar]:
    """What each outcome adds to the return or takes from it, the largest first."""
    shares = [(outcome_label(name), net * chance) for name, net, chance in bet.outcomes if net * chance]
    return [
        Bar(name, float(share), decimal(share * 100, 1, signed=True) + "%", "good" if share > 0 else "bad")
        for name, share in sorted(shares, key=lambda each: -abs(each[1]))
    ]
