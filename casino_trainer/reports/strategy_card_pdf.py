"""A strategy card as a one-page PDF."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import Literal
from xml.sax.saxutils import escape

from reportlab.lib.colors import Color, HexColor, white
from reportlab.lib.enums import TA_LEFT, TA_RIGHT
from reportlab.lib.pagesizes import letter
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Frame, Paragraph, Table

from casino_trainer.analyzer.figures import EXCEPTIONS_HEADING, card_cost, card_exceptions, card_title
from casino_trainer.analyzer.solver import Rule, StrategyCard
from casino_trainer.core.cards import SUIT_SYMBOLS, Cards, parse_cards
from casino_trainer.core.files import replacing
from casino_trainer.core.money import spell_odds
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.paytable import PayTable, title
from casino_trainer.reports.pdf import BAND, BOLD, FELT, FONT, GOLD, GREY, INK, RED, Pen, Shaper, register_fonts

_JOKER = HexColor("#6a3fa0")
_WIDTH, _HEIGHT = letter
_MARGIN, _GUTTER, _HEADER, _FOOTER = 32, 14, 54, 14
_LARGEST_TYPE, _SMALLEST_IN_ONE_COLUMN = 12.0, 9.5
_CARD_WIDTH, _CARD_HEIGHT = 2.15, 1.5  # in sizes of the type


def write_strategy_card(
    path: Path, game: HouseGame, table: PayTable, card: StrategyCard, shaper: Shaper | None = None
) -> None:
    register_fonts()
    # The largest type that fits, in one column while that stays easy to read.
    for step in count():
        size = _LARGEST_TYPE * 0.97**step
        columns = 1 if size >= _SMALLEST_IN_ONE_COLUMN else 2
        page = BytesIO()
        canvas = Canvas(page, letter)
        width = (_WIDTH - 2 * _MARGIN - _GUTTER * (columns - 1)) / columns
        blocks = list(_blocks(game, table, card, size, width))
        for column in range(columns):
            height = _HEIGHT - 2 * _MARGIN - _HEADER - _FOOTER - _GUTTER
            frame = Frame(_MARGIN + column * (width + _GUTTER), _MARGIN + _FOOTER, width, height, 0, 0, 0, 0)
            while blocks and frame.add(blocks[0], canvas):
                del blocks[0]
        if not blocks:
            break
    _draw_surround(canvas, game, table, card, shaper)
    canvas.save()
    with replacing(path) as scratch:
        scratch.write_bytes(page.getvalue())


def _draw_surround(
    canvas: Canvas, game: HouseGame, table: PayTable, card: StrategyCard, shaper: Shaper | None
) -> None:
    canvas.setTitle(f"{card_title(game, card)}: {table.name}")
    canvas.setAuthor("Casino Trainer")
    bottom, width, inset = _HEIGHT - _MARGIN - _HEADER, _WIDTH - 2 * _MARGIN, 14
    canvas.setFillColor(FELT)
    canvas.roundRect(_MARGIN, bottom, width, _HEADER, 6, stroke=0, fill=1)
    pen, left, room = Pen(canvas, shaper), _MARGIN + inset, width - 2 * inset
    pen.write(left + room, bottom + 29, "♠ ♥ ♣ ♦", 17, GOLD, right=True)
    pen.write(left, bottom + 29, card_title(game, card), 18, white, bold=True, room=room - 90)
    pen.write(left, bottom + 12, f"{table.name} pay table. {card_cost(game, card)}", 9, GOLD, room=room)
    pen.write(
        left, _MARGIN, "Made by Casino Trainer for practice. Not affiliated with the game's owners.", 6.5, GREY
    )


def _blocks(game: HouseGame, table: PayTable, card: StrategyCard, size: float, width: float) -> Iterator[Flowable]:
    for heading, rules in card.sections.items():
        yield _section(heading, rules, size, width)
    if card.notes:
        notes = [[_text(note, size * 0.95, GREY)] for note in card.notes]
        yield _panel("How to read the card", notes, [width], size, banded=False)
    if card.exceptions:
        exceptions = [[_text(sentence, size * 0.95)] for sentence in card_exceptions(game, card)]
        yield _panel(EXCEPTIONS_HEADING, exceptions, [width], size)
    labels = {wager.name: wager.called for wager in game.wagers}
    for bet, lines in table.sections.items():
        cells = [
            (_text(title(line), size), _text(spell_odds(odds), size, align=TA_RIGHT))
            for line, odds in lines.items()
        ]
        half = -(-len(cells) // 2)
        rows = [[*left, "", *right] for left, right in zip(cells[:half], [*cells[half:], ("", "")], strict=False)]
        yield _panel(
            f"{labels.get(bet, title(bet))} pays",
            rows,
            [width * share for share in (0.31, 0.2, 0.01, 0.29, 0.19)],
            size,
        )


def _section(heading: str, rules: Sequence[Rule], size: float, width: float) -> Table:
    examples = [_Example(parse_cards(rule.example), size) for rule in rules]
    number, example = 2.3 * size, max(each.width for each in examples) + size * 0.7
    rows = [
        [_text(str(place), size, FELT, BOLD, align=TA_RIGHT), _text(rule.text, size), cards]
        for place, (rule, cards) in enumerate(zip(rules, examples, strict=True), start=1)
    ]
    return _panel(heading, rows, [number, width - number - example, example], size)


def _panel(
    heading: str, rows: Sequence[Sequence[object]], widths: list[float], size: float, *, banded: bool = True
) -> Table:
    top = [_text(heading, size * 1.2, FELT, BOLD), *[""] * (len(widths) - 1)]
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


def _text(
    text: str, size: float, colour: Color = INK, font: str = FONT, *, align: Literal[0, 2] = TA_LEFT
) -> Paragraph:
    style = ParagraphStyle("", fontName=font, fontSize=size, leading=size * 1.18, textColor=colour, alignment=align)
    return Paragraph(escape(text), style)


class _Example(Flowable):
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
