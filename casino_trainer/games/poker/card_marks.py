"""How a poker hand is shown after a mistake: sorted, with the cards that make it lifted and a joker named."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import combinations
from typing import NamedTuple

from casino_trainer.core.cards import ACE, RANKS, SUIT_SYMBOLS, Card, Cards
from casino_trainer.engine.paytable import title
from casino_trainer.engine.views import CardMark, TableView
from casino_trainer.engine.wagers import BOARD, DEALER, Position
from casino_trainer.games.poker.ranking.ranked import Ranked


class _Played(NamedTuple):
    card: Card
    rank: int  # what it counts as
    mark: CardMark


def with_hands_marked[Hand: Ranked](
    view: TableView,
    seat: int,
    position: Position,
    rank: Callable[[Cards], Hand],
    *,
    compared: bool = False,
    playing: int = 5,
) -> TableView:
    """If the hands are `compared`, the card that parts two of a kind is labelled. Cards face down stay so."""
    zones = {zone.label: zone.cards for zone in view.zones}
    shared = ((title(BOARD), position.board), (title(DEALER), position.dealer))
    if any(Counter(zones.get(label, ())) != Counter(cards) for label, cards in shared):
        return view
    opened = Counter(view.seats[seat].cards) == Counter(position.hand)
    hand, own = _read(position.hand + position.board, rank, playing)
    rows = {title(BOARD): (position.board, own)} if opened else {}
    if position.dealer:
        other, dealers = _read(position.dealer + position.board, rank, playing)
        rows = {title(BOARD): (position.board, dealers), **rows, title(DEALER): (position.dealer, dealers)}
        if opened and compared and hand != other and hand.category == other.category:
            winner, loser = (own, dealers) if hand > other else (dealers, own)
            if _mark_decider(winner, loser).card in position.board:
                rows[title(BOARD)] = position.board, winner
    if opened:
        cards, marks = _laid(position.hand, own)
        view = view.with_seat(seat, view.seats[seat]._replace(cards=cards, marks=marks))
    laid = {label: _laid(*row) for label, row in rows.items()}
    return view._replace(
        zones=tuple(
            zone._replace(cards=laid[zone.label][0], marks=laid[zone.label][1]) if zone.label in laid else zone
            for zone in view.zones
        )
    )


def marked_rows[Hand: Ranked](
    first: Cards, second: Cards, rank: Callable[[Cards], Hand], *, compared: bool
) -> list[tuple[Cards, tuple[CardMark, ...]]]:
    """The same for two hands that lie anywhere, and whose every card plays: each one's cards and marks."""
    (hand, own), (other, others) = (_read(cards, rank, len(cards)) for cards in (first, second))
    if compared and hand != other and hand.category == other.category:
        _mark_decider(*((own, others) if hand > other else (others, own)))
    return [_laid(first, own), _laid(second, others)]


def _read[Hand: Ranked](cards: Cards, rank: Callable[[Cards], Hand], playing: int) -> tuple[Hand, list[_Played]]:
    """The best hand, and its cards with the most telling first."""
    best = max(combinations(cards, min(len(cards), playing)), key=rank)
    hand = rank(best)
    straight, flush = "STRAIGHT" in hand.category.name, "FLUSH" in hand.category.name
    naturals = [card for card in best if card.rank]
    wanted: Iterable[int] = reversed(RANKS)
    if straight:
        wanted = (step if step > 1 else ACE for step in range(hand.ranks[0], hand.ranks[0] - len(best), -1))
    missing = (value for value in wanted if value not in {card.rank for card in naturals})
    values = [card.rank or (next(missing) if straight or flush else ACE) for card in best]
    counts, played = Counter(values), []
    for card, value in zip(best, values, strict=True):
        becomes = "" if card.rank else Card(value, 0).pip + (SUIT_SYMBOLS[naturals[0].suit] if flush else "")
        makes = straight or flush or counts[value] > 1 or value == hand.ranks[0]
        low_ace = straight and value > hand.ranks[0]
        played.append(_Played(card, 1 if low_ace else value, CardMark(lifted=makes, becomes=becomes)))
    return hand, sorted(played, key=lambda each: (0 if straight else -counts[each.rank], -each.rank))


def _mark_decider(winner: list[_Played], loser: list[_Played]) -> _Played:
    """Lifts the first two cards that differ, and gives the winner's."""
    place = next(n for n, (high, low) in enumerate(zip(winner, loser, strict=True)) if high.rank != low.rank)
    high, low = winner[place], loser[place]
    label = f"{Card(high.rank, 0).pip} beats {Card(low.rank, 0).pip}"
    winner[place] = high._replace(mark=high.mark._replace(lifted=True, label=label))
    loser[place] = low._replace(mark=low.mark._replace(lifted=True))
    return winner[place]


def _laid(cards: Cards, played: Iterable[_Played]) -> tuple[Cards, tuple[CardMark, ...]]:
    """Those of the cards that play, in their order, and then the rest, dimmed."""
    used = [each for each in played if each.card in cards]
    spare = sorted(set(cards) - {each.card for each in used}, reverse=True)
    marks = (*(each.mark for each in used), *(CardMark(dimmed=True) for _ in spare))
    return (*(each.card for each in used), *spare), marks
