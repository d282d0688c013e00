"""What dealers get wrong in Crazy 4 Poker: the traps to deal on purpose, and how each is misread."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from casino_trainer.core.cards import JACK, KING, QUEEN
from casino_trainer.core.money import EVEN, LOSE, PUSH, Odds, spell_odds
from casino_trainer.engine.paytable import PayTable, spoken
from casino_trainer.engine.wagers import Misreading, Position, Reading
from casino_trainer.games.poker.dealer_hand import LOWER, QUALIFIES, SHORT, close
from casino_trainer.games.poker.four_card.game import REVERSED, REVERSED_TRAPS, FourCardGame, reversed_order
from casino_trainer.games.poker.four_card.hands import PATTERNS, STRAIGHT_OR_BETTER

TRAPS: Mapping[str, tuple[str, ...]] = {
    **{line: PATTERNS[line] for line in STRAIGHT_OR_BETTER if line != "flush"},
    "three_to_two_on_the_super_bonus": PATTERNS["flush"],
    "super_bonus_pushes": ("x? x? y? y? || z? z?", "A? A? || x? x?", "x? x? || A?"),
    "queens_or_kings_win_queens_up": ("Q? Q?", "K? K?"),
    "jacks_lose_queens_up": ("J? J?",),
    "dealer_does_not_qualify": ("x? x? || Q? J?", "A? K? || Q? x?", "m? n? o? p? || Q? T?", "A? A? || J? 9?"),
    "lower_hand_wins_the_play_bet": ("!Js 9h || Qs Jh", "!Ts 8h || Qs 9h"),
    "dealer_only_just_qualifies": ("x? x? || Ks 7h 5d 3c 2?", "A? J? || Ks 9h", "K? Q? T? || K? Q? J?"),
    REVERSED: REVERSED_TRAPS,
    "bonus_on_a_losing_hand": ("m? n? o? p? || ?s ?s ?s ?s", "m? n? o? p? || n? o? p? q?", "a? a? a? || K? K? K?"),
    "kicker_decides": ("x? x? A? || x? x? A?", "x? x? || x? x?", "A? K? || A? K?"),
    "tie": (
        "K? K? A? Q? a? || K? K? A? Q? b?",
        "x? x? y? y? || x? x? y? y?",
        "m? n? o? p? || m? n? o? p?",
        "A? K? J? 9? a? || A? K? J? 9? b?",
    ),
    "losing_hand": ("x? x? || A? A?", "A? Q? || x? x?", "x? x? y? y? || m? n? o? p?"),
    "folded_hand": ("Ks Jh", "Qs 9h || Qh Jd"),
}


def topic(game: FourCardGame, position: Position) -> str:
    if side := game.side_topic(position):
        return side
    player, dealer = game.hands(position)
    bonus = player.line in STRAIGHT_OR_BETTER
    pair = player.ranks[0] if player.called == "pair" and "queens_up" in position.bets else 0
    topics = (
        (position.folded, "folded_hand"),
        (player.line in STRAIGHT_OR_BETTER[:3] and player > dealer, player.line),
        (player < dealer < game.qualifier, "lower_hand_wins_the_play_bet"),
        (dealer < game.qualifier, "dealer_does_not_qualify"),
        (player == dealer, "tie"),
        (bool(reversed_order(player, dealer)), REVERSED),
        (bonus and player < dealer, "bonus_on_a_losing_hand"),
        (bonus, "three_to_two_on_the_super_bonus" if player.line == "flush" else player.line),
        (dealer.line == "high_card" and dealer.ranks[0] == KING, "dealer_only_just_qualifies"),
        (close(player, dealer), "kicker_decides"),
        (pair in (QUEEN, KING), "queens_or_kings_win_queens_up"),
        (pair == JACK, "jacks_lose_queens_up"),
        (player > dealer, "super_bonus_pushes"),
    )
    return next((topic for fits, topic in topics if fits), "losing_hand")


def slips(game: FourCardGame, position: Position, reading: Reading, table: PayTable) -> Iterator[Misreading]:
    if position.folded:
        if reading["dealer"] == SHORT:
            text = "A fold loses the Ante and the Super Bonus, even if the dealer then does not qualify."
            for odds in ({"ante": PUSH, "super_bonus": PUSH}, {"ante": PUSH}):
                yield Misreading("folded_bet_paid", text, reading, odds)
        return
    line = game.bonus_line("super_bonus", reading, table)
    yield from _super_bonus(
        reading, line, table.odds("super_bonus", line), table.odds("queens_up", reading["hand"])
    )
    yield from game.reading_slips(position, reading)


def _super_bonus(reading: Reading, line: str, odds: Odds, queens_up: Odds) -> Iterator[Misreading]:
    def paid(kind: str, text: str, *wrong: Odds) -> Iterator[Misreading]:
        return (Misreading(kind, text, reading, {"super_bonus": each}) for each in wrong)

    beaten = reading["dealer"] == QUALIFIES and reading["showdown"] == LOWER
    if odds == LOSE and beaten:
        yield from paid("super_bonus_left", "Below its table, the Super Bonus loses with the hand.", PUSH)
    elif odds == LOSE:
        text = "Below its table, the Super Bonus pushes unless a qualifying dealer is higher."
        yield from paid("super_bonus_paid", text, EVEN)
        yield from paid("super_bonus_taken", text, LOSE)
    else:
        text = f"{spoken(line)} pays the Super Bonus {spell_odds(odds)}"
        if beaten:
            yield from paid(
                "other_games_rule", f"That is Ultimate's rule, for its Blind. {text}, win or lose.", LOSE
            )
        yield from paid("bonus_not_paid", f"{text}, whatever the dealer holds.", PUSH, LOSE)
        if queens_up > PUSH:
            yield from paid("other_bets_odds", f"{text}. {spell_odds(queens_up)} is for Queens Up.", queens_up)
        if odds == Fraction(3, 2):
            wrong = (EVEN, Fraction(2), Fraction(1, 2), Fraction(5, 2), Fraction(2, 3))
            yield from paid("three_to_two_wrong", f"{text}: the bet, and half of it again.", *wrong)
