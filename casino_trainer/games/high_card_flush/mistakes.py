"""What dealers get wrong in High Card Flush: the traps to deal on purpose, and how each is misread."""

from collections import Counter
from collections.abc import Iterator, Mapping

from casino_trainer.core.cards import Cards
from casino_trainer.core.money import EVEN, LOSE, PUSH
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Misreading, Position, Reading
from casino_trainer.games.high_card_flush.bonuses import FLUSH_BONUS, STRAIGHT_FLUSH_BONUS, mistaken_runs
from casino_trainer.games.high_card_flush.flushes import (
    HAND_SIZE,
    Flush,
    best_flush,
    by_suit,
    flush_of,
    longest_run,
    suits_in_words,
)
from casino_trainer.games.poker.dealer_hand import HIGHER, LOWER, SHORT, ShowdownGame, close, folded_ante_paid

_RUN, _FLUSH = STRAIGHT_FLUSH_BONUS.name, FLUSH_BONUS.name
# The other four cards of a three-card flush, and hands for the dealer.
_REST, _SHORT, _MIDDLING = "?h ?h ?d ?c", "ac bc cc ?s ?s ?h ?d", "Jc xc yc ?s ?h ?d ?d"
RUN_TRAPS: Mapping[str, tuple[str, ...]] = {
    "seven_in_a_row": ("3s 4s 5s 6s 7s 8s 9s", "8s 9s Ts Js Qs Ks As", "As 2s 3s 4s 5s 6s 7s"),
    "six_in_a_row": ("4s 5s 6s 7s 8s 9s", "8s 9s Ts Js Qs Ks", "2s 3s 4s 5s 6s 7s"),
    "five_in_a_row": ("ms ns os ps qs",),
    "four_in_a_row": ("ms ns os ps", "ms ns os ps ?s", "Js Qs Ks As"),
    "three_in_a_row": ("ms ns os ?s", "Qs Ks As", "ms ns os ph qd"),
    "straight_flush_in_another_suit": ("ms ns os ?h ?h ?h ?h", "ms ns os Ah xh yh"),
    "ace_low_straight_flush": ("As 2s 3s", "As 2s 3s 4s"),
    "king_ace_two": ("Ks As 2s", "Qs Ks As 2s"),
    "straight_of_mixed_suits": ("ms ns od ps qs", "ms ns oh ps Ks"),
}
_RUN_TOPICS = {
    "other_suit_missed": "straight_flush_in_another_suit",
    "low_straight_missed": "ace_low_straight_flush",
    "straight_wrapped": "king_ace_two",
}
TRAPS: Mapping[str, tuple[str, ...]] = {
    "seven_card_flush": ("?s ?s ?s ?s ?s ?s ?s",),
    "six_card_flush": ("?s ?s ?s ?s ?s ?s ?h",),
    "five_card_flush": ("?s ?s ?s ?s ?s ?h ?d",),
    **RUN_TRAPS,
    "four_card_flush": ("As ?s ?s ?s ?h ?d ?c", "Ks ?s ?s ?s ?h ?h ?c"),
    "three_card_flush": (f"As xs ys {_REST} || {_MIDDLING}", f"Qs xs ys {_REST}"),
    "dealer_does_not_qualify": (f"Ks xs ys {_REST} || {_SHORT}", "?s ?s ?s ?s || 8c ac bc Ah Kh Ad Qs"),
    "big_hand_and_dealer_does_not_qualify": (f"?s ?s ?s ?s ?s || {_SHORT}",),
    "lower_hand_wins_the_ante": (f"!as bs cs {_REST} || 8c dc ec ?s ?s ?h ?d",),
    "dealer_has_two_suited": (f"Qs xs ys {_REST} || Ac Kc Ad xd ?s ?s ?h", "?s ?s ?s ?s || Ac Qc Kd ?d ?s ?h ?h"),
    "dealer_only_just_qualifies": (f"Ks xs ys {_REST} || 9c ac bc ?s ?s ?h ?d",),
    "low_long_flush_qualifies": ("?s ?s ?s ?s || ac bc cc dc", f"As Ks xs {_REST} || ac bc cc dc"),
    "longer_beats_higher": ("as bs cs 9s ?h ?d ?d || Ac Kc xc ?s ?h ?h ?d", "As Qs xs ys || Tc ac bc cc 8c"),
    "two_flushes": ("Ks xs ys Jh zh vh ?d || Qc ?c ?c ?s ?h ?d ?d", "Qs xs ys ?h ?h ?d ?c || Kc ?c ?c Td ad bd ?s"),
    "pairs_count_for_nothing": (
        "xs xh xd ys yc Js ?h || Kc zc vc ?s ?h ?d ?d",
        f"Ks ys zs {_REST} || xc xh xd Jc vc",
    ),
    "kicker_decides": (f"Ks xs ys {_REST} || Kc xc zc ?s ?h ?d ?d", "As xs ys zs || Ac xc yc vc"),
    "tie": ("Ks xs ys Ah ?h ?d ?c || Kc xc yc ?s ?h ?d ?d", "Qs xs ys zs || Qc xc yc zc"),
    "bonus_on_a_losing_hand": ("Js xs ys zs || Ac ?c ?c ?c", "?s ?s ?s ?s ?s || Ac ?c ?c ?c ?c"),
    "folded_hand": (f"8s as bs {_REST}", "?s ?s ?h ?h ?d ?d ?c"),
    "bonus_after_a_fold": (f"4s 5s 6s {_REST}", f"7s 8s 9s {_REST}", f"2s 3s 4s {_REST}"),
}
BONUS_TOPICS = {_FLUSH: ("bonus_on_a_losing_hand",), _RUN: (*RUN_TRAPS, "bonus_after_a_fold")}


def run_topic(hand: Cards) -> str:
    """One of RUN_TRAPS. Empty for a hand that has no straight flush, and nothing like one."""
    run, slips = longest_run(hand), {kind: wrong for kind, _, wrong in mistaken_runs(hand)}
    if len(run.cards) < 5 and (kind := next((kind for kind in _RUN_TOPICS if kind in slips), "")):
        return _RUN_TOPICS[kind]
    if run.pays:
        return run.line
    mixed = slips.get("straight_flush_imagined")
    return "straight_of_mixed_suits" if mixed and len(mixed.cards) > 3 and len(by_suit(hand)[0]) > 3 else ""


def topic(game: ShowdownGame[Flush], position: Position) -> str:
    player, dealer = game.hands(position)
    run = run_topic(position.hand) if _RUN in position.bets else ""
    if position.folded:
        wins = (run and longest_run(position.hand).pays) or (_FLUSH in position.bets and player.category > 3)
        return "bonus_after_a_fold" if wins else "folded_hand"
    short, both = dealer < game.qualifier, (position.hand, position.dealer)
    beaten = position.hand if player < dealer else position.dealer
    topics = (
        (run, run),
        (player.category > 5, player.line),
        (player < dealer < game.qualifier, "lower_hand_wins_the_ante"),
        (short and player.category > 4, "big_hand_and_dealer_does_not_qualify"),
        (dealer.category < game.qualifier.category, "dealer_has_two_suited"),
        (short, "dealer_does_not_qualify"),
        (player == dealer, "tie"),
        (dealer.ranks[0] < game.qualifier.ranks[0], "low_long_flush_qualifies"),
        (player.category > 4 and player > dealer, player.line),
        (dealer.category == 3 and dealer.ranks[0] == game.qualifier.ranks[0], "dealer_only_just_qualifies"),
        (close(player, dealer), "kicker_decides"),
        (min(player, dealer).ranks[0] > max(player, dealer).ranks[0], "longer_beats_higher"),
        (player < dealer and player.category > 3 and _FLUSH in position.bets, "bonus_on_a_losing_hand"),
        (_most_of_a_rank(beaten) > 2, "pairs_count_for_nothing"),
        (any(_second_flush(cards) for cards in both), "two_flushes"),
    )
    return next((topic for fits, topic in topics if fits), player.line)


def slips(game: ShowdownGame[Flush], position: Position, reading: Reading, table: PayTable) -> Iterator[Misreading]:
    player, dealer = game.hands(position)
    short = reading["dealer"] == SHORT
    if position.folded:
        if short:
            yield folded_ante_paid(reading)
        return
    if short:
        text = "When the dealer does not qualify, the Ante wins and the Raise pushes, however good the hand."
        for wrong_odds in ({"raise": EVEN}, {"ante": PUSH}):
            yield Misreading("qualifier_on_wrong_bet", text, reading, wrong_odds)
    else:
        yield from _wrong_winners(position, reading)
    if (odds := table.odds(_FLUSH, player.line)) > EVEN and player > dealer and not short:
        text = "The Raise wins even money, however long the flush. The table's odds are for the Flush Bonus."
        yield Misreading("other_games_rule", text, reading, {"raise": odds})
    for kind, text, wrong in mistaken_flushes(position.hand, "player"):
        yield Misreading(kind, text, game.compare(wrong, dealer))
    for kind, text, wrong in mistaken_flushes(position.dealer, "dealer"):
        yield Misreading(kind, text, game.compare(player, wrong))
    if {_FLUSH, _RUN} <= position.bets.keys() and longest_run(position.hand).pays:
        text = "The two bonuses are separate bets. Cards in a straight flush count for the Flush Bonus too."
        yield Misreading("bonus_not_paid", text, reading, {_FLUSH: LOSE})


def mistaken_flushes(cards: Cards, whose: str) -> Iterator[tuple[str, str, Flush]]:
    """What a hand gets taken for: the kind of mistake, its correction and the wrong flush."""
    suited, flush = by_suit(cards)[0], best_flush(cards)
    has = f"The {whose} has {suits_in_words(cards)}, and plays {flush}."
    if second := _second_flush(cards):
        yield "wrong_suit_played", f"Of two suits with as many cards, the higher plays. {has}", flush_of(second)
    yield "suited_card_missed", f"Sort by suit before you count. {has}", flush_of(suited[:-1])
    # Clubs go with spades, and diamonds with hearts.
    if len(suited) < HAND_SIZE and (alike := [card for card in cards if card.suit == 3 - suited[0].suit]):
        yield "suits_mixed", f"Go by the symbol, not the colour. {has}", flush_of((*suited, max(alike)))


def _wrong_winners(position: Position, reading: Reading) -> Iterator[Misreading]:
    (low, beaten), (high, _) = sorted((best_flush(cards), cards) for cards in (position.hand, position.dealer))
    swapped = {**reading, "showdown": LOWER if reading["showdown"] == HIGHER else HIGHER}
    if low == high:
        text = "Cards of other suits never break a tie. These flushes match rank for rank, so both bets push."
        for showdown in (HIGHER, LOWER):
            yield Misreading("other_suits_counted", text, {**reading, "showdown": showdown})
        return
    if low.ranks > high.ranks:
        yield Misreading("high_card_over_length", f"More cards win first: {high} beats {low}.", swapped)
    if _most_of_a_rank(beaten) > 2 or len(longest_run(by_suit(beaten)[0]).cards) == low.category > 2:
        text = f"Pairs, trips and straights count for nothing against the dealer: {high} beats {low}."
        yield Misreading("poker_hand_counted", text, swapped)


def _second_flush(cards: Cards) -> Cards:
    """Another suit with as many cards as the best, if that is three."""
    best, *others = by_suit(cards)
    return next((suit for suit in others if len(suit) == len(best) > 2), ())


def _most_of_a_rank(cards: Cards) -> int:
    return max(Counter(card.rank for card in cards).values())
