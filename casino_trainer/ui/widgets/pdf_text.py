"""Text in any script as outlines for a PDF. Qt shapes it, orders it, and finds the system's font for it."""

import sys
from collections.abc import Sequence
from functools import cache
from typing import Any

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtGui import QFont, QFontDatabase, QPainterPath, QTextLayout
from PySide6.QtWidgets import QApplication

from casino_trainer.reports.pdf import Outline
from casino_trainer.ui.widgets import theme

_EM = 200  # pixels
_PICTURE_TABLES = ("CBDT", "sbix")  # fonts with these hold pictures, and no outlines


@cache
def start() -> object:
    """Make Qt ready to shape text, in a command that has no window. Call it on the main thread."""
    # Elsewhere the offscreen platform has no fonts, and the usual one needs no display.
    platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
    if (app := QApplication.instance()) is None:
        app = QApplication(["casino-trainer", *platform])
        qInstallMessageHandler(lambda *message: None)  # Qt remarks on each font that it passes over
    for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
        QFontDatabase.addApplicationFont(theme.asset(f"fonts/{name}"))
    return app


def shape(text: str, bold: bool) -> Outline | None:
    """A `reports.pdf.Shaper`, for any thread."""
    font = QFont(theme.FAMILY)
    font.setPixelSize(_EM)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    layout = QTextLayout(text, font)
    layout.beginLayout()
    line = layout.createLine()
    line.setLineWidth(_EM * (len(text) + 1) * 10)
    layout.endLayout()
    path = QPainterPath()
    for run in layout.glyphRuns():
        face, glyphs = run.rawFont(), run.glyphIndexes()
        if 0 in glyphs or any(face.fontTable(name).size() for name in _PICTURE_TABLES):  # type: ignore[call-overload]
            return None
        for glyph, position in zip(glyphs, run.positions(), strict=True):
            path.addPath(face.pathForGlyph(glyph).translated(position))
    path.translate(-line.naturalTextRect().left(), -line.ascent())
    return Outline(line.naturalTextWidth() / _EM, _steps(path))


def _steps(path: QPainterPath) -> Sequence[tuple[str, Sequence[float]]]:
    kinds = QPainterPath.ElementType
    names = {kinds.MoveToElement: "moveTo", kinds.LineToElement: "lineTo", kinds.CurveToElement: "curveTo"}
    steps: list[tuple[str, list[float]]] = []
    elements: list[Any] = [path.elementAt(place) for place in range(path.elementCount())]
    for element in elements:
        if element.type in names:
            steps.append((names[element.type], []))
        steps[-1][1].extend((element.x / _EM, -element.y / _EM))
    return steps
