"""Ultimate Texas Hold'em: one Play bet, larger the sooner it is made, against a dealer who opens with a pair."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import ClassVar

from casino_trainer.core.cards import ACE, DECK, JACK, KING, QUEEN, TEN, Cards, without
from casino_trainer.core.money import EVEN, LOSE, PUSH, spell_odds
from casino_trainer.engine.game import Action, Move
from casino_trainer.engine.house.moves import FOLD, times_ante
from casino_trainer.engine.paytable import PayForm, PayTable, spoken
from casino_trainer.engine.wagers import Call, Due, Misreading, Placed, Position, Reading, Wager
from casino_trainer.games.poker.dealer_hand import DEALER_CALLS, HIGHER, SHORT, ShowdownGame, close
from casino_trainer.games.poker.hands import FIVE_CARD_LINES, PATTERNS, TRIPS_OR_BETTER, mistaken_hands, spread
from casino_trainer.games.poker.ranking.high import Category, HighHand, best_high, rank_high

_CHECK = Move("check", "Check", "C")
# By the higher card, the lowest other card that is worth the big bet: suited, then unsuited.
_BIG_BET = {ACE: (2, 2), KING: (2, 5), QUEEN: (6, 8), JACK: (8, TEN)}
TOO_MANY_OUTS = 21


class UltimateTexasHoldem(ShowdownGame[HighHand]):
    id = "ultimate-texas-holdem"
    name = "Ultimate Texas Hold'em"
    legend = "Dealer needs a pair, or the Ante pushes · A winning Blind pays on a straight or better"
    hand_size = dealer_size = 2
    board_size = 5
    streets = ((0, 0), (3, 0), (5, 0))
    qualifier, needs = HighHand(Category.PAIR, ()), "a pair"
    wagers = (
        Wager("ante", "Ante", Placed.OPENING),
        Wager("blind", "Blind", Placed.OPENING),
        Wager("play", "Play", Placed.LATER, long_label="Play bet"),
        Wager("trips", "Trips", Placed.SIDE, bonus=True, survives_fold=True, long_label="Trips bet"),
    )
    calls = (Call("hand", "Hand", FIVE_CARD_LINES), *DEALER_CALLS)
    pay_form = PayForm(
        id, "standard", {"blind": FIVE_CARD_LINES[:-1], "trips": FIVE_CARD_LINES[:-1]}, frozenset({"trips"})
    )
    traps: ClassVar[Mapping[str, tuple[str, ...]]] = {
        **{line: spread(PATTERNS[line], 2) for line in TRIPS_OR_BETTER if line != "flush"},
        "three_to_two_on_the_blind": ("?s ?s | ?s ?s ?s", "As ?h | ?s ?s ?s ?s", "ms ns | oh ps qd xs ys"),
        "blind_pushes": ("A? x? | A? y? | y?", "x? y? | x? y? z? | z?"),
        "dealer_does_not_qualify": ("A? x? | x?", "x? x? | y? z?", "A? K?"),
        "ante_pushes_on_a_losing_hand": ("K? J? | 9? 7? 4? 2? x? | A? T?", "Q? J? | 8? 6? 3? 2? x? | K? 9?"),
        "dealer_qualifies_on_the_board": ("A? | x? x?", "K? y? | x? x? y?"),
        "trips_on_a_losing_hand": (
            "x? x? | x? ys zs As | ?s ?s",
            "m? n? | o? p? q? x? x? | x? q?",
            "K? | x? x? x? | A?",
        ),
        "trips_after_a_fold": ("2? 3? | 9? 9? 9? 4? 5?", "4? 2? | Q? Q? Q? 6? 5?", "3? 4? | K? K? K? 7? 2?"),
        "kicker_decides": ("A? x? | A? | A? y?", "x? K? | x? y? y? | x? Q?"),
        "both_play_the_board": (
            "| T? J? Q? K? A?",
            "| m? n? o? p? q?",
            "| x? x? x? y? y?",
            "2? 3? | K? K? Q? Q? A?",
        ),
        "tie": ("A? x? | A? | A? x?", "A? 2? | A? K? Q? 9? | A? 3?"),
        "losing_hand": ("x? | x? A? | A?", "A? K? | x? | x?"),
        "folded_hand": ("7s 2h | K? J? 9?", "3s 4h | Q? T? 8?"),
    }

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
        if bet == "trips":
            return self.by_table(bet, bet, line, table)
        if bet == "ante" and reading["dealer"] == SHORT:
            return self.when_short(bet, wins=False)
        if bet != "blind" or reading["showdown"] != HIGHER:
            return self.by_showdown(bet, reading)
        if table.odds(bet, line) == LOSE:
            return Due(PUSH, f"{spoken(line)} wins, but is below the Blind's table, so the Blind pushes.")
        return self.by_table(bet, bet, line, table)

    def topic(self, position: Position) -> str:
        (player, dealer), board = self.hands(position), rank_high(position.board)
        trips = "trips" in position.bets and player.line in TRIPS_OR_BETTER
        topics = (
            (position.folded, "trips_after_a_fold" if trips else "folded_hand"),
            (player == dealer, "both_play_the_board" if player == board else "tie"),
            (player < dealer and trips, "trips_on_a_losing_hand"),
            (player < dealer < self.qualifier, "ante_pushes_on_a_losing_hand"),
            (player > dealer and player.line == "flush", "three_to_two_on_the_blind"),
            (player > dealer and player.line in TRIPS_OR_BETTER, player.line),
            (dealer < self.qualifier, "dealer_does_not_qualify"),
            (dealer.category is board.category is Category.PAIR, "dealer_qualifies_on_the_board"),
            (close(player, dealer), "kicker_decides"),
            (player > dealer, "blind_pushes"),
        )
        return next((topic for fits, topic in topics if fits), "losing_hand")

    def slips(self, position: Position, reading: Reading, table: PayTable) -> Iterator[Misreading]:
        player, dealer = self.hands(position)
        if position.folded or player <= dealer:
            kind = "bonus_lost_on_fold" if position.folded else "bonus_not_paid"
            text = "Trips is paid on the player's own hand, even after a loss, a tie or a fold."
            yield Misreading(kind, text, reading, {"trips": LOSE})
            if player == dealer:
                yield Misreading(kind, text, reading, {"trips": PUSH})
        if not position.folded:
            if reading["dealer"] == SHORT:
                yield from _short_dealer(reading)
            yield from _blind(reading, table.odds("blind", player.line), table.odds("trips", player.line))
        elif reading["dealer"] == SHORT:
            text = "A fold loses the Ante, even if the dealer then does not qualify."
            yield Misreading("folded_bet_paid", text, reading, {"ante": PUSH})
        for kind, text, hand in mistaken_hands(position.hand + position.board):
            yield Misreading(kind, text, self.compare(hand, dealer))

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


def _short_dealer(reading: Reading) -> Iterator[Misreading]:
    text = "A dealer without a pair pushes the Ante only. Play and the Blind still go to the higher hand."
    for odds in ({"play": PUSH}, {"play": PUSH, "blind": PUSH}, {"blind": PUSH}):
        yield Misreading("qualifier_on_wrong_bet", text, reading, odds)
    text += " The Ante wins and Play pushes only in Three Card Poker and Caribbean Stud."
    for odds in ({"ante": EVEN, "play": PUSH}, {"ante": EVEN, "play": PUSH, "blind": PUSH}):
        yield Misreading("other_games_rule", text, reading, odds)


def _blind(reading: Reading, odds: Fraction, trips_odds: Fraction) -> Iterator[Misreading]:
    def paid(kind: str, text: str, *wrong: Fraction) -> Iterator[Misreading]:
        return (Misreading(kind, text, reading, {"blind": each}) for each in wrong)

    if reading["showdown"] != HIGHER:
        text = "The Blind is not a bonus: it loses with the hand, and pushes on a tie."
        yield from paid("blind_as_a_bonus", text, max(odds, PUSH))
    elif odds <= PUSH:
        text = "A win below the Blind's table pushes the Blind: it is neither paid nor taken."
        yield from paid("blind_paid", text, EVEN)
        yield from paid("blind_taken", text, LOSE)
    else:
        text = f"{spoken(reading['hand'])} pays the Blind {spell_odds(odds)}"
        if odds == Fraction(3, 2):
            wrong = (EVEN, Fraction(2), Fraction(1, 2), Fraction(5, 2), Fraction(3), Fraction(2, 3))
            yield from paid("three_to_two_wrong", f"{text}: the bet, and half of it again.", *wrong)
        yield from paid("blind_pushed", f"{text}, because the hand wins.", PUSH)
        if trips_odds > PUSH:
            yield from paid("other_bets_odds", f"{text}. {spell_odds(trips_odds)} is for Trips.", trips_odds)
