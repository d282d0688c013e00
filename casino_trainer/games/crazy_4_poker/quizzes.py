"""Crazy 4's own drill. The Play bet goes down on hidden cards, so its size is checked when the hand is opened."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from casino_trainer.core.cards import parse_cards, spell
from casino_trainer.core.chance import Chance
from casino_trainer.core.money import dollars
from casino_trainer.engine.card_patterns import PatternDeck
from casino_trainer.engine.game import Json
from casino_trainer.engine.house.likely_bets import likely_amount
from casino_trainer.engine.quiz import Ask, Problem, Quiz
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import SeatView, Spot, TableView
from casino_trainer.engine.wagers import Call
from casino_trainer.games.crazy_4_poker.raises import limit_in_words
from casino_trainer.games.crazy_4_poker.rules import GAME
from casino_trainer.games.poker.four_card.game import MOST_ANTES

RAISE_ALLOWED, RAISE_WITHOUT_ACES, RAISE_OVER_THREE = (
    "raise_allowed",
    "raise_without_aces",
    "raise_over_three_antes",
)
_HANDS = (
    "A? A?",
    "K? K?",
    "K? K? A?",
    "Q? Q?",
    "a? a? b? b?",
    "A? 2? 3? 4?",
    "K? A? 2? 3?",
    "?s ?s ?s ?s",
    "As Ks Qs",
)
_CALL = Call(
    "raise",
    "Play bet",
    ("allowed", "too_large"),
    labels={"allowed": "Allowed", "too_large": "Too large"},
    keys={"allowed": "A", "too_large": "T"},
)


class CheckRaise(Quiz):
    """`detail`: the `hand`, and the cents on the `ante` and on `play`."""

    skill = "check_raise"
    title = "Check the Play bet"
    blurb = "Say whether a hand may bet so much: more than one Ante needs a pair of aces or better."
    pace_ms = 4_000
    topics = (RAISE_ALLOWED, RAISE_WITHOUT_ACES, RAISE_OVER_THREE)

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        ante = likely_amount(rules.house, chance)
        dealt = filter(
            None, (PatternDeck(0, chance).fill(chance.choice(_HANDS), [GAME.hand_size]) for _ in count())
        )
        seats = (
            {"hand": spell(hand), "ante": ante, "play": ante * chance.choice((2, 3, 3, 4))} for (hand,) in dealt
        )
        return next(detail for detail in seats if _topic(detail) == topic)

    def problem(self, rules: Rules, detail: Json) -> Problem:
        cards, ante, topic = parse_cards(detail["hand"]), detail["ante"], _topic(detail)
        hand, bets = GAME.rank(cards), {"ante": ante, "super_bonus": ante, "play": detail["play"]}
        spots = tuple(Spot(bet, GAME.wager(bet).label, amount) for bet, amount in bets.items())
        layout = tuple(place for place in GAME.layout if place.name in bets)
        view = TableView(GAME.name, GAME.legend, (SeatView("Player", cards, spots=spots),), layout=layout)
        working = (limit_in_words(hand, ante), f"The Play bet is {dollars(detail['play'])}.")
        ask = Ask(_CALL.name, _CALL.label, _CALL.options[topic != RAISE_ALLOWED], _CALL)
        return Problem("You open this hand. Is its Play bet allowed?", view, (ask,), working, topic, 0)

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        why = " ".join(self.problem(rules, detail).working)
        if (topic := _topic(detail)) == RAISE_ALLOWED:
            return "good_raise_refused", why
        borrowed = (
            "Any hand may bet three Antes: that is Four Card Poker's rule. " if topic == RAISE_WITHOUT_ACES else ""
        )
        return "over_raise_missed", f"{borrowed}{why} Call the floor."


def _topic(detail: Json) -> str:
    if detail["play"] > MOST_ANTES * detail["ante"]:
        return RAISE_OVER_THREE
    most = GAME.most_antes(GAME.rank(parse_cards(detail["hand"])))
    return RAISE_ALLOWED if detail["play"] <= most * detail["ante"] else RAISE_WITHOUT_ACES


QUIZZES = (CheckRaise(),)
