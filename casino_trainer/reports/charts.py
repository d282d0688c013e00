"""Charts as data, laid out once into shapes that both the screen and the page draw.

Coordinates run right and down from the top left corner.
"""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

Ink = Literal["text", "muted", "grid", "main", "second", "good", "bad"]
Point = tuple[float, float]
Measure = Callable[[str], float]  # a text's width
Spell = Callable[[float], str]
_MOST_DOTS = 45


def plain(value: float) -> str:
    return f"{value:,.10g}"


class ChartSeries(NamedTuple):
    name: str
    values: Sequence[float | None]  # one for each x; None leaves the point out
    ink: Ink = "main"
    dashed: bool = False


class Band(NamedTuple):
    """A shaded range. Bands that overlap show darker, so list the widest first."""

    name: str
    low: Sequence[float]
    high: Sequence[float]
    ink: Ink = "main"


class LineChart(NamedTuple):
    title: str
    xs: Sequence[float]  # rising
    series: Sequence[ChartSeries]
    bands: Sequence[Band] = ()
    spell_x: Spell = plain
    spell_y: Spell = plain
    include: Sequence[float] = ()  # values that the scale must reach, such as 0
    goal: tuple[str, float] | None = None  # a named level, ruled across


class Bar(NamedTuple):
    label: str
    value: float  # it may be negative
    text: str
    ink: Ink = "main"


class BarChart(NamedTuple):
    """Bars run across, one under another. Those that do not fit are counted in a last line."""

    title: str
    bars: Sequence[Bar]


Chart = LineChart | BarChart


class Stroke(NamedTuple):
    points: Sequence[Point]
    ink: Ink
    width: float = 1.0  # in hairlines
    dashed: bool = False


class Fill(NamedTuple):
    points: Sequence[Point]
    ink: Ink
    opacity: float = 1.0


class Dot(NamedTuple):
    x: float
    y: float
    radius: float
    ink: Ink


class ChartText(NamedTuple):
    x: float  # the left edge
    y: float  # the baseline
    text: str
    ink: Ink = "muted"


Shape = Stroke | Fill | Dot | ChartText


class HoverArea(NamedTuple):
    """The area that stands for one x or one bar."""

    place: int
    left: float
    top: float
    width: float
    height: float
    text: str


class Picture(NamedTuple):
    shapes: list[Shape]
    spots: list[HoverArea]


def lay_out(chart: Chart, width: float, height: float, size: float, measure: Measure) -> Picture:
    """All of a chart but its title, for type of this size."""
    if isinstance(chart, BarChart):
        return _bars(chart, width, height, size, measure) if chart.bars else Picture([], [])
    return _lines(chart, width, height, size, measure) if chart.xs else Picture([], [])


def ticks(low: float, high: float, most: int, least_step: float = 0) -> list[float]:
    """Round values that enclose a range, in about `most` steps or fewer."""
    if high - low < 1e-9:
        low, high = (low - abs(low) / 10, high) if low else (0, 1)
    rough = max((high - low) / max(most, 1), least_step)
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * each for each in (1, 2, 5, 10) if unit * each >= rough * (1 - 1e-9))
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [round(number * step, 12) for number in range(first, max(last, first + 1) + 1)]


def shortened(text: str, room: float, measure: Measure) -> str:
    while len(text) > 1 and measure(text) > room:
        text = text[:-2] + "…"
    return text


def _lines(chart: LineChart, width: float, height: float, size: float, measure: Measure) -> Picture:
    shapes, legend_height = _legend(chart, width, size, measure)
    top, bottom = legend_height + size * 0.7, height - size * 1.8
    values = [value for series in chart.series for value in series.values if value is not None]
    values += [value for band in chart.bands for value in (*band.low, *band.high)]
    values += [*chart.include, *(chart.goal[1:] if chart.goal else ())]
    levels = ticks(min(values, default=0), max(values, default=1), min(6, max(2, int((bottom - top) / size / 2))))
    left, right = max(measure(chart.spell_y(level)) for level in levels) + size * 0.7, width - size * 0.5
    first, last = chart.xs[0], chart.xs[-1]

    def across(x: float) -> float:
        return left + (right - left) * ((x - first) / (last - first) if last > first else 0.5)

    def down(y: float) -> float:
        return bottom - (bottom - top) * (y - levels[0]) / (levels[-1] - levels[0])

    def points(ys: Sequence[float | None]) -> list[Point]:
        return [(across(x), down(y)) for x, y in zip(chart.xs, ys, strict=True) if y is not None]

    for level in levels:
        text, y = chart.spell_y(level), down(level)
        shapes += (
            Stroke([(left, y), (right, y)], "grid"),
            ChartText(left - size / 2 - measure(text), y + size / 3, text),
        )
    room = max(measure(chart.spell_x(x)) for x in (first, last)) * 1.5 + size
    whole = all(x == int(x) for x in chart.xs)
    marks = [x for x in ticks(first, last, int((right - left) / room), whole) if first <= x <= last]
    for x in marks if last > first and marks else [first]:
        text = chart.spell_x(x)
        start = min(across(x) - measure(text) / 2, width - measure(text))
        shapes.append(Stroke([(across(x), bottom), (across(x), bottom + size / 3)], "grid"))
        shapes.append(ChartText(start, bottom + size * 1.45, text))
    shapes += (Fill(points(band.high) + points(band.low)[::-1], band.ink, 0.2) for band in chart.bands)
    if chart.goal:
        shapes.append(Stroke([(left, down(chart.goal[1])), (right, down(chart.goal[1]))], "muted", dashed=True))
    for series in chart.series:
        shapes.append(Stroke(line := points(series.values), series.ink, 2, series.dashed))
        if len(line) <= (1 if series.dashed or chart.bands else _MOST_DOTS):
            shapes += (Dot(x, y, size / 4.5, series.ink) for x, y in line)
    centres = list(map(across, chart.xs))
    edges = [left - size / 2, *((a + b) / 2 for a, b in pairwise(centres)), width]
    spots = [
        HoverArea(place, edges[place], top, edges[place + 1] - edges[place], bottom - top, _reading(chart, place))
        for place in range(len(centres))
    ]
    return Picture(shapes, spots)


def _reading(chart: LineChart, place: int) -> str:
    spell = chart.spell_y
    lines = (f"{each.name} {spell(y)}" for each in chart.series if (y := each.values[place]) is not None)
    bands = (f"{band.name} {spell(band.low[place])} to {spell(band.high[place])}" for band in chart.bands)
    return f"{chart.spell_x(chart.xs[place])}: {', '.join((*lines, *bands))}"


def _legend(chart: LineChart, width: float, size: float, measure: Measure) -> tuple[list[Shape], float]:
    """The key to a chart of more than one thing, and its height."""
    entries: list[ChartSeries | Band] = [*chart.series, *chart.bands]
    entries += [ChartSeries(chart.goal[0], (), "muted", dashed=True)] if chart.goal else []
    if len(entries) < 2:
        return [], 0
    shapes: list[Shape] = []
    x, y, key, depth = 0.0, size * 0.6, size * 1.6, 0
    for entry in entries:
        if x and x + key + size / 2 + measure(entry.name) > width:
            x, y = 0, y + size * 1.4
        if isinstance(entry, Band):
            depth += 1
            shapes.append(Fill(_box(x, y - size / 2.5, key, size * 0.8), entry.ink, 1 - 0.8**depth))
        else:
            shapes.append(Stroke([(x, y), (x + key, y)], entry.ink, 1 + bool(entry.values), entry.dashed))
        shapes.append(ChartText(x + key + size / 2, y + size / 3, entry.name))
        x += key + size * 1.7 + measure(entry.name)
    return shapes, y + size * 0.8


def _bars(chart: BarChart, width: float, height: float, size: float, measure: Measure) -> Picture:
    fitting = max(2, int(height / (size * 1.6)))
    bars = chart.bars if len(chart.bars) <= fitting else chart.bars[: fitting - 1]
    pitch = min(size * 2.3, height / min(len(chart.bars), fitting))
    labels = min(width * 0.45, max(measure(bar.label) for bar in bars))
    room = max(size, width - labels - max(measure(bar.text) for bar in bars) - size * 1.6)
    low, high = min(0, *(bar.value for bar in bars)), max(0, *(bar.value for bar in bars))
    scale = room / ((high - low) or 1)
    zero = labels + size * 0.8 - low * scale
    picture = Picture([Stroke([(zero, 0), (zero, pitch * len(bars))], "grid")], [])
    for place, bar in enumerate(bars):
        middle, length = (place + 0.5) * pitch, bar.value * scale
        picture.shapes.append(ChartText(0, middle + size / 3, shortened(bar.label, labels, measure), "text"))
        picture.shapes.append(Fill(_box(zero, middle - pitch * 0.28, length, pitch * 0.56), bar.ink))
        picture.shapes.append(ChartText(zero + max(length, 0) + size / 2, middle + size / 3, bar.text))
        picture.spots.append(HoverArea(place, 0, place * pitch, width, pitch, f"{bar.label}: {bar.text}"))
    if more := len(chart.bars) - len(bars):
        picture.shapes.append(ChartText(0, (len(bars) + 0.5) * pitch + size / 3, f"and {more} more"))
    return picture


def _box(left: float, top: float, width: float, height: float) -> list[Point]:
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]
