"""The slips with which trainees choose their PINs, ten to a page, to print and cut up."""

from collections.abc import Sequence
from itertools import batched
from pathlib import Path

from reportlab.lib.pagesizes import letter
from reportlab.pdfgen.canvas import Canvas

from casino_trainer.core.files import replacing
from casino_trainer.log.class_role import CLASS
from casino_trainer.log.one_time_codes import PinSlip, issue_slips
from casino_trainer.log.store import Log, Trainee
from casino_trainer.reports.pdf import BAND, FELT, GREY, RULE, Pen, Shaper

_ACROSS, _DOWN, _MARGIN = 2, 5, 36.0
_WIDTH, _HEIGHT = (letter[0] - 2 * _MARGIN) / _ACROSS, (letter[1] - 2 * _MARGIN) / _DOWN
_HOW = "At any PC, choose your name, type this code, and pick a PIN that only you know. The code works once."


def write_slips(log: Log, trainees: Sequence[Trainee], path: Path, shaper: Shaper | None = None) -> None:
    """The file is opened first, so that one which cannot be written costs nobody their PIN."""
    heading = (log.setting(CLASS) or {}).get("name", "Casino Trainer")
    with replacing(path) as scratch:
        pen = Pen(canvas := Canvas(str(scratch), letter), shaper)
        canvas.setTitle("PIN slips")
        for page in batched(issue_slips(log, trainees), _ACROSS * _DOWN, strict=False):
            for place, slip in enumerate(page):
                left, top = _MARGIN + place % _ACROSS * _WIDTH, letter[1] - _MARGIN - place // _ACROSS * _HEIGHT
                _slip(pen, slip, heading, left, top)
            canvas.showPage()
        canvas.save()


def _slip(pen: Pen, slip: PinSlip, heading: str, left: float, top: float) -> None:
    canvas, x, room = pen.canvas, left + 16, _WIDTH - 32
    canvas.setStrokeColor(RULE)
    canvas.setDash([3, 3])
    canvas.rect(left, top - _HEIGHT, _WIDTH, _HEIGHT)
    canvas.setFillColor(BAND)
    canvas.roundRect(x, top - 100, room, 34, 4, stroke=0, fill=1)
    pen.write(x, top - 22, heading, 8, FELT, bold=True, room=room)
    pen.write(x, top - 42, slip.trainee.name, 14, bold=True, room=room)
    if slip.trainee.employee_id:
        pen.write(x, top - 56, f"Employee ID {slip.trainee.employee_id}", 8, GREY, room=room)
    pen.write(x + (room - pen.width(slip.code, 19, True)) / 2, top - 90, slip.code, 19, FELT, bold=True)
    for place, line in enumerate(pen.wrapped(_HOW, 7.5, room)):
        pen.write(x, top - 115 - place * 10, line, 7.5, GREY)
