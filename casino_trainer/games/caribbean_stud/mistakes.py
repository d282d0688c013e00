"""What dealers get wrong in Caribbean Stud: the traps to deal on purpose, and how each is misread."""

from collections.abc import Iterator, Mapping

from casino_trainer.core.money import EVEN, LOSE, PUSH
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Misreading, Position, Reading
from casino_trainer.games.poker.dealer_hand import HIGHER, QUALIFIES, SHORT, ShowdownGame, close, folded_ante_paid
from casino_trainer.games.poker.hands import PATTERNS, mistaken_hands
from casino_trainer.games.poker.ranking.high import Category, HighHand

TRAPS: Mapping[str, tuple[str, ...]] = {
    **PATTERNS,
    "pair": ("x? x? || y? y?",),
    "high_card": ("A? K? Q? J? || x? x?", "A? K? Q? 2? 3? || 2? 2?"),
    "dealer_does_not_qualify": ("x? x? || A? Q? J?", "x? x? || K? Q?", "x? x? || A? y? z?"),
    "big_hand_and_dealer_does_not_qualify": tuple(f"{hands[0]} || A? Q?" for hands in PATTERNS.values()),
    "lower_hand_wins_the_ante": ("!K? 9? || A? Q?", "!J? 8? || K? Q?"),
    "dealer_only_just_qualifies": ("x? x? || A? K? 4? 3? 2?", "x? x? y? y? || A? K?", "A? K? Q? J? || A? K?"),
    "big_hand_loses": (
        "x? x? y? y? || z? z? z?",
        "x? x? x? || m? n? o? p? q?",
        "m? n? o? p? q? || ?s ?s ?s ?s ?s",
    ),
    "kicker_decides": ("x? x? A? || x? x? A?", "x? x? y? y? || x? x? y? y?", "x? x? || x? x?"),
    "tie": ("x? x? y? z? A? || x? x? y? z? A?", "m? n? o? p? q? || m? n? o? p? q?"),
    "folded_hand": ("A? Q? J?", "K? Q? || A? Q?"),
}


def topic(game: ShowdownGame[HighHand], position: Position) -> str:
    if side := game.side_topic(position):
        return side
    player, dealer = game.hands(position)
    big = player.category >= Category.TWO_PAIR
    topics = (
        (position.folded, "folded_hand"),
        (player < dealer < game.qualifier, "lower_hand_wins_the_ante"),
        (dealer < game.qualifier and big, "big_hand_and_dealer_does_not_qualify"),
        (dealer < game.qualifier, "dealer_does_not_qualify"),
        (player == dealer, "tie"),
        (
            dealer.category is Category.HIGH_CARD and player.category < Category.STRAIGHT,
            "dealer_only_just_qualifies",
        ),
        (close(player, dealer), "kicker_decides"),
        (big and player < dealer, "big_hand_loses"),
    )
    return next((topic for fits, topic in topics if fits), player.line)


def slips(
    game: ShowdownGame[HighHand], position: Position, reading: Reading, table: PayTable
) -> Iterator[Misreading]:
    player, dealer = game.hands(position)
    short = reading["dealer"] == SHORT
    if position.folded:
        if short:
            yield folded_ante_paid(reading)
        return
    by_table = game.due("raise", {**reading, "dealer": QUALIFIES, "showdown": HIGHER}, table).odds
    if short:
        text = "When the dealer does not qualify, the Ante wins and the Raise pushes, however good the hand."
        for odds in ({"raise": by_table}, {"raise": EVEN}, {"ante": PUSH}):
            yield Misreading("qualifier_on_wrong_bet", text, reading, odds)
        holdem = {"ante": PUSH, "raise": by_table if player > dealer else LOSE}
        yield Misreading("other_games_rule", f"That is Ultimate's rule. {text}", reading, holdem)
    elif player > dealer:
        text = "A win pays the Ante even money. The table's odds are for the Raise, and for the Raise alone."
        for odds in ({"ante": by_table}, {"raise": EVEN}, {"ante": by_table, "raise": EVEN}):
            yield Misreading("other_games_rule", text, reading, odds)
    elif player.category >= Category.TWO_PAIR:
        text = "The Raise is not a bonus: it is paid by the table only when the hand beats the dealer."
        yield Misreading("other_games_rule", text, reading, {"raise": by_table})
    for kind, text, hand in mistaken_hands(position.hand):
        yield Misreading(kind, text, game.compare(hand, dealer))
