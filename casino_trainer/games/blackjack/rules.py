"""Blackjack: each player's hands against the dealer's, from a shoe, under the rules that the table posts."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Unpack

from casino_trainer.core.cards import DECK, Cards
from casino_trainer.core.chance import Chance
from casino_trainer.core.money import EVEN, LOSE, PUSH, Cents, spell_odds
from casino_trainer.core.wording import listed
from casino_trainer.engine.game import Action, Json, Move
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.likely_bets import likely_amount, likely_side_bet
from casino_trainer.engine.paytable import PayForm, PayTable
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import Panel, TableView, Zone
from casino_trainer.engine.wagers import DEALER, Call, Due, Position, Reading
from casino_trainer.games.blackjack import calls, mistakes, plays, stated_hands
from casino_trainer.games.blackjack.box_bets import (
    BETS,
    DOUBLES,
    FACTS,
    HAND_NAMES,
    INSURANCE,
    LAYOUT,
    MAIN,
    WAGERS,
)
from casino_trainer.games.blackjack.calls import BLACKJACK, BUST, NO_DRAW, UNDER_17
from casino_trainer.games.blackjack.dealing import PHASES
from casino_trainer.games.blackjack.mishaps import MISHAPS
from casino_trainer.games.blackjack.posted_rules import FORM, INSURANCE_PAYS, posted
from casino_trainer.games.blackjack.totals import total_of
from casino_trainer.games.side_bets.first_cards import PERFECT_PAIRS, TWENTY_ONE_PLUS_THREE
from casino_trainer.shuffler import CardOrder, Cut, Place, Shuffler

_LEAST_BEHIND_THE_CUT = 26  # a quarter of a single deck would not see a full table through a round


class Blackjack(HouseGame):
    id = "blackjack"
    name = "Blackjack"
    legend = "Closest to 21 wins · Dealer draws to 17"
    phases, wagers, layout = PHASES, WAGERS, LAYOUT
    side_bets = (PERFECT_PAIRS, TWENTY_ONE_PLUS_THREE)
    base, hand_names, clears_last = MAIN, HAND_NAMES, True
    calls = (calls.HAND_CALL, calls.DEALER_CALL)
    pay_form = PayForm(id, "standard", {MAIN: (BLACKJACK,)}, unranked=frozenset({MAIN}), rules=FORM)
    traps, topic, misreadings = mistakes.TRAPS, mistakes.topic, mistakes.misreadings
    read_line, situations, mishaps = stated_hands.read_line, stated_hands.SITUATIONS, MISHAPS

    def rules_card(self) -> Sequence[str]:
        return (
            "Each player tries to finish closer to 21 than the dealer without going over. Faces count 10, and "
            "an ace 11 or 1. An ace and a ten-count as the first two cards is a blackjack, paid as the felt says.",
            "Under an ace, offer insurance of up to half the bet, at 2 to 1; where blackjack pays 3 to 2, a player "
            "who has one may take even money. Under an ace or a ten-count, peek. Your blackjack ends the round.",
            "Players act from the dealer's left, by hand signal: hit, stand, double for one card, split two cards "
            "of equal value, or surrender half the bet. A bust loses at once. A 21 after a split is no blackjack.",
            "The dealer draws on 16 or less and stops on 17 or more, but at some tables hits a soft 17. The higher "
            "total wins even money, and equal totals push. The placard has this table's own rules.",
        )

    def legend_at(self, table: PayTable) -> str:
        return posted(table).legend()

    def posted_rules(self, table: PayTable) -> tuple[Panel, ...]:
        return (posted(table).panel(),)

    def moves(self, position: Position) -> tuple[Move, ...]:
        return plays.offers(position) or plays.plays(position)

    def rule_of_thumb(self, position: Position) -> Action:
        return Action(plays.by_the_book(position))

    def habit(self, position: Position, chance: Chance) -> Action:
        return plays.as_people_play(position, chance)

    def most_added(self, bets: Mapping[str, Cents], table: PayTable) -> Cents:
        rules, bet = posted(table), bets[MAIN]
        return (rules.hands * (2 if rules.double_after_split else 1) - 1) * bet + bet // 2

    def read(self, position: Position) -> Reading:
        hands = dict(zip(FACTS, calls.hand_results(position), strict=False))
        return hands | {DEALER: calls.dealer_result(position.dealer)}

    def calls_for(self, position: Position) -> tuple[Call, ...]:
        split = calls.SPLIT_CALLS[: len(position.hands)]
        return (*split, calls.DEALER_CALL) if position.other_hands else self.calls

    def describe(self, position: Position) -> str:
        hands = listed(map(_spoken, calls.hand_results(position), position.hands, strict=True))
        result = calls.dealer_result(position.dealer)
        dealer = "" if result == NO_DRAW else f" against the dealer's {_spoken(result, position.dealer)}"
        return f"{hands}{dealer.replace("'s a ", "'s ")}{self.side_words(position)}"

    def caption(self, place: Place, cards: Cards) -> str:
        total = total_of(cards)
        return f"Bust {total.best}" if total.bust else str(total) if len(cards) > 1 else ""

    def explain_cards(self, view: TableView, seat: int, position: Position, table: PayTable) -> TableView:
        def totalled(place: Place, zones: Sequence[Zone]) -> tuple[Zone, ...]:
            return tuple(
                zone._replace(caption=self.caption(place, tuple(filter(None, zone.cards)))) for zone in zones
            )

        shown = view.seats[seat]
        view = view.with_seat(seat, shown._replace(hands=totalled(seat, shown.hands)))
        return view._replace(zones=totalled(DEALER, view.zones))

    def due(self, bet: str, reading: Reading, table: PayTable) -> Due:
        called, dealer = self.wager(bet).called, reading[DEALER]
        if bet == INSURANCE:
            if dealer == BLACKJACK:
                return Due(
                    INSURANCE_PAYS, f"The dealer has blackjack, so insurance pays {spell_odds(INSURANCE_PAYS)}."
                )
            return Due(LOSE, "The dealer has no blackjack, so insurance loses.")
        result = reading[FACTS[(BETS if bet in BETS else DOUBLES).index(bet)]]
        if result == calls.EVEN_MONEY:
            return Due(EVEN, "The player took even money, which is paid whatever the dealer has.")
        if result == calls.SURRENDERED:
            return Due(Fraction(-1, 2), "A surrender loses half the bet.")
        if result == BUST:
            return Due(LOSE, f"The hand has bust, so the {called} loses.")
        if result == dealer:
            return Due(PUSH, f"Both have {result}, so the {called} pushes.")
        if result == BLACKJACK:
            odds = table.odds(MAIN, BLACKJACK)
            return Due(odds, f"Blackjack pays {spell_odds(odds)}.")
        if dealer == BUST:
            return Due(EVEN, f"The dealer has bust, so the {called} wins even money.")
        if _ORDER.index(result) > _ORDER.index(dealer):
            return Due(EVEN, f"{result} beats the dealer's hand, so the {called} wins even money.")
        return Due(LOSE, f"The dealer's {dealer} is higher, so the {called} loses.")

    def stakes(self, seats: int, rules: Rules, chance: Chance) -> Json:
        """About half the players add a side bet, which is seldom as large as their main one."""
        every, house = [], rules.house
        for _ in range(seats):
            bets = {MAIN: likely_amount(house, chance)}
            for side in self.offered(rules.pays):
                if chance.one_in(3):
                    bets[side.name] = min(
                        bets[MAIN], likely_side_bet(house, chance), likely_side_bet(house, chance)
                    )
            every.append(bets)
        return {"bets": every}

    def shuffler(self, rules: Rules, chance: Chance, **order: Unpack[CardOrder]) -> Shuffler:
        shoe = DECK * posted(rules.pays).decks
        return Shuffler(shoe, chance, cut=Cut(max(len(shoe) // 4, _LEAST_BEHIND_THE_CUT)), **order)

    def cards_for(self, pattern: str, rules: Rules, chance: Chance) -> Mapping[Place, Cards] | None:
        return mistakes.cards_for(pattern, posted(rules.pays), chance)

    def position_in(
        self, situation: str, hand: Cards, dealer: Cards, other_hands: Sequence[Cards], table: PayTable, bet: Cents
    ) -> Position:
        return stated_hands.position_in(situation, hand, dealer, other_hands, table, bet)


# From the lowest up. A dealer stops short only in a misreading, when there is a hand to beat.
_ORDER = (NO_DRAW, UNDER_17, *calls.STANDING, BLACKJACK)


def _spoken(result: str, cards: Cards) -> str:
    total = total_of(cards)
    words = {
        BLACKJACK: "blackjack",
        calls.EVEN_MONEY: "a blackjack that took even money",
        calls.SURRENDERED: f"a surrendered {total.named}",
        BUST: f"a bust {total.best}",
    }
    return words.get(result, total.named)


GAME = Blackjack()
