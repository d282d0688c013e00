"""Why one play is better than another, from the solver's chances of each ending."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from casino_trainer.analyzer.figures import outcome_label
from casino_trainer.analyzer.solver import Outcome
from casino_trainer.core.cards import deck
from casino_trainer.core.money import dollars
from casino_trainer.core.wording import listed
from casino_trainer.engine.game import Action
from casino_trainer.training.drills.decision import Decision, coach_for, same_play

_HANDS_NAMED, _CLEARLY = 3, Fraction(21, 20)
_OTHER_ENDINGS = (("breaks even", 0), ("loses", -1))
# What an ending's name says about the bets and the dealer, and not about the player's hand.
_NOT_THE_HAND = re.compile(r"^[a-z]+_\dx_(dealer_short_)?|_on_\d+_units?$|_(with|for)_\dx$")
_NO_HAND = re.compile(r"win|dealer|double|split|lose|tie|push|net")


class _Chances(NamedTuple):
    outcomes: Sequence[Outcome]

    def of(self, sign: int) -> Fraction:
        """Of ending ahead (1), level (0) or behind (-1)."""
        return sum(
            (each.probability for each in self.outcomes if (each.net > 0) - (each.net < 0) == sign), Fraction()
        )

    def average(self, sign: int) -> Fraction:
        total = sum((each.net * each.probability for each in self.outcomes if each.net * sign > 0), Fraction())
        return abs(total) / (self.of(sign) or 1)

    def winning_hands(self) -> list[tuple[str, Fraction]]:
        """Those that bring in the most, with the chance of each."""
        chance: dict[str, Fraction] = {}
        worth = Counter[str]()
        for name, net, probability in self.outcomes:
            hand = _NOT_THE_HAND.sub("", name).rpartition("win_with_")[2]
            if net > 0 and probability and not _NO_HAND.search(hand):
                chance[hand] = chance.get(hand, Fraction()) + probability
                worth[hand] += round(net * probability * 10**9)
        return [(_hand_name(hand), chance[hand]) for hand, _ in worth.most_common()]


@lru_cache(maxsize=1)  # a verdict is drawn many times
def why_better(decision: Decision, better: Action, given: Action) -> list[str]:
    """A sentence for each play, and one that weighs them. Nothing, if the solver gives no endings."""
    solver = coach_for(decision.deal.rules.pays).solver
    assert solver
    options = solver.advise(decision.prompt.position, outcomes=True)
    good, bad = (
        _Chances(next(option.outcomes for option in options if same_play(option.action, action)))
        for action in (better, given)
    )
    if not good.outcomes or not bad.outcomes:
        return []
    told = _told(decision, better, good), _told(decision, given, bad)
    plays = (f"{decision.prompt.words(action)} {end}" for action, end in zip((better, given), told, strict=True))
    chances = [f"Either way, the hand {told[0]}"] if told[0] == told[1] else plays
    return [*chances, _weighed(good, bad, decision.base_bet)]


def _told(decision: Decision, action: Action, chances: _Chances) -> str:
    """What follows the play's name in a sentence."""
    hands = chances.winning_hands()
    if len(nets := {each.net for each in chances.outcomes if each.probability}) == 1:
        net = round(nets.pop() * decision.base_bet)
        ending = f"{'wins' if net > 0 else 'loses'} {dollars(abs(net))}" if net else "breaks even"
        return f"{ending} for certain{f', with {hands[0][0]}' if len(hands) == 1 else ''}."
    if unseen := _cards_that_decide(decision, action, chances):
        outs = f": {listed([f'{chance * unseen} for {hand}' for hand, chance in hands])}" if hands else ""
        wins = chances.of(1) * unseen
        if len(hands) == 1 and hands[0][1] == chances.of(1):
            outs = f", for {hands[0][0]}"
        if wins == unseen:
            return f"wins with any of the {unseen} unseen cards{outs}."
        return f"has {wins or 'no'} out{'' if wins == 1 else 's'} in {unseen} unseen cards{outs}."
    named = ", ".join(f"{hand} {_share(chance)}" for hand, chance in hands[:_HANDS_NAMED])
    if chances.of(1) == 1:
        return f"always wins{named and f': {named}'}."
    wins_with = f"wins {_share(chances.of(1))}{named and f' ({named})'}" if chances.of(1) else "never wins"
    others = (f"{verb} {_share(chances.of(sign))}" for verb, sign in _OTHER_ENDINGS if chances.of(sign))
    return f"{listed([wins_with, *others])}."


def _cards_that_decide(decision: Decision, action: Action, chances: _Chances) -> int:
    """How many cards are unseen, if the next of them alone ends the round. Otherwise 0."""
    game, position = decision.game, decision.prompt.position
    to_come = len(action.cards) + game.board_size - len(position.board)
    if game.dealer_size or game.situations or position.street < len(game.streets) - 1 or to_come != 1:
        return 0
    unseen = len(deck(game.jokers)) - len(position.hand + position.board + position.discards)
    return unseen if all((each.probability * unseen).denominator == 1 for each in chances.outcomes) else 0


def _weighed(good: _Chances, bad: _Chances, base: int) -> str:
    def averages(sign: int) -> str:
        return " against ".join(dollars(round(each.average(sign) * base)) for each in (good, bad))

    if not good.of(1) and not good.of(0):
        if not bad.of(1):
            return "With no way to win, lose the least."
        return f"Playing on wins too seldom to be worth a loss of {dollars(round(bad.average(-1) * base))}."
    if not bad.of(1) and not bad.of(0):
        win = dollars(round(good.average(1) * base))
        return f"A win averages {win}, so that chance is worth more than a certain loss."
    if good.of(1) > bad.of(1):
        return "The better play wins more often" + (
            f", and more when it does: {averages(1)}." if good.average(1) > bad.average(1) * _CLEARLY > 0 else "."
        )
    if good.average(1) > bad.average(1):
        often = "as often" if good.of(1) == bad.of(1) else "less often"
        return f"The better play wins {often}, but more when it does: {averages(1)} on average."
    if good.average(-1) < bad.average(-1):
        return f"The wins do not pay for the extra money at risk. A loss averages {averages(-1)}."
    return "The better play loses less often."


def _hand_name(ending: str) -> str:
    name = outcome_label(ending).lower()
    return f"a {name}" if name.endswith(("flush", "straight", "house")) else name


def _share(chance: Fraction) -> str:
    """Never rounded to a certainty."""
    if chance < Fraction(1, 1000):
        return "under 0.1%"
    return "over 99%" if 0.99 < chance < 1 else f"{float(chance):.{0 if chance >= 0.0995 else 1}%}"
