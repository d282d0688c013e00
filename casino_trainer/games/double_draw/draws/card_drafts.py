"""Where the search for a card starts. It then adds, drops and moves lines to suit the pay table.

Breaking a made hand takes two lines that pay only together: the draw, and above it the hands too good to break. The
search changes one line at a time and seldom finds such pairs, so the drafts have them already.
"""

from casino_trainer.analyzer.solver import Edition

_FULL_FIRST = """\
Straight flush or better: stand pat
Four aces
Four to a straight flush with both jokers, ace included
Three aces
Full house or better: stand pat
Four to a straight flush
Both jokers
Straight or better: stand pat
Three of a kind
Two pair
Three to a straight flush with a joker, ace included
A pair of aces
Four to a straight with a joker, no gap, from 3 to Q
Three to a straight flush with a joker, at most one gap, from 3 to Q
Four to a straight with a joker, at most one gap
Three to a straight flush with a joker, at most two gaps
Four to a flush
Three to a straight flush, at most one gap, no ace
A pair and an ace or joker
A pair
Four to a straight, no gap, no ace
Three to a straight flush
Three to a straight with a joker, no gap, from 4 to J
Three to a flush, ace included
Two to a straight flush, ace included
Two to a straight flush, no gap, from 4 to J
Two to a flush, ace included
Three to a flush
Two to a straight flush, at most two gaps
Four to a straight
Three to a straight, no gap, from 3 to Q
Two to a straight, ace included
Two to a straight flush
Two to a straight, no gap, from 4 to J"""
_FULL_SECOND = """\
Five aces: stand pat
Four aces
Full house or better: stand pat
Four to a straight flush, 6 or more cards left to make it
Three aces
Flush: stand pat
Four to a straight flush with both jokers, 4 or more cards left to make it
Four to a straight flush, 5 or more cards left to make it
Straight: stand pat
Three of a kind
Two pair
Any four cards with 13 or more outs
Four to a flush
Four to a straight with 9 or more outs
Any four cards with 7 or more outs
Four to a straight with 6 or more outs"""
_BEGINNER_FIRST = """\
Straight or better: stand pat
Three of a kind
Two pair
Four to a flush
A pair of aces
Three to a straight flush
A pair
Four to a straight
Two to a straight flush"""
_BEGINNER_SECOND = """\
Five aces: stand pat
Four aces
Straight or better: stand pat
Three of a kind
Two pair
Any four cards with 6 or more outs"""

DRAFTS: dict[Edition, tuple[list[str], list[str]]] = {  # at each draw
    "full": (_FULL_FIRST.splitlines(), _FULL_SECOND.splitlines()),
    "beginner": (_BEGINNER_FIRST.splitlines(), _BEGINNER_SECOND.splitlines()),
}
