"""What dealers get wrong in Four Card Poker: the traps to deal on purpose, and how each is misread."""

from collections.abc import Iterator, Mapping

from casino_trainer.core.cards import ACE, QUEEN
from casino_trainer.core.money import EVEN, LOSE, PUSH
from casino_trainer.engine.paytable import PayTable, spoken
from casino_trainer.engine.wagers import Misreading, Position, Reading
from casino_trainer.games.poker.dealer_hand import close
from casino_trainer.games.poker.four_card.game import REVERSED, REVERSED_TRAPS, FourCardGame, reversed_order
from casino_trainer.games.poker.four_card.hands import CALLED, KING_HIGH, PATTERNS

_BONUS_HANDS = CALLED[:3]
_WEAK = ("Qs Jh 8d 7c 4s 2h", "Qs Th 9d 6c 5s 3h", "Js Th 7d 5c 3s 2h")  # six cards that are under king high
TRAPS: Mapping[str, tuple[str, ...]] = {
    **{line: PATTERNS[line] for line in CALLED[:-2]},
    "pair_of_aces": ("A? A?",),
    "high_pair_loses_aces_up": ("K? K?", "Q? Q?"),
    "pair": ("x? x?",),
    "high_card": ("!A? K? Q?",),
    "player_wins_the_tie": (
        "K? K? A? Q? a? || K? K? A? Q? b? c?",
        "x? x? y? y? || x? x? y? y?",
        "m? n? o? p? || m? n? o? p?",
    ),
    "dealer_always_plays": tuple(f"{hand} || {dealer}" for hand in ("x? x?", "x? x? y? y?") for dealer in _WEAK),
    REVERSED: REVERSED_TRAPS,
    "bonus_on_a_losing_hand": ("a? a? a? || K? K? K?", "x? x? x? || ms ns os ps", "x? x? x? || A? A? A?"),
    "dealer_has_a_flush_or_straight": ("x? x? y? y? || ?s ?s ?s ?s z? z?", "A? A? || m? n? o? p? n?"),
    "kicker_decides": ("x? x? A? || x? x? A?", "x? x? || x? x?", "As ?s ?s ?s || Ah ?h ?h ?h"),
    "folded_hand": ("Ks Jh", "As 9h"),
    "aces_up_after_a_fold": ("!As 2h 3d 4c", "!ms nh od pc"),
}


def topic(game: FourCardGame, position: Position) -> str:
    if side := game.side_topic(position):
        return side
    player, dealer = game.hands(position)
    aces_up, pair = "aces_up" in position.bets, player.ranks[0] if player.called == "pair" else 0
    if position.folded:
        return (
            "aces_up_after_a_fold" if aces_up and (pair == ACE or player.called in CALLED[:-2]) else "folded_hand"
        )
    topics = (
        (player == dealer, "player_wins_the_tie"),
        (player.called in _BONUS_HANDS[:2] and player > dealer, player.called),
        (player.called in _BONUS_HANDS and dealer > player, "bonus_on_a_losing_hand"),
        (bool(reversed_order(player, dealer)), REVERSED),
        (dealer < KING_HIGH, "dealer_always_plays"),
        (close(player, dealer), "kicker_decides"),
        (dealer.called in ("flush", "straight") and player.called in CALLED[-3:], "dealer_has_a_flush_or_straight"),
        (aces_up and pair == ACE, "pair_of_aces"),
        (aces_up and pair >= QUEEN, "high_pair_loses_aces_up"),
    )
    return next((topic for fits, topic in topics if fits), player.called)


def slips(game: FourCardGame, position: Position, reading: Reading, table: PayTable) -> Iterator[Misreading]:
    if position.folded:
        return
    player, dealer = game.hands(position)
    if dealer < KING_HIGH:  # as a dealer who does not qualify elsewhere
        yield from game.borrowed_rules(reading, short=True)
    if (odds := table.odds("ante_bonus", player.line)) > PUSH:
        text = f"The Ante Bonus is due on {player}, whether the hand wins or loses."
        for unpaid in ({"ante_bonus": PUSH}, {"ante_bonus": PUSH, "aces_up": LOSE}):
            yield Misreading("bonus_not_paid", text, reading, unpaid)
        on_play = odds * position.bets.get("play", 0) / position.bets.get("ante", 1)
        text = "The Ante Bonus is worked out on the Ante alone, however large the Play bet."
        for wrong in (on_play, on_play + odds):
            yield Misreading("bonus_on_the_play_bet", text, reading, {"ante_bonus": wrong})
    elif player.called in ("flush", "straight"):
        text = f"That is Crazy 4's rule, for its Super Bonus. {spoken(player.called)} gets no Ante Bonus here."
        for wrong in (EVEN, EVEN * 3 / 2):
            yield Misreading("other_games_rule", text, reading, {"ante_bonus": wrong})
    yield from game.reading_slips(position, reading)
