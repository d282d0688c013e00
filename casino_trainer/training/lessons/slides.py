"""A step that shows something, as the sights of the table that it comes to, with its text filled in."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from casino_trainer.core.money import dollars, spell_odds
from casino_trainer.core.wording import sentence
from casino_trainer.engine import acts
from casino_trainer.engine.glossary import Term, starred, unstarred
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.house.procedure import procedure
from casino_trainer.engine.lesson import Example, RoundStage, Show, Try, Watch, example_in
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import TAKEN, CardMark, Spot, TablePart, TableView
from casino_trainer.engine.wagers import Placed
from casino_trainer.games import AnyGame, house_game
from casino_trainer.games.lesson_books import lesson_book
from casino_trainer.training.dealing.acts_in_hand import part_for
from casino_trainer.training.dealing.dealer_moves import instruction
from casino_trainer.training.display import MarkedTable
from casino_trainer.training.drills.diagnosis import working
from casino_trainer.training.flow.prompt_sheet import sheet_for
from casino_trainer.training.hints import reason_for
from casino_trainer.training.lessons.examples import example_questions, example_round
from casino_trainer.training.prompts import Chips

_MOST_WORKING = 240  # letters that can be read beside the text
_ONE_SEAT = re.compile(r"Seat \d:")
WATCH = "Watch: "
_SENTENCE_END = re.compile(r"(?<=[.?!]) ")


class Slide(NamedTuple):
    headline: str
    text: str
    tabletop: MarkedTable
    terms: tuple[Term, ...] = ()  # taught here
    working: tuple[str, ...] = ()

    @property
    def notes(self) -> str:
        meanings = (f"{term.headword}: {term.meaning}" for term in self.terms)
        return "\n".join((*meanings, *self.working))


def slides_for(step: Show | Watch, game: AnyGame, rules: Rules) -> Sequence[Slide]:
    """There are none if the pay table cannot give the step's example."""
    example, fields = example_in(step), _house_fields(game, rules)
    lines: tuple[str, ...] = ()
    if isinstance(step, Watch):
        assert example
        round_ = example_round(house_game(game), rules, example, step.seats)
        return list(_watching(round_)) if round_ else ()
    if not example:
        assert callable(step.on)
        view = step.on(rules)._replace(chip_colours=rules.house.chip_colours)
        tabletop = MarkedTable(view, 0 if len(view.seats) == 1 else None, rack=rules.house.rack)
    elif example.skill:
        tabletop, heading, lines = _answered(example, game, rules)
        fields["question"] = heading
    elif round_ := example_round(house_game(game), rules, example):
        view = _view_at(round_, step.at)
        if step.at in ("open", "settled") and not round_.position(0).folded:
            view = round_.game.explain_cards(view, 0, round_.position(0), rules.pays)
        tabletop = MarkedTable(view, 0, rack=rules.house.rack)
        fields |= _round_fields(round_)
        staked = (each for each in round_.as_paid(0).results if each.net or each.wager.placed is not Placed.NEVER)
        lines = tuple(map(working, staked)) if step.at == "settled" else ()
    else:
        return ()
    headline, *rest = _SENTENCE_END.split(unstarred(step.text).format_map(fields), maxsplit=1)
    view = tabletop.view._replace(highlights=(*tabletop.view.highlights, *step.point))
    terms = tuple(starred(step.text, lesson_book(game).terms))
    return [Slide(headline, "".join(rest), tabletop._replace(view=view), terms, lines)]


def _answered(example: Example, game: AnyGame, rules: Rules) -> tuple[MarkedTable, str, tuple[str, ...]]:
    asked = Try(example.skill, example.topic, seats=3, plain_bets=False)
    questions = example_questions(game, rules, asked, f"{game.id} {example.skill} {example.topic}")
    question = next((each for each in questions if each.topic == example.topic), questions[0])
    key, tabletop = question.key(), sheet_for(question).answered(question.key())
    cut = (
        Spot(p.name, p.label, sum(key[p.name]), chips=tuple(key[p.name]), show_amount=True, broken_down=True)
        for p in question.prompts
        if isinstance(p, Chips)
    )
    view = question.explained(tabletop.view)
    tabletop = tabletop._replace(view=view._replace(pots=(*view.pots, *cut)))
    if question.seat is None and (seat := question.detail.get("seat")) is not None:
        tabletop = tabletop._replace(view=tabletop.view._replace(highlights=(TablePart("seat", seat),)))
    lines = question.grade(key).working
    if len("".join(lines)) > _MOST_WORKING:  # the hands can be read from the felt, and the outcome cannot
        lines = tuple(line for line in lines if not _ONE_SEAT.match(line)) or lines
    return tabletop, question.heading, lines


def _view_at(round_: HouseRound, stage: RoundStage) -> TableView:
    """A lesson has no secrets, so the players' cards are always face up."""
    done: list[acts.Act] = []
    if stage == "settled":
        done = [step.act for step in procedure(round_) if not _clears_up(step.act, round_)]
    elif stage == "open":
        done = list(round_.acts)
    elif stage == "dealt":
        done = list(takewhile(lambda act: not isinstance(act, acts.Decide), round_.acts))
    elif isinstance(stage, int):
        decisions = [place for place, act in enumerate(round_.acts) if isinstance(act, acts.Decide)]
        done = list(round_.acts[: decisions[stage]] if stage < len(decisions) else round_.acts)
        return _with_new_cards(_with_takings(round_, done), done)
    return _with_takings(round_, done)


def _clears_up(act: acts.Act, round_: HouseRound) -> bool:
    """Whether it takes away something that shows why the bets were settled as they were."""
    return isinstance(act, acts.Muck | acts.Sweep) or (isinstance(act, acts.Mark) and act not in round_.acts)


def _with_new_cards(view: TableView, done: Sequence[acts.Act]) -> TableView:
    """The first seat's last draw is pointed out."""
    drawn = next((act.cards for act in reversed(done) if isinstance(act, acts.ServeDraw) and act.seat == 0), ())
    seat = view.seats[0]
    marks = tuple(CardMark(lifted=True, label="New") if card in drawn else CardMark() for card in seat.cards)
    return view.with_seat(0, seat._replace(marks=marks)) if drawn else view


def _with_takings(round_: HouseRound, done: Sequence[acts.Act]) -> TableView:
    """Losing bets stay in sight, marked as taken."""
    lost = {(act.seat, act.bet) for act in done if isinstance(act, acts.SettleBet) and act.net < 0}
    kept = (act for act in done if not (isinstance(act, acts.SettleBet) and act.net < 0))
    view = round_.before_the_deal().do(*kept).view(round_.seats)
    for number, seat in enumerate(view.seats):
        spots = (spot._replace(note=TAKEN) if (number, spot.name) in lost else spot for spot in seat.spots)
        view = view.with_seat(number, seat._replace(spots=tuple(spots), out=False))
    return view


def _watching(round_: HouseRound) -> Iterator[Slide]:
    steps = procedure(round_)
    for place, step in enumerate(steps):
        if not step.duty or step.optional:
            continue
        # Cards that follow by themselves are part of the same act.
        following = takewhile(
            lambda later: not later.duty and isinstance(later.act, acts.DealCards), steps[place + 1 :]
        )
        shown = round_.before_the_deal().do(*(each.act for each in (*steps[: place + 1], *following)))
        view = shown.view()._replace(highlights=(part_for(step.act),))
        tabletop = MarkedTable(view, step.act.seat, rack=round_.rules.house.rack)
        yield Slide(f"{WATCH}{instruction(step.act, round_.game)}.", reason_for(step.act, round_), tabletop)


def _house_fields(game: AnyGame, rules: Rules) -> dict[str, Any]:
    house, table = rules.house, rules.paytable
    odds: dict[str, dict[str, str]] = defaultdict(lambda: defaultdict(lambda: "nothing"))
    for section, lines in table.sections.items() if table else ():
        odds[section].update({line: spell_odds(each) for line, each in lines.items()})
    return {
        "game": game.name,
        "minimum": dollars(house.table_minimum),
        "maximum": dollars(house.table_maximum),
        "floor_call": dollars(house.floor_call or 0),
        "tax_from": dollars(house.tax_form_from or 0),
        "tax_year": house.tax_form_year,
        "settle_from": "right" if house.settle_from_right else "left",
        "odds": odds,
        "rules": table.rules if table else {},
    }


def _round_fields(round_: HouseRound) -> dict[str, Any]:
    position, results = round_.position(0), round_.as_paid(0).results
    slip = next(iter(round_.game.misreadings(position, round_.rules.pays)), None)
    # Bets that are settled alike need only one reason.
    reasons = {(result.odds, result.wager.bonus): result.reason for result in results}
    return {
        "hand": sentence(round_.game.describe(position))[:-1],
        "a_hand": round_.game.describe(position),
        "why": " ".join(reasons.values()),
        "trap": slip.text if slip else "",
        "order": ", ".join(result.wager.label for result in results),
        "total": dollars(round_.as_paid(0).winnings),
        "stake": {result.wager.name: dollars(result.stake) for result in results},
        "paid": {result.wager.name: dollars(max(result.net, 0)) for result in results},
        "reason": {result.wager.name: result.reason for result in results},
    }
