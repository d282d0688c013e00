"""Baccarat's own drills: the totals, every third-card decision, and the commission."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from casino_trainer.core.cards import DECK, Cards, parse_cards, spell
from casino_trainer.core.chance import Chance
from casino_trainer.engine.game import Json
from casino_trainer.engine.quiz import Ask, Problem, Quiz
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import TableView, Zone
from casino_trainer.games.baccarat.commission_quizzes import COMMISSION, MarkedCommission
from casino_trainer.games.baccarat.coup import (
    BANKER,
    PLAYER,
    SIDES,
    banker_draws,
    is_natural,
    player_draws,
    points,
    total,
)
from casino_trainer.games.baccarat.dealing import THIRD_CARD, banker_rule, player_rule
from casino_trainer.games.baccarat.rules import GAME


def _hands(detail: Json) -> tuple[Cards, Cards]:
    return parse_cards(detail[PLAYER]), parse_cards(detail[BANKER])


def _table(detail: Json, notice: str) -> TableView:
    zones = tuple(Zone(side.capitalize(), parse_cards(detail[side])) for side in SIDES)
    return TableView(GAME.name, GAME.legend, zones=zones, notice=notice, shoe=True)


def _random_hand(chance: Chance, size: int) -> str:
    return spell(chance.choice(DECK) for _ in range(size))


def _added_up(side: str, cards: Cards) -> str:
    whole = sum(map(points, cards))
    last_digit = f", which counts {total(cards)}" if whole >= 10 else ""
    return f"{side.capitalize()}: {' + '.join(str(points(card)) for card in cards)} = {whole}{last_digit}"


class BaccaratTotals(Quiz):
    skill = "baccarat_totals"
    title = "Call the totals"
    blurb = "Say what each hand counts."
    pace_ms = 4_000
    topics = ("two_card_totals", "three_card_totals")

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        return {side: _random_hand(chance, 2 + self.topics.index(topic)) for side in SIDES}

    def problem(self, rules: Rules, detail: Json) -> Problem:
        hands = dict(zip(SIDES, _hands(detail), strict=True))
        asks = tuple(Ask(side, side.capitalize(), total(cards), "count") for side, cards in hands.items())
        working = tuple(_added_up(side, cards) for side, cards in hands.items())
        view = _table(detail, "What does each hand count?")
        return Problem(
            "Call Player's total, then Banker's", view, asks, working, self.topics[len(hands[PLAYER]) - 2]
        )

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        if max(answer.values()) > 9:
            return "tens_not_dropped", "A total is the last digit of the sum, so it is never over 9."
        return "total_misread", "An ace counts 1, and a ten or a face counts nothing."


class ThirdCard(Quiz):
    skill = "third_card"
    title = "The third card"
    blurb = "Say whether Player, or Banker, draws."
    pace_ms = 3_000
    topics = (
        "natural",
        "player_third_card",
        "banker_after_player_stands",
        "banker_on_0_to_2",
        *(f"banker_on_{each}" for each in range(3, 8)),
    )

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        side, wanted = PLAYER if topic in self.topics[:2] else BANKER, chance.choice(("stands", "draws"))
        for attempt in count():
            detail = {each: _random_hand(chance, 2) for each in SIDES} | {"asked": side}
            if side == BANKER and player_draws(*map(total, _hands(detail))):
                detail[PLAYER] += f" {_random_hand(chance, 1)}"
            found, draws, _ = self._decision(detail)
            # Both answers are as likely, or the one card on which Banker stands on 3 would hardly ever come.
            if found == topic and (draws == wanted or attempt > 2000 or topic in _ONE_WAY):
                break
        return detail

    def problem(self, rules: Rules, detail: Json) -> Problem:
        side, (topic, draws, rule) = detail["asked"], self._decision(detail)
        view = _table(detail, f"Does {side.capitalize()} draw?")
        player, banker = _hands(detail)
        working = (_added_up(PLAYER, player[:2]), _added_up(BANKER, banker), rule)
        return Problem(
            view.notice, view, (Ask("draws", side.capitalize(), draws, THIRD_CARD[side]),), working, topic
        )

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        return f"{THIRD_CARD[detail['asked']].name}_miscalled", self._decision(detail)[2]

    def _decision(self, detail: Json) -> tuple[str, str, str]:
        """The topic, the call and the rule."""
        hand, banker_hand = _hands(detail)
        player, banker, third = total(hand[:2]), total(banker_hand), points(hand[2]) if hand[2:] else None
        if detail["asked"] == PLAYER or is_natural(player, banker):
            topic = "natural" if is_natural(player, banker) else "player_third_card"
            draws, rule = player_draws(player, banker), player_rule(player, banker)
        else:
            on = f"banker_on_{banker}" if banker > 2 else "banker_on_0_to_2"
            topic = "banker_after_player_stands" if third is None else on
            draws, rule = banker_draws(player, banker, third), banker_rule(banker, third)
        return topic, "draws" if draws else "stands", rule


_ONE_WAY = ("natural", "banker_on_0_to_2", "banker_on_7")


QUIZZES = (BaccaratTotals(), ThirdCard(), COMMISSION, MarkedCommission())
