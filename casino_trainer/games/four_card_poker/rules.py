"""Four Card Poker: the best four of five cards, against a dealer who has six and always plays."""

from collections.abc import Sequence

from casino_trainer.core.cards import TEN
from casino_trainer.core.money import PUSH
from casino_trainer.engine.game import Action
from casino_trainer.engine.house.phases import DealSeats, DealShared, Street
from casino_trainer.engine.paytable import PayForm, PayTable, spoken
from casino_trainer.engine.views import SpotPlace
from casino_trainer.engine.wagers import DEALER, Call, Due, Placed, Position, Reading, Wager
from casino_trainer.games.four_card_poker import mistakes
from casino_trainer.games.poker.dealer_hand import DEALER_CALLS, LOWER
from casino_trainer.games.poker.four_card.game import ANTE, PLAY, RANKING, FourCardGame
from casino_trainer.games.poker.four_card.hands import CALLED, STRAIGHT_OR_BETTER
from casino_trainer.games.poker.pit_rules import ALWAYS_PLAYS, PLAYER_WINS_TIES
from casino_trainer.games.poker.ranking.four_card import FourCardCategory, FourCardHand
from casino_trainer.games.side_bets.four_card_bets import ACES_UP, FOUR_CARD_PROGRESSIVE

_LEAST_RAISED, _LEAST_PLAYED = (FourCardHand(FourCardCategory.PAIR, (rank,)) for rank in (TEN, 2))


class FourCardPoker(FourCardGame):
    id = "four-card-poker"
    name = "Four Card Poker"
    legend = "Dealer always plays · Player wins ties · Three of a kind beats a flush"
    phases = (DealSeats(5), DealShared(DEALER, 6, up=1), Street())
    qualifier, needs = FourCardHand(FourCardCategory.HIGH_CARD, ()), "no particular hand"
    on_a_tie, tie_topics = PLAYER_WINS_TIES, ("player_wins_the_tie",)
    on_a_short_dealer, short_topics = ALWAYS_PLAYS, ("dealer_always_plays",)
    wagers = (ANTE, PLAY, Wager("ante_bonus", "Bonus", Placed.NEVER, bonus=True, long_label="Ante Bonus"))
    side_bets = (ACES_UP, FOUR_CARD_PROGRESSIVE)
    layout = (
        SpotPlace("play", 0, 0, "box"),
        SpotPlace("ante", 1, 0),
        SpotPlace("ante_bonus", 2, 0),
        SpotPlace("aces_up", 1, 1, "diamond"),
        SpotPlace("progressive", 0, 1),
        SpotPlace("progressive_win", 0, 2),
        SpotPlace("envy", 1, 2),
    )
    # With nothing to qualify, the dealer calls their own best four.
    calls = (
        Call("hand", "Hand", CALLED),
        Call("dealer_hand", "Dealer", CALLED, DEALER, instruction="call your own best four cards"),
        DEALER_CALLS[1],
    )
    pay_form = PayForm(id, "standard", {"ante_bonus": STRAIGHT_OR_BETTER}, pushed=frozenset({"ante_bonus"}))
    traps, topic, slips = mistakes.TRAPS, mistakes.topic, mistakes.slips

    def rules_card(self) -> Sequence[str]:
        return (
            "Each player bets the Ante, and may add Aces Up. A player gets five cards, and the dealer six, with "
            "one face up. The player then folds, or makes a Play bet of one to three times the Ante.",
            RANKING,
            "The dealer always plays: there is no hand to qualify with. The player wins both bets at even money "
            "with a higher hand or a tie, and loses both with a lower one.",
            "The Ante Bonus is paid on any hand that plays, even one that loses. Aces Up is paid on a pair of aces "
            "or better, whatever the dealer holds, and stands after a fold.",
        )

    def compare(self, player: FourCardHand, dealer: FourCardHand) -> Reading:
        return {**super().compare(player, dealer), "dealer_hand": dealer.called}

    def due(self, bet: str, reading: Reading, table: PayTable) -> Due:
        if bet != "ante_bonus":
            return self.by_showdown(bet, reading)
        line = self.bonus_line(bet, reading, table)
        odds, reason = self.by_table(bet, bet, line, table)
        if odds <= PUSH:
            return Due(PUSH, f"{spoken(line)} gets no Ante Bonus.")
        return Due(odds, f"{reason[:-1]}, even though it loses." if reading["showdown"] == LOWER else reason)

    def rule_of_thumb(self, position: Position) -> Action:
        hand = self.rank(position.hand)
        return Action("bet_3x" if hand >= _LEAST_RAISED else "bet_1x" if hand >= _LEAST_PLAYED else "fold")


GAME = FourCardPoker()
