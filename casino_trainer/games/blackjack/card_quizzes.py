"""Drills on blackjack's cards: totals, the dealer's own hand, and the players' signals."""

from collections.abc import Callable, Mapping
from typing import Any

from casino_trainer.core.cards import ACE, DECK, Cards, parse_cards, spell
from casino_trainer.core.chance import Chance
from casino_trainer.engine.game import Json
from casino_trainer.engine.house.likely_bets import likely_amount
from casino_trainer.engine.quiz import Ask, Problem, Quiz
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import Zone
from casino_trainer.engine.wagers import Call, Position
from casino_trainer.games.blackjack import calls, plays
from casino_trainer.games.blackjack.box_bets import BETS, DOUBLES
from casino_trainer.games.blackjack.posted_rules import posted
from casino_trainer.games.blackjack.quiz_table import box_with, cards_where, spot_for, table_with
from casino_trainer.games.blackjack.totals import (
    BEST_TOTAL,
    dealer_draws,
    is_pair,
    is_two_card_21,
    points,
    total_of,
)

type Test = Callable[[Cards], bool]

_KINDS = {"hard": "Hard", "soft": "Soft", calls.BUST: "Bust"}
_KIND = Call("kind", "Kind", tuple(_KINDS), labels=_KINDS, keys={kind: kind[0].upper() for kind in _KINDS})


def _has_an_ace(cards: Cards) -> bool:
    return any(card.rank == ACE for card in cards)


def _was_playable(cards: Cards) -> bool:
    return all(total_of(cards[:size]).best < BEST_TOTAL for size in range(2, len(cards)))


class HandTotals(Quiz):
    skill = "blackjack_totals"
    title = "Call the total"
    blurb = "Add up a hand, and say whether it is hard, soft or bust."
    pace_ms = 4_000
    _TESTS: Mapping[str, tuple[tuple[int, ...], Test]] = {
        "totals_of_many_cards": ((5, 6), lambda cards: len(cards) > 4),
        "soft_totals": ((2, 3, 3, 4), lambda cards: total_of(cards).soft),
        "aces_that_count_one": ((3, 4), _has_an_ace),
        "hard_totals": ((2, 3, 3, 4), lambda cards: True),
    }
    topics = tuple(reversed(list(_TESTS)))

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        sizes = self._TESTS[topic][0]
        return {"hand": spell(cards_where(chance, sizes, lambda c: _was_playable(c) and self._topic(c) == topic))}

    def problem(self, rules: Rules, detail: Json) -> Problem:
        cards = parse_cards(detail["hand"])
        total = total_of(cards)
        kind = calls.BUST if total.bust else "soft" if total.soft else "hard"
        view = table_with(rules, notice="What does the hand count?")._replace(zones=(Zone("Player", cards),))
        asks = (Ask("total", "Best total", total.best, "count"), Ask(_KIND.name, _KIND.label, kind, _KIND))
        working = (calls.total_rule(cards), f"Call “{'bust' if total.bust else total}”")
        return Problem("Give the hand's best total, then its kind", view, asks, working, self._topic(cards))

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        cards = parse_cards(detail["hand"])
        off = abs(answer["total"] - total_of(cards).best)
        if _has_an_ace(cards) and off == 10:
            return "ace_miscounted", "Count one ace as 11 if that stays within 21, and every other ace as 1."
        if not off:
            return "kind_miscalled", "A hand is soft only while an ace in it counts 11, and is bust only over 21."
        return "total_misread", "Faces count 10. Add the tens first, then pair the small cards to make more tens."

    def _topic(self, cards: Cards) -> str:
        return next(topic for topic, (_, fits) in self._TESTS.items() if fits(cards))


class DealersHand(Quiz):
    skill = "dealers_hand"
    title = "Your own hand"
    blurb = "Say what your up card calls for, and whether you draw or stop."
    pace_ms = 3_000
    _UP_CARDS = {calls.OFFER: "ace_up", calls.PEEK: "ten_up", calls.PLAY_ON: "small_card_up"}  # noqa: RUF012
    topics = (*_UP_CARDS.values(), "dealer_on_16_or_less", "dealer_on_soft_17", "dealer_stops", "nobody_left")

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        hits, live = posted(rules.pays).hit_soft_17, topic != "nobody_left"

        def fits(cards: Cards) -> bool:
            drawn = all(dealer_draws(total_of(cards[:size]), hits) for size in range(2, len(cards)))
            return drawn and not is_two_card_21(cards) and self._ruling(rules, cards, live)[0] == topic

        sizes = (1,) if topic in self._UP_CARDS.values() else (2, 3, 3, 4, 4) if live else (2,)
        return {"dealer": spell(cards_where(chance, sizes, fits)), "live": live}

    def problem(self, rules: Rules, detail: Json) -> Problem:
        cards, live = parse_cards(detail["dealer"]), detail["live"]
        topic, said, rule = self._ruling(rules, cards, live)
        if len(cards) == 1:
            view, call = table_with(rules, (*cards, None), notice="The cards are dealt"), calls.UP_CARD_CALL
            heading = "The side bets are settled. What comes next?"
        else:
            view = table_with(rules, cards, notice="A player has stood" if live else "Every player has bust")
            call, heading = calls.DRAW_CALL, "Draw, or call your own hand"
        return Problem(heading, view, (Ask(call.name, call.label, said, call),), (rule,), topic)

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        (name,) = answer.keys() & {calls.UP_CARD_CALL.name, calls.DRAW_CALL.name}
        return f"{name}_miscalled", self._ruling(rules, parse_cards(detail["dealer"]), detail["live"])[2]

    def _ruling(self, rules: Rules, cards: Cards, live: bool) -> tuple[str, str, str]:
        """The topic, the call and the rule."""
        if len(cards) == 1:
            said, rule = calls.up_card_ruling(cards[0])
            return self._UP_CARDS[said], said, rule
        said, rule = calls.draw_ruling(cards, posted(rules.pays).hit_soft_17, live)
        topics = {calls.DRAWS: "dealer_on_16_or_less", calls.NO_DRAW: "nobody_left"}
        return (
            "dealer_on_soft_17" if total_of(cards) == (17, True) else topics.get(said, "dealer_stops"),
            said,
            rule,
        )


_ASK_AGAIN, _REFUSE = "ask_for_a_signal", "refuse"
_ANSWERS = calls.SIGNAL_CALL._replace(
    options=(*calls.SIGNAL_CALL.options, _ASK_AGAIN, _REFUSE),
    labels={**calls.SIGNAL_CALL.labels, _ASK_AGAIN: "Ask for a signal", _REFUSE: "Not allowed"},
    keys={**calls.SIGNAL_CALL.keys, _ASK_AGAIN: "A", _REFUSE: "N"},
)
_SPOKEN = {plays.HIT: "Hit me.", plays.STAND: "I'm good."}
_ONLY = {
    plays.HIT: "A split ace gets one card and no more at this table.",
    plays.DOUBLE: "A double is on two cards only, and only where the placard allows it.",
    plays.SPLIT: "A split needs two cards of equal value, and aces are resplit only where the placard says so.",
    plays.SURRENDER: "Surrender is for the first two cards of an unsplit hand, at a table that offers it.",
}


class HandSignals(Quiz):
    """`detail`: the `hands`, with the last in play; the `up` card; the `bet`; and the `wish`, `said` or not."""

    skill = "hand_signals"
    title = "Hand signals"
    blurb = "Read a player's signal, and know when to refuse it or to ask for one."
    pace_ms = 4_000
    topics = ("hit_or_stand", "double_or_split", "surrender_signal", "words_alone", "play_not_allowed")

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        surrenders = posted(rules.pays).surrender
        wishes = {
            "double_or_split": (plays.DOUBLE, plays.SPLIT),
            "surrender_signal": (plays.SURRENDER,),
            "play_not_allowed": (plays.HIT, plays.DOUBLE, plays.SPLIT, *[plays.SURRENDER] * surrenders),
        }.get(topic, tuple(_SPOKEN))
        while True:
            wish, (up, other, *cards) = chance.choice(wishes), chance.sample(DECK, chance.choice((4, 4, 5)))
            split = points(other) == points(cards[0]) and points(other) in (1, 8)
            hands = (
                [(other, next(c for c in DECK if c.rank == 9 and c not in (up, *cards))), cards]
                if split
                else [cards]
            )
            detail = {"hands": list(map(spell, hands)), "up": str(up), "wish": wish, "said": topic == "words_alone"}
            detail |= {"bet": likely_amount(rules.house, chance)}
            total = total_of(tuple(cards))
            # What a player might really ask for: nobody stands on 7, or splits a 4 and a king.
            likely = {
                plays.HIT: total.best < 18,
                plays.STAND: total.best > 11,
                plays.DOUBLE: 8 < total.best < 12 or (total.soft and total.best < 19),
                plays.SPLIT: abs(points(cards[0]) - points(cards[1])) <= 1
                and (len(cards) == 2 or is_pair(tuple(cards[:2]))),
                plays.SURRENDER: 14 < total.best < 17 and not total.soft,
            }
            playable = _was_playable((*cards, up)) and (wish in _ONLY or not split)
            if likely[wish] and playable and self._ruling(rules, detail)[0] == topic:
                return detail

    def problem(self, rules: Rules, detail: Json) -> Problem:
        (topic, answer, rule), position, wish = (
            self._ruling(rules, detail),
            _position(rules, detail),
            detail["wish"],
        )
        added = {plays.DOUBLE: [DOUBLES[position.active]], plays.SPLIT: [BETS[len(position.hands)]]}.get(wish, [])
        seat = box_with(position.hands, *(spot_for(bet, detail["bet"]) for bet in (*position.bets, *added)))
        if position.other_hands:
            seat = seat._replace(hands=(*seat.hands[:-1], seat.hands[-1]._replace(active=True)))
        seat = seat._replace(says=_SPOKEN[wish]) if detail["said"] else seat._replace(gesture=plays.SIGNALS[wish])
        view = table_with(rules, (*position.dealer, None), [seat])
        asks = (Ask(_ANSWERS.name, "You", answer, _ANSWERS),)
        return Problem("It is this player's turn. What do you do?", view, asks, (rule,), topic, 0)

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        _, right, rule = self._ruling(rules, detail)
        return {_ASK_AGAIN: "acted_on_a_word", _REFUSE: "barred_play_allowed"}.get(right, "signal_miscalled"), rule

    def _ruling(self, rules: Rules, detail: Json) -> tuple[str, str, str]:
        wish = detail["wish"]
        if detail["said"]:
            return "words_alone", _ASK_AGAIN, "The cameras cannot hear. Act on a hand signal, and never on a word."
        topic = {plays.SURRENDER: "surrender_signal"}.get(
            wish, "hit_or_stand" if wish in _SPOKEN else "double_or_split"
        )
        if wish in _ONLY and all(move.kind != wish for move in plays.plays(_position(rules, detail))):
            no_such_play = wish == plays.SURRENDER and not posted(rules.pays).surrender
            return topic if no_such_play else "play_not_allowed", _REFUSE, _ONLY[wish]
        return topic, wish, calls.SIGNAL_MEANINGS[wish]


def _position(rules: Rules, detail: Json) -> Position:
    first, *others = map(parse_cards, detail["hands"])
    return Position(
        first,
        dict.fromkeys(BETS[: len(others) + 1], int(detail["bet"])),
        dealer=parse_cards(detail["up"]),
        other_hands=tuple(others),
        active=len(others),
        played=(plays.SPLIT,) if others else (),
        rules=rules,
    )
