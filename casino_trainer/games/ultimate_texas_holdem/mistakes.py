"""What dealers get wrong in Ultimate Texas Hold'em: the traps to deal on purpose, and how each is misread."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from casino_trainer.core.money import EVEN, LOSE, PUSH, spell_odds
from casino_trainer.engine.paytable import PayTable, spoken
from casino_trainer.engine.wagers import Misreading, Position, Reading
from casino_trainer.games.poker.dealer_hand import HIGHER, SHORT, ShowdownGame, close, folded_ante_paid
from casino_trainer.games.poker.hands import PATTERNS, TRIPS_OR_BETTER, mistaken_hands, spread
from casino_trainer.games.poker.pit_rules import ANTE_WINS
from casino_trainer.games.poker.ranking.high import Category, HighHand, rank_high

TRAPS: Mapping[str, tuple[str, ...]] = {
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


def topic(game: ShowdownGame[HighHand], position: Position) -> str:
    if side := game.side_topic(position):
        return side
    (player, dealer), board = game.hands(position), rank_high(position.board)
    trips = "trips" in position.bets and player.line in TRIPS_OR_BETTER
    topics = (
        (position.folded, "trips_after_a_fold" if trips else "folded_hand"),
        (player == dealer, "both_play_the_board" if player == board else "tie"),
        (player < dealer and trips, "trips_on_a_losing_hand"),
        (player < dealer < game.qualifier, "ante_pushes_on_a_losing_hand"),
        (player > dealer and player.line == "flush", "three_to_two_on_the_blind"),
        (player > dealer and player.line in TRIPS_OR_BETTER, player.line),
        (dealer < game.qualifier, "dealer_does_not_qualify"),
        (dealer.category is board.category is Category.PAIR, "dealer_qualifies_on_the_board"),
        (close(player, dealer), "kicker_decides"),
        (player > dealer, "blind_pushes"),
    )
    return next((topic for fits, topic in topics if fits), "losing_hand")


def slips(
    game: ShowdownGame[HighHand], position: Position, reading: Reading, table: PayTable
) -> Iterator[Misreading]:
    player, dealer = game.hands(position)
    if not position.folded:
        if reading["dealer"] == SHORT:
            yield from _short_dealer(reading)
        yield from _blind(reading, table.odds("blind", player.line), table.odds("trips", player.line))
    elif reading["dealer"] == SHORT:
        yield folded_ante_paid(reading, PUSH)
    for kind, text, hand in mistaken_hands(position.hand + position.board):
        yield Misreading(kind, text, game.compare(hand, dealer))


def _short_dealer(reading: Reading) -> Iterator[Misreading]:
    text = "A dealer without a pair pushes the Ante only. Play and the Blind still go to the higher hand."
    for odds in ({"play": PUSH}, {"play": PUSH, "blind": PUSH}, {"blind": PUSH}):
        yield Misreading("qualifier_on_wrong_bet", text, reading, odds)
    text = f"That is {ANTE_WINS.whose}. {text}"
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
