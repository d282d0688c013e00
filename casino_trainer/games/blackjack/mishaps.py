"""What goes wrong in a blackjack round alone, for the floor to rule on."""

from collections.abc import Iterator, Sequence

from casino_trainer.core.money import dollars
from casino_trainer.engine import acts
from casino_trainer.engine.house.mishap import Finder, Mishap, MishapMoment
from casino_trainer.engine.views import seat_name
from casino_trainer.engine.wagers import DEALER
from casino_trainer.games.blackjack import calls
from casino_trainer.games.blackjack.box_bets import BETS, DOUBLES, INSURANCE


def _too_much(names: Sequence[str], rule: str) -> Finder:
    """A later bet of one of these names, with a chip more on it than it may have."""

    def find(made: Sequence[acts.Act]) -> Iterator[MishapMoment]:
        for place, act in enumerate(made):
            if isinstance(act, acts.PlaceBet) and act.bet in names and act.seat is not None:
                said = f"{rule} For {seat_name(act.seat).lower()} that is {dollars(act.amount)}."
                yield MishapMoment(place, act.seat, said, bet=act.bet, amount=act.amount)

    return find


def _overdraws(made: Sequence[acts.Act]) -> Iterator[MishapMoment]:
    for place, act in enumerate(made):
        if isinstance(act, acts.Announce) and act.place == DEALER and act.value in calls.STANDING:
            rule = f"The dealer stood on {act.value}, and may take no card after that."
            yield MishapMoment(place, 0, rule, card_to=DEALER)


MISHAPS = (
    Mishap(
        "double_too_large",
        "A double is for the bet or less, never more. Size it up before you deal the card.",
        "put_right",
        "Give back the extra chips, then deal the one card.",
        _too_much(DOUBLES, "A double is for no more than the bet."),
    ),
    Mishap(
        "unequal_split",
        "A split needs a second bet that is exactly equal. Check it before you part the cards.",
        "put_right",
        "Have the two bets made equal, then split the cards.",
        _too_much(BETS[1:], "A split needs a bet equal to the first."),
    ),
    Mishap(
        "insurance_too_large",
        "Insurance is for half the bet or less. Check each before you peek.",
        "put_right",
        "Give back all that is over half the bet, then peek.",
        _too_much([INSURANCE], "Insurance is for no more than half the bet."),
    ),
    Mishap(
        "dealer_overdraws",
        "A card that you draw after you should have stopped does not count. Never put it away alone.",
        "deal_on",
        "Burn that card. The hand stands as it was. (South Dakota's regulations.)",
        _overdraws,
    ),
)
