"""What printed cards and handouts are made of: headed tables, text, and rows of small cards."""

from collections.abc import Sequence
from typing import Literal
from xml.sax.saxutils import escape

from reportlab.lib.colors import Color, HexColor, white
from reportlab.lib.enums import TA_LEFT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.platypus import Flowable, Paragraph, Table

from casino_trainer.core.cards import SUIT_SYMBOLS, Cards
from casino_trainer.reports.pdf import BAND, BOLD, FELT, FONT, GOLD, GREY, INK, RED

_JOKER = HexColor("#6a3fa0")
_CARD_WIDTH, _CARD_HEIGHT = 2.15, 1.5  # in sizes of the type


def headed_table(
    heading: str, rows: Sequence[Sequence[object]], widths: list[float], size: float, *, banded: bool = True
) -> Table:
    top = [text_block(heading, size * 1.2, FELT, BOLD), *[""] * (len(widths) - 1)]
    padding = {"TOP": 0.17, "BOTTOM": 0.2, "LEFT": 0.35, "RIGHT": 0.35}
    style = [
        ("FONT", (0, 0), (-1, -1), FONT, size, size),
        ("SPAN", (0, 0), (-1, 0)),
        ("LINEBELOW", (0, 0), (-1, 0), 1.2, GOLD),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("ROWBACKGROUNDS", (0, 1), (-1, -1), [None, BAND if banded else None]),
        *((f"{side}PADDING", (0, 0), (-1, -1), size * share) for side, share in padding.items()),
    ]
    return Table([top, *map(list, rows)], widths, style=style, spaceAfter=size * 1.2)  # type: ignore[arg-type]


def text_block(
    text: str, size: float, colour: Color = INK, font: str = FONT, *, align: Literal[0, 2] = TA_LEFT
) -> Paragraph:
    style = ParagraphStyle("", fontName=font, fontSize=size, leading=size * 1.18, textColor=colour, alignment=align)
    return Paragraph(escape(text), style)


class PrintedCards(Flowable):
    """A row of small cards."""

    def __init__(self, cards: Cards, size: float) -> None:
        super().__init__()
        self._cards, self._size = cards, size
        self.width, self.height = len(cards) * size * _CARD_WIDTH, size * _CARD_HEIGHT

    def draw(self) -> None:
        canvas, size, pitch = self.canv, self._size, self._size * _CARD_WIDTH
        canvas.setLineWidth(0.4)
        canvas.setStrokeColor(GREY)
        for place, card in enumerate(self._cards):
            canvas.setFillColor(white if card.rank else _JOKER)
            canvas.roundRect(place * pitch, 0, pitch * 0.92, self.height, size * 0.22, fill=1)
            face = card.pip + SUIT_SYMBOLS[card.suit] if card.rank else "Joker"
            fitting = min(size * 0.95, pitch * 0.84 / pdfmetrics.stringWidth(face, BOLD, 1))
            canvas.setFillColor((INK, RED, RED, INK, white)[card.suit])
            canvas.setFont(BOLD, fitting)
            canvas.drawCentredString((place + 0.46) * pitch, self.height / 2 - fitting * 0.36, face)
