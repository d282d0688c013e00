"""The training record as a PDF: the class, then a page for each trainee, with lines to sign."""

from collections.abc import Sequence
from pathlib import Path

from reportlab.lib.colors import white
from reportlab.lib.pagesizes import letter
from reportlab.pdfgen.canvas import Canvas

from casino_trainer.core.files import replacing
from casino_trainer.core.progress import Progress
from casino_trainer.log import pins
from casino_trainer.log.dealer_figures import DealingFigures, Scope
from casino_trainer.log.filter_choices import paytable_names
from casino_trainer.log.queries import Figures, Glance
from casino_trainer.log.store import Log
from casino_trainer.reports import summaries
from casino_trainer.reports.cells import Cell, moment
from casino_trainer.reports.charts import Chart
from casino_trainer.reports.pdf import BAND, FELT, GOLD, GREY, INK, RED, RULE, Pen, Shaper
from casino_trainer.reports.summaries import FigureTable, Headline
from casino_trainer.training.drills.check_table import CheckTable

SAMPLE = "SAMPLE: simulated people and answers. This is nobody's record."
EVIDENCE = (
    "This record is evidence of practice and exams in Casino Trainer. It certifies nobody, and says nothing about"
    " handling real cards and chips."
)
_TERMS = (
    "An answer is right only if all of it is. Times leave out animation and pauses; nine answers in ten are no"
    " slower than the slow end. Overpaid and underpaid are never netted. Status and levels are today's, and belong"
    " to the game named. Ready means every level passed, and every pay line, trap and procedure call lately right."
)
_WIDTH, _HEIGHT = letter
_MARGIN, _GAP = 40.0, 16.0
_ROOM, _FLOOR = _WIDTH - 2 * _MARGIN, _MARGIN + 22
_HALF = (_ROOM - _GAP) / 2
_TYPE, _LINE, _PADDING = 7.5, 13.0, 4.0
_KEPT_ROWS = 3
_TONES = {"good": FELT, "bad": RED, "muted": GREY}


def write_record(log: Log, scope: Scope, path: Path, progress: Progress, shaper: Shaper | None) -> list[str]:
    """Write the record, and give the texts that no font could show."""
    with log.reading(), replacing(path) as scratch:  # in this order, so that a full disk is not blamed on the log
        figures = DealingFigures(log, scope)
        covers = f"{summaries.described(scope, paytable_names(log))}. Made on {moment(log.clock())}."
        if resets := pins.resets(log):
            covers += f" Supervisor's PIN last reset on {moment(resets[-1])}."
        pages = _Pages(Pen(Canvas(str(scratch), letter), shaper), covers, log.is_sample)
        glances = figures.at_a_glance()
        if scope.where.trainee is None:
            _class_pages(pages, figures, glances)
        for done, glance in enumerate(glances):
            progress(done / len(glances))
            _trainee_pages(pages, log, scope.narrowed(trainee=glance.trainee.id), glance)
        pages.finish()
    return list(pages.pen.unprintable)


def _class_pages(pages: _Pages, figures: Figures, glances: Sequence[Glance]) -> None:
    pages.begin("The class", "{1} ready {2}".format(*summaries.readiness(glances)))
    pages.headlines(summaries.headlines(figures.totals()))
    if days := figures.by_day():
        pages.charts(summaries.accuracy_chart(days), summaries.speed_chart(days))
    pages.table("At a glance", summaries.class_table(glances), "Nobody is on the roster.")
    if mistakes := figures.mistakes():
        pages.beside(
            summaries.mastery_table("Skill", figures.by("skill"), summaries.skill_title),
            summaries.mistake_chart(mistakes),
        )
    pages.signatures("Supervisor")


def _trainee_pages(pages: _Pages, log: Log, scope: Scope, glance: Glance) -> None:
    trainee, totals, _, standing, games = glance
    figures = DealingFigures(log, scope)
    known_as = f"Employee ID {trainee.employee_id}" if trainee.employee_id else "No employee ID"
    pages.begin(trainee.name, f"{known_as} (archived)" if trainee.archived else known_as)
    pages.paragraph(f"{summaries.status(standing).text} in {standing.game.name}.", 9, bold=True)
    pages.headlines(summaries.headlines(totals))
    if days := figures.by_day():
        pages.charts(summaries.accuracy_chart(days), summaries.speed_chart(days))
        skills = summaries.mastery_table("Skill", figures.by("skill"), summaries.skill_title)
        pages.beside(skills, summaries.mistake_chart(figures.mistakes()))
    caught = summaries.catches(figures.by_skill_and_topic())
    play = DealingFigures(log, scope.narrowed(mode="play")).totals()
    for name, lines, shown in (
        ("Checking other dealers", caught, CheckTable.skill in figures.by("skill")),
        ("Strategy, apart from dealing", summaries.strategy(play)[:2], play.decisions and not scope.where.mode),
    ):
        if shown:
            pages.paragraph(f"{name}: {'; '.join(' '.join(line).lower() for line in lines)}.", 8)
    if games:
        pages.table("Readiness", summaries.game_table(games.values()), "")
    attempts, signers = summaries.exam_table(figures.exam_attempts()).without("Trainee"), ("Trainee", "Supervisor")
    pages.table("Exams", attempts, "No exam was started.", then=_signing_height(signers))
    pages.signatures(*signers)


def _signing_height(roles: Sequence[str]) -> float:
    return 34 * len(roles) + 58


class _Pages:
    """Lays blocks down the page, and turns it when one does not fit."""

    def __init__(self, pen: Pen, covers: str, sample: bool) -> None:
        self.pen, self._canvas, self._covers, self._sample = pen, pen.canvas, covers, sample
        self._heading: tuple[str, str] | None = None
        self._y = 0.0
        self._canvas.setTitle("Sample training record" if sample else "Training record")
        self._canvas.setAuthor("Casino Trainer")

    def begin(self, name: str, note: str) -> None:
        """A new part, on a page of its own."""
        self._turn((name, note))
        self._canvas.bookmarkPage(key := f"page{self._canvas.getPageNumber()}")
        self._canvas.addOutlineEntry(name, key)

    def finish(self) -> None:
        self._foot()
        self._canvas.save()

    def paragraph(self, text: str, size: float, *, bold: bool = False, muted: bool = False) -> None:
        lines = self.pen.wrapped(text, size, _ROOM, bold)
        self._need(len(lines) * size * 1.4)
        for line in lines:
            self.pen.write(_MARGIN, self._y - size, line, size, GREY if muted else INK, bold=bold, room=_ROOM)
            self._y -= size * 1.4
        self._y -= 6

    def headlines(self, figures: Sequence[Headline]) -> None:
        pitch, height, write = (_ROOM + 6) / len(figures), 50, self.pen.write
        for place, (caption, value, note) in enumerate(figures):
            left, room = _MARGIN + place * pitch, pitch - 22
            self._canvas.setFillColor(BAND)
            self._canvas.roundRect(left, self._y - height, pitch - 6, height, 4, stroke=0, fill=1)
            write(left + 8, self._y - 13, caption, _TYPE, GREY)
            write(left + 8, self._y - 31, value, 15, FELT, bold=True, room=room)
            write(left + 8, self._y - 43, note, 7, GREY, room=room)
        self._y -= height + 10

    def charts(self, *charts: Chart) -> None:
        height = 80
        self._need(height + 24)
        for place, chart in enumerate(charts):
            left = _MARGIN + place * (_HALF + _GAP)
            self._title(chart.title, left, _HALF)
            self.pen.chart(chart, left, self._y - 22, _HALF, height)
        self._y -= height + 30

    def beside(self, skills: FigureTable, chart: Chart) -> None:
        """The table of skills, with a chart to its right."""
        height = max(len(skills.rows) + 1, 5) * _LINE
        self._need(height + 38)
        top, left = self._y, _MARGIN + _HALF + _GAP
        self._title(chart.title, left, _HALF)
        self.pen.chart(chart, left, top - 22, _HALF, height)
        self.table("Skills, weakest first", skills, "", _HALF)
        self._y = top - height - 22
        self.paragraph(summaries.MASTERY_KEY.replace("    ", ",  "), 6.5, muted=True)

    def table(self, title: str, table: FigureTable, empty: str, room: float = _ROOM, then: float = 0) -> None:
        """The last rows share their page with `then` points more, so that nobody signs a blank sheet."""
        tail = 10 + then + _LINE * min(len(table.rows), _KEPT_ROWS) if then else 0
        self._need(18 + max(3 * _LINE, _LINE + tail if len(table.rows) <= _KEPT_ROWS else 0))
        self._title(title, _MARGIN, room)
        self._y -= 18
        if not table.rows:
            self._y -= 4
            self.paragraph(empty, 8, muted=True)
            return
        size = _TYPE if len(table.headings) < 10 else 6.5
        widths, headings = self._widths(table, size, room), [Cell(text, tone="muted") for text in table.headings]
        self._row(headings, widths, table.left, size, banded=False)
        for place, cells in enumerate(table.rows):
            if self._need(max(self._height(cells, widths, size), tail * (place == len(table.rows) - _KEPT_ROWS))):
                self._row(headings, widths, table.left, size, banded=False)
            self._row(cells, widths, table.left, size, banded=place % 2 == 0)
        self._y -= 10

    def signatures(self, *roles: str) -> None:
        height = _signing_height(roles)
        self._need(height)
        self._y = _FLOOR + height
        self.paragraph(EVIDENCE, _TYPE, bold=True)
        self.paragraph(_TERMS, 6.5, muted=True)
        self._canvas.setStrokeColor(INK)
        self._canvas.setLineWidth(0.5)
        for role in roles:
            self._y -= 34
            blanks = ((f"{role}'s signature", 0, 0.42), ("Name", 0.45, 0.77), ("Date", 0.8, 1))
            for caption, start, end in blanks:
                self._canvas.line(_MARGIN + start * _ROOM, self._y + 9, _MARGIN + end * _ROOM, self._y + 9)
                self.pen.write(_MARGIN + start * _ROOM, self._y, caption, 7, GREY)

    def _widths(self, table: FigureTable, size: float, room: float) -> list[float]:
        """Spare room is shared out. When it is short, the widest columns of text give way."""
        widths = [
            max(self.pen.width(text, size) for text in (heading, *(row[at].text for row in table.rows)))
            + 2 * _PADDING
            for at, heading in enumerate(table.headings)
        ]
        while sum(widths) > room and (widest := max(widths[: table.left])) > 50:
            widths[widths.index(widest)] -= 2
        return [width * room / sum(widths) for width in widths]

    def _lines(self, cell: Cell, width: float, size: float) -> list[str]:
        return self.pen.wrapped(cell.text, size, width - 2 * _PADDING + 0.01)

    def _height(self, cells: Sequence[Cell], widths: Sequence[float], size: float) -> float:
        most = max(len(self._lines(cell, width, size)) for cell, width in zip(cells, widths, strict=True))
        return _LINE + (most - 1) * size * 1.3

    def _row(self, cells: Sequence[Cell], widths: Sequence[float], left: int, size: float, *, banded: bool) -> None:
        x, height = _MARGIN, self._height(cells, widths, size)
        if banded:
            self._canvas.setFillColor(BAND)
            self._canvas.rect(x, self._y - height, sum(widths), height, stroke=0, fill=1)
        for at, (cell, width) in enumerate(zip(cells, widths, strict=True)):
            anchor, colour = x + (_PADDING if at < left else width - _PADDING), _TONES.get(cell.tone, INK)
            for number, line in enumerate(self._lines(cell, width, size)):
                y = self._y - 9 - number * size * 1.3
                self.pen.write(anchor, y, line, size, colour, right=at >= left, room=width - 2 * _PADDING)
            x += width
        self._y -= height

    def _title(self, text: str, left: float, width: float) -> None:
        self.pen.write(left, self._y - 11, text, 9.5, FELT, bold=True)
        self._canvas.setStrokeColor(GOLD)
        self._canvas.setLineWidth(1)
        self._canvas.line(left, self._y - 16, left + width, self._y - 16)

    def _need(self, height: float) -> bool:
        """Turn the page if it has not this much room left, and say whether it did."""
        if turning := self._y - height < _FLOOR:
            assert self._heading
            self._turn(self._heading, continued=True)
        return turning

    def _turn(self, heading: tuple[str, str], continued: bool = False) -> None:
        if self._heading:
            self._foot()
            self._canvas.showPage()
        self._heading, top, write = heading, _HEIGHT - _MARGIN, self.pen.write
        self._canvas.setFillColor(FELT)
        self._canvas.roundRect(_MARGIN, top - 56, _ROOM, 56, 6, stroke=0, fill=1)
        write(_MARGIN + 14, top - 27, heading[0], 18, white, bold=True, room=_ROOM - 150)
        write(_MARGIN + 14, top - 45, heading[1], 9, GOLD, room=_ROOM - 150)
        write(_WIDTH - _MARGIN - 14, top - 27, "Training record", 11, GOLD, bold=True, right=True)
        write(_WIDTH - _MARGIN - 14, top - 45, "continued" if continued else "Casino Trainer", 9, white, right=True)
        self._y = top - 64
        if self._sample:
            write(_MARGIN, self._y - 10, SAMPLE, 10, RED, bold=True)
            self._y -= 17
        self.paragraph(self._covers, _TYPE, muted=True)

    def _foot(self) -> None:
        note = "Evidence of practice. It certifies nobody."
        if self.pen.unprintable:
            note += " Letters that no font on the computer had are printed as their codes, such as [U+4E2D]."
        self._canvas.setStrokeColor(RULE)
        self._canvas.setLineWidth(0.5)
        self._canvas.line(_MARGIN, _MARGIN + 6, _WIDTH - _MARGIN, _MARGIN + 6)
        self.pen.write(_MARGIN, _MARGIN - 5, note, 6.5, GREY)
        self.pen.write(_WIDTH - _MARGIN, _MARGIN - 5, f"Page {self._canvas.getPageNumber()}", 6.5, GREY, right=True)
