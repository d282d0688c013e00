"""Who wins each half of a showdown, what the showdown turns on, and why another seat was picked."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, NamedTuple

from casino_trainer.core.cards import ACE, Cards, rank_name
from casino_trainer.core.wording import sentence
from casino_trainer.games.poker.ranking.badugi import BadugiHand
from casino_trainer.games.poker.ranking.high import Category, HighHand, by_sets
from casino_trainer.games.poker.ranking.low import LowHand, ace_to_five
from casino_trainer.games.poker.ranking.systems import (
    ACE_TO_FIVE,
    BADUGI,
    DEUCE_TO_SEVEN,
    HIGH,
    NO_FLUSH,
    THREE_CARD,
    THREE_CARD_LOW,
    Ranking,
    Value,
    with_board,
)
from casino_trainer.games.pot.goals import Way
from casino_trainer.games.pot.showdown import Seats, Showdown
from casino_trainer.training.question import Mistake

Order = Callable[[Cards], Any]  # the greater is taken for the better hand


class WrongOrder(NamedTuple):
    """A way in which dealers rank hands wrongly against each other."""

    kind: str
    topic: str
    rule: str
    order: Order


def winners(showdown: Showdown, half: int) -> Seats:
    """Who wins the main pot this way, in seat order."""
    way, seats = showdown.contest.goal.ways[half], showdown.contest.seats
    for award in showdown.pots[0].awards:
        reading = showdown.readings.get(award.winners[0])
        claimed = seats[award.winners[0]].declared in ("", "both", way.name)
        if award.way == way.name or (not award.way and claimed and (not reading or reading[half].qualifies)):
            return tuple(sorted(award.winners))
    return ()


def topic_of(showdown: Showdown) -> str:
    contest, awards = showdown.contest, showdown.pots[0].awards
    if contest.ghost or not showdown.readings:
        return "ghost" if contest.ghost else "last_player_in"
    halves = [_Half(showdown, half) for half in range(len(contest.goal.ways))]
    for half in halves:
        if any(contest.seats[seat].declared == "both" and seat not in half.winners for seat in half.values):
            return "both_ways_fails"
    if not awards:
        return "nobody_qualifies"
    if any(len(half.winners) > 1 for half in halves):
        way = halves[0].way
        if way.takes_any_five and halves[0].values[halves[0].winners[0]] == way.ranking(contest.board):
            return "board_plays"
        return "quartered" if len(awards) > 1 else "tie"
    for half in halves:
        for misreading, supposed in half.misread():
            if supposed != half.winners:
                return misreading.topic
    if contest.seats[min(showdown.readings)].declared:
        if any(_best(half.values) != half.winners for half in halves):
            return "declarations"
    elif not all(half.winners for half in halves):
        return "one_half_unclaimed"
    close = (_close(half.values[half.winners[0]], half.values[seat]) for half in halves for seat in half.field)
    if any(close):
        return "kicker"
    return "hole_card_rule" if any(half.with_any_five() != half.winners for half in halves) else "plain_showdown"


def why_not(showdown: Showdown, half: int, picked: Collection[int]) -> Mistake:
    """The misreading behind a wrong pick for one half."""
    contest, facts = showdown.contest, _Half(showdown, half)
    way, seats = facts.way, contest.seats
    wrongly = sorted(set(picked) - set(facts.winners))

    def holds(*numbers: int) -> str:
        called = f" for {way.name}" if len(contest.goal.ways) > 1 else ""
        return " ".join(sentence(f"{seats[n].name} has {facts.values[n]}{called}") for n in dict.fromkeys(numbers))

    if contest.ghost or not facts.values or not facts.values.keys() >= set(wrongly):
        kind = "ghost_misread" if contest.ghost else "dead_hand_picked"
        pot = showdown.pots[0]
        return Mistake(kind, " ".join([*pot.notes, *(award.reason for award in pot.awards)]))
    for seat in wrongly:
        if way.qualifier and not way.qualifies(facts.values[seat]):
            return Mistake("qualifier_missed", f"To win {way.name} takes {way.qualifier.words}. {holds(seat)}")
        if seats[seat].declared == "both":
            text = f"{seats[seat].name} declared both ways, and so must win both outright or win nothing."
            return Mistake("both_ways_missed", text)
        if seat not in facts.field:
            text = f"{seats[seat].name} declared {seats[seat].declared}, and so cannot win {way.name}."
            return Mistake("declaration_missed", text)
    if not picked:
        if way.qualifier:
            return Mistake("qualifier_too_high", f"{holds(*facts.winners)} It takes {way.qualifier.words}.")
        return Mistake("winner_missed", f"Somebody wins {way.name} here. {holds(*facts.winners)}")
    hands = holds(*facts.winners, *wrongly[:1])
    for misreading, supposed in facts.misread():
        if set(supposed) == set(picked):
            return Mistake(misreading.kind, f"{misreading.rule} {hands}")
    if set(facts.with_any_five()) == set(picked):
        rule = f"The hand must take exactly {' or '.join(map(str, way.from_hole))} of a player's own cards."
        return Mistake("hole_cards_miscounted", f"{rule} {hands}")
    if not wrongly:
        return Mistake("tie_missed", f"These hands tie, rank for rank, and suits never count. {hands}")
    best, other = facts.values[facts.winners[0]], facts.values[wrongly[0]]
    if _close(best, other):
        place = next(place for place, rank in enumerate(best.ranks) if rank != other.ranks[place])
        ours, theirs = (rank_name(value.ranks[place]) for value in (best, other))
        return Mistake(
            "kicker_missed", f"Compare rank by rank from the top: the {ours} beats the {theirs}. {hands}"
        )
    return Mistake("hand_misread", hands)


class _Half:
    def __init__(self, showdown: Showdown, half: int) -> None:
        self._contest = contest = showdown.contest
        self.way, self.winners = contest.goal.ways[half], winners(showdown, half)
        self.values = {seat: readings[half].value for seat, readings in showdown.readings.items()}
        self._playing = {seat: readings[half].cards for seat, readings in showdown.readings.items()}
        self.field = [
            seat
            for seat, value in self.values.items()
            if seat in self.winners
            or (self.way.qualifies(value) and contest.seats[seat].declared in ("", self.way.name))
        ]

    def misread(self) -> Iterator[tuple[WrongOrder, Seats]]:
        """Each misreading of this way, with the seats that it would pick."""
        way, hands = self.way, {seat: self._hands(seat) for seat in self.field}
        if len(hands) < 2:
            return
        for misreading in _WRONG_ORDERS.get(way.ranking, ()):
            yield misreading, _best({seat: max(map(misreading.order, fives)) for seat, fives in hands.items()})

    def with_any_five(self) -> Seats:
        """Who would win if hands could be made from hole cards and board at will."""
        board, holes = self._contest.board, {seat: self._contest.seats[seat].hand for seat in self.field}
        if not holes or not barred_counts(self.way, len(holes[self.field[0]]), len(board)):
            return self.winners
        freely = self.way._replace(from_hole=tuple(range(6)))
        return _best({seat: freely.read(hole, board).value for seat, hole in holes.items()})

    def _hands(self, seat: int) -> list[Cards]:
        way, board, hole = self.way, self._contest.board, self._contest.seats[seat].hand
        # Trying each misreading on all of Omaha's hundred hands would hold up the next question.
        if way.from_hole and 0 < len(board) <= 2:
            return list(with_board(hole, board, way.from_hole))
        return [self._playing[seat] if way.from_hole else hole]


def barred_counts(way: Way, hand_size: int, board_size: int) -> list[int]:
    """The numbers of hole cards with which a hand could be made, were it not for the game's rule."""
    possible = range(max(0, 5 - board_size), min(5, hand_size) + 1)
    return [count for count in possible if count not in way.from_hole] if way.from_hole else []


def _best(values: Mapping[int, Any]) -> Seats:
    top = max(values.values())
    return tuple(sorted(seat for seat, value in values.items() if value == top))


def _close(one: Value, other: Value) -> bool:
    return one != other and (one.category, one.ranks[0]) == (other.category, other.ranks[0])


def _ranks(cards: Cards) -> list[int]:
    return sorted(card.rank or ACE for card in cards)


def _is_run_or_flush(cards: Cards) -> bool:
    line = (HIGH if len(cards) == 5 else THREE_CARD)(cards).line
    return "straight" in line or "flush" in line or "royal" in line


def _high(ranking: Ranking) -> tuple[WrongOrder, ...]:
    size = ranking.size
    wheel, straight = [*range(2, size + 1), ACE], ranking.by_ranks(tuple(range(ACE - size + 1, ACE + 1)), False)
    wraps = [[*range(2, low + 2), *range(ACE - size + low + 1, ACE + 1)] for low in range(1, size - 1)]
    lowest = f"The ace also plays low: A-{'-'.join(map(str, wheel[:-1]))} is a straight, and the lowest one."

    def taken_for(hands: list[list[int]], value: Callable[[Cards], Any]) -> Order:
        return lambda cards: value(cards) if _ranks(cards) in hands else ranking(cards)

    return (
        WrongOrder(
            "low_straight_missed", "lowest_straight", lowest, taken_for([wheel], lambda c: by_sets(_ranks(c)))
        ),
        WrongOrder("low_straight_as_ace_high", "lowest_straight", lowest, taken_for([wheel], lambda _: straight)),
        WrongOrder(
            "straight_wrapped",
            "wrapped_straight",
            "Straights do not wrap round the ace.",
            taken_for(wraps, lambda _: straight),
        ),
    )


def _swapped(ranking: Ranking) -> Order:
    """With the straight and the flush in each other's places."""

    def order(cards: Cards) -> Any:
        value = ranking(cards)
        step = {"straight": 1, "flush": -1}.get(value.line, 0) * (1 if ranking is HIGH else -1)
        return value.category + step, value.ranks

    return order


def _fully_wild(cards: Cards) -> Any:
    naturals = [card.rank for card in cards if card.rank]
    wild = by_sets(naturals + [by_sets(naturals).ranks[0]] * (len(cards) - len(naturals)))
    return max(HighHand(Category(HIGH(cards).category), HIGH(cards).ranks), wild)


def _low(ranking: Ranking) -> tuple[WrongOrder, ...]:
    def from_the_bottom(cards: Cards) -> Any:
        value = ranking(cards)
        return -value.category, [-rank for rank in (value.ranks if value.category else value.ranks[::-1])]

    def pair_unseen(cards: Cards) -> Any:
        value = ranking(cards)
        ranks = [*value.ranks, *value.ranks[: value.line == "pair"]]
        return value.line == "pair" or not value.category, sorted([-rank for rank in ranks])

    return (
        WrongOrder(
            "low_read_from_the_bottom",
            "low_from_the_top",
            "A low is read from its highest card down.",
            from_the_bottom,
        ),
        WrongOrder("pair_missed", "pair_in_a_low", "Any pair loses to any hand of different ranks.", pair_unseen),
    )


def _ace_low(ranking: Ranking) -> tuple[WrongOrder, ...]:
    return (
        WrongOrder(
            "joker_paired",
            "joker",
            "The joker is the lowest rank that the hand lacks, so it never pairs.",
            lambda cards: ace_to_five(tuple(_ranks(cards))),
        ),
        WrongOrder(
            "straight_or_flush_held_against",
            "straight_or_flush_for_low",
            "Straights and flushes do not count against this low.",
            lambda cards: (not _is_run_or_flush(cards), ranking(cards)),
        ),
        WrongOrder("ace_played_high", "ace_for_low", "For low the ace is the lowest card.", _by_sets_alone),
        *_low(ranking),
    )


def _by_sets_alone(cards: Cards) -> LowHand:
    return LowHand.reversing(by_sets(_ranks(cards)))


_WRONG_ORDERS: dict[Ranking, tuple[WrongOrder, ...]] = {
    HIGH: (
        WrongOrder(
            "joker_fully_wild", "joker", "The joker is an ace, or fills a straight or a flush.", _fully_wild
        ),
        *_high(HIGH),
        WrongOrder("straight_over_flush", "straight_against_flush", "A flush beats a straight.", _swapped(HIGH)),
    ),
    NO_FLUSH: (
        WrongOrder("flush_counted", "flush_does_not_count", "A plain flush is only its high cards here.", HIGH),
        *_high(NO_FLUSH),
    ),
    THREE_CARD: (
        WrongOrder(
            "flush_over_straight",
            "straight_against_flush",
            "With three cards a straight beats a flush.",
            _swapped(THREE_CARD),
        ),
        *_high(THREE_CARD),
    ),
    ACE_TO_FIVE: _ace_low(ACE_TO_FIVE),
    THREE_CARD_LOW: _ace_low(THREE_CARD_LOW),
    BADUGI: (
        WrongOrder(
            "repeated_suit_missed",
            "suit_repeated",
            "Of two cards of one suit only one plays, and more cards beat fewer.",
            lambda cards: BadugiHand.of(list(set(_ranks(cards)))),
        ),
        WrongOrder(
            "pair_missed",
            "pair_in_a_low",
            "Of two cards of one rank only one plays, and more cards beat fewer.",
            lambda cards: (
                BadugiHand.of(_ranks(cards)) if len({card.suit for card in cards}) == 4 else BADUGI(cards)
            ),
        ),
        WrongOrder(
            "ace_played_high",
            "ace_for_low",
            "In Badugi the ace is the lowest card.",
            lambda cards: (-BADUGI(cards).category, _by_sets_alone(BADUGI.playing(cards))),
        ),
        _low(BADUGI)[0],
    ),
    DEUCE_TO_SEVEN: (
        WrongOrder(
            "straight_or_flush_missed",
            "straight_or_flush_for_low",
            "In deuce-to-seven a straight or a flush counts against the hand.",
            _by_sets_alone,
        ),
        WrongOrder(
            "ace_played_low",
            "ace_for_low",
            "In deuce-to-seven the ace is always high.",
            lambda cards: (DEUCE_TO_SEVEN(cards).category < Category.STRAIGHT, ACE_TO_FIVE(cards)),
        ),
        WrongOrder(
            "ace_five_as_a_straight",
            "ace_for_low",
            "The ace is always high, so A-5-4-3-2 is ace high and no straight.",
            lambda cards: (-HIGH(cards).category, [-rank for rank in HIGH(cards).ranks]),
        ),
        *_low(DEUCE_TO_SEVEN),
    ),
}
