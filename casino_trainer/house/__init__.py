"""The house-banked games: one module of rules each."""

from casino_trainer.house.caribbean_stud import CaribbeanStud
from casino_trainer.house.double_draw import DoubleDraw
from casino_trainer.house.game import HouseGame
from casino_trainer.house.let_it_ride import LetItRide
from casino_trainer.house.mississippi_stud import MississippiStud
from casino_trainer.house.three_card_poker import ThreeCardPoker
from casino_trainer.house.ultimate_texas_holdem import UltimateTexasHoldem

HOUSE_GAMES: tuple[HouseGame, ...] = (
    DoubleDraw(),
    ThreeCardPoker(),
    LetItRide(),
    MississippiStud(),
    CaribbeanStud(),
    UltimateTexasHoldem(),
)
