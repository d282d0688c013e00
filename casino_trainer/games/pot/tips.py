"""Advice for the rules cards, by game."""

_QUALIFIERS = (
    "A low straight or flush can take both halves, so small connected cards are worth more than they look. "
    "The dealer checks every winning hand against its qualifier. The bar on last-round bets is there so that "
    "a player with nothing cannot drive others out of the replay."
)
_DROP = (
    "Three cards make a flush more often than a straight, which is why the straight ranks higher. "
    "To declare, everyone opens a fist together: a chip in it plays, and an empty one drops."
)
_GROWING = (
    f"{_DROP} Matched pots can grow far past the usual stakes and spoil an evening, so agree a limit first: "
    "cap the match, halve or stop the later antes, or excuse a loser's ante."
)
_DEUCE = (
    "Read a low from its top card down: 8-6-4-3-2 beats any nine. Players who come from high poker keep aces "
    "and small runs, and both are traps: 6-5-4-3-2 is a straight, and loses even to a pair."
)
_WHEEL = "Read a low from its top card down: 7-6-5-4-3 beats 8-4-3-2-A. Any five different ranks beat a pair."
_STUB = (
    "At a full table the stub often runs out. Watch it, and keep each player's discards apart until they have "
    "their new cards, so that nobody draws what they have just thrown."
)
_MYSTERY = "At the mystery card you can see who is ahead: keep a winning hand, and swap from a beaten one."
_BOARD = "The board's cards are everyone's, so a pair there helps your rivals as much as you."

TIPS = {
    "five-card-draw": "If the stub runs short at a full table, lower the most cards drawn before the deal.",
    "outhouse": "Every chip bet costs two, so a $2 call takes $4. The cards that win a two-card pot are gone "
    "from your main hand: weigh one pot against the other before you lay them down.",
    "ace-to-five": _WHEEL,
    "california-lowball": _WHEEL,
    "deuce-to-seven": _DEUCE,
    "deuce-to-seven-triple-draw": f"{_DEUCE} {_STUB}",
    "ace-to-five-triple-draw": f"{_WHEEL} {_STUB}",
    "five-card-triple-draw": f"{_WHEEL} What you threw on one draw can come back on the next.",
    "three-card-triple-draw": _STUB,
    "archie": _QUALIFIERS,
    "jacks-back": _QUALIFIERS,
    "open-discard": "Watch the discards. A player who throws high cards is going low, and every card shown is "
    "one that you cannot draw.",
    "open-draw": "This game is always split, because face-up cards would give away a hand that could go only "
    "one way. A small card may have helped a low, or paired a high.",
    "forty-two": _BOARD,
    "fifty-two": f"{_BOARD} Four of your own with one from the board is not a hand.",
    "five-four-three": _BOARD,
    "dog-leg": "The order cannot change once it is set, so decide then what story your first four cards tell.",
    "last-one-standing": "The smallest gain keeps you in: K-Q-J-10-2 improves with any card above the two. "
    "A strong hand is harder to improve: drawing one to A-A-K-K-Q, only an ace or a king will do.",
    "three-card-drop": _GROWING,
    "three-card-drop-ghost": _GROWING,
    "three-card-drop-short": f"{_DROP} This version ends at the first showdown, so it is quicker and cheaper.",
    "flips-low": f"{_DEUCE} Most winners have their shape after two draws, and standing pat is the only signal "
    f"that you send. {_MYSTERY}",
    "flips-high": "Three draws make a four-flush or an open straight worth chasing, where one draw would not. "
    f"{_MYSTERY}",
    "texas-holdem": "Read the board first: if its five cards beat every hand, all who are left split the pot.",
    "omaha": "One heart in the hand makes no flush, even with four on the board. For a pot-sized raise, call "
    "first, and then raise by all that is in the pot.",
    "omaha-high-low": "With fewer than three different board cards of eight or lower, nobody has a low. "
    "Two players with the same low get only a quarter of the pot each.",
    "badugi": "Count the cards that play before you look at their ranks: K-Q-J-10 in four suits beats A-2-3.",
}
