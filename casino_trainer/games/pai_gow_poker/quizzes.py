"""Pai Gow Poker's own drills: each rule of the house way, the dice, and the commission."""

from collections.abc import Mapping
from typing import Any

from casino_trainer.core.cards import parse_cards, show, spell
from casino_trainer.core.chance import Chance
from casino_trainer.core.wording import sentence
from casino_trainer.engine.card_patterns import PatternDeck
from casino_trainer.engine.game import Json
from casino_trainer.engine.quiz import Ask, Problem, Quiz
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import SeatView, Spot, TableView, Zone, seat_name
from casino_trainer.games.commission_quiz import CommissionQuiz
from casino_trainer.games.pai_gow_poker import dealing
from casino_trainer.games.pai_gow_poker import house_way as way
from casino_trainer.games.pai_gow_poker.hands import HAND_SIZE, SetHand, arranged, front_in_words
from casino_trainer.games.pai_gow_poker.house_way import by_house_way, right_fronts, way_at
from casino_trainer.games.pai_gow_poker.house_way_words import heading, reason
from casino_trainer.games.pai_gow_poker.rules import GAME
from casino_trainer.games.pai_gow_poker.showdown import MAIN, SIDES
from casino_trainer.games.poker.dealer_hand import HIGHER

# Each rule's usual hands and its exceptions. A pattern that is filled into another rule's hand is dealt again.
_PATTERNS = {
    way.FIVE_ACES: ("A? A? A? A? Jo", "A? A? A? A? Jo K? K?", "A? A? A? A? Jo x? x?"),
    way.QUADS_AND_PAIR: ("x? x? x? x? y? y?", "x? x? x? x? y? y? y?", "x? x? x? x? A? Jo", "A? A? A? A? y? y?"),
    way.QUADS: ("x? x? x? x?", "x? x? x? x? K?", "x? x? x? x? A?", "x? x? x? x? Jo", "A? A? A? Jo K?"),
    way.TWO_TRIPS: ("x? x? x? y? y? y?", "x? x? x? A? A? Jo"),
    way.FULL_HOUSE: ("x? x? x? y? y?", "x? x? x? y? y? z? z?", "x? x? x? 2? 2? A? K?", "x? x? x? a? a? A? K?"),
    way.THREE_PAIR: ("x? x? y? y? z? z?", "x? x? y? y? A? Jo"),
    way.TWO_PAIR: (
        "x? x? y? y?",
        "x? x? y? y? K?",
        "x? x? y? y? A?",
        "a? a? x? x? K?",
        "x? x? y? y? Jo",
        "x? x? A? A? K?",
        "m? n? o? p? q? m? p?",
    ),
    way.STRAIGHT_OR_FLUSH: (
        "m? n? o? p? q?",
        "m? n? o? p? q? o?",
        "m? n? o? p? q? n? n?",
        "m? n? Jo p? q?",
        "4? 5? 6? 7? 8? 9?",
        "?s ?s ?s ?s ?s ?s",
        "?s ?s ?s ?s Jo",
        "ms ns os ph qd ?s ?s",
    ),
    way.ONE_GROUP: ("x? x?", "x? x? Jo", "A? Jo", "x? x? x?", "A? A? A?", "A? A? Jo"),
    way.NO_PAIR: ("", "", "Jo"),
}


class SetByHouseWay(Quiz):
    skill = "house_way"
    title = "The house way"
    blurb = "Set the dealer's seven cards, rule by rule."
    pace_ms = 8_000
    topics, any_topic = way.RULES[::-1], "Every rule"

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        while True:
            filled = PatternDeck(GAME.jokers, chance).fill(chance.choice(_PATTERNS[topic]), (HAND_SIZE,))
            if filled and by_house_way(filled[0], way_at(rules.pays))[1] == topic:
                return {"cards": spell(arranged(filled[0]))}

    def problem(self, rules: Rules, detail: Json) -> Problem:
        cards, house = parse_cards(detail["cards"]), way_at(rules.pays)
        hand, rule = by_house_way(cards, house)
        right, *alike = (spell(front).split() for front in right_fronts(cards, house))
        ask = Ask("front", dealing.FRONT, right, dealing.house_way_call(cards), also_right=alike)
        front, back = house.ranked(hand)
        working = (reason(cards, house), f"Front: {front_in_words(front)}", f"Back: {back}")
        view = _table(notice="Set your hand", zones=(Zone("Dealer", cards),), placard=GAME.posted_rules(rules.pays))
        return Problem("Pick the two cards for the front, by the house way", view, (ask,), working, rule)

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        cards, house = parse_cards(detail["cards"]), way_at(rules.pays)
        given, (right, rule) = SetHand.of(cards, parse_cards(" ".join(answer["front"]))), by_house_way(cards, house)
        slip = f"The front is {show(right.front)}."
        if given.wrongly_split:
            slip = f"A front has two cards: {show(right.front)}."
        elif given.is_foul:
            slip = f"Yours is a foul, since its front outranks its back. {slip}"
        elif house.ranked(given)[0] == house.ranked(right)[0]:
            slip = f"Those are the right ranks, but {show(right.front)} leaves {house.ranked(right)[1]} behind."
        return "house_way_miscalled", f"{heading(rule)}. {slip}"


class FirstHand(Quiz):
    skill = "first_hand"
    title = "Count the dice"
    blurb = "Say who gets the first hand."
    pace_ms = 4_000
    topics = ("dice_up_to_7", "dice_from_8", "dice_from_15")

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        while True:
            dice = [1 + chance.below(6) for _ in range(dealing.DICE)]
            if self._topic(sum(dice)) == topic:
                return {"dice": dice}

    def problem(self, rules: Rules, detail: Json) -> Problem:
        dice = tuple(detail["dice"])
        call, first = dealing.first_hand_call(dice), str(dealing.first_place(dice))
        spots = (Spot(MAIN, GAME.wager(MAIN).label, rules.house.table_minimum),)
        seats = tuple(SeatView(seat_name(seat), spots=spots) for seat in range(GAME.seats[-1]))
        view = _table(seats=seats, zones=(Zone("The first hand", (None,) * HAND_SIZE, call.label),))
        working = (dealing.counting(dice), sentence(f"{call.labels[first]} is first"))
        asked = f"The dice show {dealing.dice_in_words(dice)}. Who gets the first hand?"
        return Problem(asked, view, (Ask("first", "First hand", first, call),), working, self._topic(sum(dice)))

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        return "first_hand_miscalled", dealing.counting(tuple(detail["dice"]))

    def _topic(self, total: int) -> str:
        return self.topics[(total - 1) // len(dealing.PLACES)]


def _table(**parts: Any) -> TableView:
    return TableView(GAME.name, GAME.legend, **parts)


QUIZZES = (
    SetByHouseWay(),
    FirstHand(),
    CommissionQuiz(
        "pai_gow_commission", GAME, MAIN, {"hand": "pair", **dict.fromkeys(SIDES, HIGHER)}, "The player wins both"
    ),
)
