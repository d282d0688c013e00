"""Baccarat: two hands from a shoe, played by fixed rules, and a commission on Banker."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Unpack

from casino_trainer.core.cards import DECK, Cards, check_decks
from casino_trainer.core.chance import Chance
from casino_trainer.core.chips import payable
from casino_trainer.core.errors import InputError, check_keys
from casino_trainer.core.money import LOSE, PUSH, Cents, spell_odds
from casino_trainer.engine.card_patterns import PatternDeck
from casino_trainer.engine.game import Json
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.house_json import cards_in, given_bets
from casino_trainer.engine.house.likely_bets import likely_amount, likely_side_bet
from casino_trainer.engine.house.phases import DealShared
from casino_trainer.engine.paytable import PayForm, PayRule, PayTable, title
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import SpotPlace, TableView
from casino_trainer.engine.wagers import NO_COMMISSION, Call, Due, Placed, Position, Reading, Wager
from casino_trainer.games.baccarat import mistakes
from casino_trainer.games.baccarat.coup import (
    BANKER,
    BANKER_7,
    BANKER_WINS,
    DRAGON_LINES,
    NO_DRAGON,
    PAIR,
    PLAYER,
    PLAYER_8,
    PLAYER_WINS,
    SIDES,
    TIE,
    CoupTotals,
    pair_line,
)
from casino_trainer.games.baccarat.coup_round import LEAVING, OWED, CoupRound, is_marked
from casino_trainer.games.baccarat.dealing import BurnAfterShuffle, ThirdCards
from casino_trainer.shuffler import CardOrder, Cut, Place, Shuffler

_MAIN = (PLAYER, BANKER, TIE)
_COUPS_A_STAY = 20
_THREE_CARDS = {"dragon_7": BANKER_7, "panda_8": PLAYER_8}
_SECTIONS = {
    "main": _MAIN,
    "pairs": (PAIR,),
    "dragon_bonus": DRAGON_LINES,
    **{bet: (line,) for bet, line in _THREE_CARDS.items()},
}


def _side_bet(name: str, label: str, long_label: str, section: str = "") -> Wager:
    alone = section == "dragon_bonus"
    return Wager(name, label, Placed.SIDE, bonus=True, long_label=long_label, alone=alone, section=section)


class Baccarat(HouseGame):
    id = "baccarat"
    name = "Baccarat"
    legend = "Closest to nine wins · A tie pushes Player and Banker"
    phases = (BurnAfterShuffle(), *(DealShared(side, 1, up=1) for side in SIDES * 2), ThirdCards())
    wagers = (
        *(
            Wager(bet, title(bet), Placed.SIDE, long_label=f"{title(bet)} bet", alone=True, markable=bet == BANKER)
            for bet in _MAIN
        ),
        *(_side_bet(f"{side}_pair", f"{title(side)[0]} Pair", f"{title(side)} Pair", "pairs") for side in SIDES),
        *(
            _side_bet(f"{side}_dragon", f"{title(side)[0]} Dragon", f"{title(side)} Dragon", "dragon_bonus")
            for side in SIDES
        ),
        _side_bet("dragon_7", "Dragon 7", "Dragon 7"),
        _side_bet("panda_8", "Panda 8", "Panda 8"),
    )
    layout = (
        SpotPlace("player_pair", 0, 0),
        SpotPlace(PLAYER, 1, 0, "arc", 1.3, "yellow"),
        SpotPlace("player_dragon", 2.3, 0, "diamond"),
        SpotPlace("banker_pair", 0, 1),
        SpotPlace(BANKER, 1, 1, "arc", 1.3, "red"),
        SpotPlace("banker_dragon", 2.3, 1, "diamond"),
        SpotPlace("dragon_7", 0, 2),
        SpotPlace(TIE, 1, 2, "arc", 1.3),
        SpotPlace("panda_8", 2.3, 2),
    )
    base, main_bet, losers_first = "", BANKER, True
    calls = (Call("hand", "Result", (PLAYER_WINS, BANKER_WINS, TIE), BANKER, "call the result"),)
    pay_form = PayForm(
        id,
        "standard",
        _SECTIONS,
        optional=frozenset(_SECTIONS) - {"main"},
        unranked=frozenset(_SECTIONS),
        rules={
            "decks": PayRule(8, (6, 8)),
            "commission": PayRule(5, (0, 4, 5), "Commission on Banker, in percent"),
            "three_card_7_pushes": PayRule(False, label="A Banker win with a three-card 7 pushes"),
        },
    )
    traps, topic, misreadings = mistakes.TRAPS, mistakes.topic, mistakes.misreadings

    def rules_card(self) -> Sequence[str]:
        return (
            "Everyone bets on one of two hands, Player or Banker, or on a tie. Each hand gets two cards. An ace "
            "counts 1, tens and faces count nothing, and a total is the last digit of the sum.",
            "A two-card 8 or 9 on either side is a natural, and nobody draws. Otherwise Player draws on 0 to 5. "
            "If Player stands, Banker too draws on 0 to 5.",
            "If Player draws, Banker goes by that card: on 0 to 2 always draw; on 3 unless it is an 8; on 4 "
            "against 2 to 7; on 5 against 4 to 7; on 6 against 6 or 7; on 7 never.",
            "The higher total wins even money, Banker less the commission. A tie pays the Tie bet and pushes the "
            "other two. Where there is no commission, a Banker win with a three-card 7 pushes instead.",
            "A Pair bet needs that hand's first two cards to be of one rank. The Dragon Bonus pays a natural win, "
            "or any other win by four or more, and pushes on equal naturals.",
        )

    def legend_at(self, table: PayTable) -> str:
        percent = table.rules["commission"]
        banker = f"{percent}% commission on Banker" if percent else "No commission"
        seven = " · Banker's three-card 7 pushes" if table.rules["three_card_7_pushes"] else ""
        return f"{banker}{seven} · Tie pays {spell_odds(table.odds('main', TIE))}"

    def read(self, position: Position) -> Reading:
        pairs = {f"{side}_pair": pair_line(position.shared[side]) for side in SIDES}
        return _totals(position).facts() | pairs

    def describe(self, position: Position) -> str:
        totals = _totals(position)
        low, high = sorted((totals.player, totals.banker))
        natural = "natural " if totals.natural else ""
        if totals.winner == TIE:
            return f"a tie at {natural}{high}"
        return f"{title(totals.winner)}, {natural}{high} over {low}"

    def caption(self, place: Place, cards: Cards) -> str:
        return str(CoupTotals.of(cards, ()).player)

    def explain_cards(self, view: TableView, seat: int, position: Position, table: PayTable) -> TableView:
        shown = ((zone, tuple(filter(None, zone.cards))) for zone in view.zones)
        zones = (zone._replace(caption=self.caption(zone.label, cards) if cards else "") for zone, cards in shown)
        return view._replace(zones=tuple(zones))

    def due(self, bet: str, reading: Reading, table: PayTable) -> Due:
        called, section = self.wager(bet).called, self.wager(bet).section
        if bet in _MAIN:
            return self._main_due(bet, reading, table)
        if bet in _THREE_CARDS:
            if reading["three_cards"] != _THREE_CARDS[bet]:
                return Due(LOSE, f"Without a winning {title(_THREE_CARDS[bet])}, the {called} loses.")
            return self.by_table(bet, bet, _THREE_CARDS[bet], table)
        if reading[bet] == NO_DRAGON:
            return Due(LOSE, f"With no natural win and no win by four or more, the {called} loses.")
        return self.by_table(bet, section, reading[bet], table)

    def commission(self, bet: str, table: PayTable) -> Fraction:
        return Fraction(int(table.rules["commission"]), 100) if bet == BANKER else NO_COMMISSION

    def usual_bets(self, amount: Cents) -> dict[str, Cents]:
        return {BANKER: amount}

    def stakes(self, seats: int, rules: Rules, chance: Chance) -> Json:
        """Everyone backs one hand, and now and then adds a long shot or two."""
        offered, every = [wager.name for wager in self.wagers_at(rules.pays)], []
        for _ in range(seats):
            side = chance.choice((BANKER, BANKER, BANKER, PLAYER, PLAYER))
            shots = [bet for bet in offered[2:] if "_dragon" not in bet or side in bet]
            extras = {bet: likely_side_bet(rules.house, chance) for bet in shots if chance.one_in(4)}
            every.append({side: likely_amount(rules.house, chance), **extras})
        if not is_marked(rules):
            return {"bets": every}
        # A coup that is dealt alone is met in mid-shoe. In a series, the boxes are those of the coup before.
        won = (chance.below(3) * likely_amount(rules.house, chance) for _ in every)
        owed = [payable(int(each * self.commission(BANKER, rules.pays)), rules.house.rack) for each in won]
        return {"bets": every, OWED: owed, LEAVING: [seat for seat in range(seats) if chance.one_in(_COUPS_A_STAY)]}

    def start(self, stakes: Json, shuffler: Shuffler, rules: Rules) -> CoupRound:
        return CoupRound(self, stakes, shuffler, rules)

    def shuffler(self, rules: Rules, chance: Chance, **order: Unpack[CardOrder]) -> Shuffler:
        return Shuffler(DECK * int(rules.pays.rules["decks"]), chance, cut=Cut(14, more_rounds=1), **order)

    def cards_for(self, pattern: str, rules: Rules, chance: Chance) -> Mapping[Place, Cards] | None:
        hands = PatternDeck(0, chance).fill(pattern, (2, 2) if pattern else (3, 3))
        return dict(zip(SIDES, hands, strict=True)) if hands else None

    def read_line(self, line: Json, table: PayTable) -> Position:
        check_keys(line, ("game", "paytable", "shoe", "bets"))
        shoe, bets = cards_in(line, "shoe"), given_bets(self, line.get("bets"), table)
        check_decks(shoe, int(table.rules["decks"]))
        if not bets.keys() & _MAIN and not (bets and all(self.wager(bet).alone for bet in bets)):
            raise InputError("A player, banker or tie bet is missing. Only the Dragon Bonus may stand alone.")
        if not 4 <= len(shoe) <= 6:
            raise InputError(f"shoe needs its next six cards, not {len(shoe)}.")
        rules = Rules(table)
        round_ = self.start({"bets": [bets]}, self.shuffler(rules, Chance(0), stacked=shoe), rules)
        if len(round_.shuffler.dealt) > len(shoe):
            raise InputError(f"This coup takes more than the {len(shoe)} cards in shoe. Give its next six.")
        return round_.position(0)

    def _main_due(self, bet: str, reading: Reading, table: PayTable) -> Due:
        called, winner = self.wager(bet).called, reading["hand"]
        if winner == TIE and bet != TIE:
            return Due(PUSH, f"A tie pushes the {called}.")
        if not winner.startswith(bet):
            return Due(LOSE, f"{title(winner)}, so the {called} loses.")
        if bet == BANKER and reading["three_cards"] == BANKER_7 and table.rules["three_card_7_pushes"]:
            return Due(PUSH, f"A win with a three-card 7 pushes the {called} at this table.")
        odds = table.odds("main", bet)
        less = f", less {table.rules['commission']}% commission" if self.commission(bet, table) else ""
        return Due(odds, f"The {called} wins {spell_odds(odds)}{less}.")


def _totals(position: Position) -> CoupTotals:
    return CoupTotals.of(position.shared[PLAYER], position.shared[BANKER])


GAME = Baccarat()
