"""The two points on which the games against a dealer differ: a tie, and a dealer who does not qualify."""

from typing import NamedTuple

from casino_trainer.core.money import EVEN, PUSH, Odds


class PitRule(NamedTuple):
    words: str
    whose: str  # the end of "That is ..."
    # What becomes of the Ante, and of the bet that keeps a hand in. None goes to the higher hand.
    ante: Odds | None
    play: Odds | None


TIE_PUSHES = PitRule("a tie pushes", "Crazy 4's rule, and most games'", PUSH, PUSH)
PLAYER_WINS_TIES = PitRule("the player wins a tie", "Four Card Poker's rule", EVEN, EVEN)
ON_A_TIE = (TIE_PUSHES, PLAYER_WINS_TIES)

ANTE_WINS = PitRule(
    "the Ante wins and the {play} pushes", "High Card Flush's rule, and Three Card Poker's", EVEN, PUSH
)
PLAY_WINS = PitRule("the {play} wins and the Ante pushes", "Crazy 4's rule", PUSH, EVEN)
ANTE_PUSHES = PitRule("the Ante pushes and the {play} goes to the higher hand", "Ultimate's rule", PUSH, None)
ALWAYS_PLAYS = PitRule("both bets go to the higher hand", "Four Card Poker's rule", None, None)
ON_A_SHORT_DEALER = (ANTE_WINS, PLAY_WINS, ANTE_PUSHES, ALWAYS_PLAYS)
