"""A drill on the shoe and its accidents. The rulings on stray cards follow South Dakota's regulations."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from casino_trainer.core.chance import Chance
from casino_trainer.engine.game import Json
from casino_trainer.engine.quiz import Ask, Problem, Quiz
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.wagers import Call
from casino_trainer.games.blackjack.quiz_table import table_with

_ANSWERS = {
    "burn": ("Burn a card", "B"),
    "next_card": ("It is the next card", "N"),
    "offer_it": ("Offer it to each in turn", "O"),
    "card_last": ("It comes after the rest", "L"),
    "sit_out": ("No hand this round", "H"),
    "finish": ("Finish, then shuffle", "F"),
    "use_discards": ("Shuffle the discards", "D"),
}
_RULING = Call(
    "ruling",
    "What happens",
    tuple(_ANSWERS),
    labels={name: label for name, (label, _) in _ANSWERS.items()},
    keys={name: key for name, (_, key) in _ANSWERS.items()},
)


class ShoeEvent(NamedTuple):
    seen: str
    answer: str
    rule: str
    irregular: bool = True  # the floor is called first


EVENTS = {
    "new_shoe": ShoeEvent("The shoe is shuffled and cut", "burn", "Burn one card before the first round.", False),
    "change_of_dealer": ShoeEvent("You take over the table", "burn", "A new dealer burns one card.", False),
    "cut_card_out": ShoeEvent(
        "The cut card comes out", "finish", "Lay it beside the shoe, finish the round, and then shuffle.", False
    ),
    "card_face_up_in_the_shoe": ShoeEvent(
        "A card is face up in the shoe", "burn", "It has been seen, so it goes to the tray unplayed."
    ),
    "unseen_card_drawn": ShoeEvent(
        "You drew a card too many, unseen", "next_card", "Nobody has seen it, so it is simply the next to be dealt."
    ),
    "seen_card_drawn": ShoeEvent(
        "You showed a card that nobody wanted",
        "offer_it",
        "It goes to the players still to act, or to you. Whoever refuses it draws no more, and if you cannot use "
        "it either, it is burnt.",
    ),
    "dealer_drew_on_17": ShoeEvent(
        "You drew to a hard 17", "burn", "Your hand stands as it was, and the extra card is burnt."
    ),
    "dealer_skipped": ShoeEvent(
        "You skipped your own first card", "card_last", "Finish the players' two cards, and then take yours."
    ),
    "box_with_one_card": ShoeEvent(
        "A player got only one card",
        "card_last",
        "That player's second card comes after all the others have theirs.",
    ),
    "box_with_no_cards": ShoeEvent(
        "A player with a bet got no cards", "sit_out", "That player has no hand until the next round."
    ),
    "shoe_runs_out": ShoeEvent(
        "The shoe runs out in mid-round", "use_discards", "Shuffle and cut the discards, and finish with them."
    ),
}


class ShoeRulings(Quiz):
    skill = "shoe_rulings"
    title = "The shoe and stray cards"
    blurb = "Know when to burn and to shuffle, and how the floor rules on a stray card."
    pace_ms = 6_000
    topics = tuple(EVENTS)

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        return {"event": topic}

    def problem(self, rules: Rules, detail: Json) -> Problem:
        event = EVENTS[topic := detail["event"]]
        view = table_with(rules, notice=event.seen)._replace(cut_card=topic == "cut_card_out")
        asked = "You call the floor. What is the ruling?" if event.irregular else "What do you do?"
        source = ("The ruling follows South Dakota's regulations. Houses differ.",) if event.irregular else ()
        asks = (Ask(_RULING.name, _RULING.label, event.answer, _RULING),)
        return Problem(f"{event.seen}. {asked}", view, asks, (event.rule, *source), topic)

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        return "shoe_ruling_wrong", EVENTS[detail["event"]].rule
