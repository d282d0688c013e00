"""A shared layout on paper, with whatever lies on it."""

from reportlab.lib.colors import Color, white
from reportlab.platypus import Flowable

from casino_trainer.engine.layout_views import LAYOUT_HEIGHT, PrintedArea, Rect
from casino_trainer.engine.views import TableView
from casino_trainer.reports.pdf import FELT, GOLD, GREY, INK, RED, Pen

_INKS = {"": INK, "red": RED, "black": INK, "green": FELT}
_CHIP = 14  # its radius, in the layout's units


class LayoutDrawing(Flowable):
    """A chip is a gold disc, and the marker or the puck a heavy ring."""

    def __init__(self, view: TableView, width: float) -> None:
        super().__init__()
        assert view.shared_layout
        self._layout = view.shared_layout
        self._bets = {spot.name for seat in view.seats for spot in seat.spots}
        self._scale = width / max(area.rect.x + area.rect.width for area in self._layout.printing.areas)
        self.width, self.height = width, LAYOUT_HEIGHT * self._scale

    def draw(self) -> None:
        canvas, layout = self.canv, self._layout
        pen = Pen(canvas)
        canvas.scale(self._scale, self._scale)
        canvas.setStrokeColor(GREY)
        for area in layout.printing.areas:
            self._area(pen, area)
        canvas.setStrokeColor(INK)
        canvas.setFillColor(GOLD)
        for place in layout.printing.places:
            if place.name in self._bets:
                x, y = _middle(place.rect)
                canvas.circle(x + _CHIP * place.heeled, y, _CHIP, fill=1)
        if layout.dice and layout.printing.dice_at:
            _centred(pen, layout.printing.dice_at, " + ".join(map(str, layout.dice)), 36, RED)
        if marker := layout.marker:
            canvas.setLineWidth(4)
            canvas.setFillColor(white)
            radius, puck = min(marker.rect.width, marker.rect.height) / 2, marker.kind != "dolly"
            canvas.circle(*_middle(marker.rect), radius, fill=puck)
            _centred(pen, marker.rect, marker.kind.upper() if puck else "", 14, INK)

    def _area(self, pen: Pen, area: PrintedArea) -> None:
        rect = area.rect
        if area.shape != "words":
            self.canv.rect(rect.x, LAYOUT_HEIGHT - rect.y - rect.height, rect.width, rect.height)
        if area.shape == "oval":  # above the middle, where a chip may lie
            rect = rect._replace(height=rect.height * 0.6)
        words = area.label or "-".join(map(str, area.dice))
        _centred(pen, rect, words, area.size * 1.2, GREY if area.faint else _INKS[area.ink])


def _middle(rect: Rect) -> tuple[float, float]:
    return rect.middle[0], LAYOUT_HEIGHT - rect.middle[1]


def _centred(pen: Pen, rect: Rect, words: str, size: float, colour: Color) -> None:
    (x, y), room = _middle(rect), rect.width - 6
    left = x - min(pen.width(words, size, True), room) / 2
    pen.write(left, y - size * 0.36, words, size, colour, bold=True, room=room)
