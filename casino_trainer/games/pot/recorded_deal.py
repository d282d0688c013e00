"""A deal whose cards come from a record, in which some may never be known.

The engine deals blanks, and each is given its face when the record names it.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count

from casino_trainer.core.cards import DECK, JOKER, Card, Cards, cards_in_words, parse_cards, replaced, show
from casino_trainer.core.errors import IllegalActionError, InputError, quoted
from casino_trainer.core.money import Cents
from casino_trainer.engine.game import Action, Move, Turn
from casino_trainer.engine.phase import Turns
from casino_trainer.games.pot.forced_bets import post, post_dead
from casino_trainer.games.pot.pot_game import PotGame
from casino_trainer.games.pot.pot_phase import PotPhase
from casino_trainer.games.pot.pot_round import PotRound
from casino_trainer.games.pot.pot_table import PotTable, Seat
from casino_trainer.games.pot.showdown import Showdown, settle
from casino_trainer.games.pot.stakes import Stakes
from casino_trainer.shuffler import Place, Shuffler

# Dealers burn cards and never deal the last few, so a real stub runs out about this far into the deck.
_EARLIEST_RESHUFFLE = 44
_SHOW = Move("show", "Show down", "S")


@dataclass(frozen=True)
class Posts(PotPhase):
    """Forced bets that differ from seat to seat."""

    antes: Sequence[Cents]
    blinds: Sequence[Cents]  # a negative one is posted by a newcomer, and does not set who acts first
    trimmed: bool  # whether antes count as stakes, so that a short one wins only its share of the others

    words = "The antes and blinds are posted."

    def play(self, table: PotTable) -> None:
        for seat, ante in zip(table.seats, self.antes, strict=True):
            if self.trimmed:
                table.put(seat, ante)
            elif ante:
                post_dead(table, seat, ante)
        table.sweep()
        for seat, blind in zip(table.seats, self.blinds, strict=True):
            if blind:
                post(table, seat, abs(blind), "a blind")
        table.blinds = [max(table.seats[::-1], key=lambda seat: seat.front * (self.blinds[seat.number] > 0))]


class Showing(PotPhase):
    words = "The players show or muck."

    def play(self, table: PotTable) -> Turns:
        yield Turn(table.live[0].number, "Show or muck?", (_SHOW,))


class _Blanks(Shuffler):
    def __init__(self) -> None:
        super().__init__(DECK)
        self._serials = count(JOKER.suit + 1)

    def deliver(self, size: int, place: Place = "") -> Cards:
        return tuple(Card(0, next(self._serials)) for _ in range(size))

    def discard(self, cards: Iterable[Card]) -> None:
        """The record, not this shuffler, says which cards come round again."""


class Recording:
    def __init__(self, game: PotGame, stakes: Stakes) -> None:
        self._round = PotRound(game, {}, stakes, _Blanks())
        self._table = self._round.table
        self._owed = {seat: list(seat.hand) for seat in self._table.seats}  # blanks that no `d dh` has covered
        self._named: set[Card] = set()
        self._dealt = self._board_dealt = 0
        self._spared: set[Seat] = set()
        self._shown: set[Seat] = set()

    def play(self, words: Sequence[str], read_amount: Callable[[str], Cents]) -> None:
        """One action, split into words."""
        match [word.lower() for word in words]:
            case []:
                pass
            case ["d", "dh", player, *cards] if cards:
                self._deal(self._seat(player), _faces(cards))
            case ["d", "db", *cards] if cards:
                self._deal_board(_faces(cards))
            case [_, "pb"]:
                raise IllegalActionError("This game has no bring-in.")
            case [player, "f"]:
                self._bet(self._seat(player), "fold")
            case [player, "cc"]:
                self._bet(self._seat(player), "check", "call")
            case [player, "cbr", amount]:
                self._bet(self._seat(player), "bet", "raise", amount=read_amount(amount))
            case [player, "sd", *cards]:
                self._discard(self._seat(player), _faces(cards))
            case [player, "sm"]:
                self._muck(self._seat(player))
            case [player, "sm", *cards]:
                as_dealt = [None] * self._round.game.hand_size
                self._show(self._seat(player), as_dealt if cards == ["-"] else _faces(cards))
            case _:
                raise InputError("Not an action of these games, which have d dh, d db, f, cc, cbr, sd and sm.")

    def finish(self) -> tuple[tuple[Cents, ...], Showdown]:
        """The finishing stacks and the showdown. Known hands that the record never shows speak for themselves."""
        table = self._table
        self._check_dealt()
        if turn := self._round.turn:
            if not self._showing:
                raise InputError(f"{table.seats[turn.seat].name} has still to act.")
            unknown = [seat for seat in table.live if not _known(seat.hand)]
            for seat in unknown if len(table.live) > 1 else ():
                if seat not in self._shown or unknown == table.live:
                    raise InputError(f"{seat.name} has unknown cards at the showdown, and neither shows nor mucks.")
                table.give_up(seat, "Mucks")  # a hand that is not shown whole cannot win
            if len(table.live) > 1:
                self._check_board()
                if not _known(table.board):
                    raise InputError("The board has unknown cards at the showdown.")
            self._round.apply(Action(_SHOW.kind))
        contest = table.contest()._replace(board=tuple(card for card in table.board if card.rank))
        seats = tuple(seat if _known(seat.hand) else seat._replace(hand=()) for seat in contest.seats)
        return tuple(seat.stack for seat in table.seats), settle(contest._replace(seats=seats))

    @property
    def _showing(self) -> bool:
        return self._round.turn is not None and self._round.turn.moves == (_SHOW,)

    def _seat(self, player: str) -> Seat:
        seats = self._table.seats
        if not re.fullmatch("p[0-9]{1,2}", player) or not 1 <= int(player[1:]) <= len(seats):
            raise InputError(f"There is no player {quoted(player)}: they are p1 to p{len(seats)}.")
        return seats[int(player[1:]) - 1]

    def _turn_of(self, seat: Seat) -> Turn:
        turn = self._round.turn
        if seat.folded:
            raise IllegalActionError(f"{seat.name} has folded.")
        if not turn or self._showing:
            raise IllegalActionError("The betting and drawing are over.")
        if turn.seat != seat.number:
            raise IllegalActionError(f"Out of turn: it is for {self._table.seats[turn.seat].name} to act.")
        return turn

    def _check_dealt(self) -> None:
        for seat, blanks in self._owed.items():
            if blanks:
                raise IllegalActionError(f"{seat.name} has still to be dealt {cards_in_words(len(blanks))}.")

    def _check_board(self) -> None:
        if owed := len(self._table.board) - self._board_dealt:
            raise IllegalActionError(f"The board has still to be dealt {cards_in_words(owed)}.")

    def _deal_board(self, faces: Sequence[Card | None]) -> None:
        table = self._table
        if not self._round.game.board_size:
            raise IllegalActionError("This game has no board to deal.")
        self._check_dealt()
        if len(faces) > (owed := len(table.board) - self._board_dealt):
            raise IllegalActionError(f"The board is owed {cards_in_words(owed)} now, not {len(faces)}.")
        for face in faces:
            if face:
                self._claim(face)
                table.board = replaced(table.board, (table.board[self._board_dealt],), (face,))
            self._board_dealt += 1

    def _bet(self, seat: Seat, *kinds: str, amount: Cents = 0) -> None:
        self._check_dealt()
        table, turn = self._table, self._round.turn
        others = [other for other in table.live if other is not seat]
        betting = turn is not None and turn.moves[0].kind == "fold"
        if "check" in kinds and not betting and seat not in self._spared and self._has_no_rival(seat, others):
            # Some records give a check to a player whose rivals are all in. The engine does not ask for it.
            self._spared.add(seat)
            return
        moves = self._turn_of(seat).moves
        self._check_board()
        move = next((move for move in moves if move.kind in kinds), None)
        if move and move.bet:
            if not amount:
                raise IllegalActionError("A bet must be above zero.")
            if max(other.front + other.stack for other in others) <= amount < move.amounts[0]:
                amount = move.amounts[0]  # short, but all that anyone can call, so the rest comes back
        self._round.apply(Action(move.kind if move else kinds[-1] if table.level else kinds[0], (), amount))

    def _has_no_rival(self, seat: Seat, others: Sequence[Seat]) -> bool:
        return bool(others and seat.stack) and seat in self._table.live and not any(other.stack for other in others)

    def _deal(self, seat: Seat, faces: Sequence[Card | None]) -> None:
        blanks = self._owed[seat]
        if len(faces) > len(blanks):
            raise IllegalActionError(f"{seat.name} is owed {cards_in_words(len(blanks))}, not {len(faces)}.")
        self._dealt += len(faces)
        for face in faces:
            blank = blanks.pop(0)
            if face:
                self._name(seat, blank, face)

    def _discard(self, seat: Seat, faces: Sequence[Card | None]) -> None:
        if self._turn_of(seat).moves[0].kind != "draw":
            raise IllegalActionError("The betting is not over, so nobody may draw yet.")
        if self._owed[seat]:
            self._check_dealt()
        thrown = self._find(seat, faces)
        kept = seat.hand
        self._round.apply(Action("draw", thrown))
        self._owed[seat] = [card for card in seat.hand if card not in kept]

    def _show(self, seat: Seat, faces: Sequence[Card | None]) -> None:
        if seat not in self._table.live:
            if self._round.turn:
                raise IllegalActionError(f"{seat.name} has no hand left to show.")
            return
        self._check_dealt()
        if len(faces) != len(seat.hand):
            raise IllegalActionError(f"A hand is shown with {len(seat.hand)} cards, not {len(faces)}.")
        self._find(seat, [face for face in faces if face])
        self._shown.add(seat)

    def _muck(self, seat: Seat) -> None:
        self._check_dealt()
        table = self._table
        if self._round.turn and not self._showing:
            raise IllegalActionError("A hand can be mucked only at the showdown; before it, a player folds.")
        if seat not in table.live:
            raise IllegalActionError(f"{seat.name} has no hand left to muck.")
        if len(table.live) > 1:
            table.give_up(seat, "Mucks")

    def _find(self, seat: Seat, faces: Sequence[Card | None]) -> Cards:
        """The seat's cards that these stand for. A face that it is not known to hold must be one of its blanks."""
        found: list[Card] = []
        for face in sorted(faces, key=lambda face: face is None):
            if face in found:
                raise IllegalActionError(f"{show([face] if face else [])} is named twice.")
            if face is None or face not in seat.hand:
                blank = next((card for card in seat.hand if not card.rank and card not in found), None)
                if blank is None:
                    what = show([face]) if face else "that many unknown cards"
                    raise IllegalActionError(f"{seat.name} does not hold {what}.")
                if face:
                    self._name(seat, blank, face)
                face = face or blank
            found.append(face)
        return tuple(found)

    def _name(self, seat: Seat, blank: Card, face: Card) -> None:
        self._claim(face)
        seat.hand = replaced(seat.hand, (blank,), (face,))

    def _claim(self, face: Card) -> None:
        if holder := next((other for other in self._table.seats if face in other.hand), None):
            raise IllegalActionError(f"{show([face])} is already in the hand of {holder.name}.")
        if face in self._named and (self._dealt < _EARLIEST_RESHUFFLE or not self._round.game.draws):
            raise IllegalActionError(f"{show([face])} has already been dealt, and the stub has not run out.")
        self._named.add(face)


def _known(hand: Cards) -> bool:
    return all(card.rank for card in hand)


def _faces(words: Sequence[str]) -> list[Card | None]:
    """Cards, with None for each `??`. A card of which only the rank or suit is known is unknown."""
    faces: list[Card | None] = []
    for place, part in enumerate(re.split(r"(\?[cdhs?]|[2-9tjqka]\?)", "".join(words))):
        faces += [None] if place % 2 else parse_cards(part)
    if JOKER in faces:
        raise InputError("This game's deck has no joker.")
    return faces
