"""A game's lessons on paper, with a glossary and a pocket card to cut out."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import zip_longest
from pathlib import Path
from typing import Any

from reportlab.lib.colors import white
from reportlab.lib.enums import TA_RIGHT
from reportlab.lib.pagesizes import letter
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, KeepInFrame, KeepTogether, PageBreak, SimpleDocTemplate, Spacer, Table

from casino_trainer.core.cards import parse_cards
from casino_trainer.core.chips import COLOUR_SETS
from casino_trainer.core.files import replacing
from casino_trainer.core.money import dollars
from casino_trainer.core.wording import sentence
from casino_trainer.engine.glossary import Term
from casino_trainer.engine.house.placard import placard
from casino_trainer.engine.lesson import Show, Watch, example_in
from casino_trainer.engine.shared_layout.layout_game import LayoutGame
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import Faces
from casino_trainer.games import AnyGame, house_game, rules_card_at
from casino_trainer.games.lesson_books import lesson_book
from casino_trainer.reports.layout_drawing import LayoutDrawing
from casino_trainer.reports.pdf import BOLD, FELT, FONT, GOLD, GREY, INK, Pen, Shaper, register_fonts
from casino_trainer.reports.pdf_blocks import PrintedCards, headed_table, text_block
from casino_trainer.training.lessons.slides import WATCH, Slide, slides_for
from casino_trainer.training.lessons.syllabus import LessonPlan, glossary_for, lessons_for

_PAGE_WIDTH, _PAGE_HEIGHT = letter
_MARGIN, _BANNER, _SIZE, _CARD_SIZE = 36, 54, 9.5, 8.0
_WIDTH = _PAGE_WIDTH - 2 * _MARGIN - 12  # a frame has padding of its own
_FACE_WIDTH, _FACE_HEIGHT = 3.5 * 72, 5 * 72
_MOST_HANDS = 4  # a picture of more is left to the screen


def write_handout(path: Path, game: AnyGame, rules: Rules, shaper: Shaper | None = None) -> None:
    register_fonts()
    table = f"{rules.pays.name} pay table" if rules.paytable else game.family

    def foot(canvas: Canvas, document: SimpleDocTemplate) -> None:
        pen, note = Pen(canvas), "Made by Casino Trainer for practice. Not affiliated with the game's owners."
        pen.write(_MARGIN + 6, 22, note, 6.5, GREY)
        pen.write(_PAGE_WIDTH - _MARGIN - 6, 22, str(canvas.getPageNumber()), 8, GREY, right=True)

    def first(canvas: Canvas, document: SimpleDocTemplate) -> None:
        bottom, pen = _PAGE_HEIGHT - _MARGIN - _BANNER, Pen(canvas, shaper)
        canvas.setFillColor(FELT)
        canvas.roundRect(_MARGIN + 6, bottom, _WIDTH, _BANNER, 6, stroke=0, fill=1)
        pen.write(_MARGIN + 20, bottom + 29, f"Dealing {game.name}", 18, white, bold=True, room=_WIDTH - 28)
        pen.write(
            _MARGIN + 20, bottom + 12, f"{table}. Your casino's own rules come first.", 9, GOLD, room=_WIDTH - 28
        )
        foot(canvas, document)

    pages = BytesIO()
    margins: dict[str, Any] = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), _MARGIN)
    document = SimpleDocTemplate(
        pages, pagesize=letter, title=f"Dealing {game.name}", author="Casino Trainer", **margins
    )
    document.build(list(_blocks(game, rules)), first, foot)
    with replacing(path) as scratch:
        scratch.write_bytes(pages.getvalue())


def _blocks(game: AnyGame, rules: Rules) -> Iterator[Flowable]:
    yield Spacer(1, _BANNER + 6)
    if isinstance(game, LayoutGame):
        yield LayoutDrawing(game.table_with({"bets": []}, rules).view(), _WIDTH)
        yield Spacer(1, 12)
    for number, lesson in enumerate(lessons_for(game, rules), start=1):
        rows = [[_words(slide), _picture(slide) if pictured else ""] for slide, pictured in _slides(lesson)]
        block = headed_table(f"{number}. {lesson.title}", rows, [_WIDTH * 0.64, _WIDTH * 0.36], _SIZE)
        block.repeatRows = 1
        yield KeepTogether([block]) if len(rows) < 8 else block
    yield _glossary(glossary_for(game, rules))
    yield PageBreak()
    paragraphs = [[text_block(text, _SIZE)] for text in rules_card_at(game, rules)]
    yield headed_table("The rules", paragraphs, [_WIDTH], _SIZE, banded=False)
    yield KeepTogether(
        [
            text_block("Pocket card: cut round the edge, and fold down the middle.", _SIZE, GREY),
            Spacer(1, 6),
            _pocket_card(game, rules),
        ]
    )


def _glossary(terms: Sequence[Term]) -> Flowable:
    size, half = _SIZE * 0.85, -(-len(terms) // 2)
    cells = [(text_block(term.headword, size, font=BOLD), text_block(term.meaning, size)) for term in terms]
    rows = [[*left, *right] for left, right in zip_longest(cells[:half], cells[half:], fillvalue=("", ""))]
    return KeepTogether([headed_table("Glossary", rows, [_WIDTH * 0.15, _WIDTH * 0.35] * 2, _SIZE)])


def _slides(lesson: LessonPlan) -> Iterator[tuple[Slide, bool]]:
    """Each sight, and whether its cards bear on what is said."""
    for step in lesson.steps:
        if isinstance(step, Watch):
            for slide in slides_for(step, lesson.game, lesson.rules):
                yield slide._replace(headline=sentence(slide.headline.removeprefix(WATCH)[:-1])), False
        elif isinstance(step, Show) and not step.screen_only:
            example = example_in(step)
            for slide in slides_for(step, lesson.game, lesson.rules):
                yield slide, len(slide.tabletop.view.seats) < 2 or bool(example and not lesson.rules.paytable)


def _words(slide: Slide) -> list[Flowable]:
    lines = [text_block(slide.headline, _SIZE, INK, BOLD)]
    lines += [text_block(slide.text, _SIZE)] if slide.text else []
    return [*lines, text_block(" · ".join(slide.working), _SIZE * 0.85, GREY)] if slide.working else [*lines]


def _picture(slide: Slide) -> list[Flowable]:
    view = slide.tabletop.view
    if view.shared_layout:
        on_the_placard = any(part.kind == "placard" for part in view.highlights)
        return (
            [LayoutDrawing(view, _WIDTH * 0.34)] if view.shared_layout.printing.areas and not on_the_placard else []
        )
    several = len(view.seats) + len(view.zones) > 1
    hands: list[tuple[str, Faces]] = [(seat.name, seat.cards) for seat in view.seats]
    hands += [(hand.label, hand.cards) for seat in view.seats for hand in seat.hands]
    hands += [(zone.label, zone.cards) for zone in view.zones]
    shown = [(name, cards) for name, faces in hands if (cards := tuple(filter(None, faces)))]
    blocks: list[Flowable] = []
    for name, cards in shown if len(shown) <= _MOST_HANDS else ():
        blocks += [text_block(name, _SIZE * 0.75, GREY)] if several else []
        blocks += [PrintedCards(cards, 12), Spacer(1, 2)]
    chips = [f"{spot.label} {dollars(spot.amount)}" for spot in view.pots if spot.amount]
    return blocks or [text_block(" · ".join(chips), _SIZE, FELT, BOLD)]


def _pocket_card(game: AnyGame, rules: Rules) -> Table:
    room = _FACE_WIDTH - 20
    front: list[Flowable] = [text_block(game.name, 11, FELT, BOLD), Spacer(1, 4)]
    if chart := lesson_book(game).chart:
        hands = [
            [text_block(name, _CARD_SIZE), PrintedCards(parse_cards(cards), 10)] for name, cards in chart.items()
        ]
        front.append(headed_table("Hands", hands, [room * 0.5, room * 0.5], _CARD_SIZE))
    if isinstance(game, LayoutGame):
        crib = game.crib(rules.pays)
        cells = [
            [text_block(cell, _CARD_SIZE * 0.85, font=FONT if row else BOLD) for cell in crib[row]]
            for row in range(len(crib))
        ]
        front.append(headed_table("By heart", cells, [room / len(crib[0])] * len(crib[0]), _CARD_SIZE))
    colours = COLOUR_SETS[rules.house.chip_colours]
    chips = " · ".join(f"{colours[chip]} {dollars(chip)}" for chip in rules.house.rack)
    front.append(headed_table("Chips", [[text_block(chips, _CARD_SIZE)]], [room], _CARD_SIZE))
    back: list[Flowable] = (
        list(_pays(game, rules, room))
        if rules.paytable
        else [text_block(text, _CARD_SIZE) for text in game.rules_card()]
    )
    faces = [KeepInFrame(room, _FACE_HEIGHT - 16, face, mode="shrink") for face in (front, back)]
    style = [
        ("BOX", (0, 0), (-1, -1), 0.8, INK, None, (4, 3)),
        ("LINEAFTER", (0, 0), (0, 0), 0.4, GREY, None, (1, 3)),
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        *((f"{side}PADDING", (0, 0), (-1, -1), 8) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")),
    ]
    return Table([faces], [_FACE_WIDTH] * 2, [_FACE_HEIGHT], style=style)  # type: ignore[arg-type]


def _pays(game: AnyGame, rules: Rules, room: float) -> Iterator[Flowable]:
    house = house_game(game)
    *sections, limits = placard(house.wagers_at(rules.pays), rules, rules.pays.name)
    # The table's name is the user's own text, and the banner has the pen that can set any script.
    for heading, rows in (*sections, limits._replace(rows=limits.rows[1:])):
        cells: Sequence[Sequence[object]] = [
            [text_block(line, _CARD_SIZE), text_block(pays, _CARD_SIZE, INK, BOLD, align=TA_RIGHT)]
            for line, pays in rows
        ]
        yield headed_table(heading, cells, [room * 0.65, room * 0.35], _CARD_SIZE)
    side = "right" if rules.house.settle_from_right else "left"
    reminders = (
        *house.legend.split(" · "),
        f"Settle from your {side}. Call the {'hand' if house.calls else 'number'} before you touch a bet",
        "If anything is wrong: stop, touch nothing, call the floor",
    )
    yield headed_table("Remember", [[text_block(f"{text}.", _CARD_SIZE)] for text in reminders], [room], _CARD_SIZE)
