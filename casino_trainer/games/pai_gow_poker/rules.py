"""Pai Gow Poker: seven cards set as a back and a front, against a dealer who sets by the house way."""

from collections.abc import Sequence
from fractions import Fraction

from casino_trainer.core.cards import check_one_deck, show, spell
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.core.money import LOSE, PUSH, dollars, spell_odds
from casino_trainer.engine.game import Action, Json, Move
from casino_trainer.engine.house import rigging
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.house_json import cards_in
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.paytable import PayForm, PayRule, PayTable
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import Panel, SpotPlace, TableView
from casino_trainer.engine.wagers import ENVY, NO_COMMISSION, Due, Placed, Position, Reading, Wager
from casino_trainer.games.pai_gow_poker import house_way, mistakes
from casino_trainer.games.pai_gow_poker.card_marks import with_hands_marked
from casino_trainer.games.pai_gow_poker.dealing import BACK, FRONT, HAND_NAMES, PHASES
from casino_trainer.games.pai_gow_poker.fortune import ENVY_FROM, FORTUNE
from casino_trainer.games.pai_gow_poker.hands import FRONT_SIZE, HAND_SIZE, SetHand
from casino_trainer.games.pai_gow_poker.house_way import STANDARD, by_house_way, settings, way_at, way_for
from casino_trainer.games.pai_gow_poker.house_way_words import (
    bands_in_words,
    changes,
    heading,
    reason,
    rule_in_words,
)
from casino_trainer.games.pai_gow_poker.showdown import BOTH, CALLS, COPY, FOUL, MAIN, SIDES, BothHands
from casino_trainer.games.poker.dealer_hand import HIGHER

SET = Move("set", "Set the hand", "S", range(FRONT_SIZE, FRONT_SIZE + 1), piles=(FRONT, BACK))
_RULES = {**house_way.FORM, "commission": PayRule(5, (4, 5), "Commission on a win, in percent")}
_FOUL_ONE_IN, _OWN_WAY_ONE_IN = 50, 8


class PaiGowPoker(HouseGame):
    id = "pai-gow-poker"
    name = "Pai Gow Poker"
    legend = "Win both hands · Copies go to the dealer"
    jokers = 1
    phases, calls, hand_names, dealer_size = PHASES, CALLS, HAND_NAMES, HAND_SIZE
    wagers = (Wager(MAIN, "Main", Placed.OPENING, long_label="Main bet"),)
    side_bets = (FORTUNE,)
    layout = (SpotPlace(MAIN, 0), SpotPlace(FORTUNE.name, 1, shape="diamond"), SpotPlace(ENVY, 2, shape="box"))
    base, analyzed_with = MAIN, "both sides setting by the house way"
    pay_form = PayForm(id, "standard", {MAIN: (BOTH,)}, unranked=frozenset({MAIN}), rules=_RULES)
    traps, topic, misreadings = mistakes.TRAPS, mistakes.topic, mistakes.misreadings

    def rules_card(self) -> Sequence[str]:
        return _rules_with(STANDARD)

    def rules_at(self, table: PayTable) -> list[str]:
        return _rules_with(way_at(table))

    def legend_at(self, table: PayTable) -> str:
        return f"{self.legend} · {table.rules['commission']}% commission"

    def posted_rules(self, table: PayTable) -> tuple[Panel, ...]:
        return changes(way_at(table))

    def moves(self, position: Position) -> tuple[Move, ...]:
        return (SET,)

    def rule_of_thumb(self, position: Position) -> Action:
        return Action(SET.kind, by_house_way(position.hand, way_for(position))[0].front)

    def habit(self, position: Position, chance: Chance) -> Action:
        """Most players follow the house way. Some go for the best back, and now and then one fouls."""
        if chance.one_in(_FOUL_ONE_IN) and (foul := _likely_foul(position)):
            return foul
        if chance.one_in(_OWN_WAY_ONE_IN):
            return _with_best_back(position, settings(position.hand))
        return self.rule_of_thumb(position)

    def advice_on(self, position: Position, table: PayTable) -> str:
        way = way_at(table)
        front = by_house_way(position.hand, way)[0].front
        return f"The house way puts {show(front)} in front. {reason(position.hand, way)}"

    def read(self, position: Position) -> Reading:
        return BothHands.at(position).facts()

    def describe(self, position: Position) -> str:
        return f"{BothHands.at(position)}{self.side_words(position)}"

    def explain_cards(self, view: TableView, seat: int, position: Position, table: PayTable) -> TableView:
        return with_hands_marked(view, seat, position)

    def due(self, bet: str, reading: Reading, table: PayTable) -> Due:
        if reading["hand"] == FOUL:
            return Due(LOSE, "A foul loses the Main bet.")
        won = [side for side in SIDES if reading[side] == HIGHER]
        if len(won) == len(SIDES):
            odds = table.odds(MAIN, BOTH)
            return Due(
                odds, f"Winning both hands pays {spell_odds(odds)}, less {table.rules['commission']}% commission."
            )
        copy = "A copy goes to the dealer. " if any(reading[side] == COPY for side in SIDES) else ""
        if won:
            return Due(PUSH, f"{copy}The player wins only the {won[0]}, so the Main bet pushes.")
        return Due(LOSE, f"{copy}The player wins neither hand, so the Main bet loses.")

    def commission(self, bet: str, table: PayTable) -> Fraction:
        return Fraction(int(table.rules["commission"]), 100) if bet == MAIN else NO_COMMISSION

    def rigged(self, stakes: Json, rules: Rules, chance: Chance, seat: int, topic: str) -> HouseRound | None:
        """A foul is the one trap that lies in the setting, and not in the cards."""
        while topic == mistakes.FOUL_HAND:
            if not (cards := self.cards_for(chance.choice(self.traps[topic]), rules, chance)):
                continue
            round_ = self.start(stakes, self.shuffler(rules, chance, reserved={seat: cards[0]}), rules)
            if foul := _likely_foul(round_.position(seat)):
                rigging.play_to_end(round_, self.rule_of_thumb, {seat: [foul]})
                if self.topic(round_.position(seat)) == topic:
                    return round_
        return None

    def read_line(self, line: Json, table: PayTable) -> Position:
        """`hand` is the back. Seven cards that are split in any other way than five and two are a foul."""
        back, front = cards_in(line, "hand"), cards_in(line, "front")
        if not (back and front) or len(back + front) != HAND_SIZE:
            raise InputError(
                f"hand needs the back's 5 cards, and front the other 2. They have {len(back)} and {len(front)}."
            )
        check_one_deck(back + front, self.jokers)
        whole = {name: value for name, value in line.items() if name != "front"} | {"hand": spell(back + front)}
        return super().read_line(whole, table)._replace(other_hands=(front,), rules=Rules(table))


def _rules_with(way: house_way.HouseWay) -> list[str]:
    return [
        "Everyone gets seven cards, and sets them as a back of five and a front of two. A front that outranks its "
        "back is a foul, and loses. The joker is an ace, or completes a straight or a flush. Five aces beat a "
        f"royal flush, and A-2-3-4-5 is the {'second-best' if way.wheel_second else 'lowest'} straight.",
        "A player who beats both of the dealer's hands wins even money, less a commission. Beating one is a push, "
        "and neither is a loss. A copy, which is an exact tie, goes to the dealer.",
        "The Fortune bet is paid on the best line in all seven cards, however they are set. "
        f"At {dollars(ENVY_FROM)} or more it also earns Envy for each other player's top hand.",
        "The dealer sets by the house way: the first rule that fits. A single is an unmatched card. "
        + bands_in_words(way),
        *(f"{heading(rule)}. {rule_in_words(rule, way)}" for rule in house_way.RULES),
    ]


def _with_best_back(position: Position, hands: Sequence[SetHand]) -> Action:
    ranked = way_for(position).ranked
    return Action(SET.kind, max(hands, key=lambda hand: ranked(hand)[::-1]).front)


def _likely_foul(position: Position) -> Action | None:
    """The one with the best back is the hardest to notice. Some hands cannot be fouled."""
    fouls = [hand for hand in settings(position.hand) if hand.is_foul]
    return _with_best_back(position, fouls) if fouls else None


GAME = PaiGowPoker()
