"""What the PDF documents share: fonts, colours, text in any script, and charts."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from reportlab.lib.colors import Color, HexColor
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from casino_trainer.reports.charts import Chart, ChartText, Dot, Fill, Stroke, lay_out

FONT, BOLD = "DejaVuSans", "DejaVuSans-Bold"
FELT, GOLD, INK, GREY, BAND, RED, RULE = map(
    HexColor, ("#14503a", "#d9b65c", "#1c2321", "#5d6763", "#eef3f0", "#c0262d", "#cfd8d3")
)
_INKS = {
    "text": INK,
    "muted": GREY,
    "grid": RULE,
    "main": FELT,
    "second": HexColor("#a9801c"),
    "good": FELT,
    "bad": RED,
}
_NON_ZERO_WINDING = 1  # the fill rule of glyphs
_SMALLEST = 0.8  # of its size, to which a line shrinks before it is broken


class Outline(NamedTuple):
    """A shaped line of text at size 1, from its baseline's left end, with y running up."""

    width: float
    steps: Sequence[tuple[str, Sequence[float]]]  # moveTo, lineTo or curveTo, and its coordinates


# Given text and whether it is bold. None says that no font has one of its letters.
Shaper = Callable[[str, bool], Outline | None]


@cache
def register_fonts() -> frozenset[int]:
    """Make FONT and BOLD usable, and give the characters that both have."""
    fonts = [TTFont(name, str(files("casino_trainer.assets") / "fonts" / f"{name}.ttf")) for name in (FONT, BOLD)]
    for font in fonts:
        pdfmetrics.registerFont(font)
    return frozenset(fonts[0].face.charToGlyph).intersection(fonts[1].face.charToGlyph)


class Pen:
    """Writes lines of text. ReportLab sets what it can; other scripts are shaped, and drawn as outlines.

    A letter that no font has is printed as its code, such as [U+4E2D], and its text is added to `unprintable`.
    """

    def __init__(self, canvas: Canvas, shaper: Shaper | None = None) -> None:
        self.canvas, self._known = canvas, register_fonts()
        self._shape = cache(shaper or (lambda text, bold: None))
        self.unprintable: dict[str, None] = {}

    def width(self, text: str, size: float, bold: bool = False) -> float:
        setting = self._setting(text, bold)
        if isinstance(setting, Outline):
            return setting.width * size
        return pdfmetrics.stringWidth(setting, BOLD if bold else FONT, size)

    def write(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        colour: Color = INK,
        *,
        bold: bool = False,
        right: bool = False,
        room: float | None = None,
    ) -> None:
        """One line. With `room`, it is set smaller if it must be to fit."""
        if room and (width := self.width(text, size, bold)) > room:
            size *= room / width
        x -= self.width(text, size, bold) if right else 0
        canvas, setting = self.canvas, self._setting(text, bold)
        canvas.setFillColor(colour)
        if isinstance(setting, Outline):
            self._draw_outline(x, y, text, size, setting)
        else:
            canvas.setFont(BOLD if bold else FONT, size)
            canvas.drawString(x, y, setting)

    def wrapped(self, text: str, size: float, room: float, bold: bool = False) -> list[str]:
        """Lines broken between words. A word that is too long keeps a line to itself."""
        if self.width(text, size, bold) * _SMALLEST <= room and len(text) < 30:
            return [text]
        lines: list[str] = []
        for word in text.split(" "):
            if lines and self.width(f"{lines[-1]} {word}", size, bold) <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def chart(self, chart: Chart, left: float, top: float, width: float, height: float, size: float = 7) -> None:
        """All of a chart but its title."""
        canvas = self.canvas
        for shape in lay_out(chart, width, height, size, lambda text: self.width(text, size)).shapes:
            colour = _INKS[shape.ink]
            if isinstance(shape, ChartText):
                self.write(left + shape.x, top - shape.y, shape.text, size, colour)
                continue
            canvas.saveState()
            canvas.setStrokeColor(colour)
            canvas.setFillColor(colour, shape.opacity if isinstance(shape, Fill) else None)
            if isinstance(shape, Dot):
                canvas.circle(left + shape.x, top - shape.y, shape.radius, stroke=0, fill=1)
            elif shape.points:
                path = canvas.beginPath()
                for place, (x, y) in enumerate(shape.points):
                    (path.lineTo if place else path.moveTo)(left + x, top - y)
                if isinstance(shape, Stroke):
                    canvas.setLineWidth(shape.width * 0.55)
                    canvas.setLineJoin(1)
                    canvas.setDash([3, 2] if shape.dashed else [])
                canvas.drawPath(path, stroke=isinstance(shape, Stroke), fill=isinstance(shape, Fill))
            canvas.restoreState()

    def _is_simple(self, text: str) -> bool:
        """Whether the shipped font has every letter, and each stands alone, from left to right."""
        return text.isascii() or all(
            ord(letter) in self._known
            and unicodedata.bidirectional(letter) not in ("R", "AL", "AN")
            and unicodedata.category(letter) not in ("Mn", "Mc", "Me", "Cf")
            for letter in text
        )

    def _setting(self, text: str, bold: bool) -> str | Outline:
        if self._is_simple(text):
            return text
        if outline := self._shape(text, bold):
            return outline
        self.unprintable[text] = None
        return "".join(letter if self._is_simple(letter) else f"[U+{ord(letter):04X}]" for letter in text)

    def _draw_outline(self, x: float, y: float, text: str, size: float, outline: Outline) -> None:
        canvas, path = self.canvas, self.canvas.beginPath()
        for step, coordinates in outline.steps:
            getattr(path, step)(*(round(each * 1000) for each in coordinates))
        canvas.saveState()
        canvas.translate(x, y)
        canvas.saveState()
        canvas.scale(size / 1000, size / 1000)
        if outline.steps:
            canvas.drawPath(path, stroke=0, fill=1, fillMode=_NON_ZERO_WINDING)
        canvas.restoreState()
        # An unseen stand-in of the same width carries the letters, so that a reader can search and copy them.
        canvas.addLiteral(f"/Span <</ActualText <FEFF{text.encode('utf-16-be').hex()}>>> BDC")
        unseen = canvas.beginText()
        unseen.setFont(FONT, size)
        unseen.setTextRenderMode(3)
        unseen.setHorizScale(100 * outline.width / pdfmetrics.stringWidth("_", FONT, 1))
        unseen.textOut("_")
        canvas.drawText(unseen)
        canvas.addLiteral("EMC")
        canvas.restoreState()
