"""A game's decisions as a person sets them up: which cards each one needs, and which bets can lie before it."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from casino_trainer.analyzer.positions import BASE_BET, position_from
from casino_trainer.core.cards import Cards, check_one_deck, deck, parse_cards, show, without
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.engine.game import Action
from casino_trainer.engine.house.bet_paths import Bets, paths
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.wagers import Position

HAND, BOARD, DEALER, DISCARDS = ZONES = ("Your hand", "Board", "Dealer shows", "Discards")
_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth")
_HALF_TYPED = re.compile(r"(?:10|[1-9tjqka]|(?<=jo)ke?)$", re.IGNORECASE)
Laid = Mapping[str, Cards]  # by zone


class Decision(NamedTuple):
    game: HouseGame
    title: str
    room: Mapping[str, int]  # the cards in each zone; there may be fewer discards
    bets: Sequence[Bets]  # every way in which the earlier decisions can have left them

    def read(self, typed: Mapping[str, str], finished: bool) -> Laid:
        """Until the typing is finished, a last card that lacks its suit is no fault."""
        laid = {}
        for zone, room in self.room.items():
            laid[zone] = parse_cards(typed[zone] if finished else _HALF_TYPED.sub("", typed[zone]))
            if len(laid[zone]) > room:
                raise InputError(f"{zone}: {len(laid[zone])} cards, where this decision has room for {room}.")
        check_one_deck(_all(laid), self.game.jokers)
        return laid

    def lacking(self, laid: Laid) -> int:
        return sum(room - len(laid[zone]) for zone, room in self.room.items() if zone != DISCARDS)

    def next_zone(self, laid: Laid, wanted: str) -> str:
        """The wanted zone, or if that is full the first with room, or none."""
        return next((zone for zone in (wanted, *self.room) if len(laid[zone]) < self.room[zone]), "")

    def dealt(self, chance: Chance) -> Laid:
        cards = chance.shuffled(deck(self.game.jokers))
        sizes = {zone: chance.below(room + 1) if zone == DISCARDS else room for zone, room in self.room.items()}
        return {zone: tuple(cards.pop() for _ in range(size)) for zone, size in sizes.items()}

    def position(self, laid: Laid, bets: Bets) -> Position:
        return position_from(
            self.game,
            laid[HAND],
            board=laid.get(BOARD, ()),
            dealer=laid.get(DEALER, ()),
            discards=laid.get(DISCARDS),
            bets={name: bets.get(name, 0) // BASE_BET for name in self._varying()},
        )

    def spell_bets(self, bets: Bets) -> str:
        sizes = ((self.game.wager(name).label, bets.get(name, 0) // BASE_BET) for name in self._varying())
        return ", ".join(f"{name}: {f'{times}×' if times else 'taken back'}" for name, times in sizes)

    def _varying(self) -> list[str]:
        return [wager.name for wager in self.game.wagers if len({bets.get(wager.name) for bets in self.bets}) > 1]


def decisions(game: HouseGame) -> list[Decision]:
    found: list[Decision] = []
    thrown = 0
    for street, (board, dealer) in enumerate(game.streets):
        open_to = paths(game, BASE_BET).streets[street]
        most = max(move.cards[-1] for _, moves in open_to for move in moves)
        room = dict(zip(ZONES, (game.hand_size, board, dealer, thrown), strict=True))
        title = f"{_ORDINALS[street]} {'draw' if most else 'decision'}"
        found.append(Decision(game, title, {z: n for z, n in room.items() if n}, [bets for bets, _ in open_to]))
        thrown += most
    return found


def play_words(game: HouseGame, position: Position, action: Action) -> str:
    move = next(move for move in game.moves(position) if move.kind == action.kind)
    if len(move.cards) == 1:
        return move.label
    return f"Keep {show(without(position.hand, action.cards))}" if action.cards else "Stand pat"


def _all(laid: Laid) -> Cards:
    return tuple(card for cards in laid.values() for card in cards)
