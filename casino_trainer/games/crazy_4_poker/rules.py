"""Crazy 4 Poker: the best four of five cards, against a dealer who needs king high."""

from collections.abc import Sequence

from casino_trainer.core.cards import KING, QUEEN
from casino_trainer.core.money import LOSE, PUSH
from casino_trainer.engine.game import Action
from casino_trainer.engine.house.phases import DealSeats, DealShared, Street
from casino_trainer.engine.paytable import PayForm, PayTable, spoken
from casino_trainer.engine.views import SpotPlace
from casino_trainer.engine.wagers import DEALER, Call, Due, Placed, Position, Reading, Wager
from casino_trainer.games.crazy_4_poker import mistakes, raises
from casino_trainer.games.poker.dealer_hand import DEALER_CALLS, LOWER, SHORT, TIE
from casino_trainer.games.poker.four_card.game import ANTE, PLAY, RANKING, FourCardGame
from casino_trainer.games.poker.four_card.hands import CALLED, KING_HIGH, STRAIGHT_OR_BETTER
from casino_trainer.games.poker.pit_rules import PLAY_WINS
from casino_trainer.games.poker.ranking.four_card import FourCardCategory, FourCardHand
from casino_trainer.games.side_bets import poker_bets
from casino_trainer.games.side_bets.four_card_bets import FOUR_CARD_PROGRESSIVE, QUEENS_UP
from casino_trainer.games.side_bets.ladders import CardsUsed

_LEAST_PLAYED = FourCardHand(FourCardCategory.HIGH_CARD, (KING, QUEEN, 8, 4))


class Crazy4Poker(FourCardGame):
    id = "crazy-4-poker"
    name = "Crazy 4 Poker"
    legend = "Dealer needs king high, or Play wins and the Ante pushes · Ties push"
    phases = (DealSeats(5), DealShared(DEALER, 5), Street())
    qualifier, needs = KING_HIGH, "king high"
    on_a_short_dealer, short_topics = PLAY_WINS, ("dealer_does_not_qualify", "lower_hand_wins_the_play_bet")
    wagers = (ANTE, Wager("super_bonus", "Super", Placed.OPENING, bonus=True, long_label="Super Bonus"), PLAY)
    side_bets = (
        QUEENS_UP,
        poker_bets.six_card_bonus(CardsUsed(5, extra=1, words="the player's cards and the extra card")),
        FOUR_CARD_PROGRESSIVE,
    )
    layout = (
        SpotPlace("play", 0, 0, "box"),
        SpotPlace("queens_up", 1, 1, "diamond"),
        SpotPlace("ante", 1, 0),
        SpotPlace("super_bonus", 2, 0),
        SpotPlace("six_card", 0, 1, "diamond"),
        SpotPlace("progressive", 2, 1),
        SpotPlace("progressive_win", 2, 2),
        SpotPlace("envy", 1, 2),
    )
    calls = (Call("hand", "Hand", CALLED), *DEALER_CALLS)
    pay_form = PayForm(id, "standard", {"super_bonus": STRAIGHT_OR_BETTER}, pushed=frozenset({"super_bonus"}))
    traps, topic, slips = mistakes.TRAPS, mistakes.topic, mistakes.slips
    mishaps = (raises.OVER_RAISE,)

    def rules_card(self) -> Sequence[str]:
        return (
            "Each player bets equal amounts on the Ante and the Super Bonus, and may add Queens Up. Everyone gets "
            "five cards. A player folds and loses all three, or makes a Play bet equal to the Ante: up to three "
            "times the Ante with a pair of aces or better.",
            RANKING,
            "The dealer needs king high. Without it Play wins even money and the Ante pushes, whatever the player "
            "holds. With it, the higher hand wins both bets at even money, and a tie pushes them.",
            "A hand on the Super Bonus's table is paid, win or lose. Below it, the Super Bonus loses to a dealer "
            "who qualifies and is higher, and otherwise pushes. Queens Up is paid on a pair of queens or better.",
        )

    def most_antes(self, hand: FourCardHand) -> int:
        return raises.most_antes(hand)

    def due(self, bet: str, reading: Reading, table: PayTable) -> Due:
        short = reading["dealer"] == SHORT
        if bet != "super_bonus":
            return self.when_short(bet, wins=bet == "play") if short else self.by_showdown(bet, reading)
        line, beaten = self.bonus_line(bet, reading, table), not short and reading["showdown"] == LOWER
        if table.odds(bet, line) != LOSE:
            odds, reason = self.by_table(bet, bet, line, table)
            return Due(odds, f"{reason[:-1]}, even though it loses." if beaten else reason)
        below = f"{spoken(line)} is below the Super Bonus's table"
        if beaten:
            return Due(LOSE, f"{below} and is beaten, so that bet loses.")
        why = "the dealer does not qualify" if short else "it ties" if reading["showdown"] == TIE else "it wins"
        return Due(PUSH, f"{below}, but {why}, so that bet pushes.")

    def rule_of_thumb(self, position: Position) -> Action:
        hand = self.rank(position.hand)
        return Action(f"bet_{self.most_antes(hand)}x" if hand >= _LEAST_PLAYED else "fold")


GAME = Crazy4Poker()
