"""Drills on one finished seat of a house game: name the hand; take, push or pay; the Bonus amount."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.core.money import Cents, dollars
from casino_trainer.core.wording import sentence
from casino_trainer.engine.game import Feature, Json
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.views import TableView
from casino_trainer.engine.wagers import BetResult, Placed, Position, Reading, Settlement
from casino_trainer.games import AnyGame, find_game, house_game, rules_for
from casino_trainer.training.drills.calls import calls_to_make
from casino_trainer.training.drills.diagnosis import (
    Diagnosis,
    diagnose,
    misread_settlements,
    nets_of,
    shortcuts,
    working,
)
from casino_trainer.training.drills.drill import HouseDrill, mispaid
from casino_trainer.training.drills.house_deals import deal_house, house_round
from casino_trainer.training.prompts import (
    PAY,
    PUSH,
    TAKE,
    Answer,
    Choice,
    Option,
    Prompt,
    Ruling,
    call_prompt,
    ruling_for,
)
from casino_trainer.training.question import Mistake, Question, Request, Verdict
from casino_trainer.training.versions import FIRST_VERSION

_TRIES = 60
_PROBES = 3
# The keys of the full table, where E pays even money.
_RULINGS = (Option(TAKE, "Take", "T"), Option(PUSH, "Push", "P"), Option(PAY, "Pay", "E"))
_AWARD = (Option(PUSH, "Nothing due", "P"), Option(PAY, "Pay", "E"))


class _OneSeat(HouseDrill):
    """The deal has a single seat, so that nothing else on the felt draws the eye."""

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        return _topics(cls, game.id)

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        # A pay table of the user's own may leave a topic with nothing to ask, and then any topic will do.
        for attempt in range(2 * _TRIES):
            topic = request.topic if attempt < _TRIES else request.chance.choice(cls.topics(request.game))
            question = cls._dealt(request._replace(topic=topic))
            if question._worth_asking:
                break
        return [question]

    @classmethod
    def _dealt(cls, request: Request) -> _OneSeat:
        return cls(deal_house(request, 1)[0], {"seat": 0, **request.conditions})

    @property
    def topic(self) -> str:
        return self.game.topic(self._position)

    def view(self) -> TableView:
        return self.deal.round.view()

    def explained(self, view: TableView) -> TableView:
        return self.game.explain_cards(view, 0, self._position, self.deal.rules.pays)

    def working(self) -> Iterable[str]:
        return (sentence(self.game.describe(self._position)), *map(working, self._results))

    @property
    def _worth_asking(self) -> bool:
        return not self._position.folded

    @cached_property
    def _position(self) -> Position:
        return house_round(self.deal).position(0)

    @cached_property
    def _settlement(self) -> Settlement:
        return house_round(self.deal).as_paid(0)

    @property
    def _results(self) -> Sequence[BetResult]:
        """The bets that are asked about."""
        return self._settlement.results

    def _diagnose(self, calls: Reading, nets: dict[str, Cents]) -> Diagnosis:
        return diagnose(self.game, self._position, self.deal.rules, calls, nets, amounts_hidden=self.amounts_hidden)


@cache
def _topics(skill: type[_OneSeat], game_id: str) -> tuple[str, ...]:
    """The game's traps that give this drill something to ask, found by dealing each."""
    game = house_game(find_game(game_id))
    request = Request(game, rules_for(game), Chance(game_id), Players())
    return tuple(
        topic
        for topic in game.traps
        if any(skill._dealt(request._replace(topic=topic))._worth_asking for _ in range(_PROBES))
    )


class NameHand(_OneSeat):
    skill = "name_hand"
    title = "Name the hand"
    blurb = "Call the hand, and where there is a dealer's hand, whether it qualifies and who is higher."
    pace_ms = 3_000

    @classmethod
    def suits(cls, game: AnyGame) -> bool:
        return super().suits(game) and bool(house_game(game).calls)

    @classmethod
    def migrate(cls, detail: Json, version: int) -> Json:
        return {**detail, "every_call": True} if version == FIRST_VERSION else detail

    @property
    def heading(self) -> str:
        return "Call the hand" if len(self.game.calls) == 1 else "Call the player's hand, then the showdown"

    @cached_property
    def prompts(self) -> tuple[Prompt, ...]:
        calls = tuple(calls_to_make(self.game, self._position, self.deal.rules.pays, for_table=True))
        every = self.detail.get("every_call") or not calls
        return tuple(map(call_prompt, self.game.calls_for(self._position))) if every else calls

    def key(self) -> Answer:
        reading = self._settlement.reading
        return {call.name: reading[call.name] for call in self.prompts if not call.is_skipped(reading)}

    def working(self) -> Iterable[str]:
        return [sentence(self.game.describe(self._position))]

    def faults(self, answer: Answer) -> Verdict:
        calls = {call.name: answer[call.name] for call in self.prompts if not call.is_skipped(answer)}
        ((kind, text),), believed = self._diagnose(calls, {})
        # No chip has moved, so the money is told, but is not charged to the trainee's record.
        if error := believed.net - self._settlement.net:
            text += f" That call would {'overpay' if error > 0 else 'underpay'} {dollars(abs(error))}."
        return Verdict((Mistake(kind, text),))


class TakePushPay(_OneSeat):
    skill = "take_push_pay"
    title = "Take, push or pay"
    blurb = "Rule on each bet of a finished round, with no amounts to work out."
    pace_ms = 5_000

    @property
    def heading(self) -> str:
        return f"{'This player folded. ' * self._position.folded}Take, push or pay each bet"

    @cached_property
    def prompts(self) -> tuple[Prompt, ...]:
        wagers = (result.wager for result in self._results)
        return tuple(Choice(w.name, w.label, _AWARD if w.placed is Placed.NEVER else _RULINGS) for w in wagers)

    def key(self) -> Answer:
        return {result.wager.name: _way(result.net) for result in self._results}

    def faults(self, answer: Answer) -> Verdict:
        due = {result.wager.name: result.net for result in self._results}
        # No amounts were given, so they are those of the misreading that rules this way, or else even money.
        supposed = (nets_of(settled) for settled in misread_settlements(self.game, self._position, self.deal.rules))
        nets = next((nets for nets in supposed if all(_way(nets[bet]) == answer[bet] for bet in due)), None) or {
            bet: due[bet] if answer[bet] == _way(due[bet]) else {TAKE: -stake, PAY: stake}.get(answer[bet], 0)
            for bet, stake in ((result.wager.name, result.stake) for result in self._results)
        }
        wrong = [bet for bet in due if answer[bet] != _way(due[bet])]
        return mispaid(self._diagnose({}, nets).mistakes, map(due.__getitem__, wrong), map(nets.__getitem__, wrong))

    @property
    def _worth_asking(self) -> bool:
        return not self._position.folded or any(result.wager.survives_fold for result in self._results)

    @property
    def _results(self) -> Sequence[BetResult]:
        folded = self._position.folded
        return [r for r in self._settlement.results if not (folded and r.wager.placed is Placed.NEVER)]


class BonusAmount(_OneSeat):
    """`detail`: the `seat` and the `bet`."""

    skill = "bonus_amount"
    title = "The Bonus amount"
    blurb = "Work out one bet that is paid by the pay table."
    pace_ms = 5_000

    @classmethod
    def suits(cls, game: AnyGame) -> bool:
        """A shared layout has no bonus, and its own drills for each kind of bet."""
        return super().suits(game) and Feature.SHARED_LAYOUT not in game.offers

    @classmethod
    def _dealt(cls, request: Request) -> _OneSeat:
        deal, _ = deal_house(request, 1)
        results = request.chance.shuffled(house_round(deal).settlement(0).results)
        # Of several, the hardest: odds such as 3 to 2, else the longest.
        best = max(
            results,
            key=lambda result: (
                _by_table(house_game(deal.game), result, deal.rules.pays),
                result.odds.denominator,
                result.odds,
            ),
        )
        return cls(deal, {"seat": 0, "bet": best.wager.name, **request.conditions})

    @property
    def heading(self) -> str:
        wager, stake, *_ = self._results[0]
        if self.amounts_hidden:
            return f"Settle the {wager.called}"
        if wager.placed is Placed.NEVER:
            return (
                f"Pay the {wager.called} on a {dollars(stake)} {self.game.wager(wager.on or self.game.base).called}"
            )
        return f"Settle the {dollars(stake)} {wager.called}"

    @property
    def prompts(self) -> tuple[Ruling]:
        wager, stake, *_ = self._results[0]
        return (Ruling(wager.name, wager.label, 0 if wager.placed is Placed.NEVER else stake),)

    def key(self) -> Answer:
        return {self.detail["bet"]: ruling_for(self._results[0].net)}

    def faults(self, answer: Answer) -> Verdict:
        bet = self.detail["bet"]
        net = self.prompts[0].net(answer[bet])
        verdict = mispaid(self._diagnose({}, {bet: net}).mistakes, [self._results[0].net], [net])
        return verdict._replace(tips=tuple(shortcuts(self._results)))

    @property
    def _worth_asking(self) -> bool:
        return _by_table(self.game, self._results[0], self.deal.rules.pays)

    @property
    def _results(self) -> Sequence[BetResult]:
        return [result for result in self._settlement.results if result.wager.name == self.detail["bet"]]


def _by_table(game: HouseGame, result: BetResult, table: PayTable) -> bool:
    """Whether the pay table pays this bet, or pushes it as a bonus."""
    wager = result.wager
    listed = bool(game.lines_for(wager, table))
    return listed and (result.odds > 0 or (result.odds == 0 and wager.bonus and wager.placed is not Placed.NEVER))


def _way(net: Cents) -> str:
    return PAY if net > 0 else PUSH if net == 0 else TAKE
