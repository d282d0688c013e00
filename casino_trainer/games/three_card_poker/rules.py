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
from casino_trainer.games.poker.hands import THREE_CARD_LINES
from casino_trainer.games.poker.ranking.three_card import ThreeCardCategory, ThreeCardHand, rank_three
from casino_trainer.games.side_bets import poker_bets
from casino_trainer.games.side_bets.ladders import CardsUsed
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
    )
    side_bets = (
        poker_bets.PAIR_PLUS,
        mistakes.SIX_CARD,
        poker_bets.three_card_progressive(CardsUsed(3)),
    )
    layout = (
        SpotPlace("play", 0, 0, "box"),
        SpotPlace("ante", 1, 0),
        SpotPlace("ante_bonus", 2, 0),
        SpotPlace("pair_plus", 0.5, 1, "diamond"),
        SpotPlace("six_card", 1.5, 1, "diamond"),
        SpotPlace("progressive", 0, 2),
        SpotPlace("progressive_win", 1, 2),
        SpotPlace("envy", 2, 2),
    )
    lines = THREE_CARD_LINES
    # A mini royal is called as a straight flush, which is right whether or not the table has a line for it.
    calls = (Call("hand", "Hand", lines[1:]), *DEALER_CALLS)
    pay_form = PayForm(id, "standard", {"ante_bonus": _BONUS_LINES}, pushed=frozenset({"ante_bonus"}))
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

    def due(self, bet: str, reading: Reading, table: PayTable) -> Due:
        if bet in ("ante", "play"):
            short = reading["dealer"] == SHORT
            return self.when_short(bet, wins=bet == "ante") if short else self.by_showdown(bet, reading)
        line = reading["hand"]
        if line == "straight_flush" and reading.get("line") == "mini_royal" and "mini_royal" in table.sections[bet]:
            line = "mini_royal"
        odds, reason = self.by_table(bet, bet, line, table)
        if odds <= PUSH:
            return Due(PUSH, f"{spoken(line)} gets no Ante Bonus.")
        lost = odds > 0 and reading["showdown"] == LOWER
        return Due(odds, f"{reason[:-1]}, whatever the dealer holds." if lost else reason)

    def rule_of_thumb(self, position: Position) -> Action:
        return Action("play" if rank_three(position.hand) >= _LEAST_PLAYED else "fold")


GAME = ThreeCardPoker()
