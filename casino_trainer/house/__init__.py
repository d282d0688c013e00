"""The house-banked games: one module of rules each."""

from casino_trainer.house.double_draw import DoubleDraw
from casino_trainer.house.game import HouseGame

HOUSE_GAMES: tuple[HouseGame, ...] = (DoubleDraw(),)
