"""A player's two hands against the dealer's, and the calls that the dealer makes on them."""

from typing import NamedTuple

from casino_trainer.engine.wagers import Call, Position, Reading
from casino_trainer.games.pai_gow_poker.hands import BACK_LINES, SetHand, front_in_words
from casino_trainer.games.pai_gow_poker.house_way import by_house_way, way_for
from casino_trainer.games.poker.dealer_hand import HIGHER, LOWER
from casino_trainer.games.poker.ranking.high import HighHand

MAIN, BOTH, FOUL, COPY = "main", "both_hands", "foul", "copy"
SIDES = ("back", "front")  # as facts, in the order called
_LABELS = {HIGHER: "Player", COPY: "Copy", LOWER: "Dealer"}
_KEYS = {HIGHER: "P", COPY: "Y", LOWER: "D"}
CALLS = (
    Call("hand", "Back hand", (*BACK_LINES, FOUL), instruction="call the player's back hand, or a foul"),
    *(
        Call(
            side,
            f"Higher {side}",
            (LOWER, COPY, HIGHER),
            instruction=f"say whose {side} is higher",
            labels=_LABELS,
            keys=_KEYS,
            unless=("hand", FOUL),
        )
        for side in SIDES
    ),
)


class Comparison(NamedTuple):
    """Two fronts, or two backs."""

    player: HighHand
    dealer: HighHand

    @property
    def result(self) -> str:
        return HIGHER if self.player > self.dealer else LOWER if self.player < self.dealer else COPY


class BothHands(NamedTuple):
    player: SetHand
    dealer: SetHand
    back: Comparison
    front: Comparison

    @classmethod
    def at(cls, position: Position) -> BothHands:
        way = way_for(position)
        player, dealer = SetHand.of(position.hand, position.other_hands[0]), by_house_way(position.dealer, way)[0]
        ranked = way.ranked(dealer)
        # A wrong split has no front and back to rank, and loses whatever they would be.
        front, back = map(Comparison, ranked if player.wrongly_split else way.ranked(player), ranked, strict=True)
        return cls(player, dealer, back, front)

    @property
    def contests(self) -> dict[str, Comparison]:
        return dict(zip(SIDES, (self.back, self.front), strict=True))

    def facts(self) -> Reading:
        hand = FOUL if self.player.is_foul else self.back.player.line
        return {"hand": hand, **{side: contest.result for side, contest in self.contests.items()}}

    def __str__(self) -> str:
        if self.player.wrongly_split:
            return f"a foul: the hand is split {len(self.player.back)} and {len(self.player.front)}, not 5 and 2"
        if self.player.is_foul:
            return f"a foul: the front, {front_in_words(self.front.player)}, outranks the back, {self.back.player}"
        return f"{self.told('back')} in the back, and {self.told('front')} in front"

    def told(self, side: str) -> str:
        contest = self.contests[side]
        own, other = (str(hand) if side == "back" else front_in_words(hand) for hand in contest)
        if contest.result == COPY:
            return f"a copy of {own}"
        if own == other:
            return f"{own} with the {'higher' if contest.result == HIGHER else 'lower'} kicker"
        return f"{own} {'over' if contest.result == HIGHER else 'under'} {other}"
