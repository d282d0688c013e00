"""A player's decision in a house game, graded against the exact best play."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import count
from typing import Any, NamedTuple

from casino_trainer.analyzer.solver import Edition, Solver, StrategyCard, prepared
from casino_trainer.core.cards import cards_in_words, show, without
from casino_trainer.core.errors import IllegalActionError
from casino_trainer.core.money import Cents, dollars, signed_dollars
from casino_trainer.engine.game import Action, Feature, Turn, play_out, replay
from casino_trainer.engine.house import rigging
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.house.moves import FOLD
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.views import TableView, Zone
from casino_trainer.engine.wagers import Placed, Position
from casino_trainer.games import AnyGame, house_game
from casino_trainer.training.drills.drill import HouseDrill
from casino_trainer.training.drills.house_deals import house_round
from casino_trainer.training.prompts import Answer, Prompt
from casino_trainer.training.question import NEEDED_A_HINT, Deal, Mistake, Question, Request, Verdict

PLAY = "play"  # the one prompt
_SHOWN, _SHOWN_WITH_ADVICE = 5, 3  # plays in the working


@dataclass
class Coach:
    """Where a pay table's solver and strategy cards are kept once they are made."""

    solver: Solver | None = None
    cards: dict[Edition, StrategyCard | None] = field(default_factory=dict)


@lru_cache(maxsize=6)  # a heavy game's solver holds about 100 MB
def coach_for(table: PayTable) -> Coach:
    return Coach()


class Play(NamedTuple):
    action: Action
    value: Fraction  # the round's net in cents, with best play from here on


@dataclass(frozen=True)
class PlayPrompt(Prompt):
    """The value is an action, as a transcript stores it."""

    position: Position
    turn: Turn

    def words(self, action: Action) -> str:
        move = self.turn.move(action.kind)
        if len(move.cards) == 1:
            return move.setting(action.cards) or move.label
        return f"Hold {show(without(self.position.hand, action.cards))}" if action.cards else "Stand pat"

    def spell(self, value: Sequence[Any]) -> str:
        return self.words(Action.from_data(value))


class Decision(HouseDrill):
    """The deal's transcript stops where the player must act.

    The detail may hold `hand_id`, which the decisions of one hand share; `dealt`, how the hand was chosen; and
    `hinted`, if the player had been shown the best play.
    """

    skill = "decision"
    title = "Playing a hand"
    pace_ms = 5000

    @classmethod
    def suits(cls, game: AnyGame) -> bool:
        return {Feature.DECISIONS, Feature.ANALYSIS} <= game.offers

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        """The first decision of a fair deal."""
        game, rules, chance = house_game(request.game), request.rules, request.chance
        stakes = game.stakes(1, rules, chance)
        deals = (rigging.deal(game, stakes, rules, chance, game.rule_of_thumb) for _ in count())
        played = next(round_ for round_ in deals if round_.actions).transcript()
        return [cls(Deal(game, rules, played.up_to(0)), {})]

    def __reduce__(self) -> tuple[Any, ...]:
        """For another process: without the replayed round, whose shuffler cannot be sent."""
        return type(self), (replace(self.deal), self.detail)

    @cached_property
    def prompt(self) -> PlayPrompt:
        round_ = house_round(self.deal)
        if not round_.turn:
            raise IllegalActionError("The round is over.")
        return PlayPrompt(PLAY, "Play", round_.position(round_.turn.seat), round_.turn)

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        return (self.prompt,)

    @property
    def heading(self) -> str:
        moves = self.prompt.turn.moves
        if piles := moves[0].piles:
            chosen, rest = map(str.lower, piles)
            return f"Choose {cards_in_words(moves[0].cards[0])} for the {chosen}. The rest are the {rest}."
        if most := max(move.cards[-1] for move in moves):
            return f"Choose {'one card' if most == 1 else f'up to {most} cards'} to throw, stand pat, or fold."
        *others, last = (in_a_sentence(move.label) for move in moves)
        return f"{', '.join(others).capitalize()} or {last}?"

    @property
    def seat(self) -> int:
        return self.prompt.turn.seat

    @property
    def base_bet(self) -> Cents:
        return self.prompt.position.bets[self.game.base]

    @property
    def topic(self) -> str:
        return str(self.detail.get("dealt", "fair_deal"))

    def view(self) -> TableView:
        """The cards thrown earlier lie face up, because best play counts them as gone from the deck."""
        view, thrown = self.deal.round.view(self.seat), self.prompt.position.discards
        return view._replace(zones=(*view.zones, Zone("Thrown earlier", thrown))) if thrown else view

    @cached_property
    def plays(self) -> list[Play]:
        """Every legal play, the best first."""
        position, table = self.prompt.position, self.deal.rules.pays
        coach = coach_for(table)
        coach.solver = coach.solver or prepared(self.game, table)
        base, forfeit = self.base_bet, self._forfeit()
        plays = (
            Play(option.action, option.value * base - forfeit * (option.action.kind == FOLD.kind))
            for option in coach.solver.advise(position)
        )
        return sorted(plays, key=lambda play: play.value, reverse=True)

    def cost(self, action: Action) -> Fraction:
        """In cents, against the best play."""
        for play, value in self.plays:
            if same_play(play, action):
                return self.plays[0].value - value
        raise IllegalActionError("That is not a play with this hand.")

    def key(self) -> Answer:
        return {PLAY: self.plays[0].action.to_data()}

    def working(self) -> list[str]:
        best = self.plays[0].value
        lines = [
            f"{self.prompt.words(action)}: {'best' if value == best else f'costs {cost_in_words(best - value)}'}"
            for action, value in self.plays[:_SHOWN]
        ]
        advice = self.game.advice_on(self.prompt.position, self.deal.rules.pays)
        average = f"Best play averages {signed_dollars(round(best))} on the main bets."
        return [average, *lines[:_SHOWN_WITH_ADVICE], advice] if advice else [average, *lines]

    def faults(self, answer: Answer) -> Verdict:
        given, best = Action.from_data(answer[PLAY]), self.plays[0].action
        if not (cost := self.cost(given)):
            return Verdict()
        kind = "wrong_hold" if given.kind == best.kind else "wrong_bet"
        kind = "folded_too_soon" if given.kind == FOLD.kind else "played_on" if best.kind == FOLD.kind else kind
        if self.game.situations:  # its moves are of many kinds, and few of them are bets
            kind = f"should_{best.kind}"
        if self.prompt.turn.moves[0].piles:
            kind = "wrong_setting"
        yours, better = (in_a_sentence(self.prompt.words(action)) for action in (given, best))
        text = f"The best play is to {better}. To {yours} costs {cost_in_words(cost)} on average."
        return Verdict((Mistake(kind, text),), cost=cost)

    def grade(self, answer: Answer) -> Verdict:
        verdict = super().grade(answer)
        if verdict.right and self.hinted:
            text = "This is the best play, but it came after a hint, so it does not count as played right."
            return verdict._replace(mistakes=(Mistake(NEEDED_A_HINT, text),))
        return verdict

    def _forfeit(self) -> Fraction:
        """What a fold gives up on side bets, which the solvers leave out.

        A side bet that dies with a fold rides on the player's own cards, so playing on shows its worth with no
        help from hindsight.
        """
        game, seat = self.game, self.seat
        dying = {wager.name for wager in game.wagers if wager.placed is Placed.SIDE and not wager.survives_fold}
        if FOLD not in self.prompt.turn.moves or dying.isdisjoint(self.prompt.position.bets):
            return Fraction()

        def stay(round_: HouseRound) -> Action:
            assert round_.turn
            return Action(next(move.kind for move in round_.turn.moves if move != FOLD))

        results = play_out(replay(game, self.deal.played, self.deal.rules), stay).settlement(seat).results
        known = len(self.prompt.position.board) == game.board_size  # or else a jackpot would be hindsight
        jackpots = sum(bet.net for bet in results if bet.wager.includes_stake and known)
        return sum((bet.stake * (1 + bet.odds) for bet in results if bet.wager.name in dying), Fraction(jackpots))


def same_play(one: Action, other: Action) -> bool:
    return one.kind == other.kind and sorted(one.cards) == sorted(other.cards)


def cost_in_words(cents: Fraction) -> str:
    return dollars(round(cents)) if cents >= 1 or not cents else "under 1¢"


def in_a_sentence(words: str) -> str:
    return words[0].lower() + words[1:].replace("×,", "× for")
