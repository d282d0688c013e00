"""Close showdowns, drawn from patterns. The caller checks that what comes out teaches what it wanted.

A pattern is hands with `/` between them, a letter of `patterns` to a card. A hand that ends in `*` is of one suit,
and one that ends in `+` has no two cards of a suit.
"""

from collections.abc import Iterable
from typing import NamedTuple

from casino_trainer.core.cards import Card, Cards
from casino_trainer.core.chance import Chance
from casino_trainer.engine.card_patterns import PatternDeck
from casino_trainer.games.poker.ranking.systems import (
    ACE_TO_FIVE,
    BADUGI,
    DEUCE_TO_SEVEN,
    HIGH,
    NO_FLUSH,
    THREE_CARD,
    THREE_CARD_LOW,
)
from casino_trainer.games.pot.goals import Goal, Way
from casino_trainer.games.pot.options import HIGH_LOW
from casino_trainer.games.pot.pot_game import PotGame
from casino_trainer.games.pot.showdown import DECLARATIONS, Contender, Contest
from casino_trainer.games.pot.showing import Declare
from casino_trainer.training.drills.pot.winners import barred_counts

_HIGH = {
    "kicker": "xxyzw/xxyzv xxyyz/xxyyw KKxyz/KKxyw AAxxy/AAzzy xxyyz/xxwwz Axyzw*/Axyzv* AKxyz/AKxyw",
    "tie": "xxyzw/xxyzw QQxyz/QQxyz mnopq/mnopq xxyyz/xxyyz",
    "lowest_straight": "A2345/23456 A2345/xxxyz A2345/mnopq",
    "wrapped_straight": "QKA23/xxyzw JQKA2/xxyyz KA234/xxyyz",
    "plain_showdown": "xxxyy/zzzww xxxyz/wwvvy xxyzw/vvyzw mnopq/xxxyz xxxyy/Azvwy*",
}
_LOW = {
    "kicker": "8abcd/8abce 9abcd/9abce 87abc/86abc",
    "tie": "8abcd/8abcd 7abc2/7abc2",
    "low_from_the_top": "85432/76432 86432/76532 87432/86532 95432/87643",
    "pair_in_a_low": "aabcd/Tabce 22345/Jabcd",
}
_TRAPS = {
    HIGH: {**_HIGH, "straight_against_flush": "xyzvw*/mnopq", "joker": "xx#yz/wwvvy KK#xy/AAxyz xxx#y/mnopq"},
    NO_FLUSH: {**_HIGH, "flush_does_not_count": "Axyzw*/vvxyz xyzvw*/mnopq"},
    THREE_CARD: {
        "kicker": "xxy/xxz Axy/Axz Kxy*/Kxz*",
        "tie": "mno/mno xxy/xxy Axy/Axy",
        "lowest_straight": "A23/234 A23/xxy A23/mno",
        "wrapped_straight": "KA2/xxy",
        "straight_against_flush": "mno/Axy*",
        "plain_showdown": "xxx/mno xxy/Azw xxA/yyz",
    },
    ACE_TO_FIVE: {
        **_LOW,
        "straight_or_flush_for_low": "23456/7abcd 34567/8abcd 7abcd*/8abce A2345/6432A",
        "ace_for_low": "Aabc7/8abcd Aabcd/8abce",
        "joker": "#Aabc/8abcd",
    },
    THREE_CARD_LOW: {
        "kicker": "8ab/8ac 7ab/7ac",
        "tie": "abc/abc",
        "low_from_the_top": "82a/76a 9A2/8ab",
        "pair_in_a_low": "aab/Tcd AA2/Kab",
        "straight_or_flush_for_low": "234/6ab A23/42A abc*/8de",
        "ace_for_low": "Aab/8cd",
    },
    BADUGI: {
        "kicker": "8abc+/8abd+ 9abc+/9abd+ Tabc+/Tabd+",
        "tie": "8abc+/8abc+ 9abc+/9abc+",
        "low_from_the_top": "82A3+/7654+ 9A23+/8765+",
        "suit_repeated": "Kabc+/abcd Qabc+/Aabc Jabc+/abcd",
        "pair_in_a_low": "Kabc+/aabc+ Qabc+/AAab+",
        "ace_for_low": "Aabc+/8abc+ Aab8+/9abc+",
    },
    DEUCE_TO_SEVEN: {
        **_LOW,
        "straight_or_flush_for_low": "34567/8abcd 23456/9abcd 23457*/9abcd",
        "ace_for_low": "A2347/Tabcd A2345/Kabcd A2345/22346",
    },
}
# More hands for the table, for high and then for low.
_ALSO_RAN = (("wwvyz", "AQvwz", "?????"), ("Jbcde", "Tbcde", "Qacde"))
_OTHER_HALF = (("KKvyz", "AAQvw", "QQJJw", "TT99v"), ("8bcde", "8Acde", "7Abde"))
_DECLARED_AT_RANDOM = ("declarations", "both_ways_fails")


class Trap(NamedTuple):
    goal: Goal
    way: Way  # the one that the pattern's hands contest
    pattern: str


def goals(game: PotGame) -> list[Goal]:
    """The game's goal, and the one that it takes when nobody opens."""
    return [game.goal, *([game.opening.otherwise] if game.opening and game.opening.otherwise else [])]


def traps(game: PotGame, goal: Goal) -> dict[str, list[Trap]]:
    """By topic, the patterns that can teach it in this game."""
    found: dict[str, list[Trap]] = {}

    def add(topic: str, way: Way, patterns: str) -> None:
        found.setdefault(topic, []).extend(Trap(goal, way, pattern) for pattern in patterns.split())

    first, split = goal.ways[0], len(goal.ways) > 1
    for way in goal.ways:
        for topic, patterns in _TRAPS[way.ranking].items():
            # These turn on a hand that a qualifier would rule out before it was compared.
            unqualified = way.qualifier and topic in ("wrapped_straight", "pair_in_a_low")
            # With a whole board, only a player's best five are tried for a misreading, and they never wrap.
            unseen = (
                topic == "wrapped_straight" and all(each.from_hole for each in goal.ways) and game.board_size > 2
            )
            if not unqualified and not unseen and (game.jokers or topic != "joker"):
                add("quartered" if split and topic == "tie" else topic, way, patterns)
        if barred_counts(way, game.hand_size, game.board_size):
            add("hole_card_rule", way, "xyzvw*/AAxy? mnopq/AAmn? Axyzw*/xxyy?")
    if goal.ways[-1].qualifier and not first.qualifier:
        add("one_half_unclaimed", first, "KKQJx/QQJT9 AAKQx/KKQJ9 JJT9x/TTKQ9")
    if first.takes_any_five:
        add("board_plays", first, "mnopq/mnopq Axyzw*/Axyzw xxyyA/xxyyA")
    if first.qualifier:
        add("nobody_qualifies", first, "88xyz/77xyw 66xyz/AKQxy" if split else "AAKKx/QQyyz xxyyz/wwvvz")
        if split:
            add("one_half_unclaimed", first, "9abcd/AAxyz aabcd/KKQQx Qabcd/KKxyz 8abcd/88xyz")
    if _declares(game):
        for topic in _DECLARED_AT_RANDOM:
            add(topic, first, "A2345/xxxyy 23456/7432A 8abcd*/7abce xxyyz/8abcd")
    if goal.ghost:
        add("ghost", first, " ".join(_TRAPS[first.ranking].values()))
    return found


def stage(game: PotGame, topic: str, chance: Chance, players: int, *, high_low: bool = False) -> Contest | None:
    """Hands for a showdown on this topic, or None if the random choices collide.

    `high_low` turns on that house option, where the game has it.
    """
    played = [game.goal_for({HIGH_LOW.name: True})] if high_low and HIGH_LOW in game.options else goals(game)
    goal, way, pattern = chance.choice([trap for goal in played for trap in traps(game, goal).get(topic, ())])
    other = goal.ways[-1 if goal.ways[0] is way else 0]
    parts = [(hand, way) for hand in pattern.split("/")]
    # In a split game, the hands beyond the pattern's are after the other half.
    rest = (
        _OTHER_HALF[other.ranking.low] if other is not way and "qualif" not in topic else _ALSO_RAN[way.ranking.low]
    )
    parts += [(chance.choice(rest)[: way.ranking.size], other) for _ in range(players - len(parts))]
    filler, seats = Filler(game.jokers, chance), list[Contender]()
    board: Cards = ()
    for hand, aim in parts:
        five = filler.hand(hand, board if way.from_hole else ())
        if five is None:
            return None
        if not seats:
            counts = barred_counts(way, game.hand_size, game.board_size) * (topic == "hole_card_rule")
            counts = [0] if topic == "board_plays" else counts
            shared = chance.sample(five, 5 - chance.choice(counts or way.from_hole)) if way.from_hole else []
            board = tuple(chance.shuffled([*shared, *filler.any(game.board_size - len(shared))]))
        own = [card for card in five if card not in board][: game.hand_size]
        hole = tuple(chance.shuffled([*own, *filler.any(game.hand_size - len(own))]))
        declared = chance.choice(DECLARATIONS) if topic in _DECLARED_AT_RANDOM else aim.name * _declares(game)
        seats.append(Contender("Seat", hole, 1_00, declared=declared))
    seats = chance.shuffled(seats)
    ghost, seats = (seats[1].hand, seats[:1]) if topic == "ghost" else ((), seats)
    return Contest(goal, (*seats, Contender("Seat", (), 1_00, folded=True)), board=board, ghost=ghost)


class Filler(PatternDeck):
    def hand(self, pattern: str, board: Iterable[Card] = ()) -> Cards | None:
        """A rank that lies on the board is taken from there."""
        suit = self._chance.below(4) if pattern.endswith("*") else None
        shared, cards = list(board), []
        suits = self._chance.shuffled(range(4)) if pattern.endswith("+") else []
        for letter in pattern.rstrip("*+"):
            suit = suits.pop() if suits else suit
            if common := [card for card in shared if letter != "?" and self.fits(card, letter, suit)]:
                shared.remove(common[0])
                cards.append(common[0])
            elif card := self.take(letter, suit):
                cards.append(card)
            else:
                return None
        return tuple(cards)


def _declares(game: PotGame) -> bool:
    return any(isinstance(phase, Declare) for phase in game.phases)
