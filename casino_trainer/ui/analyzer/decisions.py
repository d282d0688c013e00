"""A game's decisions as a person sets them up: which cards each one needs, and which bets can lie before it."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from casino_trainer.analyzer.positions import BASE_BET, position_from, situation_from
from casino_trainer.core.cards import Cards, check_one_deck, deck, parse_cards, show, without
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.engine.game import Action
from casino_trainer.engine.house.bet_paths import Bets, paths
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.situation import Situation
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Position

HAND, BOARD, DEALER, DISCARDS, OTHER_HAND = ZONES = ("Your hand", "Board", "Dealer shows", "Discards", "Other hand")
_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth")
_HALF_TYPED = re.compile(r"(?:10|[1-9tjqka]|(?<=jo)ke?)$", re.IGNORECASE)
Laid = Mapping[str, Cards]  # by zone


class DecisionForm(NamedTuple):
    game: HouseGame
    title: str
    room: Mapping[str, int]  # the cards in each zone; there may be fewer discards
    bets: Sequence[Bets]  # every way in which the earlier decisions can have left them
    situation: Situation | None = None  # where a hand may have fewer cards than its room

    def read(self, typed: Mapping[str, str], finished: bool) -> Laid:
        """Until the typing is finished, a last card that lacks its suit is no fault."""
        laid = {}
        for zone, room in self.room.items():
            laid[zone] = parse_cards(typed[zone] if finished else _HALF_TYPED.sub("", typed[zone]))
            if len(laid[zone]) > room:
                raise InputError(f"{zone}: {len(laid[zone])} cards, where this decision has room for {room}.")
        if not self.situation:  # whose position checks the cards against the table's shoe
            check_one_deck(_all(laid), self.game.jokers)
        return laid

    def lacking(self, laid: Laid) -> int:
        return sum(max(least - len(laid[zone]), 0) for zone, least in self._least().items())

    def next_zone(self, laid: Laid, wanted: str) -> str:
        """The wanted zone, or if that is full the first with room, or none."""
        short = [zone for zone, least in self._least().items() if self.situation and len(laid[zone]) < least]
        return next((zone for zone in (*short, wanted, *self.room) if len(laid[zone]) < self.room[zone]), "")

    def dealt(self, chance: Chance, table: PayTable) -> Laid:
        while self.situation:
            cards = chance.shuffled(deck())
            laid = {zone: tuple(cards.pop() for _ in range(least)) for zone, least in self._least().items()}
            with suppress(InputError):
                self.position(laid, {}, table)
                return laid
        cards = chance.shuffled(deck(self.game.jokers))
        sizes = {zone: chance.below(room + 1) if zone == DISCARDS else room for zone, room in self.room.items()}
        return {zone: tuple(cards.pop() for _ in range(size)) for zone, size in sizes.items()}

    def position(self, laid: Laid, bets: Bets, table: PayTable) -> Position:
        if self.situation:
            others = [laid[OTHER_HAND]] if OTHER_HAND in laid else []
            return situation_from(self.game, table, self.situation.name, laid[HAND], laid[DEALER], others)
        return position_from(
            self.game,
            laid[HAND],
            board=laid.get(BOARD, ()),
            dealer=laid.get(DEALER, ()),
            discards=laid.get(DISCARDS),
            bets={name: bets.get(name, 0) // BASE_BET for name in self.varying()},
        )

    def spell_bets(self, bets: Bets) -> str:
        sizes = ((self.game.wager(name).label, bets.get(name, 0) // BASE_BET) for name in self.varying())
        return ", ".join(f"{name}: {f'{times}×' if times else 'taken back'}" for name, times in sizes)

    def _least(self) -> dict[str, int]:
        fewer = {HAND: self.situation.hand[0], OTHER_HAND: self.situation.other_hand[0]} if self.situation else {}
        return {zone: fewer.get(zone, room) for zone, room in self.room.items() if zone != DISCARDS}

    def varying(self) -> list[str]:
        return [wager.name for wager in self.game.wagers if len({bets.get(wager.name) for bets in self.bets}) > 1]


def decisions(game: HouseGame) -> list[DecisionForm]:
    if game.situations:
        return [_in_situation(game, situation) for situation in game.situations]
    found: list[DecisionForm] = []
    thrown = 0
    for street, (board, dealer) in enumerate(game.streets):
        open_to = paths(game, BASE_BET).streets[street]
        most = max(0 if move.piles else move.cards[-1] for _, moves in open_to for move in moves)
        room = dict(zip(ZONES, (game.hand_size, board, dealer, thrown, 0), strict=True))
        title = f"{_ORDINALS[street]} {'draw' if most else 'decision'}"
        found.append(DecisionForm(game, title, {z: n for z, n in room.items() if n}, [bets for bets, _ in open_to]))
        thrown += most
    return found


def set_up(choices: Sequence[DecisionForm], position: Position) -> tuple[int, Laid, int]:
    """For a position from play: the place of its decision, its cards, and the place of its bets."""
    game, hands = choices[0].game, list(position.hands)
    hand = hands.pop(position.active)
    cards = dict(zip(ZONES, (hand, position.board, position.dealer, position.discards, *hands, ()), strict=False))
    place = _situation_of(choices, position, cards) if game.situations else position.street
    decision = choices[place]
    base = position.bets[game.base]
    matching = (
        number
        for number, bets in enumerate(decision.bets)
        if all(position.bets.get(name, 0) * BASE_BET == bets.get(name, 0) * base for name in decision.varying())
    )
    return place, {zone: cards[zone][:room] for zone, room in decision.room.items()}, next(matching, 0)


def _situation_of(choices: Sequence[DecisionForm], position: Position, cards: Laid) -> int:
    """Of those with room for these cards, the one whose moves are most like the position's."""
    assert position.rules
    game, table = choices[0].game, position.rules.pays
    moves, alike = {move.kind for move in game.moves(position)}, {}
    for place, decision in enumerate(choices):
        if (OTHER_HAND in decision.room) == bool(cards[OTHER_HAND]):
            alike[place] = 0
            with suppress(InputError):
                stated = decision.position({zone: cards[zone] for zone in decision.room}, {}, table)
                alike[place] = len(moves & {move.kind for move in game.moves(stated)})
    return max(alike, key=alike.__getitem__)


def _in_situation(game: HouseGame, situation: Situation) -> DecisionForm:
    room = {HAND: situation.hand[-1], DEALER: 1, OTHER_HAND: situation.other_hand[-1]}
    return DecisionForm(game, situation.title, {zone: size for zone, size in room.items() if size}, [{}], situation)


def play_words(game: HouseGame, position: Position, action: Action) -> str:
    move = next(move for move in game.moves(position) if move.kind == action.kind)
    if len(move.cards) == 1:
        return move.setting(action.cards) or move.label
    return f"Keep {show(without(position.hand, action.cards))}" if action.cards else "Stand pat"


def _all(laid: Laid) -> Cards:
    return tuple(card for cards in laid.values() for card in cards)
