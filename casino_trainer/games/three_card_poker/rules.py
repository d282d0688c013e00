"""Three Card Poker: three cards against a dealer who needs queen high."""

from collections.abc import Sequence

from casino_trainer.core.cards import QUEEN, Cards
from casino_trainer.core.money import PUSH
from casino_trainer.engine.game import Action, Move
from casino_trainer.engine.house.moves import FOLD, bet_move
from casino_trainer.engine.house.phases import DealSeats, DealShared, Street
from casino_trainer.engine.paytable import PayForm, PayTable, spoken
from casino_trainer.engine.views import SpotPlace
from casino_trainer.engine.wagers import DEALER, Call, Due, Placed, Position, Reading, Wager
from casino_trainer.games.poker.dealer_hand import DEALER_CALLS, LOWER, SHORT, ShowdownGame
from casino_trainer.games.poker.hands import THREE_CARD_LINES, TRIPS_OR_BETTER
from casino_trainer.games.poker.ranking.high import best_high
from casino_trainer.games.poker.ranking.three_card import ThreeCardCategory, ThreeCardHand, rank_three
from casino_trainer.games.three_card_poker import mistakes

_BONUS_LINES = THREE_CARD_LINES[:-1]
_LEAST_PLAYED = ThreeCardHand(ThreeCardCategory.HIGH_CARD, (QUEEN, 6, 4))


class ThreeCardPoker(ShowdownGame[ThreeCardHand]):
    id = "three-card-poker"
    name = "Three Card Poker"
    legend = "Dealer plays with queen high or better · A straight beats a flush"
    phases = (DealSeats(3), DealShared(DEALER, 3), Street())
    qualifier, needs = ThreeCardHand(ThreeCardCategory.HIGH_CARD, (QUEEN,)), "queen high"
    wagers = (
        Wager("ante", "Ante", Placed.OPENING),
        Wager("play", "Play", Placed.LATER, long_label="Play bet"),
        Wager("ante_bonus", "Bonus", Placed.NEVER, bonus=True, long_label="Ante Bonus"),
        Wager("pair_plus", "Pair Plus", Placed.SIDE, bonus=True, alone=True),
        Wager(
            "six_card",
            "6 Card",
            Placed.SIDE,
            bonus=True,
            survives_fold=True,
            long_label="Six Card Bonus",
            alone=True,
        ),
    )
    layout = (
        SpotPlace("play", 0, 0, "box"),
        SpotPlace("ante", 1, 0),
        SpotPlace("ante_bonus", 2, 0),
        SpotPlace("pair_plus", 0.5, 1, "diamond"),
        SpotPlace("six_card", 1.5, 1, "diamond"),
    )
    lines = THREE_CARD_LINES
    # A mini royal is called as a straight flush, which is right whether or not the table has a line for it.
    calls = (Call("hand", "Hand", lines[1:]), *DEALER_CALLS)
    pay_form = PayForm(
        id,
        "standard",
        {"ante_bonus": _BONUS_LINES, "pair_plus": _BONUS_LINES, "six_card": TRIPS_OR_BETTER},
        frozenset({"pair_plus", "six_card"}),
    )
    traps, topic, slips = mistakes.TRAPS, mistakes.topic, mistakes.slips

    def rules_card(self) -> Sequence[str]:
        return (
            "Each player bets the Ante, and may add Pair Plus and the Six Card Bonus. The players and the dealer "
            "get three cards each. A player then folds, or makes a Play bet equal to the Ante.",
            "Hands rank straight flush, three of a kind, straight, flush, pair, high card. A-2-3 is the lowest "
            "straight. A suited A-K-Q is a mini royal, paid as a straight flush unless the table lists it.",
            "The dealer needs queen high. Without it the Ante wins even money and Play pushes, whatever the player "
            "holds. With it, the higher hand wins both bets at even money, and a tie pushes them.",
            "The Ante Bonus and Pair Plus are paid on the player's own cards, even when the dealer wins. A fold "
            "loses the Ante and Pair Plus. The Six Card Bonus, on the best five of both hands, still stands.",
        )

    def moves(self, position: Position) -> tuple[Move, ...]:
        return bet_move("play", "Play for", "P", "play", position.bets["ante"]), FOLD

    def rank(self, cards: Cards) -> ThreeCardHand:
        return rank_three(cards)

    def compare(self, player: ThreeCardHand, dealer: ThreeCardHand) -> Reading:
        return {**super().compare(player, dealer), "hand": player.category.name.lower(), "line": player.line}

    def read(self, position: Position) -> Reading:
        return {**super().read(position), "six_card": best_high(position.hand + position.dealer).line}

    def describe(self, position: Position) -> str:
        six = best_high(position.hand + position.dealer)
        made = "six_card" in position.bets and six.line in TRIPS_OR_BETTER
        return super().describe(position) + (f"; the six cards make {six}" if made else "")

    def due(self, bet: str, reading: Reading, table: PayTable) -> Due:
        if bet == "six_card":
            odds, reason = self.by_table(bet, bet, reading[bet], table)
            return Due(odds, f"With the dealer's cards, {reason[0].lower()}{reason[1:]}")
        if bet in ("ante", "play"):
            short = reading["dealer"] == SHORT
            return self.when_short(bet, wins=bet == "ante") if short else self.by_showdown(bet, reading)
        line = reading["hand"]
        if line == "straight_flush" and reading.get("line") == "mini_royal" and "mini_royal" in table.sections[bet]:
            line = "mini_royal"
        odds, reason = self.by_table(bet, bet, line, table)
        if bet == "ante_bonus" and odds <= PUSH:
            return Due(PUSH, f"{spoken(line)} gets no Ante Bonus.")
        lost = odds > 0 and reading["showdown"] == LOWER
        return Due(odds, f"{reason[:-1]}, whatever the dealer holds." if lost else reason)

    def rule_of_thumb(self, position: Position) -> Action:
        return Action("play" if rank_three(position.hand) >= _LEAST_PLAYED else "fold")


GAME = ThreeCardPoker()
