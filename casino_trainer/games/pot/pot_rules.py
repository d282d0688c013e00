"""A pot game's rules: a goal and a sequence of phases. Everything else about it is worked out from those."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, Literal

from casino_trainer.core.cards import ACE, Cards
from casino_trainer.engine.game import Feature
from casino_trainer.games.pot.betting import Bet, Open
from casino_trainer.games.pot.dealing import DealBoard, DealPlayers, Draw, Piles
from casino_trainer.games.pot.forced_bets import Blinds, LiveAntes, Straddle
from casino_trainer.games.pot.goals import Goal, Openers
from casino_trainer.games.pot.options import (
    BETS,
    BLINDS,
    HIGH_LOW,
    MOST_DRAWN,
    RAISES,
    STRUCTURE,
    HouseOption,
)
from casino_trainer.games.pot.pot_phase import Optional, PotPhase
from casino_trainer.games.pot.showing import Arrange, Declare, DoubleBets, KnockOut, TwoCardPot
from casino_trainer.games.pot.tips import TIPS


@dataclass(frozen=True, eq=False)
class PotRules:
    id: str
    name: str
    family: str
    legend: str  # printed on the felt
    goal: Goal
    phases: Sequence[PotPhase]
    extra_options: Sequence[HouseOption] = ()  # beside those that its phases bring
    notes: str = ""  # for the rules card: what its parts do not say
    jokers: int = 0
    structure: str = "fixed"  # unless the house chooses another
    calls: Sequence[str] = ()  # the games, by ID, among which the dealer may choose before each deal
    seats: range = range(2, 9)
    kind: Literal["pot"] = "pot"
    pay_form: None = None
    offers: frozenset[Feature] = frozenset({Feature.POTS})

    @cached_property
    def options(self) -> tuple[HouseOption, ...]:
        """The house options. Their values go into the stakes, under `options`."""
        betting: tuple[HouseOption, ...] = (STRUCTURE._replace(default=self.structure), BETS, RAISES)
        if self._has(Straddle) or self._has(LiveAntes):
            betting = (RAISES,)
        elif self._has(DoubleBets):
            betting = (BETS, RAISES)
        elif not self._has(Bet):
            betting = ()
        found = (*betting, *(option for phase in self.phases for option in phase.options), *self.extra_options)
        return tuple({option.name: option for option in found}.values())

    @cached_property
    def hand_size(self) -> int:
        """Of a seat's own cards at the showdown."""
        dealt = sum(phase.count for phase in self.phases if isinstance(phase, DealPlayers))
        return dealt + 3 * self._has(Piles) - 2 * sum(isinstance(phase, TwoCardPot) for phase in self.phases)

    @cached_property
    def dealt_at_once(self) -> bool:
        """Whether a hand is whole from the first bet, so that even a folded one has all its cards."""
        return any(isinstance(phase, DealPlayers) and phase.count == self.hand_size for phase in self.phases)

    @cached_property
    def board_size(self) -> int:
        return sum(phase.count for phase in self.phases if isinstance(phase, DealBoard))

    @cached_property
    def draws(self) -> int:
        return sum(isinstance(phase, Draw | KnockOut) for phase in self.phases)

    @cached_property
    def shows_draw(self) -> bool:
        return any(isinstance(phase, Draw) and phase.shown == "new" for phase in self.phases)

    @cached_property
    def knock_out(self) -> bool:
        return self._has(KnockOut)

    @cached_property
    def may_declare(self) -> bool:
        return self._has(Declare)

    @cached_property
    def stacks_hands(self) -> bool:
        """Whether the order of a hand's cards is part of the play."""
        return self._has(Arrange)

    @cached_property
    def two_card_pots(self) -> bool:
        return self._has(TwoCardPot)

    @cached_property
    def opening(self) -> Open | None:
        return next((phase for phase in self.phases if isinstance(phase, Open)), None)

    @property
    def openers(self) -> Sequence[Openers]:
        """What it takes to open, by the number of deals passed. Empty where anything may."""
        return self.opening.openers if self.opening else ()

    def in_order(self, hand: Cards) -> Cards:
        """As a player sorts it: from the highest card down, with aces and a joker last where they are low."""
        if self.goal.ways[0].ranking.ace_low:
            return tuple(sorted(hand, key=lambda card: (card.rank % ACE, card), reverse=True))
        return tuple(sorted(hand, key=lambda card: card.code, reverse=True))

    def most_drawn(self, options: Mapping[str, Any]) -> int:
        most = next((phase.most for phase in self.phases if isinstance(phase, Draw)), None)
        return most or int(options.get(MOST_DRAWN.name, MOST_DRAWN.default))

    def has_blinds(self, options: Mapping[str, Any]) -> bool:
        return isinstance(self.phases[0], Blinds) or bool(options.get(BLINDS.name))

    def goal_for(self, options: Mapping[str, Any]) -> Goal:
        return self.goal.with_low() if options.get(HIGH_LOW.name) else self.goal

    def rules_card(self) -> Sequence[str]:
        deck = "52 cards and a joker" if self.jokers else "52 cards"
        seats = f"{self.seats[0]} {'or' if len(self.seats) == 2 else 'to'} {self.seats[-1]} players"
        card = [f"{seats}, {deck}. {' '.join(self._goal_words())}", *filter(None, [self.notes])]
        for number, (words, repeats) in enumerate(groupby(self._streets()), start=1):
            times = {1: "", 2: "Twice: "}.get(count := len(list(repeats)), f"{count} times: ")
            card.append(f"{number}. {times}{words}")
        if self.id in TIPS:
            card.append(f"Advice: {TIPS[self.id]}")
        if self.options:
            card.append(f"House options: {'; '.join(option.label.lower() for option in self.options)}.")
        return card

    def _has(self, kind: type[PotPhase]) -> bool:
        return any(isinstance(phase.phase if isinstance(phase, Optional) else phase, kind) for phase in self.phases)

    def _streets(self) -> Iterator[str]:
        """The phases in words, as far as the end of each betting round."""
        street: list[str] = []
        for phase in self.phases:
            street.append(phase.words)
            if isinstance(phase, Bet | Open | TwoCardPot) or (
                self.goal.points and isinstance(phase, DealPlayers | Draw)
            ):
                yield " ".join(street)
                street = []
        if street:
            yield " ".join(street)

    def _goal_words(self) -> Iterator[str]:
        ways = self.goal.ways
        prize = "scores a point" if self.goal.points else "wins"
        if len(ways) == 1:
            yield f"The best {ways[0].name} hand {prize}."
        else:
            yield f"The best {ways[0].name} hand and the best {ways[1].name} hand split the pot."
            yield f"The {ways[0].name} half takes the odd chip."
        yield from dict.fromkeys(way.ranking.rule for way in ways)
        for way in ways:
            if way.takes_any_five:
                yield "A hand is the best five of a player's own cards and the board's."
            elif way.from_hole:
                counts = " or ".join(map(str, way.from_hole))
                yield f"The {way.name} hand takes {counts} of a player's own cards, and the rest from the board."
            if way.qualifier:
                yield f"To win {way.name} takes {way.qualifier.words}."
        if ways[0].qualifier:
            alone = "A half that nobody qualifies for goes with the other. " if len(ways) > 1 else ""
            yield f"{alone}If no hand qualifies, the pot stays and those who stayed in play for it again."
