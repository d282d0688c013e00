"""Legal rounds of any pot game, played so that they arrive at what a drill asks about."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from casino_trainer.core.cards import Card, Cards, deck, without
from casino_trainer.core.chance import Chance
from casino_trainer.engine.game import Action, Feature, Move, Turn
from casino_trainer.games import AnyGame
from casino_trainer.games.pot.dealing import DealPlayers, Piles
from casino_trainer.games.pot.draw_habits import discards
from casino_trainer.games.pot.opponents import act
from casino_trainer.games.pot.options import ANTE, BETS, HIGH_LOW, Setting
from casino_trainer.games.pot.pot_game import PotGame
from casino_trainer.games.pot.pot_round import PotRound
from casino_trainer.games.pot.showdown import Contender, Contest
from casino_trainer.games.pot.showing import TwoCardPot
from casino_trainer.games.pot.stakes import limits_for
from casino_trainer.shuffler import Place, Shuffler
from casino_trainer.training.drills.drill import Drill
from casino_trainer.training.question import Request

TRIES = 3000  # at a random deal that fits; the hardest to come by needs a few dozen


class PotDrill(Drill):
    @classmethod
    def suits(cls, game: AnyGame) -> bool:
        return Feature.POTS in game.offers and cls.arises_in(pot_game(game))

    @classmethod
    def arises_in(cls, game: PotGame) -> bool:
        return True

    @property
    def game(self) -> PotGame:
        return pot_game(self.deal.game)

    @property
    def round(self) -> PotRound:
        assert isinstance(self.deal.round, PotRound)
        return self.deal.round


def pot_game(game: AnyGame) -> PotGame:
    assert isinstance(game, PotGame)
    return game


def is_betting(turn: Turn) -> bool:
    return turn.moves[0].kind in ("fold", "check")


@dataclass(frozen=True)
class Script:
    """Who stays to the end, and how. The other seats fold sooner or later."""

    staying: int
    contest: Contest | None = None  # the hands that they finish with; without it, whatever they are dealt
    short: int = 0  # how many of them have too few chips to see the round out
    folding: int = 1
    greedy: bool = False  # they draw as many cards as they may
    options: Mapping[str, Setting] = field(default_factory=dict)


def play(request: Request, script: Script) -> Iterator[PotRound]:
    """The one round, yielded at each turn before it is played, and again once it is over."""
    game, chance = pot_game(request.game), request.chance
    count = min(
        max(request.seats or script.staying + script.folding, script.staying, game.seats[0]), game.seats[-1]
    )
    stayers = chance.sample(range(count), min(script.staying, count))
    offered = {option.name for option in game.options}
    limit = {ANTE.name: chance.choice((1_00, 1_00, 5_00)), BETS.name: chance.choice((2_00, 4_00, 10_00, 20_00))}
    limit[BETS.name] = max(limit[BETS.name], 2 * limit[ANTE.name])
    if script.contest and len(script.contest.goal.ways) > len(game.goal.ways):
        limit[HIGH_LOW.name] = True
    options = {name: value for name, value in {**limit, **script.options}.items() if name in offered}
    limits = limits_for(options)
    small = limits.small if BETS.name in offered else 2 * limits.ante
    stacks = [small * (40 + chance.below(40)) + limits.chip * chance.below(5) for _ in range(count)]
    for seat in stayers[: script.short]:
        stacks[seat] = limits.ante + limits.chip * (1 + chance.below(3 * small // limits.chip))
    stakes = {
        "stacks": [0] * count if game.goal.points else stacks,
        "button": chance.below(count),
        "options": options,
    }
    players = _Players(game, script, stayers, chance)
    round_ = game.start(stakes, Shuffler(deck(game.jokers), chance, reserved=players.reserved))
    while round_.turn:
        yield round_
        round_.apply(players.choose(round_, round_.turn))
    yield round_


class _Players:
    def __init__(self, game: PotGame, script: Script, stayers: Sequence[int], chance: Chance) -> None:
        self._game, self._script, self._stayers, self._chance = game, script, stayers, chance
        self._parts: dict[int, Contender] = {}
        self._piles: dict[int, Cards] = {}
        self.reserved: dict[Place, Sequence[Card]] = {}
        if contest := script.contest:
            self._parts = dict(zip(stayers, contest.seats, strict=False))
            used = [*contest.board, *contest.ghost, *(card for seat in contest.seats for card in seat.hand)]
            spare = chance.shuffled(without(deck(game.jokers), used))
            for seat, part in self._parts.items():
                self._reserve(seat, part.hand, contest, spare)
            piles = [card for pile in self._piles.values() for card in pile]
            self.reserved.update(board=contest.board, ghost=contest.ghost, piles=piles)

    def choose(self, round_: PotRound, turn: Turn) -> Action:
        move, chance, table = turn.moves[0], self._chance, round_.table
        hand, part = table.seats[turn.seat].hand, self._parts.get(turn.seat)
        if is_betting(turn):
            if self._script.contest and table.goal != self._script.contest.goal:
                return Action("check")  # nobody opens, and the game changes
            return self._bet({move.kind: move for move in turn.moves}, turn.seat in self._stayers, not table.level)
        if move.kind == "drop":
            return Action("play" if turn.seat in self._stayers else "drop")
        if move.kind == "draw" and self._script.greedy:
            return Action("draw", tuple(chance.sample(hand, max(move.cards[-1] - chance.below(3) // 2, 1))))
        if table.piles:
            own = self._piles.get(turn.seat)
            free = (
                n for n, pile in table.piles.items() if pile == own or not (own or pile in self._piles.values())
            )
            return Action(turn.moves[list(table.piles).index(next(free))].kind)
        if part and move.kind == "high":
            return Action(part.declared)
        if part and move.kind in ("draw", "lay"):
            unwanted = tuple(card for card in hand if card not in part.hand)
            if len(unwanted) in move.cards:
                return Action(move.kind, unwanted)
        return act(round_, chance)

    def _bet(self, moves: Mapping[str, Move], stays: bool, unopened: bool) -> Action:
        chance, keen = self._chance, self._script.short > 0
        if not stays:
            if "fold" in moves and ("call" not in moves or not chance.one_in(2 if keen else 4)):
                return Action("fold")
        elif "bet" in moves and unopened and ("check" not in moves or not chance.one_in(6)):
            return self._sized(moves["bet"])
        elif "raise" in moves and chance.one_in(3 if keen else 6):
            return self._sized(moves["raise"])
        return Action(next(kind for kind in ("call", "check", "fold") if kind in moves))

    def _sized(self, move: Move) -> Action:
        """Where the player has a choice, up to about twice the least."""
        amounts = move.amounts[: 1 + move.amounts[0] // move.amounts.step]
        return Action(move.kind, (), self._chance.choice(amounts) if len(move.amounts) > 1 else 0)

    def _reserve(self, seat: int, hand: Cards, contest: Contest, spare: list[Card]) -> None:
        """The cards that a seat is dealt, in order, so that it finishes with this hand."""
        game, drawn = self._game, []
        if game.draws and not game.knock_out:
            # A hand is drawn to where a player would have drawn: at its odd cards, or else at any one.
            drawn = list(discards(contest.goal, hand, contest.board, game.most_drawn({}), 1))
            drawn = drawn or list(hand[: self._chance.below(2)])
        start = [spare.pop() if card in drawn else card for card in hand]
        sources: list[list[Card]] = []
        for phase in game.phases:
            if isinstance(phase, DealPlayers):
                sources += [start] * phase.count
            elif isinstance(phase, TwoCardPot):
                sources[-2:] = [spare] * 2  # these two are laid down
            elif isinstance(phase, Piles):
                self._piles[seat] = tuple(start.pop() for _ in range(3))
        self.reserved[seat] = [*(source.pop() for source in sources), *drawn]
