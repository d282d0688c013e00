"""A strategy card as a one-page PDF."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import Any

from reportlab.lib.colors import HexColor, white
from reportlab.lib.enums import TA_RIGHT
from reportlab.lib.pagesizes import letter
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Frame, Table

from casino_trainer.analyzer.figures import CELL_COLOURS, EXCEPTIONS_HEADING, card_cost, card_exceptions, card_title
from casino_trainer.analyzer.solver import Rule, StrategyCard
from casino_trainer.core.cards import parse_cards
from casino_trainer.core.files import replacing
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.paytable import PayTable, spell_pay, title
from casino_trainer.reports.pdf import BOLD, FELT, GOLD, GREY, Pen, Shaper, register_fonts
from casino_trainer.reports.pdf_blocks import PrintedCards, headed_table, text_block

_WIDTH, _HEIGHT = letter
_MARGIN, _GUTTER, _HEADER, _FOOTER = 32, 14, 54, 14
_LARGEST_TYPE, _SMALLEST_IN_ONE_COLUMN = 12.0, 9.5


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
        yield (
            _chart(heading, card.columns, rules, size, width)
            if card.columns
            else _section(heading, rules, size, width)
        )
    if card.notes:
        notes = [[text_block(note, size * 0.95, GREY)] for note in card.notes]
        yield headed_table("How to read the card", notes, [width], size, banded=False)
    if card.exceptions:
        exceptions = [[text_block(sentence, size * 0.95)] for sentence in card_exceptions(game, card)]
        yield headed_table(EXCEPTIONS_HEADING, exceptions, [width], size)
    for bet in table.sections:
        cells = [
            (text_block(title(line), size), text_block(spell_pay(pay), size, align=TA_RIGHT))
            for line, pay in table.pays(bet).items()
        ]
        half = -(-len(cells) // 2)
        rows = [[*left, "", *right] for left, right in zip(cells[:half], [*cells[half:], ("", "")], strict=False)]
        yield headed_table(
            f"{game.section_title(bet)} pays",
            rows,
            [width * share for share in (0.31, 0.2, 0.01, 0.29, 0.19)],
            size,
        )


def _chart(heading: str, columns: Sequence[str], rules: Sequence[Rule], size: float, width: float) -> Table:
    rows = [["", *columns], *([rule.condition, *rule.cells] for rule in rules)]
    chart = headed_table(
        heading, rows, [width * 0.27, *[width * 0.73 / len(columns)] * len(columns)], size, banded=False
    )
    cells = (
        (across, down, cell) for down, rule in enumerate(rules, 2) for across, cell in enumerate(rule.cells, 1)
    )
    style: list[Any] = [
        ("ALIGN", (1, 1), (-1, -1), "CENTER"),
        ("FONT", (1, 1), (-1, 1), BOLD, size, size),
        ("GRID", (1, 2), (-1, -1), 0.4, GREY),
        *(("BACKGROUND", (x, y), (x, y), HexColor(CELL_COLOURS[cell[0]])) for x, y, cell in cells),
    ]
    chart.setStyle(style)
    return chart


def _section(heading: str, rules: Sequence[Rule], size: float, width: float) -> Table:
    examples = [PrintedCards(parse_cards(rule.example), size) for rule in rules]
    number, example = 2.3 * size, max(each.width for each in examples) + size * 0.7
    rows = [
        [text_block(str(place), size, FELT, BOLD, align=TA_RIGHT), text_block(rule.text, size), cards]
        for place, (rule, cards) in enumerate(zip(rules, examples, strict=True), start=1)
    ]
    return headed_table(heading, rows, [number, width - number - example, example], size)
