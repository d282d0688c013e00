"""Charts of a single day, on which a line from day to day would be one dot."""

from collections.abc import Sequence
from itertools import accumulate, batched
from statistics import median

from casino_trainer.log.queries import AnswerLine
from casino_trainer.reports.charts import ChartSeries, LineChart
from casino_trainer.training.display import seconds

MOST_ANSWERS = 600
_POINTS, _SMALLEST_LOT = 12, 5


def charts_within_a_day(lines: Sequence[AnswerLine]) -> tuple[LineChart, LineChart] | None:
    """Accuracy and speed, a lot of answers at a time, from the newest first. None if they make no line."""
    size = max(_SMALLEST_LOT, len(lines) // _POINTS)
    lots = [lot for lot in batched(reversed(lines), size, strict=False) if 2 * len(lot) > size]
    if len(lots) < 2:
        return None
    xs = list(accumulate(map(len, lots)))
    right = ChartSeries("Right", [100 * sum(line.right for line in lot) / len(lot) for lot in lots])
    times = ChartSeries("Median time", [median(line.ms for line in lot) for lot in lots])
    return (
        LineChart(f"Wholly right, {size} answers at a time", xs, [right], (), _answer, _percent, (90, 100)),
        LineChart(f"Median time, {size} answers at a time", xs, [times], (), _answer, seconds, (0, 1000)),
    )


def _answer(number: float) -> str:
    return f"No. {number:.0f}"


def _percent(share: float) -> str:
    return f"{share:.0f}%"
