"""The log's figures as tables and charts. The screens and the PDF record show the same ones."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.paytable import title
from casino_trainer.games import find_game
from casino_trainer.log.dealer_figures import Scope
from casino_trainer.log.queries import AnswerLine, ExamAttempt, Figures, Glance, MistakeKind, Totals
from casino_trainer.reports.cells import NOTHING, Cell, Tone, counted, moment, percent, seconds
from casino_trainer.reports.charts import Bar, BarChart, ChartSeries, LineChart
from casino_trainer.reports.namesakes import called
from casino_trainer.training.drills.check_table import WITH_ERROR, WITHOUT_ERROR, CheckTable
from casino_trainer.training.exams import Exam
from casino_trainer.training.ladder import Standing
from casino_trainer.training.skills import SKILLS

MODES = {"table": "Table", "drill": "Drills", "exam": "Exams", "play": "Strategy"}
ENOUGH = 10  # answers, before an accuracy is called good or bad
STRONG, FAIR = 0.95, 0.85
MASTERY_KEY = (
    f"✓ {STRONG:.0%} or more    △ {FAIR:.0%} or more    ✗ under {FAIR:.0%}    ( ) fewer than {ENOUGH} answers"
)
_STATUSES = {
    "stuck": Cell("✗ Stuck", 0, "bad"),
    "progressing": Cell("→ On the way", 1),
    "ready": Cell("✓ Ready", 2, "good"),
    "not started": Cell("Not started", 3, "muted"),
}
_RESULTS = {
    "abandoned": Cell("△ Abandoned", 0, "fair"),
    "failed": Cell("✗ Failed", 1, "bad"),
    "passed": Cell("✓ Passed", 2, "good"),
    "under way": Cell("… Under way", 0.5, "fair"),
    "voided": Cell("⊘ Voided", -1, "muted"),
    "unsupervised": Cell("⊘ Unsupervised", -2, "muted"),
    "not allowed": Cell("⊘ Not allowed", -3, "bad"),
}


class FigureTable(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    keys: Sequence[Any]  # what each row stands for
    left: int = 1  # how many columns are text

    def without(self, *headings: str) -> FigureTable:
        kept = [at for at, heading in enumerate(self.headings) if heading not in headings]
        rows = [[row[at] for at in kept] for row in self.rows]
        return FigureTable([self.headings[at] for at in kept], rows, self.keys, sum(at < self.left for at in kept))


class Headline(NamedTuple):
    caption: str
    value: str
    note: str


def skill_title(skill: str) -> str:
    return SKILLS[skill].title if skill in SKILLS else title(skill)


def described(scope: Scope, paytables: Mapping[str, str]) -> str:
    """Which answers a report counts, apart from whose."""
    where = scope.where
    parts = (
        where.intake and f"intake {where.intake}",
        f"from {where.since:%d %b %Y}" if where.since else None,
        f"up to {where.until:%d %b %Y}" if where.until else None,
        where.game and find_game(where.game).name,
        where.paytable and f"{paytables.get(where.paytable, where.paytable)} pay table",
        where.mode and f"{MODES[where.mode].lower()} only",
    )
    return f"Answers: {', '.join(filter(None, parts))}" if any(parts) else "All dates, games and modes"


def headlines(totals: Totals) -> list[Headline]:
    return [
        Headline("Wholly right", percent(totals.accuracy), f"of {counted(totals.answers, 'answer')}"),
        Headline("Median time", seconds(totals.median_ms), f"slow end {seconds(totals.speed.slow_ms)}"),
        Headline("Practised", _hours(totals), "on the clock"),
        Headline("Overpaid", dollars(totals.overpaid), "the house's loss"),
        Headline("Underpaid", dollars(totals.underpaid), "the players' loss"),
    ]


def readiness(glances: Sequence[Glance]) -> Headline:
    """How many are ready, and in which game."""
    standings = [glance.standing for glance in glances if not glance.trainee.archived]
    started = [standing for standing in standings if standing.status != "not started"]
    games = {standing.game.name for standing in started or standings}
    ready = sum(standing.status == "ready" for standing in standings)
    where = f"in {games.pop()}" if len(games) == 1 else "each in their main game"
    return Headline("Ready", f"{ready} of {len(standings)}", where)


def status(standing: Standing) -> Cell:
    return _STATUSES[standing.status]._replace(tip=standing.advice)


def level(standing: Standing) -> str:
    at, count = standing.level, len(standing.levels)
    if standing.passed == count:
        return f"All {count} levels passed in {at.game.name}"
    return f"Level {at.number} of {count} in {at.game.name}: {at.title}"


def game_table(standings: Iterable[Standing]) -> FigureTable:
    """One trainee's readiness, game by game."""
    places = list(standings)
    rows = [
        [Cell(each.game.name), status(each), _levels(each), Cell(f"{each.proved} of {each.topics}", each.proved)]
        for each in places
    ]
    return FigureTable(
        ("Game", "Status", "Levels passed", "Lines and traps proved"), rows, [each.game.id for each in places], 2
    )


def _levels(standing: Standing) -> Cell:
    return Cell(f"{standing.passed} of {len(standing.levels)}", standing.passed, tip=level(standing))


def _game(glance: Glance) -> Cell:
    """The game that a status belongs to. Its tip has the others."""
    tip = "; ".join(f"{standing.game.name}: {standing.status}" for standing in glance.games.values())
    return Cell(glance.standing.game.name, tone="" if glance.games else "muted", tip=tip)


def class_table(glances: Sequence[Glance]) -> FigureTable:
    headings = ("Name", "ID", "Status", "In game", "Last exam", "Levels", "Right", "Answers", "Median", "Slow end")
    rows = [
        [
            Cell(trainee.name),
            Cell(trainee.employee_id, tone="muted"),
            Cell("Archived", 4, "muted") if trainee.archived else status(standing),
            _game(glance),
            _RESULTS[exam.status]._replace(tip=exam.exam.name) if exam else Cell(NOTHING, tone="muted"),
            _levels(standing),
            Cell(percent(totals.accuracy), totals.accuracy),
            _count(totals.answers),
            _time(totals.median_ms),
            _time(totals.speed.slow_ms),
            Cell(f"{totals.hours:,.1f}", totals.hours),
            _money(totals.overpaid),
            _money(totals.underpaid),
        ]
        for glance in glances
        for trainee, totals, exam, standing, _ in [glance]
    ]
    return FigureTable(
        (*headings, "Hours", "Overpaid", "Underpaid"), rows, [glance.trainee for glance in glances], 5
    )


def skill_map(figures: Figures) -> tuple[FigureTable, list[str]]:
    """Trainees against skills, and the skill of each column after the first."""
    totals = figures.by_trainee_and_skill()
    found = {skill for _, skill in totals}
    skills = [*(skill for skill in SKILLS if skill in found), *sorted(found - SKILLS.keys())]
    rows = [
        [Cell(called(person)), *(mastery(totals.get((person.id, skill)), filled=True) for skill in skills)]
        for person in figures.trainees
    ]
    return FigureTable(
        ["Trainee", *(_two_lines(skill_title(skill)) for skill in skills)], rows, figures.trainees
    ), skills


def mastery(totals: Totals | None, *, filled: bool = False) -> Cell:
    if totals is None or (share := totals.accuracy) is None:
        return Cell(NOTHING, tone="muted")
    tip = f"{totals.right:,} right of {totals.answers:,}, in a median of {seconds(totals.median_ms)}"
    if totals.answers < ENOUGH:
        return Cell(f"({percent(share, 0)})", share, "muted", tip=tip)
    mark: tuple[str, Tone] = ("✓", "good") if share >= STRONG else ("△", "fair") if share >= FAIR else ("✗", "bad")
    return Cell(f"{mark[0]} {percent(share, 0)}", share, mark[1], filled, tip)


def is_weak(totals: Totals) -> bool:
    return totals.right < STRONG * totals.answers


def mastery_table(heading: str, totals: Mapping[str, Totals], name: Callable[[str], str]) -> FigureTable:
    """The weakest first, and those with too few answers to tell last."""
    keys = sorted(filter(None, totals), key=lambda key: (totals[key].answers < ENOUGH, totals[key].accuracy))
    rows = [
        [Cell(name(key)), mastery(totals[key]), _count(totals[key].answers), _time(totals[key].median_ms)]
        for key in keys
    ]
    return FigureTable((heading, "Right", "Answers", "Median"), rows, keys)


def mistake_table(kinds: Sequence[MistakeKind]) -> FigureTable:
    rows = [[Cell(title(kind)), _count(count), _money(over), _money(under)] for kind, count, over, under in kinds]
    return FigureTable(("Kind of mistake", "Answers", "Overpaid", "Underpaid"), rows, [each.kind for each in kinds])


def mistake_chart(kinds: Sequence[MistakeKind]) -> BarChart:
    return BarChart(
        "Kinds of mistake", [Bar(title(each.kind), each.answers, f"{each.answers:,}") for each in kinds]
    )


def exam_table(attempts: Sequence[ExamAttempt]) -> FigureTable:
    rows = [
        [
            Cell(called(attempt.trainee)),
            Cell(attempt.exam.name),
            Cell(moment(attempt.started_at), attempt.started_at),
            _result(attempt),
            Cell(f"{attempt.answers} of {attempt.exam.length}", attempt.answers),
            Cell(percent(attempt.result.accuracy), attempt.result.accuracy) if attempt.answers else Cell(NOTHING),
            _time(attempt.result.median_ms if attempt.answers else None),
            Cell(pass_terms(attempt.exam), attempt.exam.pass_mark, "muted"),
            Cell(attempt.oversight.pc or NOTHING),
            Cell(str(breaks := attempt.oversight.interruptions), breaks, "fair" if breaks else "muted"),
        ]
        for attempt in attempts
    ]
    headings = ("Trainee", "Exam", "Started", "Result", "Answered", "Right", "Median", "To pass")
    table = FigureTable((*headings, "PC", "Interruptions"), rows, attempts, 4)
    return table if any(attempt.oversight.pc for attempt in attempts) else table.without("PC", "Interruptions")


def pass_terms(exam: Exam) -> str:
    rounds = f"; rounds {exam.round_pace_ms // 1000} s" if exam.round_pace_ms else ""
    return f"{exam.pass_mark}%, {seconds(exam.pace_ms)}{rounds}"


def answer_table(lines: Sequence[AnswerLine]) -> FigureTable:
    rows = [
        [
            Cell(moment(line.at), line.at),
            Cell(line.trainee.name),
            Cell(find_game(line.game).name, tip=line.paytable_name),
            Cell(skill_title(line.skill)),
            Cell(title(line.topic)),
            Cell("✓ Right", tone="good")
            if line.right
            else Cell(f"✗ {', '.join(map(title, line.mistakes))}", tone="bad"),
            _time(line.ms),
            _money(line.overpaid),
            _money(line.underpaid),
            _money(round(line.cost_millicents / 1000)),
        ]
        for line in lines
    ]
    return FigureTable(
        ("When", "Trainee", "Game", "Skill", "Hand", "Result", "Time", "Overpaid", "Underpaid", "Cost"),
        rows,
        lines,
        6,
    )


def accuracy_chart(days: Mapping[date, Totals], heading: str = "Wholly right, by day") -> LineChart:
    shares = ChartSeries("Right", [100 * day.right / day.answers for day in days.values()])
    return _by_day(heading, days, [shares], lambda y: percent(y / 100).replace(".0%", "%"), (90, 100))


def speed_chart(days: Mapping[date, Totals]) -> LineChart:
    """Typed and chip-built answers are timed apart."""
    series = [
        ChartSeries("Typed", [day.typed.median_ms for day in days.values()]),
        ChartSeries("With chips", [day.chips.median_ms for day in days.values()], "second", dashed=True),
    ]
    shown = [each for each in series if any(value is not None for value in each.values)]
    return _by_day("Median time, by day", days, shown, lambda y: seconds(y).replace(".0 ", " "), (0, 1000))


def practice_chart(days: Mapping[date, Totals]) -> LineChart:
    answers = ChartSeries("Answers", [day.answers for day in days.values()], "second")
    return _by_day("Answers, by day", days, [answers], lambda y: f"{y:,.0f}", (0, 10))


def money_chart(days: Mapping[date, Totals]) -> LineChart:
    series = [
        ChartSeries("Overpaid", [day.overpaid for day in days.values()]),
        ChartSeries("Underpaid", [day.underpaid for day in days.values()], "second", dashed=True),
    ]
    return _by_day("Money mispaid, by day", days, series, lambda y: dollars(round(y)), (0, 1000))


def cost_chart(days: Mapping[date, Totals]) -> LineChart:
    costs = ChartSeries("Cost", [float(day.cost_a_hand or 0) for day in days.values()], "second")
    return _by_day("Cost of mistakes a hand, by day", days, [costs], lambda y: dollars(round(y)), (0, 10))


def catches(topics: Mapping[tuple[str, str], Totals]) -> list[Headline]:
    """From totals by skill and topic: how the checking of other dealers' tables went."""
    wrong, sound = (topics.get((CheckTable.skill, topic), Totals()) for topic in (WITH_ERROR, WITHOUT_ERROR))
    return [
        Headline("Errors caught", f"{wrong.right:,}", f"in {counted(wrong.answers, 'wrong table')}"),
        Headline("False alarms", f"{sound.answers - sound.right:,}", f"at {counted(sound.answers, 'right table')}"),
    ]


def strategy(play: Totals) -> list[Headline]:
    return [
        Headline("Best play chosen", percent(play.played_right), f"of {counted(play.decisions, 'decision')}"),
        Headline("Cost a hand", _cost_a_hand(play), "against best play, apart from luck"),
        Headline("Cost in all", dollars(round(play.cost_millicents / 1000)), f"over {counted(play.hands, 'hand')}"),
    ]


def fair_deals(by_topic: Mapping[str, Totals]) -> Headline:
    """Close calls and replayed mistakes are harder than a real table."""
    fair = by_topic.get("fair_deal", Totals())
    return Headline("On fair deals alone", _cost_a_hand(fair), f"a hand, over {counted(fair.hands, 'hand')}")


def _cost_a_hand(play: Totals) -> str:
    return NOTHING if play.cost_a_hand is None else dollars(round(play.cost_a_hand))


def _result(attempt: ExamAttempt) -> Cell:
    cell, too_slow = _RESULTS[attempt.status], attempt.status == "failed" and attempt.result.reached_mark
    return cell._replace(text=f"{cell.text} on pace" if too_slow else cell.text, tip=attempt.oversight.reason)


def _by_day(
    heading: str,
    days: Mapping[date, Totals],
    series: list[ChartSeries],
    spell: Callable[[float], str],
    span: Sequence[int],
) -> LineChart:
    return LineChart(heading, [day.toordinal() for day in days], series, (), _day, spell, span)


def _day(ordinal: float) -> str:
    day = date.fromordinal(round(ordinal))
    return f"{day.day} {day:%b}"


def _two_lines(text: str) -> str:
    spaces = [at for at, letter in enumerate(text) if letter == " "]
    at = min(spaces, key=lambda at: abs(2 * at - len(text)), default=len(text))
    return f"{text[:at]}\n{text[at + 1 :]}".strip()


def _hours(totals: Totals) -> str:
    return f"{totals.hours:,.1f} h" if totals.hours >= 1 else f"{totals.ms / 60_000:.0f} min"


def _count(number: int) -> Cell:
    return Cell(f"{number:,}", number)


def _time(ms: float | None) -> Cell:
    return Cell(seconds(ms), ms)


def _money(amount: Cents) -> Cell:
    return Cell(dollars(amount), amount, "" if amount else "muted")
