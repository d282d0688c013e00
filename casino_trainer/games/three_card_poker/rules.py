"""Three Card Poker: three cards against a dealer who needs queen high."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from casino_trainer.core.cards import ACE, KING, QUEEN, Cards
from casino_trainer.core.money import EVEN, LOSE, PUSH
from casino_trainer.engine.game import Action, Move
from casino_trainer.engine.house.moves import FOLD, bet_move
from casino_trainer.engine.paytable import PayForm, PayTable, spoken
from casino_trainer.engine.wagers import Call, Due, Misreading, Placed, Position, Reading, Wager
from casino_trainer.games.poker.dealer_hand import DEALER_CALLS, HIGHER, LOWER, SHORT, ShowdownGame, close
from casino_trainer.games.poker.hands import PATTERNS, THREE_CARD_LINES, TRIPS_OR_BETTER, mistaken_hands, spread
from casino_trainer.games.poker.ranking.high import best_high
from casino_trainer.games.poker.ranking.three_card import ThreeCardCategory, ThreeCardHand, rank_three

_BONUS_LINES = THREE_CARD_LINES[:-1]
_LEAST_PLAYED = ThreeCardHand(ThreeCardCategory.HIGH_CARD, (QUEEN, 6, 4))


class ThreeCardPoker(ShowdownGame[ThreeCardHand]):
    id = "three-card-poker"
    name = "Three Card Poker"
    legend = "Dealer plays with queen high or better · A straight beats a flush"
    hand_size = dealer_size = 3
    streets = ((0, 0),)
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
    lines = THREE_CARD_LINES
    # A mini royal is called as a straight flush, which is right whether or not the table has a line for it.
    calls = (Call("hand", "Hand", lines[1:]), *DEALER_CALLS)
    pay_form = PayForm(
        id,
        "standard",
        {"ante_bonus": _BONUS_LINES, "pair_plus": _BONUS_LINES, "six_card": TRIPS_OR_BETTER},
        frozenset({"pair_plus", "six_card"}),
    )
    traps: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "mini_royal": ("As Ks Qs",),
        "straight_flush": ("ms ns os", "As 2s 3s", "Js Qs Ks"),
        "three_of_a_kind": ("x? x? x?",),
        "straight": ("m? n? o?", "A? 2? 3?", "A? K? Q?"),
        "flush": ("?s ?s ?s", "Ks As 2s"),
        "pair": ("x? x?",),
        "high_card": ("A?", "K?", "K? A? 2?"),
        "dealer_does_not_qualify": (
            "K? || Js Th 8?",
            "m? n? o? || J? 9? x?",
            "x? x? || J? y? z?",
            "A? || T? x? y?",
        ),
        "lower_hand_wins_the_ante": ("!9s 6h x? || Js 8h y?", "!Ts 7h 2? || Js x? y?"),
        "dealer_only_just_qualifies": ("K? || Qs 3h 2?", "x? x? || Qs 4h 2?", "Q? 7? 3? || Qs 9h x?"),
        "straight_against_flush": ("ms nh o? || Ad xd yd", "As xs ys || mh nd o?"),
        "bonus_on_a_losing_hand": ("m? n? o? || n? o? p?", "A? 2? 3? || m? n? o?", "x? x? || ys zs As"),
        "kicker_decides": ("K? x? y? || K? x? z?", "x? x? y? || x? x? z?"),
        "tie": ("Ks xh y? || Kh xd y?", "m? n? o? || m? n? o?", "x? x? y? || x? x? y?"),
        "folded_hand": ("Js xh y?", "Qs 6h 3?"),
        "six_card_bonus_after_a_fold": ("xs yh z? || x? x?", "ms nh q? || o? p?", "xs ys zh || ?s ?s ?s"),
        **{
            f"six_card_{line}": tuple(cards.replace("|", "||") for cards in spread(PATTERNS[line], 3))
            for line in TRIPS_OR_BETTER
        },
    }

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

    def topic(self, position: Position) -> str:
        player, dealer = self.hands(position)
        six = best_high(position.hand + position.dealer).line if "six_card" in position.bets else ""
        if position.folded:
            return "six_card_bonus_after_a_fold" if six in TRIPS_OR_BETTER else "folded_hand"
        bonus_lines = _BONUS_LINES if "pair_plus" in position.bets else _BONUS_LINES[:4]
        topics = (
            (six in TRIPS_OR_BETTER[:4], f"six_card_{six}"),
            (player.line in _BONUS_LINES[:3] and player > dealer, player.line),
            (player < dealer < self.qualifier, "lower_hand_wins_the_ante"),
            (dealer < self.qualifier, "dealer_does_not_qualify"),
            ({player.line, dealer.line} == {"straight", "flush"}, "straight_against_flush"),
            (player == dealer, "tie"),
            (player < dealer and player.line in bonus_lines, "bonus_on_a_losing_hand"),
            (dealer.line == "high_card" and dealer.ranks[0] == QUEEN, "dealer_only_just_qualifies"),
            (six in TRIPS_OR_BETTER, f"six_card_{six}"),
            (close(player, dealer), "kicker_decides"),
        )
        return next((topic for fits, topic in topics if fits), player.line)

    def slips(self, position: Position, reading: Reading, table: PayTable) -> Iterator[Misreading]:
        player, dealer = self.hands(position)
        for kind, text, six in mistaken_hands(position.hand + position.dealer):
            yield Misreading(kind, f"Six Card Bonus: {text}", {**reading, "six_card": six.line})
        if position.folded:
            text = "The Six Card Bonus stands after a fold, and is settled on both hands together."
            yield Misreading("bonus_lost_on_fold", text, reading, {"six_card": LOSE})
            text = "A fold gives up Pair Plus along with the Ante."
            yield Misreading("folded_bet_paid", text, reading, {"pair_plus": table.odds("pair_plus", player.line)})
            return
        unpaid = ({"ante_bonus": PUSH}, {"ante_bonus": PUSH, "pair_plus": LOSE}, {"pair_plus": LOSE})
        if reading["dealer"] == SHORT:
            text = "When the dealer does not qualify, the Ante wins even money and Play pushes."
            for odds in ({"play": EVEN}, {"ante": PUSH}):
                yield Misreading("qualifier_on_wrong_bet", text, reading, odds)
            holdem = {"ante": PUSH, "play": self.by_showdown("play", reading).odds}
            yield Misreading("other_games_rule", f"{text} The Ante pushes only in Ultimate.", reading, holdem)
        if reading["dealer"] == SHORT or reading["showdown"] != HIGHER:
            text = "The Ante Bonus and Pair Plus are paid on the player's own cards, whatever the dealer holds."
            yield from (Misreading("bonus_not_paid", text, reading, odds) for odds in unpaid)
        else:
            text = f"The Ante Bonus is due on {player}, on top of the Ante's even money."
            yield Misreading("bonus_not_paid", text, reading, unpaid[0])
        if {player.line, dealer.line} == {"straight", "flush"}:
            showdown = LOWER if player > dealer else HIGHER
            text = "With three cards a straight beats a flush."
            yield Misreading("flush_over_straight", text, {**reading, "showdown": showdown})
        if player.line == "mini_royal":
            text = "A suited A-K-Q is a mini royal, which has a line of its own on this table."
            yield Misreading("mini_royal_missed", text, {**reading, "line": "straight_flush"})
        for kind, text, hand in mistaken_threes(position.hand):
            yield Misreading(kind, text, {**reading, **self.compare(hand, dealer)})

    def rule_of_thumb(self, position: Position) -> Action:
        return Action("play" if rank_three(position.hand) >= _LEAST_PLAYED else "fold")


def mistaken_threes(cards: Cards) -> Iterator[tuple[str, str, ThreeCardHand]]:
    """What three cards get taken for: the kind of mistake, its correction and the wrong hand."""
    hand, ranks = rank_three(cards), tuple(sorted((card.rank for card in cards), reverse=True))
    if hand.category is ThreeCardCategory.STRAIGHT:
        kind = "low_straight_missed" if hand.ranks == (3,) else "straight_missed"
        yield kind, f"Three cards in a row make {hand}.", ThreeCardHand(ThreeCardCategory.HIGH_CARD, ranks)
    if hand.category is ThreeCardCategory.STRAIGHT_FLUSH:
        text = f"The three cards are both in a row and of one suit, so this is {hand}."
        for category in (ThreeCardCategory.FLUSH, ThreeCardCategory.STRAIGHT):
            yield "straight_flush_missed", text, hand._replace(category=category)
    if ranks == (ACE, KING, 2):
        text = f"Straights do not wrap round the ace, so K-A-2 is {hand}."
        yield "straight_wrapped", text, ThreeCardHand(ThreeCardCategory.STRAIGHT, (ACE,))
