"""What dealers get wrong in Double Draw Poker: the traps to deal on purpose, and how each is misread."""

from collections.abc import Iterator, Mapping

from casino_trainer.core.cards import ACE, JOKER, RANKS
from casino_trainer.engine.house.game_rules import GameRules
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Misreading, Position
from casino_trainer.games.poker.ranking.high import Category, by_sets, rank_high

TRAPS: Mapping[str, tuple[str, ...]] = {
    "five_aces": ("A? A? A? Jo Jo", "A? A? A? A? Jo"),
    "natural_royal_flush": ("As Ks Qs Js Ts",),
    "wild_royal_flush": ("Ks Qs Js Ts Jo", "As Qs Js Ts Jo", "Qs Js Ts Jo Jo", "As Ks Ts Jo Jo"),
    "straight_flush": ("ms ns os ps qs", "As 2s 3s 4s 5s"),
    "straight_flush_with_joker": ("ms ns ps qs Jo", "Ks Qs Js 9s Jo", "ms os qs Jo Jo"),
    "four_of_a_kind": ("x? x? x? x?",),
    "four_of_a_kind_with_joker": ("x? x? x? x? Jo", "A? A? Jo Jo", "A? A? A? Jo"),
    "full_house": ("x? x? x? y? y?",),
    "full_house_with_joker": ("A? A? x? x? Jo", "x? x? x? Jo Jo", "x? x? x? A? Jo"),
    "flush": ("?s ?s ?s ?s ?s",),
    "flush_with_joker": ("?s ?s ?s ?s Jo", "As ?s ?s Jo Jo"),
    "straight": ("m? n? o? p? q?", "A? 2? 3? 4? 5?"),
    "straight_with_joker": ("m? n? p? q? Jo", "A? 3? 5? Jo Jo", "m? o? q? Jo Jo"),
    "three_of_a_kind": ("x? x? x?",),
    "three_of_a_kind_with_joker": ("x? x? x? Jo", "A? Jo Jo", "A? A? Jo"),
    "two_pair": ("x? x? y? y?",),
    "two_pair_with_joker": ("x? x? A? Jo", "x? x? Jo Jo", "x? x? y? y? Jo"),
    "pair": ("x? x?",),
    "pair_with_joker": ("x? x? Jo", "K? A? 2? 3? Jo"),
    "high_card_with_joker": ("m? n? o? Jo", "?s ?s ?s ?h Jo"),
    "high_card": ("m? n? o? p? A?", "Q? K? A? 2? 3?", "?s ?s ?s ?s ?h"),
}


def topic(game: GameRules, position: Position) -> str:
    line = game.read(position)["hand"]
    return f"{line}_with_joker" if JOKER in position.hand and line not in game.calls[0].options[:3] else line


def misreadings(game: GameRules, position: Position, table: PayTable) -> Iterator[Misreading]:
    hand, call = rank_high(position.hand), game.describe(position)
    naturals = [card.rank for card in position.hand if card.rank]
    if jokers := 5 - len(naturals):
        joker_is = "The joker is an ace" if jokers == 1 else "The jokers are aces"
        wild = by_sets(naturals + [by_sets(naturals).ranks[0]] * jokers)
        if wild.category > hand.category:
            text = f"{joker_is} here, so this is {call}, not {wild}."
            yield Misreading("joker_fully_wild", text, {"hand": wild.line})
        as_aces = by_sets(naturals + [ACE] * jokers)
        if as_aces.category < hand.category:
            text = f"A joker also completes a straight or a flush, so this is {call}, not {as_aces}."
            yield Misreading("joker_missed", text, {"hand": as_aces.line})
        elif (ignored := by_sets(naturals)).category < hand.category:
            text = f"{joker_is} here, so this is {call}, not {ignored}."
            yield Misreading("joker_missed", text, {"hand": ignored.line})
    if hand.category < Category.STRAIGHT and _wraps(naturals):
        text = f"Straights do not wrap round the ace, so this is {call}."
        yield Misreading("straight_wrapped", text, {"hand": "straight"})


def _wraps(ranks: list[int]) -> bool:
    runs = ({RANKS[(start + step) % 13] for step in range(5)} for start in range(13))
    return len(set(ranks)) == len(ranks) and any(set(ranks) <= run for run in runs)
