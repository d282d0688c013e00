"""Lessons, and parts of them, that follow from a house game's traps, pay table and procedure."""

from collections.abc import Iterator

from casino_trainer.engine import acts
from casino_trainer.engine.house import irregularities as kinds
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.placard import placard
from casino_trainer.engine.house.staging import irregularities_in
from casino_trainer.engine.lesson import Example, Lesson, LessonPart, LessonStep, Show, Try, Watch
from casino_trainer.engine.paytable import title
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import TablePart

_LEFT_OUT = ("cards_not_dealt", "draw_not_served", "cards_not_turned", "hand_not_opened", "discards_miscounted")
_IRREGULAR = {
    kinds.UNEQUAL: "Some bets must be equal. Look before you close the betting.",
    kinds.OUT_OF_LIMITS: "Every bet must be within the limits. They are on the placard.",
    kinds.SHORT: "A later bet has a set size. Count it as it goes down.",
    kinds.NO_BET: "No bet, no cards. See the chips go down before you serve a player.",
    kinds.TOO_MANY: "Count the cards that are thrown. There is a limit each time.",
    kinds.COUNT: "Count every hand as you deal it. One card too many or too few is a misdeal.",
    kinds.EXPOSED: "A card that lands face up has been seen. Do not just turn it over.",
    kinds.LATE: "Once betting is closed, no bet may change. Watch the players' fingers.",
    kinds.CAPPED: "A winning bet that grows is capping. Know each bet before the result is known.",
    kinds.DISPUTED: "A player says that you paid wrongly. Do not argue, and do not put it right alone.",
}


def worked(*topics: str) -> LessonPart:
    """Each of these traps, dealt and settled, in the engine's own words."""
    return lambda game, rules: (Show(f"{title(topic)}. {{hand}}. {{why}}", topic) for topic in topics)


def pay_lines(game: HouseGame, rules: Rules) -> Iterator[LessonStep]:
    """Each section of the pay table in force, pointed out on the placard, and then some lines from memory."""
    if not rules.pays.sections:
        return
    panels = placard(game.wagers, rules, rules.pays.name)
    for (section, lines), panel in zip(rules.pays.sections.items(), panels, strict=False):
        yield Show(
            f"Learn the placard's “{panel.heading}” lines. Read from the foot up, and say each one aloud.",
            at="bets",
            point=(TablePart("placard", name=panel.heading),),
            topics=(*lines, *(f"{section}_{line}" for line in lines)),
            mistakes=("odds_forgotten", "other_bets_odds"),
        )
    yield Try("recall_pays", helped=True)
    yield from (Try("recall_pays") for _ in range(2))


def dealing_lesson(topic: str, *opening: LessonStep) -> Lesson:
    """A whole round on a common trap: watched, then dealt with help, then dealt alone."""

    def watched(game: HouseGame, rules: Rules) -> Iterator[LessonStep]:
        yield Watch(topic, mistakes=(*_LEFT_OUT, *(f"{call.name}_miscalled" for call in game.calls)))

    steps = (*opening, watched, Try("deal_round", topic, helped=True), Try("deal_round", topic, seats=2))
    return Lesson("procedure", "Deal a whole round", "Every act, from the bets to the last card cleared.", steps)


def _irregularities(game: HouseGame, rules: Rules) -> Iterator[LessonStep]:
    found, warnings = irregularities_in(game), _IRREGULAR | {each.kind: each.warning for each in game.mishaps}
    for count, (topic, kind) in enumerate(found.items()):
        text = warnings.get(kind, f"{title(kind)}. Stop, and call the floor.")
        yield Show(text, Example(topic, skill="procedure_call"), mistakes=(f"{kind}_missed",))
        if count % 3 == 2:
            yield Try("procedure_call", topic, helped=count < 3, seats=3)
    if rules.house.floor_call:
        text = "A big win needs approval. At {floor_call} or more for one seat, call before you pay."
        yield Show(text, Example(acts.BIG_PAYOUT, skill="procedure_call"), mistakes=("floor_call_missed",))
    for topic in (kinds.NOTHING_WRONG, next(iter(found))):
        yield Try("procedure_call", topic, seats=3)


IRREGULARITIES = Lesson(
    "irregularities",
    "When something is wrong",
    "What to watch for at this table, and how the floor rules on it.",
    (_irregularities,),
)
