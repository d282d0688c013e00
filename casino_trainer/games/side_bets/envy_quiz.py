"""Find every seat that is owed Envy."""

from collections.abc import Mapping
from typing import Any

from casino_trainer.core.chance import Chance
from casino_trainer.core.money import dollars
from casino_trainer.engine.game import Json
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.quiz import Ask, Problem, Quiz
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import seat_name
from casino_trainer.engine.wagers import ENVY, Call
from casino_trainer.games.side_bets.quiz_rounds import dealt_for, round_in

ENVY_ROUND = "seats_owed_envy"


class FindEnvy(Quiz):
    skill = "find_envy"
    title = "Find the Envy"
    blurb = "One player has an Envy hand. Pick every seat that is owed, and say what they get in all."
    pace_ms = 12_000
    topics = (ENVY_ROUND,)

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        return dealt_for(rules, chance, ENVY, (4, 5, 6), lambda round_: bool(round_.envied_seats()))

    def problem(self, rules: Rules, detail: Json) -> Problem:
        round_ = round_in(detail, rules)
        names = {str(seat): seat_name(seat) for seat in round_.seats}
        call = Call("owed", "Owed Envy", tuple(names), labels=names, keys={n: str(int(n) + 1) for n in names})
        asks = (
            Ask(call.name, call.label, [str(seat) for seat in round_.seats if round_.envy_owed(seat)], call),
            Ask("total", "Envy in all", sum(map(round_.envy_owed, round_.seats)), "cents", pays=True),
        )
        view = round_.view()
        headings = ("Envy", round_.game.wager(round_.game.wager(ENVY).on).called)
        view = view._replace(placard=tuple(panel for panel in view.placard if panel.heading in headings))
        working = tuple(f"{seat_name(seat)}: {_why(round_, seat)}" for seat in round_.seats)
        return Problem("Pick every seat that is owed Envy, then give the total", view, asks, working, ENVY_ROUND)

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        round_ = round_in(detail, rules)
        for seat in round_.seats:
            if (str(seat) in answer["owed"]) == bool(round_.envy_owed(seat)):
                continue
            if round_.envy_owed(seat):
                kind = "envy_missed"
            elif seat in round_.envied_seats():
                kind = "envy_on_own_hand"
            else:
                kind = "envy_on_small_bet" if _made_the_bet(round_, seat) else "envy_without_bet"
            return kind, f"{seat_name(seat)}: {_why(round_, seat)}"
        sums = " + ".join(dollars(owed) for owed in map(round_.envy_owed, round_.seats) if owed)
        return "arithmetic", f"Each seat gets the flat sum, whatever it bet: {sums}."


def _made_the_bet(round_: HouseRound, seat: int) -> bool:
    return round_.game.wager(ENVY).on in round_.position(seat).bets


def _why(round_: HouseRound, seat: int) -> str:
    if not _made_the_bet(round_, seat):
        return f"did not make the {round_.game.wager(round_.game.wager(ENVY).on).called}."
    if seat in round_.envied_seats() and not round_.envy_owed(seat):
        return "holds the hand, and nobody envies their own."
    reason = next(result.reason for result in round_.as_paid(seat).results if result.wager.name == ENVY)
    return (
        f"{reason} A fold does not lose it." if round_.position(seat).folded and round_.envy_owed(seat) else reason
    )


QUIZZES = (FindEnvy(),)
