"""Roulette's layout from the dealer's side: the wheel at the right, and the outside bets beyond the numbers."""

from functools import cache
from statistics import fmean

from casino_trainer.engine.layout_views import (
    LAYOUT_HEIGHT,
    LAYOUT_WIDTH,
    ChipPlace,
    Marker,
    PrintedArea,
    Printing,
    Rect,
    Wheel,
)
from casino_trainer.games.roulette.numbers import INSIDE, RIVALS, ZEROS, colour_of, inside_bets, pockets

_WIDTH, _HEIGHT = 54, 85  # of a number's box
_LEFT, _TOP = 54, 112
_RIGHT = _LEFT + 12 * _WIDTH
_EVEN_MONEY = {"high": "19 to 36", "odd": "ODD", "black": "BLACK", "red": "RED", "even": "EVEN", "low": "1 to 18"}
_BELOW_THE_FIGURE = 15  # a straight's chips, so that the number stays in sight
# Down the line between the zeros and the first row, in boxes.
_ZERO_LINE = {"0-1": 0.5, "0-1-2": 1, "0-00-2": 1.5, "0-2-3": 2, "00-2-3": 2, "0-3": 2.5, "00-3": 2.5, "00-2": 1.75}
_ROWS_CLOSE_UP, _STRETCH = 5, 2.6


@cache
def layout(zeros: int) -> Printing:
    areas = [PrintedArea(box_of(number, zeros), number, 19, colour_of(number), "oval") for number in pockets(zeros)]
    places = [
        ChipPlace(bet, Rect(x - 13, y - 11, 26, 22), group=INSIDE)
        for bet in inside_bets(zeros)
        for x, y in [_point_of(bet, zeros)]
    ]
    for place, (bet, label) in enumerate(_EVEN_MONEY.items()):
        rect = Rect(_LEFT + place * 2 * _WIDTH, 0, 2 * _WIDTH, 62)
        coloured = bet in RIVALS["colour"]
        ink = colour_of("1" if bet == "red" else "2")
        areas.append(PrintedArea(rect, label, 11, ink, "diamond") if coloured else PrintedArea(rect, label, 15))
        places.append(ChipPlace(bet, rect._replace(y=0, height=62), 3))
    for place, ordinal in enumerate(("1st", "2nd", "3rd")):
        dozen = Rect(_RIGHT - (place + 1) * 4 * _WIDTH, 62, 4 * _WIDTH, _TOP - 62)
        column = Rect(0, _TOP + place * _HEIGHT, _LEFT, _HEIGHT)
        areas += PrintedArea(dozen, f"{ordinal} 12", 17), PrintedArea(column, "2 to 1", 14)
        places += (
            ChipPlace(f"dozen{place + 1}", dozen._replace(height=40), 6),
            ChipPlace(f"column{place + 1}", column, 2),
        )
    return Printing(tuple(areas), tuple(places), wheel=_wheel(Rect(760, 100, 172, 172), zeros))


@cache
def wheel_alone(zeros: int) -> Printing:
    return Printing((), (), wheel=_wheel(Rect(0, 0, LAYOUT_WIDTH, LAYOUT_HEIGHT - 8), zeros))


@cache
def close_up(number: str) -> tuple[Printing, Marker]:
    """The five rows around a number from 7 to 30, larger, with the marker on it."""
    left = box_of(number, 2).x - _WIDTH * (_ROWS_CLOSE_UP // 2)

    def enlarged(rect: Rect) -> Rect:
        return Rect(
            90 + (rect.x - left) * _STRETCH, 30 + (rect.y - _TOP) * 1.3, rect.width * _STRETCH, rect.height * 1.3
        )

    def shown(rect: Rect) -> bool:
        return left <= rect.middle[0] <= left + _WIDTH * _ROWS_CLOSE_UP and rect.middle[1] >= _TOP

    whole = layout(2)
    areas = (area._replace(rect=enlarged(area.rect), size=24) for area in whole.areas if shown(area.rect))
    places = (place._replace(rect=enlarged(place.rect)) for place in whole.places if shown(place.rect))
    marker = marker_on(number, 2)
    return Printing(tuple(areas), tuple(places), zoom=1.7), marker._replace(rect=enlarged(marker.rect))


def marker_on(number: str, zeros: int) -> Marker:
    return Marker(box_of(number, zeros), "dolly", f"The marker is on {number}")


def box_of(number: str, zeros: int) -> Rect:
    if number in ZEROS:
        height = 3 * _HEIGHT / zeros
        return Rect(_RIGHT, _TOP + ZEROS.index(number) * height, _WIDTH, height)
    row, column = divmod(int(number) - 1, 3)
    return Rect(_RIGHT - (row + 1) * _WIDTH, _TOP + column * _HEIGHT, _WIDTH, _HEIGHT)


def _wheel(rect: Rect, zeros: int) -> Wheel:
    return Wheel(rect, tuple((number, colour_of(number)) for number in pockets(zeros)))


def _point_of(bet: str, zeros: int) -> tuple[float, float]:
    numbers = bet.split("-")
    x, y = map(fmean, zip(*(box_of(number, zeros).middle for number in numbers), strict=True))
    if len(numbers) == 1:
        return x, y + _BELOW_THE_FIGURE
    if numbers[0] in ZEROS and numbers[-1] not in ZEROS:
        return _RIGHT, _TOP + _HEIGHT * {**_ZERO_LINE, "0-2": 1.5 if zeros == 1 else 1.25}.get(bet, 0)
    return x, _TOP if len(numbers) in (3, 6) else y  # streets and six lines lie on the players' edge
