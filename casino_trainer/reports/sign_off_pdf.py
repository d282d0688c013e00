"""A sign-off as one page."""

from datetime import date
from io import BytesIO

from reportlab.lib.colors import Color, white
from reportlab.lib.pagesizes import letter
from reportlab.pdfgen.canvas import Canvas

from casino_trainer.log.sign_offs import AttemptLine, SignOff
from casino_trainer.reports.cells import NOTHING, moment, percent, seconds
from casino_trainer.reports.pdf import BAND, FELT, GOLD, GREY, INK, RED, RULE, Pen, Shaper
from casino_trainer.reports.sign_off_facts import cautions, fact_lines
from casino_trainer.reports.training_record import SAMPLE

_WIDTH, _HEIGHT = letter
_MARGIN = 44.0
_ROOM = _WIDTH - 2 * _MARGIN
_SIGNING = 150.0  # the height at which the signature's block starts
_ROW = 14.0
_COLUMNS = {
    "Exam": 0.24,
    "Started": 0.19,
    "Result": 0.13,
    "Answered": 0.1,
    "Right": 0.08,
    "Median": 0.08,
    "PC": 0.11,
    "Breaks": 0.07,
}
_MEANING = (
    "The figures are from the training log, and the checklist is the supervisor's own word. This is the casino's"
    " record of its training, and no licence. Breaks are crashes and visits to another window. Attempts that were"
    " voided, unsupervised or not allowed do not count."
)


def render(record: SignOff, shaper: Shaper | None = None) -> bytes:
    file = BytesIO()
    pen = Pen(canvas := Canvas(file, letter), shaper)
    canvas.setTitle(f"Sign-off no. {record.number}")
    canvas.setAuthor("Casino Trainer")
    y = _facts(pen, record, _head(pen, record))
    y = _checklist(pen, record, y)
    _attempts(pen, record.attempts, y)
    _signature(pen, record)
    canvas.save()
    return file.getvalue()


def _head(pen: Pen, record: SignOff) -> float:
    top, right = _HEIGHT - _MARGIN, _WIDTH - _MARGIN - 16
    pen.canvas.setFillColor(FELT)
    pen.canvas.roundRect(_MARGIN, top - 84, _ROOM, 84, 6, stroke=0, fill=1)
    pen.write(_MARGIN + 16, top - 22, record.casino or "Casino Trainer", 10, GOLD, bold=True, room=_ROOM - 170)
    pen.write(_MARGIN + 16, top - 49, record.name, 21, white, bold=True, room=_ROOM - 170)
    pen.write(_MARGIN + 16, top - 70, f"Signed off to deal {record.game_name}", 11, white, room=_ROOM - 170)
    pen.write(right, top - 22, "Dealer sign-off", 10, GOLD, bold=True, right=True)
    pen.write(right, top - 49, f"No. {record.number}", 21, white, bold=True, right=True)
    pen.write(right, top - 70, moment(record.signed_at), 9, white, right=True)
    if record.sample:
        pen.write(_MARGIN, top + 8, SAMPLE, 10, RED, bold=True)
    return top - 96


def _facts(pen: Pen, record: SignOff, y: float) -> float:
    y = _title(pen, "From the log", y)
    if record.intake:
        y = _line(pen, "Intake", record.intake, y)
    for caption, text in fact_lines(record).items():
        y = _line(pen, caption, text, y)
    for caution in cautions(record):
        y = _line(pen, "Note well", caution, y, RED)
    return y - 6


def _checklist(pen: Pen, record: SignOff, y: float) -> float:
    y = _title(pen, "Seen at a real table", y)
    for item, seen in record.checklist.items():
        y = _line(pen, "✓ Seen" if seen else "– Not seen", item, y, INK if seen else GREY)
    for place, line in enumerate(pen.wrapped(record.note, 9, _ROOM - 90) if record.note else ()):
        y = _line(pen, "" if place else "Note", line, y)
    return y - 6


def _attempts(pen: Pen, attempts: list[AttemptLine], y: float) -> None:
    """Every one is listed, so many are set smaller, and side by side."""
    y = _title(pen, "Every exam attempt", y)
    if not attempts:
        pen.write(_MARGIN, y - 10, "None.", 9, GREY)
        return
    room, blocks = y - _SIGNING - 8, 1
    while (rows := -(-len(attempts) // blocks) + 1) * _ROW / blocks * 0.7 > room:
        blocks += 1
    pitch, width = min(_ROW / blocks**0.5, room / rows), _ROOM / blocks
    for block in range(blocks):
        lines = [list(_COLUMNS), *map(_cells, attempts[block * (rows - 1) : (block + 1) * (rows - 1)])]
        for place, cells in enumerate(lines):
            x, base = _MARGIN + block * width, y - (place + 1) * pitch
            if place % 2:
                pen.canvas.setFillColor(BAND)
                pen.canvas.rect(x, base, width, pitch, stroke=0, fill=1)
            for text, share in zip(cells, _COLUMNS.values(), strict=True):
                colour = INK if place else GREY
                pen.write(
                    x + 2,
                    base + pitch * 0.3,
                    text,
                    pitch * 0.55,
                    colour,
                    bold=text == "Passed",
                    room=share * width - 4,
                )
                x += share * width


def _cells(attempt: AttemptLine) -> list[str]:
    marks = (percent(attempt.accuracy), seconds(attempt.median_ms)) if attempt.answers else (NOTHING, NOTHING)
    facts = (
        attempt.exam,
        moment(attempt.started_at),
        attempt.status.capitalize(),
        f"{attempt.answers} of {attempt.length}",
    )
    return [*facts, *marks, attempt.pc or NOTHING, str(attempt.interruptions)]


def _signature(pen: Pen, record: SignOff) -> None:
    y = _title(pen, "Signed", _SIGNING)
    expiry = f"{date.fromisoformat(record.expires):%d %b %Y}" if record.expires else "No expiry"
    blanks = (
        ("Supervisor", record.signer, 0, 0.34),
        ("Signature", "", 0.37, 0.74),
        ("Valid until", expiry, 0.77, 1),
    )
    pen.canvas.setStrokeColor(INK)
    pen.canvas.setLineWidth(0.5)
    for caption, text, start, end in blanks:
        x = _MARGIN + start * _ROOM
        pen.write(x, y - 24, text, 11, bold=True, room=(end - start) * _ROOM)
        pen.canvas.line(x, y - 30, _MARGIN + end * _ROOM, y - 30)
        pen.write(x, y - 40, caption, 7, GREY)
    for place, line in enumerate(pen.wrapped(_MEANING, 7, _ROOM)):
        pen.write(_MARGIN, y - 58 - place * 9.5, line, 7, GREY)
    pen.canvas.setStrokeColor(RULE)
    pen.canvas.line(_MARGIN, _MARGIN + 2, _WIDTH - _MARGIN, _MARGIN + 2)
    pen.write(
        _MARGIN,
        _MARGIN - 10,
        "To check this record against the log: Casino Trainer, Supervisor, Sign-off.",
        7,
        GREY,
    )
    pen.write(_WIDTH - _MARGIN, _MARGIN - 10, f"Check code {record.code}", 8, bold=True, right=True)


def _title(pen: Pen, text: str, y: float) -> float:
    pen.write(_MARGIN, y - 11, text, 10, FELT, bold=True)
    pen.canvas.setStrokeColor(GOLD)
    pen.canvas.setLineWidth(1)
    pen.canvas.line(_MARGIN, y - 16, _WIDTH - _MARGIN, y - 16)
    return y - 20


def _line(pen: Pen, caption: str, text: str, y: float, colour: Color = INK) -> float:
    pen.write(_MARGIN, y - 10, caption, 9, GREY)
    pen.write(_MARGIN + 90, y - 10, text, 9, colour, room=_ROOM - 90)
    return y - _ROW
