"""What dealers get wrong in Three Card Poker: the traps to deal on purpose, and how each is misread."""

from collections.abc import Iterator, Mapping

from casino_trainer.core.cards import QUEEN
from casino_trainer.core.money import EVEN, LOSE, PUSH
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Misreading, Position, Reading
from casino_trainer.games.poker.dealer_hand import HIGHER, LOWER, SHORT, ShowdownGame, close
from casino_trainer.games.poker.hands import (
    THREE_CARD_LINES,
    TRIPS_OR_BETTER,
    mistaken_threes,
)
from casino_trainer.games.poker.ranking.high import best_high
from casino_trainer.games.poker.ranking.three_card import ThreeCardHand
from casino_trainer.games.side_bets import poker_bets
from casino_trainer.games.side_bets.ladders import CardsUsed

SIX_CARD = poker_bets.six_card_bonus(CardsUsed(3, dealer=3, words="the six cards"), alone=True)
_BONUS_LINES = THREE_CARD_LINES[:-1]
TRAPS: Mapping[str, tuple[str, ...]] = {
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
    **SIX_CARD.traps,
}


def topic(game: ShowdownGame[ThreeCardHand], position: Position) -> str:
    if side := game.side_topic(position):
        return side
    player, dealer = game.hands(position)
    six = best_high(position.hand + position.dealer).line if "six_card" in position.bets else ""
    if position.folded:
        return "six_card_bonus_after_a_fold" if six in TRIPS_OR_BETTER else "folded_hand"
    bonus_lines = _BONUS_LINES if "pair_plus" in position.bets else _BONUS_LINES[:4]
    topics = (
        (six in TRIPS_OR_BETTER[:4], f"six_card_{six}"),
        (player.line in _BONUS_LINES[:3] and player > dealer, player.line),
        (player < dealer < game.qualifier, "lower_hand_wins_the_ante"),
        (dealer < game.qualifier, "dealer_does_not_qualify"),
        ({player.line, dealer.line} == {"straight", "flush"}, "straight_against_flush"),
        (player == dealer, "tie"),
        (player < dealer and player.line in bonus_lines, "bonus_on_a_losing_hand"),
        (dealer.line == "high_card" and dealer.ranks[0] == QUEEN, "dealer_only_just_qualifies"),
        (six in TRIPS_OR_BETTER, f"six_card_{six}"),
        (close(player, dealer), "kicker_decides"),
    )
    return next((topic for fits, topic in topics if fits), player.line)


def slips(
    game: ShowdownGame[ThreeCardHand], position: Position, reading: Reading, table: PayTable
) -> Iterator[Misreading]:
    player, dealer = game.hands(position)
    if position.folded:
        return
    unpaid = ({"ante_bonus": PUSH}, {"ante_bonus": PUSH, "pair_plus": LOSE}, {"pair_plus": LOSE})
    if reading["dealer"] == SHORT:
        text = "When the dealer does not qualify, the Ante wins even money and Play pushes."
        for odds in ({"play": EVEN}, {"ante": PUSH}):
            yield Misreading("qualifier_on_wrong_bet", text, reading, odds)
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
        yield Misreading(
            "mini_royal_missed", text, {**reading, "line": "straight_flush", "pair_plus": "straight_flush"}
        )
    for kind, text, hand in mistaken_threes(position.hand):
        yield Misreading(kind, text, {**reading, **game.compare(hand, dealer)})
