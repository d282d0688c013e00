from hypothesis import given
from hypothesis import strategies as st

from casino_trainer.reports.cells import percent
from casino_trainer.reports.charts import (
    Band,
    Bar,
    BarChart,
    ChartSeries,
    ChartText,
    Fill,
    LineChart,
    Stroke,
    lay_out,
    ticks,
)

VALUES = st.integers(-(10**9), 10**9).map(lambda value: value / 100)


def laid(chart):
    return lay_out(chart, 600, 200, 10, lambda text: 6.0 * len(text))


@given(VALUES, VALUES, st.integers(2, 8))
def test_ticks_enclose_the_range_in_a_few_steps(one, other, most):
    low, high = sorted((one, other))
    levels = ticks(low, high, most)
    assert levels[0] <= low + 1e-6 and levels[-1] >= high - 1e-6
    assert 2 <= len(set(levels)) == len(levels) <= most + 3


@given(st.lists(VALUES, min_size=1, max_size=30))
def test_every_shape_stays_in_the_picture(values):
    band = Band("Range", [value - 1 for value in values], values)
    lines = LineChart("", range(len(values)), [ChartSeries("Line", values)], [band], goal=("Goal", 0))
    for chart in (lines, BarChart("", [Bar("A long label " * 9, value, "text") for value in values])):
        for shape in laid(chart).shapes:
            for x, y in shape.points if isinstance(shape, Stroke | Fill) else [(shape.x, shape.y)]:
                assert -0.01 <= x <= 600 and -0.01 <= y <= 200.01


def test_bars_are_to_scale_and_those_left_out_are_counted():
    shapes, spots = laid(BarChart("", [Bar(str(value), value, "") for value in range(20, 0, -1)]))
    lengths = [shape.points[1][0] - shape.points[0][0] for shape in shapes if isinstance(shape, Fill)]
    assert round(lengths[10] / lengths[0], 6) == 0.5
    assert isinstance(shapes[-1], ChartText) and shapes[-1].text == f"and {20 - len(spots)} more"


def test_a_near_miss_is_never_rounded_up():
    assert [percent(share) for share in (0.9999, 0.9499, 0.29, None)] == ["99.9%", "94.9%", "29.0%", "–"]
