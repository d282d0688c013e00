"""The pot as money: cut the side pots, split high-low, settle a matched pot."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from casino_trainer.core.money import Cents, dollars
from casino_trainer.core.wording import listed
from casino_trainer.engine.views import SeatView, Spot, TableView, face_down
from casino_trainer.games import AnyGame
from casino_trainer.games.pot.options import ANTE, HIGH_LOW, MATCH_CAP, Setting
from casino_trainer.games.pot.pot_game import PotGame
from casino_trainer.games.pot.showdown import Contest, cut_pots, settle
from casino_trainer.training.drills.drill import mispaid
from casino_trainer.training.drills.pot.cut_view import layers, pot_title, pushes, with_pots_cut
from casino_trainer.training.drills.pot.pot_deals import TRIES, Script, pot_game
from casino_trainer.training.drills.pot.push_pot import MOST_SHOWN, ShowdownDrill
from casino_trainer.training.drills.pot.traps import stage
from casino_trainer.training.drills.pot.winners import winners
from casino_trainer.training.prompts import Amount, Answer, Prompt
from casino_trainer.training.question import Mistake, Question, Request, Verdict


class CutPots(ShowdownDrill):
    skill = "cut_pots"
    title = "Cut the side pots"
    blurb = "Players are all in for different amounts. Make the main pot and each side pot."
    pace_ms = 20_000

    @classmethod
    def arises_in(cls, game: PotGame) -> bool:
        return not game.goal.points

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        return ("one_side_pot", "two_side_pots", "dead_money_in_a_side_pot")

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        chance = request.chance
        topic = request.topic or chance.choice(cls.topics(request.game))
        short = 2 if topic == "two_side_pots" else 1

        def script() -> Script:
            folding = 2 if topic.startswith("dead") else chance.below(2)
            return Script(short + 2 + chance.below(MOST_SHOWN - short - 1), short=short, folding=folding)

        return [cls.searched(request._replace(seats=None), script, lambda asked: asked.topic == topic)]

    @property
    def heading(self) -> str:
        return "All that each player has put into the pot lies in front of them. Cut the pots"

    @cached_property
    def prompts(self) -> tuple[Prompt, ...]:
        return tuple(Amount(name, pot_title(number)) for number, name in enumerate(self.key()))

    @property
    def topic(self) -> str:
        seats, pots = self.showdown.contest.seats, len(self.showdown.pots)
        if pots < 2:
            return "no_side_pot"
        least = min(seats[seat].paid for seat in self.players)
        if any(seat.folded and seat.paid > least for seat in seats):
            return "dead_money_in_a_side_pot"
        return "one_side_pot" if pots == 2 else "two_side_pots"

    def seat_view(self, number: int) -> SeatView:
        seats = self.showdown.contest.seats
        seat, shown = seats[number], super().seat_view(number)
        status = "Folded" if seat.folded else "All in" * (seat.paid < max(other.paid for other in seats))
        # A folded seat is not dimmed, since its money is part of the question.
        spots = (Spot("in", "Put in", seat.paid),)
        return shown._replace(cards=face_down(shown.cards), spots=spots, status=status, out=False)

    def pots(self) -> Iterator[Spot]:
        if dead := self.showdown.contest.dead:
            yield Spot("dead", "Dead money", dead)

    def key(self) -> Answer:
        # There is always room for as many pots as these players could make, so that the form gives nothing away.
        return self._by_name(self.showdown.contest)

    def working(self) -> Iterable[str]:
        dead = self.showdown.contest.dead
        for number, pot in enumerate(self.showdown.pots):
            piles = Counter(amounts[number] for amounts in layers(self.showdown) if amounts[number])
            terms = [f"{count} × {dollars(n)}" if count > 1 else dollars(n) for n, count in piles.most_common()]
            terms += [dollars(dead)] if dead and not number else []
            yield f"{pot_title(number)}: {' + '.join(terms)} = {dollars(pot.amount)}."

    def explained(self, view: TableView) -> TableView:
        return with_pots_cut(view, self.showdown)

    def faults(self, answer: Answer) -> Verdict:
        contest, due = self.showdown.contest, self.key()
        given, seats = {name: answer[name] for name in due}, contest.seats
        folded = sum(seat.paid for seat in seats if seat.folded)
        without = contest._replace(seats=tuple(seat._replace(paid=0) if seat.folded else seat for seat in seats))
        live = contest._replace(seats=tuple(seat._replace(folded=False) for seat in seats))
        slips = (
            (without, "dead_money_left_out", "What folded players put in stays in the pots."),
            (
                without._replace(dead=contest.dead + folded),
                "dead_money_all_in_main_pot",
                "A folded player's money above an all-in amount belongs to the side pot.",
            ),
            (live, "folded_money_opened_a_pot", "Only a live player who is all in opens a side pot."),
        )
        total, whole = sum(given.values()), sum(due.values())
        mistake = Mistake(
            "pot_miscut", "Each pot takes from every player as much as its shortest stack put into it."
        )
        if total != whole:
            mistake = Mistake(
                "arithmetic", f"Your pots come to {dollars(total)}, and there is {dollars(whole)} in all."
            )
        fitting = (Mistake(kind, text) for slip, kind, text in slips if self._by_name(slip) == given)
        return Verdict((next(fitting, mistake),))

    def _by_name(self, contest: Contest) -> dict[str, Cents]:
        amounts = [pot.amount for pot in cut_pots(contest)[1]]
        asked = max(len(self.players) - 1, len(self.showdown.pots))
        return {f"pot{number}": sum(amounts[number : number + 1]) for number in range(asked)}


class SplitPot(ShowdownDrill):
    skill = "split_pot"
    title = "Split the pot"
    blurb = "The winners are called for you. Halve the pot, quarter a tie, and place the odd chip."
    pace_ms = 12_000

    @classmethod
    def arises_in(cls, game: PotGame) -> bool:
        return len(game.goal.ways) > 1 or HIGH_LOW in game.options

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        return ("even_halves", "odd_chip", "even_quarters", "quarters_with_an_odd_chip")

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        chance, topic = request.chance, request.topic or request.chance.choice(cls.topics(request.game))

        def halved(contest: Contest | None) -> bool:
            awards = settle(contest).pots[0].awards if contest else ()
            return len(awards) > 1 and any(len(award.winners) > 1 for award in awards) == ("quarters" in topic)

        hands = "quartered" if "quarters" in topic else "kicker"
        staged = (stage(pot_game(request.game), hands, chance, 3, high_low=True) for _ in range(TRIES))
        contest = next(filter(halved, staged))
        # The hands are kept, and the betting is played again until the pot comes out odd or even.
        return [
            cls.searched(
                request._replace(seats=None),
                lambda: Script(3, contest, folding=chance.below(3)),
                lambda asked: asked.topic == topic,
            )
        ]

    @property
    def heading(self) -> str:
        pot, chip = self.showdown.pots[0].amount, self.showdown.contest.chip
        return f"Split {dollars(pot)}. The smallest chip is {dollars(chip)}"

    @cached_property
    def prompts(self) -> tuple[Prompt, ...]:
        return tuple(Amount(f"seat{seat}", f"To {self.label(seat)}") for seat in self._winners)

    @property
    def topic(self) -> str:
        awards = self.showdown.pots[0].awards
        if len(awards) < 2 or len(self.showdown.pots) > 1:
            return "no_split"
        odd = awards[0].amount != awards[1].amount or any(len(set(award.shares)) > 1 for award in awards)
        if any(len(award.winners) > 1 for award in awards):
            return "quarters_with_an_odd_chip" if odd else "even_quarters"
        return "odd_chip" if odd else "even_halves"

    def seat_view(self, number: int) -> SeatView:
        ways, shown = self.showdown.contest.goal.ways, super().seat_view(number)
        won = [way.name for half, way in enumerate(ways) if number in winners(self.showdown, half)]
        return shown._replace(status=f"Wins {listed(won)}") if won else shown._replace(out=True)

    def key(self) -> Answer:
        return {f"seat{seat}": self.showdown.won[seat] for seat in self._winners}

    def working(self) -> Iterable[str]:
        return pushes(self.showdown)

    def faults(self, answer: Answer) -> Verdict:
        given = {seat: answer[f"seat{seat}"] for seat in self._winners}
        return mispaid([self.mispushed(given)], self.key().values(), given.values())

    @property
    def _winners(self) -> list[int]:
        return sorted(self.showdown.pots[0].winners)


class MatchPot(ShowdownDrill):
    skill = "match_pot"
    title = "Settle a matched pot"
    blurb = "Find the winner, collect each loser's match, and say where the money goes."
    pace_ms = 15_000

    @classmethod
    def arises_in(cls, game: PotGame) -> bool:
        return bool(game.goal.match)

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        return ("losers_match", "capped_match", "tied_winners", "lone_player")

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        game, chance = pot_game(request.game), request.chance
        topic = request.topic or chance.choice(cls.topics(game))
        hands = {"tied_winners": "tie", "lone_player": "ghost" if game.goal.ghost else "kicker"}.get(
            topic, "kicker"
        )

        def script() -> Script | None:
            players = 2 + chance.below(2) if hands != "ghost" else 2
            contest = stage(game, hands, chance, players)
            capped = topic == "capped_match" or chance.one_in(4)
            options: dict[str, Setting] = {MATCH_CAP.name: chance.choice((10_00, 25_00, 50_00)) * capped}
            options |= {ANTE.name: 5_00} if topic == "capped_match" else {}
            return contest and Script(1 if topic == "lone_player" else players, contest, 0, 2, options=options)

        return [cls.searched(request._replace(seats=None), script, lambda asked: asked.topic == topic)]

    @property
    def heading(self) -> str:
        cap, pot = self.showdown.contest.cap, self.showdown.pots[0].amount
        capped = f", with matches capped at {dollars(cap)}" if cap else ""
        return f"The pot is {dollars(pot)}{capped}. Pick the winners, then collect the matches"

    @cached_property
    def prompts(self) -> tuple[Prompt, ...]:
        owes = (Amount(f"seat{seat}", f"{self.label(seat)} owes") for seat in self.players)
        return (*self.picks(), *owes, Amount("total", "Winners get in all" if self._to_winners else "Next pot"))

    @property
    def topic(self) -> str:
        pot, matches = self.showdown.pots[0], self.showdown.matches
        if len(self.players) == 1 or len(pot.winners) > 1:
            return "lone_player" if len(self.players) == 1 else "tied_winners"
        return "capped_match" if any(match.amount < pot.amount for match in matches) else "losers_match"

    def key(self) -> Answer:
        total = sum(self.showdown.won) + sum(self._owed.values()) if self._to_winners else self.showdown.next_pot
        return {**self.picked(), **self._owed, "total": total}

    def working(self) -> Iterable[str]:
        total = "The winners get" if self._to_winners else "The next pot starts at"
        return (*pushes(self.showdown), f"{total} {dollars(self.key()['total'])}.")

    def faults(self, answer: Answer) -> Verdict:
        mistakes, owed, pot = self.mispicks(answer), self._owed, self.showdown.pots[0].amount
        wrong = [name for name in owed if answer[name] != owed[name]]
        if not mistakes and wrong:
            if owed[wrong[0]] and answer[wrong[0]] == pot:
                cap = dollars(self.showdown.contest.cap)
                mistakes.append(Mistake("cap_missed", f"A loser matches the pot only up to the {cap} cap."))
            elif not owed[wrong[0]]:
                mistakes.append(Mistake("winner_charged", "Only a player who stays in and loses matches the pot."))
            else:
                text = f"Each loser matches the pot in full, or up to the cap: {dollars(owed[wrong[0]])} here."
                mistakes.append(Mistake("match_wrong", text))
        elif not mistakes and answer["total"] != self.key()["total"]:
            rule = "The matches make the next pot, with any pot that nobody won."
            rule = "The winners get the pot and every match." if self._to_winners else rule
            mistakes.append(Mistake("arithmetic", f"{rule} That is {dollars(self.key()['total'])}."))
        return mispaid(mistakes, (-amount for amount in owed.values()), (-answer[name] for name in owed))

    @property
    def _to_winners(self) -> bool:
        return self.game.goal.match == "winner"

    @property
    def _owed(self) -> dict[str, Cents]:
        matches = self.showdown.matches
        return {f"seat{seat}": sum(m.amount for m in matches if m.seat == seat) for seat in self.players}
