"""One end of a craps table from the dealer's side: the centre at the left, and the table's end at the right."""

from collections.abc import Iterator
from functools import lru_cache

from casino_trainer.core.money import Odds, spell_odds
from casino_trainer.engine.layout_views import ChipPlace, Marker, PrintedArea, Printing, Rect
from casino_trainer.engine.paytable import PayTable
from casino_trainer.games.craps.bets import BOX_NUMBERS, CENTRE, DiceResult, box_of
from casino_trainer.games.craps.payouts import winning_odds

_LEFT, _BOX, _END = 198, 110, 930
_BOXES = 152  # the level at which the numbers begin
_SLOTS = 582  # the width in which the players' line, field and come bets lie
_SPELT = {6: "SIX", 9: "NINE"}  # as on a real layout, which is read from both sides
_CENTRE = 190
_BUTTONS = {"hi_lo": "Hi-lo", "three_way_craps": "3-way"}
_DONT_COME = Rect(_LEFT + 6 * _BOX, _BOXES, _END - _LEFT - 6 * _BOX, 218)

type Piece = PrintedArea | ChipPlace


@lru_cache(maxsize=4)
def layout(table: PayTable) -> Printing:
    pieces = [*_lines(table), *_numbers(), *_propositions(table)]
    areas = tuple(piece for piece in pieces if isinstance(piece, PrintedArea))
    places = tuple(piece for piece in pieces if isinstance(piece, ChipPlace))
    return Printing(areas, places, dice_at=Rect(30, 312, 130, 56))


def puck_on(point: int) -> Marker:
    if not point:
        return Marker(Rect(_DONT_COME.x + 18, 328, 36, 36), "off", "The puck is off")
    return Marker(Rect(_left_of(point) + _BOX - 32, 198, 29, 29), "on", f"The point is {point}")


def _left_of(number: int) -> float:
    return _LEFT + _BOX * (5 - BOX_NUMBERS.index(number))


def _lines(table: PayTable) -> Iterator[Piece]:
    width, words = _END - _LEFT, _LEFT + _SLOTS
    yield PrintedArea(Rect(_LEFT, 22, width, _BOXES - 22), corner=74)
    yield PrintedArea(Rect(_LEFT, 48, width - 26, _BOXES - 48), corner=52)
    yield PrintedArea(Rect(words - 12, 22, 110, 26), "PASS LINE", 16, shape="words")
    yield PrintedArea(Rect(words - 2, 48, 100, 26), "Don't pass bar 12", 11, shape="words")
    yield PrintedArea(Rect(_LEFT, 74, _SLOTS, 46))
    yield PrintedArea(Rect(_LEFT, 74, _SLOTS, 24), "3 · 4 · 9 · FIELD · 10 · 11", 17, shape="words")
    for number, left in ((2, _LEFT + 10), (12, words - 150)):
        pays = _pays(winning_odds("field", DiceResult(number, True, 0), table))
        yield PrintedArea(Rect(left, 74, 140, 24), f"{number} pays {pays}", 13, shape="words")
    yield PrintedArea(Rect(_LEFT, 120, _SLOTS, 32), "COME", 17, "red")
    for place, number in enumerate((6, 8)):
        yield PrintedArea(Rect(words + 50 * place, 74, 50, 78))
        yield PrintedArea(Rect(words + 50 * place, 76, 50, 22), f"Big {number}", 14, "red", "words")
        yield ChipPlace(f"big_{number}", Rect(words + 50 * place, 98, 50, 54))
    yield ChipPlace("pass", Rect(_LEFT, 22, _SLOTS, 26), 6)
    yield ChipPlace("pass_odds", Rect(_LEFT, 0, _SLOTS, 22), 6)
    yield ChipPlace("dont_pass", Rect(_LEFT - 19, 48, _SLOTS, 26), 6)
    yield ChipPlace("dont_pass_odds", Rect(_LEFT + 19, 48, _SLOTS, 26), 6, heeled=True)
    yield ChipPlace("field", Rect(_LEFT, 96, _SLOTS, 24), 6)
    yield ChipPlace("come", Rect(_LEFT, 120, _SLOTS, 32), 6)


def _numbers() -> Iterator[Piece]:
    yield PrintedArea(_DONT_COME)
    yield PrintedArea(_DONT_COME._replace(y=_BOXES + 4, height=18), "Don't", 13, shape="words")
    yield PrintedArea(_DONT_COME._replace(y=_BOXES + 20, height=34), "come", 13, shape="words", note="Bar 12")
    yield ChipPlace("dont_come", _DONT_COME._replace(y=_BOXES + 66, height=96), 2)
    for number in BOX_NUMBERS:
        left = _left_of(number)
        placed, come, behind = Rect(left, _BOXES, _BOX, 48), Rect(left, 226, _BOX, 74), Rect(left, 300, _BOX, 70)
        yield PrintedArea(placed, "Place", 10, faint=True)
        yield PrintedArea(Rect(left, 200, _BOX, 100))
        yield PrintedArea(Rect(left, 201, _BOX - 20, 26), _SPELT.get(number, str(number)), 21, shape="words")
        yield PrintedArea(come, "Come", 10, shape="words", faint=True)
        yield PrintedArea(behind, "Don't come, lay", 10, faint=True)
        yield ChipPlace(f"place_{number}", placed._replace(y=_BOXES + 2), 3)
        yield ChipPlace(f"buy_{number}", placed._replace(y=_BOXES + 2), 3, "Buy")
        yield ChipPlace(f"come_{number}", come, 3)
        yield ChipPlace(f"come_odds_{number}", come, 3, heeled=True)
        yield ChipPlace(f"lay_{number}", behind, 3, "Lay")
        yield ChipPlace(f"dont_come_{number}", behind, 3)
        yield ChipPlace(f"dont_come_odds_{number}", behind, 3, heeled=True)


def _propositions(table: PayTable) -> Iterator[Piece]:
    def cell(bet: str, rect: Rect, dice: tuple[int, int], label: str = "") -> Iterator[Piece]:
        """The picture and the odds on the left, and room for two players' chips on the right."""
        pays = _pays(winning_odds(bet, DiceResult.with_dice(*dice, 0), table))
        words = rect._replace(width=rect.width - 42)
        yield PrintedArea(rect)
        yield PrintedArea(words, label, 13, "red", "words", pays, () if label else dice)
        yield from _sharing(bet, rect._replace(x=rect.x + rect.width - 42, width=40))

    half = _CENTRE / 2
    yield from cell("any_seven", Rect(0, 0, _CENTRE, 40), (3, 4), "ANY SEVEN")
    pictured = {"hard_6": (3, 3), "hard_10": (5, 5), "hard_8": (4, 4), "hard_4": (2, 2)}
    pictured |= {"two": (1, 1), "twelve": (6, 6), "three": (1, 2), "eleven": (5, 6)}
    for place, (bet, dice) in enumerate(pictured.items()):
        yield from cell(bet, Rect(half * (place % 2), 40 + 41 * (place // 2), half, 41), dice)
    for place, (bet, label) in enumerate({"horn": "HORN", "world": "WORLD", "c_and_e": "C & E"}.items()):
        rect = Rect(_CENTRE / 3 * place, 204, _CENTRE / 3, 62)
        yield PrintedArea(rect)
        yield PrintedArea(rect._replace(height=16), label, 11, shape="words")
        yield from _sharing(bet, rect._replace(y=222, height=44))
    yield from cell("any_craps", Rect(0, 266, _CENTRE, 40), (1, 1), "ANY CRAPS")


def _sharing(box: str, rect: Rect) -> Iterator[ChipPlace]:
    """A button tells each bet that lies in another's box."""
    for bet in (bet for bet in CENTRE if box_of(bet) == box):
        yield ChipPlace(bet, rect, button="" if bet == box else _BUTTONS.get(bet, bet.replace("horn_high_", "Hi ")))


def _pays(odds: Odds) -> str:
    return {Odds(2): "double", Odds(3): "triple"}.get(odds) or spell_odds(odds)
