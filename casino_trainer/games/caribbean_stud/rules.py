"""Caribbean Stud: five cards against a dealer who shows one and needs ace-king."""

from collections.abc import Sequence

from casino_trainer.core.cards import ACE, JACK, KING, QUEEN, Cards
from casino_trainer.core.money import EVEN, LOSE
from casino_trainer.engine.game import Action, Move
from casino_trainer.engine.house.moves import FOLD, bet_move
from casino_trainer.engine.house.phases import DealSeats, DealShared, Street
from casino_trainer.engine.paytable import PayForm, PayTable, spoken
from casino_trainer.engine.views import SpotPlace
from casino_trainer.engine.wagers import DEALER, Call, Due, Placed, Position, Reading, Wager
from casino_trainer.games.caribbean_stud import mistakes
from casino_trainer.games.poker.dealer_hand import DEALER_CALLS, HIGHER, SHORT, ShowdownGame
from casino_trainer.games.poker.hands import FIVE_CARD_LINES, TWO_PAIR_OR_BETTER
from casino_trainer.games.poker.ranking.high import Category, HighHand, rank_high
from casino_trainer.games.side_bets import poker_bets
from casino_trainer.games.side_bets.ladders import CardsUsed


class CaribbeanStud(ShowdownGame[HighHand]):
    id = "caribbean-stud"
    name = "Caribbean Stud"
    legend = "Dealer plays with ace-king or better"
    phases = (DealSeats(5), DealShared(DEALER, 5, up=1), Street())
    qualifier, needs = HighHand(Category.HIGH_CARD, (ACE, KING)), "ace-king"
    short_topics = (*ShowdownGame.short_topics, "big_hand_and_dealer_does_not_qualify")
    wagers = (Wager("ante", "Ante", Placed.OPENING), Wager("raise", "Raise", Placed.LATER))
    side_bets = (poker_bets.five_card_progressive(CardsUsed(5)),)
    layout = (
        SpotPlace("raise", 0, 0),
        SpotPlace("ante", 0, 1, "box"),
        SpotPlace("progressive", 1, 1),
        SpotPlace("progressive_win", 1, 0),
        SpotPlace("envy", 2, 1),
    )
    calls = (Call("hand", "Hand", FIVE_CARD_LINES), *DEALER_CALLS)
    pay_form = PayForm(id, "standard", {"raise": (*TWO_PAIR_OR_BETTER, "pair_or_less")})
    traps, topic, slips = mistakes.TRAPS, mistakes.topic, mistakes.slips

    def rules_card(self) -> Sequence[str]:
        return (
            "Each player bets the Ante. The players and the dealer get five cards each, and one of the dealer's is "
            "face up. A player then folds and loses the Ante, or makes a Raise of twice the Ante.",
            "The dealer needs an ace and a king, or any pair or better. Without that the Ante wins even money and "
            "the Raise pushes, however good or bad the player's hand is.",
            "When the dealer qualifies, a higher hand wins even money on the Ante and the table's odds on the "
            "Raise. A lower hand loses both, and a tie pushes both.",
        )

    def moves(self, position: Position) -> tuple[Move, ...]:
        return bet_move("raise", "Raise", "R", "raise", 2 * position.bets["ante"]), FOLD

    def rank(self, cards: Cards) -> HighHand:
        return rank_high(cards)

    def due(self, bet: str, reading: Reading, table: PayTable) -> Due:
        if reading["dealer"] == SHORT:
            return self.when_short(bet, wins=bet == "ante")
        if bet == "ante" or reading["showdown"] != HIGHER:
            return self.by_showdown(bet, reading)
        line = reading["hand"] if reading["hand"] in TWO_PAIR_OR_BETTER else "pair_or_less"
        if table.odds(bet, line) == LOSE:
            return Due(EVEN, f"{spoken(line)} is below the table, so the winning Raise gets even money.")
        return self.by_table(bet, bet, line, table)

    def rule_of_thumb(self, position: Position) -> Action:
        hand, shown = rank_high(position.hand), position.dealer[0].rank
        if hand.category > Category.HIGH_CARD or hand < self.qualifier:
            return Action("raise" if hand > self.qualifier else "fold")
        _, _, third, fourth, _ = hand.ranks
        stays = third >= JACK if shown >= KING else shown in hand.ranks or (third == QUEEN and shown < fourth)
        return Action("raise" if stays else "fold")


GAME = CaribbeanStud()
