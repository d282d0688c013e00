"""Ultimate Texas Hold'em: one Play bet, larger the sooner it is made, against a dealer who opens with a pair."""

from collections.abc import Sequence

from casino_trainer.core.cards import ACE, DECK, JACK, KING, QUEEN, TEN, Cards, without
from casino_trainer.core.money import LOSE, PUSH
from casino_trainer.engine.game import Action, Move
from casino_trainer.engine.house.moves import FOLD, times_ante
from casino_trainer.engine.house.phases import DealSeats, DealShared, ShowShared, Street
from casino_trainer.engine.paytable import PayForm, PayTable, spoken
from casino_trainer.engine.views import SpotPlace
from casino_trainer.engine.wagers import BOARD, DEALER, Call, Due, Placed, Position, Reading, Wager
from casino_trainer.games.poker.dealer_hand import DEALER_CALLS, HIGHER, SHORT, ShowdownGame
from casino_trainer.games.poker.hands import FIVE_CARD_LINES
from casino_trainer.games.poker.pit_rules import ANTE_PUSHES
from casino_trainer.games.poker.ranking.high import Category, HighHand, best_high, rank_high
from casino_trainer.games.side_bets import poker_bets
from casino_trainer.games.side_bets.ladders import CardsUsed
from casino_trainer.games.ultimate_texas_holdem import mistakes

_CHECK = Move("check", "Check", "C")
# By the higher card, the lowest other card that is worth the big bet: suited, then unsuited.
_BIG_BET = {ACE: (2, 2), KING: (2, 5), QUEEN: (6, 8), JACK: (8, TEN)}
TOO_MANY_OUTS = 21


class UltimateTexasHoldem(ShowdownGame[HighHand]):
    id = "ultimate-texas-holdem"
    name = "Ultimate Texas Hold'em"
    legend = "Dealer needs a pair, or the Ante pushes · A winning Blind pays on a straight or better"
    phases = (
        DealSeats(2),
        DealShared(DEALER, 2),
        DealShared(BOARD, 5),
        Street(),
        ShowShared(BOARD, 3),
        Street(),
        ShowShared(BOARD, 2),
        Street(),
    )
    qualifier, needs = HighHand(Category.PAIR, ()), "a pair"
    on_a_short_dealer, short_topics = ANTE_PUSHES, ("dealer_does_not_qualify", "ante_pushes_on_a_losing_hand")
    wagers = (
        Wager("ante", "Ante", Placed.OPENING),
        Wager("blind", "Blind", Placed.OPENING),
        Wager("play", "Play", Placed.LATER, long_label="Play bet"),
    )
    side_bets = (
        poker_bets.TRIPS,
        poker_bets.six_card_bonus(CardsUsed(2, extra=4, words="the hole cards and the four extra cards")),
        poker_bets.five_card_progressive(CardsUsed(2, 3, words="the hole cards and the flop"), is_the_hand=False),
    )
    layout = (
        SpotPlace("play", 0, 0, "box"),
        SpotPlace("trips", 1, 0, "diamond"),
        SpotPlace("ante", 0, 1),
        SpotPlace("blind", 1, 1),
        SpotPlace("six_card", 2, 0, "diamond"),
        SpotPlace("progressive", 2, 1),
        SpotPlace("progressive_win", 2, 2),
        SpotPlace("envy", 1, 2),
    )
    calls = (Call("hand", "Hand", FIVE_CARD_LINES), *DEALER_CALLS)
    pay_form = PayForm(id, "standard", {"blind": FIVE_CARD_LINES[:-1]}, pushed=frozenset({"blind"}))
    traps, topic, slips = mistakes.TRAPS, mistakes.topic, mistakes.slips

    def rules_card(self) -> Sequence[str]:
        return (
            "Each player bets equal amounts on the Ante and the Blind, and may add Trips. The players and the "
            "dealer get two cards each, and make their best five with a board of five.",
            "A player makes one Play bet: three or four times the Ante before the flop, twice on the flop, or once "
            "with the whole board showing. A player who has not bet by then folds the Ante and the Blind.",
            "The higher hand wins Play and the Ante at even money, and a tie pushes all three bets. A dealer "
            "without a pair does not qualify. That pushes the Ante, win or lose, and changes no other bet.",
            "The Blind loses with the hand. On a win it is paid by the table, and pushes if the hand is below the "
            "table's lowest line. Trips is paid on the player's hand alone, even after a loss or a fold.",
        )

    def moves(self, position: Position) -> tuple[Move, ...]:
        if "play" in position.bets:
            return ()
        multiples, other = (((4, 3), _CHECK), ((2,), _CHECK), ((1,), FOLD))[position.street]
        return (*times_ante("play", position.bets["ante"], *multiples), other)

    def rank(self, cards: Cards) -> HighHand:
        return best_high(cards)

    def due(self, bet: str, reading: Reading, table: PayTable) -> Due:
        line = reading["hand"]
        if bet == "ante" and reading["dealer"] == SHORT:
            return self.when_short(bet, wins=False)
        if bet != "blind" or reading["showdown"] != HIGHER:
            return self.by_showdown(bet, reading)
        if table.odds(bet, line) == LOSE:
            return Due(PUSH, f"{spoken(line)} wins, but is below the Blind's table, so the Blind pushes.")
        return self.by_table(bet, bet, line, table)

    def rule_of_thumb(self, position: Position) -> Action:
        low, high = sorted(position.hand)
        if not position.board:
            least = _BIG_BET.get(high.rank, (ACE, ACE))[low.suit != high.suit]
            return Action("bet_4x" if low.rank >= least or low.rank == high.rank > 2 else "check")
        hand, board = best_high(position.hand + position.board), rank_high(position.board)
        if len(position.board) == 3:
            suits = [card.suit for card in position.hand + position.board]
            draw = any(card.rank >= TEN and suits.count(card.suit) == 4 for card in position.hand)
            pair = hand.category > board.category and not low.rank == high.rank == 2
            return Action("bet_2x" if draw or pair or hand.category >= Category.TWO_PAIR else "check")
        if hand.category > board.category:
            return Action("bet_1x")
        unseen = without(DECK, position.hand + position.board)
        outs = sum(best_high((*position.board, card)) > hand for card in unseen)
        return Action("bet_1x" if outs < TOO_MANY_OUTS else "fold")


GAME = UltimateTexasHoldem()
