"""The one showdown: cut the pots, award each, and say why. Rounds, drills and `settle` all use it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from casino_trainer.core.cards import Cards, rank_name
from casino_trainer.core.money import MAX_BET, Cents, dollars
from casino_trainer.core.wording import listed
from casino_trainer.games.poker.ranking.systems import Value
from casino_trainer.games.pot.goals import Goal, HandRead, Way

Seats = tuple[int, ...]
DECLARATIONS = ("high", "low", "both")


class Contender(NamedTuple):
    name: str
    hand: Cards
    paid: Cents
    folded: bool = False
    declared: str = ""  # one of DECLARATIONS
    mucked: int = 0  # 1 for the first to give up a called hand, and so on: the last to do so keeps a pot


class Contest(NamedTuple):
    """All that decides a showdown."""

    goal: Goal
    seats: tuple[Contender, ...]
    chip: Cents = 1_00
    board: Cards = ()
    dead: Cents = 0  # in the main pot and from no seat's stake: a carried pot, a dealer's ante
    first: int = 0  # the seat on the button's left
    ghost: Cards = ()
    cap: Cents = 0  # the most that a loser matches; 0 for no cap
    pot_name: str = "pot"


class Award(NamedTuple):
    """A pot, or half of one, pushed."""

    way: str  # the half's name; empty for a whole pot
    amount: Cents
    winners: Seats  # from the button's left
    shares: tuple[Cents, ...]
    because: str | _Contested

    @property
    def reason(self) -> str:
        return self.because if isinstance(self.because, str) else _why_won(self, *self.because)


class _Contested(NamedTuple):
    """What an award's reason is worded from, if anyone asks for it."""

    what: str
    ways: Sequence[tuple[Way, Mapping[int, Value]]]
    contest: Contest


class Pot(NamedTuple):
    name: str
    amount: Cents
    players: Seats  # from the button's left
    awards: tuple[Award, ...] = ()  # none when the pot carries
    notes: tuple[str, ...] = ()  # a failed declaration, a half that nobody claims, why the pot carries

    @property
    def winners(self) -> Seats:
        return tuple(seat for seat in self.players if any(seat in award.winners for award in self.awards))


class Match(NamedTuple):
    """What a loser pays for staying in."""

    seat: int
    amount: Cents
    to: Seats  # the winners; none when it goes to the next pot
    shares: tuple[Cents, ...]
    reason: str


class Showdown(NamedTuple):
    contest: Contest
    readings: Mapping[int, tuple[HandRead, ...]]  # each hand shown down, read each of the goal's ways
    uncalled: tuple[int, Cents] | None  # a seat, and what goes back to it
    pots: tuple[Pot, ...]  # the main pot first; they are pushed in the reverse order
    won: tuple[Cents, ...]  # by seat, with the uncalled bet and without matches
    carry: Cents  # the pots that nobody won
    matches: tuple[Match, ...] = ()

    @property
    def next_pot(self) -> Cents:
        return self.carry + sum(match.amount for match in self.matches if not match.to)

    @property
    def matched(self) -> tuple[Cents, ...]:
        """What matches bring each seat, or cost it."""
        net = [0] * len(self.won)
        for match in self.matches:
            net[match.seat] -= match.amount
            for seat, share in zip(match.to, match.shares, strict=True):
                net[seat] += share
        return tuple(net)

    @property
    def points(self) -> tuple[int, ...]:
        scorers = self.pots[0].winners if self.contest.goal.points else ()
        return tuple(int(seat in scorers) for seat in range(len(self.won)))

    @property
    def reasons(self) -> list[str]:
        reasons = []
        if self.uncalled:
            seat, amount = self.uncalled
            reasons.append(f"Nobody called {dollars(amount)}, so it goes back to {self.contest.seats[seat].name}.")
        for pot in reversed(self.pots):
            reasons += [*pot.notes, *(award.reason for award in pot.awards)]
        return reasons + [match.reason for match in self.matches]


def settle(contest: Contest) -> Showdown:
    seats = contest.seats
    shown = [number for number, seat in enumerate(seats) if not seat.folded and not seat.mucked]
    if len(shown) == 1 and not contest.ghost:
        shown = []
    readings = {
        number: tuple([way.read(seats[number].hand, contest.board) for way in contest.goal.ways])
        for number in shown
    }
    uncalled, cut = cut_pots(contest)
    pots = tuple([_push(pot, contest, readings) for pot in cut])
    won, carry = [0] * len(seats), 0
    if uncalled:
        won[uncalled[0]] = uncalled[1]
    for pot in pots:
        carry += 0 if pot.awards else pot.amount
        for award in pot.awards:
            for seat, share in zip(award.winners, award.shares, strict=True):
                won[seat] += share
    matches = _matches(pots, contest, readings) if contest.goal.match else ()
    return Showdown(contest, readings, uncalled, pots, tuple(won), carry, matches)


def cut_pots(contest: Contest) -> tuple[tuple[int, Cents] | None, list[Pot]]:
    """The uncalled bet, and the pots from the main one up. Only a live player's stake opens a side pot."""
    seats = contest.seats
    paid = [seat.paid for seat in seats]
    *_, called, most = sorted(paid)
    uncalled = (paid.index(most), most - called) if most > called else None
    if uncalled:
        paid[uncalled[0]] = called
    live = [n for n in (*range(contest.first, len(seats)), *range(contest.first)) if not seats[n].folded]
    levels = sorted({paid[seat] for seat in live}) or [called]
    layers: list[tuple[Cents, Seats]] = []
    taken = -contest.dead
    for level in levels:
        total = sum(paid) if level == levels[-1] else sum([min(amount, level) for amount in paid])
        if total > taken or (level == levels[-1] and not layers):
            layers.append((total - taken, tuple([seat for seat in live if paid[seat] >= level])))
        taken = total
    name = contest.pot_name
    if len(layers) == 1:
        return uncalled, [Pot(f"the {name}", *layers[0])]
    of = "" if name in ("pot", "main pot") else f" of the {name}"
    names = [f"the main pot{of}", *(f"side pot {number}{of}" for number in range(1, len(layers)))]
    return uncalled, [Pot(title, *layer) for title, layer in zip(names, layers, strict=True)]


def split(amount: Cents, ways: int, chip: Cents) -> tuple[Cents, ...]:
    """Equal shares, with the odd chips going one each from the first."""
    each, odd = divmod(amount // chip, ways)
    return tuple([(each + (place < odd)) * chip for place in range(ways)])


Readings = Mapping[int, tuple[HandRead, ...]]


def _push(pot: Pot, contest: Contest, readings: Readings) -> Pot:
    seats, ways = contest.seats, contest.goal.ways
    if not pot.players:
        return _carried(pot, "Nobody is in")
    players = [seat for seat in pot.players if not seats[seat].mucked]
    if contest.ghost and len(readings) == len(players) == 1:
        return _against_ghost(pot, contest, readings[players[0]][0])
    if len(players) <= 1:
        last = players[0] if players else max(pot.players, key=lambda seat: seats[seat].mucked)
        reason = f"{seats[last].name} is the last player in {pot.name} and takes {_prize(pot.amount, contest)}."
        return pot._replace(awards=(Award("", pot.amount, (last,), (pot.amount,), reason),))
    claims, notes = _claims(players, contest, readings)
    halves, unclaimed = [], []
    for half, way in enumerate(ways):
        if claims[half]:
            halves.append((way, {seat: readings[seat][half].value for seat in claims[half]}))
        else:
            unclaimed.append(way)
    if not halves:
        needs = " or ".join(way.qualifier.words for way in ways if way.qualifier)
        return _carried(pot, f"Nobody has {needs}")
    for way in unclaimed:
        lack = f"has a {way.name} of {way.qualifier.words}" if way.qualifier else f"is left for {way.name}"
        notes.append(f"Nobody in {pot.name} {lack}, so {halves[0][0].name} takes it all.")
    awards: tuple[Award, ...]
    if len(halves) == 1 or _best(halves[0][1]) == _best(halves[1][1]):
        awards = (_award(pot.name, "", pot.amount, halves, contest),)
    else:
        amounts = split(pot.amount, 2, contest.chip)
        if amounts[0] != amounts[1]:
            notes.append(f"The {ways[0].name} half of {pot.name} takes the odd {dollars(contest.chip)} chip.")
        awards = tuple(
            _award(f"the {way.name} half of {pot.name}", way.name, amount, [(way, field)], contest)
            for (way, field), amount in zip(halves, amounts, strict=True)
        )
    return Pot(pot.name, pot.amount, pot.players, awards, tuple(notes))


def _claims(players: list[int], contest: Contest, readings: Readings) -> tuple[list[list[int]], list[str]]:
    """Who is in the running for each half, and why anyone is not."""
    seats, ways = contest.seats, contest.goal.ways
    speak = [[seat for seat in players if readings[seat][half].qualifies] for half in range(len(ways))]
    if not seats[players[0]].declared:
        return speak, []
    claims = [
        [seat for seat in claim if seats[seat].declared in (way.name, "both")]
        for way, claim in zip(ways, speak, strict=True)
    ]
    tops = [_best({seat: readings[seat][half].value for seat in claim}) for half, claim in enumerate(claims)]
    failed = [seat for seat in players if seats[seat].declared == "both" and tops != [(seat,), (seat,)]]
    notes = [f"{seats[seat].name} declared both ways and did not win both outright, so is out." for seat in failed]
    if len(failed) == len(players):
        return speak, [*notes, "That leaves nobody, so the cards speak."]
    return [[seat for seat in claim if seat not in failed] for claim in claims], notes


def _best(field: Mapping[int, Value]) -> Seats:
    top = max(field.values()) if field else None
    return tuple([seat for seat, value in field.items() if value == top])


def _award(
    what: str, half: str, amount: Cents, ways: Sequence[tuple[Way, Mapping[int, Value]]], contest: Contest
) -> Award:
    winners = _best(ways[0][1])
    return Award(half, amount, winners, split(amount, len(winners), contest.chip), _Contested(what, ways, contest))


def _why_won(award: Award, what: str, ways: Sequence[tuple[Way, Mapping[int, Value]]], contest: Contest) -> str:
    _, amount, winners, shares, _ = award
    names = [contest.seats[seat].name for seat in winners]
    hands = " and ".join(_winning_hand(field, f" for {way.name}" if len(ways) > 1 else "") for way, field in ways)
    if contest.goal.points and not amount:
        reason = f"{listed(names)} {'each score' if len(names) > 1 else 'scores'} a point with {hands}."
    elif len(winners) == 1:
        reason = f"{names[0]} wins {what}, {dollars(amount)}, with {hands}."
    else:
        reason = f"{listed(names)} split {what}, {dollars(amount)}, each with {hands}."
        if odd := [name for name, share in zip(names, shares, strict=True) if share > shares[-1]]:
            reason += f" Odd chips go clockwise from the button: one to {listed(odd)}."
    return reason


def _winning_hand(field: Mapping[int, Value], way: str) -> str:
    top = max(field.values())
    words = f"{top}{way}"
    beaten = max((value for value in field.values() if value != top), default=None)
    if beaten is None:
        return words
    if (second := str(beaten)) != str(top):
        return f"{words}, over {second}"
    ours, theirs = next(pair for pair in zip(top.ranks, beaten.ranks, strict=True) if pair[0] != pair[1])
    return f"{words}, where the {rank_name(ours)} beats the {rank_name(theirs)}"


def _prize(amount: Cents, contest: Contest) -> str:
    return "the point" if contest.goal.points and not amount else dollars(amount)


def _carried(pot: Pot, why: str) -> Pot:
    return pot._replace(notes=(f"{why}, so {pot.name}, {dollars(pot.amount)}, stays for the next deal.",))


def _against_ghost(pot: Pot, contest: Contest, reading: HandRead) -> Pot:
    ghost = contest.goal.ways[0].read(contest.ghost)
    seat = pot.players[0]
    name = contest.seats[seat].name
    if reading.value > ghost.value:
        hand = _winning_hand({0: reading.value, 1: ghost.value}, "")
        reason = f"{name} beats the ghost and wins {pot.name}, {dollars(pot.amount)}, with {hand}."
        return pot._replace(awards=(Award("", pot.amount, (seat,), (pot.amount,), reason),))
    return _carried(pot, f"{name} has {reading} and does not beat the ghost, who has {ghost}")


def _matches(pots: Sequence[Pot], contest: Contest, readings: Readings) -> tuple[Match, ...]:
    """Each loser matches the pots that they played for and lost, up to the cap in all."""
    matches = []
    room = dict.fromkeys(readings, contest.cap or MAX_BET)
    for pot in pots:
        to = pot.winners if contest.goal.match == "winner" else ()
        for seat in pot.players:
            if seat in pot.winners or not (amount := min(pot.amount, room.get(seat, 0))):
                continue
            room[seat] -= amount
            where = f"to {listed(contest.seats[winner].name for winner in to)}" if to else "into the next pot"
            capped = ", up to the cap" if amount < pot.amount else ""
            reason = f"{contest.seats[seat].name} lost, and matches {pot.name}{capped}: {dollars(amount)} {where}."
            matches.append(Match(seat, amount, to, split(amount, len(to), contest.chip) if to else (), reason))
    return tuple(matches)
