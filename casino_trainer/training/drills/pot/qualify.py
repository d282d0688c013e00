"""Whether a hand qualifies, or may open."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from casino_trainer.core.cards import RANK_LETTERS, Cards, parse_cards, spell
from casino_trainer.engine.views import SeatView, TableView, seat_name
from casino_trainer.games import AnyGame
from casino_trainer.games.poker.ranking.systems import HIGH
from casino_trainer.games.pot.goals import Openers
from casino_trainer.games.pot.pot_game import PotGame
from casino_trainer.training.drills.pot.pot_deals import TRIES, PotDrill, pot_game
from casino_trainer.training.drills.pot.traps import Filler
from casino_trainer.training.prompts import Answer, Choice, Option, Prompt
from casino_trainer.training.question import Deal, Mistake, Question, Request, Verdict

_YES_OR_NO = (Option("yes", "Yes", "Y"), Option("no", "No", "N"))


class Qualify(PotDrill):
    """`detail`: the `hand`; and to ask whether it may open, how many deals have been `passed`."""

    skill = "qualify"
    title = "Does it qualify?"
    blurb = "Say whether a hand on the borderline qualifies, or may open."
    pace_ms = 4_000

    @classmethod
    def arises_in(cls, game: PotGame) -> bool:
        return bool(game.openers or game.goal.ways[0].qualifier)

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        openers, ways = pot_game(game).openers, pot_game(game).goal.ways
        topics = ["may_open", "may_not_open", *["opens_on_a_draw"] * openers[0].bobtail] if openers else []
        if ways[0].qualifier:
            topics += [*(f"qualifies_for_{way.name}" for way in ways), "does_not_qualify"]
            topics += ["qualifies_both_ways"] * (len(ways) > 1)
        return topics

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        game, chance = pot_game(request.game), request.chance
        topic, deal = request.topic or chance.choice(cls.topics(game)), Deal(game, request.rules)
        detail = {"seat": 0, **({"passed": chance.below(len(game.openers))} if "open" in topic else {})}
        if "passed" in detail:
            openers = game.openers[detail["passed"]]
            lines = [openers.pair]
            near = ["xyzw*?", "mnopx", "AKQJx", "A234x", "mnoqx"] * 2 if openers.bobtail else []
        else:
            lines = [rank for way in game.goal.ways if way.qualifier for rank in way.qualifier.least.ranks[:1]]
            near = ["xxxyz", "AAKKx", "A2345", "abcde*", "aabcd"]
        near += ["aabbx", "mnopq", "AKQJ9"]
        for rank in (rank for line in lines for rank in RANK_LETTERS[line - 3 : line]):
            near += [f"{rank}{rank}xyz", f"{rank}{rank}Axy", *[f"{rank}abcd"] * (len(lines) > 1)]
        for _ in range(TRIES):
            filler, parts = Filler(game.jokers, chance), chance.choice(near).replace("*?", "* ?").split()
            hand = chance.shuffled([card for part in parts for card in filler.hand(part) or ()])
            question = cls(deal, {**detail, "hand": spell(hand)})
            if len(hand) == game.hand_size and question.topic == topic:
                return [question]
        raise LookupError(f"{game.id} gave no hand on {topic}")

    @property
    def heading(self) -> str:
        if not self._openers:
            return "Does this hand qualify?"
        passed = self.detail["passed"]
        history = ("This is the first deal.", "One deal has been passed.", f"{passed} deals have been passed.")
        return (
            f"{history[min(passed, 2)]} May this hand open?"
            if len(self.game.openers) > 1
            else "May this hand open?"
        )

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        return tuple(
            Choice(name, f"For {name}" if name != "open" else "May open", _YES_OR_NO) for name in self._facts
        )

    @property
    def topic(self) -> str:
        passes = [name for name, (fact, _) in self._facts.items() if fact]
        if self._openers:
            on_a_draw = passes and not self._openers._replace(bobtail=False).held(self._hand)
            return "opens_on_a_draw" if on_a_draw else "may_open" if passes else "may_not_open"
        if len(passes) == 1:
            return f"qualifies_for_{passes[0]}"
        return "qualifies_both_ways" if passes else "does_not_qualify"

    def view(self) -> TableView:
        return TableView(self.game.name, seats=(SeatView(seat_name(0), self._hand),))

    def key(self) -> Answer:
        return {name: "yes" if fact else "no" for name, (fact, _) in self._facts.items()}

    def working(self) -> Iterable[str]:
        return [why for _, why in self._facts.values()]

    def faults(self, answer: Answer) -> Verdict:
        wrong = [fact for name, fact in self._facts.items() if answer[name] != self.key()[name]]
        return Verdict(
            tuple(Mistake("qualifier_too_high" if fact else "qualifier_missed", why) for fact, why in wrong)
        )

    @property
    def _hand(self) -> Cards:
        return parse_cards(self.detail["hand"])

    @property
    def _openers(self) -> Openers | None:
        return self.game.openers[int(self.detail["passed"])] if "passed" in self.detail else None

    @cached_property
    def _facts(self) -> dict[str, tuple[bool, str]]:
        if openers := self._openers:
            held = openers.held(self._hand)
            return {
                "open": (bool(held), f"It takes {openers.words} to open, and this is {held or HIGH(self._hand)}.")
            }
        readings = ((way.name, way.qualifier, way.read(self._hand)) for way in self.game.goal.ways)
        return {
            name: (reading.qualifies, f"To win {name} takes {qualifier.words}, and this is {reading}.")
            for name, qualifier, reading in readings
            if qualifier
        }
