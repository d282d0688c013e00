"""The bets at one box: a bet and a double on each of its hands, and insurance."""

from collections.abc import Iterator

from casino_trainer.engine.views import SpotPlace
from casino_trainer.engine.wagers import Placed, Wager
from casino_trainer.games.blackjack.posted_rules import MOST_HANDS

MAIN, INSURANCE = "main", "insurance"
_LATER_HANDS = range(2, MOST_HANDS + 1)
# Each by the hand's place at the box.
BETS = (MAIN, *(f"split_{number}" for number in _LATER_HANDS))
DOUBLES = ("double", *(f"double_{number}" for number in _LATER_HANDS))
FACTS = ("hand", *(f"hand_{number}" for number in _LATER_HANDS))  # in a reading
HAND_NAMES = tuple(f"Hand {number}" for number in range(1, MOST_HANDS + 1))


def _wagers() -> Iterator[Wager]:
    yield Wager(MAIN, "Bet", Placed.OPENING, long_label="main bet", hand=0, surrenders=True, short_pays=True)
    yield Wager(DOUBLES[0], "Double", Placed.LATER, long_label="double", hand=0, printed=False)
    for hand, name in list(enumerate(HAND_NAMES))[1:]:
        for bet, word in ((BETS[hand], "bet"), (DOUBLES[hand], "double")):
            label, called = f"{word.capitalize()} {hand + 1}", f"{word} on {name.lower()}"
            yield Wager(bet, label, Placed.LATER, long_label=called, hand=hand, printed=False)
    yield Wager(INSURANCE, "Insurance", Placed.LATER, bonus=True, long_label="insurance")


WAGERS = tuple(_wagers())
LAYOUT = (
    SpotPlace("perfect_pairs", 0, 0, "diamond", beside_hand=True),
    SpotPlace(INSURANCE, 1, 0, "arc", 1.8),
    SpotPlace("twenty_one_plus_three", 2.8, 0, "diamond", beside_hand=True),
)
