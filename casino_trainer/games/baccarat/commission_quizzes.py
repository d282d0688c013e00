"""Drills on the commission. Each is asked at any table and in any house, because an audition may be at another."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from casino_trainer.core.chance import Chance
from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.game import Json
from casino_trainer.engine.house.commission import rounded_each_way
from casino_trainer.engine.house.likely_bets import likely_amount
from casino_trainer.engine.house.placard import placard
from casino_trainer.engine.quiz import Ask, Problem, Quiz
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import SeatView, Spot, TableView, seat_name
from casino_trainer.games.baccarat.coup import BANKER, CoupTotals
from casino_trainer.games.baccarat.rules import GAME
from casino_trainer.games.commission_quiz import CommissionQuiz

_USUAL_PERCENT, _SEATS = 5, 6


class BankerCommission(CommissionQuiz):
    def asked_under(self, rules: Rules, *, marked: bool = False) -> Rules:
        if not rules.pays.rules["commission"]:
            usual = {**rules.pays.rules, "commission": _USUAL_PERCENT, "three_card_7_pushes": False}
            rules = replace(rules, paytable=replace(rules.pays, name="With commission", rules=usual))
        return super().asked_under(rules, marked=marked)


COMMISSION = BankerCommission(
    "banker_commission", GAME, BANKER, CoupTotals(5, 9, 2, 2).facts(), "Banker wins, 9 over 5", shoe=True
)


class MarkedCommission(Quiz):
    """`detail`: the `boxes`, the `seat`, and its winning `bet` or else the `chip` that it hands over."""

    skill = "marked_commission"
    title = "The commission boxes"
    blurb = "Pay Banker in full, keep each seat's box right, and collect it with change."
    pace_ms = 8_000
    topics = ("marking_an_empty_box", "adding_to_a_box", "collecting_a_box")

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        seat = chance.below(_SEATS)

        def owed(wins: int) -> Cents:
            bets = (likely_amount(rules.house, chance) for _ in range(wins))
            return sum(COMMISSION.paid(rules, bet, marked=True).marked for bet in bets)

        boxes = [owed(chance.below(4)) for _ in range(_SEATS)]
        boxes[seat] = 0 if topic == self.topics[0] else owed(1 + chance.below(4)) or rules.house.rack[0]
        if topic != self.topics[2]:
            return {"boxes": boxes, "seat": seat, "bet": likely_amount(rules.house, chance)}
        unit = next((chip for chip in rules.house.rack if chip >= 25_00), rules.house.rack[-1])
        return {"boxes": boxes, "seat": seat, "chip": (boxes[seat] // unit + 1) * unit}

    def problem(self, rules: Rules, detail: Json) -> Problem:
        rules, seat, boxes = COMMISSION.asked_under(rules, marked=True), detail["seat"], tuple(detail["boxes"])
        seats = tuple(self._seat(rules, number, detail) for number in range(len(boxes)))
        posted = placard(GAME.wagers_at(rules.pays), rules, rules.pays.name)
        view = TableView(GAME.name, GAME.legend_at(rules.pays), seats, placard=posted, layout=GAME.layout)
        view = view._replace(commission_boxes=boxes, cards_at_seats=False, shoe=True)
        owed, who = boxes[seat], seat_name(seat)
        if handed := detail.get("chip"):
            heading = f"{who} is leaving, and hands you {dollars(handed)} for the commission. Give the change"
            working = [f"The box shows {dollars(owed)}", f"Give back {dollars(handed - owed)}, and empty the box"]
            asks = [Ask("change", "Change", handed - owed, "cents", pays=True)]
        else:
            result = COMMISSION.paid(rules, detail["bet"], marked=True)
            heading = f"Banker wins. Pay {who.lower()}, and say what its commission box now holds"
            working = [*COMMISSION.worked_out(rules, detail["bet"]), f"Pay the whole {dollars(result.net)}"]
            working.append(f"The box goes from {dollars(owed)} to {dollars(owed + result.marked)}")
            asks = [
                Ask("pay", "Pay", result.net, "cents", pays=True),
                Ask("box", "The box", owed + result.marked, "cents"),
            ]
        return Problem(heading, view, tuple(asks), tuple(working), self.topics[2 if handed else bool(owed)], seat)

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        owed, right = detail["boxes"][detail["seat"]], {a.name: a.right for a in self.problem(rules, detail).asks}
        if handed := detail.get("chip"):
            if handed - answer["change"] in filter(None, detail["boxes"]):
                return "wrong_commission_box", "That is another seat's box. Each has its seat's number."
        elif answer["pay"] != right["pay"]:
            short = answer["pay"] in rounded_each_way(COMMISSION.paid(rules, detail["bet"]))
            kind = "commission_taken_at_once" if short else "arithmetic"
            return kind, "Where commission is marked, a Banker win is paid in full."
        elif owed and answer["box"] + owed == right["box"]:
            return "commission_mismarked", f"Add it to the {dollars(owed)} that is already in the box."
        elif slip := COMMISSION.rounding_slip(rules, detail["bet"], answer["box"] - owed):
            return slip
        return "arithmetic", f"Check the arithmetic. {self.problem(rules, detail).working[-1]}."

    def _seat(self, rules: Rules, number: int, detail: Json) -> SeatView:
        bet = detail.get("bet", 0) if number == detail["seat"] else 0
        spots = tuple(Spot(w.name, w.label, bet * (w.name == BANKER), w.bonus) for w in GAME.wagers_at(rules.pays))
        leaving = number == detail["seat"] and not bet
        return SeatView(seat_name(number), spots=spots, says="I'm leaving." if leaving else "")
