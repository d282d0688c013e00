"""Blackjack's phases, from the burn to the dealer's last card."""

from casino_trainer.core.cards import Cards
from casino_trainer.engine import acts
from casino_trainer.engine.game import Move
from casino_trainer.engine.house.house_table import HouseTable
from casino_trainer.engine.house.moves import bets_after
from casino_trainer.engine.house.phases import DealSeats, DealShared, HousePhase, Street, offer
from casino_trainer.engine.phase import Turns
from casino_trainer.engine.views import seat_name
from casino_trainer.engine.wagers import DEALER, Placed
from casino_trainer.games.blackjack import calls, plays
from casino_trainer.games.blackjack.box_bets import BETS, DOUBLES, INSURANCE, MAIN
from casino_trainer.games.blackjack.posted_rules import posted
from casino_trainer.games.blackjack.totals import is_two_card_21, total_of

_SETTLED_EARLY = frozenset({calls.BLACKJACK, calls.EVEN_MONEY, calls.SURRENDERED, calls.BUST})


class OpenTheRound(HousePhase):
    """Each seat learns the table's rules, and a new shoe has its first card burnt."""

    def play(self, table: HouseTable) -> None:
        table.seats[:] = (own._replace(rules=table.rules) for own in table.seats)
        if table.stakes.get("used") == 0:
            table.shuffler.discard(burnt := table.shuffler.deliver(1, "burn"))
            table.acts.append(acts.Burn(None, burnt, words="A new shoe: the dealer burns a card."))


class SettleSideBets(HousePhase):
    def play(self, table: HouseTable) -> None:
        table.watch_for_the_cut_card()
        side_bets = [wager.name for wager in table.wagers if wager.placed is Placed.SIDE]
        for seat in _in_settling_order(table):
            if placed := [bet for bet in side_bets if bet in table.seats[seat].bets]:
                table.settle(seat, placed)


class Peek(HousePhase):
    """Insurance and even money under an ace, the peek, and then the insurance is taken and blackjacks are paid."""

    def play(self, table: HouseTable) -> Turns:
        step, rule = calls.up_card_ruling(table.shared[DEALER][0])
        if step == calls.OFFER:
            table.acts.append(acts.Announce(DEALER, calls.UP_CARD_CALL, step, rule, words="Insurance?"))
            yield from self._insurance(table)
            step, rule = calls.PEEK, "Once everyone has chosen, close the insurance and peek."
        words = "The dealer peeks." if step == calls.PEEK else ""
        table.acts.append(acts.Announce(DEALER, calls.UP_CARD_CALL, step, rule, words=words))
        if _dealer_has_blackjack(table):
            table.turn_up(DEALER)
            table.acts[-1].words = "The dealer has blackjack."
            return
        for seat in _in_settling_order(table):
            if INSURANCE in table.seats[seat].bets:
                table.settle(seat, [INSURANCE])
        for seat in _in_settling_order(table):
            if calls.hand_results(table.seats[seat]) == [calls.BLACKJACK]:
                table.settle(seat, [MAIN])

    def _insurance(self, table: HouseTable) -> Turns:
        for seat in range(len(table.seats)):
            if not (moves := plays.offers(table.position(seat))):
                continue
            turn = offer(seat, moves)
            move = turn.move((yield turn).kind)
            status = {plays.INSURE: "Insures", plays.EVEN_MONEY: "Even money"}.get(move.kind, "")
            words = f"{seat_name(seat)}: {status.lower() or 'no insurance'}."
            table.acts.append(acts.Decide(seat, status, lasts=move.kind == plays.EVEN_MONEY, words=words))
            _make(table, seat, move)
            if move.kind == plays.EVEN_MONEY:
                table.settle(seat, [MAIN])


class PlayTheBoxes(Street):
    """From the dealer's left, finishing each hand before the next. A bust or a surrender is taken at once."""

    def play(self, table: HouseTable) -> Turns:
        for seat in range(0 if _dealer_has_blackjack(table) else len(table.seats)):
            hand = 0
            while hand < len(table.seats[seat].hands):
                yield from self._hand(table, seat, hand)
                hand += 1

    def _hand(self, table: HouseTable, seat: int, hand: int) -> Turns:
        if hand:
            table.seats[seat] = table.seats[seat]._replace(active=hand)
            _deal_a_card(table, seat)
        while moves := plays.plays(table.position(seat)):
            turn = offer(seat, moves)
            move = turn.move((yield turn).kind)
            words = f"{seat_name(seat)} {move.kind}s."
            table.acts.append(acts.Decide(seat, "", gesture=plays.SIGNALS[move.kind], hand=hand, words=words))
            _make(table, seat, move)
            table.acts.append(acts.Announce(seat, calls.SIGNAL_CALL, move.kind, calls.SIGNAL_MEANINGS[move.kind]))
            if move.kind == plays.SPLIT:
                _split(table, seat)
            if move.kind == plays.SURRENDER:
                table.acts.append(acts.Decide(seat, "Surrenders", lasts=True))
                table.settle(seat, [MAIN])
            elif move.kind != plays.STAND:
                _deal_a_card(table, seat, sideways=move.kind == plays.DOUBLE)
            if move.kind not in (plays.HIT, plays.SPLIT):
                break
        own = table.seats[seat]
        if total_of(own.hands[hand]).bust:
            table.settle(seat, (bet for bet in (DOUBLES[hand], BETS[hand]) if bet in own.bets))


class DealerDraws(HousePhase):
    def play(self, table: HouseTable) -> None:
        if _dealer_has_blackjack(table):
            return
        table.turn_up(DEALER)
        live = any(not _SETTLED_EARLY.issuperset(calls.hand_results(own)) for own in table.seats)
        while True:
            said, rule = calls.draw_ruling(table.shared[DEALER], posted(table.rules.pays).hit_soft_17, live)
            if live or said == calls.NO_DRAW:
                words = {calls.DRAWS: "", calls.NO_DRAW: "", calls.BUST: "The dealer busts."}
                told = words.get(said, f"The dealer stands on {said}.")
                table.acts.append(acts.Announce(DEALER, calls.DRAW_CALL, said, rule, words=told))
            if said != calls.DRAWS:
                return
            _see_that_there_is_a_card(table)
            table.deal_to_shared(DEALER, 1, up=1)
            table.watch_for_the_cut_card()


PHASES = (
    OpenTheRound(),
    DealSeats(1, up=True),
    DealShared(DEALER, 1, up=1),
    DealSeats(1, up=True),
    DealShared(DEALER, 1),
    SettleSideBets(),
    Peek(),
    PlayTheBoxes(),
    DealerDraws(),
)


def _dealer_has_blackjack(table: HouseTable) -> bool:
    return is_two_card_21(table.shared[DEALER])


def _in_settling_order(table: HouseTable) -> range:
    return range(len(table.seats))[:: -1 if table.rules.house.settle_from_right else 1]


def _make(table: HouseTable, seat: int, move: Move) -> None:
    own = table.seats[seat]
    table.seats[seat] = own._replace(bets=bets_after(own.bets, move), played=(*own.played, move.kind))
    if move.bet:
        table.acts.append(acts.PlaceBet(seat, move.bet, move.amounts[0]))


def _hold(table: HouseTable, seat: int, hands: list[Cards]) -> None:
    table.seats[seat] = table.seats[seat]._replace(hand=hands[0], other_hands=tuple(hands[1:]))


def _split(table: HouseTable, seat: int) -> None:
    hands, hand = list(table.seats[seat].hands), table.seats[seat].active
    hands[hand], moved = hands[hand][:1], hands[hand][1:]
    table.acts.append(acts.MoveCards(seat, moved, hand, len(hands)))
    _hold(table, seat, [*hands, moved])


def _deal_a_card(table: HouseTable, seat: int, *, sideways: bool = False) -> None:
    """To the hand in play, whose new total the dealer then calls."""
    _see_that_there_is_a_card(table)
    hands, hand = list(table.seats[seat].hands), table.seats[seat].active
    call, card = calls.total_call(hands[hand]), table.shuffler.deliver(1, seat)
    hands[hand] += card
    _hold(table, seat, hands)
    table.acts.append(acts.DealCards(seat, card, 1, hand, sideways))
    table.watch_for_the_cut_card()
    said = calls.total_option(total_of(hands[hand]))
    words = f"{seat_name(seat)} busts." if said == calls.BUST else ""
    table.acts.append(acts.Announce(seat, call, said, calls.total_rule(hands[hand]), words=words))


def _see_that_there_is_a_card(table: HouseTable) -> None:
    if not table.left_in_the_shoe:
        table.shuffler.reshuffle()
        table.acts.append(acts.Shuffle(None, words="The shoe has run out, so the discards finish the round."))
