"""Pay by the placard that is on the table, when it is not the one that you know."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from casino_trainer.engine import paytable
from casino_trainer.engine.paytable import PayTable
from casino_trainer.games import AnyGame, house_game
from casino_trainer.training.drills.diagnosis import nets_of
from casino_trainer.training.drills.house_deals import deal_house, house_round
from casino_trainer.training.drills.one_seat import BonusAmount
from casino_trainer.training.question import Question, Request

_TRIES = 60


class ChangedPlacard(BonusAmount):
    """Each round is at another of the game's tables, with a hand that the trainee's own table pays differently."""

    skill = "changed_placard"
    title = "Mind the placard"
    blurb = "The pay table changes between rounds. Pay by the one in front of you, not from memory."
    pace_ms = 7_000

    @classmethod
    def suits(cls, game: AnyGame) -> bool:
        return super().suits(game) and bool(
            _paying_otherwise(game, paytable.built_in(house_game(game).pay_form)[0])
        )

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        return ()

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        game, chance, known = house_game(request.game), request.chance, request.rules.pays
        others = _paying_otherwise(game, known) or [known]
        for attempt in range(_TRIES):
            if not attempt % (_TRIES // 3):
                # Now and then it is the trainee's own table after all, so that "never the usual" is no answer.
                other = chance.choice(others)
                posted, remembered = (known, other) if chance.one_in(5) else (other, known)
            topic = chance.choice(list(game.traps_at(posted)))
            deal, _ = deal_house(request._replace(rules=replace(request.rules, paytable=posted), topic=topic), 1)
            round_ = house_round(deal)
            by_memory = nets_of(game.settle(round_.position(0), posted.remembered_as(remembered)))
            results = round_.settlement(0).results
            if changed := [each for each in results if by_memory.get(each.wager.name, each.net) != each.net]:
                return [cls(deal, {"seat": 0, "bet": chance.choice(changed).wager.name, **request.conditions})]
        return [cls(question.deal, question.detail) for question in BonusAmount.pose(request._replace(topic=None))]

    @property
    def heading(self) -> str:
        return f"Read the placard. {super().heading}"

    def working(self) -> Iterable[str]:
        return (*super().working(), f"This is the {self.deal.rules.pays.name} table.")


def _paying_otherwise(game: AnyGame, known: PayTable) -> list[PayTable]:
    """The built-in tables that have other pays for a bet that the known one has too."""
    return [
        table
        for table in paytable.built_in(house_game(game).pay_form)
        if any(table.pays(bet) != known.pays(bet) for bet in table.sections if bet in known.sections)
    ]
