"""Dealing what a lesson shows and asks. The same step always deals the same cards, under the rules in force."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.core.chips import payable
from casino_trainer.core.money import Cents
from casino_trainer.engine.game import Json, replay
from casino_trainer.engine.house import rigging
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.lesson import Example, Try
from casino_trainer.engine.quiz import Problem
from casino_trainer.engine.table_rules import House, Rules
from casino_trainer.games import AnyGame
from casino_trainer.training.drills.game_quiz import GameQuiz
from casino_trainer.training.prompts import Answer
from casino_trainer.training.question import Deal, Mistake, Question, Request, Verdict
from casino_trainer.training.skills import SKILLS

_PLAIN_BET: Cents = 10_00
_TRIES = 400


def plain_bet(house: House) -> Cents:
    """Ten dollars, or the nearest that the limits and the rack allow."""
    amount = min(max(_PLAIN_BET, house.table_minimum), house.table_maximum)
    return max(payable(amount, house.rack), house.rack[0])


def example_round(game: HouseGame, rules: Rules, example: Example, seats: int = 1) -> HouseRound | None:
    """A finished round whose first seat holds the example. None if this pay table cannot give it."""
    chance, plain = Chance(f"{game.id} {example.topic} {example.cards}"), _with_plain_bets(rules)
    amount, offered = plain_bet(rules.house), {wager.name: wager.price for wager in game.wagers_at(rules.pays)}
    added = {
        bet: offered[bet] or payable(round(times * amount), rules.house.rack) or amount
        for bet, times in example.bets.items()
        if bet in offered
    }
    bets = added if added and not game.base else game.usual_bets(amount) | added
    stakes = {**game.stakes(seats, plain, chance), "bets": [bets] * seats}
    for attempt in range(_TRIES):
        if example.cards:
            round_ = _on_pattern(game, stakes, plain, chance, example.cards, stays=attempt > _TRIES // 8)
        elif example.topic:
            round_ = rigging.deal_topic(game, stakes, plain, chance, game.rule_of_thumb, 0, example.topic)
            if game.topic(round_.position(0)) != example.topic:
                return None
        else:
            round_ = rigging.deal(game, stakes, plain, chance, game.rule_of_thumb)
        if round_ and _fits(round_, example):
            return replay(game, round_.transcript(), rules)
    return None


def example_questions(game: AnyGame, rules: Rules, step: Try, seed: str) -> Sequence[Question]:
    chance = Chance(seed)
    if not isinstance(step.skill, str):
        return [LessonProblem(Deal(game, rules), {}, step.skill(rules, chance))]
    seats = min(max(step.seats, game.seats[0]), game.seats[-1]) if rules.paytable else None
    request = Request(game, rules, chance, Players(), step.topic or None, seats, routine=True)
    questions = SKILLS[step.skill].pose(request._replace(bet_sizes="small") if step.plain_bets else request)
    return [replace(question, detail={**question.detail, "eased": True}) for question in questions]


@dataclass(frozen=True, eq=False)
class LessonProblem(GameQuiz):
    """A lesson's own question. It is never stored, so it carries its problem with it."""

    skill = "lesson"
    title = "Lesson"

    posed: Problem

    def faults(self, answer: Answer) -> Verdict:
        return Verdict((Mistake("lesson", " ".join(self.posed.working)),))

    def working(self) -> Iterable[str]:
        return self.posed.working

    @property
    def _problem(self) -> Problem:
        return self.posed


def _with_plain_bets(rules: Rules) -> Rules:
    amount = max(plain_bet(rules.house), 1_00)
    return replace(rules, house=replace(rules.house, table_minimum=amount, table_maximum=amount))


def _on_pattern(
    game: HouseGame, stakes: Json, rules: Rules, chance: Chance, pattern: str, *, stays: bool
) -> HouseRound | None:
    """The seat ends with the very cards of the pattern, staying in against good sense if it must."""
    if (reserved := game.cards_for(pattern, rules, chance)) is None:
        return None
    round_ = game.start(stakes, game.shuffler(rules, chance, reserved=reserved), rules)
    rigging.play_to_end(round_, (lambda at: game.plainly(at, game.moves(at)[0])) if stays else game.rule_of_thumb)
    final = round_.position(0)
    return None if final.discards or len(final.hand) < len(reserved.get(0, ())) else round_


def _fits(round_: HouseRound, example: Example) -> bool:
    final = round_.position(0)
    if example.topic and round_.game.topic(final) != example.topic:
        return False
    if example.where:
        return example.where(round_)
    return not final.folded or "fold" in example.topic
