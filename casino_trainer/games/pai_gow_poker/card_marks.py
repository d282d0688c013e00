"""How the hands are shown after a mistake: sorted, with the joker named and the deciding card labelled."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from casino_trainer.core.cards import Cards
from casino_trainer.engine.views import CardMark, TableView, Zone
from casino_trainer.engine.wagers import Position
from casino_trainer.games.pai_gow_poker.hands import WheelStraight, rank_hand
from casino_trainer.games.pai_gow_poker.house_way import way_for
from casino_trainer.games.pai_gow_poker.showdown import COPY, BothHands, Comparison
from casino_trainer.games.poker.card_marks import marked_rows
from casino_trainer.games.poker.ranking.high import HighHand

type _Row = tuple[Cards, tuple[CardMark, ...]]


def with_hands_marked(view: TableView, seat: int, position: Position) -> TableView:
    """Cards that lie face down stay so. While the dealer's are still in one row, the front's are lifted."""
    showdown, wheel_second = BothHands.at(position), way_for(position).wheel_second
    if len(view.zones) == 1 and all(cards := view.zones[0].cards):
        marks = (
            CardMark(lifted=card in showdown.dealer.front, dimmed=card in showdown.dealer.back) for card in cards
        )
        return view._replace(zones=(view.zones[0]._replace(marks=tuple(marks)),))
    rank, rows = partial(_as_it_runs, wheel_second=wheel_second), []
    for side, contest in showdown.contests.items():
        compared = not showdown.player.is_foul and not any(isinstance(hand, WheelStraight) for hand in contest)
        rows += marked_rows(getattr(showdown.player, side), getattr(showdown.dealer, side), rank, compared=compared)
    shown = view.seats[seat]
    hands = _laid(shown.hands, rows)
    if len(hands) == 2 and all(hands[0].cards):
        captions = ("", "Foul") if showdown.player.is_foul else map(_caption, showdown.contests.values())
        hands = tuple(hand._replace(caption=caption) for hand, caption in zip(hands, captions, strict=True))
    return view.with_seat(seat, shown._replace(hands=hands))._replace(zones=_laid(view.zones, rows))


def _as_it_runs(cards: Cards, wheel_second: bool) -> HighHand:
    """A-2-3-4-5 is laid out five high, whatever it beats."""
    hand = rank_hand(cards, wheel_second)
    return HighHand(hand.category, (5,)) if isinstance(hand, WheelStraight) else hand


def _laid(zones: Sequence[Zone], rows: Sequence[_Row]) -> tuple[Zone, ...]:
    def marked(zone: Zone) -> Zone:
        cards, marks = next((row for row in rows if Counter(row[0]) == Counter(zone.cards)), (zone.cards, ()))
        return zone._replace(cards=cards, marks=marks)

    return tuple(map(marked, zones))


def _caption(contest: Comparison) -> str:
    return "Copy" if contest.result == COPY else "Wins" if contest.player > contest.dealer else "Loses"
