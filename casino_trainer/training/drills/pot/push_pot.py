"""The showdown: read the hands, pick the winners, and push each its amount."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Self

from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.views import SeatView, Spot, TableView, Zone
from casino_trainer.games import AnyGame
from casino_trainer.games.pot.options import HIGH_LOW
from casino_trainer.games.pot.pot_json import read_contest
from casino_trainer.games.pot.pot_round import PotRound
from casino_trainer.games.pot.showdown import Showdown, settle, split
from casino_trainer.training.drills.drill import mispaid
from casino_trainer.training.drills.pot.cut_view import pushes, with_pots_pushed
from casino_trainer.training.drills.pot.pot_deals import TRIES, PotDrill, Script, play, pot_game
from casino_trainer.training.drills.pot.traps import goals, stage, traps
from casino_trainer.training.drills.pot.winners import topic_of, why_not, winners
from casino_trainer.training.prompts import Amount, Answer, Option, Pick, Prompt
from casino_trainer.training.question import Deal, Frame, Mistake, Question, Request, Verdict

SIDE_POTS, TWO_CARD_POT, PLAYED_HIGH_LOW = "side_pots", "two_card_pot", "played_high_low"
MOST_SHOWN = 4  # hands in a showdown that is dealt here
_GHOST = "ghost"


class ShowdownDrill(PotDrill):
    """A question on a round's showdown, or on its hands as they stand where the transcript stops.

    In `detail`, `side` names one of the round's two-card pots. With no round, `line` and `names` hold a showdown.
    """

    @cached_property
    def showdown(self) -> Showdown:
        if "line" in self.detail:
            contest = read_contest(self.game, self.detail["line"])
            named = zip(contest.seats, self.detail["names"], strict=True)
            return settle(contest._replace(seats=tuple(seat._replace(name=name) for seat, name in named)))
        if "side" in self.detail:
            return self.round.table.sides[int(self.detail["side"])]
        return self.round.showdown or settle(self.round.table.contest())

    @classmethod
    def searched(cls, request: Request, script: Callable[[], Script | None], fits: Callable[[Self], bool]) -> Self:
        """The first round, played to one script after another, that gives a question that fits."""
        for _ in range(TRIES):
            if scripted := script():
                for round_ in play(request, scripted):
                    if cls.stops_at(round_):
                        break
                if round_.table.passed or len(round_.table.live) > MOST_SHOWN:
                    continue
                question = cls(Deal(request.game, request.rules, round_.transcript()), {})
                if fits(question):
                    return question
        raise LookupError(f"{request.game.id} gave no {cls.skill} on {request.topic}")

    @classmethod
    def stops_at(cls, round_: PotRound) -> bool:
        """Where players are knocked out until one is left, hands are last compared before the first draw."""
        return round_.game.knock_out and round_.table.draws > 0

    def view(self) -> TableView:
        contest = self.showdown.contest
        played = self.round.view() if self.deal.transcript else TableView(self.game.name, self.game.legend)
        zones = (Zone("Board", contest.board), Zone("Ghost", contest.ghost))
        return played._replace(
            seats=tuple(map(self.seat_view, range(len(contest.seats)))),
            zones=tuple(zone for zone in zones if zone.cards),
            pots=tuple(self.pots()),
            # The ledger already holds this deal's points.
            placard=tuple(panel for panel in played.placard if panel.heading != "Points"),
        )

    def seat_view(self, number: int) -> SeatView:
        contest = self.showdown.contest
        seat = contest.seats[number]
        words = [f"Declares {seat.declared}"] if seat.declared else []
        if len(self.showdown.pots) > 1:
            words.append(f"{'in' if words else 'In'} for {dollars(seat.paid)}")
        if seat.folded:
            words = ["Out"]
        elif seat.mucked:
            words = ["Last out of a side pot" if self.game.knock_out else "Mucked"]
        out, button = bool(seat.folded or seat.mucked), (number + 1) % len(contest.seats) == contest.first
        return SeatView(seat.name, () if out else seat.hand, (), ", ".join(words), out, button=button)

    def pots(self) -> Iterator[Spot]:
        for number, pot in enumerate(self.showdown.pots):
            if pot.amount:
                yield Spot(f"pot{number}", pot_label(pot.name), pot.amount)
        if self.showdown.uncalled:
            yield Spot("uncalled", "Not called", self.showdown.uncalled[1])

    @property
    def hand_topic(self) -> str:
        optional = len(self.showdown.contest.goal.ways) > len(self.game.goal.ways)
        return PLAYED_HIGH_LOW if optional else topic_of(self.showdown)

    @property
    def players(self) -> list[int]:
        return [number for number, seat in enumerate(self.showdown.contest.seats) if not seat.folded]

    def label(self, seat: int) -> str:
        return self.showdown.contest.seats[seat].name[:22]

    def picks(self) -> tuple[Prompt, ...]:
        contest = self.showdown.contest
        seats = self.players if len(self.players) > 1 or contest.ghost else range(len(contest.seats))
        options = [Option(str(seat), self.label(seat), str(seat + 1), seat) for seat in seats]
        options += [Option(_GHOST, "The ghost", "G")] * bool(contest.ghost)
        ways = contest.goal.ways
        return tuple(
            Pick(way.name, way.name.title() if len(ways) > 1 else "Winners", tuple(options)) for way in ways
        )

    def picked(self) -> dict[str, list[str]]:
        contest = self.showdown.contest
        return {
            way.name: list(map(str, winners(self.showdown, half))) or [_GHOST] * bool(contest.ghost)
            for half, way in enumerate(contest.goal.ways)
        }

    def mispicks(self, answer: Answer) -> list[Mistake]:
        """One mistake for each misreading, though it may have touched both halves."""
        found: dict[str, str] = {}
        for half, (name, right) in enumerate(self.picked().items()):
            if set(answer[name]) != set(right):
                kind, text = why_not(self.showdown, half, [int(seat) for seat in answer[name] if seat.isdigit()])
                found[kind] = text if found.get(kind, text) == text else f"{found[kind]} {text}"
        return [Mistake(*mistake) for mistake in found.items()]

    def explained(self, view: TableView) -> TableView:
        return with_pots_pushed(view, self.showdown)

    def mispushed(self, given: Mapping[int, Cents]) -> Mistake:
        """What went wrong with the amounts, when the winners were known."""
        contest, pots, won = self.showdown.contest, self.showdown.pots, self.showdown.won
        wrong = [seat for seat in given if given[seat] != won[seat]]
        due = " ".join(f"{contest.seats[s].name} gets {dollars(won[s])}, not {dollars(given[s])}." for s in wrong)
        total, paid = sum(given.values()), [seat for seat in given if given[seat]]
        awards = [award for pot in pots for award in pot.awards]
        near = all(abs(given[seat] - won[seat]) <= contest.chip * len(awards) for seat in wrong)
        if total != sum(won):
            kind, rule = "arithmetic", f"You pushed {dollars(total)} in all, and {dollars(sum(won))} is won."
        elif near and (len(awards) > len(pots) or any(len(set(award.shares)) > 1 for award in awards)):
            halves = f"The {contest.goal.ways[0].name} half takes an odd chip. " * (len(awards) > len(pots))
            kind, rule = "odd_chip", f"{halves}Among tied hands, odd chips go one each, clockwise from the button."
        elif len(pots) > 1:
            kind, rule = "side_pot_mispushed", "Each pot is settled by itself, among the players who are in it."
        elif len(awards) > 1 and sorted(given[s] for s in paid) == sorted(split(total, len(paid), contest.chip)):
            kind, rule = "split_evenly", "Cut the pot in half first, then share each half among its own winners."
        else:
            kind, rule = "wrong_share", "The total is right, but it is not shared as the hands were."
        return Mistake(kind, f"{rule} {due}")


class PickWinners(ShowdownDrill):
    skill = "pick_winners"
    title = "Pick the winners"
    blurb = "Read the hands at a close showdown."
    pace_ms = 8_000

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        return (*_hand_topics(game), *[TWO_CARD_POT] * pot_game(game).two_card_pots)

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        topic = request.topic or request.chance.choice(cls.topics(request.game))
        if topic == TWO_CARD_POT:
            deal = cls.searched(request, lambda: Script(3, folding=0), lambda asked: True).deal
            return [cls(deal, {"side": request.chance.below(3)})]
        return [cls.searched(request, lambda: _staged(request, topic), lambda asked: asked.topic == topic)]

    @property
    def heading(self) -> str:
        if "side" in self.detail:
            return "Who wins this two-card pot? Pick every winner"
        if self.game.knock_out:
            return "Who has the high hand, and stands? Pick every one"
        return (
            f"Who wins{' the main pot' * (len(self.showdown.pots) > 1)}? Pick every winner{_or_none(self.showdown)}"
        )

    @cached_property
    def prompts(self) -> tuple[Prompt, ...]:
        return self.picks()

    @property
    def topic(self) -> str:
        return TWO_CARD_POT if "side" in self.detail else self.hand_topic

    def key(self) -> Answer:
        return self.picked()

    def working(self) -> Iterable[str]:
        if not self.game.knock_out:
            return pushes(self.showdown)
        return [f"{self.label(seat)} has the high hand, and stands." for seat in winners(self.showdown, 0)]

    def faults(self, answer: Answer) -> Verdict:
        return Verdict(tuple(self.mispicks(answer)))


class PushPot(ShowdownDrill):
    """A pot game's full table."""

    skill = "push_pot"
    title = "Push the pot"
    pace_ms = 15_000

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        hands = ("last_player_in", "tie") if pot_game(game).knock_out else _hand_topics(game)
        return hands if pot_game(game).goal.points else (*hands, SIDE_POTS)

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        chance, topics = request.chance, cls.topics(request.game)
        topic = request.topic or (SIDE_POTS if SIDE_POTS in topics and chance.one_in(4) else chance.choice(topics))
        close = [topic for topic in _hand_topics(request.game) if topic not in (_GHOST, "nobody_qualifies")]

        def script() -> Script | None:
            if topic == SIDE_POTS:
                return _staged(request, chance.choice(close), short=1 + chance.one_in(3))
            return _staged(request, topic if topic != "last_player_in" else "kicker")

        return [cls.searched(request, script, lambda asked: asked.topic == topic)]

    @classmethod
    def stops_at(cls, round_: PotRound) -> bool:
        return False

    @property
    def heading(self) -> str:
        if self.game.goal.points:
            return "Who scores? Pick every winner"
        main = " of the main pot" * (len(self.showdown.pots) > 1)
        matches = ", and total the matches" * bool(self.game.goal.match)
        return f"Pick the winners{main}{_or_none(self.showdown)}, then push each player all that they win{matches}"

    @cached_property
    def prompts(self) -> tuple[Prompt, ...]:
        labels = {f"seat{seat}": f"To {self.label(seat)}"[:22] for seat in self.players}
        return (*self.picks(), *(Amount(name, labels.get(name, "Matches")) for name in self._amounts))

    @property
    def topic(self) -> str:
        return SIDE_POTS if len(self.showdown.pots) > 1 else self.hand_topic

    def key(self) -> Answer:
        return {**self.picked(), **self._amounts}

    def working(self) -> Iterable[str]:
        return pushes(self.showdown)

    def faults(self, answer: Answer) -> Verdict:
        mistakes, due = self.mispicks(answer), self._amounts
        pushed = {seat: answer[f"seat{seat}"] for seat in self.players if f"seat{seat}" in due}
        # Amounts that follow from a misread hand are part of that one mistake.
        if not mistakes and any(amount != self.showdown.won[seat] for seat, amount in pushed.items()):
            mistakes.append(self.mispushed(pushed))
        if not mistakes and answer.get("matches") != due.get("matches"):
            text = f"The losers owe {dollars(due['matches'])} in all: each matches the pot that they lost."
            mistakes.append(Mistake("match_wrong", text))
        # A match that is not collected stays with its player, as an overpayment would.
        signs = {name: -1 if name == "matches" else 1 for name in due}
        return mispaid(mistakes, (signs[n] * due[n] for n in due), (signs[n] * answer[n] for n in due))

    def lead_in(self, previous: Question | None) -> Iterator[Frame]:
        # The last frame would show the pots pushed.
        return iter(list(Question.lead_in(self, previous))[:-1])

    @property
    def _amounts(self) -> dict[str, Cents]:
        if self.game.goal.points:
            return {}
        matches = {"matches": sum(match.amount for match in self.showdown.matches)} if self.game.goal.match else {}
        return {**{f"seat{seat}": self.showdown.won[seat] for seat in self.players}, **matches}


def pot_label(name: str) -> str:
    return name.removeprefix("the ").capitalize()


def _hand_topics(game: AnyGame) -> tuple[str, ...]:
    rules = pot_game(game)
    topics = tuple({topic: None for goal in goals(rules) for topic in traps(rules, goal)})
    return (*topics, PLAYED_HIGH_LOW) if HIGH_LOW in rules.options else topics


def _staged(request: Request, topic: str, short: int = 0) -> Script | None:
    """A script for hands on this topic, if this try at them comes out so."""
    game, chance = pot_game(request.game), request.chance
    high_low = topic == PLAYED_HIGH_LOW
    fewest = 3 if short or high_low or len(game.goal.ways) > 1 else 2
    # Two-card pots use so many cards that a fourth hand could not be promised its own.
    most = min(game.seats[-1], 3 if game.two_card_pots else MOST_SHOWN, max(request.seats or MOST_SHOWN, fewest))
    hands = chance.choice(("kicker", "quartered", "straight_or_flush_for_low")) if high_low else topic
    contest = stage(game, hands, chance, min(fewest + chance.one_in(3), most), high_low=high_low)
    if contest is None or not (high_low or topic_of(settle(contest)) == topic):
        return None
    folding = 0 if game.goal.points else chance.below(2 if game.two_card_pots else 3)
    return Script(len(contest.seats) - 1, contest, short, folding)


def _or_none(showdown: Showdown) -> str:
    return ", or none" * any(way.qualifier for way in showdown.contest.goal.ways)
